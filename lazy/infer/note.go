package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Lacks returns the variables and maps that the loop changes, and of which less is known than a closed form.
func (s *Summary) Lacks() []*term.Term {
	var open distinct
	for _, v := range s.n.slots {
		if v.live && v.form == nil {
			open.add(v.of)
		}
	}
	for _, m := range s.n.openMemories() {
		open.add(m.Var)
	}
	return open.list
}

// Variant returns a measure that falls in every iteration, or nil if none is known.
func (s *Summary) Variant() *term.Term {
	if limits := s.n.limits(); len(limits) > 0 {
		return s.n.cx.Sub(limits[0], s.n.Count)
	}
	return s.n.variant
}

// Formulas restates the invariant for a reader, apart from the closed forms of scalars. In them, a map's
// Any is that map at the head. Each entry lists other ways to say one thing, best first; some may not be true.
func (s *Summary) Formulas() [][]*term.Term {
	n, cx := s.n, s.n.cx
	defer cx.Enter(cx.Scope())
	cx.Enter(n.outset.Parent())
	formulas := [][]*term.Term{{cx.Le(term.Zero, n.Count)}}
	for _, p := range n.passed {
		formulas = append(formulas, conjuncts(p.fact)[:1])
	}
	for _, fact := range n.kept {
		formulas = append(formulas, []*term.Term{fact})
	}
	for _, m := range n.memories {
		for _, l := range m.layers {
			formulas = append(formulas, n.aboutLayer(m, l)...)
		}
	}
	return formulas
}

// aboutLayer says what the cells of a layer hold, and that those which it has yet to reach are as on entry.
func (n *inference) aboutLayer(m *memory, l layer) [][]*term.Term {
	cx := n.cx
	holding := func(cells, values *term.Term, unless []layer) *term.Term {
		cx.Enter(n.outset)
		f := n.familyOf(write{when: term.True, cells: cells}, m.Var.Sort)
		n.fromColumnStart(&f)
		cx.Branch(f.domain)
		for _, other := range unless {
			f.domain = cx.And(f.domain, cx.Not(n.refresh(cx.Select(other.cells, f.keys...))))
		}
		value := n.refresh(cx.Select(values, f.keys...))
		cx.Enter(n.outset)
		return n.forall(f.vars, cx.Implies(f.domain, cx.Eq(cx.Select(m.Any, f.keys...), value)))
	}
	var formulas [][]*term.Term
	if l.values != m.Any {
		formulas = append(formulas, []*term.Term{holding(l.cells, l.values, nil), holding(l.cells, m.stack(cx), nil)})
	}
	if n.isSteady(l.cells) {
		return formulas
	}
	var untouched []*term.Term
	for _, limit := range n.limits() {
		untouched = append(untouched, holding(n.put(l.cells, n.Count, limit), m.Entry, []layer{l}), holding(n.put(l.cells, n.Count, limit), m.Entry, m.layers))
	}
	keys := n.symbols(m.Var.Sort)
	block := slices.DeleteFunc(conjuncts(cx.Select(l.cells, keys...)), func(part *term.Term) bool { return !n.mentions(part, keys[0]) })
	return append(formulas, append(untouched, holding(cx.Lambda(keys, cx.And(block...)), m.Entry, []layer{l})))
}

// fromColumnStart counts each variable whose range starts at a product, such as j*lda, from there. That is how the code indexes.
func (n *inference) fromColumnStart(f *family) {
	for _, v := range slices.Clone(f.vars) {
		for _, part := range conjuncts(f.domain) {
			p, isBound := excess(part)
			if !isBound || !p.Coeff(v).Is(-1) {
				continue
			}
			if start := p.Plus(simplify.PolyOf(v)).Term(); n.isSteady(start) && simplify.IsNonlinear(start) {
				offset := n.index()
				n.replace(f, v, State{v: n.cx.Add(offset, start)}, offset)
				break
			}
		}
	}
}
