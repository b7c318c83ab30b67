package simplify

import (
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// addUp evaluates a term in which every sum has literal bounds.
func addUp(c *Context, t *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		if u.Op != term.OpSum {
			return nil
		}
		total := term.Zero
		lo, _ := addUp(c, u.Args[0]).Int64()
		hi, _ := addUp(c, u.Args[1]).Int64()
		for k := lo; k <= hi; k++ {
			total = c.Add(total, addUp(c, c.Open(u.Args[2], term.IntLit(k))))
		}
		return total
	}, c.Make)(t)
}

func TestSeriesEqualsTheSumOfItsTerms(t *testing.T) {
	lit := term.IntLit
	k, lo, end, m := term.Sym("k", term.Int), term.Sym("lo", term.Int), term.Sym("end", term.Int), term.Sym("m", term.Int)
	cell := func(index ...*term.Term) *term.Term {
		return term.Select(term.Sym("cells", term.MapOf(term.Int, term.Int)), term.Add(index...))
	}
	twice := term.Mul(lit(2), k)
	for name, row := range map[string]struct {
		body     *term.Term
		isClosed bool
	}{
		"constant":         {m, true},
		"cubic":            {term.Add(term.Mul(k, k, k), term.Mul(m, k), lit(-3)), true},
		"triangular":       {term.Div(term.Add(term.Mul(k, k), k), lit(2)), true},
		"inexact quotient": {term.Div(term.Mul(k, k), lit(2)), false},
		"two phases":       {term.Ite(term.Lt(k, m), k, lit(7)), true},
		"special first":    {term.Ite(term.Le(k, lo), m, k), true},
		"one index":        {term.Ite(term.Eq(k, m), k, term.One), true},
		"every third":      {term.Ite(term.Eq(term.Mod(term.Add(k, m), lit(3)), term.One), lit(5), term.Zero), true},
		"steady test":      {term.Ite(term.Lt(term.Zero, m), k, m), true},
		"unrolled":         {term.Add(cell(twice, m), cell(twice, m, term.One)), false},
		"half unrolled":    {term.Add(cell(twice), cell(twice, lit(2))), false},
	} {
		t.Run(name, func(t *testing.T) {
			c := NewContext(All, NewTheory(&kernel.Program{}))
			body := c.Simplify(row.body)
			series, plain := c.Series(k, lo, end, body), c.sumOver(k, span{lo, end}, body)
			require.Equal(t, row.isClosed, !series.Has(term.OpSum), "%v", series)
			for point := range int64(6 * 5 * 7) {
				first, length, parameter := point%6-3, point/6%5, point/30-3
				at := func(u *term.Term) *term.Term {
					return addUp(c, term.Substitute(u, map[*term.Term]*term.Term{lo: lit(first), end: lit(first + length), m: lit(parameter)}, c.Make))
				}
				require.Same(t, at(plain), at(series), "from %d, %d terms, m = %d: %v", first, length, parameter, series)
			}
		})
	}
}

func TestReshapedSumsAreEqual(t *testing.T) {
	k, j, m, n := term.Sym("k", term.Int), term.Sym("j", term.Int), term.Sym("m", term.Int), term.Sym("n", term.Int)
	cells := term.Sym("cells", term.MapOf(term.Int, term.Int))
	c := NewContext(All, NewTheory(&kernel.Program{}))
	sum := func(index, end, body *term.Term) *term.Term {
		return c.sumOver(index, span{term.Zero, c.Simplify(end)}, c.Simplify(body))
	}
	for name, row := range map[string]struct {
		sum     *term.Term
		reshape func(t, k, element *term.Term) *term.Term
	}{
		"shifted":    {sum(k, n, term.Select(cells, term.Add(k, m))), c.aligned},
		"reflected":  {sum(k, n, term.Mul(k, term.Select(cells, term.Sub(m, k)))), c.aligned},
		"by rows":    {sum(k, term.Mul(m, n), term.Select(cells, k)), c.byRows},
		"transposed": {sum(k, m, sum(j, n, term.Select(cells, term.Add(k, term.Mul(j, m))))), c.transposed},
	} {
		t.Run(name, func(t *testing.T) {
			index, _, element := c.someElement(row.sum)
			fact := row.reshape(row.sum, index, element)
			require.NotNil(t, fact)
			require.False(t, fact.IsLiteral())
			for point := range int64(36) {
				values := map[*term.Term]*term.Term{m: term.IntLit(point%6 - 2), n: term.IntLit(point/6 - 2)}
				require.Same(t, term.True, addUp(c, term.Substitute(fact, values, c.Make)), "%v at %v", fact, values)
			}
		})
	}
}
