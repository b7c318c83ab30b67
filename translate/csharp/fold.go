package csharp

import (
	"maps"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// This file turns code with no loops and no effects into terms. That gives a meaning to the conditions of Code
// Contracts, to properties and methods in annotations, and to the targets of pure delegates.

// folder runs statements on symbolic values.
type folder struct {
	*translator
	at types.Placed
	// defined says that no fault occurs.
	defined *term.Term
	// known holds the facts about the values that the outermost statements read.
	known  []*term.Term
	active map[*procedure]bool
	blocks int64
	// madeObject says that one of those blocks is an object, which exists only while the folding lasts.
	madeObject bool
	steps      int
}

// maxFoldSteps bounds the work on one term, which nested calls can make exponential.
const maxFoldSteps = 100_000

// scratchBlocks is where the blocks for locals that are passed by reference are numbered from.
const scratchBlocks = -1 << 60

// path is a set of runs with the values of the variables that they have assigned. It is nil if there are none.
type path struct {
	guard  *term.Term
	values map[*term.Term]*term.Term
}

func (p *path) eval(t *term.Term) *term.Term { return term.Substitute(t, p.values, term.Rebuild) }

func (p *path) evalAll(ts []*term.Term) value {
	v := make(value, len(ts))
	for i, t := range ts {
		v[i] = p.eval(t)
	}
	return v
}

func (p *path) where(cond *term.Term) *path {
	if p == nil || cond == term.False {
		return nil
	}
	return &path{term.And(p.guard, cond), maps.Clone(p.values)}
}

func merge(a, b *path) *path {
	if a == nil {
		return b
	}
	if b == nil {
		return a
	}
	merged := &path{term.Or(a.guard, b.guard), maps.Clone(b.values)}
	for v, x := range a.values {
		y, both := b.values[v]
		if !both && v.Sort.Kind != term.KindMap {
			y = x
		} else if !both {
			y = v
		}
		merged.values[v] = term.Ite(a.guard, x, y)
	}
	return merged
}

// activation is one body that is being folded.
type activation struct {
	waiting  map[string]*path
	passed   map[string]bool
	returned *path
}

func (f *folder) decline(why string) { types.Decline(f.at, "code in a condition that %s", why) }

func (f *folder) body(stmts []kernel.Stmt, p *path) *path {
	act := &activation{waiting: map[string]*path{}, passed: map[string]bool{}}
	end := f.run(stmts, p, act)
	return merge(act.returned, end)
}

func (f *folder) run(stmts []kernel.Stmt, p *path, act *activation) *path {
	for _, stmt := range stmts {
		if f.steps++; f.steps > maxFoldSteps {
			f.decline("is this large")
		}
		switch s := stmt.(type) {
		case *kernel.Label:
			p, act.passed[s.Name] = merge(act.waiting[s.Name], p), true
		case *kernel.If:
			cond := term.False
			if p != nil {
				cond = p.eval(s.Cond)
			}
			p = merge(f.run(s.Then, p.where(cond), act), f.run(s.Else, p.where(term.Not(cond)), act))
		default:
			if p != nil {
				p = f.step(stmt, p, act)
			}
		}
	}
	return p
}

func (f *folder) step(stmt kernel.Stmt, p *path, act *activation) *path {
	switch s := stmt.(type) {
	case *kernel.Mark:
	case *kernel.Assume:
		if fact := p.eval(s.Cond); s.Reason == "" && f.blocks == 0 && len(f.active) == 0 && !fact.Has(term.OpSym) {
			f.known = append(f.known, term.Implies(term.And(p.guard, f.defined), fact))
		}
	case *kernel.Assign:
		if s.Var == kernel.E {
			f.decline("handles exceptions")
		}
		p.values[s.Var] = p.eval(s.Value)
	case *kernel.Assert:
		cond := p.eval(s.Cond)
		if f.defined = term.And(f.defined, term.Implies(p.guard, cond)); cond == term.False {
			return nil
		}
	case *kernel.Goto:
		if act.passed[s.Label] {
			f.decline("has a loop")
		}
		act.waiting[s.Label] = merge(act.waiting[s.Label], p)
		return nil
	case *kernel.Return:
		act.returned = merge(act.returned, p)
		return nil
	case *kernel.NewInstance:
		f.blocks++
		p.values[kernel.V0] = term.IntLit(scratchBlocks - f.blocks)
	case *kernel.Write:
		keys := p.evalAll(s.Keys)
		if block, _ := keys[0].Int64(); block >= scratchBlocks {
			f.decline("changes the heap")
		}
		f.madeObject = f.madeObject || s.Map == kernel.T
		p.values[s.Map] = term.Store(p.eval(s.Map), keys, p.eval(s.Value))
	case *kernel.Call:
		return f.call(s, p)
	case *kernel.Unsupported:
		types.Decline(s, "%s", s.What)
	default:
		f.decline("has effects")
	}
	return p
}

func (f *folder) call(s *kernel.Call, p *path) *path {
	if s.Selector == nil {
		return f.enter(s.Callee, s, p)
	}
	var merged *path
	for _, target := range s.Targets {
		if s.Kind == kernel.Delegate {
			f.decline("calls a delegate")
		}
		if selected := p.where(kernel.Among(p.eval(s.Selector), target.When)); selected != nil {
			merged = merge(f.enter(target.Callee, s, selected), merged)
		}
	}
	return merged
}

func (f *folder) enter(id string, s *kernel.Call, p *path) *path {
	callee := f.byID[id]
	if f.define(callee); !callee.HasBody || f.active[callee] || !callee.complete {
		f.decline("calls " + callee.Name + ", which is recursive or has no body")
	}
	inner := &path{term.True, map[*term.Term]*term.Term{}}
	carry := func(from, to *path) {
		for v, x := range from.values {
			if v.Sort.Kind == term.KindMap {
				to.values[v] = x
			}
		}
	}
	carry(p, inner)
	for i, param := range callee.Params {
		inner.values[param] = p.eval(s.Args[min(i, len(s.Args)-1)])
	}
	outer := f.defined
	f.active[callee], f.defined = true, term.True
	exit := f.body(callee.Body, inner)
	f.defined = term.And(outer, term.Implies(p.guard, f.defined))
	delete(f.active, callee)
	if exit == nil {
		return nil
	}
	carry(exit, p)
	for i, result := range s.Results {
		p.values[result] = exit.eval(callee.Results[i])
	}
	return p
}

// folded returns the value of a type that some statements compute, and the condition that they raise no fault.
func (l *lowerer) folded(at types.Placed, typ *types.Type, build func() value) (v value, defined *term.Term) {
	inLogic, tries, loops, mutations := l.inLogic, l.tries, l.loops, l.mutations
	l.inLogic, l.tries, l.loops = true, nil, nil
	defer func() { l.inLogic, l.tries, l.loops, l.mutations = inLogic, tries, loops, mutations }()
	stmts := l.buffered(func() { v = build() })
	if len(stmts) == 0 {
		return v, term.True
	}
	f := &folder{translator: l.translator, at: at, defined: term.True, active: map[*procedure]bool{}}
	end := f.body(stmts, &path{term.True, map[*term.Term]*term.Term{}})
	if end == nil {
		f.decline("always throws")
	}
	if f.madeObject && slices.ContainsFunc(l.layout(typ), func(part leaf) bool { return part.sort.IsRef }) {
		f.decline("may give a new object")
	}
	if inLogic {
		l.assume(at, term.And(f.known...))
	} else {
		l.facts = append(l.facts, f.known...)
	}
	return end.evalAll(v), f.defined
}

func (l *lowerer) pureValue(e bind.Expr) (v value, defined *term.Term) {
	return l.folded(e, l.typ(e), func() value { return l.expr(e) })
}

// holds says that a condition can be evaluated and is true.
func (l *lowerer) holds(e bind.Expr) *term.Term {
	v, defined := l.pureValue(e)
	return term.And(defined, v[0])
}

// boundVariable makes a local stand for a symbol, for a quantifier to bind.
func (l *lowerer) boundVariable(local *bind.Local) *term.Term {
	l.symbols++
	symbol := term.Sym("bound."+strconv.Itoa(l.symbols), term.Int)
	l.locals[local] = &variable{leaves: value{symbol}, typ: l.Int}
	return symbol
}

func (l *lowerer) quantifier(e *bind.Quantifier) *term.Term {
	bounds := l.values(e.Lo, e.Hi)
	i := l.boundVariable(e.Local)
	within := inRange(bounds[0][0], i, bounds[1][0])
	body, defined := l.pureValue(e.Body)
	if l.key.member.InLibrary() {
		// The model guards its own indices.
		defined = term.True
	} else {
		l.require(e, badRange, term.Le(bounds[0][0], bounds[1][0]), "the range of the quantifier is not reversed")
	}
	if e.Universal {
		return term.Forall(value{i}, term.Implies(within, term.And(defined, body[0])))
	}
	return term.Exists(value{i}, term.And(within, defined, body[0]))
}

// old reads the heap on entry. In a postcondition a parameter means its value on entry anyway.
func (l *lowerer) old(e *bind.Old) value {
	v, _ := l.pureValue(e.Operand)
	earlier := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op == term.OpState && (t == kernel.T || l.mapNamed[t.Name] != nil || l.scalarNames.has(t.Name)) {
			return kernel.At(kernel.Pre, t)
		}
		return nil
	}, term.Rebuild)
	for i := range v {
		v[i] = earlier(v[i])
	}
	return v
}
