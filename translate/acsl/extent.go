package acsl

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// extent is a set of bytes in C memory: for each value of vars, runs of equal length at equal steps.
// The linear ranges of a comprehension are folded into the runs, and only the others remain in vars.
type extent struct {
	vars  []variable
	guard *term.Term
	// filled says that no folded range is empty.
	filled *term.Term
	block  *term.Term
	// start is the offset of the first byte, and end that of the byte after the last. Either is nil if it is open.
	start, end *term.Term
	// run and step are nil if the bytes are contiguous.
	run, step *term.Term
	folded    int
	// isTiled says that one range is folded, whose objects touch and do not overlap.
	isTiled bool
}

// extentOf returns the bytes of the objects of a size that lie at the addresses of a comprehension.
func extentOf(m member, at Address, size *term.Term) extent {
	e := extent{vars: m.vars, guard: m.guard, filled: term.True, block: at.Block, start: at.Offset, end: term.Add(at.Offset, size)}
	for length := size; e.step == nil && e.start != nil && e.end != nil; e.folded++ {
		i, step, base := e.finestRange()
		if i < 0 {
			break
		}
		v := e.vars[i]
		contiguous := length.IsNumber() && step.Num.Cmp(length.Num) <= 0
		if !contiguous && (v.lo == nil || v.hi == nil) {
			break
		}
		e.vars, e.start, e.end = slices.Delete(slices.Clone(e.vars), i, i+1), nil, nil
		if v.lo != nil {
			e.start = term.Add(base, term.Mul(step, v.lo))
		}
		if v.hi != nil {
			e.end = term.Add(base, term.Mul(step, v.hi), length)
		}
		e.isTiled = e.folded == 0 && step == size
		if !contiguous {
			e.run, e.step = length, step
		}
		if v.lo != nil && v.hi != nil {
			e.filled = term.And(e.filled, term.Le(v.lo, v.hi))
			length = term.Add(term.Mul(step, term.Sub(v.hi, v.lo)), length)
		}
	}
	return e
}

// finestRange finds the variable with the least constant step among those that only move the start.
// The start is then base + step*variable. The index is negative if there is none.
func (e extent) finestRange() (index int, step, base *term.Term) {
	index = -1
	for i, v := range e.vars {
		alone := e.vars[i : i+1]
		if v.sym.Sort.Kind != term.KindInt || mentions(e.block, alone) || mentions(e.guard, alone) || mentions(e.filled, alone) ||
			mentions(v.lo, e.vars) || mentions(v.hi, e.vars) ||
			slices.ContainsFunc(e.vars, func(w variable) bool { return mentions(w.lo, alone) || mentions(w.hi, alone) }) {
			continue
		}
		factor, rest, isLinear := linear(e.start, v.sym)
		if isLinear && factor.IsNumber() && factor.Num.Sign() > 0 && (index < 0 || factor.Num.Cmp(step.Num) < 0) {
			index, step, base = i, factor, rest
		}
	}
	return index, step, base
}

// hitsRun says that bytes which overlap the hull of e, and whose length and last offset are given, overlap a run.
func (e extent) hitsRun(last, length *term.Term) *term.Term {
	if e.step == nil {
		return term.True
	}
	return term.Lt(term.Mod(term.Sub(last, e.start), e.step), term.Add(e.run, length, term.IntLit(-1)))
}

// Span is a set of objects of one type in C memory.
type Span struct {
	Type *Type
	// Anywhere says that the objects may hold scalars of any type, whatever Type says.
	Anywhere bool
	// BitField is set if the objects are the units that hold one.
	BitField *Field

	cells func(width int64, block, index *term.Term) *term.Term
}

// Cells returns the [kernel.Region] cells that overlap s, in a map keyed by block and by offset div width.
func (s Span) Cells(width int64) *term.Term {
	block, index := term.Sym("acsl.block", term.Int), term.Sym("acsl.index", term.Int)
	return term.Lambda([]*term.Term{block, index}, s.cells(width, block, index))
}

func spanOf(at kernel.Pos, m member) Span {
	t := m.elem.Type
	if m.elem.bitField != nil {
		t = m.elem.bitField.Unit // a store rewrites the whole unit
	}
	if t.Kind == KindArray && t.Len < 0 {
		fail(at, "an array of unknown length needs a range")
	}
	// An incomplete struct may hold anything, and reach to the end of its block.
	isIncomplete := t.Size <= 0 && (t.Kind == KindStruct || t.Kind == KindUnion)
	e := extent{vars: m.vars, guard: m.guard, filled: term.True, block: m.elem.Address.Block, start: m.elem.Address.Offset}
	if !isIncomplete {
		e = extentOf(m, *m.elem.Address, sizeOf(at, t))
	}
	return Span{Type: t, Anywhere: isIncomplete, BitField: m.elem.bitField, cells: func(width int64, block, index *term.Term) *term.Term {
		// Valid objects are aligned, so the last cell is that of the last aligned unit, which a store would use too.
		w := term.IntLit(width)
		unit := term.Number(term.Int, term.N(t.alignment()).GCD(w.Num))
		cell := variable{sym: index}
		if e.start != nil {
			cell.lo = term.Div(e.start, w)
		}
		if e.end != nil {
			cell.hi = term.Div(term.Sub(e.end, unit), w)
		}
		within, filled := cell.inBounds(), e.filled
		switch {
		case e.folded == 0 && t.Size == width && unit == w:
			within = term.Eq(index, cell.lo)
		case e.isTiled && unit == w && t.Size == width:
			filled = term.True // the bounds of an empty range cross
		}
		if e.step != nil {
			aligned := e
			aligned.start = term.Mul(unit, term.Div(e.start, unit))
			within = term.And(within, aligned.hitsRun(term.Add(term.Mul(w, index), term.IntLit(width-1)), w))
		}
		return exists(e.vars, term.And(e.guard, filled, term.Eq(block, e.block), within))
	}}
}

// pointees returns the objects that a pointer or a set of pointers points to.
func (l *lowering) pointees(n *node, what string) []member {
	l.memory(n.Pos, what)
	pointed := slices.Clone(l.lower(n).members())
	for i, m := range pointed {
		pointer := l.load(n.Pos, m.elem)
		if pointer.Type.Kind == KindNull {
			pointer = l.cast(n.Pos, pointer, PointerTo(Void))
		}
		if pointer.Type.Kind != KindPointer {
			fail(n.Pos, "%s needs a pointer, not %s", what, pointer.Type)
		}
		pointed[i].elem = inMemory(pointer.Type.Elem, pointer.target())
	}
	return pointed
}

// bytesOf returns the bytes of the objects of a comprehension. An object of unknown size has at least one.
func bytesOf(m member) (extent, *term.Term) {
	size := term.IntLit(max(m.elem.Type.Size, 1))
	return extentOf(m, *m.elem.Address, size), size
}

// valid lowers \valid and \valid_read. A block has no holes, so the hull of a range stands for it.
func (l *lowering) valid(n *node, what, label string) *term.Term {
	var all []*term.Term
	for _, m := range l.pointees(n, what) {
		e, size := bytesOf(m)
		claim := term.False
		if e.start != nil && e.end != nil {
			if e.folded > 0 {
				size = term.Sub(e.end, e.start)
			}
			claim = l.validAt(label, m.elem.Type, Address{e.block, e.start}, size, what == `\valid`)
		}
		all = append(all, forAll(e.vars, term.And(e.guard, e.filled), claim))
	}
	return term.And(all...)
}

func (l *lowering) validAt(label string, t *Type, at Address, size *term.Term, write bool) *term.Term {
	return l.askAt(label, []*term.Term{at.Block, at.Offset, size}, func(args []*term.Term) *term.Term {
		return l.host.Memory.Valid(t, Address{args[0], args[1]}, args[2], write)
	})
}

// askAt puts a question to the host about the state at a label, with arguments from the state in force.
func (l *lowering) askAt(label string, args []*term.Term, ask func([]*term.Term) *term.Term) *term.Term {
	if label == "" || label == l.state {
		return ask(args)
	}
	return kernel.At(label, ask(mapEach(args, func(t *term.Term) *term.Term { return kernel.At(l.state, t) })))
}

func (l *lowering) initialized(n *node, label string) *term.Term {
	var all []*term.Term
	for _, m := range l.pointees(n, `\initialized`) {
		all = append(all, forAll(m.vars, m.guard, l.isInitialized(n.Pos, m.elem, label)))
	}
	return term.And(all...)
}

func (l *lowering) isInitialized(at kernel.Pos, v value, label string) *term.Term {
	if v.bitField != nil {
		v = v.inside(v.bitField.Unit, term.Zero)
	}
	switch v.Type.Kind {
	case KindArray:
		k := variable{l.fresh(term.Int), term.Zero, term.IntLit(v.Type.Len - 1)}
		return forAll([]variable{k}, term.True, l.isInitialized(at, l.element(at, v, k.sym), label))
	case KindStruct, KindUnion:
		var each []*term.Term
		for _, part := range l.parts(at, v) {
			each = append(each, l.isInitialized(at, part, label))
		}
		if v.Type.Kind == KindUnion {
			return term.Or(each...)
		}
		return term.And(each...)
	case KindVoid, KindFunction, KindOpaque:
		panic(declined(at, `\initialized of an object of type %s`, v.Type))
	default:
		return l.askAt(label, []*term.Term{v.Address.Block, v.Address.Offset}, func(args []*term.Term) *term.Term {
			return l.host.Memory.Initialized(v.Type, Address{args[0], args[1]})
		})
	}
}

func (l *lowering) separated(args []*node) *term.Term {
	var earlier []member
	var all []*term.Term
	for _, arg := range args {
		these := l.pointees(arg, `\separated`)
		for _, a := range earlier {
			for _, b := range these {
				l.spend(arg.Pos)
				all = append(all, disjoint(a, b))
			}
		}
		earlier = append(earlier, these...)
	}
	return term.And(all...)
}

// disjoint says that the objects of two comprehensions share no byte.
func disjoint(m, n member) *term.Term {
	a, _ := bytesOf(m)
	b, size := bytesOf(n)
	if b.step != nil && a.step == nil {
		return disjoint(n, m)
	}
	if a.step != nil && (b.step != nil || b.start == nil || b.end == nil) {
		b = extentOf(member{guard: n.guard}, *n.elem.Address, size)
		b.vars = n.vars
	}
	apart := []*term.Term{term.Ne(a.block, b.block)}
	if a.end != nil && b.start != nil {
		apart = append(apart, term.Le(a.end, b.start))
	}
	if b.end != nil && a.start != nil {
		apart = append(apart, term.Le(b.end, a.start))
	}
	if a.step != nil {
		apart = append(apart, term.Not(a.hitsRun(term.Sub(b.end, term.One), term.Sub(b.end, b.start))))
	}
	return forAll(slices.Concat(a.vars, b.vars), term.And(a.guard, a.filled, b.guard, b.filled), term.Or(apart...))
}
