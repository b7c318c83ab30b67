#pragma once
#include <vcgen/blas.h>
#include <vcgen/blas_matrix.h>
