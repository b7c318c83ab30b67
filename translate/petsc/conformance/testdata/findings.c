/* Each known fault of the library, through the public interface. Run it on two ranks.
   It prints what the manual promises and what the library gives. */
#include <petscmat.h>

static PetscMPIInt rank;

static void Report(const char *routine, double promised, double given)
{
  if (rank == 1) printf("%s: promised %g, given %g: %s\n", routine, promised, given, promised == given ? "right" : "wrong");
}

/* Makes a dense matrix over an array, which must outlive it. */
static Mat Dense(MPI_Comm comm, PetscInt rows, PetscInt columns, PetscInt lda, PetscScalar *array)
{
  Mat A;

  PetscCallAbort(comm, MatCreateDense(comm, rows, PETSC_DECIDE, PETSC_DECIDE, columns, array, &A));
  PetscCallAbort(comm, MatDenseSetLDA(A, lda));
  return A;
}

static Vec Over(MPI_Comm comm, PetscInt length, PetscScalar *array)
{
  Vec v;

  PetscCallAbort(comm, VecCreateMPIWithArray(comm, 1, length, PETSC_DECIDE, array, &v));
  return v;
}

static Vec Alone(PetscInt length, PetscScalar *array)
{
  Vec v;

  PetscCallAbort(PETSC_COMM_SELF, VecCreateSeqWithArray(PETSC_COMM_SELF, 1, length, array, &v));
  return v;
}

static PetscErrorCode Matrices(void)
{
  PetscScalar one[] = {1}, b[] = {2}, x[] = {3}, padded[] = {1, 99, 2, 99}, sums[2], entry[1];
  Vec         r = Alone(1, b);

  PetscCall(MatResidual(Dense(PETSC_COMM_SELF, 1, 1, 1, one), r, Alone(1, x), r));
  Report("MatResidual", -1, b[0]);
  PetscCall(MatGetColumnSums(Dense(PETSC_COMM_SELF, 1, 2, 2, padded), sums));
  Report("MatGetColumnReductions_SeqDense", 2, sums[1]);
  PetscCall(MatGetDiagonal(Dense(PETSC_COMM_WORLD, 1, 2, 2, padded), Over(PETSC_COMM_WORLD, 1, entry)));
  Report("MatGetDiagonal_MPIDense", 2, entry[0]);
  return PETSC_SUCCESS;
}

static PetscErrorCode Vectors(void)
{
  PetscScalar    full[] = {1, 1, 1}, reduced[] = {2, 2, 2};
  const PetscInt indices[] = {-1, 1, 2};
  PetscScalar    dots[] = {0, 0};
  Vec            y = Alone(3, reduced), twice[] = {y, y};
  IS             is;

  PetscCall(ISCreateGeneral(PETSC_COMM_SELF, 3, indices, PETSC_COPY_VALUES, &is));
  PetscCall(VecISAXPY(Alone(3, full), is, 1, Alone(3, reduced)));
  Report("VecISAXPY", 1, full[0]);
  full[0] = 1;
  PetscCall(VecISCopy(Alone(3, full), is, SCATTER_FORWARD, Alone(3, reduced)));
  Report("VecISCopy", 1, full[0]);
  PetscCall(VecFilter(Alone(3, reduced), 2));
  Report("VecFilter", 0, reduced[0]);
  PetscCall(VecMDot(twice[0], 2, twice, dots));
  Report("VecMDot", 12, dots[0]);
  return PETSC_SUCCESS;
}

int main(void)
{
  PetscCall(PetscInitializeNoArguments());
  MPI_Comm_rank(PETSC_COMM_WORLD, &rank);
  PetscCall(Matrices());
  PetscCall(Vectors());
  return PetscFinalize();
}
