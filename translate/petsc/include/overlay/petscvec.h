#pragma once
PetscErrorCode VecAssembled(Vec, PetscBool *);

#undef VecCheckAssembled
#define VecCheckAssembled(v) \
  do { \
    PetscBool assembled_; \
    PetscCall(VecAssembled(v, &assembled_)); \
    PetscCheck(assembled_, PETSC_COMM_SELF, PETSC_ERR_ARG_WRONGSTATE); \
  } while (0)
