/* Loops with written invariants. -DSHORT makes each stop one step early. */
#ifdef SHORT
#define UP_TO(x, y) ((x) < (y))
#else
#define UP_TO(x, y) ((x) <= (y))
#endif
#define SORTED n >= 0 && \valid_read(a + (0 .. n-1)) && \forall integer p, q; 0 <= p <= q < n ==> a[p] <= a[q]
/*@ requires SORTED; ensures \result >= 0 ==> a[\result] == key;
    ensures \result < 0 ==> \forall integer k; 0 <= k < n ==> a[k] != key; */
int search(int *a, int n, int key) {
  int lo = 0, hi = n - 1;
  /*@ loop invariant 0 <= lo <= hi + 1 <= n;
      loop invariant \forall integer k; (0 <= k < lo || hi < k < n) ==> a[k] != key; */
  while (UP_TO(lo, hi)) { int mid = lo + (hi - lo) / 2; if (a[mid] == key) return mid; if (a[mid] < key) lo = mid + 1; else hi = mid - 1; }
  return -1;
}
/*@ requires n >= 0 && \valid(d + (0 .. n-1)) && \valid_read(s + (0 .. n-1)) && \separated(d + (0 .. n-1), s + (0 .. n-1));
    assigns d[0 .. n-1]; ensures \forall integer k; 0 <= k < n ==> d[k] == s[k]; */
void copy(int *d, const int *s, int n) {
  /*@ loop invariant 0 <= i <= n; loop invariant \forall integer k; 0 <= k < i ==> d[k] == s[k]; loop assigns i, d[0 .. n-1]; */
  for (int i = 0; UP_TO(i, n - 1); i++) d[i] = s[i];
}
