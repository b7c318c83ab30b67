package c

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// assignable converts a value as assignment does.
func (b *builder) assignable(v value, to *ctype) value {
	if v.typ.Kind == acsl.KindVoid {
		b.reject("a value of type %v is needed here, and the expression has none", to)
	}
	return b.convert(v, to)
}

func (b *builder) convert(v value, to *ctype) value {
	from := v.typ
	switch {
	case to.Kind == acsl.KindVoid:
		return nothing
	case to.Kind == acsl.KindOpaque:
		b.decline("%v", to)
	case isRecord(to) && sameRepresentation(from, to):
		v.typ = to
		return v
	case !isScalar(from) || !isScalar(to):
		b.reject("a value of type %v cannot be converted to %v", from, to)
	case isBool(to) && !isBool(from):
		return scalar(to, oneIf(nonZero(v)))
	case isPointer(to):
		return b.toPointer(v, to)
	case isPointer(from):
		if v.leaves[0] != term.Zero || !v.leaves[1].IsLiteral() || !isInteger(to) {
			b.decline("a cast from a pointer to %v", to)
		}
		return scalar(to, wrap(to.Sort, v.leaves[1]))
	case to.Kind == acsl.KindComplex && from.Kind == acsl.KindComplex:
		return value{typ: to, leaves: v.leaves}
	case to.Kind == acsl.KindComplex:
		return complexValue(to, asReal(v.leaf()), term.Default(term.Real))
	case to.Kind == acsl.KindReal:
		return scalar(to, asReal(v.leaf()))
	case to.Kind == acsl.KindFloat && from.Sort != to.Sort:
		return scalar(to, term.Convert(term.OpToFloat, to.Sort, asReal(v.leaf())))
	case isInteger(to) && !isInteger(from):
		return scalar(to, b.truncated(v.leaf(), to))
	case isInteger(to) && (from.Sort.Lo.Cmp(*to.Sort.Lo) < 0 || from.Sort.Hi.Cmp(*to.Sort.Hi) > 0):
		if b.options.UnsignedDowncast && !isSigned(to) {
			return scalar(to, b.fitted(KindUnsignedDowncast, "the converted value", to, v.leaf()))
		}
		return scalar(to, wrap(to.Sort, v.leaf()))
	}
	return scalar(to, v.leaf())
}

// asReal turns an integer into a real, and leaves a real or a float alone.
func asReal(t *term.Term) *term.Term {
	if t.Sort.Kind == term.KindInt {
		return term.Make(term.OpToReal, t)
	}
	return t
}

func (b *builder) truncated(x *term.Term, to *ctype) *term.Term {
	finite := term.True
	if x.Sort.Kind == term.KindFloat {
		finite, x = isFinite(x), term.Make(term.OpFloatToReal, x)
	}
	below, above := term.Number(term.Real, to.Sort.Lo.Sub(term.N(1))), term.Number(term.Real, to.Sort.Hi.Add(term.N(1)))
	inRange := term.And(finite, term.Lt(below, x), term.Lt(x, above))
	b.require(KindFloatToInteger, "the value fits in "+to.Name, inRange)
	if inRange == term.False {
		return term.Zero
	}
	return term.Ite(term.Le(term.Default(term.Real), x), term.Make(term.OpFloor, x), term.Neg(term.Make(term.OpFloor, term.Neg(x))))
}

func isFinite(x *term.Term) *term.Term {
	return term.Not(term.Or(term.Make(term.OpIsNaN, x), term.Make(term.OpIsInf, x)))
}

func (b *builder) toPointer(v value, to *ctype) value {
	if !isPointer(v.typ) {
		if !isInteger(v.typ) || !v.leaf().IsLiteral() {
			b.decline("a cast from %v to a pointer", v.typ)
		}
		return pointer(to, address{Block: term.Zero, Offset: wrap(b.types.size.Sort, v.leaf())})
	}
	if !v.allocated && v.leaves[0] != term.Zero {
		b.reinterpret(v.typ.Elem, to.Elem)
		b.noteRecovery(v, to.Elem)
	}
	return value{typ: to, leaves: v.leaves, actual: v.actual, allocated: v.allocated && to.Elem.Kind == acsl.KindVoid}
}

// noteRecovery lays over one another the types to which a function converts void pointers, which may be one pointer.
// A profile's library passes all its objects so, and there only one variable counts as one pointer.
func (b *builder) noteRecovery(v value, to *ctype) {
	if v.typ.Elem.Kind != acsl.KindVoid || isByte(to) || b.types.shape(to).views == 0 {
		return
	}
	var source *term.Term
	if len(b.profiles) > 0 {
		source = v.leaves[0]
	}
	if !slices.Contains(b.recoveries[source], to) {
		for _, other := range b.recoveries[source] {
			b.overlay(other, to)
		}
		b.recoveries[source] = append(b.recoveries[source], to)
	}
}

// needCallable declines a conversion after which a call would pass other scalars than the function takes.
// The type with no parameters and no result is by custom only for keeping a function.
func (b *builder) needCallable(from, to *signature) {
	isNeutral := func(s *signature) bool { return s.unspecified || len(s.params) == 0 && s.result.Kind == acsl.KindVoid }
	if len(b.profiles) == 0 && !isNeutral(from) && !isNeutral(to) && !from.passesLike(to) {
		b.decline("a cast from a pointer to %v to a pointer to %v", from, to)
	}
}

// reinterpret notes the views that a pointer cast may lay over one another.
func (b *builder) reinterpret(from, to *ctype) {
	if (from.Kind == acsl.KindFunction) != (to.Kind == acsl.KindFunction) && from.Kind != acsl.KindVoid && to.Kind != acsl.KindVoid {
		b.decline("a cast between a pointer to a function and a pointer to an object")
	}
	source, target := b.types.shape(from).views, b.types.shape(to).views
	switch {
	case from == to:
	case from.Kind == acsl.KindFunction && to.Kind == acsl.KindFunction:
		b.needCallable(b.types.signature(from), b.types.signature(to))
	case to.Kind == acsl.KindVoid || isByte(to):
		if b.fn.bared |= source; !b.handsBytes {
			b.fn.erased |= source
		}
	case from.Kind == acsl.KindVoid:
		b.fn.recovered |= target
	case isByte(from):
		b.fn.recovered |= target
		b.fn.puns.join(source, target)
	case isScalar(from) && isScalar(to) && source != target:
		b.decline("a cast from %v* to %v*, which reads memory as another type", from, to)
	case isPointer(from) && isPointer(to):
		b.reinterpret(from.Elem, to.Elem)
		b.reinterpret(to.Elem, from.Elem)
	case from.Name != to.Name || !isRecord(from):
		b.overlay(from, to)
	}
}

// overlay notes the scalars of two types that disagree when both start at one address.
func (b *builder) overlay(x, y *ctype) {
	xs, ys := b.types.shape(x), b.types.shape(y)
	switch {
	case b.types.startsWith(x, y) || b.types.startsWith(y, x):
		b.types.overlapsIn(x, &b.fn.puns)
		b.types.overlapsIn(y, &b.fn.puns)
	default:
		b.fn.puns.join(xs.views, ys.views)
	}
}

// startsWith reports whether inner is outer, or its first member or element at some depth.
func (ts *types) startsWith(outer, inner *ctype) bool {
	switch {
	case isScalar(outer) && isScalar(inner):
		return viewOf(outer) == viewOf(inner)
	case outer.Kind == acsl.KindArray:
		return ts.startsWith(outer.Elem, inner) || inner.Kind == acsl.KindArray && ts.startsWith(outer.Elem, inner.Elem)
	case !isRecord(outer):
		return false
	}
	members := ts.record(outer).members
	return sameRepresentation(outer, inner) || len(members) > 0 && ts.startsWith(members[0].typ, inner)
}
