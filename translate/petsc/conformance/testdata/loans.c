/* Each routine depends on what the profile says of a loan. vcgen must verify it, and it must meet its contract when it runs. */
#include <petscmat.h>

/*@
  requires valid_vec(x) && valid_vec(y) && same_comm(x, y) && same_layout(x, y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == \old(y->data[i]) + i + (x == y ? \old(y->data[i]) + i : \old(x->data[i]));
  ensures \result == 0;
*/
PetscErrorCode LendVecs(Vec x, Vec y)
{
  PetscInt           low, high;
  const PetscScalar *in;
  PetscScalar       *out;

  PetscCall(VecGetOwnershipRange(y, &low, &high));
  PetscCall(VecGetArrayRead(x, &in));
  PetscCall(VecGetArray(y, &out));
  for (PetscInt k = 0; k < high - low; k++) out[k] += low + k;
  for (PetscInt k = 0; k < high - low; k++) out[k] += in[k];
  PetscCall(VecRestoreArray(y, &out));
  PetscCall(VecRestoreArrayRead(x, &in));
  return in || out;
}

/*@
  requires valid_vec(y) && assembled(y);
  assigns y->data[0 .. y->map->N - 1];
  ensures \forall integer i; 0 <= i < y->map->N ==> y->data[i] == i;
  ensures \result == 0;
*/
PetscErrorCode LendVecToWrite(Vec y)
{
  PetscInt     low, high, locks;
  PetscScalar *out;

  PetscCall(VecLockReadPush(y));
  PetscCall(VecLockReadPop(y));
  PetscCall(VecLockGet(y, &locks));
  PetscCall(VecGetOwnershipRange(y, &low, &high));
  PetscCall(VecGetArrayWrite(y, &out));
  for (PetscInt k = 0; k < high - low; k++) out[k] = low + k;
  PetscCall(VecRestoreArrayWrite(y, &out));
  PetscCall(VecAssemblyBegin(y));
  PetscCall(VecAssemblyEnd(y));
  return out || locks;
}

/*@
  requires valid_mat(X) && valid_mat(Y) && dense_mat(X) && dense_mat(Y) && same_comm(X, Y) && same_layout(X, Y);
  assigns Y->data[0 .. Y->rmap->N * Y->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < Y->rmap->N && 0 <= j < Y->cmap->N ==> mat_at(Y, i, j) == \old(mat_at(Y, i, j) + mat_at(X, i, j)) + i;
  ensures \result == 0;
*/
PetscErrorCode LendMats(Mat X, Mat Y)
{
  PetscInt           low, high, columns, ldx, ldy;
  const PetscScalar *in;
  PetscScalar       *out;

  PetscCall(MatGetOwnershipRange(Y, &low, &high));
  PetscCall(MatGetSize(Y, NULL, &columns));
  PetscCall(MatDenseGetLDA(X, &ldx));
  PetscCall(MatDenseGetLDA(Y, &ldy));
  PetscCall(MatDenseGetArrayRead(X, &in));
  PetscCall(MatDenseGetArray(Y, &out));
  for (PetscInt64 j = 0; j < columns; j++) {
    for (PetscInt k = 0; k < high - low; k++) out[j * ldy + k] += in[j * ldx + k] + (low + k);
  }
  PetscCall(MatDenseRestoreArray(Y, &out));
  PetscCall(MatDenseRestoreArrayRead(X, &in));
  return in || out;
}

/*@
  requires valid_mat(Y) && dense_mat(Y) && assembled(Y);
  assigns Y->data[0 .. Y->rmap->N * Y->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < Y->rmap->N && 0 <= j < Y->cmap->N ==> mat_at(Y, i, j) == j;
  ensures \result == 0;
*/
PetscErrorCode LendMatToWrite(Mat Y)
{
  PetscInt     rows, columns, lda;
  PetscScalar *out;

  PetscCall(MatGetLocalSize(Y, &rows, NULL));
  PetscCall(MatGetSize(Y, NULL, &columns));
  PetscCall(MatDenseGetLDA(Y, &lda));
  PetscCall(MatDenseGetArrayWrite(Y, &out));
  for (PetscInt64 j = 0; j < columns; j++) {
    for (PetscInt k = 0; k < rows; k++) out[j * lda + k] = j;
  }
  PetscCall(MatDenseRestoreArrayWrite(Y, &out));
  PetscCall(MatAssemblyBegin(Y, MAT_FINAL_ASSEMBLY));
  PetscCall(MatAssemblyEnd(Y, MAT_FINAL_ASSEMBLY));
  return out != NULL;
}

/*@
  requires valid_mat(Y) && dense_mat(Y) && 0 <= col < Y->cmap->N && logically_collective(Y, col);
  assigns Y->data[0 .. Y->rmap->N * Y->cmap->N - 1];
  ensures \forall integer i, j; 0 <= i < Y->rmap->N && 0 <= j < Y->cmap->N ==> mat_at(Y, i, j) == \old(mat_at(Y, i, j)) + (j == col ? 1 : 0);
  ensures \result == 0;
*/
PetscErrorCode LendColumnOfBlock(Mat Y, PetscInt col)
{
  Mat          block;
  PetscInt     rows;
  PetscScalar *out;

  PetscCall(MatDenseGetLocalMatrix(Y, &block));
  PetscCall(MatGetSize(block, &rows, NULL));
  PetscCall(MatDenseGetColumn(block, col, &out));
  for (PetscInt k = 0; k < rows; k++) out[k] += 1;
  return MatDenseRestoreColumn(block, &out);
}
