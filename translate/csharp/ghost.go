package csharp

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// This file lowers code that the compiled program does not have: ghost code, and the assertions that a build leaves out.
// Such code must change nothing that the program can see, and no handler of the program may catch its faults.

func (l *lowerer) isGhost() bool {
	return l.inGhost || l.key.role == runsCode && l.key.member.Ghost
}

func (l *lowerer) ghostly(s *bind.Ghost) {
	if l.opts.runnable {
		return
	}
	outer := l.inGhost
	defer func() { l.inGhost = outer }()
	l.inGhost = true
	for _, inner := range s.Stmts {
		l.stmt(inner)
	}
}

// mayRunProgram reports whether a call of m can run code of the program that is not ghost.
func mayRunProgram(m *types.Member) bool { return !m.Ghost && (!m.InLibrary() || m.Virtual) }

// observe gives the value of a call that must have no effects.
func (l *lowerer) observe(at types.Placed, m *types.Member, call func() value) value {
	v, defined := l.folded(at, m.Type, call)
	l.assert(at, kernel.KindException, defined, "no exception escapes from "+m.String())
	return v
}

// leaveUnstarted keeps ghost code from being the first use of a class, which would run its static constructor.
func (l *lowerer) leaveUnstarted(at types.Placed, class *staticClass) {
	l.when(at, term.Not(class.Started), func() {
		l.emit(&kernel.Unsupported{Pos: at.Place(), What: "ghost code that may be the first to use " + class.typ.String()})
	})
}

func (l *lowerer) check(s *bind.Check) {
	assert := func() { l.assert(s, kernel.KindAssertion, l.expr(s.Cond)[0], "the asserted condition holds") }
	switch {
	case l.key.member.InLibrary() && s.Assumed:
		l.assume(s, l.expr(s.Cond)[0])
	case l.opts.runnable:
	case s.Omitted && l.mayHaveEffects(s.Cond):
		if s.Assumed {
			types.Decline(s, "Contract.Assume with a condition that may have effects")
		}
		l.sideBranch(s, assert)
	case s.Assumed:
		l.emit(&kernel.Assume{Pos: s.Pos, Cond: l.expr(s.Cond)[0], Reason: "the condition of Contract.Assume"})
	default:
		assert()
	}
}

// mayHaveEffects reports whether an expression may change the heap or a variable that the source declares outside it.
func (l *lowerer) mayHaveEffects(e bind.Expr) bool {
	before, assignments, changed := l.mutations, l.assignments, false
	// With no handlers, the trial leaves no jump to one behind.
	l.buffered(func() { l.sideBranch(e, func() { l.expr(e); changed = l.mutations != before }) })
	return l.assignments != assignments || changed && types.Declined(func() { l.pureValue(e) }) != nil
}
