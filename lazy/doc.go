// Package lazy is level 3: it removes the lazy terms that level 2 leaves.
//
// It instantiates a procedure's segments in flow order, each in the state that
// its predecessors give, and builds every term through the simplifier.
//
//   - INV at a label becomes the disjunction of the paths that reach it.
//   - INV at a loop head keeps the entry facts, forgets what the loop may
//     write, and assumes the invariants, written and inferred.
//   - CALL becomes the callee's contract, or its body if it has none. CALL of a
//     virtual method and DELCALL split over the targets that the path allows.
//
// What a loop or a callee with no frame may write is found by a dry run: the
// body is instantiated with no goals recorded, and the final state is compared
// with the first. So the answer takes dispatch, inlining and dead paths into
// account, and needs no second analysis that could disagree with this one.
//
// New blocks are consecutive negative literals. A loop or callee that may
// allocate gets a range of its own, from which the blocks that it made are
// drawn. Programs cannot order blocks, so every run is one of these up to renaming.
package lazy
