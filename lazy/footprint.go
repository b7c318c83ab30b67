package lazy

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// blockRange is how many block numbers a loop or a callee may draw from.
const blockRange = 1 << 40

// footprint is what a loop or a call may change, in terms of the state before it.
type footprint struct {
	serial   int   // symbols up to this one are from before
	frontier int64 // and so are blocks at or above this
	floor    int64 // the blocks that it makes lie from here up to frontier

	vars    []*term.Term // changed as a whole
	maps    []*mapPrint
	indexed map[*term.Term]*mapPrint
	has     map[*term.Term]bool
	grew    bool
}

// mapPrint is the part of one global map that may change.
type mapPrint struct {
	m       *term.Term
	cells   []simplify.Cell
	regions []*term.Term
	fresh   bool // in new blocks too
}

func (e *engine) newFootprint(allocates bool) *footprint {
	fp := &footprint{serial: e.serial, frontier: e.frontier, indexed: map[*term.Term]*mapPrint{}, has: map[*term.Term]bool{}}
	if allocates {
		e.frontier -= blockRange
	}
	fp.floor = e.frontier
	return fp
}

func (fp *footprint) addVar(v *term.Term) {
	if !fp.has[v] && v != kernel.V0 && v != kernel.Frontier {
		fp.has[v], fp.vars, fp.grew = true, append(fp.vars, v), true
	}
}

func (fp *footprint) of(m *term.Term) *mapPrint {
	if fp.indexed[m] == nil {
		fp.indexed[m] = &mapPrint{m: m}
		fp.maps = append(fp.maps, fp.indexed[m])
	}
	return fp.indexed[m]
}

func (fp *footprint) addFresh(m *term.Term) {
	if part := fp.of(m); !part.fresh {
		part.fresh, fp.grew = true, true
	}
}

func (fp *footprint) addCell(m *term.Term, cell simplify.Cell) {
	part := fp.of(m)
	if !slices.ContainsFunc(part.cells, func(old simplify.Cell) bool { return old.When == cell.When && slices.Equal(old.Keys, cell.Keys) }) {
		part.cells, fp.grew = append(part.cells, cell), true
	}
}

func (fp *footprint) addRegion(m, cells *term.Term) {
	if part := fp.of(m); !slices.Contains(part.regions, cells) {
		part.regions, fp.grew = append(part.regions, cells), true
	}
}

// varies reports whether t mentions a symbol that was made after the footprint began.
func (fp *footprint) varies(t *term.Term) bool {
	found := false
	term.Walker(func(u *term.Term) bool {
		found = found || (u.Op == term.OpSym && simplify.Generation(u) > fp.serial)
		return !found && u.Has(term.OpSym)
	})(t)
	return found
}

// observe adds to fp whatever differs between two states on one path.
func (e *engine) observe(fp *footprint, act *activation, from, to path, withLocals bool) {
	e.enter(to)
	changed := from.globals.Diff(to.globals)
	if withLocals {
		changed = append(from.locals.Diff(to.locals), changed...)
	}
	for _, v := range changed {
		before, after := e.get(act, from, v), e.get(act, to, v)
		switch {
		case v.Sort.Kind == term.KindMap && e.isGlobal(v):
			e.observeMap(fp, v, before, after)
		case !fp.has[v] && e.cx.Known(before) != e.cx.Known(after):
			fp.addVar(v)
		}
	}
}

// observeMap peels the updates off after until before is left.
func (e *engine) observeMap(fp *footprint, m, before, after *term.Term) {
	seen := map[*term.Term]bool{before: true}
	var peel func(layer *term.Term)
	peel = func(layer *term.Term) {
		if seen[layer] {
			return
		}
		seen[layer] = true
		switch {
		case before.Op == term.OpStore && layer == before.Args[0]:
			// A store to the same cell has replaced the last one of before.
			e.observeCell(fp, m, before.Args[1:len(before.Args)-1])
		case layer.Op == term.OpStore:
			peel(layer.Args[0])
			e.observeCell(fp, m, layer.Args[1:len(layer.Args)-1])
		case layer.Op == term.OpPatch:
			peel(layer.Args[0])
			e.observeCells(fp, m, layer.Args[1])
		case layer.Op == term.OpIte:
			peel(layer.Args[1])
			peel(layer.Args[2])
		default:
			e.observeCells(fp, m, kernel.Whole(m).Cells)
		}
	}
	peel(after)
}

func (e *engine) observeCell(fp *footprint, m *term.Term, keys []*term.Term) {
	switch {
	case e.fixed[m] || e.cx.Lt(keys[0], term.IntLit(fp.frontier)) == term.True:
		fp.addFresh(m)
	case !slices.ContainsFunc(keys, fp.varies):
		fp.addCell(m, simplify.Cell{Keys: keys, When: term.True})
	default:
		fp.addRegion(m, e.steadily(m, func(vars []*term.Term) *term.Term {
			cond := term.True
			for i, key := range keys {
				cond = term.And(cond, fp.steadyMatch(vars[i], key, 3))
			}
			return cond
		}))
	}
}

// steadily builds a set of cells that rests on no fact of the path in hand.
func (e *engine) steadily(m *term.Term, cond func(keys []*term.Term) *term.Term) *term.Term {
	defer e.cx.Enter(e.cx.Scope())
	e.cx.Enter(simplify.Root())
	keys := e.cx.Skolems(m.Sort)
	return e.cx.Simplify(term.Lambda(keys, cond(keys)))
}

// steadyMatch weakens v == key until nothing in it varies.
func (fp *footprint) steadyMatch(v, key *term.Term, depth int) *term.Term {
	switch {
	case !fp.varies(key):
		return term.Eq(v, key)
	case key.Op == term.OpIte && depth > 0:
		return term.Or(fp.steadyMatch(v, key.Args[1], depth-1), fp.steadyMatch(v, key.Args[2], depth-1))
	}
	return term.True
}

func (e *engine) observeCells(fp *footprint, m, cells *term.Term) {
	if e.fixed[m] {
		fp.addFresh(m)
		return
	}
	if cells.Op != term.OpLambda {
		cells = kernel.Whole(m).Cells
	}
	defer e.cx.Enter(e.cx.Scope())
	e.cx.Enter(simplify.Root())
	options := []*term.Term{cells.Args[0]}
	if cells.Args[0].Op == term.OpOr {
		options = cells.Args[0].Args
	}
	for _, option := range options {
		steady := term.Bind(m.Sort.Keys, fp.weaken(option, true))
		if e.cx.Proves(e.everyCell(m, func(keys []*term.Term) *term.Term {
			return e.cx.Implies(e.cx.Open(steady, keys...), e.cx.Lt(keys[0], term.IntLit(fp.frontier)))
		})) {
			fp.addFresh(m)
		} else {
			fp.addRegion(m, steady)
		}
	}
}

// weaken returns a consequence of a formula, or if it is not positive a cause, in which nothing varies.
func (fp *footprint) weaken(formula *term.Term, positive bool) *term.Term {
	if !fp.varies(formula) {
		return formula
	}
	switch formula.Op {
	case term.OpNot:
		return term.Not(fp.weaken(formula.Args[0], !positive))
	case term.OpAnd, term.OpOr:
		return term.MapArgs(formula, func(part *term.Term) *term.Term { return fp.weaken(part, positive) }, func(_ *term.Term, parts []*term.Term) *term.Term {
			if formula.Op == term.OpAnd {
				return term.And(parts...)
			}
			return term.Or(parts...)
		})
	}
	return term.BoolLit(positive)
}

// forgotten is a part of a map that has been given arbitrary values.
type forgotten struct {
	m      *term.Term // the variable
	before *term.Term
	cells  *term.Term // nil if only single cells change
	values *term.Term // the symbol that cells take their values from
	single []simplify.Cell
	scalar []*term.Term // the value of each single cell
	since  *simplify.Scope
}

// havoc forgets a footprint.
func (e *engine) havoc(act *activation, p *path, fp *footprint) []*forgotten {
	for _, v := range fp.vars {
		e.forget(act, p, v)
	}
	parts := make([]*forgotten, len(fp.maps))
	for i, part := range fp.maps {
		f := &forgotten{m: part.m, before: e.get(act, *p, part.m), single: part.cells, since: e.cx.Scope()}
		regions := part.regions
		if part.fresh && fp.floor < fp.frontier {
			regions = append(slices.Clone(regions), e.blocksBetween(part.m, fp.floor, fp.frontier))
		}
		if len(regions) > 0 {
			f.values = e.arbitrary(part.m)
			f.cells = e.cellsWhere(part.m, func(keys []*term.Term) *term.Term {
				return e.cx.Or(evalAll(func(region *term.Term) *term.Term { return e.cx.Select(region, keys...) }, regions)...)
			})
		}
		for range f.single {
			f.scalar = append(f.scalar, e.symbol(part.m.Name, part.m.Sort.Elem.WithFloor(term.N(e.frontier))))
		}
		parts[i] = f
		e.rebuild(p, f)
	}
	return parts
}

// rebuild sets a map to what f now says of it.
func (e *engine) rebuild(p *path, f *forgotten) {
	value := f.before
	if f.cells != nil {
		value = e.cx.Op(term.OpPatch, value, f.cells, f.values)
	}
	for i, cell := range f.single {
		if when := e.cx.Known(cell.When); when == term.True {
			value = e.cx.Store(value, cell.Keys, e.cx.Known(f.scalar[i]))
		} else if when != term.False {
			value = e.cx.Store(value, cell.Keys, e.cx.Ite(when, e.cx.Known(f.scalar[i]), e.cx.Select(value, cell.Keys...)))
		}
	}
	e.set(p, f.m, value)
}
