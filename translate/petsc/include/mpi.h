/* The part of MPI that vcgen models. Its contracts are in mpi.acsl. */
#pragma once

typedef int MPI_Comm;
typedef int MPI_Datatype;
typedef int MPI_Op;

#define MPI_SUCCESS    0
#define MPI_COMM_NULL  0
#define MPI_COMM_WORLD 1
#define MPI_COMM_SELF  2

#define MPI_INT              1
#define MPI_LONG             2
#define MPI_INT64_T          3
#define MPI_C_BOOL           4
#define MPI_DOUBLE           5
#define MPI_C_DOUBLE_COMPLEX 6

#define MPI_MAX    1
#define MPI_MIN    2
#define MPI_SUM    3
#define MPI_PROD   4
#define MPI_LAND   5
#define MPI_LOR    6

int MPI_Comm_rank(MPI_Comm, int *);
int MPI_Comm_size(MPI_Comm, int *);
int MPI_Barrier(MPI_Comm);

#include <vcgen/reduce.h>

/* These have no contract, so a routine that calls one is unsupported. */
int MPI_Bcast(void *, int, MPI_Datatype, int, MPI_Comm);
int MPI_Reduce(const void *, void *, int, MPI_Datatype, MPI_Op, int, MPI_Comm);
int MPI_Scan(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Exscan(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);
int MPI_Allgather(const void *, int, MPI_Datatype, void *, int, MPI_Datatype, MPI_Comm);
int MPI_Allgatherv(const void *, int, MPI_Datatype, void *, const int *, const int *, MPI_Datatype, MPI_Comm);
