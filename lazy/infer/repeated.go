package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// repeatable describes a write through an array of subscripts whose value depends only on the cell,
// as in "b[rows[k]] = 2 * x[rows[k]]". It does not matter which iteration hit a cell, nor how many did.
// For any other write, value is nil.
func (n *inference) repeatable(w write, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx := n.cx
	cx.Enter(n.step.Back)
	place := w.mapped(n.hopeful).mapped(n.refresh)
	value = n.refresh(resolve(n.withForms(w.valueAt(cx, cell))))
	cx.Enter(n.outset)
	hits := place.covers(cx, cell)
	subscripts := slices.DeleteFunc(n.collect([]term.Op{term.OpSelect}, hits), func(read *term.Term) bool { return !n.mentions(read, n.Count) })
	for _, equation := range conjuncts(hits) {
		for _, subscript := range subscripts {
			if equation.Op == term.OpEq && equation.Args[0].Sort.Kind == term.KindInt {
				if fromCell := simplify.Solve(equation, subscript); fromCell != nil {
					value = n.put(value, subscript, fromCell)
				}
			}
		}
	}
	if len(subscripts) == 0 || !n.dependsOnly(hits, cell...) || !n.dependsOnly(value, cell...) || n.mentions(value, n.Count) {
		return nil, nil
	}
	return n.once(hits), value
}
