/* The members of a matrix that code may read. */
#pragma once
#include <petscmat.h>
#include <petsc/private/vecimpl.h>

struct _p_Mat {
  PetscLayout rmap, cmap;
  int         factortype;
  PetscBool   assembled;
};

#define MatCheckPreallocated(A, i) ((void)0)
