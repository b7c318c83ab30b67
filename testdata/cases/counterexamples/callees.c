/*@ requires 0 <= n; assigns \nothing; ensures n <= \result <= n + 3; */
int rounded_up(int n);

/*@ requires \valid(a + (0 .. n - 1)); assigns a[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> a[k] > 0; */
void fill_positive(int *a, int n);

/*@ requires 0 <= n <= 100;
    ensures \result < 50; */
int too_large_whatever_the_callee(int n) { return rounded_up(n); }

/*@ requires 1 <= n <= 100 && \valid(a + (0 .. n - 1));
    ensures \forall integer k; 0 <= k < n ==> a[k] > 0; */
void fills_one_too_few(int *a, int n) { fill_positive(a, n - 1); }

/*@ requires 0 <= n <= 100 && 0 <= m <= 100;
    ensures \result != 0; */
int margin_of_four(int n, int m) { return rounded_up(n) + 4 > rounded_up(m); }

int unspecified(void);

/*@ ensures \result > 0; */
int negative_after_any_call(int x) { unspecified(); return x; }

/*@ requires \valid(p) && \valid(q); */
int difference_of_strangers(int *p, int *q) { return p - q; }
