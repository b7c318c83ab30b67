/* Loops with no counter, whose inputs settle each test of the guard. */

static int steps(int n) {
  int count = 0;
  for (; n != 1; count++) n = n % 2 ? 3 * n + 1 : n / 2;
  return count;
}

//@ ensures \result == 16;
int collatz_of_seven(void) { return steps(7); }

//@ ensures \result == 15;
int collatz_miscounted(void) { return steps(7); }

//@ requires 0 <= x <= 1000; ensures \result == 121 * x;
int powers_of_three(int x) {
  int sum = 0;
  for (int weight = 1; weight < 100; weight *= 3) sum += weight * x;
  return sum;
}
