// What vcgen's replays print and compute with. The code under test comes first and may use
// any name, so the C library is reached through the compiler's built-in functions.
#undef main

typedef _Bool       vc_bool;
typedef __int128    vc_wide;
typedef long double vc_real;
typedef float       vc_float;
typedef double      vc_double;

#define vc_quotient(a, b) (((a) - vc_modulo(a, b)) / (b))
#define vc_wrapped(value, least, count) (vc_modulo((value) - (least), count) + (least))
#define vc_magnitude(x) __builtin_fabs(x)
#define vc_sqrt(x) __builtin_sqrtl(x)
#define vc_is_nan(x) __builtin_isnan(x)
#define vc_is_infinite(x) __builtin_isinf(x)
#define vc_identical(a, b) (vc_is_nan(a) ? vc_is_nan(b) : (a) == (b) && !__builtin_signbit(a) == !__builtin_signbit(b))

#define vc_show_bool(name, value) __builtin_printf("%s is %s\n", name, (value) ? "true" : "false")
#define vc_show_real(name, value) __builtin_printf("%s is %.15Lg\n", name, value)
#define vc_show_float(name, value) __builtin_printf("%s is %.9g\n", name, value)
#define vc_show_double(name, value) __builtin_printf("%s is %.17g\n", name, value)

static int vc_failures;

// A block of exactly this many bytes, all zero. The sanitizer guards its ends, but would let the first byte of an empty one pass.
static void *vc_block(__SIZE_TYPE__ size)
{
  return size > 0 ? __builtin_calloc(size, 1) : (char *)__builtin_malloc(16) + 16;
}

static void *vc_dangling(void)
{
  void *block = __builtin_malloc(64);
  __builtin_free(block);
  return block;
}

static vc_wide vc_modulo(vc_wide a, vc_wide b)
{
  vc_wide rest = a % b;
  return rest >= 0 ? rest : b > 0 ? rest + b : rest - b;
}

static void vc_show_wide(const char *name, vc_wide value)
{
  __builtin_printf("%s is %s%llu\n", name, value < 0 ? "-" : "", (unsigned long long)(value < 0 ? -value : value));
}

static void vc_expect(vc_bool holds, const char *claim)
{
  __builtin_printf("expected %s: %s\n", claim, holds ? "ok" : "FAILED");
  vc_failures += !holds;
}

static int vc_verdict(void)
{
  __builtin_printf("%s\n", vc_failures ? "the fault shows" : "the fault does not show");
  return vc_failures > 0;
}
