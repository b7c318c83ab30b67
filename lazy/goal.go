package lazy

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

type goalKey struct {
	at, origin kernel.Pos
	kind       kernel.Kind
	text       string
}

// goal returns the one goal of a clause, however many paths reach it.
func (e *engine) goal(clause kernel.Clause, origin kernel.Pos) *Goal {
	key := goalKey{clause.Pos, origin, clause.Kind, clause.Text}
	if e.goals[key] == nil {
		e.goals[key] = &Goal{Pos: clause.Pos, Kind: clause.Kind, Text: clause.Text, Origin: origin}
		e.result.Goals = append(e.result.Goals, e.goals[key])
	}
	return e.goals[key]
}

// check makes claim, the value of a clause, an obligation and then a fact, as the clause's mode says.
func (e *engine) check(clause kernel.Clause, claim *term.Term, origin kernel.Pos) {
	switch {
	case clause.Mode == kernel.Admitted:
		if clause.Text != "" {
			e.note(clause.Pos, clause.Text)
		}
	case e.mode == proving || (e.mode == framing && isAboutFrames(clause.Kind)):
		goal, scope, open := e.goal(clause, origin), e.cx.Scope(), false
		for _, part := range e.cx.Split(claim) {
			if !e.cx.Proves(part) {
				goal.Parts, open = append(goal.Parts, Part{scope, part, e.after}), true
			}
		}
		// What the path already guarantees would only lengthen later queries.
		if !open && clause.Kind != kernel.KindAssertion && claim.Op != term.OpEq {
			return
		}
	}
	if clause.Mode != kernel.CheckOnly {
		e.cx.Assume(claim)
	}
}

// isAboutFrames holds of the obligations that decide what a caller may take to be unchanged.
func isAboutFrames(kind kernel.Kind) bool {
	return kind == kernel.KindFrame || kind == kernel.KindLoopFrame || kind == kernel.KindUnsupported
}

func (e *engine) require(in *view, clause kernel.Clause) {
	e.check(clause, in.eval(clause.Cond), kernel.Pos{})
}

func (e *engine) assume(in *view, clause kernel.Clause) {
	if clause.Mode == kernel.Admitted && clause.Text != "" {
		e.note(clause.Pos, clause.Text)
	}
	if clause.Mode != kernel.CheckOnly {
		e.cx.Assume(in.eval(clause.Cond))
	}
}

// demand raises an obligation of the levels' own, which is not assumed afterwards.
func (e *engine) demand(at kernel.Pos, kind kernel.Kind, text string, claim *term.Term) {
	e.check(kernel.Clause{Pos: at, Kind: kind, Text: text, Mode: kernel.CheckOnly}, claim, kernel.Pos{})
}

// giveUp ends a path that cannot be followed. The procedure is unsupported unless the path is infeasible.
func (e *engine) giveUp(at kernel.Pos, what string) {
	clause := kernel.Clause{Pos: at, Kind: kernel.KindUnsupported, Text: what}
	if e.segments >= maxSegments {
		goal := e.goal(clause, kernel.Pos{})
		goal.Parts = []Part{{Scope: e.result.Entry, Claim: term.False}}
	}
	e.check(clause, term.False, kernel.Pos{})
}

func (e *engine) note(at kernel.Pos, assumption string) {
	entry := kernel.Diagnostic{Pos: at, Message: assumption}
	if !e.noted[entry] {
		e.noted[entry] = true
		e.result.Assumptions = append(e.result.Assumptions, entry)
	}
}
