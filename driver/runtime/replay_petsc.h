// How vcgen's replays make and read vectors and matrices, through PETSc's public interface.
#include <petscmat.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <unistd.h>
#include "replay.h"

// The contracts speak of exact numbers.
#define vc_close_to(a, b) (__builtin_fabsl((a) - (b)) <= 1e-10 * (1 + __builtin_fabsl(b)))

// How an array is made, and how the padding in it is guarded.
#ifndef VC_ARRAY
#define VC_ARRAY vc_block
#define VC_PADDING ASAN_POISON_MEMORY_REGION
#endif

#define VC_SECONDS 10
#define VC_OK(call) do { if (call) exit(125); } while (0)

static PetscMPIInt vc_rank, vc_ranks;
static PetscBool   vc_parallel; // objects get the MPI types
static MPI_Comm    vc_comm;     // the replay's own, so that its messages never meet those of the code under test

static void vc_time_is_up(int signal_number)
{
  static const char message[] = "a rank is still waiting in a collective call\nthe fault shows\n";
  _exit(write(STDOUT_FILENO, message, sizeof message - 1) < 0 ? 2 : 1);
}

// Some MPI libraries read past the ends of their own buffers when they start.
__attribute__((visibility("default"), used)) const char *__asan_default_suppressions(void)
{
  return "interceptor_via_fun:PetscInitialize\n";
}

// What goes wrong before the call says nothing of the code under test.
static void vc_not_started(void) { _exit(125); }

static void vc_ready(void)
{
  __sanitizer_set_death_callback(NULL);
  MPI_Barrier(vc_comm);
  signal(SIGALRM, vc_time_is_up);
  alarm(VC_SECONDS);
}

static void vc_begin(int *argc, char ***argv, int ranks)
{
  __sanitizer_set_death_callback(vc_not_started);
  VC_OK(PetscOptionsSetValue(NULL, "-no_signal_handler", "true"));
  VC_OK(PetscInitialize(argc, argv, NULL, NULL));
  MPI_Comm_dup(PETSC_COMM_WORLD, &vc_comm);
  MPI_Comm_rank(vc_comm, &vc_rank);
  MPI_Comm_size(vc_comm, &vc_ranks);
  setvbuf(stdout, NULL, _IONBF, 0);
  VC_OK(PetscOptionsHasName(NULL, NULL, "-vc_mpi_types", &vc_parallel));
  if (vc_parallel) printf("with the MPI types\n");
  if (vc_ranks > 1) vc_parallel = PETSC_TRUE;
  if (vc_ranks != ranks) {
    printf("this replay needs %d ranks\n", ranks);
    exit(125);
  }
}

static int vc_end(void)
{
  MPI_Allreduce(MPI_IN_PLACE, &vc_failures, 1, MPI_INT, MPI_SUM, vc_comm);
  if (vc_rank == 0) vc_verdict();
  alarm(0);
  VC_OK(PetscFinalize());
  return vc_failures > 0;
}

static PetscInt vc_sum(const PetscInt shares[], int count)
{
  PetscInt sum = 0;
  for (int rank = 0; rank < count; rank++) sum += shares[rank];
  return sum;
}

// A vector with these entries, of which each rank owns its share.
static Vec vc_vector(const PetscInt shares[], PetscInt block_size, const PetscScalar entries[])
{
  PetscInt     n = shares[vc_rank], first = vc_sum(shares, vc_rank);
  PetscScalar *array = VC_ARRAY(n * sizeof *array);
  Vec          v;

  for (PetscInt i = 0; i < n; i++) array[i] = entries[first + i];
  if (vc_parallel) VC_OK(VecCreateMPIWithArray(PETSC_COMM_WORLD, block_size, n, vc_sum(shares, vc_ranks), array, &v));
  else VC_OK(VecCreateSeqWithArray(PETSC_COMM_WORLD, block_size, n, array, &v));
  return v;
}

static Mat vc_sized_matrix(MatType type, const PetscInt rows[], const PetscInt columns[], PetscInt block_size)
{
  Mat A;

  VC_OK(MatCreate(PETSC_COMM_WORLD, &A));
  VC_OK(MatSetSizes(A, rows[vc_rank], columns[vc_rank], vc_sum(rows, vc_ranks), vc_sum(columns, vc_ranks)));
  if (block_size > 1) VC_OK(MatSetBlockSize(A, block_size));
  VC_OK(MatSetType(A, type));
  return A;
}

static Mat vc_assembled(Mat A)
{
  VC_OK(MatAssemblyBegin(A, MAT_FINAL_ASSEMBLY));
  VC_OK(MatAssemblyEnd(A, MAT_FINAL_ASSEMBLY));
  return A;
}

// A dense matrix with these entries, by row. The padding after each column is guarded.
static Mat vc_matrix(const PetscInt rows[], const PetscInt columns[], PetscInt block_size, PetscInt padding, const PetscScalar entries[])
{
  PetscInt     m = rows[vc_rank], first = vc_sum(rows, vc_rank), N = vc_sum(columns, vc_ranks), lda = m + padding;
  PetscScalar *array = VC_ARRAY(lda * N * sizeof *array);
  Mat          A     = vc_sized_matrix(vc_parallel ? MATMPIDENSE : MATSEQDENSE, rows, columns, block_size);

  for (PetscInt j = 0; j < N; j++) {
    for (PetscInt i = 0; i < m; i++) array[i + j * lda] = entries[(first + i) * N + j];
    VC_PADDING(array + m + j * lda, padding * sizeof *array);
  }
  VC_OK(vc_parallel ? MatMPIDenseSetPreallocation(A, array) : MatSeqDenseSetPreallocation(A, array));
  VC_OK(MatDenseSetLDA(A, lda));
  return vc_assembled(A);
}

// An AIJ matrix that stores those of the entries which a pattern in compressed rows names, zeros too, or with no pattern all.
// Inodes are off, since they have kernels of their own.
static Mat vc_sparse_matrix(const PetscInt rows[], const PetscInt columns[], PetscInt block_size, const PetscInt starts[], const PetscInt indices[], const PetscScalar entries[])
{
  PetscInt first = vc_sum(rows, vc_rank), N = vc_sum(columns, vc_ranks);
  Mat      A     = vc_sized_matrix(vc_parallel ? MATMPIAIJ : MATSEQAIJ, rows, columns, block_size);

  VC_OK(MatSetUp(A));
  VC_OK(MatSetOption(A, MAT_USE_INODES, PETSC_FALSE));
  for (PetscInt i = first; i < first + rows[vc_rank]; i++) {
    for (PetscInt k = 0; k < (starts ? starts[i + 1] - starts[i] : N); k++) {
      PetscInt j = starts ? indices[starts[i] + k] : k;

      VC_OK(MatSetValue(A, i, j, entries[i * N + j], INSERT_VALUES));
    }
  }
  vc_assembled(A);
  VC_OK(MatSetOption(A, MAT_NEW_NONZERO_ALLOCATION_ERR, PETSC_FALSE));
  return A;
}

// A flag of a matrix: 1, 0, or -1 if it is not known.
static int vc_known(PetscErrorCode (*query)(Mat, PetscBool *, PetscBool *), Mat A)
{
  PetscBool set, value;

  VC_OK(query(A, &set, &value));
  return set ? value : -1;
}

static IS vc_index_set(PetscInt size, const PetscInt indices[])
{
  PetscInt *array = memcpy(VC_ARRAY(size * sizeof *array), indices, size * sizeof *array);
  IS        is;

  VC_OK(ISCreateGeneral(PETSC_COMM_WORLD, size, array, PETSC_USE_POINTER, &is));
  return is;
}

// Joins the rows that the ranks have put in entries, and prints them.
static const PetscScalar *vc_gather(const char *name, PetscScalar entries[], PetscInt rows, PetscInt columns)
{
  MPI_Allreduce(MPI_IN_PLACE, entries, (int)(rows * columns), MPIU_SCALAR, MPIU_SUM, vc_comm);
  if (vc_rank > 0) return entries;
  printf("%s = [", name);
  for (PetscInt k = 0; k < rows * columns; k++) {
    printf("%s%g", k == 0 ? "" : k % columns ? " " : "; ", (double)PetscRealPart(entries[k]));
    if (PetscImaginaryPart(entries[k]) != 0) printf("%+gi", (double)PetscImaginaryPart(entries[k]));
  }
  printf("]\n");
  return entries;
}

static const PetscScalar *vc_vector_entries(const char *name, Vec v)
{
  PetscInt     N, first, end;
  PetscScalar *entries;

  VC_OK(VecGetSize(v, &N));
  VC_OK(VecGetOwnershipRange(v, &first, &end));
  entries = vc_block((N + 1) * sizeof *entries);
  for (PetscInt i = first; i < end; i++) VC_OK(VecGetValues(v, 1, &i, &entries[i]));
  return vc_gather(name, entries, 1, N);
}

static const PetscScalar *vc_matrix_entries(const char *name, Mat A)
{
  PetscInt     M, N, first, end;
  PetscScalar *entries;

  VC_OK(MatGetSize(A, &M, &N));
  VC_OK(MatGetOwnershipRange(A, &first, &end));
  entries = vc_block((M * N + 1) * sizeof *entries);
  for (PetscInt i = first; i < end; i++) {
    for (PetscInt j = 0; j < N; j++) VC_OK(MatGetValues(A, 1, &i, 1, &j, &entries[i * N + j]));
  }
  return vc_gather(name, entries, M, N);
}
