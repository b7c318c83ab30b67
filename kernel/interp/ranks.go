package interp

import (
	"context"
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Ranks share their inputs, and meet only in collective calls. So each runs on a machine of its
// own, one after another, and the calls are matched afterwards. A map that a call exchanges gets the
// same symbol on each rank that makes the call at the same moment; every rank's postcondition then
// narrows the one outcome.

// meetings counts the collective calls that a rank has made.
var meetings = term.State("ranks.meetings", term.Int)

// meeting is a collective call that a rank may make.
type meeting struct {
	kernel.Pos
	callee  *kernel.Proc
	when    *term.Term
	ordinal *term.Term // how many came before it
	agreed  []*term.Term
	state   *View
}

// meet notes a call of a collective procedure, for which act stands.
func (m *machine) meet(act *activation, st *state, site kernel.Pos) *state {
	collective := contractOf(act.proc).Collective
	switch {
	case collective == nil:
	case m.opts.Ranks > 1:
		ordinal := m.get(st, meetings).scalar
		m.meetings = append(m.meetings, meeting{
			Pos: site, callee: act.proc, when: st.path.formula(), ordinal: ordinal,
			agreed: m.scalars(collective.Agree, act.contractEnv(act.entry)), state: m.view(st),
		})
		m.set(st, meetings, value{scalar: m.plus(ordinal, 1)})
	case len(collective.Exchanged) > 0:
		m.run.Parallel = true
		return m.excuse(st, m.eq(m.get(st, kernel.Ranks).scalar, term.One), site, act.proc.Name+" needs the other ranks")
	}
	return st
}

// together runs proc on each rank, and joins the runs.
func (p *Program) together(ctx context.Context, proc *kernel.Proc, opts Options) *Run {
	machines, runs := make([]*machine, opts.Ranks), make([]*Run, opts.Ranks)
	joint := &Run{Admitted: term.True, Returns: term.True, Blocks: NewValues(), Parallel: true}
	var ends []*term.Term
	for rank := range machines {
		m := p.machine(ctx, opts)
		m.rank, m.serial, m.peers = rank, rank<<40, runs
		m.initial[kernel.Rank] = value{scalar: term.IntLit(int64(rank))}
		m.initial[kernel.Ranks] = value{scalar: term.IntLit(int64(opts.Ranks))}
		m.initial[meetings] = value{scalar: term.Zero}
		run := m.start(proc)
		machines[rank], runs[rank] = m, run
		ends = append(ends, term.Or(run.Returns, run.Fails(), run.Stopped()))
		joint.Admitted, joint.Returns = term.And(joint.Admitted, run.Admitted), term.And(joint.Returns, run.Returns)
		joint.Undecided, joint.Outcomes = append(joint.Undecided, run.Undecided...), append(joint.Outcomes, run.Outcomes...)
		joint.Work, joint.Extents = joint.Work+run.Work, append(joint.Extents, run.Extents...)
		for _, block := range run.Blocks.Symbols() {
			joint.Blocks.Set(block, nil, run.Blocks.Get(block))
		}
	}
	// No rank's path is possible unless the assumptions of all hold.
	possible := term.And(append(ends, joint.Admitted)...)
	var failures []Failure
	for _, m := range machines[1:] {
		failures = slices.Concat(failures, machines[0].mismatches(m), m.mismatches(machines[0]))
	}
	for rank, run := range runs {
		for _, failure := range run.Failures {
			// What a rank got from a call that another has not reached is not to be trusted.
			for _, other := range slices.Delete(slices.Clone(runs), rank, rank+1) {
				failure.Reached = term.And(failure.Reached, term.Not(other.Stopped()))
			}
			failures = append(failures, failure)
		}
		for _, stop := range run.Stops {
			if stop.Kind != Exhausted {
				stop.When = term.And(stop.When, possible)
			}
			joint.Stops = append(joint.Stops, stop)
		}
	}
	for _, failure := range failures {
		failure.Reached = term.And(failure.Reached, possible)
		if failure.When = term.And(failure.Reached, term.Not(failure.Holds)); failure.When != term.False {
			joint.Failures = append(joint.Failures, failure)
		}
	}
	shown := runs[0]
	if failure := joint.Failed(); failure != nil {
		shown = runs[failure.State.m.rank]
	}
	joint.Entry, joint.Exit, joint.Trace, joint.Assumed = shown.Entry, shown.Exit, shown.Trace, shown.Assumed
	return joint
}

// mismatches returns the ways in which a call of m's rank may find no partner on the other's.
func (m *machine) mismatches(other *machine) (failures []Failure) {
	fail := func(call meeting, reached, holds *term.Term, format string, args ...any) {
		if reached = term.And(call.when, reached); reached != term.False && holds != term.True {
			clause := kernel.Clause{Pos: call.Pos, Kind: kernel.KindCollective, Text: "every rank calls " + call.callee.Name + " alike"}
			failures = append(failures, Failure{
				Clause: clause, Site: call.Pos, Reached: reached, Holds: holds, State: call.state, Remark: fmt.Sprintf(format, args...),
			})
		}
	}
	for _, call := range m.meetings {
		if exit := other.peers[other.rank].Exit; exit != nil {
			fail(call, exit.env.now.path.formula(), term.Not(m.le(other.get(exit.env.now, meetings).scalar, call.ordinal)),
				"rank %d calls %s and waits for ever, because rank %d returns without calling it", m.rank, call.callee.Name, other.rank)
		}
		for _, partner := range other.meetings {
			paired := term.And(partner.when, m.eq(call.ordinal, partner.ordinal))
			switch {
			case m.rank > other.rank || paired == term.False:
			case call.callee != partner.callee:
				fail(call, paired, term.False, "rank %d calls %s while rank %d calls %s at line %d", m.rank, call.callee.Name, other.rank, partner.callee.Name, partner.Line)
			default:
				fail(call, paired, m.agree(call, partner), "ranks %d and %d call %s with arguments that differ", m.rank, other.rank, call.callee.Name)
			}
		}
	}
	return failures
}

// agree says that two calls of one procedure have the same arguments. Ranks number their new blocks apart, so those all agree.
func (m *machine) agree(a, b meeting) *term.Term {
	all := term.True
	for i, own := range a.agreed {
		same := m.eq(own, b.agreed[i])
		if a.callee.Contract.Collective.Agree[i].Sort.IsRef {
			same = term.Or(same, term.Not(term.Or(m.le(term.Zero, own), m.le(term.Zero, b.agreed[i]))))
		}
		all = term.And(all, same)
	}
	return all
}

// Ranks implements [kernel.Concrete]. Ranks share only two moments: the other ranks are shown
// on entry beside a state on entry, and otherwise at their exits, or on entry if they have none.
func (v *View) Ranks() []kernel.Concrete {
	peers := v.m.peers
	if len(peers) == 0 {
		return []kernel.Concrete{v}
	}
	views := make([]kernel.Concrete, len(peers))
	for rank, run := range peers {
		switch {
		case rank == v.m.rank:
			views[rank] = v
		case v == peers[v.m.rank].Entry || run.Exit == nil:
			views[rank] = run.Entry
		default:
			views[rank] = run.Exit
		}
	}
	return views
}
