package acsl

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// value is what a term lowers to: a plain [Value], or one of three things that no host sees.
type value struct {
	Value
	// state labels the state in which the contents at Address are read. Empty means the one in force.
	state string
	// bitField is the field at Address, if that is a bit-field.
	bitField *Field
	// set lists the comprehensions of a set, whose Type is that of its elements. It is not nil for an empty set.
	set []member
	// image is an array-like model field that still lacks keys.
	image *image
	// lambda is a \lambda, which is lowered each time it is applied.
	lambda *closure
}

// member is the comprehension { elem | vars; guard }.
type member struct {
	elem  value
	vars  []variable
	guard *term.Term
}

// variable is bound by a comprehension. Either bound may be nil.
type variable struct{ sym, lo, hi *term.Term }

type image struct{ maps, keys []*term.Term }

type closure struct {
	syntax *node
	env    *lowering
}

func scalar(t *Type, leaf *term.Term) value { return value{Value: Scalar(t, leaf)} }
func boolean(leaf *term.Term) value         { return scalar(Boolean, leaf) }
func integer(leaf *term.Term) value         { return scalar(Integer, leaf) }

func compound(t *Type, leaves ...*term.Term) value {
	return value{Value: Value{Type: t, Leaves: leaves}}
}

func inMemory(t *Type, at Address) value { return value{Value: Value{Type: t, Address: &at}} }

func (at Address) plus(bytes *term.Term) Address {
	return Address{at.Block, term.Add(at.Offset, bytes)}
}

func (v value) leaf() *term.Term { return v.Leaves[0] }

// target returns the address that a loaded pointer holds.
func (v value) target() Address { return Address{v.Leaves[0], v.Leaves[1]} }

func (v value) describe() string {
	switch {
	case v.set != nil:
		return "a set of " + v.Type.String()
	case v.lambda != nil:
		return "a function"
	}
	return v.Type.String()
}

func mapEach(terms []*term.Term, f func(*term.Term) *term.Term) []*term.Term {
	if terms == nil {
		return nil
	}
	mapped := make([]*term.Term, len(terms))
	for i, t := range terms {
		mapped[i] = f(t)
	}
	return mapped
}

// rewrite applies f to every term of v.
func (v value) rewrite(f func(*term.Term) *term.Term) value {
	v.Leaves, v.Cells = mapEach(v.Leaves, f), mapEach(v.Cells, f)
	if v.Address != nil {
		v.Address = &Address{f(v.Address.Block), f(v.Address.Offset)}
	}
	if v.image != nil {
		v.image = &image{mapEach(v.image.maps, f), mapEach(v.image.keys, f)}
	}
	v.set = slices.Clone(v.set)
	for i, m := range v.set {
		v.set[i] = m.rewrite(f)
	}
	return v
}

func (m member) rewrite(f func(*term.Term) *term.Term) member {
	vars := make([]variable, len(m.vars))
	for i, v := range m.vars {
		vars[i].sym = f(v.sym)
		if v.lo != nil {
			vars[i].lo = f(v.lo)
		}
		if v.hi != nil {
			vars[i].hi = f(v.hi)
		}
	}
	return member{m.elem.rewrite(f), vars, f(m.guard)}
}

// terms lists every term of v.
func (v value) terms() []*term.Term {
	var all []*term.Term
	v.rewrite(func(t *term.Term) *term.Term {
		all = append(all, t)
		return t
	})
	return all
}

// pinned returns v, which was lowered for the state at label, in a form that means the same in any state.
func (v value) pinned(label string) value {
	v = v.rewrite(func(t *term.Term) *term.Term { return kernel.At(label, t) })
	pin := func(v *value) {
		if v.Address != nil && v.state == "" {
			v.state = label
		}
	}
	pin(&v)
	for i := range v.set {
		pin(&v.set[i].elem)
	}
	return v
}

func sameType(a, b *Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind != b.Kind:
		return false
	}
	switch a.Kind {
	case KindInt, KindFloat:
		return a.Sort == b.Sort
	case KindPointer:
		return sameType(a.Elem, b.Elem)
	case KindArray:
		return (a.Len == b.Len || a.Len < 0 || b.Len < 0) && sameType(a.Elem, b.Elem)
	case KindStruct, KindUnion, KindRef, KindAbstract, KindOpaque:
		return a.Name == b.Name
	default:
		return true
	}
}

func (t *Type) isNumber() bool {
	return t.Kind == KindInt || t.Kind == KindReal || t.Kind == KindFloat || t.Kind == KindComplex
}

func (t *Type) isAggregate() bool {
	return t.Kind == KindArray || t.Kind == KindStruct || t.Kind == KindUnion
}

func (t *Type) fields() []Field {
	if t.Fields == nil {
		return nil
	}
	return t.Fields()
}

// maxLeaves bounds the size of a struct or array that is handled as a whole.
const maxLeaves = 4096

// sorts returns the sort of each leaf of a value of type t.
func (t *Type) sorts(at kernel.Pos) []*term.Sort {
	var sorts []*term.Sort
	switch t.Kind {
	case KindVoid, KindNull:
	case KindBool:
		return []*term.Sort{term.Bool}
	case KindInt, KindFloat:
		return []*term.Sort{t.Sort}
	case KindReal:
		return []*term.Sort{term.Real}
	case KindComplex:
		return []*term.Sort{term.Real, term.Real}
	case KindPointer:
		return []*term.Sort{term.Ref, term.Int}
	case KindRef:
		return []*term.Sort{term.Ref}
	case KindAbstract:
		return []*term.Sort{term.Int}
	case KindStruct:
		for _, field := range t.fields() {
			sorts = append(sorts, field.Type.sorts(at)...)
		}
	case KindArray:
		sorts = slices.Repeat(t.Elem.sorts(at), int(min(max(t.Len, 0), maxLeaves+1)))
	default:
		decline(at, "a value of type %s in an annotation", t)
	}
	if len(sorts) > maxLeaves {
		decline(at, "a value of type %s, which has more than %d parts", t, maxLeaves)
	}
	return sorts
}

// alignment returns a number that divides the address of every scalar in a valid object of type t.
func (t *Type) alignment() int64 {
	divisor := term.N(t.Size)
	switch t.Kind {
	case KindArray:
		return t.Elem.alignment()
	case KindComplex:
		divisor = term.N(t.Size / 2)
	case KindStruct, KindUnion:
		for _, field := range t.fields() {
			divisor = divisor.GCD(term.N(field.Offset)).GCD(term.N(field.Type.alignment()))
		}
	default:
	}
	n, _ := divisor.Int64()
	return max(n, 1)
}
