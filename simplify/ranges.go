package simplify

import "vcgen/kernel/term"

const (
	rangeDepth = 4 // how far below a term its range is looked for
	rowLength  = 6 // the longest sum whose bounds are passed on to its atoms
	rowFanOut  = 8 // how many of an atom's sums are looked at
)

// Range returns bounds on a numeric term in the current scope.
func (c *Context) Range(t *term.Term) Interval { return c.rangeOf(t, rangeDepth) }

func (c *Context) rangeOf(t *term.Term, depth int) Interval {
	if t.IsLiteral() {
		return exactly(t.Num)
	}
	if !c.set.Has(Ranges) {
		return Interval{}
	}
	if t.Op == term.OpAdd && len(t.Args) <= polyLimit || t.Op == term.OpMul && len(t.Args) == 2 && t.Args[0].IsLiteral() {
		return c.polyRange(PolyOf(t), depth-1)
	}
	return c.atomRange(t, depth)
}

func (c *Context) polyRange(p Poly, depth int) Interval {
	sum := c.sumRange(p, depth)
	if len(p.Terms) > 1 && c.set.Has(Ranges) {
		form, scale := p.primitive()
		if known := c.scope.about.Get(form.Term()); known != nil {
			sum, _ = sum.meet(known.bounds.scale(scale).plus(exactly(p.Const)))
		}
	}
	sum, _ = sum.meet(c.stridedRange(p, depth))
	return sum
}

func (c *Context) sumRange(p Poly, depth int) Interval {
	sum := exactly(p.Const)
	for _, m := range p.Terms {
		if !sum.HasLo && !sum.HasHi || !c.set.Has(Ranges) {
			return Interval{}
		}
		sum = sum.plus(c.atomRange(m.Atom, depth).scale(m.Coeff))
	}
	return sum
}

func (c *Context) atomRange(t *term.Term, depth int) Interval {
	var r Interval
	if t.Sort.Lo != nil {
		r.Lo, r.HasLo = *t.Sort.Lo, true
	}
	if t.Sort.Hi != nil {
		r.Hi, r.HasHi = *t.Sort.Hi, true
	}
	if known := c.scope.about.Get(t); known != nil {
		r, _ = r.meet(known.bounds)
		if t.Op == term.OpIte && r.HasLo && r.HasHi {
			return r
		}
	}
	if depth > 0 && len(t.Args) > 0 {
		r, _ = r.meet(c.operatorRange(t, depth-1))
	}
	return r
}

// operatorRange bounds t by the ranges of its operands.
func (c *Context) operatorRange(t *term.Term, depth int) Interval {
	operand := func(i int) Interval { return c.rangeOf(t.Args[i], depth) }
	switch t.Op {
	case term.OpIte:
		return operand(1).hull(operand(2))
	case term.OpAdd:
		sum := operand(0)
		for i := range t.Args[1:] {
			sum = sum.plus(operand(i + 1))
		}
		return sum
	case term.OpMul:
		product := operand(0)
		for i := range t.Args[1:] {
			product = product.times(operand(i + 1))
		}
		if len(t.Args) == 2 && t.Args[0] == t.Args[1] {
			product, _ = product.meet(Interval{HasLo: true})
		}
		return product
	case term.OpToReal:
		return operand(0)
	case term.OpFloor:
		return operand(0).floors()
	case term.OpDiv, term.OpMod:
		return divisionRange(t.Op, operand(0), operand(1))
	case term.OpPow2:
		if r := operand(0); r.within(term.N(0), term.N(128)) {
			lo, _ := r.Lo.Int64()
			hi, _ := r.Hi.Int64()
			return between(term.TwoTo(int(lo)), term.TwoTo(int(max(hi, 0))))
		}
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		return bitRange(t.Op, operand(0), operand(1))
	}
	return Interval{}
}

func divisionRange(op term.Op, a, b Interval) Interval {
	switch {
	case !b.HasLo || b.Lo.Sign() <= 0:
		return Interval{}
	case op == term.OpMod:
		r := Interval{HasLo: true, Hi: b.Hi.Sub(term.N(1)), HasHi: b.HasHi}
		if a.isNonNegative() {
			r, _ = r.meet(Interval{Hi: a.Hi, HasHi: a.HasHi})
		}
		return r
	}
	a, b = a.whole(), b.whole()
	if b.HasHi && b.Hi.Sign() > 0 {
		return a.quotients(b.Lo).hull(a.quotients(b.Hi))
	}
	return a.quotients(b.Lo).hull(exactly(term.N(0)))
}

func bitRange(op term.Op, a, b Interval) Interval {
	if op == term.OpBitAnd && (a.isNonNegative() || b.isNonNegative()) {
		r := Interval{HasLo: true}
		for _, operand := range []Interval{a, b} {
			if operand.isNonNegative() {
				r, _ = r.meet(Interval{Hi: operand.Hi, HasHi: operand.HasHi})
			}
		}
		return r
	}
	both := a.hull(b)
	if !both.HasLo || !both.HasHi {
		return Interval{}
	}
	width := both.Hi.Big().BitLen()
	if both.isNonNegative() {
		return between(term.N(0), term.TwoTo(width).Sub(term.N(1)))
	}
	size := term.TwoTo(max(width, both.Lo.Add(term.N(1)).Big().BitLen()))
	return between(size.Neg(), size.Sub(term.N(1)))
}

// decideByRange returns the truth of a comparison, or nil if the ranges overlap.
func (c *Context) decideByRange(op term.Op, a, b *term.Term) *term.Term {
	if !a.Sort.IsNumeric() {
		return nil
	}
	gap := c.Range(a).plus(c.Range(b).scale(term.N(-1)))
	lo, hi := -1, 1
	if gap.HasLo {
		lo = gap.Lo.Sign()
	}
	if gap.HasHi {
		hi = gap.Hi.Sign()
	}
	switch {
	case lo > 0 || (op == term.OpLt && lo == 0) || (op == term.OpEq && hi < 0):
		return term.False
	case hi < 0 || (hi == 0 && (op == term.OpLe || (op == term.OpEq && lo == 0))):
		return term.True
	}
	return nil
}

// learnBound records a comparison of a term with a constant.
func (c *Context) learnBound(fact *term.Term, holds bool) {
	t, limit := fact.Args[0], fact.Args[1].Num
	// A strict bound on a real is kept as a closed one, which is weaker.
	var step term.Num
	if t.Sort.Kind == term.KindInt {
		step = term.N(1)
	}
	var r Interval
	switch {
	case fact.Op == term.OpEq && holds:
		r = exactly(limit)
	case fact.Op == term.OpEq:
		// An excluded value at an end moves that end, past any others that are excluded.
		beyond := func(direction term.Num) term.Num {
			end := limit
			for !step.Is(0) && c.Known(term.Eq(t, term.Number(t.Sort, end))) == term.False {
				end = end.Add(direction)
			}
			return end
		}
		if now := c.Range(t); now.HasLo && now.Lo.Cmp(limit) == 0 {
			r = Interval{Lo: beyond(step), HasLo: true}
		} else if now.HasHi && now.Hi.Cmp(limit) == 0 {
			r = Interval{Hi: beyond(step.Neg()), HasHi: true}
		}
	case fact.Op == term.OpLe && holds:
		r = Interval{Hi: limit, HasHi: true}
	case fact.Op == term.OpLe:
		r = Interval{Lo: limit.Add(step), HasLo: true}
	case holds:
		r = Interval{Hi: limit.Sub(step), HasHi: true}
	default:
		r = Interval{Lo: limit, HasLo: true}
	}
	c.bound(t, r, 2)
}

// bound records that t lies in r, and follows that through sums for a few hops.
func (c *Context) bound(t *term.Term, r Interval, hops int) {
	p := PolyOf(t)
	if len(p.Terms) == 0 {
		r, _ = r.meet(exactly(p.Const))
		c.scope.dead = c.scope.dead || r.isEmpty()
		return
	}
	form, scale := p.primitive()
	r = r.plus(exactly(p.Const.Neg())).scale(term.N(1).Over(scale))
	if p.Sort == term.Int {
		r = r.whole()
	}
	key := form.Term()
	var before info
	if known := c.scope.about.Get(key); known != nil {
		before = *known
	}
	r, tighter := before.bounds.meet(r)
	if !tighter {
		return
	}
	c.update(key, func(i *info) { i.bounds = r })
	if whole, _ := c.polyRange(form, 2).meet(r); whole.isEmpty() {
		c.scope.dead = true
		return
	}
	if len(form.Terms) == 1 {
		for row, n := before.rows, 0; row != nil && n < rowFanOut && hops > 1; row, n = row.next, n+1 {
			c.tighten(PolyOf(row.term), c.scope.about.Get(row.term).bounds, hops-1)
		}
	} else if len(form.Terms) <= rowLength {
		if !before.bounds.HasLo && !before.bounds.HasHi {
			for _, m := range form.Terms {
				c.update(m.Atom, func(i *info) { i.rows = &link{key, i.rows} })
			}
		}
		c.tighten(form, r, hops)
	}
}

// tighten bounds each atom of a sum that lies in r by the ranges of the others.
func (c *Context) tighten(sum Poly, r Interval, hops int) {
	ranges := make([]Interval, len(sum.Terms))
	for i, m := range sum.Terms {
		ranges[i] = c.atomRange(m.Atom, 2)
	}
	for i, m := range sum.Terms {
		rest := r
		for j, other := range sum.Terms {
			if j != i {
				rest = rest.plus(ranges[j].scale(other.Coeff.Neg()))
			}
		}
		implied := rest.scale(term.N(1).Over(m.Coeff))
		if _, tighter := ranges[i].meet(implied); tighter && hops > 0 && !c.scope.dead {
			c.bound(m.Atom, implied, hops)
		}
	}
}
