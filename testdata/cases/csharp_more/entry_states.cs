// What a method may take for granted on entry, and what it may not.
using System;

class Registry
{
    public static int entries;
    static Registry() { entries = 1; }
}

class Launcher
{
    static Launcher() { Registry.entries = 5; }

    // Wrong: the static constructor above has used Registry already.
    //@ ensures \result == 1;
    static int Main() { return Registry.entries; }
}

static class Broken
{
    public static int x;
    static Broken() { throw new Exception(); }
}

static class Retry
{
    //@ requires \class_initialized(Broken); ensures \result == 1;
    public static int Use() { Broken.x = 1; return 1; }

    // Wrong: a class that has failed to start throws at each later use too.
    //@ requires !\class_initialized(Broken); ensures \result == 1;
    public static int AfterFailure()
    {
        try { Broken.x = 0; } catch (Exception) { }
        return Use();
    }
}

class Limits
{
    public readonly int limit;

    // No constructor lends the field, so no ref parameter can be it.
    //@ ensures \result;
    public bool Keeps(ref int other)
    {
        int before = limit;
        other = before + 1;
        return limit == before;
    }
}

// Each of the wrong methods here fails where T is int, since the two arrays or variables can then be one.
class Cell<T>
{
    public readonly T[] item = new T[1];
    readonly int[] uses = new int[1];
    public int shown;
    int hidden;

    //@ requires item != null && other != null && other.Length > 0; ensures \result;
    public bool OwnedWrong(int[] other, T value) { int before = other[0]; item[0] = value; return other[0] == before; }

    //@ requires item != null && uses != null; ensures \result;
    public bool BothOwned(T value) { int before = uses[0]; item[0] = value; return uses[0] == before; }

    //@ requires items != null && items.Length > 0 && Shared.numbers != null && Shared.numbers.Length > 0; ensures \result;
    public bool StaticWrong(T[] items, T value) { int before = Shared.numbers[0]; items[0] = value; return Shared.numbers[0] == before; }

    //@ ensures shown == \old(shown);
    public void ReferenceWrong(ref T target, T value) { target = value; }

    //@ ensures hidden == \old(hidden);
    public void Reference(ref T target, T value) { target = value; }
}

static class Shared { public static int[] numbers; }

class Ghosts
{
    // Wrong: the handler is part of the program, and the division is not.
    //@ ensures \result == 1;
    public static int CaughtWrong()
    {
        int zero = 0;
        try { /*@ ghost int g = 1 / zero; */ } catch (DivideByZeroException) { return 1; }
        return 0;
    }

    int size;
    int Size => size;

    public void Observes()
    {
        //@ ghost int g = Size;
        //@ assert g == size;
    }
}

class Tally<T> { public static int count; }
class Failure<T> : Exception { }

// Each of these is wrong where T is int.
static class OpenTypes
{
    //@ ensures \result;
    public static bool Statics<T>() { Tally<T>.count = 1; Tally<int>.count = 2; return Tally<T>.count == 1; }

    //@ ensures \result;
    public static bool Test<T>() { return !((object)new T[0] is int[]); }

    //@ ensures \result;
    public static bool Identity<T>(Tally<T> x, Tally<int> y) { return x == null || (object)x != (object)y; }

    //@ ensures \result;
    public static bool Handler<T>() { try { throw new Failure<T>(); } catch (Failure<int>) { return false; } catch { return true; } }
}

//@ pure;
delegate object Maker(int k);

class Purse
{
    int coins;
    //@ invariant coins >= 0;

    void Overdraw() { coins = -1; }

    // Wrong: the call breaks the invariant of another object.
    public static void ThroughDelegate(Purse other) { if (other != null) { Action act = other.Overdraw; act(); } }

    // Wrong: two calls give two objects, so this is no function of its argument.
    public static Maker Fresh() { return k => new object(); }
}
