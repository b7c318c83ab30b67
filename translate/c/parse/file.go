package parse

import (
	"sort"
	"strings"
	"unicode/utf8"

	"vcgen/kernel"
)

// File is a source file or header.
type File struct {
	Path string
	// Text is the file as saved.
	Text string
	// Library is set for a header that was first reached through #include <...>.
	Library bool

	index      int
	reached    bool
	identity   string // the same for every path to the file
	rewritten  string
	shifts     []shift
	ghosts     []span
	angled     []string // the operands of #include <...>
	warnings   []kernel.Diagnostic
	lineStarts []int
	ascii      bool
}

type span struct{ start, end int }

// shift says that the rewritten text from an offset on is the saved text from another.
type shift struct{ rewritten, saved int }

// savedOffset maps an offset in the rewritten text back.
func (f *File) savedOffset(offset int) int {
	i := sort.Search(len(f.shifts), func(i int) bool { return f.shifts[i].rewritten > offset })
	saved := offset
	if i > 0 {
		saved += f.shifts[i-1].saved - f.shifts[i-1].rewritten
	}
	if i < len(f.shifts) {
		saved = min(saved, f.shifts[i].saved)
	}
	return min(saved, len(f.Text))
}

// PosAt returns the place of a byte of Text.
func (f *File) PosAt(offset int) kernel.Pos {
	if f.lineStarts == nil {
		f.indexLines()
	}
	line := sort.SearchInts(f.lineStarts, offset+1)
	start := f.lineStarts[line-1]
	col := offset - start
	if !f.ascii {
		col = utf8.RuneCountInString(f.Text[start:offset])
	}
	return kernel.Pos{File: f.Path, Line: line, Col: col + 1}
}

func (f *File) indexLines() {
	f.lineStarts = append(make([]int, 0, strings.Count(f.Text, "\n")+1), 0)
	f.ascii = true
	for i := range len(f.Text) {
		if c := f.Text[i]; c == '\n' {
			f.lineStarts = append(f.lineStarts, i+1)
		} else if c >= utf8.RuneSelf {
			f.ascii = false
		}
	}
}

// Mentions reports whether word occurs in text as a whole identifier.
func Mentions(text, word string) bool {
	for from := 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || !isWordByte(text[start-1])) && (end == len(text) || !isWordByte(text[end])) {
			return true
		}
		from = end
	}
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= utf8.RuneSelf || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9'
}

// cutWord splits text after its leading blanks and first identifier.
func cutWord(text string) (word, rest string) {
	text = strings.TrimLeft(text, " \t\n")
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}
