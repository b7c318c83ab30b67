/* Bit tricks and floating point. */
#include <math.h>
#include <stdint.h>

/*@ requires n < 32; assigns \nothing; ensures (\result >> n) % 2 == 1 && (\result | (1 << n)) == (x | (1 << n)); */
uint32_t set_bit(uint32_t x, unsigned n) { return x | (1u << n); }

/*@ requires n < 32; assigns \nothing; ensures (\result & (1 << n)) == 0 && \result <= x; */
uint32_t clear_bit(uint32_t x, unsigned n) { return x & ~(1u << n); }

/*@ requires n < 32; assigns \nothing; ensures (\result & (1 << n)) == 0; */
uint32_t clear_bit_toggles(uint32_t x, unsigned n) { return x ^ (1u << n); }

/*@ assigns \nothing; ensures \result == (x < y ? x : y); */
int branchless_min(int x, int y) { return y ^ ((x ^ y) & -(x < y)); }

/*@ requires x > INT32_MIN; assigns \nothing; ensures \result == \abs(x); */
int branchless_abs(int x) { int m = x >> 31; return (x ^ m) - m; }

/*@ assigns \nothing; ensures \result == 1 <==> \exists integer k; 0 <= k < 32 && x == 1 << k; */
int is_power_of_two(uint32_t x) { return x && !(x & (x - 1)); }

/*@ requires 0 < n < 32; assigns \nothing; ensures \result == x; */
uint32_t rotate_there_and_back(uint32_t x, unsigned n) {
  uint32_t y = x << n | x >> (32 - n);
  return y >> n | y << (32 - n);
}

static uint32_t swapped(uint32_t x) { return x >> 24 | (x >> 8 & 0xff00) | (x << 8 & 0xff0000) | x << 24; }

/*@ assigns \nothing; ensures \result == x; */
uint32_t swap_twice(uint32_t x) { return swapped(swapped(x)); }

/*@ requires k < 16 && x <= 1000000; assigns \nothing; ensures \result >= x && \result < x + (1 << k) && \result % (1 << k) == 0; */
uint32_t align_up(uint32_t x, unsigned k) { uint32_t a = 1u << k; return (x + a - 1) & ~(a - 1); }

/*@ requires 0 <= n && \valid(a + (0 .. n-1)); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> (a[k] ^ key) == \old(a[k]); */
void mask_all(uint8_t *a, int n, uint8_t key) {
  /*@ loop invariant 0 <= i <= n;
      loop invariant \forall integer k; 0 <= k < i ==> (a[k] ^ key) == \at(a[k], Pre);
      loop invariant \forall integer k; i <= k < n ==> a[k] == \at(a[k], Pre);
      loop assigns i, a[0 .. n-1]; */
  for (int i = 0; i < n; i++) a[i] ^= key;
}

/*@ requires \is_finite(a) && \is_finite(b) && 0.0 <= a <= b <= 1e9; assigns \nothing; ensures a <= \result <= b; */
double midpoint(double a, double b) { return (a + b) / 2.0; }

/*@ requires \is_finite(a) && \is_finite(b) && 0.0 <= a <= b; assigns \nothing; ensures \is_finite(\result); */
double midpoint_overflows(double a, double b) { return (a + b) / 2.0; }

/*@ requires \is_finite(t) && 0.0 <= t <= 1.0; assigns \nothing; ensures 0 <= \result <= 255; */
int to_byte(float t) { return (int)(t * 255.0f + 0.5f); }

/*@ requires 0 <= part <= whole && 0 < whole; assigns \nothing; ensures 0.0 <= \result <= 1.0; */
double fraction(int part, int whole) { return (double)part / whole; }

/*@ requires \is_finite(x) && \is_finite(y) && \abs(x) <= 1e3 && \abs(y) <= 1e3; assigns \nothing; ensures \result >= 0.0; */
double length(double x, double y) { return sqrt(x * x + y * y); }

/*@ requires 0 < n && \valid_read(a + (0 .. n-1)) && \forall integer k; 0 <= k < n ==> \is_finite(a[k]);
    assigns \nothing; ensures \forall integer k; 0 <= k < n ==> a[k] <= \result; */
double greatest(double *a, int n) {
  double m = a[0];
  /*@ loop invariant 1 <= i <= n && \is_finite(m) && \forall integer k; 0 <= k < i ==> a[k] <= m;
      loop assigns i, m; */
  for (int i = 1; i < n; i++) if (a[i] > m) m = a[i];
  return m;
}
