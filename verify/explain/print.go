package explain

import (
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// maxLength is the length past which a clause is no help to a reader.
const maxLength = 600

// precedence orders the operators of the contract language, loosest first.
type precedence int

const (
	binder precedence = iota
	implication
	disjunction
	conjunction
	relation
	additive
	multiplicative
	primary
)

// printer writes one term over words.
type printer struct {
	*dictionary
	bound  map[*term.Term]string
	failed bool
	nodes  int
}

// print returns the text of a term, and whether the contract language has one.
func (d *dictionary) print(t *term.Term) (string, bool) {
	p := &printer{dictionary: d, bound: map[*term.Term]string{}}
	text := p.at(binder, t)
	return text, !p.failed && len(text) <= maxLength
}

func (p *printer) fail() (string, precedence) {
	p.failed = true
	return "", primary
}

func parenthesised(text string, own, least precedence) string {
	if own < least {
		return "(" + text + ")"
	}
	return text
}

func (p *printer) at(least precedence, t *term.Term) string {
	text, own := p.format(t)
	return parenthesised(text, own, least)
}

func (p *printer) list(ts []*term.Term, least precedence, separator string) string {
	texts := make([]string, len(ts))
	for i, t := range ts {
		texts[i] = p.at(least, t)
	}
	return strings.Join(texts, separator)
}

var foldNames = map[term.Op]string{term.OpSum: `\sum`, term.OpProduct: `\product`, term.OpMaxOf: `\max`, term.OpMinOf: `\min`}

func (p *printer) format(t *term.Term) (string, precedence) {
	if p.nodes++; p.nodes > maxLength || t.Sort.Kind == term.KindFloat || t.Sort.Kind == term.KindMap {
		return p.fail()
	}
	switch t.Op {
	case term.OpLiteral:
		return literal(t)
	case term.OpSym:
		if text := p.bound[t] + p.scalars[t].text; text != "" {
			return text, primary
		}
	case term.OpApply:
		return p.element(t)
	case term.OpNot, term.OpAnd, term.OpOr, term.OpForall, term.OpEq, term.OpLe, term.OpLt:
		return p.formula(t)
	case term.OpIte:
		return p.at(disjunction, t.Args[0]) + " ? " + p.list(t.Args[1:], disjunction, " : "), binder
	case term.OpAdd, term.OpMul:
		return p.polynomial(simplify.PolyOf(t))
	case term.OpDiv, term.OpQuot, term.OpOver:
		return p.at(multiplicative, t.Args[0]) + " / " + p.at(primary, t.Args[1]), multiplicative
	case term.OpMod, term.OpRem:
		return p.at(multiplicative, t.Args[0]) + " % " + p.at(primary, t.Args[1]), multiplicative
	case term.OpToReal:
		return "(1.0*" + p.at(primary, t.Args[0]) + ")", primary
	case term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf:
		return foldNames[t.Op] + "(" + p.list(t.Args[:2], binder, ", ") + ", " + p.binding(`\lambda`, t.Args[2], false) + ")", primary
	}
	return p.fail()
}

func literal(t *term.Term) (string, precedence) {
	text, own := t.Num.String(), primary
	if t.Num.Sign() < 0 {
		own = additive
	}
	switch above, below, isFraction := strings.Cut(text, "/"); {
	case t.Sort == term.Bool:
		return `\` + t.String(), primary
	case isFraction:
		return above + ".0/" + below + ".0", min(own, multiplicative)
	case t.Sort == term.Real:
		return text + ".0", own
	}
	return text, own
}

// freshName returns the name of an index that hides nothing.
func (p *printer) freshName() string {
	for i := 0; ; i++ {
		name := string("kpq"[i%3])
		if i >= 3 {
			name += strconv.Itoa(i / 3)
		}
		if !p.taken[name] {
			p.taken[name] = true
			return name
		}
	}
}

func (p *printer) binding(keyword string, lambda *term.Term, negated bool) string {
	var names []string
	vars := p.cx.Skolems(lambda.Sort)
	for _, v := range vars {
		p.failed = p.failed || v.Sort.Kind != term.KindInt
		p.bound[v] = p.freshName()
		names = append(names, p.bound[v])
		defer delete(p.taken, p.bound[v])
	}
	body := term.Open(lambda, vars, term.Rebuild)
	if negated {
		body = term.Not(body)
	}
	return keyword + " integer " + strings.Join(names, ", ") + "; " + p.at(binder, body)
}

func negations(ts []*term.Term) []*term.Term {
	negated := make([]*term.Term, len(ts))
	for i, t := range ts {
		negated[i] = term.Not(t)
	}
	return negated
}

func (p *printer) formula(t *term.Term) (string, precedence) {
	atom, holds := t, t.Op != term.OpNot
	if !holds {
		atom = t.Args[0]
	}
	switch last := len(t.Args) - 1; {
	case t.Op == term.OpAnd:
		return p.list(t.Args, conjunction, " && "), conjunction
	case t.Op == term.OpOr:
		return p.at(conjunction, term.And(negations(t.Args[:last])...)) + " ==> " + p.at(disjunction, t.Args[last]), implication
	case t.Op == term.OpForall:
		return p.binding(`\forall`, t.Args[0], false), binder
	case atom.Op == term.OpForall:
		return p.binding(`\exists`, atom.Args[0], true), binder
	case atom.Op == term.OpAnd:
		return p.list(negations(atom.Args), conjunction, " || "), disjunction
	case atom.Op == term.OpOr:
		return p.format(term.And(negations(atom.Args)...))
	case atom.Op == term.OpEq || atom.Op == term.OpLe || atom.Op == term.OpLt:
		return p.comparison(atom, holds)
	}
	return "!" + p.at(primary, atom), primary
}

func (p *printer) comparison(atom *term.Term, holds bool) (string, precedence) {
	left, right := atom.Args[0], atom.Args[1]
	equality := map[bool]string{true: " == ", false: " != "}[holds]
	isBlock := func(t *term.Term) bool { return t.Sort.IsRef }
	switch {
	case left.Sort == term.Bool && holds:
		return "(" + p.list(atom.Args, disjunction, " <==> ") + ")", primary
	case atom.Op == term.OpEq && isBlock(left) && right == term.Zero:
		return p.at(additive, left) + equality + `\null`, relation
	case !left.Sort.IsNumeric() || slices.ContainsFunc(term.Collect(term.OpSym, atom), isBlock):
		return p.fail()
	case atom.Op == term.OpEq && !right.IsLiteral():
		return p.list(atom.Args, additive, equality), relation
	}
	gap, op := simplify.PolyOf(left).Minus(simplify.PolyOf(right)), atom.Op
	if op != term.OpEq && !holds {
		gap, op = gap.Scale(term.N(-1)), term.OpLe+term.OpLt-op
	}
	// Of "a < b + 1" and "a <= b", the one with no constant reads better.
	if gap.Sort == term.Int && op == term.OpLe && gap.Const.Sign() > 0 {
		gap.Const, op = gap.Const.Sub(term.N(1)), term.OpLt
	} else if gap.Sort == term.Int && op == term.OpLt && gap.Const.Sign() < 0 {
		gap.Const, op = gap.Const.Add(term.N(1)), term.OpLe
	}
	if op == term.OpEq {
		return p.equation(gap, equality), relation
	}
	return p.sides(gap, map[term.Op]string{term.OpLe: " <= ", term.OpLt: " < "}[op]), relation
}

// equation puts an element of an array as it is now, if there is one, alone on the left.
func (p *printer) equation(gap simplify.Poly, operator string) string {
	var subject simplify.Monomial
	for _, m := range gap.Terms {
		if a := p.arrayNamed(m.Atom.Name); a != nil && a.label == "" && m.Coeff.Abs().Is(1) && (subject.Atom == nil || len(a.sources) > 1 || p.x.Current[a.Read().Args[0]] == a.sources[0]) {
			subject = m
		}
	}
	if subject.Atom == nil {
		return p.sides(gap, operator)
	}
	return p.at(additive, subject.Atom) + operator + p.at(additive, simplify.PolyOf(subject.Atom).Minus(gap.Scale(subject.Coeff)).Term())
}

// sides writes "gap operator 0" with no negative summand.
func (p *printer) sides(gap simplify.Poly, operator string) string {
	left := simplify.Poly{Sort: gap.Sort, Terms: slices.DeleteFunc(slices.Clone(gap.Terms), func(m simplify.Monomial) bool { return m.Coeff.Sign() < 0 })}
	if right := left.Minus(gap); len(left.Terms) == 0 || (gap.Const.Sign() > 0 && len(right.Terms) == 0 && len(left.Terms) > 1) {
		left.Const = gap.Const
	}
	return p.at(additive, left.Term()) + operator + p.at(additive, left.Minus(gap).Term())
}

func (p *printer) polynomial(sum simplify.Poly) (string, precedence) {
	if !sum.Const.Is(0) {
		sum.Terms = append(sum.Terms, simplify.Monomial{Coeff: sum.Const})
	}
	slices.SortStableFunc(sum.Terms, func(a, b simplify.Monomial) int { return b.Coeff.Sign() - a.Coeff.Sign() })
	var text strings.Builder
	own := multiplicative
	for i, m := range sum.Terms {
		switch {
		case m.Coeff.Sign() < 0 && i == 0:
			text.WriteString("-")
		case m.Coeff.Sign() < 0:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		}
		if i > 0 || m.Coeff.Sign() < 0 {
			own = additive
		}
		var factors []*term.Term
		if m.Atom == nil || !m.Coeff.Abs().Is(1) {
			factors = append(factors, term.Number(sum.Sort, m.Coeff.Abs()))
		}
		if m.Atom != nil {
			factors = append(factors, simplify.Factors(m.Atom)...)
		}
		if len(factors) == 1 {
			text.WriteString(p.at(multiplicative, factors[0]))
		} else {
			text.WriteString(p.list(factors, primary, "*"))
		}
	}
	return text.String(), own
}

// element writes an element of an array. Under a label, a subscript that has names is worked out first, as they are now.
func (p *printer) element(t *term.Term) (string, precedence) {
	a := p.arrayNamed(t.Name)
	if a == nil {
		return p.fail()
	}
	subscripts := slices.Clone(t.Args)
	if len(subscripts) == 1 {
		rest := simplify.PolyOf(subscripts[0])
		subscripts = nil
		for _, stride := range a.Strides {
			var quotient simplify.Poly
			quotient, rest = rest.DivideByNumber(term.N(stride))
			subscripts = append(subscripts, quotient.Term())
		}
		p.failed = p.failed || !rest.IsZero()
	}
	var lets, texts []string
	for _, subscript := range subscripts {
		text := p.at(binder, subscript)
		if a.label != "" && slices.ContainsFunc(term.Collect(term.OpSym, subscript), func(v *term.Term) bool { return p.bound[v] == "" && !p.isSteadySince(v, a.label) }) ||
			a.label != "" && subscript.Has(term.OpApply) {
			name := p.freshName()
			defer delete(p.taken, name)
			lets, text = append(lets, `\let `+name+" = "+text+"; "), name
		}
		texts = append(texts, text)
	}
	separator := "]["
	if len(t.Args) > 1 {
		separator = ", "
	}
	text := at(a.Text+"["+strings.Join(texts, separator)+"]", a.label)
	if lets != nil {
		return strings.Join(lets, "") + text, binder
	}
	return text, primary
}

// isSteadySince reports whether a word has the value that it had at a label.
func (d *dictionary) isSteadySince(word *term.Term, label string) bool {
	now := d.scalars[word]
	for _, then := range d.scalars {
		if then == (scalar{at(now.text, label), now.value}) {
			return true
		}
	}
	return strings.HasPrefix(now.text, `\at(`)
}
