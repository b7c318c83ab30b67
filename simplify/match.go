package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// match binds some variables of a quantifier.
type match struct {
	values  []*term.Term // by variable; nil where there is none
	penalty int          // how unlikely the match is to help
	cost    int          // the highest generation among the values
}

// matches returns the bindings under which pattern reads the same cell, or has
// the same arguments, as ground. Indices match modulo linear arithmetic, which
// a solver's own triggers cannot do. Any binding is sound; these are the useful ones.
func (g *Grounder) matches(q *quantifier, pattern, ground *term.Term) []match {
	found := []match{{values: make([]*term.Term, len(q.vars))}}
	// Operands that are bare variables go first, since the others may use them.
	for _, bare := range []bool{true, false} {
		for i, operand := range pattern.Args {
			if slices.Contains(q.vars, operand) != bare {
				continue
			}
			isBlock := pattern.Op == term.OpSelect && i == 1 && len(pattern.Args) > 2
			var next []match
			for _, m := range found {
				next = append(next, g.matchOperand(q, m, operand, ground.Args[i], isBlock)...)
			}
			found = next
		}
	}
	if pattern.Op == term.OpSelect && len(pattern.Args) > 2 && q.open[pattern.Args[1]] == 0 && pattern.Args[1] != ground.Args[1] {
		for i := range found {
			found[i].penalty *= 2
		}
	}
	return found
}

func (g *Grounder) matchOperand(q *quantifier, m match, pattern, ground *term.Term, isBlock bool) []match {
	if i := slices.Index(q.vars, pattern); i >= 0 && m.values[i] == nil {
		if pattern.Sort.Kind == term.KindMap && pattern.Sort != ground.Sort.Declared() {
			return nil
		}
		return []match{m.with(i, ground, 0)}
	}
	pattern = g.substitute(q, pattern, m.values)
	unknown := q.unknownsIn(pattern)
	switch {
	case pattern == ground:
		return []match{m}
	case pattern.Sort.Kind == term.KindMap:
		return nil
	case len(unknown) == 0:
		if g.cx.Eq(pattern, ground) == term.False {
			return nil
		}
		if !isBlock {
			m.penalty++
		}
		return []match{m}
	case pattern.Sort.Kind != term.KindInt || len(unknown) > 2:
		return []match{m}
	}
	return g.solve(q, m, unknown, PolyOf(pattern), PolyOf(ground))
}

func (m match) with(i int, value *term.Term, penalty int) match {
	m.values = slices.Clone(m.values)
	m.values[i] = value
	m.penalty += penalty
	return m
}

// solve handles pattern == target, where pattern is stride*k + rest or stride*k + step*j + rest.
func (g *Grounder) solve(q *quantifier, m match, unknown []int, pattern, target Poly) []match {
	strides := make([]Poly, len(unknown))
	rest := pattern
	for i, v := range unknown {
		strides[i], rest = rest.DivideBy(q.vars[v])
	}
	for _, p := range append(slices.Clone(strides), rest) {
		if len(q.unknownsIn(p.Term())) > 0 {
			return []match{m}
		}
	}
	// An offset that does not cancel means that the two count from different origins.
	for _, offset := range rest.Terms {
		if target.Coeff(offset.Atom).Is(0) && len(Factors(offset.Atom)) == 1 && !g.isIndex(offset.Atom) {
			m.penalty++
			break
		}
	}
	target = target.Minus(rest)
	if len(unknown) == 2 && isWider(strides[1], strides[0]) {
		slices.Reverse(unknown)
		slices.Reverse(strides)
	}
	var found []match
	for _, pair := range g.pairs(target, strides[0], len(unknown) == 2) {
		major := m.with(unknown[0], pair.quotient, pair.penalty)
		if len(unknown) == 1 {
			found = append(found, major)
			continue
		}
		for _, minor := range g.pairs(PolyOf(pair.remainder), strides[1], false) {
			found = append(found, major.with(unknown[1], minor.quotient, minor.penalty))
		}
	}
	return found
}

// isIndex reports whether an atom is a counter or a skolem, rather than where an array starts.
func (g *Grounder) isIndex(atom *term.Term) bool {
	_, bound := g.generations[atom]
	return bound
}

func isWider(a, b Poly) bool {
	if len(a.Terms) != len(b.Terms) {
		return len(a.Terms) > len(b.Terms)
	}
	return a.Const.Abs().Cmp(b.Const.Abs()) > 0
}

// pair is one way to write a target as quotient*stride + remainder.
type pair struct {
	quotient, remainder *term.Term
	penalty             int
}

func (g *Grounder) pairs(target, stride Poly, wantsRemainder bool) []pair {
	divided := func(penalty int) pair {
		return pair{g.cx.Op(term.OpDiv, target.Term(), stride.Term()), g.cx.Op(term.OpMod, target.Term(), stride.Term()), penalty}
	}
	if len(stride.Terms) == 0 {
		if stride.Const.Is(0) {
			return nil
		}
		quotient, remainder := target.DivideByNumber(stride.Const)
		switch {
		case remainder.IsZero() || (wantsRemainder && len(quotient.Terms) > 0):
			return []pair{{quotient.Term(), remainder.Term(), 0}}
		case len(remainder.Terms) == 0 && !wantsRemainder:
			return nil
		}
		return []pair{divided(0)}
	}
	var found []pair
	lead := stride.Terms[0]
	for _, factor := range stridesLike(lead.Atom, target) {
		multiple, remainder := target.DivideBy(factor)
		quotient, left := multiple.DivideByNumber(lead.Coeff)
		if left.IsZero() && !quotient.IsZero() {
			if factor == lead.Atom {
				remainder = target.Minus(quotient.Times(stride))
			}
			found = append(found, pair{quotient.Term(), remainder.Term(), 0})
		}
	}
	if found == nil {
		found = []pair{{term.Zero, target.Term(), 1}, divided(0)}
	}
	return found
}

// stridesLike returns stride if target has that factor, and otherwise the
// factors of its products that could equal it, as another handle's stride may.
func stridesLike(stride *term.Term, target Poly) []*term.Term {
	var alike []*term.Term
	for _, m := range target.Terms {
		factors := Factors(m.Atom)
		if slices.Contains(factors, stride) {
			return []*term.Term{stride}
		}
		for _, factor := range factors {
			if len(factors) > 1 && factor.Op == stride.Op && factor.Sort == stride.Sort && (factor.Op != term.OpApply || factor.Name == stride.Name) && !slices.Contains(alike, factor) {
				alike = append(alike, factor)
			}
		}
	}
	return alike
}
