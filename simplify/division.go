package simplify

import "vcgen/kernel/term"

// euclidean holds the rules for Div and Mod. It returns nil if none applies.
func (c *Context) euclidean(op term.Op, a, b *term.Term) *term.Term {
	if !b.IsLiteral() {
		return c.byVariable(op, a, b)
	}
	if b.Num.Sign() <= 0 {
		return nil
	}
	quotient, rest := PolyOf(a).DivideByNumber(b.Num)
	if op == term.OpMod {
		rest = c.unwrapped(rest, b.Num)
	}
	// Whatever lies between two multiples has a known quotient.
	if r := c.polyRange(rest, rangeDepth); r.HasLo && r.HasHi {
		low, _ := r.Lo.DivMod(b.Num)
		if high, _ := r.Hi.DivMod(b.Num); low.Cmp(high) == 0 {
			quotient.Const, rest.Const = quotient.Const.Add(low), rest.Const.Sub(low.Mul(b.Num))
			return pick(op, quotient, rest)
		}
	}
	common := b.Num
	for _, m := range rest.Terms {
		common = common.GCD(m.Coeff)
	}
	reduced, offset := rest.DivideByNumber(common)
	inner := term.Make(op, reduced.Term(), term.Number(term.Int, b.Num.Over(common)))
	if op == term.OpDiv {
		return quotient.Plus(PolyOf(c.Known(inner))).Term()
	}
	return PolyOf(c.Known(inner)).Scale(common).Plus(offset).Term()
}

func pick(op term.Op, quotient, remainder Poly) *term.Term {
	if op == term.OpDiv {
		return quotient.Term()
	}
	return remainder.Term()
}

// byVariable recovers the pair from q*b + r, where the scope has 0 <= r < b.
func (c *Context) byVariable(op term.Op, a, b *term.Term) *term.Term {
	if !a.IsClosed() || !b.IsClosed() || !c.set.Has(Ranges) {
		return nil
	}
	quotient, rest := PolyOf(a).DivideBy(b)
	if c.atMost(rest.Scale(term.N(-1)), term.N(0)) && c.atMost(rest.Minus(PolyOf(b)), term.N(-1)) {
		return pick(op, quotient, rest)
	}
	return nil
}

// truncating turns C's division into the Euclidean one, which agrees with it on a dividend that is not negative.
func (c *Context) truncating(op term.Op, a, b *term.Term) *term.Term {
	euclidean := term.OpDiv
	if op == term.OpRem {
		euclidean = term.OpMod
	}
	if a.IsLiteral() && b.IsLiteral() {
		return nil
	}
	if c.atMost(PolyOf(a).Scale(term.N(-1)), term.N(0)) {
		return c.Op(euclidean, a, b)
	}
	return c.Ite(c.Le(term.Zero, a), c.Op(euclidean, a, b), c.Neg(c.Op(euclidean, c.Neg(a), b)))
}

// unwrapped returns a polynomial congruent to p modulo size, without the reductions that this makes needless.
func (c *Context) unwrapped(p Poly, size term.Num) Poly {
	result := Poly{Sort: p.Sort, Const: p.Const}
	for _, m := range p.Terms {
		var modulus term.Num
		if m.Atom.Op == term.OpWrap {
			modulus = m.Atom.Sort.Size()
		} else if m.Atom.Op == term.OpMod && m.Atom.Args[1].IsLiteral() {
			modulus = m.Atom.Args[1].Num
		}
		if _, left := modulus.DivMod(size); !modulus.Is(0) && left.Is(0) {
			result.include(m.Atom.Args[0], m.Coeff)
		} else {
			result.Terms = append(result.Terms, m)
		}
	}
	return result.collected()
}

func (c *Context) wrap(sort *term.Sort, t *term.Term) *term.Term {
	fits := func(p Poly) bool { return c.atMost(p, *sort.Hi) && c.atMost(p.Scale(term.N(-1)), sort.Lo.Neg()) }
	if !c.set.Has(Arithmetic) || t.IsLiteral() {
		return term.Wrap(sort, t)
	}
	p := PolyOf(t)
	if fits(p) {
		return t
	}
	if bare := c.unwrapped(p, sort.Size()); fits(bare) {
		return bare.Term()
	} else if len(p.Terms) == 1 && p.Const.Is(0) {
		t = bare.Term()
	}
	return c.Known(term.Wrap(sort, t))
}

// lowerWrap spells out a reduction whose operand is at most one size away
// from the range. Solvers do far better with that than with a remainder.
func (c *Context) lowerWrap(sort *term.Sort, t *term.Term) *term.Term {
	size := sort.Size()
	r := c.Range(t)
	if !r.HasLo || !r.HasHi || r.Lo.Cmp(sort.Lo.Sub(size)) < 0 || r.Hi.Cmp(sort.Hi.Add(size)) > 0 {
		return term.Wrap(sort, t)
	}
	result := t
	if r.Hi.Cmp(*sort.Hi) > 0 {
		result = term.Ite(term.Le(t, term.Number(term.Int, *sort.Hi)), t, term.Add(t, term.Number(term.Int, size.Neg())))
	}
	if r.Lo.Cmp(*sort.Lo) < 0 {
		result = term.Ite(term.Le(term.Number(term.Int, *sort.Lo), t), result, term.Add(t, term.Number(term.Int, size)))
	}
	return result
}
