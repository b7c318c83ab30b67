// Interfaces, explicit implementations, virtual properties and inherited contracts.
interface IScalable
{
    /*@ requires 1 <= factor <= 10;
        assigns \nothing;
        ensures \result >= 0; */
    long Scaled(int factor);
}

interface INamed { int Id { get; } }

abstract class Shape : IScalable, INamed
{
    protected byte size;
    public virtual int Sides => 0;
    public abstract long Scaled(int by);
    int INamed.Id => 1;
    public int Id => 2;
}

class Square : Shape
{
    public override int Sides => 4;

    public override long Scaled(int k) { return size * size * k; }
}

class Dent : Shape
{
    public override long Scaled(int k) { return size - k; }
}

sealed class Cube : Square, INamed
{
    public override int Sides => base.Sides + 2;
    public new int Id => 3;

    //@ requires k == 0; assigns \nothing; ensures \result == -1;
    public override long Scaled(int k) { return -1; }
}

struct Tally : INamed
{
    public int n;
    public int Id { get { return ++n; } }
}

class Shapes
{
    //@ requires s != null;
    public static long Any(Square s) { return s.Scaled(2); }

    //@ requires s != null; ensures \result >= 0;
    public static long NotCube(Square s) { return s is Cube ? 0 : s.Scaled(2); }

    //@ requires s != null; ensures \result == 4 || \result == 6;
    public static int Sides(Square s) { return s.Sides; }

    //@ ensures \result == 123;
    public static int Ids() { return ((INamed)new Square()).Id * 100 + new Square().Id * 10 + ((INamed)new Cube()).Id; }

    //@ ensures \result == 20;
    public static int Boxed()
    {
        var t = new Tally();
        INamed box = t;
        int first = box.Id;
        return box.Id * 10 + t.n;
    }

    //@ requires o != null; ensures \result;
    public static bool Known(object o) { return o is Shape || o is Tally || o is Shapes || o is string; }

    //@ requires s != null; ensures \result;
    public static bool Closed(Shape s) { return s is Square || s is Dent; }

    //@ ensures \result == null;
    public static Cube NullCast() { Shape s = null; return (Cube)s; }

    //@ requires o == null || o is int;
    public static int Unbox(object o) { return (int)o; }
}
