package acsl

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"vcgen/kernel/term"
)

// maxExponentDigits keeps the exact value of a literal small.
const maxExponentDigits = 4

func (l *lowering) number(n *node) value {
	text := strings.ToLower(n.text)
	if l.isCSharp() {
		text = strings.ReplaceAll(text, "_", "")
		if !isHex(text) && !strings.HasPrefix(text, "0b") {
			text = "0" + strings.TrimLeft(text, "0") // C# has no octal
			if len(text) > 1 && isDigit(text[1]) {
				text = text[1:]
			}
		}
	}
	fractional, exponentMark := ".efd", "e"
	if isHex(text) {
		fractional, exponentMark = ".p", "p"
	}
	if !strings.ContainsAny(text, fractional) {
		if whole, ok := new(big.Int).SetString(strings.TrimRight(text, "ul"), 0); ok && !strings.ContainsAny(text, "_o") {
			return integer(term.Number(term.Int, term.NumOfBig(whole)))
		}
		fail(n.Pos, "malformed number %s", n.text)
	}
	digits, rounded := text, map[byte]string{'f': "float", 'd': "double"}[text[len(text)-1]]
	if rounded != "" || strings.HasSuffix(text, "l") {
		digits = text[:len(text)-1]
	}
	if _, exponent, _ := strings.Cut(digits, exponentMark); len(strings.TrimLeft(exponent, "+-0")) > maxExponentDigits {
		fail(n.Pos, "the exponent of %s is too large", n.text)
	}
	exact, ok := new(big.Rat).SetString(digits)
	if !ok {
		fail(n.Pos, "malformed number %s", n.text)
	}
	v := scalar(Real, term.Number(term.Real, term.NumOfRat(exact)))
	if rounded != "" {
		return l.cast(n.Pos, v, l.resolve(&typeExpr{Pos: n.Pos, name: rounded}))
	}
	return v
}

// specialFloat lowers \plus_infinity, \minus_infinity and \NaN.
func (l *lowering) specialFloat(n *node) value {
	t := l.resolve(&typeExpr{Pos: n.Pos, name: "float"})
	if t.Kind != KindFloat {
		decline(n.Pos, "%s, where floats are exact numbers", n.text)
	}
	x := map[string]float64{`\plus_infinity`: math.Inf(1), `\minus_infinity`: math.Inf(-1), `\NaN`: math.NaN()}[n.text]
	return scalar(t, term.FloatLit(t.Sort, x))
}

func (l *lowering) char(n *node) value {
	text := l.unquote(n)
	code, size := utf8.DecodeRuneInString(text)
	if !l.isCSharp() && text != "" {
		code, size = rune(int8(text[0])), 1
	}
	if text == "" || size != len(text) {
		fail(n.Pos, "%s is not one character", n.text)
	}
	return integer(term.IntLit(int64(code)))
}

func (l *lowering) text(n *node) value {
	if !l.isCSharp() {
		return value{Value: l.host.Memory.String(l.unquote(n))}
	}
	v, err := l.host.Objects.String(l.unquote(n))
	check(n.Pos, err)
	return value{Value: v}
}

const escapeLetters, escapeMeanings = `abfnrtve\'"?`, "\a\b\f\n\r\t\v\x1b\\'\"?"

// unquote returns the contents of a literal. A numeric escape is a byte in C, and a character in C#.
func (l *lowering) unquote(n *node) string {
	if strings.ContainsRune(n.text, utf8.RuneError) {
		decline(n.Pos, "a literal with a byte that is not UTF-8")
	}
	var text strings.Builder
	for rest := n.text[1 : len(n.text)-1]; ; {
		plain, escape, found := strings.Cut(rest, `\`)
		if text.WriteString(plain); !found {
			return text.String()
		}
		if i := strings.IndexByte(escapeLetters, escape[0]); i >= 0 {
			text.WriteByte(escapeMeanings[i])
			rest = escape[1:]
			continue
		}
		base, alphabet, most, digits := 8, "01234567", 3, escape
		if escape[0] == 'x' || escape[0] == 'u' {
			base, alphabet, most, digits = 16, "0123456789abcdefABCDEF", 4, escape[1:]
		}
		length := min(most, len(digits)-len(strings.TrimLeft(digits, alphabet)))
		code, err := strconv.ParseUint(digits[:length], base, 16)
		switch {
		case err == nil && (l.isCSharp() || escape[0] == 'u'):
			text.WriteRune(rune(code))
		case err == nil && code <= 0xff:
			text.WriteByte(byte(code))
		default:
			fail(n.Pos, "malformed escape in %s", n.text)
		}
		rest = digits[length:]
	}
}
