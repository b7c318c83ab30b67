package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// check proves the guesses by induction on the count, all together, since each may
// rest on the others. If some fail, it notes which, and nothing may be relied on.
func (n *inference) check() bool {
	cx := n.cx
	if !n.holdOnEntry() {
		return false
	}
	head := n.enterHead()
	start := cx.Scope()
	purpose := Checking
	if n.Prover != nil && n.Shared.spent < searchBudget && (n.isOpen() || (n.HasLogic && n.hasFolds())) {
		purpose = Seeking
	}
	step := n.iterate(head, purpose)
	if step.Back == nil {
		n.kept, n.ends = []*term.Term{term.Le(n.Count, term.Zero)}, true
		return true
	}
	cx.Enter(start)
	r := &round{inference: n, Iteration: step, head: head, start: start, now: n.at(head, n.Count)}
	// What is known of the open scalars may be needed for the closed forms, but nothing else is.
	isSeeking := purpose == Seeking
	if isSeeking && len(n.open()) > 0 {
		r.strengthen()
		isSeeking = false
	}
	cx.Enter(step.Back)
	r.assumeKept()
	if r.assumeDivisions(); !r.arePreserved() {
		return false
	}
	if isSeeking {
		r.strengthen()
		cx.Enter(step.Back)
		r.assumeKept()
	}
	r.findVariant()
	return true
}

// round is one run of the body under the guesses.
type round struct {
	*inference
	Iteration
	head  State
	start *simplify.Scope
	now   func(*term.Term) *term.Term // reads a candidate at the head
}

func (r *round) assumeKept() {
	for _, fact := range r.kept {
		r.cx.Assume(r.inHead(fact))
	}
}

func (r *round) inHead(candidate *term.Term) *term.Term {
	defer r.cx.Enter(r.cx.Scope())
	r.cx.Enter(r.start)
	return r.now(candidate)
}

// afterwards returns a function that reads a term about the head at the end of the iteration.
func (r *round) afterwards() func(*term.Term) *term.Term { return r.at(r.Next, r.plus(r.Count, 1)) }

func (n *inference) hasFolds() bool {
	return len(n.memories) > 0 || slices.ContainsFunc(n.slots, func(s *slot) bool { return s.form != nil && !n.isLine(s) })
}

// isLine reports whether a slot is an integer that goes up or down by a constant.
func (n *inference) isLine(s *slot) bool {
	if s.form == nil || s.form.Sort.Kind != term.KindInt {
		return false
	}
	slope, _, ok := n.linear(simplify.PolyOf(s.form), n.Count)
	return ok && isConstant(slope) && !slope.IsZero()
}

// holdOnEntry checks the closed forms at a count of 0, where no passage says anything.
func (n *inference) holdOnEntry() bool {
	cx := n.cx
	cx.Enter(n.outset)
	first, all := n.at(n.entryState(), term.Zero), true
	for _, s := range n.slots {
		if s.form != nil && !n.holds(cx.Eq(first(s.form), s.entry)) {
			s.attempt, all = s.attempt+1, false
		}
	}
	for _, m := range n.memories {
		keys := n.symbols(m.Var.Sort)
		if slices.ContainsFunc(m.layers, func(l layer) bool {
			cx.Enter(n.outset)
			cells, values := first(l.cells), first(l.values)
			return cx.Branch(cx.Select(cells, keys...)) && !n.holds(n.equal(cx.Select(m.Entry, keys...), n.refresh(cx.Select(values, keys...))))
		}) {
			all = n.reject(m)
		}
	}
	return all
}

func (n *inference) reject(m *memory) bool {
	m.failed = m.stack(n.cx)
	m.attempt++
	return false
}

// arePreserved checks the closed forms and the passages in the current scope, which ends the iteration.
// It stops at the first kind of guess that fails, since the later kinds are built on it.
func (r *round) arePreserved() bool {
	cx := r.cx
	next, all := r.afterwards(), true
	for _, s := range r.slots {
		if s.form != nil && !r.holds(r.equal(r.refresh(s.in(cx, r.Next)), next(s.form))) {
			s.attempt, all = s.attempt+1, false
		}
	}
	for _, p := range r.passed {
		if all && !r.holds(r.refresh(p.cond)) {
			r.refused[p.cond], all = true, false
		}
	}
	for _, m := range r.memories {
		if all && !m.forgotten && !r.isPreserved(m) {
			all = r.reject(m)
		}
	}
	return all
}

// isPreserved checks a map's closed form: first at the cells that each write hits,
// whose keys let the simplifier undo the divisions, and then at all the others.
func (r *round) isPreserved(m *memory) bool {
	cx := r.cx
	back := cx.Scope()
	defer cx.Enter(back)
	next := r.afterwards()
	closed, writes := next(m.stack(cx)), r.writesOf(m, r.head[m.Var], r.Next[m.Var])
	for _, w := range writes {
		cx.Enter(back)
		f := r.familyOf(w.mapped(r.refresh), m.Var.Sort)
		if r.tile(&f); !cx.Branch(f.domain) {
			continue
		}
		same := r.equal(r.refresh(cx.Select(r.Next[m.Var], f.keys...)), r.refresh(cx.Select(closed, f.keys...)))
		if !r.holds(cx.Or(m.isSingle(cx, f.keys), same)) {
			return false
		}
	}
	cx.Enter(back)
	doubtful := slices.DeleteFunc(slices.Clone(m.layers), func(l layer) bool { return r.growsBy(writes, m, next(l.cells), l.cells) })
	cell := r.symbols(m.Var.Sort)
	cx.Branch(cx.Not(m.isWritten(cx, writes, cell)))
	var unchanged []*term.Term
	for _, l := range m.layers {
		was, is := cx.Select(l.cells, cell...), cx.Select(next(l.cells), cell...)
		if unchanged = append(unchanged, cx.Implies(was, is)); slices.Contains(doubtful, l) {
			unchanged = append(unchanged, cx.Implies(is, was))
		}
		if l.values != m.Any {
			unchanged = append(unchanged, cx.Implies(was, r.equal(cx.Select(l.values, cell...), cx.Select(next(l.values), cell...))))
		}
	}
	if r.holds(cx.And(slices.DeleteFunc(unchanged, cx.Proves)...)) {
		return true
	}
	// Layers that overlap can change and yet leave the map as it was.
	return len(m.layers) > 1 && r.holds(r.equal(cx.Select(r.Next[m.Var], cell...), cx.Select(closed, cell...)))
}

// isWritten says that a cell is a single one, or is hit by one of writes.
func (m *memory) isWritten(cx *simplify.Context, writes []write, cell []*term.Term) *term.Term {
	options := []*term.Term{m.isSingle(cx, cell)}
	for _, w := range writes {
		options = append(options, w.covers(cx, cell))
	}
	return cx.Or(options...)
}

// growsBy reports whether the simplifier shows that each cell of a set which was not in an earlier one is written.
func (r *round) growsBy(writes []write, m *memory, is, was *term.Term) bool {
	cx := r.cx
	outer := cx.Scope()
	defer cx.Enter(outer)
	f := r.familyOf(write{when: term.True, cells: is}, m.Var.Sort)
	if is == was || !cx.Branch(f.domain) {
		return true
	}
	isNew := cx.Not(r.refresh(cx.Select(was, f.keys...)))
	cx.Enter(outer)
	for f.domain = cx.And(f.domain, isNew); r.dropDefined(&f); {
	}
	return !cx.Branch(f.domain) || cx.Proves(r.refresh(m.isWritten(cx, writes, f.keys)))
}

// maxPeeled is how many terms may be taken off the end of a sum to match a shorter one.
const maxPeeled = 32

// equal returns a == b, where each fold in b that goes a few terms beyond one in a is written with that one.
func (n *inference) equal(a, b *term.Term) *term.Term {
	cx := n.cx
	a = n.untangled(a)
	folds := []term.Op{term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf}
	with := State{}
	for _, long := range n.collect(folds, b) {
		for _, short := range n.collect(folds, a) {
			lo, hi, body := short.Args[0], short.Args[1], short.Args[2]
			extra, ok := cx.Sub(long.Args[1], hi).Int64()
			if !ok || extra <= 0 || extra > maxPeeled || long.Op != short.Op || long.Args[0] != lo || long.Args[2] != body || !cx.Proves(cx.Le(lo, n.plus(hi, 1))) {
				continue
			}
			with[long] = short
			for i := range extra {
				with[long] = n.extended(long.Op, with[long], n.refresh(cx.Open(body, n.plus(hi, i+1))), cx.Le(lo, n.plus(hi, i)))
			}
		}
	}
	return n.byAlias(cx.Eq(a, n.putAll(b, with)), maxAliases)
}

// extended returns a fold with one more element. A maximum or minimum counts only if it has some already.
func (n *inference) extended(op term.Op, fold, last, hasSome *term.Term) *term.Term {
	cx := n.cx
	switch op {
	case term.OpSum:
		return cx.Add(fold, last)
	case term.OpProduct:
		return cx.Mul(fold, last)
	case term.OpMaxOf:
		return cx.Ite(cx.And(hasSome, cx.Le(last, fold)), fold, last)
	}
	return cx.Ite(cx.And(hasSome, cx.Le(fold, last)), fold, last)
}

// sift adds to the kept candidates those that hold on entry and are preserved, given each other.
func (r *round) sift(candidates []*term.Term) {
	cx := r.cx
	defer cx.Enter(r.outset)
	if len(candidates) == 0 || r.Shared.spent > searchBudget {
		return
	}
	cx.Enter(r.outset)
	first := r.at(r.entryState(), term.Zero)
	steps := make([]Step, len(candidates))
	for i, candidate := range candidates {
		steps[i] = Step{term.True, first(candidate)}
	}
	var hopeful distinct
	for i, holds := range r.sieve(steps) {
		if holds {
			hopeful.add(candidates[i])
		} else {
			// Whatever it says may still be true once the loop has started.
			hopeful.add(term.Or(term.Le(r.Count, term.Zero), candidates[i]))
		}
	}
	cx.Enter(r.Back)
	r.assumeKept()
	next := r.afterwards()
	steps = make([]Step, len(hopeful.list))
	for i, candidate := range hopeful.list {
		steps[i] = Step{r.inHead(candidate), next(candidate)}
	}
	for i, holds := range r.sieve(steps) {
		if holds {
			r.kept = append(r.kept, hopeful.list[i])
		}
	}
}

// sieve runs Houdini's algorithm in the current scope, and charges it to the budget.
func (n *inference) sieve(steps []Step) []bool {
	kept, spent := n.Prover.Sift(n.cx.Scope(), steps, searchBudget-n.Shared.spent)
	n.Shared.spent += spent + len(steps)/100
	return kept
}

// findVariant looks for a measure among the distances to the bounds that the way back has tested.
func (r *round) findVariant() {
	cx := r.cx
	if r.ends = r.MustEnd == term.False || len(r.limits()) > 0; r.ends {
		return
	}
	cx.Branch(r.MustEnd)
	next := r.afterwards()
	var measures distinct
	for _, branch := range r.branches {
		for _, atom := range atomsOf(r.withForms(branch)) {
			if (atom.Op == term.OpLe || atom.Op == term.OpEq) && atom.Args[0].Sort.Kind == term.KindInt && r.isVisible(atom) && !r.comparesBlocks(atom) {
				gap := difference(atom).Term()
				measures.add(gap, cx.Neg(gap))
			}
		}
	}
	for _, measure := range measures.list {
		if now := r.inHead(measure); r.holds(cx.And(cx.Le(term.Zero, now), cx.Lt(next(measure), now))) {
			r.ends, r.variant = true, measure
			return
		}
	}
}
