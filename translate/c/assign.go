package c

import (
	"strings"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
)

// stepResult says which value an increment or decrement gives.
type stepResult uint8

const (
	noResult stepResult = iota
	oldResult
	newResult
)

func (b *builder) assignment(e *cc.AssignmentExpression, used bool) value {
	since := len(b.events)
	to := b.operand(e.UnaryExpression)
	var v value
	var source *object
	copied := false
	to = b.keepingPlace(since, to, func() {
		from := b.operand(e.AssignmentExpression)
		if copied = !used && isRecord(to.typ) && b.isLargeCopy(to, from); copied {
			v, source = pointer(to.typ, from.at), from.object
			b.access(from, false)
		} else {
			v = b.load(from)
		}
	})
	b.at(e.Token)
	if copied {
		b.prepareStore(to)
		b.copyObject(to, v.target(), source)
		return nothing
	}
	if b.lastDisturbance > since && !hasSequencePoint(e.AssignmentExpression) {
		b.checkSequenced(event{site: siteOf(to)}, b.events[since:])
	}
	if e.Case != cc.AssignmentExpressionAssign {
		v = b.operation(strings.TrimSuffix(e.Token.SrcStr(), "="), b.load(to), v)
	}
	return b.update(to, v, used)
}

// hasSequencePoint reports whether an expression may finish its side effects before it gives its value.
func hasSequencePoint(n cc.ExpressionNode) bool {
	switch e := unparenthesized(n).(type) {
	case *cc.PostfixExpression:
		return e.Case == cc.PostfixExpressionCall || e.Case == cc.PostfixExpressionComplit ||
			hasSequencePoint(e.PostfixExpression) || e.ExpressionList != nil && hasSequencePoint(e.ExpressionList)
	case *cc.UnaryExpression:
		return e.CastExpression != nil && hasSequencePoint(e.CastExpression)
	case *cc.CastExpression:
		return hasSequencePoint(e.CastExpression)
	case *cc.PrimaryExpression:
		return e.Case == cc.PrimaryExpressionStmt
	default:
		left, _, right := binaryParts(e)
		return left == nil || hasSequencePoint(left) || hasSequencePoint(right)
	}
}

// update converts and stores a value. If used, it returns what the place then holds.
func (b *builder) update(to place, v value, used bool) value {
	v = b.assignable(v, to.typ)
	b.checkGhostPointer(to, v)
	if used {
		v = b.savedValue(v)
	}
	b.store(to, v)
	if used && to.bitField != nil {
		return b.bitFieldValue(to.bitField, v.leaf())
	}
	return v
}

func (b *builder) savedValue(v value) value {
	leaves := make([]*term.Term, len(v.leaves))
	for i, leaf := range v.leaves {
		leaves[i] = b.saved(leaf)
	}
	v.leaves = leaves
	return v
}

func (b *builder) step(n cc.ExpressionNode, operator cc.Token, result stepResult) value {
	to := b.operand(n)
	b.at(operator)
	old := b.load(to)
	stepped := b.operation(operator.SrcStr()[:1], old, scalar(b.types.int, term.One))
	if result == oldResult {
		old = b.savedValue(old)
	}
	if stepped = b.update(to, stepped, result == newResult); result == newResult {
		return stepped
	}
	return old
}

// isLargeCopy reports whether a struct goes from memory to memory, and is too large to go as a value.
func (b *builder) isLargeCopy(to, from place) bool {
	return b.types.shape(to.typ).scalars > mostZeroStores && to.inMemory() && from.inMemory() && sameRepresentation(to.typ, from.typ)
}

func (b *builder) copyObject(to place, from address, source *object) {
	views := b.types.shape(to.typ).views
	b.types.overlapsIn(to.typ, &b.fn.puns)
	b.fn.reads, b.fn.writes = b.fn.reads|views, b.fn.writes|views
	b.effects++
	if source != nil && source.partial {
		b.receivePartial(to.object)
	}
	b.emit(&pendingCopy{b.pos, to, from, source})
}

// copyInto initialises a place with the value of an expression.
func (b *builder) copyInto(to place, n cc.ExpressionNode) {
	if from := b.operand(n); b.isLargeCopy(to, from) {
		b.access(from, false)
		b.copyObject(to, from.at, from.object)
	} else {
		v := b.assignable(b.load(from), to.typ)
		b.checkGhostPointer(to, v)
		b.put(to, v)
	}
}

func (b *builder) inGhost(t cc.Token) bool { return b.fn.ghost || b.GhostText(t) != "" }

// checkGhostPointer keeps a pointer to ghost memory from being aimed at the program's own.
func (b *builder) checkGhostPointer(to place, v value) {
	if o := to.object; v.actual && o != nil && o.ghostTarget && o.static == nil {
		b.reject(`%s points to \ghost memory, and this pointer does not`, o.name)
	}
}

// checkGhostStore keeps ghost code from changing the program's own state.
func (b *builder) checkGhostStore(p place) {
	switch {
	case !b.ghost:
	case p.object != nil && !p.object.ghost:
		b.reject("ghost code cannot write %s, which is not a ghost variable", p.object.name)
	case p.object == nil && (p.root == nil || !p.root.ghostTarget):
		b.reject(`ghost code can write only through a pointer to \ghost memory`)
	}
}
