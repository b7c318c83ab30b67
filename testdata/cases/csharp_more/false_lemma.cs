// Nothing that rests on a false lemma is verified.
class Wishful
{
    //@ logic integer twice(integer x) = x + x;
    //@ lemma grows: \forall integer x; twice(x) > x;

    //@ ensures twice(x) > x;
    public static void Rely(int x) { }
}
