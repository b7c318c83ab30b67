package simplify

import (
	"cmp"
	"slices"

	"vcgen/kernel/term"
)

// reshape relates a sum to the other ways of writing it, so that a loop and its
// contract meet even if they count differently: from another origin, backwards,
// several steps at once, or by rows where the other goes by columns.
func (g *Grounder) reshape(t *term.Term, generation int) {
	if t.Op != term.OpSum {
		return
	}
	c := g.cx
	k, _, element := c.someElement(t)
	over := span{t.Args[0], c.Add(t.Args[1], term.One)}
	proper := c.Le(over.lo, over.end)
	if total := c.closedSum(k, over, element, maxCuts); total != nil {
		g.derive(t, c.Implies(proper, c.Eq(t, total)), generation)
		return
	}
	for _, fact := range []*term.Term{c.spelledOut(t), c.aligned(t, k, element), g.interleaved(t), c.byRows(t, k, element), c.transposed(t, k, element), g.sumBounds(t)} {
		if fact != nil {
			g.derive(t, fact, generation)
		}
	}
}

// spelledOut writes a sum that is sure to be short, as the rest of an unrolled loop is, term by term.
func (c *Context) spelledOut(t *term.Term) *term.Term {
	const longest = 8
	lo, hi := t.Args[0], t.Args[1]
	last := c.Range(c.Sub(hi, lo))
	if !last.HasHi || last.Hi.Cmp(term.N(longest)) >= 0 {
		return nil
	}
	zero := term.Default(t.Sort)
	total := zero
	for i := int64(0); last.Hi.Cmp(term.N(i)) >= 0; i++ {
		index := c.Add(lo, term.IntLit(i))
		total = c.Add(total, c.Ite(c.Le(index, hi), c.Open(t.Args[2], index), zero))
	}
	return c.Eq(t, total)
}

// aligned shifts or reflects the index of a sum until it is the key of one of its reads.
func (c *Context) aligned(t, k, element *term.Term) *term.Term {
	type use struct {
		read *term.Term
		key  Poly
	}
	var uses []use
	for _, read := range term.Collect(term.OpSelect, element) {
		for _, key := range read.Args[1:] {
			if key.Sort.Kind != term.KindInt || !key.IsClosed() || key.IsLiteral() {
				continue
			}
			if key == k {
				return nil
			}
			if p := PolyOf(key); Solve(term.Eq(key, term.Zero), k) != nil {
				uses = append(uses, use{read, p})
			}
		}
	}
	if len(uses) == 0 {
		return nil
	}
	// The choice must not depend on how the index was shifted before.
	key := slices.MinFunc(uses, func(a, b use) int {
		return cmp.Or(term.Compare(a.read.Args[0], b.read.Args[0]), cmp.Compare(term.Compare(a.read.Args[1], b.read.Args[1]), 0), a.key.Const.Cmp(b.key.Const))
	}).key
	index := c.Skolem(term.Int)
	lo, hi := c.put(key.Term(), k, t.Args[0]), c.put(key.Term(), k, t.Args[1])
	if key.Coeff(k).Sign() < 0 {
		lo, hi = hi, lo
	}
	return c.Eq(t, c.sumOver(index, span{lo, c.Add(hi, term.One)}, c.put(element, k, Solve(term.Eq(key.Term(), index), k))))
}

// interleaved adds up sums that take every n-th element, as separate accumulators do, once all n have been met.
func (g *Grounder) interleaved(t *term.Term) *term.Term {
	c := g.cx
	k := c.Skolem(term.Int)
	step, inner := c.ByStep(k, c.Open(t.Args[2], k))
	if inner == nil {
		return nil
	}
	over, stride := span{t.Args[0], c.Add(t.Args[1], term.One)}, term.IntLit(step)
	total := t
	for offset := int64(1); offset < step; offset++ {
		sibling := c.sumOver(k, over, c.put(inner, k, c.Add(c.Mul(stride, k), term.IntLit(offset))))
		if g.visited[sibling] == 0 {
			return nil
		}
		total = c.Add(total, sibling)
	}
	return c.Eq(total, c.sumOver(k, span{c.Mul(stride, over.lo), c.Mul(stride, over.end)}, inner))
}

// byRows writes a sum from a*n up to b*n as one over rows of n elements.
func (c *Context) byRows(t, k, element *term.Term) *term.Term {
	lo, end := t.Args[0], c.Add(t.Args[1], term.One)
	// The range may start where an array does.
	length := PolyOf(c.Sub(end, lo))
	if len(length.Terms) == 0 || len(Factors(length.Terms[0].Atom)) < 2 || element.Has(term.OpSum) {
		return nil
	}
	widths := Factors(length.Terms[0].Atom)
	// A stride that the element divides by may be equal to a width under another name.
	var stride *term.Term
	for _, division := range slices.Concat(term.Collect(term.OpDiv, element), term.Collect(term.OpMod, element)) {
		if slices.Contains(widths, division.Args[1]) {
			widths = division.Args[1:]
		}
		if division.IsClosed() && !division.Args[1].IsLiteral() && !term.Contains(division.Args[1], k) {
			stride = division.Args[1]
		}
	}
	var facts []*term.Term
	for _, width := range widths {
		rows, rest := length.DivideBy(width)
		if !rest.IsZero() {
			continue
		}
		before, origin := PolyOf(lo).DivideBy(width)
		i, j, first := c.Skolem(term.Int), c.Skolem(term.Int), before.Term()
		outer := c.scope
		c.Assume(c.And(c.Le(term.Zero, j), c.Lt(j, width)))
		named, differs := element, term.False
		if stride != nil && !slices.Contains(widths, stride) {
			named, differs = c.put(element, stride, width), c.Not(c.Eq(stride, width))
		}
		cell := c.put(named, k, c.Op(term.OpAdd, origin.Term(), c.Mul(i, width), j))
		c.Enter(outer)
		nested := c.sumOver(i, span{first, before.Plus(rows).Term()}, c.sumOver(j, span{term.Zero, width}, cell))
		facts = append(facts, c.Or(differs, c.Lt(width, term.Zero), c.Eq(t, nested)))
	}
	return c.And(facts...)
}

// transposed swaps the two indices of a sum of sums over a rectangle.
func (c *Context) transposed(t, k, element *term.Term) *term.Term {
	if element.Op != term.OpSum || mentionsIn(k, element.Args[0], element.Args[1]) {
		return nil
	}
	j := c.Skolem(term.Int)
	column := c.sumOver(k, span{t.Args[0], c.Add(t.Args[1], term.One)}, c.Open(element.Args[2], j))
	return c.Eq(t, c.sumOver(j, span{element.Args[0], c.Add(element.Args[1], term.One)}, column))
}

// sumBounds says that a sum of integers lies between its length times its least
// and its greatest element. To keep that linear, those are bounded by numbers:
// by their sorts, and by what quantified hypotheses say of the maps that they read.
func (g *Grounder) sumBounds(t *term.Term) *term.Term {
	c := g.cx
	if t.Sort != term.Int {
		return nil
	}
	count := c.Add(c.Sub(t.Args[1], t.Args[0]), term.One)
	var facts []*term.Term
	for _, hopeful := range []bool{false, true} {
		_, within, element := c.someElement(t)
		hopes := term.True
		if hopeful {
			if hopes = g.likelyBounds(element); hopes == term.True {
				break
			}
		}
		outer := c.scope
		c.Assume(c.And(within, hopes))
		r := c.Range(element)
		c.Enter(outer)
		bounds := term.True
		if r.HasLo && (hopeful || r.Lo.Abs().Cmp(term.TwoTo(64)) < 0) {
			bounds = c.Le(c.Mul(term.Number(term.Int, r.Lo), count), t)
		}
		if r.HasHi && (hopeful || r.Hi.Abs().Cmp(term.TwoTo(64)) < 0) {
			bounds = c.And(bounds, c.Le(t, c.Mul(term.Number(term.Int, r.Hi), count)))
		}
		// If every element meets the hopes, then all are in the range. Otherwise this one does not.
		facts = append(facts, c.Or(c.Le(count, term.Zero), c.And(within, c.Not(hopes)), bounds))
	}
	return c.And(facts...)
}

// likelyBounds applies to the reads in an element the numeric bounds that quantified hypotheses put on such reads.
func (g *Grounder) likelyBounds(element *term.Term) *term.Term {
	var bounds []*term.Term
	reads := slices.DeleteFunc(term.Collect(term.OpSelect, element), func(read *term.Term) bool { return !read.IsClosed() })
	for _, q := range g.quantifiers {
		options := cases(q.body)
		conclusion := options[len(options)-1]
		atom := atomOf(conclusion)
		if q.isLemma || atom.Op != term.OpLe || !atom.Args[1].IsLiteral() {
			continue
		}
		for _, bounded := range term.Collect(term.OpSelect, atom.Args[0]) {
			for _, read := range reads {
				if read.Args[0] != bounded.Args[0] || read.Args[1] != bounded.Args[1] {
					continue
				}
				if bound := g.cx.put(conclusion, bounded, read); !mentionsAny(bound, q.vars) {
					bounds = append(bounds, bound)
				}
			}
		}
	}
	return g.cx.And(bounds...)
}
