/* Model-written imitations of routines of PETSc, each with a fault that the library does not have. */
#include <petsc/private/matimpl.h>
#include <petsc/private/vecimpl.h>

/* Takes the columns to be contiguous. */
static PetscErrorCode MatGetDiagonal_SeqDense(Mat A, Vec v)
{
  const PetscScalar *a;
  PetscScalar       *d;

  PetscCall(MatDenseGetArrayRead(A, &a));
  PetscCall(VecGetArray(v, &d));
  for (PetscInt i = 0; i < A->rmap->n; i++) d[i] = i < A->cmap->n ? a[i + i * A->rmap->n] : 0;
  PetscCall(VecRestoreArray(v, &d));
  return MatDenseRestoreArrayRead(A, &a);
}

/* Forgets the rows of the ranks before it. */
static PetscErrorCode MatShift_MPIDense(Mat A, PetscScalar alpha)
{
  PetscScalar *a;
  PetscInt     lda;

  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt i = 0; i < A->rmap->n && i < A->cmap->N; i++) a[i + i * lda] += alpha;
  return MatDenseRestoreArray(A, &a);
}

/* Clears the padding too. */
static PetscErrorCode MatZeroEntries_SeqDense(Mat A)
{
  PetscScalar *a;
  PetscInt     lda;

  PetscCall(MatDenseGetLDA(A, &lda));
  PetscCall(MatDenseGetArray(A, &a));
  for (PetscInt j = 0; j < A->cmap->n; j++) {
    for (PetscInt i = 0; i < (A->rmap->n > 0 && j + 1 < A->cmap->n ? lda : A->rmap->n); i++) a[i + j * lda] = 0;
  }
  return MatDenseRestoreArray(A, &a);
}

/* Writes past the end. */
static PetscErrorCode VecSet_Seq(Vec v, PetscScalar alpha)
{
  PetscScalar *a;

  PetscCall(VecGetArray(v, &a));
  for (PetscInt i = 0; i < v->map->n; i++) a[i] = alpha;
  if (v->map->n > 0) a[v->map->n] = alpha;
  return VecRestoreArray(v, &a);
}

/* Reads before the start. */
static PetscErrorCode VecScale_Seq(Vec v, PetscScalar alpha)
{
  PetscScalar *a;
  PetscScalar  before = 0;

  PetscCall(VecGetArray(v, &a));
  if (v->map->n > 0) before = a[-1];
  for (PetscInt i = 0; i < v->map->n; i++) a[i] = alpha * a[i] + 0 * before;
  return VecRestoreArray(v, &a);
}

/* Stops at the first negative index. */
PetscErrorCode VecISSet(Vec v, IS is, PetscScalar c)
{
  const PetscInt *indices;
  PetscScalar    *a;
  PetscInt        n;

  PetscCall(ISGetLocalSize(is, &n));
  PetscCall(ISGetIndices(is, &indices));
  PetscCall(VecGetArray(v, &a));
  for (PetscInt k = 0; k < n && indices[k] >= 0; k++) a[indices[k]] = c;
  PetscCall(VecRestoreArray(v, &a));
  return ISRestoreIndices(is, &indices);
}
