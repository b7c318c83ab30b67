package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

type label struct {
	name         string
	used, placed bool
	ghost        bool
	live         *object // the last local in scope at the label
	scope        *cc.Scope
}

// jump is a goto, with the ends and starts of the lives that it crosses.
type jump struct {
	*group
	from    *object
	to      *label
	scope   *cc.Scope
	isGhost bool
}

// breakable is a loop or a switch that is being translated.
type breakable struct {
	exit  *label
	from  *object // the last local in scope at its start
	ghost bool

	// next is where continue goes, in a loop.
	next *label
	// inHeader is set in its test and its step, where compilers differ on which loop a break is for.
	inHeader bool
	// entry and current are the snapshots for LoopEntry and LoopCurrent.
	entry, current string
	// assignable lists the variables of the loop's frame. It is nil if there is no frame.
	assignable map[*term.Term]bool
	// strayed says, by name, that this iteration has assigned a variable outside the frame.
	strayed    map[string]*term.Term
	strayNames []string

	scope    *cc.Scope
	dispatch *group // the tests of a switch
	selector value
	cases    map[*term.Term]bool
	fallback *label
}

func (b *builder) newLabel(base string) *label { return &label{name: b.names.fresh(base)} }

// declareLabels makes the function's labels known, since an annotation or a goto may precede one.
func (b *builder) declareLabels() {
	var names []string
	for name, nodes := range b.scope.Nodes {
		if slices.ContainsFunc(nodes, func(n cc.Node) bool { _, ok := n.(*cc.LabeledStatement); return ok }) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	for _, name := range names {
		b.labelNamed(name)
	}
}

func (b *builder) labelNamed(name string) *label {
	if b.labels[name] == nil {
		b.labels[name] = b.newLabel(name)
	}
	return b.labels[name]
}

func (b *builder) place(l *label) {
	if l.placed {
		b.reject("the label %s is defined twice", l.name)
	}
	l.placed, l.live, l.scope, b.dead = true, b.live, b.scope, false
	b.emit(&kernel.Label{Pos: b.pos, Name: l.name})
}

func (b *builder) placeIfUsed(l *label) {
	if l.used {
		b.place(l)
	}
}

func (b *builder) jumpFrom(live *object, scope *cc.Scope, at kernel.Pos, to *label) kernel.Stmt {
	j := &jump{group: &group{Pos: at}, from: live, to: to, scope: scope}
	to.used = true
	b.jumps = append(b.jumps, j)
	return j.group
}

// resolveJumps fills in each jump, now that every label has its place.
func (b *builder) resolveJumps() {
	entered := map[*cc.Scope]bool{}
	for _, j := range b.jumps {
		for scope := j.to.scope; scope != nil && !encloses(scope, j.scope); scope = scope.Parent {
			entered[scope] = true
		}
	}
	for _, j := range b.jumps {
		b.pos = j.Pos
		if j.isGhost && !j.to.ghost {
			b.reject("ghost code cannot jump to the label %s, which is not a ghost label", j.to.name)
		}
		j.stmts = b.nested(func() {
			if !j.to.placed {
				b.emit(&kernel.Unsupported{Pos: j.Pos, What: "a jump into a statement that has no translation"})
				return
			}
			b.cross(j.from, j.to, entered)
			b.emit(&kernel.Goto{Pos: j.Pos, Label: j.to.name})
		})
	}
}

// cross ends the locals whose block a jump leaves, and starts those whose declaration it passes over.
// In a block that no jump enters, they start once, at its top.
func (b *builder) cross(from *object, to *label, entered map[*cc.Scope]bool) {
	for target := to.live; from != target; {
		switch {
		case depthOf(from) >= depthOf(target):
			if from.block != nil && !encloses(from.scope, to.scope) {
				b.endLife(from)
			}
			from = from.outer
			continue
		case target.hoisted:
		case entered[target.scope] || target.top == nil:
			b.bear(target, false)
			b.unsetBypassed(target)
		default:
			target.hoisted = true
			target.top.stmts = append(target.top.stmts, b.nested(func() { b.bear(target, false) })...)
			b.unsetBypassed(target)
		}
		target = target.outer
	}
}

// unsetBypassed asks for another pass if a jump passes over the initialiser of a local.
func (b *builder) unsetBypassed(o *object) {
	if o.declarator != nil && o.static == nil && o.flags == nil && !o.tracked && !b.fn.bypassed[o.declarator] {
		if b.fn.bypassed == nil {
			b.fn.bypassed = map[*cc.Declarator]bool{}
		}
		b.fn.bypassed[o.declarator], b.again = true, true
	}
}

func encloses(outer, inner *cc.Scope) bool {
	for inner != nil && inner != outer {
		inner = inner.Parent
	}
	return inner != nil
}

func (b *builder) innermost(complaint string, suits func(*breakable) bool) *breakable {
	for _, target := range slices.Backward(b.targets) {
		if suits(target) && target.inHeader {
			b.decline("a jump out of the test or the step of a loop")
		} else if suits(target) {
			return target
		}
	}
	b.reject("%s", complaint)
	return nil
}

func (b *builder) jumpStatement(s *cc.JumpStatement) {
	var to *label
	leavesGhost := false
	switch s.Case {
	case cc.JumpStatementGoto:
		if to = b.labels[s.Token2.SrcStr()]; to == nil {
			b.reject("the label %s is not defined", s.Token2.SrcStr())
		}
	case cc.JumpStatementBreak:
		target := b.innermost("break outside a loop or switch", func(*breakable) bool { return true })
		to, leavesGhost = target.exit, !target.ghost
	case cc.JumpStatementContinue:
		target := b.innermost("continue outside a loop", func(t *breakable) bool { return t.next != nil })
		to, leavesGhost = target.next, !target.ghost
	case cc.JumpStatementReturn:
		leavesGhost = !b.fn.ghost
	default:
		b.decline("a computed goto")
	}
	if b.ghost && leavesGhost {
		b.reject("ghost code cannot change the flow of the program")
	}
	if to == nil {
		b.returnStatement(s)
	} else {
		b.emit(b.jumpFrom(b.live, b.scope, b.pos, to))
		b.jumps[len(b.jumps)-1].isGhost = b.ghost && s.Case == cc.JumpStatementGoto
	}
	b.dead = true
}

func (b *builder) returnStatement(s *cc.JumpStatement) {
	at, result := b.pos, b.fn.result
	switch {
	case s.ExpressionList != nil && len(result.leaves) == 0:
		b.discard(s.ExpressionList)
	case s.ExpressionList != nil:
		v := b.value(s.ExpressionList)
		b.pos = at
		if b.assignAll(result.leaves, b.assignable(v, result.typ).leaves); isRecord(result.typ) {
			b.emit(&pendingResult{at, v.defined})
		}
	case len(result.leaves) > 0:
		b.fn.fallsOff = true
		b.emit(&pendingFallOff{at})
	}
	b.pos = at
	b.checkMayReturn()
	b.endLives(nil)
	b.emit(&kernel.Return{Pos: at})
}

func (b *builder) checkMayReturn() {
	if b.fn.noReturn && !b.dead {
		b.require(KindUnreachable, b.fn.name+" does not return, as it is declared", term.False)
	}
}
