// Loops with no annotations, over arrays and objects.
class Cell { public int Value; }

class Loops
{
    // verified: the sum of a foreach cannot wrap in a long
    /*@ requires a != null;
        ensures \result == \sum(0, a.Length - 1, \lambda integer k; a[k]); */
    public static long Sum(int[] a)
    {
        long s = 0;
        foreach (int x in a) s += x;
        return s;
    }

    // refuted: an int wraps
    /*@ requires a != null;
        ensures \result == \sum(0, a.Length - 1, \lambda integer k; a[k]); */
    public static int SumWrapped(int[] a)
    {
        int s = 0;
        foreach (int x in a) s += x;
        return s;
    }

    // verified: a conditional counter cannot wrap
    /*@ requires a != null;
        ensures 0 <= \result <= a.Length; */
    public static int CountEven(int[] a)
    {
        int c = 0;
        for (int i = 0; i < a.Length; i++)
            if (a[i] % 2 == 0) c++;
        return c;
    }

    // verified: fills a new array
    /*@ requires a != null;
        assigns \nothing;
        ensures \result.Length == a.Length;
        ensures \forall integer k; 0 <= k < a.Length ==> \result[k] == a[a.Length - 1 - k]; */
    public static int[] Reversed(int[] a)
    {
        var b = new int[a.Length];
        for (int i = 0; i < a.Length; i++) b[b.Length - 1 - i] = a[i];
        return b;
    }

    // verified: a rectangular array
    /*@ requires g != null;
        ensures \forall integer p, q; 0 <= p < g.GetLength(0) && 0 <= q < g.GetLength(1) ==> g[p, q] == (p == q ? 1 : 0); */
    public static void Identity(int[,] g)
    {
        for (int j = 0; j < g.GetLength(1); j++)
            for (int i = 0; i < g.GetLength(0); i++) g[i, j] = i == j ? 1 : 0;
    }

    // verified: fields of objects that may repeat
    /*@ requires cells != null && \forall integer k; 0 <= k < cells.Length ==> cells[k] != null;
        ensures \forall integer k; 0 <= k < cells.Length ==> cells[k].Value == 0; */
    public static void Clear(Cell[] cells)
    {
        foreach (var cell in cells) cell.Value = 0;
    }

    // refuted: an object that repeats is raised twice
    /*@ requires cells != null && \forall integer k; 0 <= k < cells.Length ==> cells[k] != null && cells[k].Value == 0;
        ensures \forall integer k; 0 <= k < cells.Length ==> cells[k].Value == 1; */
    public static void Raise(Cell[] cells)
    {
        foreach (var cell in cells) cell.Value++;
    }

    // verified: each iteration makes an object
    /*@ requires n >= 0;
        ensures \result.Length == n && \forall integer k; 0 <= k < n ==> \result[k] != null; */
    public static Cell[] Make(int n)
    {
        var cells = new Cell[n];
        for (int i = 0; i < n; i++) cells[i] = new Cell();
        return cells;
    }

    // refuted: the objects differ
    /*@ requires n >= 0;
        ensures \forall integer k; 0 <= k < n ==> \result[k] == \result[0]; */
    public static Cell[] MakeAlike(int n)
    {
        var cells = new Cell[n];
        for (int i = 0; i < n; i++) cells[i] = new Cell();
        return cells;
    }

    // refuted: the last object is not the one before it
    /*@ requires n >= 2;
        ensures \result; */
    public static bool LastTwoAlike(int n)
    {
        Cell last = null, before = null;
        for (int i = 0; i < n; i++)
        {
            before = last;
            last = new Cell();
        }
        return last == before;
    }

    // fails: the counter wraps when n is the greatest int, and then the loop never ends
    /*@ requires n >= 0;
        terminates \true; */
    public static void UpToAndIncluding(int n)
    {
        for (int i = 0; i <= n; i++) { }
    }
}
