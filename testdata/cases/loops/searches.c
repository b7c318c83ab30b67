/* Loops that stop early, or remember what they have seen. */
#include <stdbool.h>
#include "arrays.h"

// verified: a flag that is never lowered
/*@ requires array(a, n); assigns \nothing;
    ensures \result <==> \exists integer k; 0 <= k < n && a[k] == v; */
bool contains(int *a, int n, int v) {
  bool found = false;
  for (int i = 0; i < n; i++)
    if (a[i] == v) found = true;
  return found;
}

// refuted: the flag tells only of the last element: a={1,0}, v=1
/*@ requires array(a, n); assigns \nothing;
    ensures \result <==> \exists integer k; 0 <= k < n && a[k] == v; */
bool contains_last(int *a, int n, int v) {
  bool found = false;
  for (int i = 0; i < n; i++) found = a[i] == v;
  return found;
}

// verified: the flag is in the guard, and the index stops with it
/*@ requires array(a, n); assigns \nothing;
    ensures 0 <= \result <= n && (\result < n ==> a[\result] == v);
    ensures \forall integer k; 0 <= k < \result ==> a[k] != v; */
int find_flag(int *a, int n, int v) {
  int i = 0, found = 0;
  while (i < n && !found) {
    if (a[i] == v) found = 1;
    else i++;
  }
  return i;
}

// verified: a conjunction that is built up
/*@ requires array(a, n); assigns \nothing;
    ensures \result != 0 <==> \forall integer k; 0 <= k < n - 1 ==> a[k] <= a[k + 1]; */
int is_sorted(int *a, int n) {
  int ok = 1;
  for (int i = 1; i < n; i++) ok = ok && a[i - 1] <= a[i];
  return ok;
}

// verified: the last match, with no break
/*@ requires array(a, n); assigns \nothing;
    ensures -1 <= \result < n && (\result >= 0 ==> a[\result] == v);
    ensures \forall integer k; \result < k < n ==> a[k] != v; */
int find_last(int *a, int n, int v) {
  int at = -1;
  for (int i = 0; i < n; i++)
    if (a[i] == v) at = i;
  return at;
}

// verified: the first index of the least element
/*@ requires array(a, n) && n > 0; assigns \nothing;
    ensures 0 <= \result < n;
    ensures \forall integer k; 0 <= k < n ==> a[\result] <= a[k];
    ensures \forall integer k; 0 <= k < \result ==> a[\result] < a[k]; */
int least_at(int *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (a[i] < a[best]) best = i;
  return best;
}

// refuted: finds the last of equals: a={0,0}
/*@ requires array(a, n) && n > 0; assigns \nothing;
    ensures 0 <= \result < n;
    ensures \forall integer k; 0 <= k < \result ==> a[\result] < a[k]; */
int least_at_last(int *a, int n) {
  int best = 0;
  for (int i = 1; i < n; i++)
    if (a[i] <= a[best]) best = i;
  return best;
}

// verified: the value and its index are kept together
/*@ requires array(a, n) && n > 0 && \valid(at) && \separated(at, a + (0 .. n-1)); assigns *at;
    ensures 0 <= *at < n && a[*at] == \result;
    ensures \forall integer k; 0 <= k < n ==> a[k] <= \result; */
int greatest_at(int *a, int n, int *at) {
  int best = a[0];
  *at = 0;
  for (int i = 1; i < n; i++)
    if (a[i] > best) {
      best = a[i];
      *at = i;
    }
  return best;
}

// verified: a sentinel ends the loop
/*@ requires n >= 0 && \valid_read(s + (0 .. n)) && s[n] == 0; assigns \nothing;
    ensures 0 <= \result <= n && s[\result] == 0;
    ensures \forall integer k; 0 <= k < \result ==> s[k] != 0; */
long length(const char *s, int n) {
  const char *p = s;
  while (*p) p++;
  return p - s;
}

// verified: a return from the inner of two loops
/*@ requires array(a, n); assigns \nothing;
    ensures \result <==> \forall integer p, q; 0 <= p < q < n ==> a[p] != a[q]; */
bool all_differ(int *a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = i + 1; j < n; j++)
      if (a[i] == a[j]) return false;
  return true;
}

// refuted: never compares neighbours: a={0,0}
/*@ requires array(a, n) && n < 1000; assigns \nothing;
    ensures \result <==> \forall integer p, q; 0 <= p < q < n ==> a[p] != a[q]; */
bool all_differ_apart(int *a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = i + 2; j < n; j++)
      if (a[i] == a[j]) return false;
  return true;
}

// verified: a cursor that moves only on a match
/*@ requires array(a, n) && array(to, n) && \separated(a + (0 .. n-1), to + (0 .. n-1)); assigns to[0 .. n-1];
    ensures 0 <= \result <= n;
    ensures \forall integer k; 0 <= k < \result ==> to[k] > 0;
    ensures \forall integer k; \result <= k < n ==> to[k] == \old(to[k]); */
int keep_positive(int *to, int *a, int n) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (a[i] > 0) to[kept++] = a[i];
  return kept;
}

// verified: the same in place
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures 0 <= \result <= n;
    ensures \forall integer k; 0 <= k < \result ==> a[k] != v; */
int drop(int *a, int n, int v) {
  int kept = 0;
  for (int i = 0; i < n; i++)
    if (a[i] != v) a[kept++] = a[i];
  return kept;
}

// verified: the postcondition, weakened to the two ends
/*@ requires array(a, n) && \forall integer p, q; 0 <= p <= q < n ==> a[p] <= a[q]; assigns \nothing;
    ensures 0 <= \result <= n;
    ensures \forall integer k; 0 <= k < \result ==> a[k] < v;
    ensures \forall integer k; \result <= k < n ==> a[k] >= v; */
int bisect(int *a, int n, int v) {
  int lo = 0, hi = n;
  while (lo < hi) {
    int middle = lo + (hi - lo) / 2;
    if (a[middle] < v) lo = middle + 1;
    else hi = middle;
  }
  return lo;
}

// verified: writes through a table of indices
/*@ requires array(a, m) && array(at, n) && \separated(a + (0 .. m-1), at + (0 .. n-1));
    requires \forall integer k; 0 <= k < n ==> 0 <= at[k] < m;
    assigns a[0 .. m-1];
    ensures \forall integer k; 0 <= k < n ==> a[at[k]] == 1; */
void mark(int *a, int m, int *at, int n) {
  for (int i = 0; i < n; i++) a[at[i]] = 1;
}

// refuted: an index that repeats overwrites: at={0,0}
/*@ requires array(a, m) && array(at, n) && \separated(a + (0 .. m-1), at + (0 .. n-1));
    requires \forall integer k; 0 <= k < n ==> 0 <= at[k] < m;
    assigns a[0 .. m-1];
    ensures \forall integer k; 0 <= k < n ==> a[at[k]] == k; */
void invert(int *a, int m, int *at, int n) {
  for (int i = 0; i < n; i++) a[at[i]] = i;
}
