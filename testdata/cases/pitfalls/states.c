// Frames, switches, fresh blocks, names and initialisation.
#include <stdlib.h>

int n, a[8];

//@ requires 0 <= n <= 8; assigns n, a[0 .. n-1]; ensures n == 0;
void drain(void) { for (int i = 0; i < n; i++) a[i] = 0; n = 0; }

//@ requires n == 2; ensures a[1] == \old(a[1]);
void frame_is_read_before(void) { drain(); }

//@ assigns a[3 .. 2];
void reversed_range_is_empty(void) { a[3] = 0; }

//@ behavior zero: assumes n == 0; ensures \result == 1;
int assumes_is_read_before(void) { n = 5; return 0; }

//@ ensures \result == 1;
int wrong_first_case(int x) { switch (x) { case 1: return 0; case 2: return 1; default: return 1; case 3: return 1; } }

//@ ensures \result == 1;
int wrong_middle_case(int x) { switch (x) { case 1: return 1; case 2: return 0; default: return 1; case 3: return 1; } }

//@ ensures \result == 1;
int wrong_last_case(int x) { switch (x) { case 1: return 1; case 2: return 1; default: return 1; case 3: return 0; } }

//@ ensures \result == 1;
int wrong_default_case(int x) { switch (x) { case 1: return 1; case 2: return 1; default: return 0; case 3: return 1; } }

//@ requires count >= 2;
void false_after_allocations(int count)
{
  int *last = 0, *before = 0;
  for (int i = 0; i < count; i++) { before = last; last = malloc(sizeof *last); }
  //@ assert last == before;
}

//@ assigns \nothing; ensures \result == 1 ==> \forall integer k; 0 <= k < 2 ==> k < limit;
int all_below(int limit) { return limit >= 2; }

//@ ensures \result == 0;
int argument_is_not_captured(int k) { return all_below(k); }

//@ requires 0 <= select <= store <= 100; ensures select <= \result <= store;
int solver_words(int select, int store) { int mod = store - select, ite = mod / 2; return select + ite; }

int uninitialised_through_void(void) { int x; void *p = &x; return *(int *)p; }

int partly_set_through_char(void) { int x; *(char *)&x = 0; return x; }

//@ ensures \result == 0;
int changed_through_char(void) { int x = 0; ((char *)&x)[1] = 1; return x; }

//@ assigns *p; ensures \fresh(*p, 4);
void make_one(int **p);

//@ ensures \result == 1;
int false_after_fresh(void) { int *q; make_one(&q); return 0; }
