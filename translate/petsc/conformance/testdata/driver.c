/* Runs the trials in the file argv[1], and writes what rank r sees of each to argv[2].r. */
#include <petscmat.h>

enum { MOST = 16 };
enum { OBJECT, NUMBER, REALS, INTS, BOOLS, HANDLES, NOTHING };

typedef struct {
  int    tag;
  double number;
  void  *pointer;
  union {
    double      reals[MOST];
    int         ints[MOST];
    PetscBool   bools[MOST];
    PetscObject handles[MOST];
  };
} Argument;

static FILE       *in, *out;
static int         rank, ranks, count;
static PetscObject objects[MOST];

#include "loans.c"
#include "dispatch.c"

static double next(void)
{
  double value;
  if (fscanf(in, "%lf", &value) != 1) MPI_Abort(PETSC_COMM_WORLD, 2);
  return value;
}

/* Reads the share of each rank, and returns this rank's. */
static int share(int *total)
{
  int own = 0;
  *total  = 0;
  for (int r = 0; r < ranks; r++) {
    int n = next();
    *total += n;
    if (r == rank) own = n;
  }
  return own;
}

static PetscErrorCode ReadVec(Vec *v)
{
  int N, n = share(&N), low;

  PetscCall(VecCreate(PETSC_COMM_WORLD, v));
  PetscCall(VecSetSizes(*v, n, N));
  PetscCall(VecSetType(*v, VECSTANDARD));
  PetscCall(VecGetOwnershipRange(*v, &low, NULL));
  for (int i = 0; i < N; i++) {
    double value = next();
    if (low <= i && i < low + n) PetscCall(VecSetValue(*v, i, value, INSERT_VALUES));
  }
  PetscCall(VecAssemblyBegin(*v));
  return VecAssemblyEnd(*v);
}

static PetscErrorCode ReadMat(Mat *A)
{
  int M, N, m = share(&M), n = share(&N), dense = next(), padding = next(), low;

  PetscCall(MatCreate(PETSC_COMM_WORLD, A));
  PetscCall(MatSetSizes(*A, m, n, M, N));
  PetscCall(MatSetType(*A, dense ? MATDENSE : MATAIJ));
  if (dense) {
    double *array = malloc(sizeof(double) * ((m + padding) * N + 1));
    for (int k = 0; k < (m + padding) * N; k++) array[k] = 1000 + k;
    PetscCall(MatSeqDenseSetPreallocation(*A, array));
    PetscCall(MatMPIDenseSetPreallocation(*A, array));
    PetscCall(MatDenseSetLDA(*A, m + padding));
  }
  PetscCall(MatSetUp(*A));
  PetscCall(MatGetOwnershipRange(*A, &low, NULL));
  for (int k = 0; k < M * N; k++) {
    double value = next();
    if (low <= k / N && k / N < low + m && (dense || value != 0)) PetscCall(MatSetValue(*A, k / N, k % N, value, INSERT_VALUES));
  }
  PetscCall(MatAssemblyBegin(*A, MAT_FINAL_ASSEMBLY));
  return MatAssemblyEnd(*A, MAT_FINAL_ASSEMBLY);
}

/* Writes the kind, the two layouts, how the object is stored, and this rank's rows. */
static PetscErrorCode Write(PetscObject object)
{
  int          M, N = 1, low, high, first = 0, last = 0, lda = 0;
  PetscBool    dense = PETSC_FALSE;
  PetscClassId class;

  PetscCall(PetscObjectGetClassId(object, &class));
  if (class == VEC_CLASSID) {
    PetscCall(VecGetSize((Vec)object, &M));
    PetscCall(VecGetOwnershipRange((Vec)object, &low, &high));
  } else {
    PetscCall(MatGetSize((Mat)object, &M, &N));
    PetscCall(MatGetOwnershipRange((Mat)object, &low, &high));
    PetscCall(MatGetOwnershipRangeColumn((Mat)object, &first, &last));
    PetscCall(PetscObjectTypeCompareAny(object, &dense, MATSEQDENSE, MATMPIDENSE, ""));
    lda = high - low;
    if (dense) PetscCall(MatDenseGetLDA((Mat)object, &lda));
  }
  fprintf(out, " %d %d %d %d %d %d %d %d %d", class == VEC_CLASSID ? 1 : 2, M, low, high, N, first, last, dense, lda);
  for (int i = low; i < high; i++) {
    for (int j = 0; j < N; j++) {
      double value;
      PetscCall(class == VEC_CLASSID ? VecGetValues((Vec)object, 1, &i, &value) : MatGetValue((Mat)object, i, j, &value));
      fprintf(out, " %.17g", value);
    }
  }
  return PETSC_SUCCESS;
}

/* Objects count from 1, and 0 is null. */
static PetscObject ReadHandle(void)
{
  int number = next();
  return number ? objects[number - 1] : NULL;
}

static int NumberOf(PetscObject object)
{
  int i = 0;
  if (!object) return 0;
  while (i < count && objects[i] != object) i++;
  if (i == count) objects[count++] = object;
  return i + 1;
}

static void ReadArgument(Argument *a)
{
  a->tag     = next();
  a->pointer = a->tag == OBJECT ? (void *)ReadHandle() : a->tag == NOTHING ? NULL : (void *)a->reals;
  if (a->tag == NUMBER) a->number = next();
  for (int k = 0; k < MOST; k++) {
    if (a->tag == REALS) a->reals[k] = next();
    if (a->tag == INTS) a->ints[k] = next();
    if (a->tag == BOOLS) a->bools[k] = next();
    if (a->tag == HANDLES) a->handles[k] = ReadHandle();
  }
}

static void WriteArgument(const Argument *a)
{
  for (int k = 0; k < MOST; k++) {
    if (a->tag == REALS) fprintf(out, " %.17g", a->reals[k]);
    if (a->tag == INTS) fprintf(out, " %d", a->ints[k]);
    if (a->tag == BOOLS) fprintf(out, " %d", a->bools[k]);
    if (a->tag == HANDLES) fprintf(out, " %d", NumberOf(a->handles[k]));
  }
}

static PetscErrorCode Trial(void)
{
  Argument arguments[MOST];
  int      routine = next(), given = count = next(), arity;

  /* The extra reference keeps an object that the routine destroys, and its count tells that it did. */
  for (int i = 0; i < given; i++) {
    PetscCall(next() == 1 ? ReadVec((Vec *)&objects[i]) : ReadMat((Mat *)&objects[i]));
    PetscCall(PetscObjectReference(objects[i]));
  }
  arity = next();
  for (int i = 0; i < arity; i++) ReadArgument(&arguments[i]);
  fprintf(out, "%d", Dispatch(routine, arguments));
  for (int i = 0; i < arity; i++) WriteArgument(&arguments[i]);
  fprintf(out, " %d", count);
  for (int i = 0; i < count; i++) {
    int references;
    PetscCall(PetscObjectGetReference(objects[i], &references));
    fprintf(out, " %d", i >= given || references > 1);
    PetscCall(Write(objects[i]));
  }
  fprintf(out, "\n");
  return PETSC_SUCCESS;
}

int main(int argc, char **argv)
{
  char path[PETSC_MAX_PATH_LEN];

  PetscCall(PetscInitializeNoArguments());
  MPI_Comm_rank(PETSC_COMM_WORLD, &rank);
  MPI_Comm_size(PETSC_COMM_WORLD, &ranks);
  snprintf(path, sizeof(path), "%s.%d", argv[2], rank);
  in  = fopen(argv[1], "r");
  out = fopen(path, "w");
  if (!in || !out) return 2;
  for (int trials = next(); trials > 0; trials--) PetscCall(Trial());
  fclose(out);
  return PetscFinalize();
}
