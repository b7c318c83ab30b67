// goto, switch, do and loop annotations.
class Jumps
{
    //@ requires 0 <= n <= 1000; ensures \result == 2 * n;
    public static int Backward(int n)
    {
        int i = 0, sum = 0;
        //@ loop invariant 0 <= i <= n && sum == 2 * i;
    again:
        if (i < n) { i++; sum += 2; goto again; }
        return sum;
    }

    //@ requires g != null; ensures \result ==> g.GetLength(0) > 0 && g.GetLength(1) > 0;
    public static bool Search(int[,] g, int key)
    {
        for (int r = 0; r < g.GetLength(0); r++)
            for (int c = 0; c < g.GetLength(1); c++)
                if (g[r, c] == key) goto found;
        return false;
    found:
        return true;
    }

    //@ requires n >= 0; ensures \result == n;
    public static int AtLeastOnce(int n) { int i = 0; do i++; while (i < n); return i; }

    //@ requires n > 0; ensures \result == n;
    public static int InGuard(int n) { while (n-- > 0) { } return n; }

    //@ requires 0 <= n <= 1000; ensures \result == (n > 0 ? n - 1 : 0);
    public static int InSwitch(int n)
    {
        int seen = 0;
        //@ loop invariant 0 <= i <= n && seen == (i > 0 ? i - 1 : 0);
        for (int i = 0; i < n; i++)
        {
            switch (i) { case 0: continue; default: break; }
            seen++;
        }
        return seen;
    }

    //@ ensures \result >= 0;
    public static int WrongFirst(int k) { switch (k) { case 1: return -1; case 2: return 2; default: return 0; } }

    //@ ensures \result >= 0;
    public static int WrongLast(int k) { switch (k) { case 1: return 1; default: return 0; case 2: return -1; } }

    public static void LoopFrame(int n)
    {
        int other = 0;
        //@ loop assigns i;
        for (int i = 0; i < n; i++) other = i;
    }

    public static void BadInvariant(int n)
    {
        //@ loop invariant i <= n;
        for (int i = 0; i < n; i++) { }
    }

    public static void Stuck(int n)
    {
        //@ loop variant n;
        while (n > 0) if (n != 3) n--;
    }

    //@ requires 0 <= n <= 1000;
    public static void Ghost(int n)
    {
        //@ ghost int steps = 0;
        //@ loop invariant 0 <= n && steps + n == \at(n, Pre);
        while (n > 0)
        {
            n--;
            //@ ghost steps++;
        }
        //@ assert steps == \at(n, Pre);
    }

    //@ logic integer triangle(integer n) = n <= 0 ? 0 : triangle(n - 1) + n;

    //@ requires 0 <= n <= 1000; ensures \result == triangle(n);
    public static long Triangle(int n)
    {
        long sum = 0;
        //@ loop invariant 0 <= i <= n && sum == triangle(i) && 0 <= sum <= 1000 * i;
        for (int i = 0; i < n; ) sum += ++i;
        return sum;
    }

    /*@ requires a != null && \forall integer i, j; 0 <= i <= j < a.Length ==> a[i] <= a[j];
        assigns \nothing;
        ensures \result >= 0 ==> a[\result] == key;
        ensures \result < 0 ==> \forall integer k; 0 <= k < a.Length ==> a[k] != key; */
    public static int Bisect(int[] a, int key)
    {
        int lo = 0, hi = a.Length;
        /*@ loop invariant 0 <= lo <= hi <= a.Length;
            loop invariant \forall integer k; 0 <= k < lo || hi <= k < a.Length ==> a[k] != key;
            loop variant hi - lo; */
        while (lo < hi)
        {
            int mid = lo + (hi - lo) / 2;
            if (a[mid] == key) return mid;
            if (a[mid] < key) lo = mid + 1; else hi = mid;
        }
        return -1;
    }

    //@ ensures \result == div + select + é;
    public static int Names(byte div, byte select, byte é) { int E = div, T = select, @if = é, V0 = E + T; return V0 + @if; }
}
