package parse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
)

// The limits on the shape of a file, which keep the parser's time and stack in bounds.
const (
	MaxNesting = 2000 // of brackets of all kinds, and of #if
	// MaxChain bounds the keywords of one statement outside its braces, as in a chain of else if.
	MaxChain = 10_500
	// MaxRun bounds the tokens between one semicolon, comma or brace and the next.
	MaxRun = 200_000
	// MaxOperators bounds the operator symbols among those, since the parser's time grows as their square.
	MaxOperators = 60_000
)

const markerPrefix = `"@annotation `

// edit replaces a span of a file.
type edit struct {
	span
	text string
}

// rewriter scans one file and collects the edits that doc.go describes.
type rewriter struct {
	reader *Reader
	file   *File
	edits  []edit
	// recent are the last three tokens outside directives, latest first.
	recent          [3]token
	braces, nesting int
	members         int // the depth of braces in the outermost open struct or union, or 0
	conditionals    int
	chains          []int // for each open brace, the keywords of the statement around it
	chain, run      int
	operators       int  // in the run
	inRun           bool // the last directive was a #define or #undef, with no annotation since
	line, counted   int  // the line number at the offset counted
}

type token struct {
	text  string
	start int
}

func (r *Reader) rewrite(file *File) error {
	w := &rewriter{reader: r, file: file, line: 1}
	w.report(0, "enter", file.index)
	if err := w.scan(file.Text, 0, true); err != nil {
		return err
	}
	w.replace(len(file.Text), len(file.Text), "\n\n#pragma vcgen leave 0\n")
	slices.SortStableFunc(w.edits, func(a, b edit) int { return a.start - b.start })
	var out strings.Builder
	out.Grow(len(file.Text) + 48*len(w.edits))
	done := 0
	for _, e := range w.edits {
		out.WriteString(file.Text[done:e.start])
		out.WriteString(e.text)
		done = e.end
		file.shifts = append(file.shifts, shift{out.Len(), done})
	}
	file.rewritten = out.String()
	return nil
}

func (w *rewriter) replace(start, end int, text string) {
	w.edits = append(w.edits, edit{span{start, end}, text})
}

// report inserts a pragma line, and restores the numbering of lines.
func (w *rewriter) report(at int, event string, operand int) {
	w.countLines(at)
	w.replace(at, at, "#pragma vcgen "+event+" "+strconv.Itoa(operand)+"\n#line "+strconv.Itoa(w.line)+"\n")
}

func (w *rewriter) countLines(upTo int) {
	w.line += strings.Count(w.file.Text[w.counted:upTo], "\n")
	w.counted = upTo
}

// scan reads text, which stands at the offset base of the file.
func (w *rewriter) scan(text string, base int, directives bool) error {
	lineStart := true
	for i := 0; i < len(text); {
		c, next := text[i], i+1
		var err error
		switch {
		case c == '\n':
			lineStart = true
		case c == ' ' || c == '\t' || c == '\f' || c == '\v':
		case c == '\\' && next < len(text) && text[next] == '\n':
			next++
		case startsComment(text, i):
			if next = commentEnd(text, i); next < 0 {
				return kernel.Errorf(w.file.PosAt(base+i), "unterminated comment")
			}
			err = w.comment(text[i:next], base+i, text[next:])
		case c == '#' && lineStart && directives:
			next, err = w.directive(i)
		default:
			lineStart = false
			next = tokenEnd(text, i)
			err = w.token(token{text[i:next], base + i})
		}
		if err != nil {
			return err
		}
		i = next
	}
	return nil
}

func tokenEnd(text string, start int) int {
	if text[start] == '"' || text[start] == '\'' {
		return literalEnd(text, start)
	}
	end := start + 1
	for isWordByte(text[start]) && end < len(text) && isWordByte(text[end]) {
		end++
	}
	return end
}

func (w *rewriter) token(t token) error {
	if err := w.measure(t); err != nil {
		return err
	}
	w.recent = [3]token{t, w.recent[0], w.recent[1]}
	switch t.text[0] {
	case '{':
		w.braces++
		if w.members == 0 && slices.ContainsFunc(w.recent[1:], func(t token) bool { return t.text == "struct" || t.text == "union" }) {
			w.members = w.braces
		}
		fallthrough
	case '(', '[':
		if w.nesting++; w.nesting > MaxNesting {
			return kernel.Errorf(w.file.PosAt(t.start), "brackets nest deeper than the limit of %d", MaxNesting)
		}
	case '}':
		if w.braces = max(w.braces-1, 0); w.braces < w.members {
			w.members = 0
		}
		fallthrough
	case ')', ']':
		w.nesting = max(w.nesting-1, 0)
	}
	return nil
}

// measure enforces the limits on what nests without brackets.
func (w *rewriter) measure(t token) error {
	if last := w.recent[0].text; (last == ";" && w.nesting == w.braces || last == "}") && t.text != "else" {
		w.chain = 0
	}
	if w.run == 0 {
		w.operators = 0
	}
	if w.run++; strings.IndexByte("+-*/%!~&|^<>?", t.text[0]) >= 0 {
		w.operators++
	}
	switch t.text {
	case "if", "for", "while", "do", "switch":
		w.chain++
	case "{":
		w.chains, w.chain, w.run = append(w.chains, w.chain), 0, 0
	case "}":
		if last := len(w.chains) - 1; last >= 0 {
			w.chain, w.chains = w.chains[last], w.chains[:last]
		}
	case ";", ",":
		w.run = 0
	}
	if w.chain > MaxChain {
		return kernel.Errorf(w.file.PosAt(t.start), "statements nest deeper than the limit of %d", MaxChain)
	} else if w.run > MaxRun {
		return kernel.Errorf(w.file.PosAt(t.start), "the expression is longer than the limit of %d tokens", MaxRun)
	} else if w.operators > MaxOperators {
		return kernel.Errorf(w.file.PosAt(t.start), "the expression has more than the limit of %d operator symbols", MaxOperators)
	}
	return nil
}

// directive reads the directive at an offset and returns its end.
func (w *rewriter) directive(start int) (int, error) {
	text, end := w.file.Text, start+1
	for end < len(text) && text[end] != '\n' {
		switch {
		case startsComment(text, end):
			from := end
			if end = commentEnd(text, from); end < 0 {
				return 0, kernel.Errorf(w.file.PosAt(from), "unterminated comment")
			}
			if isAnnotation(text[from:end]) {
				w.warn(from, "an annotation in a preprocessor directive has no effect")
			}
		case text[end] == '\\':
			end = min(end+2, len(text))
		case text[end] == '"' || text[end] == '\'':
			end = literalEnd(text, end)
		default:
			end++
		}
	}
	line := text[start+1 : end]
	verb, rest := cutWord(line)
	if verb == "" {
		verb, rest = cutWord(withoutComments(line))
	}
	switch verb {
	case "define", "undef":
		w.define(start, verb == "undef", rest)
		w.macroAnnotations(start, end)
		return end, nil
	case "include", "include_next":
		if name, angled := strings.CutPrefix(strings.TrimSpace(rest), "<"); angled {
			name, _, _ = strings.Cut(name, ">")
			w.file.angled = append(w.file.angled, name)
		}
	case "if", "ifdef", "ifndef":
		if w.conditionals++; w.conditionals > MaxNesting {
			return 0, kernel.Errorf(w.file.PosAt(start), "conditionals nest deeper than the limit of %d", MaxNesting)
		}
	case "endif":
		w.conditionals--
	case "line":
		w.renumber(start, end, rest)
	}
	w.inRun = false
	return end, nil
}

// renumber keeps the number of a #line directive and drops its file name, which would hide the real file.
func (w *rewriter) renumber(start, end int, operands string) {
	word, _ := cutWord(operands)
	if number, err := strconv.Atoi(word); err == nil {
		w.replace(start, end, "#line "+word)
		w.line, w.counted = number-1, end
	}
}

func (w *rewriter) define(at int, undefines bool, text string) {
	runs := &w.reader.runs
	if !w.inRun {
		w.inRun = true
		w.report(at, "define", len(*runs))
		*runs = append(*runs, nil)
	}
	name, rest := cutWord(text)
	if name == "" {
		name, rest = cutWord(withoutComments(text))
	}
	last := &(*runs)[len(*runs)-1]
	*last = append(*last, definition{name: name, text: rest, undefines: undefines, file: w.file})
}

// macroAnnotations rewrites each /@ ... @/ in a #define, so that its text gets the macro's arguments.
func (w *rewriter) macroAnnotations(start, end int) {
	text := w.file.Text[:end]
	for i := start; i+1 < end; {
		length := 0
		if strings.HasPrefix(text[i:], "/@") {
			length = strings.Index(text[i:], "@/")
		}
		switch {
		case startsComment(text, i):
			if i = commentEnd(text, i); i < 0 {
				return // the comment goes on past the directive, or is not closed
			}
		case length > 1:
			id := len(w.reader.comments)
			w.reader.comments = append(w.reader.comments, annotationText{file: w.file, offset: i})
			body := strings.ReplaceAll(text[i+2:i+length], "..", " .. ") // or 0..n would be one token
			w.replace(i, i+length+2, fmt.Sprintf(`_Pragma("vcgen annotation %d")_Static_assert(1,%s%d " __vcgen_text(%s))`, id, markerPrefix, id, body))
			i += length + 2
		default:
			i = tokenEnd(text, i)
		}
	}
}

func (w *rewriter) warn(at int, message string) {
	w.file.warnings = append(w.file.warnings, kernel.Diagnostic{Pos: w.file.PosAt(at), Message: message})
}

func (w *rewriter) comment(comment string, at int, after string) error {
	if !isAnnotation(comment) {
		if !acsl.IsAnnotation(comment) && isNearAnnotation(comment) {
			w.warn(at, "this comment is not an annotation: the @ must directly follow /* or //")
		}
		return nil
	}
	w.inRun = false
	if code, isGhost := acsl.GhostCode(comment); isGhost {
		return w.ghost(code, at)
	}
	id := len(w.reader.comments)
	w.reader.comments = append(w.reader.comments, annotationText{text: comment, file: w.file, offset: at})
	form := `_Static_assert(1,%s%d")`            // cc would read a semicolon as a statement of its own
	if w.beforeSubstatement() || w.members > 0 { // an if among members is a syntax error, as it should be
		form = `if(%s%d");else `
	}
	marker := fmt.Sprintf(`_Pragma("vcgen annotation %d")`+form, id, markerPrefix, id)
	lines := strings.Count(comment, "\n")
	lastLine := len(comment) - strings.LastIndexByte(comment, '\n') - 1
	if lines == 0 || strings.HasPrefix(after, "\n") {
		lastLine = 0
	}
	w.replace(at, at+len(comment), marker+strings.Repeat("\n", lines)+strings.Repeat(" ", lastLine))
	return nil
}

// beforeSubstatement reports whether one statement must follow, so that no declaration may.
func (w *rewriter) beforeSubstatement() bool {
	last := w.recent[0].text
	return w.braces > 0 && (last == ")" || last == "else" || last == "do")
}

// ghost puts the code of a ghost comment in its place.
func (w *rewriter) ghost(code string, at int) error {
	w.file.ghosts = append(w.file.ghosts, span{at, at + len(code)})
	trimmed := strings.TrimSpace(code)
	open, closer := "", ""
	switch {
	case w.recent[0].text == ")" && strings.HasPrefix(trimmed, "(") && strings.HasSuffix(trimmed, ")"):
		w.reopenList()
		code = strings.Replace(code, "(", " ", 1)
	case w.beforeSubstatement():
		open, closer = `if(({`, `}),"@ghost");else `
	}
	recent := w.recent
	if open != "" {
		w.replace(at, at, open)
		w.recent[0] = token{text: "{"}
	}
	first := len(w.edits)
	if err := w.scan(code, at, false); err != nil {
		return err
	}
	// What nested annotations have not replaced is replaced by the uncovered code.
	done := at
	for _, e := range append(slices.Clone(w.edits[first:]), edit{span: span{at + len(code), at + len(code)}}) {
		if e.start > done {
			w.replace(done, e.start, code[done-at:e.start-at])
		}
		done = max(done, e.end)
	}
	if closer != "" {
		w.replace(done, done, closer)
		w.recent = recent
	}
	return nil
}

// reopenList undoes the parenthesis that closed a list, so that ghost parameters or arguments join it.
func (w *rewriter) reopenList() {
	closer, last, separator := w.recent[0], w.recent[1], ","
	if last.text == "void" && w.recent[2].text == "(" {
		w.replace(last.start, last.start+len(last.text), "    ")
		separator = " "
	} else if last.text == "(" {
		separator = " "
	}
	w.replace(closer.start, closer.start+1, separator)
}
