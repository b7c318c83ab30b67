package kernel

import "vcgen/kernel/term"

// Concrete is a state of a run of the interpreter.
type Concrete interface {
	// Eval returns the literal value of a scalar term, or nil if it has none.
	Eval(t *term.Term) *term.Term
}

// Presenter puts a run back into the words of the source language.
type Presenter interface {
	// Inputs describes the state on entry to the procedure.
	Inputs(entry Concrete) []Binding
}

// Binding is a source name with its value.
type Binding struct {
	Name, Value string
	Grid        [][]string // the entries of a matrix, by row; otherwise nil
}
