package lazy

import (
	"vcgen/kernel"
	"vcgen/lazy/infer"
)

// Prover is all that level 3 sees of the solvers.
type Prover = infer.Prover

// LoopNote describes the refinement of one loop.
type LoopNote struct {
	kernel.Pos
	Proc     *kernel.Proc
	Written  bool // the user gave an invariant
	Unrolled bool // its iterations were run one by one
	// Inferred is the proved invariant that was added, or nil.
	Inferred *infer.Note
}
