struct point { int x, y; };

int through_address(void) { int x; int *p = &x; return *p; } // refuted uninitialized-read
int through_void(void) { int x; void *v = &x; return *(int *)v; } // refuted uninitialized-read
int through_char(void) { int x; *(char *)&x = 0; return x; } // refuted uninitialized-read
//@ ensures \result == 1;
int set_through_address(void) { int x; int *p = &x; *p = 1; return x; } // verified
int own_initialiser(void) { int x = x; return 0; } // refuted uninitialized-read
int other_member(void) { struct point p; p.x = 1; return p.y; } // refuted uninitialized-read
//@ ensures \result == 1;
int partial_copy(void) { struct point p; p.x = 1; struct point q = p; return q.x; } // verified
int copy_hides_nothing(void) { struct point p, q; p.x = 1; q = p; return q.y; } // refuted uninitialized-read
int other_element(void) { int a[2]; a[0] = 1; return a[1]; } // refuted uninitialized-read
int jumped_over(int c) { if (c) goto use; int x = 1; use: return x; } // refuted uninitialized-read
int each_iteration(void) { // refuted uninitialized-read
  int r = 0;
  for (int i = 0; i < 2; i++) { int x; if (i == 0) x = 1; r = x; }
  return r;
}

//@ ensures \result == 3;
int filled_by_loop(void) { // verified
  int a[8];
  /*@ loop invariant 0 <= i <= 8;
      loop invariant \forall integer k; 0 <= k < i ==> a[k] == k;
      loop assigns i, a[0 .. 7]; */
  for (int i = 0; i < 8; i++) a[i] = i;
  return a[3];
}
int filled_short(void) { // refuted uninitialized-read
  int a[3];
  for (int i = 0; i < 2; i++) a[i] = i;
  return a[2];
}
//@ requires n > 0; ensures \result == n - 1;
int last_of_loop(int n) { // verified
  int last;
  /*@ loop invariant 0 <= i <= n && (i > 0 ==> last == i - 1);
      loop assigns i, last; */
  for (int i = 0; i < n; i++) last = i;
  return last;
}

//@ requires \valid(p); assigns *p; ensures *p == 1;
void set(int *p) { *p = 1; } // verified
//@ requires \valid_read(p); assigns \nothing;
int get(const int *p) { return *p; } // verified
/*@ requires \valid(p); assigns *p;
    ensures \result == (c > 0 ? 1 : 0);
    ensures c > 0 ==> *p == c; */
int try_set(int *p, int c) { if (c <= 0) return 0; *p = c; return 1; } // verified
/*@ requires n >= 0 && \valid(a + (0 .. n - 1)); assigns a[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> a[k] == 0; */
void clear(int *a, int n) { for (int i = 0; i < n; i++) a[i] = 0; } // verified
//@ requires n > 0 && \valid_read(a + (0 .. n - 1)); assigns \nothing;
int last(const int *a, int n) { return a[n - 1]; } // verified

//@ ensures \result == 1;
int set_by_callee(void) { int x; set(&x); return x; } // verified
int read_by_callee(void) { int x; return get(&x); } // fails
int set_on_success(int c) { int x; return try_set(&x, c) ? x : 0; } // verified
int set_regardless(int c) { int x; try_set(&x, c); return x; } // fails
//@ ensures \result == 0;
int cleared_by_callee(void) { int a[4]; clear(a, 4); last(a, 4); return a[1]; } // verified
int cleared_in_part(void) { int a[4]; clear(a, 3); return last(a, 4); } // fails

static int peek(int *p) { return *p; }
int read_by_inlined(void) { int x; return peek(&x); } // refuted uninitialized-read

void asks(void) { int x; x = 1; /*@ assert \initialized(&x); */ } // verified
void asks_too_soon(void) { int x; /*@ assert \initialized(&x); */ } // refuted assertion

static int sign(int x) { if (x > 0) return 1; if (x < 0) return -1; }
void result_ignored(int x) { sign(x); } // verified
int result_used(int x) { return sign(x); } // refuted missing-return
//@ ensures \result >= 0;
int result_promised(int x) { if (x) return 1; } // refuted missing-return

//@ assigns \nothing; ensures \result == p;
int *identity(int *p) { return p; } // verified
//@ ensures \result == 1;
int set_through_result(void) { int x; *identity(&x) = 1; return x; } // verified

//@ requires \valid(p); assigns *p; ensures p->x == 0;
void set_half(struct point *p) { p->x = 0; } // verified
int read_that_half(void) { struct point p; set_half(&p); return p.x; } // verified
int read_other_half(void) { struct point p; set_half(&p); return p.y; } // fails

static void ignore(int *p) {}
int through_function_pointer(void) { int x; void (*f)(int *) = ignore; f(&x); return x; } // refuted uninitialized-read
