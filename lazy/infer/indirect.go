package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Sparse code takes its subscripts and its bounds from other arrays, so no arithmetic tells from a cell
// which iteration wrote it. A fact on entry may, by naming the inverse of such an array. Failing
// that, a cell that is added to holds the sum over the iterations that hit it. These are guesses too.

// indirect describes a write whose last key, or whose range, is read from an array. For any other, covered is nil.
func (n *inference) indirect(m *memory, w write, f family, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	last := len(f.keys) - 1
	if m.attempt != plainly || slices.ContainsFunc(f.keys[:last], func(key *term.Term) bool { return !n.isSteady(key) }) {
		return nil, nil
	}
	var subscript *term.Term
	switch reads := n.collect([]term.Op{term.OpSelect}, f.keys[last]); {
	case len(f.vars) == 0 && len(reads) == 1:
		subscript = reads[0]
	case len(f.vars) == 1 && len(reads) == 0 && !n.mentions(f.keys[last], n.Count) && len(n.collect([]term.Op{term.OpSelect}, f.domain)) > 0:
		subscript = f.vars[0]
	default:
		return nil, nil
	}
	if covered, value = n.lookedUp(w, f, subscript, cell, resolve); covered == nil && len(f.vars) == 0 {
		return n.scattered(m, w, f, cell, resolve)
	}
	return covered, value
}

// lookedUp describes a write for which some array gives the iteration from the subscript.
func (n *inference) lookedUp(w write, f family, subscript *term.Term, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx := n.cx
	defer cx.Enter(cx.Scope())
	cx.Branch(f.domain)
	inverses := n.inversesOf(subscript)
	i := slices.IndexFunc(inverses, func(inverse *term.Term) bool { return n.holds(cx.Eq(cx.Select(inverse, subscript), n.Count)) })
	if i < 0 {
		return nil, nil
	}
	value = n.refresh(resolve(n.withForms(w.valueAt(cx, f.keys))))
	cx.Enter(n.outset)
	unknown := n.index()
	solution, exists := n.invert(evalAll(func(key *term.Term) *term.Term { return n.put(key, subscript, unknown) }, f.keys), []*term.Term{unknown}, cell)
	if solution == nil || !n.dependsOnly(value, f.vars...) {
		return nil, nil
	}
	writer := cx.Select(inverses[i], solution[unknown])
	with := State{n.Count: writer}
	if len(f.vars) > 0 {
		with[subscript] = solution[unknown]
	}
	hit := n.putAll(cx.And(f.domain, cx.Eq(subscript, solution[unknown])), with)
	return cx.And(exists, cx.Le(term.Zero, writer), cx.Lt(writer, n.Count), hit), n.putAll(value, with)
}

// inversesOf returns each array g, as a lambda, of which a fact on entry says "for all k, g[s] == k".
// There s reads the array that the subscript does, or like the subscript is a variable.
func (n *inference) inversesOf(subscript *term.Term) []*term.Term {
	var found distinct
	for at, left := n.outset, recentFacts; at != nil && left > 0; at, left = at.Parent(), left-1 {
		fact, _ := at.Fact()
		for _, quantified := range term.Collect(term.OpForall, fact) {
			if !quantified.IsClosed() {
				continue
			}
			vars := n.symbols(quantified.Args[0].Sort)
			for _, equation := range n.collect([]term.Op{term.OpEq}, term.Open(quantified.Args[0], vars, term.Rebuild)) {
				if equation.Args[0].Sort.Kind != term.KindInt {
					continue
				}
				gap := difference(equation)
				read := gap.Scale(gap.Coeff(vars[0]).Neg()).Plus(simplify.PolyOf(vars[0])).Term()
				if read.Op == term.OpSelect && n.undoes(read, subscript, vars) {
					k := n.index()
					found.add(term.Lambda([]*term.Term{k}, term.Select(read.Args[0], append(slices.Clone(read.Args[1:len(read.Args)-1]), k)...)))
				}
			}
		}
	}
	return found.list
}

// undoes reports whether a read is of a steady array, at a key that is like a subscript.
func (n *inference) undoes(read, subscript *term.Term, vars []*term.Term) bool {
	array := func(read *term.Term) []*term.Term { return read.Args[:len(read.Args)-1] }
	key := read.Args[len(read.Args)-1]
	switch {
	case slices.ContainsFunc(array(read), func(part *term.Term) bool { return !n.isSteady(part) }):
		return false
	case subscript.Op != term.OpSelect:
		return slices.Contains(vars, key)
	}
	return key.Op == term.OpSelect && slices.Equal(array(key), array(subscript))
}

// scattered describes "y[index[k]] += e" and its kin, by the recurrence of any one cell. It leaves out
// integers, whose overflow a bound on all cells rules out more easily than a sum does.
func (n *inference) scattered(m *memory, w write, f family, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx, last := n.cx, len(f.keys)-1
	if m.Var.Sort.Elem != term.Real || len(m.writes) > 1 {
		return nil, nil
	}
	defer cx.Enter(cx.Scope())
	x := n.Body.Symbol("cell", term.Real)
	cx.Branch(cx.Select(m.Cells, f.keys...))
	next := n.refresh(resolve(n.own(m, f.keys, x)(n.withForms(w.value))))
	cx.Enter(n.outset)
	r := recurrence{x: x, next: next, from: term.Zero, initial: n.parted(cx.Select(m.Entry, append(slices.Clone(f.keys[:last]), cell[last])...)), params: cell}
	hits := cx.And(f.domain, cx.Eq(f.keys[last], cell[last]))
	if step := n.increment(r); step != nil {
		value = n.summed(r, cx.Ite(hits, step, term.Default(term.Real)))
	} else if _, candidate := n.update(r); n.dependsOnly(candidate) {
		// In a search for the greatest or the least, an iteration that misses the cell offers its first value.
		r.next = n.put(next, candidate, cx.Ite(hits, candidate, r.initial))
		value = n.extremum(r)
	}
	if value == nil {
		return nil, nil
	}
	return sameKeys(cx, cell[:last], f.keys[:last]), value
}

// telescoped solves a recurrence that adds start[count+1] - start[count], as a cursor does that goes through one row after another.
func (n *inference) telescoped(r recurrence, step *term.Term) *term.Term {
	cx := n.cx
	if r.x.Sort.Kind != term.KindInt || !step.Has(term.OpSelect) {
		return nil
	}
	// An inner loop runs for the length of the row, if that is not negative.
	hoped := n.rewriter(func(t *term.Term) *term.Term {
		if t.Op == term.OpIte && slices.Contains(t.Args[1:], term.Zero) {
			return cx.Add(t.Args[1], t.Args[2])
		}
		return nil
	})(step)
	later := func(t *term.Term) *term.Term { return n.put(t, n.Count, n.plus(n.Count, 1)) }
	sum, position := simplify.PolyOf(hoped), term.Zero
	for _, m := range sum.Terms {
		if sum.Coeff(later(m.Atom)).Add(m.Coeff).Is(0) {
			position = cx.Sub(position, cx.Mul(term.Number(term.Int, m.Coeff), m.Atom))
		}
	}
	if position == term.Zero || cx.Sub(later(position), position) != hoped {
		return nil
	}
	defer cx.Enter(cx.Scope())
	if cx.Enter(n.step.Back); !n.holds(cx.Eq(step, hoped)) {
		return nil
	}
	cx.Enter(n.outset)
	return cx.Add(r.initial, cx.Sub(position, n.put(position, n.Count, r.from)))
}
