package acsl

import "vcgen/kernel"

// shape says what a node is, and what its text and args hold.
type shape uint8

const (
	shapeName          shape = iota // text, with any labels
	shapeNumber                     // text
	shapeChar                       // text, with its quotes
	shapeString                     // text, with its quotes
	shapeType                       // typ, as the operand of sizeof, \type or \class_initialized
	shapeUnary                      // text is the operator
	shapeBinary                     // text is the operator; && and || may have more than two args
	shapeChain                      // relations holds the comparison between each two args
	shapeConditional                // condition, then, else
	shapeCast                       // typ, and the operand
	shapeIs                         // typ, and the operand
	shapeMember                     // text is the member's name
	shapeArrow                      // as shapeMember
	shapeIndex                      // the array, then the indices
	shapeCall                       // the function, then the arguments
	shapeBinder                     // text is \forall, \exists or \lambda; binders, and the body
	shapeLet                        // text is the name; the value and the body
	shapeRange                      // two bounds, each of which may be nil
	shapeSet                        // the elements
	shapeComprehension              // binders; the element, and the condition or nil
	shapeUpdate                     // an aggregate and a new value for its member text, or for the index that follows
)

// node is a term or predicate, as parsed.
type node struct {
	kernel.Pos
	shape     shape
	text      string
	args      []*node
	labels    []string
	relations []string
	binders   []binder
	typ       *typeExpr
	height    int
}

// binder declares a logic variable.
type binder struct {
	kernel.Pos
	name string
	typ  *typeExpr
}

// typeExpr is a type, as parsed: a named one, or a pointer to or an array of elem.
type typeExpr struct {
	kernel.Pos
	name   string
	args   []*typeExpr
	elem   *typeExpr
	rank   int   // of an array; 0 for a pointer
	length *node // of a C array; may be nil
}
