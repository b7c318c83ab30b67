package c

import (
	"strings"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// Complex numbers exist only where floating types are exact.

func complexValue(t *ctype, re, im *term.Term) value {
	return value{typ: t, leaves: []*term.Term{re, im}}
}

// realPart returns the type of the parts of a complex type, and any other type as it is.
func (ts *types) realPart(t *ctype) *ctype {
	if t.Kind == acsl.KindComplex {
		return ts.named(strings.TrimSuffix(t.Name, " _Complex"))
	}
	return t
}

func (b *builder) complexPart(v value, imaginary bool) value {
	t := b.types.realPart(v.typ)
	switch {
	case !imaginary:
		return scalar(t, v.leaf())
	case v.typ.Kind == acsl.KindComplex:
		return scalar(t, v.leaves[1])
	}
	return value{typ: t, leaves: b.types.zero(t)}
}

func (b *builder) complexBinary(operator string, x, y value) value {
	t, p, q, r, s := x.typ, x.leaves[0], x.leaves[1], y.leaves[0], y.leaves[1]
	switch operator {
	case "==":
		return b.boolean(term.And(term.Eq(p, r), term.Eq(q, s)))
	case "!=":
		return b.boolean(term.Or(term.Ne(p, r), term.Ne(q, s)))
	case "+", "-":
		return complexValue(t, b.realBinary(operator, p, r), b.realBinary(operator, q, s))
	case "*":
		return complexValue(t, term.Sub(term.Mul(p, r), term.Mul(q, s)), term.Add(term.Mul(p, s), term.Mul(q, r)))
	case "/":
		b.needDivisor(nonZero(y))
		if s == term.Default(term.Real) {
			return complexValue(t, term.Make(term.OpOver, p, r), term.Make(term.OpOver, q, r))
		}
		norm := term.Add(term.Mul(r, r), term.Mul(s, s))
		return complexValue(t, term.Make(term.OpOver, term.Add(term.Mul(p, r), term.Mul(q, s)), norm),
			term.Make(term.OpOver, term.Sub(term.Mul(q, r), term.Mul(p, s)), norm))
	}
	b.rejectOperands(operator, x, y)
	return nothing
}
