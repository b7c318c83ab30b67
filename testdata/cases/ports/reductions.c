#include "words.h"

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
PetscErrorCode Norm1Max(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsScalar(p[k]);
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_MAX, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1Self(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsScalar(p[k]);
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, PETSC_COMM_SELF));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1World(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsScalar(p[k]);
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, PETSC_COMM_WORLD));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1Twice(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscAbsScalar(p[k]);
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sum(0, x->map->N - 1, \lambda integer k; \abs(x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm1Library(Vec x, PetscReal *out)
{
  PetscCall(VecNorm(x, NORM_1, out));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sqrt(\sum(0, x->map->N - 1, \lambda integer k; x->data[k] * x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm2(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscRealPart(p[k] * PetscConj(p[k]));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(MPI_IN_PLACE, &mine, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  *out = PetscSqrtReal(mine);
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \sqrt(\sum(0, x->map->N - 1, \lambda integer k; x->data[k] * x->data[k]));
  ensures \result == 0;
*/
PetscErrorCode Norm2Early(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine += PetscRealPart(p[k] * PetscConj(p[k]));
  PetscCall(VecRestoreArrayRead(x, &p));
  mine = PetscSqrtReal(mine);
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == (x->map->N == 0 ? 0 : \max(0, x->map->N - 1, \lambda integer k; \abs(x->data[k])));
  ensures \result == 0;
*/
PetscErrorCode NormMax(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine = PetscMax(mine, PetscAbsScalar(p[k]));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_MAX, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == (x->map->N == 0 ? 0 : \max(0, x->map->N - 1, \lambda integer k; \abs(x->data[k])));
  ensures \result == 0;
*/
PetscErrorCode NormMaxSum(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) mine = PetscMax(mine, PetscAbsScalar(p[k]));
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  requires x->map->N > 0;
  assigns *out;
  ensures \forall integer i; 0 <= i < x->map->N ==> *out <= x->data[i];
  ensures \exists integer i; 0 <= i < x->map->N && *out == x->data[i];
  ensures \result == 0;
*/
PetscErrorCode Least(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = PETSC_MAX_REAL;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) if (p[k] < mine) mine = p[k];
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_MIN, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  requires x->map->N > 0;
  assigns *out;
  ensures \forall integer i; 0 <= i < x->map->N ==> *out <= x->data[i];
  ensures \exists integer i; 0 <= i < x->map->N && *out == x->data[i];
  ensures \result == 0;
*/
PetscErrorCode LeastFromZero(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) if (p[k] < mine) mine = p[k];
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_REAL, MPIU_MIN, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out + (0 .. 1));
  assigns out[0 .. 1];
  ensures out[0] == \sum(0, x->map->N - 1, \lambda integer k; x->data[k]);
  ensures out[1] == \sum(0, x->map->N - 1, \lambda integer k; x->data[k] * x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode Moments(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine[2] = {0, 0};

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) {
    mine[0] += p[k];
    mine[1] += p[k] * p[k];
  }
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(mine, out, 2, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out + (0 .. 1));
  assigns out[0 .. 1];
  ensures out[0] == \sum(0, x->map->N - 1, \lambda integer k; x->data[k]);
  ensures out[1] == \sum(0, x->map->N - 1, \lambda integer k; x->data[k] * x->data[k]);
  ensures \result == 0;
*/
PetscErrorCode MomentsShort(Vec x, PetscReal *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscReal          mine[2] = {0, 0};

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) {
    mine[0] += p[k];
    mine[1] += p[k] * p[k];
  }
  PetscCall(VecRestoreArrayRead(x, &p));
  out[1] = mine[1];
  PetscCallMPI(MPIU_Allreduce(mine, out, 1, MPIU_REAL, MPIU_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \numof(0, x->map->N - 1, \lambda integer k; x->data[k] != 0);
  ensures \result == 0;
*/
PetscErrorCode Count(Vec x, PetscInt *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscInt           mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) if (p[k] != 0) mine++;
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_INT, MPI_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out == \numof(0, x->map->N - 1, \lambda integer k; x->data[k] != 0);
  ensures \result == 0;
*/
PetscErrorCode CountPositive(Vec x, PetscInt *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscInt           mine = 0;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) if (p[k] > 0) mine++;
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPIU_INT, MPI_SUM, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out <==> \forall integer i; 0 <= i < x->map->N ==> x->data[i] == 0;
  ensures \result == 0;
*/
PetscErrorCode IsZero(Vec x, PetscBool *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscBool          mine = PETSC_TRUE;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) {
    if (p[k] != 0) {
      mine = PETSC_FALSE;
      break;
    }
  }
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPI_C_BOOL, MPI_LAND, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}

/*@
  requires vec(x) && \valid(out);
  assigns *out;
  ensures *out <==> \forall integer i; 0 <= i < x->map->N ==> x->data[i] == 0;
  ensures \result == 0;
*/
PetscErrorCode IsZeroOr(Vec x, PetscBool *out)
{
  PetscInt           n;
  const PetscScalar *p;
  PetscBool          mine = PETSC_TRUE;

  PetscCall(VecGetLocalSize(x, &n));
  PetscCall(VecGetArrayRead(x, &p));
  for (PetscInt k = 0; k < n; k++) {
    if (p[k] != 0) {
      mine = PETSC_FALSE;
      break;
    }
  }
  PetscCall(VecRestoreArrayRead(x, &p));
  PetscCallMPI(MPIU_Allreduce(&mine, out, 1, MPI_C_BOOL, MPI_LOR, COMM(x)));
  PetscFunctionReturn(PETSC_SUCCESS);
}
