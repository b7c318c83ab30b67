class Broken
{
    int size;

    //@ ensures size == 0;
    public static void Idle() { }
}
