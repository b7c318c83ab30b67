// A small dense model of PETSc's vectors and matrices on one rank, for CIVL.
// A vector is a matrix with one column. Entries are stored by column, as an array on loan is.

// CIVL's preprocessor wants an argument for each "...".
#undef PetscCheck
#define PetscCheck(cond, comm, code, ...) do { if (!(cond)) SETERRQ(comm, code, ""); } while (0)

struct _n_PetscLayout {
  PetscInt n, N, rstart, rend;
};

struct _p_Mat {
  PetscLayout  map, rmap, cmap;
  PetscInt     lda;
  PetscScalar *array;
  PetscScalar *before[2]; // the entries before the call under test, and before the latest library call
  int          kind;      // 0 once destroyed
  int          locks, readers, writers, assembled, factortype;
  MPI_Comm     comm;
};

#define MAX_OBJECTS 64

Mat vc_objects[MAX_OBJECTS];
int vc_count = 0;

PetscLayout vc_layout(PetscInt size)
{
  PetscLayout layout = (PetscLayout)malloc(sizeof(struct _n_PetscLayout));
  layout->n      = size;
  layout->N      = size;
  layout->rstart = 0;
  layout->rend   = size;
  return layout;
}

// An object with arbitrary entries, and arbitrary padding after each column.
Mat vc_new(PetscInt rows, PetscInt columns, PetscInt padding)
{
  Mat A    = (Mat)malloc(sizeof(struct _p_Mat));
  int size = (rows + padding) * columns;

  A->rmap      = vc_layout(rows);
  A->cmap      = vc_layout(columns);
  A->map       = A->rmap;
  A->lda       = rows + padding;
  A->array     = (PetscScalar *)malloc(size * sizeof(PetscScalar));
  A->before[0] = (PetscScalar *)malloc(size * sizeof(PetscScalar));
  A->before[1] = (PetscScalar *)malloc(size * sizeof(PetscScalar));
  for (int k = 0; k < size; k++) $havoc(&A->array[k]);
  A->kind       = 1;
  A->locks      = 0;
  A->readers    = 0;
  A->writers    = 0;
  A->assembled  = 1;
  A->factortype = 0;
  A->comm       = MPI_COMM_WORLD;
  vc_objects[vc_count] = A;
  vc_count++;
  return A;
}

void vc_remember(int moment)
{
  for (int i = 0; i < vc_count; i++) {
    Mat A = vc_objects[i];
    for (int k = 0; k < A->lda * A->cmap->N; k++) A->before[moment][k] = A->array[k];
  }
}

// The first few objects are the inputs. The driver has copied what the frame admits into before[0].
void vc_check_inputs(int inputs)
{
  for (int i = 0; i < inputs; i++) {
    Mat A = vc_objects[i];
    $assert(A->kind != 0 && A->locks == 0 && A->readers == 0 && A->writers == 0, "a handle is not valid on exit\n");
    for (int k = 0; k < A->lda * A->cmap->N; k++) $assert(A->array[k] == A->before[0][k], "a write is outside the frame\n");
  }
}

// CIVL counts a leak as a violation.
void vc_free_all(void)
{
  for (int i = 0; i < vc_count; i++) {
    Mat A = vc_objects[i];
    free(A->array);
    free(A->before[0]);
    free(A->before[1]);
    free(A->rmap);
    free(A->cmap);
    free(A);
  }
}

// Where an entry is stored: by row and column, or by its index in the row-major image.
#define vc_at(A, i, j)  ((i) + (j) * (A)->lda)
#define vc_image(A, k)  vc_at(A, (k) / (A)->cmap->N, (k) % (A)->cmap->N)

// On one rank a reduction is a copy. Its contract would read the output before it is defined, which CIVL forbids.
#undef MPI_Allreduce
#define MPI_Allreduce(send, recv, count, type, op, comm) vc_reduce(send, recv, (count) * sizeof(*(recv)))

int vc_reduce(const void *send, void *recv, int bytes)
{
  if (send != MPI_IN_PLACE && bytes > 0) memcpy(recv, send, bytes);
  return MPI_SUCCESS;
}

// The words of the profile whose meaning depends on the model. The others are expanded from their definitions.
#define mpi_rank                0
#define mpi_size                1
#define valid_comm(comm)        ((comm) == MPI_COMM_WORLD)
#define comm_of(A)              ((A)->comm)
#define same_comm(A, B)         ((A)->comm == (B)->comm)
#define live_mat(A)             ((A) != NULL && (A)->kind != 0)
#define mat_or_block(A)         live_mat(A)
#define live_vec(v)             live_mat(v)
#define idle(A)                 ((A)->readers == 0 && (A)->writers == 0)
#define settled(A)              ((A)->writers == 0)
#define valid_mat(A)            (live_mat(A) && idle(A) && (A)->locks == 0)
#define valid_vec(v)            valid_mat(v)
#define assembled(A)            ((A)->assembled == 1)
#define dense_mat(A)            ((A)->kind != 0)
#define separated_mat(A, B)     ((A) != (B))
#define separated_vec(x, y)     ((x) != (y))
#define same_layout(A, B)       ((A)->rmap->N == (B)->rmap->N && (A)->cmap->N == (B)->cmap->N)
#define rows_layout(A, v)       ((A)->rmap->N == (v)->map->N)
#define cols_layout(A, v)       ((A)->cmap->N == (v)->map->N)

// The words of a library routine's postcondition that are its effects.
#define do_new_vec(v, comm, map)        v = vc_new((map)->N, 1, 0)
#define do_new_mat(A, comm, rmap, cmap) A = vc_new((rmap)->N, (cmap)->N, 0)
#define do_lends_writable(A)            (A)->writers++
#define do_lends_undefined(A)           (A)->writers++; for (int k = 0; k < (A)->rmap->N * (A)->cmap->N; k++) $havoc(&(A)->array[vc_image(A, k)])
#define do_lends_readonly(A)            (A)->readers++
#define do_reclaims_writable(A)         (A)->writers--
#define do_reclaims_readonly(A)         (A)->readers--
#define do_locks(A)                     (A)->locks++
#define do_unlocks(A)                   (A)->locks--
