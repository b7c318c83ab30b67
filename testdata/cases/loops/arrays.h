/*@ predicate array(int *a, integer n) = n >= 0 && \valid(a + (0 .. n-1));
    predicate reals(double *a, integer n) = n >= 0 && \valid(a + (0 .. n-1));
    predicate small(int *a, integer n) = \forall integer k; 0 <= k < n ==> -1000 <= a[k] <= 1000; */
