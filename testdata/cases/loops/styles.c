/* One job, many ways of writing its loop. */
#include <stddef.h>
#include <stdlib.h>
#include "arrays.h"

// verified: a pointer that moves up to an end pointer
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_pointer(int *a, int n, int v) {
  for (int *p = a, *end = a + n; p != end; ++p) *p = v;
}

// verified: the count falls in the guard, and the parameter moves
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_countdown(int *a, int n, int v) {
  while (n-- > 0) *a++ = v;
}

// refuted: decrements first, so n=1 writes nothing
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_predecrement(int *a, int n, int v) {
  while (--n > 0) *a++ = v;
}

// verified: an unsigned count that wraps in the last test
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_unsigned(int *a, size_t n, int v) {
  for (size_t i = n; i-- > 0;) a[i] = v;
}

// verified: the test comes last
/*@ requires array(a, n) && n > 0; assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_do(int *a, int n, int v) {
  int i = 0;
  do a[i] = v; while (++i < n);
}

// verified: a loop made of jumps
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_goto(int *a, int n, int v) {
  int i = 0;
again:
  if (i == n) return;
  a[i++] = v;
  goto again;
}

// verified: unrolled by three, with the rest afterwards
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k; */
void iota_unrolled(int *a, int n) {
  int i = 0;
  for (; i < n - 2; i += 3) {
    a[i] = i;
    a[i + 1] = i + 1;
    a[i + 2] = i + 2;
  }
  for (; i < n; i++) a[i] = i;
}

// refuted: the rest is at most one element, so n=2 misses a[1]
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k; */
void iota_unrolled_rest(int *a, int n) {
  int i = 0;
  for (; i < n - 2; i += 3) {
    a[i] = i;
    a[i + 1] = i + 1;
    a[i + 2] = i + 2;
  }
  if (i < n) a[i] = i;
}

// verified: blocks of 16, the last one short
/*@ requires array(a, n) && n <= 1000000; assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k; */
void iota_blocked(int *a, int n) {
  for (int first = 0; first < n; first += 16) {
    int end = first + 16 < n ? first + 16 : n;
    for (int i = first; i < end; i++) a[i] = i;
  }
}

// fails: each block loses its last element, from n=16 on
/*@ requires array(a, n) && n <= 1000000; assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k; */
void iota_blocked_short(int *a, int n) {
  for (int first = 0; first < n; first += 16)
    for (int i = first; i < first + 15 && i < n; i++) a[i] = i;
}

// verified: the size of a block is an input
/*@ requires array(a, n) && n <= 1000000 && 0 < size <= 1000; assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k; */
void iota_any_block(int *a, int n, int size) {
  for (int first = 0; first < n; first += size)
    for (int i = first; i < first + size && i < n; i++) a[i] = i;
}

// verified: even cells in one pass and odd cells in another
/*@ requires array(a, n) && n <= 1000000; assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == k % 2; */
void parity(int *a, int n) {
  for (int i = 0; i < n; i += 2) a[i] = 0;
  for (int i = 1; i < n; i += 2) a[i] = 1;
}

static void put(int *cell, int v) { *cell = v; }
static int magnitude(int x) { return x < 0 ? -x : x; }

// verified: the body is in helpers, and skips with continue
/*@ requires array(a, n) && small(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == \abs(\old(a[k])); */
void magnitudes(int *a, int n) {
  for (int i = 0; i < n; i++) {
    if (a[i] == 0) continue;
    int held = magnitude(a[i]);
    put(&a[i], held);
  }
}

// verified: two indices that meet in the middle
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[n - 1 - k]); */
void reverse(int *a, int n) {
  for (int i = 0, j = n - 1; i < j; i++, j--) {
    int held = a[i];
    a[i] = a[j];
    a[j] = held;
  }
}

// refuted: swaps every pair twice, so a={0,1} stays
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == \old(a[n - 1 - k]); */
void reverse_twice(int *a, int n) {
  for (int i = 0; i < n; i++) {
    int held = a[i];
    a[i] = a[n - 1 - i];
    a[n - 1 - i] = held;
  }
}

// verified: each cell is read just before it is overwritten
/*@ requires array(a, n) && n > 0; assigns a[1 .. n-1];
    ensures \forall integer k; 1 <= k < n ==> a[k] == \old(a[k - 1]); */
void shift_up(int *a, int n) {
  for (int i = n - 1; i > 0; i--) a[i] = a[i - 1];
}

// refuted: going up smears a[0] over a={0,1,2}
/*@ requires array(a, n) && n > 0; assigns a[1 .. n-1];
    ensures \forall integer k; 1 <= k < n ==> a[k] == \old(a[k - 1]); */
void shift_up_smeared(int *a, int n) {
  for (int i = 1; i < n; i++) a[i] = a[i - 1];
}

// verified: a temporary carries the old neighbour
/*@ requires array(a, n) && small(a, n) && n > 0; assigns a[1 .. n-1];
    ensures \forall integer k; 1 <= k < n ==> a[k] == \old(a[k] - a[k - 1]); */
void differences(int *a, int n) {
  int last = a[0];
  for (int i = 1; i < n; i++) {
    int here = a[i];
    a[i] = here - last;
    last = here;
  }
}

struct point { int x, y; };
struct list { int length; int *items; };

// verified: fields of an array of structs
/*@ requires n >= 0 && \valid(p + (0 .. n-1)); assigns p[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> p[k].x == \old(p[k].y) && p[k].y == \old(p[k].x); */
void mirror(struct point *p, int n) {
  for (int i = 0; i < n; i++) {
    int held = p[i].x;
    p[i].x = p[i].y;
    p[i].y = held;
  }
}

// verified: the bound is read from the memory that the loop writes
/*@ requires \valid(l) && array(l->items, l->length) && \separated(l, l->items + (0 .. l->length - 1));
    assigns l->items[0 .. l->length - 1];
    ensures \forall integer k; 0 <= k < l->length ==> l->items[k] == 7; */
void fill_list(struct list *l) {
  for (int i = 0; i < l->length; i++) l->items[i] = 7;
}

int cursor, table[100];

// verified: the counter is a global
/*@ assigns cursor, table[0 .. 99];
    ensures cursor == 100 && \forall integer k; 0 <= k < 100 ==> table[k] == 3 * k; */
void fill_table(void) {
  for (cursor = 0; cursor < 100; cursor++) table[cursor] = 3 * cursor;
}

// verified: through a temporary array, so that the two may overlap
/*@ requires array(to, n) && array(from, n); assigns to[0 .. n-1];
    ensures \result == 0 ==> \forall integer k; 0 <= k < n ==> to[k] == \old(from[k]); */
int move(int *to, int *from, int n) {
  int *held = malloc(n * sizeof *held);
  if (!held) return 1;
  for (int i = 0; i < n; i++) held[i] = from[i];
  for (int i = 0; i < n; i++) to[i] = held[i];
  free(held);
  return 0;
}

/*@ assigns \nothing; ensures 0 <= \result <= 9; */
int digit(void);

// verified: each cell keeps what a callee promised of it
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> 0 <= a[k] <= 9; */
void digits(int *a, int n) {
  for (int i = 0; i < n; i++) a[i] = digit();
}

// fails: the callee's results need not be equal
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == a[0]; */
void digits_alike(int *a, int n) {
  for (int i = 0; i < n; i++) a[i] = digit();
}

// fails: each iteration allocates another block
/*@ requires n >= 0 && \valid(a + (0 .. n-1)); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == a[0] || a[k] == \null || a[0] == \null; */
void blocks_alike(int **a, int n) {
  for (int i = 0; i < n; i++) a[i] = malloc(sizeof(int));
}

// verified: a written invariant gives only the bounds, and is strengthened
/*@ requires array(a, n); assigns a[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == v; */
void fill_half_written(int *a, int n, int v) {
  /*@ loop invariant 0 <= i <= n;
      loop assigns i, a[0 .. i-1]; */
  for (int i = 0; i < n; i++) a[i] = v;
}

// verified: the variants are inferred
/*@ requires n >= 0; terminates \true; assigns \nothing; ensures \result == 0; */
int halve(int n) {
  for (int i = 0; i < n; i++) continue;
  while (n > 0) n /= 2;
  return n;
}

// fails: an odd n never meets 0
/*@ terminates \true; assigns \nothing; */
void by_twos(unsigned n) {
  while (n != 0) n -= 2;
}
