// What starts a class, and when.
using System;

class Log { public static int count; }

class Noisy
{
    public const int Size = 4;
    public static int seed = 3;
    static Noisy() { Log.count += 10; }
    public static int Twice(int x) { return 2 * x; }
}

class Base { public static int a = 1; static Base() { Log.count++; } }
class Derived : Base { public static int b = 2; static Derived() { } }

class Eager { public static int copy = Log.count; }

class Table
{
    public static readonly int Width = 8;
    public static readonly int[] Cells = new int[8];
    public static int mutable = 5;
}

class Broken
{
    public static int x;
    static Broken() { throw new InvalidOperationException(); }
}

class Statics
{
    //@ requires !\class_initialized(Noisy); ensures !\class_initialized(Noisy) && \result == 4;
    public static int Constant() { return Noisy.Size; }

    //@ requires !\class_initialized(Noisy) && Log.count == 0; ensures Log.count == 10;
    public static void Method() { Noisy.Twice(1); Noisy.Twice(2); }

    //@ ensures \class_initialized(Noisy);
    public static void Instance() { new Noisy(); }

    //@ requires Log.count == 0; ensures Log.count == 0;
    public static void Unknown() { Noisy.Twice(1); }

    //@ requires !\class_initialized(Base) && !\class_initialized(Derived); ensures !\class_initialized(Base) && \result == 2;
    public static int OnlyDerived() { return Derived.b; }

    //@ requires !\class_initialized(Base) && !\class_initialized(Derived); ensures \class_initialized(Base) && !\class_initialized(Derived);
    public static int ThroughDerived() { return Derived.a; }

    //@ assigns \nothing;
    public static int Pure() { return Noisy.seed; }

    //@ requires Log.count == 0; ensures Log.count == 0;
    public static void AfterPure() { Pure(); }

    //@ requires Log.count == 0 && \class_initialized(Noisy); ensures Log.count == 0;
    public static void AfterStart() { Pure(); }

    //@ requires !\class_initialized(Noisy); assigns \nothing;
    public static void OwnWrite() { Noisy.seed = 3; }

    //@ requires !\class_initialized(Noisy); ensures \old(Noisy.seed) == 0 && \result == 3;
    public static int Defaults() { return Noisy.seed; }

    //@ requires !\class_initialized(Eager) && Log.count == 0; ensures \result == 1;
    public static int Moment() { Log.count = 1; return Eager.copy; }

    //@ requires !\class_initialized(Eager) && Log.count == 0; ensures 0 <= \result <= 1;
    public static int AnyMoment() { Log.count = 1; return Eager.copy; }

    //@ requires !\class_initialized(Table); ensures !\class_initialized(Table);
    public static void Unasked() { }

    //@ requires 0 <= i < Table.Width; ensures Table.Cells[i] == 1;
    public static void Mark(int i) { Table.Cells[i] = 1; }

    //@ ensures \result == 5;
    public static int Mutable() { return Table.mutable; }

    //@ requires n >= 0; ensures Noisy.seed == n;
    public static void Looping(int n)
    {
        Noisy.seed = 0;
        //@ loop invariant 0 <= i <= n && Noisy.seed == i;
        for (int i = 0; i < n; i++) Noisy.seed++;
    }

    //@ requires !\class_initialized(Broken); ensures \result == 2;
    public static int Failing()
    {
        int failures = 0;
        try { Broken.x = 1; } catch (TypeInitializationException) { failures++; }
        try { Broken.x = 1; } catch (TypeInitializationException) { failures++; }
        return failures;
    }
}
