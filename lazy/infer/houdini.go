package infer

import (
	"slices"

	"vcgen/kernel/term"
)

// Bounds on the search, which keep a loop that has no invariant cheap.
const (
	maxCandidates = 1500
	maxGoals      = 24
	maxRelated    = 8 // variables that are compared in pairs
)

// strengthen finds facts about what has no closed form. The candidates come
// in waves, each larger or costlier than the last, until the goals follow.
func (r *round) strengthen() {
	r.Goals = r.Goals[:min(len(r.Goals), maxGoals)]
	r.cx.Enter(r.start)
	s := r.newSearch()
	tried := map[*term.Term]bool{}
	try := func(candidates []*term.Term) {
		var fresh distinct
		for _, candidate := range candidates {
			if !candidate.IsLiteral() && !r.isSteady(candidate) && !slices.Contains(r.kept, candidate) && r.isVisible(candidate) {
				fresh.add(candidate)
			}
		}
		if slices.ContainsFunc(fresh.list, func(t *term.Term) bool { return !tried[t] }) {
			r.sift(fresh.list[:min(len(fresh.list), maxCandidates)])
		}
		for _, candidate := range fresh.list {
			tried[candidate] = true
		}
		r.cx.Enter(r.outset)
	}
	r.cx.Enter(r.outset)
	plain, quantified := partition(s.fromGoals(), func(t *term.Term) bool { return !t.Has(term.OpForall, term.OpApply) })
	simple := slices.Concat(s.equations(s.paths), s.bounds(), plain)
	try(simple)
	try(slices.Concat(s.witnessed(), r.aboutMemories(), quantified))
	if len(s.open) > 0 && !r.goalsFollow() {
		r.cx.Enter(r.outset)
		try(slices.Concat(simple, s.slopes(), s.implications()))
	}
}

func partition(ts []*term.Term, test func(*term.Term) bool) (yes, no []*term.Term) {
	for _, t := range ts {
		if test(t) {
			yes = append(yes, t)
		} else {
			no = append(no, t)
		}
	}
	return yes, no
}

// goalsFollow reports whether the kept candidates prove the goals that more facts about scalars could.
func (r *round) goalsFollow() bool {
	return !slices.ContainsFunc(r.Goals, func(goal Goal) bool {
		if goal.Claim.Has(term.OpForall) {
			return false
		}
		r.cx.Enter(goal.Scope)
		r.assumeKept()
		return !r.holds(goal.Claim)
	})
}

// search holds what the candidates about scalars are made from.
type search struct {
	*round
	open  []*slot // with no closed form
	vars  []*slot // the numbers among them
	next  map[*slot]*term.Term
	paths []bodyPath
	way   []*term.Term // the decisions on the way back
	tests distinct     // the comparisons in the body and in the goals
}

// bodyPath is one way through the conditionals of the body.
type bodyPath struct {
	conds  []*term.Term
	values []*term.Term // by search.vars
}

const maxPaths = 64

func (r *round) newSearch() *search {
	s := &search{round: r, next: map[*slot]*term.Term{}}
	var values []*term.Term
	r.cx.Enter(r.Back)
	for _, v := range r.slots {
		if v.live && v.form == nil {
			s.open, s.next[v] = append(s.open, v), v.in(r.cx, r.Next)
			if v.symbol.Sort.IsNumeric() && !v.symbol.Sort.IsRef {
				s.vars, values = append(s.vars, v), append(values, s.next[v])
			}
		}
	}
	for _, decision := range r.Back.BranchesSince(r.start) {
		s.way = append(s.way, conjuncts(decision)...)
	}
	for _, formula := range s.way {
		s.addTests(atomsOf(formula))
	}
	s.addTests(r.testsIn(values...))
	r.cx.Enter(r.outset)
	s.enumerate(bodyPath{values: evalAll(s.unwrapped, values)})
	return s
}

func (s *search) addTests(atoms []*term.Term) {
	for _, atom := range atoms {
		if !atom.Has(term.OpForall) && s.isVisible(atom) {
			s.tests.add(atom)
		}
	}
}

// unwrapped returns t as it would be if no integer wrapped around.
func (n *inference) unwrapped(t *term.Term) *term.Term {
	return n.rewriter(func(u *term.Term) *term.Term {
		if u.Op == term.OpWrap {
			return n.unwrapped(u.Args[0])
		}
		return nil
	})(t)
}

func (s *search) enumerate(p bodyPath) {
	choices := s.collect([]term.Op{term.OpIte}, p.values...)
	if len(choices) == 0 || len(s.paths) >= maxPaths {
		s.paths = append(s.paths, p)
		return
	}
	cond := choices[0].Args[0]
	for _, value := range []*term.Term{term.True, term.False} {
		decide := term.Replacer(func(t *term.Term) *term.Term {
			if t == cond {
				return value
			}
			return nil
		}, s.make)
		s.enumerate(bodyPath{append(slices.Clone(p.conds), s.cx.Eq(cond, value)), evalAll(decide, p.values)})
	}
}
