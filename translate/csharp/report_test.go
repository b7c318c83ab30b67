package csharp_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/translate/csharp"
	"vcgen/verify"
)

func reportOf(t *testing.T, source string, opts verify.Options) (verdict, report string) {
	opts.Functions, opts.NoCache = []string{"C.M"}, true
	run, err := verify.Files(t.Context(), []string{csharp.WriteSource(t, "using System;\n"+source)}, opts)
	require.NoError(t, err)
	require.Len(t, run.Functions, 1)
	text, err := json.Marshal(run.Functions[0])
	require.NoError(t, err)
	return string(run.Functions[0].Verdict), string(text)
}

func TestCounterexamplesSpeakCSharp(t *testing.T) {
	for source, want := range map[string][]string{
		`class A { public A next; } class B : A { } class C { /*@ requires a != null; ensures !\result; */
			public static bool M(A a) => a is B && a.next == a; }`: {"B{next = a}", "returns true"},
		`class A { } class B : A { } class C { /*@ requires a != null && a.Length == 1; */
			public static void M(A[] a) { a[0] = new A(); } }`: {"new B[] {null}", "ArrayTypeMismatchException"},
		`class C { /*@ signals (FormatException) \true; */ public static void M(int n) { if (n == int.MinValue) Fail(); }
			static void Fail() { throw new OverflowException(); } }`: {"int.MinValue", "throws OverflowException"},
		`enum E { X = 3 } class C { /*@ ensures !\result; */
			public static bool M(E e, string s, ref long p, ref long q) { p = 0; q = 1; return e == E.X && s == "hi" && p == 1; } }`: {"E.X", `\"hi\"`, "q is the same variable as p"},
	} {
		verdict, report := reportOf(t, source, verify.Options{})
		assert.Equal(t, "refuted", verdict, source)
		for _, part := range want {
			assert.Contains(t, report, part)
		}
	}
}

func TestWeakInvariantIsNoBug(t *testing.T) {
	verdict, _ := reportOf(t, `class C { /*@ requires 0 <= n <= 10; ensures \result % 3 != 0; */
		public static int M(int n) { int p = 1; /*@ loop invariant 0 <= i <= n; */ for (int i = 0; i < n; i++) p = p * 2 % 33; return p; } }`, verify.Options{})
	assert.Contains(t, []string{"verified", "unknown"}, verdict)
}

func TestDelegateIsNotTriedOnItsOwnContract(t *testing.T) {
	verdict, _ := reportOf(t, `/*@ ensures \result > 0; */ delegate int Positive();
		class C { public static Positive M() => () => 0; }`, verify.Options{Simplify: "none"})
	assert.Equal(t, "refuted", verdict)
}
