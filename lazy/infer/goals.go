package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// fromGoal returns a goal's weakenings to the part of the work that has been done, and the goal itself.
func (s *search) fromGoal(goal Goal) []*term.Term {
	cx := s.cx
	claim := s.current(goal.Claim)
	// The counter of a later loop stands for every index that the loop checks.
	indices := s.locals(claim)
	if len(indices) > 2 || slices.ContainsFunc(indices, func(v *term.Term) bool { return v.Sort.Kind != term.KindInt }) {
		return nil
	}
	var premises []*term.Term
	for _, decision := range goal.Scope.BranchesSince(s.start) {
		premises = append(premises, conjuncts(s.current(decision))...)
	}
	premises = slices.DeleteFunc(premises, func(premise *term.Term) bool {
		return slices.ContainsFunc(s.locals(premise), func(v *term.Term) bool { return !slices.Contains(indices, v) })
	})
	for _, formula := range append(premises, claim) {
		s.addTests(atomsOf(formula))
	}
	// The first decisions are those that leave the loop, and an invariant must do without some of them.
	var versions distinct
	for _, skipped := range []int{1, len(premises), 2} {
		versions.add(cx.Implies(cx.And(premises[min(skipped, len(premises)):]...), claim))
	}
	closed := func(version *term.Term) *term.Term {
		return s.forall(indices, cx.Implies(cx.And(evalAll(func(v *term.Term) *term.Term { return cx.Le(term.Zero, v) }, indices)...), version))
	}
	var found []*term.Term
	for _, version := range evalAll(closed, versions.list) {
		found = slices.Concat(found, s.upToCounter(version, premises), []*term.Term{version}, s.restricted(version))
	}
	return append(found, closed(cx.Implies(cx.And(premises...), claim)))
}

// upToCounter replaces the bound that a counter has reached by that counter.
func (s *search) upToCounter(claim *term.Term, premises []*term.Term) []*term.Term {
	var found []*term.Term
	for _, premise := range premises[:min(len(premises), 2)] {
		gap, ok := excess(premise)
		if premise.Op == term.OpEq && premise.Args[0].Sort.Kind == term.KindInt {
			gap, ok = difference(premise), true
		}
		if !ok || s.isSteady(premise) || s.comparesBlocks(premise) {
			continue
		}
		for _, m := range gap.Terms {
			if value := simplify.Solve(term.Eq(gap.Term(), term.Zero), m.Atom); value != nil && s.isSteady(m.Atom) {
				found = append(found, term.Substitute(claim, State{m.Atom: value}, s.make))
			}
		}
	}
	return found
}

// restricted limits the first quantifier of a claim to the indices on one side of a cursor.
func (s *search) restricted(claim *term.Term) []*term.Term {
	cx := s.cx
	quantifiers := slices.DeleteFunc(term.Collect(term.OpForall, claim), func(t *term.Term) bool { return !t.IsClosed() })
	if len(quantifiers) == 0 {
		return nil
	}
	cursors := slices.DeleteFunc(s.counters(), func(t *term.Term) bool { return t == s.Count && !slices.ContainsFunc(s.slots, s.isLine) })
	for _, v := range s.vars {
		if v.symbol.Sort.Kind == term.KindInt && len(cursors) < maxRelated/2 && !slices.ContainsFunc(s.paths, func(p bodyPath) bool { return s.change(v.symbol, p).Has(term.OpSelect) }) {
			cursors = append(cursors, v.symbol)
		}
	}
	var found []*term.Term
	lambda := quantifiers[0].Args[0]
	vars := s.symbols(lambda.Sort)
	for _, k := range vars[:min(len(vars), 2)] {
		for _, cursor := range cursors {
			if k.Sort.Kind != term.KindInt {
				break
			}
			for _, side := range []*term.Term{cx.Lt(k, cursor), cx.Lt(cursor, k), cx.Le(cursor, k)} {
				part := s.forall(vars, cx.Implies(side, cx.Open(lambda, vars...)))
				found = append(found, term.Substitute(claim, State{quantifiers[0]: part}, s.make))
			}
		}
	}
	return found
}
