package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// The assumptions that a report lists.
const (
	apartText   = "distinct handles share no storage, and none shares any with another parameter"
	layoutsText = "equal global sizes on one communicator mean equal layouts, since the contract names no layout"
	ranksText   = "the communicators of all handles hold the same ranks"
	unlentText  = "no input has its array on loan"
	finiteText  = "no entry is beyond PETSC_MAX_REAL"
)

// required is an object that a precondition requires to be live, perhaps for each index of an array.
type required struct {
	formula.Occurrence
	handle
}

func (o *objects) requiredBy(contract *kernel.Contract) []required {
	var found []required
	for _, clause := range contract.Requires {
		formula.Visit(clause.Cond, func(at formula.Occurrence) bool {
			if at.Term.Op != term.OpEq {
				return at.Term.Sort == term.Bool
			}
			of, _, keys := formula.Read(at.Term.Args[0])
			kind, _ := at.Term.Args[1].Int64()
			if of == o.kind && (kind == vectorKind || kind == matrixKind) && !slices.ContainsFunc(found, func(r required) bool { return r.block == keys[0] }) {
				found = append(found, required{at, handle{o, keys[0], kind == matrixKind}})
			}
			return false
		})
	}
	return found
}

// complete adds to a contract what the profile says of every routine.
func (l *linker) complete(r *routine) {
	contract := r.proc.Contract
	objects := l.requiredBy(contract)
	if len(objects) == 0 {
		return
	}
	assume := func(text string, cond *term.Term) {
		contract.Entry = append(contract.Entry, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Text: text, Cond: term.True, Mode: kernel.Admitted})
		if cond != term.True {
			contract.Requires = append(contract.Requires, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Text: text, Cond: cond})
		}
	}
	if apart := r.apart(); len(objects) > 1 || apart != term.True {
		assume(apartText, apart)
	}
	if layouts := equalLayouts(objects); !r.library && !r.names("same_layout", "rows_layout", "cols_layout") && layouts != term.True {
		assume(layoutsText, layouts)
	}
	if len(objects) > 1 && !r.library && !r.names("same_comm") {
		assume(ranksText, term.True)
	}
	if r.library && r.proc.Verify {
		// What only a caller owes excludes a known fault, which the routine's own verdict must show.
		contract.Requires = slices.DeleteFunc(contract.Requires, func(clause kernel.Clause) bool { return clause.Mode == kernel.CheckOnly })
		contract.Entry = append(contract.Entry, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Text: unlentText, Cond: unlent(objects), Mode: kernel.Admitted})
	}
	limit := greatestReal(r.proc.Body)
	if limit == nil && r.library && r.proc.Verify {
		limit = greatestRealIn(contract.Terms())
	}
	if limit != nil {
		contract.Entry = append(contract.Entry, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Text: finiteText, Cond: bounded(objects, limit), Mode: kernel.Admitted})
	}
	if restored := l.restored(objects, contract.Frame); restored != term.True {
		text := "each object is left valid, with its arrays restored and its locks released"
		contract.Ensures = append(contract.Ensures, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPostcondition, Text: text, Cond: restored})
	}
}

// apart says that no handle is the block of a parameter of another type.
func (r *routine) apart() *term.Term {
	var conds []*term.Term
	for i, p := range r.params {
		for _, q := range r.params[:i] {
			a, b := p, q
			if !a.isHandle() {
				a, b = q, p
			}
			if a.isHandle() && b.isPointer() && a.Type != b.Type && b.Type != "PetscObject" {
				conds = append(conds, term.Or(term.Eq(a.block(), term.Zero), term.Ne(a.block(), b.block())))
			}
		}
	}
	return term.And(conds...)
}

// equalLayouts says that two layouts of one size on one communicator are equal.
func equalLayouts(objects []required) *term.Term {
	type owned struct {
		required
		layout *term.Term
	}
	var all []owned
	var conds []*term.Term
	for _, object := range objects {
		for _, layout := range object.layouts() {
			for _, other := range all {
				if len(object.Vars) > 0 && slices.Equal(object.Vars, other.Vars) && object.block != other.block {
					continue
				}
				same := func(read func(layout *term.Term) *term.Term) *term.Term {
					return term.Eq(read(layout), read(other.layout))
				}
				alike := term.And(object.Term, other.Term, term.Eq(term.Select(object.comm, object.block), term.Select(object.comm, other.block)),
					same(func(layout *term.Term) *term.Term { return term.Select(object.size, layout) }))
				conds = append(conds, object.Close(other.Close(term.Implies(alike, term.And(same(object.low), same(object.high))))))
			}
			all = append(all, owned{object, layout})
		}
	}
	return term.And(conds...)
}

// unlent says that no object has its array on loan, which the library's contracts allow of an input.
func unlent(objects []required) *term.Term {
	var conds []*term.Term
	for _, object := range objects {
		none := func(m *term.Term) *term.Term { return term.Eq(term.Select(m, object.block), term.Zero) }
		conds = append(conds, object.Close(term.And(none(object.readers), none(object.memory.Storage))))
	}
	return term.And(conds...)
}

// restored says that the objects are as valid on exit as they were on entry.
func (l *linker) restored(objects []required, frame *kernel.Frame) *term.Term {
	var kept []*term.Term
	if frame == nil {
		kept = append(kept, l.kind)
	}
	if l.lends {
		kept = append(kept, l.readers, l.writers, l.locks)
		if frame == nil {
			kept = append(kept, l.memory.Storage)
		}
	}
	var conds []*term.Term
	for _, object := range objects {
		block := kernel.At(kernel.Pre, object.block)
		var same []*term.Term
		for _, m := range kept {
			same = append(same, term.Eq(term.Select(m, block), term.Select(kernel.At(kernel.Pre, m), block)))
		}
		object.Range = kernel.At(kernel.Pre, term.And(object.Range, object.Term))
		conds = append(conds, object.Close(term.And(same...)))
	}
	return term.And(conds...)
}

// greatestReal returns PETSC_MAX_REAL if a body uses it or its negation, as a search for an extreme may, and otherwise nil.
func greatestReal(body []kernel.Stmt) *term.Term {
	var reads []*term.Term
	kernel.Walk(body, func(stmt kernel.Stmt) { reads = append(reads, kernel.Reads(stmt)...) })
	return greatestRealIn(reads)
}

func greatestRealIn(reads []*term.Term) *term.Term {
	for _, literal := range term.Collect(term.OpLiteral, reads...) {
		for _, size := range []term.Num{literal.Num, literal.Num.Neg()} {
			if literal.Sort == term.Real && size.Cmp(term.TwoTo(1024).Sub(term.TwoTo(972))) > 0 {
				return term.Number(term.Real, size)
			}
		}
	}
	return nil
}

// bounded says that the real parts of the objects' entries lie between -limit and limit.
func bounded(objects []required, limit *term.Term) *term.Term {
	var conds []*term.Term
	for _, object := range objects {
		conds = append(conds, object.Close(object.eachEntry(func(image *term.Term, keys []*term.Term) *term.Term {
			return term.Between(term.Neg(limit), term.Select(image, keys...), limit)
		}, object.images()[0])))
	}
	return term.And(conds...)
}

// eachEntry says that a claim holds at the keys of every entry, in each of some images.
func (h handle) eachEntry(claim func(image *term.Term, keys []*term.Term) *term.Term, images ...*term.Term) *term.Term {
	indices := formula.Fresh(images[0], images[0].Sort.Keys[1:]...)
	var inside, claims []*term.Term
	for i, layout := range h.layouts() {
		inside = append(inside, below(indices[i], term.Select(h.size, layout)))
	}
	for _, image := range images {
		claims = append(claims, claim(image, append([]*term.Term{h.block}, indices...)))
	}
	return term.Forall(indices, term.Implies(term.And(inside...), term.And(claims...)))
}
