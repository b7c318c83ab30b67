package kernel

import "vcgen/kernel/term"

// Sample is an input that a front end thinks worth running. It need not meet the
// precondition, and whatever it does not set is zero.
type Sample struct {
	// Ranks is how many run together; zero for one alone.
	Ranks    int
	Settings []Setting
}

// Setting gives a literal value to a parameter, a scalar global, or the cell of a global map at literal keys.
type Setting struct {
	Var   *term.Term
	Keys  []*term.Term
	Value *term.Term
}
