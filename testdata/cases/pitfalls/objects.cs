// Shifts, static initialisers and class invariants.

class Shifts
{
    //@ ensures \result == 2;
    public static int Masked() { int count = 33; return 1 << count; }
}

class Early { public static int Value = Late.Value + 1; static Early() { } }
class Late { public static int Value = Early.Value + 1; static Late() { } }

class Cycle
{
    //@ requires !\class_initialized(Early) && !\class_initialized(Late);
    //@ ensures \result == 2;
    public static int InOrder() { return Early.Value; }

    //@ requires !\class_initialized(Early) && !\class_initialized(Late);
    //@ ensures \result == 2;
    public static int OtherFirst() { int seen = Late.Value; return Early.Value; }
}

class Stock
{
    int count;
    //@ invariant count >= 0;

    //@ assigns \nothing;
    //@ ensures \result >= 0;
    public int Count() { return count; }

    public void CallsWhileBroken() { count = -1; Count(); count = 0; }

    //@ requires other != null;
    public void BreaksAnother(Stock other) { if (other != this) other.count = -1; }
}
