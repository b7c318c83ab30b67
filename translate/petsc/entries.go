package petsc

import (
	"slices"
	"strings"
)

// Entry says how a program that has only PETSc's public interface reaches a routine.
type Entry struct {
	// Public is the routine to call, with the same arguments.
	Public string
	// Sequential and Parallel say whether, on one rank, objects of the sequential and of the MPI types lead there.
	Sequential, Parallel bool
}

// EntryOf returns the way to a routine. A kernel is reached through the routine whose contract
// it owes. PETSc names it after that routine and the type that it serves, as in MatMult_MPIDense.
func EntryOf(name string) Entry {
	public, served, _ := strings.Cut(name, "_")
	for strings.Contains(name, "_") {
		i := slices.IndexFunc(derivations(), func(row derivation) bool { return row.name == name })
		if i < 0 {
			break
		}
		if name = derivations()[i].base; !strings.Contains(name, "_") {
			public = name
		}
	}
	return Entry{Public: public, Sequential: !strings.HasPrefix(served, "MPI"), Parallel: !strings.HasPrefix(served, "Seq")}
}
