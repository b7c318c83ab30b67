package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Sources returns the lines of a source file, or nil if it cannot be read.
type Sources func(file string) []string

func (s Sources) line(at Place) (string, bool) {
	if s == nil {
		return "", false
	}
	lines := s(at.File)
	if at.Line < 1 || at.Line > len(lines) {
		return "", false
	}
	return lines[at.Line-1], true
}

// textOf returns the call that a step makes, or else its line of source.
func (s Sources) textOf(step Step) string {
	line, _ := s.line(step.Place)
	return cmp.Or(step.Text, clip(strings.TrimSpace(line), maxColumn-len("...")))
}

// TextOptions adjust the text report.
type TextOptions struct {
	Sources Sources // nil leaves the source lines out
	Color   bool
	Verbose bool // list every obligation, and who closed it
	// Times, if not nil, makes the verdicts a table, with the time that each function took, by ID.
	Times map[string]time.Duration
}

const (
	styleBold   = "1"
	styleFaint  = "2"
	styleRed    = "1;31"
	styleGreen  = "1;32"
	styleYellow = "1;33"

	maxQuotedLine = 200 // runes of a source line
	maxColumn     = 48  // runes of text that is aligned
)

type textWriter struct {
	*bufio.Writer
	TextOptions
}

// WriteText writes r for a person: each finding in the compiler's form, then the verdicts.
func (r *Run) WriteText(w io.Writer, opts TextOptions) error {
	out := textWriter{bufio.NewWriter(w), opts}
	out.warnings(r.Warnings)
	if len(r.Warnings) > 0 {
		out.line("")
	}
	titles := r.titles()
	out.findings(titles, r.Functions, opts.Times != nil || r.checksIndices())
	if opts.Times != nil {
		out.table(titles, r.Functions)
	} else {
		width := widest(titles)
		for i := range r.Functions {
			out.verdict(pad(titles[i], width), &r.Functions[i])
		}
	}
	if len(r.Functions) > 1 {
		out.line("\n%s", r.summary())
	}
	return out.Flush()
}

// findings writes those of all functions. With rangesApart, the faults of range come last, under a heading.
func (out textWriter) findings(titles []string, functions []Function, rangesApart bool) {
	type titled struct {
		title string
		finding
	}
	var results, ranges []titled
	for i := range functions {
		for _, found := range functions[i].findings() {
			switch {
			case found.verdict == Conditional:
			case rangesApart && IsRangeKind(found.rule):
				ranges = append(ranges, titled{titles[i], found})
			default:
				results = append(results, titled{titles[i], found})
			}
		}
	}
	for i, found := range append(results, ranges...) {
		if i == len(results) {
			out.line("%s\n", out.paint(styleBold, rangesHeading))
		}
		out.finding(found.title, found.finding)
		out.line("")
	}
}

// WriteWarnings writes only the warnings of r, as [Run.WriteText] does.
func (r *Run) WriteWarnings(w io.Writer) error {
	out := textWriter{Writer: bufio.NewWriter(w)}
	out.warnings(r.Warnings)
	return out.Flush()
}

func (out textWriter) warnings(warnings []Warning) {
	for _, warning := range warnings {
		out.line("%s %s %s", out.paint(styleBold, warning.Where()+":"), out.paint(styleYellow, "warning:"), printable(warning.Message))
	}
}

func (out textWriter) line(format string, args ...any) {
	out.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func (out textWriter) paint(style, text string) string {
	if !out.Color {
		return printable(text)
	}
	return "\x1b[" + style + "m" + printable(text) + "\x1b[0m"
}

func styleOf(verdict Verdict) string {
	switch verdict {
	case Verified:
		return styleGreen
	case Refuted:
		return styleRed
	}
	return styleYellow
}

func (out textWriter) finding(title string, found finding) {
	out.line("%s %s", out.paint(styleBold, found.Where()+": "+title+":"), out.paint(styleOf(found.verdict), found.message))
	quoted, ok := out.Sources.line(found.Place)
	if ok {
		out.line("%s %s", out.paint(styleFaint, fmt.Sprintf("%5d |", found.Line)), printable(clip(quoted, maxQuotedLine)))
	}
	for _, detail := range found.details {
		if !repeats(quoted, detail) {
			out.line("  %s", printable(detail))
		}
	}
	if found.example != nil {
		out.counterexample(found.example)
	}
	if found.next != "" {
		out.line("  %s", out.paint(styleFaint, "next: "+found.next))
	}
}

// repeats reports whether a detail only gives a claim that starts on the quoted line.
func repeats(quoted, detail string) bool {
	claim, isClaim := strings.CutPrefix(detail, "claim: ")
	return isClaim && strings.Contains(strings.Join(strings.Fields(quoted), " "), claim[:min(len(claim), 24)])
}

func (out textWriter) counterexample(c *Counterexample) {
	if input := c.Input(); input != "" {
		out.line("  %s", printable(input))
	}
	places, texts := make([]string, len(c.Trace)), make([]string, len(c.Trace))
	for i, step := range c.Trace {
		places[i], texts[i] = fmt.Sprintf("%s:%d", step.File, step.Line), out.Sources.textOf(step)
	}
	placeWidth, textWidth := widest(places), widest(texts)
	for i, step := range c.Trace {
		out.line("    %s  %s  %s", out.paint(styleFaint, pad(places[i], placeWidth)), printable(pad(texts[i], textWidth)), printable(step.changes()))
	}
	for _, line := range c.Explanation {
		out.line("  %s", printable(line))
	}
}

func (out textWriter) verdict(title string, f *Function) {
	model := ""
	if len(f.Model) > 0 {
		model = "(" + strings.Join(f.Model, ", ") + ")"
	}
	out.line("%s  %s  %s", printable(title), out.paint(styleOf(f.Verdict), string(f.Verdict)), printable(model))
	labels := make([]string, len(f.Cases))
	for i, c := range f.Cases {
		labels[i] = c.Label
	}
	for _, c := range f.Cases {
		out.line("  %s   %s", printable(pad(c.Label, widest(labels))), out.paint(styleOf(c.Verdict), string(c.Verdict)))
	}
	if len(f.RestsOn) > 0 {
		out.line("  %s", printable(f.restsOn()))
	}
	for _, line := range f.assumptionLines() {
		out.line("  %s", printable(line))
	}
	if out.Verbose {
		for _, o := range f.Obligations {
			out.line("  %s: %s: %s", printable(o.Where()), printable(o.Kind), printable(o.outcome()))
		}
	}
}

// outcome words the status of o, as in "proved by z3".
func (o Obligation) outcome() string {
	if o.By == "" {
		return string(o.Status)
	}
	return string(o.Status) + " by " + o.By
}

// Printable keeps lines that quote a source file from steering the terminal.
func Printable(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

// printable is [Printable] for text that must stay on one line.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return ' '
		}
		return r
	}, text)
}

func clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit]) + "..."
}

// widest returns the width of a column of texts. A very long one overflows, and does not push the others out.
func widest(texts []string) int {
	width := 0
	for _, text := range texts {
		if n := utf8.RuneCountInString(text); n <= maxColumn {
			width = max(width, n)
		}
	}
	return width
}

func pad(text string, width int) string { return fmt.Sprintf("%-*s", width, text) }
