package c

import (
	"iter"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// value is the result of an expression.
type value struct {
	typ    *ctype
	leaves []*term.Term
	// defined says, for each leaf of a struct, whether it is initialised. It is nil if all are.
	defined []*term.Term
	// partial says that some of those may well be false.
	partial bool
	// allocated marks the result of malloc, whose memory has no type yet.
	allocated bool
	// actual marks a pointer that plainly leads to memory which is not ghost.
	actual bool
}

func scalar(t *ctype, leaf *term.Term) value { return value{typ: t, leaves: []*term.Term{leaf}} }

func pointer(t *ctype, at address) value {
	return value{typ: t, leaves: []*term.Term{at.Block, at.Offset}}
}

var nothing = value{typ: acsl.Void}

func (v value) leaf() *term.Term { return v.leaves[0] }
func (v value) target() address  { return address{Block: v.leaves[0], Offset: v.leaves[1]} }

// split yields the scalars of a value, each with its offset.
func (ts *types) split(v value) iter.Seq2[int64, value] {
	return func(yield func(int64, value) bool) {
		first := 0
		for _, s := range ts.slots(v.typ) {
			end := first + len(leafSorts(s.typ))
			part := value{typ: s.typ, leaves: v.leaves[first:end]}
			if v.defined != nil {
				part.defined = v.defined[first:end]
			}
			if first = end; !yield(s.offset, part) {
				return
			}
		}
	}
}

func oneIf(cond *term.Term) *term.Term { return term.Ite(cond, term.One, term.Zero) }

// nonZero says that a scalar counts as true.
func nonZero(v value) *term.Term {
	leaf := v.leaf()
	switch {
	case isPointer(v.typ):
		return term.Not(isNull(v.target()))
	case v.typ.Kind == acsl.KindFloat:
		return term.Not(term.Make(term.OpFEq, leaf, term.Default(leaf.Sort)))
	case v.typ.Kind == acsl.KindComplex:
		return term.Or(term.Ne(leaf, term.Default(term.Real)), term.Ne(v.leaves[1], term.Default(term.Real)))
	case leaf.Op == term.OpIte && leaf.Args[1] == term.One && leaf.Args[2] == term.Zero:
		return leaf.Args[0]
	}
	return term.Ne(leaf, term.Number(leaf.Sort, term.N(0)))
}
