package c

import (
	"cmp"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Operands are evaluated from left to right, though C leaves their order open.
// That is sound only where the order does not matter, which this file checks.

// event is something that an expression does, whose order may matter.
type event struct {
	// site is the scalar that is read or written, if any.
	site   site
	writes bool
	// cells are the values of memory that is read, and stored the views that are written.
	cells  []*term.Term
	stored viewSet
	call   *pendingCall
	// conditional says that it may be skipped.
	conditional bool
}

// pendingOrder is the obligation that some calls do not disturb the operands beside them.
type pendingOrder struct {
	kernel.Pos
	start       string // the snapshot before the full expression
	left, right []event
	cond        *term.Term
}

func (b *builder) record(e event) {
	if b.events = append(b.events, e); e.writes || e.call != nil {
		b.lastDisturbance = len(b.events)
	}
}

// site is a scalar, with the name of the variable that it is part of, if any.
type site struct {
	scalarID
	name    string
	isLocal bool
}

// scalarID identifies a scalar by how it is spelt, so two that are equal are the same scalar. Others may be too.
type scalarID struct {
	object   *object // unless it is in memory
	leaf     int
	at       address
	bitField *member
}

func siteOf(p place) (s site) {
	switch {
	case !isScalar(p.typ) || p.value != nil:
		return s
	case p.inMemory():
		s.at, s.bitField = p.at, p.bitField
	default:
		s.object, s.leaf = p.object, p.firstLeaf
	}
	if p.object != nil {
		s.name, s.isLocal = p.object.name, p.object.static == nil
	}
	return s
}

// unordered runs later, which evaluates an operand beside those whose events start at since.
// It returns terms that have the values which earlier had before it.
func (b *builder) unordered(since int, earlier []*term.Term, later func()) []*term.Term {
	middle := len(b.events)
	kept := b.keeping(earlier, later)
	if b.lastDisturbance <= since || middle == since || middle == len(b.events) {
		return kept
	}
	left, right := b.events[since:middle], b.events[middle:]
	for _, e := range right {
		b.checkSequenced(e, left)
	}
	if isCall := func(e event) bool { return e.call != nil }; slices.ContainsFunc(left, isCall) || slices.ContainsFunc(right, isCall) ||
		storesBeside(left, right) || storesBeside(right, left) {
		if b.expressionStart == "" {
			b.expressionStart = b.names.fresh("expression")
		}
		b.emit(&pendingOrder{Pos: b.pos, start: b.expressionStart, left: slices.Clip(left), right: slices.Clip(right)})
	}
	return kept
}

// storesBeside reports whether one operand stores to what another may read, where one names a local and the other follows a pointer.
func storesBeside(these, those []event) bool {
	return slices.ContainsFunc(these, func(store event) bool {
		return store.stored != 0 && slices.ContainsFunc(those, func(read event) bool { return read.cells != nil && mayBeOne(store.site, read.site) })
	})
}

func mayBeOne(a, b site) bool { return a.isLocal && b.name == "" || b.isLocal && a.name == "" }

// checkSequenced faults a scalar that is written with no sequence point between that and another use.
func (b *builder) checkSequenced(e event, others []event) {
	for _, other := range others {
		if e.site == (site{}) || e.site.scalarID != other.site.scalarID || !e.writes && !other.writes {
			continue
		}
		name := cmp.Or(e.site.name, other.site.name, "an object")
		if e.conditional || other.conditional {
			b.decline("a use of %s that may be unsequenced with a write to it", name)
		}
		b.require(KindUnsequenced, "a sequence point separates the write to "+name+" from its other use", term.False)
		return
	}
}

// markOrder keeps the snapshot that an obligation on order reads.
func (x *expander) markOrder(stmt kernel.Stmt) {
	if s, ok := stmt.(*pendingOrder); ok {
		if s.cond = term.Or(x.orderless(s, true), term.And(targetsKnown(s), x.orderless(s, false))); s.cond.Has(term.OpState) {
			x.fn.marks[s.start] = true
		}
	}
}

// targetsKnown says that each call through a pointer goes to a function that the program names.
func targetsKnown(s *pendingOrder) *term.Term {
	var conds []*term.Term
	for _, e := range slices.Concat(s.left, s.right) {
		if e.call != nil && len(e.call.targets) > 0 {
			conds = append(conds, e.call.selectsTarget())
		}
	}
	if conds == nil {
		return term.False
	}
	return term.And(conds...)
}

// orderless says that memory which is read beside a call is the same before and after it,
// and that calls side by side use different memory.
func (x *expander) orderless(s *pendingOrder, anyTarget bool) *term.Term {
	var conds []*term.Term
	for _, sides := range [][2][]event{{s.left, s.right}, {s.right, s.left}} {
		var changed, used viewSet
		frees := false
		for _, e := range sides[0] {
			if e.call != nil {
				written, read := e.call.effect(anyTarget)
				changed, used, frees = changed|written, used|written|read, frees || e.call.callee.reached.mayFree
			}
		}
		stores := storesBeside(sides[0], sides[1])
		if used == 0 && !frees && !stores {
			continue
		}
		for _, e := range sides[1] {
			if e.call != nil {
				written, read := e.call.effect(anyTarget)
				conds = append(conds, term.BoolLit(changed&(written|read) == 0 || allOpaque(s.left) && allOpaque(s.right)))
			}
			conds = append(conds, term.BoolLit(e.stored&used == 0))
			if frees && e.site.name == "" && e.site.at.Block != nil {
				storage := x.memory.storageOf(e.site.at.Block)
				conds = append(conds, term.Eq(storage, mapsAt(s.start, storage)))
			}
			for _, c := range e.cells {
				var reads footprint
				if x.noteTerms(&reads, c); reads.reads&changed != 0 || stores {
					conds = append(conds, term.Eq(c, mapsAt(s.start, c)))
				}
			}
		}
	}
	return term.And(conds...)
}

func allOpaque(events []event) bool {
	return !slices.ContainsFunc(events, func(e event) bool {
		return e.call != nil && (e.call.callee.proc.HasBody || e.call.callee.hasContract() || len(e.call.targets) > 0)
	})
}

// effect returns the views in which a call may change the caller's memory, and those that it may read.
func (call *pendingCall) effect(anyTarget bool) (written, read viewSet) {
	callees := call.targets
	if anyTarget || len(callees) == 0 {
		callees = append([]*function{call.callee}, callees...)
	}
	for _, fn := range callees {
		switch read |= fn.reached.reads; {
		case fn.frame != nil:
			written |= fn.specified.writes
		case fn.proc.HasBody:
			written |= fn.reached.escaping
		default:
			written, read = allViews, allViews
		}
	}
	if written.has(viewByte) {
		written = allViews
	} else if written != 0 {
		written |= viewByte.set()
	}
	return written, read
}

// mapsAt returns t with memory, but not the locals, read at a snapshot.
func mapsAt(label string, t *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		if u.Op == term.OpState && u.Sort.Kind == term.KindMap {
			return kernel.At(label, u)
		}
		return nil
	}, term.Rebuild)(t)
}
