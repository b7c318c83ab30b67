package c

import (
	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func (b *builder) loop(s *cc.IterationStatement) {
	at := b.pos
	b.assertWaiting()
	var annotations []acsl.Annotation
	for len(b.waiting) > 0 && b.waiting[len(b.waiting)-1].Form() == acsl.FormLoop {
		last := len(b.waiting) - 1
		annotations, b.waiting = append([]acsl.Annotation{b.waiting[last]}, annotations...), b.waiting[:last]
	}
	b.annotated(func() {
		b.scoped(s.LexicalScope(), func() {
			test, step := s.ExpressionList, cc.ExpressionNode(nil)
			switch s.Case {
			case cc.IterationStatementFor:
				b.fullExpression(s.ExpressionList)
				test, step = s.ExpressionList2, s.ExpressionList3
			case cc.IterationStatementForDecl:
				b.declaration(s.Declaration)
				step = s.ExpressionList2
			}
			b.pos = at
			b.iterate(annotations, s.Statement, test, step, s.Case == cc.IterationStatementDo)
		})
	})
}

func (b *builder) iterate(annotations []acsl.Annotation, body *cc.Statement, test, step cc.ExpressionNode, testsLast bool) {
	at, ghost := b.pos, b.ghost
	head := &pendingLoop{Label: &kernel.Label{Pos: at, Name: b.names.fresh("loop")}}
	target := &breakable{
		exit: b.newLabel("break"), next: b.newLabel("continue"), from: b.live, ghost: ghost,
		entry: head.Name + ".entry", current: head.Name + ".current",
	}
	b.targets, b.dead = append(b.targets, target), false
	for _, annotation := range annotations {
		b.guarded(func() { b.annotateLoop(head, target, annotation) })
	}
	if head.Loop == nil {
		head.Loop = &kernel.Loop{}
	}
	if ghost && head.Loop.Variant == nil {
		b.emit(&kernel.Assume{Pos: at, Cond: term.True, Reason: "the ghost loop at " + at.Where() + " terminates"})
	}
	head.Loop.Names = b.namesInScope()
	start := &group{Pos: at}
	b.emit(&pendingMark{at, target.entry}, start, &pendingMark{at, target.current})
	leaveUnless := func() *term.Term {
		b.pos, b.ghost = at, ghost
		target.inHeader = true
		cond := b.test(test)
		target.inHeader = false
		if cond != term.True && (cond != term.False || !testsLast) {
			b.emit(&kernel.If{Pos: at, Cond: term.Not(cond), Then: []kernel.Stmt{b.jumpFrom(b.live, b.scope, at, target.exit)}})
		}
		return cond
	}
	if !testsLast {
		leaveUnless()
	}
	b.scoped(nil, func() { b.statement(body) })
	b.placeIfUsed(target.next)
	b.ghost = ghost
	target.inHeader = true
	b.fullExpression(step)
	repeats := !testsLast || leaveUnless() != term.False
	b.pos, b.targets = at, b.targets[:len(b.targets)-1]
	if repeats || len(annotations) > 0 {
		start.stmts = []kernel.Stmt{head}
	}
	if repeats {
		for _, name := range target.strayNames {
			start.stmts = append(start.stmts, &kernel.Assign{Pos: at, Var: target.strayed[name], Value: term.False})
			b.emit(assertion(head.frame.Frame.Pos, kernel.KindLoopFrame, name+" is not assigned, since loop assigns omits it", term.Not(target.strayed[name])))
		}
		b.emit(&pendingRepeat{at, head})
		b.dead = true
	}
	b.leaveTo(target.from)
	b.placeIfUsed(target.exit)
}

func (b *builder) annotateLoop(head *pendingLoop, target *breakable, annotation acsl.Annotation) {
	spec := must(b.logic.Loop(annotation, b.site(annotation)))
	if head.Loop != nil {
		reject(annotation.Pos, "a loop takes one annotation")
	}
	head.Loop = spec.Loop
	for i := range spec.Loop.Invariants {
		b.adopt(&spec.Loop.Invariants[i])
	}
	if spec.Loop.Variant != nil {
		b.adopt(spec.Loop.Variant)
	}
	b.noteTerms(&b.fn.footprint, spec.Loop.Terms()...)
	if head.frame = b.newFrame(&b.fn.footprint, spec.Assigns); head.frame != nil {
		target.assignable, target.strayed = map[*term.Term]bool{}, map[string]*term.Term{}
		for _, variable := range spec.Assigns.Vars {
			target.assignable[variable] = true
		}
	}
}

// noteAssigned checks an assignment to the leaves of a local against the frames of the loops around it.
// It counts only if the iteration goes on to another, as an assignment before a break does not.
func (b *builder) noteAssigned(o *object, leaves []*term.Term) {
	for _, loop := range b.targets {
		if loop.assignable == nil || o.depth > depthOf(loop.from) {
			continue
		}
		for _, leaf := range leaves {
			if loop.assignable[leaf] {
				continue
			}
			if loop.strayed[o.name] == nil {
				loop.strayed[o.name] = b.variable("strayed", term.Bool)
				loop.strayNames = append(loop.strayNames, o.name)
			}
			b.assign(loop.strayed[o.name], term.True)
			break
		}
	}
}
