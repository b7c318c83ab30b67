package simplify

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// signsOf returns simple facts about an application of a recursive function or an
// inductive predicate. Each is guessed and then proved by induction, once for the function.
func (c *Context) signsOf(application *term.Term) *term.Term {
	f := c.theory.prog.Function(application.Name)
	known := c.theory.signs.get(f, func() *term.Term { return NewContext(All, c.theory).proveSigns(f) })
	return c.at(known, f, application.Args)
}

func (c *Context) proveSigns(f *kernel.Function) *term.Term {
	params := parameters(f)
	general := term.Apply(f.Name, f.Result, params...)
	var proved []*term.Term
	keep := func(claim, step *term.Term) {
		query := c.Fork().Query(root, step, Effort{Level: 1})
		if refutes := c.theory.refutes.Load(); query == nil || refutes != nil && (*refutes)(query) {
			proved = append(proved, claim)
		}
	}
	if c.theory.inductiveOf(general) != nil {
		for _, param := range params {
			if param.Sort == term.Int {
				natural := term.Le(term.Zero, param)
				keep(term.Implies(general, natural), c.byRules(f, general, params, natural))
			}
		}
		return term.And(proved...)
	}
	r := c.theory.recursionOf(f.Name)
	if r == nil || r.needsRanges || len(r.measures) != 1 || !f.Result.IsNumeric() {
		return term.True
	}
	claims := []*term.Term{term.Le(term.Default(f.Result.Base()), general), term.Lt(term.Default(f.Result.Base()), general)}
	var naturals []*term.Term
	for _, param := range params {
		if param.Sort == term.Int {
			naturals = append(naturals, term.Le(term.Zero, param))
		}
	}
	claims = append(claims, term.Implies(term.And(naturals...), claims[0]), term.Implies(term.And(naturals...), claims[1]))
	if f.Result.Kind == term.KindInt {
		claims = append(claims, term.Or(term.Le(general, term.Zero), term.Le(general, term.Add(r.measures[f.Name], term.One))))
	}
	calls, _ := c.callsWithin([]string{f.Name})
	for _, claim := range claims {
		// The recursion ends, so the claim may be assumed of each call where that is made.
		var hypotheses []*term.Term
		for _, one := range calls {
			hypotheses = append(hypotheses, c.Implies(c.And(one.guards...), c.at(c.Simplify(claim), f, one.term.Args)))
		}
		keep(claim, c.Implies(c.And(hypotheses...), c.Simplify(claim)))
	}
	return term.And(proved...)
}
