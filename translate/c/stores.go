package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// cellWrite gives a cell a value.
type cellWrite struct {
	cell
	value *term.Term
}

// mirrorsOf returns the other views that are read, and that a store through some views may change.
// The object is nil for a store through a pointer.
func (x *expander) mirrorsOf(o *object, through viewSet) viewSet {
	var shared viewSet
	puns := &x.fn.visible.puns
	if o != nil && o.static == nil && !o.escapes {
		puns = &aliasing{}
		x.types.overlapsIn(o.typ, puns)
	} else if through&^viewByte.set() != 0 {
		shared = viewByte.set()
	}
	for v := range through.all() {
		shared |= puns[v]
	}
	return shared & x.fn.visible.reads
}

func (x *expander) mirrorsAt(p place, through viewSet) viewSet {
	if through == viewByte.set() && !p.declared {
		return x.fn.visible.reads &^ through
	}
	return x.mirrorsOf(p.object, through)
}

func (x *expander) expandStore(s *pendingStore) {
	start, v := s.to.at, s.value
	if own := x.types.shape(v.typ).views; len(v.leaves) > 1 || x.mirrorsAt(s.to, own) != 0 || x.isTracked(s.to.object) {
		// Several writes follow, and the later ones must not see the earlier.
		changed := own | x.mirrorsAt(s.to, own)
		start = address{Block: x.steady(start.Block, changed), Offset: x.steady(start.Offset, changed)}
		v.leaves = slices.Clone(v.leaves)
		for i, leaf := range v.leaves {
			v.leaves[i] = x.steady(leaf, changed)
		}
	}
	if x.markBitField(s.to); s.to.bitField != nil && x.memory.bitStores != nil {
		x.emit(&kernel.Write{Pos: x.pos, Map: x.memory.bitStores, Keys: []*term.Term{start.Block, bitKey(start.Offset, s.to.bitField.firstBit)}, Value: term.True})
	}
	overlaps := x.types.shape(v.typ).overlaps
	for offset, part := range x.types.split(v) {
		for other := range x.mirrorsAt(s.to, viewOf(part.typ).set()).all() {
			x.mirror(part, other, shifted(start, offset))
		}
		if !overlaps {
			x.writeScalar(s.to.object, part, shifted(start, offset))
		}
	}
	if overlaps {
		for offset, part := range x.types.split(v) {
			x.writeScalar(s.to.object, part, shifted(start, offset))
		}
	}
}

// steady returns a term with the value of t that writes to some views leave alone.
func (x *expander) steady(t *term.Term, changed viewSet) *term.Term {
	var reads footprint
	if t.Has(term.OpSelect) {
		x.noteTerms(&reads, t)
	}
	if reads.reads&changed != 0 {
		return x.saved(t)
	}
	return t
}

func (x *expander) writeScalar(o *object, v value, at address) {
	for i, c := range x.memory.cellsOf(v.typ, at) {
		x.emit(&kernel.Write{Pos: x.pos, Map: c.of, Keys: c.keys, Value: asStored(v.typ, v.leaves[i])})
	}
	defined := term.True
	if v.defined != nil {
		defined = v.defined[0]
	}
	x.markScalar(o, v.typ, at, defined)
}

// mirror updates another view of a scalar that is stored: exactly between integers, and otherwise to anything.
func (x *expander) mirror(v value, other view, at address) {
	m, own := x.memory, viewOf(v.typ)
	var writes []cellWrite
	switch {
	case !own.isInteger() || !other.isInteger() || other == viewBool:
		for _, cells := range m.maps(other) {
			region := kernel.Region{Map: cells, Cells: overlapping(at, term.IntLit(v.typ.Size), other.width())}
			x.emit(&kernel.Fill{Pos: x.pos, Region: region, Silent: true})
		}
	case other.width() <= own.width():
		writes = m.narrowed(own, other, at, v.leaf())
	default:
		writes = []cellWrite{m.widened(own, other, at, v.leaf())}
	}
	for _, w := range writes {
		x.emit(&kernel.Write{Pos: x.pos, Map: w.of, Keys: w.keys, Value: w.value, Silent: true})
	}
}

// narrowed cuts an integer into the cells of a view that is no wider, low end first.
func (m *memory) narrowed(wide, narrow view, at address, n *term.Term) []cellWrite {
	var writes []cellWrite
	for offset := int64(0); offset < wide.width(); offset += narrow.width() {
		keys := []*term.Term{at.Block, cellIndex(narrow, shifted(at, offset))}
		writes = append(writes, cellWrite{cell{m.maps(narrow)[0], keys}, wrap(narrow.sort(), term.Div(n, twoTo(int(8*offset))))})
	}
	return writes
}

// agreesWithBytes says that a cell of an integer view is made of the bytes that it covers.
func (m *memory) agreesWithBytes(wide view, block, index *term.Term) *term.Term {
	at := address{Block: block, Offset: term.Mul(term.IntLit(wide.width()), index)}
	var parts []*term.Term
	for offset := range wide.width() {
		part := term.Select(m.maps(viewByte)[0], block, plus(at.Offset, offset))
		if offset < wide.width()-1 {
			part = term.Wrap(term.MachineInt(8, false), part)
		}
		parts = append(parts, term.Mul(twoTo(int(8*offset)), part))
	}
	return term.Eq(term.Select(m.maps(wide)[0], block, index), term.Add(parts...))
}

// widened puts an integer into the cell of a wider view that holds it.
func (m *memory) widened(narrow, wide view, at address, n *term.Term) cellWrite {
	c := cell{m.maps(wide)[0], []*term.Term{at.Block, cellIndex(wide, at)}}
	unsigned, position := term.MachineInt(int(8*narrow.width()), false), term.Mod(at.Offset, term.IntLit(wide.width()))
	var merged *term.Term
	for offset := wide.width() - narrow.width(); offset >= 0; offset -= narrow.width() {
		weight := twoTo(int(8 * offset))
		change := term.Sub(wrap(unsigned, n), wrap(unsigned, term.Div(c.read(), weight)))
		if here := term.Add(c.read(), term.Mul(weight, change)); merged == nil {
			merged = here
		} else {
			merged = term.Ite(term.Eq(position, term.IntLit(offset)), here, merged)
		}
	}
	return cellWrite{c, term.Wrap(wide.sort(), merged)}
}

func (x *expander) expandCopy(s *pendingCopy) {
	m, own, size := x.memory, x.types.shape(s.to.typ).views, term.IntLit(s.to.typ.Size)
	all := own | x.mirrorsAt(s.to, own)
	to := address{Block: x.steady(s.to.at.Block, all), Offset: x.steady(s.to.at.Offset, all)}
	from := address{Block: x.steady(s.from.Block, all), Offset: x.steady(s.from.Offset, all)}
	source := func(cells *term.Term, width int64) *term.Term {
		distance := term.Sub(term.Div(from.Offset, term.IntLit(width)), term.Div(to.Offset, term.IntLit(width)))
		return term.Select(cells, from.Block, term.Add(anyIndex(), distance))
	}
	for v := range all.all() {
		for _, cells := range m.maps(v) {
			fill := &kernel.Fill{Pos: x.pos, Region: kernel.Region{Map: cells, Cells: overlapping(to, size, v.width())}, Silent: !own.has(v)}
			if own.has(v) || v == viewByte && (s.source == nil || s.source.escapes || s.source.static != nil) {
				fill.Values = overCells(source(cells, v.width()))
			}
			x.emit(fill)
		}
	}
	if x.isTracked(s.to.object) {
		defined := term.True
		if x.isTracked(s.source) {
			defined = source(m.initialized, 1)
			if s.source == nil {
				defined = term.Or(m.untracked(from.Block), defined)
			}
		}
		x.copyMarks(overlapping(to, size, 1), overCells(defined))
	}
}
