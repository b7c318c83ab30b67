// Constructor chains, subclass invariants, nested types and indexers.
using System;

class Range
{
    protected int low, high = 10;
    //@ invariant low <= high;

    //@ ensures low == 0 && high == 10;
    public Range() : this(0) { }

    //@ requires start <= 10; ensures low == start && high == \old(high) + 10;
    protected Range(int start) { low = start; }

    public void Collapse() { high = low; }

    public void Widen() { if (high < int.MaxValue) high++; }
}

class Proper : Range
{
    //@ invariant low < high;

    public Proper() : base(3) { }

    //@ ensures \result > 0;
    public long Width() { return (long)high - low; }
}

class Unset
{
    int size;
    //@ invariant size > 0;
}

class Pair
{
    Pair other;
    int n;

    //@ requires p != null && p.other != null; ensures n == 1 && p.n == 2;
    public Pair(Pair p) { n = 1; p.other.n = 2; p.n = 2; }
}

class Grid
{
    readonly int[] cells = new int[6];
    //@ invariant cells != null;

    public int this[int row, int column]
    {
        //@ requires 0 <= row < 2 && 0 <= column < 3; assigns \nothing; ensures \result == cells[3 * row + column];
        get { return cells[3 * row + column]; }
        //@ requires 0 <= row < 2 && 0 <= column < 3; assigns cells[3 * row + column]; ensures cells[3 * row + column] == value;
        set { cells[3 * row + column] = value; }
    }

    //@ ensures \result == 5;
    public int Stored() { this[1, 2] = 5; this[0, 0] = 6; return this[1, 2]; }

    public void Outside() { this[2, 0]++; }

    enum State { Off, On }
    class Cursor { public State state; public static int Peek() { return secret; } }
    const int secret = 4;

    //@ ensures \result == 5;
    public static int Nested() { var c = new Cursor { state = State.On }; return Cursor.Peek() + (int)c.state; }
}

class Countdown
{
    int left = 2;
    public Walker GetEnumerator() { return new Walker { left = left }; }
    public struct Walker { public int left; public bool MoveNext() { return left-- > 0; } public int Current { get { return left; } } }

    //@ ensures \result == 3;
    public static int Sum() { int sum = 0; foreach (int v in new Countdown()) sum += v; return sum; }
}

class Button
{
    Action handlers;
    public int subscriptions;
    public event Action Pressed { add { subscriptions++; handlers += value; } remove { subscriptions--; handlers -= value; } }

    //@ ensures \result == 1;
    public static int Subscribe()
    {
        var b = new Button();
        Action nothing = delegate { };
        b.Pressed += nothing;
        b.Pressed += () => b.subscriptions = 1;
        b.Pressed += nothing;
        b.Pressed -= nothing;
        b.handlers();
        return b.subscriptions;
    }
}
