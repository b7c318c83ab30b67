package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/c"
	"vcgen/translate/petsc/formula"
	"vcgen/translate/petsc/ranks"
)

// linker finishes a program that uses the profile.
type linker struct {
	*objects
	routines map[*kernel.Proc]*routine
	byID     map[string]*routine
	// unit declares the model fields. It is that of a routine on matrices, if there is one.
	unit        *acsl.Unit
	hasMatrices bool
	// lends says that some routine takes a loan or a lock.
	lends bool
	// sparse is nil unless some contract speaks of a sparse matrix.
	sparse *sparseModel
}

// routine is what the C front end has said of a procedure.
type routine struct {
	proc            *kernel.Proc
	params          []param
	library, opaque bool
	text            string // of the contract
	// constants names the values of the enums among the parameters.
	constants map[*term.Term]string
	effects   []effect
	// raises are the objects whose state counters it raises, and countsStates says that its proof follows those.
	raises       []*term.Term
	countsStates bool
	// limits holds of the calls that its contract models.
	limits *term.Term
}

// names reports whether the contract uses one of some words.
func (r *routine) names(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(r.text, word) })
}

type param struct{ c.Param }

func (p param) isHandle() bool    { return p.Type == "Vec" || p.Type == "Mat" }
func (p param) isPointer() bool   { return len(p.Scalars) == 2 && p.Scalars[0].Sort.IsRef }
func (p param) block() *term.Term { return p.Scalars[0] }

func (l *linker) finish(source c.Routine) error {
	proc := source.Proc()
	r := &routine{proc: proc, text: source.ContractText(), library: source.Library(), opaque: source.Opaque(), constants: map[*term.Term]string{}}
	for _, p := range source.Params() {
		r.params = append(r.params, param{p})
	}
	if hasMatrix := slices.ContainsFunc(r.params, func(p param) bool { return p.Type == "Mat" }); hasMatrix || !l.hasMatrices {
		l.unit, l.hasMatrices = source.Unit(), hasMatrix
	}
	if proc.Verify && proc.Contract != nil {
		proc.Splits = append(proc.Splits, splits(source, r.params)...)
		for _, p := range r.params {
			if len(p.Scalars) == 1 && p.Scalars[0].Sort.Kind == term.KindInt {
				for cond, name := range constantNames(source, p) {
					r.constants[cond] = name
				}
			}
		}
	}
	if proc.Verify && r.library {
		_, err := source.Term(countsStates, nil)
		r.countsStates = err == nil
	}
	l.routines[proc], proc.ByContract = r, r.library
	return nil
}

func (l *linker) link(prog *kernel.Program, memory c.Memory) error {
	if l.unit == nil {
		return nil
	}
	l.objects = newObjects(l.unit, memory)
	l.flags = l.findFlags(prog)
	for _, cells := range prog.Globals {
		if prog.Widths[cells] == intBytes && cells.Sort.Elem.Kind == term.KindInt && term.InRange(cells.Sort.Elem, term.IntLit(-1)) == term.True {
			l.ints = cells
		}
	}
	for _, proc := range prog.Procs {
		if l.routines[proc] == nil {
			l.routines[proc] = &routine{proc: proc}
		}
	}
	l.byID = map[string]*routine{}
	for proc, r := range l.routines {
		l.byID[proc.ID] = r
	}
	l.spellOut(prog)
	for _, proc := range prog.Procs {
		l.takeMarkers(l.routines[proc])
	}
	for _, proc := range prog.Procs {
		l.prepare(l.routines[proc])
	}
	l.countStates(prog)
	l.sparse = l.newSparseModel(prog)
	added := ranks.Apply(prog, l.rankModel(prog))
	l.placeEffects(prog)
	l.linkSparse(prog)
	l.expose(prog)
	l.declare(prog, added)
	prog.Unframed = append(prog.Unframed, l.unframed(prog)...)
	for _, proc := range prog.Procs {
		if proc.Verify && proc.Contract != nil {
			proc.Samples = l.samples(l.routines[proc])
		}
	}
	return nil
}

// spellOut rewrites all that the program says of objects in terms of the maps that stand for them.
func (l *linker) spellOut(prog *kernel.Program) {
	unfold, resolve, pairs := l.unfolder(prog), l.spelling(l.aliases, func(string) bool { return true }), &pairing{l.objects, map[*term.Term]*term.Term{}}
	if prog.Opaque != nil && prog.Opaque.Frame != nil {
		l.keepShapes(prog.Opaque.Frame)
	}
	for _, proc := range prog.Procs {
		formula.Rewrite(func(t *term.Term) *term.Term { return pairs.rewrite(resolve(unfold(t))) }).Proc(proc)
		for _, frame := range formula.Frames(proc) {
			l.keepShapes(frame)
			if pairs.regions(frame); !l.resolveRegions(frame) {
				decline(proc, frame.Pos, "a frame that holds the size or layout of an object")
			}
		}
	}
}

// keepShapes takes out of a frame that admits whole maps, as that of an unknown function does, those that nothing can change.
func (l *linker) keepShapes(frame *kernel.Frame) {
	frame.Regions = slices.DeleteFunc(frame.Regions, func(region kernel.Region) bool {
		isWhole := region.Cells.Args[0] == term.True
		return isWhole && (l.aliases[region.Map] != nil || slices.Contains(l.fixed(), region.Map))
	})
}

// unfolder returns the rewrite that expands the user's definitions about objects, so that the passes can see into them.
func (l *linker) unfolder(prog *kernel.Program) formula.Rewrite {
	bodies := map[string]*term.Term{}
	for _, f := range prog.Functions {
		if f.Body != nil && f.Body.Op == term.OpLambda && len(f.Params) > 0 {
			bodies[f.Name] = f.Body
		}
	}
	isModel := func(t *term.Term) bool { return t.Op == term.OpState && strings.HasPrefix(t.Name, "V.model._") }
	var unfolding []string
	var unfold formula.Rewrite
	unfold = term.Replacer(func(t *term.Term) *term.Term {
		body := bodies[t.Name]
		switch {
		case !t.Has(term.OpApply):
			return t
		case t.Op != term.OpApply || body == nil || formula.Calls(body, t.Name) || slices.Contains(unfolding, t.Name):
			return nil
		case !slices.ContainsFunc(t.Args, isModel) && !reachesMarker(body, bodies, map[string]bool{}):
			return nil
		}
		unfolding = append(unfolding, t.Name)
		defer func() { unfolding = unfolding[:len(unfolding)-1] }()
		return unfold(formula.Apply(body, t.Args...))
	}, formula.Reduce)
	return unfold
}

func reachesMarker(t *term.Term, bodies map[string]*term.Term, seen map[string]bool) bool {
	return formula.Mentions(t, term.OpApply, func(call *term.Term) bool {
		if seen[call.Name] {
			return false
		}
		seen[call.Name] = true
		return call.Name == ranks.Uniform || (bodies[call.Name] != nil && reachesMarker(bodies[call.Name], bodies, seen))
	})
}

// decline makes a procedure, and those that reach it, unsupported.
func decline(proc *kernel.Proc, at kernel.Pos, what string) {
	proc.Body, proc.HasBody, proc.Inline, proc.Contract = []kernel.Stmt{&kernel.Unsupported{Pos: at, What: what}}, true, true, nil
}

// takeMarkers reads what a library contract says of creation, loans and locks.
func (l *linker) takeMarkers(r *routine) {
	contract := r.proc.Contract
	if contract == nil {
		return
	}
	r.effects, r.raises = l.takeEffects(contract), takeRaises(contract)
	r.limits = takeLimits(contract)
	l.lends = l.lends || len(r.effects) > 0
	for i, clause := range contract.Ensures {
		if formula.Calls(clause.Cond, creates) {
			contract.Allocates = true
			contract.Ensures[i].Cond = term.Substitute(clause.Cond, map[*term.Term]*term.Term{term.Apply(creates, term.Bool): term.True}, formula.Reduce)
		}
	}
}

// prepare adds to a routine that is not only called what the profile says of it.
func (l *linker) prepare(r *routine) {
	proc := r.proc
	if r.library && !proc.HasBody {
		return
	}
	if proc.Contract != nil {
		l.complete(r)
	}
	for _, frame := range formula.Frames(proc) {
		if l.lends {
			l.admitStores(frame)
		}
	}
	if l.lends {
		l.showLoans(proc.Body)
	}
	if proc.Verify {
		proc.Model = append(proc.Model, l.describeModel(r)...)
		proc.Presenter = &presenter{Presenter: proc.Presenter, objects: l.objects, routine: r}
	}
}

func (l *linker) describeModel(r *routine) []string {
	model := []string{"exact real arithmetic"}
	if len(l.vector) > 1 {
		model[0] = "exact complex arithmetic"
	}
	r.proc.Model = slices.DeleteFunc(r.proc.Model, func(said string) bool { return strings.HasPrefix(said, "exact") })
	if slices.ContainsFunc(r.params, param.isHandle) {
		size, count := "any size", "any number of ranks"
		if r.library && r.names("seq_", "small_") {
			size = "kernels below 2^28 entries"
		}
		if r.library && (r.names("seq_") || slices.ContainsFunc(r.params, func(p param) bool { return p.Type == "IS" })) {
			count = "sequential types on one rank"
		}
		model = append(model, size, count)
	}
	return model
}

func (l *linker) rankModel(prog *kernel.Program) *ranks.Model {
	model := &ranks.Model{
		Common: map[*term.Term]bool{l.kind: true, l.ready: true}, Images: map[*term.Term]func(*term.Term) ranks.Rows{},
		Sent: l.sent, Routines: map[string]*ranks.Routine{},
	}
	for _, m := range slices.Concat(l.fixed(), l.sent, l.sparse.common(), l.vector, l.matrix) {
		model.Common[m] = true
	}
	for _, each := range l.flags {
		model.Common[each.of] = true
	}
	l.eachImage(func(image *term.Term, _ int, of func(*term.Term) handle) {
		model.Images[image] = func(block *term.Term) ranks.Rows { return of(block).rows() }
	})
	for _, proc := range prog.Procs {
		r := l.routines[proc]
		described := &ranks.Routine{Proc: proc, Library: r.library || r.isUnmodelled(), Counted: r.raisesAlone(), CountsAlike: len(l.owed(r)) > 0}
		for _, p := range r.params {
			switch {
			case p.isHandle() || p.Type == "PetscObject" || p.Type == "MPI_Comm":
				described.Handles = append(described.Handles, p.Scalars...)
			case p.Type == "Vec *" || p.Type == "Mat *":
				described.HandleArrays = append(described.HandleArrays, p.block())
				fallthrough
			case p.isPointer():
				described.Addresses = append(described.Addresses, p.Scalars...)
			}
		}
		for _, e := range r.effects {
			if e.kind == reclaimsWritable {
				described.Changes = append(described.Changes, e.images()...)
			}
		}
		if l.changesOwnRows(r) {
			described.Changes = l.matrix
		}
		model.Routines[proc.ID] = described
	}
	return model
}

// isLibraryName reports whether a function is, by its name, one of PETSc's or MPI's.
func isLibraryName(name string) bool {
	return slices.ContainsFunc([]string{"Petsc", "Vec", "Mat", "IS", "MPI", "BLAS"}, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isUnmodelled holds of a library routine with no contract, whose calls are unsupported.
func (r *routine) isUnmodelled() bool { return r.opaque && isLibraryName(r.proc.Name) }

// placeEffects puts the effects of each call after it. A call of a library routine with no contract is unsupported.
func (l *linker) placeEffects(prog *kernel.Program) {
	copiers := make([]*copier, len(prog.Procs))
	for i, proc := range prog.Procs {
		copiers[i] = l.newCopier(prog, proc)
	}
	for i, copies := range copiers {
		proc := prog.Procs[i]
		body := formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
			before, instead := copies.rewrite(stmt)
			if call, ok := stmt.(*kernel.Call); ok && instead == nil {
				instead = expandCall(call, l.byID)
			} else if instead == nil {
				instead = []kernel.Stmt{stmt}
			}
			return append(before, instead...)
		})
		proc.Body = slices.Concat(copies.start(proc.Pos), body, copies.settled(proc.Pos))
	}
}

func expandCall(call *kernel.Call, byID map[string]*routine) []kernel.Stmt {
	for _, target := range call.Targets {
		if callee := byID[target.Callee]; len(callee.effects) > 0 {
			return []kernel.Stmt{&kernel.Unsupported{Pos: call.Pos, What: "a call through a pointer that may be " + callee.proc.Name}}
		}
	}
	callee := byID[call.Callee]
	if callee == nil {
		return []kernel.Stmt{call}
	}
	if callee.isUnmodelled() {
		return []kernel.Stmt{&kernel.Unsupported{Pos: call.Pos, What: "a call of " + callee.proc.Name + ", which has no contract"}}
	}
	stmts := slices.Concat(callee.declineBlocks(call), callee.declineBeyondLimits(call), []kernel.Stmt{call})
	for _, e := range callee.effects {
		e.block = formula.Instantiate(callee.proc, call.Args)(e.block)
		stmts = append(stmts, e.statements(call.Pos)...)
	}
	return stmts
}

// declineBlocks returns the tests that make a call unsupported if it passes the local block of a matrix to a contract that is not about those.
func (r *routine) declineBlocks(call *kernel.Call) []kernel.Stmt {
	var tests []kernel.Stmt
	for _, p := range r.params {
		if p.Type == "Mat" && r.library && !r.names("mat_or_block") {
			isWhole := term.Ne(call.Args[slices.Index(r.proc.Params, p.Scalars[1])], term.One)
			tests = append(tests, declineUnless(call.Pos, isWhole, "a call of "+r.proc.Name+" on the local block of a matrix"))
		}
	}
	return tests
}

// declare lists the maps of objects among the globals, in place of their aliases, and lets any frame hold a reduction's operands.
func (l *linker) declare(prog *kernel.Program, added []*term.Term) {
	prog.Globals = slices.DeleteFunc(prog.Globals, func(global *term.Term) bool { return l.aliases[global] != nil || l.isFlat(global) })
	state := []*term.Term{kernel.Rank, kernel.Ranks, l.kind, l.ready, l.locks, l.readers, l.writers, l.memory.Real, l.memory.Size, l.memory.Storage}
	var exchanged []*term.Term
	for _, proc := range prog.Procs {
		if proc.Contract != nil && proc.Contract.Collective != nil {
			exchanged = append(exchanged, proc.Contract.Collective.Exchanged...)
		}
	}
	for _, global := range slices.Concat(state, l.fixed(), l.vector, l.matrix, exchanged, added) {
		if !slices.Contains(prog.Globals, global) {
			prog.Globals = append(prog.Globals, global)
		}
	}
	prog.Fixed = slices.Concat(prog.Fixed, l.fixed(), added)
	for _, proc := range prog.Procs {
		for _, frame := range formula.Frames(proc) {
			for _, sent := range l.sent {
				if slices.Contains(exchanged, sent) && (proc.HasBody || !l.routines[proc].library) {
					region := kernel.Whole(sent)
					region.Hidden = true
					frame.Regions = append(frame.Regions, region)
				}
			}
		}
	}
}
