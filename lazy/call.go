package lazy

import (
	"slices"

	"vcgen/hoare"
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxInlining bounds the depth of inlined calls.
const maxInlining = 200

// site is a call with its target chosen.
type site struct {
	*kernel.Call
	caller *activation
	callee *kernel.Proc
	args   []*term.Term
}

// dispatch refines CALL or DELCALL, and returns the paths that come back.
func (e *engine) dispatch(act *activation, p path, segment *hoare.Segment, eval func(*term.Term) *term.Term) []path {
	call, args := segment.Call, evalAll(eval, segment.Args)
	if call.Frame != nil {
		defer func(outer []*frame) { e.frames = outer }(e.frames)
		e.frames = []*frame{e.frame(call.Frame, e.view(act, p), kernel.KindFrame)}
	}
	var returns []path
	if segment.Selector != nil {
		selector := eval(segment.Selector)
		number, isKnown := selector.Int64()
		for _, target := range call.Targets {
			if isKnown && !slices.Contains(target.When, number) {
				continue // with no term built, since a call may list thousands
			} else if call.Covered && !isChoiceOfLiterals(selector, 4) {
				break
			}
			selected := e.cx.Rewriter(func(*term.Term) *term.Term { return selector })(kernel.Among(kernel.V0, target.When))
			taken := p
			if e.cx.Branch(selected) {
				taken.scope = e.cx.Scope()
				returns = append(returns, e.call(site{call, act, e.prog.Proc(target.Callee), args}, taken)...)
			}
			if e.enter(p); !e.cx.Branch(term.Not(selected)) {
				return returns
			}
			p.scope = e.cx.Scope()
		}
	}
	if call.Callee != "" {
		returns = append(returns, e.call(site{call, act, e.prog.Proc(call.Callee), args}, p)...)
	}
	return returns
}

func isChoiceOfLiterals(t *term.Term, depth int) bool {
	return t.IsLiteral() || (t.Op == term.OpIte && depth > 0 && isChoiceOfLiterals(t.Args[1], depth-1) && isChoiceOfLiterals(t.Args[2], depth-1))
}

func (e *engine) call(s site, p path) []path {
	callee, contract := s.callee, s.callee.Contract
	inlined := callee.HasBody && (contract == nil || callee.Inline)
	before := e.view(&activation{}, s.start(p))
	before.pre = before
	for _, clause := range contractOf(callee).Requires {
		if clause.Mode != kernel.Admitted {
			origin := clause.Pos
			clause.Pos, clause.Text = s.Pos, callee.Name+": "+clause.Text
			e.check(clause, before.eval(clause.Cond), origin)
		}
	}
	if p.scope = e.cx.Scope(); p.scope.Dead() {
		return nil
	}
	switch {
	case inlined && len(e.stack) >= maxInlining:
		e.giveUp(s.Pos, "calls that are inlined this deep: give "+callee.Name+" a contract")
		return nil
	case inlined && !e.isActive(callee):
		return e.inline(s, p)
	case inlined:
		e.note(s.Pos, "the recursive call of "+callee.Name+", which has no contract, has no fault")
		contract = e.opaque()
	case contract == nil:
		contract = e.opaque()
	}
	if !inlined && !e.called[callee] {
		e.called[callee] = true
		e.result.Callees = append(e.result.Callees, callee)
	}
	e.checkTermination(s, before)
	return e.applyContract(s, contract, p)
}

func (e *engine) opaque() *kernel.Contract {
	if e.prog.Opaque != nil {
		return e.prog.Opaque
	}
	return &kernel.Contract{Frame: &kernel.Frame{Everything: true}, Allocates: true}
}

func (e *engine) isActive(proc *kernel.Proc) bool {
	return slices.ContainsFunc(e.stack, func(act *activation) bool { return act.Proc == proc })
}

// start returns the callee's state on entry.
func (s site) start(p path) path {
	p.locals = term.Table[*term.Term]{}
	for i, param := range s.callee.Params[:min(len(s.args), len(s.callee.Params))] {
		p.locals = p.locals.With(param, s.args[i])
	}
	return p
}

// resume returns the caller's state after the callee has ended in exit.
func (e *engine) resume(s site, callee *activation, caller, exit path) path {
	back := exit
	back.locals = caller.locals
	for i, result := range s.Results[:min(len(s.Results), len(s.callee.Results))] {
		e.set(&back, result, e.cx.Known(e.get(callee, exit, s.callee.Results[i])))
	}
	return back
}

func (e *engine) inline(s site, p path) []path {
	act := e.activate(s.callee)
	exits := e.body(act, s.start(p))
	for i, exit := range exits {
		e.enter(exit)
		exits[i] = e.resume(s, act, p, exit)
	}
	return exits
}
