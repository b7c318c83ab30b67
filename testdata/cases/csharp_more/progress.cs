// Termination through delegates and overrides, and invariants behind automatic properties.
using System;

//@ assigns \nothing;
delegate void Job();

class Step { public virtual void Run() { } }
class Endless : Step { public override void Run() { while (true) { } } }

class Progress
{
    //@ requires job != null; terminates \true;
    public static void Unknown(Job job) { job(); }

    //@ terminates \true;
    public static void Known() { Job job = () => { }; job(); }

    //@ requires s != null; terminates \true;
    public static void AnyStep(Step s) { s.Run(); }

    //@ requires s != null && \typeof(s) == \type(Step); terminates \true;
    public static void PlainStep(Step s) { s.Run(); }

    //@ terminates \true;
    public static void Again(int n) { if (n != 0) Again(n); }
}

class Dimmer
{
    public virtual int Level { get; set; }
    //@ invariant Level >= 0;

    //@ requires d != null;
    public static void Darken(Dimmer d) { d.Level = -1; }
}
