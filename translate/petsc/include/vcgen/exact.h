/* Numbers are exact, with PETSc's headers or with ours: none is infinite or NaN. */
#pragma once

#undef PetscIsInfReal
#undef PetscIsNanReal
#undef PetscIsInfOrNanReal
#undef PetscIsInfScalar
#undef PetscIsNanScalar
#undef PetscIsInfOrNanScalar
#define PetscIsInfReal(a)          ((void)(a), PETSC_FALSE)
#define PetscIsNanReal             PetscIsInfReal
#define PetscIsInfOrNanReal        PetscIsInfReal
#define PetscIsInfScalar           PetscIsInfReal
#define PetscIsNanScalar           PetscIsInfReal
#define PetscIsInfOrNanScalar      PetscIsInfReal

#undef PetscAbsReal
#undef PetscSqrtReal
static inline double PetscAbsReal(double x) { return x < 0 ? -x : x; }
double PetscSqrtReal(double);

#undef PetscExpReal
#undef PetscLogReal
#undef PetscPowReal
double PetscPowReal(double, double);
double PetscExpReal(double);
double PetscLogReal(double);
