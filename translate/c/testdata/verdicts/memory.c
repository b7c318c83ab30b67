#include <stdlib.h>
#include <string.h>

struct pair { int a; long b; };
struct big { int cells[40]; char tag; };

//@ ensures \result == 0x0403ff01;
int byte_into_int(void) { int x = 0x04030201; ((unsigned char *)&x)[1] = 0xff; return x; } // verified
//@ requires 0 <= x < 256; ensures \result == x;
int low_byte(int x) { return *(unsigned char *)&x; } // verified
//@ ensures \result == 1;
int byte_changes_double(void) { double d = 1; *(char *)&d = 1; return d == 1; } // fails
//@ ensures \result == 0;
int pun_by_cast(void) { int x = 0; *(short *)&x = 1; return x; } // unsupported
//@ ensures \result == 0;
int pun_through_void(void) { int x = 0; void *v = &x; short *s = v; *s = 1; return x; } // refuted postcondition
//@ ensures \result == 0;
int pun_through_char(void) { int x = 0; char *c = (char *)&x; *(float *)c = 1; return x; } // fails

static void set_short(void *v) { *(short *)v = 1; }
//@ ensures \result == 0;
int pun_in_callee(void) { int x = 0; set_short(&x); return x; } // refuted postcondition

union word { unsigned whole; unsigned short halves[2]; float real; };
//@ ensures \result == 0x00020001;
unsigned union_halves(void) { union word w; w.halves[0] = 1; w.halves[1] = 2; return w.whole; } // verified
//@ requires \valid(w); ensures \result == 0;
unsigned union_through_pointer(union word *w) { // fails
  float *f = &w->real;
  w->whole = 0;
  *f = 1;
  return w->whole;
}
//@ ensures \result == 7;
unsigned union_copy(void) { union word v = { 7 }, w = v; return w.halves[0]; } // verified

//@ requires \valid(i) && \valid(d); assigns *i, *d; ensures *i == 1;
void types_apart(int *i, long *d) { *i = 1; *d = 2; } // verified

//@ requires \valid_read(p);
void write_read_only(int *p) { *p = 0; } // refuted read-only-write
int read_null(void) { int *p = NULL; return *p; } // refuted null-dereference
//@ requires \valid(c + (0 .. 7)) && \offset(c) == 0;
int read_misaligned(char *c) { return *(int *)(c + 1); } // refuted misaligned-access
int row_overrun(void) { int m[2][2] = { 0 }; return m[0][2]; } // refuted out-of-bounds
long difference(void) { int a[2], b[2]; return a - b; } // refuted pointer-difference
//@ ensures \result == 1;
int order_of_objects(void) { int a = 0, b = 0; return &a < &b; } // fails

static int *leak(void) { int x = 1; return &x; }
int use_leak(void) { return *leak(); } // refuted dangling-pointer
int leave_by_break(void) { // refuted dangling-pointer
  int *p;
  for (;;) { int x = 1; p = &x; break; }
  return *p;
}
//@ ensures \result == 1;
int literal_lives_on(void) { int *p = (int[]){ 1, 2 }; return p[0]; } // verified

//@ requires \valid_read(from); ensures \result == from->cells[39];
int large_copy(const struct big *from) { struct big to = *from; to.cells[0] = 0; return to.cells[39]; } // verified
//@ requires 0 <= i < 40; ensures \result == (i == 3 ? 1 : 0);
int large_initialiser(int i) { struct big b = { .cells[3] = 1 }; return b.cells[i]; } // verified

//@ requires 0 < n < 100; ensures \result == 4 * n + 1;
int variable_length(int n) { int a[n]; a[n - 1] = 1; return sizeof a + a[n - 1]; } // verified
//@ requires 0 < n < 100;
void variable_length_overrun(int n) { int a[n]; a[n] = 1; } // refuted out-of-bounds
void variable_length_empty(int n) { int a[n]; } // refuted array-size

void free_local(void) { int x; free(&x); } // refuted invalid-free
void free_inside(void) { char *p = malloc(2); if (p) free(p + 1); } // refuted invalid-free
//@ ensures \result == 0;
long cleared(void) { // verified
  struct pair *p = calloc(2, sizeof *p);
  if (!p) return 0;
  long r = p[1].a + p[0].b;
  free(p);
  return r;
}
//@ ensures \result == 5;
int grown(void) { // verified
  int *p = malloc(sizeof *p);
  if (!p) return 5;
  *p = 5;
  int *q = realloc(p, 2 * sizeof *p);
  if (!q) return *p;
  q[1] = 6;
  return q[0];
}
int stale_after_realloc(void) { // refuted dangling-pointer
  int *p = calloc(1, sizeof *p);
  return p && realloc(p, 8) ? *p : 0;
}
//@ requires n > 0; ensures \false;
void fresh_in_loop(int n) { for (int i = 0; i < n; i++) free(malloc(1)); } // refuted postcondition

//@ requires \freeable(p); assigns \nothing; frees p;
void release(int *p) { free(p); } // verified
//@ requires \freeable(p); assigns \nothing;
void release_unannounced(int *p) { free(p); } // refuted frame
int use_released(void) { // fails
  int *p = calloc(1, sizeof *p);
  if (!p) return 0;
  release(p);
  return *p;
}

/*@ assigns \nothing; allocates \result;
    ensures \result == \null || \fresh(\result, sizeof(int)) && *\result == 3; */
int *make(void) { int *p = malloc(sizeof *p); if (p) *p = 3; return p; } // verified
//@ requires \valid(q); ensures \result == 3;
int made_is_apart(int *q) { int *p = make(); *q = 0; return p ? *p : 3; } // verified
//@ ensures \false;
void made_twice(void) { make(); make(); } // refuted postcondition

//@ requires \valid_read(from); ensures \result == from->b;
long copied_bytes(const struct pair *from) { struct pair to; memcpy(&to, from, sizeof to); return to.b; } // verified
//@ requires 0 <= n <= 100 && \valid(a + (0 .. n - 1)); assigns a[0 .. n - 1];
//@ ensures \forall integer k; 0 <= k < n ==> a[k] == 0;
void cleared_bytes(int *a, int n) { memset(a, 0, n * sizeof *a); } // verified
//@ requires \valid(a + (0 .. 1)); ensures a[1] == 0;
void cleared_too_few(int *a) { memset(a, 0, 5); } // fails
//@ requires \valid(a + (0 .. 2));
void copy_overlaps(int *a) { memcpy(a, a + 1, 8); } // refuted precondition
//@ ensures \result == 3;
size_t literal_length(void) { return strlen("abc"); } // verified
size_t unterminated(void) { char s[2] = "ab"; return strlen(s); } // fails
//@ ensures \result == 'i';
char copied_string(void) { char s[3]; strcpy(s, "hi"); return s[1]; } // verified

static const int table[] = { 2, 3, 5 };
static const char *const names[] = { "no", "yes" };
const int *cursor = table;
//@ requires 0 <= i < 3; ensures 2 <= \result <= 5;
int from_table(int i) { return table[i]; } // verified
//@ requires 0 <= i < 2; ensures \result == 'n' || \result == 'y';
char from_names(int i) { return names[i][0]; } // verified
//@ ensures \result == 1;
int pointer_to_const_is_mutable(void) { return cursor == table; } // refuted postcondition
void write_constant(void) { *(int *)table = 0; } // refuted read-only-write

volatile int port;
//@ ensures \result == 1;
int volatile_twice(void) { int first = port; return first == port; } // fails

//@ requires \valid((short *)v); assigns *(short *)v;
void set_some_short(void *v);
//@ ensures \result == 0;
int pun_in_contract(void) { int x = 0; set_some_short((void *)&x); return x; } // fails
//@ ensures \result == 0;
int pun_one_level_up(void) { int x = 0, *p = &x; **(short **)&p = 1; return x; } // unsupported

//@ requires \freeable(p);
void freed_in_loop(int *p) { // fails
  //@ loop assigns i;
  for (int i = 0; i < 2; i++) free(p);
}

//@ requires \valid_read(p); ensures \result == *p % 256;
unsigned char first_byte(const unsigned *p) { return *(const unsigned char *)p; } // verified
//@ requires \valid_read(p); ensures \result == *p / 256 % 256;
unsigned char wrong_byte(const unsigned *p) { return *(const unsigned char *)p; } // refuted postcondition
//@ requires \valid_read(b + (0 .. 1)); ensures \result == b[0] + 256 * b[1];
unsigned short from_bytes(const unsigned char *b) { unsigned short x; memcpy(&x, b, 2); return x; } // verified

static const struct { unsigned low : 3; int high : 5; const char *name; union word w; } mixed = { 1, -2, "n", { 0x20001 } };
//@ requires 0 <= i < 2; ensures \result == 1 - 2 + 'n' + i + 1;
int constant_with_overlaps(int i) { return mixed.low + mixed.high + *mixed.name + mixed.w.halves[i]; } // verified
//@ ensures \result == 2;
int constant_with_overlaps_wrong(void) { return mixed.high; } // refuted postcondition
