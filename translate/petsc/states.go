package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// What an object caches, such as a norm, counts only for the value that its state counter had. So the
// cache stays right if each change of the entries is followed by a rise of the counter, on every rank,
// before anything can read the cache. A ghost mark on each object follows that. It is kept only
// for a routine of PETSc's own source: a port cannot change an object without raising its counter.

// The values of the mark.
const (
	untouched = iota // as on entry
	raised           // the counter has risen since the last change
	outdated         // it has not
	misread          // the cache was used while it was outdated
)

const (
	// raisesMarker, in a postcondition, says that a routine raises the counter of an object.
	raisesMarker = "petsc.raises"
	// countsStates is a constant that only the overlay of PETSc's own headers declares.
	countsStates = "PetscStatesCounted_"
	// StateText starts the claim of each postcondition about a state counter.
	StateText = "the state counter of "
)

var stateMark = term.State("V.petsc.mark", term.MapOf(term.Int, term.Int))

// takeRaises removes from a contract the clauses that say whose counters rise, and returns those objects.
func takeRaises(contract *kernel.Contract) []*term.Term {
	var blocks []*term.Term
	contract.Ensures = slices.DeleteFunc(contract.Ensures, func(clause kernel.Clause) bool {
		if clause.Cond.Name == raisesMarker {
			blocks = append(blocks, unlabelled(clause.Cond.Args[0]))
		}
		return clause.Cond.Name == raisesMarker
	})
	return blocks
}

// isBelowInterface reports whether a routine is, by its name, a slot or a kernel.
func (r *routine) isBelowInterface() bool { return strings.Contains(r.proc.Name, "_") }

// leavesRaising reports whether a routine that changes an object leaves it to its caller to raise the counter.
// A slot or kernel does so for its own class, unless its contract says otherwise.
func (r *routine) leavesRaising(p param) bool {
	return r.isBelowInterface() && strings.HasPrefix(r.proc.Name, p.Type) && !slices.Contains(r.raises, p.block())
}

// changes reports whether the frame of a routine holds entries of a parameter.
func (l *linker) changes(r *routine, p param) bool {
	frame := r.proc.Contract.Frame
	return p.isHandle() && frame != nil && slices.ContainsFunc(frame.Regions, func(region kernel.Region) bool {
		if region.Map != l.vector[0] && region.Map != l.matrix[0] {
			return false
		}
		_, parts := formula.Parts(region.Cells)
		return slices.ContainsFunc(parts, func(part formula.Part) bool { return part.Block != nil && unlabelled(part.Block) == p.block() })
	})
}

func (r *routine) reclaims(p param) bool {
	return slices.ContainsFunc(r.effects, func(e effect) bool { return e.kind == reclaimsWritable && unlabelled(e.block) == p.block() })
}

// raisesAlone reports whether a rank that calls a routine raises a counter, whatever the others do.
func (r *routine) raisesAlone() bool {
	return !r.isBelowInterface() && (len(r.raises) > 0 || slices.ContainsFunc(r.params, r.reclaims))
}

// owed returns the parameters whose counters a routine under proof must keep right.
func (l *linker) owed(r *routine) []param {
	if !r.countsStates || r.proc.Contract == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.params), func(p param) bool { return !l.changes(r, p) || r.leavesRaising(p) })
}

// countStates keeps the marks up to date at each call, and adds what the routines under proof owe.
func (l *linker) countStates(prog *kernel.Program) {
	var marked []*kernel.Proc
	for _, proc := range prog.Procs {
		if owed := l.owed(l.routines[proc]); len(owed) > 0 {
			l.oweStates(proc.Contract, owed)
			marked = l.withInlined(marked, proc)
		}
	}
	if len(marked) > 0 {
		prog.Globals = append(prog.Globals, stateMark)
	}
	for _, proc := range marked {
		proc.Body = formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
			if call, ok := stmt.(*kernel.Call); ok {
				return append(l.marksOfCall(call), stmt)
			}
			return []kernel.Stmt{stmt}
		})
	}
}

// withInlined adds to a list a procedure, and those whose bodies stand for its calls.
func (l *linker) withInlined(list []*kernel.Proc, proc *kernel.Proc) []*kernel.Proc {
	if slices.Contains(list, proc) {
		return list
	}
	list = append(list, proc)
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		for _, callee := range l.inlinedBy(stmt) {
			list = l.withInlined(list, callee)
		}
	})
	return list
}

func (l *linker) inlinedBy(stmt kernel.Stmt) []*kernel.Proc {
	var procs []*kernel.Proc
	if call, ok := stmt.(*kernel.Call); ok {
		for _, id := range formula.Callees(call) {
			if callee := l.byID[id].proc; callee.Contract == nil || callee.Inline {
				procs = append(procs, callee)
			}
		}
	}
	return procs
}

func (l *linker) marksOfCall(call *kernel.Call) []kernel.Stmt {
	if call.Selector == nil {
		return l.marks(call, l.byID[call.Callee])
	}
	var stmts []kernel.Stmt
	for _, target := range call.Targets {
		var chosen []*term.Term
		for _, n := range target.When {
			chosen = append(chosen, term.Eq(call.Selector, term.IntLit(n)))
		}
		if marks := l.marks(call, l.byID[target.Callee]); len(marks) > 0 {
			stmts = append(stmts, &kernel.If{Pos: call.Pos, Cond: term.Or(chosen...), Then: marks})
		}
	}
	return stmts
}

// marks returns what a call of a routine does to the marks of its arguments.
func (l *linker) marks(call *kernel.Call, r *routine) []kernel.Stmt {
	if r.proc.Contract == nil || r.proc.Inline {
		return nil
	}
	var stmts []kernel.Stmt
	with := formula.Instantiate(r.proc, call.Args)
	for _, p := range r.params {
		if !p.isHandle() && p.Type != "PetscObject" {
			continue
		}
		block := with(p.block())
		was := term.Select(stateMark, block)
		// The local block of a matrix has a counter of its own, which says nothing of the whole.
		isWhole := term.Eq(with(p.Scalars[1]), term.Zero)
		mark, changes := was, l.changes(r, p)
		atLeast := func(least int64) *term.Term {
			return term.Ite(term.Lt(mark, term.IntLit(least)), term.IntLit(least), mark)
		}
		if r.mayReadCaches() {
			mark = term.Ite(term.And(isWhole, term.Eq(mark, term.IntLit(outdated))), term.IntLit(misread), mark)
		}
		risen := term.Ite(term.Eq(was, term.IntLit(misread)), was, term.IntLit(raised))
		switch {
		case changes && r.leavesRaising(p):
			mark = atLeast(outdated)
		case changes:
			mark = term.Ite(isWhole, atLeast(raised), atLeast(outdated))
		case r.reclaims(p):
			mark = term.Ite(isWhole, risen, atLeast(outdated))
		case slices.Contains(r.raises, p.block()):
			mark = term.Ite(isWhole, risen, was)
		}
		if mark != was {
			stmts = append(stmts, &kernel.Write{Pos: call.Pos, Map: stateMark, Keys: []*term.Term{block}, Value: mark, Silent: true})
		}
	}
	return stmts
}

// mayReadCaches holds of the collective routines of the interface that give a result.
func (r *routine) mayReadCaches() bool {
	frame := r.proc.Contract.Frame
	return !r.isBelowInterface() && r.names(`\uniform`) && (frame == nil || len(frame.Regions) > 0)
}

// oweStates adds the postconditions about the counters of the objects that a routine may change.
func (l *linker) oweStates(contract *kernel.Contract, owed []param) {
	var claims, names []string
	var conds, allUntouched, images []*term.Term
	for _, p := range owed {
		h, mark := handle{l.objects, p.block(), p.Type == "Mat"}, term.Select(stateMark, p.block())
		is := func(value int64) *term.Term { return term.Eq(mark, term.IntLit(value)) }
		contract.Entry = append(contract.Entry, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Cond: is(untouched), Mode: kernel.Admitted})
		claims = append(claims, p.Name+" rises after its entries change", p.Name+" rises before its cache is used again")
		conds = append(conds, term.Implies(is(outdated), h.unchanged()), term.Implies(is(misread), h.unchanged()))
		images = append(images, h.images()...)
		names, allUntouched = append(names, p.Name), append(allUntouched, is(untouched))
	}
	// A rank that changes nothing cannot see what the others do, but the contract tells it.
	claims = append(claims, strings.Join(names, " or ")+" rises on every rank if the entries have to change")
	conds = append(conds, term.Implies(term.And(allUntouched...), metOnEntry(contract, images)))
	for i, cond := range conds {
		contract.Ensures = append(contract.Ensures, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPostcondition, Text: StateText + claims[i], Cond: cond, Mode: kernel.CheckOnly})
	}
}

// unchanged says that each entry of the rank's own rows is as it was on entry.
func (h handle) unchanged() *term.Term {
	return h.eachEntry(func(image *term.Term, keys []*term.Term) *term.Term {
		return term.Implies(h.rows().Owns(keys[1]), term.Eq(term.Select(image, keys...), term.Select(kernel.At(kernel.Pre, image), keys...)))
	}, h.images()...)
}

// metOnEntry says that some images already were as the postcondition wants them.
func metOnEntry(contract *kernel.Contract, images []*term.Term) *term.Term {
	onEntry := map[*term.Term]*term.Term{}
	for _, image := range images {
		onEntry[image] = kernel.At(kernel.Pre, image)
	}
	var conds []*term.Term
	for _, clause := range contract.Ensures {
		if cond := term.Substitute(clause.Cond, onEntry, term.Rebuild); cond != clause.Cond && clause.Mode != kernel.Admitted {
			conds = append(conds, cond)
		}
	}
	return term.And(conds...)
}

// unlabelled returns the parameter that a contract names, with or without a label.
func unlabelled(t *term.Term) *term.Term {
	if t.Op == term.OpState {
		t, _ = kernel.Snapshot(t)
	}
	return t
}
