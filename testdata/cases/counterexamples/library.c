#include <stdlib.h>
#include <string.h>

/*@ requires 0 <= n <= 100 && \valid(d + (0 .. n - 1)) && \valid_read(s + (0 .. n - 1));
    requires \separated(d + (0 .. n - 1), s + (0 .. n - 1));
    assigns d[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> d[k] == s[k]; */
void copy_counts_bytes(int *d, const int *s, int n) { memcpy(d, s, n); }

/*@ requires 0 <= n <= 100 && \valid(a + (0 .. n - 1));
    ensures \forall integer k; 0 <= k < n ==> a[k] == 1; */
void ones_by_memset(int *a, int n) { memset(a, 1, n * sizeof *a); }

/*@ requires 1 <= n <= 100 && \valid(a + (0 .. n - 1)); */
void shift_by_memcpy(char *a, int n) { memcpy(a, a + 1, n - 1); }

/*@ requires valid_read_string(s) && strlen(s) < 100; */
char last_char(const char *s) { return s[strlen(s) - 1]; }

/*@ requires valid_read_string(s) && strlen(s) < 100;
    ensures \result == strlen(s); */
int length_stops_at_blank(const char *s) {
  int n = 0;
  while (s[n] && s[n] != ' ') n++;
  return n;
}

/*@ requires valid_read_string(s) && strlen(s) < 100; */
char *duplicate_without_terminator(const char *s) {
  char *d = malloc(strlen(s));
  if (d) strcpy(d, s);
  return d;
}

/*@ requires 0 < n < 100; */
int sum_past_the_block(int n) {
  int *a = calloc(n, sizeof *a), s = 0;
  if (!a) return 0;
  for (int i = 0; i <= n; i++) s += a[i];
  free(a);
  return s;
}
