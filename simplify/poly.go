package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// Poly is a sum of monomials in a fixed order, plus a constant.
type Poly struct {
	Sort  *term.Sort // term.Int or term.Real
	Terms []Monomial
	Const term.Num
}

// Monomial is a non-zero multiple of an atom, which may be a product of other terms.
type Monomial struct {
	Coeff term.Num
	Atom  *term.Term
}

// polyLimit is the length past which a sum is an atom. A running total of n
// values would otherwise make n sums of average length n/2.
const polyLimit = 48

// PolyOf views a numeric term as a polynomial.
func PolyOf(t *term.Term) Poly {
	p := Poly{Sort: t.Sort.Base()}
	p.include(t, term.N(1))
	return p.collected()
}

func (p *Poly) include(t *term.Term, scale term.Num) {
	summands := []*term.Term{t}
	if t.Op == term.OpAdd && len(t.Args) <= polyLimit {
		summands = t.Args
	}
	p.Terms = slices.Grow(p.Terms, len(summands))
	for _, s := range summands {
		switch {
		case s.IsLiteral():
			p.Const = p.Const.Add(s.Num.Mul(scale))
		case s.Op == term.OpMul && len(s.Args) == 2 && s.Args[0].IsLiteral():
			p.Terms = append(p.Terms, Monomial{s.Args[0].Num.Mul(scale), s.Args[1]})
		default:
			p.Terms = append(p.Terms, Monomial{scale, s})
		}
	}
}

// collected sorts the monomials in place and adds up those with one atom.
func (p Poly) collected() Poly {
	if len(p.Terms) > 1 {
		slices.SortFunc(p.Terms, func(a, b Monomial) int { return term.Compare(a.Atom, b.Atom) })
	}
	kept := p.Terms[:0]
	for _, m := range p.Terms {
		if last := len(kept) - 1; last >= 0 && kept[last].Atom == m.Atom {
			m.Coeff, kept = m.Coeff.Add(kept[last].Coeff), kept[:last]
		}
		if !m.Coeff.Is(0) {
			kept = append(kept, m)
		}
	}
	p.Terms = kept
	return p
}

// Plus returns p + q.
func (p Poly) Plus(q Poly) Poly {
	return Poly{p.Sort, slices.Concat(p.Terms, q.Terms), p.Const.Add(q.Const)}.collected()
}

// Minus returns p - q.
func (p Poly) Minus(q Poly) Poly { return p.Plus(q.Scale(term.N(-1))) }

// Scale returns k * p. An integer polynomial may become a term only if its coefficients stay whole.
func (p Poly) Scale(k term.Num) Poly {
	if k.Is(1) {
		return p
	}
	scaled := Poly{Sort: p.Sort, Const: p.Const.Mul(k)}
	if !k.Is(0) {
		scaled.Terms = make([]Monomial, len(p.Terms))
		for i, m := range p.Terms {
			scaled.Terms[i] = Monomial{m.Coeff.Mul(k), m.Atom}
		}
	}
	return scaled
}

// Times returns p * q, multiplied out.
func (p Poly) Times(q Poly) Poly {
	product := Poly{p.Sort, slices.Concat(p.Scale(q.Const).Terms, q.Scale(p.Const).Terms), p.Const.Mul(q.Const)}
	for _, a := range p.Terms {
		for _, b := range q.Terms {
			factors := slices.Concat(Factors(a.Atom), Factors(b.Atom))
			slices.SortFunc(factors, term.Compare)
			product.Terms = append(product.Terms, Monomial{a.Coeff.Mul(b.Coeff), term.Make(term.OpMul, factors...)})
		}
	}
	return product.collected()
}

// Factors returns the terms whose product is the atom of a monomial.
func Factors(atom *term.Term) []*term.Term {
	if atom.Op == term.OpMul && len(atom.Args) <= flattenLimit {
		return atom.Args
	}
	return []*term.Term{atom}
}

// DivideBy returns q and r with p = q*factor + r, where no monomial of r has that factor.
func (p Poly) DivideBy(factor *term.Term) (quotient, rest Poly) {
	quotient, rest = Poly{Sort: p.Sort}, Poly{Sort: p.Sort, Const: p.Const}
	for _, m := range p.Terms {
		factors := Factors(m.Atom)
		if i := slices.Index(factors, factor); i < 0 {
			rest.Terms = append(rest.Terms, m)
		} else if len(factors) == 1 {
			quotient.Const = m.Coeff
		} else {
			quotient.include(term.Mul(slices.Concat(factors[:i], factors[i+1:])...), m.Coeff)
		}
	}
	return quotient.collected(), rest
}

// DivideByNumber returns q and r with p = q*k + r, where q has the monomials
// whose coefficients k divides, and the constant of r is a Euclidean remainder.
func (p Poly) DivideByNumber(k term.Num) (quotient, rest Poly) {
	quotient, rest = Poly{Sort: p.Sort}, Poly{Sort: p.Sort}
	quotient.Const, rest.Const = p.Const.DivMod(k)
	for _, m := range p.Terms {
		if whole, left := m.Coeff.DivMod(k); left.Is(0) {
			quotient.Terms = append(quotient.Terms, Monomial{whole, m.Atom})
		} else {
			rest.Terms = append(rest.Terms, m)
		}
	}
	return quotient, rest
}

// Coeff returns the coefficient of an atom.
func (p Poly) Coeff(atom *term.Term) term.Num {
	for _, m := range p.Terms {
		if m.Atom == atom {
			return m.Coeff
		}
	}
	return term.Num{}
}

// IsZero reports whether p is the constant 0.
func (p Poly) IsZero() bool { return len(p.Terms) == 0 && p.Const.Is(0) }

// primitive writes the part of p that is not constant, of which there must be
// some, as scale*form. All multiples of a polynomial get the same form.
func (p Poly) primitive() (form Poly, scale term.Num) {
	scale = p.Terms[0].Coeff
	if p.Sort == term.Int {
		for _, m := range p.Terms[1:] {
			scale = scale.GCD(m.Coeff)
		}
		if scale.Sign() != p.Terms[0].Coeff.Sign() {
			scale = scale.Neg()
		}
	}
	form = Poly{Sort: p.Sort, Terms: p.Terms}
	if !scale.Is(1) {
		form.Terms = make([]Monomial, len(p.Terms))
		for i, m := range p.Terms {
			form.Terms[i] = Monomial{m.Coeff.Over(scale), m.Atom}
		}
	}
	return form, scale
}

// Term returns p in normal form.
func (p Poly) Term() *term.Term {
	summands := make([]*term.Term, 0, len(p.Terms)+1)
	for _, m := range p.Terms {
		if m.Coeff.Is(1) {
			summands = append(summands, m.Atom)
		} else {
			summands = append(summands, term.Make(term.OpMul, term.Number(p.Sort, m.Coeff), m.Atom))
		}
	}
	if !p.Const.Is(0) || len(summands) == 0 {
		summands = append(summands, term.Number(p.Sort, p.Const))
	}
	if len(summands) == 1 {
		return summands[0]
	}
	return term.Make(term.OpAdd, summands...)
}
