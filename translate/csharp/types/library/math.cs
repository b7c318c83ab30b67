#region System.Math
public static class Math
{
    public const double PI = 3.14159265358979323846, E = 2.7182818284590452354;

    public static sbyte Abs(sbyte value) => value < 0 ? checked((sbyte)-value) : value;
    public static short Abs(short value) => value < 0 ? checked((short)-value) : value;
    public static int Abs(int value) => value < 0 ? checked((int)-value) : value;
    public static long Abs(long value) => value < 0 ? checked((long)-value) : value;
    [Intrinsic] public static extern float Abs(float value);
    [Intrinsic] public static extern double Abs(double value);

    public static sbyte Min(sbyte val1, sbyte val2) => val1 <= val2 ? val1 : val2;
    public static byte Min(byte val1, byte val2) => val1 <= val2 ? val1 : val2;
    public static short Min(short val1, short val2) => val1 <= val2 ? val1 : val2;
    public static ushort Min(ushort val1, ushort val2) => val1 <= val2 ? val1 : val2;
    public static int Min(int val1, int val2) => val1 <= val2 ? val1 : val2;
    public static uint Min(uint val1, uint val2) => val1 <= val2 ? val1 : val2;
    public static long Min(long val1, long val2) => val1 <= val2 ? val1 : val2;
    public static ulong Min(ulong val1, ulong val2) => val1 <= val2 ? val1 : val2;
    public static sbyte Max(sbyte val1, sbyte val2) => val1 >= val2 ? val1 : val2;
    public static byte Max(byte val1, byte val2) => val1 >= val2 ? val1 : val2;
    public static short Max(short val1, short val2) => val1 >= val2 ? val1 : val2;
    public static ushort Max(ushort val1, ushort val2) => val1 >= val2 ? val1 : val2;
    public static int Max(int val1, int val2) => val1 >= val2 ? val1 : val2;
    public static uint Max(uint val1, uint val2) => val1 >= val2 ? val1 : val2;
    public static long Max(long val1, long val2) => val1 >= val2 ? val1 : val2;
    public static ulong Max(ulong val1, ulong val2) => val1 >= val2 ? val1 : val2;

    // Runtimes differ on which of two zeros these return.
    public static float Min(float val1, float val2) => val1 == 0 && val2 == 0 ? (Either() ? val1 : val2) : val1 < val2 || val1 != val1 ? val1 : val2;
    public static float Max(float val1, float val2) => val1 == 0 && val2 == 0 ? (Either() ? val1 : val2) : val1 > val2 || val1 != val1 ? val1 : val2;
    public static double Min(double val1, double val2) => val1 == 0 && val2 == 0 ? (Either() ? val1 : val2) : val1 < val2 || val1 != val1 ? val1 : val2;
    public static double Max(double val1, double val2) => val1 == 0 && val2 == 0 ? (Either() ? val1 : val2) : val1 > val2 || val1 != val1 ? val1 : val2;

    //@ assigns \nothing;
    static extern bool Either();

    public static sbyte Clamp(sbyte value, sbyte min, sbyte max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static byte Clamp(byte value, byte min, byte max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static short Clamp(short value, short min, short max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static ushort Clamp(ushort value, ushort min, ushort max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static int Clamp(int value, int min, int max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static uint Clamp(uint value, uint min, uint max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static long Clamp(long value, long min, long max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static ulong Clamp(ulong value, ulong min, ulong max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static float Clamp(float value, float min, float max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;
    public static double Clamp(double value, double min, double max) => min > max ? throw new ArgumentException() : value < min ? min : value > max ? max : value;

    public static int Sign(long value) => value < 0 ? -1 : value > 0 ? 1 : 0;
    public static int Sign(double value) => value != value ? throw new ArithmeticException() : value < 0 ? -1 : value > 0 ? 1 : 0;
    public static long BigMul(int a, int b) => (long)a * b;
    public static int DivRem(int a, int b, out int result) { int quotient = a / b; result = a % b; return quotient; }
    public static long DivRem(long a, long b, out long result) { long quotient = a / b; result = a % b; return quotient; }

    [Intrinsic] public static extern double Sqrt(double d);

    // A double of magnitude 2^52 or more is an integer already.
    public static double Truncate(double d) => Abs(d) < 4503599627370496.0 && d != 0 ? ((long)d == 0 ? d * 0 : (long)d) : d;
    public static double Floor(double d) => Truncate(d) > d ? Truncate(d) - 1 : Truncate(d);
    public static double Ceiling(double a) => Truncate(a) < a ? Truncate(a) + 1 : Truncate(a);

    //@ assigns \nothing;
    public static extern double Round(double a);

    //@ assigns \nothing;
    public static extern double Pow(double x, double y);

    //@ assigns \nothing;
    public static extern double Exp(double d);

    //@ assigns \nothing;
    public static extern double Log(double d);

    //@ assigns \nothing;
    public static extern double Log10(double d);

    //@ assigns \nothing;
    public static extern double Sin(double a);

    //@ assigns \nothing;
    public static extern double Cos(double d);

    //@ assigns \nothing;
    public static extern double Tan(double a);

    //@ assigns \nothing;
    public static extern double Atan(double d);

    //@ assigns \nothing;
    public static extern double Atan2(double y, double x);
}
