package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// constantCells returns what a routine, or one that it inlines, takes for granted of memory, such as the
// text of its string literals. A sample must hold that too, or its run would end at once.
func (l *linker) constantCells(proc *kernel.Proc) []kernel.Setting {
	isOpen := func(key *term.Term) bool { return !key.IsLiteral() }
	var settings []kernel.Setting
	for _, each := range l.withInlined(nil, proc) {
		kernel.Walk(each.Body, func(stmt kernel.Stmt) {
			assume, ok := stmt.(*kernel.Assume)
			if !ok {
				return
			}
			for _, fact := range term.Conjuncts(assume.Cond) {
				if fact.Op != term.OpEq || fact.Args[0].Op != term.OpSelect || isOpen(fact.Args[1]) {
					continue
				}
				if cell := fact.Args[0].Args; cell[0].Op == term.OpState && !slices.ContainsFunc(cell[1:], isOpen) {
					settings = append(settings, kernel.Setting{Var: cell[0], Keys: cell[1:], Value: fact.Args[1]})
				}
			}
		})
	}
	return settings
}
