package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Whether a local has a value is known in one of two ways. A scalar that is only
// named, or lent to callees with contracts, has a flag. Any other local in memory
// that starts with no value is tracked, in the map of initialised bytes.

func (t *translator) findTracking() {
	for _, fn := range t.functions.items {
		fn.tracksPointers = t.memory.asksInitialized
		walk(fn.stmts, func(stmt kernel.Stmt) {
			if birth, ok := stmt.(*pendingBirth); ok && birth.object != nil && birth.object.tracked {
				fn.tracksLocals, fn.tracksPointers = true, fn.tracksPointers || birth.object.escapes
			}
		})
		if uses := &fn.visible; fn.tracksLocals && ((uses.reads | uses.writes).has(viewByte) || uses.puns != aliasing{}) {
			t.bytewise = true
		}
	}
	t.propagate(calleesOf, func(caller, callee *function) bool {
		return callee.inlined() && raise(&callee.tracksPointers, caller.tracksPointers)
	})
}

func (fn *function) tracksObjects() bool { return fn.tracksLocals || fn.tracksPointers }

// isTracked reports whether accesses to an object, or through a pointer if it is nil, involve the map.
func (x *expander) isTracked(o *object) bool {
	if o == nil {
		return x.fn.tracksPointers
	}
	return o.tracked
}

// markedBytes lists the bytes that stand for a scalar: the first, or all where memory is also seen in other widths.
func (x *expander) markedBytes(scalar *ctype, at address) []address {
	bytes := []address{at}
	for offset := int64(1); x.bytewise && offset < scalar.Size; offset++ {
		bytes = append(bytes, shifted(at, offset))
	}
	return bytes
}

func (x *expander) markScalar(o *object, scalar *ctype, at address, defined *term.Term) {
	if !x.isTracked(o) {
		return
	}
	x.markings++
	for _, b := range x.markedBytes(scalar, at) {
		x.emit(&kernel.Write{Pos: x.pos, Map: x.memory.initialized, Keys: []*term.Term{b.Block, b.Offset}, Value: defined, Silent: true})
	}
}

func (x *expander) markBytes(cells, values *term.Term) {
	x.markings++
	x.emit(&kernel.Fill{Pos: x.pos, Region: kernel.Region{Map: x.memory.initialized, Cells: cells}, Values: values, Silent: true})
}

func (x *expander) isInitialized(o *object, scalar *ctype, at address) *term.Term {
	if !x.isTracked(o) {
		return term.True
	}
	var marks []*term.Term
	for _, b := range x.markedBytes(scalar, at) {
		marks = append(marks, term.Select(x.memory.initialized, b.Block, b.Offset))
	}
	if o != nil {
		return term.And(marks...)
	}
	return term.Or(x.memory.untracked(at.Block), term.And(marks...))
}

// handover says what a body reads through its pointer parameters before it has written there.
// Its own proof takes such memory to be initialised, so its callers must see to that.
type handover struct {
	offsets map[*term.Term]*term.Term // of each pointer parameter, by its block
	written map[address]bool
	// filled holds the blocks that it has written at a variable place.
	filled map[*term.Term]bool
	reads  []extent
	// scanned holds the blocks that it reads at a variable place.
	scanned map[*term.Term]bool
	passes  []passing
}

// passing is a parameter's block that goes on to a callee, as its leaf of some index.
type passing struct {
	block  *term.Term
	callee *function
	leaf   int
}

func newHandover(params []value) handover {
	var h handover
	for _, param := range params {
		if isPointer(param.typ) {
			if h.offsets == nil {
				h = handover{offsets: map[*term.Term]*term.Term{}, written: map[address]bool{}, filled: map[*term.Term]bool{}, scanned: map[*term.Term]bool{}}
			}
			h.offsets[param.leaves[0]] = param.leaves[1]
		}
	}
	return h
}

// locate reports whether an address is behind a parameter, and whether at a fixed distance.
func (h *handover) locate(at address) (behind, fixed bool) {
	base, _ := splitConstant(at.Offset)
	offset := h.offsets[at.Block]
	return offset != nil && !h.filled[at.Block], base == offset
}

func (h *handover) read(scalar *ctype, at address) {
	if behind, fixed := h.locate(at); behind && !fixed {
		h.scanned[at.Block] = true
	} else if behind && !h.written[at] {
		h.written[at], h.reads = true, append(h.reads, extent{typ: scalar, at: at})
	}
}

func (h *handover) write(ts *types, t *ctype, at address) {
	if behind, fixed := h.locate(at); behind && !fixed {
		h.filled[at.Block] = true
	} else if behind {
		for _, s := range ts.slots(t) {
			h.written[shifted(at, s.offset)] = true
		}
	}
}

func (h *handover) pass(at address, callee *function, leaf int) {
	if behind, _ := h.locate(at); behind {
		if !h.written[at] {
			h.passes = append(h.passes, passing{at.Block, callee, leaf})
		}
		h.filled[at.Block] = callee.mayWrite(callee.proc.Params[leaf])
	}
}

// mayWrite reports whether the function's frame may cover what a parameter points to, given its block.
func (fn *function) mayWrite(block *term.Term) bool {
	if fn.frame == nil {
		return true
	}
	for _, span := range fn.frame.Spans {
		if cells := span.Cells(1); term.Contains(cells, block) || term.Contains(cells, kernel.At(kernel.Pre, block)) {
			return true
		}
	}
	return false
}

// scans reports whether the function may read any part of what a parameter points to, before writing it.
func (fn *function) scans(block *term.Term, visiting map[*function]bool) bool {
	if !fn.proc.HasBody {
		i := slices.IndexFunc(fn.params, func(param value) bool { return isPointer(param.typ) && param.leaves[0] == block })
		return i >= 0 && isScalar(fn.params[i].typ.Elem) && (fn.pointsToConst(i) || !fn.mayWrite(block))
	}
	if visiting[fn] {
		return false
	}
	visiting[fn] = true
	return fn.handover.scanned[block] || slices.ContainsFunc(fn.handover.passes, func(p passing) bool {
		theirs := p.callee.proc.Params[p.leaf]
		return p.block == block && (p.callee.scans(theirs, visiting) ||
			slices.ContainsFunc(p.callee.handover.reads, func(e extent) bool { return e.at.Block == theirs }))
	})
}

func (fn *function) pointsToConst(param int) bool {
	native, ok := parameters(fn.native)[param].Type().Decay().(*cc.PointerType)
	if !ok {
		return false
	}
	isConst, _ := qualifiers(native.Elem())
	return isConst
}

// handOver checks that what a callee with a contract reads is initialised, and marks what it assigns.
func (x *expander) handOver(call *pendingCall) {
	callee := call.callee
	if callee.proc.Inline || !x.fn.tracksPointers && !slices.ContainsFunc(call.lent, func(o *object) bool { return o != nil && o.flags != nil }) {
		return
	}
	atCall := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op != term.OpState {
			return nil
		}
		t, _ = kernel.Snapshot(t)
		if i := slices.Index(callee.proc.Params, t); i >= 0 {
			return call.Args[i]
		}
		return t
	}, term.Rebuild)
	var needed, marked []*term.Term
	for i, param := range callee.params {
		if !isPointer(param.typ) {
			continue
		}
		block := param.leaves[0]
		reads := slices.DeleteFunc(slices.Clone(callee.handover.reads), func(e extent) bool { return e.at.Block != block })
		scans := callee.scans(block, map[*function]bool{})
		if o := call.lent[i]; o == nil || o.flags == nil {
			needed = append(needed, x.initializedFor(callee, block, reads, scans, atCall))
		} else if len(reads) > 0 || scans {
			x.suspect(o.flags[0], o.name+" is initialised, since "+callee.name+" may read it")
		}
	}
	x.suspect(term.And(needed...), "what "+callee.name+" may read is initialised")
	for i, arg := range slices.Concat(call.args, call.extra) {
		writes := isPointer(arg.typ) && (callee.frame == nil || i < len(call.args) && callee.mayWrite(callee.params[i].leaves[0]))
		if o := call.lent[i]; writes && o != nil && o.flags != nil {
			x.assign(o.flags[0], term.True)
		} else if writes && callee.frame == nil && x.types.shape(arg.typ.Elem).views.has(viewPointer) {
			marked = append(marked, overCells(term.True))
		} else if writes && callee.frame == nil {
			marked = append(marked, wholeBlock(arg.leaves[0]))
		}
	}
	if callee.frame != nil {
		for _, span := range callee.frame.Spans {
			marked = append(marked, atCall(span.Cells(1)))
		}
	}
	for _, cells := range marked {
		if x.fn.tracksPointers {
			x.markBytes(cells, overCells(term.True))
		}
	}
}

// initializedFor says that the memory which a callee reads through one parameter is initialised.
func (x *expander) initializedFor(callee *function, block *term.Term, reads []extent, scans bool, atCall func(*term.Term) *term.Term) *term.Term {
	var conds []*term.Term
	for _, e := range reads {
		at := address{Block: atCall(e.at.Block), Offset: atCall(e.at.Offset)}
		conds = append(conds, x.isInitialized(nil, e.typ, at))
	}
	for _, e := range callee.validated {
		if !scans || e.at.Block != block || term.Add(e.at.Offset, e.size).Has(term.OpSym) || e.typ.Size == 0 || x.types.shape(e.typ).scalars > maxScalars {
			continue
		}
		distance := term.Mul(term.IntLit(e.typ.Size), anyIndex())
		at := address{Block: atCall(block), Offset: term.Add(atCall(e.at.Offset), distance)}
		var each []*term.Term
		for _, s := range x.types.slots(e.typ) {
			each = append(each, x.isInitialized(nil, s.typ, shifted(at, s.offset)))
		}
		inRange := term.And(term.Le(term.Zero, anyIndex()), term.Lt(distance, atCall(e.size)))
		conds = append(conds, term.Forall([]*term.Term{anyIndex()}, term.Implies(inRange, term.And(each...))))
	}
	return term.And(conds...)
}

// suspect raises an obligation that a proof needs, though a run that breaks it may be harmless:
// the callee need not read on every path. No run can be shown to fail it.
func (x *expander) suspect(cond *term.Term, text string) {
	if cond != term.True {
		unread := x.variable("unread", term.Bool)
		x.emit(&kernel.Havoc{Pos: x.pos, Vars: []*term.Term{unread}})
		x.require(KindUninitialized, text, term.Or(unread, cond))
	}
}
