#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct row { int cells[2]; };
struct holder { int *p; };

// Unnamed objects end too.
int conditional_literal(int c) { int z = 0, *p; { p = c ? &(int){1} : &z; } return *p; } // refuted dangling-pointer
int live_literal(int c) { int z = 0, *p = c ? &(int){1} : &z; return *p; } // verified
static struct row made(void) { struct row r = {{1, 2}}; return r; }
int temporary(void) { int *p = made().cells; return *p; } // refuted dangling-pointer
//@ ensures \result == 2;
int live_temporary(void) { return made().cells[1]; } // verified

// Members and elements must be sequenced as variables are.
//@ requires \valid(p) && *p == 0;
int twice_behind_pointer(int *p) { return (*p)++ + (*p)++; } // refuted unsequenced
int twice_a_member(void) { struct { int x, y; } v = {0}; return v.x++ + v.x++; } // refuted unsequenced
int two_members(void) { struct { int x, y; } v = {0}; return v.x++ + v.y++; } // verified
void own_element(void) { int a[1] = {0}; a[0] = a[0]++; } // refuted unsequenced

// One void pointer may be seen as two types.
//@ requires \valid((long *)v); ensures \result == 1;
int two_views(void *v) { int *a = v; short *b = v; *a = 1; *b = 2; return *a; } // refuted postcondition

// A format says which memory is used.
void prints_null(void) { printf("%d %s", 1, (char *)0); } // refuted out-of-bounds
void prints_unended(void) { char s[1] = {'a'}; printf("%5s", s); } // refuted out-of-bounds
void prints_prefix(void) { char s[1] = {'a'}; printf("%.1s %.*s %% %p %s", s, 1, s, (void *)0, "b"); } // verified
//@ requires valid_read_string(s);
void prints_string(const char *s) { printf("%s\n", s); } // verified
int counts(void) { int n = 0; printf("ab%n", &n); return n; } // unsupported
void too_few(void) { printf("%d"); } // unsupported

void takes(struct holder h);
int freed_in_struct(void) { struct holder h = {calloc(1, sizeof(int))}; if (!h.p) return 0; takes(h); return *h.p; } // fails

_Noreturn static void stop(void) {}
void goes_on(void) { stop(); } // refuted unreachable

const int tentative;
//@ ensures \result == 0;
int tentative_is_zero(void) { return tentative; } // verified

// What the parser would get wrong is declined.
int of_two(int a, int b) { return a & b; } // verified
int other_signature(void) { return ((int (*)(int))of_two)(0); } // unsupported
int original;
extern int other_name __attribute__((alias("original")));
int aliased(void) { return other_name; } // unsupported
typedef int byte_mode __attribute__((mode(QI)));
int with_mode(void) { byte_mode x = 100; return x; } // unsupported
int generic_const(const int *p) { return _Generic(p, int *: 1, const int *: 2); } // unsupported
int length_in_pointer(void) { int n = 2; int (*p)[n++] = 0; return n; } // unsupported
int length_in_cast(void) { int n = 2; void *p = (int (*)[n++])0; return n; } // unsupported
int length_by_typeof(void) { int n = 2; int a[n]; n = 3; __typeof__(a) b; return sizeof b; } // unsupported

// A frame tells apart the bit-fields of one unit.
struct flags { int a : 4, b : 4; };
//@ requires \valid(p); assigns p->b;
void sets_b(struct flags *p) { p->b = 1; } // verified
//@ requires \valid(p); assigns p->a;
void sets_neighbour(struct flags *p) { p->b = 1; } // refuted frame
//@ requires \valid(p); assigns p->a;
void calls_for_neighbour(struct flags *p) { sets_b(p); } // refuted frame
//@ requires \valid(p); assigns *p;
void sets_both(struct flags *p) { p->a = 1; sets_b(p); } // verified

// An annotation sees the declarations before it, innermost first.
enum { ONE = 1 };
typedef int word;
void hidden_by_constant(void) { int n = 1; { enum { n = 2 }; /*@ assert n == 1; */ } } // refuted assertion
void hides_constant(void) { enum { n = 2 }; { int n = 1; /*@ assert n == 1; */ } } // verified
void later_constant(void) { /*@ assert ONE == 2; */ enum { ONE = 2 }; } // refuted assertion
void later_type(void) { /*@ assert sizeof(word) == 1; */ ; typedef char word; } // refuted assertion
void local_type(void) { struct s { char c[3]; }; typedef char word; /*@ assert sizeof(word) + sizeof(struct s) == 4; */ } // verified

// The order of operands matters beside a store or a free too.
int beside_a_store(void) { int x = 0, *p = &x; return x + (*p = 1); } // fails
int beside_another_store(void) { int x = 0, y = 0, *p = &y, *q = &x; return x + (*p = 1); } // verified
static int release(int *p) { free(p); return 0; }
int beside_a_free(void) { int *p = calloc(1, sizeof *p); return p ? of_two(*p, release(p)) : 0; } // fails
void break_in_test(void) { for (;;) while (({ break; 0; })) {} } // unsupported

struct { volatile int level; } device;
//@ ensures \result == 1;
int copies_volatile(void) { device.level = 1; __typeof__(device) copy = device; return *(int *)&copy; } // fails
//@ ensures \result == 1;
int generic_either(const double *p) { return _Generic(p, double *: 1, const double *: 1, default: 2); } // verified
int generic_only_const(double *p) { return _Generic(p, const double *: 1, default: 2); } // unsupported
