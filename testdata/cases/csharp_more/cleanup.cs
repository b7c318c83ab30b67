// Nested handlers, finally, using, filters and rethrow.
using System;

class Resource : IDisposable
{
    public int open;
    public void Dispose() { open--; }
}

class Cleanup
{
    int trace;

    //@ ensures trace == 123;
    public void Order()
    {
        trace = 0;
        try
        {
            try
            {
                try { throw new FormatException(); }
                finally { trace = trace * 10 + 1; }
            }
            catch (ArgumentException) { trace = 9; }
            finally { trace = trace * 10 + 2; }
        }
        catch (SystemException) { trace = trace * 10 + 3; }
    }

    //@ requires 0 <= n <= 100; ensures trace == (n > 3 ? 4 : n);
    public void ThroughLoop(int n)
    {
        trace = 0;
        //@ loop invariant trace == i && 0 <= i <= n && i <= 3;
        for (int i = 0; i < n; i++)
        {
            try { if (i < 3) continue; break; }
            finally { trace++; }
        }
    }

    //@ ensures \false; signals (FormatException) \true;
    public static void Replaced(int zero)
    {
        try { zero = 1 / (zero - zero); }
        finally { throw new FormatException(); }
    }

    public static void Sibling()
    {
        try { throw new FormatException(); }
        catch (FormatException) { throw new ArgumentException(); }
        catch (ArgumentException) { }
    }

    //@ requires e != null; ensures \false; signals (Exception x) x == e && trace == 1;
    public void Rethrow(Exception e)
    {
        try { throw e; }
        catch { trace = 1; throw; }
    }

    //@ ensures \false; signals (NullReferenceException) \true;
    public static void ThrowNull() { throw null; }

    //@ requires e != null; signals (ArgumentException) \true;
    public static void ThrowAny(Exception e) { throw e; }

    /*@ requires r != null && r.open == 1;
        ensures r.open == 0; signals (DivideByZeroException) r.open == 0 && d == 0; */
    public static int Using(Resource r, int d) { using (r) { return 10 / d; } }

    //@ assigns \nothing; signals (FormatException) \true;
    public void DirtyThrow(bool fail) { if (fail) { trace = 1; throw new FormatException(); } }

    //@ signals (ArgumentException) n > 0; signals (ArgumentNullException) n > 5;
    public static void Both(int n) { if (n > 0) throw new ArgumentNullException(nameof(n)); }

    static int Risky(int[] a) { return a[0]; }

    //@ ensures a == null ==> \result == -1; ensures a != null && a.Length == 0 ==> \result == -2;
    public static int Guarded(int[] a)
    {
        try { return Risky(a); }
        catch (NullReferenceException) { return -1; }
        catch (IndexOutOfRangeException) { return -2; }
    }

    //@ ensures \result == (d == 0 ? 1 : 2);
    public static int Partial(int d)
    {
        int stage = 0;
        try { stage = 1; d = 8 / d; stage = 2; } catch (DivideByZeroException) { }
        return stage;
    }

    static void Half(ref int x) { x = 7; throw new FormatException(); }

    //@ ensures \result == 7;
    public static int RefThenThrow() { int v = 0; try { Half(ref v); } catch (FormatException) { } return v; }

    //@ ensures trace == 1;
    public void ValueFirst()
    {
        int[] none = null;
        trace = 0;
        try { none[0] = ++trace; } catch (NullReferenceException) { }
    }

    public static int[] Make(int n) { return new int[n]; }
}
