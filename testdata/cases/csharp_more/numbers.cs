// Conversions, division, enums, floating point and nullable values.
using System;

[Flags]
enum Access : byte { None, Read = 1, Write = 2, Both = Read | Write }

class Numbers
{
    //@ ensures \result;
    public static bool Signs()
    {
        int a = 7, b = 2;
        return a / b == 3 && -a / b == -3 && a / -b == -3 && -a / -b == 3 && a % b == 1 && -a % b == -1 && a % -b == 1 && -a % -b == -1;
    }

    //@ requires n > 0; ensures 0 <= \result < n;
    public static int Bucket(int hash, int n) { return hash % n; }

    //@ requires b != 0;
    public static int Remainder(int a, int b) { return a % b; }

    //@ ensures \result == x;
    public static int Narrow(int x) { return (sbyte)x; }

    //@ ensures \result == x; signals (OverflowException) x < 0 || x > 65535;
    public static int CheckedNarrow(long x) { checked { return (ushort)x; } }

    public static void CheckedStep(ref byte b) { checked { b++; } }

    //@ requires 0 <= lo <= hi; ensures lo <= \result <= hi;
    public static int Middle(int lo, int hi) { return (lo + hi) / 2; }

    //@ requires 0 <= lo <= hi; ensures lo <= \result <= hi;
    public static int SafeMiddle(int lo, int hi) { return (int)((uint)(lo + hi) >> 1); }

    //@ ensures \result == int.MinValue;
    public static int NegativeShift() { int n = -1; return 1 << n; }

    //@ ensures \result == a * b;
    public static long Area(int a, int b) { return a * b; }

    //@ requires a != null;
    public static int At(int[] a, int i) { return (uint)i < (uint)a.Length ? a[i] : 0; }

    //@ ensures \result;
    public static bool Flags(Access a) { return ((a | Access.Both) & Access.Write) != 0 && (Access.Both & ~Access.Read) == Access.Write; }

    //@ ensures \result;
    public static bool Reflexive(double x) { double y = x; return x == y; }

    public static double Ratio(double a, double b) { return a / b; }

    //@ ensures \result == -2;
    public static int Truncated() { double x = -2.75; return (int)x; }

    //@ ensures \result == (a.HasValue && a.Value < 100 ? a.Value + 1 : 0);
    public static int Lifted(int? a) { int? next = a < 100 ? a + 1 : null; return next ?? 0; }

    public static int Force(int? a) { return a.Value; }

    //@ ensures \result;
    public static bool Total(int? a) { return a < 0 || a >= 0; }
}
