package syntax

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

const (
	tokenIdent lexer.TokenType = iota + 1
	tokenKeyword
	tokenPunct
	tokenNumber
	tokenString // the value is a quote and then the decoded text
	tokenChar   // likewise
	tokenAnnotation
)

// Tokens that stand for no text of their own.
const (
	ghostStart  = "<ghost>"
	ghostEnd    = "</ghost>"
	formatStart = `$"`
	formatEnd   = `"$`
	formatSpec  = "<format>"
)

var keywords = sync.OnceValue(func() map[string]bool {
	return wordSet(`abstract as base bool break byte case catch char checked class const continue decimal
		default delegate do double else enum event explicit extern false finally fixed float for foreach goto if
		implicit in int interface internal is lock long namespace new null object operator out override params
		private protected public readonly ref return sbyte sealed short sizeof stackalloc static string struct
		switch this throw true try typeof uint ulong unchecked unsafe ushort using virtual void volatile while`)
})

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// A '>' is never joined to another, since it may close type arguments.
var longPuncts = []string{
	"<<=", "??=", "=>", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=",
	"&=", "|=", "^=", "<<", "??", "?.", "->", "::", "..",
}

// scanner splits one text into tokens. It reports bad input by panicking with a diagnostic.
type scanner struct {
	text     string
	offset   int
	at       kernel.Pos
	tokens   []lexer.Token
	warnings []kernel.Diagnostic
	defined  map[string]bool
	branches []branch
	holes    int // how many interpolated strings are open
}

func fail(at kernel.Pos, format string, args ...any) { panic(kernel.Errorf(at, format, args...)) }

func (s *scanner) rest() string { return s.text[s.offset:] }

func (s *scanner) advance(n int) string {
	taken := s.text[s.offset : s.offset+n]
	s.offset += n
	last := taken
	if i := strings.LastIndexByte(taken, '\n'); i >= 0 {
		s.at.Line += strings.Count(taken, "\n")
		s.at.Col, last = 1, taken[i+1:]
	}
	s.at.Col += len(last)
	return taken
}

// restOfLine stops at Unicode's line ends too, since for the compiler the code goes on after one.
func (s *scanner) restOfLine() string {
	end := strings.IndexAny(s.rest(), "\n\u0085\u2028\u2029")
	if end < 0 {
		end = len(s.rest())
	}
	return s.advance(end)
}

func (s *scanner) emit(kind lexer.TokenType, value string, at kernel.Pos) {
	s.tokens = append(s.tokens, lexer.Token{Type: kind, Value: value, Pos: lexer.Position{Filename: at.File, Line: at.Line, Column: at.Col}})
}

func (s *scanner) scanAll() {
	for s.offset < len(s.text) {
		s.scan()
	}
	if len(s.branches) > 0 {
		fail(s.branches[len(s.branches)-1].at, "#if has no #endif")
	}
}

// scan reads one token, comment, directive or blank.
func (s *scanner) scan() {
	rest, at := s.rest(), s.at
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case unicode.IsSpace(r) || r == '\uFEFF' || r == '\x1A':
		s.advance(size)
	case startsWord(r):
		word := s.advance(wordLength(rest))
		if keywords()[word] {
			s.emit(tokenKeyword, word, at)
		} else {
			s.emit(tokenIdent, word, at)
		}
	case startsWithDigit(rest) || r == '.' && startsWithDigit(rest[1:]):
		s.emit(tokenNumber, s.advance(numberLength(rest)), at)
	case strings.HasPrefix(rest, "//"):
		s.comment(s.restOfLine(), at)
	case strings.HasPrefix(rest, "/*"):
		end := strings.Index(rest[2:], "*/")
		if end < 0 {
			fail(at, "the comment is not closed")
		}
		s.comment(s.advance(end+4), at)
	case r == '#':
		s.directive()
	case r == '\'':
		s.literal(s.character)
	case strings.HasPrefix(strings.TrimLeft(rest[:min(len(rest), 4)], "$@"), `"`):
		s.literal(s.quoted)
	case r == '@' && wordLength(rest[1:]) > 0:
		// A keyword keeps its '@', so that the grammar does not take it for one.
		word := s.advance(1 + wordLength(rest[1:]))
		if !keywords()[word[1:]] {
			word = word[1:]
		}
		s.emit(tokenIdent, word, at)
	case strings.ContainsRune("{}[]().,:;+-*/%&|^!~=<>?", r):
		s.emit(tokenPunct, s.advance(punctLength(rest)), at)
	default:
		fail(at, "unexpected character %q", r)
	}
}

func startsWord(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func startsWithDigit(text string) bool { return text != "" && '0' <= text[0] && text[0] <= '9' }

func wordLength(text string) int {
	for i, r := range text {
		if !startsWord(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) {
			return i
		}
	}
	return len(text)
}

func numberLength(text string) int {
	n := wordLength(text)
	if len(text) > 1 && text[0] == '0' && text[1]|0x20 == 'x' {
		return n
	}
	if n < len(text) && text[n] == '.' && startsWithDigit(text[n+1:]) {
		n += 1 + wordLength(text[n+1:])
	}
	if n < len(text) && text[n-1]|0x20 == 'e' && (text[n] == '+' || text[n] == '-') {
		n += 1 + wordLength(text[n+1:])
	}
	return n
}

func punctLength(text string) int {
	for _, punct := range longPuncts {
		if strings.HasPrefix(text, punct) && (punct != "?." || !startsWithDigit(text[2:])) {
			return len(punct)
		}
	}
	return 1
}

func (s *scanner) comment(comment string, at kernel.Pos) {
	if !acsl.IsAnnotation(comment) {
		if nearlyAnnotation(comment) {
			s.warnings = append(s.warnings, *kernel.Errorf(at, "this comment is not an annotation: no blank may come before the @"))
		}
		return
	}
	code, isGhost := acsl.GhostCode(comment)
	if !isGhost {
		s.emit(tokenAnnotation, comment, at)
		return
	}
	s.emit(tokenPunct, ghostStart, at)
	inner := scanner{text: code, at: at, tokens: s.tokens, defined: s.defined}
	inner.scanAll()
	s.tokens = inner.tokens
	s.emit(tokenPunct, ghostEnd, inner.at)
}

func nearlyAnnotation(comment string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(comment[2:], " \t*/"), "@")
	rest = strings.TrimSpace(rest)
	switch rest[:wordLength(rest)] {
	case "requires", "ensures", "signals", "assigns", "loop", "assert", "invariant", "decreases", "terminates",
		"predicate", "logic", "lemma", "ghost", "pure":
		return found
	}
	return false
}

// matchBrackets stores in the Offset of each opening bracket the index of its partner.
func matchBrackets(tokens []lexer.Token) {
	var open []int
	for i := range tokens {
		if tokens[i].Type != tokenPunct {
			continue
		}
		switch value := tokens[i].Value; value {
		case "(", "[", "{":
			if open = append(open, i); len(open) > MaxNesting {
				fail(place(tokens[i].Pos), "brackets nest deeper than the limit of %d", MaxNesting)
			}
		case ")", "]", "}":
			if len(open) == 0 || !strings.Contains("() [] {}", tokens[open[len(open)-1]].Value+value) {
				fail(place(tokens[i].Pos), "unexpected %q", value)
			}
			tokens[open[len(open)-1]].Pos.Offset = i
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := tokens[open[len(open)-1]]
		fail(place(last.Pos), "%q is not closed", last.Value)
	}
}
