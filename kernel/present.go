package kernel

import "vcgen/kernel/term"

// Concrete is a state of a run of the interpreter, seen from the procedure under proof.
type Concrete interface {
	// Eval returns the literal value of a scalar term, or nil if it has none. The term may name
	// globals, parameters (which mean their values on entry), results once they are set, and
	// [Pre]. An input that the run never read has some value that the precondition allows.
	Eval(t *term.Term) *term.Term
	// Used lists the literal keys of the cells of a global map that the whole run, its
	// contracts included, read or wrote, in ascending order. For a scalar global that the
	// run used it returns one empty list. It tells a presenter what is worth showing.
	Used(global *term.Term) [][]*term.Term
	// Ranks returns the same moment on each rank, in order. A sequential run has one.
	Ranks() []Concrete
}

// Presenter puts a run back into the words of the source language.
type Presenter interface {
	// Describe shows the parameters, the globals that the run used, and what they reach, as
	// they are in state. On entry that is the input. A trace shows the Inputs whose Text
	// differs from one state to the next.
	Describe(state Concrete) Scene
	// Name returns a source expression, such as "Y->data[0]", "this.level" or `\result`, for
	// a state variable or for a read of a global map at literal keys. It returns "" for none.
	Name(state Concrete, place *term.Term) string
	// Outcome says how the procedure ended, as in "returns 3" or "throws OverflowException".
	// It returns "" if there is nothing to say.
	Outcome(exit Concrete) string
}

// Scene is a state in the words of the source language.
type Scene struct {
	// Facts say what the values alone do not, as in "X and Y are the same matrix", "d is s + 1"
	// or "there are 2 ranks, which own 1 and 0 rows". Each must read well after "when".
	Facts []string
	// Inputs are the parameters, in order, and then the globals.
	Inputs []Binding
	// Objects are the blocks that Inputs reach, once each. Replay programs are built from them.
	Objects []Object
}

// Binding is a source name with its value.
type Binding struct {
	Name string // a variable, a field, or an index such as "[2]"
	Type string // as the source language spells it
	// Text is the value for a reader: "3", "NULL", "{1, 2}", "[1 2; 3 4]", "Link{peer = null}".
	// For a number it is also a literal of the source language.
	Text string
	// Quiet keeps a binding out of the text report, as when a fact or another name covers it.
	Quiet bool
	// Global marks an input that is not a parameter.
	Global bool
	// Grid holds the entries of a matrix by row, or of a vector as one row.
	Grid [][]string
	// Target is set for a pointer, reference or handle that is not null.
	Target *Address
	// Parts are the fields or elements of a value that holds them in place.
	Parts []Binding
	// Offset is the distance in bytes of a part from the start of its object, where that has a meaning.
	Offset int64
}

// Address is a place in an [Object].
type Address struct{ Block, Offset int64 }

// Object is a block of memory, an instance, an array, or what a handle stands for.
type Object struct {
	Block int64
	Type  string // the dynamic type, or the type of the elements of a C block
	Name  string // the variable or function that the block is, if it is one
	Size  int64  // bytes of a C block, or elements of an array
	// Parts are its fields or elements, or properties such as a matrix's "lda".
	Parts []Binding
	Grid  [][]string
}

// Stager is a [Presenter] that can write source code which repeats a run natively.
type Stager interface {
	// Stage is given a run's state on entry, and its last. An error says why the input cannot be
	// built, in words that follow "no replay:", as in "a delegate's outcome is chosen".
	Stage(entry, last Concrete) (*Stage, error)
}

// Dialect is the kind of program that a [Stage] is part of.
type Dialect uint8

// The dialects.
const (
	PlainC Dialect = iota
	PETSc
	CSharp
)

// Stage is the part of a replay program that depends on the input.
type Stage struct {
	Dialect Dialect
	// Helpers are declarations for the statements to use: at file scope in C, and members of the main class in C#.
	Helpers string
	// Setup are the statements that build the input, and declare a variable for the result.
	Setup []string
	// Call are those that call the procedure and keep its result. In C# they let its exception
	// escape as it is, and the driver catches it in a variable named thrown.
	Call []string
	// Read returns an expression for the value after the call of a result, or of a read of a global
	// map at literal keys. It is a number or a truth value, as the kernel holds it. Read returns ""
	// for a place that cannot be read natively, which is then taken to be as in the run.
	Read func(place *term.Term) string
	// Sees reports whether an obligation of a kind, if it breaks in a body, ends a native run
	// with a trap, a sanitizer's report or an exception.
	Sees func(Kind) bool
}
