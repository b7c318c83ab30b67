package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/petsc/formula"
)

// A dense kernel may read its array straight from the struct, with no loan. Such a routine is
// given a read-only loan of each dense parameter, from its entry to its exit. That is exact if
// it changes no matrix, so in any other routine the member is unsupported.

// exposes marks the block of a matrix whose array is read from its struct.
const exposes = "petsc.exposes"

// storage is the word \storage(M): the start of the array of a dense matrix.
func storage(args []acsl.Value) (acsl.Value, error) {
	if len(args) != 1 || args[0].Type.Kind != acsl.KindPointer {
		return acsl.Value{}, acsl.Unsupportedf(`\storage of anything but one handle`)
	}
	block := args[0].Leaves[0]
	return acsl.Value{Type: args[0].Type, Leaves: []*term.Term{term.Apply(exposes, block.Sort, block), term.Zero}}, nil
}

func isExposure(t *term.Term) bool { return t.Op == term.OpApply && t.Name == exposes }

// expose makes the loans for the routines that read an array from its struct, and removes the marks.
func (l *linker) expose(prog *kernel.Program) {
	var readers []*kernel.Proc
	for _, proc := range prog.Procs {
		if l.guardExposures(proc) {
			readers = append(readers, proc)
		}
	}
	isReader := func(proc *kernel.Proc) bool { return slices.Contains(readers, proc) }
	for _, proc := range prog.Procs {
		if len(readers) > 0 && proc.Verify && !proc.Inline && l.keepsMatrices(proc) && slices.ContainsFunc(l.withInlined(nil, proc), isReader) {
			l.lendThroughout(l.routines[proc])
		}
	}
}

// guardExposures makes each read of an array from its struct unsupported unless the array is lent. It reports whether there is one.
func (l *linker) guardExposures(proc *kernel.Proc) bool {
	found := false
	proc.Body = formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
		var stmts []kernel.Stmt
		for _, mark := range term.Collect(term.OpApply, kernel.Reads(stmt)...) {
			if isExposure(mark) {
				lent := term.Lt(term.Zero, term.Select(l.readers, mark.Args[0]))
				stmts = append(stmts, declineUnless(stmt.Place(), lent, "the member v of a matrix that is no dense parameter, or in a routine that may change a matrix"))
				found = true
			}
		}
		return append(stmts, stmt)
	})
	if found {
		formula.Rewrite(term.Replacer(func(t *term.Term) *term.Term {
			if isExposure(t) {
				return t.Args[0]
			}
			return nil
		}, formula.Reduce)).Proc(proc)
	}
	return found
}

// keepsMatrices reports whether the frame of a routine holds no entry of a matrix.
func (l *linker) keepsMatrices(proc *kernel.Proc) bool {
	contract := proc.Contract
	return contract != nil && contract.Frame != nil && !contract.Frame.Everything && !l.changesMatrices(contract)
}

func (o *objects) changesMatrices(contract *kernel.Contract) bool {
	return slices.ContainsFunc(contract.Frame.Regions, func(region kernel.Region) bool { return slices.Contains(o.matrix, region.Map) })
}

// lendThroughout lends each dense parameter of a routine for reading on entry, and reclaims it at each exit.
func (l *linker) lendThroughout(r *routine) {
	each := func(kind effectKind, at kernel.Pos) []kernel.Stmt {
		var stmts []kernel.Stmt
		for _, p := range r.params {
			if p.Type == "Mat" {
				h := handle{l.objects, kernel.At(kernel.Pre, p.block()), true}
				stmts = append(stmts, &kernel.If{Pos: at, Cond: term.Select(l.dense, h.block), Then: effect{kind, h}.statements(at)})
			}
		}
		return stmts
	}
	body := formula.Expand(r.proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
		if _, returns := stmt.(*kernel.Return); returns {
			return append(each(reclaimsReadOnly, stmt.Place()), stmt)
		}
		return []kernel.Stmt{stmt}
	})
	r.proc.Body = slices.Concat(each(lendsReadOnly, r.proc.Pos), body, each(reclaimsReadOnly, r.proc.Pos))
}
