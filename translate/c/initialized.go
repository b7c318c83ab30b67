package c

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Whether a local has a value is known in one of two ways. A scalar that is only
// named, or lent to callees with contracts, has a flag. Any other local in memory
// that starts with no value is tracked, in the map of initialised bytes.

func (t *translator) findTracking() {
	t.findPartialResults()
	for _, fn := range t.functions.items {
		fn.notePromises()
		walk(fn.stmts, func(stmt kernel.Stmt) {
			if birth, ok := stmt.(*pendingBirth); ok && birth.object != nil && birth.object.tracked {
				fn.tracksLocals, fn.passesLocals = true, fn.passesLocals || birth.object.escapes
			}
		})
		if uses := &fn.visible; fn.tracksLocals && ((uses.reads | uses.writes).has(viewByte) || uses.puns != aliasing{}) {
			t.bytewise = true
		}
	}
	t.propagate(calleesOf, func(caller, callee *function) bool {
		return callee.inlined() && raise(&callee.passesLocals, caller.passesLocals)
	})
	for _, fn := range t.functions.items {
		fn.tracksPointers = fn.passesLocals || t.memory.asksInitialized
		for _, call := range fn.calls {
			for _, callee := range append([]*function{call.callee}, call.targets...) {
				if fn.handsOver(call) {
					callee.exposure()
				}
			}
		}
	}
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
	if x.markings++; defined != term.True {
		x.keepInitialized(term.Implies(term.And(x.isWatched(place{object: o, at: at}), term.Select(x.memory.initialized, at.Block, at.Offset)), defined))
	}
	for _, b := range x.markedBytes(scalar, at) {
		x.emit(&kernel.Write{Pos: x.pos, Map: x.memory.initialized, Keys: []*term.Term{b.Block, b.Offset}, Value: defined, Silent: true})
	}
}

// keepInitialized checks, inside a loop, what [expander.closeLoop] takes for granted: a store takes no value away.
func (x *expander) keepInitialized(cond *term.Term) {
	if len(x.opened) > 0 {
		x.suspect(KindUninitialized, cond, "in a loop, what is copied over an initialised part of a local is initialised")
	}
}

// copyMarks is markBytes for values that may be false.
func (x *expander) copyMarks(cells, values *term.Term) {
	keys := []*term.Term{anyBlock(), anyIndex()}
	wasSet := term.And(term.Open(cells, keys, term.Rebuild), term.Not(x.memory.untracked(anyBlock())), term.Select(x.memory.initialized, keys...))
	x.keepInitialized(term.Forall(keys, term.Implies(wasSet, term.Open(values, keys, term.Rebuild))))
	x.markBytes(cells, values)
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
