// Package code writes source text. Users' text is safe in it only through [Comment], [Quoted] and [ShellWords].
package code

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// File is a generated file. Its name has no directory.
type File struct{ Name, Text string }

// Writer collects indented lines.
type Writer struct {
	strings.Builder
	depth int
}

// Line writes one line, formatted.
func (w *Writer) Line(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != "" {
		w.WriteString(strings.Repeat("  ", w.depth) + text)
	}
	w.WriteByte('\n')
}

// Lines writes lines as they are.
func (w *Writer) Lines(lines []string) {
	for _, line := range lines {
		w.Line("%s", line)
	}
}

// Block writes a head, and then what body writes between braces.
func (w *Writer) Block(head string, body func()) {
	w.Line("%s", strings.TrimSpace(head+" {"))
	w.depth++
	body()
	w.depth--
	w.Line("}")
}

// Comment returns text as one line that is safe after // or #.
func Comment(text string) string {
	line := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "??/") {
		return line + " ." // or else it would go on to the next line
	}
	return line
}

// Quoted returns text as a string literal that C and C# read alike.
func Quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "??", "? ?").Replace(Comment(text)) + `"`
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./=+:,-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// ShellWords returns texts as words of a POSIX shell.
func ShellWords(texts ...string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = shellWord(text)
	}
	return strings.Join(words, " ")
}
