package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// exposure says how a body uses the memory behind its pointer parameters. Its own proof takes
// that memory to be initialised, so a caller that passes a local must see to what it reads.
// A place is fixed if it is at a constant distance from a parameter that is never assigned.
type exposure struct {
	// reads are the fixed places that it may read before it has written them, and writes those that it always writes.
	reads, writes []extent
	// scanned holds the parameters, by their blocks, that it may read at other places.
	scanned map[*term.Term]bool
	// stores says that it may write through some pointer.
	stores bool
	// doubtful says that it has reads which the rest does not account for.
	doubtful bool
}

// exposure is worked out before any body is expanded. A function that has no body here is judged by its contract.
func (fn *function) exposure() *exposure {
	if fn.exposed != nil {
		return fn.exposed
	}
	// This also stands for a recursive call, while the body is surveyed.
	fn.exposed = &exposure{scanned: map[*term.Term]bool{}, stores: true}
	for i, param := range fn.params {
		if isPointer(param.typ) && fn.mayRead(i) {
			fn.exposed.scanned[param.leaves[0]] = true
		}
	}
	if fn.proc.HasBody && fn.declined == nil {
		fn.exposed = survey(fn)
	}
	return fn.exposed
}

// mayRead guesses from its prototype and contract whether a function reads what a parameter points to.
func (fn *function) mayRead(param int) bool {
	elem, block := fn.params[param].typ.Elem, fn.params[param].leaves[0]
	switch {
	case fn.proc.HasBody:
		return fn.reached.reads != 0
	case fn.isStandard():
		return fn.pointsToConst(param) && fn.copied() == nil
	}
	return isScalar(elem) && (fn.pointsToConst(param) || !fn.mayWrite(block) || fn.usesOldContents(block))
}

// isStandard reports whether the function has a contract of the C library.
func (fn *function) isStandard() bool { return fn.standard != nil && fn.library == fn.unit.libc }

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

func mentions(t, variable *term.Term) bool {
	return term.Contains(t, variable) || term.Contains(t, kernel.At(kernel.Pre, variable))
}

// usesOldContents reports whether a user's postcondition reads a block on entry, other than to say that it is kept.
func (fn *function) usesOldContents(block *term.Term) (found bool) {
	visit := term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpSelect && t.Args[0].Op == term.OpState && mentions(t.Args[1], block) {
			cells, label := kernel.Snapshot(t.Args[0])
			_, isData := fn.unit.memory.viewNamed[cells]
			found = found || isData && label != ""
		}
		return t.Op != term.OpEq || kernel.At(kernel.Pre, t.Args[0]) != kernel.At(kernel.Pre, t.Args[1])
	})
	for _, promise := range fn.promises {
		visit(promise)
	}
	return found
}

// surveyor outlines a body as assignments and tests of a flag for each fixed place, which [definite] can then follow.
type surveyor struct {
	exposure
	fn      *function
	offsets map[*term.Term]*term.Term   // of each pointer parameter, by its block
	sources map[*term.Term][]*term.Term // all that is assigned to each variable; nil stands for a call's result
	// filled holds the parameters that it has written at places which are not fixed.
	filled map[*term.Term]bool
	flags  map[extent]*term.Term
	places orderedSet[extent]
	tests  []placeTest
}

type placeTest struct {
	extent
	stmt kernel.Stmt
}

const exitLabel = "<exit>"

func survey(fn *function) *exposure {
	s := &surveyor{
		exposure: exposure{scanned: map[*term.Term]bool{}}, fn: fn, offsets: map[*term.Term]*term.Term{},
		sources: map[*term.Term][]*term.Term{}, filled: map[*term.Term]bool{}, flags: map[extent]*term.Term{},
	}
	for _, param := range fn.params {
		if isPointer(param.typ) {
			s.offsets[param.leaves[0]] = param.leaves[1]
		}
	}
	walk(fn.stmts, s.noteSources)
	exit := &kernel.Assert{}
	outline := append(s.outline(fn.stmts), &kernel.Label{Name: exitLabel}, exit)
	flags := make([]*term.Term, len(s.places.items))
	for i, e := range s.places.items {
		flags[i] = s.flags[e]
	}
	known := findDefinite(outline, flags)
	var reads orderedSet[extent]
	for _, test := range s.tests {
		if !known.holds(test.stmt, s.flags[test.extent]) {
			reads.add(test.extent)
		}
	}
	s.reads, s.writes = reads.items, slices.DeleteFunc(s.places.items, func(e extent) bool { return !known.holds(exit, s.flags[e]) })
	return &s.exposure
}

func (s *surveyor) noteSources(stmt kernel.Stmt) {
	switch stmt := stmt.(type) {
	case *kernel.Assign:
		s.sources[stmt.Var] = append(s.sources[stmt.Var], stmt.Value)
	case *pendingCall:
		for _, result := range stmt.Results {
			s.sources[result] = append(s.sources[result], nil)
		}
	}
}

func (s *surveyor) outline(body []kernel.Stmt) (out []kernel.Stmt) {
	for _, stmt := range body {
		switch stmt := stmt.(type) {
		case *group:
			out = append(out, s.outline(stmt.stmts)...)
		case *kernel.If:
			out = append(out, &kernel.If{Then: s.outline(stmt.Then), Else: s.outline(stmt.Else)})
		case *kernel.Label, *kernel.Goto:
			out = append(out, stmt)
		case *pendingLoop:
			out = append(out, stmt.Label)
		case *pendingRepeat:
			out = append(out, &kernel.Goto{Label: stmt.head.Name})
		case *kernel.Return:
			out = append(out, &kernel.Goto{Label: exitLabel})
		case *pendingRead:
			if stmt.from.object == nil {
				out = append(out, s.read(stmt.from.stored(), stmt.from.at)...)
			}
		case *pendingStore:
			if stmt.to.object == nil {
				out = append(out, s.write(stmt.value.typ, stmt.to.at)...)
			}
		case *pendingCopy:
			s.scan(stmt.from.Block)
			s.fill(stmt.to.at.Block)
		case *pendingCall:
			out = append(out, s.call(stmt)...)
		}
	}
	return out
}

// scalarsAt lists the scalars of an object at a fixed place, and otherwise returns nil.
func (s *surveyor) scalarsAt(t *ctype, at address) (scalars []extent) {
	base, _ := splitConstant(at.Offset)
	if base != s.offsets[at.Block] || s.sources[base] != nil || s.sources[at.Block] != nil {
		return nil
	}
	for _, slot := range s.fn.unit.types.slots(t) {
		e := extent{slot.typ, shifted(at, slot.offset), term.IntLit(slot.typ.Size)}
		if s.flags[e] == nil {
			s.places.add(e)
			s.flags[e] = term.State(e.at.Offset.String()+" "+e.typ.String(), term.Bool)
		}
		scalars = append(scalars, e)
	}
	return scalars
}

func (s *surveyor) read(t *ctype, at address) (out []kernel.Stmt) {
	scalars := s.scalarsAt(t, at)
	if scalars == nil || s.filled[at.Block] {
		s.scan(at.Block)
		return nil
	}
	for _, e := range scalars {
		out = append(out, &kernel.Assert{})
		s.tests = append(s.tests, placeTest{e, out[len(out)-1]})
	}
	return out
}

func (s *surveyor) write(t *ctype, at address) (out []kernel.Stmt) {
	for _, e := range s.scalarsAt(t, at) {
		out = append(out, &kernel.Assign{Var: s.flags[e], Value: term.True})
	}
	if s.stores = true; out == nil {
		s.fill(at.Block)
	}
	return out
}

// origins returns the parameters that a block may come from, and whether it may come from memory or a call.
func (s *surveyor) origins(block *term.Term) (params []*term.Term, elsewhere bool) {
	var seen orderedSet[*term.Term]
	seen.add(block)
	for i := 0; i < len(seen.items); i++ {
		switch t := seen.items[i]; {
		case t == nil || t.Op == term.OpSelect:
			elsewhere = true
		case t.Op == term.OpIte:
			seen.add(t.Args[1:]...)
		default:
			if seen.add(s.sources[t]...); s.offsets[t] != nil {
				params = append(params, t)
			} else if slices.Contains(s.fn.proc.Params, t) { // a member of a struct
				elsewhere = true
			}
		}
	}
	return params, elsewhere
}

// scan notes a read at a place that is not fixed. After a fill it most likely reads what was written.
func (s *surveyor) scan(block *term.Term) {
	params, elsewhere := s.origins(block)
	s.doubtful = s.doubtful || elsewhere
	for _, param := range params {
		s.scanned[param], s.doubtful = s.scanned[param] || !s.filled[param], s.doubtful || s.filled[param]
	}
}

func (s *surveyor) fill(block *term.Term) {
	params, _ := s.origins(block)
	for _, param := range params {
		s.filled[param] = true
	}
	s.stores = true
}

func (s *surveyor) call(call *pendingCall) (out []kernel.Stmt) {
	for _, callee := range append([]*function{call.callee}, call.targets...) {
		theirs := callee.exposure()
		s.doubtful = s.doubtful || theirs.doubtful || callee.copied() != nil
		here := func(e extent) address {
			arg := call.args[slices.IndexFunc(callee.params, func(p value) bool { return isPointer(p.typ) && p.leaves[0] == e.at.Block })]
			_, distance := splitConstant(e.at.Offset)
			bytes, _ := distance.Int64()
			return shifted(arg.target(), bytes)
		}
		for _, e := range theirs.reads {
			out = append(out, s.read(e.typ, here(e))...)
		}
		for i, param := range callee.params {
			if isPointer(param.typ) && theirs.scanned[param.leaves[0]] {
				s.scan(call.args[i].leaves[0])
			}
		}
		for _, e := range theirs.writes {
			if call.Kind == kernel.Direct {
				out = append(out, s.write(e.typ, here(e))...)
			}
		}
		for i, param := range callee.params {
			if isPointer(param.typ) && theirs.stores && callee.mayWrite(param.leaves[0]) {
				s.fill(call.args[i].leaves[0])
			}
		}
	}
	return out
}
