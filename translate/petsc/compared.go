package petsc

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// isCompared reports whether a procedure may test where a pointer variable points, against anything but null.
// The variable is given by its address. Two loans on one handle are one array, which such a test would tell from two copies.
func (l *linker) isCompared(proc *kernel.Proc, address *term.Term) bool {
	// The pointer may be in these variables, and in the memory at these addresses.
	holders, addresses := map[*term.Term]bool{}, map[*term.Term]bool{address: true}
	var mayHold func(t *term.Term) bool
	mayHold = func(t *term.Term) bool {
		if of, _, keys := formula.Read(t); of != nil {
			return t.Sort.IsRef && addresses[keys[0]]
		}
		return holders[t] || (t.Op == term.OpIte && slices.ContainsFunc(t.Args[1:], mayHold))
	}
	compares := func(test *term.Term) bool {
		return test.Args[0].Sort.IsRef && !slices.Contains(test.Args, term.Zero) && slices.ContainsFunc(test.Args, mayHold)
	}
	flows := func(to, from *term.Term) {
		if mayHold(from) {
			holders[to] = true
		}
		if addresses[from] {
			addresses[to] = true
		}
	}
	procs, found := l.withInlined(nil, proc), false
	for known := 0; !found && known < len(holders)+len(addresses); {
		known = len(holders) + len(addresses)
		for _, each := range procs {
			kernel.Walk(each.Body, func(stmt kernel.Stmt) {
				found = found || slices.ContainsFunc(term.Collect(term.OpEq, kernel.Reads(stmt)...), compares)
				switch stmt := stmt.(type) {
				case *kernel.Assign:
					flows(stmt.Var, stmt.Value)
				case *kernel.Write:
					if mayHold(stmt.Value) {
						addresses[stmt.Keys[0]] = true
					}
				case *kernel.Call:
					for _, callee := range l.inlinedBy(stmt) {
						for i := range min(len(callee.Params), len(stmt.Args)) {
							flows(callee.Params[i], stmt.Args[i])
						}
						for i := range min(len(callee.Results), len(stmt.Results)) {
							flows(stmt.Results[i], callee.Results[i])
						}
					}
				}
			})
		}
	}
	return found
}
