package simplify

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Effort says how much of a goal's context a query carries.
type Effort struct {
	// Level is the highest generation of an instance or an unfolding.
	Level int
	// Recent, if not 0, keeps only that many of the latest facts. The ranges of
	// the rest are still stated, so a goal in long code costs no more than one in short.
	Recent int
	// Slice drops the facts that share no symbol with the goal, directly or not.
	// That loses a proof only where the path is infeasible.
	Slice bool
	// Quantified keeps the quantifiers beside their instances.
	Quantified bool
	// Lemmas may be assumed. A query that uses one has its [Selector] among the formulas.
	Lemmas []*kernel.Lemma
	// AllLemmas makes a quantified query hold even those that have no bearing on the rest.
	AllLemmas bool
	// BareProducts leaves out the linear lemmas about products, for a solver that can multiply.
	BareProducts bool
	// Stop, if not nil, is asked now and then whether to make do with the instances so far.
	Stop func() bool
}

// Query returns formulas that are unsatisfiable only if claim holds in scope.
// It returns nil if the rules alone show that.
func (c *Context) Query(scope *Scope, claim *term.Term, effort Effort) []*term.Term {
	defer c.Enter(c.scope)
	g := c.ground(scope, claim, effort)
	if g == nil {
		return nil
	}
	query := g.Saturate()
	if g.known[term.False] {
		return nil
	}
	if effort.Quantified || !c.set.Has(Instantiate) {
		query = append(query, g.wholeLemmas(query, effort)...)
		return append(append(query, g.axioms(query)...), term.True)
	}
	for i, fact := range query {
		query[i] = g.Weaken(fact)
	}
	return append(query, term.True)
}

// ground returns a grounder that has the facts of scope and the denial of claim, or nil if the rules prove it.
func (c *Context) ground(scope *Scope, claim *term.Term, effort Effort) *Grounder {
	c.Enter(scope)
	// The walk costs no more than a query that has all the facts, or all the joins in its claim.
	if c.Proves(claim) || (effort.Recent == 0 || claim.Has(term.OpIte)) && c.Descends(claim) {
		return nil
	}
	witnesses := c.deny(claim)
	if c.scope.dead {
		return nil
	}
	oldest := root
	if c.set.Has(Slice) && effort.Recent > 0 && scope.depth > effort.Recent {
		oldest = scope.ancestorAt(scope.depth - effort.Recent)
	}
	facts, denial := scope.FactsSince(oldest), c.scope.FactsSince(scope)
	if c.set.Has(Slice) && effort.Slice {
		facts = linkedFacts(facts, denial)
	}
	facts = append(facts, denial...)
	if oldest != root || len(facts) > 0 && term.And(facts...).Has(term.OpIte) {
		facts = append(facts, c.rangeHints(facts, oldest != root)...)
	}
	g := c.NewGrounder(effort.Level)
	g.denial, g.stop = denial, effort.Stop
	g.relatesProducts = g.relatesProducts && !effort.BareProducts
	g.Witnesses(1, witnesses...)
	for _, fact := range facts {
		g.Assert(fact)
	}
	for _, lemma := range effort.Lemmas {
		g.AssertLemma(lemma)
	}
	return g
}

// deny assumes that claim is false, and returns the skolem constants of its universal quantifiers.
func (c *Context) deny(claim *term.Term) (witnesses []*term.Term) {
	options := cases(claim)
	switch {
	case !c.set.Has(Instantiate):
	case len(options) > 1:
		for _, option := range options {
			// The guards before it may be what turns a strided index back into a pair.
			if option.Has(term.OpDiv) && IsNonlinear(option) {
				option = c.Simplify(option)
			}
			witnesses = append(witnesses, c.deny(option)...)
		}
		return witnesses
	case claim.Op == term.OpForall:
		witnesses = c.Skolems(claim.Args[0].Sort)
		return append(witnesses, c.deny(c.Open(claim.Args[0], witnesses...))...)
	}
	for _, part := range operandsOf(term.OpAnd, term.Not(claim)) {
		c.Branch(part)
	}
	return nil
}

// rangeHints states the ranges that were carried through joins, which a solver
// would find only by trying every path, and with all, those of the other terms too.
func (c *Context) rangeHints(facts []*term.Term, all bool) []*term.Term {
	var hints []*term.Term
	walk := term.Walker(func(t *term.Term) bool {
		if known := c.scope.about.Get(t); known != nil && t.Sort.IsNumeric() && (all || t.Op == term.OpIte) {
			if known.bounds.HasLo {
				hints = append(hints, term.Le(term.Number(t.Sort, known.bounds.Lo), t))
			}
			if known.bounds.HasHi {
				hints = append(hints, term.Le(t, term.Number(t.Sort, known.bounds.Hi)))
			}
		}
		return all || t.Has(term.OpIte)
	})
	for _, fact := range facts {
		walk(fact)
	}
	return hints
}
