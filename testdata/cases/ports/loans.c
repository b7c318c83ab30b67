#include <petscblaslapack.h>
#include "words.h"

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode NeverRestored(Vec x, PetscScalar a)
{
  PetscScalar *p;

  PetscCall(VecScale(x, a));
  PetscCall(VecGetArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode WrittenAfterRestore(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;
  PetscScalar *q;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  q = p;
  PetscCall(VecRestoreArray(x, &p));
  for (PetscInt k = 0; k < n; k++) q[k] *= a;
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode WrittenThroughReadLoan(Vec x, PetscScalar a)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscScalar       *q;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  q = (PetscScalar *)p;
  for (PetscInt k = 0; k < n; k++) q[k] *= a;
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode StillLocked(Vec x, PetscScalar a)
{
  PetscCall(VecScale(x, a));
  PetscCall(VecLockReadPush(x));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode MovingPointer(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscScalar *q = p; q < p + n; q++) *q *= a;
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode WrittenInvariant(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  /*@ loop invariant 0 <= k <= n;
      loop invariant \forall integer i; x->map->rstart <= i < x->map->rend ==>
        x->data[i] == (i < x->map->rstart + k ? a : 1) * \at(x->data[i], Pre);
      loop assigns k, x->data[0 .. x->map->N - 1]; */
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
PetscErrorCode ThroughScratch(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;
  PetscScalar *work;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  PetscCall(PetscMalloc1(n, &work));
  for (PetscInt k = 0; k < n; k++) work[k] = a * p[k];
  PetscCall(PetscArraycpy(p, work, n));
  PetscCall(PetscFree(work));
  PetscCall(PetscLogFlops(n));
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ThroughBlas(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;
  PetscBLASInt count, one = 1;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  PetscCall(PetscBLASIntCast(n, &count));
  PetscCallBLAS("BLASscal", BLASscal_(&count, &a, p, &one));
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ByInsertion(Vec x, PetscScalar a)
{
  PetscCall(VecSetValue(x, 0, a, INSERT_VALUES));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(y) && vec_like(x, y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode CopyWithWritableLoans(Vec x, Vec y)
{
  PetscInt     n;
  PetscScalar *p, *q;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  PetscCall(VecGetArray(y, &q));
  PetscCall(PetscArraycpy(q, p, n));
  PetscCall(VecRestoreArray(y, &q));
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(y) && vec_like(x, y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode CopyPutsBack(Vec x, Vec y)
{
  PetscInt     n;
  PetscScalar *p, *q;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  PetscCall(VecGetArray(y, &q));
  for (PetscInt k = 0; k < n; k++) {
    q[k] = p[k];
    p[k] = q[k];
  }
  PetscCall(VecRestoreArray(y, &q));
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(y) && nv >= 0 && logically_collective(y, nv);
  requires \valid_read(alpha + (0 .. nv - 1)) && \valid_read(x + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(x[j], y) && separated_vec(x[j], y);
  requires \forall integer j; 0 <= j < nv ==> logically_collective(y, alpha[j]);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(y->data[i]) + \sum(0, nv - 1, \lambda integer k; \old(alpha[k] * x[k]->data[i]));
  ensures \result == 0;
*/
PetscErrorCode CombineByHand(Vec y, PetscInt nv, const PetscScalar alpha[], Vec x[])
{
  PetscInt           n;
  const PetscScalar *p;
  PetscScalar       *q;

  PetscCall(VecGetLocalSize(y, &n));
  PetscCall(VecGetArray(y, &q));
  for (PetscInt j = 0; j < nv; j++) {
    PetscCall(VecGetArrayRead(x[j], &p));
    for (PetscInt k = 0; k < n; k++) q[k] += alpha[j] * p[k];
    PetscCall(VecRestoreArrayRead(x[j], &p));
  }
  PetscCall(VecRestoreArray(y, &q));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(y) && nv >= 0 && logically_collective(y, nv);
  requires \valid(out + (0 .. nv - 1)) && \valid_read(x + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(x[j], y);
  assigns out[0 .. nv - 1];
  ensures \forall integer j; 0 <= j < nv ==> out[j] == \sum(0, y->map->N - 1, \lambda integer k; y->data[k] * x[j]->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ManyDots(Vec y, PetscInt nv, const Vec x[], PetscScalar out[])
{
  PetscInt           n;
  const PetscScalar *p, *q;

  PetscCall(VecGetLocalSize(y, &n));
  PetscCall(VecGetArrayRead(y, &q));
  for (PetscInt j = 0; j < nv; j++) {
    PetscScalar sum = 0;

    PetscCall(VecGetArrayRead(x[j], &p));
    for (PetscInt k = 0; k < n; k++) sum += q[k] * p[k];
    PetscCall(VecRestoreArrayRead(x[j], &p));
    out[j] = sum;
  }
  PetscCall(VecRestoreArrayRead(y, &q));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, out, nv, MPIU_SCALAR, MPIU_SUM, COMM(y)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(y) && nv >= 0 && logically_collective(y, nv);
  requires \valid(out + (0 .. nv - 1)) && \valid_read(x + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(x[j], y);
  assigns out[0 .. nv - 1];
  ensures \forall integer j; 0 <= j < nv ==> out[j] == \sum(0, y->map->N - 1, \lambda integer k; y->data[k] * x[j]->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ManyDotsByLibrary(Vec y, PetscInt nv, const Vec x[], PetscScalar out[])
{
  for (PetscInt j = 0; j < nv; j++) PetscCall(VecDot(y, x[j], &out[j]));
  PetscFunctionReturn(PETSC_SUCCESS);
}

void Elsewhere(Vec x);

/*@
  requires vec(x);
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == \old(x->data[i]);
*/
void HandsOn(Vec x)
{
  Elsewhere(x);
}

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleTwice(Vec x, PetscScalar a)
{
  PetscCall(MovingPointer(x, a));
  //@ assert \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \at(x->data[i], Pre);
  return MovingPointer(x, a);
}

/*@
  requires n >= 0 && \valid_read(y + (0 .. n - 1)) && \forall integer j; 0 <= j < n ==> vec(y[j]);
  assigns \nothing;
  ensures \result == 0;
*/
PetscErrorCode LocksAllAndLeaves(PetscInt n, const Vec *y)
{
  for (PetscInt j = 0; j < n; j++) PetscCall(VecLockReadPush(y[j]));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x);
  assigns \nothing;
  ensures \result == 0;
*/
PetscErrorCode NoBytesGiveNull(Vec x)
{
  PetscInt     n;
  PetscScalar *p, *q;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(PetscMalloc1(n, &p));
  PetscCall(PetscCalloc1(n, &q));
  //@ assert (p == \null <==> n == 0) && (q == \null <==> n == 0);
  PetscCall(PetscFree2(p, q));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && n >= 0;
  assigns \nothing;
  ensures \result == 0;
*/
PetscErrorCode TwoLoansInALoopAreOneArray(Vec x, PetscInt n)
{
  const PetscScalar *p, *q;
  PetscBool          same;

  for (PetscInt j = 0; j < n; j++) {
    PetscCall(VecGetArrayRead(x, &p));
    PetscCall(VecGetArrayRead(x, &q));
    same = p == q;
    PetscCall(VecRestoreArrayRead(x, &q));
    PetscCall(VecRestoreArrayRead(x, &p));
    if (same) return 1;
  }
  PetscFunctionReturn(PETSC_SUCCESS);
}

PetscErrorCode VecStrideSet(Vec, PetscInt, PetscScalar);

/*@
  requires vec(x) && x->map->bs == 2 && x->map->N == 4;
  assigns x->data[0 .. 3];
  ensures x->data[1] == 7 && x->data[3] == 7 && x->data[2] == \old(x->data[2]);
*/
PetscErrorCode StrideOnAnyRanks(Vec x) { return VecStrideSet(x, 1, 7); }

/*@
  requires vec(x) && x->map->bs == 2 && x->map->N == 4 && mpi_size == 1;
  assigns x->data[0 .. 3];
  ensures vec_part(x, 1, 1) == 7 && vec_part(x, 1, 0) == \old(vec_part(x, 1, 0));
*/
PetscErrorCode StrideOnOneRank(Vec x) { return VecStrideSet(x, 1, 7); }
