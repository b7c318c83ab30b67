package syntax

import "vcgen/kernel"

// Expr is a pointer to one of the expressions of this file.
type Expr interface{ Place() kernel.Pos }

// Type is a [*Name], [*Select], [*ArrayType], [*NullableType], [*TupleType] or [*Untranslated].
type Type interface{ Place() kernel.Pos }

// Name is an identifier, a keyword that names a type, "this" or "base".
type Name struct {
	Node
	Name     string
	TypeArgs []Type
	Global   bool // after "global::"
}

// Select is a member access or a qualified name.
type Select struct {
	Node
	Of       Expr
	Name     string
	TypeArgs []Type
}

// ArrayType is the type of arrays.
type ArrayType struct {
	Node
	Elem Type
	Rank int
}

// NullableType is a type followed by '?'.
type NullableType struct {
	Node
	Elem Type
}

// TupleType is a list of types in parentheses.
type TupleType struct {
	Node
	Elems []Type
	Names []string // empty where an element has none
}

// Untranslated is a construct that was passed over because it has no translation.
type Untranslated struct {
	Node
	What string
}

// Literal is a number, "true", "false" or "null", as written.
type Literal struct {
	Node
	Text string
}

// StringLiteral is a string or character.
type StringLiteral struct {
	Node
	Value  Text
	IsChar bool
}

// Interpolation is an interpolated string. Its parts are literals and expressions.
type Interpolation struct {
	Node
	Parts []Expr
}

// Args is an argument list.
type Args struct{ List []*Arg }

// Arg is an argument, or an element of a tuple.
type Arg struct {
	Name  string
	Mode  string // "ref", "out", "in" or empty
	Value Expr
}

// Call is an invocation.
type Call struct {
	Node
	Of   Expr
	Args []*Arg
}

// Index is an element access.
type Index struct {
	Node
	Of   Expr
	Args []*Arg
}

// IfPresent is a null-conditional access. In Then, a [*Present] stands for Of.
type IfPresent struct {
	Node
	Of, Then Expr
}

// Present is the receiver of a null-conditional access, or the object that is being initialised.
type Present struct{ Node }

// Unary is a prefix or postfix operation. Op may also be "()", "checked", "unchecked" or "throw".
type Unary struct {
	Node
	Op      string
	Postfix bool
	Operand Expr
}

// Binary is an infix operation.
type Binary struct {
	Node
	Op          string
	Left, Right Expr
}

// Assign is an assignment. Op is the operator before '=', if any.
type Assign struct {
	Node
	Op            string
	Target, Value Expr
}

// Conditional is the ?: operator.
type Conditional struct {
	Node
	Cond, Then, Else Expr
}

// TypeOp is an operator on a type: "cast", "as", "typeof", "sizeof" or "default".
// The default literal has no type.
type TypeOp struct {
	Node
	Op      string
	Type    Type
	Operand Expr
}

// Is tests a value against a pattern.
type Is struct {
	Node
	Value   Expr
	Pattern Pattern
}

// New creates an object or delegate. Type is nil if it is taken from the context.
type New struct {
	Node
	Type Type
	Args []*Arg
	Init *Braces
}

// NewArray creates an array. Elem is nil if it is taken from the items.
type NewArray struct {
	Node
	Elem  Type
	Rank  int
	Sizes []Expr
	Init  *Braces
}

// Braces is an array, object or collection initialiser.
type Braces struct {
	Node
	Items []Expr
}

// Collection is a list of items in brackets, whose type comes from its context.
type Collection struct {
	Node
	Items []Expr
}

// Lambda is a lambda or anonymous method. Params is nil for one that ignores its arguments.
type Lambda struct {
	Node
	Params *Params
	Body   *Body
}

// Tuple is a list of expressions in parentheses.
type Tuple struct {
	Node
	Elems []*Arg
}

// Declaration declares a variable inside an expression.
type Declaration struct {
	Node
	Type Type
	Name string
}

// Match is a switch expression.
type Match struct {
	Node
	Value Expr
	Arms  []*Arm
}

// Arm is one case of a switch expression.
type Arm struct {
	Pattern     Pattern
	When, Value Expr
}

// Pattern is a [*ValuePattern], [*TypePattern], [*LogicPattern] or [*Untranslated].
type Pattern interface{ Place() kernel.Pos }

// ValuePattern compares with a constant. With the operator "==" its value may turn out to name a type.
type ValuePattern struct {
	Node
	Op    string
	Value Expr
}

// TypePattern tests a type and properties, and names the value. Each part is optional.
type TypePattern struct {
	Node
	Type       Type
	Properties []*PropertyPattern
	Name       string
}

// PropertyPattern tests a member, which is reached from a [*Present].
type PropertyPattern struct {
	Member  Expr
	Pattern Pattern
}

// LogicPattern is "and", "or", or "not" with no Right.
type LogicPattern struct {
	Node
	Op          string
	Left, Right Pattern
}
