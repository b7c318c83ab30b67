package simplify_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

var seeds = flag.Uint64("seeds", 4000, "how many random cases each property test tries")

// eachCase runs a property under all the strategies, and under random subsets of them.
func eachCase(t *testing.T, property func(g *generator, m model, c *simplify.Context) (checked bool)) {
	theory, checked := simplify.NewTheory(&kernel.Program{}), uint64(0)
	for seed := range *seeds {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
		set := simplify.All
		if seed%4 == 0 {
			set &= simplify.Set(g.Uint32())
		}
		if property(g, g.model(), simplify.NewContext(set, theory)) {
			checked++
		}
		require.False(t, t.Failed(), "seed %d, strategies %v", seed, set)
	}
	require.Greater(t, checked, *seeds/4, "too few cases had a value to compare")
}

// assumeSome assumes random facts that are true in the model.
func assumeSome(t *testing.T, g *generator, m model, c *simplify.Context, count int) {
	for range count {
		fact := g.formula(g.IntN(3))
		value := m.value(fact)
		if value == nil {
			continue
		}
		if value == term.False {
			fact = term.Not(fact)
		}
		if !oneOf(g, c.Assume, c.Branch)(c.Simplify(fact)) {
			t.Errorf("the true fact %v made the path dead", fact)
		}
	}
}

// sameValue reports whether both terms had a value to compare.
func sameValue(t *testing.T, m model, c *simplify.Context, before, after *term.Term) bool {
	want, got := m.value(before), m.value(after)
	if want != nil && got != nil && want != got {
		t.Errorf("%v is %v, but became %v, which is %v\nmodel %v\nfacts %v", before, want, after, got, m, c.Scope().Facts())
	}
	return want != nil && got != nil
}

func TestRewritingKeepsTheValue(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		assumeSome(t, g, m, c, g.IntN(6))
		before := oneOf(g, g.integer, g.formula, g.real)(1 + g.IntN(4))
		return sameValue(t, m, c, before, c.Simplify(before))
	})
}

func TestRangesHoldTheValue(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		assumeSome(t, g, m, c, g.IntN(8))
		number := g.integer(1 + g.IntN(3))
		value, r := m.value(number), c.Range(c.Simplify(number))
		if value != nil && ((r.HasLo && value.Num.Cmp(r.Lo) < 0) || (r.HasHi && value.Num.Cmp(r.Hi) > 0)) {
			t.Errorf("%v is %v, outside %+v", number, value, r)
		}
		return value != nil
	})
}

func TestNothingFalseIsProved(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		assumeSome(t, g, m, c, g.IntN(10))
		claim := g.formula(g.IntN(3))
		value := m.value(claim)
		if value == term.True {
			claim = term.Not(claim)
		}
		if value != nil && c.Proves(c.Simplify(claim)) {
			t.Errorf("proved the false %v from %v", claim, c.Scope().Facts())
		}
		return value != nil
	})
}

func TestSplittingKeepsTheValue(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		claim := g.formula(4)
		return sameValue(t, m, c, claim, term.And(c.Split(c.Simplify(claim))...))
	})
}

func TestJoinKeepsTheTakenSide(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		assumeSome(t, g, m, c, g.IntN(3))
		cond := g.formula(1)
		if value := m.value(cond); value == nil {
			return false
		} else if value == term.False {
			cond = term.Not(cond)
		}
		cond, fork := c.Simplify(cond), c.Scope()
		memory := c.Simplify(g.memory(1))
		side := func() (scope *simplify.Scope, number, stored *term.Term) {
			number = c.Simplify(g.integer(2))
			return c.Scope(), number, c.Store(memory, []*term.Term{term.One, c.Simplify(g.integer(0))}, number)
		}
		c.Branch(cond)
		assumeSome(t, g, m, c, 2)
		taken, number, stored := side()
		if c.Enter(fork); !c.Branch(term.Not(cond)) || !c.Assume(c.Simplify(g.formula(1))) {
			return false
		}
		other, otherNumber, otherStored := side()
		selector := c.Join(other, taken)
		merged := c.Merge(selector, other, taken, otherNumber, number)
		cell := c.Simplify(g.integer(0))
		read := c.Select(c.Merge(selector, other, taken, otherStored, stored), term.One, cell)
		sameValue(t, m, c, term.True, term.And(c.Scope().Facts()...))
		sameValue(t, m, c, term.Select(stored, term.One, cell), read)
		bound := term.IntLit(g.number())
		return sameValue(t, m, c, term.Le(number, bound), c.Le(merged, bound))
	})
}
