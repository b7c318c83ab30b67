class Broken
{
    //@ requires \result > 0;
    public static int One() { return 1; }
}
