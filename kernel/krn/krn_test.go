package krn_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
)

func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/all.krn")
	require.NoError(t, err)
	return string(text)
}

func TestEveryConstructPrintsAsItWasWritten(t *testing.T) {
	program, err := krn.Parse("all.krn", sample(t))
	require.NoError(t, err)
	require.Equal(t, sample(t), krn.Print(program))
}

// TestEveryFieldHasATextForm fails when the kernel gains a field that the sample does not set.
func TestEveryFieldHasATextForm(t *testing.T) {
	program, err := krn.Parse("all.krn", sample(t))
	require.NoError(t, err)
	isSet := map[string]bool{}
	var visit func(v reflect.Value)
	visit = func(v reflect.Value) {
		switch v.Kind() {
		case reflect.Pointer, reflect.Interface:
			visit(v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				visit(v.Index(i))
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				if name := v.Type().Name() + "." + field.Name; field.IsExported() && value.Kind() != reflect.Func && v.Type().PkgPath() == "vcgen/kernel" {
					isSet[name] = isSet[name] || !value.IsZero()
					visit(value)
				}
			}
		}
	}
	visit(reflect.ValueOf(program))
	for name, set := range isSet {
		assert.Equal(t, name != "Proc.Presenter", set, name)
	}
}

func TestProcLinesKeepPlacesApart(t *testing.T) {
	program, err := krn.Parse("all.krn", sample(t))
	require.NoError(t, err)
	require.Contains(t, krn.ProcLines(program, program.Proc("f")), krn.Line{Pos: kernel.Pos{File: "a.c", Line: 12, Col: 3}, Text: "    E := V0;"})
}

func TestSharingIsKept(t *testing.T) {
	x, k := term.State("x", term.Int), term.Sym("k", term.Int)
	closed, open, deep := x, k, x
	for range 500 {
		closed, open = term.Mul(closed, closed), term.Add(open, open, closed)
	}
	for range 30000 {
		deep = term.Apply("f", term.Int, deep)
	}
	claim := term.Forall([]*term.Term{k}, term.Lt(open, deep))
	text := krn.Print(&kernel.Program{Procs: []*kernel.Proc{{ID: "p", HasBody: true, Body: []kernel.Stmt{&kernel.Assume{Cond: claim}}}}})
	require.Less(t, len(text), 200_000)
	program, err := krn.Parse("p.krn", text)
	require.NoError(t, err)
	require.Same(t, claim, kernel.Reads(program.Procs[0].Body[0])[0])
}

func TestOneNameWithTwoSortsStaysTwoVariables(t *testing.T) {
	a, b := term.State("x", term.Int), term.State("x", term.Ref)
	text := krn.Print(&kernel.Program{Procs: []*kernel.Proc{{ID: "p", HasBody: true, Body: []kernel.Stmt{&kernel.Assume{Cond: term.Eq(a, b)}}}}})
	require.Contains(t, text, "assume V(L(x)) == V(L(x$2));")
}

func TestRangesAreCheckedUnlessTrusted(t *testing.T) {
	const rest = "; proc p(x: u8, y: i32) { body { y := x; x := y; } }"
	program, err := krn.Parse("p.krn", "kernel 1"+rest)
	require.NoError(t, err)
	require.Contains(t, krn.Print(program), "V(L(x))) at 1:42;\n    assert 0 <= V(L(y)) && V(L(y)) <= 255 as range")
	program, err = krn.Parse("p.krn", "kernel 1, trusted_ranges"+rest)
	require.NoError(t, err)
	require.Len(t, program.Procs[0].Body, 2)
}

func TestBadInputHasItsPlace(t *testing.T) {
	body := func(text string) string {
		return "kernel 1; global m: map(int, int); proc p(x: int) { body {\n" + text + " } }"
	}
	for text, want := range map[string]string{
		"":                              `1:1: a kernel program starts with "kernel 1;"`,
		"kernel 2;":                     "1:8: this is version 1",
		"kernel 1; §":                   "1:11: ",
		"kernel 1; goto a;":             "1:11: goto cannot stand here",
		"kernel 1; const c: int(1,0);":  "1:20: a sort is needed",
		"kernel 1; proc p(); proc p();": "1:21: procedure p is declared twice",
		"kernel 1; lemma a { states true; uses a; }":                       "1:11: lemma a rests on itself",
		"kernel 1; lemma a { states E == 0; }":                             "1:11: E cannot be read here",
		"kernel 1; function f(): u8 { define 300; }":                       "1:11: f has a definition",
		"kernel 1; function f(int): int { define 3; }":                     "1:11: the body of f is not a lambda",
		"kernel 1; function f(int): int; lemma a { states f(true) == 0; }": "1:33: f takes [int]",
		"kernel 1; proc p() { var y: int; contract { ensures y == 0; } }":  "1:45: y cannot be read here",
		body("assert y;"):                            "2:8: y is not declared",
		body("assert x + true;"):                     "2:10: add cannot take operands",
		body("assert x;"):                            "2:1: x has sort int, where bool is needed",
		body("assert 0 < x < 1;"):                    "2:14: comparisons do not chain",
		body("assert (x;"):                           `2:10: unexpected ";"`,
		body("assert x@L == 0;"):                     "2:1: x is read at L, which is not marked",
		body("assert forall k: u8 :: k < 9;"):        "2:16: the sort of a bound variable",
		body("admit assume true;"):                   "2:1: assume cannot have admit",
		body("return { assert false; }"):             "2:1: return cannot have a block",
		body("goto nowhere;"):                        "2:1: there is no label nowhere",
		body("label a; label a;"):                    "2:10: label a is declared twice",
		body("call q();"):                            "2:1: there is no procedure q",
		body("call p();"):                            "2:1: p takes 1 operands, not 0",
		body("call x := p(1);"):                      "2:1: x cannot receive result 1 of p",
		body("m := m;"):                              "2:1: a global map m is set by",
		body("m := upd(m, 1, 2, 3);"):                "2:1: m takes 1 operands, not 2",
		body("V.frontier := 0;"):                     "2:1: V.frontier cannot be assigned",
		body("Init(C);"):                             "2:1: there is no class C",
		body("assert " + strings.Repeat("(", 20000)): "nests more than",
		body(strings.Repeat("if true {", 20000)):     "nest more than",
	} {
		_, err := krn.Parse("p.krn", text)
		var diagnostic *kernel.Diagnostic
		require.ErrorAs(t, err, &diagnostic, "%.100s", text)
		require.Contains(t, err.Error(), want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f))
	f.Add("kernel 1; proc p(x: u8) { body { let a := x + 1; x := let b := a in b * b; assert forall k: int :: k >= x; } }")
	f.Fuzz(func(t *testing.T, text string) {
		program, err := krn.Parse("p.krn", text)
		if err != nil {
			var diagnostic *kernel.Diagnostic
			require.ErrorAs(t, err, &diagnostic)
			return
		}
		again, err := krn.Parse("p.krn", krn.Print(program))
		require.NoError(t, err)
		require.Len(t, again.Procs, len(program.Procs))
	})
}
