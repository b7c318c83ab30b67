#pragma once
double _Complex __vcgen_complex(double re, double im);
#define complex _Complex
#define _Complex_I ((float _Complex)__vcgen_complex(0, 1))
#define I _Complex_I
#define CMPLX(re, im) __vcgen_complex(re, im)
#define CMPLXF(re, im) ((float _Complex)__vcgen_complex(re, im))
double creal(double _Complex), cimag(double _Complex), cabs(double _Complex), carg(double _Complex);
double _Complex conj(double _Complex), csqrt(double _Complex), cexp(double _Complex), clog(double _Complex);
double _Complex csin(double _Complex), ccos(double _Complex), ctan(double _Complex), casin(double _Complex);
double _Complex cacos(double _Complex), catan(double _Complex), csinh(double _Complex), ccosh(double _Complex);
double _Complex ctanh(double _Complex), casinh(double _Complex), cacosh(double _Complex);
double _Complex catanh(double _Complex), cpow(double _Complex, double _Complex);
float crealf(float _Complex), cimagf(float _Complex), cabsf(float _Complex), cargf(float _Complex);
float _Complex conjf(float _Complex), csqrtf(float _Complex), cexpf(float _Complex), clogf(float _Complex);
float _Complex csinf(float _Complex), ccosf(float _Complex), ctanf(float _Complex), casinf(float _Complex);
float _Complex cacosf(float _Complex), catanf(float _Complex), csinhf(float _Complex), ccoshf(float _Complex);
float _Complex ctanhf(float _Complex), casinhf(float _Complex), cacoshf(float _Complex);
float _Complex catanhf(float _Complex), cpowf(float _Complex, float _Complex);
