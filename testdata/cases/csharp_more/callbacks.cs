// Delegates, closures and events.
using System;

/*@ requires x >= 0;
    assigns \nothing;
    ensures \result >= x;
    signals (OverflowException) \true; */
delegate int Grow(int x);

/*@ assigns x;
    ensures x == 0; */
delegate void Reset(ref int x);

class Callbacks
{
    int hits;
    public event Action<int> Changed;

    public static Grow Checked() { return x => checked(x * 2); }

    public static Grow Unchecked() { return x => x * 2; }

    public static Grow Dividing() { return x => x + 0 / x; }

    public Grow Counting() { return x => { hits++; return x; }; }

    //@ assigns \nothing;
    public static Reset Clearing() { return (ref int x) => x = 0; }

    //@ requires r != null; ensures \result == 0;
    public static int Use(Reset r) { int v = 5; r(ref v); return v; }

    //@ requires g != null; signals (OverflowException) \true;
    public static int Negative(Grow g) { return g(-1); }

    //@ requires g != null;
    public static int Unguarded(Grow g) { return g(1); }

    public static Grow Shifting() { int step = 0; Grow g = x => x == 0 ? step : x; step = -1; return g; }

    //@ ensures \result == 3;
    public static int Shared()
    {
        int n = 0;
        Action bump = () => n++;
        Func<int> read = () => n;
        bump(); bump(); bump();
        return read();
    }

    static Func<int> Counter() { int n = 0; return () => ++n; }

    //@ ensures \result == 21;
    public static int Separate()
    {
        Func<int> a = Counter(), b = Counter();
        a();
        return a() * 10 + b();
    }

    //@ ensures \result == 2;
    public static int LastWins() { Func<int> f = () => 1; f += () => 2; return f(); }

    //@ ensures hits == 1;
    public void Interrupted()
    {
        hits = 0;
        Action a = () => hits++;
        a += () => throw new InvalidOperationException();
        a += () => hits++;
        try { a(); } catch (InvalidOperationException) { }
    }

    //@ requires Changed == null; assigns \nothing;
    public void Quiet() { Changed?.Invoke(1); }

    //@ ensures hits == 0; signals (Exception) \true;
    public void Raise() { hits = 0; Changed?.Invoke(1); }

    //@ ensures \result == 0;
    public static int Bound()
    {
        var first = new Callbacks();
        var other = first;
        Func<int> f = other.Hits;
        other = new Callbacks { hits = 4 };
        return f();
    }

    int Hits() { return hits; }

    //@ ensures \result;
    public bool Equal() { Func<int> f = Hits, g = Hits, h = new Callbacks().Hits; return f == g && f != h; }

    static T Twice<T>(Func<T, T> f, T x) { return f(f(x)); }

    //@ requires 0 <= x <= 100; ensures \result == x + 6;
    public static int Inferred(int x) { return Twice(v => v + 3, x); }

    public static void Fire(Action a) { a(); }
}
