using System;
using System.Collections.Generic;

// Logic over objects and arrays. A name that ends in Wrong must not verify.
class Node { public Node Next; public int Value; }
struct Point { public int X, Y; }
enum Colour { Red, Green }

class Logic
{
    static int calls;
    const int Limit = 10;

    /*@ predicate Sorted(int[] a, int n) = \forall int i, j; 0 <= i <= j < n ==> a[i] <= a[j];
        logic integer Total(int[] a, integer n) = n <= 0 ? 0 : Total(a, n - 1) + a[n - 1];
        predicate Grew{A, B}(Node n) = \at(n.Value, A) < \at(n.Value, B);
        predicate Few = calls < Limit;
        lemma ends: \forall int[] a, int n; n > 0 && Sorted(a, n) ==> a[0] <= a[n - 1]; */

    //@ requires a != null && a.Length > 1 && Sorted(a, a.Length);
    //@ ensures \result == a[0] <= a[1] && Sorted(a, a.Length - 1);
    public static bool Ordered(int[] a) => true;

    //@ requires a != null && a.Length > 1 && Sorted(a, a.Length);
    //@ ensures \result == a[0] < a[1];
    public static bool OrderedWrong(int[] a) => true;

    /*@ requires a != null && a.Length <= 100;
        requires \forall integer k; 0 <= k < a.Length ==> 0 <= a[k] <= 1_000;
        ensures \result == Total(a, a.Length); */
    public static int Sum(int[] a)
    {
        int s = 0;
        //@ loop invariant s == Total(a, \index) && 0 <= s <= 1000 * \index;
        foreach (int x in a) s += x;
        return s;
    }

    //@ requires n != null && n.Value < 5 && Few; assigns n.Value, calls; ensures Grew{Pre, Post}(n) && Few{Pre};
    public static void Grow(Node n) { n.Value++; calls++; }

    //@ requires n != null && n.Value < 5 && Few; ensures Few;
    public static void GrowWrong(Node n) { n.Value++; calls++; }

    //@ requires g != null && g.GetLength(0) > 1 && g.GetLength(1) > 1; assigns g[0 .. 1, 0];
    public static void Column(int[,] g) { g[0, 0] = 1; g[1, 0] = 2; }

    //@ requires g != null && g.GetLength(0) > 1 && g.GetLength(1) > 1; assigns g[0 .. 1, 0];
    public static void ColumnWrong(int[,] g) { g[0, 1] = 1; }

    //@ requires a != null && a.Length > 1 && a[0] != null && a[1] != null; assigns a[..].Value;
    public static void Values(Node[] a) { a[1].Value = 0; }

    //@ requires a != null && a.Length > 1 && a[0] != null && a[1] != null; assigns a[0 .. 0].Value;
    public static void ValuesWrong(Node[] a) { a[1].Value = 0; }

    //@ ensures \result == { p \with .X = 1 } && \result.Y == p.Y;
    public static Point Move(Point p) { p.X = 1; return p; }

    //@ ensures \result == p;
    public static Point MoveWrong(Point p) { p.X = 1; return p; }

    //@ ensures \fresh(\result) && \result is not null && \result != n;
    public static Node Make(Node n) => new Node();

    //@ ensures \fresh(\result);
    public static Node MakeWrong(Node n) => n ?? new Node();

    /*@ behavior red: assumes c == Colour.Red; ensures \result == 'r';
        behavior other: assumes (int)c != 0; signals (ArgumentException) \true; ensures \false;
        complete behaviors; disjoint behaviors; */
    public static char Letter(Colour c) => c == Colour.Red ? 'r' : throw new ArgumentException();

    /*@ behavior red: assumes c == Colour.Red; ensures \result == 'r';
        behavior green: assumes c == Colour.Green; signals (ArgumentException) \true; */
    public static char LetterWrong(Colour c) => c == Colour.Red ? 'r' : throw new ArgumentException();

    //@ requires \forall Node m; m != null ==> m.Value >= 0; requires n != null && n.Next != null; ensures \result >= 0;
    public static int Second(Node n) => n.Next.Value;

    //@ ensures a == null ==> \result == 0; ensures 5 == a ==> \result == 5; ensures a != null ==> a == \result;
    public static int OrZero(int? a) => a ?? 0;

    //@ ensures a == \result;
    public static int OrZeroWrong(int? a) => a ?? 0;

    //@ requires 0 <= x <= 1; ensures -1 <= \result <= 0.0 && \result == -x;
    public static double Negate(double x) => -x;

    //@ requires list != null && list.Count > 0; ensures \result == list[list.Count - 1] && \result \in list[0 .. list.Count - 1];
    public static int Last(List<int> list) => list[list.Count - 1];
}
