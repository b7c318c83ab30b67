// Division, wrapping and shifts.

void truncates(void)
{
  int a = 7, b = 2;
  int q1 = a / b, q2 = -a / b, q3 = a / -b, q4 = -a / -b, r2 = -a % b, r3 = a % -b;
  //@ assert q1 == 3 && q2 == -3 && q3 == -3 && q4 == 3 && r2 == -1 && r3 == 1;
  //@ assert -7 / 2 == -3 && 7 / -2 == -3 && -7 / -2 == 3 && -7 % 2 == -1 && -7 % -2 == -1;
}

//@ ensures \result >= 0;
int euclidean_code(int x) { return x % 2; }

//@ ensures 2 * (x / 2) <= x;
void euclidean_contract(int x) {}

//@ requires x == 300;
void false_after_to_char(int x) { signed char y = (signed char)x; /*@ assert y == x; */ }

//@ requires x == -1;
void false_after_to_unsigned(int x) { unsigned y = (unsigned)x; /*@ assert y == x; */ }

//@ requires x == 70000;
void false_after_to_short(int x) { short y = (short)x; /*@ assert y == x; */ }

//@ requires n < 32;
unsigned shift_negative(unsigned x, int n) { return x << n; }

//@ requires 0 <= n <= 32;
unsigned shift_oversized(unsigned x, int n) { return x >> n; }
