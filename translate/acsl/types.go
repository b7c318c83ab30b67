package acsl

import (
	"fmt"
	"strconv"

	"vcgen/kernel/term"
)

// Kind is the family of a type.
type Kind uint8

// The families of types, with the leaves of a value of each.
const (
	KindVoid     Kind = iota // no leaf
	KindBool                 // a bool: predicates, and C#'s bool. C's _Bool is an integer from 0 to 1.
	KindInt                  // an integer; Sort has bounds if it is a machine type. Enums and chars too.
	KindReal                 // a real
	KindFloat                // an IEEE float
	KindComplex              // two reals
	KindPointer              // a block and a byte offset
	KindArray                // a C array: the leaves of each element in turn
	KindStruct               // the leaves of each field in turn
	KindUnion                // annotations can read one only in memory
	KindFunction             // a C function; it has an address and no leaf
	KindRef                  // a C# reference: one block
	KindNull                 // null and \null: no leaf
	KindAbstract             // an integer that can only be compared: logic types and \typeof
	KindOpaque               // any use of a value is unsupported
)

// Type is the type of a value in an annotation. Types are equal when their structure
// is; structs, unions, references and abstract types are equal when their names are.
type Type struct {
	Kind Kind
	// Name is the spelling, without typedefs or qualifiers: "unsigned int", "struct node".
	// Pointers and arrays need none.
	Name string
	Sort *term.Sort // of an integer or float
	Elem *Type      // of a pointer or array
	Len  int64      // of an array; negative if unknown
	Size int64      // in bytes of C memory; 0 if there is none or it is unknown
	// Fields lists the members of a struct or union. It is called only when they are needed.
	Fields func() []Field
	// Native is the host's own type. It is nil in the types that annotations make.
	Native fmt.Stringer
}

// Field is a member of a struct or union.
type Field struct {
	Name   string // empty for an anonymous struct or union
	Type   *Type
	Offset int64 // in bytes
	// A bit-field is Bits bits, from BitOffset up, of the integer of type Unit at Offset. Unit is nil for other fields.
	Unit            *Type
	BitOffset, Bits int
}

// The types of the logic.
var (
	Void    = &Type{Kind: KindVoid, Name: "void", Size: 1}
	Boolean = &Type{Kind: KindBool, Name: "boolean"}
	Integer = &Type{Kind: KindInt, Name: "integer", Sort: term.Int}
	Real    = &Type{Kind: KindReal, Name: "real"}
	Complex = &Type{Kind: KindComplex, Name: "complex"}
	Null    = &Type{Kind: KindNull, Name: "null"}

	typeTag = &Type{Kind: KindAbstract, Name: "typetag"}
)

const pointerSize = 8

// PointerTo returns the type of C pointers to elem.
func PointerTo(elem *Type) *Type { return &Type{Kind: KindPointer, Elem: elem, Size: pointerSize} }

// ArrayOf returns the type of C arrays. The length is negative if it is unknown.
func ArrayOf(elem *Type, length int64) *Type {
	return &Type{Kind: KindArray, Elem: elem, Len: length, Size: elem.Size * max(length, 0)}
}

func (t *Type) String() string {
	switch {
	case t.Kind == KindPointer:
		return t.Elem.String() + "*"
	case t.Kind == KindArray && t.Len >= 0:
		return t.Elem.String() + "[" + strconv.FormatInt(t.Len, 10) + "]"
	case t.Kind == KindArray:
		return t.Elem.String() + "[]"
	}
	return t.Name
}

// Address is a place in C memory.
type Address struct{ Block, Offset *term.Term }

// Value is a typed value. One in C memory needs only its Type and Address.
type Value struct {
	Type    *Type
	Leaves  []*term.Term
	Address *Address
	// Cells make a value that is not in C memory assignable. Each is a state variable or
	// a read of a global map, whose keys give the region. A cell under ite counts on its side.
	Cells []*term.Term
}

// Scalar returns the value with one leaf.
func Scalar(t *Type, leaf *term.Term) Value { return Value{Type: t, Leaves: []*term.Term{leaf}} }

// Variable returns the assignable value whose leaves are state variables or reads of global maps.
func Variable(t *Type, leaves ...*term.Term) Value {
	return Value{Type: t, Leaves: leaves, Cells: leaves}
}
