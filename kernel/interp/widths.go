package interp

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// byteView is the input of a global map that shows the one byte memory.
type byteView struct {
	symbol *term.Term
	width  int64
	// exact says that a cell is the two's complement of its bytes, low byte first.
	exact bool
}

// byteViews returns the views by symbol. The offsets of pointers are left out: their blocks stand for them.
func (p *Program) byteViews() map[*term.Term]byteView {
	return p.views.get(struct{}{}, func() map[*term.Term]byteView {
		views := map[*term.Term]byteView{}
		for global, width := range p.Widths {
			elem := global.Sort.Elem
			exact := elem == term.MachineInt(8*width, true)
			if elem != term.Int {
				views[Input(global)] = byteView{Input(global), int64(width), exact}
			}
		}
		return views
	})
}

// Coherent says that two reads of inputs can both be right: they share no byte, or agree on those that they share.
func (p *Program) Coherent(a, b *term.Term) *term.Term {
	return p.coherent(a.Args[0], Cell{a.Args[1:], a}, b.Args[0], Cell{b.Args[1:], b})
}

func (p *Program) coherent(mapA *term.Term, a Cell, mapB *term.Term, b Cell) *term.Term {
	wide, narrow := p.byteViews()[mapA], p.byteViews()[mapB]
	if wide.width == 0 || narrow.width == 0 || mapA == mapB {
		return term.True
	}
	if wide.width < narrow.width {
		wide, narrow, a, b = narrow, wide, b, a
	}
	ratio := wide.width / narrow.width
	var parts []*term.Term
	for i := range ratio {
		here := term.Eq(b.Keys[1], term.Add(term.Mul(term.IntLit(ratio), a.Keys[1]), term.IntLit(i)))
		agree := term.False
		if wide.exact && narrow.exact {
			shifted := term.Div(a.Value, term.Number(term.Int, term.TwoTo(int(8*i*narrow.width))))
			agree = term.Eq(b.Value, term.Wrap(narrow.symbol.Sort.Elem, shifted))
		}
		parts = append(parts, term.Implies(here, agree))
	}
	return term.Implies(term.Eq(a.Keys[0], b.Keys[0]), term.And(parts...))
}

// Clashes returns the pairs of cells that make inputs impossible, as reads at literal keys.
func (p *Program) Clashes(inputs *Values) (clashes [][2]*term.Term) {
	views := p.byteViews()
	for _, narrow := range inputs.Symbols() {
		for _, wide := range inputs.Symbols() {
			if views[narrow].width == 0 || views[wide].width < views[narrow].width {
				continue
			}
			ratio := term.IntLit(views[wide].width / views[narrow].width)
			for _, part := range inputs.Cells(narrow) {
				keys := []*term.Term{part.Keys[0], term.Div(part.Keys[1], ratio)}
				if whole := inputs.Get(wide, keys...); whole != nil && p.coherent(wide, Cell{keys, whole}, narrow, part) != term.True {
					clashes = append(clashes, [2]*term.Term{term.Select(wide, keys...), term.Select(narrow, part.Keys...)})
				}
			}
		}
	}
	return clashes
}

// implied returns the value of a cell that was not set: that which the other views give its bytes, or else zero.
func (p *Program) implied(values *Values, symbol *term.Term, keys []*term.Term) *term.Term {
	views := p.byteViews()
	own := views[symbol]
	if !own.exact {
		return term.Default(symbol.Sort.Elem)
	}
	sum := term.N(0)
	for i := range own.width {
		place := keys[1].Num.Mul(term.N(own.width)).Add(term.N(i))
		for _, other := range values.Symbols() {
			if !views[other].exact {
				continue
			}
			index, within := place.DivMod(term.N(views[other].width))
			if cell := values.Get(other, keys[0], term.Number(term.Int, index)); cell != nil {
				skipped, _ := within.Int64()
				shifted, _ := cell.Num.DivMod(term.TwoTo(8 * int(skipped)))
				_, low := shifted.DivMod(term.N(256))
				sum = sum.Add(low.Mul(term.TwoTo(8 * int(i))))
				break
			}
		}
	}
	return term.Wrap(symbol.Sort.Elem, term.Number(term.Int, sum))
}

// fixedCells returns every cell of a fixed map that may differ from zero.
func (m *machine) fixedCells(from *memory) []Cell {
	views := m.prog.byteViews()
	own := views[from.symbol]
	if !own.exact {
		return from.fixed.Cells(from.symbol)
	}
	if from.listed != nil {
		return from.listed
	}
	var all table
	for _, other := range from.fixed.Symbols() {
		if !views[other].exact {
			continue
		}
		for _, cell := range from.fixed.Cells(other) {
			for i := int64(0); i < views[other].width; i += own.width {
				place := term.Add(term.Mul(cell.Keys[1], term.IntLit(views[other].width)), term.IntLit(i))
				keys := []*term.Term{cell.Keys[0], term.Div(place, term.IntLit(own.width))}
				all.set(keys, m.read(from, keys))
			}
		}
	}
	from.listed = all.cells
	return all.cells
}

// soleView returns the integer view through which a frame admits writes, or nil if there is not just one such view.
// The frame's passive cells of the other integer views then follow from it.
func (p *Program) soleView(regions []kernel.Region) (sole *term.Term) {
	for _, region := range regions {
		if region.Passive || p.Widths[region.Map] == 0 {
			continue
		}
		if (sole != nil && sole != region.Map) || !p.byteViews()[Input(region.Map)].exact {
			return nil
		}
		sole = region.Map
	}
	return sole
}

// recast reads a cell of one integer view from the cells of another.
func (m *machine) recast(from *memory, keys []*term.Term) *term.Term {
	own, other := int64(m.prog.Widths[from.global]), int64(m.prog.Widths[from.below.global])
	cell := func(index *term.Term) *term.Term { return m.read(from.below, []*term.Term{keys[0], index}) }
	bytes := func(count int64) *term.Term { return term.Number(term.Int, term.TwoTo(int(8*count))) }
	result := term.Zero
	if own < other {
		ratio := term.IntLit(other / own)
		whole, part := cell(m.tidy(term.Div(keys[1], ratio))), m.tidy(term.Mod(keys[1], ratio))
		for i := range other / own {
			result = m.ite(m.eq(part, term.IntLit(i)), m.tidy(term.Div(whole, bytes(i*own))), result)
		}
		return m.tidy(term.Wrap(from.sort.Elem, result))
	}
	// Each part but the last counts as unsigned.
	first := m.tidy(term.Mul(term.IntLit(own/other), keys[1]))
	for i := range own / other {
		part := cell(m.plus(first, i))
		if i < own/other-1 {
			part = m.ite(m.le(term.Zero, part), part, m.tidy(term.Add(part, bytes(other))))
		}
		result = m.tidy(term.Add(result, m.tidy(term.Mul(bytes(i*other), part))))
	}
	return result
}
