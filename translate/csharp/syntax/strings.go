package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Text is a C# string: UTF-16 code units, two bytes each, high byte first.
type Text string

// TextOf encodes a Go string.
func TextOf(s string) Text { return TextOfUnits(utf16.Encode([]rune(s))...) }

// TextOfUnits returns the string of some code units.
func TextOfUnits(units ...uint16) Text {
	bytes := make([]byte, 0, 2*len(units))
	for _, unit := range units {
		bytes = append(bytes, byte(unit>>8), byte(unit))
	}
	return Text(bytes)
}

// Units returns the code units.
func (t Text) Units() []uint16 {
	units := make([]uint16, len(t)/2)
	for i := range units {
		units[i] = uint16(t[2*i])<<8 | uint16(t[2*i+1])
	}
	return units
}

// undecodedLiteral stands for a literal with a byte that is not UTF-8. Its characters depend on the compiler's code page.
const undecodedLiteral = "<undecoded literal>"

func (s *scanner) literal(scan func()) {
	at, offset, count := s.at, s.offset, len(s.tokens)
	if scan(); strings.ContainsRune(s.text[offset:s.offset], utf8.RuneError) {
		s.tokens = s.tokens[:count]
		s.emit(tokenKeyword, undecodedLiteral, at)
	}
}

func (s *scanner) character() {
	at := s.at
	s.advance(1)
	units := s.unit(false).Units()
	if len(units) != 1 || !strings.HasPrefix(s.rest(), "'") {
		fail(at, "a character literal holds exactly one character")
	}
	s.advance(1)
	s.emit(tokenChar, "'"+string(TextOfUnits(units...)), at)
}

// unit reads one character or escape of a literal.
func (s *scanner) unit(verbatim bool) Text {
	rest := s.rest()
	r, size := utf8.DecodeRuneInString(rest)
	if size == 0 || !verbatim && (r == '\n' || rest == `\`) {
		fail(s.at, "the literal is not closed")
	}
	if r != '\\' || verbatim {
		return TextOf(s.advance(size))
	}
	if i := strings.IndexByte(`'"\0abefnrtv`, rest[1]); i >= 0 {
		s.advance(2)
		return TextOfUnits(uint16("'\"\\\x00\a\b\x1b\f\n\r\t\v"[i]))
	}
	most := map[byte]int{'x': 4, 'u': 4, 'U': 8}[rest[1]]
	digits := rest[2:min(len(rest), 2+most)]
	digits = digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789abcdefABCDEF"))]
	code, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || code > utf8.MaxRune || rest[1] != 'x' && len(digits) != most {
		fail(s.at, "unknown escape sequence")
	}
	s.advance(2 + len(digits))
	if code <= 0xFFFF {
		return TextOfUnits(uint16(code))
	}
	return TextOf(string(rune(code)))
}

// quoted reads a string literal. An interpolated one becomes its pieces between formatStart and formatEnd.
func (s *scanner) quoted() {
	at := s.at
	prefix := s.advance(strings.IndexByte(s.rest(), '"'))
	verbatim, interpolated := strings.Contains(prefix, "@"), strings.Contains(prefix, "$")
	if quotes := len(s.rest()) - len(strings.TrimLeft(s.rest(), `"`)); quotes >= 3 && !verbatim {
		fence := s.advance(quotes)
		end := strings.Index(s.rest(), fence)
		if end < 0 {
			fail(at, "the literal is not closed")
		}
		s.advance(end + quotes)
		s.emit(tokenKeyword, rawString, at)
		return
	}
	s.advance(1)
	if interpolated {
		s.emit(tokenPunct, formatStart, at)
	}
	var text strings.Builder
	flush := func() {
		s.emit(tokenString, `"`+text.String(), at)
		text.Reset()
	}
	for {
		switch rest := s.rest(); {
		case verbatim && strings.HasPrefix(rest, `""`), interpolated && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			text.WriteString(string(TextOf(s.advance(2)[1:])))
		case strings.HasPrefix(rest, `"`):
			s.advance(1)
			flush()
			if interpolated {
				s.emit(tokenPunct, formatEnd, at)
			}
			return
		case interpolated && strings.HasPrefix(rest, "{"):
			flush()
			s.hole()
		default:
			text.WriteString(string(s.unit(verbatim)))
		}
	}
}

const rawString = "<raw string>"

// hole reads the braces of an interpolation and what is between them.
func (s *scanner) hole() {
	at := s.at
	if s.holes++; s.holes > MaxNesting {
		fail(at, "interpolations nest deeper than the limit of %d", MaxNesting)
	}
	s.emit(tokenPunct, s.advance(1), at)
	for depth := 1; depth > 0; {
		rest := s.rest()
		switch {
		case !strings.Contains(rest, "}"):
			fail(at, "the interpolation is not closed")
		case depth == 1 && (rest[0] == ':' || rest[0] == ','):
			s.emit(tokenPunct, formatSpec, s.at)
			s.advance(strings.IndexByte(rest, '}'))
			continue
		case strings.IndexByte("([{", rest[0]) >= 0:
			depth++
		case strings.IndexByte(")]}", rest[0]) >= 0:
			depth--
		}
		s.scan()
	}
	s.holes--
}
