package refute

import (
	"fmt"

	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// spanGrowth lists the multiples of the bound that ranges may need before every clause can be evaluated.
var spanGrowth = []int{1, 2, 4}

// vouch decides whether a run in which no failure was found shows that there is none within the
// bound. It does not if an obligation could not be evaluated, or if no run ends so soon.
func (s *round) vouch() (Result, error) {
	unsure := Result{Reason: fmt.Sprintf("an obligation could not be evaluated for every input up to size %d", s.opts.Bound)}
	for _, growth := range spanGrowth {
		if growth > 1 {
			s = s.explore(s.bound, growth*s.bound, s.effort)
		}
		s.onlyAsk = true
		k := newKnowledge()
		_, status, err := s.solveFor(s.gaps(k, growth > 1))
		if err != nil || status == solver.Unknown {
			return unsure, err
		}
		if status == solver.Sat {
			continue
		}
		ends := k.surely(term.Or(s.run.Returns, s.run.Stopped(interp.Excused)), true)
		if _, status, err = s.solveFor(term.And(ends, s.smallRanges())); status != solver.Sat {
			return Result{Reason: fmt.Sprintf("no run was found that ends within the bound of %d", s.opts.Bound)}, err
		}
		return Result{Clean: true, Reason: fmt.Sprintf("no input up to size %d fails", s.opts.Bound)}, nil
	}
	return unsure, nil
}

// gaps says that a run within the bound meets something that it cannot evaluate. A run that
// is new, as one with a greater span is, may also simply fail.
func (s *round) gaps(k *knowledge, isNew bool) *term.Term {
	gaps := []*term.Term{k.surely(s.run.Stopped(interp.Exhausted, interp.Stuck, interp.Unsupported), true)}
	for _, failure := range s.run.Failures {
		if isNew || k.hasGap(failure.Holds) {
			gaps = append(gaps, term.And(k.surely(failure.Reached, true), term.Not(k.surely(failure.Holds, true))))
		}
	}
	return term.And(term.Or(gaps...), term.Not(k.surely(s.run.Stopped(interp.Beyond), true)), s.smallRanges())
}

// smallRanges says that the inputs on which the ranges of quantifiers depend are within the bound.
func (s *round) smallRanges() *term.Term {
	var within []*term.Term
	for _, size := range integerInputs(s.run.Extents) {
		within = append(within, term.Between(term.IntLit(-int64(s.bound)), size, term.IntLit(int64(s.bound))))
	}
	return term.And(within...)
}
