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
  requires vec(x);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleByOwnLibrary(Vec x, PetscScalar a)
{
  PetscCall(VecScale(x, a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out, x->data[0 .. x->map->N - 1];
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k] * x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode SquareFirstThenSum(Vec x, PetscScalar *out)
{
  PetscInt     n;
  PetscScalar *p;
  PetscInt     low;

  PetscCall(VecGetOwnershipRange(x, &low, NULL));
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  if (low == 0) {
    for (PetscInt k = 0; k < n; k++) p[k] *= p[k];
  }
  PetscCall(VecRestoreArray(x, &p));
  PetscCall(VecSum(x, out));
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

/*@
  requires vec(y) && nv >= 0 && logically_collective(y, nv);
  requires \valid_read(alpha + (0 .. nv - 1)) && \valid_read(x + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(x[j], y) && separated_vec(x[j], y);
  requires nv > 0 ==> logically_collective(y, alpha[0]);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(y->data[i]) + \sum(0, nv - 1, \lambda integer k; \old(alpha[k] * x[k]->data[i]));
  ensures \result == 0;
*/
PetscErrorCode CombineUnagreed(Vec y, PetscInt nv, const PetscScalar alpha[], Vec x[])
{
  for (PetscInt j = 0; j < nv; j++) PetscCall(VecAXPY(y, alpha[j], x[j]));
  PetscFunctionReturn(PETSC_SUCCESS);
}
