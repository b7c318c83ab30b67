package interp

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// frameInForce is a frame as it was read.
type frameInForce struct {
	*kernel.Frame
	kind  kernel.Kind
	env   *env
	floor int64 // blocks below it were made inside the frame
	// pending holds, for a loop, the writes of this iteration that the frame may not admit. They
	// are fine if it does at the next head, as a[i] is for the frame a[0 .. i-1].
	pending []pendingWrite
}

// cellTest says that a frame admits a write to a cell.
type cellTest func(of *term.Term, keys []*term.Term) *term.Term

type pendingWrite struct {
	failure Failure
	path    *path
	within  func(cellTest) *term.Term
}

func (m *machine) frame(frame *kernel.Frame, kind kernel.Kind, e *env, floor int64) *frameInForce {
	return &frameInForce{Frame: frame, kind: kind, env: m.frozen(e), floor: floor}
}

// admits returns the test of whether any of frames admits a cell.
func (m *machine) admits(frames ...*frameInForce) cellTest {
	return func(of *term.Term, keys []*term.Term) *term.Term {
		admitted := term.False
		for _, f := range frames {
			admitted = term.Or(admitted, term.BoolLit(f.Everything), term.Not(m.le(term.IntLit(f.floor), keys[0])))
			for _, region := range f.Regions {
				if region.Map == of && !region.Passive && admitted != term.True {
					admitted = term.Or(admitted, m.read(m.eval(region.Cells, f.env).memory, keys))
				}
			}
		}
		return admitted
	}
}

// framed checks a change of memory against the frames in force. Given a frame's test, within says
// that the change keeps to it. The cell that is written may be nil.
func (m *machine) framed(st *state, at kernel.Pos, cell *term.Term, within func(cellTest) *term.Term) *state {
	for _, f := range m.frames {
		m.stray = cell
		holds := within(m.admits(f))
		if holds == term.True {
			continue
		}
		failure := Failure{Clause: kernel.Clause{Pos: f.Pos, Kind: f.kind}, Site: at, Cell: m.stray}
		if f.kind == kernel.KindLoopFrame || m.opts.Sees != nil {
			f.pending = append(f.pending, pendingWrite{failure, st.path, within})
		} else if st = m.check(st, failure, holds, nil); st == nil {
			return nil
		}
	}
	return st
}

// settleWrites checks the writes of an iteration against a loop's frame at its start and at its end.
func (m *machine) settleWrites(st *state, start, end *frameInForce) *state {
	for _, write := range start.pending {
		_, made, _ := sharedTail(write.path, st.path)
		holds := term.Implies(term.And(made...), write.within(m.admits(start, end)))
		if st = m.check(st, write.failure, holds, nil); st == nil {
			return nil
		}
	}
	return st
}

// settleAtExit checks that the cells which were written outside a procedure's frame have their first values again.
func (m *machine) settleAtExit(st *state, f *frameInForce) *state {
	if len(f.pending) == 0 {
		return st
	}
	end := m.fork(st)
	test := func(of *term.Term, keys []*term.Term) *term.Term {
		kept := term.Or(m.admits(f)(of, keys), m.eq(m.read(m.get(end, of).memory, keys), m.read(m.get(f.env.pre, of).memory, keys)))
		if kept == term.False {
			m.stray = term.Select(of, keys...)
		}
		return kept
	}
	for _, write := range f.pending {
		_, made, _ := sharedTail(write.path, st.path)
		failure, holds := write.failure, term.Implies(term.And(made...), write.within(test))
		var scope *env
		if holds == term.False && m.fixed() && m.stray != nil {
			failure.Cell, failure.Cond = m.stray, term.Eq(m.stray, kernel.At(kernel.Pre, m.stray))
			scope = st.of.contractEnv(end)
		}
		if st = m.check(st, failure, holds, scope); st == nil {
			return nil
		}
	}
	return st
}

// throughout says that a claim holds at each cell of a region, which is read in e.
func (m *machine) throughout(region kernel.Region, e *env, claim func(keys []*term.Term) *term.Term) *term.Term {
	cells := m.eval(region.Cells, e).memory
	body := func(keys []value) *term.Term {
		scalars := scalarsOf(keys)
		inside := m.read(cells, scalars)
		if inside == term.False {
			return term.True
		}
		return m.tidy(term.Or(term.Not(inside), claim(scalars)))
	}
	// A search needs just one cell that breaks the claim, and is better off naming it than trying each.
	p := &plan{sort: region.Cells.Sort}
	if m.opts.Inputs != nil && region.Cells.Op == term.OpLambda {
		p = m.prog.plan(region.Cells, true)
	}
	return m.quantify(term.OpForall, p, e, body)
}
