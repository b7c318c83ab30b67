// A readonly field can still change under a delegate that was made during construction.

//@ pure;
delegate int Reader(int x);

static class Apply
{
    //@ requires f != null; assigns \nothing; ensures \result == f(0);
    public static int AtZero(Reader f) { return f(0); }
}

class Early
{
    readonly int k;
    public int change;

    int Get(int x) { return k; }

    // Wrong: change is 5.
    //@ ensures change == 0;
    public Early()
    {
        Reader f = Get;
        int before = Apply.AtZero(f);
        k = 5;
        change = Apply.AtZero(f) - before;
    }
}

class Captured
{
    readonly int k;
    public int change;

    // Wrong: change is 5.
    //@ ensures change == 0;
    public Captured()
    {
        Reader f = x => k;
        int before = Apply.AtZero(f);
        k = 5;
        change = Apply.AtZero(f) - before;
    }
}

class Settled
{
    readonly int k;

    public Settled(int value) { k = value; }

    int Get(int x) { return k; }

    //@ ensures \result == 0;
    public int Change()
    {
        Reader f = Get;
        int before = Apply.AtZero(f);
        return Apply.AtZero(f) - before;
    }
}
