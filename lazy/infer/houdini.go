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
	if !r.isOpen() {
		// The closed forms say all there is, except in terms of the user's own functions.
		r.Goals = slices.DeleteFunc(r.Goals, func(goal Goal) bool {
			return !slices.ContainsFunc(term.Collect(term.OpApply, goal.Claim), mayNeedUnfolding)
		})
	}
	written, others := partition(r.Goals, func(goal Goal) bool { return goal.IsWritten })
	r.Goals = slices.Concat(written[:min(len(written), maxGoals)], others[:min(len(others), maxGoals)])
	r.cx.Enter(r.start)
	s := r.newSearch()
	weakenings := make([][]*term.Term, len(r.Goals))
	var simple []*term.Term
	for i, goal := range r.Goals {
		if goal.IsWritten {
			var plain []*term.Term
			weakenings[i], plain = partition(s.fromGoal(goal), isCostly)
			simple = append(simple, plain...)
		}
	}
	if len(s.open) > 0 {
		simple = slices.Concat(s.equations(s.paths), s.bounds(), simple)
		r.sift(r.usable(simple))
	}
	r.cx.Enter(r.outset)
	for _, candidate := range r.usable(slices.Concat(s.congruences(), s.witnessed(), r.aboutMemories())) {
		r.sift([]*term.Term{candidate})
	}
	if len(s.open) > 0 && s.lacksScalarFacts() {
		r.cx.Enter(r.outset)
		many := r.usable(slices.Concat(simple, s.slopes(), s.implications()))
		if len(r.memories) > 0 || r.HasInner {
			// Each check is dearer, and a relation between scalars is less likely to be what is missing.
			many = many[:min(len(many), maxCandidates/6)]
		}
		r.sift(many)
	}
	for i, goal := range r.Goals {
		candidates := r.usable(weakenings[i])
		for known := -1; len(candidates) > 0 && (known == len(r.kept) || !r.follows(goal)); candidates = candidates[1:] {
			known = len(r.kept)
			r.sift(candidates[:1])
		}
	}
}

// mayNeedUnfolding is false of a function that is applied to a sum or a number, as a square root is: no loop follows its definition.
func mayNeedUnfolding(application *term.Term) bool {
	return len(application.Args) != 1 || !application.Args[0].Has(term.OpSum) && !application.Args[0].IsLiteral()
}

// isCostly reports whether a candidate needs instances, and so is better tried alone.
func isCostly(t *term.Term) bool {
	return t.Has(term.OpForall, term.OpApply, term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf)
}

// usable returns those of some candidates that may be new invariants, each once.
func (r *round) usable(candidates []*term.Term) []*term.Term {
	r.cx.Enter(r.outset)
	var fresh distinct
	for _, candidate := range candidates {
		if candidate.Has(term.OpSelect) {
			candidate = r.current(candidate)
		}
		if len(fresh.list) < maxCandidates && !r.isSteady(candidate) && !slices.Contains(r.kept, candidate) && r.isVisible(candidate) {
			fresh.add(candidate)
		}
	}
	return fresh.list
}

func partition[Item any](items []Item, test func(Item) bool) (yes, no []Item) {
	for _, item := range items {
		if test(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

// follows reports whether the kept candidates prove a goal, or there is no budget to make them.
func (r *round) follows(goal Goal) bool {
	r.cx.Enter(goal.Scope)
	r.assumeKept()
	return r.Shared.spent > searchBudget || r.sieve([]Step{{term.True, goal.Claim}})[0]
}

// lacksScalarFacts reports whether a goal about scalars does not follow yet. Its comparisons then join the tests.
func (s *search) lacksScalarFacts() bool {
	i := slices.IndexFunc(s.Goals, func(goal Goal) bool { return !isCostly(goal.Claim) && !s.follows(goal) })
	if i >= 0 {
		s.addTests(atomsOf(s.Goals[i].Claim))
	}
	return i >= 0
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
			s.open, s.next[v] = append(s.open, v), r.current(v.in(r.cx, r.Next))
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
		if !isCostly(atom) && s.isVisible(atom) {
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
	if len(choices) == 0 || len(s.paths) >= maxPaths || len(p.conds) >= maxPaths/4 {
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
