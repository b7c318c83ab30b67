package smtlib

import (
	"fmt"
	"math"
	"strings"

	"vcgen/kernel/term"
)

// builtin names the operators that SMT-LIB has with the same meaning.
var builtin = [...]string{
	term.OpNot: "not", term.OpAnd: "and", term.OpOr: "or", term.OpImplies: "=>", term.OpIte: "ite",
	term.OpEq: "=", term.OpLe: "<=", term.OpLt: "<", term.OpAdd: "+", term.OpMul: "*",
	term.OpDiv: "div", term.OpMod: "mod", term.OpOver: "/", term.OpToReal: "to_real", term.OpFloor: "to_int",
	term.OpFAdd: "fp.add RNE", term.OpFSub: "fp.sub RNE", term.OpFMul: "fp.mul RNE", term.OpFDiv: "fp.div RNE",
	term.OpFNeg: "fp.neg", term.OpFAbs: "fp.abs", term.OpFSqrt: "fp.sqrt RNE",
	term.OpFEq: "fp.eq", term.OpFLe: "fp.leq", term.OpFLt: "fp.lt", term.OpIsNaN: "fp.isNaN", term.OpIsInf: "fp.isInfinite",
	term.OpFloatToReal: "fp.to_real",
}

// lower returns the node for t. That of a map is its handle.
func (p *Printer) lower(t *term.Term) *node {
	table := p.nodes
	if isOpen(t) {
		table = p.scope.nodes
	}
	if n, ok := table[t]; ok {
		return n
	}
	n := p.encode(t)
	if isOpen(t) {
		table[t] = n
	} else {
		remember(p, table, t, n)
	}
	p.describe(t, n)
	return n
}

func (p *Printer) lowerAll(ts []*term.Term) []*node {
	nodes := make([]*node, len(ts))
	for i, t := range ts {
		nodes[i] = p.lower(t)
	}
	return nodes
}

func (p *Printer) encode(t *term.Term) *node {
	switch p.options.Encoding {
	case BitVectors:
		return p.encodeBits(t)
	case RoundedReals:
		if n := p.encodeRounded(t); n != nil {
			return n
		}
	}
	switch t.Op {
	case term.OpLiteral:
		return atom(literal(t), p.sort(t.Sort))
	case term.OpState:
		return p.scope.variable(t)
	case term.OpSym:
		return p.call(symbol{term: t}, t.Name, p.sort(t.Sort))
	case term.OpBound:
		panic("smtlib: the term is not closed")
	case term.OpApply:
		return p.clamp(t.Sort, p.uninterpreted(t))
	case term.OpSelect:
		return p.read(t.Args[0], t.Args[1:])
	case term.OpStore, term.OpPatch, term.OpLambda:
		return p.compoundHandle(t)
	case term.OpForall, term.OpExists:
		return p.quantifier(t)
	case term.OpSum, term.OpProduct, term.OpMaxOf, term.OpMinOf, term.OpPow2:
		return p.uninterpreted(t)
	case term.OpMul:
		return p.product(t)
	case term.OpDiv, term.OpMod, term.OpOver, term.OpQuot, term.OpRem:
		return p.division(t)
	case term.OpWrap:
		return p.lower(wrapped(t))
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		if arithmetic := bitsAsArithmetic(t); arithmetic != nil {
			return p.lower(arithmetic)
		}
		return p.uninterpreted(t)
	case term.OpToFloat:
		return apply("(_ to_fp "+floatFormat(t.Sort)+") RNE", p.sort(t.Sort), p.lower(t.Args[0]))
	}
	return p.native(t)
}

func (p *Printer) native(t *term.Term) *node {
	return apply(builtin[t.Op], p.sort(t.Sort), p.lowerAll(t.Args)...)
}

// functionOf identifies the uninterpreted function at the root of t.
func functionOf(t *term.Term) symbol {
	var signature strings.Builder
	for _, arg := range t.Args {
		signature.WriteString(arg.Sort.Base().String())
		signature.WriteByte(' ')
	}
	signature.WriteString(t.Name)
	return symbol{role: t.Op.String(), name: signature.String(), sort: t.Sort}
}

func (p *Printer) uninterpreted(t *term.Term) *node {
	hint := t.Name
	if t.Op != term.OpApply {
		hint = t.Op.String()
	}
	return p.call(functionOf(t), hint, p.sort(t.Sort), p.lowerAll(t.Args)...)
}

// describe asserts what is known of a term that has just been lowered to n.
func (p *Printer) describe(t *term.Term, n *node) {
	switch {
	case p.options.Encoding == BitVectors:
	case t.Sort.Kind == term.KindMap:
		if t.Op == term.OpSym || t.Op == term.OpApply {
			p.describeMap(t)
		}
	case !isOpen(t):
		p.fact(knownOf(t, n.uninterpreted))
		p.fact(casesOfShift(t))
		if t.Op == term.OpPow2 {
			p.fact(p.doubling(t))
		}
		if p.options.Encoding == RoundedReals {
			p.describeRounded(t, n)
		}
	case !p.scope.quantified || !n.uninterpreted:
	case t.Op == term.OpSelect:
		p.boundCells(t.Args[0])
	case t.Op == term.OpApply && isRanged(t.Sort), t.Op == term.OpPow2, t.Op == term.OpBitAnd:
		if p.first(functionOf(t)) {
			p.axiom(sortsOf(t.Args), func(vars []*term.Term) (*term.Term, *term.Term) {
				general := term.Rebuild(t, vars)
				return knownOf(general, true), general
			})
		}
	}
}

// knownOf returns the facts about t that its encoding leaves out.
func knownOf(t *term.Term, uninterpreted bool) *term.Term {
	switch {
	case t.Op == term.OpSym || t.Op == term.OpApply:
		return term.InRange(t.Sort, t)
	case t.Op == term.OpSelect && isBase(t.Args[0]):
		return term.InRange(t.Args[0].Sort.Elem, t)
	case t.Op == term.OpPow2:
		return knownOfPower(t)
	case t.Op == term.OpBitAnd && uninterpreted:
		return knownOfBitAnd(t)
	case (t.Op == term.OpDiv || t.Op == term.OpMod) && uninterpreted:
		return knownOfDivision(t)
	}
	return term.True
}

func isRanged(s *term.Sort) bool { return s.Lo != nil || s.Hi != nil }

func sortsOf(ts []*term.Term) []*term.Sort {
	sorts := make([]*term.Sort, len(ts))
	for i, t := range ts {
		sorts[i] = t.Sort.Base()
	}
	return sorts
}

func (p *Printer) within(sort *term.Sort, n *node) *node {
	var bounds []*node
	if sort.Lo != nil {
		bounds = append(bounds, apply("<=", "Bool", p.lower(term.Number(sort, *sort.Lo)), n))
	}
	if sort.Hi != nil {
		bounds = append(bounds, apply("<=", "Bool", n, p.lower(term.Number(sort, *sort.Hi))))
	}
	if len(bounds) == 1 {
		return bounds[0]
	}
	return apply("and", "Bool", bounds...)
}

// clamp keeps n within its sort inside a macro, where neither a ground fact nor an axiom can.
func (p *Printer) clamp(sort *term.Sort, n *node) *node {
	if n.level == closed || p.scope.quantified || !isRanged(sort) {
		return n
	}
	return apply("ite", n.sort, p.within(sort, n), n, p.lower(term.Default(sort)))
}

func literal(t *term.Term) string {
	switch t.Sort.Kind {
	case term.KindBool:
		return t.String()
	case term.KindFloat:
		return floatLiteral(t)
	}
	text := t.Num.Abs().String()
	if t.Sort.Kind == term.KindReal {
		if above, below, isFraction := strings.Cut(text, "/"); isFraction {
			text = "(/ " + above + ".0 " + below + ".0)"
		} else {
			text += ".0"
		}
	}
	if t.Num.Sign() < 0 {
		return "(- " + text + ")"
	}
	return text
}

func floatFormat(s *term.Sort) string {
	if s == term.Float32 {
		return "8 24"
	}
	return "11 53"
}

func floatLiteral(t *term.Term) string {
	if math.IsNaN(t.Float()) {
		return "(_ NaN " + floatFormat(t.Sort) + ")"
	}
	bits, exponentEnd := fmt.Sprintf("%064b", math.Float64bits(t.Float())), 12
	if t.Sort == term.Float32 {
		bits, exponentEnd = fmt.Sprintf("%032b", math.Float32bits(float32(t.Float()))), 9
	}
	return "(fp #b" + bits[:1] + " #b" + bits[1:exponentEnd] + " #b" + bits[exponentEnd:] + ")"
}
