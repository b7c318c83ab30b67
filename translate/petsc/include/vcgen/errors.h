/* Error handling, with PETSc's headers or with ours. Messages are not evaluated. */
#pragma once

#undef PetscCall
#undef PetscCallMPI
#undef CHKERRQ
#undef CHKERRMPI
#define PetscCall(...) \
  do { \
    PetscErrorCode petsc_call_result_ = __VA_ARGS__; \
    if (petsc_call_result_) return petsc_call_result_; \
  } while (0)
#define PetscCallMPI(...) \
  do { \
    if (__VA_ARGS__) return PETSC_ERR_MPI; \
  } while (0)
#define CHKERRQ   PetscCall
#define CHKERRMPI PetscCallMPI

#undef SETERRQ
#undef PetscCheck
#undef PetscAssert
#define SETERRQ(comm, code, ...) return (code) ? (code) : PETSC_ERR_RETURN
#define PetscCheck(cond, comm, code, ...) \
  do { \
    if (!(cond)) SETERRQ(comm, code, ""); \
  } while (0)
#define PetscAssert PetscCheck
