/* The members of PETSc's objects that code may read. They stand for the model fields of profile.acsl. */
#pragma once
#include <petscsys.h>

struct _p_PetscObject {
  MPI_Comm comm;
};

struct _n_PetscLayout {
  PetscInt n, N, rstart, rend;
};
