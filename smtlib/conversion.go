package smtlib

import (
	"math"

	"vcgen/kernel/term"
)

// The encodings in this file let floats meet integers and reals among bit vectors.
// Each returns a node, or nil, and the condition under which the node is right.

// exactBits is the width of the integers that are all doubles.
const exactBits = 54

func (p *Printer) fromVector(sort *term.Sort, v *vector) *node {
	return apply("(_ to_fp "+floatFormat(sort)+") RNE", p.sort(sort), v.node)
}

// asInteger returns the integer that a real term equals, or nil.
func asInteger(t *term.Term) *term.Term {
	switch {
	case t.Op == term.OpToReal:
		return t.Args[0]
	case t.IsLiteral() && t.Num.IsInt():
		return term.Number(term.Int, t.Num)
	case t.Op != term.OpAdd && t.Op != term.OpMul:
		return nil
	}
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = asInteger(arg); args[i] == nil {
			return nil
		}
	}
	return term.Make(t.Op, args...)
}

func (p *Printer) roundedInteger(t *term.Term) (n, exact *node) {
	if integer := asInteger(t.Args[0]); integer != nil && p.vector(integer) != nil {
		return p.fromVector(t.Sort, p.vector(integer)), p.vector(integer).exact
	}
	return nil, nil
}

func isFinite(x *term.Term) *term.Term {
	return term.Not(term.Or(term.Make(term.OpIsNaN, x), term.Make(term.OpIsInf, x)))
}

// negationOf returns the x for which t is -1*x, or nil.
func negationOf(t *term.Term) *term.Term {
	if t.Op == term.OpMul && len(t.Args) == 2 && t.Args[0].IsLiteral() && t.Args[0].Num.Is(-1) {
		return t.Args[1]
	}
	return nil
}

// asDouble returns the double that a real term equals.
func (p *Printer) asDouble(t *term.Term) (n, exact *node) {
	switch integer := asInteger(t); {
	case t.Op == term.OpFloatToReal:
		return p.lower(term.Convert(term.OpToFloat, term.Float64, t.Args[0])), p.lower(isFinite(t.Args[0]))
	case t.IsLiteral():
		if x, isExact := t.Num.Rat().Float64(); isExact {
			return p.lower(term.FloatLit(term.Float64, x)), nil
		}
	case integer != nil:
		if v := p.vector(integer); v != nil && v.width() <= exactBits {
			return p.fromVector(term.Float64, v), v.exact
		}
	case negationOf(t) != nil:
		if n, exact = p.asDouble(negationOf(t)); n != nil {
			return apply("fp.neg", n.sort, n), exact
		}
	case t.Op == term.OpIte:
		a, exactA := p.asDouble(t.Args[1])
		if b, exactB := p.asDouble(t.Args[2]); a != nil && b != nil {
			return apply("ite", a.sort, p.lower(t.Args[0]), a, b), both(exactA, exactB)
		}
	}
	return nil, nil
}

// comparedAsFloats encodes a comparison of two reals that are doubles, or of one with a literal.
func (p *Printer) comparedAsFloats(t *term.Term) (n, exact *node) {
	left, right := t.Args[0], t.Args[1]
	if left.Op == term.OpAdd && len(left.Args) == 2 && right == term.Default(term.Real) {
		if left, right = left.Args[0], left.Args[1]; negationOf(right) != nil {
			right = negationOf(right)
		} else {
			right = term.Neg(right)
		}
	}
	// No double lies between a literal and its neighbours, so the right one can stand for it.
	if left.IsLiteral() && t.Op != term.OpEq {
		left = neighbour(left, t.Op == term.OpLe)
	} else if right.IsLiteral() && t.Op != term.OpEq {
		right = neighbour(right, t.Op == term.OpLt)
	}
	a, exactA := p.asDouble(left)
	b, exactB := p.asDouble(right)
	if a == nil || b == nil {
		return nil, nil
	}
	return apply(map[term.Op]string{term.OpEq: "fp.eq", term.OpLe: "fp.leq", term.OpLt: "fp.lt"}[t.Op], "Bool", a, b), both(exactA, exactB)
}

// neighbour returns the nearest double that is at least, or at most, a real literal. If there is none it returns the literal.
func neighbour(t *term.Term, above bool) *term.Term {
	x, _ := t.Num.Rat().Float64()
	toward, wrongSide := math.Inf(-1), 1
	if above {
		toward, wrongSide = math.Inf(1), -1
	}
	nearest := term.Make(term.OpFloatToReal, term.FloatLit(term.Float64, x))
	if nearest.IsLiteral() && nearest.Num.Cmp(t.Num) == wrongSide {
		nearest = term.Make(term.OpFloatToReal, term.FloatLit(term.Float64, math.Nextafter(x, toward)))
	}
	if !nearest.IsLiteral() {
		return t
	}
	return nearest
}

func (p *Printer) floorOfFloat(t *term.Term) *vector {
	x, exact := p.asDouble(t)
	if x == nil {
		return nil
	}
	const width = 67
	small := apply("fp.lt", "Bool", apply("fp.abs", x.sort, x), p.lower(term.FloatLit(term.Float64, 1<<(width-2))))
	return &vector{apply("(_ fp.to_sbv 67) RTN", vectorSort(width), x), signedSpan(width), both(exact, small)}
}
