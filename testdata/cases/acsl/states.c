/* Labels, bound names and definitions. A name that ends in _wrong must not verify. */
#define STEP(x) ((x) + 1)
struct account { int id; };
typedef int count;

/*@ model struct account { integer balance; };
    predicate same{A, B}(int *a, integer n) = \forall integer k; 0 <= k < n ==> \at(a[k], A) == \at(a[k], B);
    logic integer first(int *a) = a[0];
    logic integer first(char *a) = -a[0];
    logic int *next(int *a) = a + 1;
    predicate even(integer n) = n <= 0 ? n == 0 : odd(n - 1);
    predicate odd(integer n) = n <= 0 ? \false : even(n - 1);
    axiomatic Digest { logic integer digest{L}(int *a) reads a[0 .. 1]; } */

/*@ requires \valid(a + (0 .. 3)) && k == 3; ensures same{Pre, Here}(a, k); */
void capture(int *a, int k) { a[k] = 0; }

/*@ requires \valid(a + (0 .. 3)) && k == 3; ensures same{Pre, Here}(a, k + 1); */
void capture_wrong(int *a, int k) { a[k] = 0; }

/*@ requires \valid(a + (0 .. 1)) && a[0] == 0 && a[1] == 7; ensures \let k = a[0]; \old(a[k]) == 7 && \old(first(next(a))) == 7; */
void let_now(int *a) { a[0] = 1; a[1] = 0; }

/*@ requires \valid(a + (0 .. 1)) && a[0] == 0 && a[1] == 7; ensures \old(a[a[0]]) == 7; */
void let_now_wrong(int *a) { a[0] = 1; a[1] = 0; }

/*@ requires \valid(s) && *s == 2; ensures first(s) == -2 && \result == STEP((count)-1); */
int overloaded(char *s) { return 0; }

/*@ ensures even(\result); */
int four(void) { return 4; }

/*@ ensures odd(\result); */
int four_wrong(void) { return 4; }

/*@ requires \valid(a) && \valid(x); ensures digest(a) == \old(digest(a)); */
void other_type(int *a, double *x) { *x = 0; }

/*@ requires \valid(a + (0 .. 2)); ensures digest(a) == \old(digest(a)); */
void beyond_reads(int *a) { a[2] = 0; }

/*@ requires \valid(a); ensures digest(a) == \old(digest(a)); */
void digest_wrong(int *a) { *a = 0; }

/*@ assigns a->balance; ensures a->balance == \old(a->balance) + amount; */
void deposit(struct account *a, int amount);

/*@ requires \valid(a + (0 .. 1)); assigns a[0 .. 1].balance; ensures a[0].balance + a[1].balance == \old(a[0].balance + a[1].balance); */
void transfer(struct account *a) { deposit(a, -1); deposit(a + 1, 1); }

/*@ requires \valid(a + (0 .. 1)); assigns a[0].balance; */
void transfer_wrong(struct account *a) { deposit(a + 1, 1); }

/*@ ensures \result == -7 / 2 && \result == -3 && -7 % 2 == -1 && (unsigned char)(x - x - 1) == 255; */
int truncates(int x) { return -7 / 2; }

/*@ ensures \result == x; */
double identity(double x) { return x; }

/*@ requires 0 <= x <= 0.1; ensures \result < 0.1; */
double tenth(double x) { return x; }

/*@ ensures \result == 0.1; */
double tenth_wrong(void) { return 0.1; }

/*@ requires ∀ ℤ k; 0 ≤ k < 2 ⇒ a[k] ≡ 1;
  @ requires \valid_read(a + (0 .. 1));
  @ ensures \result == \sum(0, 1, \lambda integer k; a[k]) == \numof(0, 1, \lambda integer k; a[k] > 0);
  @*/
int two(const int *a) { return a[0] + a[1]; }

/*@ requires n >= 0; behavior small: assumes n < 5; ensures \result < 5; */
int climb(int n) {
  int i = 0;
  /*@ loop invariant 0 <= i <= n && n == \at(n, LoopEntry);
      loop assigns i;
      for small: loop invariant i < 5; */
  while (i < n) {
    i++;
    //@ assert i == \at(i, LoopCurrent) + 1;
  }
  return i;
}

void checked_wrong(int x) {
  //@ admit x > 0;
  //@ check x > 1;
}
