class Broken
{
    public static int Narrow(long x) { return x; }
}
