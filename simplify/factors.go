package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// The limits on splitting products of reals: the factors of one, and how many in one query.
const (
	maxSplitFactors  = 3
	maxSplitProducts = 24
)

// byCases splits a product of reals at a factor that is a conditional. A solver that leaves
// products opaque then sees (c ? a*b : a)*d as a*b*d or a*d, with the factors in any order.
func (p *products) byCases(c *Context, t *term.Term) []*term.Term {
	if t.Op != term.OpMul || t.Args[0].IsLiteral() || len(t.Args) > maxSplitFactors || p.split >= maxSplitProducts {
		return nil
	}
	i := slices.IndexFunc(t.Args, isConditional)
	if p.split++; i < 0 {
		return zeroFactors(t)
	}
	choice, rest := t.Args[i], slices.Delete(slices.Clone(t.Args), i, i+1)
	var facts []*term.Term
	for k, when := range []*term.Term{choice.Args[0], term.Not(choice.Args[0])} {
		product := c.Op(term.OpMul, append(slices.Clone(rest), choice.Args[k+1])...)
		facts = append(facts, term.Or(term.Not(when), term.Eq(t, product)))
		if product.Op == term.OpMul && len(product.Args) <= maxSplitFactors && !slices.ContainsFunc(product.Args, isConditional) {
			facts = append(facts, ofPlainProduct(product)...)
		}
	}
	return facts
}

func isConditional(t *term.Term) bool { return t.Op == term.OpIte }

// ofPlainProduct adds that any factor may be the last to be multiplied in.
func ofPlainProduct(t *term.Term) []*term.Term {
	var facts []*term.Term
	for i, factor := range t.Args {
		facts = append(facts, term.Eq(t, term.Mul(factor, term.Mul(slices.Delete(slices.Clone(t.Args), i, i+1)...))))
	}
	return append(facts, zeroFactors(t)...)
}

// zeroFactors says that a product is 0 if a factor is.
func zeroFactors(t *term.Term) []*term.Term {
	var facts []*term.Term
	zero := term.Default(term.Real)
	for _, factor := range t.Args {
		facts = append(facts, term.Or(term.Ne(factor, zero), term.Eq(t, zero)))
	}
	return facts
}
