/*@ requires 0 <= n <= 100 && \valid_read(a + (0 .. n * n - 1)) && \valid_read(x + (0 .. n - 1)) && \valid(y + (0 .. n - 1));
    requires \separated(y + (0 .. n - 1), a + (0 .. n * n - 1)) && \separated(y + (0 .. n - 1), x + (0 .. n - 1));
    requires \forall integer k; 0 <= k < n * n ==> -9 <= a[k] <= 9;
    requires \forall integer k; 0 <= k < n ==> -9 <= x[k] <= 9;
    ensures \forall integer i; 0 <= i < n ==> y[i] == \sum(0, n - 1, \lambda integer j; a[i * n + j] * x[j]); */
void product_in_fours(const int *a, const int *x, int *y, int n) {
  for (int i = 0; i < n; i++) {
    int s = 0, j = 0;
    for (; j + 4 < n; j += 4) s += a[i * n + j] * x[j] + a[i * n + j + 1] * x[j + 1] + a[i * n + j + 2] * x[j + 2];
    for (; j < n; j++) s += a[i * n + j] * x[j];
    y[i] = s;
  }
}
