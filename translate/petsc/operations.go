package petsc

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// An interface routine takes another path for a matrix whose type lacks an operation.
// So samples lack some, and a counterexample says which.

// matrixSlots returns the names, such as "mult", of the slots with a contract that the body of a routine reads.
func (o *objects) matrixSlots(r *routine) []string {
	read := map[int64]bool{}
	kernel.Walk(r.proc.Body, func(stmt kernel.Stmt) {
		for _, cell := range term.Collect(term.OpSelect, kernel.Reads(stmt)...) {
			if of, _, keys := formula.Read(cell); of == o.operations {
				number, _ := keys[1].Int64()
				read[number] = true
			}
		}
	})
	var names []string
	for _, row := range derivations() {
		if name, isSlot := strings.CutPrefix(row.name, matrixSlot); isSlot && read[slotNumber(row.name)] {
			names = append(names, name)
		}
	}
	return names
}

const matrixSlot = "MatOps_"

func (d *drawing) drawOperations(block *term.Term) {
	for i, name := range d.matrixSlots(d.routine) {
		if d.IntN(3) > 0 {
			d.set(d.operations, term.IntLit(int64(i+1)), block, term.IntLit(slotNumber(matrixSlot+name)))
		}
	}
}

// lacking returns the operations that a run has found a matrix to lack, if it also went by the matrix's flags.
// The other fallbacks are those of the usual types, and not worth a word.
func (s scene) lacking(o shown) []string {
	flagged := false
	if s.knownFlags(o, func(string, int64) { flagged = true }); !flagged {
		return nil
	}
	return slices.DeleteFunc(s.matrixSlots(s.routine), func(name string) bool {
		keys := []*term.Term{o.block, term.IntLit(slotNumber(matrixSlot + name))}
		wasRead := slices.ContainsFunc(s.state.Used(s.operations), func(used []*term.Term) bool { return slices.Equal(used, keys) })
		return !wasRead || s.number(term.Select(s.operations, keys...)) != 0
	})
}

func (s scene) operationFacts(o shown) []string {
	if lacking := s.lacking(o); len(lacking) > 0 {
		return []string{"the type of " + o.name + " has no " + list(lacking)}
	}
	return nil
}
