#pragma once
double __vcgen_infinity(void), __vcgen_nan(void);
int __vcgen_is_nan(double), __vcgen_is_infinite(double), __vcgen_is_finite(double);
int __vcgen_is_normal(double), __vcgen_sign_bit(double);
#define HUGE_VAL __vcgen_infinity()
#define HUGE_VALF ((float)__vcgen_infinity())
#define INFINITY ((float)__vcgen_infinity())
#define NAN ((float)__vcgen_nan())
#define isnan(x) __vcgen_is_nan(x)
#define isinf(x) __vcgen_is_infinite(x)
#define isfinite(x) __vcgen_is_finite(x)
#define isnormal(x) __vcgen_is_normal(x)
#define signbit(x) __vcgen_sign_bit(x)
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
#define M_E 2.7182818284590452354
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
typedef float float_t;
typedef double double_t;
double acos(double), asin(double), atan(double), cos(double), sin(double), tan(double), acosh(double);
double asinh(double), atanh(double), cosh(double), sinh(double), tanh(double), exp(double), exp2(double);
double expm1(double), log(double), log10(double), log1p(double), log2(double), cbrt(double), fabs(double);
double sqrt(double), erf(double), erfc(double), lgamma(double), tgamma(double), ceil(double), floor(double);
double nearbyint(double), rint(double), round(double), trunc(double), atan2(double, double);
double hypot(double, double), pow(double, double), fmod(double, double), remainder(double, double);
double copysign(double, double), nextafter(double, double), fdim(double, double), fmax(double, double);
double fmin(double, double), fma(double, double, double), ldexp(double, int), frexp(double, int *);
double modf(double, double *);
float acosf(float), asinf(float), atanf(float), cosf(float), sinf(float), tanf(float), acoshf(float);
float asinhf(float), atanhf(float), coshf(float), sinhf(float), tanhf(float), expf(float), exp2f(float);
float expm1f(float), logf(float), log10f(float), log1pf(float), log2f(float), cbrtf(float), fabsf(float);
float sqrtf(float), erff(float), erfcf(float), lgammaf(float), tgammaf(float), ceilf(float), floorf(float);
float nearbyintf(float), rintf(float), roundf(float), truncf(float), atan2f(float, float);
float hypotf(float, float), powf(float, float), fmodf(float, float), remainderf(float, float);
float copysignf(float, float), nextafterf(float, float), fdimf(float, float), fmaxf(float, float);
float fminf(float, float), fmaf(float, float, float), ldexpf(float, int), frexpf(float, int *);
float modff(float, float *);
long lround(double), lrint(double);
long double fabsl(long double), sqrtl(long double);
