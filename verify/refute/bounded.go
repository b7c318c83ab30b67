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
func (s *search) vouch(run *interp.Run, bound int, effort effort) (Result, error) {
	reason := fmt.Sprintf("an obligation could not be evaluated for every input up to size %d", s.opts.Bound)
	for _, growth := range spanGrowth {
		if growth > 1 {
			run = s.explore(bound, growth*bound, effort)
		}
		k := newKnowledge()
		gaps := []*term.Term{k.surely(run.Stopped(interp.Exhausted, interp.Stuck, interp.Unsupported), true)}
		for _, failure := range run.Failures {
			// A greater span lets more inputs through the precondition, which the search has not seen.
			if growth > 1 || k.hasGap(failure.Holds) {
				gaps = append(gaps, term.And(k.surely(failure.Reached, true), term.Not(k.surely(failure.Holds, true))))
			}
		}
		status, err := s.possibleWithin(run, term.And(term.Or(gaps...), term.Not(k.surely(run.Stopped(interp.Beyond), true))), bound, effort)
		if err != nil || status == solver.Unknown {
			return Result{Reason: reason}, err
		}
		if status == solver.Sat {
			continue
		}
		status, err = s.possibleWithin(run, k.surely(term.Or(run.Returns, run.Stopped(interp.Excused)), true), bound, effort)
		if status != solver.Sat {
			return Result{Reason: fmt.Sprintf("no run was found that ends within the bound of %d", s.opts.Bound)}, err
		}
		return Result{Clean: true, Reason: fmt.Sprintf("no input up to size %d fails", s.opts.Bound)}, nil
	}
	return Result{Reason: reason}, nil
}

// possibleWithin asks whether a formula about a run can hold within the bound.
func (s *search) possibleWithin(run *interp.Run, formula *term.Term, bound int, effort effort) (solver.Status, error) {
	s.anyModel = true
	defer func() { s.anyModel = false }()
	_, status, err := s.solveFor(run, formula, bound, effort)
	return status, err
}
