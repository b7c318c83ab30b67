// Code Contracts and Debug.Assert.
using System;
using System.Diagnostics;
using System.Diagnostics.Contracts;

class Gauge
{
    int level;

    [ContractInvariantMethod]
    void Valid() { Contract.Invariant(level >= 0 && level <= 100); }

    public int Level { get { return level; } }

    public void Raise(int by)
    {
        Contract.Requires(by >= 0 && by <= 100 - Level);
        Contract.Ensures(Level == Contract.OldValue(Level) + by);
        level += by;
    }

    public void Lower() { level--; }

    public void RaiseFully() { Raise(100); }

    public static int[] Ones(int n)
    {
        Contract.Requires<ArgumentOutOfRangeException>(n >= 0, "n");
        Contract.Ensures(Contract.Result<int[]>().Length == n);
        Contract.Ensures(Contract.ForAll(0, n, i => Contract.Result<int[]>()[i] == 1));
        var a = new int[n];
        //@ loop invariant 0 <= i <= n && \forall integer k; 0 <= k < i ==> a[k] == 1;
        for (int i = 0; i < n; i++) a[i] = 1;
        return a;
    }

    public static int FirstLength(string[] words)
    {
        Contract.Requires(words != null && words.Length > 0 && Contract.ForAll(words, w => w != null));
        return words[0].Length;
    }

    public static int Next(int x)
    {
        Contract.Ensures(Contract.Result<int>() > x);
        return x + 1;
    }

    public static void Positive(int x) { Debug.Assert(x * x >= 0, "squares"); }

    public static int Assumed(int d) { Contract.Assume(d > 0); Contract.Assert(d != 0); return 10 / d; }

    public static int Legacy(string s)
    {
        if (s == null) throw new ArgumentNullException("s");
        Contract.EndContractBlock();
        return s.Length;
    }
}

[ContractClass(typeof(SizedContract))]
interface ISized { int Size(); int At(int i); }

[ContractClassFor(typeof(ISized))]
abstract class SizedContract : ISized
{
    public int Size() { Contract.Ensures(Contract.Result<int>() >= 0); return default(int); }
    public int At(int i) { Contract.Requires(0 <= i && i < Size()); return default(int); }
}

class Hole : ISized
{
    public int Size() { return -1; }
    public int At(int i) { return 0; }
}

sealed class Triple : ISized
{
    public int Size() { return 3; }

    public int At(int i) { return 6 / (i - 2); }
}
