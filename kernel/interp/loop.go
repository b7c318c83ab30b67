package interp

import (
	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// freeIterations limits the iterations whose ways out are all shut, for each unit of the bound, while
// values are open. Such a loop has a constant trip count, or lies on a path that cannot be taken.
const freeIterations = 1 << 9

// loop runs one iteration after another, for as long as some path returns to the head.
func (m *machine) loop(act *activation, loop *flow.Loop) {
	if act.waiting[loop.Head] == nil {
		return
	}
	outer, frames := act.now, m.frames
	defer func() { act.now, m.frames = outer, frames }()
	start, floor := outer.named(loop.Head.Label), act.waiting[loop.Head].frontier
	var before *iteration
	guesses := 0
	for count := 0; act.waiting[loop.Head] != nil; count++ {
		st := act.take(loop.Head)
		if act.own && m.opts.Sees == nil {
			m.frames = frames
			if st, before = m.atHead(act, loop, st, before, floor); st == nil {
				return
			}
		}
		if !m.fixed() && (guesses > m.opts.Bound || count > freeIterations*(m.opts.Bound+1)) {
			m.stop(st, loop.Head.Pos, Beyond, "the loop runs longer than the bound")
			if left := act.exits[loop]; left != nil {
				m.run.Stops[len(m.run.Stops)-1].Test = left.cond
			}
			return
		}
		act.now, act.waiting[loop.Head] = start.then(uint64(count)), st
		delete(act.exits, loop)
		m.nodes(act, loop.Order)
		if left, passed := act.exits[loop]; left != nil || !passed {
			guesses++
		}
	}
}

// iteration is what the head of a loop must remember until the next visit.
type iteration struct {
	variant *term.Term
	frame   *frameInForce
}

// atHead checks a loop's annotations, and puts its frame in force.
func (m *machine) atHead(act *activation, loop *flow.Loop, st *state, before *iteration, floor int64) (*state, *iteration) {
	spec, here, now := loop.Spec, &env{now: st}, &iteration{}
	if spec.Frame != nil {
		now.frame = m.frame(spec.Frame, kernel.KindLoopFrame, here, floor)
		m.frames = append(m.frames[:len(m.frames):len(m.frames)], now.frame)
		if before != nil {
			if st = m.settleWrites(st, before.frame, now.frame); st == nil {
				return nil, nil
			}
		}
	}
	for _, invariant := range spec.Invariants {
		if invariant.Kind = kernel.KindInvariantPreserved; before == nil {
			invariant.Kind = kernel.KindInvariantEntry
		}
		if invariant.Mode == kernel.Admitted {
			st = m.assume(st, m.scalar(invariant.Cond, here), invariant.Pos)
		} else {
			st = m.owe(act, st, invariant, loop.Head.Pos, here)
		}
		if st == nil {
			return nil, nil
		}
	}
	if spec.Variant != nil {
		now.variant = m.scalar(spec.Variant.Cond, here)
		if before != nil {
			st = m.decreases(st, *spec.Variant, kernel.KindVariant, loop.Head.Pos, before.variant, now.variant)
		}
	}
	return st, now
}

// decreases checks that a measure was not negative, and has gone down.
func (m *machine) decreases(st *state, clause kernel.Clause, kind kernel.Kind, site kernel.Pos, from, to *term.Term) *state {
	clause.Kind, clause.Cond = kind, nil
	failure := Failure{Clause: clause, Site: site, Witnesses: []*term.Term{from, to}}
	return m.check(st, failure, term.And(m.le(term.Zero, from), term.Not(m.le(from, to))), nil)
}
