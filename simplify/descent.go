package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// Descends reports whether a comparison follows by a walk back along the whole path. Each step puts
// what an assignment or a call said of the newest value in place of that value. The walk is
// linear, where a solver's pivots through the same chain, or its search through the joins, are not.
func (c *Context) Descends(claim *term.Term) bool {
	if !c.set.Has(Ranges) {
		return false
	}
	if parts := operandsOf(term.OpAnd, claim); len(parts) > 1 {
		return len(parts) <= chainLength && !slices.ContainsFunc(parts, func(part *term.Term) bool { return !c.Descends(part) })
	}
	if claim.Op == term.OpEq && claim.Args[0].Sort.Kind == term.KindInt {
		gap := PolyOf(claim.Args[0]).Minus(PolyOf(claim.Args[1]))
		return c.walksBack(gap) && c.walksBack(gap.Scale(term.N(-1)))
	}
	gap, isComparison := GapOf(claim)
	return isComparison && c.walksBack(gap)
}

// GapOf writes a comparison of integers, or its negation, as gap <= 0.
func GapOf(literal *term.Term) (gap Poly, ok bool) {
	atom := atomOf(literal)
	if atom.Op != term.OpLe || atom.Args[0].Sort.Kind != term.KindInt {
		return gap, false
	}
	if gap = PolyOf(atom.Args[0]).Minus(PolyOf(atom.Args[1])); atom != literal {
		gap = gap.Scale(term.N(-1))
		gap.Const = gap.Const.Add(term.N(1))
	}
	return gap, true
}

// walksBack tries to show p <= 0. Each step replaces that claim by one which implies it.
func (c *Context) walksBack(p Poly) bool {
	for steps := c.scope.depth; !c.isNotPositive(p); steps-- {
		if steps < 0 || len(p.Terms) > rowLength {
			return false
		}
		var ok bool
		if cond := c.latestCondition(p); cond != nil {
			p, ok = c.beforeJoin(p, cond)
		} else {
			p, ok = c.beforeNewest(p)
		}
		if !ok {
			return false
		}
	}
	return true
}

func (c *Context) isNotPositive(p Poly) bool {
	r := c.polyRange(p, 2)
	return r.HasHi && r.Hi.Sign() <= 0
}

// latestCondition returns the selector of the last join that made an atom of p, or nil.
func (c *Context) latestCondition(p Poly) (cond *term.Term) {
	latest := 0
	for _, m := range p.Terms {
		if known := c.scope.about.Get(m.Atom); known != nil && known.joinedAt > latest {
			cond, latest = m.Atom.Args[0], known.joinedAt
		}
	}
	return cond
}

// beforeJoin returns what must be at most 0 for p to be so on both sides of a condition.
func (c *Context) beforeJoin(p Poly, cond *term.Term) (Poly, bool) {
	yes, no := onSide(p, cond, true), onSide(p, cond, false)
	holdsOnYes, holdsOnNo := slices.ContainsFunc(yes, c.isNotPositive), slices.ContainsFunc(no, c.isNotPositive)
	switch {
	case holdsOnYes && holdsOnNo:
		return Poly{Sort: p.Sort}, true
	case holdsOnYes:
		return no[0], true
	case holdsOnNo:
		return yes[0], true
	}
	var common []Poly
	for _, a := range yes {
		for _, b := range no {
			if gap := a.Minus(b); len(gap.Terms) == 0 && gap.Const.Sign() >= 0 {
				common = append(common, a)
			} else if len(gap.Terms) == 0 {
				common = append(common, b)
			}
		}
	}
	if common == nil {
		return p, false
	}
	// A maximum is at least each operand, and only the one from an earlier join leads further.
	return common[max(0, slices.IndexFunc(common, func(bound Poly) bool { return c.latestCondition(bound) != nil }))], true
}

// onSide returns p where a condition has a value, and then the bounds on it that use the condition to cancel an atom.
func onSide(p Poly, cond *term.Term, holds bool) []Poly {
	side := Poly{Sort: p.Sort, Const: p.Const}
	for _, m := range p.Terms {
		switch {
		case m.Atom.Op != term.OpIte || m.Atom.Args[0] != cond:
			side.Terms = append(side.Terms, m)
		case holds:
			side.include(m.Atom.Args[1], m.Coeff)
		default:
			side.include(m.Atom.Args[2], m.Coeff)
		}
	}
	side = side.collected()
	bounds := []Poly{side}
	if gap, ok := GapOf(signed(cond, holds)); ok {
		for _, m := range gap.Terms {
			if multiple := side.Coeff(m.Atom).Over(m.Coeff); multiple.Sign() > 0 && multiple.IsInt() {
				bounds = append(bounds, side.Minus(gap.Scale(multiple)))
			}
		}
	}
	return bounds
}

// beforeNewest cancels the newest atom of p against a bounded sum in which it is the newest too.
func (c *Context) beforeNewest(p Poly) (Poly, bool) {
	if len(p.Terms) == 0 {
		return p, false
	}
	pivot := newest(p)
	known := c.scope.about.Get(pivot.Atom)
	if known == nil || Generation(pivot.Atom) == 0 {
		return p, false
	}
	for row, n := known.rows, 0; row != nil && n < 2*rowFanOut; row, n = row.next, n+1 {
		sum := PolyOf(row.term)
		multiple := pivot.Coeff.Over(sum.Coeff(pivot.Atom))
		if bounds := c.scope.about.Get(row.term).bounds.scale(multiple); bounds.HasHi && multiple.IsInt() && newest(sum).Atom == pivot.Atom {
			rest := p.Minus(sum.Scale(multiple))
			rest.Const = rest.Const.Add(bounds.Hi)
			return rest, true
		}
	}
	return p, false
}

func newest(p Poly) Monomial {
	return slices.MaxFunc(p.Terms, func(a, b Monomial) int { return Generation(a.Atom) - Generation(b.Atom) })
}
