#region System.Array
public abstract class Array : System.Collections.IEnumerable
{
    [Intrinsic] public extern int Length { get; }
    [Intrinsic] public extern int Rank { get; }
    [Intrinsic] public extern int GetLength(int dimension);
    [Intrinsic] public static extern T[] Empty<T>();

    // These take typed arrays, where the real ones take Array: a call that mixes types is unsupported.

    public static void Copy<T>(T[] sourceArray, T[] destinationArray, int length) => Copy(sourceArray, 0, destinationArray, 0, length);

    public static void Copy<T>(T[] sourceArray, int sourceIndex, T[] destinationArray, int destinationIndex, int length)
    {
        if (sourceArray == null || destinationArray == null) throw new ArgumentNullException();
        if (length < 0 || sourceIndex < 0 || destinationIndex < 0) throw new ArgumentOutOfRangeException();
        if (sourceIndex > sourceArray.Length - length || destinationIndex > destinationArray.Length - length) throw new ArgumentException();
        Bulk.Set(destinationArray, destinationIndex, destinationIndex + length, i => sourceArray[i - destinationIndex + sourceIndex]);
    }

    public static void Clear<T>(T[] array, int index, int length)
    {
        if (array == null) throw new ArgumentNullException();
        if (index < 0 || length < 0 || index > array.Length - length) throw new IndexOutOfRangeException();
        Bulk.Set(array, index, index + length, i => default(T));
    }

    public static void Fill<T>(T[] array, T value)
    {
        if (array == null) throw new ArgumentNullException();
        Bulk.Set(array, 0, array.Length, i => value);
    }

    public static void Reverse<T>(T[] array)
    {
        if (array == null) throw new ArgumentNullException();
        Bulk.Set(array, 0, array.Length, i => array[array.Length - 1 - i]);
    }

    public static void Resize<T>(ref T[] array, int newSize)
    {
        if (newSize < 0) throw new ArgumentOutOfRangeException();
        T[] old = array;
        if (old != null && old.Length == newSize) return;
        T[] made = new T[newSize];
        if (old != null) Bulk.Set(made, 0, Math.Min(old.Length, newSize), i => old[i]);
        array = made;
    }

    public static int IndexOf<T>(T[] array, T value)
    {
        return new List<T>(array).IndexOf(value);
    }

    /*@ assigns array[0 .. array.Length - 1];
        ensures array != null;
        ensures \forall integer i, j; 0 <= i <= j < array.Length ==> array[i] <= array[j];
        signals (ArgumentNullException) array == null; */
    public static extern void Sort(int[] array);
}

#region System.Collections.IEnumerable
public interface IEnumerable { System.Collections.IEnumerator GetEnumerator(); }

#region System.Collections.IEnumerator
public interface IEnumerator { bool MoveNext(); object Current { get; } void Reset(); }

#region System.Collections.Generic.IEnumerable`1
public interface IEnumerable<out T> : System.Collections.IEnumerable { new IEnumerator<T> GetEnumerator(); }

#region System.Collections.Generic.IEnumerator`1
public interface IEnumerator<out T> : IDisposable, System.Collections.IEnumerator { new T Current { get; } }

#region System.Collections.Generic.IComparer`1
public interface IComparer<in T> { int Compare(T x, T y); }

#region System.Collections.Generic.IEqualityComparer`1
public interface IEqualityComparer<in T> { bool Equals(T x, T y); int GetHashCode(T obj); }

#region System.Collections.Generic.IReadOnlyCollection`1
public interface IReadOnlyCollection<out T> : IEnumerable<T> { }

#region System.Collections.Generic.IReadOnlyList`1
public interface IReadOnlyList<out T> : IReadOnlyCollection<T> { }

#region System.Collections.Generic.ICollection`1
public interface ICollection<T> : IEnumerable<T> { }

#region System.Collections.Generic.IList`1
public interface IList<T> : ICollection<T> { }

#region System.Collections.Generic.List`1
public class List<T> : IList<T>, IReadOnlyList<T>
{
    [Length] internal int count;
    internal Table<int, T> items;
    // A foreach throws when this changes under it.
    internal integer version;

    public List() { }

    public List(int capacity)
    {
        if (capacity < 0) throw new ArgumentOutOfRangeException();
    }

    public List(T[] collection)
    {
        if (collection == null) throw new ArgumentNullException();
        count = collection.Length;
        Bulk.Set(items, 0, count, i => collection[i]);
    }

    public int Count => count;

    public T this[int index]
    {
        get { Check(index); return items[index]; }
        set { Check(index); items[index] = value; version++; }
    }

    void Check(int index)
    {
        if (index < 0 || index >= count) throw new ArgumentOutOfRangeException();
    }

    void Grow()
    {
        // A longer list would exhaust the memory, which is not modelled.
        Contract.Assume(count < int.MaxValue);
        count++;
        version++;
    }

    public void Add(T item) { Grow(); items[count - 1] = item; }

    public void Insert(int index, T item)
    {
        if (index < 0 || index > count) throw new ArgumentOutOfRangeException();
        Grow();
        Bulk.Set(items, index, count, i => i == index ? item : items[i - 1]);
    }

    public void RemoveAt(int index)
    {
        Check(index);
        count--;
        version++;
        Bulk.Set(items, index, count, i => items[i + 1]);
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public void Clear() { count = 0; version++; }

    public void Reverse() { version++; Bulk.Set(items, 0, count, i => items[count - 1 - i]); }

    public bool Contains(T item) => Contract.Exists(0, count, i => Equality.Same(items[i], item));

    public int IndexOf(T item)
    {
        /*@ loop invariant 0 <= i <= count && \forall integer k; 0 <= k < i ==> !this.HoldsAt(k, item);
            loop variant count - i; */
        for (int i = 0; i < count; i++)
            if (HoldsAt(i, item)) return i;
        return -1;
    }

    bool HoldsAt(int index, T item) => Equality.Same(items[index], item);

    public T[] ToArray()
    {
        if (count == 0) return NoItems();
        T[] made = new T[count];
        Bulk.Set(made, 0, count, i => items[i]);
        return made;
    }

    // Runtimes differ on whether this array is shared, and with whom.
    //@ assigns \nothing; ensures \result != null && \result.Length == 0 && \typeof(\result) == \type(T[]);
    static extern T[] NoItems();
}
