package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Spec is a lowered contract.
type Spec struct {
	// Contract has behaviors folded in. In C#, its postconditions test [kernel.E] and include
	// those of signals clauses, and Sets lists E if there is such a clause.
	Contract *kernel.Contract
	Assigns  Assigns
	// Frees are the blocks that frees clauses name, each as a bool lambda over a block, read on entry.
	Frees []*term.Term
	// Exits must hold, as postconditions do, when the program ends inside the routine.
	Exits []kernel.Clause
	// Signals are the types of the signals clauses.
	Signals []*Type
	// Admitted says, in C#, that no exception is pending or that a signals clause admits it.
	// It is not among the postconditions: the host places that obligation.
	Admitted *term.Term
	// Pure records "pure;", which also means "assigns \nothing".
	Pure bool

	assumes map[string]*term.Term // by behavior, on entry
}

// LoopSpec is a lowered loop annotation.
type LoopSpec struct {
	Loop    *kernel.Loop
	Assigns Assigns
}

// Assigns is the part of a frame that only the host can finish.
type Assigns struct {
	// Frame is that of the contract or loop, or nil if none is written. It holds the regions
	// of values with Cells. The C host must add those of Spans, at any time before it returns.
	Frame *kernel.Frame
	Spans []Span
	// Vars are the scalar state variables that are listed.
	Vars []*term.Term
}

// Statements is a lowered statement annotation.
type Statements struct {
	// Stmts are the assert, check and admit clauses, each a [kernel.Assert].
	Stmts []kernel.Stmt
	// Calls are pointers to the functions that a calls clause allows for the next call.
	Calls []Value
}
