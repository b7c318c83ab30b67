/* PETSc's basic types, as in a build with double precision and 32-bit indices. */
#pragma once
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <mpi.h>

typedef int             PetscErrorCode;
typedef int             PetscInt;
typedef int             PetscInt32;
typedef long            PetscInt64;
typedef long            PetscCount;
typedef int             PetscMPIInt;
typedef int             PetscBLASInt;
typedef int             PetscClassId;
typedef int             PetscLogEvent;
typedef long            PetscObjectState;
typedef _Bool           PetscBool;
typedef double          PetscReal;
typedef double          PetscLogDouble;
typedef double _Complex PetscComplex;
#ifdef PETSC_USE_COMPLEX
typedef PetscComplex PetscScalar;
#else
typedef PetscReal PetscScalar;
#endif
typedef PetscScalar MatScalar;
typedef PetscReal   MatReal;

typedef struct _p_PetscObject *PetscObject;
typedef struct _n_PetscLayout *PetscLayout;
typedef struct _p_IS          *IS;
typedef struct _p_Vec         *Vec;
typedef struct _p_Mat         *Mat;

typedef enum { SCATTER_FORWARD, SCATTER_REVERSE } ScatterMode;
typedef enum { NOT_SET_VALUES, INSERT_VALUES, ADD_VALUES, MAX_VALUES, MIN_VALUES } InsertMode;

#define PETSC_FALSE      0
#define PETSC_TRUE       1
#define PETSC_DECIDE     (-1)
#define PETSC_DETERMINE  (-1)
#define PETSC_DEFAULT    (-2)
#define PETSC_NULLPTR    NULL
#define PETSC_INT_MAX    2147483647
#define PETSC_INT_MIN    (-PETSC_INT_MAX - 1)
#define PETSC_MAX_INT    PETSC_INT_MAX
#define PETSC_MIN_INT    PETSC_INT_MIN
#define PETSC_COMM_WORLD MPI_COMM_WORLD
#define PETSC_COMM_SELF  MPI_COMM_SELF
#define PetscInt_FMT     "d"
#define PetscInt64_FMT   "ld"
#define PetscCount_FMT   "ld"

#define PETSC_SUCCESS 0
enum {
  PETSC_ERR_MEM = 55, PETSC_ERR_SUP, PETSC_ERR_SUP_SYS, PETSC_ERR_ORDER, PETSC_ERR_SIG, PETSC_ERR_ARG_SIZ, PETSC_ERR_ARG_IDN,
  PETSC_ERR_ARG_WRONG, PETSC_ERR_ARG_OUTOFRANGE, PETSC_ERR_ARG_CORRUPT, PETSC_ERR_ARG_BADPTR = 68, PETSC_ERR_ARG_NOTSAMETYPE,
  PETSC_ERR_POINTER, PETSC_ERR_MAT_LU_ZRPVT, PETSC_ERR_FP, PETSC_ERR_ARG_WRONGSTATE, PETSC_ERR_COR, PETSC_ERR_ARG_INCOMP,
  PETSC_ERR_LIB, PETSC_ERR_PLIB, PETSC_ERR_ARG_NOTSAMECOMM = 80, PETSC_ERR_MAT_CH_ZRPVT, PETSC_ERR_CONV_FAILED, PETSC_ERR_USER,
  PETSC_ERR_INT_OVERFLOW, PETSC_ERR_ARG_NULL, PETSC_ERR_ARG_UNKNOWN_TYPE, PETSC_ERR_SYS = 88, PETSC_ERR_ARG_TYPENOTSET,
  PETSC_ERR_NOT_CONVERGED = 91, PETSC_ERR_WRONG_MPI_SIZE = 94, PETSC_ERR_USER_INPUT, PETSC_ERR_MPI = 98, PETSC_ERR_RETURN
};
