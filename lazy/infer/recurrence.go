package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// maxPhases bounds how often one recurrence is divided by a condition.
const maxPhases = 3

// recurrence says that x is initial when the count is from, and is next one iteration later.
type recurrence struct {
	x, next       *term.Term
	from, initial *term.Term
	// params are symbols that next may have besides, such as the index of a cell.
	params []*term.Term
}

// solveSlots gives closed forms to all the slots that it can, each of which may rest on others.
func (n *inference) solveSlots(solve func(recurrence) *term.Term) (progress bool) {
	for again := true; again; {
		again = false
		for _, s := range n.slots {
			if s.form != nil || !s.live {
				continue
			}
			n.cx.Enter(n.step.Back)
			r := recurrence{x: s.symbol, next: n.refresh(n.hopeful(s.next)), from: term.Zero, initial: n.parted(s.entry)}
			n.cx.Enter(n.outset)
			if form := n.solveWrapped(r, s.attempt, solve); form != nil && (form.Has(term.OpSum) && n.isCursor(s) || n.isOneOfTallies(s)) {
				s.total = form
			} else if form != nil {
				s.form, again, progress = form, true, true
			}
		}
	}
	return progress
}

// isOneOfTallies reports whether a slot is one of several that count in some iterations and not in others.
// How those are related, as in "below + above == i", is a linear equation that their sums would hide.
func (n *inference) isOneOfTallies(s *slot) bool {
	isTally := func(s *slot) bool {
		if !s.live || s.symbol.Sort.Kind != term.KindInt || !s.next.Has(term.OpIte) {
			return false
		}
		step := n.withForms(n.added(n.unwrapped(s.next), s.symbol, State{}))
		r := n.cx.Range(step)
		return r.HasLo && r.HasHi && r.Hi.Sub(r.Lo).Cmp(term.N(maxRelated)) < 0 && !n.isSteady(step) && step.Has(term.OpSelect, term.OpMod)
	}
	return isTally(s) && slices.ContainsFunc(n.slots, func(other *slot) bool { return other != s && isTally(other) })
}

// isCursor reports whether a slot says where the loop writes.
func (n *inference) isCursor(s *slot) bool {
	return slices.ContainsFunc(n.memories, func(m *memory) bool {
		return slices.ContainsFunc(m.writes, func(w write) bool {
			return slices.ContainsFunc(w.keys, func(key *term.Term) bool { return n.mentions(n.withForms(key), s.symbol) })
		})
	})
}

// solveWrapped solves a recurrence of machine integers. The first attempt hopes
// that nothing wraps around, and the second reduces that result.
func (n *inference) solveWrapped(r recurrence, attempt int, solve func(recurrence) *term.Term) *term.Term {
	var sort *term.Sort
	var bare func(*term.Term) *term.Term
	bare = n.rewriter(func(t *term.Term) *term.Term {
		if t.Op == term.OpWrap && n.mentions(t, r.x) {
			sort = t.Sort
			return bare(t.Args[0])
		}
		return nil
	})
	if r.next = bare(r.next); attempt > 1 || (attempt == 1 && sort == nil) {
		return nil
	}
	form := solve(r)
	if form == nil || attempt == 0 {
		return form
	}
	return term.Wrap(sort, form)
}

// line solves a recurrence that adds the same in every iteration.
func (n *inference) line(r recurrence) *term.Term {
	if r.next == r.x {
		return r.initial
	}
	if step := n.increment(r); step != nil && n.isSteady(step) {
		return n.summed(r, step)
	} else if step != nil {
		return n.telescoped(r, step)
	}
	return nil
}

func (n *inference) solveSlot(r recurrence) *term.Term { return n.solve(r, maxPhases) }

// solve returns x as a function of the count, for counts that are at least r.from, or nil.
func (n *inference) solve(r recurrence, phases int) *term.Term {
	cx := n.cx
	switch {
	case !n.dependsOnly(r.next, append([]*term.Term{r.x}, r.params...)...):
		return nil
	case r.next == r.x:
		return r.initial
	case !n.mentions(r.next, r.x):
		return cx.Ite(cx.Lt(r.from, n.Count), n.put(r.next, n.Count, n.plus(n.Count, -1)), r.initial)
	}
	if step := n.increment(r); step != nil {
		return n.summed(r, step)
	}
	for _, rule := range []func(recurrence) *term.Term{n.extremum, n.greatestModulus, n.scaled, n.cyclic} {
		if form := rule(r); form != nil {
			return form
		}
	}
	if phases > 0 {
		if form := n.phased(r, phases-1); form != nil {
			return form
		}
	}
	if form := n.sometimesExtreme(r); form != nil {
		return form
	}
	return n.latched(r)
}

// increment returns what the recurrence adds to x, if that does not depend on x.
func (n *inference) increment(r recurrence) *term.Term {
	if !r.x.Sort.IsNumeric() || r.x.Sort.IsRef {
		return nil
	}
	step := n.added(r.next, r.x, map[*term.Term]*term.Term{})
	if n.mentions(step, r.x) || !n.dependsOnly(step, r.params...) {
		return nil
	}
	return step
}

// added returns next - x, with the subtraction done inside conditionals.
func (n *inference) added(next, x *term.Term, memo map[*term.Term]*term.Term) *term.Term {
	if memo[next] != nil {
		return memo[next]
	}
	cx := n.cx
	step := cx.Sub(next, x)
	for _, m := range simplify.PolyOf(next).Terms {
		if choice := m.Atom; choice.Op == term.OpIte && m.Coeff.Is(1) && (n.mentions(choice.Args[1], x) || n.mentions(choice.Args[2], x)) {
			step = cx.Add(cx.Sub(next, choice), cx.Ite(choice.Args[0], n.added(choice.Args[1], x, memo), n.added(choice.Args[2], x, memo)))
			break
		}
	}
	memo[next] = step
	return step
}

func (n *inference) summed(r recurrence, step *term.Term) *term.Term {
	k := n.index()
	return n.cx.Add(r.initial, n.cx.Series(k, r.from, n.Count, n.put(step, n.Count, k)))
}

// fold returns the product, maximum or minimum of the values that t has had so far.
func (n *inference) fold(op term.Op, from, t *term.Term) *term.Term {
	k := n.index()
	return term.Make(op, from, n.plus(n.Count, -1), n.cx.Lambda([]*term.Term{k}, n.put(t, n.Count, k)))
}

// update reads next as "when ? value : x".
func (n *inference) update(r recurrence) (when, value *term.Term) {
	when, value = term.True, r.next
	for value.Op == term.OpIte && slices.Contains(value.Args[1:], r.x) {
		if value.Args[1] == r.x {
			when, value = n.cx.And(when, term.Not(value.Args[0])), value.Args[2]
		} else {
			when, value = n.cx.And(when, value.Args[0]), value.Args[1]
		}
	}
	return when, value
}

// extremum solves "if (e > x) x = e", and its mirror image.
func (n *inference) extremum(r recurrence) *term.Term {
	cx := n.cx
	when, value := n.update(r)
	if !r.x.Sort.IsNumeric() || n.mentions(value, r.x) {
		return nil
	}
	tests := conjuncts(when)
	i := slices.IndexFunc(tests, func(test *term.Term) bool { return n.mentions(test, r.x, n.Count) })
	if i < 0 {
		return nil
	}
	test, always := tests[i], cx.And(slices.Delete(slices.Clone(tests), i, i+1)...)
	if n.mentions(always, r.x, n.Count) {
		return nil
	}
	always = cx.And(always, cx.Lt(r.from, n.Count))
	switch test {
	case cx.Lt(r.x, value), cx.Le(r.x, value):
		best := n.fold(term.OpMaxOf, r.from, value)
		return cx.Ite(cx.And(always, cx.Lt(r.initial, best)), best, r.initial)
	case cx.Lt(value, r.x), cx.Le(value, r.x):
		best := n.fold(term.OpMinOf, r.from, value)
		return cx.Ite(cx.And(always, cx.Lt(best, r.initial)), best, r.initial)
	}
	return nil
}

// sometimesExtreme solves a maximum or minimum that only some iterations take part in. The others offer the initial value.
func (n *inference) sometimesExtreme(r recurrence) *term.Term {
	if !r.x.Sort.IsNumeric() {
		return nil
	}
	cx := n.cx
	for _, op := range []term.Op{term.OpMaxOf, term.OpMinOf} {
		if offer := n.offered(r, r.next, op); offer != nil {
			best := n.fold(op, r.from, offer)
			return cx.Ite(cx.And(cx.Lt(r.from, n.Count), n.beats(op, best, r.initial)[0]), best, r.initial)
		}
	}
	return nil
}

// beats returns the strict and the lax test that a is more extreme than b.
func (n *inference) beats(op term.Op, a, b *term.Term) []*term.Term {
	if op == term.OpMinOf {
		a, b = b, a
	}
	return []*term.Term{n.cx.Lt(b, a), n.cx.Le(b, a)}
}

// offered returns the e for which next is the more extreme of x and e, or nil.
func (n *inference) offered(r recurrence, next *term.Term, op term.Op) *term.Term {
	if next == r.x {
		return r.initial
	}
	if next.Op == term.OpIte && !n.mentions(next.Args[0], r.x) {
		then, otherwise := n.offered(r, next.Args[1], op), n.offered(r, next.Args[2], op)
		if then == nil || otherwise == nil {
			return nil
		}
		return n.cx.Ite(next.Args[0], then, otherwise)
	}
	when, value := n.update(recurrence{x: r.x, next: next})
	tests := conjuncts(when)
	others := n.cx.And(slices.DeleteFunc(slices.Clone(tests), func(test *term.Term) bool { return slices.Contains(n.beats(op, value, r.x), test) })...)
	if others == when || n.mentions(others, r.x) || n.mentions(value, r.x) {
		return nil
	}
	return n.cx.Ite(others, value, r.initial)
}

// scaled solves "x *= e", and "x = c - x".
func (n *inference) scaled(r recurrence) *term.Term {
	cx := n.cx
	when, value := n.update(r)
	if !r.x.Sort.IsNumeric() || n.mentions(when, r.x) {
		return nil
	}
	factor, rest, ok := n.linear(simplify.PolyOf(value), r.x)
	switch {
	case !ok || factor.IsZero():
		return nil
	case when == term.True && isConstant(factor) && factor.Const.Is(-1) && !n.mentions(rest.Term(), n.Count):
		isEven := cx.Eq(cx.Op(term.OpMod, cx.Sub(n.Count, r.from), term.IntLit(2)), term.Zero)
		return cx.Ite(isEven, r.initial, cx.Sub(rest.Term(), r.initial))
	case !rest.IsZero() || (isConstant(factor) && r.x.Sort.Kind == term.KindInt):
		// Doubling an integer is better served by bounds.
		return nil
	}
	return cx.Mul(r.initial, n.fold(term.OpProduct, r.from, cx.Ite(when, factor.Term(), term.Number(r.x.Sort, term.N(1)))))
}

// cyclic solves a counter that goes back to 0 when it reaches a period.
func (n *inference) cyclic(r recurrence) *term.Term {
	cx := n.cx
	var period *term.Term
	switch next, more := r.next, r.x; {
	case r.x.Sort.Kind != term.KindInt:
	case next.Op == term.OpMod && next.Args[0] == n.plus(more, 1):
		period = next.Args[1]
	case next.Op == term.OpIte && slices.Contains(next.Args[1:], term.Zero) && slices.Contains(next.Args[1:], n.plus(more, 1)):
		if test := next.Args[0]; test.Op == term.OpEq || test.Op == term.OpLe {
			if last := simplify.Solve(test, r.x); last != nil {
				period = n.plus(last, 1)
				if test.Op == term.OpLe && difference(test).Coeff(r.x).Sign() > 0 {
					period = n.plus(last, 2)
				}
			}
		}
	}
	if period == nil || !n.isSteady(period) {
		return nil
	}
	return cx.Ite(cx.Lt(term.Zero, period), cx.Op(term.OpMod, cx.Add(r.initial, cx.Sub(n.Count, r.from)), period), r.initial)
}

// phased divides a recurrence at a test that never changes, or changes once as the count passes a bound.
func (n *inference) phased(r recurrence, phases int) *term.Term {
	cx := n.cx
	for _, test := range n.testsIn(r.next) {
		if n.mentions(test, r.x) {
			continue
		}
		end, early := n.turningPoint(test, r.from)
		if end == nil && n.mentions(test, n.Count) {
			continue
		}
		under := func(value *term.Term) recurrence {
			phase := r
			phase.next = term.Substitute(r.next, State{test: value}, n.make)
			return phase
		}
		first, second := under(early), under(term.Not(early))
		if end != nil && n.plus(r.from, 1) == end {
			// One iteration needs no closed form.
			second.from, second.initial = end, n.putAll(first.next, State{n.Count: r.from, r.x: r.initial})
			if after := n.solve(second, phases); after != nil {
				return cx.Ite(cx.Le(n.Count, r.from), r.initial, after)
			}
			return nil
		}
		before := n.solve(first, phases)
		if before == nil {
			return nil
		}
		if end != nil {
			second.from, second.initial, test = end, n.put(before, n.Count, end), cx.Le(n.Count, end)
		}
		if after := n.solve(second, phases); after != nil {
			return cx.Ite(test, before, after)
		}
		return nil
	}
	return nil
}

// turningPoint returns the count up to which a test has the value early, and from which it has the other.
func (n *inference) turningPoint(test, from *term.Term) (end, early *term.Term) {
	if (test.Op != term.OpEq && test.Op != term.OpLe) || test.Args[0].Sort.Kind != term.KindInt {
		return nil, term.True
	}
	tight := simplify.Solve(test, n.Count)
	switch {
	case tight == nil || (test.Op == term.OpEq && tight != from):
		return nil, term.True
	case test.Op == term.OpEq || difference(test).Coeff(n.Count).Sign() > 0:
		return n.cx.Clamp(from, n.plus(tight, 1)), term.True
	}
	return n.cx.Clamp(from, tight), term.False
}

// testsIn returns the atoms in the conditions of those conditionals of ts that are not steady.
func (n *inference) testsIn(ts ...*term.Term) []*term.Term {
	var tests distinct
	for _, choice := range n.collect([]term.Op{term.OpIte}, ts...) {
		tests.add(atomsOf(choice.Args[0])...)
	}
	return tests.list
}

// atomsOf returns the operands of a formula that are not connectives.
func atomsOf(formula *term.Term) []*term.Term {
	var atoms []*term.Term
	term.Walker(func(t *term.Term) bool {
		isConnective := t.Op == term.OpNot || t.Op == term.OpAnd || t.Op == term.OpOr || t.Op == term.OpIte ||
			(t.Op == term.OpEq && t.Args[0].Sort == term.Bool)
		if !isConnective && !t.IsLiteral() {
			atoms = append(atoms, t)
		}
		return isConnective
	})(formula)
	return atoms
}

// latched solves a flag: a variable that some iterations set to one and the same value.
func (n *inference) latched(r recurrence) *term.Term {
	cx := n.cx
	when, value := n.update(r)
	switch {
	case r.x.Sort == term.Bool && n.put(r.next, r.x, term.True) == term.True:
		when, value = n.put(r.next, r.x, term.False), term.True
	case r.x.Sort == term.Bool && n.put(r.next, r.x, term.False) == term.False:
		when, value = term.Not(n.put(r.next, r.x, term.True)), term.False
	case r.x.Sort.Kind == term.KindInt && r.initial.IsLiteral() && (when == term.True || n.mentions(when, r.x)):
		// As in "ok = ok && e": the variable leaves its first value once, and then stays.
		when, value = n.update(recurrence{x: r.initial, next: n.put(r.next, r.x, r.initial)})
		if !value.IsLiteral() || n.put(r.next, r.x, value) != value {
			return nil
		}
	}
	if n.mentions(when, r.x) || n.mentions(value, r.x, n.Count) {
		return nil
	}
	if !n.mentions(when, n.Count) {
		return cx.Ite(cx.And(when, cx.Lt(r.from, n.Count)), value, r.initial)
	}
	return cx.Ite(n.sofar(r.from, cx.Not(when)), r.initial, value)
}
