package refute

import (
	"cmp"
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// replaySteps limits a run on a candidate's values.
const replaySteps = 1_000_000

// confirm returns the counterexample that a candidate is, if it is one. If not, it reports
// whether the run did fail, but might not with another outcome.
func (s *round) confirm(c *candidate) (example *Counterexample, survivable bool) {
	opts := interp.Options{Inputs: c.values, Assume: s.opts.Assume, Excluded: s.opts.Excluded, Bound: max(s.bound, usualBound), Steps: replaySteps}
	opts.Ranks, opts.Sees = s.ranks, s.opts.Sees
	fixed := opts
	fixed.Outcomes, fixed.Record, fixed.Decide = c.values, true, s.decider(s.effort)
	replay := s.prog.Run(s.ctx, s.proc, fixed)
	failure := replay.Failed()
	if failure == nil {
		s.doubt = cmp.Or(doubtAbout(replay), s.doubt, "the inputs that the solver proposed do not fail when they are run")
		return nil, false
	}
	if len(replay.Outcomes) > 0 {
		opts.Rewrite, opts.Steps = s.simplifier.Make, s.effort.steps
		status, err := s.satisfiable(s.prog.Run(s.ctx, s.proc, opts).Survives(), s.effort)
		if s.fault = cmp.Or(s.fault, err); status != solver.Unsat {
			s.doubt = fmt.Sprintf("the %s at line %d fails for some of the outcomes that the callees' contracts allow, but no input was found on which a run fails for all", failure.Kind, failure.Line)
			s.spent += costOfSurvival
			return nil, true
		}
	}
	return s.present(replay, failure), false
}

// doubtAbout says what a run could not evaluate, or returns "".
func doubtAbout(run *interp.Run) string {
	if len(run.Undecided) > 0 {
		return fmt.Sprintf("the %s at line %d cannot be evaluated", run.Undecided[0].Kind, run.Undecided[0].Line)
	}
	for _, stop := range run.Stops {
		if stop.Kind == interp.Stuck {
			return fmt.Sprintf("the condition at line %d cannot be evaluated", stop.Line)
		}
	}
	return ""
}

// decider returns a function that gives a formula's truth value if the axioms determine it.
func (s *search) decider(effort effort) func(*term.Term) *term.Term {
	known := map[*term.Term]*term.Term{}
	impossible := func(f *term.Term) bool {
		status, err := s.satisfiable(f, effort)
		s.fault = cmp.Or(s.fault, err)
		return status == solver.Unsat
	}
	return func(f *term.Term) *term.Term {
		truth, ok := known[f]
		if ok {
			return truth
		}
		// With no function in it, a formula that is valid cannot be contradictory too.
		simple := s.simplifier.Simplify(f)
		if valid := impossible(term.Not(simple)); (valid && !f.Has(term.OpApply)) || valid != impossible(simple) {
			truth = term.BoolLit(valid)
		}
		known[f] = truth
		return truth
	}
}

// satisfiable asks about a formula under the axioms. Only Unsat can be relied on.
func (s *search) satisfiable(f *term.Term, effort effort) (solver.Status, error) {
	switch f {
	case term.False:
		return solver.Unsat, nil
	case term.True:
		return solver.Sat, nil
	}
	effort.budget /= 4
	axioms := s.axiomsFor(f)
	// Instances at small integers settle most questions about a small input, where a solver's own triggers may not.
	if len(axioms) > 0 {
		instances := newGrounder(usualBound).ground(term.And(append(axioms, f)...))
		if result, err := s.opts.Pool.Check(s.ctx, []*term.Term{instances}, effort.tuning()); err != nil || result.Status == solver.Unsat {
			return result.Status, err
		}
	}
	result, err := s.charge(s.opts.Pool.Check(s.ctx, append(axioms, f), effort.tuning()))
	return result.Status, err
}

// axiomsFor returns the axioms that bear on the functions in f, directly or through one another.
func (s *search) axiomsFor(f *term.Term) []*term.Term {
	wanted := map[string]bool{}
	mention := func(t *term.Term) {
		for _, use := range term.Collect(term.OpApply, t) {
			if !interp.IsUnknown(use) {
				wanted[use.Name] = true
			}
		}
	}
	if mention(f); len(wanted) == 0 {
		return nil
	}
	var chosen []*term.Term
	for count := -1; count < len(chosen); {
		count = len(chosen)
		for _, axiom := range s.allAxioms() {
			bears := slices.ContainsFunc(term.Collect(term.OpApply, axiom), func(use *term.Term) bool { return wanted[use.Name] })
			if bears && !slices.Contains(chosen, axiom) {
				chosen = append(chosen, axiom)
				mention(axiom)
			}
		}
	}
	return chosen
}

// allAxioms returns what is known of the functions that have no definition.
func (s *search) allAxioms() []*term.Term {
	if s.axioms != nil {
		return s.axioms
	}
	s.axioms = []*term.Term{}
	for _, lemma := range s.proc.Lemmas {
		if lemma.Mode == kernel.Admitted {
			s.axioms = append(s.axioms, s.simplifier.Simplify(lemma.Formula))
		}
	}
	for _, f := range s.prog.Functions {
		for _, rule := range f.Cases {
			s.axioms = append(s.axioms, s.simplifier.Simplify(rule))
		}
	}
	return s.axioms
}
