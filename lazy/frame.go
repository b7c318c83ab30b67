package lazy

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// frame is a frame in force: what the code under way may write.
type frame struct {
	*kernel.Frame
	kind  kernel.Kind
	fresh int64 // blocks below this were made inside it
	in    *view
	scope *simplify.Scope // in which its regions are read
	read  map[*term.Term][]kernel.Region
	// records is not nil for a loop frame that moves as the loop runs. It has,
	// for each map, the variable that holds the cells written in this iteration.
	records map[*term.Term]*term.Term
}

func (e *engine) frame(spec *kernel.Frame, in *view, kind kernel.Kind) *frame {
	return &frame{Frame: spec, kind: kind, fresh: e.frontier, in: in, scope: e.cx.Scope(), read: map[*term.Term][]kernel.Region{}}
}

// regions returns the frame's regions of a map, simplified.
func (e *engine) regions(f *frame, m *term.Term) []kernel.Region {
	regions, ok := f.read[m]
	if !ok {
		defer e.cx.Enter(e.cx.Scope())
		e.cx.Enter(f.scope)
		for _, region := range f.Regions {
			if region.Map == m {
				region.Cells = f.in.eval(region.Cells)
				regions = append(regions, region)
			}
		}
		f.read[m] = regions
	}
	return regions
}

// covers says that a cell is in the frame, or with passive, that it may change under it.
func (e *engine) covers(f *frame, m *term.Term, keys []*term.Term, passive bool) *term.Term {
	options := []*term.Term{term.BoolLit(f.Everything), e.cx.Lt(keys[0], term.IntLit(f.fresh))}
	for _, region := range e.regions(f, m) {
		if options[0] != term.True && options[1] != term.True && (passive || !region.Passive) {
			options = append(options, e.cx.Select(region.Cells, keys...))
		}
	}
	return e.cx.Or(options...)
}

func (f *frame) clause(at kernel.Pos, callee string) kernel.Clause {
	text := "the write is within the frame"
	if callee != "" {
		text = "what " + callee + " may write is within the frame"
	}
	if f.kind == kernel.KindLoopFrame {
		text += " of the loop"
	}
	return kernel.Clause{Pos: at, Kind: f.kind, Text: text, Mode: kernel.CheckOnly}
}

// writeCell checks a write against every frame in force.
func (e *engine) writeCell(p *path, at kernel.Pos, m *term.Term, cell simplify.Cell, callee string) {
	for _, f := range e.frames {
		if f.records != nil {
			record := e.record(f, m)
			written := e.get(nil, *p, record)
			e.set(p, record, e.cx.Store(written, cell.Keys, e.cx.Or(cell.When, e.cx.Select(written, cell.Keys...))))
		} else if e.mode != dry && !f.Everything {
			e.check(f.clause(at, callee), e.cx.Implies(cell.When, e.covers(f, m, cell.Keys, false)), f.Pos)
		}
	}
}

// writeCells is writeCell for a set of cells.
func (e *engine) writeCells(p *path, at kernel.Pos, m, cells *term.Term, callee string) {
	for _, f := range e.frames {
		if f.records != nil {
			record := e.record(f, m)
			e.set(p, record, e.cx.Op(term.OpPatch, e.get(nil, *p, record), cells, kernel.Whole(m).Cells))
		} else if e.mode != dry && !f.Everything {
			e.check(f.clause(at, callee), e.everyCell(m, func(keys []*term.Term) *term.Term {
				return e.cx.Implies(e.cx.Select(cells, keys...), e.covers(f, m, keys, false))
			}), f.Pos)
		}
	}
}

func (e *engine) record(f *frame, m *term.Term) *term.Term {
	if f.records[m] == nil {
		f.records[m] = term.State("written("+m.Name+", "+f.Where()+")", term.MapOf(term.Bool, m.Sort.Keys...))
		e.tracked[f.records[m]] = m
	}
	return f.records[m]
}

// cellsWhere returns the set of m's cells whose keys meet a condition.
func (e *engine) cellsWhere(m *term.Term, cond func(keys []*term.Term) *term.Term) *term.Term {
	keys := e.cx.Skolems(m.Sort)
	return e.cx.Lambda(keys, cond(keys))
}

func (e *engine) everyCell(m *term.Term, claim func(keys []*term.Term) *term.Term) *term.Term {
	return e.cx.Op(term.OpForall, e.cellsWhere(m, claim))
}

// blocksBetween returns the cells of m in the blocks from lo up to, but not including, hi.
func (e *engine) blocksBetween(m *term.Term, lo, hi int64) *term.Term {
	return e.cellsWhere(m, func(keys []*term.Term) *term.Term {
		return e.cx.And(e.cx.Le(term.IntLit(lo), keys[0]), e.cx.Lt(keys[0], term.IntLit(hi)))
	})
}
