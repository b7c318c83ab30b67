/* The macros that stand for logging, allocation and array routines, with PETSc's headers or with ours. */
#pragma once
#include <stdlib.h>
#include <string.h>
#include <vcgen/errors.h>
#include <vcgen/reduce.h>

#undef MPIU_Allreduce
#define MPIU_Allreduce MPI_Allreduce

#undef PetscLogEventBegin
#undef PetscLogEventEnd
#undef PetscInfo
#undef PetscPrintf
#define PetscLogEventBegin(...)          PETSC_SUCCESS
#define PetscLogEventEnd(...)            PETSC_SUCCESS
#define PetscInfo(...)                   PETSC_SUCCESS
#define PetscPrintf(...)                 PETSC_SUCCESS

/* Allocation succeeds, and of no bytes gives null. */
static inline void *PetscAllocated_(void *block)
{
  //@ admit allocation_succeeds: block != \null;
  return block;
}
#undef PetscMalloc
#undef PetscMalloc1
#undef PetscCalloc1
#undef PetscNew
#undef PetscFree
#undef PetscMalloc2
#undef PetscMalloc3
#undef PetscCalloc2
#undef PetscCalloc3
#undef PetscFree2
#undef PetscFree3
#define PetscMalloc(bytes, p) (*(p) = (bytes) ? PetscAllocated_(malloc(bytes)) : NULL, PETSC_SUCCESS)
#define PetscMalloc1(n, p)    ((n) < 0 ? PETSC_ERR_MEM : PetscMalloc((size_t)(n) * sizeof(**(p)), p))
#define PetscCalloc1(n, p)    ((n) < 0 ? PETSC_ERR_MEM : (*(p) = (n) ? PetscAllocated_(calloc((size_t)(n), sizeof(**(p)))) : NULL, PETSC_SUCCESS))
#define PetscNew(p)           PetscCalloc1(1, p)
#define PetscFree(p)          (free(p), (p) = NULL, PETSC_SUCCESS)
#define PetscMalloc2(n, p, ...) (PetscMalloc1(n, p) || PetscMalloc1(__VA_ARGS__))
#define PetscMalloc3(n, p, ...) (PetscMalloc1(n, p) || PetscMalloc2(__VA_ARGS__))
#define PetscCalloc2(n, p, ...) (PetscCalloc1(n, p) || PetscCalloc1(__VA_ARGS__))
#define PetscCalloc3(n, p, ...) (PetscCalloc1(n, p) || PetscCalloc2(__VA_ARGS__))
#define PetscFree2(p, q)        (PetscFree(p) || PetscFree(q))
#define PetscFree3(p, q, r)     (PetscFree(p) || PetscFree2(q, r))

/* The array routines go to the contract for their element type. */
#undef PetscArraycpy
#undef PetscArraymove
#undef PetscArrayzero
#undef PetscArraycmp
#undef PetscMemcpy
#undef PetscMemzero
#define PETSC_DECLARE_ARRAY_(name, type) \
  PetscErrorCode PetscArraycpy_##name(type *, const type *, PetscCount); \
  PetscErrorCode PetscArraymove_##name(type *, const type *, PetscCount); \
  PetscErrorCode PetscArrayzero_##name(type *, PetscCount); \
  PetscErrorCode PetscArraycmp_##name(const type *, const type *, PetscCount, PetscBool *)
PETSC_DECLARE_ARRAY_(real, double);
PETSC_DECLARE_ARRAY_(complex, double _Complex);
PETSC_DECLARE_ARRAY_(int, int);
PETSC_DECLARE_ARRAY_(untyped, void);
#define PETSC_BY_ELEMENT_(routine, p) \
  _Generic((p) + 0, double *: routine##_real, const double *: routine##_real, \
    double _Complex *: routine##_complex, const double _Complex *: routine##_complex, \
    int *: routine##_int, const int *: routine##_int, default: routine##_untyped)
#define PetscArraycpy(to, from, n)   PETSC_BY_ELEMENT_(PetscArraycpy, to)(to, from, n)
#define PetscArraymove(to, from, n)  PETSC_BY_ELEMENT_(PetscArraymove, to)(to, from, n)
#define PetscArrayzero(to, n)        PETSC_BY_ELEMENT_(PetscArrayzero, to)(to, n)
#define PetscArraycmp(a, b, n, same) PETSC_BY_ELEMENT_(PetscArraycmp, a)(a, b, n, same)
#define PetscMemcpy(to, from, bytes) (memcpy(to, from, bytes), PETSC_SUCCESS)
#define PetscMemzero(to, bytes)      (memset(to, 0, bytes), PETSC_SUCCESS)
