package c

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// The statements of this file stand in a body until the program is linked.

// group holds statements that are known only after those that follow it.
type group struct {
	kernel.Pos
	stmts []kernel.Stmt
}

// pendingStore writes a value to memory.
type pendingStore struct {
	kernel.Pos
	to    place
	value value
}

// pendingCopy copies an object that is too large to be a value.
type pendingCopy struct {
	kernel.Pos
	to     place
	from   address
	source *object // nil behind a pointer
}

// pendingRead is the obligation that a scalar in memory is initialised.
type pendingRead struct {
	kernel.Pos
	from  place
	guard *term.Term
	// into, for a struct, are the flags that are to say which of its leaves are initialised.
	into []*term.Term
}

// pendingBirth sets up the block that was just made for an object, or for the heap if object is nil.
type pendingBirth struct {
	kernel.Pos
	object      *object
	block, size *term.Term
	zeroed      bool
	// source is the block whose contents a reallocated one takes over.
	source *term.Term
}

// pendingDeath ends the life of a local in memory.
type pendingDeath struct {
	kernel.Pos
	object *object
}

// pendingMark is a snapshot, kept only if an annotation reads it.
type pendingMark struct {
	kernel.Pos
	label string
}

// pendingLoop is the head of a loop, and pendingRepeat the jump back to it.
type pendingLoop struct {
	*kernel.Label
	frame *frame
}

type pendingRepeat struct {
	kernel.Pos
	head *pendingLoop
}

// pendingCall is a call, direct or through a pointer.
type pendingCall struct {
	*kernel.Call
	// callee runs unless the selector picks one of targets.
	callee  *function
	targets []*function
	// open says that targets are all the functions whose address is taken.
	open bool
	// closed says that one of targets always runs.
	closed    bool
	signature *signature
	// unprototyped says that the declaration in scope lists no parameters.
	unprototyped bool
	args         []value
	extra        []value // the arguments beyond the parameters
	// lent gives, for each argument, the scalar local whose address it is, or nil.
	lent       []*object
	resultUsed bool
	// resultFlags are to say which leaves of a struct that it returns are initialised.
	resultFlags []*term.Term
}

// pendingFallOff is the end of a function that should have returned a value.
type pendingFallOff struct{ kernel.Pos }

// walk visits every statement, pending ones too.
func walk(body []kernel.Stmt, visit func(kernel.Stmt)) {
	kernel.Walk(body, func(stmt kernel.Stmt) {
		if g, ok := stmt.(*group); ok {
			walk(g.stmts, visit)
		}
		visit(stmt)
	})
}
