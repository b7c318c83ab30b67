package bind

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

func bindClass(t *testing.T, members string) (p *Program, err error) {
	file, err := syntax.Parse("class C {\n"+members+"\n}", kernel.Pos{File: "a.cs", Line: 1, Col: 1}, nil)
	require.NoError(t, err, members)
	err = types.Try(func() { p = NewProgram(types.NewUniverse([]*syntax.File{file})) })
	return p, err
}

func TestCompileErrors(t *testing.T) {
	for members, want := range map[string]string{
		"int M() { return true; }":                                     "cannot convert bool to int",
		"void M() { byte b = 256; }":                                   "cannot convert int to byte",
		"int M() { return int.MaxValue + 1; }":                         "the constant does not fit int",
		"int M() { return 1 / 0; }":                                    "division by the constant zero",
		"void M(ulong a, int b) { var c = a + b; }":                    "the operator + does not apply to ulong and int",
		"void M() { int x; x++; }":                                     "x is read before it is assigned",
		"void M(out int x) { }":                                        "the out parameter x is not assigned",
		"void M() { int x = 1; { int x = 2; } }":                       "the variable x is already declared",
		"void M(int k) { switch (k) { case 1: k++; case 2: break; } }": "control falls out of this case",
		"void M(int k) { switch (k) { case 1: case 1: break; } }":      "the switch has this case twice",
		"void M() { break; }":                                          "there is no loop or switch to leave",
		"void M() { try { } finally { return; } }":                     "control cannot leave a finally block",
		"void M() { M(1); }":                                           "M cannot be called here with (int)",
		"void M() { N(); }":                                            "the name N is not declared",
		"void M(int a, long b) { } void M(long a, int b) { M(1, 1); }": "the call is ambiguous",
		"int f; static int M() { return f; }":                          "C.f needs an object",
		"readonly int f; void M() { f = 1; }":                          "C.f cannot be assigned here",
		"class D { int f; } int M(D d) { return d.f; }":                "D.f is not accessible here",
		"class D { } int M(D d) { return d.g; }":                       "D has no member g",
		"abstract class D { } object M() { return new D(); }":          "D cannot be instantiated",
		"interface I { void F(); } class D : I { }":                    "D does not implement I.F",
		"public override int F() { return 0; }":                        "C.F has nothing to override",
		"class D : E { } class E : D { }":                              "form a cycle",
		"struct S { S inner; }":                                        "the struct S contains itself",
		"const int A = B, B = A;":                                      "depends on itself",
		"int f; int f;":                                                "C.f is declared twice",
		"missing f;":                                                   "there is no type or namespace missing",
		"void M(int[] a) { foreach (int v in a) v++; }":                "this cannot be assigned",
		"int P { add { } }":                                            "C.P cannot have the accessor add",
		"public bool operator !(C c) => true;":                         "an operator must be static",
	} {
		_, err := bindClass(t, members)
		var diagnostic *kernel.Diagnostic
		if assert.ErrorAs(t, err, &diagnostic, members) {
			assert.Contains(t, diagnostic.Message, want, members)
			assert.Equal(t, 2, diagnostic.Line, members)
		}
	}
}

// valueOf binds an expression among some variables and overloads.
func valueOf(t *testing.T, expr string) Expr {
	p, err := bindClass(t, `enum E : byte { A, B }
		sbyte sb; byte b; char c; int i; uint u; long l; ulong ul; float f; int? n; E e; string s;
		static int F(int x) => 0; static long F(long x) => 0; static float F(object x) => 0; static char F(params int[] x) => 'a';
		static T Id<T>(T x) => x; static T Both<T>(T x, T y) => x; static R Map<T, R>(T[] a, System.Func<T, R> g) => g(a[0]);
		void M() { var value = `+expr+`; }`)
	require.NoError(t, err, expr)
	f := p.Function(p.Defs[0].Self.Declares("M")[0])
	require.Nil(t, f.Unsupported, expr)
	return f.Body.(*Block).Stmts[0].(*Block).Stmts[0].(*Declare).Value
}

func TestTypesOfExpressions(t *testing.T) {
	for expr, want := range map[string]string{
		"b + b": "int", "u + sb": "long", "u + 1": "uint", "ul + b": "ulong", "-u": "long", "c + 1": "int", "l * f": "float",
		"b << 1": "int", "b += 1": "byte", "2147483648": "uint", "-2147483648": "int", "n + l": "long?", "n < 1": "bool",
		"n ?? l": "long", "s?.Length": "int?", "e + 1": "C.E", "e - e": "byte", "s + 1": "string", "i > 0 ? b : 1": "int",
		"i > 0 ? s : null": "string", "new[] { b, l }": "long[]", "(i, s).Item2": "string",
		"F(b)": "int", "F(u)": "long", "F(ul)": "float", "F()": "char", "F(1, 2)": "char",
		"Id(c)": "char", "Both(i, l)": "long", "Map(new[] { s }, x => x.Length > 0)": "bool",
	} {
		assert.Equal(t, want, valueOf(t, expr).Type().String(), expr)
	}
}

func TestConstantsFold(t *testing.T) {
	for expr, want := range map[string]string{
		"-7 / 2": "-3", "-7 % 2": "-1", "1 << 33": "2", "unchecked((byte)300)": "44", "unchecked(int.MaxValue + 1)": "-2147483648",
		"~0u": "4294967295", "'a' + 1": "98", "(int)E.B | 0b110": "7", "(long)-2.9": "-2", "sizeof(long)": "8", "-1 >>> 28": "15",
	} {
		literal, ok := valueOf(t, expr).(*Literal)
		require.True(t, ok, expr)
		assert.Equal(t, want, literal.Value.Num.String(), expr)
	}
}
