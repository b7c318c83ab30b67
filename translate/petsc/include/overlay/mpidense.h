#pragma once
/* A call on local blocks goes to the routine's contract for a block. The design note is in blocks.go. */
typedef struct {
  PetscBool is_block;
} Mat_Place;
#define MAT_BLOCK_(A)                 (((Mat_Place *)(A))->is_block)
#define MAT_ON_BLOCK_(when, name, ...) ((when) ? name##_Block(__VA_ARGS__) : (name)(__VA_ARGS__))

PetscErrorCode MatZeroEntries_Block(Mat);
PetscErrorCode MatConjugate_Block(Mat);
PetscErrorCode MatRealPart_Block(Mat);
PetscErrorCode MatImaginaryPart_Block(Mat);
PetscErrorCode MatCopy_Block(Mat, Mat, MatStructure);
PetscErrorCode MatAXPY_Block(Mat, PetscScalar, Mat, MatStructure);
PetscErrorCode MatEqual_Block(Mat, Mat, PetscBool *);
PetscErrorCode MatNorm_Block(Mat, NormType, PetscReal *);
PetscErrorCode MatZeroRows_Block(Mat, PetscInt, const PetscInt *, PetscScalar, Vec, Vec);

#define MatZeroEntries(A)    MAT_ON_BLOCK_(MAT_BLOCK_(A), MatZeroEntries, A)
#define MatConjugate(A)      MAT_ON_BLOCK_(MAT_BLOCK_(A), MatConjugate, A)
#define MatRealPart(A)       MAT_ON_BLOCK_(MAT_BLOCK_(A), MatRealPart, A)
#define MatImaginaryPart(A)  MAT_ON_BLOCK_(MAT_BLOCK_(A), MatImaginaryPart, A)
#define MatNorm(A, ...)      MAT_ON_BLOCK_(MAT_BLOCK_(A), MatNorm, A, __VA_ARGS__)
#define MatCopy(X, Y, str)   MAT_ON_BLOCK_(MAT_BLOCK_(X) && MAT_BLOCK_(Y), MatCopy, X, Y, str)
#define MatAXPY(Y, a, X, str) MAT_ON_BLOCK_(MAT_BLOCK_(X) && MAT_BLOCK_(Y), MatAXPY, Y, a, X, str)
#define MatEqual(A, B, same) MAT_ON_BLOCK_(MAT_BLOCK_(A) && MAT_BLOCK_(B), MatEqual, A, B, same)
#define MatZeroRows(A, n, rows, diag, x, b) MAT_ON_BLOCK_(MAT_BLOCK_(A) && (diag) == 0 && !(x) && !(b), MatZeroRows, A, n, rows, diag, x, b)
