package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// between says that k is among the values that a cursor has moved on from, on its way from first to now.
func (n *inference) between(k, first, now *term.Term, direction int) *term.Term {
	if direction < 0 {
		return n.cx.And(n.cx.Lt(now, k), n.cx.Le(k, first))
	}
	return n.cx.And(n.cx.Le(first, k), n.cx.Lt(k, now))
}

func (n *inference) once(formula *term.Term) *term.Term {
	return n.cx.Not(n.sofar(term.Zero, n.cx.Not(formula)))
}

// only returns the conjunction of those parts of a formula that depend on nothing but the count, memory and some symbols.
func (n *inference) only(formula *term.Term, symbols ...*term.Term) *term.Term {
	for _, m := range n.memories {
		symbols = append(symbols, m.Any)
	}
	return n.cx.And(slices.DeleteFunc(conjuncts(formula), func(part *term.Term) bool { return !n.dependsOnly(part, symbols...) })...)
}

// witnessed returns candidates for the variables that are set under a condition, as in a search or a maximum.
func (s *search) witnessed() []*term.Term {
	var found []*term.Term
	for _, v := range s.open {
		when, value := s.update(recurrence{x: v.symbol, next: s.unwrapped(s.next[v])})
		found = append(found, s.passedBy(v, when, value)...)
		if v.total != nil {
			found = append(found, s.cx.Eq(v.symbol, v.total))
			continue
		}
		if !when.Has(term.OpSelect, term.OpApply) {
			continue
		}
		cx, unchanged := s.cx, s.cx.Eq(v.symbol, v.entry)
		// It is set only while it has not been, or it ends up beyond everything that would have set it.
		found = append(found, s.only(cx.Or(unchanged, when), s.symbolsOfOpen()...), cx.Implies(unchanged, s.only(s.sofar(term.Zero, cx.Not(s.entered(when))))))
		if s.mentions(when, s.Count) {
			ties := []*term.Term{cx.Not(when)}
			for _, test := range atomsOf(when) {
				if (test.Op == term.OpLe || test.Op == term.OpLt) && s.mentions(test, s.symbolsOfOpen()...) {
					ties = append(ties, s.tie(test, when))
				}
			}
			found = append(found, s.sofar(term.Zero, ties[0]), s.sofar(term.Zero, cx.Or(ties...)))
		}
		if !s.mentions(value, v.symbol) && s.mentions(value, s.Count) {
			found = append(found, s.fromIndex(v, when, value)...)
		}
	}
	return found
}

func (s *search) symbolsOfOpen() []*term.Term {
	symbols := make([]*term.Term, len(s.open))
	for i, v := range s.open {
		symbols[i] = v.symbol
	}
	return symbols
}

// entered returns t with each open variable as it was on entry.
func (s *search) entered(t *term.Term) *term.Term {
	with := State{}
	for _, v := range s.open {
		with[v.symbol] = v.entry
	}
	return s.putAll(t, with)
}

// tie says that the two sides of a test are equal, as they were written before it was put in normal form.
func (s *search) tie(test, within *term.Term) *term.Term {
	if test.Args[0].Sort.Kind == term.KindInt && !slices.Contains(conjuncts(within), test) {
		return s.cx.Eq(test.Args[0], s.plus(test.Args[1], 1))
	}
	return s.cx.Eq(test.Args[0], test.Args[1])
}

// passedBy says, of a cursor that does not move in every iteration, that what lets it move held wherever it has been.
func (s *search) passedBy(v *slot, when, value *term.Term) []*term.Term {
	if v.symbol.Sort.Kind != term.KindInt {
		return nil
	}
	step, ok := s.cx.Sub(value, v.symbol).Int64()
	cond := s.only(s.cx.And(append(slices.Clone(s.way), when)...), v.symbol)
	if !ok || max(step, -step) != 1 || s.mentions(cond, s.Count) || !cond.Has(term.OpSelect) {
		return nil
	}
	k := s.index()
	return []*term.Term{s.forall([]*term.Term{k}, s.cx.Implies(s.between(k, v.entry, v.symbol, int(step)), s.put(cond, v.symbol, k)))}
}

// fromIndex returns candidates for a variable that remembers something of an iteration.
func (s *search) fromIndex(v *slot, when, value *term.Term) []*term.Term {
	cx, unchanged := s.cx, s.cx.Eq(v.symbol, v.entry)
	var then *term.Term
	if v.symbol.Sort.Kind == term.KindInt {
		then = simplify.Solve(term.Eq(v.symbol, value), s.Count)
	}
	if then == nil {
		return []*term.Term{cx.Or(unchanged, s.once(cx.And(cx.Eq(v.symbol, value), s.only(when))))}
	}
	// The variable tells in which iteration it was last set.
	facts := []*term.Term{s.put(s.only(when), s.Count, then), s.sofar(s.plus(then, 1), cx.Not(when)), s.before(then, cx.Not(s.only(when)))}
	for _, other := range s.open {
		if same, its := s.update(recurrence{x: other.symbol, next: s.next[other]}); other != v && same == when && s.only(cx.Eq(other.symbol, its), other.symbol) != term.True {
			facts = append(facts, cx.Eq(other.symbol, s.put(its, s.Count, then)))
		}
	}
	for _, fact := range facts {
		facts = append(facts, cx.Or(unchanged, fact))
	}
	return facts
}

// before says that a formula about the count held in every iteration before a given one.
func (n *inference) before(end, formula *term.Term) *term.Term {
	return n.put(n.sofar(term.Zero, formula), n.Count, end)
}

// aboutMemories returns candidates for the maps whose values have no closed form.
func (r *round) aboutMemories() []*term.Term {
	var found []*term.Term
	for _, m := range r.openMemories() {
		for _, w := range m.writes {
			r.cx.Enter(r.step.Back)
			f := r.familyOf(w.mapped(r.withForms), m.Var.Sort)
			value := r.withForms(w.valueAt(r.cx, f.keys))
			r.cx.Enter(r.outset)
			found = append(found, r.aboutWrite(m, f, value)...)
			if hoped := evalAll(r.hopeful, f.keys); slices.ContainsFunc(hoped, func(key *term.Term) bool { return r.mentions(key, r.Count) && key.Has(term.OpSelect) }) {
				cell := r.symbols(m.Var.Sort)
				hit := r.once(r.only(w.mapped(r.hopeful).covers(r.cx, cell), cell...))
				found = append(found, r.forall(cell, r.cx.Or(hit, r.cx.Eq(r.cx.Select(m.Any, cell...), r.cx.Select(m.Entry, cell...)))))
			}
		}
		found = append(found, r.stillTrue(m)...)
	}
	return found
}

// aboutWrite guesses that what was true of a cell when it was written stays so.
func (r *round) aboutWrite(m *memory, f family, value *term.Term) []*term.Term {
	cx := r.cx
	f.keys = evalAll(r.current, f.keys)
	read := cx.Select(m.Any, f.keys...)
	when, value := r.update(recurrence{x: read, next: r.current(value)})
	var facts []*term.Term
	for _, fact := range slices.Concat(r.step.Back.FactsSince(r.outset), conjuncts(when)) {
		if fact = r.current(r.withForms(fact)); !r.isSteady(value) && term.Contains(fact, value) && len(facts) < maxRelated {
			facts = append(facts, r.put(fact, value, read))
		}
	}
	facts = append(facts, cx.Eq(read, r.hopeful(value)), cx.Eq(read, value))
	var found []*term.Term
	cursors := slices.DeleteFunc(r.varying(f.keys...), func(v *term.Term) bool { return r.slotOf[v] == nil })
	if len(cursors) == 0 {
		for _, fact := range facts {
			found = append(found, r.sofar(term.Zero, r.forall(f.vars, cx.Implies(cx.And(f.domain, when), fact))))
		}
		return found
	}
	cursor, k := r.slotOf[cursors[0]], r.index()
	if direction := r.direction(cursor); len(cursors) == 1 && direction != 0 && len(f.vars) == 0 {
		for _, fact := range facts {
			if fact = r.put(fact, cursor.symbol, k); r.mentions(fact, r.Count) {
				fact = r.once(fact)
			}
			found = append(found, r.forall([]*term.Term{k}, cx.Implies(r.between(k, cursor.entry, cursor.symbol, direction), fact)))
		}
		found = append(found, r.ascending(read, value, cursor, direction)...)
	}
	return found
}

// ascending guesses that a cursor which collects some values of a rising counter has left them in order.
func (r *round) ascending(read, value *term.Term, cursor *slot, direction int) []*term.Term {
	cx, k := r.cx, r.index()
	if direction < 0 || value.Sort.Kind != term.KindInt {
		return nil
	}
	if slope, _, isLine := r.linear(simplify.PolyOf(value), r.Count); !isLine || !isConstant(slope) || slope.Const.Sign() <= 0 {
		return nil
	}
	at := func(index *term.Term) *term.Term { return r.put(read, cursor.symbol, index) }
	from := func(first, fact *term.Term) *term.Term {
		return r.forall([]*term.Term{k}, cx.Implies(r.between(k, first, cursor.symbol, direction), fact))
	}
	return []*term.Term{from(cursor.entry, cx.Lt(at(k), value)), from(r.plus(cursor.entry, 1), cx.Lt(at(r.plus(k, -1)), at(k)))}
}

// recentFacts is how far back the facts about a map on entry are looked for.
const recentFacts = 200

// stillTrue guesses that the quantified facts about a map on entry hold of it throughout, as bounds on its cells may.
func (r *round) stillTrue(m *memory) []*term.Term {
	var found []*term.Term
	for at, left := r.outset, recentFacts; at != nil && left > 0 && m.Entry.Op == term.OpSym; at, left = at.Parent(), left-1 {
		if fact, _ := at.Fact(); fact.Op == term.OpForall && term.Contains(fact, m.Entry) {
			found = append(found, term.Substitute(fact, State{m.Entry: m.Any}, term.Rebuild))
		}
	}
	return found
}
