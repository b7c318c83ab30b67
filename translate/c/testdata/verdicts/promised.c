//@ requires \valid(a + (0 .. 1)); assigns a[0 .. 1]; ensures \initialized(a);
void gives_first(int *a);
int first(void) { int a[2]; gives_first(a); return a[0]; } // verified
int second(void) { int a[2]; gives_first(a); return a[1]; } // fails
void goes_on(void) { int a[2]; gives_first(a); /*@ assert \false; */ } // refuted assertion

//@ requires \valid(p); assigns *p; ensures \result == 0 ==> \initialized(p);
int gives_on_success(int *p);
int on_success(void) { int x; return gives_on_success(&x) ? 0 : x; } // verified
int regardless(void) { int x; gives_on_success(&x); return x; } // fails

//@ requires \valid(p); assigns *p; ensures \initialized(p);
void does_nothing(int *p) {} // verified
int after_nothing(void) { int x; does_nothing(&x); return x; } // fails

//@ requires \valid(p) && \initialized(p); assigns *p;
void needs_value(int *p);
void has_no_value(void) { int x; needs_value(&x); } // refuted precondition
