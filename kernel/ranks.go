package kernel

import "vcgen/kernel/term"

// A parallel program is proved for one arbitrary rank, and every rank runs the
// same code. Such a program lists these among its globals, and never assigns them.
var (
	// Rank is the number of the rank, from 0 to Ranks-1.
	Rank = term.State("ranks.own", term.IntRange(term.N(0), term.TwoTo(31).Sub(term.N(2))))
	// Ranks is how many there are.
	Ranks = term.State("ranks.count", term.IntRange(term.N(1), term.TwoTo(31).Sub(term.N(1))))
)

// KindCollective is the obligation that all ranks make a call together and
// agree on its arguments. An [Assert] of this kind is a sufficient condition
// that a front end has worked out, so a run that breaks one shows nothing. Only
// a run of several ranks whose [Collective] calls do not match is a failure.
const KindCollective Kind = "collective"

// Collective describes a procedure that all ranks must call together. Proofs do not read it.
type Collective struct {
	// Agree are terms over the parameters, read on entry, that are equal on all ranks.
	Agree []*term.Term
	// Exchanged are global maps in the frame whose new value is one and the same on all
	// ranks. Each rank's postcondition fixes its own part, as the operands of a reduction.
	Exchanged []*term.Term
}
