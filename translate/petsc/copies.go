package petsc

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/translate/c"
	"vcgen/translate/petsc/formula"
)

// A loan changes the maps of memory at its handle. In a loop over many handles that would
// leave inference with little that it knows. So a read-only loan in a loop gets a new block
// with a copy of the rows, which is the same as long as nothing can change the object before
// the loan ends. That is checked, and any other use of such a loan is unsupported.

// copied is a pointer variable, or an array of pointers, whose loans are copies.
type copied struct {
	// held is the handle whose loan it has, or 0, and block is the copy. For an array they are maps, by the address of an element.
	held, block *term.Term
	// out is 0 if it has no loan. For an array it counts them.
	out *term.Term
	// keys are the address in the call at hand, for an array.
	keys []*term.Term
}

func (loan copied) get(v *term.Term) *term.Term {
	if loan.keys == nil {
		return v
	}
	return term.Select(v, loan.keys...)
}

// record returns the statements that say whose loan a pointer has, and change the count by step.
func (loan copied) record(at kernel.Pos, held, block *term.Term, step int64) []kernel.Stmt {
	if loan.keys == nil {
		return []kernel.Stmt{&kernel.Assign{Pos: at, Var: loan.held, Value: held}, &kernel.Assign{Pos: at, Var: loan.block, Value: block}}
	}
	return []kernel.Stmt{
		&kernel.Write{Pos: at, Map: loan.held, Keys: loan.keys, Value: held, Silent: true},
		&kernel.Write{Pos: at, Map: loan.block, Keys: loan.keys, Value: block, Silent: true},
		&kernel.Assign{Pos: at, Var: loan.out, Value: term.Add(loan.out, term.IntLit(step))},
	}
}

// The records of all arrays of pointers.
var (
	heldByElement = term.State("V.petsc.loan.held", term.MapOf(term.Ref, term.Int, term.Int))
	copyByElement = term.State("V.petsc.loan.copy", term.MapOf(term.Ref, term.Int, term.Int))
)

// copier rewrites the loans of one procedure.
type copier struct {
	*linker
	prog   *kernel.Program
	copies map[*term.Term]copied // by the variable's address
	order  []copied
	// mayShare says that a copied array is likely to be out for writing too. If not, that is only checked.
	mayShare bool
}

// readLoan returns the effect of a call that starts or ends a read-only loan, and the address of the pointer that it is given.
func (l *linker) readLoan(stmt kernel.Stmt) (e effect, array *term.Term) {
	call, ok := stmt.(*kernel.Call)
	if !ok || call.Selector != nil {
		return e, nil
	}
	r := l.byID[call.Callee]
	if len(r.effects) != 1 || (r.effects[0].kind != lendsReadOnly && r.effects[0].kind != reclaimsReadOnly) {
		return e, nil
	}
	e = r.effects[0]
	e.block = formula.Instantiate(r.proc, call.Args)(e.block)
	return e, l.addressIn(call)[0]
}

// mayChangeObjects reports whether a statement is a call that may change an object, or lend one for writing.
func (l *linker) mayChangeObjects(stmt kernel.Stmt, seen map[*routine]bool) bool {
	call, ok := stmt.(*kernel.Call)
	return ok && slices.ContainsFunc(formula.Callees(call), func(id string) bool {
		r, found := l.byID[id], false
		if seen[r] {
			return false
		}
		seen[r] = true
		if contract := r.proc.Contract; contract == nil || r.proc.Inline {
			kernel.Walk(r.proc.Body, func(inner kernel.Stmt) { found = found || l.mayChangeObjects(inner, seen) })
			return found
		}
		frame := r.proc.Contract.Frame
		return frame == nil || frame.Everything || slices.ContainsFunc(r.effects, func(e effect) bool { return e.kind != lendsReadOnly && e.kind != reclaimsReadOnly }) ||
			slices.ContainsFunc(frame.Regions, func(region kernel.Region) bool {
				return region.Map == l.kind || slices.Contains(l.vector, region.Map) || slices.Contains(l.matrix, region.Map)
			})
	})
}

// newCopier chooses the variables that take loans in a loop, and only ever from a start to an end with no change between.
func (l *linker) newCopier(prog *kernel.Program, proc *kernel.Proc) *copier {
	cp := &copier{linker: l, prog: prog, copies: map[*term.Term]copied{}}
	var arrays []*term.Term
	open, spoilt, isIndexed := map[*term.Term]bool{}, map[*term.Term]bool{}, map[*term.Term]bool{}
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		if e, array := l.readLoan(stmt); array != nil {
			arrays = append(arrays, array)
			isIndexed[array] = isIndexed[array] || !l.addressIn(stmt.(*kernel.Call))[1].IsLiteral()
			spoilt[array] = spoilt[array] || open[array] == (e.kind == lendsReadOnly)
			open[array] = e.kind == lendsReadOnly
		} else if len(open) > 0 && l.mayChangeObjects(stmt, map[*routine]bool{}) {
			for array, isOpen := range open {
				spoilt[array] = spoilt[array] || isOpen
			}
		}
		if call, ok := stmt.(*kernel.Call); ok && call.Callee != "" && !l.routines[proc].names("separated_") {
			cp.mayShare = cp.mayShare || slices.ContainsFunc(l.byID[call.Callee].effects, func(e effect) bool { return e.kind == reclaimsWritable })
		}
	})
	if len(arrays) == 0 {
		return cp
	}
	type place struct {
		array *term.Term
		loop  *flow.Loop
	}
	order, outstanding := flow.Build(prog, proc).Order, map[place]int{}
	flow.Blocks(order, func(b *flow.Block) {
		for _, stmt := range b.Stmts {
			if e, array := l.readLoan(stmt); array != nil {
				outstanding[place{array, b.In}] += map[effectKind]int{lendsReadOnly: 1, reclaimsReadOnly: -1}[e.kind]
			}
		}
	})
	flow.Blocks(order, func(b *flow.Block) {
		for _, stmt := range b.Stmts {
			_, array := l.readLoan(stmt)
			if _, known := cp.copies[array]; array == nil || b.In == nil || known || spoilt[array] || open[array] || l.isCompared(proc, array) {
				continue
			}
			name := "petsc.loan" + strconv.Itoa(len(cp.order))
			switch {
			case isIndexed[array]:
				cp.copies[array] = copied{held: heldByElement, block: copyByElement, out: term.State(name+".out", term.Int)}
				declareUnframed(prog, heldByElement, copyByElement)
			case outstanding[place{array, b.In}] == 0:
				held := term.State(name+".held", term.Ref)
				cp.copies[array] = copied{held: held, block: term.State(name+".copy", term.Ref), out: held}
			default:
				continue
			}
			cp.order = append(cp.order, cp.copies[array])
		}
	})
	return cp
}

// declareUnframed adds maps of bookkeeping to a program.
func declareUnframed(prog *kernel.Program, maps ...*term.Term) {
	if !slices.Contains(prog.Globals, maps[0]) {
		prog.Globals, prog.Unframed = append(prog.Globals, maps...), append(prog.Unframed, maps...)
	}
}

// addressIn returns the block and offset of the pointer that a call which starts or ends a loan is given.
func (l *linker) addressIn(call *kernel.Call) []*term.Term {
	r := l.byID[call.Callee]
	i := slices.Index(r.proc.Params, r.params[len(r.params)-1].block())
	return call.Args[i : i+2]
}

// start returns the statements that go first in the body.
func (cp *copier) start(at kernel.Pos) []kernel.Stmt {
	var stmts []kernel.Stmt
	for _, each := range cp.order {
		if each.out == each.held {
			stmts = append(stmts, each.record(at, term.Zero, term.Zero, 0)...)
		} else {
			stmts = append(stmts, &kernel.Assign{Pos: at, Var: each.out, Value: term.Zero})
		}
	}
	return stmts
}

func unless(at kernel.Pos, cond *term.Term) kernel.Stmt {
	return declineUnless(at, cond, "a read-only loan in a loop that does not end before an object changes or the routine returns")
}

func declineUnless(at kernel.Pos, cond *term.Term, what string) kernel.Stmt {
	return &kernel.If{Pos: at, Cond: term.Not(cond), Then: []kernel.Stmt{&kernel.Unsupported{Pos: at, What: what}}}
}

// settled returns the test that no copy is out.
func (cp *copier) settled(at kernel.Pos) []kernel.Stmt {
	var stmts []kernel.Stmt
	for _, each := range cp.order {
		stmts = append(stmts, unless(at, term.Eq(each.out, term.Zero)))
	}
	return stmts
}

// rewrite returns what goes before a statement, or else what stands for it.
func (cp *copier) rewrite(stmt kernel.Stmt) (before, instead []kernel.Stmt) {
	e, array := cp.readLoan(stmt)
	loan, isCopied := cp.copies[array]
	_, returns := stmt.(*kernel.Return)
	call, _ := stmt.(*kernel.Call)
	if isCopied && loan.out != loan.held {
		loan.keys = cp.addressIn(call)
	}
	switch {
	case isCopied && e.kind == lendsReadOnly:
		return nil, cp.lend(call, e.handle, loan)
	case isCopied:
		return nil, cp.reclaim(call, e.handle, loan)
	case len(cp.order) > 0 && (returns || cp.mayChangeObjects(stmt, map[*routine]bool{})):
		return cp.settled(stmt.Place()), nil
	}
	return nil, nil
}

func (cp *copier) lend(call *kernel.Call, h handle, loan copied) []kernel.Stmt {
	at, callee := call.Pos, cp.byID[call.Callee].proc
	set := func(m, value *term.Term, keys ...*term.Term) kernel.Stmt {
		return &kernel.Write{Pos: at, Map: m, Keys: keys, Value: value, Silent: true}
	}
	var stmts []kernel.Stmt
	if loan.keys == nil { // an array's count never returns to 0 if a loan is overwritten
		stmts = append(stmts, unless(at, term.Eq(loan.held, term.Zero)))
	}
	block := loan.get(loan.block)
	stmts = slices.Concat(stmts, []kernel.Stmt{call, &kernel.NewInstance{Pos: at}}, loan.record(at, h.block, kernel.V0, 1), []kernel.Stmt{
		h.exists(at), set(cp.memory.Size, h.arrayBytes(), block), set(cp.memory.Storage, term.IntLit(c.ReadOnly), block),
		h.copyOut(at, block, term.True),
	})
	// An array that is out for writing already is the one to lend.
	unshared, lent := term.Le(term.Select(cp.writers, h.block), term.Zero), block
	if cp.mayShare {
		lent = term.Ite(unshared, block, h.block)
	} else {
		stmts = append(stmts, declineUnless(at, unshared, "a read-only loan in a loop of an array that is out for writing"))
	}
	for _, read := range term.Collect(term.OpSelect, callee.Contract.Terms()...) {
		if of, label, keys := formula.Read(formula.Instantiate(callee, call.Args)(read)); len(keys) == 2 && label == "" && of.Sort.Elem.IsRef {
			stmts = append(stmts, set(of, lent, keys...))
		}
	}
	return stmts
}

func (cp *copier) reclaim(call *kernel.Call, h handle, loan copied) []kernel.Stmt {
	at := call.Pos
	call.Callee = cp.uncounted(cp.byID[call.Callee])
	dead := &kernel.Write{Pos: at, Map: cp.memory.Storage, Keys: []*term.Term{loan.get(loan.block)}, Value: term.IntLit(c.Dead), Silent: true}
	return append([]kernel.Stmt{unless(at, term.Eq(loan.get(loan.held), h.block)), call, dead}, loan.record(at, term.Zero, term.Zero, -1)...)
}

// uncounted returns the ID of a twin of a routine that ends a loan, which does not ask that the loan was counted.
func (cp *copier) uncounted(r *routine) string {
	id := r.proc.ID + ".copy"
	if cp.byID[id] == nil {
		contract := *r.proc.Contract
		contract.Requires = slices.DeleteFunc(slices.Clone(contract.Requires), func(clause kernel.Clause) bool { return term.Contains(clause.Cond, cp.readers) })
		twin := &kernel.Proc{Pos: r.proc.Pos, ID: id, Name: r.proc.Name, Params: r.proc.Params, Results: r.proc.Results, Contract: &contract}
		cp.byID[id] = &routine{proc: twin, library: true}
		cp.routines[twin] = cp.byID[id]
		cp.prog.Procs = append(cp.prog.Procs, twin)
	}
	return id
}
