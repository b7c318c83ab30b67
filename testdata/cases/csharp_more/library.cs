// The model of the library. The tests also run these methods on a real runtime.
using System;
using System.Collections.Generic;

static class Library
{
    //@ requires a != long.MinValue; ensures \result >= -1;
    public static long Integers(long a, short b, uint c) { return Math.Max(Math.Abs(a) / 2 + Math.Sign(b), Math.Min(c, 7u)); }

    public static int Magnitude(sbyte x) { return Math.Abs(x); }

    public static int Divide(int a, int b) { int rest; return Math.DivRem(a, b, out rest) + rest; }

    //@ ensures \result == -32;
    public static int Rounding() { double x = -2.25; return (int)(Math.Floor(x) * 10 + Math.Ceiling(x)); }

    public static long Floors(double x) { return checked((long)Math.Floor(x) + (long)Math.Ceiling(x) + (long)Math.Sqrt(Math.Abs(x))); }

    //@ ensures \result == (a - b) * 2 + (c < 0 ? -1 : c > 0 ? 1 : 0);
    public static int Compare(byte a, byte b, long c) { return a.CompareTo(b) * 2 + c.CompareTo(0); }

    public static string Pieces(string s, sbyte n) { return new string('x', n) + new string(s.ToCharArray()); }

    //@ requires s != null;
    public static string Slice(string s, int from, int count) { return s.Substring(from, count); }

    //@ requires s != null; ensures \result;
    public static bool Searches(string s) { return s.IndexOf('o') <= s.LastIndexOf('o') && s.Contains("") && char.IsDigit('7'); }

    public static void Erase(int[] a, int from, int count) { Array.Clear(a, from, count); }

    public static void Move(int[] a, int[] b, int from, int to, int count) { Array.Copy(a, from, b, to, count); }

    //@ requires a != null && a.Length > 0; ensures a.Length == 2 && a[0] == \old(a[0]);
    public static void Resize(ref int[] a) { Array.Resize(ref a, 2); }

    //@ requires a != null; ensures -1 <= \result < a.Length;
    public static int Backwards(int[] a, int v) { Array.Reverse(a); return Array.IndexOf(a, v); }

    //@ requires list != null;
    public static int[] Shuffle(List<int> list, int i, int j) { list.Insert(i, 9); list.RemoveAt(j); list.Reverse(); return list.ToArray(); }
}
