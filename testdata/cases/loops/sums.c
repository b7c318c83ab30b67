/* Accumulators. Doubles are exact reals here. */
#include "arrays.h"

/*@ logic integer total(int *a, integer n) = n <= 0 ? 0 : total(a, n - 1) + a[n - 1]; */

// verified: no partial sum overflows, since each element is small
/*@ requires array(a, n) && small(a, n) && n <= 1000; assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; a[k]); */
int sum_small(int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

// fails: enough small elements overflow
/*@ requires array(a, n) && small(a, n); assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; a[k]); */
int sum_many(int *a, int n) {
  int s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

// verified: the contract has a recursive function for the sum
/*@ requires array(a, n); assigns \nothing;
    ensures \result == total(a, n); */
long sum_by_definition(int *a, int n) {
  long s = 0;
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

// verified: a conditional counter
/*@ requires array(a, n); assigns \nothing;
    ensures \result == \numof(0, n - 1, \lambda integer k; a[k] == v); */
int count(int *a, int n, int v) {
  int c = 0;
  for (int i = n - 1; i >= 0; i--) c += a[i] == v;
  return c;
}

// verified: two counters share the elements between them
/*@ requires array(a, n); assigns \nothing;
    ensures \result == n; */
int count_both(int *a, int n, int v) {
  int below = 0, others = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < v) below++;
    else others++;
  return below + others;
}

// verified: a polynomial
/*@ requires 0 <= n <= 1000; assigns \nothing;
    ensures 6 * \result == n * (n + 1) * (2 * n + 1); */
long squares(int n) {
  long s = 0;
  for (long i = 1; i <= n; i++) s += i * i;
  return s;
}

// verified: four accumulators, and the rest afterwards
/*@ requires reals(x, n) && reals(y, n); assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; x[k] * y[k]); */
double dot_by_four(double *x, double *y, int n) {
  double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
  int i;
  for (i = 0; i < n - 3; i += 4) {
    s0 += x[i] * y[i];
    s1 += x[i + 1] * y[i + 1];
    s2 += x[i + 2] * y[i + 2];
    s3 += x[i + 3] * y[i + 3];
  }
  for (; i < n; i++) s0 += x[i] * y[i];
  return s0 + s1 + s2 + s3;
}

// refuted: one accumulator is left out: n=2
/*@ requires reals(x, n) && reals(y, n); assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; x[k] * y[k]); */
double dot_by_two_lost(double *x, double *y, int n) {
  double s0 = 0, s1 = 0;
  int i;
  for (i = 0; i < n - 1; i += 2) {
    s0 += x[i] * y[i];
    s1 += x[i + 1] * y[i + 1];
  }
  for (; i < n; i++) s0 += x[i] * y[i];
  return s0;
}

// verified: the rest first, by a switch that falls through, and then pointers that move
/*@ requires reals(x, n); assigns \nothing;
    ensures \result == \sum(0, n - 1, \lambda integer k; x[k]); */
double sum_switch(double *x, int n) {
  double s = 0;
  int rest = n & 3;
  switch (rest) {
  case 3: s += x[2];
  case 2: s += x[1];
  case 1: s += x[0];
  }
  x += rest;
  for (n -= rest; n > 0; n -= 4, x += 4) s += x[0] + x[1] + x[2] + x[3];
  return s;
}

// verified: the factor is inside the loop and outside the sum
/*@ requires reals(x, n) && \valid(out) && \separated(out, x + (0 .. n-1)); assigns *out;
    ensures *out == c * \sum(0, n - 1, \lambda integer k; x[k]); */
void scaled_sum(double *x, int n, double c, double *out) {
  *out = 0;
  for (int i = 0; i < n; i++) *out += c * x[i];
}

// refuted: the result may be one of the elements: out = x, n=1
/*@ requires reals(x, n) && \valid(out); assigns *out;
    ensures *out == \sum(0, n - 1, \lambda integer k; \old(x[k])); */
void sum_in_place(double *x, int n, double *out) {
  *out = 0;
  for (int i = 0; i < n; i++) *out += x[i];
}

// verified: a product
/*@ requires reals(x, n); assigns \nothing;
    ensures \result == \product(0, n - 1, \lambda integer k; x[k]); */
double product(double *x, int n) {
  double p = 1;
  for (int i = 0; i < n; i++) p *= x[i];
  return p;
}

// verified: a maximum of magnitudes
/*@ requires reals(x, n) && n > 0; assigns \nothing;
    ensures \result == \max(0, n - 1, \lambda integer k; \abs(x[k])); */
double norm_max(double *x, int n) {
  double m = 0;
  for (int i = 0; i < n; i++) {
    double size = x[i] < 0 ? -x[i] : x[i];
    m = size > m ? size : m;
  }
  return m;
}

// verified: a minimum that starts from the first element
/*@ requires reals(x, n) && n > 0; assigns \nothing;
    ensures \result == \min(0, n - 1, \lambda integer k; x[k]); */
double least(double *x, int n) {
  double m = x[0];
  for (int i = n - 1; i > 0; i--)
    if (m >= x[i]) m = x[i];
  return m;
}

// verified: each cell builds on the one before
/*@ requires reals(x, n); assigns x[0 .. n-1];
    ensures \forall integer j; 0 <= j < n ==> x[j] == \sum(0, j, \lambda integer k; \old(x[k])); */
void prefix_sums(double *x, int n) {
  for (int i = 1; i < n; i++) x[i] += x[i - 1];
}

// refuted: going down adds only the neighbour: x={1,0,0}
/*@ requires reals(x, n); assigns x[0 .. n-1];
    ensures \forall integer j; 0 <= j < n ==> x[j] == \sum(0, j, \lambda integer k; \old(x[k])); */
void prefix_sums_down(double *x, int n) {
  for (int i = n - 1; i > 0; i--) x[i] += x[i - 1];
}
