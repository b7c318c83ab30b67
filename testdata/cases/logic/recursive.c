/* Code against recursive logic functions, with no helping lemma. */
#include <stddef.h>

/*@ logic integer total(int *a, integer n) = n <= 0 ? 0 : total(a, n - 1) + a[n - 1];
    logic integer occurrences(int *a, integer n, integer v) = n <= 0 ? 0 : occurrences(a, n - 1, v) + (a[n - 1] == v ? 1 : 0);
    logic integer power(integer b, integer e) = e <= 0 ? 1 : b * power(b, e - 1);
    logic integer fib(integer n) = n < 2 ? n : fib(n - 1) + fib(n - 2);
    logic integer digits(integer n) = n < 10 ? 1 : 1 + digits(n / 10);
    logic integer ones(integer n) = n <= 0 ? 0 : n % 2 + ones(n / 2);
    logic integer tail(int *a, integer i, integer n) = i >= n ? 0 : a[i] + tail(a, i + 1, n);
*/

/*@ requires 0 <= n <= 1000 && \valid_read(a + (0 .. n-1)) && \valid(b + (0 .. n-1)) && \separated(a + (0 .. n-1), b + (0 .. n-1));
    requires \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 1000;
    assigns b[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> b[k] == total(a, k + 1); */
void prefix_sums(int *a, int *b, int n) {
  int s = 0;
  /*@ loop invariant 0 <= i <= n && s == total(a, i) && 0 <= s <= 1000 * i;
      loop invariant \forall integer k; 0 <= k < i ==> b[k] == total(a, k + 1);
      loop assigns i, s, b[0 .. n-1]; */
  for (int i = 0; i < n; i++) {
    s += a[i];
    b[i] = s;
  }
}

/*@ requires 0 <= n <= 1000 && \valid(a + (0 .. n-1));
    requires \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 1000;
    assigns a[0 .. n-1];
    ensures \result == \old(total(a, n)); */
int sum_and_clear(int *a, int n) {
  int s = 0;
  /*@ loop invariant 0 <= i <= n && s == total{Pre}(a, i) && 0 <= s <= 1000 * i;
      loop invariant \forall integer k; i <= k < n ==> a[k] == \at(a[k], Pre);
      loop assigns i, s, a[0 .. n-1]; */
  for (int i = 0; i < n; i++) {
    s += a[i];
    a[i] = 0;
  }
  return s;
}

/*@ requires 0 <= n && \valid(a + (0 .. n-1));
    assigns a[0 .. n-1];
    ensures occurrences(a, n, v) == n; */
void fill(int *a, int n, int v) {
  /*@ loop invariant 0 <= i <= n && occurrences(a, i, v) == i;
      loop assigns i, a[0 .. n-1]; */
  for (int i = 0; i < n; i++) a[i] = v;
}

/*@ requires 0 <= n && \valid_read(a + (0 .. n-1));
    assigns \nothing;
    ensures \result == occurrences(a, n, v); */
int count_unbounded(int *a, int n, int v) {
  int c = 0;
  /*@ loop invariant 0 <= i <= n && c == occurrences(a, i, v);
      loop assigns i, c; */
  for (int i = 0; i < n; i++) c += a[i] == v;
  return c;
}

/*@ requires 0 <= i < n && 0 <= j < n && \valid(a + (0 .. n-1));
    assigns a[i], a[j];
    ensures \forall integer v; occurrences(a, n, v) == \old(occurrences(a, n, v));
    ensures total(a, n) == \old(total(a, n)); */
void exchange(int *a, int n, int i, int j) {
  int t = a[i];
  a[i] = a[j];
  a[j] = t;
}

/*@ requires 0 <= i < n && 0 <= j < n && \valid(a + (0 .. n-1));
    assigns a[i], a[j];
    ensures total(a, n) == \old(total(a, n)); */
void exchange_lost(int *a, int n, int i, int j) {
  a[i] = a[j];
  a[j] = a[i];
}

/*@ requires 0 <= i < n && \valid(a + (0 .. n-1)) && 0 <= a[i] <= 100;
    assigns a[i];
    ensures \sum(0, n - 1, \lambda integer k; a[k]) == \old(\sum(0, n - 1, \lambda integer k; a[k])) + 5; */
void deposit(int *a, int n, int i) { a[i] += 5; }

/*@ requires 0 <= i <= n && \valid(a + (0 .. n)) && 0 <= a[i] <= 100;
    assigns a[i];
    ensures \sum(0, n - 1, \lambda integer k; a[k]) == \old(\sum(0, n - 1, \lambda integer k; a[k])) + 5; */
void deposit_past_end(int *a, int n, int i) { a[i] += 5; }

/*@ requires 0 <= e <= 30;
    assigns \nothing;
    ensures \result == power(2, e); */
int two_to(int e) {
  int r = 1;
  /*@ loop invariant 0 <= i <= e && r == power(2, i);
      loop assigns i, r; */
  for (int i = 0; i < e; i++) r *= 2;
  return r;
}

/*@ requires 0 <= n <= 40;
    assigns \nothing;
    ensures \result == fib(n); */
int fibonacci(int n) {
  int a = 0, b = 1;
  /*@ loop invariant 0 <= i <= n && a == fib(i) && b == fib(i + 1);
      loop assigns i, a, b; */
  for (int i = 0; i < n; i++) {
    int c = a + b;
    a = b;
    b = c;
  }
  return a;
}

/*@ assigns \nothing;
    ensures \result == digits(x); */
unsigned decimal_length(unsigned x) {
  unsigned d = 1;
  /*@ loop invariant d + digits(x) == 1 + digits(\at(x, Pre)) && d + x <= 1 + \at(x, Pre);
      loop assigns d, x; */
  while (x >= 10) {
    x /= 10;
    d++;
  }
  return d;
}

/*@ assigns \nothing;
    ensures \result == ones(x); */
unsigned population(unsigned x) {
  unsigned c = 0;
  /*@ loop invariant c + ones(x) == ones(\at(x, Pre)) && c + x <= \at(x, Pre);
      loop assigns c, x; */
  for (; x; x >>= 1) c += x & 1;
  return c;
}

/*@ lemma both_ways: \forall int *a, integer i, n; 0 <= i <= n ==> total(a, i) + tail(a, i, n) == total(a, n);
    lemma exponents_add: \forall integer b, m, n; 0 <= m && 0 <= n ==> power(b, m + n) == power(b, m) * power(b, n);
    lemma squares: \forall integer b, n; 0 <= n ==> power(b * b, n) == power(b, 2 * n);
    lemma fib_grows: \forall integer m, n; 0 <= m <= n ==> fib(m) <= fib(n);
    lemma present: \forall int *a, integer i, n; 0 <= i < n ==> occurrences(a, n, a[i]) > 0;
*/
