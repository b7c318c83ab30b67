package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// The two blocks of a parallel AIJ matrix are handles that code may only hand to the contracts in
// specs/aij_parallel.acsl, which speak of the image of the whole. Any other use is unsupported.

// blockKind is the model field kind of such a block.
const blockKind = 4

// common returns the maps on which all ranks agree. The model may be nil.
func (s *sparseModel) common() []*term.Term {
	if s == nil {
		return nil
	}
	return []*term.Term{s.diagonalBlock, s.outerBlock, s.owner}
}

// inBlocksIn returns the matrices that a contract requires to be in two blocks. The model may be nil.
func (s *sparseModel) inBlocksIn(contract *kernel.Contract) []*term.Term {
	if s == nil {
		return nil
	}
	return markedIn(contract, s.inTwoBlocks)
}

// linkBlocks keeps a routine from looking into a block.
func (l *linker) linkBlocks(r *routine) {
	s, proc := l.sparse, r.proc
	if len(s.inBlocksIn(proc.Contract)) > 0 {
		var apart []*term.Term
		for _, p := range r.params {
			if p.isPointer() && !p.isHandle() {
				apart = append(apart, l.isNotOfKind(p.block(), blockKind), l.isNotOfKind(p.block(), indexKind))
			}
		}
		requireApart(proc.Contract, term.And(apart...))
	}
	if !reads(proc.Body, s.diagonalBlock, s.outerBlock) {
		return
	}
	isClosed := func(at kernel.Pos, block *term.Term) kernel.Stmt {
		return declineUnless(at, l.isNotOfKind(block, blockKind), "a look into a block of a parallel AIJ matrix, or a call on one that has no contract for that")
	}
	describesHandle := func(of *term.Term) bool {
		return of == l.memory.Storage || of == l.stride || of != l.kind && strings.HasPrefix(of.Name, "V.model._p_")
	}
	proc.Body = formula.Expand(guardReads(proc.Body, describesHandle, isClosed), func(stmt kernel.Stmt) []kernel.Stmt {
		var stmts []kernel.Stmt
		if slices.ContainsFunc(l.calleesOf(stmt), func(callee *kernel.Proc) bool {
			return !mentionsMaps(callee.Contract.Terms(), s.owner) || callee.HasBody
		}) {
			for _, block := range l.blocksPassedBy(stmt) {
				stmts = append(stmts, isClosed(stmt.Place(), block))
			}
		}
		return append(stmts, stmt)
	})
	proc.Body = s.guardMembers(l.guardBlockPatterns(proc), s.inTwoBlocks, s.diagonalBlock, s.outerBlock)
}

// guardBlockPatterns returns a body in which no contract relies on the pattern of a block once a call on a whole matrix may have changed it.
func (l *linker) guardBlockPatterns(proc *kernel.Proc) []kernel.Stmt {
	s := l.sparse
	callsWith := func(stmt kernel.Stmt, maps ...*term.Term) bool {
		return slices.ContainsFunc(l.calleesOf(stmt), func(callee *kernel.Proc) bool { return mentionsMaps(callee.Contract.Terms(), maps...) })
	}
	changesWhole := func(stmt kernel.Stmt) bool {
		_, isCall := stmt.(*kernel.Call)
		return isCall && l.writes(stmt, l.matrix...) && (!callsWith(stmt, s.owner) || callsWith(stmt, s.inTwoBlocks))
	}
	body := formula.Expand(proc.Body, func(stmt kernel.Stmt) []kernel.Stmt {
		stmts := []kernel.Stmt{stmt}
		if callsWith(stmt, s.placeOf, s.outerColumn) {
			stmts = slices.Insert(stmts, 0, declineUnless(stmt.Place(), term.Not(rebuilt), rebuiltText))
		}
		if l.reaches(stmt, changesWhole, map[*kernel.Proc]bool{}) {
			stmts = append(stmts, &kernel.Assign{Pos: stmt.Place(), Var: rebuilt, Value: term.True})
		}
		return stmts
	})
	// A helper cannot know what its caller has done.
	isHelper := term.BoolLit(proc.Contract == nil || proc.Inline)
	return slices.Insert(body, 0, kernel.Stmt(&kernel.Assign{Pos: proc.Pos, Var: rebuilt, Value: isHelper}))
}

// blocksPassedBy returns the blocks of the pointers that a call passes.
func (l *linker) blocksPassedBy(stmt kernel.Stmt) (blocks []*term.Term) {
	if call, ok := stmt.(*kernel.Call); ok {
		for i, param := range l.calleesOf(call)[0].Params {
			if param.Sort.IsRef {
				blocks = append(blocks, call.Args[i])
			}
		}
	}
	return blocks
}
