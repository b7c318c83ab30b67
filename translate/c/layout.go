package c

import (
	"strconv"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// maxScalars bounds the aggregates that are passed around as values.
const maxScalars = 1024

// slot is one scalar of an object. Those of a union's members overlap.
type slot struct {
	path   string // as in ".lo.x" or "[2]"
	typ    *ctype
	offset int64
}

// slots lists the scalars of t, in the order of a value's leaves.
func (ts *types) slots(t *ctype) []slot {
	return ts.appendSlots(nil, slot{typ: t})
}

func (ts *types) appendSlots(list []slot, s slot) []slot {
	switch {
	case s.typ.Kind == acsl.KindArray:
		for i := range s.typ.Len {
			list = ts.appendSlots(list, slot{s.path + "[" + strconv.FormatInt(i, 10) + "]", s.typ.Elem, s.offset + i*s.typ.Elem.Size})
		}
	case isRecord(s.typ):
		for _, m := range ts.record(s.typ).members {
			list = ts.appendSlots(list, slot{s.path + "." + m.name, m.stored(), s.offset + m.offset})
		}
	case isScalar(s.typ):
		list = append(list, s)
	}
	return list
}

// stored is the type of the memory that holds m.
func (m member) stored() *ctype {
	if m.unit != nil {
		return m.unit
	}
	return m.typ
}

// shape sums up a type without listing its scalars.
type shape struct {
	views           viewSet
	scalars, leaves int64
	// rigid is set if a value must live in memory: it has an array, or members that overlap.
	rigid, overlaps bool
	opaque          *ctype // a part that has no translation
}

func (ts *types) shape(t *ctype) shape {
	switch {
	case t.Kind == acsl.KindArray:
		s := ts.shape(t.Elem)
		s.scalars, s.leaves, s.rigid = s.scalars*max(t.Len, 0), s.leaves*max(t.Len, 0), true
		return s
	case isRecord(t):
		r := ts.record(t)
		if r.shape == nil {
			r.shape = ts.recordShape(r)
		}
		return *r.shape
	case isScalar(t):
		return shape{views: viewOf(t).set(), scalars: 1, leaves: int64(len(leafSorts(t)))}
	case t.Kind == acsl.KindOpaque:
		return shape{opaque: t}
	}
	return shape{}
}

func (ts *types) recordShape(r *record) *shape {
	s := &shape{rigid: r.overlaps, overlaps: r.overlaps}
	for _, m := range r.members {
		part := ts.shape(m.stored())
		s.views, s.scalars, s.leaves = s.views|part.views, s.scalars+part.scalars, s.leaves+part.leaves
		s.rigid, s.overlaps = s.rigid || part.rigid, s.overlaps || part.overlaps
		if part.opaque != nil {
			s.opaque = part.opaque
		}
	}
	return s
}

// leafSorts returns the sorts of the leaves of a scalar.
func leafSorts(t *ctype) []*term.Sort {
	switch t.Kind {
	case acsl.KindPointer:
		return []*term.Sort{term.Ref, term.Int}
	case acsl.KindComplex:
		return []*term.Sort{term.Real, term.Real}
	case acsl.KindReal:
		return []*term.Sort{term.Real}
	}
	return []*term.Sort{t.Sort}
}

// variables makes the variables for the leaves of a value.
func (ts *types) variables(name string, t *ctype) []*term.Term {
	var leaves []*term.Term
	for _, s := range ts.slots(t) {
		suffixes := [2]string{}
		switch s.typ.Kind {
		case acsl.KindPointer:
			suffixes = [2]string{".block", ".offset"}
		case acsl.KindComplex:
			suffixes = [2]string{".re", ".im"}
		}
		for i, sort := range leafSorts(s.typ) {
			leaves = append(leaves, term.State(name+s.path+suffixes[i], sort))
		}
	}
	return leaves
}

// zero returns the leaves of the value that is all zero bits.
func (ts *types) zero(t *ctype) []*term.Term {
	var leaves []*term.Term
	for _, s := range ts.slots(t) {
		for _, sort := range leafSorts(s.typ) {
			leaves = append(leaves, term.Default(sort))
		}
	}
	return leaves
}

// overlapsIn adds to puns the views that share bytes in t.
func (ts *types) overlapsIn(t *ctype, puns *aliasing) {
	if t.Kind == acsl.KindArray {
		ts.overlapsIn(t.Elem, puns)
	}
	if !isRecord(t) || !ts.shape(t).overlaps {
		return
	}
	r := ts.record(t)
	for i, m := range r.members {
		ts.overlapsIn(m.typ, puns)
		for _, other := range r.members[:i] {
			if r.overlaps && other.offset < m.offset+m.stored().Size && m.offset < other.offset+other.stored().Size {
				puns.join(ts.shape(m.stored()).views, ts.shape(other.stored()).views)
			}
		}
	}
}
