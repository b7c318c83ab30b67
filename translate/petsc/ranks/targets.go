package ranks

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// chosenTargets returns the IDs of the procedures that the code has put in the selector of a call, or nil if that is not evident.
func (s step) chosenTargets(call *kernel.Call) []string {
	values, _ := s.choices(s.stack[len(s.stack)-1].Proc, call.Selector, map[*term.Term]bool{})
	var ids []string
	for _, n := range slices.DeleteFunc(values, func(n int64) bool { return n == 0 }) {
		i := slices.IndexFunc(call.Targets, func(t kernel.Target) bool { return slices.Contains(t.When, n) })
		if i < 0 {
			return nil
		}
		if !slices.Contains(ids, call.Targets[i].Callee) {
			ids = append(ids, call.Targets[i].Callee)
		}
	}
	return ids
}

// choices returns all the values that a selector can have in a procedure, if its assignments show that those are a few literals.
func (p *pass) choices(proc *kernel.Proc, selector *term.Term, seen map[*term.Term]bool) (values []int64, known bool) {
	if n, ok := selector.Int64(); ok {
		return []int64{n}, true
	}
	var sources []*term.Term
	switch {
	case selector.Op == term.OpIte:
		sources = selector.Args[1:]
	case seen[selector]:
	case selector.Op != term.OpState || p.globals[selector] || slices.Contains(proc.Params, selector):
		return nil, false
	default:
		seen[selector] = true
		if sources = assigned(proc, selector); sources == nil {
			return nil, false
		}
	}
	for _, source := range sources {
		more, known := p.choices(proc, source, seen)
		if !known {
			return nil, false
		}
		values = append(values, more...)
	}
	return values, true
}

// assigned returns the terms that a procedure assigns to a local, or nil if anything else may set it.
func assigned(proc *kernel.Proc, v *term.Term) []*term.Term {
	var values []*term.Term
	otherwise := false
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		switch stmt := stmt.(type) {
		case *kernel.Assign:
			if stmt.Var == v {
				values = append(values, stmt.Value)
			}
		case *kernel.Havoc:
			otherwise = otherwise || slices.Contains(stmt.Vars, v)
		case *kernel.Call:
			otherwise = otherwise || slices.Contains(stmt.Results, v)
		}
	})
	if otherwise {
		return nil
	}
	return values
}
