// Linked structures and recursion.
class Node
{
    public int Value;
    public Node Next;
    public Node(int value, Node next = null) { Value = value; Next = next; }
}

class Chain
{
    Node head;
    int size;

    /*@ requires size < int.MaxValue;
        assigns head, size;
        ensures head != null && head.Value == v && head.Next == \old(head) && head != \old(head) && size == \old(size) + 1; */
    public void Push(int v) { head = new Node(v, head); size++; }

    /*@ requires size == 0;
        ensures head.Value == 2 && head.Next.Value == 1 && size == 2; */
    public void PushTwo() { Push(1); Push(2); }

    /*@ requires size == 0;
        ensures head == head.Next; */
    public void PushSame() { Push(1); Push(2); }

    public int Pop() { int v = head.Value; head = head.Next; return v; }

    //@ assigns \nothing; ensures \result == null || \result.Value == v;
    public Node Find(int v)
    {
        for (Node n = head; n != null; n = n.Next)
            if (n.Value == v) return n;
        return null;
    }

    public int Last()
    {
        Node n = head;
        while (n.Next != null) n = n.Next;
        return n.Value;
    }

    /*@ requires keep != null && n >= 0;
        assigns \nothing;
        ensures keep.Value == \old(keep.Value) && (n > 0 ==> \result != null); */
    public static Node Build(Node keep, int n)
    {
        Node list = null;
        //@ loop invariant 0 <= i <= n && (i > 0 ==> list != null);
        for (int i = 0; i < n; i++) list = new Node(i, list);
        return list;
    }

    /*@ requires n >= 2;
        ensures \result; */
    public static bool AllSame(int n)
    {
        Node first = null, last = null;
        for (int i = 0; i < n; i++) { last = new Node(i); if (first == null) first = last; }
        return first == last;
    }

    /*@ requires a != null && b != null && a != b;
        ensures b.Value == \old(b.Value); */
    public static void Zero(Node a, Node b)
    {
        for (Node n = a; n != null; n = n.Next) n.Value = 0;
    }

    static int Count(Node n) { return n == null ? 0 : 1 + Count(n.Next); }

    //@ ensures size == \old(size);
    public int Length() { return Count(head); }

    //@ ensures \result == 10;
    public static int Named()
    {
        int i = 0;
        var n = new Node(next: new Node(i++), value: i++);
        return n.Value * 10 + n.Next.Value;
    }
}
