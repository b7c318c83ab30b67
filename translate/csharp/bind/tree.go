package bind

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// Expr is a pointer to one of the expression types of this file.
type Expr interface {
	Place() kernel.Pos
	Type() *types.Type
}

type typed struct {
	kernel.Pos
	typ *types.Type
}

// Type returns the static type.
func (t typed) Type() *types.Type { return t.typ }

func as(at types.Placed, t *types.Type) typed { return typed{at.Place(), t} }

// The expressions.
type (
	// Literal is a constant bool, number or enum value.
	Literal struct {
		typed
		Value *term.Term
	}
	// Text is a constant string.
	Text struct {
		typed
		Value syntax.Text
	}
	// Default is the default value of its type, such as null.
	Default struct{ typed }
	// Var is a local, a parameter or this.
	Var struct {
		typed
		Local *Local
	}
	// FieldRef is a field. Of is nil for a static one.
	FieldRef struct {
		typed
		Of    Expr
		Field *types.Member
		// Key selects a cell of a library field that is a table.
		Key Expr
	}
	// Element is an element of an array.
	Element struct {
		typed
		Of      Expr
		Indices []Expr
	}
	// Accessor is a property or indexer whose accessors are called.
	Accessor struct {
		typed
		Of             Expr
		Getter, Setter *types.Member
		Args           []Argument
		ViaBase        bool
		// InPattern says that the language leaves open how often the getter runs, and on which copy of a struct.
		InPattern bool
	}
	// Call calls a method, a local function, a delegate's Invoke, or a constructor on this.
	Call struct {
		typed
		Target
		Args []Argument
	}
	// New makes an object or struct. With no constructor its arguments are only evaluated.
	New struct {
		typed
		Constructor *types.Member
		Args        []Argument
	}
	// NewArray makes an array. Items, if there are any, fill it in row-major order.
	NewArray struct {
		typed
		Sizes, Items []Expr
	}
	// NewDelegate makes a delegate with one target.
	NewDelegate struct {
		typed
		Target
	}
	// Unary is a predefined operator on a bool or number.
	Unary struct {
		typed
		Op      string
		Operand Expr
		Checked bool
	}
	// Binary is a predefined operator on bools or numbers, identity of references, or +, - and == on delegates.
	Binary struct {
		typed
		Op          string
		Left, Right Expr
		Checked     bool
	}
	// Convert changes the type of a value.
	Convert struct {
		typed
		Kind    Conversion
		Operand Expr
	}
	// Cond evaluates one of two expressions.
	Cond struct {
		typed
		If, Then, Else Expr
	}
	// Assign stores a value, which is also its own.
	Assign struct {
		typed
		Target, Value Expr
	}
	// Let evaluates Value once and then Body. If the local is a location, it stands for that of Value.
	Let struct {
		typed
		Local       *Local
		Value, Body Expr
	}
	// Sequence evaluates its expressions in order, and has the value of the last.
	Sequence struct {
		typed
		Exprs []Expr
	}
	// TypeTest says that a value is not null and has a type or a subtype.
	TypeTest struct {
		typed
		Operand Expr
		Tested  *types.Type
	}
	// Throw throws an exception.
	Throw struct {
		typed
		Exception Expr
	}
	// Quantifier ranges over the integers from Lo up to but excluding Hi.
	Quantifier struct {
		typed
		Universal    bool
		Local        *Local
		Lo, Hi, Body Expr
	}
	// Tabulate sets the items of an array, new string or table from Lo up to but excluding Hi, all at once.
	// Only the library model has it.
	Tabulate struct {
		typed
		Target       Expr
		Local        *Local
		Lo, Hi, Body Expr
	}
	// Old is a value on entry, in a postcondition.
	Old struct {
		typed
		Operand Expr
	}
)

// Conversion says what a [Convert] does.
type Conversion uint8

// The conversions.
const (
	Copy           Conversion = iota // keeps the value, which is then no variable
	Numeric                          // between numbers and enums
	CheckedNumeric                   // the same, throwing on overflow
	Upcast                           // to a supertype, boxing a value
	Downcast                         // to a subtype, unboxing a value; it may throw
	ExactUnboxing                    // the same, but an enum and its underlying type do not stand for one another
	Narrow                           // to a type that a test has shown the value to have
)

// Target is what a call or delegate runs.
type Target struct {
	Of       Expr // the receiver; nil for a static method
	Method   *types.Member
	Function *Function // the code, for a lambda or local function
	ViaBase  bool      // the call is not virtual
}

// Argument is a value or location for the parameter with an index. A call lists them in the order of evaluation.
type Argument struct {
	Param int
	Value Expr
}

// Local is a variable of a function.
type Local struct {
	kernel.Pos
	Name string // empty for one that the source does not declare
	Type *types.Type
	// IsLocation marks a ref, out or in parameter, a struct's this, and a Let that names a location.
	IsLocation bool
	// InExpression marks a variable that no statement declares: that of a pattern or an out argument.
	InExpression bool
	Function     *Function

	serial                            int // its place in the order of declaration
	constant                          Expr
	captured, reassigned              bool
	readOnly, ghost, startsUnassigned bool
	// callsInPlace marks the variable of a foreach or using, which is read-only, and yet not copied for a call on it.
	callsInPlace bool
}

// IsShared reports whether a lambda or local function sees changes to the variable, so that it must live in the heap.
func (l *Local) IsShared() bool { return l.captured && (l.reassigned || l.Function.hasLabels) }

// IsReadOnly reports whether code may not assign the variable.
func (l *Local) IsReadOnly() bool { return l.readOnly }

// Constant returns the value of a local constant, or nil.
func (l *Local) Constant() Expr { return l.constant }

// Stmt is a pointer to one of the statement types of this file.
type Stmt interface{ Place() kernel.Pos }

// Label is the target of jumps.
type Label struct {
	Name string
	// Tries counts the try statements around it in its function.
	Tries int
}

// Note is an annotation in a body, with the variables that it may name.
type Note struct {
	acsl.Annotation
	Names *Names

	serial int // that of the last variable declared before it
}

// The statements.
type (
	// Block is a scope.
	Block struct {
		kernel.Pos
		Names *Names
		Stmts []Stmt
	}
	// Declare starts the life of a variable. Value may be nil.
	Declare struct {
		kernel.Pos
		Local *Local
		Value Expr
	}
	// Eval evaluates an expression.
	Eval struct {
		kernel.Pos
		Expr Expr
	}
	// If branches. Else may be nil.
	If struct {
		kernel.Pos
		Cond       Expr
		Then, Else Stmt
	}
	// Loop runs its body for ever. A jump to Exit, which follows the loop, ends it.
	Loop struct {
		kernel.Pos
		Body Stmt
		Exit *Label
		Note *Note // may be nil
		// Scope has the variables at the head, and no text.
		Scope *Note
		// Index counts the finished iterations of a foreach, and never exceeds Limit if that is set.
		Index, Limit *Local
	}
	// Goto jumps.
	Goto struct {
		kernel.Pos
		Label *Label
	}
	// Mark places a label.
	Mark struct {
		kernel.Pos
		Label *Label
		Note  *Note // a loop annotation; may be nil
	}
	// Return leaves the function. Value may be nil.
	Return struct {
		kernel.Pos
		Value Expr
	}
	// Try is a try statement. Finally may be nil.
	Try struct {
		kernel.Pos
		Body    Stmt
		Catches []*Catch
		Finally Stmt
	}
	// Annotation is an assertion in a comment.
	Annotation struct{ Note }
	// Check is a call of Contract.Assert, Debug.Assert or Contract.Assume.
	Check struct {
		kernel.Pos
		Cond    Expr
		Assumed bool
		// Omitted says that the build has no such call, so the condition is not evaluated.
		Omitted bool
	}
	// Ghost is ghost code.
	Ghost struct {
		kernel.Pos
		Stmts []Stmt
	}
	// deadEnd is a place that is a compile error to reach.
	deadEnd struct {
		kernel.Pos
		message string
	}
)

// Catch is a catch clause. Filter may be nil.
type Catch struct {
	kernel.Pos
	Names *Names
	// Caught holds the exception for a rethrow, and Variable, which may be nil, for the source.
	Caught, Variable *Local
	Filter           Expr
	Body             Stmt
}

// Function is the code of a member, lambda or local function.
type Function struct {
	Member *types.Member
	This   *Local // nil in static code
	Params []*Local
	Names  *Names
	Body   Stmt // nil if there is none
	// Unsupported is the first construct in the body with no translation, if there is one.
	Unsupported *acsl.Unsupported

	// Requires, Ensures and Invariants are the conditions given to the class Contract.
	Requires, Ensures, Invariants []Expr
	// Result stands for Contract.Result in Ensures.
	Result *Local

	captures  []*Local
	uses      []*Function
	parent    *Function
	hasLabels bool
	// passesThis says that the body uses this other than to reach a field or to run a constructor.
	passesThis bool
}
