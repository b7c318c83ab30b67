package simplify

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Selector is the symbol that guards every use of a lemma in a query, so that
// a caller can tell which lemmas a proof rests on.
func Selector(lemma *kernel.Lemma) *term.Term { return term.Sym("lemma "+lemma.ID, term.Bool) }

// AssertLemma lets the grounder use a lemma or axiom. Instances of a lemma start at level 2.
func (g *Grounder) AssertLemma(lemma *kernel.Lemma) {
	g.addRule(Selector(lemma), lemma.Formula, lemma.Mode == kernel.Admitted)
}

// IsImmediate reports whether a simplified closed formula follows from one
// unfolding of the definitions. As a lemma, it then says little that a search would not find.
func (c *Context) IsImmediate(formula *term.Term) bool {
	return c.theory.immediate.get(inSet{formula, c.set}, func() bool {
		query := NewContext(c.set, c.theory).Query(root, formula, Effort{Level: 1})
		refutes := c.theory.refutes.Load()
		return query == nil || refutes != nil && !IsNonlinear(term.And(query...)) && (*refutes)(query)
	})
}

func (g *Grounder) addRule(selector, formula *term.Term, isAxiom bool) {
	if !g.cx.set.Has(Instantiate) {
		return
	}
	formula = g.cx.theory.simplify(formula, g.cx.set)
	isMinor := !isAxiom && g.cx.IsImmediate(formula)
	for _, q := range g.addQuantifier(selector, formula, 0) {
		q.isLemma, q.isAxiom, q.isMinor = true, isAxiom, isMinor
	}
}

func (g *Grounder) useLemma(selector, instance *term.Term, generation int) {
	if instance != term.True {
		g.add(selector, 0)
		g.add(term.Implies(selector, instance), generation)
	}
}

// wholeLemmas returns, with their quantifiers, the lemmas that share a function with facts or have none.
func (g *Grounder) wholeLemmas(facts []*term.Term, effort Effort) []*term.Term {
	namesIn := func(ts ...*term.Term) (names []string) {
		for _, application := range term.Collect(term.OpApply, ts...) {
			names = append(names, application.Name)
		}
		return names
	}
	theory := g.cx.theory
	known := namesIn(facts...)
	known = append(known, theory.reachable(known...)...)
	var whole []*term.Term
	// Axioms are few and may chain, while a lemma must bear on the query itself.
	for pending, grew := slices.Clone(effort.Lemmas), true; grew; {
		grew = false
		pending = slices.DeleteFunc(pending, func(lemma *kernel.Lemma) bool {
			formula := theory.simplify(lemma.Formula, g.cx.set)
			names := namesIn(formula)
			if !effort.AllLemmas && len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(known, name) }) {
				return false
			}
			if whole = append(whole, Selector(lemma), term.Implies(Selector(lemma), formula)); lemma.Mode == kernel.Admitted {
				known, grew = append(known, names...), true
			}
			return true
		})
	}
	return whole
}
