package lazy

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// mustTerminate returns the condition on the inputs under which the procedure under proof must end.
func (e *engine) mustTerminate() *term.Term {
	if clause := contractOf(e.root).Terminates; clause != nil && e.mode == proving {
		return e.entry.eval(clause.Cond)
	}
	return term.False
}

// descends says that a step from one value of a measure to another cannot be repeated for ever.
func (e *engine) descends(from, to *term.Term) *term.Term {
	return e.cx.And(e.cx.Le(term.Zero, from), e.cx.Lt(to, from))
}

// checkTermination raises what decreases and terminates ask of a call that is not inlined.
func (e *engine) checkTermination(s site, before *view) {
	if e.mode != proving {
		return
	}
	own, theirs, effect := contractOf(e.root), contractOf(s.callee), e.effects()[s.callee]
	isRecursive := effect == e.effects()[e.root] || e.isActive(s.callee)
	if isRecursive && own.Decreases != nil {
		claim := term.False
		if theirs.Decreases != nil {
			claim = e.descends(e.entry.eval(own.Decreases.Cond), before.eval(theirs.Decreases.Cond))
		}
		e.check(kernel.Clause{Pos: s.Pos, Kind: kernel.KindVariant, Text: own.Decreases.Text, Mode: kernel.CheckOnly}, claim, own.Decreases.Pos)
	}
	must := e.mustTerminate()
	if must == term.False {
		return
	}
	ends := term.BoolLit(!effect.mayDiverge)
	if isRecursive && own.Decreases == nil {
		ends = term.False
	} else if theirs.Terminates != nil {
		ends = before.eval(theirs.Terminates.Cond)
	}
	e.demand(s.Pos, kernel.KindTermination, "the call of "+s.callee.Name+" ends", e.cx.Implies(must, ends))
}
