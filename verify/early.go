package verify

import (
	"vcgen/kernel/term"
	"vcgen/lazy/infer"
	"vcgen/simplify"
	"vcgen/verify/prove"
	"vcgen/verify/refute"
)

// lookout is the prover of inference for a procedure that has samples. A wrong loop has no
// invariant, and the hunt for one is dear. So the first sign of trouble has the samples run,
// and if one of them fails, nothing more is proved.
type lookout struct {
	infer.Prover
	attempt   *attempt
	hasLooked bool
	// queries counts the guesses that have needed a solver, and setbacks those that have failed.
	queries, setbacks int
}

const (
	// easyQueries is how many a loop that is plainly right may need.
	easyQueries = 8
	// patience is how many guesses may fail in one case of a procedure that is refuted already.
	patience = 4
)

// watched returns the prover that inference is to use.
func (a *attempt) watched(prover infer.Prover) infer.Prover {
	if !a.infer || a.proc.Samples == nil || a.proofOnly || a.session.opts.ProofOnly {
		return prover
	}
	return &lookout{Prover: prover, attempt: a}
}

// look runs the samples, once.
func (l *lookout) look() {
	if a := l.attempt; !l.hasLooked {
		l.hasLooked = true
		// A solver's fault shows again when the goals are proved.
		a.early, _ = refute.Samples(a.ctx, a.program, a.proc, a.searchOptions(a.assume, true))
	}
}

func (l *lookout) hasGivenUp() bool {
	return l.attempt.early != nil || l.attempt.isRefuted && l.setbacks > patience
}

// Holds implements [infer.Prover].
func (l *lookout) Holds(scope *simplify.Scope, claims ...*term.Term) []bool {
	holds := make([]bool, len(claims))
	for i, claim := range claims {
		if l.queries++; !l.hasLooked && (l.queries > easyQueries || prove.IsCrowded(scope)) {
			l.look()
		}
		if holds[i] = !l.hasGivenUp() && l.Prover.Holds(scope, claim)[0]; !holds[i] {
			l.setbacks++
			l.look()
		}
	}
	return holds
}

// Sift implements [infer.Prover]. That candidates are needed at all is a setback.
func (l *lookout) Sift(scope *simplify.Scope, steps []infer.Step, budget int) (kept []bool, spent int) {
	l.setbacks++
	if l.look(); l.hasGivenUp() {
		return make([]bool, len(steps)), budget + 1
	}
	return l.Prover.Sift(scope, steps, budget)
}
