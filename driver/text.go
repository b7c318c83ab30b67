package driver

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// File is a generated file. Its name has no directory.
type File struct{ Name, Text string }

// writer collects indented lines.
type writer struct {
	strings.Builder
	depth int
}

func (w *writer) line(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); text != "" {
		w.WriteString(strings.Repeat("  ", w.depth) + text)
	}
	w.WriteByte('\n')
}

func (w *writer) lines(lines []string) {
	for _, line := range lines {
		w.line("%s", line)
	}
}

// block writes a head, and then what body writes between braces.
func (w *writer) block(head string, body func()) {
	w.line("%s", strings.TrimSpace(head+" {"))
	w.depth++
	body()
	w.depth--
	w.line("}")
}

// comment returns text as one line that is safe after // or #.
func comment(text string) string {
	line := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	if strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "??/") {
		return line + " ." // or else it would go on to the next line
	}
	return line
}

// quoted returns text as a string literal that C and C# read alike.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "??", "? ?").Replace(comment(text)) + `"`
}

var plainWord = regexp.MustCompile(`^[A-Za-z0-9_./=+:,-]+$`)

// shellWord returns text as one word of a POSIX shell.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

func shellWords(texts []string) string {
	words := make([]string, len(texts))
	for i, text := range texts {
		words[i] = shellWord(text)
	}
	return strings.Join(words, " ")
}

var notInFileName = regexp.MustCompile(`[^A-Za-z0-9_.]+`)

// FileStem returns a file name, with no extension, for a function.
func FileStem(name string) string {
	const longest = 100
	stem := strings.Trim(notInFileName.ReplaceAllString(name, "_"), "_.")
	if stem == "" {
		return "function"
	}
	return stem[:min(len(stem), longest)]
}
