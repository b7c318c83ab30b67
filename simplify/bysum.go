package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	// A claim is divided if its conditionals choose among at least this many sums.
	manySums = 4
	// maxSumCases bounds the cases of one claim, and maxPeriod the remainders that are taken one by one.
	maxSumCases, maxPeriod = 128, 8
)

// BySum divides a claim whose conditionals choose among many sums, as the result of an unrolled loop
// with its remainders does. Each case has one choice and known remainders, so few sums have to be related.
// The cases together imply the claim in the current scope. It returns nil for any other claim.
func (c *Context) BySum(claim *term.Term) []*term.Term {
	if !c.set.Has(Split) || !claim.Has(term.OpIte) || len(term.Collect(term.OpSum, claim)) < manySums {
		return nil
	}
	defer c.Enter(c.scope)
	var vars []*term.Term
	if claim.Op == term.OpForall {
		vars = c.Skolems(claim.Args[0].Sort)
		claim = c.Open(claim.Args[0], vars...)
	}
	var found []*term.Term
	var divide func(claim *term.Term, exceptions []*term.Term)
	divide = func(claim *term.Term, exceptions []*term.Term) {
		part, values := partToFix(claim)
		if part == nil || len(exceptions) > maxSumCases {
			found = append(found, term.Forall(vars, term.Or(append(slices.Clone(exceptions), c.withCommonReads(claim, vars))...)))
			return
		}
		outer := c.scope
		for _, value := range values {
			if c.Enter(outer); len(found) <= maxSumCases && c.Branch(c.Eq(part, value)) {
				if rest := c.Simplify(c.put(claim, part, value)); rest != term.True {
					divide(rest, append(slices.Clone(exceptions), term.Ne(part, value)))
				}
			}
		}
	}
	if divide(claim, nil); len(found) < 2 || len(found) > maxSumCases {
		return nil
	}
	return found
}

// partToFix returns a remainder that a conditional tests, or else a test that chooses a sum, with all its values. Failing both it returns nil.
func partToFix(claim *term.Term) (part *term.Term, values []*term.Term) {
	for _, choice := range term.Collect(term.OpIte, claim) {
		for _, mod := range term.Collect(term.OpMod, choice.Args[0]) {
			if period, ok := mod.Args[1].Int64(); ok && 1 < period && period <= maxPeriod && mod.IsClosed() {
				for i := range period {
					values = append(values, term.IntLit(i))
				}
				return mod, values
			}
		}
	}
	term.Walker(func(t *term.Term) bool {
		if part == nil && t.Op == term.OpIte && t.IsClosed() && t.Has(term.OpSum) {
			part = firstTest(t.Args[0])
		}
		return part == nil && t.Has(term.OpIte)
	})(claim)
	return part, []*term.Term{term.True, term.False}
}

// withCommonReads returns an equivalent claim in which a read about one element, such as the length of row k,
// is replaced by what a quantified fact says that it is for all. Sums over such reads then match as they are written.
func (c *Context) withCommonReads(claim *term.Term, vars []*term.Term) *term.Term {
	defer c.Enter(c.scope)
	options := cases(claim)
	guards, conclusion := options[:len(options)-1], options[len(options)-1]
	facts := c.scope.Facts()
	for _, guard := range guards {
		c.Assume(term.Not(guard))
	}
	elements := slices.Clone(vars)
	for i := range int64(maxPeriod) {
		elements = append(elements, term.IntLit(i))
	}
	for _, fact := range facts {
		for _, element := range elements {
			if fact.Op == term.OpForall && len(fact.Args[0].Sort.Keys) == 1 && element.Sort == fact.Args[0].Sort.Keys[0] {
				conclusion = term.Substitute(conclusion, c.readsFixedBy(fact, element), c.Make)
			}
		}
	}
	return term.Or(append(slices.Clone(guards), conclusion)...)
}

// readsFixedBy returns the integer reads that an instance of a quantified fact equates with something that is the same for all instances.
func (c *Context) readsFixedBy(fact, element *term.Term) map[*term.Term]*term.Term {
	options := cases(c.Open(fact.Args[0], element))
	with := map[*term.Term]*term.Term{}
	if slices.ContainsFunc(options[:len(options)-1], func(guard *term.Term) bool { return !c.Proves(term.Not(guard)) }) {
		return with
	}
	for _, equation := range operandsOf(term.OpAnd, options[len(options)-1]) {
		if equation.Op != term.OpEq || equation.Args[0].Sort.Kind != term.KindInt {
			continue
		}
		for _, m := range PolyOf(equation.Args[0]).Minus(PolyOf(equation.Args[1])).Terms {
			if value := Solve(equation, m.Atom); value != nil && m.Atom.Op == term.OpSelect && !term.Contains(fact, m.Atom) && term.Contains(fact, value) {
				with[m.Atom] = value
			}
		}
	}
	return with
}
