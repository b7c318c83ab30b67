// Strings and characters.
using System;

class Texts
{
    //@ ensures \result != null && \result.Length == (a == null ? 0 : a.Length) + (b == null ? 0 : b.Length);
    public static string Join(string a, string b) { return a + b; }

    //@ ensures \result;
    public static bool ByValue() { string a = "ab"; a += "c"; return a == "abc" && (object)a != (object)"abc"; }

    //@ ensures \result ==> a == b;
    public static bool Same(string a, string b) { return a == b; }

    //@ ensures \result == 1 ==> s != null && s.Length == 3 && s[0] == 'o'; ensures s == null ==> \result == -1;
    public static int Word(string s)
    {
        switch (s)
        {
            case "one": return 1;
            case "three": return 3;
            case null: return -1;
            default: return 0;
        }
    }

    //@ requires s != null;
    public static string Tail(string s) { return s.Substring(1); }

    //@ requires s != null; ensures \result.Length <= s.Length;
    public static string After(string s) { int i = s.IndexOf('='); return i < 0 ? s : s.Substring(i + 1); }

    public static char Initial(string s) { return string.IsNullOrEmpty(s) ? '?' : s[0]; }

    //@ requires '0' <= c <= '9'; ensures 0 <= \result <= 9;
    public static int Digit(char c) { return c - '0'; }

    //@ requires s != null; ensures 0 <= \result <= s.Length;
    public static int Blanks(string s)
    {
        int n = 0;
        //@ loop invariant 0 <= n <= \index;
        foreach (char c in s) if (c == ' ') n++;
        return n;
    }

    //@ ensures \result.Length >= 4;
    public static string Label(int n) { return $"no. {n}"; }

    //@ ensures \result == 7;
    public static int Escapes() { return "a\n\u0041".Length + @"\n""x".Length; }
}
