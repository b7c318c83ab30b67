package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// cellSplits is how many conditions may be split on within the case of one cell.
const cellSplits = 3

// provesByCell proves a claim about an arbitrary index that is read through
// many stores at constant places. It takes the stores one at a time, which is
// linear, where a solver's search through the same conditional is not.
func (c *Context) provesByCell(claim *term.Term) bool {
	defer c.Enter(c.scope)
	options := cases(claim)
	conclusion := options[len(options)-1]
	chain := firstConditional(conclusion)
	if chain == nil || !isAtConstant(chain) {
		return false
	}
	for _, guard := range options[:len(options)-1] {
		c.Branch(term.Not(guard))
	}
	with := func(value *term.Term) *term.Term {
		return term.Substitute(conclusion, map[*term.Term]*term.Term{chain: value}, term.Rebuild)
	}
	rest := chain
	for ; isAtConstant(rest) && !c.scope.dead; rest = rest.Args[2] {
		before := c.scope
		if c.Assume(rest.Args[0]) && !c.provesByCases(with(rest.Args[1]), cellSplits) {
			return false
		}
		c.Enter(before)
		c.Assume(term.Not(rest.Args[0]))
	}
	index := chain.Args[0].Args[0]
	if r := c.Range(index); r.within(r.Lo, r.Lo) {
		c.Assume(term.Eq(index, term.Number(index.Sort, r.Lo)))
	}
	return c.scope.dead || c.provesByCell(with(rest)) || c.provesByCases(with(rest), cellSplits)
}

func isAtConstant(t *term.Term) bool {
	return t.Op == term.OpIte && t.Args[0].Op == term.OpEq && t.Args[0].Args[0].Op == term.OpSym && t.Args[0].Args[1].IsLiteral()
}

// firstConditional returns a conditional in t that is inside no other and under no binder, or nil.
func firstConditional(t *term.Term) *term.Term {
	if t.Op == term.OpIte {
		return t
	}
	i := slices.IndexFunc(t.Args, func(arg *term.Term) bool { return arg.Has(term.OpIte) && arg.Sort.Kind != term.KindMap })
	if i < 0 {
		return nil
	}
	return firstConditional(t.Args[i])
}

func (c *Context) provesByCases(claim *term.Term, splits int) bool {
	claim = c.Simplify(claim)
	budget := proofBudget
	if c.proves(claim, &budget) {
		return true
	}
	choice := firstConditional(claim)
	if choice == nil || splits == 0 {
		return false
	}
	start := c.scope
	defer c.Enter(start)
	return !slices.ContainsFunc([]*term.Term{choice.Args[0], term.Not(choice.Args[0])}, func(cond *term.Term) bool {
		c.Enter(start)
		return c.Branch(cond) && !c.provesByCases(claim, splits-1)
	})
}
