#pragma once
#include <vcgen/blas.h>
