package bind

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// pending is an expression that takes its type from its context.
type pending struct {
	typed
	what string
	// to returns the expression with a type, or nil if it cannot have that one.
	to func(*types.Type) Expr
}

// typeOf returns the type of a value, and rejects an expression that has none.
func (b *binder) typeOf(e Expr) *types.Type {
	if t := e.Type(); t != nil {
		return t
	}
	switch e := e.(type) {
	case *named:
		types.Fail(e, "a value is expected here, not a type or namespace")
	case *lambda, *methodGroup:
		types.Decline(e, "a lambda or method whose delegate type is not written")
	}
	types.Fail(e, "%s has no type here", describe(e))
	return nil
}

func describe(e Expr) string {
	switch e := e.(type) {
	case *pending:
		return e.what
	case *lambda:
		return "the lambda"
	case *methodGroup:
		return "the method " + e.name
	case *named, *contractMethod:
		return "this name"
	}
	return e.Type().String()
}

// convert applies an implicit conversion.
func (b *binder) convert(e Expr, to *types.Type) Expr {
	converted := b.implicit(e, to.Known(e))
	if converted == nil {
		b.cannotConvert(e, to)
	}
	return converted
}

func (b *binder) cannotConvert(e Expr, to *types.Type) {
	if l, ok := e.(*lambda); ok && l.failure != nil {
		panic(l.failure)
	}
	if group, ok := e.(*methodGroup); ok && group.mayBeIncomplete() {
		types.Decline(e, "an overload of %s that has no model", group.name)
	}
	if t := e.Type(); t == nil && to.Kind != types.Delegate && to.IsReference() {
		b.typeOf(e)
	} else if t != nil && (t.HasUnknownBase() || to.Def != nil && to.Def.Library != "" && to.Kind == types.Interface && mayHaveMore(t, "")) {
		types.Decline(e, "a conversion from %s to %s, which has no model", t, to)
	}
	types.Fail(e, "cannot convert %s to %s", describe(e), to)
}

// implicit returns e with type to, or nil if there is no implicit conversion.
func (b *binder) implicit(e Expr, to *types.Type) Expr {
	if converted := b.standard(e, to); converted != nil || e.Type() == nil {
		return converted
	}
	return b.userDefined(e, to, false)
}

// converts reports whether any value of one type converts implicitly to another.
func (b *binder) converts(from, to *types.Type) bool { return b.implicit(b.anyOf(from), to) != nil }

func (b *binder) anyOf(t *types.Type) Expr { return &Var{as(b.member, t), b.temporary(b.member, t)} }

func (b *binder) standard(e Expr, to *types.Type) Expr {
	switch e := e.(type) {
	case *pending:
		return e.to(to)
	case *lambda:
		return b.lambdaTo(e, to)
	case *methodGroup:
		return b.groupTo(e, to)
	case *tuple:
		return b.tupleTo(e, to)
	}
	from := e.Type()
	switch {
	case from == to:
		return e
	case from == nil || from == b.Void:
		return nil
	case from == b.Null:
		if to.IsReference() || to.NullableOf() != nil {
			return &Default{as(e, to)}
		}
		return nil
	case b.widens(e, to):
		return b.numeric(e, e, to)
	case to.NullableOf() != nil:
		return b.toNullable(e, to, b.standard)
	case from.IsTuple() && to.Def == from.Def:
		return b.eachElement(e, func(elems *tuple) Expr { return b.tupleTo(elems, to) })
	case to.IsValue():
		return nil
	case from.NullableOf() != nil && from.NullableOf().IsSubtypeOf(to):
		return b.ifHasValue(e, to, func(value Expr) Expr { return b.standard(value, to) })
	case from.IsSubtypeOf(to):
		if from.Kind == types.Delegate && to.Kind == types.Delegate {
			return &Convert{as(e, to), Downcast, e}
		}
		return &Convert{as(e, to), Upcast, e}
	}
	return nil
}

// widens reports whether e converts implicitly to a number or enum type.
func (b *binder) widens(e Expr, to *types.Type) bool {
	from := e.Type()
	literal, isLiteral := e.(*Literal)
	switch {
	case from.Kind == types.Float:
		// Compilers let any constant zero be an enum.
		return to == b.Double || to.Kind == types.Enum && isLiteral && literal.Value.Float() == 0
	case from.Kind != types.Integer || to == b.Char:
		return false
	case to.Kind == types.Enum:
		return isLiteral && literal.Value == term.Zero && from != b.Char
	case to.Kind != types.Integer:
		return to.Kind == types.Float
	}
	narrowable := isLiteral && (from == b.Int || from == b.Long && to == b.ULong)
	return to.Holds(from) || narrowable && term.InRange(to.Sort, literal.Value) == term.True
}

func (b *binder) numeric(at types.Placed, e Expr, to *types.Type) Expr {
	if literal, ok := e.(*Literal); ok {
		if constant := folded(at, to, to.Convert(e.Type(), literal.Value, !b.unchecked)); constant != nil {
			return constant
		}
	}
	if b.checked {
		return &Convert{as(at, to), CheckedNumeric, e}
	}
	return &Convert{as(at, to), Numeric, e}
}

// let evaluates a value once for use in a body, which may be nil and then gives nil.
func (b *binder) let(value Expr, body func(Expr) Expr) Expr {
	if IsConstant(value) {
		return body(value)
	}
	return b.bindTo(b.temporary(value, b.typeOf(value)), value, body)
}

// alias finds a location once, for a body that may read and write it.
func (b *binder) alias(location Expr, body func(Expr) Expr) Expr {
	if _, simple := location.(*Var); simple {
		return body(location)
	}
	local := b.temporary(location, location.Type())
	local.IsLocation = true
	return b.bindTo(local, location, body)
}

func (b *binder) bindTo(local *Local, value Expr, body func(Expr) Expr) Expr {
	result := body(&Var{as(value, local.Type), local})
	if result == nil {
		return nil
	}
	return &Let{as(result, b.typeOf(result)), local, value, result}
}

func field(of Expr, name string) Expr {
	m := of.Type().Declares(name)[0]
	return &FieldRef{typed: as(of, m.Type), Of: of, Field: m}
}

// ifHasValue maps the value inside a nullable one, and otherwise gives the default of type to.
func (b *binder) ifHasValue(e Expr, to *types.Type, then func(Expr) Expr) Expr {
	return b.let(e, func(nullable Expr) Expr {
		mapped := then(field(nullable, "value"))
		if mapped == nil {
			return nil
		}
		return &Cond{as(e, to), field(nullable, "hasValue"), mapped, defaultOf(e, to)}
	})
}

// build makes a struct of the library from the values of its fields.
func build(at types.Placed, t *types.Type, fields ...Expr) Expr {
	made := &New{typed: as(at, t)}
	for i, value := range fields {
		made.Args = append(made.Args, Argument{i, value})
	}
	return made
}

func (b *binder) toNullable(e Expr, to *types.Type, convert func(Expr, *types.Type) Expr) Expr {
	wrap := func(value Expr) Expr {
		if value = convert(value, to.NullableOf()); value == nil {
			return nil
		}
		return build(e, to, b.boolean(e, true), value)
	}
	if t := e.Type(); t != nil && t.NullableOf() != nil {
		return b.ifHasValue(e, to, wrap)
	}
	return wrap(e)
}

func (b *binder) cast(at types.Placed, e Expr, to *types.Type) Expr {
	converted := b.standard(e, to)
	if converted == nil && e.Type() != nil {
		if converted = b.standardCast(at, e, to); converted == nil {
			converted = b.userDefined(e, to, true)
		}
	}
	switch {
	case converted == nil:
		b.cannotConvert(e, to)
	case converted == e && !IsConstant(e):
		return &Convert{as(at, to), Copy, e}
	}
	return converted
}

func isNumberOrEnum(t *types.Type) bool { return t.IsNumeric() || t.Kind == types.Enum }

// standardCast returns e with type to, or nil if no conversion is predefined.
func (b *binder) standardCast(at types.Placed, e Expr, to *types.Type) Expr {
	if converted := b.standard(e, to); converted != nil {
		return converted
	}
	from := e.Type()
	again := func(e Expr, to *types.Type) Expr { return b.standardCast(at, e, to) }
	switch {
	case isNumberOrEnum(from) && isNumberOrEnum(to):
		return b.numeric(at, e, to)
	case to.NullableOf() != nil && from.IsReference():
		exactly := func(e Expr, to *types.Type) Expr {
			converted := again(e, to)
			if unboxing, ok := converted.(*Convert); ok {
				unboxing.Kind = ExactUnboxing
			}
			return converted
		}
		return b.let(e, func(boxed Expr) Expr {
			if wrapped := b.toNullable(boxed, to, exactly); wrapped != nil {
				return &Cond{as(at, to), b.isNull(boxed), defaultOf(at, to), wrapped}
			}
			return nil
		})
	case to.NullableOf() != nil:
		return b.toNullable(e, to, again)
	case from.NullableOf() != nil:
		return again(b.memberOf(at, e, "Value", nil, alone), to)
	case mayBe(from, to):
		return &Convert{as(at, to), Downcast, e}
	}
	return nil
}

// mayBe reports whether a value of one type may turn out to have another.
func mayBe(from, to *types.Type) bool {
	switch {
	case from.IsValue() || from.Kind == types.Null || from.Kind == types.Void:
		return false
	case to.IsSubtypeOf(from):
		return true
	case from.Kind == types.Array && to.Kind == types.Array:
		return from.Rank == to.Rank && from.Elem.IsReference() && to.Elem.IsReference() && mayBe(from.Elem, to.Elem)
	}
	return from.Kind == types.Interface && !to.IsSealed() || to.Kind == types.Interface && !from.IsSealed()
}

// operatorsOf returns the operators with a name that some types or their bases declare.
func operatorsOf(name string, ts ...*types.Type) []*types.Member {
	var found []*types.Member
	for _, t := range ts {
		if t == nil || t.Kind != types.Class && t.Kind != types.Struct && t.Kind != types.Parameter || t.Name != "" && t.Kind == types.Class {
			continue
		}
		for _, m := range t.Lookup(name, everything) {
			if !slices.Contains(found, m) {
				found = append(found, m)
			}
		}
	}
	return found
}

func unwrapped(t *types.Type) *types.Type {
	if t != nil && t.NullableOf() != nil {
		return t.NullableOf()
	}
	return t
}

// userDefined applies the most specific conversion operator, or returns nil.
func (b *binder) userDefined(e Expr, to *types.Type, explicit bool) Expr {
	from := e.Type()
	operators := operatorsOf(types.ImplicitName, unwrapped(from), unwrapped(to))
	if explicit {
		operators = append(operators, operatorsOf(types.ExplicitName, unwrapped(from), unwrapped(to))...)
	}
	within := func(inner, outer *types.Type) bool { return b.standard(b.anyOf(inner), outer) != nil }
	source := func(m *types.Member) *types.Type { return m.Params[0].Type }
	target := func(m *types.Member) *types.Type { return m.Type }
	operators = slices.DeleteFunc(operators, func(m *types.Member) bool {
		takes := b.standard(e, source(m).Known(e)) != nil || explicit && within(source(m), from)
		return !takes || !within(m.Type.Known(e), to) && (!explicit || !within(to, m.Type))
	})
	if len(operators) == 0 {
		if inner := from.NullableOf(); inner != nil && (!to.IsValue() || to.NullableOf() != nil) && b.userDefined(b.anyOf(inner), to, explicit) != nil {
			types.Decline(e, "a lifted conversion operator")
		}
		return nil
	}
	bestSource := mostSpecific(operators, source, from, func(t *types.Type) bool { return b.standard(e, t) != nil }, within)
	bestTarget := mostSpecific(operators, target, to, func(t *types.Type) bool { return within(t, to) }, func(outer, inner *types.Type) bool { return within(inner, outer) })
	for _, m := range operators {
		if source(m) == bestSource && m.Type == bestTarget {
			if from.NullableOf() != nil && bestSource != from && !to.IsValue() || from.NullableOf() != nil && to.NullableOf() != nil {
				types.Decline(e, "a lifted conversion operator")
			}
			b.noteCall(m)
			return b.standardCast(e, &Call{as(e, m.Type), Target{Method: m}, []Argument{{0, b.standardCast(e, e, bestSource)}}}, to)
		}
	}
	return nil
}

// mostSpecific picks the operand type nearest to wanted: the least that fits it, or else the greatest of all.
func mostSpecific(operators []*types.Member, of func(*types.Member) *types.Type, wanted *types.Type, fits func(*types.Type) bool, below func(a, b *types.Type) bool) *types.Type {
	var least, greatest *types.Type
	for _, m := range operators {
		t := of(m)
		if t == wanted {
			return t
		}
		if fits(t) && (least == nil || below(t, least)) {
			least = t
		}
		if greatest == nil || below(greatest, t) {
			greatest = t
		}
	}
	if least != nil {
		return least
	}
	return greatest
}

// commonType returns the type among those of some expressions that all of them convert to, or nil.
func (b *binder) commonType(exprs ...Expr) *types.Type {
	var best *types.Type
	for _, e := range exprs {
		t := e.Type()
		if t == nil || t == b.Null || t == best || best != nil && !b.converts(best, t) {
			continue
		}
		if !slices.ContainsFunc(exprs, func(other Expr) bool { return b.implicit(other, t) == nil }) {
			best = t
		}
	}
	return best
}

// choice gives the alternatives of a conditional or switch one type, their own or that of the context.
func (b *binder) choice(at types.Placed, alternatives []Expr, join func(*types.Type, []Expr) Expr) Expr {
	to := b.joinedAs(alternatives, join)
	if t := b.commonType(alternatives...); t != nil {
		return to(t)
	}
	return &pending{as(at, nil), "a choice among values of different types", to}
}

// joinedAs returns a function that joins some alternatives as values of a type, or gives nil if one does not convert.
func (b *binder) joinedAs(alternatives []Expr, join func(*types.Type, []Expr) Expr) func(*types.Type) Expr {
	return func(t *types.Type) Expr {
		converted := make([]Expr, len(alternatives))
		for i, e := range alternatives {
			if converted[i] = b.implicit(e, t); converted[i] == nil {
				return nil
			}
		}
		return join(t, converted)
	}
}
