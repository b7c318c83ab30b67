package prove_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/verify/prove"
)

var nearMisses = flag.Int("near-misses", 60, "how many altered lemmas to try")

// Each # is an offset that is mostly 0. With all of them 0, the claims are true.
const definitions = `kernel 1;
function count(map(int, int), int, int, int): int {
  define lambda a: map(int, int), m: int, n: int, v: int :: ite(n <= m #, 0, count(a, m, n - 1, v) + ite(a(n - 1 #) == v, 1, 0));
}
function tail(map(int, int), int, int): int { define lambda a: map(int, int), i: int, n: int :: ite(i < n #, a(i #) + tail(a, i + 1, n), 0); }
function power(int, int): int { define lambda b: int, e: int :: ite(e <= 0, 1 #, b * power(b, e - 1)); }
function skip(map(int, int), int): int { define lambda a: map(int, int), n: int :: ite(n <= 0, 0, ite(a(n #) == 0, skip(a, n - 2), skip(a, n - 1) + 1)); }
`

var claims = []string{
	"n # <= i ==> count(upd(a, i, v), m, n, j) == count(a, m, n #, j)",
	"i < m # ==> tail(upd(a, i, v), m, n) == tail(a, m #, n)",
	"n # < i ==> skip(upd(a, i, v), n) == skip(a, n)",
	"m # <= i && i < n # ==> tail(upd(a, i, v), m, n) == tail(a, m, n) + v - a(i #)",
	"m <= i && i < n # && m # <= j && j < n ==> count(upd(upd(a, i, a(j)), j, a(i #)), m, n, v) == count(a, m, n, v)",
	"m <= i # && i <= n # ==> count(a, m, n, v) == count(a, m, i, v) + count(a, i #, n, v)",
	"m <= n # ==> 0 # <= count(a, m, n, v) && count(a, m, n, v) <= n - m #",
	"m <= i && i < n # ==> 0 # < count(a, m, n, a(i #))",
	"tail(a, m, n) == sum(m #, n - 1 #, lambda k: int :: a(k #))",
	"m <= i # && i <= n # ==> sum(m, n, lambda k: int :: a(k)) == sum(m, i, lambda k: int :: a(k)) + sum(i + 1 #, n, lambda k: int :: a(k))",
	"sum(m, n, lambda k: int :: a(k + i)) == sum(m + i #, n + i #, lambda k: int :: a(k #))",
	"m <= n + 1 # ==> sum(m, n, lambda k: int :: v * a(k) + j) == v * sum(m, n, lambda k: int :: a(k)) + j * (n - m + 1 #)",
	"m # <= i && i <= n # ==> sum(m, n, lambda k: int :: upd(a, i, a(i) + v)(k)) == sum(m, n, lambda k: int :: a(k)) + v",
	"m <= n # ==> product(m, n, lambda k: int :: a(k)) == a(m #) * product(m + 1, n, lambda k: int :: a(k))",
	"0 # <= m && 0 # <= n ==> power(v, m + n #) == power(v, m) * power(v, n)",
	"0 # <= n && n <= 3 # ==> power(2, n) <= 8 #",
}

// evaluate is the meaning of a term with no symbol or quantifier, written with no help from the simplifier.
func evaluate(program *kernel.Program, t *term.Term) *term.Term {
	switch t.Op {
	case term.OpLiteral, term.OpLambda:
		return t
	case term.OpIte:
		return evaluate(program, term.Ite(evaluate(program, t.Args[0]), t.Args[1], t.Args[2]))
	}
	t = term.MapArgs(t, func(arg *term.Term) *term.Term { return evaluate(program, arg) }, term.Rebuild)
	switch t.Op {
	case term.OpApply:
		return evaluate(program, term.Open(program.Function(t.Name).Body, t.Args, term.Rebuild))
	case term.OpSelect:
		m := t.Args[0]
		for ; m.Op == term.OpStore; m = m.Args[0] {
			if m.Args[1] == t.Args[1] {
				return m.Args[2]
			}
		}
		return m.Args[0]
	case term.OpSum, term.OpProduct:
		join, total := term.Add, term.Zero
		if t.Op == term.OpProduct {
			join, total = term.Mul, term.One
		}
		for k := t.Args[0]; term.Le(k, t.Args[1]) == term.True; k = term.Add(k, term.One) {
			total = join(total, evaluate(program, term.Open(t.Args[2], []*term.Term{k}, term.Rebuild)))
		}
		return total
	}
	return t
}

func TestNearMissesAreNotProved(t *testing.T) {
	pool, hole, proved := newPool(t, time.Second), regexp.MustCompile("#"), 0
	for seed := range *nearMisses {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		alter := func(text string, oneIn int) string {
			return hole.ReplaceAllStringFunc(text, func(string) string {
				return []string{"+ 1", "- 1", ""}[min(random.IntN(2*oneIn), 2)]
			})
		}
		text := alter(definitions, 8) + "lemma l { states forall a: map(int, int), m: int, n: int, i: int, j: int, v: int :: " + alter(claims[seed%len(claims)], 3) + "; }"
		program, err := krn.Parse("near.krn", text)
		require.NoError(t, err)
		refiner, formula := lazy.New(program, simplify.All), program.Lemmas[0].Formula
		outcome, err := prove.New(t.Context(), refiner, pool, nil).CheapByInduction(lazy.Part{Scope: simplify.Root(), Claim: refiner.NewContext().Simplify(formula)})
		require.NoError(t, err)
		if !outcome.Proved {
			continue
		}
		proved++
		for range 300 {
			small := func() *term.Term { return term.IntLit(random.Int64N(6) - 1) }
			cells := term.Default(term.MapOf(term.Int, term.Int))
			for k := range int64(8) {
				cells = term.Store(cells, []*term.Term{term.IntLit(k - 2)}, term.IntLit(random.Int64N(3)))
			}
			values := []*term.Term{cells, small(), small(), small(), small(), small()}
			require.Same(t, term.True, evaluate(program, term.Open(formula.Args[0], values, term.Rebuild)), "%s\nat %v", strings.TrimSpace(text), values)
		}
	}
	t.Logf("%d of %d are proved", proved, *nearMisses)
	require.Positive(t, proved)
}
