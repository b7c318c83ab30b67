/* Column-major storage with a leading dimension. Doubles are exact reals here. */
#include "arrays.h"

/*@ predicate matrix(double *a, integer m, integer n, integer ld) =
      0 <= m <= ld <= 1000 && 0 <= n <= 1000 && \valid(a + (0 .. n*ld - 1));
    predicate scaled{L1, L2}(double *a, integer m, integer n, integer ld, real c) =
      \forall integer i, j; 0 <= i < ld && 0 <= j < n ==>
        \at(a[i + j*ld], L2) == (i < m ? c : 1) * \at(a[i + j*ld], L1); */

// verified: by rows, against the storage order, and backwards
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_rows(double *a, int m, int n, int ld, double c) {
  for (int i = m - 1; i >= 0; i--)
    for (int j = n - 1; j >= 0; j--) a[i + j * ld] *= c;
}

// verified: a pointer to the column moves
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_pointers(double *a, int m, int n, int ld, double c) {
  for (int j = n; j > 0; j--, a += ld) {
    double *p = a;
    for (int i = 0; i < m; i++) *p++ *= c;
  }
}

// refuted: the pointer is not moved past the padding: m=1, ld=2, n=2
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_unpadded(double *a, int m, int n, int ld, double c) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) *a++ *= c;
}

// verified: one flat loop that divides its index
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_flat(double *a, int m, int n, int ld, double c) {
  for (int k = 0; k < m * n; k++) a[k % m + k / m * ld] *= c;
}

// verified: one flat loop that steps a row and a column
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_odometer(double *a, int m, int n, int ld, double c) {
  int i = 0, j = 0;
  for (int k = 0; k < m * n; k++) {
    a[i + j * ld] *= c;
    if (++i == m) {
      i = 0;
      j++;
    }
  }
}

/*@ requires reals(x, n); assigns x[0 .. n-1];
    ensures \forall integer k; 0 <= k < n ==> x[k] == c * \old(x[k]); */
void scal(int n, double c, double *x);

// verified: a library call for each column, or one for all where there is no padding
/*@ requires matrix(a, m, n, ld); assigns a[0 .. n*ld - 1];
    ensures scaled{Pre, Here}(a, m, n, ld, c); */
void scale_by_library(double *a, int m, int n, int ld, double c) {
  if (ld == m) scal(m * n, c, a);
  else
    for (int j = 0; j < n; j++) scal(m, c, a + j * ld);
}

// verified: the lower triangle
/*@ requires matrix(a, n, n, ld); assigns a[0 .. n*ld - 1];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < n ==> a[i + j*ld] == (i > j ? 0 : \old(a[i + j*ld])); */
void keep_upper(double *a, int n, int ld) {
  for (int j = 0; j < n; j++)
    for (int i = j + 1; i < n; i++) a[i + j * ld] = 0;
}

// verified: each column is cleared, and then gets its diagonal entry
/*@ requires matrix(a, n, n, ld); assigns a[0 .. n*ld - 1];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < n ==> a[i + j*ld] == (i == j ? 1 : 0); */
void identity(double *a, int n, int ld) {
  for (int j = 0; j < n; j++) {
    for (int i = 0; i < n; i++) a[i + j * ld] = 0;
    a[j * (ld + 1)] = 1;
  }
}

// verified: two leading dimensions
/*@ requires matrix(a, m, n, lda) && matrix(b, n, m, ldb) && \separated(a + (0 .. n*lda - 1), b + (0 .. m*ldb - 1));
    assigns b[0 .. m*ldb - 1];
    ensures \forall integer i, j; 0 <= i < m && 0 <= j < n ==> b[j + i*ldb] == \old(a[i + j*lda]); */
void transpose(double *a, double *b, int m, int n, int lda, int ldb) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) b[j + i * ldb] = a[i + j * lda];
}

// verified: swaps across the diagonal
/*@ requires matrix(a, n, n, ld); assigns a[0 .. n*ld - 1];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < n ==> a[i + j*ld] == \old(a[j + i*ld]); */
void transpose_in_place(double *a, int n, int ld) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < j; i++) {
      double held = a[i + j * ld];
      a[i + j * ld] = a[j + i * ld];
      a[j + i * ld] = held;
    }
}

/*@ predicate operands(double *a, double *x, double *y, integer m, integer n, integer ld) =
      matrix(a, m, n, ld) && reals(x, n) && reals(y, m) &&
      \separated(y + (0 .. m-1), a + (0 .. n*ld - 1)) && \separated(y + (0 .. m-1), x + (0 .. n-1)); */

// verified: a dot product for each row
/*@ requires operands(a, x, y, m, n, ld); assigns y[0 .. m-1];
    ensures \forall integer i; 0 <= i < m ==> y[i] == \sum(0, n - 1, \lambda integer k; \old(a[i + k*ld] * x[k])); */
void multiply_by_rows(double *a, double *x, double *y, int m, int n, int ld) {
  for (int i = 0; i < m; i++) {
    y[i] = 0;
    for (int j = 0; j < n; j++) y[i] += a[i + j * ld] * x[j];
  }
}

// verified: every cell accumulates over the outer loop
/*@ requires operands(a, x, y, m, n, ld); assigns y[0 .. m-1];
    ensures \forall integer i; 0 <= i < m ==> y[i] == \sum(0, n - 1, \lambda integer k; \old(a[i + k*ld] * x[k])); */
void multiply_by_columns(double *a, double *x, double *y, int m, int n, int ld) {
  for (int i = 0; i < m; i++) y[i] = 0;
  for (int j = 0; j < n; j++) {
    double weight = x[j];
    for (int i = 0; i < m; i++) y[i] += weight * a[i + j * ld];
  }
}

// refuted: the first column initialises, so n=0 leaves y
/*@ requires operands(a, x, y, m, n, ld); assigns y[0 .. m-1];
    ensures \forall integer i; 0 <= i < m ==> y[i] == \sum(0, n - 1, \lambda integer k; \old(a[i + k*ld] * x[k])); */
void multiply_no_columns(double *a, double *x, double *y, int m, int n, int ld) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) y[i] = (j == 0 ? 0 : y[i]) + x[j] * a[i + j * ld];
}

// verified: the same with at least one column
/*@ requires operands(a, x, y, m, n, ld) && n > 0; assigns y[0 .. m-1];
    ensures \forall integer i; 0 <= i < m ==> y[i] == \sum(0, n - 1, \lambda integer k; \old(a[i + k*ld] * x[k])); */
void multiply_first_column(double *a, double *x, double *y, int m, int n, int ld) {
  for (int j = 0; j < n; j++)
    for (int i = 0; i < m; i++) y[i] = (j == 0 ? 0 : y[i]) + x[j] * a[i + j * ld];
}

// verified: three loops
/*@ requires matrix(a, n, n, n) && matrix(b, n, n, n) && matrix(c, n, n, n);
    requires \separated(c + (0 .. n*n - 1), a + (0 .. n*n - 1)) && \separated(c + (0 .. n*n - 1), b + (0 .. n*n - 1));
    assigns c[0 .. n*n - 1];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < n ==>
      c[i + j*n] == \old(c[i + j*n]) + \sum(0, n - 1, \lambda integer k; \old(a[i + k*n] * b[k + j*n])); */
void add_product(double *a, double *b, double *c, int n) {
  for (int j = 0; j < n; j++)
    for (int k = 0; k < n; k++)
      for (int i = 0; i < n; i++) c[i + j * n] += a[i + k * n] * b[k + j * n];
}

// verified: two loops by rows, against one flat sum
/*@ requires matrix(a, m, n, m); assigns \nothing;
    ensures \result == \sum(0, m*n - 1, \lambda integer k; a[k] * a[k]); */
double sum_of_squares(double *a, int m, int n) {
  double s = 0;
  for (int i = 0; i < m; i++)
    for (int j = 0; j < n; j++) s += a[i + j * m] * a[i + j * m];
  return s;
}

// verified: the greatest entry of each column, and the first row that has it
/*@ requires matrix(a, m, n, ld) && m > 0 && \valid(top + (0 .. n - 1)) && \valid(at + (0 .. n - 1));
    requires \base_addr(a) != \base_addr(top);
    assigns top[0 .. n - 1], at[0 .. n - 1];
    ensures \forall integer i; 0 <= i < n ==> 0 <= at[i] < m && a[at[i] + i*ld] == top[i];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < at[i] ==> a[j + i*ld] < top[i]; */
void column_maxima(const double *a, int m, int n, int ld, double *top, int *at) {
  for (int i = 0; i < n; i++) {
    top[i] = a[i * ld];
    at[i] = 0;
    for (int j = 1; j < m; j++)
      if (a[j + i * ld] > top[i]) top[i] = a[j + i * ld], at[i] = j;
  }
}

// refuted: a tie moves the index on: m=2, n=1, a={0, 0}
/*@ requires matrix(a, m, n, ld) && m > 0 && \valid(top + (0 .. n - 1)) && \valid(at + (0 .. n - 1));
    requires \base_addr(a) != \base_addr(top);
    assigns top[0 .. n - 1], at[0 .. n - 1];
    ensures \forall integer i, j; 0 <= i < n && 0 <= j < at[i] ==> a[j + i*ld] < top[i]; */
void column_maxima_ties(const double *a, int m, int n, int ld, double *top, int *at) {
  for (int i = 0; i < n; i++) {
    top[i] = a[i * ld];
    at[i] = 0;
    for (int j = 1; j < m; j++)
      if (a[j + i * ld] >= top[i]) top[i] = a[j + i * ld], at[i] = j;
  }
}

// verified: rows from a list, which may repeat
/*@ requires matrix(a, m, n, ld) && 0 <= count && \valid_read(rows + (0 .. count - 1));
    requires \forall integer k; 0 <= k < count ==> 0 <= rows[k] < m;
    assigns a[0 .. n*ld - 1];
    ensures \forall integer i, j; 0 <= i < ld && 0 <= j < n ==>
      a[i + j*ld] == ((\exists integer k; 0 <= k < count && rows[k] == i) ? 0 : \old(a[i + j*ld])); */
void zero_listed_rows(double *a, int m, int n, int ld, const int *rows, int count) {
  for (int k = 0; k < count; k++)
    for (int j = 0; j < n; j++) a[rows[k] + j * ld] = 0;
}

// verified: the greatest modulus, compared with the modulus of the best so far
/*@ requires 0 < n <= 1000 && \valid_read(a + (0 .. n - 1)); assigns \nothing;
    ensures \result == \max(0, n - 1, \lambda integer k; \abs(a[k])); */
double greatest_modulus(const double *a, int n) {
  double top = a[0] < 0 ? -a[0] : a[0];
  for (int k = 1; k < n; k++) {
    double size = a[k] < 0 ? -a[k] : a[k];
    if ((top < 0 ? -top : top) < size) top = size;
  }
  return top;
}
