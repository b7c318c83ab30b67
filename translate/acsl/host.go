package acsl

import (
	"fmt"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Host is what a source language supplies. C sets Memory, and C# sets Objects.
// An error from a host needs no place: it is given that of the term.
type Host struct {
	Memory  Memory
	Objects Objects
	// Builtins are further functions, by name with any backslash, such as `\freeable`.
	// Their arguments arrive loaded, with arrays turned to pointers.
	Builtins map[string]func(args []Value) (Value, error)
}

// Scope resolves the host's names at one place in the source.
type Scope interface {
	// Lookup finds a variable, constant, function or `this`. It is also asked for
	// `\index`, `\exit_status` and any other backslash name that is not known here.
	Lookup(name string) (v Value, found bool, err error)
	// TypeNamed finds a type, or returns nil. In C the name is a typedef, "struct s", "union u",
	// "enum e", "void", "_Bool", "float", "double", "long double", "char", "signed char", or one
	// of "short", "int", "long" and "long long"; "unsigned " may precede those four and "char".
	// In C# it is a keyword or a dotted name, with any type arguments in args.
	TypeNamed(name string, args []*Type) *Type
}

// Memory is the heap of C, in the current state.
type Memory interface {
	// Load reads the leaves of a number or pointer.
	Load(t *Type, at Address) []*term.Term
	// Valid says that the size bytes from at may be read, or also written,
	// and that at is aligned for t. The size is positive.
	Valid(t *Type, at Address, size *term.Term, write bool) *term.Term
	// Initialized says that the number or pointer at an address has been given a value.
	Initialized(t *Type, at Address) *term.Term
	// BlockLength is the size of a block in bytes.
	BlockLength(block *term.Term) *term.Term
	// String returns the char array of a literal, whose bytes are given without the final 0.
	String(bytes string) Value
}

// Objects is the heap of C#, in the current state.
type Objects interface {
	// Member reads a field or auto-property, or Length. Fields of a struct that has
	// Fields are read without it.
	Member(of Value, name string) (Value, error)
	// Static reads a static field or constant, such as int.MaxValue.
	Static(of *Type, name string) (Value, error)
	// Index reads an element of an array, list or string.
	Index(of Value, indices []Value) (Value, error)
	// Call applies a method such as GetLength, or with an empty name a pure delegate.
	Call(of Value, name string, args []Value) (Value, error)
	// Is says that v is not null and has type t or a subtype.
	Is(v Value, t *Type) (*term.Term, error)
	// Cast converts to or from a reference type. Casts among numbers do not come here.
	// A reference that the cast would fail on becomes null.
	Cast(v Value, to *Type) (Value, error)
	// Converts reports whether a reference type converts implicitly to another.
	Converts(from, to *Type) bool
	// ArrayOf returns the type of arrays with rank dimensions.
	ArrayOf(elem *Type, rank int) *Type
	// Tag returns the number that [kernel.T] holds for objects of exactly type t.
	Tag(t *Type) (*term.Term, error)
	// ClassInitialized says that the static initialisation of t has started.
	ClassInitialized(t *Type) (*term.Term, error)
	// String returns the value of a literal.
	String(text string) (Value, error)
}

// Site is the place of an annotation.
type Site struct {
	Scope Scope
	// Result is \result in a contract. It is nil if the routine returns nothing.
	Result *Value
	// Label maps a source label, "LoopEntry", "LoopCurrent" or "Init" to the label of a
	// [kernel.Mark], which the host must emit. It may be nil. Pre, Old, Here and Post do not come here.
	Label func(name string) (mark string, found bool)
	// Old is the mark before the statement, for a statement contract. It is empty otherwise.
	Old string
	// Enclosing is the contract of the routine around a loop or statement, for "for b:". It may be nil.
	Enclosing *Spec
}

// Unsupported is the error for valid input that has no translation.
type Unsupported struct {
	kernel.Pos
	What string
}

func (u *Unsupported) Error() string { return u.Where() + ": unsupported: " + u.What }

// Unsupportedf returns the error by which a host declines a construct.
func Unsupportedf(format string, args ...any) *Unsupported {
	return &Unsupported{What: fmt.Sprintf(format, args...)}
}
