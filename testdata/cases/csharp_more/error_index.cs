class Broken
{
    public static void Count(int n)
    {
        //@ loop invariant \index >= 0;
        for (int i = 0; i < n; i++) { }
    }
}
