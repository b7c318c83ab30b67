package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	// A claim is divided if its conditionals choose among at least this many sums, or test a remainder.
	manySums = 4
	// maxSumCases bounds the cases of one claim, and maxPeriod the remainders that are taken one by one.
	maxSumCases, maxPeriod = 128, 8
)

// BySum divides a claim whose conditionals choose among many sums, as the result of an unrolled loop
// with its remainders does. Each case has one choice and known remainders, so few sums have to be related.
// The cases together imply the claim in the current scope. It returns nil for any other claim.
func (c *Context) BySum(claim *term.Term) []*term.Term {
	if !c.set.Has(Split) || !claim.Has(term.OpIte) || !claim.Has(term.OpSum) {
		return nil
	}
	if sums := len(term.Collect(term.OpSum, claim)); sums < 2 || (sums < manySums && testedRemainder(claim) == nil) {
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
	if mod := testedRemainder(claim); mod != nil {
		period, _ := mod.Args[1].Int64()
		for i := range period {
			values = append(values, term.IntLit(i))
		}
		return mod, values
	}
	term.Walker(func(t *term.Term) bool {
		if part == nil && t.Op == term.OpIte && t.IsClosed() && t.Has(term.OpSum) {
			part = firstTest(t.Args[0])
		}
		return part == nil && t.Has(term.OpIte)
	})(claim)
	return part, []*term.Term{term.True, term.False}
}

// testedRemainder returns a remainder by a small number that some conditional in a claim tests, or nil.
func testedRemainder(claim *term.Term) *term.Term {
	for _, choice := range term.Collect(term.OpIte, claim) {
		for _, mod := range term.Collect(term.OpMod, choice.Args[0]) {
			if period, ok := mod.Args[1].Int64(); ok && 1 < period && period <= maxPeriod && mod.IsClosed() {
				return mod
			}
		}
	}
	return nil
}

// withCommonReads returns a claim that implies the given one. In it a read about one element, such as the length of
// row k, is replaced by what a quantified fact suggests that it is for all, and that is claimed too.
// Sums over such reads then match as they are written.
func (c *Context) withCommonReads(claim *term.Term, vars []*term.Term) *term.Term {
	options := cases(claim)
	guards, conclusion := options[:len(options)-1], options[len(options)-1]
	facts := slices.DeleteFunc(c.scope.Facts(), func(fact *term.Term) bool {
		return fact.Op != term.OpForall || !slices.Equal(fact.Args[0].Sort.Keys, []*term.Sort{term.Int})
	})
	var owed []*term.Term
	sums := map[*term.Term]*term.Term{}
	for _, sum := range term.Collect(term.OpSum, conclusion) {
		if !sum.IsClosed() {
			continue
		}
		k, within, element := c.someElement(sum)
		if common, same := c.commonReads(element, facts, c.nearby(k)); common != element {
			sums[sum] = c.Op(term.OpSum, sum.Args[0], sum.Args[1], c.Lambda([]*term.Term{k}, common))
			owed = append(owed, term.Forall([]*term.Term{k}, term.Implies(within, same)))
		}
	}
	conclusion, same := c.commonReads(term.Substitute(conclusion, sums, c.Make), facts, append(c.nearby(term.Zero), vars...))
	return term.Or(append(slices.Clone(guards), term.And(append(owed, same, conclusion)...))...)
}

// nearby returns an index and the next few.
func (c *Context) nearby(first *term.Term) []*term.Term {
	indices := make([]*term.Term, maxPeriod)
	for i := range indices {
		indices[i] = c.Add(first, term.IntLit(int64(i)))
	}
	return indices
}

// commonReads replaces each integer read in t that an instance of a fact equates with something that is the same
// for all instances. It returns the result, and the equations that make it equal to t.
func (c *Context) commonReads(t *term.Term, facts, elements []*term.Term) (common, same *term.Term) {
	same = term.True
	for _, fact := range facts {
		for _, element := range elements {
			if element.Sort.Kind != term.KindInt {
				continue
			}
			for _, equation := range term.Collect(term.OpEq, c.Open(fact.Args[0], element)) {
				if read, value := commonRead(equation, fact); read != nil && term.Contains(t, read) {
					t, same = c.put(t, read, value), term.And(same, equation)
				}
			}
		}
	}
	return t, same
}

// commonRead returns the sides of an equation between a read that is new in an instance of fact and one that is not, or nil.
func commonRead(equation, fact *term.Term) (read, value *term.Term) {
	if !equation.IsClosed() || equation.Args[0].Sort.Kind != term.KindInt {
		return nil, nil
	}
	for _, m := range PolyOf(equation.Args[0]).Minus(PolyOf(equation.Args[1])).Terms {
		value := Solve(equation, m.Atom)
		if value != nil && m.Atom.Op == term.OpSelect && value.Op == term.OpSelect && !m.Atom.Sort.IsRef && !term.Contains(fact, m.Atom) && term.Contains(fact, value) {
			return m.Atom, value
		}
	}
	return nil, nil
}
