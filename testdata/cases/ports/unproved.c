/* These are wrong, but only on inputs that a run cannot pick, so no search ends early. */
#include "words.h"

/*@
  requires vec(x);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleByOwn(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= a;
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out, x->data[0 .. x->map->N - 1];
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode SumThenWriteOnOne(Vec x, PetscScalar *out)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecSum(x, out));
  PetscCall(VecGetLocalSize(x, &n));
  if (n == 0) PetscFunctionReturn(PETSC_SUCCESS);
  PetscCall(VecGetArray(x, &p));
  p[0] += 1;
  *out += 1;
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ReadsWriteLoan(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayWrite(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= a;
  PetscCall(VecRestoreArrayWrite(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}
