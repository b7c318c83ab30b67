package simplify

import "vcgen/kernel/term"

// bitwise turns a bit operation into arithmetic where an operand is constant,
// both are flags, or the two have no bit in common. It returns nil otherwise.
func (c *Context) bitwise(op term.Op, a, b *term.Term) *term.Term {
	if a.IsLiteral() && b.IsLiteral() {
		return nil
	}
	if a.IsLiteral() || (!b.IsLiteral() && term.Compare(a, b) > 0) {
		a, b = b, a
	}
	var both *term.Term
	switch {
	case a == b:
		both = a
	case b.IsLiteral():
		both = c.mask(a, b.Num)
	case c.Range(a).within(term.N(0), term.N(1)) && c.Range(b).within(term.N(0), term.N(1)):
		both = c.Ite(c.And(c.Eq(a, term.One), c.Eq(b, term.One)), term.One, term.Zero)
	case c.isBelowLowestBit(a, b) || c.isBelowLowestBit(b, a):
		both = term.Zero
	default:
		return term.Make(op, a, b)
	}
	switch op {
	case term.OpBitOr:
		return c.Sub(c.Add(a, b), both)
	case term.OpBitXor:
		return c.Sub(c.Add(a, b), c.Add(both, both))
	}
	return both
}

// mask returns t & bits as a sum, with one term for each run of ones.
func (c *Context) mask(t *term.Term, bits term.Num) *term.Term {
	if bits.Sign() < 0 {
		return c.Sub(t, c.mask(t, bits.Neg().Sub(term.N(1))))
	}
	power := func(n int) *term.Term { return term.Number(term.Int, term.TwoTo(n)) }
	sum, ones := term.Zero, bits.Big()
	for low := 0; low < ones.BitLen(); low++ {
		high := low
		for ones.Bit(high) == 1 {
			high++
		}
		if high > low {
			field := c.Op(term.OpMod, c.Op(term.OpDiv, t, power(low)), power(high-low))
			sum, low = c.Add(sum, c.Mul(power(low), field)), high
		}
	}
	return sum
}

// isBelowLowestBit reports whether, for some power of two, low is less than it and high is a multiple.
func (c *Context) isBelowLowestBit(low, high *term.Term) bool {
	r := c.Range(low)
	if !r.HasLo || !r.HasHi || r.Lo.Sign() < 0 {
		return false
	}
	p := PolyOf(high)
	if high.Op == term.OpWrap && high.Sort.Size().Cmp(term.TwoTo(high.Sort.Size().Big().BitLen()-1)) == 0 && r.Hi.Cmp(high.Sort.Size()) < 0 {
		p = PolyOf(high.Args[0])
	}
	_, rest := p.DivideByNumber(term.TwoTo(r.Hi.Big().BitLen()))
	return rest.IsZero()
}
