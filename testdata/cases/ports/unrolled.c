#include "words.h"

#ifndef LAST
  #define LAST 1
#endif

/*@
  requires vec(y) && nv >= 0 && nv < 1000 && \valid_read(a + (0 .. nv - 1)) && \valid_read(x + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(x[j], y) && separated_vec(x[j], y);
  requires mpi_size == 1;
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(y->data[i]) + \sum(0, nv - 1, \lambda integer k; \old(a[k] * x[k]->data[i]));
  ensures \result == 0;
*/
PetscErrorCode AddInPairs(Vec y, PetscInt nv, const PetscScalar *a, Vec *x)
{
  const PetscScalar *lent[2];
  PetscScalar       *to;
  PetscInt           n, odd = nv % 2;

  PetscCall(VecGetLocalSize(y, &n));
  PetscCall(VecGetArray(y, &to));
  for (PetscInt k = 0; k < odd; k++) PetscCall(VecGetArrayRead(x[k], lent + k));
  if (odd)
    for (PetscInt i = 0; i < n; i++) to[i] += a[0] * lent[0][i];
  for (PetscInt k = 0; k < odd; k++) PetscCall(VecRestoreArrayRead(x[k], lent + k));
  for (PetscInt j = odd; j < nv; j += 2) {
    for (PetscInt k = 0; k < 2; k++) PetscCall(VecGetArrayRead(x[j + k], lent + k));
    for (PetscInt i = 0; i < n; i++) to[i] += a[j] * lent[0][i] + a[j + 1] * lent[LAST][i];
    for (PetscInt k = 0; k < 2; k++) PetscCall(VecRestoreArrayRead(x[j + k], lent + k));
  }
  return VecRestoreArray(y, &to);
}

#define DOT(j) \
  do { \
    PetscScalar sum = 0; \
    PetscCall(VecGetArrayRead(y[j], &q)); \
    if (n % 2) sum = p[0] * q[0]; \
    for (PetscInt i = n % 2; i < n; i += 2) sum += p[i] * q[i] + p[i + 1] * q[i + LAST]; \
    PetscCall(VecRestoreArrayRead(y[j], &q)); \
    z[j] = sum; \
  } while (0)

/*@
  requires vec(x) && nv >= 0 && nv < 1000 && \valid(z + (0 .. nv - 1)) && \valid_read(y + (0 .. nv - 1));
  requires \forall integer j; 0 <= j < nv ==> vec_like(y[j], x);
  assigns z[0 .. nv - 1];
  ensures \forall integer j; 0 <= j < nv ==> z[j] == \sum(x->map->rstart, x->map->rend - 1, \lambda integer k; x->data[k] * y[j]->data[k]);
  ensures \result == 0;
*/
PetscErrorCode DotsInThrees(Vec x, PetscInt nv, const Vec *y, PetscScalar *z)
{
  const PetscScalar *p, *q;
  PetscInt           n;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  if (nv % 3 > 0) DOT(0);
  if (nv % 3 > 1) DOT(1);
  for (PetscInt j = nv % 3; j < nv; j += 3) {
    DOT(j);
    DOT(j + 1);
    DOT(j + 2);
  }
  return VecRestoreArrayRead(x, &p);
}

/*@
  requires vec(x) && \valid(least);
  assigns *least;
  ensures *least == (x->map->N == 0 ? 9 : \min(0, x->map->N - 1, \lambda integer k; \min(9, x->data[k] > 0 ? x->data[k] : 9)));
  ensures \result == 0;
*/
PetscErrorCode LeastPositive(Vec x, PetscReal *least)
{
  const PetscScalar *p;
  PetscInt           n;

  *least = 9;
  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt i = 0; i < n; i++)
    if (p[i] > 1 - LAST) *least = PetscMin(*least, p[i]);
  PetscCall(VecRestoreArrayRead(x, &p));
  return MPI_Allreduce(MPI_IN_PLACE, least, 1, MPIU_REAL, MPIU_MIN, COMM(x));
}
