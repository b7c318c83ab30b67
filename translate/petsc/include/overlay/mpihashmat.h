#pragma once
/* The MPIAIJ kernels include this header, and the dense ones do not. A call on one of the two blocks
   of such a matrix goes to the routine's contract for a block, in aij_parallel.acsl. */
typedef struct {
  PetscBool is_block;
} Mat_Part;
#define MAT_PART_(A)                  (((Mat_Part *)(A))->is_block)
#define MAT_ON_PART_(when, name, ...) ((when) ? name##_AIJ_Block(__VA_ARGS__) : (name)(__VA_ARGS__))

PetscErrorCode MatZeroEntries_AIJ_Block(Mat);
PetscErrorCode MatScale_AIJ_Block(Mat, PetscScalar);
PetscErrorCode MatRealPart_AIJ_Block(Mat);
PetscErrorCode MatImaginaryPart_AIJ_Block(Mat);
PetscErrorCode MatAXPY_AIJ_Block(Mat, PetscScalar, Mat, MatStructure);
PetscErrorCode MatEqual_AIJ_Block(Mat, Mat, PetscBool *);

#define MatZeroEntries(A)     MAT_ON_PART_(MAT_PART_(A), MatZeroEntries, A)
#define MatScale(A, a)        MAT_ON_PART_(MAT_PART_(A), MatScale, A, a)
#define MatRealPart(A)        MAT_ON_PART_(MAT_PART_(A), MatRealPart, A)
#define MatImaginaryPart(A)   MAT_ON_PART_(MAT_PART_(A), MatImaginaryPart, A)
#define MatAXPY(Y, a, X, str) MAT_ON_PART_(MAT_PART_(X) && MAT_PART_(Y) && (str) == SAME_NONZERO_PATTERN, MatAXPY, Y, a, X, str)
#define MatEqual(A, B, same)  MAT_ON_PART_(MAT_PART_(A) && MAT_PART_(B), MatEqual, A, B, same)
