package c

import (
	"modernc.org/cc/v4"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// mostZeroStores is the size from which an initialiser clears its object at once, and not scalar by scalar.
const mostZeroStores = 32

// initial is one value of an initialiser, converted to the type of its part of the object.
type initial struct {
	offset int64
	field  *cc.Field // set for a bit-field
	value  value
}

// initializers evaluates the values of an initialiser, in order.
func (b *builder) initializers(n *cc.Initializer, visit func(initial)) {
	if n.Len() > 1 {
		b.decline("a range in a designator")
	}
	if n.Case == cc.InitializerInitList {
		b.initializerList(n.InitializerList, visit)
		return
	}
	t := b.types.of(n.Type())
	if t.Kind == acsl.KindArray {
		b.stringInitializer(n, t, visit)
		return
	}
	part := initial{offset: n.Offset(), value: b.assignable(b.value(n.AssignmentExpression), t)}
	if field := n.Field(); field != nil && field.IsBitfield() {
		part.field = field
	}
	visit(part)
}

func (b *builder) initializerList(list *cc.InitializerList, visit func(initial)) {
	var end int64
	for ; list != nil; list = list.InitializerList {
		item := list.Initializer
		if list.Designation != nil && item.Offset() < end && !isScalar(b.types.of(item.Type())) {
			// The aggregate may replace earlier values, so what it leaves out is cleared again.
			t := b.types.of(item.Type())
			b.needValue(t)
			visit(initial{offset: item.Offset(), value: value{typ: t, leaves: b.types.zero(t)}})
		}
		b.initializers(item, visit)
		end = max(end, item.Offset()+item.Type().Size())
	}
}

func (b *builder) stringInitializer(n *cc.Initializer, array *ctype, visit func(initial)) {
	literal, ok := unparenthesized(n.AssignmentExpression).(*cc.PrimaryExpression)
	if !ok || literal.Case != cc.PrimaryExpressionString || !isByte(array.Elem) {
		b.decline("an array initialised by anything but braces or a narrow string")
	}
	bytes := b.stringBytes(literal)
	for i := int64(0); i < int64(len(bytes)) && (i < array.Len || array.Len < 0); i++ {
		visit(initial{offset: n.Offset() + i, value: scalar(array.Elem, wrap(array.Elem.Sort, term.IntLit(int64(bytes[i]))))})
	}
}

// initialize gives a new local its storage and its first value. The initialiser may be nil.
func (b *builder) initialize(o *object, n *cc.Initializer) {
	switch {
	case n == nil:
		b.bear(o, false)
	case n.Case == cc.InitializerExpr && o.typ.Kind != acsl.KindArray:
		b.bear(o, false)
		o.unset = true
		defer func() { o.unset = false }()
		b.copyInto(b.placeOf(o), n.AssignmentExpression)
	default:
		o.filling = true
		defer func() { o.filling = false }()
		b.initializeParts(o, func(visit func(initial)) { b.initializers(n, visit) })
	}
}

// initializeParts gives a new local the values that parts yields, and zero elsewhere.
func (b *builder) initializeParts(o *object, parts func(visit func(initial))) {
	shape, whole := b.types.shape(o.typ), b.placeOf(o)
	cleared := o.block != nil && (shape.scalars > mostZeroStores || shape.overlaps || shape.opaque != nil)
	b.bear(o, cleared)
	zeros := &group{Pos: b.pos}
	b.emit(zeros)
	given := map[int64]bool{}
	parts(func(part initial) {
		for offset := range b.types.split(part.value) {
			given[part.offset+offset] = true
		}
		b.put(b.partOf(whole, part), part.value)
	})
	if cleared {
		return
	}
	zeros.stmts = b.nested(func() {
		for _, s := range b.types.slots(o.typ) {
			if zero := (value{typ: s.typ, leaves: b.types.zero(s.typ)}); !given[s.offset] {
				b.put(b.partOf(whole, initial{offset: s.offset, value: zero}), zero)
			}
		}
	})
}

// partOf returns the part of a local that a value of its initialiser goes to.
func (b *builder) partOf(whole place, part initial) place {
	p := whole
	p.typ = part.value.typ
	if !whole.inMemory() {
		for _, s := range b.types.slots(whole.typ) {
			if s.offset < part.offset {
				p.firstLeaf += len(leafSorts(s.typ))
			}
		}
		return p
	}
	p.at = shifted(p.at, part.offset)
	if f := part.field; f != nil {
		p.bitField = &member{typ: p.typ, unit: b.types.integer(f.AccessBytes(), false), firstBit: f.OffsetBits(), bits: int(f.ValueBits())}
		if p.bitField.unit == nil {
			b.decline("a misaligned bit-field")
		}
	}
	return p
}

func (b *builder) compoundLiteral(n *cc.PostfixExpression) place {
	if b.fn.definition == nil {
		b.decline("a compound literal in the initialiser of a static")
	}
	o := b.newLocal("tmp", b.types.of(n.TypeName.Type()), nil, true)
	b.initializeParts(o, func(visit func(initial)) { b.initializerList(n.InitializerList, visit) })
	return b.placeOf(o)
}
