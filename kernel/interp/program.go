package interp

import (
	"maps"
	"slices"
	"sync"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// Program is a kernel program with what its runs share. Goroutines may share it.
type Program struct {
	*kernel.Program

	graphs    cache[*kernel.Proc, *flow.Graph]
	plans     cache[planKey, *plan]
	mentioned cache[*term.Term, []*term.Term]
	callees   cache[*kernel.Proc, map[*kernel.Proc]bool]
	assigned  cache[*kernel.Proc, map[*term.Term]bool]
	views     cache[struct{}, map[*term.Term]byteView]
	recursion cache[*kernel.Function, bool]
}

// New prepares to run the procedures of prog.
func New(prog *kernel.Program) *Program { return &Program{Program: prog} }

// cache remembers the results of a pure function.
type cache[Key comparable, Value any] struct{ known sync.Map }

func (c *cache[Key, Value]) get(key Key, compute func() Value) Value {
	stored, ok := c.known.Load(key)
	if !ok {
		stored, _ = c.known.LoadOrStore(key, compute())
	}
	value, _ := stored.(Value)
	return value
}

func (p *Program) graph(proc *kernel.Proc) *flow.Graph {
	return p.graphs.get(proc, func() *flow.Graph { return flow.Build(p.Program, proc) })
}

// variables returns the state variables in t.
func (p *Program) variables(t *term.Term) []*term.Term {
	return p.mentioned.get(t, func() []*term.Term { return term.Collect(term.OpState, t) })
}

// reaches reports whether a run of from may call to.
func (p *Program) reaches(from, to *kernel.Proc) bool { return p.reachable(from)[to] }

// assigns reports whether a run of proc may change a scalar global.
func (p *Program) assigns(proc *kernel.Proc, global *term.Term) bool {
	return p.assigned.get(proc, func() map[*term.Term]bool {
		set := map[*term.Term]bool{}
		note := func(vars ...*term.Term) {
			for _, v := range vars {
				set[v] = true
			}
		}
		for _, member := range append(slices.Collect(maps.Keys(p.reachable(proc))), proc) {
			note(contractOf(member).Sets...)
			p.statements(member, func(stmt kernel.Stmt) {
				switch s := stmt.(type) {
				case *kernel.Assign:
					note(s.Var)
				case *kernel.Havoc:
					note(s.Vars...)
				}
			})
		}
		return set
	})[global]
}

// statements visits the statements of a body as they are run, with Init and Catch spelt out.
func (p *Program) statements(proc *kernel.Proc, visit func(kernel.Stmt)) {
	flow.Blocks(p.graph(proc).Order, func(b *flow.Block) { kernel.Walk(b.Stmts, visit) })
}

func (p *Program) reachable(from *kernel.Proc) map[*kernel.Proc]bool {
	return p.callees.get(from, func() map[*kernel.Proc]bool {
		seen := map[*kernel.Proc]bool{}
		var visit func(proc *kernel.Proc)
		note := func(id string) {
			if callee := p.Proc(id); callee != nil && !seen[callee] {
				seen[callee] = true
				visit(callee)
			}
		}
		visit = func(proc *kernel.Proc) {
			p.statements(proc, func(stmt kernel.Stmt) {
				if call, ok := stmt.(*kernel.Call); ok {
					note(call.Callee)
					for _, target := range call.Targets {
						note(target.Callee)
					}
				}
			})
		}
		visit(from)
		return seen
	})
}

// isRecursive reports whether the definition of f leads back to f.
func (p *Program) isRecursive(f *kernel.Function) bool {
	return p.recursion.get(f, func() bool {
		seen := map[*kernel.Function]bool{}
		var visit func(g *kernel.Function)
		visit = func(g *kernel.Function) {
			if g.Body == nil {
				return
			}
			for _, use := range term.Collect(term.OpApply, g.Body) {
				if next := p.Function(use.Name); next != nil && !seen[next] {
					seen[next] = true
					visit(next)
				}
			}
		}
		visit(f)
		return seen[f]
	})
}
