package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

var realZero = term.Number(term.Real, term.N(0))

// single fails unless v is a plain value.
func single(at kernel.Pos, v value) {
	switch {
	case v.set != nil || v.lambda != nil:
		fail(at, "expected a single value, found %s", v.describe())
	case v.image != nil:
		decline(at, "an array-like model field that is not indexed")
	case v.Type.Kind == KindOpaque:
		decline(at, "a value of type %s in an annotation", v.Type)
	}
}

// load returns v with its leaves. An array in memory, or a function, becomes a pointer.
func (l *lowering) load(at kernel.Pos, v value) value {
	single(at, v)
	switch {
	case v.Address != nil && v.Type.Kind == KindArray:
		return compound(PointerTo(v.Type.Elem), v.Address.Block, v.Address.Offset)
	case v.Address != nil && v.Type.Kind == KindFunction:
		return compound(PointerTo(v.Type), v.Address.Block, v.Address.Offset)
	}
	return l.contents(at, v)
}

// contents returns v with its leaves, those of an array too.
func (l *lowering) contents(at kernel.Pos, v value) value {
	if v.Address == nil || v.Leaves != nil {
		return compound(v.Type, v.Leaves...)
	}
	if v.Type.Kind == KindVoid {
		fail(at, "a void pointer cannot be read")
	}
	if field := v.bitField; field != nil {
		unit := l.fetchLeaves(v, field.Unit)[0]
		shifted := term.Div(unit, term.Number(term.Int, term.TwoTo(field.BitOffset)))
		return scalar(v.Type, term.Wrap(term.MachineInt(max(field.Bits, 1), v.Type.Sort.Lo.Sign() < 0), shifted))
	}
	v.Type.sorts(at) // declines what has no leaves, or too many
	if !v.Type.isAggregate() {
		return compound(v.Type, l.fetchLeaves(v, v.Type)...)
	}
	whole := compound(v.Type)
	for _, part := range l.parts(at, v) {
		whole.Leaves = append(whole.Leaves, l.contents(at, part).Leaves...)
	}
	return whole
}

// fetchLeaves reads a scalar at the address of v. In \old(a)[i] the memory is the old one, and i is not.
func (l *lowering) fetchLeaves(v value, t *Type) []*term.Term {
	at := *v.Address
	if v.state != "" && v.state != l.state {
		at = Address{kernel.At(l.state, at.Block), kernel.At(l.state, at.Offset)}
	}
	return mapEach(l.host.Memory.Load(t, at), func(leaf *term.Term) *term.Term { return l.readAt(v.state, leaf) })
}

// truth reads v as a predicate. In C a number or pointer is true unless it is zero.
func (l *lowering) truth(at kernel.Pos, v value) *term.Term {
	v = l.load(at, v)
	switch {
	case v.Type.Kind == KindBool:
		return v.leaf()
	case !l.isCSharp() && (v.Type.isNumber() || v.Type.Kind == KindPointer || v.Type.Kind == KindNull):
		return term.Not(l.equal(at, v, integer(term.Zero)))
	}
	panic(bad(at, "expected a predicate, found %s", v.Type))
}

// numeric loads v, and in C reads a predicate as 1 or 0.
func (l *lowering) numeric(at kernel.Pos, v value) value {
	v = l.load(at, v)
	if v.Type.Kind == KindBool && !l.isCSharp() {
		return integer(term.Ite(v.leaf(), term.One, term.Zero))
	}
	return v
}

func (l *lowering) integerOf(at kernel.Pos, v value) *term.Term {
	if v = l.numeric(at, v); v.Type.Kind != KindInt {
		fail(at, "expected an integer, found %s", v.Type)
	}
	return v.leaf()
}

func (l *lowering) realOf(at kernel.Pos, v value) *term.Term {
	switch v = l.numeric(at, v); v.Type.Kind {
	case KindInt:
		return term.Make(term.OpToReal, v.leaf())
	case KindFloat:
		return term.Make(term.OpFloatToReal, v.leaf())
	case KindReal:
		return v.leaf()
	default:
		panic(bad(at, "expected a real number, found %s", v.Type))
	}
}

func (l *lowering) complexOf(at kernel.Pos, v value) (re, im *term.Term) {
	if v = l.numeric(at, v); v.Type.Kind == KindComplex {
		return v.Leaves[0], v.Leaves[1]
	}
	return l.realOf(at, v), realZero
}

// numberType returns the type in which arithmetic on two numbers is done.
func numberType(a, b *Type) *Type {
	switch {
	case a.Kind == KindComplex || b.Kind == KindComplex:
		return Complex
	case a.Kind == KindInt && b.Kind == KindInt:
		return Integer
	}
	return Real
}

// commonType returns a type to which two loaded values convert.
func (l *lowering) commonType(at kernel.Pos, a, b value) *Type {
	toA, toB := l.conversionCost(b, a.Type), l.conversionCost(a, b.Type)
	switch {
	case sameType(a.Type, b.Type), a.Type.Kind == KindFloat && toA <= costWiden:
		return a.Type
	case b.Type.Kind == KindFloat && toB <= costWiden:
		return b.Type
	case a.Type.isNumber() && b.Type.isNumber():
		return numberType(a.Type, b.Type)
	case toA < toB:
		return a.Type
	case toB != impossible:
		return b.Type
	}
	panic(bad(at, "%s and %s have no common type", a.Type, b.Type))
}

// The costs of implicit conversions, which rank overloads.
const (
	costSame = iota
	costWiden
	costToLogic // a machine type becomes the logic's
	costToReal
	costToComplex
	costNarrow // the value is passed on as it is, even if it is out of range
	costFromBool
	costToBool
	impossible = 1 << 20
)

func isZero(v value) bool { return v.Type.Kind == KindInt && v.leaf() == term.Zero }

// includes reports whether every value of an integer sort is one of outer.
func includes(outer, inner *term.Sort) bool {
	return (outer.Lo == nil || (inner.Lo != nil && outer.Lo.Cmp(*inner.Lo) <= 0)) &&
		(outer.Hi == nil || (inner.Hi != nil && inner.Hi.Cmp(*outer.Hi) <= 0))
}

// conversionCost ranks the implicit conversion of a loaded value.
func (l *lowering) conversionCost(v value, to *Type) int {
	from := v.Type
	switch {
	case sameType(from, to):
		return costSame
	case from.isNumber() && to.isNumber():
		return numberConversionCost(v, to)
	case from.Kind == KindNull && (to.Kind == KindPointer || to.Kind == KindRef):
		return costWiden
	case l.isCSharp():
		if from.Kind == KindRef && to.Kind == KindRef && l.host.Objects.Converts(from, to) {
			return costWiden
		}
	case from.Kind == KindPointer && to.Kind == KindPointer && to.Elem.Kind == KindVoid:
		return costToLogic
	case to.Kind == KindPointer && (isZero(v) || (from.Kind == KindPointer && from.Elem.Kind == KindVoid)):
		return costNarrow
	case from.Kind == KindBool && to.Kind == KindInt:
		return costFromBool
	case from.Kind == KindInt && to.Kind == KindBool:
		return costToBool
	}
	return impossible
}

func numberConversionCost(v value, to *Type) int {
	from := v.Type.Kind
	switch {
	case to.Kind == KindComplex:
		return costToComplex
	case from == KindFloat && to.Kind == KindReal, from == KindInt && to.Sort == term.Int:
		return costToLogic
	case from == KindInt && to.Kind == KindReal:
		return costToReal
	case from == KindInt && to.Kind == KindInt:
		if includes(to.Sort, v.Type.Sort) || term.InRange(to.Sort, v.leaf()) == term.True {
			return costWiden
		}
		return costNarrow
	case to.Kind == KindFloat && exactFloat(v, to.Sort) != nil:
		return costWiden
	}
	return impossible
}

// convert applies an implicit conversion.
func (l *lowering) convert(at kernel.Pos, v value, to *Type) value {
	v = l.loadAs(at, v, to)
	switch {
	case l.conversionCost(v, to) == impossible:
		panic(bad(at, "expected %s, found %s", to, v.Type))
	case sameType(v.Type, to), v.Type.Kind == to.Kind && to.Kind != KindFloat:
		return compound(to, v.Leaves...)
	case to.Kind == KindRef:
		return scalar(to, term.Zero)
	}
	return l.cast(at, v, to)
}

// loadAs loads v, and keeps an array whole if that is what is wanted.
func (l *lowering) loadAs(at kernel.Pos, v value, wanted *Type) value {
	if single(at, v); wanted.Kind == KindArray {
		return l.contents(at, v)
	}
	return l.load(at, v)
}

// cast applies an explicit conversion.
func (l *lowering) cast(at kernel.Pos, v value, to *Type) value {
	v = l.loadAs(at, v, to)
	from := v.Type.Kind
	switch {
	case l.isCSharp() && (from == KindRef || to.Kind == KindRef) && from != KindNull:
		converted, err := l.host.Objects.Cast(v.Value, to)
		check(at, err)
		return value{Value: converted}
	case to.Kind == KindInt && (v.Type.isNumber() || from == KindBool):
		return scalar(to, l.toInteger(at, v, to))
	case sameType(v.Type, to), from == KindPointer && to.Kind == KindPointer:
		return compound(to, v.Leaves...)
	case to.Kind == KindBool:
		return boolean(l.truth(at, v))
	case to.Kind == KindReal:
		return scalar(to, l.realOf(at, v))
	case to.Kind == KindComplex:
		re, im := l.complexOf(at, v)
		return compound(to, re, im)
	case to.Kind == KindFloat && from == KindFloat:
		return scalar(to, term.Convert(term.OpToFloat, to.Sort, v.leaf()))
	case to.Kind == KindFloat:
		return scalar(to, term.Convert(term.OpToFloat, to.Sort, l.realOf(at, v)))
	case to.Kind == KindRef && from == KindNull:
		return scalar(to, term.Zero)
	case to.Kind == KindPointer && (from == KindNull || isZero(v)):
		return compound(to, term.Zero, term.Zero)
	case to.Kind == KindOpaque, to.Kind == KindArray, from == KindPointer && to.Kind == KindInt, from == KindInt && to.Kind == KindPointer:
		decline(at, "a cast from %s to %s", v.Type, to)
	}
	panic(bad(at, "%s cannot be cast to %s", v.Type, to))
}

func (l *lowering) toInteger(at kernel.Pos, v value, to *Type) *term.Term {
	if v.Type.Kind == KindBool || (to.Sort.Hi != nil && to.Sort.Hi.Is(1)) {
		return term.Ite(l.truth(at, v), term.One, term.Zero)
	}
	whole := v.leaf()
	if v.Type.Kind != KindInt {
		whole = truncate(l.realOf(at, v))
	}
	if includes(to.Sort, whole.Sort) {
		return whole
	}
	return term.Wrap(to.Sort, whole)
}

func ceiling(x *term.Term) *term.Term { return term.Neg(term.Make(term.OpFloor, term.Neg(x))) }

func truncate(x *term.Term) *term.Term {
	return term.Ite(term.Le(realZero, x), term.Make(term.OpFloor, x), ceiling(x))
}
