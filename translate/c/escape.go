package c

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// publishedBlocks finds the variables whose block may come to be known outside a body:
// it is passed to a callee or stored in memory, directly or through other variables.
func publishedBlocks(body []kernel.Stmt) map[*term.Term]bool {
	sources := map[*term.Term][]*term.Term{}
	var work []*term.Term
	walk(body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assign:
			sources[s.Var] = append(sources[s.Var], s.Value)
		case *pendingStore:
			work = append(work, s.value.leaves...)
		case *pendingCall:
			work = append(work, s.Args...)
			for _, arg := range s.extra {
				work = append(work, arg.leaves...)
			}
		}
	})
	published := map[*term.Term]bool{}
	for len(work) > 0 {
		t := work[len(work)-1]
		if work = work[:len(work)-1]; published[t] {
			continue
		}
		if published[t] = true; t.Op == term.OpIte {
			work = append(work, t.Args[1:]...)
		}
		work = append(work, sources[t]...)
	}
	return published
}
