package c

import (
	"math"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c/libc"
)

// handover is what a function's callers need in order to pass it locals that are not initialised.
//
// An assigns clause only permits a write. A cell is known to be initialised after a call if the body
// always writes it, or if the postcondition rules out some value for it: had the callee left the cell
// alone, it would have kept whatever value it had. A library's contract assigns just what is written.
type handover struct {
	// passesLocals says that a pointer in it may lead to a tracked local.
	passesLocals bool
	exposed      *exposure
	// promises are the postconditions of a user's contract, as they were written.
	promises []*term.Term
	// copies keeps the answer of copied, since completing the contract spells \bytes_copied out.
	copies []*term.Term
}

// notePromises must come before the contract is completed.
func (fn *function) notePromises() {
	if fn.proc.Contract == nil || fn.declined != nil {
		return
	}
	m, ensures := fn.unit.memory, fn.proc.Contract.Ensures
	for i, clause := range ensures {
		if len(fn.notes) > 0 && clause.Mode != kernel.CheckOnly {
			fn.promises = append(fn.promises, clause.Cond)
		}
		if m.asksInitialized {
			ensures[i].Cond = term.Substitute(clause.Cond, map[*term.Term]*term.Term{m.initialized: m.initializedForCallee()}, term.Rebuild)
		}
	}
}

// copied returns the operands of \bytes_copied, if the function is one of the C library that has it.
func (fn *function) copied() []*term.Term {
	if fn.isStandard() && fn.declined == nil && fn.copies == nil {
		for _, use := range term.Collect(term.OpApply, fn.proc.Contract.Terms()...) {
			if use.Name == bytesCopied {
				fn.copies = use.Args
			}
		}
	}
	return fn.copies
}

// initializedForCallee is the map of initialised bytes as a callee sees it: all that its caller has made is initialised.
func (m *memory) initializedForCallee() *term.Term {
	older := term.And(isNew(anyBlock()), term.Not(kernel.FreshSince(kernel.Pre, anyBlock())))
	return overCells(term.Or(older, term.Select(m.initialized, anyBlock(), anyIndex())))
}

// needsBytes reports whether a flag for a whole scalar is too coarse for what a callee does or says.
func (fn *function) needsBytes(param int) bool {
	if fn.isStandard() {
		return param < len(fn.params) && isPointer(fn.params[param].typ) && !isScalar(fn.params[param].typ.Elem)
	}
	return fn.unit.memory.asksInitialized && len(fn.notes) > 0
}

// handsOver reports whether a call in fn may pass on memory that is not initialised.
func (fn *function) handsOver(call *pendingCall) bool {
	return fn.tracksPointers || slices.ContainsFunc(call.lent, hasFlag)
}

func hasFlag(o *object) bool { return o != nil && o.flags != nil }

// handing is a call to one callee that is not inlined, under the condition that the call goes to it.
type handing struct {
	*expander
	call   *pendingCall
	callee *function
	chosen *term.Term
	before string // the snapshot before the call
}

// handOver checks that what a callee with a contract reads is initialised.
// It returns what marks, after the call, the memory that the callee has initialised.
func (x *expander) handOver(call *pendingCall) (afterwards func()) {
	if !x.fn.handsOver(call) {
		return func() {}
	}
	var all []*handing
	for _, callee := range append([]*function{call.callee}, call.targets...) {
		chosen := term.Not(call.selectsTarget())
		if callee != call.callee {
			chosen = term.Eq(call.Selector, callee.static().block)
		}
		if !callee.proc.Inline {
			all = append(all, &handing{expander: x, call: call, callee: callee, chosen: chosen})
		}
	}
	before := ""
	for _, h := range all {
		h.checkReads()
	}
	if slices.ContainsFunc(all, func(h *handing) bool { return x.fn.tracksPointers || len(h.callee.notes) > 0 }) {
		before = x.names.fresh("call")
		x.emit(&kernel.Mark{Pos: x.pos, Label: before})
		if len(call.Results) == 0 && len(call.callee.result.leaves) > 0 {
			call.Results = x.temporary(call.callee.result.typ).leaves
		}
	}
	return func() {
		for _, h := range all {
			h.before = before
			h.takeBack()
		}
	}
}

// inCaller restates a term of the callee's contract for the caller.
func (h *handing) inCaller(t *term.Term) *term.Term {
	proc := h.callee.proc
	return term.Replacer(func(t *term.Term) *term.Term {
		if t.Op != term.OpState {
			return nil
		}
		t, label := kernel.Snapshot(t)
		if i := slices.Index(proc.Params, t); i >= 0 {
			return h.call.Args[i]
		} else if i := slices.Index(proc.Results, t); i >= 0 {
			return h.call.Results[i]
		} else if label != "" && h.before != "" {
			return kernel.At(h.before, t)
		}
		return t
	}, term.Rebuild)(t)
}

func (h *handing) assume(reason string) {
	h.emit(&kernel.Assume{Pos: h.pos, Cond: term.True, Reason: reason})
}

func (h *handing) checkReads() {
	callee, exposed := h.callee, h.callee.exposure()
	var needed []*term.Term
	doubtful := exposed.doubtful
	for i, param := range callee.params {
		if !isPointer(param.typ) {
			continue
		}
		block := param.leaves[0]
		reads := slices.DeleteFunc(slices.Clone(exposed.reads), func(e extent) bool { return e.at.Block != block })
		if o := h.call.lent[i]; hasFlag(o) {
			if len(reads) > 0 || exposed.scanned[block] {
				h.suspect(KindUninitialized, o.flags[0], o.name+" is initialised, since "+callee.name+" may read it")
			}
			continue
		}
		for _, e := range reads {
			needed = append(needed, h.isInitialized(nil, e.typ, address{Block: h.inCaller(block), Offset: h.inCaller(e.at.Offset)}))
		}
		if exposed.scanned[block] && h.fn.tracksPointers {
			conds := h.scannedIsInitialized(param)
			needed, doubtful = append(needed, conds...), doubtful || conds == nil && callee.proc.HasBody
		}
	}
	h.suspect(KindUninitialized, term.Implies(h.chosen, term.And(needed...)), "what "+callee.name+" may read is initialised")
	if doubtful && h.fn.passesLocals {
		h.assume(callee.name + " reads no part of a caller's local before that is written")
	}
}

// scannedIsInitialized says so of the ranges behind a parameter that the contract calls valid, or of a string for the C library.
func (h *handing) scannedIsInitialized(param value) (conds []*term.Term) {
	block := h.inCaller(param.leaves[0])
	if h.callee.isStandard() && isByte(param.typ.Elem) {
		return []*term.Term{h.stringIsInitialized(param.typ.Elem, address{Block: block, Offset: h.inCaller(param.leaves[1])})}
	}
	if isRecord(param.typ.Elem) && h.types.shape(param.typ.Elem).rigid {
		return nil // an array in a struct is often a store that is only partly in use
	}
	for _, e := range h.callee.validated {
		end := term.Add(e.at.Offset, e.size)
		isOpen := end.Has(term.OpSym) || slices.ContainsFunc(h.callee.proc.Results, func(result *term.Term) bool { return term.Contains(end, result) })
		if e.at.Block != param.leaves[0] || isOpen || e.typ.Size == 0 || h.types.shape(e.typ).scalars > maxScalars {
			continue
		}
		distance := term.Mul(term.IntLit(e.typ.Size), anyIndex())
		at := address{Block: block, Offset: term.Add(h.inCaller(e.at.Offset), distance)}
		var each []*term.Term
		for _, s := range h.types.slots(e.typ) {
			each = append(each, h.isInitialized(nil, s.typ, shifted(at, s.offset)))
		}
		inRange := term.And(term.Le(term.Zero, anyIndex()), term.Lt(distance, h.inCaller(e.size)))
		conds = append(conds, term.Forall([]*term.Term{anyIndex()}, term.Implies(inRange, term.And(each...))))
	}
	return conds
}

// stringIsInitialized says so of the first character, and of each that follows an initialised one which is not zero.
func (h *handing) stringIsInitialized(char *ctype, start address) *term.Term {
	each := address{Block: start.Block, Offset: anyIndex()}
	goesOn := term.And(term.Between(start.Offset, each.Offset, plus(h.memory.BlockLength(each.Block), -2)),
		h.isInitialized(nil, char, each), term.Ne(h.memory.Load(char, each)[0], term.Zero))
	rest := term.Forall([]*term.Term{anyIndex()}, term.Implies(goesOn, h.isInitialized(nil, char, shifted(each, 1))))
	return term.Or(h.memory.untracked(start.Block), term.And(h.isInitialized(nil, char, start), rest))
}

// takeBack marks what the callee has initialised: surely where that is known, and otherwise perhaps.
func (h *handing) takeBack() {
	callee := h.callee
	if callee.frame != nil && len(callee.frame.Spans) == 0 {
		return
	}
	written := term.True
	if callee.standard == nil || callee.isStandard() && libc.WritesInPart(callee.name) {
		written = h.openChoice("written")
	}
	for i, o := range h.call.lent {
		if !hasFlag(o) || callee.frame != nil && (i >= len(callee.params) || !callee.mayWrite(callee.params[i].leaves[0])) {
			continue
		}
		known := written
		if written != term.True {
			known = term.Or(written, term.And(h.surelyWritten(o.start()), h.surelyWritten(shifted(o.start(), o.typ.Size-1))))
		}
		h.assign(o.flags[0], term.Or(o.flags[0], known))
	}
	if !h.fn.tracksPointers {
		return
	}
	each := address{Block: anyBlock(), Offset: anyIndex()}
	marks := term.Or(term.Select(h.memory.initialized, each.Block, each.Offset), written)
	mark := h.markBytes
	if callee.copied() != nil {
		mark, marks = h.copyMarks, h.copiedMarks(each, callee.copied())
	} else if written != term.True {
		marks = term.Or(marks, h.surelyWritten(each))
	}
	stmts := h.nested(func() {
		mark(h.frameBytes(), overCells(marks))
		if plain := h.plainlyWritten(each); plain != term.False {
			h.markBytes(overCells(plain), overCells(term.True)) // again, in a form that inference can follow round a loop
		}
	})
	if h.chosen == term.True {
		h.emit(stmts...)
	} else {
		h.branch(h.chosen, stmts, nil)
	}
}

// frameBytes returns the bytes that the callee may write.
func (h *handing) frameBytes() *term.Term {
	if h.callee.frame == nil {
		return overCells(term.And(isNew(anyBlock()), term.Le(term.IntLit(Plain), h.memory.storageOf(anyBlock()))))
	}
	var parts []*term.Term
	for _, span := range h.callee.frame.Spans {
		parts = append(parts, term.Open(h.inCaller(kernel.At(kernel.Pre, span.Cells(1))), []*term.Term{anyBlock(), anyIndex()}, term.Rebuild))
	}
	return overCells(term.Or(parts...))
}

// copiedMarks says that a byte of the target of a copy is as initialised as its source.
func (h *handing) copiedMarks(at address, operands []*term.Term) *term.Term {
	to, from := value{leaves: operands}.target(), value{leaves: operands[2:]}.target()
	block, distance := h.inCaller(from.Block), h.inCaller(term.Sub(from.Offset, to.Offset))
	return term.Or(h.memory.untracked(block), term.Select(h.memory.initialized, block, term.Add(at.Offset, distance)))
}

// plainlyWritten says that a byte is one that the body always writes, or that the postcondition equates with a value from before the call.
func (h *handing) plainlyWritten(at address) *term.Term {
	var reasons []*term.Term
	add := func(block, start *term.Term, size int64) {
		start = h.inCaller(start)
		reasons = append(reasons, term.And(term.Eq(at.Block, h.inCaller(block)), term.Between(start, at.Offset, plus(start, size-1))))
	}
	for _, e := range h.callee.exposure().writes {
		add(e.at.Block, e.at.Offset, e.typ.Size)
	}
	for _, part := range term.Conjuncts(term.And(h.callee.promises...)) {
		if part.Op != term.OpEq || part.Args[0].Op != term.OpSelect || part.Args[1].Has(term.OpSelect, term.OpApply) {
			continue
		}
		read := part.Args[0]
		isResult := func(t *term.Term) bool { return slices.Contains(h.callee.proc.Results, t) }
		if v, isData := h.memory.viewNamed[read.Args[0]]; isData && !slices.ContainsFunc(term.Collect(term.OpState, part), isResult) {
			add(read.Args[1], term.Mul(term.IntLit(v.width()), read.Args[2]), v.width())
		}
	}
	return term.Or(reasons...)
}

// surelyWritten says that the call has written a byte.
func (h *handing) surelyWritten(at address) *term.Term {
	reasons, exposed := []*term.Term{h.plainlyWritten(at)}, h.callee.exposure()
	m := h.memory
	for _, promise := range h.callee.promises {
		for _, cells := range term.Collect(term.OpState, promise) {
			if v, isData := m.viewNamed[cells]; isData {
				for _, witness := range witnesses(cells.Sort.Elem) {
					reasons = append(reasons, h.rulesOut(promise, cell{cells, []*term.Term{at.Block, cellIndex(v, at)}}, witness))
				}
			} else if cells == m.initialized && exposed.stores {
				// A proof of the body has taken the memory to be initialised all along.
				if h.callee.proc.HasBody && h.fn.passesLocals {
					h.assume(h.callee.name + ` writes all that its contract calls \initialized`)
				}
				reasons = append(reasons, h.rulesOut(promise, cell{cells, []*term.Term{at.Block, at.Offset}}, term.False))
			}
		}
	}
	return term.Or(reasons...)
}

// rulesOut says that a postcondition would be false, had a cell held some value before the call and after it.
func (h *handing) rulesOut(promise *term.Term, c cell, held *term.Term) *term.Term {
	old, now := kernel.At(h.before, c.of), c.of
	changed := map[*term.Term]*term.Term{old: term.Store(old, c.keys, held), now: term.Store(now, c.keys, held)}
	allSet := overCells(term.True)
	if changed[h.memory.initialized] = allSet; c.of == h.memory.initialized {
		changed[now] = term.Store(allSet, c.keys, held)
	}
	return term.Not(term.Substitute(h.inCaller(promise), changed, term.Rebuild))
}

// witnesses are values of a sort, one of which a postcondition that says anything of a cell is likely to rule out.
func witnesses(sort *term.Sort) []*term.Term {
	switch {
	case sort.Kind == term.KindFloat:
		return []*term.Term{term.FloatLit(sort, 0), term.FloatLit(sort, math.NaN())}
	case sort.Kind == term.KindReal:
		return []*term.Term{term.Number(sort, term.N(0)), term.Number(sort, term.TwoTo(64)), term.Number(sort, term.N(0).Sub(term.TwoTo(64)))}
	case sort.Lo != nil && sort.Hi != nil:
		// Cells are signed, so -1 is the greatest unsigned value.
		values := []*term.Term{term.Number(sort, *sort.Lo), term.IntLit(-1), term.Zero, term.Number(sort, *sort.Hi)}
		return slices.Compact(slices.DeleteFunc(values, func(v *term.Term) bool { return term.InRange(sort, v) != term.True }))
	}
	return []*term.Term{term.Zero, term.One}
}
