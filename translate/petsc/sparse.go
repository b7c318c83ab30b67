package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/petsc/formula"
)

// The arrays of a sequential AIJ matrix are plain blocks of C's memory. The predicate seq_aij of
// specs/aij.acsl says on entry that they are well formed and hold the matrix's image. A kernel then
// works on the stored values alone, and the image is read back from them wherever a contract looks
// at it. The pattern never changes: code that writes it, or that touches the arrays after a call
// which may have rebuilt them, is unsupported.

// indexKind is the model field kind of a block that holds part of a pattern.
const indexKind = 3

const (
	arraysApartText = "the arrays of an AIJ matrix are apart from all other arguments"
	rebuiltText     = "work on an AIJ matrix after a call that may have changed its pattern"
)

// rebuilt is a local that says that such a call has been made.
var rebuilt = term.State("petsc.rebuilt", term.Bool)

// sparseModel holds the maps of the model fields in specs/aij.acsl, each keyed by the matrix.
type sparseModel struct {
	*objects

	isCSR, count, rowOf, placeOf, skipsRows, filledCount, filledIndex *term.Term
	// These give the blocks of the arrays.
	starts, lengths, indices, diagonal, filledStarts, filledRows, values *term.Term
	// These are the fields in specs/aij_parallel.acsl.
	inTwoBlocks, diagonalBlock, outerBlock, owner, outerCount, outerColumn *term.Term
}

// newSparseModel returns nil for a program that does not use the model.
func (l *linker) newSparseModel(prog *kernel.Program) *sparseModel {
	if !slices.ContainsFunc(prog.Globals, func(global *term.Term) bool { return strings.HasSuffix(global.Name, "_p_Mat.place_of_entry") }) {
		return nil
	}
	s := &sparseModel{objects: l.objects}
	for name, field := range map[string]**term.Term{
		"csr": &s.isCSR, "stored_count": &s.count, "row_of_place": &s.rowOf, "place_of_entry": &s.placeOf,
		"skips_rows": &s.skipsRows, "filled_count": &s.filledCount, "filled_index": &s.filledIndex,
		"row_starts": &s.starts, "row_lengths": &s.lengths, "column_indices": &s.indices, "diagonal_places": &s.diagonal,
		"filled_starts": &s.filledStarts, "filled_rows": &s.filledRows, "stored_values": &s.values,
		"in_two_blocks": &s.inTwoBlocks, "diagonal_block": &s.diagonalBlock, "outer_block": &s.outerBlock, "owner": &s.owner,
		"outer_count": &s.outerCount, "outer_column": &s.outerColumn,
	} {
		maps, err := l.unit.Model(&acsl.Type{Kind: acsl.KindStruct, Name: matrixStruct}, name)
		if err != nil || maps == nil {
			return nil
		}
		*field = maps[0]
	}
	return s
}

func (s *sparseModel) patternArrays() []*term.Term {
	return []*term.Term{s.starts, s.lengths, s.indices, s.diagonal, s.filledStarts, s.filledRows}
}

// index reads an element of one of a matrix's arrays of integers.
func (s *sparseModel) index(array, matrix, k *term.Term) *term.Term {
	return term.Select(s.ints, term.Select(array, matrix), k)
}

// value reads the real or the imaginary part of the value at a place.
func (s *sparseModel) value(matrix, place *term.Term, part int) *term.Term {
	cell := term.Add(term.Mul(term.IntLit(int64(len(s.matrix))), place), term.IntLit(int64(part)))
	return term.Select(s.memory.Real, term.Select(s.values, matrix), cell)
}

// requiredIn returns the matrices that a contract requires to be well formed. The model may be nil.
func (s *sparseModel) requiredIn(contract *kernel.Contract) []*term.Term {
	if s == nil || contract == nil {
		return nil
	}
	var matrices []*term.Term
	for _, clause := range contract.Requires {
		for _, cond := range term.Conjuncts(clause.Cond) {
			if matrix := s.formedBy(cond); matrix != nil && !slices.Contains(matrices, matrix) {
				matrices = append(matrices, matrix)
			}
		}
	}
	return matrices
}

// markedIn returns the matrices for which a contract, which may be nil, requires that a model field is true.
func markedIn(contract *kernel.Contract, mark *term.Term) (matrices []*term.Term) {
	if contract == nil {
		return nil
	}
	for _, clause := range contract.Requires {
		for _, cond := range term.Conjuncts(clause.Cond) {
			if of, _, keys := formula.Read(cond); of == mark {
				matrices = append(matrices, keys[0])
			}
		}
	}
	return matrices
}

// markNoOthers clears, for a routine under proof, the marks of the matrices that its precondition does not give a sparse type.
// A mark says only that the type is known, and so lets code read its members.
func (s *sparseModel) markNoOthers(r *routine) {
	contract := r.proc.Contract
	if !r.proc.Verify || contract == nil {
		return
	}
	var conds []*term.Term
	for _, mark := range []*term.Term{s.isCSR, s.inTwoBlocks} {
		for _, p := range r.params {
			if p.Type != "Mat" {
				continue
			}
			options := []*term.Term{term.Not(term.Select(mark, p.block()))}
			for _, marked := range markedIn(contract, mark) {
				options = append(options, term.Eq(p.block(), marked))
			}
			conds = append(conds, term.Or(options...))
		}
	}
	contract.Entry = append(contract.Entry, kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Cond: term.And(conds...), Mode: kernel.Admitted})
}

// formedBy returns the matrix of the last conjunct of seq_aij, or nil for any other formula.
func (s *sparseModel) formedBy(cond *term.Term) *term.Term {
	if cond.Op == term.OpImplies {
		if of, _, keys := formula.Read(cond.Args[0]); of == s.skipsRows {
			return keys[0]
		}
	}
	return nil
}

// isConditional reports whether a precondition gives a matrix a sparse type only in some cases.
func (s *sparseModel) isConditional(contract *kernel.Contract) bool {
	return contract != nil && slices.ContainsFunc(contract.Requires, func(clause kernel.Clause) bool {
		return slices.ContainsFunc(term.Conjuncts(clause.Cond), func(cond *term.Term) bool {
			return s.formedBy(cond) == nil && mentionsMaps([]*term.Term{cond}, s.filledIndex) ||
				cond.Op != term.OpSelect && mentionsMaps([]*term.Term{cond}, s.isCSR, s.inTwoBlocks)
		})
	})
}

// linkSparse ties the stored values of sparse matrices to their images.
func (l *linker) linkSparse(prog *kernel.Program) {
	s := l.sparse
	if s == nil {
		return
	}
	for _, proc := range prog.Procs {
		if s.isConditional(proc.Contract) {
			decline(proc, proc.Contract.Pos, "seq_aij or mpi_aij anywhere but as a conjunct of a precondition")
		} else if matrices := s.requiredIn(proc.Contract); len(matrices) > 0 {
			l.completeSparse(l.routines[proc], matrices)
		}
	}
	for _, proc := range prog.Procs {
		s.markNoOthers(l.routines[proc])
		l.linkBlocks(l.routines[proc])
		if shown, ok := proc.Presenter.(*presenter); ok {
			shown.sparse = s
		}
		matrices := s.requiredIn(proc.Contract)
		if len(matrices) > 0 || reads(proc.Body, s.patternArrays()...) {
			proc.Body = formula.Expand(proc.Body, l.guardPattern)
		}
		proc.Body = s.guardMembers(proc.Body, s.isCSR, append(s.patternArrays(), s.values, s.count)...)
		if len(matrices) > 0 && proc.HasBody {
			rules := s.sumRules(prog, proc, matrices)
			proc.Body = atExits(l.keepImages(proc, matrices), rules)
		}
	}
}

// atExits puts some rules before each return, where they burden no loop.
func atExits(body, rules []kernel.Stmt) []kernel.Stmt {
	return append(formula.Expand(body, func(stmt kernel.Stmt) []kernel.Stmt {
		if _, returns := stmt.(*kernel.Return); returns {
			return append(slices.Clone(rules), stmt)
		}
		return []kernel.Stmt{stmt}
	}), rules...)
}

// completeSparse adds to a contract that the arrays are apart, and lets its frame hold the values of the entries in it.
func (l *linker) completeSparse(r *routine, matrices []*term.Term) {
	s, contract := l.sparse, r.proc.Contract
	var apart []*term.Term
	for i, matrix := range matrices {
		var own []*term.Term
		for _, p := range r.params {
			if p.isPointer() {
				own = append(own, term.Ne(term.Select(s.values, matrix), p.block()))
			}
			for _, array := range s.patternArrays() {
				if p.isPointer() {
					own = append(own, term.Ne(term.Select(array, matrix), p.block()))
				}
			}
			if p.isPointer() && !p.isHandle() {
				own = append(own, term.Ne(term.Select(s.kind, p.block()), term.IntLit(indexKind)))
			}
		}
		for _, other := range matrices[:i] {
			own = append(own, term.Or(term.Eq(matrix, other), term.Ne(term.Select(s.values, matrix), term.Select(s.values, other))))
		}
		apart = append(apart, own...)
	}
	requireApart(contract, term.And(apart...))
	for _, frame := range formula.Frames(r.proc) {
		for _, matrix := range matrices {
			frame.Regions = append(frame.Regions, s.valuesIn(frame, matrix)...)
		}
	}
}

// requireApart adds a precondition that the report lists as an assumption.
func requireApart(contract *kernel.Contract, cond *term.Term) {
	clause := kernel.Clause{Pos: contract.Pos, Kind: kernel.KindPrecondition, Text: arraysApartText, Cond: cond}
	contract.Requires = append(contract.Requires, clause)
	clause.Cond, clause.Mode = term.True, kernel.Admitted
	contract.Entry = append(contract.Entry, clause)
}

// valuesIn returns the stored values of those entries of a matrix that a frame holds.
func (s *sparseModel) valuesIn(frame *kernel.Frame, matrix *term.Term) []kernel.Region {
	var regions []kernel.Region
	for _, region := range frame.Regions {
		if region.Map != s.matrix[0] {
			continue
		}
		keys, parts := formula.Parts(region.Cells)
		cell := formula.Fresh(s.memory.Real, term.Int, term.Int)
		place := term.Div(cell[1], term.IntLit(int64(len(s.matrix))))
		for _, piece := range parts {
			piece.Rest = slices.DeleteFunc(piece.Rest, handle{s.objects, matrix, true}.boundsAll(keys))
			holds := formula.Apply(term.Lambda(keys, piece.Holds(keys[0])), matrix, term.Select(s.rowOf, matrix, place), s.index(s.indices, matrix, place))
			cells := term.And(term.Eq(cell[0], term.Select(s.values, matrix)), holds)
			regions = append(regions, kernel.Region{Map: s.memory.Real, Cells: term.Lambda(cell, cells), Hidden: true})
		}
	}
	return regions
}

// guardMembers makes each read of some members unsupported unless the matrix is known to be of the type that has them.
func (s *sparseModel) guardMembers(body []kernel.Stmt, hasType *term.Term, members ...*term.Term) []kernel.Stmt {
	return guardReads(body, func(of *term.Term) bool { return slices.Contains(members, of) }, func(at kernel.Pos, matrix *term.Term) kernel.Stmt {
		return declineUnless(at, term.Select(hasType, matrix), "a member of an AIJ matrix that the precondition does not call seq_aij or mpi_aij")
	})
}

// guardReads puts before each statement a test of each block at which it reads one of some maps.
func guardReads(body []kernel.Stmt, isGuarded func(of *term.Term) bool, test func(at kernel.Pos, block *term.Term) kernel.Stmt) []kernel.Stmt {
	return formula.Expand(body, func(stmt kernel.Stmt) []kernel.Stmt {
		var blocks []*term.Term
		var stmts []kernel.Stmt
		for _, read := range term.Collect(term.OpSelect, kernel.Reads(stmt)...) {
			if of, _, keys := formula.Read(read); of != nil && isGuarded(of) && keys[0].IsClosed() && !slices.Contains(blocks, keys[0]) {
				blocks, stmts = append(blocks, keys[0]), append(stmts, test(stmt.Place(), keys[0]))
			}
		}
		return append(stmts, stmt)
	})
}

// reads reports whether a body reads one of some maps.
func reads(body []kernel.Stmt, maps ...*term.Term) (found bool) {
	kernel.Walk(body, func(stmt kernel.Stmt) { found = found || mentionsMaps(kernel.Reads(stmt), maps...) })
	return found
}

func mentionsMaps(terms []*term.Term, maps ...*term.Term) bool {
	return slices.ContainsFunc(term.Collect(term.OpState, terms...), func(v *term.Term) bool {
		of, _ := kernel.Snapshot(v)
		return slices.Contains(maps, of)
	})
}

// reaches reports whether a statement, or one in a body that it inlines, passes a test.
func (l *linker) reaches(stmt kernel.Stmt, test func(kernel.Stmt) bool, seen map[*kernel.Proc]bool) bool {
	found := test(stmt)
	for _, callee := range l.calleesOf(stmt) {
		if (callee.Contract == nil || callee.Inline) && !seen[callee] {
			seen[callee] = true
			kernel.Walk(callee.Body, func(inner kernel.Stmt) { found = found || l.reaches(inner, test, seen) })
		}
	}
	return found
}

func (l *linker) calleesOf(stmt kernel.Stmt) (callees []*kernel.Proc) {
	if call, ok := stmt.(*kernel.Call); ok {
		for _, id := range formula.Callees(call) {
			callees = append(callees, l.byID[id].proc)
		}
	}
	return callees
}

// writes reports whether a statement itself, or by the contract of what it calls, may write one of some maps.
func (l *linker) writes(stmt kernel.Stmt, maps ...*term.Term) bool {
	switch s := stmt.(type) {
	case *kernel.Write:
		return slices.Contains(maps, s.Map)
	case *kernel.Fill:
		return slices.Contains(maps, s.Map)
	}
	return slices.ContainsFunc(l.calleesOf(stmt), func(callee *kernel.Proc) bool {
		if callee.Contract == nil || callee.Inline {
			return !callee.HasBody
		}
		frame := callee.Contract.Frame
		return frame == nil || frame.Everything || slices.ContainsFunc(frame.Regions, func(region kernel.Region) bool { return slices.Contains(maps, region.Map) })
	})
}

// blocksWrittenBy returns the blocks in which a statement may change an int, even as a view of other bytes.
// Where a frame does not name them, or a body is inlined, they are all those that the call is given.
func (l *linker) blocksWrittenBy(stmt kernel.Stmt) (blocks []*term.Term) {
	add := func(region kernel.Region, with formula.Rewrite) {
		if region.Map != l.ints {
			return
		}
		_, parts := formula.Parts(with(region.Cells))
		for _, part := range parts {
			if part.Block == nil {
				blocks = append(blocks, l.blocksPassedBy(stmt)...)
			} else {
				blocks = append(blocks, part.Block)
			}
		}
	}
	switch s := stmt.(type) {
	case *kernel.Write:
		if s.Map == l.ints {
			blocks = s.Keys[:1]
		}
	case *kernel.Fill:
		add(s.Region, func(t *term.Term) *term.Term { return t })
	case *kernel.Call:
		for _, callee := range l.calleesOf(s) {
			if contract := callee.Contract; contract != nil && !callee.Inline && contract.Frame != nil && !contract.Frame.Everything {
				for _, region := range contract.Frame.Regions {
					add(region, formula.Instantiate(callee, s.Args))
				}
			} else if l.reaches(s, func(inner kernel.Stmt) bool { return l.writes(inner, l.ints) }, map[*kernel.Proc]bool{}) {
				blocks = append(blocks, l.blocksPassedBy(s)...)
			}
		}
	}
	return blocks
}

// guardPattern puts before a statement the tests that it writes no array of a pattern.
func (l *linker) guardPattern(stmt kernel.Stmt) []kernel.Stmt {
	var stmts []kernel.Stmt
	for _, block := range l.blocksWrittenBy(stmt) {
		stmts = append(stmts, declineUnless(stmt.Place(), l.isNotOfKind(block, indexKind), "a change to the pattern of an AIJ matrix"))
	}
	return append(stmts, stmt)
}

// isNotOfKind holds of a block that the routine has made, too, whose kind nothing has set.
func (o *objects) isNotOfKind(block *term.Term, kind int64) *term.Term {
	return term.Or(term.Le(block, term.Zero), term.Ne(term.Select(o.kind, block), term.IntLit(kind)))
}

// seesImages reports whether a statement is a call by a contract that speaks of entries, or one that lends them.
func (l *linker) seesImages(stmt kernel.Stmt) bool {
	return l.writes(stmt, l.matrix...) || mentionsMaps(kernel.Reads(stmt), l.matrix...) || slices.ContainsFunc(l.calleesOf(stmt), func(callee *kernel.Proc) bool {
		return !callee.Inline && mentionsMaps(callee.Contract.Terms(), l.matrix...)
	})
}

// keepImages returns a kernel's body, with the images read back from the stored values wherever they are looked at.
func (l *linker) keepImages(proc *kernel.Proc, matrices []*term.Term) []kernel.Stmt {
	s := l.sparse
	readBack := func(at kernel.Pos) []kernel.Stmt {
		var stmts []kernel.Stmt
		for _, matrix := range matrices {
			if frame := proc.Contract.Frame; frame == nil || frame.Everything || s.valuesIn(frame, matrix) != nil {
				stmts = append(stmts, s.readBack(at, kernel.At(kernel.Pre, matrix), term.Not(rebuilt))...)
			}
		}
		return stmts
	}
	mayRebuild := false
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) { mayRebuild = mayRebuild || l.writes(stmt, l.matrix...) })
	memory := []*term.Term{s.ints, s.memory.Real, s.count, s.filledCount, s.skipsRows}
	body := formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
		at, stmts := stmt.Place(), []kernel.Stmt{stmt}
		_, isCall := stmt.(*kernel.Call)
		switch _, returns := stmt.(*kernel.Return); {
		case returns || l.seesImages(stmt):
			stmts = append(readBack(at), stmt)
		case l.reaches(stmt, l.seesImages, map[*kernel.Proc]bool{}):
			return []kernel.Stmt{&kernel.Unsupported{Pos: at, What: "a helper with no contract that hands on an AIJ matrix"}}
		}
		if mayRebuild && (isCall || l.writes(stmt, memory...) || mentionsMaps(kernel.Reads(stmt), memory...)) {
			stmts = slices.Insert(stmts, 0, declineUnless(at, term.Not(rebuilt), rebuiltText))
		}
		if l.writes(stmt, l.matrix...) {
			stmts = append(stmts, &kernel.Assign{Pos: at, Var: rebuilt, Value: term.True})
		}
		return stmts
	})
	return slices.Concat([]kernel.Stmt{&kernel.Assign{Pos: proc.Pos, Var: rebuilt, Value: term.False}}, body, readBack(proc.Pos))
}

// readBack puts the stored values of a matrix in its image, if a condition holds.
func (s *sparseModel) readBack(at kernel.Pos, matrix, when *term.Term) []kernel.Stmt {
	var stmts []kernel.Stmt
	for part, image := range s.matrix {
		keys := formula.Fresh(image, image.Sort.Keys...)
		place := term.Select(s.placeOf, matrix, keys[1], keys[2])
		cells := term.And(term.Eq(keys[0], matrix), when, handle{s.objects, matrix, true}.holds(keys), term.Le(term.Zero, place))
		stmts = append(stmts, &kernel.Fill{
			Pos: at, Region: kernel.Region{Map: image, Cells: term.Lambda(keys, cells)}, Values: term.Lambda(keys, s.value(matrix, place, part)), Silent: true,
		})
	}
	return stmts
}
