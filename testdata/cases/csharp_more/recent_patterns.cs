// Patterns, switch expressions, tuples and other recent syntax.
#nullable enable
using static System.Math;

namespace Recent;

abstract class Expr { }
sealed class Constant : Expr { public int Value { get; init; } }
sealed class Negation : Expr { public Expr? Operand { get; init; } }

static class Extensions
{
    public static bool IsEven(this int n) => n % 2 == 0;
}

static partial class Patterns
{
    #region Patterns

    //@ ensures \result == (n < 0 ? -1 : n <= 9 ? 1 : 2);
    [System.Obsolete("an attribute is passed over")]
    public static int Digits(int n) => n switch { < 0 => -1, >= 0 and <= 9 => 1, _ => 2 };

    public static int Partial(int n) => n switch { 0 => 1, > 0 => 2 };

    //@ ensures e is Constant && ((Constant)e).Value > 0 ==> \result == 1; ensures e == null ==> \result == 0;
    public static int Kind(Expr? e)
    {
        switch (e)
        {
            case Constant c when c.Value > 0: return 1;
            case Negation { Operand: Constant { Value: 0 } }: return 2;
            case not null: return 3;
            default: return 0;
        }
    }

    //@ ensures o is int ==> \result == (int)o;
    public static int Unwrap(object o) { if (o is not int n) return 0; return n; }

    #endregion

    public static Expr Trusting(Negation n) => n!.Operand!;

    //@ ensures \result != null; signals (System.ArgumentNullException) n == null;
    public static Expr OperandOr(Negation? n)
    {
        Expr? e = (n ?? throw new System.ArgumentNullException(nameof(n))).Operand;
        e ??= new Constant();
        return e;
    }
}

static partial class Patterns
{
    static (int Low, int High) Sorted(int a, int b) => a <= b ? (a, b) : (b, a);

    //@ ensures \result == \max(a, b) - \min(a, b);
    public static long Spread(int a, int b)
    {
        (a, b) = (b, a);
        var (low, _) = Sorted(a, b);
        return (long)Sorted(a, b).High - Min(low, a);
    }

    //@ ensures \result;
    public static bool Targeted() { Constant c = new() { Value = 4 }; int zero = default; return c.Value.IsEven() && zero == 0; }

    //@ ensures \result == 12;
    public static int Local()
    {
        int total = 0;
        Add(5);
        Add(7);
        return total;

        void Add(int v) { total += v; }
    }

    //@ ensures \result == 9;
    public static int Last() { int[] a = [1, 2, 3]; a[^1] *= 3; return a[2]; }

    //@ requires a != null;
    public static int Final(int[] a) => a[^1];

    //@ ensures \result == 2;
    public static int Conditional()
    {
#if TRACE && !DEBUG
        return 1;
#elif true
        return 2;
#else
        this is not even C#
#endif
    }
}
