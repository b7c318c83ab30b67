package lazy

import (
	"cmp"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// path is the state of the metavariables at one point, with what is known of it.
// A variable that the tables lack still has the value that it started with.
type path struct {
	scope           *simplify.Scope
	locals, globals term.Table[*term.Term]
	after           *LoopNote
}

func (e *engine) enter(p path) {
	e.cx.Enter(p.scope)
	e.after = p.after
}

func (e *engine) isGlobal(v *term.Term) bool { return e.prog.IsGlobal(v) || e.tracked[v] != nil }

func (e *engine) set(p *path, v, value *term.Term) {
	switch {
	case v == kernel.Frontier:
	case e.isGlobal(v):
		p.globals = p.globals.With(v, value)
	default:
		p.locals = p.locals.With(v, value)
	}
}

func (e *engine) get(act *activation, p path, v *term.Term) *term.Term {
	if e.isGlobal(v) {
		if value := p.globals.Get(v); value != nil {
			return value
		}
		return e.input(v)
	}
	if value := p.locals.Get(v); value != nil {
		return value
	}
	if act.unassigned[v] == nil {
		if act.unassigned == nil {
			act.unassigned = map[*term.Term]*term.Term{}
		}
		act.unassigned[v] = e.symbol(v.Name, v.Sort)
	}
	return act.unassigned[v]
}

// input returns the value of a parameter or global on entry to the procedure under proof.
func (e *engine) input(v *term.Term) *term.Term {
	if e.tracked[v] != nil {
		return term.Default(v.Sort)
	}
	name := v.Name
	if !e.isGlobal(v) {
		name += "!in"
	}
	return term.Sym(name, v.Sort.WithFloor(term.N(0)))
}

// symbol returns a new constant. Its name ends in a serial number, which tells what was made since a given moment.
func (e *engine) symbol(name string, sort *term.Sort) *term.Term {
	e.serial++
	return term.Sym(name+"!"+strconv.Itoa(e.serial), sort)
}

// arbitrary returns a new value for v, in which every block is one that exists by now.
func (e *engine) arbitrary(v *term.Term) *term.Term {
	return e.symbol(v.Name, v.Sort.WithFloor(term.N(e.frontier)))
}

// forget gives a scalar an arbitrary value. A flag that never falls stays raised.
func (e *engine) forget(act *activation, p *path, v *term.Term) {
	value := e.arbitrary(v)
	if e.monotone[v] {
		value = e.cx.Or(e.cx.Known(e.get(act, *p, v)), value)
	}
	e.set(p, v, value)
}

// view evaluates terms in one state.
type view struct {
	e        *engine
	act      *activation
	path     path
	frontier int64
	pre      *view // what Pre means in a contract; nil in a body, where snapshots are locals
	names    map[*term.Term]*term.Term
}

func (e *engine) view(act *activation, p path) *view {
	return &view{e: e, act: act, path: p, frontier: e.frontier}
}

func (v *view) bind(placeholder, value *term.Term) {
	if v.names == nil {
		v.names = map[*term.Term]*term.Term{}
	}
	v.names[placeholder] = value
}

func (v *view) leaf(t *term.Term) *term.Term {
	if t.Op == term.OpSym {
		return cmp.Or(v.names[t], t)
	}
	if t == kernel.Frontier {
		return term.IntLit(v.frontier)
	}
	if v.pre != nil {
		if of, label := kernel.Snapshot(t); label == kernel.Pre {
			return v.pre.leaf(of)
		}
	}
	return v.e.get(v.act, v.path, t)
}

// rewriter returns a memoised evaluator. It may be used only while the scope moves forward on one path.
func (v *view) rewriter() func(*term.Term) *term.Term { return v.e.cx.Rewriter(v.leaf) }

func (v *view) eval(t *term.Term) *term.Term { return v.rewriter()(t) }

// join refines INV at a label. Paths that parted last are joined first, so that
// what each join adds is only what the two sides do not share.
func (e *engine) join(act *activation, paths []path) path {
	if len(paths) > 2 {
		paths = slices.Clone(paths)
		slices.SortStableFunc(paths, func(a, b path) int { return simplify.Order(a.scope, b.scope) })
	}
	var stack []path
	fork := func(a, b path) int { return simplify.Common(a.scope, b.scope).Depth() }
	for i := 0; i <= len(paths); i++ {
		for n := len(stack); n > 1 && (i == len(paths) || fork(stack[n-2], stack[n-1]) >= fork(stack[n-1], paths[i])); n-- {
			stack = append(stack[:n-2], e.joinTwo(act, stack[n-2], stack[n-1]))
		}
		if i < len(paths) {
			stack = append(stack, paths[i])
		}
	}
	e.enter(stack[0])
	return stack[0]
}

func (e *engine) joinTwo(act *activation, a, b path) path {
	selector := e.cx.Join(a.scope, b.scope)
	joined := a
	joined.after = cmp.Or(a.after, b.after)
	for _, v := range append(a.locals.Diff(b.locals), a.globals.Diff(b.globals)...) {
		e.set(&joined, v, e.cx.Merge(selector, a.scope, b.scope, e.get(act, a, v), e.get(act, b, v)))
	}
	joined.scope = e.cx.Scope()
	return joined
}
