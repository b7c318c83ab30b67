//@ requires x > 0; ensures \result > 0;
int environment(int x) { int y = x; return y; }

//@ requires 0 < b < a; ensures \result > 1 && \result > b - 2;
int split(int a, int b) { return a; }

//@ ensures \result == 1;
int resolve(void) { int x = 1, y = 2; return x; }

void arithmetic(int a, int b) { /*@ assert (a + b) * (a - b) + b * b == a * a; */ }

//@ requires 0 <= x <= 10; ensures \result <= 11;
int ranges(int x, int c) { if (c) x = x + 1; return x; }

//@ predicate small(integer x) = 0 <= x < 10;
//@ requires small(x); ensures \result < 10;
int unfold(int x) { return x; }

/*@ requires \forall integer k; 0 <= k < n ==> a[k] > k;
    requires 0 <= i < n; */
void instantiate(int *a, int n, int i) { /*@ assert a[i] > 0; */ }

//@ requires 0 <= i < m && 0 <= j < n;
void pairs(int i, int j, int m, int n) { /*@ assert i + j * m < m * n; */ }
