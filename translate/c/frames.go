package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// frame is a written assigns clause, which gets its regions when the program is linked.
type frame struct {
	acsl.Assigns
	// others are those of further contracts of the same function, all of which hold.
	others []*frame
}

// newFrame returns nil if no frame is written or it admits everything, since it is then inferred.
func (t *translator) newFrame(uses *footprint, assigns acsl.Assigns) *frame {
	if assigns.Frame == nil || assigns.Frame.Everything {
		return nil
	}
	for _, span := range assigns.Spans {
		uses.writes |= t.spanViews(span)
		t.noteTerms(uses, span.Cells(1))
		if span.BitField != nil {
			t.memory.bitStores = term.State("V.bits", term.MapOf(term.Bool, term.Int, term.Int))
		}
	}
	return &frame{Assigns: assigns}
}

func (t *translator) spanViews(span acsl.Span) viewSet {
	if shape := t.types.shape(span.Type); shape.views != 0 {
		return shape.views
	}
	return viewByte.set()
}

// regions lists the cells of a frame in each view that fn's callers and callees use. Those that
// fn's own stores can reach are active, and the rest only follow them.
func (fn *function) regions(f *frame) []kernel.Region {
	t := fn.unit.translator
	regions := slices.Clone(f.Frame.Regions)
	for _, span := range f.Spans {
		if t.memory.bitStores != nil {
			regions = append(regions, kernel.Region{Map: t.memory.bitStores, Cells: bitFieldsIn(span), Hidden: true})
		}
		own := t.spanViews(span)
		if span.Anywhere {
			own |= fn.visible.reads | fn.reached.writes
		}
		var shared viewSet
		for v := range own.all() {
			shared |= fn.visible.puns.of(v)
		}
		for v := range (own | shared&(fn.visible.reads|fn.reached.writes)).all() {
			active := own.has(v) || fn.reached.writes.has(v) && (v == viewByte || fn.reached.puns[v]&own != 0)
			cells := span.Cells(v.width())
			for _, m := range t.memory.maps(v) {
				regions = append(regions, kernel.Region{Map: m, Cells: cells, Passive: !active, Hidden: !own.has(v)})
			}
		}
	}
	for _, other := range f.others {
		regions = intersection(regions, fn.regions(other))
	}
	return regions
}

// widestUnit is the most bits in the unit of a bit-field.
const widestUnit = 128

// bitKey tells apart the bit-fields of a block, which the cells of their units do not.
func bitKey(unitOffset *term.Term, firstBit int) *term.Term {
	return plus(term.Mul(term.IntLit(widestUnit), unitOffset), int64(firstBit))
}

// bitFieldsIn returns the keys of the bit-fields that a span covers.
func bitFieldsIn(span acsl.Span) *term.Term {
	width := term.IntLit(widestUnit)
	covered := term.Open(span.Cells(1), []*term.Term{anyBlock(), term.Div(anyIndex(), width)}, term.Rebuild)
	if span.BitField != nil {
		covered = term.And(covered, term.Eq(term.Mod(anyIndex(), width), term.IntLit(int64(span.BitField.BitOffset))))
	}
	return overCells(covered)
}

func intersection(these, those []kernel.Region) []kernel.Region {
	var common []kernel.Region
	for _, a := range these {
		for _, b := range those {
			if a.Map != b.Map {
				continue
			}
			cells := a.Cells
			if b.Cells != cells {
				cells = term.Bind(cells.Sort.Keys, term.And(cells.Args[0], b.Cells.Args[0]))
			}
			common = append(common, kernel.Region{Map: a.Map, Cells: cells, Passive: a.Passive || b.Passive, Hidden: a.Hidden || b.Hidden})
		}
	}
	return common
}

// openFrame is what a function of which nothing is known may write: all that a pointer can reach.
func (t *translator) openFrame(at kernel.Pos, views viewSet) *kernel.Frame {
	frame := &kernel.Frame{Pos: at}
	blocks := []*term.Term{term.Le(term.IntLit(Plain), term.Select(t.memory.storage, anyBlock()))}
	for _, s := range t.secluded {
		blocks = append(blocks, term.Eq(anyBlock(), s.block)) // by calling back into the program
	}
	reachable := overCells(term.Or(blocks...))
	for v := range (views | viewInt.set()).all() {
		for _, m := range t.memory.maps(v) {
			frame.Regions = append(frame.Regions, kernel.Region{Map: m, Cells: reachable})
		}
	}
	for _, model := range t.theory.Globals {
		if model.Sort.Kind == term.KindMap {
			frame.Regions = append(frame.Regions, kernel.Whole(model))
		}
	}
	return frame
}

// allowFrees lets a procedure free the heap blocks of a set, and change the storage of no other.
func (m *memory) allowFrees(contract *kernel.Contract, blocks *term.Term) {
	block := []*term.Term{anyBlock()}
	listed := term.And(term.Open(blocks, block, term.Rebuild), m.stores(anyBlock(), Heap))
	contract.Frame.Regions = append(contract.Frame.Regions, kernel.Region{Map: m.storage, Cells: term.Lambda(block, listed)})
	kept := term.Implies(kernel.At(kernel.Pre, listed), term.Or(m.stores(anyBlock(), Dead), m.stores(anyBlock(), Heap)))
	contract.Ensures = append(contract.Ensures, admitted(contract.Pos, term.Forall(block, kept)))
}

// admitted is a clause that holds by the meaning of C, and so is no assumption to report.
func admitted(at kernel.Pos, cond *term.Term) kernel.Clause {
	return kernel.Clause{Pos: at, Kind: kernel.KindAssertion, Cond: cond, Mode: kernel.Admitted}
}
