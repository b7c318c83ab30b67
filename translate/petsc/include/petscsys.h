/* A slim stand-in for PETSc's header of this name, so that a port needs no install. */
#pragma once
#include <stdlib.h>
#include <string.h>
#include <petscerror.h>
#include <petscmath.h>

#define PETSC_EXTERN   extern
#define PETSC_INTERN   extern
#define PETSC_RESTRICT restrict
#define PETSC_UNUSED
#define PetscPragmaSIMD
#define PetscLikely(cond)        (cond)
#define PetscUnlikely(cond)      (cond)
#define PetscUnlikelyDebug(cond) (cond)
#define PetscNot(a)              ((a) ? PETSC_FALSE : PETSC_TRUE)
#define PETSC_STATIC_ARRAY_LENGTH(a)          (sizeof(a) / sizeof((a)[0]))
#define PetscSafePointerPlusOffset(p, offset) ((p) ? (p) + (offset) : NULL)

/* PetscDefined(X) is 1 where PETSC_X is defined as 1, and otherwise 0. */
#define PETSC_PROBE_1                 ~,
#define PetscSecond_(a, b, ...)       b
#define PetscDefinedProbe_(probe)     PetscSecond_(probe 1, 0, ~)
#define PetscDefinedPaste_(value)     PetscDefinedProbe_(PETSC_PROBE_##value)
#define PetscDefinedValue_(value)     PetscDefinedPaste_(value)
#define PetscDefined(name)            PetscDefinedValue_(PETSC_##name)

#define MPIU_INT       MPI_INT
#define MPIU_INT64     MPI_INT64_T
#define MPIU_COUNT     MPI_LONG
#define MPIU_BOOL      MPI_C_BOOL
#define MPIU_REAL      MPI_DOUBLE
#define MPIU_COMPLEX   MPI_C_DOUBLE_COMPLEX
#define MPIU_SUM       MPI_SUM
#define MPIU_MAX       MPI_MAX
#define MPIU_MIN       MPI_MIN
#define MPIU_Allreduce MPI_Allreduce

MPI_Comm       PetscObjectComm(PetscObject);
PetscErrorCode PetscObjectGetComm(PetscObject, MPI_Comm *);
PetscErrorCode PetscObjectTypeCompare(PetscObject, const char *, PetscBool *);
PetscErrorCode PetscObjectTypeCompareAny(PetscObject, PetscBool *, const char *, ...);
PetscErrorCode PetscObjectBaseTypeCompare(PetscObject, const char *, PetscBool *);
PetscErrorCode PetscLogFlops(PetscLogDouble);
#define PetscObjectStateIncrease(object) ((void)(object), PETSC_SUCCESS)
#define PetscLogEventBegin(...)          PETSC_SUCCESS
#define PetscLogEventEnd(...)            PETSC_SUCCESS
#define PetscInfo(...)                   PETSC_SUCCESS
#define PetscPrintf(...)                 PETSC_SUCCESS

/* As in an optimised build, these check nothing. */
#define PetscValidHeaderSpecific(...)        ((void)0)
#define PetscValidHeader(...)                ((void)0)
#define PetscValidType(...)                  ((void)0)
#define PetscAssertPointer(...)              ((void)0)
#define PetscCheckSameType(...)              ((void)0)
#define PetscCheckSameComm(...)              ((void)0)
#define PetscCheckSameTypeAndComm(...)       ((void)0)
#define PetscValidLogicalCollectiveScalar(...) ((void)0)
#define PetscValidLogicalCollectiveReal(...) ((void)0)
#define PetscValidLogicalCollectiveInt(...)  ((void)0)
#define PetscValidLogicalCollectiveBool(...) ((void)0)
#define PetscValidLogicalCollectiveEnum(...) ((void)0)

static inline PetscErrorCode PetscIntCast(PetscInt64 value, PetscInt *to)
{
  if (value < PETSC_INT_MIN || value > PETSC_INT_MAX) return PETSC_ERR_ARG_OUTOFRANGE;
  if (to) *to = (PetscInt)value;
  return PETSC_SUCCESS;
}
#define PetscMPIIntCast PetscIntCast

static inline PetscErrorCode PetscBLASIntCast(PetscInt64 value, PetscBLASInt *to)
{
  return value < 0 ? PETSC_ERR_ARG_OUTOFRANGE : PetscIntCast(value, to);
}
#define PetscInt64Mult(a, b) ((PetscInt64)(a) * (PetscInt64)(b))

/* Allocation succeeds. */
static inline void *PetscAllocated_(void *block)
{
  //@ admit allocation_succeeds: block != \null;
  return block;
}
#define PetscMalloc(bytes, p) (*(p) = PetscAllocated_(malloc(bytes)), PETSC_SUCCESS)
#define PetscMalloc1(n, p)    ((n) < 0 ? PETSC_ERR_MEM : PetscMalloc((size_t)(n) * sizeof(**(p)), p))
#define PetscCalloc1(n, p)    ((n) < 0 ? PETSC_ERR_MEM : (*(p) = PetscAllocated_(calloc((size_t)(n), sizeof(**(p)))), PETSC_SUCCESS))
#define PetscNew(p)           PetscCalloc1(1, p)
#define PetscFree(p)          (free(p), (p) = NULL, PETSC_SUCCESS)
#define PetscMalloc2(n, p, ...) (PetscMalloc1(n, p) || PetscMalloc1(__VA_ARGS__))
#define PetscMalloc3(n, p, ...) (PetscMalloc1(n, p) || PetscMalloc2(__VA_ARGS__))
#define PetscCalloc2(n, p, ...) (PetscCalloc1(n, p) || PetscCalloc1(__VA_ARGS__))
#define PetscCalloc3(n, p, ...) (PetscCalloc1(n, p) || PetscCalloc2(__VA_ARGS__))
#define PetscFree2(p, q)        (PetscFree(p) || PetscFree(q))
#define PetscFree3(p, q, r)     (PetscFree(p) || PetscFree2(q, r))

/* The array routines go to the contract for their element type. */
#define PETSC_DECLARE_ARRAY_(name, type) \
  PetscErrorCode PetscArraycpy_##name(type *, const type *, PetscCount); \
  PetscErrorCode PetscArraymove_##name(type *, const type *, PetscCount); \
  PetscErrorCode PetscArrayzero_##name(type *, PetscCount)
PETSC_DECLARE_ARRAY_(real, double);
PETSC_DECLARE_ARRAY_(complex, PetscComplex);
PETSC_DECLARE_ARRAY_(int, int);
PETSC_DECLARE_ARRAY_(untyped, void);
#define PETSC_BY_ELEMENT_(routine, p) \
  _Generic((p) + 0, double *: routine##_real, PetscComplex *: routine##_complex, int *: routine##_int, default: routine##_untyped)
#define PetscArraycpy(to, from, n)   PETSC_BY_ELEMENT_(PetscArraycpy, to)(to, from, n)
#define PetscArraymove(to, from, n)  PETSC_BY_ELEMENT_(PetscArraymove, to)(to, from, n)
#define PetscArrayzero(to, n)        PETSC_BY_ELEMENT_(PetscArrayzero, to)(to, n)
#define PetscMemcpy(to, from, bytes) (memcpy(to, from, bytes), PETSC_SUCCESS)
#define PetscMemzero(to, bytes)      (memset(to, 0, bytes), PETSC_SUCCESS)
