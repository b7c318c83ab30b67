/*@ requires 0 <= lo <= hi;
    ensures lo <= \result <= hi; */
int middle(int lo, int hi) { return lo + (hi - lo) / 2; }

/*@ requires 0 <= lo <= hi;
    ensures lo <= \result <= hi; */
int middle_overflows(int lo, int hi) { return (lo + hi) / 2; }

/*@ requires 0 <= n && \valid_read(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < \result ==> a[k] >= 0; */
int first_negative(const int *a, int n)
{
  int i = 0;
  /*@ loop invariant 0 <= i <= n;
      loop invariant \forall integer k; 0 <= k < i ==> a[k] >= 0; */
  while (i < n && a[i] >= 0) i++;
  return i;
}
