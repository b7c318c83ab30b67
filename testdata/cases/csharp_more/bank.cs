// Accounts, with invariants, exceptions of their own and frames.
using System;

namespace Banking
{
public class OverdrawnException : InvalidOperationException
{
    public int Missing { get; }
    public OverdrawnException(int missing) : base("overdrawn by " + missing) { Missing = missing; }
}

public class Account
{
    private int balance;
    protected readonly int limit;
    //@ invariant 0 <= limit <= 1000000 && -limit <= balance <= 1000000;

    public int Balance => balance;

    /*@ requires 0 <= limit <= 1000000;
        assigns \nothing;
        ensures this.limit == limit && Balance == 0; */
    public Account(int limit) { this.limit = limit; }

    /*@ requires 0 < amount <= 1000000;
        assigns balance;
        ensures balance == \old(balance) - amount;
        signals (OverdrawnException e) balance == \old(balance) && e.Missing == amount - balance - limit && e.Missing > 0; */
    public void Withdraw(int amount)
    {
        if (balance - amount < -limit) throw new OverdrawnException(amount - balance - limit);
        balance -= amount;
    }

    /*@ requires 0 < amount <= 1000000;
        signals (OverdrawnException) \true; */
    public void WithdrawFirst(int amount)
    {
        balance -= amount;
        if (balance < -limit) throw new OverdrawnException(0);
    }

    /*@ requires 0 < amount <= 1000000;
        ensures \result >= 0 && (\result > 0 ==> balance == \old(balance)); */
    public int TryWithdraw(int amount)
    {
        try { Withdraw(amount); return 0; }
        catch (OverdrawnException e) { return e.Missing; }
    }

    //@ requires 0 < amount <= 1000000;
    public void WrongHandler(int amount)
    {
        try { Withdraw(amount); }
        catch (ArgumentException) { }
    }

    void Drain() { balance = -limit - 1; }

    public void DrainAndRefill() { Drain(); balance = 0; }

    //@ requires other != null && other != this;
    public void DrainOther(Account other) { other.Drain(); }

    //@ ensures x == \old(x) / 2;
    public static void Halve(ref int x) { x /= 2; }

    static void Sink(ref int x) { x = int.MinValue; }

    //@ requires other != null && other != this;
    public void SinkOther(Account other) { Sink(ref other.balance); }

    //@ requires other != null;
    public void Forgive(Account other) { if (other.balance < 0) other.balance = 0; }

    //@ requires a != null;
    public static int Peek(Account a) { return a.Balance; }
}

public static class Teller
{
    //@ ensures \result == -30;
    public static int Visit()
    {
        var account = new Account(50);
        try { account.Withdraw(30); } catch (OverdrawnException) { return 1; }
        return account.Balance;
    }

    public static Account Open(int limit) { return new Account(limit); }
}
}
