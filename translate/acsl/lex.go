package acsl

import (
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
)

// The kinds of token.
const (
	tokenWord lexer.TokenType = iota + 1 // an identifier, or a built-in name with its backslash
	tokenNumber
	tokenChar
	tokenString
	tokenSymbol
	tokenTypeName // a word that is known to name a type, where the syntax alone cannot tell
)

// Token is a word or symbol of an annotation.
type Token struct {
	kernel.Pos
	Text string

	kind   lexer.TokenType
	spaced bool   // a blank precedes it
	shown  string // as written: the first token of a macro's expansion shows the whole use, and the others nothing
}

// Annotation is the tokens of one or more annotation comments.
type Annotation struct {
	kernel.Pos
	Tokens []Token

	ahead *atomic.Pointer[parsedAhead] // see [Annotation.ParsedAhead]
}

// longSymbols lists each symbol before its prefixes.
var longSymbols = []string{
	"<==>", "<-->", "==>", "-->", "...", "..", "->", "==", "!=", "<=", ">=", "&&", "||", "^^", "<<", ">>", "##",
}

const singleSymbols = "()[]{}<>=!~+-*/%&|^?:;,.#"

var unicodeSpellings = map[rune]string{
	'∀': `\forall`, '∃': `\exists`, '∈': `\in`, 'π': `\pi`, 'λ': `\lambda`, '𝔹': "boolean", 'ℤ': "integer", 'ℝ': "real",
	'≡': "==", '≢': "!=", '≠': "!=", '≤': "<=", '≥': ">=", '⇒': "==>", '⟹': "==>", '⇔': "<==>", '⟺': "<==>",
	'∧': "&&", '∨': "||", '⊻': "^^", '¬': "!", '−': "-",
}

// IsAnnotation reports whether a comment, with its delimiters, is an annotation.
func IsAnnotation(comment string) bool {
	return strings.HasPrefix(comment, "/*@") || strings.HasPrefix(comment, "//@")
}

// Lex reads a comment, with its delimiters, that starts at a place. Text with no delimiters is read as it is.
func Lex(comment string, at kernel.Pos) (a Annotation, err error) {
	defer catch(&err)
	s := scanner{text: comment, at: at}
	if IsAnnotation(comment) {
		if comment[1] == '*' {
			if !strings.HasSuffix(comment, "*/") {
				fail(at, "the annotation is not terminated")
			}
			s.text = comment[:len(comment)-len("*/")]
		}
		s.advance(len("/*@"))
	}
	tokens := make([]Token, 0, 128) // on the stack: what is kept has no room to spare
	for first := true; ; first = false {
		spaced := s.skipBlanks() || first
		if s.text == "" {
			return Annotation{Pos: at, Tokens: slices.Clone(tokens)}, nil
		}
		token := s.token()
		token.spaced = spaced
		tokens = append(tokens, token)
	}
}

// scanner holds the text that is left, and its place.
type scanner struct {
	text string
	at   kernel.Pos
}

func (s *scanner) advance(n int) string {
	taken := s.text[:n]
	s.text = s.text[n:]
	last := strings.LastIndexByte(taken, '\n')
	if last >= 0 {
		s.at.Line, s.at.Col = s.at.Line+strings.Count(taken, "\n"), 1
	}
	s.at.Col += utf8.RuneCountInString(taken[last+1:])
	return taken
}

// skipBlanks passes blanks, comments and the @ that ACSL counts as a blank. It reports whether there were any.
func (s *scanner) skipBlanks() bool {
	n := 0
	for {
		rest := s.text[n:]
		switch {
		case rest != "" && strings.IndexByte(" \t\n\r\f\v@", rest[0]) >= 0:
			n++
		case strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\u00a0"):
			n += 2
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			n += len(line)
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			n += strings.Index(rest[2:], "*/") + len("/**/")
		default:
			s.advance(n)
			return n > 0
		}
	}
}

func (s *scanner) token() Token {
	token := Token{Pos: s.at}
	first, size := utf8.DecodeRuneInString(s.text)
	spelling := ""
	if first >= utf8.RuneSelf && (!unicode.IsLetter(first) || wordLength(s.text) == size) {
		spelling = unicodeSpellings[first]
	}
	switch {
	case spelling != "":
		token.kind, token.Text, token.shown = tokenSymbol, spelling, s.advance(size)
		if wordLength(spelling[1:]) > 0 {
			token.kind = tokenWord
		}
		return token
	case isDigit(s.text[0]) || (first == '.' && len(s.text) > 1 && isDigit(s.text[1])):
		token.kind, size = tokenNumber, numberLength(s.text)
	case first == '\\' && wordLength(s.text[1:]) > 0:
		token.kind, size = tokenWord, 1+wordLength(s.text[1:])
	case wordLength(s.text) > 0:
		token.kind, size = tokenWord, wordLength(s.text)
	case first == '"':
		token.kind, size = tokenString, s.quotedLength()
	case first == '\'':
		token.kind, size = tokenChar, s.quotedLength()
	default:
		token.kind, size = tokenSymbol, s.symbolLength(first)
	}
	token.Text = s.advance(size)
	token.shown = token.Text
	return token
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func wordLength(text string) int {
	for i, r := range text {
		if r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return i
		}
	}
	return len(text)
}

// numberLength measures a preprocessing number, but stops before the dots of a range.
func numberLength(text string) int {
	exponents := "eE"
	if isHex(text) {
		exponents = "pP"
	}
	n := 0
	for {
		n += wordLength(text[n:])
		switch {
		case n == len(text) || strings.HasPrefix(text[n:], ".."):
			return n
		case text[n] == '.', (text[n] == '+' || text[n] == '-') && strings.IndexByte(exponents, text[n-1]) >= 0:
			n++
		default:
			return n
		}
	}
}

func isHex(number string) bool {
	return strings.HasPrefix(number, "0x") || strings.HasPrefix(number, "0X")
}

func (s *scanner) quotedLength() int {
	for n := 1; n < len(s.text) && s.text[n] != '\n'; n++ {
		switch s.text[n] {
		case s.text[0]:
			return n + 1
		case '\\':
			n++
		}
	}
	panic(bad(s.at, "the literal is not terminated"))
}

func (s *scanner) symbolLength(first rune) int {
	for _, symbol := range longSymbols {
		if strings.HasPrefix(s.text, symbol) {
			return len(symbol)
		}
	}
	if !strings.ContainsRune(singleSymbols, first) {
		fail(s.at, "unexpected character %q in an annotation", first)
	}
	return 1
}

// written returns tokens as the user wrote them, on one line.
func written(tokens []Token) string {
	var text strings.Builder
	for _, token := range tokens {
		if token.spaced && token.shown != "" && text.Len() > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(token.shown)
	}
	return text.String()
}

// TextAt returns the text of the token with an index, or "" if there is none.
func (a Annotation) TextAt(i int) string { return textAt(a.Tokens, i) }

// textAt returns the text of a token, or "" past the end.
func textAt(tokens []Token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].Text
}
