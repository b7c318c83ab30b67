package infer

import (
	"maps"
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// write is one update of a map in an iteration: a store, or a patch of a region.
type write struct {
	when          *term.Term
	keys          []*term.Term // of a store
	value         *term.Term
	cells, values *term.Term // of a patch
}

// writesOf peels the updates off after until before is left, and returns them oldest first.
// It leaves out those to single cells, and to blocks that the iteration has made.
func (n *inference) writesOf(m *memory, before, after *term.Term) []write {
	cx := n.cx
	below := map[*term.Term]bool{before: true}
	for before.Op == term.OpStore && m.hasSingle(before.Args[1:len(before.Args)-1]) {
		before = before.Args[0]
		below[before] = true
	}
	var writes []write
	forks := forks{oldest: maps.Clone(below), known: State{}}
	add := func(w write) {
		keys := w.keys
		if keys == nil {
			keys = n.symbols(m.Var.Sort)
		}
		isNew := n.Floor < n.Frontier && cx.Proves(cx.Implies(w.covers(cx, keys), cx.Lt(keys[0], term.IntLit(n.Frontier))))
		if !isNew && !m.hasSingle(keys) {
			writes = append(writes, w)
		}
	}
	var peel func(t, when *term.Term)
	peel = func(t, when *term.Term) {
		switch {
		case below[t]:
		case t.Op == term.OpStore:
			peel(t.Args[0], when)
			w := write{when: when, keys: t.Args[1 : len(t.Args)-1], value: t.Args[len(t.Args)-1]}
			// A join turns a store on one side into a store of the old value on the other.
			if w.value.Op == term.OpIte && n.isSteady(w.value.Args[0]) {
				made, value := n.update(recurrence{x: cx.Select(t.Args[0], w.keys...), next: w.value})
				w.when, w.value = cx.And(when, made), value
			}
			add(w)
		case t.Op == term.OpPatch:
			peel(t.Args[0], when)
			for _, cells := range parts(t.Args[1]) {
				add(write{when: when, cells: cells, values: t.Args[2]})
			}
		case t.Op == term.OpIte:
			common := forks.of(t)
			peel(common, when)
			wasBelow := below[common]
			below[common] = true
			peel(t.Args[1], cx.And(when, t.Args[0]))
			peel(t.Args[2], cx.And(when, cx.Not(t.Args[0])))
			below[common] = wasBelow
		default:
			add(write{when: when, cells: term.Bind(t.Sort.Keys, term.True), values: t})
		}
	}
	peel(after, term.True)
	return writes
}

// forks finds where the two sides of a conditional map have parted.
type forks struct {
	oldest map[*term.Term]bool // the search ends at these
	known  State
}

// of returns the latest version of a map that both sides of choice were made from.
func (f forks) of(choice *term.Term) *term.Term {
	if f.known[choice] == nil {
		left, right := f.history(choice.Args[1]), distinct{}
		right.add(f.history(choice.Args[2])...)
		f.known[choice] = left[len(left)-1]
		if i := slices.IndexFunc(left, func(t *term.Term) bool { return right.has[t] }); i >= 0 {
			f.known[choice] = left[i]
		}
	}
	return f.known[choice]
}

func (f forks) history(t *term.Term) []*term.Term {
	versions := []*term.Term{t}
	for !f.oldest[t] && (t.Op == term.OpStore || t.Op == term.OpPatch || t.Op == term.OpIte) {
		if t.Op == term.OpIte {
			t = f.of(t)
		} else {
			t = t.Args[0]
		}
		versions = append(versions, t)
	}
	return versions
}

// parts divides a union of regions.
func parts(cells *term.Term) []*term.Term {
	if cells.Op != term.OpLambda || cells.Args[0].Op != term.OpOr {
		return []*term.Term{cells}
	}
	var regions []*term.Term
	for _, option := range cells.Args[0].Args {
		regions = append(regions, term.Bind(cells.Sort.Keys, option))
	}
	return regions
}

func sameKeys(cx *simplify.Context, a, b []*term.Term) *term.Term {
	equal := make([]*term.Term, len(a))
	for i := range a {
		equal[i] = cx.Eq(a[i], b[i])
	}
	return cx.And(equal...)
}

func (w write) covers(cx *simplify.Context, keys []*term.Term) *term.Term {
	if w.keys != nil {
		return cx.And(w.when, sameKeys(cx, keys, w.keys))
	}
	return cx.And(w.when, cx.Select(w.cells, keys...))
}

func (w write) valueAt(cx *simplify.Context, keys []*term.Term) *term.Term {
	if w.keys != nil {
		return w.value
	}
	return cx.Select(w.values, keys...)
}

// mapped returns w with a function applied to where it writes.
func (w write) mapped(f func(*term.Term) *term.Term) write {
	w.when = f(w.when)
	if w.keys == nil {
		w.cells = f(w.cells)
		return w
	}
	w.keys = slices.Clone(w.keys)
	for i, key := range w.keys {
		w.keys[i] = f(key)
	}
	return w
}

// family is a set of cells: those at keys, for all values of vars that meet domain.
// A strided region has a variable for each stride, so its keys need no division.
type family struct {
	keys, vars []*term.Term
	domain     *term.Term
}

// familyOf returns the cells of a write, all of them and no others. It may prove things in the current scope.
func (n *inference) familyOf(w write, sort *term.Sort) family {
	if w.keys != nil {
		return family{keys: w.keys, domain: w.when}
	}
	vars := n.symbols(sort)
	f := family{keys: slices.Clone(vars), vars: vars, domain: w.covers(n.cx, vars)}
	for range 4 * len(vars) {
		if !n.dropDefined(&f) && !n.splitDigits(&f) {
			break
		}
	}
	return f
}

// replace puts values in place of some terms, among which is the variable v.
func (n *inference) replace(f *family, v *term.Term, with State, added ...*term.Term) {
	f.vars = append(slices.DeleteFunc(slices.Clone(f.vars), func(u *term.Term) bool { return u == v }), added...)
	f.keys, f.domain = slices.Clone(f.keys), n.putAll(f.domain, with)
	for i, key := range f.keys {
		f.keys[i] = n.putAll(key, with)
	}
}

// dropDefined removes a variable that the domain fixes, by an equation or by two bounds that meet.
func (n *inference) dropDefined(f *family) bool {
	parts := conjuncts(f.domain)
	for _, part := range parts {
		if p, ok := excess(part); ok && slices.ContainsFunc(parts, func(other *term.Term) bool {
			q, ok := excess(other)
			return ok && p.Plus(q).IsZero()
		}) {
			part = term.Eq(p.Term(), term.Zero)
		}
		for _, v := range f.vars {
			if part.Op != term.OpEq {
				break
			}
			if value := simplify.Solve(part, v); value != nil {
				n.replace(f, v, State{v: value})
				return true
			}
		}
	}
	return false
}

// digits writes a variable v as quotient*stride + remainder - base, where some term divides v + base by stride.
type digits struct {
	with                State
	quotient, remainder *term.Term
	stride, inRange     *term.Term
}

func (n *inference) digitsOf(v *term.Term, others []*term.Term, ts ...*term.Term) (digits, bool) {
	cx := n.cx
	for _, division := range n.collect([]term.Op{term.OpDiv, term.OpMod}, ts...) {
		dividend, stride := division.Args[0], division.Args[1]
		slope, base, ok := n.linear(simplify.PolyOf(dividend), v)
		if !ok || !isConstant(slope) || !slope.Const.Abs().Is(1) || n.mentions(stride, append(others, v)...) || n.mentions(base.Term(), others...) {
			continue
		}
		d := digits{quotient: n.index(), remainder: n.index(), stride: stride}
		d.inRange = cx.And(cx.Le(term.Zero, d.remainder), cx.Lt(d.remainder, stride))
		d.with = State{
			v:                                       cx.Mul(slope.Term(), cx.Sub(cx.Add(cx.Mul(d.quotient, stride), d.remainder), base.Term())),
			term.Make(term.OpDiv, dividend, stride): d.quotient,
			term.Make(term.OpMod, dividend, stride): d.remainder,
		}
		return d, true
	}
	return digits{}, false
}

// splitDigits replaces a variable that the domain divides by a positive stride with the quotient and the remainder.
func (n *inference) splitDigits(f *family) bool {
	cx := n.cx
	for _, v := range f.vars {
		d, ok := n.digitsOf(v, f.vars, f.domain)
		if ok && n.holds(cx.Implies(f.domain, cx.Lt(term.Zero, d.stride))) {
			n.replace(f, v, d.with, d.quotient, d.remainder)
			f.domain = cx.And(f.domain, d.inRange)
			return true
		}
	}
	return false
}

// tile counts each variable from the start of its range, where the range moves on by a stride in each iteration.
func (n *inference) tile(f *family) {
	for _, v := range slices.Clone(f.vars) {
		var lower, upper []simplify.Poly
		for _, part := range conjuncts(f.domain) {
			if p, ok := excess(part); ok && p.Coeff(v).Is(-1) {
				lower = append(lower, p.Plus(simplify.PolyOf(v)))
			} else if ok && p.Coeff(v).Is(1) {
				upper = append(upper, simplify.PolyOf(v).Minus(p))
			}
		}
		for _, bound := range lower {
			slope, base, ok := n.linear(bound, n.Count)
			if stride := n.commonStride(slope, upper); ok && !stride.IsZero() && !n.mentions(base.Term(), f.vars...) {
				offset := n.index()
				n.replace(f, v, State{v: n.cx.Add(offset, stride.Times(simplify.PolyOf(n.Count)).Plus(base).Term())}, offset)
				break
			}
		}
	}
}

// commonStride returns how far both ends of a range move in each iteration, or 0 if the ranges overlap.
func (n *inference) commonStride(slope simplify.Poly, upper []simplify.Poly) simplify.Poly {
	best := simplify.Poly{Sort: term.Int}
	for _, bound := range upper {
		other, _, ok := n.linear(bound, n.Count)
		switch {
		case !ok || other.Minus(slope).IsZero():
			best = slope
		case !best.IsZero() || !isConstant(other.Minus(slope)):
		case other.Const.Abs().Cmp(slope.Const.Abs()) < 0:
			best = other
		default:
			best = slope
		}
	}
	if isConstant(best) && best.Const.Abs().Is(1) {
		return simplify.Poly{Sort: term.Int}
	}
	return best
}
