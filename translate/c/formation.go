package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// checksRanges reports whether a profile in force sets the faults of index arithmetic apart.
func (t *translator) checksRanges() bool {
	return slices.ContainsFunc(t.profiles, func(profile *Profile) bool { return profile.IndexArithmetic })
}

func (t *translator) overflowKind() kernel.Kind {
	if t.checksRanges() {
		return KindIndexOverflow
	}
	return KindOverflow
}

// operation is [builder.binary] for an operator of the source, whose result may be a pointer that is kept.
func (b *builder) operation(operator string, x, y value) value {
	result := b.binary(operator, x, y)
	if isPointer(result.typ) {
		b.formed(result.target())
	}
	return result
}

// addressOfElement checks the pointer that &a[i] forms.
func (b *builder) addressOfElement(n cc.ExpressionNode, p place) {
	if e, ok := unparenthesized(n).(*cc.PostfixExpression); ok && e.Case == cc.PostfixExpressionIndex && p.inMemory() {
		b.formed(p.at)
	}
}

// formed checks that arithmetic has left a pointer within its object, or just past it.
func (b *builder) formed(at address) {
	if !b.options.PointerRange && !b.checksRanges() {
		return
	}
	inRange := term.And(term.Ne(at.Block, term.Zero), term.Le(term.Zero, at.Offset), term.Le(at.Offset, b.memory.BlockLength(at.Block)))
	if b.options.PointerRange {
		b.require(KindPointerRange, "the pointer is within its object, or just past it", inRange)
	} else {
		b.require(kernel.KindAdvice, "a pointer is formed out of range, though never used", inRange)
	}
}
