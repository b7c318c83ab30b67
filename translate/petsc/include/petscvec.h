/* A slim stand-in for PETSc's header of this name. The contracts are in the vec_*.acsl files. */
#pragma once
#include <petscsys.h>

typedef enum { NORM_1, NORM_2, NORM_FROBENIUS, NORM_INFINITY, NORM_1_AND_2 } NormType;
#define NORM_MAX NORM_INFINITY
#define VECSEQ   "seq"
#define VECMPI   "mpi"

PetscErrorCode VecGetSize(Vec, PetscInt *);
PetscErrorCode VecGetLocalSize(Vec, PetscInt *);
PetscErrorCode VecGetOwnershipRange(Vec, PetscInt *, PetscInt *);
PetscErrorCode VecGetArray(Vec, PetscScalar **);
PetscErrorCode VecRestoreArray(Vec, PetscScalar **);
PetscErrorCode VecGetArrayRead(Vec, const PetscScalar **);
PetscErrorCode VecRestoreArrayRead(Vec, const PetscScalar **);
PetscErrorCode VecGetArrayWrite(Vec, PetscScalar **);
PetscErrorCode VecRestoreArrayWrite(Vec, PetscScalar **);
PetscErrorCode VecLockReadPush(Vec);
PetscErrorCode VecLockReadPop(Vec);
PetscErrorCode VecLockGet(Vec, PetscInt *);
PetscErrorCode VecSetErrorIfLocked(Vec, PetscInt);
PetscErrorCode VecGetValues(Vec, PetscInt, const PetscInt *, PetscScalar *);
PetscErrorCode VecAssemblyBegin(Vec);
PetscErrorCode VecAssemblyEnd(Vec);
PetscErrorCode VecDuplicate(Vec, Vec *);
PetscErrorCode VecDestroy(Vec *);
PetscErrorCode VecSum(Vec, PetscScalar *);
PetscErrorCode VecMean(Vec, PetscScalar *);
PetscErrorCode VecDot(Vec, Vec, PetscScalar *);
PetscErrorCode VecDotRealPart(Vec, Vec, PetscReal *);
PetscErrorCode VecTDot(Vec, Vec, PetscScalar *);
PetscErrorCode VecMDot(Vec, PetscInt, const Vec *, PetscScalar *);
PetscErrorCode VecMTDot(Vec, PetscInt, const Vec *, PetscScalar *);
PetscErrorCode VecDotNorm2(Vec, Vec, PetscScalar *, PetscReal *);
PetscErrorCode VecNorm(Vec, NormType, PetscReal *);
PetscErrorCode VecMax(Vec, PetscInt *, PetscReal *);
PetscErrorCode VecMin(Vec, PetscInt *, PetscReal *);
PetscErrorCode VecEqual(Vec, Vec, PetscBool *);
PetscErrorCode VecSet(Vec, PetscScalar);
PetscErrorCode VecZeroEntries(Vec);
PetscErrorCode VecScale(Vec, PetscScalar);
PetscErrorCode VecShift(Vec, PetscScalar);
PetscErrorCode VecCopy(Vec, Vec);
PetscErrorCode VecSwap(Vec, Vec);
PetscErrorCode VecAXPY(Vec, PetscScalar, Vec);
PetscErrorCode VecAYPX(Vec, PetscScalar, Vec);
PetscErrorCode VecAXPBY(Vec, PetscScalar, PetscScalar, Vec);
PetscErrorCode VecAXPBYPCZ(Vec, PetscScalar, PetscScalar, PetscScalar, Vec, Vec);
PetscErrorCode VecWAXPY(Vec, PetscScalar, Vec, Vec);
PetscErrorCode VecMAXPY(Vec, PetscInt, const PetscScalar *, Vec *);
PetscErrorCode VecMAXPBY(Vec, PetscInt, const PetscScalar *, PetscScalar, Vec *);
PetscErrorCode VecPointwiseMult(Vec, Vec, Vec);
PetscErrorCode VecPointwiseDivide(Vec, Vec, Vec);
PetscErrorCode VecPointwiseMax(Vec, Vec, Vec);
PetscErrorCode VecPointwiseMin(Vec, Vec, Vec);
PetscErrorCode VecPointwiseMaxAbs(Vec, Vec, Vec);
PetscErrorCode VecReciprocal(Vec);
PetscErrorCode VecAbs(Vec);
PetscErrorCode VecSqrtAbs(Vec);
PetscErrorCode VecConjugate(Vec);
PetscErrorCode VecRealPart(Vec);
PetscErrorCode VecImaginaryPart(Vec);
PetscErrorCode VecFilter(Vec, PetscReal);
PetscErrorCode VecMedian(Vec, Vec, Vec, Vec);
PetscErrorCode VecNormalize(Vec, PetscReal *);

typedef enum { IS_SORTED, IS_UNIQUE, IS_PERMUTATION, IS_INTERVAL, IS_IDENTITY } ISInfo;
typedef enum { PETSC_COPY_VALUES, PETSC_OWN_POINTER, PETSC_USE_POINTER } PetscCopyMode;
typedef enum { VEC_SIGN_ZERO_TO_ZERO, VEC_SIGN_ZERO_TO_SIGNED_ZERO, VEC_SIGN_ZERO_TO_SIGNED_UNIT } VecSignMode;
typedef struct _p_PetscRandom *PetscRandom;
typedef enum { IS_LOCAL, IS_GLOBAL } ISInfoType;
PetscErrorCode ISGetSize(IS, PetscInt *);
PetscErrorCode ISGetLocalSize(IS, PetscInt *);
PetscErrorCode ISGetIndices(IS, const PetscInt **);
PetscErrorCode ISRestoreIndices(IS, const PetscInt **);
PetscErrorCode ISGetInfo(IS, ISInfo, ISInfoType, PetscBool, PetscBool *);
PetscErrorCode VecISSet(Vec, IS, PetscScalar);
PetscErrorCode VecISAXPY(Vec, IS, PetscScalar, Vec);
PetscErrorCode VecISCopy(Vec, IS, ScatterMode, Vec);
PetscErrorCode VecBoundGradientProjection(Vec, Vec, Vec, Vec, Vec);

static inline PetscErrorCode VecGetArrayPair(Vec x, Vec y, PetscScalar **xs, PetscScalar **ys)
{
  PetscCall(VecGetArray(y, ys));
  if (x != y) return VecGetArrayRead(x, (const PetscScalar **)xs);
  *xs = *ys;
  return PETSC_SUCCESS;
}

static inline PetscErrorCode VecRestoreArrayPair(Vec x, Vec y, PetscScalar **xs, PetscScalar **ys)
{
  PetscCall(VecRestoreArray(y, ys));
  return x != y ? VecRestoreArrayRead(x, (const PetscScalar **)xs) : PETSC_SUCCESS;
}

/* These have no contract, so a routine that calls one is unsupported. */
PetscErrorCode VecSetValues(Vec, PetscInt, const PetscInt *, const PetscScalar *, InsertMode);
PetscErrorCode VecSetValue(Vec, PetscInt, PetscScalar, InsertMode);
PetscErrorCode VecCreate(MPI_Comm, Vec *);
PetscErrorCode VecCreateSeq(MPI_Comm, PetscInt, Vec *);
PetscErrorCode VecCreateMPI(MPI_Comm, PetscInt, PetscInt, Vec *);
PetscErrorCode VecSetSizes(Vec, PetscInt, PetscInt);
PetscErrorCode VecSetFromOptions(Vec);
PetscErrorCode VecDuplicateVecs(Vec, PetscInt, Vec **);
PetscErrorCode VecDestroyVecs(PetscInt, Vec **);
PetscErrorCode VecGetOwnershipRanges(Vec, const PetscInt **);
PetscErrorCode VecGetBlockSize(Vec, PetscInt *);
PetscErrorCode VecPlaceArray(Vec, const PetscScalar *);
PetscErrorCode VecResetArray(Vec);
