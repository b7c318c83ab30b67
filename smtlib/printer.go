package smtlib

import (
	"strconv"
	"strings"

	"vcgen/kernel/term"
)

// Options choose among encodings. Each is sound.
type Options struct {
	// Abstract leaves nonlinear products and divisions uninterpreted, so that the script is linear.
	Abstract bool
	Encoding Encoding
}

// Encoding says which theories stand for integers and floats.
type Encoding uint8

// The encodings.
const (
	// Standard uses the theories of integers and of floats.
	Standard Encoding = iota
	// RoundedReals treats a float as a real with a rounding error, which solvers decide far sooner.
	// Models then have no values for floats.
	RoundedReals
	// BitVectors is exact for operations on bits, and for conversions of floats. It keeps
	// only what is said of integers with bounds, and has no functions or quantifiers.
	BitVectors
)

// Printer turns assertions into commands, one batch at a time. It remembers what
// it has declared, and follows the solver's push and pop.
type Printer struct {
	options Options
	needs   features

	nodes     map[*term.Term]*node // the closed terms lowered so far
	functions map[symbol]string    // the names declared or defined so far
	done      map[symbol]bool      // the axioms asserted so far
	// waiting holds, by map sort, the axioms that matter only once a quantifier ranges over it.
	waiting   map[*term.Sort][]func()
	vectors   map[*term.Term]*vector
	limits    map[symbol]term.Num // the bounds that are asserted of terms
	roundings []rounding
	powers    []*term.Term
	scope     *scope
	names     int

	trail []func()
	marks []int

	out     []byte
	pending []command
	batch   int
}

// symbol identifies something that is declared or asserted once.
type symbol struct {
	role, name string
	term       *term.Term
	sort       *term.Sort
	node       *node
}

// NewPrinter returns a printer that has declared nothing.
func NewPrinter(options Options) *Printer {
	return &Printer{
		options: options, scope: &scope{},
		nodes: map[*term.Term]*node{}, functions: map[symbol]string{}, done: map[symbol]bool{}, waiting: map[*term.Sort][]func(){},
		vectors: map[*term.Term]*vector{}, limits: map[symbol]term.Num{},
	}
}

// Script returns a whole file that asks whether the closed bool terms can all
// hold. Each line of comment heads it as a comment.
func Script(comment string, assertions []*term.Term, options Options) []byte {
	p := NewPrinter(options)
	body := p.Assert(assertions...)
	for _, line := range strings.FieldsFunc(comment, func(r rune) bool { return r == '\n' || r == '\r' }) {
		quoted := strconv.QuoteToASCII(line)
		p.put("; ", strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(quoted[1:len(quoted)-1]), "\n")
	}
	p.put("(set-info :smt-lib-version 2.6)\n(set-logic ", p.Logic(), ")\n")
	return append(append(p.out, body...), "(check-sat)\n"...)
}

// Assert returns the commands that assert closed bool terms, with the declarations that they need.
func (p *Printer) Assert(assertions ...*term.Term) []byte {
	assertions = p.prepare(assertions)
	if p.options.Encoding == BitVectors {
		p.noteBounds(assertions)
	}
	for _, t := range assertions {
		p.fact(t)
	}
	return p.flush()
}

// AssertNamed is like [Printer.Assert], but gives each term the [CoreName] of its position.
func (p *Printer) AssertNamed(assertions ...*term.Term) []byte {
	assertions = p.prepare(assertions)
	for i, t := range assertions {
		body := p.lower(t)
		p.pending = append(p.pending, command{name: CoreName(i), body: body})
	}
	return p.flush()
}

func (p *Printer) prepare(assertions []*term.Term) []*term.Term {
	assertions = withoutState(assertions)
	p.findMapVariables(assertions)
	return assertions
}

// CoreName is how an unsat core names an operand of [Printer.AssertNamed].
func CoreName(position int) string { return "a" + strconv.Itoa(position) }

// Push opens a scope. The caller sends the solver's own push.
func (p *Printer) Push() {
	p.marks = append(p.marks, len(p.trail))
	names, needs := p.names, p.needs
	p.onPop(func() { p.names, p.needs = names, needs })
}

// Pop forgets all that was printed since the matching [Printer.Push].
func (p *Printer) Pop() {
	mark := p.marks[len(p.marks)-1]
	for i := len(p.trail) - 1; i >= mark; i-- {
		p.trail[i]()
	}
	p.trail, p.marks = p.trail[:mark], p.marks[:len(p.marks)-1]
}

func (p *Printer) onPop(undo func()) {
	if len(p.marks) > 0 {
		p.trail = append(p.trail, undo)
	}
}

// remember sets a new entry of one of the printer's tables until the scope ends.
func remember[K comparable, V any](p *Printer, table map[K]V, key K, value V) {
	table[key] = value
	if len(p.marks) > 0 {
		p.onPop(func() { delete(table, key) })
	}
}

// first reports whether this is the first call with key.
func (p *Printer) first(key symbol) bool {
	if p.done[key] {
		return false
	}
	remember(p, p.done, key, true)
	return true
}

// withoutState renames program variables, since the printer uses their operator for bound variables.
func withoutState(ts []*term.Term) []*term.Term {
	rename := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op == term.OpState {
			return term.Sym("state "+t.Name, t.Sort)
		}
		if !t.Has(term.OpState) {
			return t
		}
		return nil
	}, term.Rebuild)
	renamed := make([]*term.Term, len(ts))
	for i, t := range ts {
		if renamed[i] = t; t.Has(term.OpState) {
			renamed[i] = rename(t)
		}
	}
	return renamed
}

func (p *Printer) fact(t *term.Term) {
	if t != term.True {
		p.assert(p.lower(t))
	}
}

func (p *Printer) assert(n *node) { p.pending = append(p.pending, command{body: n}) }

// newName numbers a name. The hint only helps a reader.
func (p *Printer) newName(prefix, hint string) string {
	const maxHint = 32
	p.names++
	name := strconv.AppendInt([]byte(prefix), int64(p.names), 10)
	if hint != "" {
		name = append(name, '_')
	}
	for _, c := range []byte(hint[:min(len(hint), maxHint)]) {
		if (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') {
			c = '_'
		}
		name = append(name, c)
	}
	return string(name)
}

// call applies the function that key stands for, which it declares on first use.
func (p *Printer) call(key symbol, hint, sort string, args ...*node) *node {
	name, ok := p.functions[key]
	if !ok {
		name = p.newName("v", hint)
		remember(p, p.functions, key, name)
		p.put("(declare-fun ", name, " (")
		for i, arg := range args {
			if i > 0 {
				p.put(" ")
			}
			p.put(arg.sort)
			p.needs.functions = true
		}
		p.put(") ", sort, ")\n")
	}
	n := apply(name, sort, args...)
	n.uninterpreted, n.logical = true, false
	for _, arg := range args {
		n.logical = n.logical || arg.logical
	}
	return n
}

func (p *Printer) sort(s *term.Sort) string {
	switch s.Kind {
	case term.KindBool:
		return "Bool"
	case term.KindInt:
		p.needs.ints = true
		return "Int"
	case term.KindReal:
		p.needs.reals = true
		return "Real"
	case term.KindFloat:
		if p.options.Encoding != RoundedReals {
			p.needs.floats = true
			return "(_ FloatingPoint " + floatFormat(s) + ")"
		}
	}
	key := symbol{role: "sort", sort: s.Base()}
	name, ok := p.functions[key]
	if !ok {
		name, p.needs.functions = p.newName("Sort", ""), true
		remember(p, p.functions, key, name)
		p.put("(declare-sort ", name, " 0)\n")
	}
	return name
}

// features are the parts of SMT-LIB that a script uses.
type features struct {
	quantifiers, functions, ints, reals, floats, bits bool
	nonlinear                                         bool
	division                                          bool // even by a literal, which the linear logics lack
}

// IsNonlinear reports whether the scopes in force multiply or divide by an unknown.
func (p *Printer) IsNonlinear() bool { return p.needs.nonlinear }

// Logic returns the tightest logic that both solvers know and that admits all that was printed.
func (p *Printer) Logic() string {
	needs := p.needs
	logic := ""
	if !needs.quantifiers {
		logic = "QF_"
	}
	degree := "L"
	if needs.nonlinear || needs.division {
		degree = "N"
	}
	switch {
	case needs.bits && needs.floats:
		return "QF_BVFP"
	case needs.bits:
		return "QF_BV"
	case needs.floats && (needs.quantifiers || needs.functions || needs.ints || needs.reals):
		return "ALL"
	case needs.floats:
		return "QF_FP"
	case !needs.ints && !needs.reals:
		return logic + "UF"
	case needs.ints && needs.reals && (needs.quantifiers || needs.functions):
		return "AUF" + degree + "IRA"
	case needs.ints && needs.reals:
		return logic + degree + "IRA"
	case needs.functions:
		logic += "UF"
	}
	if needs.ints {
		return logic + degree + "IA"
	}
	return logic + degree + "RA"
}
