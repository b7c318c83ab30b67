#include <assert.h>
#include <stdlib.h>

int counter;
//@ requires counter < 100; assigns counter; ensures counter == \old(counter) + 1 && \result == counter;
int next(void) { return ++counter; } // verified

//@ requires counter == 0; ensures counter == 0;
void changed_in_guard(void) { while (counter < 50 && next() < 3) {} } // refuted postcondition
//@ ensures \result == 0;
int changed_in_short_circuit(int n) { int k = 0; while (n > 0 && k++ < 1) n--; return k; } // refuted postcondition
//@ ensures \result == 0;
int continue_steps(void) { int j = 0; for (int i = 0; i < 2; i++, j++) continue; return j; } // refuted postcondition

//@ requires \valid(a + (0 .. 2)); ensures a[2] == \old(a[2]);
void moving_pointer(int *a) { for (int *p = a; p < a + 3; p++) *p = 0; } // refuted postcondition
static void put(int *p) { *p = 0; }
//@ requires \valid(a + (0 .. 2)); ensures a[1] == \old(a[1]);
void written_by_callee(int *a) { for (int i = 0; i < 2; i++) put(a + i); } // refuted postcondition
//@ requires \valid(a + (0 .. 3)); ensures a[3] == \old(a[3]);
void written_by_inner_loop(int *a) { // refuted postcondition
  int *alias = a;
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++) alias[2 * i + j] = 0;
}

int length, cells[4];
//@ requires 0 <= length <= 4; assigns length, cells[0 .. length - 1]; ensures length == 0;
void drain(void);
//@ requires length == 2; ensures cells[1] == \old(cells[1]);
void frame_read_before(void) { drain(); } // fails
//@ requires length == 0; ensures cells[0] == \old(cells[0]);
void frame_empty(void) { drain(); } // verified
//@ assigns cells[2 .. 1];
void frame_reversed(void) { cells[1] = 0; } // refuted frame

//@ ensures 0 <= k <= 2 ==> \result == k;
int wrong_first(int k) { switch (k) { case 0: return 9; case 1: return 1; case 2: return 2; } return 0; } // refuted postcondition
//@ ensures 0 <= k <= 2 ==> \result == k;
int wrong_middle(int k) { switch (k) { case 0: return 0; case 1: return 9; case 2: return 2; } return 0; } // refuted postcondition
//@ ensures 0 <= k <= 2 ==> \result == k;
int wrong_default(int k) { switch (k) { case 0: return 0; default: return 9; case 1: return 1; } } // refuted postcondition
//@ ensures \result == (c == 200 ? 1 : 0);
int case_is_promoted(unsigned char c) { switch (c) { case 200: return 1; case -56: return 2; } return 0; } // verified
//@ requires 0 < n <= 3; ensures \result == n + 1;
int into_a_loop(int n) { // refuted postcondition
  int s = 0;
  switch (n % 2) { case 0: do { s++; case 1: s++; } while ((n -= 2) > 0); }
  return s;
}

//@ ensures \result <= 1;
int assigned_before_break(int n) { // verified
  int found = 0;
  //@ loop assigns i;
  for (int i = 0; i < n; i++) if (i == 5) { found = 1; break; }
  return found;
}
//@ requires u < 3;
void variant_wraps(unsigned u) { // refuted variant
  //@ loop variant u;
  while (u < 3) u--;
}
//@ requires 0 <= n <= 9;
void annotated_substatements(int n) { // verified
  //@ loop invariant 0 <= i <= n;
  for (int i = 0; i < n; i++)
    //@ loop invariant 0 <= j <= \at(i, LoopEntry);
    for (int j = 0; j < i; j++)
      if (j > 3) /*@ assert n > 5; */ continue; else /*@ assert j <= 3; */ ;
}
//@ requires x < 9;
void moved_parameter(int x) { int *p = &x; ++*p; /*@ assert x == \at(x, Pre) + 1; */ } // verified
void statement_contract(int x) { // refuted postcondition
  //@ ensures x == \old(x);
  x = 0;
}

void asserts(int x) { assert(x > 0); } // refuted assertion
void unreachable(int x) { if (x) __builtin_unreachable(); } // refuted unreachable
//@ ensures \result > 0;
int or_exit(int x) { if (x <= 0) exit(1); return x; } // verified
//@ exits \false;
void never_exits(int x) { if (x <= 0) exit(1); } // fails
static void die(int status) { exit(status); }
//@ exits \exit_status == 2 && x <= 0; ensures x > 0;
void exits_with(int x) { if (x <= 0) die(2); } // verified

int twice_written(int i) { i = 0; return i++ + i++; } // refuted unsequenced
void index_and_step(void) { int a[2], i = 0; a[i] = i++; } // refuted unsequenced
//@ requires counter == 0; ensures \result == 1;
int read_beside_call(void) { return counter + next(); } // fails
//@ requires counter == 0; ensures \result == -1;
int calls_side_by_side(void) { return next() - next(); } // fails
//@ requires counter == 0 && length == 2; ensures \result == 3;
int order_is_harmless(void) { return length + next(); } // verified

//@ assigns \nothing; ensures \result == 1;
int one(void) { return 1; } // verified
//@ assigns \nothing; ensures \result == 2;
int two(void) { return 2; } // verified
static int (*const choices[])(void) = { one, two };
//@ requires 0 <= i < 2; assigns \nothing; ensures \result == i + 1;
int from_choices(int i) { return choices[i](); } // verified
//@ requires f == one || f == two; assigns \nothing; ensures \result <= 2;
int listed_targets(int (*f)(void)) { /*@ calls one, two; */ return f(); } // verified
//@ requires f != \null; ensures counter == \old(counter);
void unknown_target(void (*f)(void)) { f(); } // fails
void null_target(void) { void (*f)(void) = 0; f(); } // refuted null-dereference

void opaque(void);
//@ ensures \result == 3;
int out_of_reach(void) { int a[1] = { 1 }; const char *s = "\2"; opaque(); return a[0] + s[0]; } // verified
//@ ensures \result == 1;
int never_published(void) { int x = 1, *p = &x; opaque(); return *p; } // verified
int *stash;
//@ ensures \result == 1;
int published(int c) { int x = 1, y, *p = c ? &x : &y; stash = p; opaque(); return x; } // fails
_Noreturn void fatal(void);
//@ ensures x > 0;
void or_fatal(int x) { if (x <= 0) fatal(); } // verified
//@ assigns \nothing;
void opaque_has_no_frame(void) { opaque(); } // fails
static int depth(int n) { return n <= 0 ? 0 : depth(n - 1); } // verified
//@ ensures \result == 1;
int recursion_is_not_inlined(void) { return depth(2); } // fails

//@ assigns \nothing; ensures \forall integer k; k == n ==> \result == k;
int same(int n) { return n; } // verified
//@ ensures \result == 0;
int no_capture(int k) { return same(k); } // refuted postcondition
//@ requires 0 <= select < 9; ensures \result == select + 1;
int awkward_names(int select) { int div = select, é = 1, T = div, E = é, result = T + E; return result; } // verified

void assembly(void) { __asm__("nop"); } // unsupported
long address_as_number(int *p) { return (long)p; } // unsupported
//@ requires c == 0;
void unsupported_but_unreachable(int c) { if (c) __asm__("nop"); } // verified

//@ requires \valid(p); ensures \result == 1;
int static_local_is_apart(int *p) { static int n; n = 1; *p = 2; return n; } // verified
//@ ensures \result == 1;
int static_local_and_callback(void) { static int n; n = 1; opaque(); return n; } // fails
//@ requires \valid(p); ensures \result == 1;
int static_local_published(int *p) { static int n; stash = &n; n = 1; *p = 2; return n; } // refuted postcondition

//@ requires 0 <= n <= 3; ensures \result == (n == 3 ? 7 : 2 * n - (n > 0 ? 1 : 0));
int weak_invariant(int n) { // holds
  int s = 0;
  //@ loop invariant 0 <= i <= n;
  for (int i = 0; i < n; i++) s = 2 * s + 1;
  return s;
}
