package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	chainLength = 4  // the most facts that one inequality is derived from
	chainBudget = 32 // the most that are tried
	proofBudget = 96 // the most subformulas that Proves looks at
	// instanceFacts is the most universal facts, among the last instanceWindow of all, that Proves instantiates.
	instanceFacts, instanceWindow = 3, 16
)

// atMost reports whether the ranges, and a short chain of linear facts, give p <= limit.
func (c *Context) atMost(p Poly, limit term.Num) bool {
	p.Const = p.Const.Sub(limit)
	if r := c.polyRange(p, rangeDepth); r.HasHi && r.Hi.Sign() <= 0 {
		return true
	}
	budget := chainBudget
	return c.set.Has(Ranges) && len(p.Terms) <= rowLength && c.eliminate(p, nil, &budget)
}

// eliminate tries to show p <= 0 by Fourier-Motzkin steps. Each cancels the
// atom that adds most to the upper bound, against a sum that is known to be bounded.
func (c *Context) eliminate(p Poly, used []*term.Term, budget *int) bool {
	var pivot Monomial
	var worst Interval
	upper := exactly(p.Const)
	for _, m := range p.Terms {
		r := c.atomRange(m.Atom, 2).scale(m.Coeff)
		upper = upper.plus(r)
		if pivot.Atom == nil || (worst.HasHi && (!r.HasHi || r.Hi.Cmp(worst.Hi) > 0)) {
			pivot, worst = m, r
		}
	}
	// An integer below 1 is at most 0.
	if upper.HasHi && (upper.Hi.Sign() <= 0 || (p.Sort == term.Int && upper.Hi.Cmp(term.N(1)) < 0)) {
		return true
	}
	if len(used) == chainLength || pivot.Atom == nil {
		return false
	}
	return c.cancel(p, pivot, used, budget) || slices.ContainsFunc(p.Terms, func(m Monomial) bool {
		return len(used) < 2 && m.Atom != pivot.Atom && c.cancel(p, m, used, budget)
	})
}

func (c *Context) cancel(p Poly, pivot Monomial, used []*term.Term, budget *int) bool {
	if rest, ok := withoutQuotient(p, pivot); ok && *budget > 0 {
		if *budget--; c.eliminate(rest, used, budget) {
			return true
		}
	}
	known := c.scope.about.Get(pivot.Atom)
	if known == nil {
		return false
	}
	for row, n := known.rows, 0; row != nil && n < 2*rowFanOut && *budget > 0; row, n = row.next, n+1 {
		sum := PolyOf(row.term)
		multiple := pivot.Coeff.Over(sum.Coeff(pivot.Atom))
		bounds := c.scope.about.Get(row.term).bounds.scale(multiple)
		if !bounds.HasHi || slices.Contains(used, row.term) {
			continue
		}
		rest := p.Minus(sum.Scale(multiple))
		rest.Const = rest.Const.Add(bounds.Hi)
		if len(rest.Terms) > len(p.Terms)+1 {
			continue
		}
		if *budget--; c.eliminate(rest, append(used, row.term), budget) {
			return true
		}
	}
	return false
}

// withoutQuotient replaces the pivot, if that is x div k for a constant, by the nearer of x/k and (x - k + 1)/k.
// It returns k times that bound on p, less k - 1: this has no fractions, and is at most 0 only if p is below 1.
func withoutQuotient(p Poly, pivot Monomial) (Poly, bool) {
	quotient := pivot.Atom
	if quotient.Op != term.OpDiv || !quotient.Args[1].IsLiteral() || quotient.Args[1].Num.Sign() <= 0 {
		return p, false
	}
	k, dividend := quotient.Args[1].Num, PolyOf(quotient.Args[0])
	if pivot.Coeff.Sign() < 0 {
		dividend.Const = dividend.Const.Sub(k).Add(term.N(1))
	}
	bound := p.Minus(Poly{Sort: p.Sort, Terms: []Monomial{pivot}}).Scale(k).Plus(dividend.Scale(pivot.Coeff))
	bound.Const = bound.Const.Sub(k).Add(term.N(1))
	return bound, true
}

// Proves reports whether a simplified formula follows from the current scope
// by the rules alone. It is quick and far from complete.
func (c *Context) Proves(claim *term.Term) bool {
	if claim == term.True || c.scope.dead {
		return true
	}
	if !c.set.Has(Environment) {
		return false
	}
	start, skolems := c.scope, c.skolems
	defer func() { c.scope, c.skolems = start, skolems }()
	budget := proofBudget
	return c.proves(claim, &budget)
}

func (c *Context) proves(claim *term.Term, budget *int) bool {
	if claim = c.Known(claim); claim.IsLiteral() {
		return claim == term.True
	}
	if *budget--; *budget < 0 {
		return false
	}
	if parts := operandsOf(term.OpAnd, claim); len(parts) > 1 {
		*budget += len(parts) / 2
		return !slices.ContainsFunc(parts, func(part *term.Term) bool { return !c.proves(part, budget) })
	}
	start := c.scope
	defer c.Enter(start)
	if claim.Op == term.OpForall {
		// In a scope of its own, so that no cached read outlives the skolems.
		c.scope = start.child(nil, false)
		witnesses := c.Skolems(claim.Args[0].Sort)
		body := c.Open(claim.Args[0], witnesses...)
		c.learnInstances(start, witnesses)
		return c.proves(body, budget) || c.provesByCell(body)
	}
	options := cases(claim)
	if slices.ContainsFunc(options, c.follows) {
		return true
	}
	if len(options) == 1 && start.clauses == nil {
		return false
	}
	c.scope = start.child(nil, false)
	var compound []*term.Term
	for _, option := range options {
		if len(operandsOf(term.OpAnd, option)) > 1 || option.Op == term.OpForall {
			compound = append(compound, option)
		} else {
			c.learn(option, false, false)
		}
	}
	c.propagate()
	return c.scope.dead || slices.ContainsFunc(options, c.follows) ||
		slices.ContainsFunc(compound, func(option *term.Term) bool { return c.proves(option, budget) })
}

// learnInstances learns, at some witnesses, the last few universal facts that have as many variables.
// An invariant's claim for the next iteration mostly needs no more.
func (c *Context) learnInstances(from *Scope, witnesses []*term.Term) {
	if !c.set.Has(Instantiate) {
		return
	}
	for at, left := from, instanceFacts; at != nil && left > 0 && from.depth-at.depth < instanceWindow; at = at.parent {
		if fact := at.fact; fact != nil && fact.Op == term.OpForall &&
			slices.EqualFunc(fact.Args[0].Sort.Keys, witnesses, func(sort *term.Sort, w *term.Term) bool { return sort == w.Sort }) {
			c.learn(c.Open(fact.Args[0], witnesses...), true, false)
			left--
		}
	}
}

// follows tries to derive a comparison, or a negated one, from the linear facts.
func (c *Context) follows(literal *term.Term) bool {
	atom := atomOf(literal)
	if (atom.Op != term.OpEq && atom.Op != term.OpLe) || !atom.Args[0].Sort.IsNumeric() {
		return false
	}
	gap := PolyOf(atom.Args[0]).Minus(PolyOf(atom.Args[1]))
	opposite := gap.Scale(term.N(-1))
	if atom == literal {
		return c.atMost(gap, term.N(0)) && (atom.Op == term.OpLe || c.atMost(opposite, term.N(0)))
	}
	return gap.Sort == term.Int && (c.atMost(opposite, term.N(-1)) || (atom.Op == term.OpEq && c.atMost(gap, term.N(-1))))
}
