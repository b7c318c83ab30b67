// Generic classes and methods, and List<T>.
using System;
using System.Collections.Generic;

class Buffer<T>
{
    readonly T[] items = new T[8];
    int count;
    //@ invariant items != null && 0 <= count <= items.Length;

    /*@ requires count < 8;
        assigns count, items[count];
        ensures count == \old(count) + 1 && items[count - 1] == item; */
    public void Push(T item) { items[count++] = item; }

    public T Top() { return items[count - 1]; }
}

class Counted<T> { public static int made; public Counted() { made++; } }

static class Containers
{
    //@ ensures a == \old(b) && b == \old(a);
    public static void Swap<T>(ref T a, ref T b) { T t = a; a = b; b = t; }

    //@ ensures \result == 21;
    public static int Swapped() { int x = 1, y = 2; Swap(ref x, ref y); return x * 10 + y; }

    //@ requires a != null && a.Length > 0;
    public static void Put<T>(T[] a, T item) { a[0] = item; }

    //@ requires a != null && a.Length > 1; ensures a[0] == \old(a[1]);
    public static void Shift<T>(T[] a) { a[0] = a[1]; }

    //@ ensures \result;
    public static bool DefaultIsNull<T>() { return default(T) == null; }

    static T Larger<T>(T a, T b) where T : IComparable<T> { return a.CompareTo(b) >= 0 ? a : b; }

    //@ ensures \result == Math.Max(a, b);
    public static int LargerInt(int a, int b) { return Larger(a, b); }

    //@ requires Counted<int>.made == 0 && Counted<bool>.made == 0; ensures \result == 21;
    public static int Made()
    {
        new Counted<int>(); new Counted<int>(); new Counted<bool>();
        return Counted<int>.made * 10 + Counted<bool>.made;
    }

    //@ ensures \result == 253;
    public static int Edit()
    {
        var list = new List<int> { 1, 2, 3 };
        list.Insert(2, 5);
        list.RemoveAt(0);
        return list[0] * 100 + list[1] * 10 + list[list.Count - 1];
    }

    /*@ requires list != null;
        assigns list.Count, list[list.Count];
        ensures list.Count == \old(list.Count) + 1 && list[list.Count - 1] == v;
        ensures \forall integer k; 0 <= k < \old(list.Count) ==> list[k] == \old(list[k]); */
    public static void Append(List<int> list, int v) { list.Add(v); }

    //@ requires list != null; assigns \nothing;
    public static void Sneak(List<int> list) { list.Add(0); }

    //@ requires list != null;
    public static int First(List<int> list) { return list[0]; }

    /*@ requires list != null;
        ensures \result <==> \exists integer k; 0 <= k < list.Count && list[k] < 0; */
    public static bool AnyNegative(List<int> list)
    {
        //@ loop invariant \forall integer k; 0 <= k < \index ==> list[k] >= 0;
        foreach (var v in list) if (v < 0) return true;
        return false;
    }

    //@ requires list != null;
    public static void Doubling(List<int> list) { foreach (var v in list) list.Add(v); }

    //@ requires n >= 0; ensures \result.Count == n && \forall integer k; 0 <= k < n ==> \result[k] == k;
    public static List<int> Range(int n)
    {
        var list = new List<int>();
        //@ loop invariant 0 <= i <= n && list.Count == i && \forall integer k; 0 <= k < i ==> list[k] == k;
        for (int i = 0; i < n; i++) list.Add(i);
        return list;
    }

    //@ requires list != null; ensures list.Count == \old(list.Count) - (\result ? 1 : 0);
    public static bool Drop(List<int> list, int v) { bool had = list.Contains(v); list.Remove(v); return had; }

    //@ ensures \result == 112;
    public static int Slide() { int[] a = { 1, 2, 3 }; Array.Copy(a, 0, a, 1, 2); return a[0] * 100 + a[1] * 10 + a[2]; }

    //@ requires a != null && b != null;
    public static void CopyAll(int[] a, int[] b) { Array.Copy(a, b, a.Length); }

    public static int Distance(int x) { return Math.Abs(x); }

    //@ requires lo <= hi; ensures lo <= \result <= hi;
    public static int Clamp(int x, int lo, int hi) { return Math.Max(lo, Math.Min(x, hi)); }
}
