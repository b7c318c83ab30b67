// Exception filters.
using System;

class Coded : Exception
{
    public int Code;
}

class Filters
{
    //@ ensures \result == (code > 5 ? 1 : 2);
    public static int Pick(int code)
    {
        try { throw new Coded { Code = code }; }
        catch (Coded e) when (e.Code > 5) { return 1; }
        catch (Exception) { return 2; }
    }
}
