package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// passage is a condition that every finished iteration has met, such as the guard.
type passage struct {
	cond *term.Term // of the iteration that starts at the count
	fact *term.Term // follows if cond has held at every smaller count
	// limit, if not nil, is a steady bound such that fact says "count <= max(0, limit)".
	limit *term.Term
}

// findPassages guesses that the decisions on the way back are taken in every iteration.
func (n *inference) findPassages() {
	n.cx.Enter(n.outset)
	var conds distinct
	for _, branch := range n.branches {
		conds.add(conjuncts(n.hopeful(branch))...)
	}
	for _, cond := range conds.list {
		n.pass(cond)
	}
}

func (n *inference) pass(cond *term.Term) {
	if cond == term.True || !n.dependsOnly(cond) || n.refused[cond] || slices.ContainsFunc(n.passed, func(p passage) bool { return p.cond == cond }) {
		return
	}
	cx := n.cx
	p := passage{cond: cond, limit: n.limitOf(cond)}
	lastTime := func() *term.Term { return cx.Implies(n.started(), n.put(cond, n.Count, n.plus(n.Count, -1))) }
	switch slope, _, isLine := n.slopeOf(cond); {
	case p.limit != nil && cx.Proves(cx.Le(term.Zero, p.limit)):
		p.fact = cx.Le(n.Count, p.limit)
	case p.limit != nil:
		p.fact = cx.Implies(n.started(), cx.Le(n.Count, p.limit))
	case n.isSteady(cond):
		p.fact = lastTime()
	case isLine && atomOf(cond).Op == term.OpLe && !isConstant(slope):
		p.fact = cx.And(lastTime(), cx.Implies(n.started(), n.put(cond, n.Count, term.Zero)))
	default:
		p.fact = cx.And(n.sofar(term.Zero, cond), lastTime())
	}
	n.passed = append(n.passed, p)
}

// slopeOf reads a comparison of integers as one of slope*count + rest with 0.
func (n *inference) slopeOf(cond *term.Term) (slope, rest simplify.Poly, ok bool) {
	p, isBound := excess(cond)
	if atom := atomOf(cond); atom.Op == term.OpEq && atom.Args[0].Sort.Kind == term.KindInt {
		p = difference(atom)
	} else if !isBound {
		return slope, rest, false
	}
	return n.linear(p, n.Count)
}

// limitOf returns the first count at which cond is false, if it is true at all before.
func (n *inference) limitOf(cond *term.Term) *term.Term {
	cx := n.cx
	slope, rest, ok := n.slopeOf(cond)
	if !ok || slope.IsZero() {
		return nil
	}
	if !isConstant(slope) {
		return n.stridedLimit(cond, slope.Term(), rest.Scale(term.N(-1)))
	}
	if atomOf(cond).Op == term.OpLe {
		if slope.Const.Sign() < 0 {
			return nil
		}
		return n.plus(cx.Op(term.OpDiv, cx.Neg(rest.Term()), slope.Term()), 1)
	}
	// With "!=" for a guard, the counter must be sure to meet its end.
	distance, stride := rest.Scale(term.N(int64(-slope.Const.Sign()))).Term(), term.Number(term.Int, slope.Const.Abs())
	if cond.Op != term.OpNot || !n.holds(cx.And(cx.Le(term.Zero, distance), cx.Eq(cx.Op(term.OpMod, distance, stride), term.Zero))) {
		return nil
	}
	return cx.Op(term.OpDiv, distance, stride)
}

// stridedLimit is limitOf for "stride*count <= room", where room is a number of whole strides and a remainder.
func (n *inference) stridedLimit(cond, stride *term.Term, room simplify.Poly) *term.Term {
	cx := n.cx
	whole, left := room.DivideBy(stride)
	for borrowed := range int64(2) {
		remainder := cx.Add(left.Term(), cx.Mul(term.IntLit(borrowed), stride))
		if atomOf(cond).Op == term.OpLe && cx.Proves(cx.And(cx.Le(term.Zero, remainder), cx.Lt(remainder, stride))) {
			return n.plus(whole.Term(), 1-borrowed)
		}
	}
	return nil
}

func (n *inference) limits() []*term.Term {
	var limits []*term.Term
	for _, p := range n.passed {
		if p.limit != nil {
			limits = append(limits, p.limit)
		}
	}
	return limits
}

// trips returns how often the body must be run to end a loop that seems to repeat at most so often, or 0.
func (n *inference) trips(most int64) int {
	for _, limit := range n.limits() {
		if count, ok := limit.Int64(); ok && count <= most && n.Unrollable {
			return int(max(count, 0)) + 1
		}
	}
	return 0
}

// fewTrips is trips for a loop whose count is not constant but has a small bound, as one over a remainder has.
func (n *inference) fewTrips() int {
	n.cx.Enter(n.outset)
	for _, limit := range n.limits() {
		if r := n.cx.Range(limit); r.HasHi && r.Hi.Cmp(term.N(alwaysUnrolled)) <= 0 && n.Unrollable {
			return alwaysUnrolled + 1
		}
	}
	return 0
}

// Leave eliminates the count on a path that has left the loop, if the path shows that the count has
// reached its limit. It extends the current scope, and returns a function for the path's values, or nil.
func (s *Summary) Leave() func(*term.Term) *term.Term {
	n, cx := s.n, s.n.cx
	limits := n.limits()
	var reached []*term.Term
	for _, p := range n.passed {
		if p.limit != nil {
			reached = append(reached, cx.Le(p.limit, n.Count), cx.Not(p.cond))
		}
	}
	if len(limits) == 0 || !cx.Proves(cx.Or(reached...)) {
		return nil
	}
	exit := cx.Scope()
	cx.Enter(n.outset)
	least := cx.Clamp(nil, limits...)
	count := cx.Clamp(term.Zero, least)
	with := State{n.Count: count}
	for _, m := range n.memories {
		if !m.forgotten && !m.Opaque {
			with[m.installed] = n.finished(m, least, count)
		}
	}
	var known []*term.Term
	for _, p := range n.passed {
		if p.limit == nil && p.fact.Has(term.OpForall) {
			known = append(known, n.put(n.sofar(term.Zero, p.cond), n.Count, least))
		}
	}
	cx.Enter(exit)
	cx.Assume(cx.And(append(known, cx.Eq(n.Count, count))...))
	return func(t *term.Term) *term.Term {
		// Outside the path, whose decisions about the count would hide the same result on another.
		defer cx.Enter(cx.Scope())
		cx.Enter(n.outset)
		return n.putAll(t, with)
	}
}

// finished returns a map after count iterations, where count is max(0, extent).
// A layer that is empty unless it has been started can do without the maximum.
func (n *inference) finished(m *memory, extent, count *term.Term) *term.Term {
	cx := n.cx
	keys := n.symbols(m.Var.Sort)
	final := memory{Map: m.Map}
	for _, l := range m.layers {
		with := State{n.Count: count, m.Any: m.havocked(cx)}
		if extent != count && cx.Proves(cx.Implies(cx.Select(l.cells, keys...), n.started())) &&
			cx.Proves(cx.Implies(cx.Select(n.put(l.cells, n.Count, extent), keys...), cx.Lt(term.Zero, extent))) {
			with[n.Count] = extent
		}
		final.layers = append(final.layers, layer{n.putAll(l.cells, with), n.putAll(l.values, with)})
	}
	return final.stack(cx)
}
