/* MPI_Allreduce goes to the contract for its element type, in mpi.acsl. */
#pragma once

#undef MPI_IN_PLACE
#define MPI_IN_PLACE ((void *)0)

int MPI_Allreduce_real(const double *, double *, long, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allreduce_complex(const double _Complex *, double _Complex *, long, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allreduce_int(const int *, int *, long, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allreduce_int64(const long *, long *, long, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allreduce_bool(const _Bool *, _Bool *, long, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allreduce_untyped(const void *, void *, long, MPI_Datatype, MPI_Op, MPI_Comm);

#undef MPI_Allreduce
#define MPI_Allreduce(send, recv, count, type, op, comm) \
  _Generic((recv) + 0, double *: MPI_Allreduce_real, double _Complex *: MPI_Allreduce_complex, int *: MPI_Allreduce_int, \
    long *: MPI_Allreduce_int64, _Bool *: MPI_Allreduce_bool, default: MPI_Allreduce_untyped)(send, recv, count, type, op, comm)
