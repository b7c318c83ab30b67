// Code in other styles: a stack, a tree, a matrix, a state machine and a visitor.
using System;

public sealed class IntStack
{
    private int[] _items;
    private int _count;

    /*@ invariant _items != null;
      @ invariant 0 <= _count && _count <= _items.Length;
      @*/

    public int Count { get { return _count; } }

    /// <summary>Makes an empty stack.</summary>
    //@ requires capacity >= 0;
    //@ ensures _count == 0 && _items.Length == capacity;
    public IntStack(int capacity)
    {
        _items = new int[capacity];
    }

    //@ requires _count < 1000000 && _items.Length < 1000000;
    //@ ensures _count == \old(_count) + 1 && _items[_count - 1] == x;
    //@ ensures \forall integer k; 0 <= k < \old(_count) ==> _items[k] == \old(_items[k]);
    public void Push(int x)
    {
        if (_count == _items.Length)
        {
            int[] larger = new int[_items.Length * 2 + 1];
            for (int i = 0; i < _count; i++)
            {
                larger[i] = _items[i];
            }
            _items = larger;
        }
        _items[_count++] = x;
    }

    //@ requires _items.Length < 1000000;
    public void PushDoubling(int x)
    {
        if (_count == _items.Length) Array.Resize(ref _items, _items.Length * 2);
        _items[_count++] = x;
    }

    //@ assigns _count;
    //@ ensures \old(_count) > 0 && \result == _items[_count];
    //@ signals (InvalidOperationException e) _count == 0;
    public int Pop()
    {
        if (Count == 0)
            throw new InvalidOperationException($"The stack is empty ({Count} items).");
        return _items[--_count];
    }
}

class Tree
{
    public int key;
    public Tree left, right;

    /*@ requires t != null && t.left != null && t.left != t;
        assigns t.left, t.left.right;
        ensures \result == \old(t.left) && \result.right == t && t.left == \old(t.left.right); */
    public static Tree Rotate(Tree t) { Tree l = t.left; t.left = l.right; l.right = t; return l; }

    //@ assigns \nothing; ensures \result == null || \result.key == key;
    public static Tree Find(Tree t, int key)
    {
        if (t == null || t.key == key) return t;
        return Find(key < t.key ? t.left : t.right, key);
    }

    //@ ensures \result != null;
    public static Tree Insert(Tree t, int key)
    {
        if (t == null) return new Tree { key = key };
        if (key < t.key) t.left = Insert(t.left, key); else t.right = Insert(t.right, key);
        return t;
    }
}

enum Phase { Idle, Running, Done }

class Machine
{
    public Phase Current { get; private set; }
    //@ invariant Current == Phase.Idle || Current == Phase.Running || Current == Phase.Done;

    //@ ensures Current != Phase.Idle;
    public void Advance()
    {
        switch (Current)
        {
            case Phase.Idle: Current = Phase.Running; return;
            case Phase.Running:
            case Phase.Done: Current = Phase.Done; return;
            default: throw new InvalidOperationException();
        }
    }

    public void Skip() { Current++; }
}

interface IVisitor<R> { R Leaf(Leaf leaf); R Fork(Fork fork); }
abstract class Plant { public abstract R Accept<R>(IVisitor<R> visitor); }
class Leaf : Plant { public override R Accept<R>(IVisitor<R> visitor) { return visitor.Leaf(this); } }
class Fork : Plant { public override R Accept<R>(IVisitor<R> visitor) { return visitor.Fork(this); } }

class Arity : IVisitor<int>
{
    public int Leaf(Leaf leaf) { return 0; }
    public int Fork(Fork fork) { return 2; }

    //@ requires p != null; ensures \result == (p is Fork ? 2 : 0);
    public static int Of(Plant p) { return p.Accept(new Arity()); }
}

class Registry
{
    static readonly Registry instance = new Registry();
    static int nextId = 1;
    int size;

    public static Registry Instance { get { return instance; } }

    public static int Size() { return Instance.size; }

    //@ requires \class_initialized(Registry) && nextId < int.MaxValue; assigns nextId; ensures \result == \old(nextId) && nextId == \result + 1;
    public static int NextId() { return nextId++; }

    //@ requires \class_initialized(Registry) && nextId < 100; ensures \result;
    public static bool Distinct() { return NextId() != NextId(); }
}

static class Matrix
{
    /*@ requires 0 <= rows && 0 <= columns;
        ensures \result.Length == rows && \forall integer r; 0 <= r < rows ==> \result[r] != null && \result[r].Length == columns; */
    public static int[][] Make(int rows, int columns)
    {
        var m = new int[rows][];
        /*@ loop invariant 0 <= r <= rows;
            loop invariant \forall integer k; 0 <= k < r ==> m[k] != null && m[k].Length == columns; */
        for (int r = 0; r < rows; r++) m[r] = new int[columns];
        return m;
    }

    //@ requires a != null && a.Length > 0; ensures \forall integer k; 0 <= k < a.Length ==> a[k] <= \result;
    public static int Max(params int[] a) { int best = a[0]; foreach (int v in a) if (v > best) best = v; return best; }

    //@ requires a >= 0 && b >= 0; terminates \true; ensures \result >= 0;
    public static int Gcd(int a, int b)
    {
        //@ loop invariant a >= 0 && b >= 0; loop variant b;
        while (b != 0) { int t = a % b; a = b; b = t; }
        return a;
    }

    /*@ requires all != null && \forall integer k; 0 <= k < all.Length ==> all[k] != null;
        ensures \forall integer k; 0 <= k < all.Length ==> all[k].key == 0; */
    public static void Reset(Tree[] all)
    {
        //@ loop invariant \forall integer k; 0 <= k < \index ==> all[k].key == 0;
        foreach (Tree t in all) t.key = 0;
    }

    /*@ requires all != null && all.Length == 2 && all[0] != null && all[1] != null;
        assigns all[0 .. all.Length - 1].key; */
    public static void ResetTwo(Tree[] all) { all[0].key = all[1].key = 0; }
}
