package infer

import (
	"slices"

	"vcgen/kernel/term"
)

// solveWitnesses gives a closed form to each cell that is set along with a maximum or minimum, as its
// index is. Facts would do for one loop, but an outer loop can only take a closed form over into its own.
// A variable gets one in an inlined helper, where no goal suggests the facts.
func (n *inference) solveWitnesses() {
	for _, s := range n.open() {
		for _, best := range n.slots {
			if (s.keys != nil || n.IsInlined) && s.form == nil && s.attempt == 0 && best.form != nil && best.form.Has(term.OpMaxOf, term.OpMinOf) {
				s.form = n.witness(s, best)
			}
		}
	}
}

// witness returns the closed form of a slot that is set whenever best is improved, or nil.
func (n *inference) witness(s, best *slot) *term.Term {
	cx := n.cx
	form := best.form
	best.form = nil
	defer func() { best.form = form }()
	updateOf := func(of *slot) (when, value *term.Term) {
		cx.Enter(n.step.Back)
		defer cx.Enter(n.outset)
		return n.update(recurrence{x: of.symbol, next: n.unsigned(n.refresh(n.hopeful(of.next)), best.symbol)})
	}
	when, value := updateOf(s)
	_, element := updateOf(best)
	tests, others := partition(conjuncts(when), func(test *term.Term) bool { return !n.isSteady(test) })
	if len(tests) != 1 || !n.dependsOnly(value) || !n.dependsOnly(element) {
		return nil
	}
	// A strict test keeps the first of equal elements, and a weak one the last.
	x := best.symbol
	kind := slices.Index([]*term.Term{cx.Lt(x, element), cx.Lt(element, x), cx.Le(x, element), cx.Le(element, x)}, tests[0])
	if kind < 0 {
		return nil
	}
	extreme := n.fold([]term.Op{term.OpMaxOf, term.OpMinOf}[kind%2], term.Zero, element)
	pick, none := term.OpMinOf, n.Count
	if kind >= 2 {
		pick, none = term.OpMaxOf, term.IntLit(-1)
	}
	k := n.index()
	attains := cx.Lambda([]*term.Term{k}, cx.Ite(cx.Eq(n.put(element, n.Count, k), extreme), k, none))
	iteration := term.Make(pick, term.Zero, n.plus(n.Count, -1), attains)
	first := n.parted(best.entry)
	improved := []*term.Term{cx.Lt(first, extreme), cx.Lt(extreme, first), cx.Le(first, extreme), cx.Le(extreme, first)}[kind]
	return cx.Ite(cx.And(append(others, cx.Lt(term.Zero, n.Count), improved)...), n.put(value, n.Count, iteration), n.parted(s.entry))
}

// unsigned returns t with x for |x|, on the guess that x is never negative.
func (n *inference) unsigned(t, x *term.Term) *term.Term {
	if !x.Sort.IsNumeric() {
		return t
	}
	return n.put(t, n.cx.Ite(n.cx.Lt(x, term.Default(x.Sort.Base())), n.cx.Neg(x), x), x)
}

// greatestModulus solves "if (|x| < e) x = e".
func (n *inference) greatestModulus(r recurrence) *term.Term {
	r.next = n.unsigned(r.next, r.x)
	return n.extremum(r)
}
