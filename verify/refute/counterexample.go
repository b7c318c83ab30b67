package refute

import (
	"vcgen/kernel"
	"vcgen/kernel/interp"
)

// Counterexample is an input with the failing run that the interpreter made of it.
type Counterexample struct {
	// Clause is the obligation that the run breaks. Its Cond may be nil, as for a frame.
	Clause kernel.Clause
	// Site is where the run was: the call, write or exit that owed the clause.
	Site kernel.Pos
	// Scene is the input.
	Scene kernel.Scene
	// Events are what else must happen, as in "the allocation fails at line 7".
	Events []string
	// Trace lists the steps of the procedure that changed its inputs.
	Trace []Step
	// Outcome says how the procedure ended, as in "returns 3". It is empty if the run failed before that, with no exception pending.
	Outcome string
	// Explanation says what is wrong, as in "Y->data[0] is 6; the contract says 4". It may be empty.
	Explanation string
	// Cases are the labels of the procedure's splits that the input falls in, one for each split.
	Cases []string
	// Ranks is the number of ranks in the run, which is 1 for a sequential one.
	Ranks int
	// Entry is the state on entry, and Last the state at the failure.
	Entry, Last kernel.Concrete
	// Scope is where the clause was read, if that was at the procedure's exit. Otherwise it is nil.
	Scope *interp.View
	// Assumed are the callees that acted as their contracts say, in the order of their first calls.
	Assumed []*kernel.Proc
}

// Step is a statement of a trace, with the inputs that it changed.
type Step struct {
	kernel.Pos
	Text    string // the call as written; empty for another statement
	Changed []kernel.Binding
}
