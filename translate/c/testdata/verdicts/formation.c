int a[4];

int *just_past(void) { return a + 4; } // verified
int *beyond(void) { return a + 5; } // refuted pointer-range
int *element_beyond(void) { return &a[5]; } // refuted pointer-range
int *element_just_past(void) { return &a[4]; } // verified
void before(void) { int *p = a; p--; } // refuted pointer-range
int there_and_back(void) { return *(a + 6 - 4); } // refuted pointer-range
int *from_null(void) { int *p = 0; return p + 0; } // refuted pointer-range
//@ requires n >= 0 && \valid(p + (0 .. n));
int *within(int *p, int n) { p += n; return p; } // verified
