package infer

import (
	"cmp"
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// paired splits each key of the form origin + column*stride + row, where the current scope has
// 0 <= row < stride, into two. It returns the new keys, and what they are equal to in a cell.
// So a reader who indexes by column and row finds both again, however the loop went over them.
func (n *inference) paired(keys, cell []*term.Term) (split, targets []*term.Term) {
	cx := n.cx
	for i, key := range keys {
		column, row, origin, stride := n.asPair(key)
		if stride == nil {
			split, targets = append(split, key), append(targets, cell[i])
			continue
		}
		offset := cx.Sub(cell[i], origin)
		inner, innerTargets := n.paired([]*term.Term{column, row}, []*term.Term{term.Make(term.OpDiv, offset, stride), term.Make(term.OpMod, offset, stride)})
		split, targets = append(split, inner...), append(targets, innerTargets...)
	}
	return split, targets
}

func (n *inference) asPair(key *term.Term) (column, row, origin, stride *term.Term) {
	if key.Sort.Kind != term.KindInt {
		return nil, nil, nil, nil
	}
	p := simplify.PolyOf(key)
	var strides distinct
	for _, m := range p.Terms {
		if !n.isSteady(m.Atom) {
			strides.add(slices.DeleteFunc(slices.Clone(simplify.Factors(m.Atom)), func(factor *term.Term) bool { return !n.isSteady(factor) })...)
		}
	}
	for _, stride := range strides.list {
		high, low := p.DivideBy(stride)
		// Where an array starts is a byte offset divided by a width.
		start := simplify.Poly{Sort: term.Int, Terms: slices.DeleteFunc(slices.Clone(low.Terms), func(m simplify.Monomial) bool {
			return m.Atom.Op != term.OpDiv || !m.Atom.Args[1].IsLiteral() || !n.isSteady(m.Atom)
		})}
		if row = low.Minus(start).Term(); n.holds(n.cx.And(n.cx.Le(term.Zero, row), n.cx.Lt(row, stride))) {
			return high.Term(), row, start.Term(), stride
		}
	}
	return nil, nil, nil, nil
}

// place is one unknown's share of a key.
type place struct {
	unknown *term.Term
	stride  simplify.Poly
}

// leading returns the degree and the coefficient of the part of a stride that grows fastest.
func leading(stride simplify.Poly) (degree int, coeff term.Num) {
	coeff = stride.Const
	for _, m := range stride.Terms {
		if own := len(simplify.Factors(m.Atom)); own > degree || (own == degree && m.Coeff.Sign() > 0) {
			degree, coeff = own, m.Coeff
		}
	}
	return degree, coeff
}

func compareStrides(a, b place) int {
	degreeA, coeffA := leading(a.stride)
	degreeB, coeffB := leading(b.stride)
	return cmp.Or(cmp.Compare(degreeB, degreeA), coeffB.Abs().Cmp(coeffA.Abs()))
}

// invert solves "keys == cell" for the unknowns, reading each key as a number
// with one digit for each. It returns their values, and when there are any.
func (n *inference) invert(keys, unknowns, cell []*term.Term) (values State, exists *term.Term) {
	values, exists = State{}, term.True
	var unchecked []int
	for i, key := range keys {
		if key = n.putAll(key, values); key.Sort.Kind != term.KindInt {
			unchecked = append(unchecked, i)
			continue
		}
		rest, places := simplify.PolyOf(key), []place(nil)
		for _, v := range unknowns {
			var stride simplify.Poly
			if stride, rest = rest.DivideBy(v); !stride.IsZero() {
				places = append(places, place{v, stride})
			}
		}
		slices.SortStableFunc(places, compareStrides)
		isTangled := n.mentions(rest.Term(), unknowns...) || slices.ContainsFunc(places, func(p place) bool { return n.mentions(p.stride.Term(), unknowns...) })
		if len(places) == 0 || isTangled {
			unchecked = append(unchecked, i)
			continue
		}
		exists = n.cx.And(exists, n.readDigits(n.cx.Sub(cell[i], rest.Term()), places, values))
	}
	if len(values) < len(unknowns) {
		return nil, nil
	}
	for _, i := range unchecked {
		exists = n.cx.And(n.cx.Eq(cell[i], n.putAll(keys[i], values)), exists)
	}
	return values, exists
}

// readDigits adds the digits of number to values, and returns the condition that nothing is left over.
func (n *inference) readDigits(number *term.Term, places []place, values State) *term.Term {
	cx := n.cx
	sign := func(p place) *term.Term {
		_, coeff := leading(p.stride)
		return term.IntLit(int64(coeff.Sign()))
	}
	direction := sign(places[len(places)-1])
	number = cx.Mul(direction, number)
	for _, p := range places {
		size := cx.Mul(sign(p), p.stride.Term())
		values[p.unknown] = cx.Op(term.OpMul, direction, sign(p), cx.Op(term.OpDiv, number, size))
		number = cx.Op(term.OpMod, number, size)
	}
	return cx.Eq(number, term.Zero)
}

// assumeDivisions adds to the current scope what is true of the divisions by a steady term in the
// closed forms and in the keys of stores, where that term can be proved positive. So k/m and k%m make a pair.
func (n *inference) assumeDivisions() {
	cx := n.cx
	var places []*term.Term
	for _, s := range n.slots {
		places = append(places, s.value())
	}
	for _, m := range n.memories {
		for _, w := range m.writes {
			places = append(places, evalAll(n.withForms, w.keys)...)
		}
	}
	for _, division := range n.collect([]term.Op{term.OpDiv, term.OpMod}, places...) {
		dividend, divisor := division.Args[0], division.Args[1]
		if divisor.IsLiteral() || !n.isSteady(divisor) || !n.dependsOnly(dividend) || !n.holds(cx.Lt(term.Zero, divisor)) {
			continue
		}
		cx.Assume(cx.Lt(term.Zero, divisor))
		quotient, remainder := term.Make(term.OpDiv, dividend, divisor), term.Make(term.OpMod, dividend, divisor)
		whole := cx.Add(cx.Mul(quotient, divisor), remainder)
		cx.Assume(cx.And(cx.Le(term.Zero, remainder), cx.Lt(remainder, divisor), cx.Le(dividend, whole), cx.Le(whole, dividend)))
	}
}
