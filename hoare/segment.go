package hoare

import (
	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// Conditions are the lazy verification conditions of one procedure.
type Conditions struct {
	Proc  *kernel.Proc
	Graph *flow.Graph
	// Segments gives those of each block, in order. All but the last end in a call.
	Segments map[*flow.Block][]*Segment
}

// Segment is a run of statements with no call or jump inside. A state variable
// in one of its terms means the value at its start.
type Segment struct {
	Steps   []Step
	Updates []Update // the state at the end, as one simultaneous assignment

	// Call, if not nil, is the CALL or DELCALL that follows, with Args and Selector for its own.
	Call     *kernel.Call
	Args     []*term.Term
	Selector *term.Term
	// Cond chooses between the two INV terms that follow a block with a branch.
	Cond *term.Term
}

// Update is the new value of a variable.
type Update struct{ Var, Value *term.Term }

// StepKind says what a step contributes to the conditions.
type StepKind uint8

// The kinds of step.
const (
	Fact     StepKind = iota // Term holds from here on
	Goal                     // Term must hold; Stmt is an Assert or Unsupported
	Define                   // Name stands for Term, the new value of Var
	Choose                   // Name stands for an arbitrary value of Var
	Allocate                 // Name stands for a new block
	Touch                    // the map Var is written, at Keys or else in the cells Term
)

// Step is one contribution of a statement.
type Step struct {
	Kind StepKind
	Stmt kernel.Stmt
	Term *term.Term
	Name *term.Term // a placeholder symbol, which each instance of the segment renames
	Var  *term.Term
	Keys []*term.Term
	// Given, if not nil, must be proved before a fact may be used.
	Given *term.Term
}
