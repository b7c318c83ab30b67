#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

/*@ requires b != 0 && -9 <= a <= 9 && -9 <= b <= 9;
    ensures \result == a / b * b + a % b && \result == a; */
int division_identity(int a, int b) { return a / b * b + a % b; } // verified

//@ ensures \result == 1;
int division_signs(void) { // verified
  int p = 7, n = -7, two = 2, minus = -2;
  //@ assert p / two == 3 && n / two == -3 && p / minus == -3 && n / minus == 3;
  //@ assert p % two == 1 && n % two == -1 && p % minus == 1 && n % minus == -1;
  return p / two == 3 && n / two == -3 && p / minus == -3 && n / minus == 3 &&
         p % two == 1 && n % two == -1 && p % minus == 1 && n % minus == -1;
}

//@ requires x == -7; ensures \result == -4;
int division_floored(int x) { return x / 2; } // refuted postcondition

int remainder_overflows(int a, int b) { return b ? a % b : 0; } // refuted signed-overflow
unsigned by_zero(unsigned a, unsigned b) { return a % b; } // refuted division-by-zero
int negation(int x) { return -x; } // refuted signed-overflow
void increment(int x) { x++; } // refuted signed-overflow
void increment_char(signed char c) { c++; } // verified

//@ ensures \false;
void false_after_narrowing(long x) { signed char c = x; short s = x; int i = x; } // refuted postcondition

//@ requires x < 0; ensures \false;
void false_after_widening(int x) { unsigned long u = x; bool b = x; uint8_t c = x; } // refuted postcondition

//@ requires n < 32;
unsigned shift_negative(int n) { return 1u << n; } // refuted shift
//@ requires n >= 0;
long shift_far(long x, int n) { return x >> n; } // refuted shift
int shift_into_sign(void) { return 1 << 31; } // refuted shift
//@ requires 0 <= n < 64;
long shift_in_range(long x, int n) { return x >> n; } // verified
//@ ensures \result == -4;
int shift_arithmetic(void) { int x = -7; return x >> 1; } // verified

//@ ensures \result == (x != 0 ? 1 : 0);
int to_bool(long x) { bool b = x; return b; } // verified
//@ ensures \result == 255 - c;
int complement(uint8_t c) { return (uint8_t)~c; } // verified
//@ ensures \result == -1;
int high_character(void) { return '\xff'; } // verified

enum colour { RED, GREEN = 5, BLUE };
//@ ensures \result == BLUE && BLUE == 6;
int next_colour(void) { return GREEN + 1; } // verified
//@ ensures \result <= BLUE;
int any_colour(enum colour c) { return c; } // refuted postcondition

//@ ensures \result == 16 + 4 + 8;
int sizes(int x, int a[3]) { int b[4]; return sizeof b + sizeof(x++) + sizeof a; } // verified

int truncate_large(void) { double d = 0x1p31; return d; } // refuted float-to-integer
//@ ensures \result == -2;
int truncate_negative(void) { double d = -2.75; return d; } // verified

struct flags { unsigned low : 3; int delta : 4; unsigned on : 1; char tail; };
//@ requires \valid(f); assigns *f; ensures \result == 1 && f->low == 1;
int bit_field_wraps(struct flags *f) { f->low = 9; return f->low; } // verified
//@ ensures \result == -8 + 5 + 7;
int bit_fields_apart(void) { // verified
  struct flags f = { .low = 5, .tail = 7 };
  f.delta = 8;
  return f.delta + f.low + f.on + f.tail;
}
//@ ensures \result == 0;
int bit_field_promotes(void) { struct flags f = { 0 }; return f.low - 1 < 0; } // refuted postcondition
