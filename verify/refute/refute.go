package refute

import (
	"context"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Options steers a search.
type Options struct {
	// Assume restricts the inputs, as to one case of a split. It is read on entry, and may be nil.
	Assume *term.Term
	// Bound is the greatest size and loop count to try. Zero asks for the default.
	Bound int
	// Quick stops after the smallest sizes, for a look before a long proof attempt.
	Quick bool
	// Excluded reports that a callee's body is left out of the run, so that it acts as its contract says. It may be nil.
	Excluded func(*kernel.Proc) bool
}

// Result is the end of a search.
type Result struct {
	// Counterexample is nil if no failing run was found.
	Counterexample *Counterexample
	// Clean reports that no run within the bound fails, which is the verdict "bounded".
	Clean bool
	// Reason says why there is no counterexample, as in "no input up to size 8 fails".
	Reason string
}

// Proc looks for an input on which proc breaks an obligation. An error is a fault of a solver.
func Proc(ctx context.Context, prog *kernel.Program, proc *kernel.Proc, opts Options) (Result, error) {
	return Result{Reason: "the search for counterexamples is not written yet"}, ctx.Err()
}

// Lemma looks for values at which a lemma is false.
func Lemma(ctx context.Context, prog *kernel.Program, lemma *kernel.Lemma, opts Options) (Result, error) {
	return Result{Reason: "the search for counterexamples is not written yet"}, ctx.Err()
}
