// An exception inside a filter.
using System;

class Filters
{
    //@ signals (FormatException) d == 0;
    public static void Throwing(int d)
    {
        try { throw new FormatException(); }
        catch (FormatException) when (d / d == 1) { }
    }
}
