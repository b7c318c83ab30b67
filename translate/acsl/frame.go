package acsl

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// footprint is what some assigns clauses list.
type footprint struct {
	kernel.Pos
	// when is the condition under which the list is in force.
	when    *term.Term
	regions []kernel.Region
	spans   []Span
	vars    []*term.Term
}

// addLocations adds the terms of an assigns clause to a footprint, which it makes if f is nil.
func (l *lowering) addLocations(f *footprint, c *clause, allocates bool) *footprint {
	if f == nil {
		f = &footprint{Pos: c.at, when: term.True}
	}
	for _, syntax := range c.Terms {
		n := syntax.root()
		if root, _ := dottedName(n); root.text == `\exit_status` {
			continue
		}
		for _, m := range l.locations(n).rewrite(finish).members() {
			if !l.dependsOnResult(n.Pos, m, allocates) {
				l.addLocation(n.Pos, f, m)
			}
		}
	}
	for _, source := range c.From {
		l.lower(source.root())
		l.warn(c.at, `the dependencies after \from are neither checked nor used`)
	}
	return f
}

// locations lowers a term so that the sides of a conditional stay assignable.
func (l *lowering) locations(n *node) value {
	if n.shape != shapeConditional {
		return l.lower(n)
	}
	condition := l.predicate(n.args[0])
	return l.union(n.Pos, []value{guarded(condition, l.locations(n.args[1])), guarded(term.Not(condition), l.locations(n.args[2]))})
}

// dependsOnResult reports whether a location is the result, or lies in a new block that is returned. Neither is in a frame.
func (l *lowering) dependsOnResult(at kernel.Pos, m member, allocates bool) bool {
	if l.site.Result == nil || !l.hasResult {
		return false
	}
	used := term.Collect(term.OpState, setOf(Void, m).terms()...)
	results := term.Collect(term.OpState, value{Value: *l.site.Result}.terms()...)
	isResult := func(t *term.Term) bool { return slices.Contains(results, t) }
	switch {
	case !slices.ContainsFunc(used, isResult):
		return false
	case allocates, len(m.elem.Leaves) > 0 && isResult(m.elem.leaf()):
	case m.elem.Address != nil && l.site.Result.Address != nil && m.elem.Address.Block == l.site.Result.Address.Block:
	default:
		decline(at, `a frame that depends on \result, in a contract with no allocates clause`)
	}
	return true
}

func (l *lowering) addLocation(at kernel.Pos, f *footprint, m member) {
	for m.elem.image != nil { // the whole of an array-like model field
		key := variable{sym: l.fresh(term.Int)}
		m.elem, m.vars = m.elem.image.with(m.elem.Type.Elem, key.sym), append(slices.Clip(m.vars), key)
	}
	switch {
	case m.elem.Cells != nil:
		for _, cell := range m.elem.Cells {
			f.addCell(at, m, cell)
		}
	case m.elem.Address != nil && m.elem.Type.Kind != KindFunction:
		f.spans = append(f.spans, spanOf(at, m))
	default:
		fail(at, "this term is not a location, and cannot be assigned")
	}
}

// keySymbols returns the symbols that stand for the keys of a map while its regions are built.
func keySymbols(m *term.Term) []*term.Term {
	keys := make([]*term.Term, len(m.Sort.Keys))
	for i, sort := range m.Sort.Keys {
		keys[i] = term.Sym("acsl.key"+strconv.Itoa(i), sort)
	}
	return keys
}

func (f *footprint) addCell(at kernel.Pos, m member, cell *term.Term) {
	switch {
	case cell.Op == term.OpIte:
		for side, condition := range []*term.Term{cell.Args[0], term.Not(cell.Args[0])} {
			f.addCell(at, member{m.elem, m.vars, term.And(m.guard, condition)}, cell.Args[1+side])
		}
	case cell.Op == term.OpState && cell.Sort.Kind == term.KindMap:
		f.regions = append(f.regions, kernel.Region{Map: cell, Cells: term.Lambda(keySymbols(cell), exists(m.vars, m.guard))})
	case cell.Op == term.OpState:
		f.vars = append(f.vars, cell)
	case cell.Op == term.OpSelect && cell.Args[0].Op == term.OpState:
		current, _ := kernel.Snapshot(cell.Args[0])
		keys := keySymbols(current)
		isCell := exists(m.vars, term.And(m.guard, equalLeaves(keys, cell.Args[1:])))
		f.regions = append(f.regions, kernel.Region{Map: current, Cells: term.Lambda(keys, isCell)})
	default:
		fail(at, "this term is not a location, and cannot be assigned")
	}
}

// admitsCell says that a footprint is not in force, or lists the cell of m at keys.
func (f *footprint) admitsCell(m *term.Term, keys []*term.Term) *term.Term {
	cases := []*term.Term{term.Not(f.when)}
	for _, region := range f.regions {
		if region.Map == m {
			cases = append(cases, term.Open(region.Cells, keys, term.Rebuild))
		}
	}
	return term.Or(cases...)
}

// admitsBytes is like admitsCell, for a view of C memory.
func (f *footprint) admitsBytes(width int64, block, index *term.Term) *term.Term {
	cases := []*term.Term{term.Not(f.when)}
	for _, span := range f.spans {
		cases = append(cases, span.cells(width, block, index))
	}
	return term.Or(cases...)
}

// assignsOf returns the frame in which a write must be in every footprint that is in force.
// One of sources must always be in force; the cells are taken from those, and limited by the rest of all.
func assignsOf(sources, all []*footprint) Assigns {
	if len(sources) == 0 {
		return Assigns{}
	}
	assigns := Assigns{Frame: &kernel.Frame{Pos: sources[0].Pos}}
	for _, source := range sources {
		others := slices.DeleteFunc(slices.Clone(all), func(f *footprint) bool { return f == source })
		assigns.Vars = append(assigns.Vars, source.vars...)
		for _, region := range source.regions {
			keys := keySymbols(region.Map)
			conditions := []*term.Term{source.when, term.Open(region.Cells, keys, term.Rebuild)}
			for _, other := range others {
				conditions = append(conditions, other.admitsCell(region.Map, keys))
			}
			assigns.Frame.Regions = append(assigns.Frame.Regions, kernel.Region{Map: region.Map, Cells: term.Lambda(keys, term.And(conditions...))})
		}
		for _, span := range source.spans {
			assigns.Spans = append(assigns.Spans, Span{span.Type, span.Anywhere, span.BitField, func(width int64, block, index *term.Term) *term.Term {
				conditions := []*term.Term{source.when, span.cells(width, block, index)}
				for _, other := range others {
					conditions = append(conditions, other.admitsBytes(width, block, index))
				}
				return term.And(conditions...)
			}})
		}
	}
	return assigns
}
