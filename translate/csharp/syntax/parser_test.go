package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
)

func parse(text string, defines ...string) (*File, error) {
	return Parse(text, kernel.Pos{File: "a.cs", Line: 1, Col: 1}, defines)
}

func bodyOf(t *testing.T, code string, defines ...string) []Stmt {
	file, err := parse("class C { void M() {\n"+code+"\n} }", defines...)
	require.NoError(t, err, code)
	return file.Members[0].Decl.(*TypeDecl).Members[0].Decl.(*Method).Body.Block.Stmts
}

// shape writes a tree with every operation in parentheses.
func shape(node interface{ Place() kernel.Pos }) string {
	generic := func(args []Type) string { return strings.Repeat("<T>", len(args)) }
	switch n := node.(type) {
	case *Name:
		return n.Name + generic(n.TypeArgs)
	case *Select:
		return shape(n.Of) + "." + n.Name + generic(n.TypeArgs)
	case *Literal:
		return n.Text
	case *Present:
		return "_"
	case *Unary:
		return "(" + n.Op + " " + shape(n.Operand) + ")"
	case *Binary:
		return "(" + shape(n.Left) + " " + n.Op + " " + shape(n.Right) + ")"
	case *Assign:
		return "(" + shape(n.Target) + " " + n.Op + "= " + shape(n.Value) + ")"
	case *Conditional:
		return "(" + shape(n.Cond) + " ? " + shape(n.Then) + " : " + shape(n.Else) + ")"
	case *TypeOp:
		return "(" + n.Op + " " + shape(n.Operand) + ")"
	case *Call:
		return fmt.Sprintf("%s(%d)", shape(n.Of), len(n.Args))
	case *IfPresent:
		return "(" + shape(n.Of) + " ?. " + shape(n.Then) + ")"
	case *Is:
		return "(" + shape(n.Value) + " is " + shape(n.Pattern) + ")"
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", node), "*syntax.")
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"a + b * c << d":        "((a + (b * c)) << d)",
		"a - b - c":             "((a - b) - c)",
		"a ?? b ?? c":           "(a ?? (b ?? c))",
		"a >> b > c":            "((a >> b) > c)",
		"a >>= b >= c":          "(a >>= (b >= c))",
		"a ? b : c ? d : e":     "(a ? b : (c ? d : e))",
		"a & b == c":            "(a & (b == c))",
		"(a)-b":                 "((() a) - b)",
		"(int)-b":               "(cast (- b))",
		"(A)(b)":                "(cast (() b))",
		"(a) is B":              "((() a) is ValuePattern)",
		"f(a < b, c > d)":       "f(2)",
		"f(g<A, B>(c))":         "f(1)",
		"F<List<int>>(a)":       "F<T>(1)",
		"a?.b.c ?? d":           "((a ?. _.b.c) ?? d)",
		"a ? .5 : 1":            "(a ? .5 : 1)",
		"a is int ? b : c":      "((a is TypePattern) ? b : c)",
		"a as int? ?? b":        "((as a) ?? b)",
		"a is not null && b":    "((a is LogicPattern) && b)",
		"1.ToString()":          "1.ToString(0)",
		"(a, b) => a":           "Lambda",
		"new (int a, int b)[2]": "NewArray",
		"from c in d select c":  "Untranslated",
		`$"{a} {(b ? c : d)}"`:  "Interpolation",
	} {
		assert.Equal(t, want, shape(bodyOf(t, "x = "+text+";")[0].(*ExprStmt).Expr.(*Assign).Value), text)
	}
}

func TestStatementsAreToldApart(t *testing.T) {
	for text, want := range map[string]string{
		"List<int> a = null;": "LocalDecl", "int? a;": "LocalDecl", "a[b] = c;": "ExprStmt", "A[] b;": "LocalDecl",
		"(int, int) a;": "LocalDecl", "(a, b) = c;": "ExprStmt", "int F(int x) => x;": "LocalFunction", "f(x);": "ExprStmt",
		"done: ;": "Labeled", "checked { }": "Scoped", "using var a = b;": "LocalDecl", "yield break;": "Yield",
		"//@ ghost int g;": "Ghost", "//@ assert a;": "Annotated", "var @if = 1;": "LocalDecl",
	} {
		assert.Equal(t, want, shape(bodyOf(t, text)[0]), text)
	}
}

func TestDirectives(t *testing.T) {
	const code = "#if A && !B\na();\n#if B\nnot code\n#endif\n#elif (A == B)\nb();\n#else\nc();\n#endif"
	for defines, want := range map[string]string{"A": "a(0)", "A B": "b(0)", "": "b(0)", "B": "c(0)"} {
		body := bodyOf(t, code, strings.Fields(defines)...)
		require.Len(t, body, 1)
		assert.Equal(t, want, shape(body[0].(*ExprStmt).Expr), defines)
	}
}

func TestLiteralsAreUTF16(t *testing.T) {
	value := bodyOf(t, `x = "a\x41\ud800😀";`)[0].(*ExprStmt).Expr.(*Assign).Value.(*StringLiteral).Value
	assert.Equal(t, []uint16{'a', 'A', 0xd800, 0xd83d, 0xde00}, value.Units())
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"class C { int x }":                        `a.cs:1:17: syntax error: unexpected "}"; expected ";"`,
		"class C { int x = 1 + ; }":                `a.cs:1:23: syntax error: unexpected ";"; expected an expression`,
		"class C {\n":                              `a.cs:1:9: "{" is not closed`,
		"class C { string s = \"a\n\"; }":          "a.cs:1:24: the literal is not closed",
		"/* open":                                  "a.cs:1:1: the comment is not closed",
		"#if A\n":                                  "a.cs:1:1: #if has no #endif",
		"class C { char c = '\\q'; }":              "a.cs:1:21: unknown escape sequence",
		"class C { void M() /*@ pure; */ { } }":    "a.cs:1:20: this annotation attaches to nothing",
		"class C { int x = " + nested("(", ")"):    "brackets nest deeper than the limit",
		"class C { int x = " + nested("-", ""):     "the code nests deeper than the limit",
		"class C { int x = " + nested("", "+1"):    "the code nests deeper than the limit",
		"class C { int x = " + nested("a=>", ""):   "the code nests deeper than the limit",
		"class C { int x = " + nested(`$"{`, `}"`): "interpolations nest deeper than the limit",
	} {
		_, err := parse(text)
		assert.ErrorContains(t, err, want, text[:min(len(text), 50)])
	}
}

func nested(before, after string) string {
	const depth = 3 * MaxDepth
	return strings.Repeat(before, depth) + "1" + strings.Repeat(after, depth) + "; }"
}

func TestNearAnnotationIsWarnedOf(t *testing.T) {
	file, err := parse("// @ requires x;\n/* @ ensures x; */\n// @someone wrote this\nclass C { }")
	require.NoError(t, err)
	assert.Len(t, file.Warnings, 2)
}

func FuzzParse(f *testing.F) {
	paths, err := filepath.Glob("../../../testdata/cases/csharp*/*.cs")
	require.NoError(f, err)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err != nil {
			var diagnostic *kernel.Diagnostic
			require.ErrorAs(t, err, &diagnostic)
			require.Positive(t, diagnostic.Line)
		}
	})
}
