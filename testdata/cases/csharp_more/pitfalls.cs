// Kinds of wrong verdict that other verifiers have shipped.
class Pitfalls
{
    int n;
    int[] a;

    //@ requires y != 0 && x != int.MinValue; ensures \result == x / y && -7 / 2 == -3 && 7 % -2 == 1;
    public static int Quotient(int x, int y) { return x / y; }

    //@ requires x == -7; ensures \result == -4;
    public static int Floor(int x) { return x / 2; }

    public static void AfterConversions(long x)
    {
        byte b = (byte)x; sbyte s = (sbyte)x; char c = (char)x; uint u = (uint)x; ulong w = (ulong)x; int i = (int)w;
        //@ assert x >= 0;
    }

    //@ requires count == 64; ensures \result == 0;
    public static long Shift(int count) { return 1L << count; }

    bool Advance() { return ++n < 3; }

    //@ requires n == 0; ensures n == 0;
    public void GuardCall(bool go) { while (go && Advance()) { } }

    static void Poke(int[] target, int i) { target[i] = 1; }

    //@ requires b != null && b.Length == 2 && b[1] == 0; ensures b[1] == 0;
    public static void ThroughCallee(int[] b)
    {
        int[] alias = b;
        for (int round = 0; round < 1; round++)
            for (int i = 0; i < alias.Length; i++) Poke(alias, i);
    }

    //@ requires a != null && 0 <= n <= a.Length; assigns n, a[0 .. n - 1]; ensures n == 0;
    public void Shrink() { while (n > 0) a[--n] = 0; }

    //@ requires a != null && a.Length == 2 && n == 2; ensures a[1] == \old(a[1]);
    public void AfterShrink() { Shrink(); }

    //@ requires a != null && a.Length == 2 && n == 0; ensures a[0] == \old(a[0]);
    public void AfterEmptyShrink() { Shrink(); }

    //@ assigns \nothing;
    public void Undone() { n++; n--; }

    //@ ensures \result >= 0;
    public static int WrongMiddle(int k) { switch (k) { case 1: return 1; case 2: return -1; case 3: return 3; } return 0; }

    public static void Wraps(uint left)
    {
        //@ loop variant left;
        while (left != 7) left--;
    }

    //@ requires b != null && 0 <= k < b.Length; assigns \nothing; ensures \result <==> \forall integer j; 0 <= j < k ==> b[j] < b[k];
    static bool Peak(int[] b, int k)
    {
        //@ loop invariant 0 <= i <= k && \forall integer j; 0 <= j < i ==> b[j] < b[k];
        for (int i = 0; i < k; i++) if (b[i] >= b[k]) return false;
        return true;
    }

    //@ requires b != null && 0 < j < b.Length; ensures !\result;
    public static bool Capture(int[] b, int j) { return Peak(b, j); }
}
