/* The members of a vector that code may read. */
#pragma once
#include <petscvec.h>
#include <petsc/private/petscimpl.h>

struct _p_Vec {
  PetscLayout map;
};

#define VecCheckAssembled(v) ((void)0)
#define VecCheckSameLocalSize(x, i, y, j) PetscCheck((x)->map->n == (y)->map->n, PETSC_COMM_SELF, PETSC_ERR_ARG_INCOMP)
#define VecCheckSameSize(x, i, y, j) \
  PetscCheck((x)->map->N == (y)->map->N && (x)->map->n == (y)->map->n, PETSC_COMM_SELF, PETSC_ERR_ARG_INCOMP)
