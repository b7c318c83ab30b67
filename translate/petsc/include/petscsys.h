/* A slim stand-in for PETSc's header of this name, so that a port needs no install. */
#pragma once
#include <petscmath.h>
#include <vcgen/leaves.h>

#define PetscFunctionBegin
#define PetscFunctionBeginUser
#define PetscFunctionBeginHot
#define PetscFunctionReturn(...)  return __VA_ARGS__
#define PetscFunctionReturnVoid() return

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

MPI_Comm       PetscObjectComm(PetscObject);
PetscErrorCode PetscObjectGetComm(PetscObject, MPI_Comm *);
PetscErrorCode PetscObjectTypeCompare(PetscObject, const char *, PetscBool *);
PetscErrorCode PetscObjectTypeCompareAny(PetscObject, PetscBool *, const char *, ...);
PetscErrorCode PetscObjectBaseTypeCompare(PetscObject, const char *, PetscBool *);
PetscErrorCode PetscLogFlops(PetscLogDouble);
#define PetscObjectStateIncrease(object) ((void)(object), PETSC_SUCCESS)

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
