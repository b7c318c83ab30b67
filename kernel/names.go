package kernel

import "vcgen/kernel/term"

// Name is a source expression with its meaning, which lets an inferred
// invariant be printed in the user's own terms.
type Name struct {
	// Text is the expression as an annotation would have it: n, s->len, a.Length, a.
	Text string
	// Value is over the program's variables. For an array or a pointer it is the read of element 0.
	Value *term.Term
	// Strides is nil for a scalar. Otherwise it has the cells that each subscript
	// steps over: {1} for a pointer, {64, 1} for int[8][64], and {1, 1} where
	// each subscript is a key of its own.
	Strides []int64
}

// Read returns the read of memory that gives the name its value, or nil for any other value.
func (n Name) Read() *term.Term {
	read := n.Value
	if read.Op == term.OpWrap {
		read = read.Args[0]
	}
	if read.Op != term.OpSelect {
		return nil
	}
	return read
}
