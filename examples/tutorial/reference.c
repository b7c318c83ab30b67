#include <petscmat.h>

/* The slow and plain way: build the sum elsewhere, and copy it back. */
PetscErrorCode MatAYPX_reference(Mat Y, PetscScalar a, Mat X, MatStructure str)
{
  Mat sum;

  PetscFunctionBegin;
  PetscCall(MatDuplicate(X, MAT_COPY_VALUES, &sum));
  PetscCall(MatAXPY(sum, a, Y, DIFFERENT_NONZERO_PATTERN));
  PetscCall(MatCopy(sum, Y, DIFFERENT_NONZERO_PATTERN));
  PetscCall(MatDestroy(&sum));
  PetscFunctionReturn(PETSC_SUCCESS);
}
