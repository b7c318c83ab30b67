// What a replay needs to see a fault in a built PETSc, which has no sanitizer in it.
// Each array ends at a page that cannot be touched, or with -vc_guard_starts begins at one.
// What lies around and between its entries holds a filler, which spoils any result that uses it.
#include <petsc/private/matimpl.h> // for a matrix whose type lacks an operation
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <unistd.h>

#define VC_FILLER 0x42 // as a real about 1.6e11, and as an index about 1.1e9

typedef struct vc_filled {
  unsigned char    *start;
  size_t            size;
  struct vc_filled *next;
} vc_filled;

static vc_filled *vc_fillers;

static void vc_fill(void *start, size_t size)
{
  vc_filled *filled = malloc(sizeof *filled);

  *filled    = (vc_filled){memset(start, VC_FILLER, size), size, vc_fillers};
  vc_fillers = filled;
}

static void *vc_guarded(size_t size)
{
  size_t    page = sysconf(_SC_PAGESIZE), room = (size + page - 1) / page * page;
  char     *map  = mmap(NULL, room + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), *first = map + page;
  PetscBool at_start;

  if (map == MAP_FAILED || mprotect(first, room, PROT_READ | PROT_WRITE) || PetscOptionsHasName(NULL, NULL, "-vc_guard_starts", &at_start)) exit(125);
  vc_fill(at_start ? first + size : first, room - size);
  return at_start ? first : first + room - size;
}

#define VC_ARRAY vc_guarded
#define VC_PADDING vc_fill
#include "replay_petsc.h"
#define vc_block vc_guarded

static void vc_check_fillers(void)
{
  vc_bool intact = 1;

  for (vc_filled *filled = vc_fillers; filled; filled = filled->next) {
    for (size_t i = 0; i < filled->size; i++) intact &= filled->start[i] == VC_FILLER;
  }
  if (!intact) vc_expect(intact, "nothing is written beside the entries of the arrays");
}

// A routine that reports an error has given no wrong result.
static vc_bool vc_refused(int error)
{
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_INT, MPI_MAX, vc_comm);
  if (error && vc_rank == 0) printf("the library refuses this input, with error %d\n", error);
  return error != 0;
}

static PetscObjectState vc_state(PetscObject object)
{
  PetscObjectState state;

  VC_OK(PetscObjectStateGet(object, &state));
  return state;
}

// What is cached of an object, such as its norms, is dropped only when its state counter rises.
static void vc_expect_raised(const char *name, PetscObject object, PetscObjectState state, const PetscScalar before[], const PetscScalar after[], PetscInt size)
{
  vc_bool changed = 0;

  for (PetscInt k = 0; k < size; k++) changed |= before[k] != after[k];
  if (!changed) return;
  printf("%s has changed, and on rank %d its state counter goes from %lld to %lld\n", name, vc_rank, (long long)state, (long long)vc_state(object));
  vc_expect(vc_state(object) != state, "the state counter rises");
}
