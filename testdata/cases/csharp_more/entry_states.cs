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
