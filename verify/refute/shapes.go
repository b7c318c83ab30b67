package refute

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// Solvers lose their way in products under conditions on sizes. So a nonlinear formula is split by
// shape: a value for each input that is a size, a stride or a count of ranks. With those in
// place, loops and indices are literal, and what is left is small.

// The limits on shapes.
const (
	maxShapeLeaves = 12
	maxShapeRanks  = 3
)

// isNonlinear reports whether the root of t multiplies or divides by something open.
func isNonlinear(t *term.Term) bool {
	if slices.Contains(divisions, t.Op) {
		return !t.Args[1].IsLiteral()
	}
	return t.Op == term.OpMul && len(slices.DeleteFunc(slices.Clone(t.Args), (*term.Term).IsLiteral)) > 1
}

func hasNonlinear(formula *term.Term) (found bool) {
	term.Walker(func(t *term.Term) bool {
		found = found || isNonlinear(t)
		return !found
	})(formula)
	return found
}

// shapeLeaves returns the inputs by which to split the formula of a run, or nil if it is linear.
func shapeLeaves(run *interp.Run, formula *term.Term) []*term.Term {
	if !hasNonlinear(formula) {
		return nil
	}
	roots := slices.Clone(run.Extents)
	strides := term.Walker(func(t *term.Term) bool {
		if isNonlinear(t) && t.Op != term.OpMul {
			roots = append(roots, t.Args[1])
		}
		return t.Op != term.OpSelect
	})
	term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpSelect {
			for _, key := range t.Args[1:] {
				strides(key)
			}
		} else if t == interp.Input(kernel.Rank) || t == interp.Input(kernel.Ranks) {
			roots = append(roots, t)
		}
		return true
	})(formula)
	for _, stop := range run.Stops {
		if stop.Test != nil && !stop.Test.Has(term.OpEq) {
			roots = append(roots, stop.Test)
		}
	}
	if leaves := integerInputs(roots); len(leaves) <= maxShapeLeaves {
		return leaves
	}
	return nil
}

// integerInputs returns the integer inputs that terms are computed from, apart from those in keys and conditions.
func integerInputs(terms []*term.Term) (inputs []*term.Term) {
	var collect func(*term.Term)
	collect = term.Walker(func(t *term.Term) bool {
		switch {
		case isLeaf(t) && interp.IsInput(symbolOf(t)) && t.Sort.Kind == term.KindInt && !t.Sort.IsRef:
			inputs = append(inputs, t)
		case t.Op == term.OpIte:
			collect(t.Args[1])
			collect(t.Args[2])
		}
		return t.Op != term.OpSelect && t.Op != term.OpIte
	})
	for _, t := range terms {
		collect(t)
	}
	return inputs
}

// shaper goes through the shapes of one run.
type shaper struct {
	*round
	formula *term.Term
	leaves  []*term.Term
	// session knows the precondition, and which shapes have been tried.
	session *solver.Session
}

// byShape tries the shapes up to the bound that earlier bounds have not settled, smallest first.
// Its status is Unsat only if it tried them all, and those with a negative size too.
func (s *shaper) byShape() (*Counterexample, solver.Status, error) {
	s.session = s.opts.Pool.Open(s.ctx, s.effort.tuning())
	defer s.session.Close()
	// The precondition need only rule out most of the shapes that cannot be.
	for _, fact := range term.Conjuncts(s.run.Admitted) {
		if !fact.Has(term.OpForall, term.OpExists, term.OpApply) && !hasNonlinear(fact) {
			s.session.Assert(fact)
		}
	}
	if s.ranks == 0 && !s.onlyAsk {
		s.session.Assert(s.settled...)
	}
	overall := solver.Unsat
	for size := 1; size <= s.bound; size++ {
		for _, limit := range shapeLimits(s.leaves, size) {
			example, status, err := s.within(limit)
			if s.ends(example, status, err) {
				return example, status, err
			}
			if status != solver.Unsat {
				overall = status
			}
		}
	}
	var negative []*term.Term
	for _, leaf := range s.leaves {
		negative = append(negative, term.Lt(leaf, term.Zero))
	}
	if result, err := s.session.Check(term.Or(negative...)); err != nil || result.Status == solver.Unsat {
		return nil, overall, err
	}
	example, status, err := s.solveFormula(term.Or(negative...), s.formula)
	if status == solver.Unsat {
		status = overall
	}
	return example, status, err
}

// solveShape guesses the data before it asks the solver, and only guesses once the solver has given up on a smaller shape.
func (s *shaper) solveShape(given, formula *term.Term) (*Counterexample, solver.Status, error) {
	if s.onlyAsk || !hasNonlinear(formula) {
		return s.solveFormula(given, formula)
	}
	example, err := s.guess(given, formula, guessesPerShape)
	if example != nil || err != nil || s.overtaxed {
		return example, solver.Sat, err
	}
	example, status, err := s.solveFormula(given, formula)
	if s.overtaxed = status == solver.Unknown; s.overtaxed {
		status = solver.Sat
	}
	return example, status, err
}

// ends reports whether an answer makes further shapes pointless.
func (s *shaper) ends(example *Counterexample, status solver.Status, err error) bool {
	return example != nil || err != nil || status == solver.Unknown || (s.onlyAsk && status == solver.Sat)
}

// within tries the new shapes that meet a limit, as far as the effort goes.
func (s *shaper) within(limit *term.Term) (*Counterexample, solver.Status, error) {
	overall := solver.Unsat
	for range s.effort.shapes {
		result, err := s.session.Check(limit)
		if result.Status == solver.Unsat {
			return nil, overall, nil
		}
		var shape model
		if result.Status == solver.Sat {
			shape, err = readModel(s.session, s.leaves)
		}
		if shape == nil {
			return nil, solver.Unknown, err
		}
		pins := shape.pins(s.leaves)
		shaped := s.inShape(s.leaves, shape)
		example, status, err := s.solveShape(term.And(shaped(s.run.Admitted), pins), shaped(s.formula))
		if s.ends(example, status, err) {
			return example, status, err
		}
		if s.session.Assert(term.Not(pins)); status == solver.Sat {
			overall = status
		} else if s.ranks == 0 && !s.onlyAsk && isWhole(shaped(s.run.Stopped(interp.Beyond, interp.Exhausted)), shaped(s.formula)) {
			s.settled = append(s.settled, term.Not(pins))
		}
	}
	return nil, solver.Sat, nil
}

// shapeLimits returns the conditions that make shapes at most size, with one rank first.
func shapeLimits(leaves []*term.Term, size int) []*term.Term {
	var parts []*term.Term
	for _, leaf := range leaves {
		parts = append(parts, term.Between(term.Zero, leaf, term.IntLit(int64(size))))
	}
	limit, ranks := term.And(parts...), interp.Input(kernel.Ranks)
	if !slices.Contains(leaves, ranks) {
		return []*term.Term{limit}
	}
	return []*term.Term{term.And(limit, term.Eq(ranks, term.One)), term.And(limit, term.Le(ranks, term.IntLit(maxShapeRanks)))}
}

// inShape returns a function that puts values in place of some leaves. It skips the parts that those rule out.
func (s *search) inShape(leaves []*term.Term, values model) func(*term.Term) *term.Term {
	var visit func(*term.Term) *term.Term
	visit = term.Replacer(func(t *term.Term) *term.Term {
		switch {
		case slices.Contains(leaves, t):
			return values[t]
		case t.Op == term.OpIte && visit(t.Args[0]) == term.True:
			return visit(t.Args[1])
		case t.Op == term.OpIte && visit(t.Args[0]) == term.False:
			return visit(t.Args[2])
		case t.Op == term.OpAnd || t.Op == term.OpOr:
			decisive := term.BoolLit(t.Op == term.OpOr)
			if slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return visit(arg) == decisive }) {
				return decisive
			}
		}
		return nil
	}, s.simplifier.Make)
	return visit
}
