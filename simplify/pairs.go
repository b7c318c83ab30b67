package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// cofactorLimit bounds the multiples of one stride that are compared with each other.
const cofactorLimit = 14

// products finds the strides in a query, and states in linear arithmetic what
// makes r + c*stride a pair: a larger c gives a product that is larger by at
// least the stride. With 0 <= r < stride a solver then derives both that the
// index is injective and that it is in bounds, while each product stays an
// opaque value. No pair form is ever assumed, so flat indices can share an array.
type products struct {
	strides []*stride
	index   map[*term.Term]*stride
	split   int // how many products of reals have been split by cases
}

type stride struct {
	factor    *term.Term
	cofactors []Poly
	compared  int
}

// meet notes the products in a ground term, and returns the facts that define it.
func (p *products) meet(c *Context, t *term.Term) []*term.Term {
	if t.Sort.Kind != term.KindInt {
		return p.byCases(c, t)
	}
	switch {
	case t.Op == term.OpAdd && t.Has(term.OpMul):
		p.note(c, PolyOf(t))
	case t.Op == term.OpMul && !t.Args[0].IsLiteral():
		p.note(c, PolyOf(t))
		return productBounds(c, t)
	case isExactQuotient(t):
		return []*term.Term{term.Eq(t.Args[0], term.Mul(t.Args[1], t))}
	case (t.Op == term.OpDiv || t.Op == term.OpMod) && !t.Args[1].IsLiteral():
		a, b := t.Args[0], t.Args[1]
		quotient, remainder := term.Make(term.OpDiv, a, b), term.Make(term.OpMod, a, b)
		return []*term.Term{
			term.Or(term.Eq(b, term.Zero), term.And(term.Eq(a, term.Add(multiply(quotient, b), remainder)), term.Le(term.Zero, remainder))),
			term.Or(term.Le(b, term.Zero), term.Lt(remainder, b)),
			term.Or(term.Le(term.Zero, b), term.Lt(remainder, term.Neg(b))),
		}
	}
	return nil
}

// stridedRange bounds a polynomial as stride*column + row. Multiplying out (n - 1 - j)*lda hides that it is not negative.
func (c *Context) stridedRange(p Poly, depth int) Interval {
	var r Interval
	i := slices.IndexFunc(p.Terms, func(m Monomial) bool { return m.Atom.Op == term.OpMul })
	if i < 0 || depth <= 0 || p.Sort != term.Int || len(p.Terms) < 2 || len(p.Terms) > rowLength {
		return r
	}
	for _, stride := range Factors(p.Terms[i].Atom) {
		if column, row := p.DivideBy(stride); len(column.Terms) > 1 || len(column.Terms) == 1 && !column.Const.Is(0) {
			r, _ = r.meet(c.polyRange(column, depth-1).times(c.rangeOf(stride, depth-1)).plus(c.polyRange(row, depth-1)))
		}
	}
	return r
}

// productBounds gives the range of a product, which a linear solver cannot work out.
func productBounds(c *Context, t *term.Term) []*term.Term {
	var facts []*term.Term
	if r := c.Range(t); r.HasLo && r.HasHi {
		facts = append(facts, term.Between(term.Number(term.Int, r.Lo), t, term.Number(term.Int, r.Hi)))
	}
	return facts
}

func (p *products) note(c *Context, sum Poly) {
	for _, m := range sum.Terms {
		factors := Factors(m.Atom)
		if len(factors) == 1 {
			continue
		}
		for _, factor := range factors {
			cofactor, _ := sum.DivideBy(factor)
			if len(cofactor.Terms) == 0 { // products are in normal form only under Arithmetic
				continue
			}
			form, _ := cofactor.primitive()
			p.strideOf(factor).add(form)
			// The stride may itself be a difference, as a number of rows is, which multiplying out has hidden.
			for _, width := range []Poly{form, form.Scale(term.N(-1))} {
				if len(width.Terms) == 2 && c.polyRange(width, 1).isNonNegative() {
					p.strideOf(width.Term()).add(PolyOf(factor))
				}
			}
		}
	}
}

func (p *products) strideOf(factor *term.Term) *stride {
	if p.index[factor] == nil {
		if p.index == nil {
			p.index = map[*term.Term]*stride{}
		}
		p.index[factor] = &stride{factor: factor, cofactors: []Poly{{Sort: term.Int}}, compared: 1}
		p.strides = append(p.strides, p.index[factor])
	}
	return p.index[factor]
}

func (s *stride) add(cofactor Poly) {
	same := func(old Poly) bool { return old.Minus(cofactor).IsZero() }
	if len(s.cofactors) < cofactorLimit && !slices.ContainsFunc(s.cofactors, same) {
		s.cofactors = append(s.cofactors, cofactor)
	}
}

// lemmas returns the facts about the pairs of multiples that no earlier call has covered.
func (p *products) lemmas() []*term.Term {
	var facts []*term.Term
	for _, s := range p.strides {
		if s.factor.Op == term.OpAdd && len(s.cofactors) < 3 {
			continue
		}
		for ; s.compared < len(s.cofactors); s.compared++ {
			for _, other := range s.cofactors[:s.compared] {
				facts = append(facts, s.monotone(s.cofactors[s.compared].Minus(other))...)
			}
			facts = append(facts, s.commuted(s.cofactors[s.compared])...)
		}
	}
	return facts
}

// monotone places gap*factor, given the signs of the two.
func (s *stride) monotone(gap Poly) []*term.Term {
	if len(gap.Terms) > rowLength {
		return nil
	}
	factor, d, product := s.factor, gap.Term(), gap.Times(PolyOf(s.factor)).Term()
	minusOne, negative := term.IntLit(-1), term.Lt(factor, term.Zero)
	return []*term.Term{
		term.Or(term.Ne(d, term.Zero), term.Eq(product, term.Zero)),
		term.Or(negative, term.Le(d, term.Zero), term.Le(factor, product)),
		term.Or(negative, term.Lt(term.One, d), term.Le(product, factor)),
		term.Or(negative, term.Le(term.Zero, d), term.Le(product, term.Neg(factor))),
		term.Or(negative, term.Lt(d, minusOne), term.Le(term.Neg(factor), product)),
	}
}

// commuted lets congruence relate two products whose equal factors are sorted differently.
func (s *stride) commuted(cofactor Poly) []*term.Term {
	if s.factor.Op == term.OpAdd || len(cofactor.Terms) != 1 || len(Factors(cofactor.Terms[0].Atom)) != 1 || term.Compare(s.factor, cofactor.Terms[0].Atom) >= 0 {
		return nil
	}
	other := cofactor.Terms[0].Atom
	return []*term.Term{term.Eq(term.Mul(s.factor, other), term.Mul(other, s.factor))}
}
