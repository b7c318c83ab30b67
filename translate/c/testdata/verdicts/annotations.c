#define LIMIT 3
//@ ensures \result == LIMIT;
int before_redefinition(void) { return 3; } // verified
#undef LIMIT
#define LIMIT 4
//@ ensures \result == LIMIT;
int after_redefinition(void) { return 3; } // refuted postcondition

//@ ensures \result == 10;
int line_number(void) { return __LINE__; } // verified

/*@C
  manual_page - is not an annotation
@*/
int manual_page(void) { return 0; } // verified

#define RETURN(x) return x
void before_a_macro(int x) { /*@ assert x > 0; */ RETURN(); } // refuted assertion

#define CHECK_BELOW(x, n) /@ assert x < n; @/
void in_a_macro(int y) { if (y < 2) { /*@ ghost CHECK_BELOW(y, 2); */ } } // verified
void in_a_macro_wrong(int y) { if (y < 2) { /*@ ghost CHECK_BELOW(y, 1); */ } } // refuted assertion

//@ ghost int calls;
//@ requires calls < 9 && w > x; assigns calls; ensures calls == \old(calls) + 1;
void witnessed(int x) /*@ ghost (int w) */ { /*@ ghost calls++; */ } // verified
//@ requires calls == 0;
void good_witness(void) { witnessed(1) /*@ ghost (2) */; } // verified
//@ requires calls == 0;
void bad_witness(void) { witnessed(1) /*@ ghost (1) */; } // refuted precondition

//@ ensures \result == (c ? 1 : 0);
int ghost_takes_no_branch(int c) { // verified
  //@ ghost int g = 0;
  int r = 0;
  if (c) /*@ ghost g++; */ r = 1;
  //@ assert g == r;
  return r;
}

//@ requires first > 0; ensures \result > 0;
int renamed(int first, int second);
int renamed(int second, int first) { return second; } // verified

//@ ensures \result >= 0;
int twice_specified(int x);
//@ ensures \result > 0;
int twice_specified(int x) { return x > 0; } // refuted postcondition

/*@ logic integer bad(integer n) = bad(n) + 1; */
//@ ensures bad(0) == 0;
void rests_on_no_definition(void) {} // fails
