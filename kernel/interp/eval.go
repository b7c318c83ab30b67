package interp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// env gives a meaning to the variables of a term. Its states must not change while it is in use.
type env struct {
	now *state
	// pre is set where a contract is read: it holds the snapshots of Pre, and the parameters.
	pre    *state
	params []*term.Term
	bound  []value // by de Bruijn level
	outer  *env    // the environment with no bound variables, which keeps the values of closed terms

	visits int
	memo   map[*term.Term]value
}

// memoAfter is the number of nodes after which an evaluation starts to remember. Most end sooner.
const memoAfter = 48

func (e *env) bind(values []value) *env {
	inner := &env{now: e.now, pre: e.pre, params: e.params, bound: append(slices.Clip(e.bound), values...), outer: e.outer}
	if inner.outer == nil {
		inner.outer = e
	}
	return inner
}

func (e *env) bindScalars(scalars []*term.Term) *env {
	values := make([]value, len(scalars))
	for i, scalar := range scalars {
		values[i].scalar = scalar
	}
	return e.bind(values)
}

// frozen returns an environment like e that outlives changes to its state.
func (m *machine) frozen(e *env) *env {
	copied := &env{pre: e.pre, params: e.params}
	if e.now != nil {
		copied.now = m.fork(e.now)
	}
	if len(e.bound) > 0 {
		return copied.bind(e.bound)
	}
	return copied
}

func (m *machine) variable(v *term.Term, e *env) value {
	if e.pre != nil {
		if of, label := kernel.Snapshot(v); label == kernel.Pre || slices.Contains(e.params, v) {
			return m.get(e.pre, of)
		}
	}
	return m.get(e.now, v)
}

func (m *machine) scalar(t *term.Term, e *env) *term.Term { return m.eval(t, e).scalar }

func (m *machine) scalars(ts []*term.Term, e *env) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = m.scalar(t, e)
	}
	return values
}

func (m *machine) eval(t *term.Term, e *env) value {
	switch t.Op {
	case term.OpLiteral:
		return value{scalar: t}
	case term.OpBound:
		return e.bound[len(e.bound)-1-t.Index()]
	case term.OpSym:
		return m.draw(t)
	case term.OpState:
		if t.Sort.Kind == term.KindMap {
			m.epoch++
		}
		return m.variable(t, e)
	}
	if e.outer != nil && t.IsClosed() {
		e = e.outer
	}
	if known, ok := e.memo[t]; ok {
		return known
	}
	result := m.evalNode(t, e)
	if e.visits++; e.visits > memoAfter || t.Has(term.OpLambda) {
		if e.memo == nil {
			e.memo = map[*term.Term]value{}
		}
		e.memo[t] = result
	}
	return result
}

func (m *machine) evalNode(t *term.Term, e *env) value {
	switch t.Op {
	case term.OpIte:
		return m.conditional(t, e)
	case term.OpLambda:
		return value{memory: &memory{shape: computed, sort: t.Sort, lambda: t, env: m.frozen(e)}}
	case term.OpStore:
		into, last := m.eval(t.Args[0], e).memory, len(t.Args)-1
		keys, stored := m.scalars(t.Args[1:last], e), m.scalar(t.Args[last], e)
		m.epoch++
		result := m.write(into, keys, stored)
		m.epoch++
		return value{memory: result}
	case term.OpPatch:
		return value{memory: patched(m.eval(t.Args[0], e).memory, m.eval(t.Args[1], e).memory, m.eval(t.Args[2], e).memory)}
	}
	return value{scalar: m.operate(t, e)}
}

func (m *machine) operate(t *term.Term, e *env) *term.Term {
	switch t.Op {
	case term.OpAnd, term.OpOr, term.OpImplies:
		return m.connective(t, e)
	case term.OpSelect:
		return m.selected(t, e)
	case term.OpApply:
		return m.apply(t, e)
	case term.OpForall, term.OpExists:
		lambda := t.Args[0]
		return m.quantify(t.Op, m.prog.plan(lambda, t.Op == term.OpExists), e, func(keys []value) *term.Term {
			return m.scalar(lambda.Args[0], e.bind(keys))
		})
	case term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf:
		return m.fold(t, e)
	}
	var few [4]*term.Term
	args := few[:0]
	for _, arg := range t.Args {
		args = append(args, m.scalar(arg, e))
	}
	if allLiteral(args) {
		return term.Rebuild(t, args)
	}
	result := m.rebuild(t, slices.Clone(args))
	if t.Op == term.OpEq && m.equations != nil {
		m.equations[result] = [2]*term.Term{args[0], args[1]}
	}
	return result
}

func (m *machine) selected(t *term.Term, e *env) *term.Term {
	keys := m.scalars(t.Args[1:], e)
	var from *memory
	if t.Args[0].Op == term.OpState {
		from = m.variable(t.Args[0], e).memory // a read makes no second owner
	} else {
		from = m.eval(t.Args[0], e).memory
	}
	if m.opts.Record {
		m.use(from.global, keys)
	}
	return m.read(from, keys)
}

func (m *machine) conditional(t *term.Term, e *env) value {
	switch cond := m.scalar(t.Args[0], e); cond {
	case term.True:
		return m.eval(t.Args[1], e)
	case term.False:
		return m.eval(t.Args[2], e)
	default:
		m.unfolding.doubts++
		result := m.choose(cond, m.eval(t.Args[1], e), m.eval(t.Args[2], e))
		m.unfolding.doubts--
		return result
	}
}

// connective evaluates from the left, and only as far as it must.
func (m *machine) connective(t *term.Term, e *env) *term.Term {
	decisive, join := term.True, term.Or
	if t.Op == term.OpAnd {
		decisive, join = term.False, term.And
	}
	doubts := m.unfolding.doubts
	var open []*term.Term
	for i, arg := range t.Args {
		operand := m.scalar(arg, e)
		if t.Op == term.OpImplies && i == 0 {
			operand = term.Not(operand)
		}
		if operand == decisive {
			m.unfolding.doubts = doubts
			return decisive
		}
		if !operand.IsLiteral() {
			open = append(open, operand)
			m.unfolding.doubts++
		}
	}
	m.unfolding.doubts = doubts
	if len(open) < 2 {
		return join(open...)
	}
	return m.tidy(join(open...))
}

// unfolding tracks the applications of recursive logic functions that are being evaluated.
type unfolding struct {
	doubts  int // the open conditions around the present term
	floor   int // doubts at the nearest application
	guesses int // the applications that were entered under a new open condition
	depth   int
	plain   int // the depth of the definitions that are not recursive
	results map[application]*term.Term
}

type application struct {
	call    *term.Term
	guesses int
}

// maxDepth limits the nesting of calls, and of applications, that nothing open decides.
const maxDepth = 20_000

// Definitions that nest deeply can unfold to exponentially many, so those count as steps.
const usualNesting, deepUnfoldingCost = 12, 15

func (m *machine) apply(t *term.Term, e *env) *term.Term {
	args := make([]value, len(t.Args))
	for i, arg := range t.Args {
		args[i] = m.eval(arg, e)
	}
	f := m.prog.Function(t.Name)
	switch {
	case f == nil || f.Body == nil:
		operands := make([]*term.Term, len(args))
		for i, arg := range args {
			operands[i] = m.termOf(arg)
		}
		return term.Apply(t.Name, t.Sort, operands...)
	case !m.prog.isRecursive(f):
		if m.unfolding.plain++; m.unfolding.plain > usualNesting {
			m.run.Work += deepUnfoldingCost
			m.tick()
		}
		defer func() { m.unfolding.plain-- }()
		return m.unfold(f, args)
	}
	u := &m.unfolding
	outer := *u
	if u.depth++; u.doubts > u.floor && u.depth > 1 {
		u.guesses++
	}
	u.floor = u.doubts
	key := application{m.identify(t, args), u.guesses}
	result := u.results[key]
	switch {
	case result != nil:
	case u.guesses > m.opts.Span+1 || u.depth > maxDepth:
		result = m.unknown(t.Sort)
	default:
		m.tick()
		result = m.unfold(f, args)
		u.results[key] = result
	}
	*u = outer
	return result
}

func (m *machine) unfold(f *kernel.Function, args []value) *term.Term {
	if len(args) == 0 {
		return m.scalar(f.Body, &env{})
	}
	return m.scalar(f.Body.Args[0], &env{bound: args})
}

// identify returns a term that is the same for applications to the same values.
func (m *machine) identify(t *term.Term, args []value) *term.Term {
	names := make([]*term.Term, len(args))
	for i, arg := range args {
		if names[i] = arg.scalar; arg.memory != nil {
			if arg.memory.name == nil {
				m.serial++
				arg.memory.name = term.IntLit(int64(m.serial))
			}
			names[i] = arg.memory.name
		}
	}
	return term.Apply(t.Name, t.Sort, names...)
}
