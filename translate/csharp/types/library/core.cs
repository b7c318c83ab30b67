// The model of the class library. Each region names the types that the text after it declares.
// Self is the type being declared. An [Intrinsic] member is lowered by the translator, and another
// extern one is known by its contract. A member that is missing here is unsupported, so a name
// must have every overload that could be chosen in the place of one that it has, and a type must list
// every modelled interface that the real one implements.

#region System.Object
public class Object
{
    public virtual bool Equals(object obj) => this == obj;

    //@ assigns \nothing;
    public virtual extern int GetHashCode();

    //@ assigns \nothing; ensures \result != null;
    public virtual extern string ToString();

    public static bool ReferenceEquals(object objA, object objB) => objA == objB;

    public static bool Equals(object objA, object objB) => objA == objB || objA != null && objB != null && objA.Equals(objB);
}

#region System.ValueType System.Delegate
public abstract class Structural
{
    //@ assigns \nothing; ensures obj == null ==> !\result;
    public override extern bool Equals(object obj);
}

#region System.Enum
public abstract class Enum : ValueType, IComparable { }

#region System.Boolean
public readonly struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>
{
    public bool Equals(bool obj) => this == obj;
    public override bool Equals(object obj) => obj is bool other && this == other;
    public override string ToString() => this ? "True" : "False";
}

#region System.SByte System.Byte System.Int16 System.UInt16 System.Int32 System.UInt32 System.Int64 System.UInt64
public readonly struct Integer : IComparable, IComparable<Self>, IEquatable<Self>
{
    public const Self MinValue, MaxValue;

    // The types narrower than int return the difference.
    public int CompareTo(Self value) => sizeof(Self) < 4 ? unchecked((int)(this - value)) : this < value ? -1 : this > value ? 1 : 0;

    public bool Equals(Self obj) => this == obj;
    public override bool Equals(object obj) => obj is Self other && this == other;

    //@ assigns \nothing; ensures \result != null && \result.Length >= 1 && (this >= 0 ==> \result.Length <= 20);
    public override extern string ToString();
}

#region System.Char
public readonly struct Char : IComparable, IComparable<char>, IEquatable<char>
{
    public const char MinValue, MaxValue;

    public int CompareTo(char value) => this - value;
    public bool Equals(char obj) => this == obj;
    public override bool Equals(object obj) => obj is char other && this == other;
    public override string ToString() => string.Make(this, 1);

    public static bool IsDigit(char c) => c < 128 ? c >= '0' && c <= '9' : BeyondAscii(c);
    public static bool IsUpper(char c) => c < 128 ? c >= 'A' && c <= 'Z' : BeyondAscii(c);
    public static bool IsLower(char c) => c < 128 ? c >= 'a' && c <= 'z' : BeyondAscii(c);
    public static bool IsLetter(char c) => c < 128 ? c >= 'A' && c <= 'Z' || c >= 'a' && c <= 'z' : BeyondAscii(c);
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsWhiteSpace(char c) => c < 128 ? c == ' ' || c >= '\t' && c <= '\r' : BeyondAscii(c);

    //@ assigns \nothing;
    static extern bool BeyondAscii(char c);
}

#region System.Single System.Double
public readonly struct Real : IComparable, IComparable<Self>, IEquatable<Self>
{
    public const Self MinValue, MaxValue, Epsilon, NaN, PositiveInfinity, NegativeInfinity;

    public static bool IsNaN(Self d) => d != d;
    public static bool IsInfinity(Self d) => d == PositiveInfinity || d == NegativeInfinity;
    public static bool IsPositiveInfinity(Self d) => d == PositiveInfinity;
    public static bool IsNegativeInfinity(Self d) => d == NegativeInfinity;
    public static bool IsFinite(Self d) => d >= MinValue && d <= MaxValue;

    public bool Equals(Self obj) => this == obj || IsNaN(this) && IsNaN(obj);
    public override bool Equals(object obj) => obj is Self other && Equals(other);
}

#region System.Nullable`1
public readonly struct Nullable<T> where T : struct
{
    internal readonly bool hasValue;
    internal readonly T value;

    public Nullable(T value) { hasValue = true; this.value = value; }

    public bool HasValue => hasValue;
    public T Value => hasValue ? value : throw new InvalidOperationException();
    public T GetValueOrDefault() => value;
    public T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;

    public override bool Equals(object other) => hasValue ? value.Equals(other) : other == null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";
}

#region System.ValueTuple`2
public struct ValueTuple<T1, T2> : IComparable, IComparable<Self>, IEquatable<Self> { public T1 Item1; public T2 Item2; }

#region System.ValueTuple`3
public struct ValueTuple<T1, T2, T3> : IComparable, IComparable<Self>, IEquatable<Self> { public T1 Item1; public T2 Item2; public T3 Item3; }

#region System.ValueTuple`4
public struct ValueTuple<T1, T2, T3, T4> : IComparable, IComparable<Self>, IEquatable<Self> { public T1 Item1; public T2 Item2; public T3 Item3; public T4 Item4; }

#region System.IDisposable
public interface IDisposable { void Dispose(); }

#region System.IComparable
public interface IComparable { int CompareTo(object obj); }

#region System.IComparable`1
public interface IComparable<in T> { int CompareTo(T other); }

#region System.IEquatable`1
public interface IEquatable<T> { bool Equals(T other); }

#region System.EventArgs
public class EventArgs { public static readonly EventArgs Empty = new EventArgs(); }

#region System.EventHandler
public delegate void EventHandler(object sender, EventArgs e);
#region System.EventHandler`1
public delegate void EventHandler<TEventArgs>(object sender, TEventArgs e);
#region System.Predicate`1
public delegate bool Predicate<in T>(T obj);
#region System.Comparison`1
public delegate int Comparison<in T>(T x, T y);
#region System.Converter`2
public delegate TOutput Converter<in TInput, out TOutput>(TInput input);
#region System.Action
public delegate void Action();
#region System.Action`1
public delegate void Action<in T>(T obj);
#region System.Action`2
public delegate void Action<in T1, in T2>(T1 arg1, T2 arg2);
#region System.Action`3
public delegate void Action<in T1, in T2, in T3>(T1 arg1, T2 arg2, T3 arg3);
#region System.Action`4
public delegate void Action<in T1, in T2, in T3, in T4>(T1 arg1, T2 arg2, T3 arg3, T4 arg4);
#region System.Func`1
public delegate TResult Func<out TResult>();
#region System.Func`2
public delegate TResult Func<in T, out TResult>(T arg);
#region System.Func`3
public delegate TResult Func<in T1, in T2, out TResult>(T1 arg1, T2 arg2);
#region System.Func`4
public delegate TResult Func<in T1, in T2, in T3, out TResult>(T1 arg1, T2 arg2, T3 arg3);
#region System.Func`5
public delegate TResult Func<in T1, in T2, in T3, in T4, out TResult>(T1 arg1, T2 arg2, T3 arg3, T4 arg4);

#region System.Console
public static class Console
{
    // Output is not modelled, but the text of each value is asked for, which may run the program's code.
    public static void WriteLine() { }
    public static void WriteLine(string value) { }
    public static void WriteLine(long value) { }
    public static void WriteLine(double value) { }
    public static void WriteLine(bool value) { }
    public static void WriteLine(object value) { value?.ToString(); }
    public static void Write(string value) { }
    public static void Write(long value) { }
    public static void Write(double value) { }
    public static void Write(bool value) { }
    public static void Write(object value) { value?.ToString(); }
}

#region System.Diagnostics.Contracts.Contract System.Diagnostics.Debug System.Diagnostics.Trace System.Runtime.Bulk
// The binder reads the calls of these classes itself.
public static class Conditions { }

#region System.Runtime.Table`2
// A field of this type holds a cell for each key.
public class Table<TKey, TValue> { }

#region System.Runtime.Equality
public static class Equality
{
    [Intrinsic] public static extern bool Same<T>(T a, T b);
}
