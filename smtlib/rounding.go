package smtlib

import (
	"math"

	"vcgen/kernel/term"
)

// With [RoundedReals], a float is an opaque value with a real magnitude and a
// flag for NaN. An infinity has the magnitude one step past the greatest
// finite one, so comparisons need no case for it. Each operation is the exact
// one, rounded by a function of which a few facts are known.

// maxRounded bounds the floats, and the roundings, that are compared in pairs.
const maxRounded = 24

// format describes a float sort.
type format struct{ precision, maxExponent, minExponent int }

func formatOf(sort *term.Sort) format {
	if sort == term.Float32 {
		return format{24, 128, -149}
	}
	return format{53, 1024, -1074}
}

func realOf(n term.Num) *term.Term { return term.Number(term.Real, n) }

func (f format) infinity() *term.Term { return realOf(term.TwoTo(f.maxExponent)) }

func (f format) greatest() *term.Term {
	return realOf(term.TwoTo(f.maxExponent).Sub(term.TwoTo(f.maxExponent - f.precision)))
}

func magnitude(x *term.Term) *term.Term {
	switch {
	case !x.IsLiteral():
		return term.Apply(" magnitude", term.Real, x)
	case math.IsInf(x.Float(), 1):
		return formatOf(x.Sort).infinity()
	case math.IsInf(x.Float(), -1):
		return term.Neg(formatOf(x.Sort).infinity())
	case math.IsNaN(x.Float()):
		return term.Default(term.Real)
	}
	return term.Make(term.OpFloatToReal, x)
}

func isNaN(x *term.Term) *term.Term { return term.Make(term.OpIsNaN, x) }

func within(limit, r *term.Term) *term.Term { return term.Between(term.Neg(limit), r, limit) }

func absolute(r *term.Term) *term.Term {
	return term.Ite(term.Le(term.Default(term.Real), r), r, term.Neg(r))
}

// encodeRounded lowers a float literal or operation. It returns nil for any other term.
func (p *Printer) encodeRounded(t *term.Term) *node {
	switch t.Op {
	case term.OpLiteral:
		if t.Sort.Kind == term.KindFloat {
			return p.call(symbol{term: t}, "", p.sort(t.Sort))
		}
	case term.OpFEq, term.OpFLe, term.OpFLt:
		a, b := t.Args[0], t.Args[1]
		op := map[term.Op]term.Op{term.OpFEq: term.OpEq, term.OpFLe: term.OpLe, term.OpFLt: term.OpLt}[t.Op]
		p.lowerAll(t.Args)
		return p.lower(term.And(term.Not(isNaN(a)), term.Not(isNaN(b)), term.Make(op, magnitude(a), magnitude(b))))
	case term.OpIsInf:
		x := t.Args[0]
		return p.lower(term.And(term.Not(isNaN(x)), term.Not(within(formatOf(x.Sort).greatest(), magnitude(x)))))
	case term.OpFloatToReal:
		return apply("ite", p.sort(term.Real), p.lower(isFinite(t.Args[0])), p.lower(magnitude(t.Args[0])), p.uninterpreted(t))
	case term.OpFAdd, term.OpFMul:
		if term.Compare(t.Args[0], t.Args[1]) > 0 {
			return p.lower(term.Make(t.Op, t.Args[1], t.Args[0]))
		}
		return p.uninterpreted(t)
	default:
		if t.Op >= term.OpFAdd && t.Op <= term.OpToFloat {
			return p.uninterpreted(t)
		}
	}
	return nil
}

// describeRounded asserts what is known of a closed term that involves floats.
func (p *Printer) describeRounded(t *term.Term, n *node) {
	switch {
	case t.Op == term.OpEq && t.Args[0].Sort.Kind == term.KindFloat:
		a, b := t.Args[0], t.Args[1]
		sameNumber := term.And(term.Make(term.OpFEq, a, b), term.Ne(magnitude(a), term.Default(term.Real)))
		p.fact(term.Implies(term.Or(sameNumber, term.And(isNaN(a), isNaN(b))), t))
	case t.Op == term.OpLe && t.Args[1].IsLiteral() && t.Args[1].Sort == term.Real && t.Args[0].Has(term.OpFloatToReal):
		// Rounding cannot cross a bound that is itself a float.
		for _, x := range term.Collect(term.OpFloatToReal, t) {
			if x.IsClosed() {
				p.lower(term.Convert(term.OpToFloat, x.Args[0].Sort, t.Args[1]))
			}
		}
	case t.Sort.Kind != term.KindFloat:
	case t.IsLiteral():
		// Operations on a literal fold, so they are spelt as nodes.
		x := term.Sym("", t.Sort)
		value := p.call(functionOf(magnitude(x)), "magnitude", p.sort(term.Real), n)
		flag := p.call(functionOf(isNaN(x)), "is_nan", "Bool", n)
		p.assert(apply("=", "Bool", flag, p.lower(isNaN(t))))
		p.assert(apply("=>", "Bool", apply("not", "Bool", flag), apply("=", "Bool", value, p.lower(magnitude(t)))))
		p.compareRounded(rounding{t.Sort, nil, t})
	case t.Op != term.OpIte:
		f := formatOf(t.Sort)
		p.fact(term.Or(within(f.greatest(), magnitude(t)), term.Eq(absolute(magnitude(t)), f.infinity())))
		p.fact(p.knownOfOperation(t))
		p.compareRounded(rounding{t.Sort, nil, t})
	}
}

func (p *Printer) knownOfOperation(t *term.Term) *term.Term {
	if t.Op < term.OpFAdd || t.Op > term.OpToFloat {
		return term.True
	}
	a, b := t.Args[0], t.Args[len(t.Args)-1]
	if a.Sort == term.Real {
		return p.rounds(term.True, a, t)
	}
	zero, x, y := term.Default(term.Real), magnitude(a), magnitude(b)
	finite, keepsNaN := term.And(isFinite(a), isFinite(b)), term.Implies(term.Or(isNaN(a), isNaN(b)), isNaN(t))
	switch t.Op {
	case term.OpFNeg:
		return term.And(term.Eq(isNaN(t), isNaN(a)), term.Or(isNaN(a), term.Eq(magnitude(t), term.Neg(x))))
	case term.OpFAbs:
		return term.And(term.Eq(isNaN(t), isNaN(a)), term.Or(isNaN(a), term.Eq(magnitude(t), absolute(x))))
	case term.OpFSqrt:
		one := realOf(term.N(1))
		between := term.Ite(term.Le(x, one), term.Between(x, magnitude(t), one), term.Between(one, magnitude(t), x))
		return term.And(term.Eq(isNaN(t), term.Or(isNaN(a), term.Lt(x, zero))), term.Or(isNaN(t), term.And(between, term.Eq(term.Eq(x, zero), term.Eq(magnitude(t), zero)))))
	case term.OpFAdd:
		// Twice a float is one too, so a sum stays between the doubles of its operands.
		least, most, two := term.Ite(term.Le(x, y), x, y), term.Ite(term.Le(x, y), y, x), realOf(term.N(2))
		between := term.Implies(term.And(finite, isFinite(t)), term.Between(term.Mul(two, least), magnitude(t), term.Mul(two, most)))
		return term.And(keepsNaN, between, p.rounds(finite, term.Add(x, y), t))
	case term.OpFSub:
		return term.And(keepsNaN, p.rounds(finite, term.Sub(x, y), t))
	case term.OpFMul:
		return term.And(keepsNaN, knownOfProduct(x, y, formatOf(t.Sort)), p.rounds(finite, term.Mul(x, y), t))
	case term.OpFDiv:
		return term.And(keepsNaN, p.rounds(term.And(finite, term.Ne(y, zero)), term.Make(term.OpOver, x, y), t))
	}
	staysInfinite := term.Implies(term.Make(term.OpIsInf, a), term.And(term.Make(term.OpIsInf, t), term.Eq(term.Lt(x, zero), term.Lt(magnitude(t), zero))))
	if a.Sort.Bits <= t.Sort.Bits {
		return term.And(keepsNaN, staysInfinite, term.Implies(finite, term.And(term.Not(isNaN(t)), term.Eq(magnitude(t), x))))
	}
	return term.And(keepsNaN, staysInfinite, p.rounds(finite, x, t))
}

// knownOfProduct gives a linear solver the sign of x*y, and its size in the commonest cases.
func knownOfProduct(x, y *term.Term, f format) *term.Term {
	if x.IsLiteral() || y.IsLiteral() {
		return term.True
	}
	zero, one, product := term.Default(term.Real), realOf(term.N(1)), term.Mul(x, y)
	sameSign := term.Eq(term.Lt(x, zero), term.Lt(y, zero))
	moderate := realOf(term.TwoTo(f.maxExponent / 4))
	return term.And(
		term.Ite(sameSign, term.Le(zero, product), term.Le(product, zero)),
		term.Implies(within(one, x), within(absolute(y), product)),
		term.Implies(within(one, y), within(absolute(x), product)),
		term.Implies(term.And(within(moderate, x), within(moderate, y)), within(term.Mul(moderate, moderate), product)))
}

// rounding says that a float is an exact real, rounded. With no exact, it is just a float.
type rounding struct {
	sort  *term.Sort
	exact *term.Term
	float *term.Term
}

func (r rounding) rounded() *term.Term {
	return term.Apply(" round "+r.sort.String(), term.Real, r.exact)
}

// rounds says that if condition holds, the float t is exact, rounded.
func (p *Printer) rounds(condition, exact, t *term.Term) *term.Term {
	r, f := rounding{t.Sort, exact, t}, formatOf(t.Sort)
	rounded := r.rounded()
	// The error below the normal range is overstated, since long numerals slow a solver.
	slack := term.Add(term.Mul(realOf(term.N(1).Over(term.TwoTo(f.precision))), absolute(exact)), realOf(term.N(1).Over(term.TwoTo(min(-f.minExponent, 200)))))
	zero := term.Default(term.Real)
	facts := []*term.Term{
		term.Implies(condition, term.And(term.Not(isNaN(t)), term.Eq(magnitude(t), rounded))),
		term.Implies(within(f.greatest(), exact), term.And(within(f.greatest(), rounded), within(slack, term.Sub(rounded, exact)))),
		term.Implies(term.Le(zero, exact), term.Le(zero, rounded)), term.Implies(term.Le(exact, zero), term.Le(rounded, zero)),
	}
	if whole := asInteger(exact); whole != nil {
		facts = append(facts, term.Implies(within(realOf(term.TwoTo(f.precision)), exact), term.Eq(rounded, exact)))
	} else if t.Has(term.OpToReal) {
		isWhole := term.Eq(term.Make(term.OpToReal, term.Make(term.OpFloor, exact)), exact)
		facts = append(facts, term.Implies(term.And(isWhole, within(realOf(term.TwoTo(f.precision)), exact)), term.Eq(rounded, exact)))
	}
	p.compareRounded(r)
	return term.And(facts...)
}

// compareRounded says that rounding is monotone, and leaves a float as it is.
func (p *Printer) compareRounded(newer rounding) {
	earlier := p.roundings
	if len(earlier) >= 2*maxRounded {
		return
	}
	p.roundings = append(earlier[:len(earlier):len(earlier)], newer)
	p.onPop(func() { p.roundings = earlier })
	for _, older := range earlier {
		a, b := newer, older
		if a.exact == nil {
			a, b = b, a
		}
		if a.exact == nil || a.float == b.float || b.sort.Bits > a.sort.Bits || b.exact != nil && a.sort != b.sort {
			continue
		}
		from, applies := b.exact, term.True
		var to *term.Term
		if b.exact == nil {
			from, to, applies = magnitude(b.float), magnitude(b.float), isFinite(b.float)
		} else {
			to = b.rounded()
		}
		p.fact(term.Implies(applies, term.And(
			term.Implies(term.Le(a.exact, from), term.Le(a.rounded(), to)), term.Implies(term.Le(from, a.exact), term.Le(to, a.rounded())))))
	}
}
