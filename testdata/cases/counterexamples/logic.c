#include <stddef.h>

struct node { int value; struct node *next; };

/*@ predicate list(struct node *p, integer n) = n <= 0 ? p == \null : \valid(p) && list(p->next, n - 1);
    logic integer count(int *a, integer n, integer v) = n <= 0 ? 0 : count(a, n - 1, v) + (a[n - 1] == v ? 1 : 0);
    predicate sorted(int *a, integer n) = \forall integer i, j; 0 <= i < j < n ==> a[i] <= a[j];
    inductive even(integer n) { case zero: even(0); case step: \forall integer n; even(n) ==> even(n + 2); }
    axiomatic Power {
      logic integer power(integer b, integer e);
      axiom power_zero: \forall integer b; power(b, 0) == 1;
      axiom power_step: \forall integer b, e; e > 0 ==> power(b, e) == b * power(b, e - 1);
    }
    axiomatic Total {
      logic integer total{L}(int *a, integer n) reads a[0 .. n - 1];
      axiom total_empty{L}: \forall int *a, integer n; n <= 0 ==> total(a, n) == 0;
      axiom total_step{L}: \forall int *a, integer n; n > 0 ==> total(a, n) == total(a, n - 1) + a[n - 1];
    } */

/*@ requires 0 <= n < 100 && list(p, n);
    ensures \result == n; */
int length_in_pairs(struct node *p, int n) {
  int k = 0;
  for (; p && p->next; p = p->next->next) k += 2;
  return k;
}

/*@ requires 0 <= n < 100 && \valid_read(a + (0 .. n - 1));
    ensures \result == count(a, n, v); */
int count_skips_repeats(int *a, int n, int v) {
  int c = 0;
  for (int i = 0; i < n; i++)
    if (a[i] == v) c++, i++;
  return c;
}

/*@ requires 0 <= n < 100 && \valid(a + (0 .. n - 1));
    ensures sorted(a, n); */
void two_bubble_passes(int *a, int n) {
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i + 1 < n; i++)
      if (a[i] > a[i + 1]) { int t = a[i]; a[i] = a[i + 1]; a[i + 1] = t; }
}

/*@ requires 0 <= e <= 5 && 0 <= b <= 9;
    ensures \result == power(b, e); */
int power_by_sum(int b, int e) {
  int r = 1;
  for (int i = 0; i < e; i++) r += b - 1;
  return r;
}

/*@ requires 0 <= n < 100 && \valid_read(a + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n ==> 0 <= a[k] < 100;
    ensures \result == total(a, n); */
int total_from_one(int *a, int n) {
  int s = 0;
  for (int i = 1; i < n; i++) s += a[i];
  return s;
}

/*@ requires even(n) && n < 100;
    ensures \result == n; */
int halve_and_triple(int n) { return n / 2 * 3; }

/*@ requires 0 < n < 100 && \valid_read(a + (0 .. n - 1));
    ensures \result == \null || *\result == v;
    ensures \result == \null ==> !\exists integer k; 0 <= k < n && a[k] == v; */
const int *find_misses_last(const int *a, int n, int v) {
  for (const int *p = a; p < a + n - 1; p++)
    if (*p == v) return p;
  return NULL;
}

/*@ requires \valid(p) && \valid(q);
    ensures \result == (*p >= *q ? p : q); */
int *larger_on_ties(int *p, int *q) { return *p > *q ? p : q; }
