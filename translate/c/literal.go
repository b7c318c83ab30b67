package c

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"modernc.org/cc/v4"

	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func (b *builder) literal(e *cc.PrimaryExpression) value {
	switch e.Case {
	case cc.PrimaryExpressionInt, cc.PrimaryExpressionLChar:
		return b.parsedConstant(e.Value(), b.types.of(e.Type()))
	case cc.PrimaryExpressionChar:
		text := e.Token.SrcStr()
		if bytes := b.unescape(text[1 : len(text)-1]); len(bytes) == 1 {
			return scalar(b.types.int, term.IntLit(int64(int8(bytes[0]))))
		}
		b.decline("a character constant of several bytes")
	case cc.PrimaryExpressionFloat:
		return b.floatLiteral(strings.ToLower(e.Token.SrcStr()))
	}
	b.decline("a wide string")
	return nothing
}

func parsedInteger(v cc.Value) (term.Num, bool) {
	switch n := v.(type) {
	case cc.Int64Value:
		return term.N(int64(n)), true
	case cc.UInt64Value:
		return term.NumOfBig(new(big.Int).SetUint64(uint64(n))), true
	}
	return term.Num{}, false
}

func (b *builder) parsedConstant(v cc.Value, t *ctype) value {
	n, ok := parsedInteger(v)
	if !ok || !isInteger(t) {
		b.decline("a constant of type %v", t)
	}
	return scalar(t, term.Number(term.Int, n))
}

// enumerator returns the value of a constant, whose type is int if that can hold it.
func (u *unit) enumerator(e *cc.Enumerator) value {
	n, _ := parsedInteger(e.Value())
	leaf := term.Number(term.Int, n)
	for _, t := range []*ctype{u.types.int, u.types.unsigned, u.types.long} {
		if fits(t.Sort, leaf) == term.True {
			return scalar(t, leaf)
		}
	}
	return scalar(u.types.size, leaf)
}

func (b *builder) floatLiteral(text string) value {
	digits, name, imaginary := text, "double", false
	for suffixed := true; suffixed; {
		switch digits[len(digits)-1] {
		case 'f':
			name = "float"
		case 'l':
			name = "long double"
		case 'i', 'j':
			imaginary = true
		default:
			suffixed = false
			continue
		}
		digits = digits[:len(digits)-1]
	}
	t := b.types.named(name)
	if imaginary {
		t = b.types.named(name + " _Complex")
	}
	b.needValue(t)
	rounded, err := strconv.ParseFloat(digits, int(min(8*t.Size, 64)))
	if t.Kind == acsl.KindFloat && (err == nil || rounded != 0) {
		return scalar(t, term.FloatLit(t.Sort, rounded))
	}
	exact, ok := new(big.Rat).SetString(digits)
	if !ok || err != nil {
		b.decline("the constant %s", text)
	}
	leaf := term.Number(term.Real, term.NumOfRat(exact))
	if imaginary {
		return value{typ: t, leaves: []*term.Term{term.Default(term.Real), leaf}}
	}
	return scalar(t, leaf)
}

const notUTF8 = "a string that is not UTF-8"

// holdsLostBytes reports whether an array takes its size from a string in which reading the file has replaced some bytes.
func (ts *types) holdsLostBytes(d *cc.Declarator, initializer *cc.Initializer) bool {
	t := ts.of(d.Type())
	return initializer != nil && t.Kind == acsl.KindArray && isByte(t.Elem) && strings.ContainsRune(cc.NodeSource(initializer), utf8.RuneError)
}

// stringBytes returns the bytes of a string literal, with the final 0.
func (b *builder) stringBytes(e *cc.PrimaryExpression) string {
	bytes, ok := e.Value().(cc.StringValue)
	if !ok || strings.ContainsRune(e.Token.SrcStr(), utf8.RuneError) {
		b.decline(notUTF8)
	}
	return string(bytes)
}

// unescape returns the bytes of the text of a character constant.
func (b *builder) unescape(text string) []byte {
	escape, escaped := strings.CutPrefix(text, `\`)
	if !escaped {
		return []byte(text)
	}
	if i := strings.Index(`abfnrtve\'"?`, escape); len(escape) == 1 && i >= 0 {
		return []byte{"\a\b\f\n\r\t\v\x1b\\'\"?"[i]}
	}
	digits, hexadecimal := strings.CutPrefix(escape, "x")
	base := 8
	if hexadecimal {
		base = 16
	}
	if n, err := strconv.ParseUint(digits, base, 8); err == nil && (hexadecimal || len(digits) <= 3) {
		return []byte{byte(n)}
	}
	return nil
}
