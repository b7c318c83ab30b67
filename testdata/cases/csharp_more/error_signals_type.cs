using System;

class Broken
{
    //@ signals (NoSuchException) \true;
    public static void Idle() { }
}
