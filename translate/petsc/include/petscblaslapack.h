/* A slim stand-in for PETSc's header of this name. */
#pragma once
#include <petscsys.h>
#include <vcgen/blas.h>
