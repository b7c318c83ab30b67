package acsl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// mapsPassed names the maps among the operands of an application.
func mapsPassed(application *term.Term) []string {
	var names []string
	for _, arg := range application.Args {
		if arg.Sort.Kind == term.KindMap {
			names = append(names, arg.Name)
		}
	}
	return names
}

func requireWellFormed(t *testing.T, theory *acsl.Theory) {
	t.Helper()
	program := &kernel.Program{}
	theory.AddTo(program)
	require.NoError(t, program.Check())
}

func TestFunctionsTakeOnlyTheMapsThatTheyRead(t *testing.T) {
	unit := declared(t, `
		logic integer twice(integer k) = 2 * k;
		logic integer even(int *a, char *b, integer k) = k <= 0 ? *a : odd(a, b, k - 1);
		logic integer odd(int *a, char *b, integer k) = k <= 0 ? *b : even(a, b, k - 1);
		predicate moved{A, B}(int *a, char *b) = \at(*a, A) == \at(*b, B);
		predicate swapped{A, B}(int *a, integer k) = k == 0 ? \at(*a, A) == 0 : swapped{B, A}(a, k - 1);
		inductive zeroed{L}(int *a, integer k) {
			case none{L}: \forall int *a; zeroed(a, 0);
			case more{L}: \forall int *a, integer k; zeroed(a, k) && a[k] == 0 ==> zeroed(a, k + 1);
		}
		axiomatic Counting {
			logic integer declared(int *a) reads a[0 .. 3];
			logic integer implied{L}(void *a);
			logic integer constant;
			axiom first{L}: \forall char *a; implied(a) == *a + constant;
		}
		lemma same{L}: \forall int *a, char *b; moved{L, L}(a, b) ==> *a == *b;`)
	for use, want := range map[string][]string{
		"twice(i)": nil, "constant": nil, "even(p, c, n)": {"V.int", "V.char"}, `\old(odd(p, c, n))`: {"V.char@Pre", "V.int@Pre"},
		"moved{Pre, Here}(p, c)": {"V.int@Pre", "V.char"}, "swapped{L, Here}(p, n)": {"V.int@L", "V.int"},
		`\old(moved{Here, L}(p, c))`: {"V.int", "V.char@L"},
		"zeroed(p, n)":               {"V.int"}, "declared{L}(p)": {"V.int@L"}, "implied(p)": {"V.char"},
	} {
		assert.Equal(t, want, mapsPassed(lower(t, unit, use)), use)
	}
	requireWellFormed(t, unit.Theory)
	require.Len(t, unit.Lemmas(), 3)
	assert.Equal(t, "reads_of_declared", unit.Lemmas()[0].Name)
	assert.Equal(t, []string{"the block of a", `\offset(a)`, "the block of b", `\offset(b)`}, unit.Lemmas()[2].Variables[2:])
	assert.Equal(t, kernel.Admitted, unit.Lemmas()[1].Mode)
	assert.Equal(t, unit.Lemmas()[:2], unit.Lemmas()[2].Earlier)
}

func TestAChainOfDefinitionsHasALimit(t *testing.T) {
	var chain strings.Builder
	for i := range 21000 {
		fmt.Fprintf(&chain, "predicate p%d = p%d;", i, i+1)
	}
	assert.ErrorContains(t, submit(declared(t, ""), chain.String()), "with the definitions that it uses, is more than 20000 operators deep")
}

func TestOverloadsResolveByArgument(t *testing.T) {
	unit := declared(t, `
		logic integer f(integer k) = 1;  logic integer f(real k) = 2;  logic integer f(int k) = 3;
		logic integer f(int *a) = 4;     logic integer f(void *a) = 5; logic integer f(int *a, integer k) = 6;`)
	for use, want := range map[string]int64{"f(i + 1)": 1, "f(x)": 2, "f(i)": 3, "f(p)": 4, "f(c)": 5, "f(s->items, 0)": 6} {
		name := lower(t, unit, use).Name
		program := kernel.Program{Functions: unit.Functions}
		assert.Equal(t, term.IntLit(want), program.Function(name).Body.Args[0], use)
	}
}

func TestUnitsShareWhatIsTheSame(t *testing.T) {
	var theory acsl.Theory
	for _, bound := range []string{"1", "1", "2"} {
		unit := newUnit(&theory)
		require.NoError(t, unit.Declare(lex(t, "predicate small(integer k) = k < "+bound+"; lemma zero: small(0);"), smallC{}))
		assert.Len(t, unit.Lemmas(), 1)
	}
	assert.Len(t, theory.Functions, 2)
	assert.Len(t, theory.Lemmas, 2)
	requireWellFormed(t, &theory)
}

func TestLibraryIsReadOnlyWhenUsed(t *testing.T) {
	unit := declared(t, "predicate hidden(integer k) = k > 1;")
	unit.DeclareLibrary(lex(t, `
		predicate broken(integer k) = k +;
		predicate hidden(integer k) = k > 2;
		predicate positive(int *a) = \forall integer k; 0 <= k < 2 ==> a[k] > 0;
		logic integer count(integer k) = k <= 0 ? 0 : count(k - 1) + 1;
		axiomatic Secret { logic integer secret; axiom known: secret > 0; }`), smallC{})
	assert.Equal(t, lower(t, unit, `\old(\forall integer k; 0 <= k < 2 ==> p[k] > 0)`), lower(t, unit, `\old(positive(p))`))
	assert.Equal(t, term.OpApply, lower(t, unit, "hidden(i)").Op)
	assert.Equal(t, term.OpApply, lower(t, unit, "count(i)").Op)
	assert.Empty(t, unit.Lemmas())
	lower(t, unit, "secret")
	assert.Len(t, unit.Lemmas(), 1)
	assert.ErrorContains(t, submit(unit, "requires broken(1);"), "t.c:2:36: syntax error")
	requireWellFormed(t, unit.Theory)
}

func TestUserAndLibraryKeepTheirOwnMeanings(t *testing.T) {
	embedded := func(text string) acsl.Annotation {
		a, err := acsl.Lex(text, kernel.Pos{File: "<library>/a.acsl", Line: 1, Col: 1})
		require.NoError(t, err)
		return a
	}
	unit := declared(t, "logic integer length(integer k);")
	unit.DeclareLibrary(embedded("axiomatic Length { logic integer length(integer k); axiom positive: length(0) > 0; }"), smallC{})
	users := lower(t, unit, "length(0)")
	assert.Empty(t, unit.Lemmas())
	librarys, err := unit.Term(embedded("length(0)"), site())
	require.NoError(t, err)
	assert.NotEqual(t, users, librarys.Leaves[0])
}

func TestEveryRealFunctionLowers(t *testing.T) {
	unit := declared(t, "")
	lower(t, unit, `\sqrt(x) + \e + \pi + \log10(x) + \tanh(x) + \tan(x) + \pow(x, 2) + \asin(x) + \acos(x) + \atan(x) +
		\atan2(x, y) + \abs(\complex(x, y))`)
	requireWellFormed(t, unit.Theory)
}

func TestUnsupportedDeclarationsSpareTheRest(t *testing.T) {
	unit := declared(t, `
		logic integer address(int *a) = (int)a;
		lemma odd: address(\null) == 0;
		global invariant positive: i > 0;
		type colour = Red | Green;
		logic A first<A>(A a) = a;
		lemma fine: 1 < 2;`)
	assert.Len(t, unit.Lemmas(), 1)
	assert.Len(t, unit.Procs, 2)
	for _, use := range []string{"requires address(p) > 0;", "requires Red == Green;", "requires first(1) == 1;"} {
		var unsupported *acsl.Unsupported
		assert.ErrorAs(t, submit(unit, use), &unsupported, use)
	}
}

func TestModelFieldsAreAssignableMaps(t *testing.T) {
	unit := declared(t, "")
	unit.DeclareLibrary(lex(t, `
		model Handle { real entry[][]; integer size; }
		model struct pair { complex tag; };
		logic real at(Handle m, integer r, integer k) = m->entry[r][k];
		logic set<real> row(Handle m, integer r) = m->entry[r][0 .. m->size - 1];`), smallC{})
	assert.Equal(t, lower(t, unit, `\old(h->entry[i][j])`), lower(t, unit, `\old(at(h, i, j))`))
	assert.Equal(t, term.Real, lower(t, unit, `\cimag(s->tag)`).Sort, "it hides the C field")
	spec, err := unit.Contract(lex(t, `assigns at(h, 0, 0), row(h, i), h->entry, (i > 0 ? h->size : \nothing);`), site())
	require.NoError(t, err)
	maps, err := unit.Model(handleType, "entry")
	require.NoError(t, err)
	require.Len(t, spec.Contract.Frame.Regions, 4)
	for _, region := range spec.Contract.Frame.Regions[:3] {
		assert.Equal(t, maps[0], region.Map)
		assert.False(t, region.Cells.Has(term.OpExists), region.Cells)
	}
}
