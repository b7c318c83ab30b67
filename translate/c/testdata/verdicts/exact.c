#include <complex.h>
#include <math.h>

//@ ensures \result == x;
double round_trip(double x) { return (x + 0.1) - 0.1; } // verified
double reciprocal(double x) { return 1 / x; } // refuted division-by-zero
//@ requires x >= 0; ensures \result == x;
double squared_root(double x) { double r = sqrt(x); return r * r; } // verified
//@ ensures \result == -1;
double imaginary_squared(void) { return creal(I * I); } // verified
//@ requires \valid(z); ensures \result >= 0;
double squared_modulus(double complex *z) { *z *= conj(*z); return creal(*z); } // verified
//@ ensures \result == 0;
double square_is_real(double complex z) { return cimag(z * z); } // refuted postcondition
