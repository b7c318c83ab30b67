package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func (b *builder) value(n cc.ExpressionNode) value { return b.load(b.operand(n)) }

func (b *builder) integerValue(n cc.ExpressionNode) value {
	v := b.value(n)
	b.needInteger(v)
	return v
}

func (b *builder) needInteger(v value) {
	if !isInteger(v.typ) {
		b.reject("an integer is needed here, not %v", v.typ)
	}
}

func (b *builder) truth(v value) *term.Term {
	if !isScalar(v.typ) {
		b.reject("a value of type %v is neither true nor false", v.typ)
	}
	return nonZero(v)
}

func (b *builder) condition(n cc.ExpressionNode) *term.Term { return b.truth(b.value(n)) }

func (b *builder) boolean(cond *term.Term) value { return scalar(b.types.int, oneIf(cond)) }

// unparenthesized strips the nodes that only wrap another.
func unparenthesized(n cc.ExpressionNode) cc.ExpressionNode {
	for {
		switch e := n.(type) {
		case *cc.ConstantExpression:
			n = e.ConditionalExpression
			continue
		case *cc.ExpressionList:
			if e.ExpressionList == nil {
				n = e.AssignmentExpression
				continue
			}
		case *cc.PrimaryExpression:
			if e.Case == cc.PrimaryExpressionExpr {
				n = e.ExpressionList
				continue
			} else if e.Case == cc.PrimaryExpressionGeneric && !mayMisselect(e.GenericSelection) {
				n = e.GenericSelection.Associated().AssignmentExpression
				continue
			}
		}
		return n
	}
}

// mayMisselect reports whether a choice may depend on whether a pointer is to const, which the parser ignores.
func mayMisselect(selection *cc.GenericSelection) bool {
	chosen := selection.Associated()
	if chosen.TypeName == nil || chosen.TypeName.Type().Kind() != cc.Ptr {
		return false
	}
	pointer, ok := selection.AssignmentExpression.Type().Decay().(*cc.PointerType)
	toConst := ok && pointer.Elem().Attributes().IsConst()
	for list := selection.GenericAssociationList; list != nil; list = list.GenericAssociationList {
		other := list.GenericAssociation
		if other.TypeName != nil && spellsConst(other.TypeName) == toConst &&
			cc.NodeSource(other.AssignmentExpression) == cc.NodeSource(chosen.AssignmentExpression) {
			return false // the right choice is this one, or reads the same
		}
	}
	return true
}

func spellsConst(name *cc.TypeName) bool {
	return slices.ContainsFunc(cc.NodeTokens(name), func(t cc.Token) bool { return t.SrcStr() == "const" })
}

// discard evaluates an expression for its effects alone.
func (b *builder) discard(n cc.ExpressionNode) {
	switch e := unparenthesized(n).(type) {
	case *cc.ExpressionList:
		for ; e != nil; e = e.ExpressionList {
			b.discard(e.AssignmentExpression)
		}
		return
	case *cc.AssignmentExpression:
		b.assignment(e, false)
		return
	case *cc.CastExpression:
		if e.TypeName.Type().Kind() == cc.Void {
			if operand, ok := unparenthesized(e.CastExpression).(*cc.PrimaryExpression); !ok || operand.Case != cc.PrimaryExpressionIdent {
				b.discard(e.CastExpression)
			}
			return
		}
	case *cc.PostfixExpression:
		switch e.Case {
		case cc.PostfixExpressionCall:
			b.call(e, false)
			return
		case cc.PostfixExpressionInc, cc.PostfixExpressionDec:
			b.step(e.PostfixExpression, e.Token, noResult)
			return
		}
	case *cc.UnaryExpression:
		if e.Case == cc.UnaryExpressionInc || e.Case == cc.UnaryExpressionDec {
			b.step(e.UnaryExpression, e.Token, noResult)
			return
		}
	}
	b.value(n)
}

// operand evaluates an expression as far as the place that it designates.
func (b *builder) operand(n cc.ExpressionNode) place {
	b.descend()
	p := b.designated(unparenthesized(n))
	b.depth--
	if p.inMemory() && !p.volatile {
		p.volatile = isVolatile(n.Type())
	}
	return p
}

func (b *builder) designated(n cc.ExpressionNode) place {
	switch e := n.(type) {
	case *cc.PrimaryExpression:
		return b.primary(e)
	case *cc.PostfixExpression:
		return b.postfix(e)
	case *cc.UnaryExpression:
		return b.unary(e)
	case *cc.CastExpression:
		if e.TypeName.Type().Kind() == cc.Void {
			b.discard(e)
			return valuePlace(nothing)
		}
		v := b.value(e.CastExpression)
		b.at(e.Token)
		b.needFixedPointee(e.TypeName.Type())
		return valuePlace(b.convert(v, b.types.of(e.TypeName.Type())))
	case *cc.ExpressionList:
		for ; e.ExpressionList != nil; e = e.ExpressionList {
			b.discard(e.AssignmentExpression)
		}
		return valuePlace(b.value(e.AssignmentExpression))
	case *cc.AssignmentExpression:
		return valuePlace(b.assignment(e, true))
	case *cc.ConditionalExpression:
		return valuePlace(b.choice(e))
	case *cc.LogicalAndExpression:
		return valuePlace(b.shortCircuit(e.LogicalAndExpression, e.InclusiveOrExpression, false))
	case *cc.LogicalOrExpression:
		return valuePlace(b.shortCircuit(e.LogicalOrExpression, e.LogicalAndExpression, true))
	}
	leftNode, operator, rightNode := binaryParts(n)
	if leftNode == nil {
		b.decline("an expression of the form %T", n)
	}
	since := len(b.events)
	left, right := b.value(leftNode), value{}
	left.leaves = b.unordered(since, left.leaves, func() { right = b.value(rightNode) })
	b.at(operator)
	return valuePlace(b.operation(operator.SrcStr(), left, right))
}

func binaryParts(n cc.ExpressionNode) (left cc.ExpressionNode, operator cc.Token, right cc.ExpressionNode) {
	switch e := n.(type) {
	case *cc.MultiplicativeExpression:
		return e.MultiplicativeExpression, e.Token, e.CastExpression
	case *cc.AdditiveExpression:
		return e.AdditiveExpression, e.Token, e.MultiplicativeExpression
	case *cc.ShiftExpression:
		return e.ShiftExpression, e.Token, e.AdditiveExpression
	case *cc.RelationalExpression:
		return e.RelationalExpression, e.Token, e.ShiftExpression
	case *cc.EqualityExpression:
		return e.EqualityExpression, e.Token, e.RelationalExpression
	case *cc.AndExpression:
		return e.AndExpression, e.Token, e.EqualityExpression
	case *cc.ExclusiveOrExpression:
		return e.ExclusiveOrExpression, e.Token, e.AndExpression
	case *cc.InclusiveOrExpression:
		return e.InclusiveOrExpression, e.Token, e.ExclusiveOrExpression
	}
	return nil, cc.Token{}, nil
}

func (b *builder) primary(e *cc.PrimaryExpression) place {
	if e.Case == cc.PrimaryExpressionStmt {
		return valuePlace(b.statementExpression(e.CompoundStatement))
	}
	if e.Case == cc.PrimaryExpressionGeneric {
		b.at(e.GenericSelection.Token)
		b.decline("_Generic on whether a pointer is to const")
	}
	b.at(e.Token)
	switch e.Case {
	case cc.PrimaryExpressionIdent:
		return b.identifier(e)
	case cc.PrimaryExpressionString:
		return b.stringPlace(b.stringBytes(e))
	}
	return valuePlace(b.literal(e))
}

func (b *builder) stringPlace(bytes string) place {
	s := b.statics.literal(bytes, b.types)
	return b.placeOf(&object{name: s.name, typ: s.typ, block: s.block, static: s, literal: true})
}

func (b *builder) identifier(e *cc.PrimaryExpression) place {
	name := e.Token.SrcStr()
	switch d := e.ResolvedTo().(type) {
	case *cc.Enumerator:
		return valuePlace(b.enumerator(d))
	case *cc.Declarator:
		o := b.objects[d]
		switch {
		case name == "__func__":
			return b.stringPlace(b.fn.name + "\x00")
		case o != nil:
		case d.Type().Kind() == cc.Function:
			o = staticObject(b.functionNamed(d).static())
			b.needAgreeingFunction(d, o.static.function)
		case d.LexicalScope().Parent == nil || d.IsExtern():
			o = staticObject(b.global(d))
			b.needAgreeingVariable(d, o.static)
		case len(b.visible[name]) > 0:
			o = b.visible[name][len(b.visible[name])-1]
		default:
			b.decline("%s, whose declaration has no translation", name)
		}
		if o.ghost && !b.ghost && !b.inGhost(e.Token) && b.fn.definition != nil {
			b.reject("%s is a ghost variable, which code cannot use", name)
		}
		return b.placeOf(o)
	}
	b.reject("%s is not declared", name)
	return place{}
}

func staticObject(s *static) *object {
	return &object{name: s.name, typ: s.typ, block: s.block, static: s, ghost: s.ghost, ghostTarget: s.ghost}
}

func (b *builder) postfix(e *cc.PostfixExpression) place {
	if member, ok := b.modelledMember(e); ok {
		return member
	}
	switch e.Case {
	case cc.PostfixExpressionIndex:
		return b.index(e)
	case cc.PostfixExpressionCall:
		return valuePlace(b.call(e, true))
	case cc.PostfixExpressionSelect:
		of := b.operand(e.PostfixExpression)
		b.at(e.Token)
		return b.memberOf(of, e.Token2.SrcStr())
	case cc.PostfixExpressionPSelect:
		holder := b.operand(e.PostfixExpression)
		v := b.load(holder)
		b.at(e.Token)
		return b.memberOf(behind(holder, b.dereference(v)), e.Token2.SrcStr())
	case cc.PostfixExpressionInc, cc.PostfixExpressionDec:
		return valuePlace(b.step(e.PostfixExpression, e.Token, oldResult))
	}
	b.at(e.Token)
	return b.compoundLiteral(e)
}

// behind records in target that its address came from holder.
func behind(holder, target place) place {
	if target.root = holder.object; holder.object == nil {
		target.root = holder.root
	}
	return target
}

func (b *builder) index(e *cc.PostfixExpression) place {
	baseNode, indexNode := e.PostfixExpression, e.ExpressionList
	if cc.IsIntegerType(baseNode.Type()) {
		baseNode, indexNode = indexNode, baseNode
	}
	since := len(b.events)
	base := b.operand(baseNode)
	var index value
	if base.typ.Kind == acsl.KindArray {
		base = b.keepingPlace(since, base, func() { index = b.integerValue(indexNode) })
		b.at(e.Token)
		return b.element(base, index.leaf())
	}
	start := b.load(base)
	start.leaves = b.unordered(since, start.leaves, func() { index = b.integerValue(indexNode) })
	b.at(e.Token)
	return behind(base, b.dereference(b.binary("+", start, index)))
}

// keepingPlace is unordered for the address of a place.
func (b *builder) keepingPlace(since int, p place, later func()) place {
	if !p.inMemory() {
		later()
		return p
	}
	terms := []*term.Term{p.at.Offset, p.indexed}
	if p.object == nil {
		terms = append(terms, p.at.Block)
	}
	kept := b.unordered(since, terms, later)
	if p.at.Offset, p.indexed = kept[0], kept[1]; p.object == nil {
		p.at.Block = kept[2]
	}
	return p
}

func (b *builder) unary(e *cc.UnaryExpression) place {
	b.at(e.Token)
	switch e.Case {
	case cc.UnaryExpressionInc, cc.UnaryExpressionDec:
		return valuePlace(b.step(e.UnaryExpression, e.Token, newResult))
	case cc.UnaryExpressionAddrof:
		p := b.operand(e.CastExpression)
		b.addressOfElement(e.CastExpression, p)
		return valuePlace(b.addressOf(p, acsl.PointerTo(p.typ)))
	case cc.UnaryExpressionDeref:
		// Macros write *(&x), which takes no address.
		if inner, ok := unparenthesized(e.CastExpression).(*cc.UnaryExpression); ok && inner.Case == cc.UnaryExpressionAddrof {
			return b.operand(inner.CastExpression)
		}
		holder := b.operand(e.CastExpression)
		if holder.typ.Kind == acsl.KindArray {
			return b.element(holder, term.Zero)
		}
		v := b.load(holder)
		b.at(e.Token)
		return behind(holder, b.dereference(v))
	case cc.UnaryExpressionSizeofExpr:
		return valuePlace(scalar(b.types.size, b.sizeOf(e.UnaryExpression)))
	case cc.UnaryExpressionSizeofType:
		return valuePlace(scalar(b.types.size, b.scaled(term.One, b.types.of(e.TypeName.Type()))))
	case cc.UnaryExpressionAlignofExpr, cc.UnaryExpressionAlignofType:
		return valuePlace(b.parsedConstant(e.Value(), b.types.size))
	case cc.UnaryExpressionLabelAddr:
		b.decline("the address of a label")
	case cc.UnaryExpressionReal, cc.UnaryExpressionImag:
		return valuePlace(b.complexPart(b.value(e.UnaryExpression), e.Case == cc.UnaryExpressionImag))
	}
	v := b.value(e.CastExpression)
	b.at(e.Token)
	return valuePlace(b.prefix(e.Token.SrcStr(), v))
}

// sizeOf returns the size of an expression, which is not evaluated.
func (b *builder) sizeOf(n cc.ExpressionNode) *term.Term {
	var p place
	var declined *acsl.Unsupported
	depth, live, effects, events := b.depth, b.live, b.effects, len(b.events)
	b.nested(func() { declined = attempt(func() { p = b.operand(n) }) })
	b.leaveTo(live)
	b.depth, b.effects, b.events = depth, effects, b.events[:events]
	switch {
	case declined != nil && declined.What == notUTF8:
		b.decline(notUTF8)
	case declined != nil:
		p.typ = b.types.of(n.Type().Undecay())
	case p.object != nil && p.object.size != nil && p.typ == p.object.typ:
		return p.object.size
	}
	return b.scaled(term.One, p.typ)
}

func (b *builder) shortCircuit(leftNode, rightNode cc.ExpressionNode, isOr bool) value {
	left := b.condition(leftNode)
	goesOn, join := left, term.And
	if isOr {
		goesOn, join = term.Not(left), term.Or
	}
	var right *term.Term
	rest := b.conditionally(func() { right = b.condition(rightNode) })
	switch {
	case goesOn == term.False:
		return b.boolean(left)
	case goesOn == term.True:
		b.emit(rest...)
	case onlyChecks(rest):
		b.branch(goesOn, rest, nil)
	default:
		result := b.variable("tmp", term.Bool)
		b.branch(goesOn, append(rest, &kernel.Assign{Pos: b.pos, Var: result, Value: right}),
			[]kernel.Stmt{&kernel.Assign{Pos: b.pos, Var: result, Value: term.BoolLit(isOr)}})
		return b.boolean(result)
	}
	return b.boolean(join(left, right))
}

// conditionally is nested for part of an expression that may be skipped.
func (b *builder) conditionally(work func()) []kernel.Stmt {
	dead, live, since := b.dead, b.live, len(b.events)
	stmts := b.nested(work)
	for i := len(b.events) - 1; i >= since; i-- {
		b.events[i].conditional = true
	}
	for o := b.live; o != live; o = o.outer {
		if o.conditional = true; o.block != nil {
			b.assign(o.block, term.Zero) // until it is born
		}
	}
	b.dead = dead
	return stmts
}

func (b *builder) choice(e *cc.ConditionalExpression) value {
	test := b.value(e.LogicalOrExpression)
	cond, sides := b.truth(test), [2]value{test}
	var stmts [2][]kernel.Stmt
	for i, n := range []cc.ExpressionNode{e.ExpressionList, e.ConditionalExpression} {
		if n != nil {
			stmts[i] = b.conditionally(func() { sides[i] = b.value(n) })
		}
	}
	b.at(e.Token)
	t := b.choiceType(sides[0], sides[1])
	for i := range sides {
		stmts[i] = append(stmts[i], b.nested(func() { sides[i] = b.convert(sides[i], t) })...)
	}
	if cond.IsLiteral() {
		taken := slices.Index([]*term.Term{term.True, term.False}, cond)
		b.emit(stmts[taken]...)
		return sides[taken]
	}
	result := value{typ: t}
	hasFlags := sides[0].defined != nil || sides[1].defined != nil
	if onlyChecks(stmts[0]) && onlyChecks(stmts[1]) && !hasFlags {
		for i, leaf := range sides[0].leaves {
			result.leaves = append(result.leaves, term.Ite(cond, leaf, sides[1].leaves[i]))
		}
	} else {
		if result = b.temporary(t); hasFlags {
			result.defined, result.partial = b.newFlags(len(result.leaves)), sides[0].partial || sides[1].partial
		}
		for i := range sides {
			stmts[i] = append(stmts[i], b.nested(func() {
				b.assignAll(result.leaves, sides[i].leaves)
				b.setFlags(result.defined, sides[i].defined)
			})...)
		}
	}
	b.branch(cond, stmts[0], stmts[1])
	return result
}

func (b *builder) choiceType(x, y value) *ctype {
	isNullConstant := func(v value) bool {
		return isInteger(v.typ) || isPointer(v.typ) && v.typ.Elem.Kind == acsl.KindVoid && isNull(v.target()) == term.True
	}
	switch {
	case x.typ.Kind == acsl.KindVoid || y.typ.Kind == acsl.KindVoid:
		return acsl.Void
	case isArithmetic(x.typ) && isArithmetic(y.typ):
		return b.types.common(x.typ, y.typ)
	case isPointer(y.typ) && (isNullConstant(x) || y.typ.Elem.Kind == acsl.KindVoid && !isNullConstant(y)):
		return y.typ
	}
	return x.typ
}
