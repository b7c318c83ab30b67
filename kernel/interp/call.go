package interp

import (
	"cmp"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// main runs the procedure under proof.
func (m *machine) main(proc *kernel.Proc) {
	act := &activation{proc: proc, own: true, start: 1}
	st := &state{of: act}
	m.root = act
	for _, param := range proc.Params {
		m.set(st, param, m.draw(Input(param)))
	}
	act.entry = m.fork(st)
	m.run.Entry = m.view(st)
	if st = m.admit(proc, st); st == nil {
		return
	}
	if m.run.Admitted = st.path.formula(); m.opts.Learn != nil {
		m.opts.Learn(m.run.Admitted)
	}
	entry := act.contractEnv(act.entry)
	for _, clause := range contractOf(proc).Entry {
		if clause.Mode != kernel.Admitted {
			if st = m.owe(act, st, clause, proc.Pos, entry); st == nil {
				return
			}
		}
	}
	if st = m.underContract(act, st); st != nil {
		m.run.Returns = st.path.formula()
	}
}

// admit keeps the inputs that can exist and that meet the precondition.
func (m *machine) admit(proc *kernel.Proc, st *state) *state {
	if inputs := m.opts.Inputs; inputs != nil && (!inputs.inRange() || len(m.prog.Clashes(inputs)) > 0) {
		return nil
	}
	contract, entry := contractOf(proc), m.root.contractEnv(m.root.entry)
	environment := slices.DeleteFunc(slices.Clone(contract.Entry), func(c kernel.Clause) bool { return c.Mode != kernel.Admitted })
	extra := []kernel.Clause{{Pos: proc.Pos, Cond: cmp.Or(m.opts.Assume, term.True)}}
	for _, clause := range slices.Concat(environment, contract.Requires, extra) {
		if st = m.assume(st, m.scalar(clause.Cond, entry), clause.Pos); st == nil {
			return nil
		}
	}
	return st
}

var noContract kernel.Contract

func contractOf(proc *kernel.Proc) *kernel.Contract { return cmp.Or(proc.Contract, &noContract) }

// contractEnv returns the environment in which the contract of act is read at now.
func (act *activation) contractEnv(now *state) *env {
	return &env{now: now, pre: act.entry, params: act.proc.Params}
}

// underContract runs a body, and checks it against its own contract.
func (m *machine) underContract(act *activation, st *state) *state {
	contract, entry, frames := contractOf(act.proc), act.contractEnv(act.entry), m.frames
	var own *frameInForce
	if contract.Frame != nil {
		own = m.frame(contract.Frame, kernel.KindFrame, entry, st.frontier)
		m.frames = append(slices.Clip(frames), own)
	}
	if act.under, act.measure = act.proc, nil; contract.Decreases != nil {
		act.measure = m.scalar(contract.Decreases.Cond, entry)
	}
	st, m.frames = m.body(act, st), frames
	if st == nil {
		return nil
	}
	if act == m.root {
		m.run.Exit = m.view(st)
	}
	exit := act.contractEnv(m.fork(st))
	for _, clause := range contract.Ensures {
		switch {
		case st == nil || clause.Mode == kernel.Admitted:
		case clause.Kind == kernel.KindCollective:
			m.run.Parallel = true
		default:
			st = m.check(st, Failure{Clause: clause, Site: act.proc.Pos}, m.scalar(clause.Cond, exit), exit)
		}
	}
	if st != nil && own != nil {
		st = m.settleAtExit(st, own)
	}
	return st
}

// call runs each target that the selector may pick.
func (m *machine) call(act *activation, s *kernel.Call, st *state, at trail) *state {
	here := &env{now: st}
	args := make([]value, len(s.Args))
	for i, arg := range s.Args {
		args[i] = m.eval(arg, here)
	}
	if s.Frame != nil {
		frames := m.frames
		defer func() { m.frames = frames }()
		m.frames = []*frameInForce{m.frame(s.Frame, kernel.KindFrame, here, st.frontier)}
	}
	var done *state
	if s.Selector != nil {
		selector := m.scalar(s.Selector, here)
		for _, target := range s.Targets {
			picks := m.scalar(kernel.Among(term.Bound(0, term.Int), target.When), &env{bound: []value{{scalar: selector}}})
			var picked *state
			if picked, st = m.split(st, picks, s.Pos); picked != nil {
				done = m.merge(done, m.invoke(act, s, m.prog.Proc(target.Callee), args, picked, at))
			}
			if st == nil {
				return done
			}
		}
	}
	if s.Callee == "" {
		m.stop(st, s.Pos, Excused, "the call has no target")
		return done
	}
	return m.merge(done, m.invoke(act, s, m.prog.Proc(s.Callee), args, st, at))
}

// invoke runs one callee, and hands its results to the caller.
func (m *machine) invoke(caller *activation, s *kernel.Call, callee *kernel.Proc, args []value, st *state, at trail) *state {
	locals := st.locals
	act := &activation{proc: callee, own: caller.own, start: at.named(callee.ID), under: caller.under, measure: caller.measure}
	st.of, st.locals = act, term.Table[value]{}
	for i, param := range callee.Params {
		st.locals = st.locals.With(param, args[i])
	}
	runs := callee.HasBody && (callee.Inline || callee.Contract == nil || m.opts.Excluded == nil || !m.opts.Excluded(callee))
	inlined := runs && (callee.Inline || callee.Contract == nil)
	if callee.Contract != nil || !runs {
		act.entry = m.fork(st)
		if st = m.precondition(caller, act, st, s.Pos, runs); st == nil {
			return nil
		}
	}
	if !runs {
		if st = m.meet(act, st, s.Pos); st == nil {
			return nil
		}
	}
	switch {
	case !runs:
		st = m.outcome(act, st, s.Pos)
	case m.tooDeep(act, st):
		m.stop(st, s.Pos, Beyond, "the recursion goes deeper than the bound")
		return nil
	case inlined:
		st = m.body(act, st)
	case m.opts.CheckCallees:
		st = m.underContract(act, st)
	default:
		act.own = false
		st = m.body(act, st)
	}
	if st == nil {
		return nil
	}
	results := make([]value, len(s.Results))
	for i := range results {
		results[i] = m.get(st, callee.Results[i])
	}
	st.of, st.locals = caller, locals
	for i, result := range s.Results {
		m.set(st, result, results[i])
	}
	return st
}

// tooDeep reports whether a call must be cut off. A recursive call counts only under a new open condition.
func (m *machine) tooDeep(act *activation, st *state) bool {
	act.path = st.path
	for _, outer := range slices.Backward(m.stack) {
		if outer.proc == act.proc {
			if act.guesses = outer.guesses; outer.path != st.path {
				act.guesses++
			}
			break
		}
	}
	return act.guesses > m.opts.Bound || len(m.stack) > maxDepth
}

// precondition checks what a caller owes before the call that act stands for.
func (m *machine) precondition(caller, act *activation, st *state, site kernel.Pos, runs bool) *state {
	if runs && m.opts.Sees != nil {
		return st
	}
	contract, entry := contractOf(act.proc), act.contractEnv(act.entry)
	for _, clause := range contract.Requires {
		if clause.Mode == kernel.Admitted {
			continue
		}
		clause.Kind = cmp.Or(clause.Kind, kernel.KindPrecondition)
		if st = m.owe(caller, st, clause, site, entry); st == nil {
			return nil
		}
	}
	if caller.own && caller.measure != nil && contract.Decreases != nil && m.prog.reaches(act.proc, caller.under) {
		return m.decreases(st, *contract.Decreases, kernel.KindTermination, site, caller.measure, m.scalar(contract.Decreases.Cond, entry))
	}
	return st
}
