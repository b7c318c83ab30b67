#include <string.h>

struct pair { int x, y; };
struct row { int cells[2], count; };
struct padded { char c; int i; };

// A struct that is partly initialised may be copied, and the copy is no more initialised.
static int second(struct pair p) { return p.y; }
static int first(struct pair p) { return p.x; }
static struct pair half(void) { struct pair p; p.x = 1; return p; }
static struct pair forwarded(void) { return half(); }
int passed(void) { struct pair p; p.x = 1; return second(p); } // fails
int passed_rightly(void) { struct pair p; p.x = 1; return first(p); } // verified
int returned(void) { struct pair p = half(); return p.y; } // refuted uninitialized-read
int returned_twice(void) { return forwarded().y; } // refuted uninitialized-read
int returned_rightly(void) { return forwarded().x; } // verified
int chosen(int c) { struct pair a, b = {1, 2}; a.x = 1; struct pair p = c ? a : b; return p.y; } // refuted uninitialized-read
int chosen_rightly(int c) { struct pair a, b = {1, 2}; a.x = 1; struct pair p = c ? a : b; return c ? p.x : p.y; } // verified
int assigned(void) { struct pair a, b; a.x = 1; return (b = a).y; } // refuted uninitialized-read
int over_a_value(void) { struct row a, b = {0}; a.count = 1; b = a; return b.cells[0]; } // refuted uninitialized-read
int over_a_parameter(struct pair p) { struct pair a; a.x = 1; p = a; return p.y; } // refuted uninitialized-read
int into_a_list(void) { struct pair a; a.x = 1; struct pair all[1] = {a}; return all[0].y; } // refuted uninitialized-read
int through_a_pointer(void) { struct pair a, b, *p = &a; a.x = 1; b = *p; return b.y; } // refuted uninitialized-read
int by_memcpy(void) { int x, y = 0; memcpy(&y, &x, sizeof x); return y; } // refuted uninitialized-read

int other_bit_field(void) { struct { int a : 3, b : 3; } v; v.a = 1; return v.b; } // fails
int both_bit_fields(void) { struct { int a : 3, b : 3; } v; v.a = 1; v.b = 2; return v.a + v.b; } // verified
int own_list(void) { int a[2] = {a[1], 1}; return a[0]; } // unsupported

// Padding is no member, so it may be read.
int bytewise(void) { // verified
  struct padded a, b;
  a.c = 1, a.i = 2;
  b = a;
  return ((char *)&b)[1];
}
int member_bytewise(void) { struct padded a[2]; a[1].c = 1; return ((char *)a)[12]; } // refuted uninitialized-read

int lost_in_a_loop(void) { // fails
  struct pair a = {0, 0}, u, *p = &a;
  int r = u.x = 0;
  //@ loop assigns i, a, r;
  for (int i = 0; i < 2; i++) { r = p->y; *p = u; }
  return r;
}
void filled_in_a_loop(void) { // verified
  struct pair all[4];
  for (int i = 0; i < 4; i++) { struct pair p; p.x = p.y = i; all[i] = p; }
}
