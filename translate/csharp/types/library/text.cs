#region System.String
public sealed class String : IComparable, IComparable<string>, IEquatable<string>, IEnumerable<char>
{
    public const string Empty = "";

    [Intrinsic] public extern int Length { get; }
    [Intrinsic] public extern char this[int index] { get; }
    [Intrinsic] public static extern bool Equals(string a, string b);
    [Intrinsic] static extern string NewString(int length);

    public bool Equals(string value) => Equals(this, value);
    public override bool Equals(object obj) => obj is string other && Equals(this, other);
    public override string ToString() => this;

    public static bool IsNullOrEmpty(string value) => value == null || value.Length == 0;

    //@ assigns \nothing; ensures value == null || value.Length == 0 ==> \result;
    public static extern bool IsNullOrWhiteSpace(string value);

    // The binder spells out a call with arguments.
    public static string Format(string format) => format == null ? throw new ArgumentNullException() : format.Contains('{') || format.Contains('}') ? Unescaped(format) : format;

    //@ assigns \nothing; ensures \result != null; signals (FormatException) \true;
    static extern string Unescaped(string format);

    // These stand for the constructors.
    internal static string Make(char[] value) => value == null ? "" : Make(value, 0, value.Length);

    internal static string Make(char[] value, int startIndex, int length)
    {
        if (value == null) throw new ArgumentNullException();
        if (startIndex < 0 || length < 0 || startIndex > value.Length - length) throw new ArgumentOutOfRangeException();
        if (length == 0) return "";
        string made = NewString(length);
        Bulk.Set(made, 0, length, i => value[startIndex + i]);
        return made;
    }

    internal static string Make(char c, int count)
    {
        if (count < 0) throw new ArgumentOutOfRangeException();
        if (count == 0) return "";
        string made = NewString(count);
        Bulk.Set(made, 0, count, i => c);
        return made;
    }

    public static string Concat(string str0, string str1)
    {
        if (IsNullOrEmpty(str0)) return IsNullOrEmpty(str1) ? "" : str1;
        if (IsNullOrEmpty(str1)) return str0;
        // A longer string would exhaust the memory, which is not modelled.
        Contract.Assume((long)str0.Length + str1.Length <= int.MaxValue);
        string made = NewString(str0.Length + str1.Length);
        Bulk.Set(made, 0, made.Length, i => i < str0.Length ? str0[i] : str1[i - str0.Length]);
        return made;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(Concat(str0, str1), str2);

    public string Substring(int startIndex) => Substring(startIndex, Length - startIndex);

    public string Substring(int startIndex, int length)
    {
        if (startIndex < 0 || length < 0 || startIndex > Length - length) throw new ArgumentOutOfRangeException();
        if (length == 0) return "";
        if (length == Length) return this;
        string made = NewString(length);
        Bulk.Set(made, 0, length, i => this[startIndex + i]);
        return made;
    }

    public char[] ToCharArray()
    {
        if (Length == 0) return Array.Empty<char>();
        char[] made = new char[Length];
        Bulk.Set(made, 0, Length, i => this[i]);
        return made;
    }

    public bool Contains(char value) => Contract.Exists(0, Length, i => this[i] == value);

    public bool Contains(string value)
    {
        if (value == null) throw new ArgumentNullException();
        return value.Length == 0 || Contract.Exists(0, Length - value.Length + 1,
            i => Contract.ForAll(0, value.Length, k => this[i + k] == value[k]));
    }

    public int IndexOf(char value)
    {
        /*@ loop invariant 0 <= i <= Length && \forall integer k; 0 <= k < i ==> this[k] != value;
            loop variant Length - i; */
        for (int i = 0; i < Length; i++)
            if (this[i] == value) return i;
        return -1;
    }

    public int LastIndexOf(char value)
    {
        /*@ loop invariant -1 <= i < Length && \forall integer k; i < k < Length ==> this[k] != value;
            loop variant i; */
        for (int i = Length - 1; i >= 0; i--)
            if (this[i] == value) return i;
        return -1;
    }

    // The following depend on the culture, so little can be said of them.

    /*@ assigns \nothing; ensures value != null && -1 <= \result <= Length;
        signals (ArgumentNullException) value == null; */
    public extern int IndexOf(string value);

    /*@ assigns \nothing; ensures value != null;
        signals (ArgumentNullException) value == null; */
    public extern bool StartsWith(string value);

    /*@ assigns \nothing; ensures value != null;
        signals (ArgumentNullException) value == null; */
    public extern bool EndsWith(string value);

    //@ assigns \nothing;
    public extern int CompareTo(string strB);

    //@ assigns \nothing;
    public static extern int Compare(string strA, string strB);

    //@ assigns \nothing; ensures \result != null && \result.Length == Length;
    public extern string ToUpper();

    //@ assigns \nothing; ensures \result != null && \result.Length == Length;
    public extern string ToLower();

    //@ assigns \nothing; ensures \result != null && \result.Length <= Length;
    public extern string Trim();
}
