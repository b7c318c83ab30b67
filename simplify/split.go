package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const splitDepth = 6

// Split returns formulas whose conjunction is claim. It splits below
// implications and quantifiers too, and leaves out the parts that are true.
func (c *Context) Split(claim *term.Term) []*term.Term {
	parts := []*term.Term{claim}
	if c.set.Has(Split) {
		parts = c.split(claim, splitDepth)
	}
	return slices.DeleteFunc(parts, func(part *term.Term) bool { return part == term.True })
}

func (c *Context) split(claim *term.Term, depth int) []*term.Term {
	// Outside every scope, or a hypothesis that is rebuilt would be known, and so vanish.
	defer c.Enter(c.scope)
	c.Enter(root)
	each := func(parts []*term.Term, around func(*term.Term) *term.Term) []*term.Term {
		var all []*term.Term
		for _, part := range parts {
			for _, piece := range c.split(part, depth-1) {
				all = append(all, around(piece))
			}
		}
		return all
	}
	itself := func(t *term.Term) *term.Term { return t }
	conjuncts, options := operandsOf(term.OpAnd, claim), cases(claim)
	switch {
	case depth == 0:
	case len(conjuncts) > 1:
		return each(conjuncts, itself)
	case claim.Op == term.OpImplies:
		return each(claim.Args[1:], func(t *term.Term) *term.Term { return term.Implies(claim.Args[0], t) })
	case len(options) > 1:
		// Only the conclusion is split: splitting every case would multiply them.
		last := len(options) - 1
		return each(options[last:], func(t *term.Term) *term.Term { return c.Or(append(slices.Clone(options[:last]), t)...) })
	case claim.Op == term.OpForall:
		lambda := claim.Args[0]
		return each(lambda.Args, func(t *term.Term) *term.Term { return c.Op(term.OpForall, term.Bind(lambda.Sort.Keys, t)) })
	case claim.Op == term.OpEq && claim.Args[0].Sort == term.Bool && claim.Has(term.OpForall, term.OpExists):
		return each([]*term.Term{c.Implies(claim.Args[0], claim.Args[1]), c.Implies(claim.Args[1], claim.Args[0])}, itself)
	case claim.Op == term.OpIte && claim.Has(term.OpForall, term.OpExists):
		return each([]*term.Term{c.Implies(claim.Args[0], claim.Args[1]), c.Or(claim.Args[0], claim.Args[2])}, itself)
	}
	return []*term.Term{claim}
}
