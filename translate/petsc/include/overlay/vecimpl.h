#pragma once
/* A vector's composed reals are its cached norms, each under the entry of NormIds at its NormType. */
PetscErrorCode VecCachedNormGet(PetscObject, PetscInt, PetscReal *, PetscBool *);
PetscErrorCode VecCachedNormSet(PetscObject, PetscInt, PetscReal);

#undef PetscObjectComposedDataGetReal
#undef PetscObjectComposedDataSetReal
#define PetscObjectComposedDataGetReal(object, id, norm, known) VecCachedNormGet(object, &(id) - NormIds, &(norm), &(known))
#define PetscObjectComposedDataSetReal(object, id, norm)        VecCachedNormSet(object, &(id) - NormIds, norm)

/* A value with its index is reduced as MPI's own pair would be. The contract is in mpi.acsl. The choice goes by
   the name of the datatype, since a pair that passed through void * would make reals and ints overlap in all callers. */
int MPI_Allreduce_located(double *, int *, _Bool, MPI_Comm);
#define MPIU_MAXLOC MPI_MAXLOC
#define MPIU_MINLOC MPI_MINLOC
#define PETSC_REDUCE_PAIR_(send, pair, count, type, op, comm) \
  ((send) || (count) != 1 || ((op) != MPI_MAXLOC && (op) != MPI_MINLOC) ? MPI_Allreduce_untyped(0, 0, count, type, op, comm) : \
     MPI_Allreduce_located(&(pair)->v, &(pair)->i, (op) == MPI_MAXLOC, comm))
#define PETSC_REDUCE_MPIU_REAL_INT ~, PETSC_REDUCE_PAIR_
#define PETSC_REDUCE_SECOND_(first, second, ...) second
#define PETSC_REDUCE_BY_(...) PETSC_REDUCE_SECOND_(__VA_ARGS__, MPI_Allreduce, ~)
#undef MPIU_Allreduce
#define MPIU_Allreduce(send, recv, count, type, op, comm) PETSC_REDUCE_BY_(PETSC_REDUCE_##type)(send, recv, count, type, op, comm)
