class Broken
{
    public static int Pick(bool b) { int x; if (b) x = 1; return x; }
}
