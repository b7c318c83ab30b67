#include "words.h"

/*@
  requires vec(x) && x->map->N > 0;
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == \old(x->data[i]) - \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k])) / x->map->N;
  ensures \result == 0;
*/
PetscErrorCode Centre(Vec x)
{
  PetscInt     n;
  PetscScalar *p;
  PetscInt     size;
  PetscScalar  sum = 0;

  PetscCall(VecGetSize(x, &size));
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) sum += p[k];
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, &sum, 1, MPIU_SCALAR, MPIU_SUM, COMM(x)));
  for (PetscInt k = 0; k < n; k++) p[k] -= sum / size;
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && x->map->N > 0;
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == \old(x->data[i]) - \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k])) / x->map->N;
  ensures \result == 0;
*/
PetscErrorCode CentreLibrary(Vec x)
{
  PetscInt    size;
  PetscScalar sum;

  PetscCall(VecGetSize(x, &size));
  PetscCall(VecSum(x, &sum));
  PetscCall(VecShift(x, -sum / size));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && x->map->N > 0;
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == \old(x->data[i]) - \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k])) / x->map->N;
  ensures \result == 0;
*/
PetscErrorCode CentreLocal(Vec x)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscScalar        sum = 0;
  PetscInt           size;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) sum += p[k];
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCall(VecGetSize(x, &size));
  PetscCall(VecShift(x, -sum / size));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleUnlessEmpty(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  if (n == 0) PetscFunctionReturn(PETSC_SUCCESS);
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= a;
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleSkipsCall(Vec x, PetscScalar a)
{
  PetscInt n;

  PetscCall(VecGetLocalSize(x, &n));
  if (n > 0) PetscCall(VecScale(x, a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleAfterCheck(Vec x, PetscScalar a)
{
  PetscInt n;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCheck(n >= 0, PETSC_COMM_SELF, PETSC_ERR_PLIB, "size");
  PetscCall(VecScale(x, a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleOnFirstRank(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;
  PetscMPIInt  rank;

  PetscCallMPI(MPI_Comm_rank(COMM(x), &rank));
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  if (rank == 0) {
    for (PetscInt k = 0; k < n; k++) p[k] *= a;
  }
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleOncePerEntry(Vec x, PetscScalar a)
{
  PetscInt n;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecScale(x, a));
  for (PetscInt k = 0; k < n; k++) PetscCall(VecScale(x, 1));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleInTwoSteps(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= 2;
  PetscCall(VecRestoreArray(x, &p));
  PetscCall(VecScale(x, a / 2));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out, x->data[0 .. x->map->N - 1];
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k] * x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode SquareThenSum(Vec x, PetscScalar *out)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= p[k];
  PetscCall(VecRestoreArray(x, &p));
  PetscCall(VecSum(x, out));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == i;
  ensures \result == 0;
*/
PetscErrorCode Iota(Vec x)
{
  PetscInt     n;
  PetscScalar *p;
  PetscInt     low;

  PetscCall(VecGetOwnershipRange(x, &low, NULL));
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayWrite(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] = low + k;
  PetscCall(VecRestoreArrayWrite(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == i;
  ensures \result == 0;
*/
PetscErrorCode IotaLocal(Vec x)
{
  PetscInt     n;
  PetscScalar *p;
  PetscInt     low;

  PetscCall(VecGetOwnershipRange(x, &low, NULL));
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayWrite(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] = k;
  PetscCall(VecRestoreArrayWrite(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}
