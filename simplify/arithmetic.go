package simplify

import "vcgen/kernel/term"

// liftLimit bounds how many nested conditionals a comparison is pushed into.
const liftLimit = 6

// arithmetic returns the normal form of an arithmetic operation, or nil if that is the operation itself.
func (c *Context) arithmetic(op term.Op, args []*term.Term) *term.Term {
	switch op {
	case term.OpAdd:
		sum := Poly{Sort: args[0].Sort.Base()}
		for _, arg := range args {
			sum.include(arg, term.N(1))
		}
		return sum.collected().Term()
	case term.OpMul:
		product := args[0]
		for _, arg := range args[1:] {
			product = multiply(product, arg)
		}
		return product
	case term.OpDiv, term.OpMod:
		return c.euclidean(op, args[0], args[1])
	case term.OpQuot, term.OpRem:
		return c.truncating(op, args[0], args[1])
	case term.OpOver:
		if divisor := args[1]; divisor.IsLiteral() && !divisor.Num.Is(0) {
			return PolyOf(args[0]).Scale(term.N(1).Over(divisor.Num)).Term()
		}
	case term.OpToReal:
		p := PolyOf(args[0])
		widened := Poly{Sort: term.Real, Const: p.Const}
		for _, m := range p.Terms {
			widened.Terms = append(widened.Terms, Monomial{m.Coeff, term.Make(term.OpToReal, m.Atom)})
		}
		return widened.collected().Term()
	case term.OpFloor:
		if args[0].Op == term.OpToReal {
			return args[0].Args[0]
		}
	case term.OpBitAnd, term.OpBitOr, term.OpBitXor:
		return c.bitwise(op, args[0], args[1])
	}
	return nil
}

func multiply(a, b *term.Term) *term.Term {
	p, q := PolyOf(a), PolyOf(b)
	if len(p.Terms)*len(q.Terms) > polyLimit {
		p, q = Poly{Sort: p.Sort, Terms: []Monomial{{term.N(1), a}}}, Poly{Sort: q.Sort, Terms: []Monomial{{term.N(1), b}}}
	}
	return p.Times(q).Term()
}

// compare rewrites a comparison to "form op constant" or its negation, where
// form is primitive. On integers, only == and <= remain.
func (c *Context) compare(op term.Op, a, b *term.Term) *term.Term {
	if a == b && c.set.Has(Environment) {
		return term.BoolLit(op != term.OpLt)
	}
	if !a.Sort.IsNumeric() {
		if c.set.Has(Environment) {
			return c.sameValue(a, b)
		}
		return nil
	}
	if !c.set.Has(Arithmetic) || (a.IsLiteral() && b.IsLiteral()) {
		return c.decideByRange(op, a, b)
	}
	p := Poly{Sort: a.Sort.Base()}
	p.include(a, term.N(1))
	p.include(b, term.N(-1))
	return c.compareWithZero(op, p.collected())
}

func (c *Context) compareWithZero(op term.Op, p Poly) *term.Term {
	if len(p.Terms) == 0 {
		return term.Make(op, term.Number(p.Sort, p.Const), term.Number(p.Sort, term.Num{}))
	}
	form, scale := p.primitive()
	limit, holds := p.Const.Neg().Over(scale), true
	if op != term.OpEq && scale.Sign() < 0 {
		op, holds = term.OpLe+term.OpLt-op, false
	}
	if p.Sort == term.Int {
		switch {
		case op == term.OpLt:
			op, limit = term.OpLe, limit.Ceil().Sub(term.N(1))
		case op == term.OpLe:
			limit = limit.Floor()
		case !limit.IsInt():
			return term.False
		}
	}
	return signed(c.atom(op, form.Term(), term.Number(p.Sort, limit)), holds)
}

// atom finishes the comparison of a primitive form with a constant.
func (c *Context) atom(op term.Op, form, limit *term.Term) *term.Term {
	if value := c.decideByRange(op, form, limit); value != nil {
		return value
	}
	if form.Op == term.OpIte && c.lifting < liftLimit && (form.Args[1].IsLiteral() || form.Args[2].IsLiteral()) {
		c.lifting++
		defer func() { c.lifting-- }()
		return c.Ite(form.Args[0], c.Op(op, form.Args[1], limit), c.Op(op, form.Args[2], limit))
	}
	return term.Make(op, form, limit)
}
