// Package outline finds the comments, contracts and declarations of a C or C# file without parsing it.
//
// It needs no headers and no options, so it sees the file as its author does, with every
// branch of every #if. Stamps, drafts and lint read files through it.
package outline

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// Kind says what a piece of a file is.
type Kind uint8

// The kinds of piece.
const (
	Code      Kind = iota // a word, literal or symbol
	Comment               // with its delimiters
	Directive             // the # that starts a preprocessor line, and each piece of code on that line
)

// Piece is a token or comment.
type Piece struct {
	kernel.Pos
	Kind   Kind
	Text   string
	Offset int // in bytes
}

var pieces = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)/\*.*?(?:\*/|$)|//(?:\\\n|[^\n])*|@"(?:[^"]|"")*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\pL\pN_$]+|\\\n|\n|\S`)
})

// Scan cuts text into pieces, and drops the blanks.
func Scan(file, text string) []Piece {
	var all []Piece
	at, done := kernel.Pos{File: file, Line: 1, Col: 1}, 0
	startsLine, inDirective := true, false
	for _, span := range pieces().FindAllStringIndex(text, -1) {
		passed := text[done:span[0]]
		last := strings.LastIndexByte(passed, '\n')
		if last >= 0 {
			at.Line, at.Col = at.Line+strings.Count(passed, "\n"), 1
		}
		at.Col, done = at.Col+utf8.RuneCountInString(passed[last+1:]), span[0]
		piece := Piece{Pos: at, Text: text[span[0]:span[1]], Offset: span[0]}
		switch {
		case piece.Text == "\n":
			startsLine, inDirective = true, false
			continue
		case piece.Text == "\\\n":
			continue
		case strings.HasPrefix(piece.Text, "/*") || strings.HasPrefix(piece.Text, "//"):
			piece.Kind = Comment
		case inDirective || (startsLine && piece.Text == "#"):
			piece.Kind, inDirective, startsLine = Directive, true, false
		default:
			startsLine = false
		}
		all = append(all, piece)
	}
	return all
}

// Annotation returns the tokens of a piece that is an annotation comment and can be read as one.
func (p Piece) Annotation() (a acsl.Annotation, ok bool) {
	if p.Kind != Comment || !acsl.IsAnnotation(p.Text) {
		return a, false
	}
	a, err := acsl.Lex(p.Text, p.Pos)
	return a, err == nil
}

// Head returns the code at the start of pieces, up to the body or the end of a declaration.
func Head(pieces []Piece) []Piece {
	var head []Piece
	depth := 0
	for _, piece := range pieces {
		switch {
		case piece.Kind != Code:
			continue
		case depth == 0 && (piece.Text == "{" || piece.Text == ";" || (piece.Text == "=" && len(head) > 0)):
			return head
		case piece.Text == "(":
			depth++
		case piece.Text == ")":
			depth--
		}
		head = append(head, piece)
	}
	return head
}

// Spelled returns pieces on one line, with a blank wherever the file has a gap.
func Spelled(pieces []Piece) string {
	var text strings.Builder
	for i, piece := range pieces {
		if i > 0 && pieces[i-1].Offset+len(pieces[i-1].Text) < piece.Offset {
			text.WriteByte(' ')
		}
		text.WriteString(piece.Text)
	}
	return text.String()
}

// Routine is a declaration or definition of a function, outside any braces.
type Routine struct {
	Name string
	// Head is its result type, name and parameters.
	Head []Piece
	// Comments are those between it and the code before it.
	Comments []Piece
	HasBody  bool
}

// Routines returns the functions that a C file declares.
func Routines(pieces []Piece) []Routine {
	var routines []Routine
	var comments []Piece
	depth, starts := 0, true
	for i, piece := range pieces {
		switch {
		case piece.Kind == Comment && starts:
			comments = append(comments, piece)
		case piece.Kind != Code:
		case piece.Text == "{":
			depth, starts = depth+1, false
		case piece.Text == "}", piece.Text == ";":
			if piece.Text == "}" {
				depth = max(depth-1, 0)
			}
			starts, comments = depth == 0, nil
		case starts:
			starts = false
			head := Head(pieces[i:])
			if open := parameterList(head); open > 0 {
				end := slices.IndexFunc(pieces[i:], func(p Piece) bool { return p.Kind == Code && (p.Text == "{" || p.Text == ";") })
				routines = append(routines, Routine{head[open-1].Text, head, comments, end >= 0 && pieces[i+end].Text == "{"})
			}
		}
	}
	return routines
}

// parameterList returns the index of the parenthesis that opens the parameters, or -1.
// Attributes and macros with arguments are in capitals or start with underscores.
func parameterList(head []Piece) int {
	first, depth := -1, 0
	for i, piece := range head {
		switch piece.Text {
		case ")":
			depth--
		case "(":
			if depth++; depth > 1 || i < 2 {
				continue
			}
			if name := head[i-1].Text; name != strings.ToUpper(name) && !strings.HasPrefix(name, "__") {
				return i
			} else if first < 0 {
				first = i
			}
		}
	}
	return first
}

// Param is a parameter of a routine.
type Param struct{ Name, Type string }

// Params returns the parameters. The type is the text before the name, with any [] after it.
func (r Routine) Params() []Param {
	var params []Param
	open := parameterList(r.Head)
	start, depth := open+1, 0
	for i := open; i < len(r.Head); i++ {
		switch text := r.Head[i].Text; {
		case text == "(":
			depth++
		case depth == 1 && (text == "," || text == ")"):
			declared := r.Head[start:i]
			end := slices.IndexFunc(declared, func(p Piece) bool { return p.Text == "[" })
			if end < 0 {
				end = len(declared)
			}
			if end > 1 {
				params = append(params, Param{declared[end-1].Text, Spelled(declared[:end-1]) + Spelled(declared[end:])})
			}
			if start = i + 1; text == ")" {
				return params
			}
		case text == ")":
			depth--
		}
	}
	return params
}
