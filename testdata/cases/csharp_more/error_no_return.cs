class Broken
{
    public static int Pick(bool b) { if (b) return 1; }
}
