// Nothing that rests on a definition with no solution is verified.
//@ logic integer more(integer x) = more(x) + 1;

//@ ensures more(x) == more(x) + 1;
void rests_on_no_solution(int x) {}

//@ lemma itself: \forall integer x; x < 5;
