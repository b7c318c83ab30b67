/* Ports in other styles. */
#include <petscmat.h>
#define V(x) (valid_vec(x) && assembled(x))
#define M(A) (valid_mat(A) && assembled(A) && dense_mat(A))
#define LIKE(x, y) (V(x) && same_comm(x, y) && same_layout(x, y))
#define SIZES(A) PetscInt m, n, ld; PetscCall(MatGetLocalSize(A, &m, NULL)); PetscCall(MatGetSize(A, NULL, &n)); PetscCall(MatDenseGetLDA(A, &ld))

// verified: three pointers that move, and handles that may be equal
/*@ requires V(w) && LIKE(x, w) && LIKE(y, w); assigns w->data[0 .. w->map->N - 1];
    ensures \forall integer k; 0 <= k < w->map->N ==> w->data[k] == \max(\old(x->data[k]), \old(y->data[k])); */
PetscErrorCode pointwise_max(Vec w, Vec x, Vec y) {
  PetscInt n;
  const PetscScalar *p, *q;
  PetscScalar *out;
  PetscCall(VecGetLocalSize(w, &n));
  PetscCall(VecGetArrayRead(x, &p));
  PetscCall(VecGetArrayRead(y, &q));
  PetscCall(VecGetArray(w, &out));
  const PetscScalar *s = p, *t = q;
  for (PetscScalar *to = out; n--; s++, t++) *to++ = PetscMax(*s, *t);
  PetscCall(VecRestoreArray(w, &out));
  PetscCall(VecRestoreArrayRead(y, &q));
  PetscCall(VecRestoreArrayRead(x, &p));
  return PETSC_SUCCESS;
}

// verified: two vectors at a time, and the odd one first
/*@ requires V(y) && nv >= 0 && logically_collective(y, nv) && \valid_read(a + (0 .. nv-1)) && \valid_read(x + (0 .. nv-1));
    requires \forall integer j; 0 <= j < nv ==> LIKE(x[j], y) && separated_vec(x[j], y) && logically_collective(y, a[j]);
    assigns y->data[0 .. y->map->N - 1];
    ensures \forall integer i; 0 <= i < y->map->N ==>
      y->data[i] == \old(y->data[i]) + \sum(0, nv - 1, \lambda integer k; \old(a[k] * x[k]->data[i])); */
PetscErrorCode maxpy_in_pairs(Vec y, PetscInt nv, const PetscScalar a[], Vec x[]) {
  PetscInt j = nv % 2;
  if (j) PetscCall(VecAXPY(y, a[0], x[0]));
  for (; j < nv; j += 2) {
    PetscCall(VecAXPY(y, a[j], x[j]));
    PetscCall(VecAXPY(y, a[j + 1], x[j + 1]));
  }
  return PETSC_SUCCESS;
}

// verified: a loan in each iteration, and zero coefficients are skipped
/*@ requires V(y) && nv >= 0 && logically_collective(y, nv) && \valid_read(a + (0 .. nv-1)) && \valid_read(x + (0 .. nv-1));
    requires \forall integer j; 0 <= j < nv ==> LIKE(x[j], y) && separated_vec(x[j], y) && logically_collective(y, a[j]);
    assigns y->data[0 .. y->map->N - 1];
    ensures \forall integer i; 0 <= i < y->map->N ==>
      y->data[i] == \old(y->data[i]) + \sum(0, nv - 1, \lambda integer k; \old(a[k] * x[k]->data[i])); */
PetscErrorCode maxpy_by_loans(Vec y, PetscInt nv, const PetscScalar a[], Vec x[]) {
  PetscInt n;
  PetscScalar *out;
  PetscCall(VecGetLocalSize(y, &n));
  PetscCall(VecGetArray(y, &out));
  for (PetscInt j = 0; j < nv; j++) {
    const PetscScalar *in;
    if (a[j] == 0.0) continue;
    PetscCall(VecGetArrayRead(x[j], &in));
    for (PetscInt i = 0; i < n; i++) out[i] += a[j] * in[i];
    PetscCall(VecRestoreArrayRead(x[j], &in));
  }
  PetscCall(VecRestoreArray(y, &out));
  return PETSC_SUCCESS;
}

// verified: a collective call in the body fills an array
/*@ requires V(x) && nv >= 0 && logically_collective(x, nv) && \valid(val + (0 .. nv-1)) && \valid_read(y + (0 .. nv-1));
    requires \separated(val + (0 .. nv-1), y + (0 .. nv-1)) && \forall integer j; 0 <= j < nv ==> LIKE(y[j], x);
    assigns val[0 .. nv-1];
    ensures \forall integer j; 0 <= j < nv ==> val[j] == \sum(0, x->map->N - 1, \lambda integer k; \old(x->data[k] * y[j]->data[k])); */
PetscErrorCode many_dots(Vec x, PetscInt nv, Vec y[], PetscScalar val[]) {
  for (PetscInt j = 0; j < nv; j++) PetscCall(VecDot(x, y[j], &val[j]));
  return PETSC_SUCCESS;
}

// verified: one flat loop over two matrices that may be equal
/*@ requires M(Y) && M(X) && same_comm(X, Y) && same_layout(X, Y) && logically_collective(Y, a);
    assigns Y->data[0 .. Y->rmap->N*Y->cmap->N - 1];
    ensures \forall integer k; 0 <= k < Y->rmap->N*Y->cmap->N ==> Y->data[k] == \old(a * Y->data[k] + X->data[k]); */
PetscErrorCode aypx_flat(Mat Y, PetscScalar a, Mat X) {
  SIZES(Y);
  PetscInt ldx;
  const PetscScalar *x;
  PetscScalar *y;
  PetscCall(MatDenseGetLDA(X, &ldx));
  PetscCall(MatDenseGetArrayRead(X, &x));
  PetscCall(MatDenseGetArray(Y, &y));
  for (PetscInt64 k = 0; k < (PetscInt64)m * n; k++) {
    PetscInt64 i = k % m, j = k / m;
    y[i + j * ld] = a * y[i + j * ld] + x[i + j * ldx];
  }
  PetscCall(MatDenseRestoreArray(Y, &y));
  PetscCall(MatDenseRestoreArrayRead(X, &x));
  return PETSC_SUCCESS;
}

// verified: rows unrolled by two inside each column
/*@ requires M(A) && logically_collective(A, a); assigns A->data[0 .. A->rmap->N*A->cmap->N - 1];
    ensures \forall integer k; 0 <= k < A->rmap->N*A->cmap->N ==> A->data[k] == a * \old(A->data[k]); */
PetscErrorCode scale_unrolled(Mat A, PetscScalar a) {
  SIZES(A);
  PetscScalar *v;
  PetscCall(MatDenseGetArray(A, &v));
  for (PetscInt64 j = 0; j < n; j++) {
    PetscScalar *column = v + j * ld;
    PetscInt i = 0;
    for (; i < m - 1; i += 2) {
      column[i] *= a;
      column[i + 1] *= a;
    }
    if (i < m) column[i] *= a;
  }
  PetscCall(MatDenseRestoreArray(A, &v));
  return PETSC_SUCCESS;
}

// verified: tiles of rows and columns
/*@ requires M(A) && logically_collective(A, a); assigns A->data[0 .. A->rmap->N*A->cmap->N - 1];
    ensures \forall integer k; 0 <= k < A->rmap->N*A->cmap->N ==> A->data[k] == a * \old(A->data[k]); */
PetscErrorCode scale_tiled(Mat A, PetscScalar a) {
  SIZES(A);
  PetscScalar *v;
  PetscCall(MatDenseGetArray(A, &v));
  for (PetscInt64 top = 0; top < m; top += 8)
    for (PetscInt64 j = 0; j < n; j++)
      for (PetscInt64 i = top; i < PetscMin(top + 8, m); i++) v[i + j * ld] *= a;
  PetscCall(MatDenseRestoreArray(A, &v));
  return PETSC_SUCCESS;
}

// verified: a running index that skips the padding
/*@ requires M(A); assigns A->data[0 .. A->rmap->N*A->cmap->N - 1];
    ensures \forall integer k; 0 <= k < A->rmap->N*A->cmap->N ==> A->data[k] == \abs(\old(A->data[k])); */
PetscErrorCode magnitudes_running(Mat A) {
  SIZES(A);
  PetscScalar *v;
  PetscInt64 at = 0;
  PetscCall(MatDenseGetArray(A, &v));
  for (PetscInt j = 0; j < n; j++, at += ld - m)
    for (PetscInt i = 0; i < m; i++, at++)
      if (v[at] < 0) v[at] = -v[at];
  PetscCall(MatDenseRestoreArray(A, &v));
  return PETSC_SUCCESS;
}

// verified: each row is walked by its stride, and keeps a maximum
/*@ requires M(A) && V(v) && same_comm(v, A) && rows_layout(A, v) && A->cmap->N > 0; assigns v->data[0 .. v->map->N - 1];
    ensures \forall integer i; 0 <= i < v->map->N ==>
      v->data[i] == \max(0, A->cmap->N - 1, \lambda integer k; \abs(mat_at(A, i, k))); */
PetscErrorCode row_maxima(Mat A, Vec v) {
  SIZES(A);
  const PetscScalar *a;
  PetscScalar *out;
  PetscCall(MatDenseGetArrayRead(A, &a));
  PetscCall(VecGetArray(v, &out));
  for (PetscInt i = 0; i < m; i++) {
    out[i] = 0;
    for (PetscInt64 k = i; k < (PetscInt64)n * ld; k += ld) out[i] = PetscMax(out[i], PetscAbsScalar(a[k]));
  }
  PetscCall(VecRestoreArray(v, &out));
  PetscCall(MatDenseRestoreArrayRead(A, &a));
  return PETSC_SUCCESS;
}

// verified: the diagonal is picked out by a test in two loops
/*@ requires M(A) && logically_collective(A, a); assigns A->data[0 .. A->rmap->N*A->cmap->N - 1];
    ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==>
      mat_at(A, i, j) == \old(mat_at(A, i, j)) + (i == j ? a : 0); */
PetscErrorCode shift_by_test(Mat A, PetscScalar a) {
  SIZES(A);
  PetscInt first, last;
  PetscScalar *v;
  PetscCall(MatGetOwnershipRange(A, &first, &last));
  PetscCall(MatDenseGetArray(A, &v));
  for (PetscInt row = first; row < last; row++)
    for (PetscInt j = 0; j < n; j++)
      if (row == j) v[(size_t)j * ld + (row - first)] += a;
  PetscCall(MatDenseRestoreArray(A, &v));
  return PETSC_SUCCESS;
}
