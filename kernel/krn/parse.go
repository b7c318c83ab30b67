package krn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// trustedRanges in the header says that the program keeps its variables within their sorts.
const trustedRanges = "trusted_ranges"

// parser gives the syntax of a file its meaning.
type parser struct {
	program      *kernel.Program
	trustsRanges bool
	sorts        map[string]*term.Sort
	globals      map[string]*term.Term // constants too
	functions    map[string]*kernel.Function
	lemmas       map[string]int
	procs        map[string]*kernel.Proc

	locals map[string]*term.Term
	bound  map[string]binding
	depth  int
	file   string     // that of a place which names none
	at     kernel.Pos // the term being built
}

// Parse reads the text of a kernel program, and checks it. The error is a [*kernel.Diagnostic].
func Parse(file, text string) (program *kernel.Program, err error) {
	syntax, err := parseFile(file, text)
	if err != nil {
		return nil, err
	}
	p := &parser{
		program: &kernel.Program{}, sorts: namedSorts(), globals: map[string]*term.Term{}, bound: map[string]binding{},
		functions: map[string]*kernel.Function{}, lemmas: map[string]int{}, procs: map[string]*kernel.Proc{},
	}
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *kernel.Diagnostic:
			program, err = nil, problem
		case *term.SortError:
			program, err = nil, kernel.Errorf(p.at, "%v", problem)
		default:
			panic(problem)
		}
	}()
	p.header(file, syntax.Items)
	p.declarations(syntax.Items[1:])
	p.definitions(syntax.Items[1:])
	if err := p.program.Check(); err != nil {
		return nil, err
	}
	if !p.trustsRanges {
		checkRanges(p.program)
	}
	return p.program, nil
}

func (p *parser) header(file string, items []*item) {
	if len(items) == 0 || items[0].Keyword != "kernel" {
		fail(kernel.Pos{File: file, Line: 1, Col: 1}, `a kernel program starts with "kernel %d;"`, Version)
	}
	operands := checked(items[0]).Operands
	if operands[0].text != strconv.Itoa(Version) {
		fail(operands[0].Pos, "this is version %d of the kernel language, not %s", Version, operands[0].text)
	}
	if p.trustsRanges = len(operands) > 1; p.trustsRanges && operands[1].word() != trustedRanges {
		fail(operands[1].Pos, "only %s can follow the version", trustedRanges)
	}
	for _, global := range builtinGlobals() {
		p.globals[global.Name] = global
	}
}

func builtinGlobals() []*term.Term {
	return []*term.Term{kernel.T, kernel.V0, kernel.E, kernel.Frontier}
}

// checked refuses an item with a part that its keyword does not take.
func checked(it *item) *item {
	form, what := forms[it.Keyword], cmp.Or(it.Keyword, "this statement")
	for _, part := range []struct {
		wrong bool
		name  string
	}{
		{len(it.Operands) < form.least, "so few operands"},
		{len(it.Operands) > form.most, "so many operands"},
		{it.Modifier != "" && !slices.Contains(form.modifiers, it.Modifier), it.Modifier},
		{it.Value != nil && !form.value, ":="},
		{it.Kind != nil && !form.kind, "a kind"},
		{it.Text != nil && !form.text, "a text"},
		{it.Block != nil && !form.block, "a block"},
		{it.Else != nil && it.Keyword != "if", "else"},
	} {
		if part.wrong {
			fail(position(it.Pos), "%s cannot have %s", what, part.name)
		}
	}
	return it
}

// within hands each item of a block to handle, apart from abbreviations, which it binds.
func (p *parser) within(b *block, handle func(*item)) {
	if b == nil {
		return
	}
	for _, it := range b.Items {
		if checked(it).Keyword != "let" {
			handle(it)
		} else if it.Value != nil {
			p.bind(it.Operands[0], p.term(it.Value))
		} else {
			fail(position(it.Pos), "let needs := and a term")
		}
	}
}

func misplaced(it *item) {
	fail(position(it.Pos), "%s cannot stand here", cmp.Or(it.Keyword, "a statement"))
}

func once(it *item, seen bool) {
	if seen {
		fail(position(it.Pos), "%s is given twice", it.Keyword)
	}
}

func unquote(it *item, quoted *string) string {
	if quoted == nil {
		return ""
	}
	text, err := strconv.Unquote(*quoted)
	if err != nil {
		fail(position(it.Pos), "bad escape in %s", *quoted)
	}
	return text
}

func textOf(it *item) string { return unquote(it, it.Text) }

func (p *parser) place(it *item) kernel.Pos {
	switch {
	case it.Place == nil:
		return position(it.Pos)
	case it.Place.File == nil:
		return kernel.Pos{File: cmp.Or(p.file, it.Pos.Filename), Line: it.Place.Line, Col: it.Place.Col}
	}
	return kernel.Pos{File: unquote(it, it.Place.File), Line: it.Place.Line, Col: it.Place.Col}
}

func (p *parser) variable(e *expr, scope map[string]*term.Term, make func(string, *term.Sort) *term.Term) *term.Term {
	name, sort := p.typed(e)
	if scope[nameOf(name)] != nil {
		fail(name.Pos, "%s is declared twice", name.text)
	}
	v := make(name.text, sort)
	if v.Op == term.OpState && (strings.Contains(name.text, "@") || p.globals[name.text] == v) {
		fail(name.Pos, "%s cannot name a new variable", name.text)
	}
	scope[name.text] = v
	return v
}

// signature takes apart "name(parts)".
func signature(e *expr) (string, []*expr) {
	if e.op != callOp {
		fail(e.Pos, "a name with a list in parentheses is needed here")
	}
	return nameOf(e.args[0]), e.args[1:]
}

// declarations reads what may be used before its place in the file.
func (p *parser) declarations(items []*item) {
	for _, it := range items {
		switch checked(it).Keyword {
		case "global":
			for _, e := range it.Operands {
				global := p.variable(e, p.globals, term.State)
				if keys := global.Sort.Keys; len(keys) > 0 && keys[0].Kind != term.KindInt {
					fail(e.Pos, "the first key of a global map is a block")
				}
				p.program.Globals = append(p.program.Globals, global)
			}
		case "const":
			for _, e := range it.Operands {
				p.variable(e, p.globals, term.Sym)
			}
		case "function":
			head, result := p.typed(it.Operands[0])
			name, params := signature(head)
			p.functions[name] = &kernel.Function{Pos: p.place(it), Name: name, Params: each(params, p.sort), Result: result}
			p.program.Functions = append(p.program.Functions, p.functions[name])
		case "lemma":
			id := nameOf(it.Operands[0])
			p.lemmas[id] = len(p.program.Lemmas)
			lemma := &kernel.Lemma{Pos: p.place(it), ID: id, Name: cmp.Or(textOf(it), id), Mode: modeOf(it)}
			p.program.Lemmas = append(p.program.Lemmas, lemma)
		case "proc":
			id, _ := signature(it.Operands[0])
			p.procs[id] = &kernel.Proc{}
		}
	}
}

func (p *parser) definitions(items []*item) {
	program, functions, lemmas := p.program, 0, 0
	p.within(&block{items}, func(it *item) {
		p.file = ""
		at := p.place(it)
		p.file, p.locals = at.File, map[string]*term.Term{}
		switch it.Keyword {
		case "global", "const":
		case "width":
			p.width(it)
		case "fixed":
			program.Fixed = append(program.Fixed, each(it.Operands, p.globalMap)...)
		case "unframed":
			program.Unframed = append(program.Unframed, each(it.Operands, p.globalMap)...)
		case "class":
			class := &kernel.Class{Name: nameOf(it.Operands[0]), Started: p.term(it.Operands[1]), SFI: nameOf(it.Operands[2])}
			if p.procs[class.SFI] == nil || p.globals[class.Started.Name] != class.Started || class.Started.Op != term.OpState || class.Started.Sort != term.Bool {
				fail(position(it.Pos), "a class needs a global bool and a procedure")
			}
			program.Classes = append(program.Classes, class)
		case "warning":
			program.Warnings = append(program.Warnings, kernel.Diagnostic{Pos: at, Message: textOf(it)})
		case "opaque":
			once(it, program.Opaque != nil)
			program.Opaque = p.contract(it)
		case "function":
			p.function(it, program.Functions[functions])
			functions++
		case "lemma":
			p.lemma(it, lemmas)
			lemmas++
		case "proc":
			program.Procs = append(program.Procs, p.proc(it, at))
		default:
			misplaced(it)
		}
		p.locals = nil
	})
}

func (p *parser) globalMap(e *expr) *term.Term {
	m := p.term(e)
	if m.Op != term.OpState || m != p.globals[m.Name] || m.Sort.Kind != term.KindMap {
		fail(e.Pos, "a global map is needed here")
	}
	return m
}

func (p *parser) width(it *item) {
	m, bytes := p.globalMap(it.Operands[0]), int64sOf(it.Operands[1:])[0]
	if len(m.Sort.Keys) != 2 || bytes < 1 || bytes > 64 {
		fail(position(it.Pos), "width needs a global map with two keys, and 1 to 64 bytes")
	}
	if p.program.Widths == nil {
		p.program.Widths = map[*term.Term]int{}
	}
	p.program.Widths[m] = int(bytes)
}

func (p *parser) function(it *item, f *kernel.Function) {
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "define":
			once(part, f.Body != nil)
			f.Body = p.term(part.Operands[0])
		case "case":
			f.Cases = append(f.Cases, p.term(part.Operands[0]))
		default:
			misplaced(part)
		}
	})
}

func (p *parser) lemma(it *item, index int) {
	lemma := p.program.Lemmas[index]
	lemma.Earlier = p.program.Lemmas[:index:index]
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "states":
			once(part, lemma.Formula != nil)
			lemma.Formula = p.term(part.Operands[0])
		case "uses":
			lemma.Earlier = p.uses(part)
		case "variables":
			lemma.Variables = each(part.Operands, nameOf)
		default:
			misplaced(part)
		}
	})
}

func (p *parser) uses(it *item) []*kernel.Lemma {
	index := func(e *expr) int {
		i, ok := p.lemmas[nameOf(e)]
		if !ok {
			fail(e.Pos, "there is no lemma %s", e.text)
		}
		return i
	}
	var lemmas []*kernel.Lemma
	for _, e := range it.Operands {
		first, last := e, e
		if e.op == ".." {
			first, last = e.args[0], e.args[1]
		}
		if index(first) > index(last) {
			fail(e.Pos, "%s comes after %s", first.text, last.text)
		}
		lemmas = append(lemmas, p.program.Lemmas[index(first):index(last)+1]...)
	}
	return lemmas
}

func (p *parser) proc(it *item, at kernel.Pos) *kernel.Proc {
	declare := func(e *expr) *term.Term { return p.variable(e, p.locals, term.State) }
	id, params := signature(it.Operands[0])
	proc := &kernel.Proc{Pos: at, ID: id, Name: cmp.Or(textOf(it), id), Params: each(params, declare), Lemmas: p.program.Lemmas}
	verify := true
	p.within(it.Block, func(part *item) {
		switch part.Keyword {
		case "returns":
			proc.Results = append(proc.Results, each(part.Operands, declare)...)
		case "var":
			each(part.Operands, declare)
		case "inline":
			proc.Inline = true
		case "modular":
			proc.ByContract = true
		case "unverified":
			verify = false
		case "model":
			proc.Model = append(proc.Model, textOf(part))
		case "uses":
			proc.Lemmas = p.uses(part)
		case "usual":
			proc.Usual = append(proc.Usual, each(part.Operands, p.term)...)
		case "split":
			proc.Splits = append(proc.Splits, p.split(part))
		case "contract":
			once(part, proc.Contract != nil)
			proc.Contract = p.contract(part)
		case "body":
			once(part, proc.HasBody)
			proc.HasBody, proc.Body = true, p.statements(part.Block)
		default:
			misplaced(part)
		}
	})
	proc.Verify = verify && proc.HasBody
	return proc
}

func (p *parser) split(it *item) []kernel.Case {
	var cases []kernel.Case
	p.within(it.Block, func(part *item) {
		if part.Keyword != "case" {
			misplaced(part)
		}
		cases = append(cases, kernel.Case{Label: textOf(part), Cond: p.term(part.Operands[0])})
	})
	return cases
}
