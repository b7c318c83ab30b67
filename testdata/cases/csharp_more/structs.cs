// Structs in fields, readonly copies, and references that alias the heap.
struct Point
{
    public int X, Y;

    //@ ensures X == x && Y == y;
    public Point(int x, int y) { X = x; Y = y; }

    //@ requires X < 100; assigns X; ensures X == \old(X) + 1;
    public void Right() { X++; }

    public static Point operator -(Point p) { return new Point(p.Y, p.X); }
    public static implicit operator Point(int both) { return new Point(both, both); }
    public static explicit operator long(Point p) { return (long)p.X + p.Y; }
}

struct Segment { public Point From, To; }

class Plot
{
    Segment line;
    readonly Point origin;
    Point Corner { get; set; }
    int scale;
    static int zoom;

    //@ requires line.To.X == 1; assigns line.To.X; ensures line.To.X == 2 && line.From.X == \old(line.From.X);
    public void InPlace() { line.To.Right(); }

    //@ requires origin.X == 0 && Corner.X == 0; assigns \nothing;
    public void Copies() { origin.Right(); Corner.Right(); }

    //@ ensures \result == 9;
    public static long Operators() { Point p = 4; p.Y = 5; p = -p; return p.X == 5 ? (long)p : 0; }

    //@ ensures \result.From.X == s.To.X && \result.To.Y == s.From.Y;
    public static Segment Reversed(Segment s) { Point t = s.From; s.From = s.To; s.To = t; return s; }

    //@ ensures scale == 1;
    public void AliasField(ref int r) { scale = 1; r = 2; }

    //@ ensures r == 2;
    public static void AliasStatic(out int r) { r = 2; zoom = 1; }

    //@ requires a != null && a.Length > 0; ensures a[0] == 1;
    public static void AliasElement(int[] a, ref int r) { a[0] = 1; r = 2; }

    //@ ensures p.Y == 1;
    public static void AliasPart(ref Point p, ref int r) { p.Y = 1; r = 2; }

    //@ ensures scale == 1;
    public void NoAlias(ref long r) { scale = 1; r = 2; }

    //@ assigns half; ensures \result ==> half * 2 == n;
    public static bool TryHalve(int n, out int half) { half = n / 2; return n % 2 == 0; }

    //@ ensures scale == \old(scale) && (\result != 0 ==> \result * 2 == n);
    public int Halved(int n) { return TryHalve(n, out var h) ? h : 0; }

    //@ assigns \nothing;
    public void Leak() { TryHalve(4, out scale); }

    //@ ensures \result == 110;
    public static int Once() { int[] a = { 0, 0, 0 }; int i = 0; a[i++] += i; a[i] = i++; return a[0] * 100 + a[1] * 10 + a[2]; }
}
