package smtlib

import (
	"fmt"
	"math/big"
	"slices"

	"vcgen/kernel/term"
)

// maxWidth bounds the vectors: a product of two 128-bit values fits.
const maxWidth = 260

// vector is an integer as a signed bit vector that is wide enough never to overflow.
type vector struct {
	*node
	span
	// exact is the condition under which the node has the integer's value; nil for always.
	exact *node
}

// span holds the least and greatest value of a vector.
type span struct{ lo, hi term.Num }

func (s span) width() int {
	return 1 + max(s.hi.Big().BitLen(), s.lo.Add(term.N(1)).Big().BitLen())
}

func spanOf(values ...term.Num) span {
	return span{slices.MinFunc(values, term.Num.Cmp), slices.MaxFunc(values, term.Num.Cmp)}
}

// signedSpan holds every value of a width.
func signedSpan(width int) span {
	return span{term.TwoTo(width - 1).Neg(), term.TwoTo(width - 1).Sub(term.N(1))}
}

func vectorSort(width int) string { return fmt.Sprintf("(_ BitVec %d)", width) }

func bitsOf(n term.Num, width int) *node {
	_, unsigned := n.DivMod(term.TwoTo(width))
	return atom(fmt.Sprintf("(_ bv%v %d)", unsigned, width), vectorSort(width))
}

func resize(n *node, from, to int) *node {
	switch {
	case to > from:
		return apply(fmt.Sprintf("(_ sign_extend %d)", to-from), vectorSort(to), n)
	case to < from:
		return apply(fmt.Sprintf("(_ extract %d 0)", to-1), vectorSort(to), n)
	}
	return n
}

func (v *vector) at(width int) *node { return resize(v.node, v.width(), width) }

func both(a, b *node) *node {
	if a == nil || a == b {
		return b
	} else if b == nil {
		return a
	}
	return apply("and", "Bool", a, b)
}

// noteBounds records the bounds that asserted comparisons with a literal give to terms.
func (p *Printer) noteBounds(assertions []*term.Term) {
	for _, fact := range term.Conjuncts(term.And(assertions...)) {
		holds := fact.Op != term.OpNot
		if !holds {
			fact = fact.Args[0]
		}
		if fact.Op != term.OpLe || fact.Args[0].Sort.Kind != term.KindInt || !fact.Args[1].IsLiteral() {
			continue
		}
		key, limit := symbol{role: "at most", term: fact.Args[0]}, fact.Args[1].Num
		if !holds {
			key.role, limit = "at least", limit.Add(term.N(1))
		}
		if _, known := p.limits[key]; !known {
			remember(p, p.limits, key, limit)
		}
	}
}

// encodeBits lowers a bool or a float. What has no encoding becomes a new constant, which only weakens the query.
func (p *Printer) encodeBits(t *term.Term) *node {
	p.needs.bits = true
	unknown := func() *node { return p.call(symbol{term: t}, t.Name, p.sort(t.Sort)) }
	var n, exact *node
	switch {
	case t.Op == term.OpLiteral:
		return atom(literal(t), p.sort(t.Sort))
	case len(t.Args) == 0 || t.Op == term.OpApply || t.Op >= term.OpSelect:
	case t.Op == term.OpToFloat && t.Args[0].Sort == term.Real:
		n, exact = p.roundedInteger(t)
	case t.Op == term.OpToFloat:
		return apply("(_ to_fp "+floatFormat(t.Sort)+") RNE", p.sort(t.Sort), p.lower(t.Args[0]))
	case t.Args[0].Sort.Kind == term.KindInt:
		if a, b := p.vector(t.Args[0]), p.vector(t.Args[1]); a != nil && b != nil {
			width := max(a.width(), b.width())
			head := map[term.Op]string{term.OpEq: "=", term.OpLe: "bvsle", term.OpLt: "bvslt"}[t.Op]
			n, exact = apply(head, "Bool", a.at(width), b.at(width)), both(a.exact, b.exact)
		}
	case t.Args[0].Sort == term.Real:
		n, exact = p.comparedAsFloats(t)
	default:
		return p.native(t)
	}
	switch {
	case n == nil:
		return unknown()
	case exact != nil:
		return apply("ite", n.sort, exact, n, unknown())
	}
	return n
}

// vector returns nil for an integer with no known bounds.
func (p *Printer) vector(t *term.Term) *vector {
	v, ok := p.vectors[t]
	if !ok {
		if v = p.encodeVector(t); v == nil {
			v = p.vectorConstant(t)
		}
		remember(p, p.vectors, t, v)
	}
	return v
}

func (p *Printer) vectorConstant(t *term.Term) *vector {
	lo, hi := t.Sort.Lo, t.Sort.Hi
	if limit, ok := p.limits[symbol{role: "at least", term: t}]; ok && (lo == nil || limit.Cmp(*lo) > 0) {
		lo = &limit
	}
	if limit, ok := p.limits[symbol{role: "at most", term: t}]; ok && (hi == nil || limit.Cmp(*hi) < 0) {
		hi = &limit
	}
	if lo == nil || hi == nil {
		return nil
	}
	s := spanOf(*lo, *hi)
	n := p.call(symbol{term: t}, t.Name, vectorSort(s.width()))
	p.assert(both(apply("bvsle", "Bool", bitsOf(*lo, s.width()), n), apply("bvsle", "Bool", n, bitsOf(*hi, s.width()))))
	return &vector{node: n, span: s}
}

func (p *Printer) encodeVector(t *term.Term) *vector {
	switch t.Op {
	case term.OpLiteral:
		return constantVector(t.Num)
	case term.OpIte:
		a, b := p.vector(t.Args[1]), p.vector(t.Args[2])
		if a == nil || b == nil {
			return nil
		}
		cond, s := p.lower(t.Args[0]), spanOf(a.lo, a.hi, b.lo, b.hi)
		v := &vector{node: apply("ite", vectorSort(s.width()), cond, a.at(s.width()), b.at(s.width())), span: s}
		if always := atom("true", "Bool"); a.exact != nil || b.exact != nil {
			v.exact = apply("ite", "Bool", cond, both(always, a.exact), both(always, b.exact))
		}
		return v
	case term.OpFloor:
		return p.floorOfFloat(t.Args[0])
	case term.OpWrap:
		return p.wrapVector(t)
	case term.OpPow2:
		return p.shifted("bvshl", constantVector(term.N(1)), t)
	case term.OpAdd, term.OpMul, term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpBitAnd, term.OpBitOr, term.OpBitXor:
	default:
		return nil
	}
	args := slices.Clone(t.Args)
	if t.Op == term.OpMul && args[0].Op == term.OpPow2 {
		slices.Reverse(args)
	}
	v := p.vector(args[0])
	for _, arg := range args[1:] {
		switch {
		case v == nil:
		case arg.Op == term.OpPow2 && t.Op == term.OpMul:
			v = p.shifted("bvshl", v, arg)
		case arg.Op == term.OpPow2 && t.Op == term.OpDiv:
			v = p.shifted("bvashr", v, arg)
		default:
			v = operate(t.Op, v, p.vector(arg))
		}
	}
	return v
}

// compute applies a vector operator at a width that holds the operands and the result.
func compute(head string, result span, operands ...*vector) *vector {
	width, v := result.width(), &vector{span: result}
	for _, operand := range operands {
		width, v.exact = max(width, operand.width()), both(v.exact, operand.exact)
	}
	if width > maxWidth {
		return nil
	}
	args := make([]*node, len(operands))
	for i, operand := range operands {
		args[i] = operand.at(width)
	}
	v.node = resize(apply(head, vectorSort(width), args...), width, result.width())
	return v
}

func constantVector(n term.Num) *vector {
	s := span{n, n}
	return &vector{node: bitsOf(n, s.width()), span: s}
}

// exponentOf returns k if v is the constant 2^k, and otherwise -1.
func exponentOf(v span) int {
	if k := v.lo.Big().BitLen() - 1; v.lo.Sign() > 0 && v.lo.Cmp(v.hi) == 0 && v.lo.Cmp(term.TwoTo(k)) == 0 {
		return k
	}
	return -1
}

func operate(op term.Op, a, b *vector) *vector {
	if a == nil || b == nil {
		return nil
	}
	whole := signedSpan(max(a.width(), b.width()))
	switch op {
	case term.OpAdd:
		return compute("bvadd", span{a.lo.Add(b.lo), a.hi.Add(b.hi)}, a, b)
	case term.OpMul:
		return compute("bvmul", spanOf(a.lo.Mul(b.lo), a.lo.Mul(b.hi), a.hi.Mul(b.lo), a.hi.Mul(b.hi)), a, b)
	case term.OpBitAnd:
		return compute("bvand", whole, a, b)
	case term.OpBitOr:
		return compute("bvor", whole, a, b)
	case term.OpBitXor:
		return compute("bvxor", whole, a, b)
	}
	return divide(op, a, b)
}

func divide(op term.Op, a, b *vector) *vector {
	size, divisor := spanOf(a.lo.Abs(), a.hi.Abs()).hi, spanOf(b.lo.Abs(), b.hi.Abs()).hi
	remainders := span{term.N(0), divisor}
	var v *vector
	switch k := exponentOf(b.span); {
	case k >= 0 && op == term.OpMod:
		mask := b.lo.Sub(term.N(1))
		return compute("bvand", span{term.N(0), mask}, a, constantVector(mask))
	case k >= 0 && op == term.OpDiv:
		lo, _ := a.lo.DivMod(b.lo)
		hi, _ := a.hi.DivMod(b.lo)
		return compute("bvashr", span{lo, hi}, a, constantVector(term.N(int64(k))))
	case a.lo.Sign() >= 0 && b.lo.Sign() >= 0 && (op == term.OpDiv || op == term.OpQuot):
		v = compute("bvudiv", span{term.N(0), a.hi}, a, b)
	case a.lo.Sign() >= 0 && b.lo.Sign() >= 0:
		v = compute("bvurem", remainders, a, b)
	case op == term.OpQuot:
		v = compute("bvsdiv", span{size.Neg(), size}, a, b)
	case op == term.OpRem:
		v = compute("bvsrem", span{size.Neg(), size}, a, b)
	case op == term.OpMod:
		// bvsmod takes the sign of the divisor, so give it the magnitude.
		width := remainders.width()
		wide := b.at(max(width, b.width()))
		zero := bitsOf(term.N(0), max(width, b.width()))
		magnitude := apply("ite", wide.sort, apply("bvslt", "Bool", wide, zero), apply("bvneg", wide.sort, wide), wide)
		v = compute("bvsmod", remainders, a, &vector{resize(magnitude, max(width, b.width()), width), remainders, b.exact})
	default:
		negated := operate(term.OpMul, divide(term.OpMod, a, b), constantVector(term.N(-1)))
		return operate(term.OpQuot, operate(term.OpAdd, a, negated), b)
	}
	if v != nil && b.lo.Sign() <= 0 && b.hi.Sign() >= 0 {
		v.exact = both(v.exact, apply("distinct", "Bool", b.node, bitsOf(term.N(0), b.width())))
	}
	return v
}

// shifted multiplies or divides v by power, for exponents up to widestShift.
func (p *Printer) shifted(head string, v *vector, power *term.Term) *vector {
	by := p.vector(power.Args[0])
	if by == nil || by.hi.Sign() < 0 {
		return nil
	}
	most := widestShift
	if by.hi.Cmp(term.N(widestShift)) < 0 {
		most = int(by.hi.Big().Int64())
	}
	result := spanOf(v.lo, v.hi, term.N(0))
	if head == "bvshl" {
		result = span{result.lo.Mul(term.TwoTo(most)), result.hi.Mul(term.TwoTo(most))}
	}
	counts := span{term.N(0), term.N(int64(most))}
	width := max(by.width(), counts.width())
	small := apply("bvule", "Bool", by.at(width), bitsOf(counts.hi, width))
	return compute(head, result, v, &vector{by.at(counts.width()), counts, both(by.exact, small)})
}

func (p *Printer) wrapVector(t *term.Term) *vector {
	a, lo := p.vector(t.Args[0]), constantVector(*t.Sort.Lo)
	if s := (span{*t.Sort.Lo, *t.Sort.Hi}); a != nil && s.lo.Cmp(signedSpan(s.width()).lo) == 0 && s.hi.Cmp(signedSpan(s.width()).hi) == 0 {
		return &vector{a.at(s.width()), s, a.exact}
	}
	offset := operate(term.OpAdd, a, constantVector(t.Sort.Lo.Neg()))
	return operate(term.OpAdd, operate(term.OpMod, offset, constantVector(t.Sort.Size())), lo)
}

// signed returns the value of a literal bit vector as two's complement.
func signed(value *big.Int, width int) term.Num {
	if n := term.NumOfBig(value); value.Bit(width-1) == 1 {
		return n.Sub(term.TwoTo(width))
	}
	return term.NumOfBig(value)
}
