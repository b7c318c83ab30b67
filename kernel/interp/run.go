package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Options says what a run is given and how far it may go.
type Options struct {
	// Inputs and Outcomes fix the two sources of values. Nil leaves a source open.
	Inputs, Outcomes *Values
	// Pinned gives literals to some scalar symbols of a source that is otherwise open.
	Pinned map[*term.Term]*term.Term
	// Assume restricts the inputs further. It is read on entry, and may be nil.
	Assume *term.Term
	// Bound limits the iterations, recursive calls and ranges whose number depends on open values.
	Bound int
	// Span, if greater than Bound, replaces it for the ranges of quantifiers and folds.
	Span int
	// Ranks, if above 1, runs that many ranks together. Otherwise one runs alone, and which it is,
	// and of how many, are inputs. It then stops where it needs a value from the others.
	Ranks int
	// Steps limits the work of the whole run. Zero means DefaultSteps.
	Steps int
	// Excluded reports that a procedure's body must not run. It may be nil.
	Excluded func(*kernel.Proc) bool
	// CheckCallees also checks the contracts and annotations of the bodies that are called.
	// Otherwise a callee with a contract answers for those itself.
	CheckCallees bool
	// Sees, if set, limits the checks to what a native run shows: the postcondition, the final values
	// outside the frame, and faults in the body of the kinds that it accepts. Annotations are passed over.
	Sees func(kernel.Kind) bool
	// Record keeps a trace, and the cells that were used.
	Record bool
	// Rewrite builds the terms that are not literals. It may be nil.
	Rewrite term.Maker
	// Learn is told the precondition, under which Rewrite may work from then on. It may be nil.
	Learn func(admitted *term.Term)
	// Decide returns the truth value of a formula that is left over when both sources are fixed,
	// or nil if it cannot tell. It may be nil.
	Decide func(formula *term.Term) *term.Term
}

// DefaultSteps is the default limit on statements run and quantifier instances tried.
const DefaultSteps = 5_000_000

// Run is what happened. With both sources fixed, each of its formulas is a literal.
type Run struct {
	// Admitted says that the input meets the precondition.
	Admitted *term.Term
	// Failures are the obligations that may break, in the order in which they are met.
	// A path goes on after one, unless it is certain.
	Failures []Failure
	// Stops are the other ways in which a path may end early.
	Stops []Stop
	// Undecided lists the obligations that could not be evaluated although both sources were fixed.
	Undecided []kernel.Clause
	// Returns says that the procedure gets to its end and past its postcondition, sure failures apart.
	Returns *term.Term
	// Entry is the state on entry. Exit is the state at the end, or nil if no path gets there.
	Entry, Exit *View
	// Trace lists the calls and writes of the procedure itself, if it was recorded.
	Trace []Step
	// Outcomes are the symbols of the outcomes that the run drew on.
	Outcomes []*term.Term
	// Events are the statements whose event happened, if the run was recorded.
	Events []*kernel.Havoc
	// Assumed are the callees that acted as their contracts say.
	Assumed []*kernel.Proc
	// Blocks numbers the blocks that were made. Other runs need it to make sense of a model of this one.
	Blocks *Values
	// Extents are the open lengths of the ranges that were expanded.
	Extents []*term.Term
	// Parallel says that a run of several ranks may show more than one of a single rank.
	Parallel bool
	// Work counts the steps taken.
	Work int
}

// Failure is an obligation that breaks.
type Failure struct {
	kernel.Clause
	Site kernel.Pos // the call, write or loop that owed the clause
	// When says that the clause is Reached, and that what it claims there, Holds, is false.
	When, Reached, Holds *term.Term
	// State is set when the failure is certain.
	State *View
	// Instance is the part of the clause that is false, with witnesses for its bound variables,
	// and Scope gives it its meaning. Both are set only for a certain failure of a recorded run.
	Instance *term.Term
	Scope    *View
	// Witnesses are the values of the quantified variables around Instance, outermost first.
	// For a measure that does not decrease, they are its two values.
	Witnesses []*term.Term
	// Cell is the read of the cell that a frame forbids, if that is known.
	Cell *term.Term
	// Changes, for a write outside a frame, says that the cell gets another value. It may be nil.
	Changes *term.Term
	// Remark says what went wrong between ranks.
	Remark string
}

// StopKind says why a path ended early.
type StopKind uint8

// The kinds of stop.
const (
	Beyond      StopKind = iota // it goes past the bound
	Exhausted                   // the run used up its steps
	Excused                     // it never returns, or breaks an obligation that is another procedure's
	Stuck                       // it meets something that cannot be evaluated
	Unsupported                 // it meets source with no translation
)

// Stop is an early end of a path that is not a failure.
type Stop struct {
	kernel.Pos
	Kind   StopKind
	Reason string
	When   *term.Term
	// Test is, for a loop that goes past the bound, the first condition that might have ended its last iteration.
	Test *term.Term
}

// Step is a statement of a trace, with the state after it.
type Step struct {
	kernel.Pos
	Text  string
	After *View
}

// Fails says that some obligation breaks.
func (r *Run) Fails() *term.Term {
	whens := make([]*term.Term, len(r.Failures))
	for i, failure := range r.Failures {
		whens[i] = failure.When
	}
	return term.Or(whens...)
}

// Stopped says that the run ends early in one of some ways, or in any way if none is given.
func (r *Run) Stopped(kinds ...StopKind) *term.Term {
	var whens []*term.Term
	for _, stop := range r.Stops {
		if len(kinds) == 0 || slices.Contains(kinds, stop.Kind) {
			whens = append(whens, stop.When)
		}
	}
	return term.Or(whens...)
}

// Survives says that the run ends, one way or another, with no obligation broken.
func (r *Run) Survives() *term.Term {
	return term.And(term.Or(r.Returns, r.Stopped()), term.Not(r.Fails()))
}

// Failed returns the failure that is certain, or nil.
func (r *Run) Failed() *Failure {
	for i := range r.Failures {
		if r.Failures[i].When == term.True {
			return &r.Failures[i]
		}
	}
	return nil
}

// Err explains why a run with both sources fixed did not end well. It is nil if it did.
func (r *Run) Err() error {
	switch failure := r.Failed(); {
	case failure != nil:
		return kernel.Errorf(failure.Pos, "%s fails: %s", failure.Kind, failure.Text)
	case len(r.Stops) > 0:
		return kernel.Errorf(r.Stops[0].Pos, "%s", r.Stops[0].Reason)
	case r.Admitted != term.True:
		return errors.New("the input does not meet the precondition")
	case len(r.Undecided) > 0:
		return kernel.Errorf(r.Undecided[0].Pos, "cannot evaluate %s", r.Undecided[0].Text)
	case r.Returns != term.True || len(r.Failures) > 0:
		return errors.New("the run breaks an assumption")
	}
	return nil
}

// Call runs proc on literal arguments, one for each parameter, and returns its results. Every other
// input and every outcome is zero. The error is that of [Run.Err].
func (p *Program) Call(ctx context.Context, proc *kernel.Proc, args ...*term.Term) ([]*term.Term, error) {
	if len(args) != len(proc.Params) {
		return nil, fmt.Errorf("%s takes %d arguments, not %d", proc.Name, len(proc.Params), len(args))
	}
	inputs := NewValues()
	for i, param := range proc.Params {
		inputs.Set(Input(param), nil, args[i])
	}
	run := p.Run(ctx, proc, Options{Inputs: inputs, Outcomes: NewValues(), CheckCallees: true})
	if err := run.Err(); err != nil {
		return nil, err
	}
	results := make([]*term.Term, len(proc.Results))
	for i, result := range proc.Results {
		results[i] = run.Exit.Eval(result)
	}
	return results, nil
}

// Run runs proc, which has a body, from a state that meets its precondition.
func (p *Program) Run(ctx context.Context, proc *kernel.Proc, opts Options) *Run {
	if opts.Ranks > 1 {
		return p.together(ctx, proc, opts)
	}
	return p.machine(ctx, opts).start(proc)
}
