#include "words.h"

/*@
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode Scale(Vec x, PetscScalar a)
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
  requires vec(x) && logically_collective(x, a);
  assigns x->data[0 .. x->map->N - 1];
  ensures \forall integer i; 0 <= i < x->map->N ==> x->data[i] == a * \old(x->data[i]);
  ensures \result == 0;
*/
PetscErrorCode ScaleByConjugate(Vec x, PetscScalar a)
{
  PetscInt     n;
  PetscScalar *p;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArray(x, &p));
  for (PetscInt k = 0; k < n; k++) p[k] *= PetscConj(a);
  PetscCall(VecRestoreArray(x, &p));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsScalar(p[k]);
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1RealParts(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsReal(PetscRealPart(p[k]));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires dense(A);
  assigns A->data[0 .. A->rmap->N * A->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < A->rmap->N && 0 <= j < A->cmap->N ==> mat_at(A, i, j) == scalar_conj(\old(mat_at(A, i, j)));
  ensures \result == 0;
*/
PetscErrorCode Conjugate(Mat A)
{
  PetscInt m, n, low, lda;
  PetscScalar *a;

  PetscCall(MatGetLocalSize(A, &m, NULL));
  PetscCall(MatGetSize(A, NULL, &n));
  PetscCall(MatGetOwnershipRange(A, &low, NULL));
  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt64 j = 0; j < n; j++) {
    for (PetscInt i = 0; i < m; i++) a[j * lda + i] = PetscConj(a[j * lda + i]);
  }
  PetscCall(MatDenseRestoreArray(A, &a));
  PetscFunctionReturn(PETSC_SUCCESS);
}
