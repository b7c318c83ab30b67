#pragma once
/* An operation that a routine has chosen, and cannot do without, is there. */
#undef PetscCheck
#define PetscCheck(cond, comm, code, ...) \
  do { \
    if (!(cond)) { \
      if (_Generic((cond), PetscErrorCode(*)(Mat, Vec, Vec): 1, PetscErrorCode(*)(Mat, Vec, Vec, Vec): 1, default: 0)) PetscCall(PetscTypeImplements(PETSC_FALSE)); \
      SETERRQ(comm, code, ""); \
    } \
  } while (0)
