// The minimum under any ordering, proved once.

//@ pure;
delegate bool Less(int x, int y);

static class Ordering
{
    /*@ predicate strict(Less less) =
          (\forall int x; !less(x, x)) &&
          (\forall int x, y, z; less(x, y) && less(y, z) ==> less(x, z)); */

    /*@ requires a != null && a.Length > 0 && less != null && strict(less);
        assigns \nothing;
        ensures \forall integer k; 0 <= k < a.Length ==> !less(a[k], \result);
        ensures \exists integer k; 0 <= k < a.Length && a[k] == \result; */
    public static int Minimum(int[] a, Less less)
    {
        int best = 0;
        /*@ loop invariant 0 <= best < i <= a.Length;
            loop invariant \forall integer k; 0 <= k < i ==> !less(a[k], a[best]);
            loop variant a.Length - i; */
        for (int i = 1; i < a.Length; i++)
            if (less(a[i], a[best])) best = i;
        return a[best];
    }

    /*@ requires a != null && a.Length > 0 && less != null && strict(less);
        assigns \nothing;
        ensures \forall integer k; 0 <= k < a.Length ==> !less(a[k], \result); */
    public static int MinimumSwapped(int[] a, Less less)
    {
        int best = 0;
        /*@ loop invariant 0 <= best < i <= a.Length;
            loop invariant \forall integer k; 0 <= k < i ==> !less(a[k], a[best]); */
        for (int i = 1; i < a.Length; i++)
            if (less(a[best], a[i])) best = i;
        return a[best];
    }

    static bool Descending(int x, int y) { return x > y; }

    //@ ensures \result == 3;
    public static int Smallest() { return Minimum(new[] { 7, 3, 9 }, (x, y) => x < y); }

    //@ ensures \result == 9;
    public static int Largest() { return Minimum(new[] { 7, 3, 9 }, Descending); }

    public static int NotStrict() { return Minimum(new[] { 7, 3, 9 }, (x, y) => x <= y); }

    //@ requires less != null; ensures \result;
    public static bool Repeats(Less less, int x, int y) { return less(x, y) == less(x, y); }

    static int calls, pivot;

    public static Less Counting() { return (x, y) => { calls++; return x < y; }; }

    public static Less Pivoting() { return (x, y) => x < pivot; }

    //@ ensures \result != null && \result(bound - 1, 0) && !\result(bound, 0);
    //@ requires bound > 0;
    public static Less Below(int bound) { return (x, y) => x < bound; }
}
