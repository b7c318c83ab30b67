// A quantifier ranges over the objects of its type, and over no others.
class Animal { public int legs; }
class Dog : Animal { }

// Wrong: an animal need not be a dog. No proof may rest on this.
//@ check lemma all_dogs: \forall Animal a; \exists Dog d; d == a;

static class Kennel
{
    //@ ensures \exists Dog d; d == a;
    public static void AnyWrong(Animal a) { }

    //@ ensures \exists Dog d; d == a;
    public static void Some(Dog a) { }

    //@ requires a != null && (\forall Dog d; d != a); ensures \result;
    public static bool NoDog(Animal a) { return !(a is Dog); }

    //@ requires a != null && (\forall Dog d; d != null ==> d.legs == 4); ensures a.legs == 4;
    public static void LegsWrong(Animal a) { }

    //@ requires a != null && (\forall Dog d; d != null ==> d.legs == 4); ensures a.legs == 4;
    public static void Legs(Dog a) { }
}
