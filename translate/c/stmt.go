package c

import (
	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// scoped runs work in a block, whose locals then end.
func (b *builder) scoped(scope *cc.Scope, work func()) {
	outerScope, outer := b.scope, b.live
	if scope != nil {
		b.scope = scope
	}
	defer func() { b.scope = outerScope }()
	work()
	b.endLives(outer)
	b.leaveTo(outer)
}

func (b *builder) block(block *cc.CompoundStatement) {
	outer := b.top
	b.top = &group{Pos: b.pos}
	defer func() { b.top = outer }()
	b.emit(b.top)
	for list := block.BlockItemList; list != nil; list = list.BlockItemList {
		b.blockItem(list.BlockItem)
	}
	b.rejectWaiting()
}

func (b *builder) blockItem(item *cc.BlockItem) {
	switch item.Case {
	case cc.BlockItemDecl:
		if marker := b.DeclarationMarker(item.Declaration); marker != nil {
			b.markers = append(b.markers, marker)
			return
		}
		ghost := b.ghost
		b.annotated(func() { b.declaration(item.Declaration) })
		b.ghost = ghost
	case cc.BlockItemStmt:
		b.statement(item.Statement)
	default:
		b.emit(&kernel.Unsupported{Pos: b.pos, What: "a nested function or a local label declaration"})
	}
}

func (b *builder) statement(s *cc.Statement) {
	if s.Case == cc.StatementSelection {
		if marker := b.StatementMarker(s.SelectionStatement); marker != nil {
			b.markers = append(b.markers, marker)
			b.statement(s.SelectionStatement.Statement2)
			return
		} else if ghost := b.GhostPrefix(s.SelectionStatement); ghost != nil {
			b.scoped(ghost.LexicalScope(), func() { b.block(ghost) })
			b.statement(s.SelectionStatement.Statement2)
			return
		}
	}
	b.descend()
	ghost := b.ghost
	switch s.Case {
	case cc.StatementIteration:
		b.begin(s.IterationStatement.Token)
		b.loop(s.IterationStatement)
	case cc.StatementLabeled:
		b.labeled(s.LabeledStatement)
	default:
		b.annotated(func() { b.plainStatement(s) })
	}
	b.ghost = ghost
	b.depth--
}

// begin notes the place of a statement, and whether it is ghost code.
func (b *builder) begin(t cc.Token) {
	b.at(t)
	if b.ghost && !b.inGhost(t) {
		b.reject("ghost code cannot control a statement of the program")
	}
	b.ghost = b.inGhost(t)
}

func (b *builder) plainStatement(s *cc.Statement) {
	switch s.Case {
	case cc.StatementCompound:
		b.scoped(s.CompoundStatement.LexicalScope(), func() {
			b.block(s.CompoundStatement)
			b.at(s.CompoundStatement.Token2)
		})
	case cc.StatementExpr:
		b.begin(s.ExpressionStatement.Token)
		b.fullExpression(s.ExpressionStatement.ExpressionList)
	case cc.StatementSelection:
		if b.begin(s.SelectionStatement.Token); s.SelectionStatement.Case == cc.SelectionStatementSwitch {
			b.switchStatement(s.SelectionStatement)
		} else {
			b.ifStatement(s.SelectionStatement)
		}
	case cc.StatementJump:
		b.begin(s.JumpStatement.Token)
		b.guarded(func() { b.jumpStatement(s.JumpStatement) })
	case cc.StatementAsm:
		b.at(s.AsmStatement.Token)
		b.emit(&kernel.Unsupported{Pos: b.pos, What: "inline assembly"})
	}
}

// fullExpression evaluates an expression, which may be nil, for its effects.
func (b *builder) fullExpression(n cc.ExpressionNode) {
	if n != nil {
		b.guarded(func() { b.discard(n) })
	}
}

// test evaluates a controlling expression. After one that is unsupported, either branch may run.
func (b *builder) test(n cc.ExpressionNode) (cond *term.Term) {
	if n == nil {
		return term.True
	}
	if !b.guarded(func() { cond = b.condition(n) }) {
		return b.variable("tmp", term.Bool)
	}
	return cond
}

func (b *builder) ifStatement(s *cc.SelectionStatement) {
	at := b.pos
	cond, deadBefore, placed := b.test(s.ExpressionList), b.dead, b.placed
	var branches [2][]kernel.Stmt
	allDead := true
	for i, branch := range []*cc.Statement{s.Statement, s.Statement2} {
		b.dead = deadBefore || cond == term.BoolLit(i == 1)
		if branch != nil {
			branches[i] = b.nested(func() { b.scoped(nil, func() { b.statement(branch) }) })
		}
		allDead = allDead && b.dead
	}
	b.dead = allDead
	switch {
	case b.placed > placed || !cond.IsLiteral():
		b.emit(&kernel.If{Pos: at, Cond: cond, Then: branches[0], Else: branches[1]})
	case cond == term.True:
		b.emit(branches[0]...)
	default:
		b.emit(branches[1]...)
	}
}

func (b *builder) statementExpression(block *cc.CompoundStatement) value {
	result := nothing
	waiting, ghost := b.markers, b.ghost
	b.markers = nil
	b.scoped(block.LexicalScope(), func() {
		for list := block.BlockItemList; list != nil; list = list.BlockItemList {
			last := list.BlockItem.Statement
			if list.BlockItemList != nil || last == nil || last.Case != cc.StatementExpr || last.ExpressionStatement.ExpressionList == nil {
				b.blockItem(list.BlockItem)
				continue
			}
			b.rejectWaiting()
			result = b.savedValue(b.value(last.ExpressionStatement.ExpressionList))
		}
		b.rejectWaiting()
	})
	b.markers, b.ghost = waiting, ghost
	return result
}

func (b *builder) switchStatement(s *cc.SelectionStatement) {
	target := &breakable{exit: b.newLabel("break"), dispatch: &group{Pos: b.pos}, ghost: b.ghost, cases: map[*term.Term]bool{}}
	if !b.guarded(func() { target.selector = b.integerValue(s.ExpressionList) }) {
		target.selector = b.temporary(b.types.size)
	}
	target.selector.typ, target.from, target.scope = b.types.promoted(target.selector.typ), b.live, b.scope
	b.emit(target.dispatch)
	b.targets = append(b.targets, target)
	b.dead = true
	b.scoped(nil, func() { b.statement(s.Statement) })
	b.targets = b.targets[:len(b.targets)-1]
	otherwise := target.fallback
	if otherwise == nil {
		otherwise = target.exit
	}
	target.dispatch.stmts = append(target.dispatch.stmts, b.jumpFrom(target.from, target.scope, target.dispatch.Pos, otherwise))
	b.placeIfUsed(target.exit)
}

func (b *builder) labeled(s *cc.LabeledStatement) {
	b.at(s.Token)
	if s.Case == cc.LabeledStatementLabel {
		// Annotations before a label hold before it, apart from those of a loop after it.
		b.assertWaiting()
		l := b.labelNamed(s.Token.SrcStr())
		l.ghost = b.inGhost(s.Token)
		b.place(l)
		b.emit(&pendingMark{b.pos, l.name})
	} else {
		b.rejectWaiting()
		b.caseLabel(s)
	}
	b.placed++
	b.statement(s.Statement)
}

func (b *builder) caseLabel(s *cc.LabeledStatement) {
	target := b.innermost("a case label outside a switch", func(t *breakable) bool { return t.dispatch != nil })
	l := b.newLabel("case")
	b.place(l)
	if s.Case == cc.LabeledStatementDefault {
		target.fallback = l
		return
	}
	at, selector := b.pos, target.selector.leaf()
	constant := func(n cc.ExpressionNode) (v *term.Term) {
		var declined *acsl.Unsupported
		b.nested(func() { declined = attempt(func() { v = wrap(target.selector.typ.Sort, b.integerValue(n).leaf()) }) })
		if declined != nil {
			target.dispatch.stmts = append(target.dispatch.stmts, &kernel.Unsupported{Pos: declined.Pos, What: declined.What})
			return b.variable("tmp", term.Int)
		} else if !v.IsLiteral() || target.cases[v] && s.Case == cc.LabeledStatementCaseLabel {
			reject(at, "the value of a case must be a constant that no other case has")
		}
		target.cases[v] = true
		return v
	}
	first := constant(s.ConstantExpression)
	cond := term.Eq(selector, first)
	if s.Case == cc.LabeledStatementRange {
		cond = term.Between(first, selector, constant(s.ConstantExpression2))
	}
	target.dispatch.stmts = append(target.dispatch.stmts, &kernel.If{Pos: at, Cond: cond, Then: []kernel.Stmt{b.jumpFrom(target.from, target.scope, at, l)}})
}
