package refute

import (
	"context"
	"fmt"
	"slices"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
)

// Options steers a search.
type Options struct {
	// Pool answers the queries. It must be set.
	Pool *solver.Pool
	// Assume restricts the inputs, as to one case of a split. It is read on entry, and may be nil.
	Assume *term.Term
	// Bound is the greatest size and loop count to try. Zero asks for the default.
	Bound int
	// Quick stops after the smallest sizes, for a look before a long proof attempt.
	Quick bool
	// Excluded reports that a callee's body is left out of the run, so that it acts as its contract says. It may be nil.
	Excluded func(*kernel.Proc) bool
	// Sees, if set, asks for a failure that a native run shows, as in [interp.Options].
	Sees func(kernel.Kind) bool
	// IsMinor reports that a kind of failure tells a reader less than the others, so that a further sample is preferred. It may be nil.
	IsMinor func(kernel.Kind) bool
}

// Result is the end of a search.
type Result struct {
	// Counterexample is nil if no failing run was found.
	Counterexample *Counterexample
	// Clean reports that no run within Options.Bound fails, which is the verdict "bounded".
	Clean bool
	// Reason says why there is no counterexample, as in "no input up to size 8 fails".
	Reason string
}

// Proc looks for an input on which proc breaks an obligation. An error is a fault of a solver.
func Proc(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) (Result, error) {
	return newSearch(ctx, prog, proc, opts).deepen()
}

func newSearch(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) *search {
	return &search{
		ctx: ctx, opts: opts, prog: interp.New(prog), proc: proc,
		simplifier: simplify.NewContext(simplify.All, simplify.NewTheory(prog)),
	}
}

// search is the state of one look for a counterexample.
type search struct {
	ctx        context.Context
	opts       Options
	prog       *interp.Program
	proc       *kernel.Proc
	simplifier *simplify.Context
	informed   *simplify.Context // knows the precondition of the latest open run
	triedAny   bool              // plain inputs have been run
	spent      int               // in easy formulas
	overtaxed  bool              // the solver has given up on a shape
	settled    []*term.Term      // each rules out a shape in which nothing fails

	ranks  int            // how many run together; zero for one alone
	pinned model          // the inputs that are given a value before a run
	sample *interp.Values // all the inputs, while a sample is tried
	axioms []*term.Term   // nil until a formula needs them
	fault  error          // the first fault of a solver that was asked on the interpreter's behalf
	doubt  string         // why the latest candidate was no counterexample
}

// effort is how much one bound may cost.
type effort struct {
	steps  int // of the interpreter
	budget int // of the solver, for each query
	shapes int // of each size
	// timeout guards the budget, which Z3 hardly spends in nonlinear arithmetic.
	timeout time.Duration
}

func (e effort) tuning() solver.Tuning { return solver.Tuning{Budget: e.budget, Timeout: e.timeout} }

var (
	quickEffort   = effort{steps: 40_000, budget: 1_000_000, shapes: 12, timeout: 2 * time.Second}
	fullEffort    = effort{steps: 300_000, budget: 4_000_000, shapes: 24, timeout: 5 * time.Second}
	boundedEffort = effort{steps: 5_000_000, shapes: 10_000}
)

// A search for which no bound was asked may spend so much, in easy formulas. Setbacks cost more.
const (
	allowance      = 500
	costOfGivingUp = 130 // the solver could not answer
	costOfSurvival = 25  // a candidate failed, but not for every outcome
)

// charge counts a solver's answer against the allowance.
func (s *search) charge(result solver.Result, err error) (solver.Result, error) {
	if result.Status == solver.Unknown {
		s.spent += costOfGivingUp
	}
	return result, err
}

func (s *search) isSpent() bool { return s.opts.Bound == 0 && s.spent >= allowance }

// Every full search tries the sizes up to usualBound. It tries twice that if runs stay short.
const (
	usualBound = 8
	shortRun   = 3000
)

func (s *search) bounds() ([]int, effort) {
	all := []int{2, 3, 5, usualBound, 2*usualBound + 1}
	if limit := s.opts.Bound; limit > 0 {
		all = append(slices.DeleteFunc(all, func(bound int) bool { return bound >= limit }), limit)
	}
	switch {
	case s.opts.Quick:
		return all[:1], quickEffort
	case s.opts.Bound > 0:
		return all, boundedEffort
	}
	return all, fullEffort
}

// deepen tries one bound after another.
func (s *search) deepen() (Result, error) {
	bounds, effort := s.bounds()
	if example, err := s.trySamples(effort); example != nil || err != nil {
		return Result{Counterexample: example}, err
	}
	var last *round
	cleared, undecided := 0, 0
	for _, bound := range bounds {
		if bound > usualBound && s.opts.Bound == 0 {
			if effort = largeEffort; undecided > 0 || s.doubt != "" || last.run.Work > shortRun {
				break
			}
		}
		last = s.explore(bound, bound, effort)
		run := last.run
		example, status, err := last.solve()
		for _, ranks := range rankCounts(run, bound) {
			if example == nil && err == nil && status != solver.Unknown {
				example, status, err = s.together(ranks, bound, effort, status)
			}
		}
		if example != nil || err != nil {
			return Result{Counterexample: example}, err
		}
		exhausted, complete := run.Stopped(interp.Exhausted) != term.False, isComplete(run)
		switch {
		case status == solver.Unknown:
			undecided++
		case status == solver.Unsat && complete:
			cleared = max(bound, s.opts.Bound, usualBound)
		case status == solver.Unsat && !exhausted:
			cleared = bound
		}
		if complete || exhausted || undecided > 1 || s.isSpent() {
			break
		}
	}
	switch {
	case s.opts.Quick:
	case s.opts.Bound > 0 && cleared >= s.opts.Bound:
		return last.vouch()
	case s.opts.Bound == 0 && cleared >= usualBound && !isComplete(last.run):
		if example, err := s.tryLarge(last.run); example != nil || err != nil {
			return Result{Counterexample: example}, err
		}
	}
	return Result{Reason: s.reason(cleared)}, context.Cause(s.ctx)
}

// rankCounts returns the numbers of ranks to run together, given the run of one alone.
func rankCounts(alone *interp.Run, bound int) []int {
	switch {
	case !alone.Parallel:
		return nil
	case bound < 3:
		return []int{2}
	}
	return []int{2, 3}
}

// together looks for a counterexample on several ranks. Its status is Unsat only if the one so far is too.
func (s *search) together(ranks, bound int, effort effort, soFar solver.Status) (*Counterexample, solver.Status, error) {
	s.ranks = ranks
	defer func() { s.ranks = 0 }()
	joint := s.explore(bound, bound, effort)
	example, status, err := joint.solve()
	switch {
	case joint.run.Stopped(interp.Exhausted) != term.False:
		status = solver.Unknown
	case status == solver.Unsat:
		status = soFar
	}
	return example, status, err
}

func (s *search) reason(cleared int) string {
	switch {
	case s.doubt != "":
		return s.doubt
	case cleared > 0:
		return fmt.Sprintf("no input up to size %d was found to fail", cleared)
	}
	return "the search for a failing input ran out of its budget"
}

// explore runs the procedure with everything left open.
func (s *search) explore(bound, span int, effort effort) *round {
	s.informed = s.simplifier.Fork()
	run := s.prog.Run(s.ctx, s.proc, interp.Options{
		Assume: s.opts.Assume, Excluded: s.opts.Excluded, Bound: bound, Span: span, Ranks: s.ranks, Sees: s.opts.Sees,
		Inputs: s.sample, Pinned: s.pinned, Steps: effort.steps, Rewrite: s.rewrite, Learn: s.learn,
	})
	return &round{search: s, run: run, bound: bound, effort: effort}
}

// isComplete reports whether a greater bound would give the same run.
func isComplete(run *interp.Run) bool {
	return !run.Parallel && isWhole(run.Stopped(interp.Beyond, interp.Exhausted), run.Fails())
}

// isWhole reports whether no path was cut off, and no part of a formula left out.
func isWhole(cut, formula *term.Term) bool {
	return cut == term.False && !slices.ContainsFunc(term.Collect(term.OpApply, formula), interp.IsUnknown)
}

// Admits reports whether the precondition, with opts.Assume, may be met. False is a proof that it cannot.
func Admits(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) (bool, error) {
	s := newSearch(ctx, prog, proc, opts)
	status, err := s.satisfiable(s.explore(1, 1, quickEffort).run.Admitted, quickEffort)
	return status != solver.Unsat, err
}
