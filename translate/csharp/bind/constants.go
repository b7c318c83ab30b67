package bind

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// Constant returns the value of a constant or enum member: a [*Literal], a [*Text] or a [*Default].
func (p *Program) Constant(m *types.Member) Expr {
	value, started := p.constants[m.Declared]
	if started && value == nil {
		types.Fail(m, "the constant %s depends on itself", m)
	}
	if !started {
		p.constants[m.Declared] = nil
		if err := types.Try(func() { value = p.binderFor(m.Origin).constantMember() }); err != nil {
			delete(p.constants, m.Declared)
			panic(err)
		}
		p.constants[m.Declared] = value
	}
	return value
}

func (b *binder) constantMember() Expr {
	m := b.member
	switch {
	case m.Owner.Kind == types.Enum:
		return &Literal{as(m, m.Type), b.enumValue(m)}
	case m.Value != nil:
		return b.constant(m.Value, m.Type.Known(m))
	case !m.InLibrary():
		types.Fail(m, "the constant %s needs a value", m)
	}
	return &Literal{as(m, m.Type), limit(m.Type, m.Name)}
}

// limit gives the constants that the library model declares with no value, since one text serves several types.
func limit(t *types.Type, name string) *term.Term {
	if t.Kind == types.Integer {
		return term.Number(term.Int, *map[string]*term.Num{"MinValue": t.Sort.Lo, "MaxValue": t.Sort.Hi}[name])
	}
	largest, smallest := math.MaxFloat64, math.SmallestNonzeroFloat64
	if t.Sort == term.Float32 {
		largest, smallest = math.MaxFloat32, math.SmallestNonzeroFloat32
	}
	return term.FloatLit(t.Sort, map[string]float64{
		"MinValue": -largest, "MaxValue": largest, "Epsilon": smallest,
		"NaN": math.NaN(), "PositiveInfinity": math.Inf(1), "NegativeInfinity": math.Inf(-1),
	}[name])
}

func (b *binder) enumValue(m *types.Member) *term.Term {
	value := term.Zero
	if m.Value != nil {
		e := b.value(m.Value)
		if e.Type().Kind == types.Enum {
			e = b.numeric(e, e, e.Type().Underlying())
		}
		literal, ok := b.convert(e, m.Type.Underlying()).(*Literal)
		if !ok {
			types.Fail(m.Value, "a constant is expected here")
		}
		value = literal.Value
	} else if previous, ok := b.previous(m).(*Literal); ok {
		value = term.Add(previous.Value, term.One)
	}
	if term.InRange(m.Type.Scalar(), value) != term.True {
		types.Fail(m, "the value of %s does not fit its type", m)
	}
	return value
}

func (b *binder) previous(m *types.Member) Expr {
	if m.Previous == nil {
		return nil
	}
	return b.Constant(m.Previous)
}

func (b *binder) constant(written syntax.Expr, t *types.Type) Expr {
	e := b.convert(b.expr(written), t)
	if !IsConstant(e) {
		types.Fail(written, "a constant is expected here")
	}
	return e
}

// IsConstant reports whether e is a literal, a constant string or a default value.
func IsConstant(e Expr) bool {
	switch e.(type) {
	case *Literal, *Text, *Default:
		return true
	}
	return false
}

// placed returns a constant as it is used at some place.
func placed(at types.Placed, e Expr) Expr {
	if literal, ok := e.(*Literal); ok {
		return &Literal{as(at, e.Type()), literal.Value}
	}
	return e
}

func (b *binder) boolean(at types.Placed, value bool) Expr {
	return &Literal{as(at, b.Bool), term.BoolLit(value)}
}

func (b *binder) integer(at types.Placed, n int) Expr {
	return &Literal{as(at, b.Int), term.IntLit(int64(n))}
}

func defaultOf(at types.Placed, t *types.Type) Expr {
	if t.IsValue() && t.Kind != types.Struct {
		return &Literal{as(at, t), term.Default(t.Scalar())}
	}
	return &Default{as(at, t)}
}

func (b *binder) literal(e *syntax.Literal) Expr {
	switch e.Text {
	case "true", "false":
		return b.boolean(e, e.Text == "true")
	case "null":
		return &Default{as(e, b.Null)}
	}
	text, base := strings.ToLower(strings.ReplaceAll(e.Text, "_", "")), 10
	if digits, found := strings.CutPrefix(text, "0x"); found {
		text, base = digits, 16
	} else if digits, found := strings.CutPrefix(text, "0b"); found {
		text, base = digits, 2
	} else if strings.ContainsAny(text, ".efdm") {
		return b.realLiteral(e, text)
	}
	digits := strings.TrimRight(text, "ul")
	candidates := map[string][]*types.Type{
		"": {b.Int, b.UInt, b.Long, b.ULong}, "u": {b.UInt, b.ULong}, "l": {b.Long, b.ULong}, "ul": {b.ULong}, "lu": {b.ULong},
	}[text[len(digits):]]
	if n, ok := new(big.Int).SetString(digits[:min(len(digits), 1000)], base); ok {
		value := term.Number(term.Int, term.NumOfBig(n))
		for _, t := range candidates {
			if term.InRange(t.Sort, value) == term.True && len(digits) <= 1000 {
				return &Literal{as(e, t), value}
			}
		}
	}
	types.Fail(e, "the number is malformed or too large")
	return nil
}

func (b *binder) realLiteral(e *syntax.Literal, text string) Expr {
	t := b.Double
	if strings.HasSuffix(text, "m") {
		b.Keyword("decimal").Known(e)
	} else if strings.HasSuffix(text, "f") {
		t = b.Float
	}
	x, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSuffix(text, "f"), "d"), t.Sort.Bits)
	if err != nil {
		types.Fail(e, "the number is malformed or too large")
	}
	return &Literal{as(e, t), term.FloatLit(t.Sort, x)}
}

// folded returns the value of an operation on constants, or nil if it has no certain one.
// Such an operation is checked unless it is in an unchecked context.
func folded(at types.Placed, t *types.Type, outcome types.Outcome) Expr {
	switch {
	case outcome.DividesByZero == term.True:
		types.Fail(at, "division by the constant zero")
	case outcome.Overflows == term.True:
		types.Fail(at, "the constant does not fit %s", t)
	case outcome.Value.IsLiteral() && outcome.Unspecified == term.False:
		return &Literal{as(at, t), outcome.Value}
	}
	return nil
}
