package interp

import (
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// activation is a body that is running.
type activation struct {
	proc *kernel.Proc
	// own says that the procedure under proof answers for this body's obligations.
	own     bool
	start   trail // the moment of the call
	now     trail // the present iteration of the loops that are running
	entry   *state
	path    *path        // on entry
	guesses int          // the enclosing activations of proc that were entered under a new open condition
	measure *term.Term   // the value on entry of the decreases clause that calls must go below
	under   *kernel.Proc // whose clause that is

	waiting map[*flow.Block]*state // the states at the start of blocks that are yet to run
	exit    *state
	exits   map[*flow.Loop]*path // for each loop whose present iteration has passed a way out: the first path to take one, if any
}

// maxTrace limits the steps that are recorded.
const maxTrace = 256

// body runs a procedure's body from st, and returns the state at its end or nil.
func (m *machine) body(act *activation, st *state) *state {
	graph := m.prog.graph(act.proc)
	act.now, act.waiting, act.exits = act.start, map[*flow.Block]*state{graph.Entry: st}, map[*flow.Loop]*path{}
	m.stack = append(m.stack, act)
	m.nodes(act, graph.Order)
	m.stack = m.stack[:len(m.stack)-1]
	return act.exit
}

func (m *machine) nodes(act *activation, order []flow.Node) {
	for _, node := range order {
		if node.Loop != nil {
			m.loop(act, node.Loop)
		} else if st := act.take(node.Block); st != nil {
			m.block(act, node.Block, st)
		}
	}
}

func (act *activation) take(b *flow.Block) *state {
	st := act.waiting[b]
	if st != nil {
		delete(act.waiting, b)
	}
	return st
}

func (m *machine) block(act *activation, b *flow.Block, st *state) {
	m.tick()
	for i, stmt := range b.Stmts {
		m.tick()
		if st = m.statement(act, stmt, st, func() trail { return act.now.named(b.Label).then(uint64(i)) }); st == nil {
			return
		}
	}
	switch {
	case b.Then == nil:
		act.exit = st
	case b.Cond == nil:
		m.send(act, b, b.Then, st)
	default:
		holds, fails := m.split(st, m.scalar(b.Cond, &env{now: st}), b.Branch)
		if holds != nil && fails != nil {
			m.learn(b.Cond, holds, fails)
		}
		m.send(act, b, b.Then, holds)
		m.send(act, b, b.Else, fails)
	}
}

// learn gives a variable the literal that a test has found in it, as after a test of an error code.
func (m *machine) learn(cond *term.Term, holds, fails *state) {
	switch {
	case cond.Op == term.OpNot:
		m.learn(cond.Args[0], fails, holds)
	case cond.Op == term.OpEq && cond.Args[0].Op == term.OpState && cond.Args[0] != kernel.Frontier && cond.Args[1].IsLiteral():
		m.set(holds, cond.Args[0], value{scalar: cond.Args[1]})
	}
}

func (m *machine) send(act *activation, from, to *flow.Block, st *state) {
	for loop := from.In; loop != nil && !loop.Holds(to); loop = loop.Parent {
		first := act.exits[loop]
		if first == nil && st != nil {
			first = st.path
		}
		act.exits[loop] = first
	}
	if st != nil {
		act.waiting[to] = m.merge(act.waiting[to], st)
	}
}

// statement returns the state after stmt, or nil if no path gets there.
func (m *machine) statement(act *activation, stmt kernel.Stmt, st *state, moment func() trail) *state {
	here := &env{now: st}
	switch s := stmt.(type) {
	case *kernel.Assign:
		m.set(st, s.Var, m.eval(s.Value, here))
	case *kernel.Write:
		return m.store(act, s, st)
	case *kernel.Fill:
		return m.fill(act, s, st, moment())
	case *kernel.Havoc:
		for _, v := range s.Vars {
			m.set(st, v, m.draw(m.symbol(moment(), v.Name, v.Sort.WithFloor(term.N(st.frontier)), s.Chosen)))
		}
		if m.opts.Record && s.Event != "" && m.get(st, s.Vars[0]).scalar == term.True && !slices.Contains(m.run.Events, s) {
			m.run.Events = append(m.run.Events, s)
		}
	case *kernel.Assume:
		if s.Given != nil {
			return st
		}
		if s.Cond == term.False {
			m.stop(st, s.Pos, Excused, "the run ends here")
		}
		return m.assume(st, m.scalar(s.Cond, here), s.Pos)
	case *kernel.Assert:
		if s.Mode == kernel.Admitted {
			return m.assume(st, m.scalar(s.Cond, here), s.Pos)
		}
		return m.owe(act, st, s.Clause, s.Pos, here)
	case *kernel.NewInstance:
		m.set(st, kernel.V0, value{scalar: m.allocate(st, moment(), 1)})
	case *kernel.Call:
		return m.traced(act, s.Pos, s.Text, m.call(act, s, st, moment()))
	case *kernel.Unsupported:
		m.stop(st, s.Pos, Unsupported, s.What+" is not supported")
		return nil
	default:
		panic(fmt.Sprintf("interp: a block holds a %T", stmt))
	}
	return st
}

func (m *machine) store(act *activation, s *kernel.Write, st *state) *state {
	here := &env{now: st}
	keys, stored := m.scalars(s.Keys, here), m.scalar(s.Value, here)
	if !s.Silent {
		if m.opts.Record {
			m.use(s.Map, keys)
		}
		first := len(m.run.Failures)
		old := m.get(st, s.Map).memory
		st = m.framed(st, s.Pos, term.Select(s.Map, keys...), func(admits cellTest) *term.Term { return admits(s.Map, keys) })
		for i := first; i < len(m.run.Failures); i++ {
			m.run.Failures[i].Changes = term.Not(m.eq(m.read(old, keys), stored))
		}
		if st == nil {
			return nil
		}
	}
	m.set(st, s.Map, value{memory: m.write(m.get(st, s.Map).memory, keys, stored)})
	return m.traced(act, s.Pos, "", st)
}

func (m *machine) fill(act *activation, s *kernel.Fill, st *state, at trail) *state {
	here := m.frozen(&env{now: st})
	var values value
	if s.Values != nil {
		values = m.eval(s.Values, here)
	} else {
		values = m.draw(m.symbol(at, s.Map.Name, s.Map.Sort.WithFloor(term.N(st.frontier)), false))
	}
	if !s.Silent {
		st = m.framed(st, s.Pos, nil, func(admits cellTest) *term.Term {
			return m.throughout(s.Region, here, func(keys []*term.Term) *term.Term { return admits(s.Map, keys) })
		})
		if st == nil {
			return nil
		}
	}
	m.set(st, s.Map, value{memory: patched(m.get(st, s.Map).memory, m.eval(s.Cells, here).memory, values.memory)})
	return m.traced(act, s.Pos, "", st)
}

// traced records st, which may be nil, as a step of the procedure under proof.
func (m *machine) traced(act *activation, at kernel.Pos, text string, st *state) *state {
	if st == nil || !m.opts.Record || act != m.root {
		return st
	}
	step, trace := Step{at, text, m.view(st)}, m.run.Trace
	if last := len(trace) - 1; last >= 0 && text == "" && trace[last].Pos == at {
		trace[last].After = step.After // one source statement may make several writes
	} else if len(trace) < maxTrace {
		m.run.Trace = append(trace, step)
	}
	return st
}

// assume drops the part of st in which cond is false.
func (m *machine) assume(st *state, cond *term.Term, at kernel.Pos) *state {
	holds, _ := m.split(st, cond, at)
	return holds
}

// owe checks a clause of the body that act runs.
func (m *machine) owe(act *activation, st *state, clause kernel.Clause, site kernel.Pos, e *env) *state {
	switch {
	case clause.Kind == kernel.KindCollective:
		m.run.Parallel = true
		return st
	case clause.Kind == kernel.KindAdvice && (!act.own || m.opts.Sees == nil || !m.opts.Sees(clause.Kind)):
		return st
	case m.opts.Sees != nil && isAnnotation(clause.Kind):
		return st
	case act.own && (m.opts.Sees == nil || m.opts.Sees(clause.Kind)):
		return m.check(st, Failure{Clause: clause, Site: site}, m.scalar(clause.Cond, e), e)
	case clause.Mode == kernel.CheckOnly:
		return st
	}
	return m.excuse(st, m.scalar(clause.Cond, e), clause.Pos, fmt.Sprintf("%s breaks an obligation of its own", act.proc.Name))
}

// isAnnotation reports whether a kind of obligation is about what a user wrote of a body, which a native run ignores.
func isAnnotation(kind kernel.Kind) bool {
	return kind == kernel.KindAssertion || kind == kernel.KindBehaviors
}

// excuse ends the part of st in which cond is false, without blame.
func (m *machine) excuse(st *state, cond *term.Term, at kernel.Pos, reason string) *state {
	holds, fails := m.split(st, cond, at)
	m.stop(fails, at, Excused, reason)
	return holds
}

// check records a failure where holds is false. It returns nil if that is certain on this path.
// The clause was read in e, which may be nil.
func (m *machine) check(st *state, failure Failure, holds *term.Term, e *env) *state {
	switch holds = m.decided(st.path.settle(holds)); {
	case holds == term.True:
		return st
	case holds != term.False && m.fixed():
		m.run.Undecided = append(m.run.Undecided, failure.Clause)
		return st
	}
	failure.Reached, failure.Holds = st.path.formula(), holds
	if failure.When = term.And(failure.Reached, term.Not(holds)); failure.When == term.True {
		failure.State = m.view(st)
		if e != nil && m.opts.Record {
			failure.Scope = &View{m, m.frozen(e)}
			failure.Instance, failure.Witnesses = m.culprit(failure.Cond, failure.Scope.env)
		}
	}
	m.run.Failures = append(m.run.Failures, failure)
	if holds == term.False {
		return nil
	}
	return st
}
