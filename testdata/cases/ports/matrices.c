#include <petscblaslapack.h>
#include "words.h"

/*@
  requires dense(A) && logically_collective(A, s);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == s * \old(A->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ScaleColumns(Mat A, PetscScalar s)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    PetscScalar *column = a + j * lda;

    for (PetscInt i = 0; i < m; i++) column[i] *= s;
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && logically_collective(A, s);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == s * \old(A->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ScaleStepping(Mat A, PetscScalar s)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;
  PetscScalar *column;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  column = a;
  for (PetscInt j = 0; j < n; j++, column += lda) {
    for (PetscInt i = 0; i < m; i++) column[i] *= s;
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && logically_collective(A, s);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == s * \old(A->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ScaleFlatIfPacked(Mat A, PetscScalar s)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  if (lda == m) {
    for (PetscInt64 k = 0; k < (PetscInt64)m * n; k++) a[k] *= s;
  } else {
    for (PetscInt64 j = 0; j < n; j++) {
      for (PetscInt i = 0; i < m; i++) a[j * lda + i] *= s;
    }
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && logically_collective(A, s);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == s * \old(A->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ScalePadding(Mat A, PetscScalar s)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 k = 0; k < (PetscInt64)lda * n; k++) a[k] *= s;
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && logically_collective(A, s);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer k; 0 <= k < A->rmap->N * A->cmap->N ==> A->data[k] == s * \old(A->data[k]);
  ensures \result == 0;
*/
PetscErrorCode ScaleByBlas(Mat A, PetscScalar s)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;
  PetscBLASInt one = 1;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) BLASscal_(&m, &s, a + j * lda, &one);
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==> mat_at(A, i, j) == (j < i ? 0 : \old(mat_at(A, i, j)));
  ensures \result == 0;
*/
PetscErrorCode KeepUpper(Mat A)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    for (PetscInt i = 0; i < m; i++) if (j < low + i) a[j * lda + i] = 0;
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==> mat_at(A, i, j) == (j < i ? 0 : \old(mat_at(A, i, j)));
  ensures \result == 0;
*/
PetscErrorCode KeepUpperLocal(Mat A)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    for (PetscInt i = 0; i < m; i++) if (j < i) a[j * lda + i] = 0;
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==> mat_at(A, i, j) == 0;
  ensures \result == 0;
*/
PetscErrorCode ZeroColumns(Mat A)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) PetscCall(PetscArrayzero(a + j * lda, m));
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==> mat_at(A, i, j) == 0;
  ensures \result == 0;
*/
PetscErrorCode ZeroPacked(Mat A)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  PetscCall(PetscArrayzero(a, (PetscInt64)m * n));
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && \valid(out);
  assigns *out;
  ensures *out == \sqrt(\sum(0, A->rmap->N * A->cmap->N - 1, \lambda integer k; A->data[k] * A->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Frobenius(Mat A, PetscReal *out)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  PetscReal sum = 0;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    for (PetscInt i = 0; i < m; i++) sum += a[j * lda + i] * a[j * lda + i];
  }
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, &sum, 1, MPIU_REAL, MPIU_SUM, COMM(A)));
  *out = PetscSqrtReal(sum);
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && \valid(out);
  requires A->rmap->N == A->cmap->N;
  assigns *out;
  ensures *out == \sum(0, A->rmap->N - 1, \lambda integer k; mat_at(A, k, k));
  ensures \result == 0;
*/
PetscErrorCode Trace(Mat A, PetscScalar *out)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  PetscScalar sum = 0;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 i = 0; i < m; i++) sum += a[(low + i) * lda + i];
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCallMPI(MPIU_Allreduce(&sum, out, 1, MPIU_SCALAR, MPIU_SUM, COMM(A)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && \valid(out);
  requires A->rmap->N == A->cmap->N;
  assigns *out;
  ensures *out == \sum(0, A->rmap->N - 1, \lambda integer k; mat_at(A, k, k));
  ensures \result == 0;
*/
PetscErrorCode TraceLocal(Mat A, PetscScalar *out)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  PetscScalar sum = 0;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 i = 0; i < m; i++) sum += a[i * lda + i];
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCallMPI(MPIU_Allreduce(&sum, out, 1, MPIU_SCALAR, MPIU_SUM, COMM(A)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && \valid(out + (0 .. A->cmap->N - 1));
  assigns out[0 .. A->cmap->N - 1];
  ensures \forall integer j; 0 <= j < A->cmap->N ==> out[j] == \sum(0, A->rmap->N - 1, \lambda integer k; mat_at(A, k, j));
  ensures \result == 0;
*/
PetscErrorCode ColumnSums(Mat A, PetscScalar *out)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    out[j] = 0;
    for (PetscInt i = 0; i < m; i++) out[j] += a[j * lda + i];
  }
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, out, n, MPIU_SCALAR, MPIU_SUM, COMM(A)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(v) && same_comm(A, v) && rows_layout(A, v) && A->rmap->N == A->cmap->N;
  assigns v->data[0 .. v->map->N - 1];
  ensures \forall integer i; 0 <= i < v->map->N ==> v->data[i] == mat_at(A, i, i);
  ensures \result == 0;
*/
PetscErrorCode Diagonal(Mat A, Vec v)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  PetscScalar *p;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(VecGetArrayWrite(v, &p));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 i = 0; i < m; i++) p[i] = a[(low + i) * lda + i];
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCall(VecRestoreArrayWrite(v, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(x) && vec(y) && same_comm(A, x) && same_comm(A, y) && rows_layout(A, x) && cols_layout(A, y) && separated_vec(x, y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \sum(0, A->rmap->N - 1, \lambda integer k; mat_at(A, k, i) * x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode MultTranspose(Mat A, Vec x, Vec y)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  PetscInt first, last;
  const PetscScalar *p;
  PetscScalar *q, *work;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(PetscCalloc1(n, &work));
  PetscCall(VecGetArrayRead(x, &p));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    for (PetscInt i = 0; i < m; i++) work[j] += a[j * lda + i] * p[i];
  }
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, work, n, MPIU_SCALAR, MPIU_SUM, COMM(A)));
  PetscCall(VecGetOwnershipRange(y, &first, &last));
  PetscCall(VecGetArray(y, &q));
  for (PetscInt k = first; k < last; k++) q[k - first] = work[k];
  PetscCall(VecRestoreArray(y, &q));
  PetscCall(PetscFree(work));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(x) && vec(y) && same_comm(A, x) && same_comm(A, y) && cols_layout(A, x) && rows_layout(A, y) && separated_vec(x, y);
  requires x->map->n == x->map->N;
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \sum(0, A->cmap->N - 1, \lambda integer k; mat_at(A, i, k) * x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode MultSequential(Mat A, Vec x, Vec y)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  const PetscScalar *p;
  PetscScalar *q;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(VecGetArrayRead(x, &p));
  PetscCall(VecGetArray(y, &q));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt i = 0; i < m; i++) {
    PetscScalar sum = 0;

    for (PetscInt64 j = 0; j < n; j++) sum += a[j * lda + i] * p[j];
    q[i] = sum;
  }
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCall(VecRestoreArray(y, &q));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(x) && vec(y) && same_comm(A, x) && same_comm(A, y) && cols_layout(A, x) && rows_layout(A, y) && separated_vec(x, y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \sum(0, A->cmap->N - 1, \lambda integer k; mat_at(A, i, k) * x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode MultUngathered(Mat A, Vec x, Vec y)
{
  PetscInt m, n, low, lda;
  const PetscScalar *a;
  const PetscScalar *p;
  PetscScalar *q;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(VecGetArrayRead(x, &p));
  PetscCall(VecGetArray(y, &q));
  PetscCall(MatDenseGetArrayRead(A, &a));
  for (PetscInt i = 0; i < m; i++) {
    PetscScalar sum = 0;

    for (PetscInt64 j = 0; j < n; j++) sum += a[j * lda + i] * p[j];
    q[i] = sum;
  }
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  PetscCall(VecRestoreArray(y, &q));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(v) && same_comm(A, v) && rows_layout(A, v);
  assigns v->data[0 .. v->map->N - 1];
  ensures \forall integer i; 0 <= i < v->map->N ==> v->data[i] == \sum(0, A->cmap->N - 1, \lambda integer k; mat_at(A, i, k));
  ensures \result == 0;
*/
PetscErrorCode RowSumByProduct(Mat A, Vec v)
{
  Vec ones;

  PetscCall(MatCreateVecs(A, &ones, NULL));
  PetscCall(VecSet(ones, 1));
  PetscCall(MatMult(A, ones, v));
  PetscCall(VecDestroy(&ones));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A) && vec(v) && same_comm(A, v) && rows_layout(A, v);
  assigns v->data[0 .. v->map->N - 1];
  ensures \forall integer i; 0 <= i < v->map->N ==> v->data[i] == \sum(0, A->cmap->N - 1, \lambda integer k; mat_at(A, i, k));
  ensures \result == 0;
*/
PetscErrorCode RowSumWrongSide(Mat A, Vec v)
{
  Vec ones;

  PetscCall(MatCreateVecs(A, NULL, &ones));
  PetscCall(VecSet(ones, 1));
  PetscCall(MatMult(A, ones, v));
  PetscCall(VecDestroy(&ones));
  PetscFunctionReturn(PETSC_SUCCESS);
}
