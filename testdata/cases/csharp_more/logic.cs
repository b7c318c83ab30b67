// Predicates, lemmas, ghost fields, termination and quantified contracts.
using System;

/*@ predicate sorted(int[] a, integer lo, integer hi) =
      \forall integer i, j; lo <= i <= j < hi ==> a[i] <= a[j]; */

class Meter
{
    //@ ghost integer reads;
    int value;

    //@ assigns reads; ensures reads == \old(reads) + 1 && \result == value;
    public int Read()
    {
        //@ ghost reads++;
        return value;
    }

    //@ assigns \nothing;
    public int ReadTwice() { return Read() - Read(); }
}

static class Logic
{
    //@ logic integer count(int[] a, integer n, int v) = n <= 0 ? 0 : count(a, n - 1, v) + (a[n - 1] == v ? 1 : 0);
    //@ lemma squares: \forall integer x; x * x >= 0;

    //@ requires a != null; assigns \nothing; ensures \result == count(a, a.Length, v);
    public static int Count(int[] a, int v)
    {
        int n = 0;
        //@ loop invariant n == count(a, \index, v) && 0 <= n <= \index;
        foreach (int x in a) if (x == v) n++;
        return n;
    }

    //@ requires a != null; terminates \true;
    public static void Visit(int[] a) { foreach (int x in a) { } }

    //@ requires g != null && \forall integer r; 0 <= r < g.Length ==> g[r] != null; terminates \true;
    public static void Nested(int[][] g)
    {
        //@ loop variant g.Length - \index;
        foreach (var row in g)
            //@ loop invariant \index <= row.Length;
            foreach (var cell in row) { }
    }

    /*@ requires a != null;
        assigns a[0 .. a.Length - 1];
        ensures \forall integer k; 0 <= k < a.Length ==> a[k] == \old(a[a.Length - 1 - k]); */
    public static void Reverse(int[] a)
    {
        /*@ loop invariant 0 <= i && j == a.Length - 1 - i && i <= j + 1;
            loop invariant \forall integer k; 0 <= k < i || j < k < a.Length ==> a[k] == \at(a[a.Length - 1 - k], Pre);
            loop invariant \forall integer k; i <= k <= j ==> a[k] == \at(a[k], Pre);
            loop variant j - i + 1; */
        for (int i = 0, j = a.Length - 1; i < j; i++, j--) { int t = a[i]; a[i] = a[j]; a[j] = t; }
    }

    //@ requires a != null; assigns a[0 .. a.Length - 1]; ensures sorted(a, 0, a.Length);
    public static void Sort(int[] a)
    {
        /*@ loop invariant 0 <= i <= a.Length && sorted(a, 0, i);
            loop invariant \forall integer p, q; 0 <= p < i <= q < a.Length ==> a[p] <= a[q]; */
        for (int i = 0; i < a.Length; i++)
        {
            int least = i;
            //@ loop invariant i <= least < j <= a.Length && \forall integer k; i <= k < j ==> a[least] <= a[k];
            for (int j = i + 1; j < a.Length; j++) if (a[j] < a[least]) least = j;
            Exchange(ref a[i], ref a[least]);
        }
    }

    static void Exchange(ref int x, ref int y) { int t = x; x = y; y = t; }

    /*@ requires from != null && to != null && to.Length == from.Length;
        ensures \forall integer k; 0 <= k < to.Length ==> to[k] == \old(from[to.Length - 1 - k]); */
    public static void Mirror(int[] from, int[] to)
    {
        for (int i = 0; i < to.Length; i++) to[i] = from[to.Length - 1 - i];
    }

    //@ requires a != null; assigns a[0 .. a.Length - 2];
    public static void Clear(int[] a) { for (int i = 0; i < a.Length; i++) a[i] = 0; }

    //@ requires n >= 0; assigns \nothing; ensures \fresh(\result) && \result.Length == n && \forall integer k; 0 <= k < n ==> !\result[k];
    public static bool[] Flags(int n) { return new bool[n]; }

    //@ assigns \nothing; ensures \result;
    public static bool UseFlags() { var f = Flags(2); f[0] = true; return !f[1]; }

    //@ requires g != null && g.GetLength(0) == g.GetLength(1); ensures \forall integer k; 0 <= k < g.GetLength(0) ==> g[k, k] == 1;
    public static void Diagonal(int[,] g)
    {
        //@ loop invariant 0 <= i <= g.GetLength(0) && \forall integer k; 0 <= k < i ==> g[k, k] == 1;
        for (int i = 0; i < g.GetLength(0); i++) g[i, i] = 1;
    }

    //@ requires g != null && g.GetLength(1) > 0;
    public static void FirstColumn(int[,] g) { for (int i = 0; i < g.Length; i++) g[i, 0] = 0; }

    //@ requires n >= 0; decreases n; assigns \nothing; ensures \result <==> n % 2 == 0;
    public static bool Even(int n) { return n == 0 || Odd(n - 1); }

    //@ requires n >= 0; decreases n; assigns \nothing; ensures \result <==> n % 2 == 1;
    public static bool Odd(int n) { return n != 0 && Even(n - 1); }

    //@ requires n < 100; ensures \result == n + 1;
    public static int Next(int n) { n++; return n; }

    public static void Main(string[] args) { Console.WriteLine("{0} and {1}", 1, "two"); Console.WriteLine(3); }
}
