package acsl_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

func spelled(a acsl.Annotation) string {
	var words []string
	for _, token := range a.Tokens {
		words = append(words, token.Text)
	}
	return strings.Join(words, " ")
}

func macro(name string) (acsl.Macro, bool) {
	m, found := map[string]acsl.Macro{
		"N": {Body: "(n + 1)"}, "loops": {Body: "loops + N"}, "alias": {Body: "twice"},
		"twice":  {IsFunction: true, Params: []string{"a"}, Body: "a + a"},
		"assert": {IsFunction: true, Params: []string{"a"}, Body: "broken"},
		"glue":   {IsFunction: true, Params: []string{"a", "b"}, Body: "a ## b #a"},
		"call":   {IsFunction: true, Params: []string{"f", "__VA_ARGS__"}, Body: "f(__VA_ARGS__)"},
	}[name]
	return m, found
}

func TestMacrosExpandAsInC(t *testing.T) {
	for text, want := range map[string]string{
		"0..N":               "0 .. ( n + 1 )",
		"loops":              "loops + ( n + 1 )",
		"twice(twice(1))":    "1 + 1 + 1 + 1",
		"alias(i) + twice":   "i + i + twice",
		"assert (i);":        "assert ( i ) ;",
		"glue(N, 1)":         `N1 "N"`,
		"call(g, (1, 2), 3)": "g ( ( 1 , 2 ) , 3 )",
	} {
		expanded, err := lex(t, text).Expand(macro)
		require.NoError(t, err)
		assert.Equal(t, want, spelled(expanded), text)
	}
	for text, want := range map[string]string{
		"twice(1, 2)": "macro twice takes 1 arguments, not 2",
		"twice(1":     "the call of macro twice is not closed",
		strings.Repeat("twice(", 40) + "1" + strings.Repeat(")", 40): "macros expand to more than",
	} {
		_, err := lex(t, text).Expand(macro)
		assert.ErrorContains(t, err, want)
	}
}

func TestClausesShowMacrosAsWritten(t *testing.T) {
	expanded, err := lex(t, "requires twice( N ) > 0;").Expand(macro)
	require.NoError(t, err)
	spec, err := declared(t, "").Contract(expanded, site())
	require.NoError(t, err)
	assert.Equal(t, "requires twice( N ) > 0", spec.Contract.Requires[0].Text)
}

func TestLinesGroupByForm(t *testing.T) {
	var run []acsl.Annotation
	for _, line := range []string{
		"//@ assert i;", "//@ // nothing", `//@ loop invariant \forall integer k;`, "//@ k < i;", "//@ check loop invariant j;",
		"//@ inductive P{L}(int k) {", "//@ case a: P(0); } invariant P(i);", "//@ requires i;", "//@ ensure i;",
	} {
		run = append(run, lex(t, line))
	}
	var forms []acsl.Form
	for _, group := range acsl.Group(run) {
		forms = append(forms, group.Form())
	}
	assert.Equal(t, []acsl.Form{acsl.FormStatement, acsl.FormLoop, acsl.FormGlobal, acsl.FormInvariant, acsl.FormContract}, forms)
}

func TestGhostCodeKeepsItsPlace(t *testing.T) {
	for comment, want := range map[string]string{
		`//@ ghost int \ghost *p;`:                        `          int        *p;`,
		"/*@ ghost\n  @ /@ assert i; @/ i++;\n @*/":       "         \n    /*@assert i; */ i++;\n    ",
		"/*@ ghost int k;/@assert k;@/ //@ assert i;\n*/": "         int k;/*@assert k;*/ //@ assert i;\n  ",
	} {
		code, isGhost := acsl.GhostCode(comment)
		assert.True(t, isGhost)
		assert.Equal(t, want, code)
	}
	_, isGhost := acsl.GhostCode("//@ ghostly")
	assert.False(t, isGhost)
}

// FuzzAnnotation checks that any text is either lowered to a well-formed theory, or refused with a place.
func FuzzAnnotation(f *testing.F) {
	for _, seed := range []string{
		`requires \valid(p + (0 .. n-1)) && \separated(&s[..].items[1], { q + k | int k; k < 3 }); assigns p[0 .. N], *s \from i;`,
		`behavior b: assumes x < 0.1f; ensures \result == \sum(0, n, \lambda integer k; \old(p[k])); frees p; complete behaviors b;`,
		`logic integer f{A,B}(int *a, real r) = \at(*a, A) > 0 ? f{B,A}(a + 1, r / 2) : (char)r; lemma l{L}: \forall int *a; f{L,L}(a, 1) < 3;`,
		`axiomatic A { type t; logic t g(struct pair v) reads *p; inductive P{L}(t v) { case c: \exists t w; P(w); } axiom a: g(*s) == g(*s); }`,
		`model Handle { real data[]; }; logic set<real> all(Handle v) = v->data[..]; predicate in(set<integer> u) = 1 \in u;`,
		`loop invariant \let a = { *s \with .tag = 'a' }; a == *s; loop variant sizeof(int[2]) >> twice(i); loop assigns i, "s"[0];`,
		`assert \initialized{L}(s) ^^ \fresh{Pre,Here}(p, 4) || \abs(\complex(x, 1)) < \max(y, \pi); check \base_addr(c) == \null;`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if code, isGhost := acsl.GhostCode(text); isGhost {
			require.Len(t, code, len(text))
		}
		if a, err := acsl.Lex(text, start); err == nil {
			_, _ = a.Expand(macro)
		}
		requireLoweredOrRefused(t, declared(t, ""), text)
	})
}

func requireLoweredOrRefused(t *testing.T, unit *acsl.Unit, text string) {
	t.Helper()
	var err error
	require.NotPanics(t, func() { err = submit(unit, text) }, text)
	var diagnostic *kernel.Diagnostic
	var unsupported *acsl.Unsupported
	switch {
	case errors.As(err, &diagnostic):
		require.Positive(t, diagnostic.Line, text)
	case errors.As(err, &unsupported):
		require.Positive(t, unsupported.Line, text)
	default:
		require.NoError(t, err, text)
		program := &kernel.Program{Globals: unit.Globals, Functions: unit.Functions, Lemmas: unit.Theory.Lemmas}
		require.NoError(t, program.Check(), text)
	}
}

func BenchmarkContract(b *testing.B) {
	const contract = `/*@ requires 0 <= n && \valid(p + (0 .. n-1)) && \separated(p + (0 .. n-1), q + (0 .. n-1));
		assigns p[0 .. n-1];
		ensures \forall integer k; 0 <= k < n ==> p[k] == \old(p[k] + q[k]); */`
	unit := declared(b, "")
	for b.Loop() {
		require.NoError(b, submit(unit, contract))
	}
}
