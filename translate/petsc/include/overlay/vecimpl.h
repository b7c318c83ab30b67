#pragma once
/* A vector's composed reals are its cached norms, each under the entry of NormIds at its NormType. */
PetscErrorCode VecCachedNormGet(PetscObject, PetscInt, PetscReal *, PetscBool *);
PetscErrorCode VecCachedNormSet(PetscObject, PetscInt, PetscReal);

#undef PetscObjectComposedDataGetReal
#undef PetscObjectComposedDataSetReal
#define PetscObjectComposedDataGetReal(object, id, norm, known) VecCachedNormGet(object, &(id) - NormIds, &(norm), &(known))
#define PetscObjectComposedDataSetReal(object, id, norm)        VecCachedNormSet(object, &(id) - NormIds, norm)

/* A value with its index is reduced as MPI's own pair would be. The contract is in mpi.acsl. */
int MPI_Allreduce_located(double *, int *, _Bool, MPI_Comm);
struct PetscLocated_ {
  PetscReal v;
  PetscInt  i;
};
static inline int MPI_Allreduce_other_(const void *send, void *recv, long count, MPI_Datatype type, MPI_Op op, MPI_Comm comm)
{
  struct PetscLocated_ *pair = recv;
  if (send || count != 1 || type != MPI_DOUBLE_INT || (op != MPI_MAXLOC && op != MPI_MINLOC)) return MPI_Allreduce_untyped(send, recv, count, type, op, comm);
  return MPI_Allreduce_located(&pair->v, &pair->i, op == MPI_MAXLOC, comm);
}
#define MPI_Allreduce_untyped MPI_Allreduce_other_
#define MPIU_REAL_INT         MPI_DOUBLE_INT
#define MPIU_MAXLOC           MPI_MAXLOC
#define MPIU_MINLOC           MPI_MINLOC
