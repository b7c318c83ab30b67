#pragma once
/* A vector's composed reals are its cached norms, each under the entry of NormIds at its NormType. */
PetscErrorCode VecCachedNormGet(PetscObject, PetscInt, PetscReal *, PetscBool *);
PetscErrorCode VecCachedNormSet(PetscObject, PetscInt, PetscReal);

#undef PetscObjectComposedDataGetReal
#undef PetscObjectComposedDataSetReal
#define PetscObjectComposedDataGetReal(object, id, norm, known) VecCachedNormGet(object, &(id) - NormIds, &(norm), &(known))
#define PetscObjectComposedDataSetReal(object, id, norm)        VecCachedNormSet(object, &(id) - NormIds, norm)
