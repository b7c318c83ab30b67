package krn

import (
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

const (
	// maxRepeated is the longest text that is repeated rather than abbreviated.
	maxRepeated = 72
	// maxUnshared is the longest text that is nested, which also bounds the depth.
	maxUnshared = 2000
)

// TermPrinter prints terms in the notation of the kernel text, and keeps their sharing.
type TermPrinter struct {
	program         *kernel.Program
	globals, locals *namespace
	closed          *sharing
	abbreviations   int
}

// sharing holds the terms of one scope: the closed ones, or the others under one binder.
type sharing struct {
	uses  map[*term.Term]int
	texts map[*term.Term]text
	lets  []string
	depth int
}

// text is a printed term, with the precedence of its outermost operator.
type text struct {
	string
	binds int
}

func newSharing(depth int) *sharing {
	return &sharing{uses: map[*term.Term]int{}, texts: map[*term.Term]text{}, depth: depth}
}

// NewTermPrinter returns a printer for terms over the variables of program.
// It abbreviates the large subterms that occur more than once in all.
func NewTermPrinter(program *kernel.Program, all ...*term.Term) *TermPrinter {
	p := &TermPrinter{program: program, globals: newNamespace(), locals: newNamespace(), closed: newSharing(0)}
	for _, t := range all {
		p.count(t)
	}
	return p
}

// Format returns the text of t, after the lines "let $n := term;" that define
// the abbreviations which no earlier call has defined.
func (p *TermPrinter) Format(t *term.Term) (lets []string, formula string) {
	formula = p.print(t, p.closed).string
	return p.takeLets(), formula
}

func (p *TermPrinter) takeLets() []string {
	lets := each(p.closed.lets, func(let string) string { return let + ";" })
	p.closed.lets = nil
	return lets
}

func (p *TermPrinter) count(t *term.Term) {
	if p.closed.uses[t]++; p.closed.uses[t] == 1 {
		for _, arg := range t.Args {
			p.count(arg)
		}
	}
}

func (s *sharing) countOpen(t *term.Term) {
	if s.uses[t]++; s.uses[t] == 1 && !t.IsClosed() && t.Op != term.OpLambda {
		for _, arg := range t.Args {
			s.countOpen(arg)
		}
	}
}

func (p *TermPrinter) print(t *term.Term, in *sharing) text {
	if t.IsClosed() {
		in = p.closed
	}
	printed, ok := in.texts[t]
	if ok {
		return printed
	}
	printed = p.spell(t, in)
	if size := len(printed.string); len(t.Args) > 0 && (size > maxUnshared || size > maxRepeated && in.uses[t] > 1) {
		p.abbreviations++
		name := "$" + strconv.Itoa(p.abbreviations)
		in.lets, printed = append(in.lets, "let "+name+" := "+printed.string), text{name, bindsOperand}
	}
	in.texts[t] = printed
	return printed
}

func (p *TermPrinter) operand(t *term.Term, in *sharing, least int) string {
	printed := p.print(t, in)
	if printed.binds < least {
		return "(" + printed.string + ")"
	}
	return printed.string
}

func (p *TermPrinter) list(ts []*term.Term, in *sharing) string {
	return commas(each(ts, func(t *term.Term) string { return p.print(t, in).string }))
}

// keys prints the keys of a cell. A block and an index make a location.
func (p *TermPrinter) keys(ts []*term.Term, in *sharing) string {
	if len(ts) == 2 {
		return "L2(" + p.list(ts, in) + ")"
	}
	return p.list(ts, in)
}

var infix = map[term.Op]string{
	term.OpAnd: "&&", term.OpOr: "||", term.OpImplies: "==>", term.OpEq: "==", term.OpLe: "<=", term.OpLt: "<", term.OpMul: "*", term.OpOver: "/",
}

func (p *TermPrinter) spell(t *term.Term, in *sharing) text {
	var call string
	switch t.Op {
	case term.OpLiteral:
		return literalText(t)
	case term.OpState:
		return text{p.variable(t), bindsOperand}
	case term.OpSym:
		return text{p.globals.spell(t, quoteInTerm), bindsOperand}
	case term.OpBound:
		return text{"k" + strconv.Itoa(in.depth-1-t.Index()), bindsOperand}
	case term.OpLambda:
		return p.binder("lambda", t, in)
	case term.OpForall, term.OpExists:
		return p.binder(t.Op.String(), t.Args[0], in)
	case term.OpNot:
		if inner := t.Args[0]; inner.Op == term.OpEq {
			return p.chain("!=", inner.Args, in)
		}
		return text{"!" + p.operand(t.Args[0], in, bindsPrefix), bindsPrefix}
	case term.OpAdd:
		return p.sum(t, in)
	case term.OpApply:
		call = p.function(t.Name) + "(" + p.list(t.Args, in)
	case term.OpSelect:
		call = p.operand(t.Args[0], in, bindsOperand) + "(" + p.keys(t.Args[1:], in)
	case term.OpStore:
		last := len(t.Args) - 1
		call = "upd(" + commas([]string{p.list(t.Args[:1], in), p.keys(t.Args[1:last], in), p.list(t.Args[last:], in)})
	case term.OpWrap, term.OpToFloat:
		call = t.Op.String() + "(" + sortText(t.Sort) + ", " + p.list(t.Args, in)
	default:
		if positive := negated(t); positive != nil {
			return text{"-" + p.operand(positive, in, bindsOperand), bindsPrefix}
		}
		if op, ok := infix[t.Op]; ok {
			return p.chain(op, t.Args, in)
		}
		call = t.Op.String() + "(" + p.list(t.Args, in)
	}
	return text{call + ")", bindsOperand}
}

// function spells the name of a logic function, which a term with no operands stands for.
func (p *TermPrinter) function(name string) string {
	return p.globals.spell(term.Apply(name, term.Bool), quoteInTerm)
}

func (p *TermPrinter) variable(v *term.Term) string {
	of, label := kernel.Snapshot(v)
	if label != "" {
		label = "@" + quote(label)
	}
	if p.program.IsGlobal(of) {
		return p.globals.spell(of, quoteInTerm) + label
	}
	return "V(L(" + p.local(of) + label + "))"
}

func (p *TermPrinter) local(v *term.Term) string { return p.locals.spell(v, quote) }

func (p *TermPrinter) chain(op string, args []*term.Term, in *sharing) text {
	parts := each(args, func(arg *term.Term) string { return p.operand(arg, in, precedence[op]+1) })
	return text{strings.Join(parts, " "+op+" "), precedence[op]}
}

// negated returns the x for which t is -x, or nil.
func negated(t *term.Term) *term.Term {
	switch {
	case t.IsNumber() && t.Num.Sign() < 0:
		return term.Number(t.Sort, t.Num.Neg())
	case t.Op == term.OpMul && len(t.Args) == 2 && t.Args[0].IsNumber() && t.Args[0].Num.Is(-1):
		return t.Args[1]
	}
	return nil
}

func (p *TermPrinter) sum(t *term.Term, in *sharing) text {
	var out strings.Builder
	for i, arg := range t.Args {
		if positive := negated(arg); i > 0 && positive != nil {
			out.WriteString(" - ")
			arg = positive
		} else if i > 0 {
			out.WriteString(" + ")
		}
		out.WriteString(p.operand(arg, in, bindsProduct))
	}
	return text{out.String(), bindsSum}
}

func (p *TermPrinter) binder(word string, lambda *term.Term, in *sharing) text {
	inner := newSharing(in.depth + len(lambda.Sort.Keys))
	var vars []string
	for i, key := range lambda.Sort.Keys {
		vars = append(vars, "k"+strconv.Itoa(in.depth+i)+": "+sortText(key))
	}
	inner.countOpen(lambda.Args[0])
	body := p.print(lambda.Args[0], inner).string
	return text{word + " " + commas(vars) + " :: " + strings.Join(append(inner.lets, body), " in "), bindsTyping}
}

func literalText(t *term.Term) text {
	digits, binds := t.String(), bindsOperand
	switch t.Sort.Kind {
	case term.KindFloat:
		return text{t.Sort.String() + "(" + strings.TrimPrefix(strings.ToLower(digits), "+") + ")", binds}
	case term.KindReal:
		if digits = strings.Replace(digits, "/", ".0 / ", 1) + ".0"; !t.Num.IsInt() {
			return text{digits, bindsProduct}
		}
	}
	if t.Num.Sign() < 0 {
		binds = bindsPrefix
	}
	return text{digits, binds}
}
