package ranks

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// edits are the statements to add to the bodies. A body that is inlined in several places gets those of all.
type edits struct {
	around   map[kernel.Stmt]*insertion
	branches map[branch]*insertion
}

// branch identifies an If, which a flow graph does not keep.
type branch struct {
	at   kernel.Pos
	cond *term.Term
}

type insertion struct {
	before, after   []kernel.Stmt
	ifTrue, ifFalse []kernel.Stmt
}

func insertionFor[Key comparable](all map[Key]*insertion, key Key) *insertion {
	if all[key] == nil {
		all[key] = &insertion{}
	}
	return all[key]
}

func (e *edits) at(stmt kernel.Stmt) *insertion { return insertionFor(e.around, stmt) }

func (e *edits) atBranch(b *flow.Block) *insertion {
	return insertionFor(e.branches, branch{b.Branch, b.Cond})
}

// owe adds the obligation that cond holds, or else that there is one rank.
func owe(list *[]kernel.Stmt, at kernel.Pos, text string, cond *term.Term) {
	clause := obligation(at, text, cond)
	isSame := func(stmt kernel.Stmt) bool {
		known, ok := stmt.(*kernel.Assert)
		return ok && known.Clause == clause
	}
	if cond != term.True && !slices.ContainsFunc(*list, isSame) {
		*list = append(*list, &kernel.Assert{Clause: clause})
	}
}

func obligation(at kernel.Pos, text string, cond *term.Term) kernel.Clause {
	alone := term.Eq(kernel.Ranks, term.One)
	return kernel.Clause{Pos: at, Kind: kernel.KindCollective, Text: text, Cond: term.Or(cond, alone), Mode: kernel.CheckOnly}
}

// addFill adds a fill, unless the list has it.
func addFill(list *[]kernel.Stmt, fill *kernel.Fill) {
	isSame := func(stmt kernel.Stmt) bool {
		known, ok := stmt.(*kernel.Fill)
		return ok && *known == *fill
	}
	if !slices.ContainsFunc(*list, isSame) {
		*list = append(*list, fill)
	}
}

func (e *edits) apply(body []kernel.Stmt) []kernel.Stmt {
	return formula.Expand(body, func(stmt kernel.Stmt) []kernel.Stmt {
		added := e.around[stmt]
		if test, ok := stmt.(*kernel.If); ok {
			if added = e.branches[branch{test.Pos, test.Cond}]; added != nil {
				test.Then, test.Else = slices.Concat(added.ifTrue, test.Then), slices.Concat(added.ifFalse, test.Else)
			}
		}
		if added == nil {
			return []kernel.Stmt{stmt}
		}
		return slices.Concat(added.before, []kernel.Stmt{stmt}, added.after)
	})
}
