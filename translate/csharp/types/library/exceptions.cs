// The exceptions. Their constructors take any arguments, and only allocate.

#region System.Exception
public class Exception
{
    //@ assigns \nothing; ensures \result != null;
    public virtual extern string Message { get; }

    //@ assigns \nothing;
    public extern Exception InnerException { get; }
}

#region System.SystemException System.ApplicationException System.AggregateException
public class Derived : Exception { }

#region System.ArgumentException System.ArithmeticException System.InvalidOperationException System.InvalidCastException
public class Derived : SystemException { }

#region System.NotSupportedException System.NotImplementedException System.FormatException System.TimeoutException
public class Derived : SystemException { }

#region System.OperationCanceledException System.UnauthorizedAccessException System.OutOfMemoryException System.RankException
public class Derived : SystemException { }

#region System.ArrayTypeMismatchException System.NullReferenceException System.IO.IOException System.Collections.Generic.KeyNotFoundException
public class Derived : SystemException { }

#region System.IndexOutOfRangeException System.TypeInitializationException System.StackOverflowException
public sealed class Derived : SystemException { }

#region System.ArgumentNullException
public class ArgumentNullException : ArgumentException
{
    public static void ThrowIfNull(object argument, string paramName = null)
    {
        if (argument == null) throw new ArgumentNullException();
    }
}

#region System.ArgumentOutOfRangeException
public class Derived : ArgumentException { }

#region System.DivideByZeroException System.OverflowException System.NotFiniteNumberException
public class Derived : ArithmeticException { }

#region System.ObjectDisposedException System.Runtime.CompilerServices.SwitchExpressionException
public class Derived : InvalidOperationException { }
