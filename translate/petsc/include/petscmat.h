/* A slim stand-in for PETSc's header of this name. The contracts are in the mat_*.acsl files. */
#pragma once
#include <petscvec.h>

typedef enum { DIFFERENT_NONZERO_PATTERN, SUBSET_NONZERO_PATTERN, SAME_NONZERO_PATTERN, UNKNOWN_NONZERO_PATTERN } MatStructure;
typedef enum { MAT_DO_NOT_COPY_VALUES, MAT_COPY_VALUES, MAT_SHARE_NONZERO_PATTERN } MatDuplicateOption;
typedef enum { MAT_INITIAL_MATRIX, MAT_REUSE_MATRIX, MAT_IGNORE_MATRIX, MAT_INPLACE_MATRIX } MatReuse;
typedef enum { MAT_FINAL_ASSEMBLY, MAT_FLUSH_ASSEMBLY } MatAssemblyType;
typedef enum { SOR_FORWARD_SWEEP = 1, SOR_BACKWARD_SWEEP } MatSORType;
typedef enum { MAT_ROW_ORIENTED = -1, MAT_SYMMETRIC = 1 } MatOption;
enum { REDUCTION_SUM_REALPART = 10, REDUCTION_MEAN_REALPART, REDUCTION_SUM_IMAGINARYPART, REDUCTION_MEAN_IMAGINARYPART };
#define MATDENSE    "dense"
#define MATSEQDENSE "seqdense"
#define MATMPIDENSE "mpidense"

PetscErrorCode MatGetSize(Mat, PetscInt *, PetscInt *);
PetscErrorCode MatGetLocalSize(Mat, PetscInt *, PetscInt *);
PetscErrorCode MatGetOwnershipRange(Mat, PetscInt *, PetscInt *);
PetscErrorCode MatGetOwnershipRangeColumn(Mat, PetscInt *, PetscInt *);
PetscErrorCode MatAssembled(Mat, PetscBool *);
PetscErrorCode MatDenseGetLocalMatrix(Mat, Mat *);
PetscErrorCode MatDenseGetLDA(Mat, PetscInt *);
PetscErrorCode MatDenseGetArray(Mat, PetscScalar **);
PetscErrorCode MatDenseRestoreArray(Mat, PetscScalar **);
PetscErrorCode MatDenseGetArrayRead(Mat, const PetscScalar **);
PetscErrorCode MatDenseRestoreArrayRead(Mat, const PetscScalar **);
PetscErrorCode MatDenseGetArrayWrite(Mat, PetscScalar **);
PetscErrorCode MatDenseRestoreArrayWrite(Mat, PetscScalar **);
PetscErrorCode MatDenseGetColumn(Mat, PetscInt, PetscScalar **);
PetscErrorCode MatDenseRestoreColumn(Mat, PetscScalar **);
PetscErrorCode MatGetValues(Mat, PetscInt, const PetscInt *, PetscInt, const PetscInt *, PetscScalar *);
PetscErrorCode MatGetValue(Mat, PetscInt, PetscInt, PetscScalar *);
PetscErrorCode MatAssemblyBegin(Mat, MatAssemblyType);
PetscErrorCode MatAssemblyEnd(Mat, MatAssemblyType);
PetscErrorCode MatDuplicate(Mat, MatDuplicateOption, Mat *);
PetscErrorCode MatCreateVecs(Mat, Vec *, Vec *);
PetscErrorCode MatDestroy(Mat *);
PetscErrorCode MatMult(Mat, Vec, Vec);
PetscErrorCode MatMultAdd(Mat, Vec, Vec, Vec);
PetscErrorCode MatMultTranspose(Mat, Vec, Vec);
PetscErrorCode MatMultTransposeAdd(Mat, Vec, Vec, Vec);
PetscErrorCode MatMultHermitianTranspose(Mat, Vec, Vec);
PetscErrorCode MatMultHermitianTransposeAdd(Mat, Vec, Vec, Vec);
PetscErrorCode MatResidual(Mat, Vec, Vec, Vec);
PetscErrorCode MatGetDiagonal(Mat, Vec);
PetscErrorCode MatGetRowSum(Mat, Vec);
PetscErrorCode MatGetColumnVector(Mat, Vec, PetscInt);
PetscErrorCode MatGetTrace(Mat, PetscScalar *);
PetscErrorCode MatGetColumnSums(Mat, PetscScalar *);
PetscErrorCode MatNorm(Mat, NormType, PetscReal *);
PetscErrorCode MatEqual(Mat, Mat, PetscBool *);
PetscErrorCode MatZeroEntries(Mat);
PetscErrorCode MatScale(Mat, PetscScalar);
PetscErrorCode MatShift(Mat, PetscScalar);
PetscErrorCode MatCopy(Mat, Mat, MatStructure);
PetscErrorCode MatAXPY(Mat, PetscScalar, Mat, MatStructure);
PetscErrorCode MatAYPX(Mat, PetscScalar, Mat, MatStructure);
PetscErrorCode MatDiagonalScale(Mat, Vec, Vec);
PetscErrorCode MatDiagonalSet(Mat, Vec, InsertMode);
PetscErrorCode MatConjugate(Mat);
PetscErrorCode MatRealPart(Mat);
PetscErrorCode MatImaginaryPart(Mat);
PetscErrorCode MatFilter(Mat, PetscReal, PetscBool, PetscBool);
PetscErrorCode MatGetColumnReductions(Mat, PetscInt, PetscReal *);
PetscErrorCode MatGetColumnNorms(Mat, NormType, PetscReal *);
PetscErrorCode MatGetColumnMeans(Mat, PetscScalar *);
PetscErrorCode MatGetColumnSumsRealPart(Mat, PetscReal *);
PetscErrorCode MatGetColumnSumsImaginaryPart(Mat, PetscReal *);
PetscErrorCode MatGetColumnMeansRealPart(Mat, PetscReal *);
PetscErrorCode MatGetColumnMeansImaginaryPart(Mat, PetscReal *);

/* These have no contract, so a routine that calls one is unsupported. */
PetscErrorCode MatSetValues(Mat, PetscInt, const PetscInt *, PetscInt, const PetscInt *, const PetscScalar *, InsertMode);
PetscErrorCode MatSetValue(Mat, PetscInt, PetscInt, PetscScalar, InsertMode);
PetscErrorCode MatGetRow(Mat, PetscInt, PetscInt *, const PetscInt **, const PetscScalar **);
PetscErrorCode MatRestoreRow(Mat, PetscInt, PetscInt *, const PetscInt **, const PetscScalar **);
PetscErrorCode MatTranspose(Mat, MatReuse, Mat *);
PetscErrorCode MatMatMult(Mat, Mat, MatReuse, PetscReal, Mat *);
PetscErrorCode MatDenseGetColumnVec(Mat, PetscInt, Vec *);
PetscErrorCode MatDenseRestoreColumnVec(Mat, PetscInt, Vec *);
