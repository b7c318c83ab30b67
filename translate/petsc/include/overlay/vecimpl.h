#pragma once
/* A norm's number in the cache is its NormType. */
static const PetscInt VecNormIds_[] = {0, 1, 2, 3, 4, 5, 6};
#define NormIds VecNormIds_
