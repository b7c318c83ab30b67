package acsl

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

func (d *definition) readAtEachLabel(reads []*term.Term) {
	for _, label := range formalLabels(d.Labels) {
		for _, read := range reads {
			current, _ := kernel.Snapshot(read)
			d.reads = withAll(d.reads, kernel.At(label, current))
		}
	}
}

// addDeclaredReads takes the state that a function depends on from its reads clause.
func (l *lowering) addDeclaredReads(d *definition) {
	for _, syntax := range d.Reads {
		n := syntax.root()
		loaded := l.lift(n, []*node{n}, func(v []value) value { return l.anyPartOf(n.Pos, v[0]) })
		for _, t := range loaded.terms() {
			d.reads = withAll(d.reads, term.Collect(term.OpState, l.labelled(n.Pos, t))...)
		}
	}
}

// anyPartOf returns leaves that between them read every map in which v lies.
func (l *lowering) anyPartOf(at kernel.Pos, v value) value {
	switch {
	case v.image != nil || v.Address == nil:
		return v
	case v.Type.Kind == KindArray:
		return l.anyPartOf(at, l.element(at, v, term.Zero))
	case v.Type.isAggregate():
		all := compound(v.Type)
		for _, part := range l.parts(at, v) {
			all.Leaves = append(all.Leaves, l.anyPartOf(at, part).Leaves...)
		}
		return all
	case v.Type.Kind == KindVoid || v.Type.Kind == KindFunction || v.Type.Kind == KindOpaque:
		return compound(v.Type)
	}
	return l.contents(at, v)
}

// addImpliedReads finds the state of a function with neither body nor reads clause. That is what the
// axioms around it read, and if it has a label, what its pointer parameters point to as well.
func (l *lowering) addImpliedReads(d *definition, params []value) {
	var reads []*term.Term
	if d.within != nil && (d.Labels != nil || slices.ContainsFunc(d.params, (*Type).refersToMemory)) {
		reads = slices.Clone(d.within.reads)
	}
	for _, param := range params {
		if d.Labels != nil && param.Type.Kind == KindPointer {
			reads = append(reads, term.Collect(term.OpState, l.anyPartOf(d.at, l.dereference(d.at, param)).Leaves...)...)
		}
	}
	d.readAtEachLabel(reads)
}

func (t *Type) refersToMemory() bool { return t.Kind == KindPointer || t.Kind == KindRef }

// frameRule says that a function has one value in two states which agree on what its reads clause lists.
// It returns nil if the function reads no state.
func (l *lowering) frameRule(d *definition, params []*term.Term) *term.Term {
	if len(d.reads) == 0 {
		return nil
	}
	other := map[*term.Term]*term.Term{}
	others := mapEach(d.reads, func(read *term.Term) *term.Term {
		other[read] = term.State(read.Name+"'", read.Sort)
		return other[read]
	})
	var agree []*term.Term
	for _, syntax := range d.Reads {
		n := syntax.root()
		for _, m := range l.lower(n).members() {
			single(n.Pos, m.elem)
			seen := l.contents(n.Pos, m.elem).Leaves
			if at := m.elem.Address; at != nil {
				seen = append(slices.Clip(seen), at.Block, at.Offset)
			}
			syms, inBounds := symbols(m.vars)
			listed := l.labelled(n.Pos, term.And(inBounds, m.guard))
			var same []*term.Term
			for _, t := range seen {
				same = append(same, unchanged(l.labelled(n.Pos, t), other))
			}
			agree = append(agree, term.Forall(syms, unchanged(listed, other)), term.Forall(syms, term.Implies(listed, term.And(same...))))
		}
	}
	var results []*term.Term
	for i, sort := range d.resultSorts() {
		results = append(results, unchanged(term.Apply(d.functionName(i), sort, slices.Concat(d.reads, params)...), other))
	}
	return term.Forall(slices.Concat(d.reads, others, params), term.Implies(term.And(agree...), term.And(results...)))
}

// unchanged says that t has the same value in another state.
func unchanged(t *term.Term, other map[*term.Term]*term.Term) *term.Term {
	if moved := term.Substitute(t, other, term.Rebuild); moved != t {
		return term.Eq(t, moved)
	}
	return term.True
}
