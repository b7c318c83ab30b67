#include <stdio.h>
#include <string.h>

struct pair { int x, y; };

// An assigns clause permits a write, and promises none.
//@ requires \valid(p); assigns *p;
void may_set(int *p);
int after_may_set(void) { int x; may_set(&x); return x; } // fails
void opaque(int *p);
int after_opaque(void) { int x; opaque(&x); return x; } // fails
int array_after_opaque(void) { int a[2]; opaque(a); return a[1]; } // fails
//@ requires \valid(p); assigns *p; ensures *p >= 0;
void says_nothing(unsigned *p) {} // verified
unsigned after_says_nothing(void) { unsigned x; says_nothing(&x); return x; } // fails
//@ requires \valid(p); assigns *p; ensures *p == 1 || *p == \old(*p);
void sets_or_keeps(int *p);
int after_sets_or_keeps(void) { int x; sets_or_keeps(&x); return x; } // fails

// A postcondition initialises the cells that it constrains, and no others.
//@ requires \valid(p); assigns *p; ensures 0 <= *p <= 9;
void digit(int *p);
int after_digit(void) { int x; digit(&x); return x; } // verified
//@ requires \valid(p) && \valid(q) && \valid(r); assigns *p, *q, *r; ensures *p == 1.5 && *q == \null && *r != 0;
void several(double *p, int **q, _Bool *r);
int after_several(void) { double d; int *q; _Bool r; several(&d, &q, &r); return d > 0 && !q && r; } // verified
//@ requires \valid(p); assigns *p; ensures \result ? *p > 0 : *p == \old(*p);
int try_get(int *p);
int after_success(void) { int x; return try_get(&x) ? x : 0; } // verified
int after_failure(void) { int x; return try_get(&x) ? 0 : x; } // fails
/*@ predicate zeroed(int *a, integer n) = \forall integer k; 0 <= k < n ==> a[k] == 0; */
//@ requires 0 <= m <= n && \valid(a + (0 .. n - 1)); assigns a[0 .. n - 1]; ensures zeroed(a, m);
void clear_first(int *a, int n, int m) { for (int i = 0; i < m; i++) a[i] = 0; } // verified
//@ requires 0 <= i < 3;
int within_cleared(int i) { int a[4]; clear_first(a, 4, 3); return a[i]; } // verified
int beyond_cleared(void) { int a[4]; clear_first(a, 4, 3); return a[3]; } // fails
//@ requires \valid(p); ensures p->x == 1;
void no_frame(struct pair *p);
int spoken_member(void) { struct pair p; no_frame(&p); return p.x; } // verified
int unspoken_member(void) { struct pair p; no_frame(&p); return p.y; } // fails
//@ requires \valid(p); assigns *p; ensures *p == \old(*p) / 2;
void halve(int *p);
void halves_nothing(void) { int x; halve(&x); } // fails

// So does a body, where it writes on every path.
//@ requires \valid(p + (0 .. 1)); assigns p[0 .. 1];
void sets_first(int *p, int c) { if (c) { p[0] = 1; return; } p[0] = 2; if (c == 0) return; p[1] = 3; } // verified
int first_is_set(int c) { int a[2]; sets_first(a, c); return a[0]; } // verified
int second_is_not(int c) { int a[2]; sets_first(a, c); return a[1]; } // fails

// What a body reads before it writes must be initialised.
//@ requires \valid(p); assigns *p;
int sometimes_sets(int *p, int c) { if (c) *p = 1; return *p; } // verified
int read_unless_set(void) { int x; return sometimes_sets(&x, 0); } // fails
//@ requires \valid(p); assigns *p;
int always_sets(int *p, int c) { if (c) *p = 1; else *p = 2; return *p; } // verified
int read_once_set(void) { int x; return always_sets(&x, 0); } // verified
//@ requires \valid(p); assigns \nothing;
int through_copy(int *p) { int *q = p; return *q; } // verified
int read_through_copy(void) { int x; return through_copy(&x); } // fails
//@ requires \valid(p + (0 .. 1)); assigns \nothing;
int steps_on(int *p) { p++; return *p; } // verified
int read_after_step(void) { int a[2]; a[0] = 0; return steps_on(a); } // fails
int read_by_target(void) { int x; int (*f)(int *) = through_copy; return f(&x); } // fails

// A write through a global pointer is no false alarm.
int *kept;
//@ requires \valid(kept); ensures *\old(kept) == 1;
void sets_kept(void) { *kept = 1; } // verified
int set_through_global(void) { int x; kept = &x; sets_kept(); return x; } // verified

// The C library.
int copy_of_nothing(void) { int x, y; memcpy(&y, &x, sizeof x); return y; } // refuted uninitialized-read
int copy_of_value(int x) { int y; memcpy(&y, &x, sizeof x); return y; } // verified
int copied_member(void) { struct pair p, q; p.x = 1; memcpy(&q, &p, sizeof p); return q.x; } // verified
int uncopied_member(void) { struct pair p, q; p.x = 1; memmove(&q, &p, sizeof p); return q.y; } // refuted uninitialized-read
int set_in_part(void) { int x; memset(&x, 0, 1); return x; } // refuted uninitialized-read
int set_whole(void) { int x; memset(&x, 0, sizeof x); return x; } // verified
int compares_nothing(void) { char a[2], b[2] = {0}; return memcmp(a, b, 2); } // fails
int printed_in_part(void) { char s[8]; snprintf(s, 8, "a"); return s[5]; } // fails
unsigned long string_in_part(void) { char s[8]; s[0] = 'a'; s[1] = 0; return strlen(s); } // verified
unsigned long copied_string(void) { char s[8]; strcpy(s, "ab"); return strlen(s); } // verified
unsigned long string_with_gap(void) { char s[8]; s[1] = 0; return strlen(s); } // fails

//@ requires \valid(p); assigns *p; ensures *p < n;
void below(unsigned long *p, unsigned long n);
unsigned long after_below(unsigned long n) { unsigned long x; below(&x, n | 1); return x; } // verified
//@ requires \valid(p); assigns *p; ensures p->x == 1 && p->y == 2;
void make(struct pair *p);
int made_in_a_loop(void) { struct pair all[3]; for (int i = 0; i < 3; i++) make(&all[i]); return all[1].x; } // verified
