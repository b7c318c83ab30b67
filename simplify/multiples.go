package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	// maxFactors bounds the products that multiplying an equation may make.
	maxFactors = 4
	// maxEquations bounds those that one model has multiplied.
	maxEquations = 24
)

// offerMultiples multiplies equations by the factors that turn one of their
// terms into a product of the query. So a linear solver can substitute inside products.
func (s *Search) offerMultiples() {
	products := slices.Concat(s.model.entries[head{op: term.OpMul, sort: term.Int}], s.model.entries[head{op: term.OpMul, sort: term.Real}])
	if len(products) == 0 {
		return
	}
	for _, equation := range s.model.equations[:min(len(s.model.equations), maxEquations)] {
		gap := PolyOf(s.settled(equation.Args[0])).Minus(PolyOf(s.settled(equation.Args[1])))
		for _, product := range products {
			for _, m := range gap.Terms {
				rest := cofactor(product.term, m.Atom)
				if rest == nil || len(gap.Terms) > rowLength {
					continue
				}
				multiple := gap.Times(PolyOf(rest))
				if slices.ContainsFunc(multiple.Terms, func(m Monomial) bool { return len(Factors(m.Atom)) > maxFactors }) {
					continue
				}
				zero := term.Default(gap.Sort)
				if consequence := term.Eq(multiple.Term(), zero); !s.model.strict.of(consequence, nil, nil).is(true) {
					s.offerFact(product.term, consequence, "multiple", product.generation+2, func() *term.Term {
						return term.Implies(term.Eq(gap.Term(), zero), consequence)
					})
				}
			}
		}
	}
}

// settled returns the branch of a conditional that the model takes.
func (s *Search) settled(t *term.Term) *term.Term {
	for t.Op == term.OpIte && s.model.valueOf(t.Args[0]).known {
		t = t.Args[2-s.model.valueOf(t.Args[0]).Sign()]
	}
	return t
}

// cofactor returns the rest of a product that part properly divides, or nil.
func cofactor(product, part *term.Term) *term.Term {
	rest := slices.Clone(Factors(product))
	for _, factor := range Factors(part) {
		i := slices.Index(rest, factor)
		if i < 0 || len(rest) == 1 {
			return nil
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return term.Mul(rest...)
}
