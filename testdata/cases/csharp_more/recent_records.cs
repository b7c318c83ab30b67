// A type with no translation still counts among the subtypes.
interface IPriced { int Price(); }

class Plain : IPriced { public int Price() { return 1; } }

record Special(int Cents) : IPriced { public int Price() { return Cents; } }

class Till
{
    //@ requires item != null; ensures \result == 1;
    public static int Ring(IPriced item) { return item.Price(); }

    //@ requires item != null; ensures \result == 1;
    public static int RingPlain(Plain item) { return item.Price(); }
}
