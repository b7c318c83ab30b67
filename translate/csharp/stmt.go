package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// loop is a loop that is being lowered.
type loop struct {
	// marks are the snapshots that annotations have asked for, by their source label.
	marks map[string]string
	// writable lists the locals in its written frame; outside has those that were declared before it.
	writable []*term.Term
	outside  func(*bind.Local) bool
}

func (l *lowerer) stmt(stmt bind.Stmt) {
	switch s := stmt.(type) {
	case *bind.Block:
		l.enter(s.Names, nil)
		for _, inner := range s.Stmts {
			l.stmt(inner)
		}
	case *bind.Declare:
		if s.Value != nil {
			l.store(s, l.variable(s, s.Local), l.expr(s.Value))
		} else if !s.Local.IsShared() {
			l.store(s, l.variable(s, s.Local), l.defaultOf(l.subst.Type(s.Local.Type)))
		}
	case *bind.Eval:
		l.effect(s.Expr)
	case *bind.If:
		l.either(s, l.expr(s.Cond)[0], func() { l.stmt(s.Then) }, func() { l.stmt(s.Else) })
	case *bind.Loop:
		l.loop(s)
	case *bind.Goto:
		l.jump(s, s.Label)
	case *bind.Mark:
		l.mark(s)
	case *bind.Return:
		l.returning(s)
	case *bind.Try:
		l.try(s)
	case *bind.Annotation:
		if !l.opts.runnable {
			l.emit(annotate(l, &s.Note, l.unit.Statements).Stmts...)
		}
	case *bind.Check:
		l.check(s)
	case *bind.Ghost:
		l.ghostly(s)
	}
}

func (l *lowerer) returning(s *bind.Return) {
	if s.Value != nil {
		l.assign(s, l.Results, l.expr(s.Value))
	}
	l.jump(s, l.end())
}

// end returns the label at the end of the body.
func (l *lowerer) end() *bind.Label {
	if l.leave == nil {
		l.leave = &bind.Label{Name: "return"}
	}
	return l.leave
}

func (l *lowerer) labelName(label *bind.Label) string {
	if l.labels[label] == "" {
		if l.labels == nil {
			l.labels = map[*bind.Label]string{}
		}
		l.labels[label], l.named = l.unique(label.Name), append(l.named, label)
	}
	return l.labels[label]
}

// jump goes to a label, through the finally blocks on the way.
func (l *lowerer) jump(at types.Placed, label *bind.Label) {
	for i := len(l.tries) - 1; i >= label.Tries; i-- {
		if l.tries[i].finally != nil {
			label = l.tries[i].exitFor(label)
			break
		}
	}
	if label == l.leave && !l.isConstructor() {
		l.emit(&kernel.Return{Pos: at.Place()})
		return
	}
	l.emit(&kernel.Goto{Pos: at.Place(), Label: l.labelName(label)})
}

// placeLabel emits a label that only earlier statements jump to, if any does.
func (l *lowerer) placeLabel(at types.Placed, label *bind.Label) {
	if name := l.labels[label]; name != "" {
		l.emit(&kernel.Label{Pos: at.Place(), Name: name})
	}
}

func (l *lowerer) mark(s *bind.Mark) {
	if s.Label.Name == "continue" || s.Label.Name == "break" {
		l.placeLabel(s, s.Label)
		return
	}
	head := &kernel.Label{Pos: s.Pos, Name: l.labelName(s.Label)}
	if s.Note != nil && !l.opts.runnable {
		spec := l.loopSpec(s.Note)
		if head.Loop = spec.Loop; spec.Assigns.Frame != nil {
			types.Decline(s.Note, "loop assigns on a label")
		}
	}
	l.emit(head)
	if s.Label.Name != "case" {
		l.emit(&kernel.Mark{Pos: s.Pos, Label: head.Name})
	}
}

func (l *lowerer) loopSpec(note *bind.Note) *acsl.LoopSpec {
	spec := annotate(l, note, l.unit.Loop)
	l.completeFrame(spec.Loop.Frame)
	return spec
}

func (l *lowerer) loop(s *bind.Loop) {
	own := &loop{marks: map[string]string{}}
	l.loops = append(l.loops, own)
	head := &kernel.Label{Pos: s.Pos, Name: l.labelName(&bind.Label{Name: "loop"}), Loop: &kernel.Loop{}}
	if s.Note != nil && !l.opts.runnable {
		spec := l.loopSpec(s.Note)
		if head.Loop = spec.Loop; spec.Assigns.Frame != nil {
			own.writable = spec.Assigns.Vars
			own.outside = func(local *bind.Local) bool { return local.Name != "" && s.Note.Find(local.Name) == local }
		}
	}
	body := l.buffered(func() {
		l.boundIndex(s)
		l.stmt(s.Body)
	})
	l.loops = l.loops[:len(l.loops)-1]
	snapshot := func(label string) {
		if mark := own.marks[label]; mark != "" {
			l.emit(&kernel.Mark{Pos: s.Pos, Label: mark})
		}
	}
	head.Loop.Names = l.namesAt(s.Scope)
	if len(head.Loop.Invariants) > 0 && s.Index != nil {
		head.Loop.Invariants = append([]kernel.Clause{{Pos: s.Pos, Cond: l.indexBounds(s), Mode: kernel.Admitted}}, head.Loop.Invariants...)
	}
	snapshot("LoopEntry")
	l.emit(head)
	snapshot("LoopCurrent")
	l.emit(body...)
	l.emit(&kernel.Goto{Pos: s.Pos, Label: head.Name})
	l.placeLabel(s, s.Exit)
}

// boundIndex states what holds of the counter of a foreach by construction.
func (l *lowerer) boundIndex(s *bind.Loop) {
	if s.Index != nil {
		l.assume(s, l.indexBounds(s))
	}
}

func (l *lowerer) indexBounds(s *bind.Loop) *term.Term {
	index := l.load(s, l.variable(s, s.Index))[0]
	if s.Limit == nil {
		return term.Le(term.Zero, index)
	}
	return term.Between(term.Zero, index, l.load(s, l.variable(s, s.Limit))[0])
}

// checkLoopFrames fails an assignment to a local that the frame of an enclosing loop leaves out.
func (l *lowerer) checkLoopFrames(at types.Placed, v *variable) {
	for _, enclosing := range l.loops {
		if enclosing.outside == nil || v.local == nil || !enclosing.outside(v.local) {
			continue
		}
		if slices.ContainsFunc(v.leaves, func(leaf *term.Term) bool { return !slices.Contains(enclosing.writable, leaf) }) {
			l.emit(&kernel.Assert{Clause: kernel.Clause{
				Pos: at.Place(), Kind: kernel.KindLoopFrame, Text: v.local.Name + " is within the frame of the loop",
				Cond: term.False, Mode: kernel.CheckOnly,
			}})
		}
	}
}

// snapshotFor returns the mark of a label that an annotation names.
func (l *lowerer) snapshotFor(note *bind.Note, name string) (mark string, found bool) {
	if label := note.Names.Label(name); label != nil {
		return l.labelName(label), true
	}
	if name != "LoopEntry" && name != "LoopCurrent" || len(l.loops) == 0 {
		return "", false
	}
	marks := l.loops[len(l.loops)-1].marks
	if marks[name] == "" {
		marks[name] = l.labelName(&bind.Label{Name: name})
	}
	return marks[name], true
}
