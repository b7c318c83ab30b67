package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// Copying a struct that is only partly initialised is no fault, but reading such a part of the
// copy is. So a struct's value carries a truth value for each leaf, wherever it goes.

// partials is what a body does with such values.
type partials struct {
	// hasPartial says that it, or a callee, has a struct that may be partly initialised.
	hasPartial bool
	// readParams are the leaves of its struct parameters that it reads as scalars.
	readParams map[*term.Term]bool
	// resultFlags are further results of an inlined function, one for each leaf of its struct.
	resultFlags []*term.Term
}

// pendingResult says which leaves of the struct that is being returned are initialised. Nil is all.
type pendingResult struct {
	kernel.Pos
	defined []*term.Term
}

func holdsRecords(t *ctype) bool {
	return isRecord(t) || t.Kind == acsl.KindArray && holdsRecords(t.Elem)
}

func (b *builder) newFlags(count int) []*term.Term {
	flags := make([]*term.Term, count)
	for i := range flags {
		flags[i] = b.flag(b.names.fresh("tmp"))
	}
	return flags
}

// setFlags takes nil for values that are all true.
func (b *builder) setFlags(flags, values []*term.Term) {
	for i, flag := range flags {
		if values != nil {
			b.assign(flag, values[i])
		} else {
			b.assign(flag, term.True)
		}
	}
}

// loadDefinedness completes the value of a struct that is read from a place.
func (b *builder) loadDefinedness(p place, v *value) {
	if p.object != nil {
		v.defined, v.partial = b.flagsOf(p), p.object.partial
		return
	}
	v.defined, v.partial = b.newFlags(int(b.types.shape(p.typ).leaves)), b.fn.hasPartial
	b.emit(&pendingRead{Pos: b.pos, from: p, guard: term.False, into: v.defined})
}

// receivePartial makes ready a variable for a value that may be partly initialised. Nil stands for any that a pointer may lead to.
func (b *builder) receivePartial(o *object) {
	for local := b.live; o == nil && local != nil; local = local.outer {
		if local.escapes && holdsRecords(local.typ) {
			b.receivePartial(local)
		}
	}
	if o != nil && o.static == nil {
		o.partial = true
		b.unsetBypassed(o)
	}
}

// noteCopy passes on the state of a local that a routine such as memcpy copies to another.
func (b *builder) noteCopy(call *pendingCall) {
	local := func(arg value) *object {
		o := b.live
		for o != nil && o.block != arg.leaves[0] {
			o = o.outer
		}
		return o
	}
	if call.callee.copied() != nil {
		if from := local(call.args[1]); from != nil && from.partial {
			b.receivePartial(local(call.args[0]))
		}
	}
}

// noteParamRead records that a scalar is read, if it is part of a struct that was passed by value.
func (b *builder) noteParamRead(p place) {
	o := p.object
	if o == nil || o.declarator == nil || !o.declarator.IsParam() || !isRecord(o.typ) {
		return
	}
	var leaf *term.Term
	if !p.inMemory() {
		leaf = o.leaves[p.firstLeaf]
	} else {
		for offset, part := range b.types.split(value{typ: o.typ, leaves: o.entry}) {
			if p.at.Offset == term.IntLit(offset) && sameRepresentation(part.typ, p.stored()) {
				leaf = part.leaf()
			}
		}
	}
	if b.fn.readParams == nil {
		b.fn.readParams = map[*term.Term]bool{}
	}
	b.fn.readParams[leaf] = true
}

// findPartialResults gives result flags to the inlined functions that need them.
func (t *translator) findPartialResults() {
	t.propagate(callersOf, func(callee, caller *function) bool { return raise(&caller.hasPartial, callee.hasPartial) })
	for _, fn := range t.functions.items {
		if fn.hasPartial && isRecord(fn.result.typ) && fn.inlined() && !fn.recursive && fn.declined == nil && !t.addressed.has[fn] {
			for range fn.result.leaves {
				fn.resultFlags = append(fn.resultFlags, term.State(fn.locals.fresh("defined"), term.Bool))
			}
			fn.proc.Results = slices.Concat(fn.proc.Results, fn.resultFlags)
		}
	}
}

// passStructs checks the structs that a call passes by value. It returns what sets the flags of its result afterwards.
func (x *expander) passStructs(call *pendingCall) (afterwards func()) {
	callee := call.callee
	for i, arg := range call.args {
		for j, defined := range arg.defined {
			if arg.partial && callee.declined == nil && callee.readParams[callee.params[i].leaves[j]] {
				x.suspect(KindUninitialized, defined, "what "+callee.name+" may read of its argument is initialised")
			}
		}
	}
	var defined []*term.Term
	if len(call.Results) > 0 {
		for range callee.resultFlags {
			defined = append(defined, x.variable("defined", term.Bool))
		}
		call.Results = slices.Concat(call.Results, defined)
	}
	return func() { x.setFlags(call.resultFlags, defined) }
}

// expandRead checks a scalar, or finds which leaves of a struct are initialised.
func (x *expander) expandRead(s *pendingRead) {
	if s.into == nil {
		x.require(KindUninitialized, "the value is initialised", term.Implies(s.guard, x.isInitialized(s.from.object, s.from.stored(), s.from.at)))
		if s.from.bitField != nil && x.isTracked(s.from.object) {
			piecewise, own := x.bitFieldMarks(s.from)
			x.suspect(KindUninitialized, term.Implies(term.And(s.guard, x.isWatched(s.from), piecewise.read()), own.read()), "the bit-field is initialised")
		}
		return
	}
	var defined []*term.Term
	for _, slot := range x.types.slots(s.from.typ) {
		mark := x.isInitialized(nil, slot.typ, shifted(s.from.at, slot.offset))
		defined = append(defined, slices.Repeat([]*term.Term{mark}, len(leafSorts(slot.typ)))...)
	}
	x.setFlags(s.into, defined)
}

// isWatched says that a place is in a local that the map of initialised bytes covers.
func (x *expander) isWatched(p place) *term.Term {
	if p.object != nil {
		return term.True
	}
	return term.Not(x.memory.untracked(p.at.Block))
}

// bitFieldMarks returns two cells of that map, at negative offsets, which no byte has.
// The first says that the unit got its first value from a store to one bit-field, and the second that this one was stored.
func (x *expander) bitFieldMarks(p place) (piecewise, own cell) {
	const perUnit = 1 + widestUnit
	key := func(n int64) cell {
		return cell{x.memory.initialized, []*term.Term{p.at.Block, plus(term.Mul(term.IntLit(-perUnit), p.at.Offset), -n)}}
	}
	return key(1), key(2 + int64(p.bitField.firstBit))
}

// markBitField comes before a store to a bit-field, which marks all of its unit.
func (x *expander) markBitField(p place) {
	if p.bitField == nil || !x.isTracked(p.object) {
		return
	}
	piecewise, own := x.bitFieldMarks(p)
	isFirst := term.Not(term.Select(x.memory.initialized, p.at.Block, p.at.Offset))
	x.emit(&kernel.Write{Pos: x.pos, Map: piecewise.of, Keys: piecewise.keys, Value: term.Or(piecewise.read(), isFirst), Silent: true},
		&kernel.Write{Pos: x.pos, Map: own.of, Keys: own.keys, Value: term.True, Silent: true})
}

// isPadding says that a byte of an object belongs to none of its members. Reading one is no fault.
func (ts *types) isPadding(t *ctype, offset *term.Term) *term.Term {
	if t.Kind == acsl.KindArray && t.Elem.Size > 0 {
		return ts.isPadding(t.Elem, term.Mod(offset, term.IntLit(t.Elem.Size)))
	}
	if !isRecord(t) {
		return term.False
	}
	var conds []*term.Term
	var end int64
	dense := true
	for _, m := range ts.record(t).members {
		size, inner := m.stored().Size, ts.isPadding(m.stored(), plus(offset, -m.offset))
		conds = append(conds, term.Implies(term.Between(term.IntLit(m.offset), offset, term.IntLit(m.offset+size-1)), inner))
		dense, end = dense && m.offset <= end && inner == term.False, max(end, m.offset+size)
	}
	if dense && end == t.Size {
		return term.False
	}
	return term.And(append(conds, term.Le(term.Zero, offset))...)
}
