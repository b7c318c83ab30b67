package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// handover says what a body reads through its pointer parameters before it has written there.
// Its own proof takes such memory to be initialised, so its callers must see to that.
type handover struct {
	offsets map[*term.Term]*term.Term // of each pointer parameter, by its block
	written map[address]bool
	// filled holds the blocks that it has written at a variable place.
	filled map[*term.Term]bool
	// stored are the scalars that it writes at a fixed place.
	stored []extent
	// always holds the blocks that it writes before it can branch.
	always map[*term.Term]bool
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
				h = handover{offsets: map[*term.Term]*term.Term{}, written: map[address]bool{}, filled: map[*term.Term]bool{}, scanned: map[*term.Term]bool{}, always: map[*term.Term]bool{}}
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

func (h *handover) write(ts *types, t *ctype, at address, surely bool) {
	if behind, fixed := h.locate(at); behind && !fixed {
		h.filled[at.Block] = true
	} else if behind {
		h.always[at.Block] = h.always[at.Block] || surely
		for _, s := range ts.slots(t) {
			h.written[shifted(at, s.offset)] = true
			h.stored = append(h.stored, extent{s.typ, shifted(at, s.offset), term.IntLit(s.typ.Size)})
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

// storedIn returns the bytes of a block that the body writes, if all are at fixed places. Otherwise it returns nil.
func (h *handover) storedIn(block *term.Term) *term.Term {
	var parts []*term.Term
	for _, e := range h.stored {
		if e.at.Block == block {
			parts = append(parts, overlapping(e.at, e.size, 1).Args[0])
		}
	}
	if parts == nil || h.filled[block] {
		return nil
	}
	return term.Bind([]*term.Sort{term.Int, term.Int}, term.Or(parts...))
}

// mayWrite reports whether the function's frame may cover what a parameter points to, given its block.
func (fn *function) mayWrite(block *term.Term) bool {
	if fn.frame == nil {
		return true
	}
	for _, span := range fn.frame.Spans {
		if mentions(span.Cells(1), block) {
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

// handOver checks that what a callee with a contract reads is initialised.
// It returns what marks, after the call, the memory that the callee has initialised.
func (x *expander) handOver(call *pendingCall) (afterwards func()) {
	callee := call.callee
	if callee.proc.Inline || !x.fn.tracksPointers && !slices.ContainsFunc(call.lent, hasFlag) {
		return func() {}
	}
	var needed []*term.Term
	for i, param := range callee.params {
		if !isPointer(param.typ) {
			continue
		}
		block := param.leaves[0]
		reads := slices.DeleteFunc(slices.Clone(callee.handover.reads), func(e extent) bool { return e.at.Block != block })
		scans := callee.scans(block, map[*function]bool{})
		if o := call.lent[i]; !hasFlag(o) {
			needed = append(needed, x.initializedFor(callee, block, reads, scans, call.inCaller("")))
		} else if len(reads) > 0 || scans {
			x.suspect(KindUninitialized, o.flags[0], o.name+" is initialised, since "+callee.name+" may read it")
		}
	}
	x.suspect(KindUninitialized, term.And(needed...), "what "+callee.name+" may read is initialised")
	before := ""
	if x.fn.tracksPointers || len(callee.notes) > 0 {
		before = x.names.fresh("call")
		x.emit(&kernel.Mark{Pos: x.pos, Label: before})
		if len(call.Results) == 0 {
			call.Results = x.temporary(callee.result.typ).leaves
		}
	}
	return func() { x.takeBack(call, before) }
}

func hasFlag(o *object) bool { return o != nil && o.flags != nil }

// inCaller returns what restates a term of the callee's contract for the caller, which has a snapshot before the call.
func (call *pendingCall) inCaller(before string) func(*term.Term) *term.Term {
	proc := call.callee.proc
	return term.Replacer(func(t *term.Term) *term.Term {
		if t.Op != term.OpState {
			return nil
		}
		t, label := kernel.Snapshot(t)
		if i := slices.Index(proc.Params, t); i >= 0 {
			return call.Args[i]
		} else if i := slices.Index(proc.Results, t); i >= 0 {
			return call.Results[i]
		} else if label != "" && before != "" {
			return kernel.At(before, t)
		}
		return t
	}, term.Rebuild)
}

// takeBack marks what a callee has initialised: surely if its contract or body says so, and otherwise perhaps.
func (x *expander) takeBack(call *pendingCall, before string) {
	callee, inCaller := call.callee, call.inCaller(before)
	when := func(block *term.Term) *term.Term {
		cond := inCaller(callee.initializes(block))
		if cond != term.True {
			cond = term.Or(cond, x.openChoice("written"))
		}
		for _, target := range call.targets {
			if target.proc.Inline { // it marks what it writes itself
				cond = term.And(cond, term.Ne(call.Selector, target.static().block))
			}
		}
		return cond
	}
	mark := func(cond, cells *term.Term) {
		if stmts := x.nested(func() { x.markBytes(cells, overCells(term.True)) }); cond == term.True {
			x.emit(stmts...)
		} else {
			x.branch(cond, stmts, nil)
		}
	}
	for i, arg := range slices.Concat(call.args, call.extra) {
		var block *term.Term
		if i < len(call.args) && isPointer(arg.typ) {
			block = callee.params[i].leaves[0]
		}
		switch o := call.lent[i]; {
		case !isPointer(arg.typ) || callee.frame != nil && (block == nil || !callee.mayWrite(block)):
		case hasFlag(o):
			x.assign(o.flags[0], term.Or(o.flags[0], when(block)))
		case callee.frame != nil || !x.fn.tracksPointers:
		case x.types.shape(arg.typ.Elem).views.has(viewPointer):
			mark(when(block), overCells(term.True))
		default:
			mark(when(block), wholeBlock(kernel.At(before, arg.leaves[0])))
		}
	}
	if callee.frame == nil || !x.fn.tracksPointers {
		return
	}
	for _, span := range callee.frame.Spans {
		var block *term.Term
		for _, param := range callee.params {
			if isPointer(param.typ) && mentions(span.Cells(1), param.leaves[0]) {
				block = param.leaves[0]
			}
		}
		cond, all := when(block), inCaller(kernel.At(kernel.Pre, span.Cells(1)))
		if members := callee.handover.storedIn(block); isRecord(span.Type) && members != nil {
			mark(cond, inCaller(members))
			cond = x.openChoice("written")
		}
		mark(cond, all)
	}
}

// initializes says when a call gives values to what it assigns through a parameter, whose block may be nil.
// Where its postcondition speaks of that memory, it does so just where that speaks.
func (fn *function) initializes(block *term.Term) *term.Term {
	if block == nil || len(fn.notes) == 0 || fn.handover.always[block] {
		return term.True
	}
	var options []*term.Term
	spoken := false
	for _, clause := range fn.proc.Contract.Ensures {
		if fn.readsOnExit(clause.Cond, block) {
			options, spoken = append(options, fn.speaksOf(clause.Cond, block)), true
		}
	}
	if !spoken {
		return term.BoolLit(!fn.proc.HasBody || fn.handover.filled[block])
	}
	return term.Or(options...)
}

func mentions(t, variable *term.Term) bool {
	return term.Contains(t, variable) || term.Contains(t, kernel.At(kernel.Pre, variable))
}

func (fn *function) readsOnExit(t, block *term.Term) bool {
	return mentions(t, block) && slices.ContainsFunc(term.Collect(term.OpState, t), func(v *term.Term) bool {
		_, isData := fn.unit.memory.viewNamed[v]
		return isData
	})
}

// speaksOf returns the condition under which a postcondition constrains the new contents of a block.
func (fn *function) speaksOf(t, block *term.Term) *term.Term {
	guarded := func(guard, part *term.Term) *term.Term {
		if !guard.IsClosed() {
			guard = term.True
		}
		return term.And(guard, fn.speaksOf(part, block))
	}
	var options []*term.Term
	switch {
	case !fn.readsOnExit(t, block):
	case t.Op == term.OpForall:
		return fn.speaksOf(t.Args[0].Args[0], block)
	case t.Op == term.OpImplies:
		return term.Or(fn.speaksOf(t.Args[0], block), guarded(t.Args[0], t.Args[1]))
	case t.Op == term.OpIte && t.Sort == term.Bool:
		return term.Or(guarded(t.Args[0], t.Args[1]), guarded(term.Not(t.Args[0]), t.Args[2]))
	case t.Op == term.OpAnd || t.Op == term.OpOr:
		silent := slices.DeleteFunc(slices.Clone(t.Args), func(arg *term.Term) bool { return t.Op == term.OpAnd || fn.readsOnExit(arg, block) })
		for _, arg := range t.Args {
			options = append(options, guarded(term.Not(term.Or(silent...)), arg))
		}
	default:
		return term.BoolLit(t.Op != term.OpEq || kernel.At(kernel.Pre, t.Args[0]) != kernel.At(kernel.Pre, t.Args[1]))
	}
	return term.Or(options...)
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
