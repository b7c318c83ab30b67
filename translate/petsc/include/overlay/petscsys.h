#pragma once
/* Each file of this folder is read after PETSc's own header of its name. It turns the macros
   that hide trusted leaves into calls of routines with contracts. */
#include <vcgen/exact.h>
#include <vcgen/leaves.h>

/* The words of the profile are about all of these, whichever headers a file includes. */
typedef struct _n_PetscLayout *PetscLayout;
typedef struct _p_IS          *IS;
typedef struct _p_Vec         *Vec;
typedef struct _p_Mat         *Mat;
