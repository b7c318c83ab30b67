/* PETSc's arithmetic. */
#pragma once
#include <math.h>
#include <petscsystypes.h>
#include <vcgen/exact.h>

#define PETSC_MAX_REAL             1.7976931348623157e+308
#define PETSC_MIN_REAL             (-PETSC_MAX_REAL)
#define PETSC_INFINITY             (PETSC_MAX_REAL / 4)
#define PETSC_NINFINITY            (-PETSC_INFINITY)
#define PETSC_MACHINE_EPSILON      2.2204460492503131e-16
#define PETSC_SQRT_MACHINE_EPSILON 1.490116119384766e-08
#define PETSC_SMALL                1.e-10
#define PETSC_PI                   3.1415926535897932384626433832795029

#define PetscMin(a, b)             (((a) < (b)) ? (a) : (b))
#define PetscMax(a, b)             (((a) < (b)) ? (b) : (a))
#define PetscClipInterval(x, a, b) (PetscMax((a), PetscMin((x), (b))))
#define PetscAbs(a)                (((a) >= 0) ? (a) : (-(a)))
#define PetscAbsInt(a)             (((a) < 0) ? (-(a)) : (a))
#define PetscSign(a)               (((a) >= 0) ? ((a) == 0 ? 0 : 1) : -1)
#define PetscSignReal(a)           (((a) >= 0.0) ? ((a) == 0.0 ? 0.0 : 1.0) : -1.0)
#define PetscSqr(a)                ((a) * (a))
#define PetscRealConstant(a)       a
#define PetscSinReal               sin
#define PetscCosReal               cos
#define PetscFloorReal             floor
#define PetscCeilReal              ceil

static inline PetscInt PetscCeilInt(PetscInt x, PetscInt y) { return x / y + (x % y ? 1 : 0); }

#ifdef PETSC_USE_COMPLEX
double       PetscAbsComplex(PetscComplex);
PetscComplex PetscConjComplex(PetscComplex);
double       PetscRealPartComplex(PetscComplex);
double       PetscImaginaryPartComplex(PetscComplex);
PetscComplex PetscCMPLX(double, double);
PetscComplex PetscSqrtScalar(PetscComplex);
  #define PETSC_i            PetscCMPLX(0.0, 1.0)
  #define PetscAbsScalar     PetscAbsComplex
  #define PetscConj          PetscConjComplex
  #define PetscRealPart      PetscRealPartComplex
  #define PetscImaginaryPart PetscImaginaryPartComplex
  #define MPIU_SCALAR        MPI_C_DOUBLE_COMPLEX
#else
  #define PetscAbsScalar        PetscAbsReal
  #define PetscSqrtScalar       PetscSqrtReal
  #define PetscExpScalar        PetscExpReal
  #define PetscLogScalar        PetscLogReal
  #define PetscPowScalar        PetscPowReal
  #define PetscConj(a)          ((PetscScalar)(a))
  #define PetscRealPart(a)      ((PetscReal)(a))
  #define PetscImaginaryPart(a) ((PetscReal)0)
  #define MPIU_SCALAR           MPI_DOUBLE
#endif
