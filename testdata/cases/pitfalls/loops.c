// What a loop may change, and what it must be shown to do.

static int next(int *p) { return ++*p < 3; }

//@ ensures \result == 0;
int changed_in_guard(int n)
{
  int x = 0;
  //@ loop invariant \true;
  while (n > 0 && x < 5 && next(&x)) {}
  return x;
}

//@ requires 0 <= n <= 9; ensures \result == 0;
int changed_after_continue(int n)
{
  int steps = 0;
  //@ loop invariant 0 <= i <= n && steps <= i;
  for (int i = 0; i < n; i++, steps++) continue;
  return steps;
}

//@ requires \valid(a + (0 .. 2)); ensures a[1] == \old(a[1]);
void written_by_moving_pointer(int *a)
{
  int *p = a;
  //@ loop invariant 0 <= i <= 3 && p == a + i;
  for (int i = 0; i < 3; i++) *p++ = 0;
}

//@ requires \valid(a) && \valid(b); ensures *a == \old(*a);
void written_by_inner_alias(int *a, int *b, int n)
{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) *b = 1;
}

void variant_wraps(unsigned n)
{
  //@ loop variant n;
  while (n != 1) n -= 2;
}

//@ requires 0 <= n < 100 && \valid(a + (0 .. n-1));
void inferred_hides_nothing(int *a, int n) { for (int i = 0; i <= n; i++) a[i] = 0; }

/*@ requires 0 <= n && \valid(a + (0 .. n-1));
    ensures \forall integer k; 0 <= k < n ==> a[k] == 5; */
void only_bounds(int *a, int n)
{
  //@ loop invariant 0 <= i <= n;
  for (int i = 0; i < n; i++) a[i] = 5;
}
