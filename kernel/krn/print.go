package krn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxIndent keeps the text linear when blocks nest deeply.
const maxIndent = 16

type printer struct {
	*TermPrinter
	out      strings.Builder
	indent   int
	file     string // that of the declaration being printed
	counting bool   // this pass only finds what the declaration shares and uses
	lemmas   map[*kernel.Lemma]int
	// undeclared holds one application of each function that the program does not list.
	undeclared map[string]*term.Term

	// With apart set, places are not printed, and each line goes to lines with the last one met.
	apart bool
	last  kernel.Pos
	lines []Line
}

// Line is a line of text, with the place of the statement or clause that it belongs to.
type Line struct {
	kernel.Pos
	Text string
}

// ProcLines returns the text of one procedure for a reader: it has no places or lists of lemmas in it.
func ProcLines(program *kernel.Program, proc *kernel.Proc) []Line {
	p := &printer{TermPrinter: NewTermPrinter(program), undeclared: map[string]*term.Term{}, apart: true}
	p.declaration(func() { p.proc(proc) })
	return p.lines
}

// Print returns the text of a program, which [Parse] reads back.
func Print(program *kernel.Program) string {
	p := &printer{TermPrinter: NewTermPrinter(program), lemmas: map[*kernel.Lemma]int{}, undeclared: map[string]*term.Term{}}
	for _, global := range slices.Concat(builtinGlobals(), program.Globals) {
		p.variable(global)
	}
	for i, lemma := range program.Lemmas {
		p.lemmas[lemma] = i
	}
	for _, f := range program.Functions {
		p.declaration(func() { p.logicFunction(f) })
	}
	for i, lemma := range program.Lemmas {
		p.declaration(func() { p.lemma(lemma, program.Lemmas[:i]) })
	}
	if program.Opaque != nil {
		p.declaration(func() { p.contract("opaque", p.home(program.Opaque.Pos), program.Opaque) })
	}
	for _, proc := range program.Procs {
		p.declaration(func() { p.proc(proc) })
	}
	definitions := p.out.String()
	p.out.Reset()
	p.prelude()
	return p.out.String() + definitions
}

// prelude comes first in the text, but is known last.
func (p *printer) prelude() {
	p.line(fmt.Sprintf("kernel %d, %s;\n", Version, trustedRanges))
	for _, t := range p.globals.order[len(builtinGlobals()):] {
		name := p.globals.spelling[t]
		switch use := p.undeclared[t.Name]; {
		case t.Op == term.OpState:
			p.line("global ", name, ": ", sortText(t.Sort), ";")
		case t.Op == term.OpSym:
			p.line("const ", name, ": ", sortText(t.Sort), ";")
		case use != nil:
			params := each(use.Args, func(arg *term.Term) string { return sortText(arg.Sort.Base()) })
			p.line("function ", name, "(", commas(params), "): ", sortText(use.Sort), ";")
		}
		if width, ok := p.program.Widths[t]; ok {
			p.line("width ", name, ", ", strconv.Itoa(width), ";")
		}
	}
	p.listed("fixed", p.program.Fixed)
	p.listed("unframed", p.program.Unframed)
	for _, class := range p.program.Classes {
		p.line("class ", commas([]string{quote(class.Name), p.variable(class.Started), quote(class.SFI)}), ";")
	}
	for _, warning := range p.program.Warnings {
		p.line("warning", note(warning.Message), p.home(warning.Pos), ";")
	}
}

// declaration runs print twice: to count uses, and then to write.
func (p *printer) declaration(print func()) {
	p.locals, p.closed, p.abbreviations = newNamespace(), newSharing(0), 0
	p.counting = true
	print()
	p.counting = false
	p.out.WriteByte('\n')
	print()
}

func (p *printer) term(t *term.Term) string {
	if !p.counting {
		return p.print(t, p.closed).string
	}
	p.notice(t)
	return ""
}

// notice counts as TermPrinter does, and also finds what must be declared.
func (p *printer) notice(t *term.Term) {
	if p.closed.uses[t]++; p.closed.uses[t] > 1 {
		return
	}
	if t.Op == term.OpState {
		p.variable(t)
	} else if t.Op == term.OpApply && p.program.Function(t.Name) == nil {
		p.undeclared[t.Name] = t
	}
	for _, arg := range t.Args {
		p.notice(arg)
	}
}

func (p *printer) terms(ts []*term.Term) string { return commas(each(ts, p.term)) }

func (p *printer) line(parts ...string) {
	if p.counting {
		return
	}
	for _, line := range append(p.takeLets(), strings.Join(parts, "")) {
		if line = strings.Repeat("  ", min(p.indent, maxIndent)) + line; p.apart {
			p.lines = append(p.lines, Line{p.last, line})
		} else {
			p.out.WriteString(line + "\n")
		}
	}
}

func (p *printer) block(head string, body func()) {
	p.line(head, " {")
	p.indent++
	body()
	p.indent--
	p.line("}")
}

func (p *printer) flag(set bool, keyword string) {
	if set {
		p.line(keyword, ";")
	}
}

func (p *printer) listed(keyword string, ts []*term.Term) {
	p.flag(len(ts) > 0, keyword+" "+p.terms(ts))
}

func note(text string) string {
	if text == "" {
		return ""
	}
	return " " + strconv.Quote(text)
}

func (p *printer) place(at kernel.Pos) string {
	switch p.last = at; {
	case at.Line <= 0 || p.counting || p.apart:
		return ""
	case at.File == p.file && p.file != "":
		return fmt.Sprintf(" at %d:%d", at.Line, at.Col)
	}
	return fmt.Sprintf(" at %q:%d:%d", at.File, at.Line, at.Col)
}

// home prints the place of a declaration, whose file its parts need not repeat.
func (p *printer) home(at kernel.Pos) string {
	p.file = ""
	printed := p.place(at)
	if printed != "" {
		p.file = at.File
	}
	return printed
}

func (p *printer) logicFunction(f *kernel.Function) {
	head := "function " + p.function(f.Name) + "(" + commas(each(f.Params, sortText)) + "): " + sortText(f.Result) + p.home(f.Pos)
	if f.Body == nil && len(f.Cases) == 0 {
		p.line(head, ";")
		return
	}
	p.block(head, func() {
		if f.Body != nil {
			p.line("define ", p.term(f.Body), ";")
		}
		for _, formula := range f.Cases {
			p.line("case ", p.term(formula), ";")
		}
	})
}

func withMode(mode kernel.Mode, keyword string) string {
	return strings.TrimSpace(modeWords[mode] + " " + keyword)
}

func alias(id, name string) string {
	if name == id {
		return ""
	}
	return note(name)
}

func (p *printer) lemma(lemma *kernel.Lemma, earlier []*kernel.Lemma) {
	p.block(withMode(lemma.Mode, "lemma ")+" "+quote(lemma.ID)+alias(lemma.ID, lemma.Name)+p.home(lemma.Pos), func() {
		p.line("states ", p.term(lemma.Formula), ";")
		p.flag(len(lemma.Variables) > 0, "variables "+commas(each(lemma.Variables, quote)))
		p.uses(lemma.Earlier, earlier)
	})
}

// uses prints runs of consecutive lemmas as ranges.
func (p *printer) uses(lemmas, standard []*kernel.Lemma) {
	var runs []string
	for first := 0; first < len(lemmas); {
		last := first
		for last+1 < len(lemmas) && p.lemmas[lemmas[last+1]] == p.lemmas[lemmas[last]]+1 {
			last++
		}
		if runs = append(runs, quote(lemmas[first].ID)); last > first {
			runs[len(runs)-1] += " .. " + quote(lemmas[last].ID)
		}
		first = last + 1
	}
	p.flag(!slices.Equal(lemmas, standard), strings.TrimSpace("uses "+commas(runs)))
}

func (p *printer) proc(proc *kernel.Proc) {
	declare := func(v *term.Term) string { return p.local(v) + ": " + sortText(v.Sort) }
	head := "proc " + quote(proc.ID) + "(" + commas(each(proc.Params, declare)) + ")" + alias(proc.ID, proc.Name) + p.home(proc.Pos)
	p.block(head, func() {
		p.flag(len(proc.Results) > 0, "returns "+commas(each(proc.Results, declare)))
		for locals := range slices.Chunk(p.locals.order[min(len(p.locals.order), len(proc.Params)+len(proc.Results)):], 6) {
			p.line("var ", commas(each(locals, declare)), ";")
		}
		p.flag(proc.Inline, "inline")
		p.flag(proc.ByContract, "modular")
		p.flag(proc.HasBody && !proc.Verify, "unverified")
		for _, model := range proc.Model {
			p.line("model", note(model), ";")
		}
		if !p.apart {
			p.uses(proc.Lemmas, p.program.Lemmas)
		}
		p.listed("usual", proc.Usual)
		for _, split := range proc.Splits {
			p.block("split", func() {
				for _, c := range split {
					p.line("case ", p.term(c.Cond), note(c.Label), ";")
				}
			})
		}
		if proc.Contract != nil {
			p.contract("contract", p.place(proc.Contract.Pos), proc.Contract)
		}
		if proc.HasBody {
			p.block("body", func() { p.statements(proc.Body) })
		}
	})
}

func (p *printer) clause(keyword string, c *kernel.Clause) {
	if c == nil {
		return
	}
	kind := ""
	if c.Kind != clauseKinds[keyword] {
		kind = " as " + quote(string(c.Kind))
	}
	p.line(withMode(c.Mode, keyword), " ", p.term(c.Cond), kind, note(c.Text), p.place(c.Pos), ";")
}

func (p *printer) clauses(keyword string, clauses []kernel.Clause) {
	for i := range clauses {
		p.clause(keyword, &clauses[i])
	}
}

func (p *printer) frame(frame *kernel.Frame) {
	if frame == nil {
		return
	}
	var regions, passive []string
	for _, region := range frame.Regions {
		printed := p.term(region.Map)
		if region.Cells != kernel.Whole(region.Map).Cells {
			printed += ": " + p.term(region.Cells)
		}
		if region.Hidden {
			printed = "hidden(" + printed + ")"
		}
		if region.Passive {
			passive = append(passive, printed)
		} else {
			regions = append(regions, printed)
		}
	}
	if frame.Everything {
		regions = append(regions, "everything")
	}
	p.line(strings.TrimSpace("assigns "+commas(regions)), p.place(frame.Pos), ";")
	p.flag(len(passive) > 0, "passive "+commas(passive))
}

func (p *printer) contract(keyword, place string, c *kernel.Contract) {
	p.block(keyword+place, func() {
		p.clauses("requires", c.Requires)
		p.clauses("entry", c.Entry)
		p.clauses("ensures", c.Ensures)
		p.frame(c.Frame)
		p.listed("sets", c.Sets)
		p.flag(c.Allocates, "allocates")
		p.flag(c.Chosen, "chosen")
		if c.Collective != nil {
			p.block("collective", func() {
				p.listed("agree", c.Collective.Agree)
				p.listed("exchanged", c.Collective.Exchanged)
			})
		}
		p.clause("decreases", c.Decreases)
		p.clause("terminates", c.Terminates)
	})
}
