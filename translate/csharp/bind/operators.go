package bind

import (
	"cmp"
	"slices"
	"strings"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

func isComparison(op string) bool {
	return op == "<" || op == ">" || op == "<=" || op == ">=" || isEquality(op)
}

func isEquality(op string) bool { return op == "==" || op == "!=" }

func isShift(op string) bool { return op == "<<" || strings.HasPrefix(op, ">>") }

func isBitwise(op string) bool { return op == "&" || op == "|" || op == "^" }

func (b *binder) not(e Expr) Expr { return b.unary(e, "!", e) }

func (b *binder) conditional(at types.Placed, t *types.Type, cond, then, otherwise Expr) Expr {
	if literal, ok := cond.(*Literal); ok && IsConstant(then) && IsConstant(otherwise) {
		if literal.Value == term.True {
			return then
		}
		return otherwise
	}
	return &Cond{as(at, t), cond, then, otherwise}
}

func (b *binder) and(x, y Expr) Expr { return b.conditional(x, b.Bool, x, y, b.boolean(x, false)) }

func (b *binder) or(x, y Expr) Expr { return b.conditional(x, b.Bool, x, b.boolean(x, true), y) }

// isNull tests for null with no user-defined operator.
func (b *binder) isNull(e Expr) Expr {
	if e.Type().NullableOf() != nil {
		return b.not(field(e, "hasValue"))
	}
	return &Binary{typed: as(e, b.Bool), Op: "==", Left: e, Right: &Default{as(e, b.Null)}}
}

// userOperator calls the best operator that the operands' types declare, or returns nil.
func (b *binder) userOperator(at types.Placed, op string, operands ...Expr) Expr {
	args := plain(operands)
	var applicable []*candidate
	// Each operand's type offers its own. An operator of one does not hide those of the other.
	for _, e := range operands {
		for _, c := range b.applicable(at, operatorsOf(types.OperatorName(op, len(operands)), e.Type()), nil, args) {
			if !slices.ContainsFunc(applicable, func(other *candidate) bool { return other.method == c.method }) {
				applicable = append(applicable, c)
			}
		}
	}
	best := b.bestOf(at, applicable, args)
	if best == nil {
		return nil
	}
	for _, twin := range best.method.Owner.Declares(types.OperatorName("checked"+op, len(operands))) {
		if b.checked && types.SameSignature(twin, best.method) {
			best.method = twin
		}
	}
	b.noteCall(best.method)
	return &Call{as(at, best.method.Type.Known(at)), Target{Method: best.method}, b.arguments(at, best, args)}
}

// promoted returns the first of the predefined operand types that all operands convert to, or nil.
func (b *binder) promoted(candidates []*types.Type, operands ...Expr) *types.Type {
	integers := true
	for _, e := range operands {
		if e.Type() == b.Unbounded {
			candidates = []*types.Type{b.Unbounded}
		}
		integers = integers && e.Type() != nil && e.Type().Kind == types.Integer
	}
next:
	for _, t := range candidates {
		for _, e := range operands {
			if integers && t.Kind == types.Float || b.implicit(e, t) == nil {
				continue next
			}
		}
		return t
	}
	return nil
}

func (b *binder) integers() []*types.Type { return []*types.Type{b.Int, b.UInt, b.Long, b.ULong} }

func (b *binder) numbers() []*types.Type { return append(b.integers(), b.Float, b.Double) }

func (b *binder) unary(at types.Placed, op string, e Expr) Expr {
	from := b.typeOf(e)
	if call := b.userOperator(at, op, e); call != nil {
		return call
	}
	if from.NullableOf() != nil {
		to := b.Nullable(b.unary(at, op, b.anyOf(from.NullableOf())).Type())
		return b.ifHasValue(e, to, func(value Expr) Expr { return b.convert(b.unary(at, op, value), to) })
	}
	if op == "~" && from.Kind == types.Enum {
		return b.wrapping(at, b.unary(at, op, b.numeric(at, e, from.Underlying())), from)
	}
	t := b.promoted(map[string][]*types.Type{
		"!": {b.Bool}, "~": b.integers(), "+": b.numbers(), "-": {b.Int, b.Long, b.Float, b.Double},
	}[op], e)
	if t == nil {
		types.Fail(at, "the operator %s does not apply to %s", op, from)
	}
	if e = b.convert(e, t); op == "+" {
		return b.cast(at, e, t)
	}
	if literal, ok := e.(*Literal); ok {
		if constant := folded(at, t, t.Unary(op, literal.Value, !b.unchecked)); constant != nil {
			return constant
		}
	}
	return &Unary{as(at, t), op, e, b.checked}
}

// wrapping converts a number without a check.
func (b *binder) wrapping(at types.Placed, e Expr, to *types.Type) Expr {
	inner := *b
	inner.checked, inner.unchecked = false, true
	return inner.numeric(at, e, to)
}

func (b *binder) binary(at types.Placed, op string, x, y Expr) Expr {
	if result := b.tryBinary(at, op, x, y); result != nil {
		return result
	}
	for _, t := range []*types.Type{x.Type(), y.Type()} {
		if t != nil && (t.HasUnknownBase() || t.IsTuple()) {
			types.Decline(at, "the operator %s on %s", op, t)
		}
	}
	types.Fail(at, "the operator %s does not apply to %s and %s", op, describe(x), describe(y))
	return nil
}

func (b *binder) tryBinary(at types.Placed, op string, x, y Expr) Expr {
	if x.Type() == nil && y.Type() != nil {
		x = b.implicit(x, y.Type())
	} else if y.Type() == nil && x.Type() != nil {
		y = b.implicit(y, x.Type())
	}
	if x == nil || y == nil || x.Type() == nil {
		return nil
	}
	s, t := x.Type(), y.Type()
	if s.IsNumeric() && t.IsNumeric() {
		return b.predefined(at, op, x, y)
	}
	if call := b.userOperator(at, op, x, y); call != nil {
		return call
	}
	switch {
	case op == "+" && (s == b.String || t == b.String):
		return b.concat(at, cmp.Or(b.implicit(x, b.String), x), cmp.Or(b.implicit(y, b.String), y))
	case s.NullableOf() != nil || t.NullableOf() != nil || s == b.Null && t.IsValue() || t == b.Null && s.IsValue():
		return b.lifted(at, op, x, y)
	case s.Kind == types.Enum || t.Kind == types.Enum:
		return b.enumBinary(at, op, x, y)
	case isEquality(op) && !s.IsValue() && !t.IsValue():
		return b.equality(at, op, x, y)
	case (op == "+" || op == "-") && (s.Kind == types.Delegate || t.Kind == types.Delegate):
		if common := b.commonType(x, y); common != nil && common.Kind == types.Delegate {
			return &Binary{typed: as(at, common), Op: op, Left: b.convert(x, common), Right: b.convert(y, common)}
		}
	}
	return b.predefined(at, op, x, y)
}

func (b *binder) predefined(at types.Placed, op string, x, y Expr) Expr {
	var t, right *types.Type
	switch {
	case isShift(op):
		if t, right = b.promoted(b.integers(), x), b.Int; b.implicit(y, b.Int) == nil {
			return nil
		}
	case isBitwise(op):
		t = b.promoted(append(b.integers(), b.Bool), x, y)
	case isEquality(op):
		t = b.promoted(append(b.numbers(), b.Bool), x, y)
	default:
		t = b.promoted(b.numbers(), x, y)
	}
	if t == nil {
		return nil
	}
	if op == "%" && t.Kind == types.Float || isShift(op) && t == b.Unbounded {
		types.Decline(at, "the operator %s on %s", op, t)
	}
	result := t
	if right == nil {
		right = t
	}
	if isComparison(op) {
		result = b.Bool
	}
	x, y = b.convert(x, t), b.convert(y, right)
	if divisor, ok := y.(*Literal); ok {
		if left, ok := x.(*Literal); ok {
			outcome := t.Binary(op, left.Value, divisor.Value, !b.unchecked)
			if b.unchecked && outcome.Overflows == term.True {
				types.Decline(at, "a constant division that overflows")
			}
			if constant := folded(at, result, outcome); constant != nil {
				return constant
			}
		}
	}
	return &Binary{as(at, result), op, x, y, b.checked}
}

func (b *binder) enumBinary(at types.Placed, op string, x, y Expr) Expr {
	enum := x.Type()
	if enum.Kind != types.Enum {
		enum = y.Type()
	}
	number := enum.Underlying()
	isEnum := func(e Expr) bool { return b.implicit(e, enum) != nil }
	isNumber := func(e Expr) bool { return b.implicit(e, number) != nil }
	// Inside its own declaration an enum's members are plain numbers.
	declaring := b.member.Owner == enum
	result := enum
	switch {
	case declaring:
		result = nil
	case op == "-" && x.Type() == y.Type():
		result = number
	case (op == "+" || op == "-") && isNumber(y), op == "+" && isNumber(x):
	case !isEnum(x) || !isEnum(y) || !isComparison(op) && !isBitwise(op):
		return nil
	}
	plain := b.predefined(at, op, b.numeric(at, x, x.Type().Underlying()), b.numeric(at, y, y.Type().Underlying()))
	if result == nil || isComparison(op) {
		return plain
	}
	return b.numeric(at, plain, result)
}

func (b *binder) equality(at types.Placed, op string, x, y Expr) Expr {
	s, t := x.Type(), y.Type()
	var equal Expr
	switch {
	case s == b.Null:
		equal = b.isNull(y)
	case t == b.Null:
		equal = b.isNull(x)
	case s == b.String && t == b.String:
		if left, ok := x.(*Text); ok {
			if right, ok := y.(*Text); ok {
				return b.boolean(at, (left.Value == right.Value) == (op == "=="))
			}
		}
		equal = b.callStatic(at, b.String, "Equals", x, y)
	case s.IsReference() && t.IsReference() && (s.IsSubtypeOf(t) || mayBe(s, t) || s.Kind == types.Parameter || t.Kind == types.Parameter):
		equal = &Binary{typed: as(at, b.Bool), Op: "==", Left: x, Right: y}
	default:
		return nil
	}
	if op == "!=" {
		return b.not(equal)
	}
	return equal
}

// lifted applies an operator to nullable operands.
func (b *binder) lifted(at types.Placed, op string, x, y Expr) Expr {
	if x.Type() == b.Null {
		x = defaultOf(x, b.Nullable(unwrapped(y.Type())))
	} else if y.Type() == b.Null {
		y = defaultOf(y, b.Nullable(unwrapped(x.Type())))
	}
	if _, isNull := y.(*Default); isNull && isEquality(op) && x.Type().NullableOf() != nil && y.Type().NullableOf() != nil {
		return b.predefined(at, op, field(x, "hasValue"), b.boolean(at, false))
	}
	if unwrapped(x.Type()) == b.Bool && (op == "&" || op == "|") {
		types.Decline(at, "the operator %s on bool?", op)
	}
	open := func(e Expr) (has, value Expr) {
		if e.Type().NullableOf() == nil {
			return b.boolean(at, true), e
		}
		return field(e, "hasValue"), field(e, "value")
	}
	return b.let(x, func(x Expr) Expr {
		return b.let(y, func(y Expr) Expr {
			xHas, xValue := open(x)
			yHas, yValue := open(y)
			result, absent := b.tryBinary(at, op, xValue, yValue), b.boolean(at, false)
			switch {
			case result == nil:
				return nil
			case isEquality(op):
				absent = b.predefined(at, op, xHas, yHas)
			case !isComparison(op):
				result = b.convert(result, b.Nullable(result.Type()))
				absent = defaultOf(at, result.Type())
			}
			return &Cond{as(at, result.Type()), b.and(xHas, yHas), result, absent}
		})
	})
}

// maxConstantText bounds a constant string, which each + can double.
const maxConstantText = 1_000_000

func (b *binder) concat(at types.Placed, x, y Expr) Expr {
	if left, ok := x.(*Text); ok {
		if right, ok := y.(*Text); ok {
			if len(left.Value)+len(right.Value) > 2*maxConstantText {
				types.Fail(at, "the constant string is longer than the limit of %d characters", maxConstantText)
			}
			return &Text{as(at, b.String), left.Value + right.Value}
		}
	}
	return b.callStatic(at, b.String, "Concat", b.text(x), b.text(y))
}

// text returns a value as a string, or null for null.
func (b *binder) text(e Expr) Expr {
	t := b.typeOf(e)
	if t == b.String || t == b.Null {
		return b.convert(e, b.String)
	}
	if t == b.Void {
		b.cannotConvert(e, b.String)
	}
	return b.let(e, func(value Expr) Expr {
		method := b.Object.Declares("ToString")[0]
		b.noteCall(method)
		spelt := &Call{as(e, b.String), Target{Of: b.receiver(value, method), Method: method}, nil}
		if t.IsValue() {
			return spelt
		}
		return &Cond{as(e, b.String), b.isNull(value), defaultOf(e, b.String), spelt}
	})
}

// present returns the value of something that is known not to be null.
func present(e Expr) Expr {
	if e.Type().NullableOf() != nil {
		return field(e, "value")
	}
	return e
}

func (b *binder) coalesce(at types.Placed, x, y Expr) Expr {
	from := b.typeOf(x)
	if from.IsValue() && from.NullableOf() == nil {
		types.Fail(at, "the operator ?? does not apply to %s", from)
	}
	t := unwrapped(from)
	if b.implicit(y, t) == nil {
		if t = from; b.implicit(y, t) == nil {
			t = b.typeOf(y)
		}
	}
	return b.let(x, func(x Expr) Expr {
		return &Cond{as(at, t), b.isNull(x), b.convert(y, t), b.convert(present(x), t)}
	})
}

// condition converts an expression to bool.
func (b *binder) condition(e Expr) Expr {
	if e.Type() != nil && b.implicit(e, b.Bool) == nil {
		if call := b.userOperator(e, "true", e); call != nil {
			return call
		}
	}
	return b.convert(e, b.Bool)
}

func (b *binder) logical(at types.Placed, op string, x, y Expr) Expr {
	if len(operatorsOf(types.OperatorName(op[:1], 2), x.Type(), y.Type())) > 0 {
		types.Decline(at, "the operator %s on a type that defines %s", op, op[:1])
	}
	if x, y = b.convert(x, b.Bool), b.convert(y, b.Bool); op == "&&" {
		return b.and(x, y)
	}
	return b.or(x, y)
}
