package lazy

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Prover is all that level 3 sees of the solvers.
type Prover interface {
	// Holds reports, for each claim, whether a small budget proves it in scope.
	Holds(scope *simplify.Scope, claims ...*term.Term) []bool
}

// LoopNote describes the refinement of one loop.
type LoopNote struct {
	kernel.Pos
	Proc    *kernel.Proc
	Written bool // the user gave an invariant
	// Inferred are the proved invariants that were added, over the loop's state variables.
	Inferred []*term.Term
}
