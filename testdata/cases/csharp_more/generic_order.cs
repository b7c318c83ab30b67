// A pure ordering on any type.

//@ pure; ensures x == y ==> !\result;
delegate bool Before<T>(T x, T y);

class Item { public readonly int Rank; public Item(int rank) { Rank = rank; } }

static class Choice
{
    //@ requires before != null; assigns \nothing; ensures (\result == a || \result == b) && (\result == a ==> !before(b, a) || a == b);
    public static T First<T>(T a, T b, Before<T> before) { return before(b, a) ? b : a; }

    //@ ensures \result == 2;
    public static int Numbers() { return First(5, 2, (x, y) => x < y); }

    public static Before<long> Loose() { return (x, y) => x <= y; }
}
