package harness

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Read is a read of memory in the state after a call.
type Read struct {
	Cell *term.Term
	// When holds wherever the read matters.
	When *term.Term
}

// Equation is a part of a postcondition that gives a cell its value.
type Equation struct {
	Clause kernel.Clause
	Read
	// Holds is the equation itself.
	Holds *term.Term
	// Sources are the reads on its other side.
	Sources []Read
}

// Equations finds the equations of a postcondition. Its quantified variables become inputs.
func Equations(clause kernel.Clause, inputs *Inputs) []Equation {
	var found []Equation
	var visit func(t, when *term.Term)
	visit = func(t, when *term.Term) {
		switch t.Op {
		case term.OpAnd:
			for _, part := range term.Conjuncts(t) {
				visit(part, when)
			}
		case term.OpImplies:
			visit(t.Args[1], term.And(when, t.Args[0]))
		case term.OpForall:
			if keys := t.Args[0].Sort.Keys; !slices.ContainsFunc(keys, func(s *term.Sort) bool { return s.Kind == term.KindMap }) {
				visit(term.Open(t.Args[0], inputs.New(keys...), term.Rebuild), when)
			}
		default:
			cells, value := sides(t, when)
			for _, cell := range cells {
				found = append(found, Equation{clause, cell, t, readsIn(value, cell.When, inputs)})
			}
		}
	}
	visit(clause.Cond, term.True)
	return found
}

// sides takes apart an equation of which one side is a cell, and returns nil for any other formula.
func sides(t, when *term.Term) (cells []Read, value *term.Term) {
	if t.Op == term.OpOr && t.Args[0].Op == term.OpFEq { // floats are equal, or both NaN
		t = t.Args[0]
	}
	if t.Op != term.OpEq && t.Op != term.OpFEq {
		return nil, nil
	}
	for side, operand := range t.Args {
		if cells = asCells(operand, when); cells != nil {
			return cells, t.Args[1-side]
		}
	}
	return nil, nil
}

// asCells returns the cell that t reads, or both if it chooses between two. It returns nil for any other term.
func asCells(t, when *term.Term) []Read {
	switch {
	case t.Op == term.OpWrap || t.Op == term.OpToReal || t.Op == term.OpFloatToReal:
		return asCells(t.Args[0], when)
	case t.Op == term.OpIte && isCurrentCell(t.Args[1]) && isCurrentCell(t.Args[2]):
		return []Read{{t.Args[1], term.And(when, t.Args[0])}, {t.Args[2], term.And(when, term.Not(t.Args[0]))}}
	case isCurrentCell(t):
		return []Read{{t, when}}
	}
	return nil
}

func isCurrentCell(t *term.Term) bool {
	if t.Op != term.OpSelect || t.Args[0].Op != term.OpState || !t.IsClosed() {
		return false
	}
	_, label := kernel.Snapshot(t.Args[0])
	return label == ""
}

func readsIn(t, when *term.Term, inputs *Inputs) []Read {
	var reads []Read
	term.Walker(func(u *term.Term) bool {
		switch {
		case u.IsClosed() && asCells(u, when) != nil:
			reads = append(reads, asCells(u, when)...)
			return false
		case u.IsClosed() && slices.Contains([]term.Op{term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf}, u.Op):
			k := inputs.New(term.Int)
			inRange := term.And(when, term.Between(u.Args[0], k[0], u.Args[1]))
			reads = append(reads, readsIn(term.Open(u.Args[2], k, term.Rebuild), inRange, inputs)...)
		}
		return u.Op != term.OpLambda
	})(t)
	return reads
}

// InFrame says that the cell of a read is one that a frame lists.
func (r Read) InFrame(frame *kernel.Frame) *term.Term {
	cases := []*term.Term{term.BoolLit(frame.Everything)}
	for _, region := range frame.Regions {
		if region.Map == r.Cell.Args[0] {
			cases = append(cases, term.Open(region.Cells, r.Cell.Args[1:], term.Rebuild))
		}
	}
	return term.Or(cases...)
}
