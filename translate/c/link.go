package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// linkage is what a function learns from the rest of the program.
type linkage struct {
	callees, callers orderedSet[*function]
	// reached is the use of memory by the function and all that it calls.
	// visible is that by any function that calls it too, which its stores must keep right.
	reached, visible footprint
	// around is, for a sealed function, the use of memory by its callers, which only its contract must allow for.
	around    footprint
	recursive bool
	// tracksLocals says that it has a tracked local, and tracksPointers that a pointer may lead to one.
	tracksLocals, tracksPointers bool
	// mayExit says that the program may end in it, and reportsExit that some contract cares.
	mayExit, reportsExit bool
	// returned is an extra result of an inlined function that may return no value.
	returned *term.Term
}

// absorb adds other to f, and reports whether that changed it.
func (f *footprint) absorb(other *footprint) bool {
	before := *f
	f.reads, f.writes = f.reads|other.reads, f.writes|other.writes
	f.erased, f.recovered, f.escaping = f.erased|other.erased, f.recovered|other.recovered, f.escaping|other.escaping
	f.mayFree, f.bared = f.mayFree || other.mayFree, f.bared|other.bared
	for v := range f.puns {
		f.puns[v] |= other.puns[v]
	}
	return *f != before
}

// propagate calls step on each edge until it reports no more change.
func (t *translator) propagate(edges func(*function) []*function, step func(from, to *function) bool) {
	for work := slices.Clone(t.functions.items); len(work) > 0; {
		from := work[len(work)-1]
		work = work[:len(work)-1]
		for _, to := range edges(from) {
			if step(from, to) {
				work = append(work, to)
			}
		}
	}
}

func calleesOf(fn *function) []*function { return fn.callees.items }
func callersOf(fn *function) []*function { return fn.callers.items }

// raise sets a flag if from is set, and reports whether that changed it.
func raise(flag *bool, from bool) bool {
	changed := from && !*flag
	*flag = *flag || from
	return changed
}

func (t *translator) link() *kernel.Program {
	t.secluded = slices.DeleteFunc(slices.Clone(t.statics.all), func(s *static) bool { return !s.secluded })
	t.connect()
	t.markRecursion()
	t.shareFootprints()
	t.findTracking()
	t.findExits()
	program := &kernel.Program{}
	for _, fn := range t.functions.items {
		fn.completeProc()
		program.Procs = append(program.Procs, fn.proc)
	}
	for _, fn := range t.functions.items {
		fn.expandBody()
	}
	for _, profile := range t.profiles {
		for _, fn := range t.functions.items {
			if profile.Finish != nil && fn.declined == nil {
				check(profile.Finish(routine{fn}))
			}
		}
	}
	t.completeProgram(program)
	for _, profile := range t.profiles {
		if profile.Link != nil {
			check(profile.Link(program, Memory{Real: t.memory.maps(viewExactDouble)[0], Size: t.memory.size, Storage: t.memory.storage}))
		}
	}
	return program
}

func (t *translator) connect() {
	for _, fn := range t.functions.items {
		for _, call := range fn.calls {
			fn.callees.add(call.callee)
			fn.callees.add(call.targets...)
			for _, target := range call.targets {
				target.resultUsed = target.resultUsed || call.resultUsed
			}
		}
		for _, callee := range fn.callees.items {
			callee.callers.add(fn)
		}
	}
}

// markRecursion finds the functions on a cycle of calls, by Kosaraju's two searches.
func (t *translator) markRecursion() {
	var finished []*function
	seen := map[*function]bool{}
	var search func(fn *function, edges func(*function) []*function, found *[]*function)
	search = func(fn *function, edges func(*function) []*function, found *[]*function) {
		if !seen[fn] {
			seen[fn] = true
			for _, next := range edges(fn) {
				search(next, edges, found)
			}
			*found = append(*found, fn)
		}
	}
	for _, fn := range t.functions.items {
		search(fn, calleesOf, &finished)
	}
	clear(seen)
	for _, fn := range slices.Backward(finished) {
		var component []*function
		search(fn, callersOf, &component)
		for _, member := range component {
			member.recursive = len(component) > 1 || member.callees.has[member]
		}
	}
}

func (t *translator) shareFootprints() {
	for _, fn := range t.functions.items {
		fn.reached.absorb(&fn.footprint)
		fn.reached.absorb(&fn.specified)
		if fn.reached.escaping |= fn.specified.writes; fn.frame == nil && !fn.proc.HasBody {
			fn.reached.escaping = allViews
		}
	}
	t.propagate(callersOf, func(callee, caller *function) bool {
		if callee.isSealed() {
			promised := callee.specified
			promised.escaping |= promised.writes
			return caller.reached.absorb(&promised)
		}
		return caller.reached.absorb(&callee.reached)
	})
	for _, fn := range t.functions.items {
		fn.reached.puns.join(fn.reached.erased, fn.reached.recovered)
		fn.visible = fn.reached
	}
	t.propagate(calleesOf, func(caller, callee *function) bool {
		if callee.isSealed() {
			callee.around.absorb(&caller.visible)
			return false
		}
		return callee.visible.absorb(&caller.visible)
	})
}

// isSealed reports whether callers know a function only by a library's contract, though its body is under proof too.
// Each side is then translated as if the other were not in the run, so a verdict does not depend on the company.
func (fn *function) isSealed() bool {
	return fn.standard != nil && fn.frame != nil && fn.proc.HasBody && fn.declined == nil
}

// findExits marks the functions in which the program may end, where an exits clause asks about that.
func (t *translator) findExits() {
	for _, fn := range t.functions.items {
		fn.mayExit = !fn.proc.HasBody && (fn.noReturn || len(fn.exits) > 0) && !fn.neverExits()
		fn.reportsExit = fn.proc.HasBody && len(fn.exits) > 0
	}
	t.propagate(callersOf, func(callee, caller *function) bool { return raise(&caller.mayExit, callee.mayExit) })
	t.propagate(calleesOf, func(caller, callee *function) bool { return raise(&callee.reportsExit, caller.reportsExit) })
}

func (fn *function) neverExits() bool {
	return slices.ContainsFunc(fn.exits, func(clause kernel.Clause) bool { return clause.Cond == term.False })
}

// exitsByE reports whether the function signals the end of the program through E.
func (fn *function) exitsByE() bool { return fn.mayExit && fn.reportsExit }

// completeProc settles all of the procedure but its body.
func (fn *function) completeProc() {
	t, proc := fn.unit.translator, fn.proc
	proc.Inline = fn.declined != nil || fn.inlined() && !fn.recursive
	onlyInlined := fn.internal && fn.inlined() && (fn.called || len(fn.callers.items) > 0) && !fn.recursive && len(t.options.Functions) == 0
	if proc.Verify = fn.wanted && !onlyInlined; proc.Verify {
		proc.Presenter, proc.Usual = &presenter{fn}, fn.usualInputs()
		if t.types.exact && len(t.profiles) == 0 {
			proc.Model = []string{"exact real arithmetic"}
		}
	}
	if fn.declined != nil {
		proc.Contract = nil
		return
	}
	if fn.fallsOff && proc.Inline && !t.addressed.has[fn] {
		fn.returned = term.State(fn.locals.fresh("returned"), term.Bool)
		proc.Results = append(slices.Clip(proc.Results), fn.returned)
	}
	if proc.Contract == nil && !proc.HasBody {
		proc.Contract = &kernel.Contract{Pos: fn.pos}
	}
	if proc.Contract != nil {
		inBody := fn.visible
		fn.visible.absorb(&fn.around)
		fn.completeContract(proc.Contract)
		fn.visible = inBody
	}
}

func (fn *function) completeContract(contract *kernel.Contract) {
	t, m := fn.unit.translator, fn.unit.memory
	frees := fn.frees
	switch {
	case fn.frame != nil:
		contract.Frame = &kernel.Frame{Pos: fn.frame.Frame.Pos, Regions: fn.regions(fn.frame)}
	case fn.proc.HasBody:
		contract.Frame = nil
	default:
		contract.Frame = t.openFrame(contract.Pos, fn.visible.reads)
		if !fn.hasContract() {
			contract.Allocates = true
			if fn.takesWritablePointer() {
				frees = []*term.Term{kernel.Whole(m.storage).Cells}
			}
		}
	}
	for i := range contract.Ensures {
		contract.Ensures[i].Cond = m.stateBytes(contract.Ensures[i].Cond, fn.visible.reads)
	}
	for _, blocks := range frees {
		if contract.Frame != nil {
			m.allowFrees(contract, blocks)
		}
	}
	if isPointer(fn.result.typ) && fn.hasContract() && (contract.Allocates || fn.proc.HasBody && fn.reachesAllocation()) {
		// Its locals are dead by then.
		block := fn.result.leaves[0]
		contract.Ensures = append(contract.Ensures, admitted(contract.Pos,
			term.Implies(kernel.FreshSince(kernel.Pre, block), term.Or(m.stores(block, Dead), m.stores(block, Heap)))))
	}
	if fn.noReturn && !fn.proc.HasBody {
		contract.Ensures = append(contract.Ensures, kernel.Clause{Pos: fn.pos, Kind: kernel.KindPostcondition, Text: "it does not return", Cond: term.False})
	}
	if fn.exitsByE() {
		running := term.Eq(kernel.E, term.Zero)
		for i := range contract.Ensures {
			contract.Ensures[i].Cond = term.Implies(running, contract.Ensures[i].Cond)
		}
		for _, clause := range fn.exits {
			clause.Cond = term.Or(running, clause.Cond)
			contract.Ensures = append(contract.Ensures, clause)
		}
		contract.Sets = append(contract.Sets, kernel.E, exitStatus())
	}
	if facts := term.And(t.factsOf(fn.visible.reads, fn.mentioned.items, t.statics.inLogic.items), fn.bytesOnEntry()); facts != term.True && fn.proc.HasBody {
		contract.Entry = slices.Insert(contract.Entry, 0, admitted(contract.Pos, facts))
	}
}

// bytesOnEntry relates the integers behind the parameters to their bytes, if a cast lets the function see both.
func (fn *function) bytesOnEntry() *term.Term {
	var facts []*term.Term
	uses := &fn.reached
	for v := range (uses.reads & (uses.bared | uses.puns[viewByte])).all() {
		for _, param := range fn.params {
			if isPointer(param.typ) && uses.reads.has(viewByte) && v.isWideInteger() {
				facts = append(facts, term.Forall([]*term.Term{anyIndex()}, fn.unit.memory.agreesWithBytes(v, param.leaves[0], anyIndex())))
			}
		}
	}
	return term.And(facts...)
}

func (fn *function) reachesAllocation() bool {
	found := len(fn.calls) > 0
	walk(fn.stmts, func(stmt kernel.Stmt) {
		if birth, ok := stmt.(*pendingBirth); ok && birth.object == nil {
			found = true
		}
	})
	return found
}

func (fn *function) takesWritablePointer() bool {
	for i, t := range fn.signature.params {
		if isPointer(t) && !fn.pointsToConst(i) || isRecord(t) && fn.unit.types.shape(t).views.has(viewPointer) {
			return true
		}
	}
	return fn.signature.unspecified
}

// factsOf states what always holds of some statics, and of those that their values point to.
func (t *translator) factsOf(views viewSet, lists ...[]*static) *term.Term {
	var all orderedSet[*static]
	for _, list := range lists {
		all.add(list...)
	}
	var facts []*term.Term
	for i := 0; i < len(all.items); i++ {
		all.add(all.items[i].mentions.items...)
		facts = append(facts, t.memory.facts(all.items[i], views))
	}
	return term.And(facts...)
}

func (t *translator) completeProgram(program *kernel.Program) {
	m := t.memory
	var read viewSet
	exits, tracks := false, m.asksInitialized
	for _, fn := range t.functions.items {
		read, exits, tracks = read|fn.visible.reads, exits || fn.exitsByE(), tracks || fn.tracksObjects()
		fn.proc.Lemmas = fn.lemmas()
	}
	if slices.ContainsFunc(t.functions.items, func(fn *function) bool { return fn.recursive && fn.inlined() }) {
		program.Opaque = &kernel.Contract{Frame: t.openFrame(kernel.Pos{}, read), Allocates: true}
		if exits {
			program.Opaque.Sets = []*term.Term{kernel.E, exitStatus()}
		}
	}
	if len(t.profiles) > 0 && t.types.exact {
		m.maps(viewExactDouble)
	}
	program.Globals, program.Widths = []*term.Term{m.size, m.storage}, map[*term.Term]int{}
	if len(t.profiles) == 0 {
		program.Fixed = []*term.Term{m.size}
	}
	for v := range allViews.all() {
		for _, cells := range m.cells[v] {
			if program.Globals = append(program.Globals, cells); v.isInteger() {
				program.Widths[cells] = int(v.width())
			}
		}
	}
	if tracks {
		program.Globals = append(program.Globals, m.initialized)
	}
	if m.bitStores != nil {
		program.Globals = append(program.Globals, m.bitStores)
	}
	if exits {
		program.Globals = append(program.Globals, exitStatus())
	}
	program.Globals = append(program.Globals, t.theory.Globals...)
	program.Functions, program.Lemmas = t.theory.Functions, t.theory.Lemmas
	program.Procs = append(program.Procs, t.theory.Procs...) // the lemmas that are unsupported
	program.Warnings = slices.Concat(t.reader.Warnings, t.warnings, t.theory.Warnings)
}

// lemmas returns those of the function's unit, and of the units that its callees' contracts come from.
func (fn *function) lemmas() []*kernel.Lemma {
	var units orderedSet[*unit]
	units.add(fn.unit)
	for _, other := range append([]*function{fn}, fn.callees.items...) {
		if other.specUnit != nil {
			units.add(other.specUnit)
		}
	}
	if len(units.items) == 1 {
		return fn.unit.logic.Lemmas()
	}
	var all orderedSet[*kernel.Lemma]
	for _, u := range units.items {
		all.add(u.logic.Lemmas()...)
	}
	return all.items
}
