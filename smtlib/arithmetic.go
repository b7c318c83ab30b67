package smtlib

import (
	"slices"

	"vcgen/kernel/term"
)

// widestShift is the greatest exponent whose power of two is spelt out.
const widestShift = 64

// product keeps the literal factor apart, since a linear logic allows only (* literal term).
func (p *Printer) product(t *term.Term) *node {
	coefficient := term.N(1)
	var factors []*term.Term
	for _, arg := range t.Args {
		if arg.IsLiteral() {
			coefficient = coefficient.Mul(arg.Num)
		} else {
			factors = append(factors, arg)
		}
	}
	sort := p.sort(t.Sort)
	switch {
	case len(factors) < len(t.Args):
		rest := p.lower(term.Mul(factors...))
		if coefficient.Is(-1) {
			return apply("-", sort, rest)
		}
		return apply("*", sort, p.lower(term.Number(t.Sort, coefficient)), rest)
	case !p.options.Abstract:
		p.needs.nonlinear = true
		return p.native(t)
	case len(factors) > 2:
		slices.SortFunc(factors, term.Compare)
		return p.lower(term.Mul(factors[0], term.Mul(factors[1:]...)))
	}
	product := p.uninterpreted(t)
	if product.level == closed && factors[0] != factors[1] {
		// Congruence alone would miss that a*b is b*c when a is c.
		p.assert(apply("=", "Bool", product, p.call(functionOf(t), "", sort, product.args[1], product.args[0])))
	}
	return product
}

func (p *Printer) division(t *term.Term) *node {
	a, b := t.Args[0], t.Args[1]
	byLiteral := b.IsLiteral() && !b.Num.Is(0)
	switch {
	case t.Op == term.OpQuot || t.Op == term.OpRem:
		return p.truncated(t)
	case byLiteral && t.Op == term.OpOver:
		return p.lower(term.Mul(term.Number(term.Real, term.N(1).Over(b.Num)), a))
	case !byLiteral && p.options.Abstract:
		return p.uninterpreted(t)
	}
	p.needs.division, p.needs.nonlinear = true, p.needs.nonlinear || !byLiteral
	return p.native(t)
}

// truncated encodes C's division. By zero it is a function of its own, unrelated to div's.
func (p *Printer) truncated(t *term.Term) *node {
	a, b := t.Args[0], t.Args[1]
	euclidean := term.Div
	if t.Op == term.OpRem {
		euclidean = term.Mod
	}
	value := p.lower(term.Ite(term.Le(term.Zero, a), euclidean(a, b), term.Neg(euclidean(term.Neg(a), b))))
	if b.IsLiteral() && b != term.Zero {
		return value
	}
	byZero := p.call(symbol{role: t.Op.String()}, t.Op.String()+"_by_zero", "Int", p.lower(a))
	return apply("ite", "Int", p.lower(term.Eq(b, term.Zero)), byZero, value)
}

func wrapped(t *term.Term) *term.Term {
	lo, size := term.Number(term.Int, *t.Sort.Lo), term.Number(term.Int, t.Sort.Size())
	x := t.Args[0]
	return term.Ite(term.InRange(t.Sort, x), x, term.Add(term.Mod(term.Sub(x, lo), size), lo))
}

// knownOfDivision gives the linear facts about an abstracted div or mod.
func knownOfDivision(t *term.Term) *term.Term {
	a, b := t.Args[0], t.Args[1]
	natural := term.And(term.Le(term.Zero, a), term.Lt(term.Zero, b))
	if t.Op == term.OpDiv {
		return term.Implies(natural, term.And(term.Between(term.Zero, t, a), term.Eq(term.Lt(a, b), term.Eq(t, term.Zero))))
	}
	return term.And(
		term.Implies(term.Ne(b, term.Zero), term.And(term.Le(term.Zero, t), term.Or(term.Lt(t, b), term.Lt(t, term.Neg(b))))),
		term.Implies(natural, term.Ite(term.Lt(a, b), term.Eq(t, a), term.Le(t, term.Sub(a, b)))))
}

func twoTo(n int) *term.Term { return term.Number(term.Int, term.TwoTo(n)) }

// byExponent says that t equals value(2^k) whenever exponent is a small k.
func byExponent(t, exponent *term.Term, value func(power *term.Term) *term.Term) *term.Term {
	cases := make([]*term.Term, widestShift+1)
	for k := range cases {
		cases[k] = term.Implies(term.Eq(exponent, term.IntLit(int64(k))), term.Eq(t, value(twoTo(k))))
	}
	return term.And(cases...)
}

func knownOfPower(t *term.Term) *term.Term {
	n := t.Args[0]
	return term.And(
		byExponent(t, n, func(power *term.Term) *term.Term { return power }),
		term.Implies(term.Le(term.Zero, n), term.Lt(n, t)),
		term.Implies(term.Lt(term.IntLit(widestShift), n), term.Le(twoTo(widestShift+1), t)))
}

// doubling relates a closed power of two to those met before it.
func (p *Printer) doubling(t *term.Term) *term.Term {
	const maxPowers = 8
	earlier, facts := p.powers, []*term.Term(nil)
	if len(earlier) == maxPowers {
		return term.True
	}
	p.powers = append(slices.Clip(earlier), t)
	p.onPop(func() { p.powers = earlier })
	for _, other := range earlier {
		for _, pair := range [][2]*term.Term{{t, other}, {other, t}} {
			low, high, twice := pair[0].Args[0], pair[1].Args[0], term.Add(pair[0], pair[0])
			facts = append(facts, term.Implies(term.And(term.Le(term.Zero, low), term.Lt(low, high)),
				term.Ite(term.Eq(term.Add(low, term.One), high), term.Eq(twice, pair[1]), term.Lt(twice, pair[1]))))
		}
	}
	return term.And(facts...)
}

// casesOfShift makes a product or quotient by a power of two linear, case by case.
func casesOfShift(t *term.Term) *term.Term {
	if t.Op != term.OpMul && t.Op != term.OpDiv && t.Op != term.OpMod || len(t.Args) != 2 {
		return term.True
	}
	x, power := t.Args[0], t.Args[1]
	if t.Op == term.OpMul && x.Op == term.OpPow2 {
		x, power = power, x
	}
	if power.Op != term.OpPow2 || t.Op == term.OpMul && x.IsLiteral() {
		return term.True
	}
	return byExponent(t, power.Args[0], func(literal *term.Term) *term.Term { return term.Make(t.Op, x, literal) })
}

// bitsAsArithmetic returns an equal term with simpler operations on bits, or nil.
func bitsAsArithmetic(t *term.Term) *term.Term {
	a, b := t.Args[0], t.Args[1]
	switch {
	case t.Op == term.OpBitOr:
		return term.Sub(term.Add(a, b), term.Make(term.OpBitAnd, a, b))
	case t.Op == term.OpBitXor:
		return term.Add(a, b, term.Mul(term.IntLit(-2), term.Make(term.OpBitAnd, a, b)))
	case a.IsLiteral():
		return masked(b, a.Num)
	case b.IsLiteral():
		return masked(a, b.Num)
	case term.Compare(a, b) > 0 && !isOpen(t):
		return term.Make(term.OpBitAnd, b, a)
	}
	return nil
}

// masked returns x & mask as a sum over the runs of ones in mask.
func masked(x *term.Term, mask term.Num) *term.Term {
	if mask.Sign() < 0 {
		return term.Sub(x, masked(x, mask.Neg().Sub(term.N(1))))
	}
	bits := mask.Big()
	runs := []*term.Term{term.Zero}
	for low := 0; low < bits.BitLen(); low++ {
		high := low
		for bits.Bit(high) == 1 {
			high++
		}
		if high > low {
			runs = append(runs, term.Mul(twoTo(low), term.Mod(term.Div(x, twoTo(low)), twoTo(high-low))))
			low = high
		}
	}
	return term.Add(runs...)
}

func knownOfBitAnd(t *term.Term) *term.Term {
	a, b := t.Args[0], t.Args[1]
	minusOne := term.IntLit(-1)
	negative := func(x *term.Term) *term.Term { return term.Lt(x, term.Zero) }
	odd := func(x *term.Term) *term.Term { return term.Eq(term.Mod(x, term.IntLit(2)), term.One) }
	facts := []*term.Term{
		term.Eq(negative(t), term.And(negative(a), negative(b))),
		term.Eq(odd(t), term.And(odd(a), odd(b))),
		term.Implies(term.Eq(a, b), term.Eq(t, a)),
		term.Implies(term.Eq(term.Add(a, b), minusOne), term.Eq(t, term.Zero)),
		term.Implies(term.Or(negative(a), negative(b)), term.Lt(term.Add(a, b), t)),
	}
	for _, pair := range [][2]*term.Term{{a, b}, {b, a}} {
		x, y := pair[0], pair[1]
		facts = append(facts,
			term.Implies(term.Or(term.Not(negative(x)), negative(y)), term.Le(t, x)),
			term.Implies(term.Eq(y, minusOne), term.Eq(t, x)))
	}
	// The operands' width bounds both a & b and a | b.
	either := term.Sub(term.Add(a, b), t)
	for _, width := range []int{7, 8, 15, 16, 31, 32, 63, 64} {
		limit := twoTo(width)
		fits := func(x *term.Term) *term.Term { return term.And(term.Le(term.Neg(limit), x), term.Lt(x, limit)) }
		facts = append(facts, term.Implies(term.And(fits(a), fits(b)), term.And(fits(t), fits(either), fits(term.Sub(either, t)))))
	}
	return term.And(facts...)
}
