package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// layer gives some cells of a map their values. Both parts are maps, and may
// depend on the count. Where the values are not known, they are the map's symbol.
type layer struct{ cells, values *term.Term }

// The attempts at a map's closed form, each weaker or rarer than the last.
const (
	plainly    = iota
	hindsight  // cells are read from the first guess, and a later iteration's write lies on top
	placesOnly // which cells have changed, and not to what
	notAtAll
)

func (m *memory) isSingle(cx *simplify.Context, keys []*term.Term) *term.Term {
	options := make([]*term.Term, len(m.singles))
	for i, s := range m.singles {
		options[i] = sameKeys(cx, keys, s.keys)
	}
	return cx.Or(options...)
}

func (m *memory) hasSingle(keys []*term.Term) bool {
	return slices.ContainsFunc(m.singles, func(s *slot) bool { return slices.Equal(s.keys, keys) })
}

// havocked returns the map with every cell forgotten that may change, apart from the single ones.
func (m *memory) havocked(cx *simplify.Context) *term.Term {
	if m.Cells == nil {
		return m.Entry
	}
	return cx.Op(term.OpPatch, m.Entry, m.Cells, m.Any)
}

func (m *memory) stack(cx *simplify.Context) *term.Term {
	value := m.Entry
	for _, l := range m.layers {
		value = cx.Op(term.OpPatch, value, l.cells, l.values)
	}
	return value
}

// install returns the map at the head, below its single cells. For an opaque one it assumes the closed form as a fact.
func (n *inference) install(m *memory) *term.Term {
	cx := n.cx
	havocked := m.havocked(cx)
	if m.forgotten {
		return havocked
	}
	closed := n.put(m.stack(cx), m.Any, havocked)
	if !m.Opaque {
		return closed
	}
	keys := n.symbols(m.Var.Sort)
	cx.Assume(n.forall(keys, cx.Or(m.isSingle(cx, keys), cx.Eq(cx.Select(havocked, keys...), cx.Select(closed, keys...)))))
	return havocked
}

// solveMemory guesses a map's closed form, and never the one that failed last.
func (n *inference) solveMemory(m *memory) {
	for ; m.attempt < notAtAll && m.Cells != nil; m.attempt++ {
		m.layers = n.layersOf(m, n.hopeful)
		if m.attempt == hindsight {
			first := m.stack(n.cx)
			m.layers = n.layersOf(m, func(t *term.Term) *term.Term { return n.hopeful(n.put(n.withForms(t), m.Any, first)) })
		}
		if m.stack(n.cx) != m.failed && !slices.ContainsFunc(m.layers, func(l layer) bool { return l.cells.Args[0] == term.True }) {
			m.forgotten = false
			return
		}
	}
	m.layers = nil
}

// layersOf returns one layer for each write. resolve says what the reads in a written value find.
func (n *inference) layersOf(m *memory, resolve func(*term.Term) *term.Term) []layer {
	cx := n.cx
	var vague, layers []layer
	for writes := m.writes; len(writes) > 0; {
		cx.Enter(n.step.Back)
		w, taken := n.rolledUp(writes, resolve)
		writes = writes[taken:]
		f := n.familyOf(w.mapped(n.hopeful).mapped(n.refresh), m.Var.Sort)
		n.tile(&f)
		cell := n.symbols(m.Var.Sort)
		covered, value := n.describe(m, w, f, cell, resolve)
		if value == nil && taken == 1 && m.attempt == plainly {
			if ever, same := n.repeatable(w, cell, resolve); same != nil {
				covered, value = ever, same
			}
		}
		covered = n.put(covered, n.Count, cx.Mul(term.IntLit(int64(taken)), n.Count))
		l := layer{cx.Lambda(cell, covered), m.Any}
		if value != nil && m.attempt < placesOnly {
			l.values = cx.Lambda(cell, value)
		}
		if l.values == m.Any && !n.mentions(covered, n.Count) {
			vague = append(vague, l)
		} else {
			layers = append(layers, l)
		}
	}
	if m.attempt == hindsight && n.isOverwrittenLater(m) {
		slices.Reverse(layers)
	}
	layers = append(vague, layers...)
	if n.Floor < n.Frontier {
		cell := n.symbols(m.Var.Sort)
		layers = append(layers, layer{cx.Lambda(cell, cx.And(cx.Le(term.IntLit(n.Floor), cell[0]), cx.Lt(cell[0], term.IntLit(n.Frontier)))), m.Any})
	}
	return slices.Compact(layers)
}

// rolledUp returns the first of some writes, or if the first few are one store that has
// been unrolled, that store as a loop of so many times more iterations would make it.
func (n *inference) rolledUp(writes []write, resolve func(*term.Term) *term.Term) (single write, taken int) {
	cx := n.cx
	// A store is its keys and its value, which one term can hold.
	whole := func(w write) *term.Term {
		if w.keys == nil || w.when != term.True {
			return term.True
		}
		return term.Apply("store", term.Bool, append(evalAll(n.hopeful, w.keys), n.refresh(resolve(w.value)))...)
	}
	step, inner := cx.ByStep(n.Count, whole(writes[0]))
	if inner == nil || int(step) > len(writes) {
		return writes[0], 1
	}
	for offset, w := range writes[:step] {
		if n.put(inner, n.Count, n.plus(cx.Mul(term.IntLit(step), n.Count), int64(offset))) != whole(w) {
			return writes[0], 1
		}
	}
	last := len(inner.Args) - 1
	return write{when: term.True, keys: inner.Args[:last], value: inner.Args[last]}, int(step)
}

// isOverwrittenLater reports whether the next iteration's first store hits the cell of this one's last.
func (n *inference) isOverwrittenLater(m *memory) bool {
	first, last := m.writes[0].mapped(n.hopeful), m.writes[len(m.writes)-1].mapped(n.hopeful)
	return first.keys != nil && slices.Equal(last.keys, first.mapped(func(t *term.Term) *term.Term {
		return n.put(t, n.Count, n.plus(n.Count, 1))
	}).keys)
}

// describe says when a cell has been hit by a write, and what it then holds, which is nil if that is not known.
// It ends in the scope of the entry.
func (n *inference) describe(m *memory, w write, f family, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx := n.cx
	f.domain = n.steadied(f.domain)
	known := slices.DeleteFunc(conjuncts(f.domain), func(part *term.Term) bool { return !n.dependsOnly(part, f.vars...) })
	isExact := len(known) == len(conjuncts(f.domain))
	f.domain = cx.And(known...)
	if slices.ContainsFunc(f.keys, func(key *term.Term) bool { return !n.dependsOnly(key, f.vars...) }) {
		cx.Enter(n.outset)
		return n.roughly(f, cell), nil
	}
	switch covered, value = n.indirect(m, w, f, cell, resolve); {
	case covered != nil:
	case slices.ContainsFunc(f.keys, func(key *term.Term) bool { return n.mentions(key, n.Count) }):
		covered, value = n.moving(m, w, f, cell, resolve)
	default:
		covered, value = n.standing(m, f, cell, resolve)
	}
	if cx.Enter(n.outset); covered == nil {
		return n.roughly(f, cell), nil
	}
	if !isExact {
		value = nil
	}
	return covered, value
}

// steadied replaces each term that the way back shows equal to a steady one, as the sizes of a callee's operands are.
func (n *inference) steadied(t *term.Term) *term.Term {
	defer n.cx.Enter(n.cx.Scope())
	n.cx.Enter(n.outset)
	with := State{}
	for _, fact := range n.step.Back.FactsSince(n.outset) {
		if fact.Op != term.OpEq || !fact.Args[0].Sort.IsNumeric() {
			continue
		}
		for _, m := range difference(fact).Terms {
			if value := simplify.Solve(fact, m.Atom); m.Atom.Op == term.OpSelect && value != nil && !value.IsLiteral() && n.isSteady(value) {
				with[m.Atom] = value
			}
		}
	}
	return n.putAll(t, with)
}

// roughly bounds the cells of a write whose keys cannot be inverted. A key that
// is a cursor, which only ever moves one way, has passed all the cells that it has hit.
func (n *inference) roughly(f family, cell []*term.Term) *term.Term {
	cx := n.cx
	covered := term.True
	for i, key := range f.keys {
		if n.isSteady(key) && !n.namesNewBlock(key) {
			covered = cx.And(covered, cx.Eq(cell[i], key))
		} else if symbols := n.varying(key); len(symbols) == 1 && n.slotOf[symbols[0]] != nil {
			s := n.slotOf[symbols[0]]
			first := n.put(key, s.symbol, s.entry)
			switch n.direction(s) * simplify.PolyOf(key).Coeff(s.symbol).Sign() {
			case 1:
				covered = cx.And(covered, cx.Le(first, cell[i]), cx.Lt(cell[i], key))
			case -1:
				covered = cx.And(covered, cx.Lt(key, cell[i]), cx.Le(cell[i], first))
			}
		}
	}
	return covered
}

// own returns a function that puts x in place of the reads of m at keys.
func (n *inference) own(m *memory, keys []*term.Term, x *term.Term) func(*term.Term) *term.Term {
	isOwn := func(t *term.Term) bool {
		return t.Op == term.OpSelect && t.Args[0] == m.Any && sameKeys(n.cx, evalAll(n.hopeful, t.Args[1:]), keys) == term.True
	}
	return n.rewriter(func(t *term.Term) *term.Term {
		if t.IsClosed() && isOwn(t) {
			return x
		}
		return nil
	})
}

func evalAll(f func(*term.Term) *term.Term, ts []*term.Term) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = f(t)
	}
	return values
}

// moving describes a write that hits other cells in each iteration.
func (n *inference) moving(m *memory, w write, f family, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx := n.cx
	cx.Branch(f.domain)
	x := n.Body.Symbol("carried", m.Var.Sort.Elem.Base())
	previous := evalAll(func(key *term.Term) *term.Term { return n.put(key, n.Count, n.plus(n.Count, -1)) }, f.keys)
	keys, targets := n.paired(f.keys, cell)
	value = n.refresh(resolve(n.own(m, previous, x)(n.withForms(w.valueAt(cx, f.keys)))))
	cx.Enter(n.outset)
	if n.mentions(value, x) {
		// Each iteration builds on the cell that the last one wrote.
		initial := n.parted(cx.Select(m.Entry, evalAll(func(key *term.Term) *term.Term { return n.put(key, n.Count, term.Zero) }, previous)...))
		if value = n.solveSlot(recurrence{x: x, next: value, from: term.Zero, initial: initial, params: f.vars}); value != nil {
			value = n.put(value, n.Count, n.plus(n.Count, 1))
		}
	}
	if value != nil && !n.dependsOnly(value, f.vars...) {
		value = nil
	}
	if value != nil && m.attempt < placesOnly {
		n.passRange(m, f, value)
	}
	// The iteration that wrote a cell is one more unknown, or two if the keys divide it.
	writer := n.index()
	with, unknowns := State{n.Count: writer}, []*term.Term{writer}
	if d, ok := n.digitsOf(n.Count, f.vars, f.keys...); ok {
		with, unknowns, writer = d.with, []*term.Term{d.quotient, d.remainder}, d.with[n.Count]
		f.domain = cx.And(f.domain, d.inRange)
	}
	rename := func(t *term.Term) *term.Term { return n.putAll(t, with) }
	solution, exists := n.invert(evalAll(rename, keys), append(unknowns, f.vars...), targets)
	if solution == nil {
		return nil, nil
	}
	covered = cx.And(exists, n.putAll(cx.And(cx.Le(term.Zero, writer), cx.Lt(writer, n.Count), rename(f.domain)), solution))
	if value != nil {
		value = n.putAll(rename(value), solution)
	}
	return covered, value
}

// passRange guesses that the values that have been written fit the map's cells, which a closed form does not show.
func (n *inference) passRange(m *memory, f family, value *term.Term) {
	if fits := n.cx.Implies(f.domain, n.cx.Simplify(term.InRange(m.Var.Sort.Elem, value))); len(f.vars) == 0 && value.Has(term.OpSelect) && !n.cx.Proves(fits) {
		n.pass(fits)
	}
}

// standing describes a write that hits a cell again and again, by solving the recurrence of one such cell.
func (n *inference) standing(m *memory, f family, cell []*term.Term, resolve func(*term.Term) *term.Term) (covered, value *term.Term) {
	cx := n.cx
	cx.Enter(n.outset)
	var ever, steady []*term.Term
	for _, part := range conjuncts(f.domain) {
		switch slope, _, isLine := n.slopeOf(part); {
		case !n.mentions(part, n.Count):
			steady = append(steady, part)
		case !isLine || !isConstant(slope) || atomOf(part).Op != term.OpLe:
		case slope.Const.Sign() > 0:
			steady = append(steady, n.put(part, n.Count, term.Zero))
		default:
			ever = append(ever, n.put(part, n.Count, n.plus(n.Count, -1)))
		}
	}
	cx.Enter(n.step.Back)
	cx.Branch(cx.And(steady...))
	keys, targets := n.paired(f.keys, cell)
	x := n.Body.Symbol("cell", m.Var.Sort.Elem.Base())
	next := x
	for _, other := range m.writes {
		if g := n.familyOf(other.mapped(n.hopeful), m.Var.Sort); g.keys[0] == f.keys[0] {
			next = cx.Ite(other.covers(cx, f.keys), other.valueAt(cx, f.keys), next)
		}
	}
	next = n.refresh(resolve(n.own(m, f.keys, x)(n.withForms(next))))
	initial := n.parted(cx.Select(m.Entry, f.keys...))
	cx.Enter(n.outset)
	cx.Branch(cx.And(steady...))
	next = n.refresh(n.steadied(next))
	cx.Enter(n.outset)
	solution, exists := n.invert(keys, f.vars, targets)
	if solution == nil {
		return nil, nil
	}
	covered = cx.And(exists, n.putAll(cx.And(append(steady, ever...)...), solution))
	if value = n.solveSlot(recurrence{x: x, next: next, from: term.Zero, initial: initial, params: f.vars}); value != nil {
		value = n.putAll(value, solution)
	}
	return covered, value
}
