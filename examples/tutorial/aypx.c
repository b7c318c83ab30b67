#include <petscmat.h>

/*@
  MatAYPX - Replaces Y by a*Y + X.

  Logically Collective

  Input Parameters:
+ Y   - the matrix to change
. a   - the factor
. X   - the matrix to add, of the same size and layout
- str - how the nonzero patterns of X and Y are related
@*/
PetscErrorCode MatAYPX(Mat Y, PetscScalar a, Mat X, MatStructure str)
{
  PetscFunctionBegin;
#ifdef FIXED
  if (X == Y) PetscFunctionReturn(MatScale(Y, a + 1));
#endif
  PetscCall(MatScale(Y, a));
  PetscCall(MatAXPY(Y, 1, X, str));
  PetscFunctionReturn(PETSC_SUCCESS);
}
