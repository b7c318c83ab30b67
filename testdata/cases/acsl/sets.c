/* Ranges and sets in frames and in claims about memory. A name that ends in _wrong must not verify. */
struct item { int key; char mark; double weight; };
struct flags { unsigned low : 3; int high : 4; };
int grid[4][5];

/*@ requires n > 2 && \valid(v + (0 .. n-1)); assigns v[0 .. n-1].key; ensures v[1].mark == \old(v[1].mark); */
void keys(struct item *v, int n) { v[0].key = v[n - 1].key = 0; }

/*@ requires n > 2 && \valid(v + (0 .. n-1)); assigns v[0 .. n-1].key; */
void keys_wrong(struct item *v, int n) { v[1].mark = 0; }

/*@ requires n > 2 && \valid(v + (0 .. n-1)); ensures v[1].mark == \old(v[1].mark) && v[n].key == \old(v[n].key); */
void keys_kept(struct item *v, int n) { keys(v, n); }

/*@ requires \valid(a + (0 .. 9)); assigns a[2 * (0 .. 4)]; */
void evens(int *a) { a[0] = a[8] = 0; }

/*@ requires \valid(a + (0 .. 9)); assigns a[2 * (0 .. 4)]; */
void evens_wrong(int *a) { a[3] = 0; }

/*@ requires 0 <= j < 5; assigns grid[..][j]; */
void column(int j) { grid[0][j] = grid[3][j] = 1; }

/*@ requires 0 <= j < 5; assigns grid[..][j]; */
void column_wrong(int j) { grid[1][0] = 1; }

/*@ requires \valid(rows + (0 .. 1)) && \valid(rows[0 .. 1] + (0 .. 2)); assigns rows[0 .. 1][0 .. 2]; */
void jagged(long **rows) { rows[1][2] = 0; }

/*@ requires \valid(rows + (0 .. 1)) && \valid(rows[0 .. 1] + (0 .. 2)); assigns rows[0 .. 0][0 .. 2]; */
void jagged_wrong(long **rows) { rows[1][2] = 0; }

/*@ requires \valid(a + (0 .. 5)); assigns { a[k] | integer k; 0 <= k < 6 && k != 3 }; */
void holes(int *a) { a[2] = a[4] = 0; }

/*@ requires \valid(a + (0 .. 5)); assigns { a[k] | integer k; 0 <= k < 6 && k != 3 }; */
void holes_wrong(int *a) { a[3] = 0; }

/*@ requires \valid(a + (0 .. n-1)); assigns a[0 .. n-1]; */
void empty_wrong(int *a, int n) { a[0] = 0; }

/*@ requires p == \null || \valid(p); assigns p != \null ? *p : \nothing; */
void optional(int *p) { if (p) *p = 0; }

/*@ requires \valid(p) && \valid(q);
    behavior left: assumes side; assigns *p;
    behavior right: assumes !side; assigns *q;
    complete behaviors; */
void either(int *p, int *q, int side) { *(side ? p : q) = 0; }

/*@ requires \valid(p) && \valid(q); assigns *p, *q; behavior left: assumes side; assigns *p; */
void either_wrong(int *p, int *q, int side) { *q = 0; }

/*@ requires \valid(p) && \valid(q); behavior left: assumes side; assigns *p; */
void partly(int *p, int *q, int side) { if (!side) *q = 0; }

/*@ requires \valid(p) && \valid(q) && \separated(p, q); ensures *q == \old(*q); */
void partly_used(int *p, int *q) { partly(p, q, 1); }

/*@ requires \valid(p) && \valid(q) && \separated(p, q); ensures *q == \old(*q); */
void partly_used_wrong(int *p, int *q) { partly(p, q, 0); }

/*@ requires \valid(p) && n > 0 && \separated(p, a + (0 .. n-1)) && \valid(a + (0 .. n-1)); ensures a[n-1] == \old(a[n-1]); */
void apart(int *p, int *a, int n) { *p = 0; }

/*@ requires \valid(p) && n > 0 && \separated(p, a + (0 .. n-2)) && \valid(a + (0 .. n-1)); ensures a[n-1] == \old(a[n-1]); */
void apart_wrong(int *p, int *a, int n) { *p = 0; }

/*@ requires \valid(a + (0 .. 3));
    ensures \base_addr(\result) == \base_addr(a) && \offset(\result) == \offset(a) + 8 && \result - a == 2 && a < \result;
    ensures \result \in a + (1 .. 2) && \block_length(a) >= 16; */
int *third(int *a) { return a + 2; }

/*@ requires \valid(f); assigns f->high; ensures f->high == -3 && f->low == \old(f->low); */
void bits(struct flags *f) { f->high = -3; }

/*@ requires \valid(to) && \valid_read(from) && \is_finite(from->weight); ensures *to == \old(*from); */
void copy(struct item *to, const struct item *from) { *to = *from; }

/*@ requires \valid(to) && \valid_read(from); ensures *to == \old(*from); */
void copy_wrong(struct item *to, const struct item *from) { to->key = from->key; to->weight = from->weight; }
