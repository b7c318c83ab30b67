package simplify_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// branchOn returns cond ? yes : no as a join makes it.
func branchOn(c *simplify.Context, cond, yes, no *term.Term) *term.Term {
	fork := c.Scope()
	isTaken := c.Branch(cond)
	taken := c.Scope()
	if c.Enter(fork); !isTaken || !c.Branch(term.Not(cond)) {
		c.Enter(fork)
		return c.Ite(cond, yes, no)
	}
	other := c.Scope()
	return c.Merge(c.Join(taken, other), taken, other, yes, no)
}

func TestDescentFollowsALongPath(t *testing.T) {
	c := simplify.NewContext(simplify.All, simplify.NewTheory(&kernel.Program{}))
	input := func(i int) *term.Term { return term.Sym("a"+strconv.Itoa(i), int32Sort) }
	largest, count := input(0), term.Sym("n", term.Int)
	for i := 1; i < 200; i++ {
		largest = branchOn(c, c.Lt(largest, input(i)), input(i), largest)
		next := term.Sym("n!"+strconv.Itoa(i), term.Int)
		c.Assume(c.Lt(count, next))
		count = next
	}
	assert.True(t, c.Descends(c.Le(input(0), largest)))
	assert.True(t, c.Descends(c.Le(input(77), largest)))
	assert.False(t, c.Descends(c.Lt(input(77), largest)))
	assert.True(t, c.Descends(c.Le(c.Add(term.Sym("n", term.Int), term.IntLit(199)), count)))
	assert.False(t, c.Descends(c.Le(c.Add(term.Sym("n", term.Int), term.IntLit(200)), count)))
}

func TestDescentProvesNothingFalse(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		values := []*term.Term{intSymbols[0], intSymbols[2], intSymbols[3]}
		near := func() *term.Term {
			return c.Add(values[len(values)-1-g.IntN(1+g.IntN(len(values)))], term.IntLit(g.Int64N(3)-1))
		}
		for step := range 1 + g.IntN(6) {
			a, b := near(), near()
			next := term.Sym("v!"+strconv.Itoa(10+step), int32Sort)
			if m[next] = term.Wrap(int32Sort, m.value(a)); g.IntN(2) == 0 {
				next = branchOn(c, c.Le(a, b), oneOf(g, a, b, near()), oneOf(g, a, b))
			} else if m[next] == m.value(a) {
				c.Assume(c.And(c.Le(c.Sub(a, term.IntLit(g.Int64N(2))), next), c.Le(next, c.Add(a, term.IntLit(g.Int64N(2))))))
			}
			values = append(values, next)
		}
		claim := term.Make(oneOf(g, term.OpLe, term.OpLt, term.OpEq), near(), near())
		if m.value(claim) == term.True {
			claim = term.Not(claim)
		}
		assert.False(t, c.Descends(c.Simplify(claim)), "proved the false %v from %v", claim, c.Scope().Facts())
		return true
	})
}

// arrays are two, by block and first index, with a fact like that of \separated on their first cells.
type arrays struct{ blocks, starts [2]*term.Term }

var twoArrays = arrays{
	[2]*term.Term{term.Sym("A", term.Ref), term.Sym("B", term.Ref)},
	[2]*term.Term{term.Sym("a", term.Int), term.Sym("b", term.Int)},
}

func (s arrays) cell(c *simplify.Context, array int, index int64) []*term.Term {
	return []*term.Term{s.blocks[array], c.Add(s.starts[array], term.IntLit(index))}
}

func (s arrays) apart(length int64) *term.Term {
	ends := func(first, second int) *term.Term {
		return term.Le(term.Add(s.starts[first], term.IntLit(length)), s.starts[second])
	}
	return term.Or(term.Not(term.Eq(s.blocks[0], s.blocks[1])), ends(0, 1), ends(1, 0))
}

func TestALongCopyReadsItsSourceDirectly(t *testing.T) {
	c := simplify.NewContext(simplify.All, simplify.NewTheory(&kernel.Program{}))
	c.Assume(c.Simplify(twoArrays.apart(20)))
	memory := mapSymbols[0]
	for i := range int64(20) {
		memory = c.Store(memory, twoArrays.cell(c, 0, i), term.IntLit(i))
	}
	inside, beyond := twoArrays.cell(c, 1, 19), twoArrays.cell(c, 1, 20)
	assert.Same(t, term.Select(mapSymbols[0], inside...), c.Select(memory, inside...))
	assert.True(t, c.Select(memory, beyond...).Has(term.OpIte))
}

func TestReadsPastManyStoresKeepTheValue(t *testing.T) {
	eachCase(t, func(g *generator, m model, c *simplify.Context) bool {
		for i := range 2 {
			m[twoArrays.blocks[i]], m[twoArrays.starts[i]] = term.IntLit(1+g.Int64N(4)/3), term.IntLit(g.Int64N(8))
		}
		if apart := twoArrays.apart(1 + g.Int64N(4)); m.value(apart) == term.True {
			c.Assume(c.Simplify(apart))
		}
		cell := func() []*term.Term { return twoArrays.cell(c, g.IntN(2), g.Int64N(4)-g.Int64N(5)/4) }
		memory := mapSymbols[0]
		for i := range 4 + g.Int64N(6) {
			memory = term.Store(memory, cell(), term.IntLit(100+i))
		}
		read := term.Select(memory, cell()...)
		return sameValue(t, m, c, read, c.Simplify(read))
	})
}
