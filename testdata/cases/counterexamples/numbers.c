/*@ ensures \result <==> \exists integer k; 0 <= k < 32 && x == 1 << k; */
int power_of_two_admits_zero(unsigned x) { return (x & (x - 1)) == 0; }

/*@ ensures \result == (x & y) + (x ^ y) / 2; */
unsigned mean_by_or(unsigned x, unsigned y) { return (x | y) + ((x ^ y) >> 1); }

/*@ requires 0 <= n <= 1000000;
    ensures \result * \result <= n < (\result + 1) * (\result + 1); */
int root_rounds_up(int n) {
  int r = 0;
  while (r * r < n) r++;
  return r;
}

/*@ requires \is_finite(a) && \is_finite(b) && a <= b;
    ensures a <= \result <= b; */
double midpoint_overflows(double a, double b) { return (a + b) / 2; }

/*@ ensures \result == x; */
int through_float(int x) { return (long)(float)x; }

/*@ requires 0 <= m <= 100 && 0 <= n <= 100;
    requires \valid_read(a + (0 .. m * n - 1)) && \valid(t + (0 .. m * n - 1));
    requires \separated(a + (0 .. m * n - 1), t + (0 .. m * n - 1));
    ensures \forall integer i, j; 0 <= i < m && 0 <= j < n ==> t[j * m + i] == a[i * n + j]; */
void transpose_as_square(const int *a, int *t, int m, int n) {
  for (int i = 0; i < m && i < n; i++)
    for (int j = 0; j < n; j++) t[j * m + i] = a[i * n + j];
}

int table[64];

/*@ ensures \forall integer k; 0 <= k < 64 ==> table[k] == k; */
void constant_trip(void) {
  for (int i = 0; i < 64; i++) table[i] = i & 31;
}

/*@ requires 40 <= n <= 100 && \valid(a + (0 .. n - 1));
    ensures \forall integer k; 0 <= k < n ==> a[k] == 0; */
void only_large_sizes(int *a, int n) {
  for (int i = 1; i < n; i++) a[i] = 0;
}
