package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

const (
	maxDegree   = 5  // of a polynomial that is summed in closed form
	maxCuts     = 3  // the most conditions that one sum is divided at
	maxUnrolled = 32 // the most steps that a sum may take at once
)

// span is the integers from lo up to, but not including, end. lo is at most end.
type span struct{ lo, end *term.Term }

// Series returns the sum of body over the symbol k, from lo up to but not
// including end, which must be at least lo. A piecewise polynomial gets its
// closed form, and a body that takes several steps at once is rolled up again.
func (c *Context) Series(k, lo, end, body *term.Term) *term.Term {
	over := span{lo, end}
	if total := c.closedSum(k, over, body, maxCuts); total != nil {
		return total
	}
	if step, single := c.rolledUp(k, body); single != nil {
		return c.sumOver(k, span{c.Mul(step, lo), c.Mul(step, end)}, single)
	}
	return c.sumOver(k, over, body)
}

func (c *Context) sumOver(k *term.Term, over span, body *term.Term) *term.Term {
	return term.Make(term.OpSum, over.lo, c.Sub(over.end, term.One), c.Lambda([]*term.Term{k}, body))
}

// put returns t with value in place of a part of it.
func (c *Context) put(t, part, value *term.Term) *term.Term {
	return term.Substitute(t, map[*term.Term]*term.Term{part: value}, c.Make)
}

// times multiplies an integer or a real by an integer.
func (c *Context) times(count, t *term.Term) *term.Term {
	if t.Sort.Kind == term.KindReal {
		count = c.Op(term.OpToReal, count)
	}
	return c.Mul(count, t)
}

// closedSum returns a sum with no fold in place of it, or nil.
func (c *Context) closedSum(k *term.Term, over span, body *term.Term, cuts int) *term.Term {
	if !term.Contains(body, k) {
		return c.times(c.Sub(over.end, over.lo), body)
	}
	if coefficients := powersOf(k, body); coefficients != nil {
		return c.sumOfPowers(coefficients, over)
	}
	choice := firstConditional(body)
	if choice == nil || cuts == 0 {
		return nil
	}
	test := firstTest(choice.Args[0])
	for firstConditional(test) != nil {
		test = firstTest(firstConditional(test).Args[0])
	}
	sum := func(over span, value *term.Term) *term.Term {
		defer c.Enter(c.scope)
		if !term.Contains(test, k) {
			c.Branch(c.Eq(test, value))
		}
		return c.closedSum(k, over, c.put(body, test, value), cuts-1)
	}
	below, isThreshold := c.threshold(k, test)
	switch {
	case isThreshold && c.Sub(below.end, over.lo) == term.One:
		// Only the first element is special, and often it turns out not to be.
		if rest := sum(over, term.Not(below.value)); rest != nil {
			extra := c.put(c.Sub(body, c.put(body, test, term.Not(below.value))), k, over.lo)
			return c.Add(rest, c.Ite(c.Lt(over.lo, over.end), extra, term.Default(extra.Sort.Base())))
		}
	case isThreshold:
		// Each case is a polynomial, where a clamped bound would make products of conditionals.
		early, late := below.value, term.Not(below.value)
		if first, second := sum(span{over.lo, below.end}, early), sum(span{below.end, over.end}, late); first != nil && second != nil {
			if allEarly, allLate := sum(over, early), sum(over, late); allEarly != nil && allLate != nil {
				return c.Ite(c.Le(over.end, below.end), allEarly, c.Ite(c.Le(below.end, over.lo), allLate, c.Add(first, second)))
			}
		}
	case !term.Contains(test, k):
		if with, without := sum(over, term.True), sum(over, term.False); with != nil && without != nil {
			return c.Ite(test, with, without)
		}
	default:
		extra := c.Sub(c.put(body, test, term.True), c.put(body, test, term.False))
		if added, without := c.sumWhere(k, over, test, extra), sum(over, term.False); added != nil && without != nil {
			return c.Add(without, added)
		}
	}
	return nil
}

// firstTest returns an operand of a formula that is no connective.
func firstTest(formula *term.Term) *term.Term {
	for formula.Op == term.OpNot || formula.Op == term.OpAnd || formula.Op == term.OpOr {
		formula = formula.Args[0]
	}
	return formula
}

// prefix says that a test has one value for each index before end, and the other from there on.
type prefix struct{ end, value *term.Term }

func (c *Context) threshold(k, test *term.Term) (prefix, bool) {
	if test.Op != term.OpLe || test.Args[0].Sort.Kind != term.KindInt {
		return prefix{}, false
	}
	tight := Solve(test, k)
	switch {
	case tight == nil:
		return prefix{}, false
	case PolyOf(test.Args[0]).Minus(PolyOf(test.Args[1])).Coeff(k).Sign() > 0:
		return prefix{c.Add(tight, term.One), term.True}, true
	}
	return prefix{tight, term.False}, true
}

func (c *Context) lesser(a, b *term.Term) *term.Term {
	if below := c.Le(a, b); !c.Proves(below) {
		if c.Proves(c.Le(b, a)) {
			return b
		}
		return c.Ite(below, a, b)
	}
	return a
}

func (c *Context) greater(a, b *term.Term) *term.Term {
	switch least := c.lesser(a, b); least {
	case a:
		return b
	case b:
		return a
	}
	return c.Ite(c.Le(a, b), b, a)
}

// Clamp returns the greater of floor and the least of some integers.
func (c *Context) Clamp(floor *term.Term, ceilings ...*term.Term) *term.Term {
	least := ceilings[0]
	for _, ceiling := range ceilings[1:] {
		least = c.lesser(least, ceiling)
	}
	if floor == nil {
		return least
	}
	return c.greater(floor, least)
}

// sumWhere sums value over the indices that meet an equation, which picks one index or one in every m.
func (c *Context) sumWhere(k *term.Term, over span, equation, value *term.Term) *term.Term {
	if equation.Op != term.OpEq || equation.Args[0].Sort.Kind != term.KindInt {
		return nil
	}
	if point := Solve(equation, k); point != nil {
		return c.Ite(c.And(c.Le(over.lo, point), c.Lt(point, over.end)), c.put(value, k, point), term.Default(value.Sort.Base()))
	}
	for _, mod := range term.Collect(term.OpMod, equation) {
		residue, period, shift := Solve(equation, mod), mod.Args[1], c.Sub(mod.Args[0], k)
		if residue == nil || mentionsIn(k, residue, period, shift, value) || !c.Proves(c.And(c.Le(term.Zero, residue), c.Lt(residue, period))) {
			continue
		}
		before := func(end *term.Term) *term.Term {
			return c.Op(term.OpDiv, c.Op(term.OpAdd, end, shift, period, c.Neg(residue), term.IntLit(-1)), period)
		}
		return c.times(c.Sub(before(over.end), before(over.lo)), value)
	}
	return nil
}

func mentionsIn(k *term.Term, ts ...*term.Term) bool {
	return slices.ContainsFunc(ts, func(t *term.Term) bool { return term.Contains(t, k) })
}

// powersOf returns the rational coefficients of t as a polynomial in k, lowest first, or nil.
func powersOf(k, t *term.Term) []Poly {
	rest := exact(PolyOf(t))
	if rest.Sort == term.Real {
		k = term.Make(term.OpToReal, k)
	}
	var coefficients []Poly
	for !rest.IsZero() {
		var coefficient Poly
		rest, coefficient = rest.DivideBy(k)
		isConstant := !slices.ContainsFunc(coefficient.Terms, func(m Monomial) bool { return term.Contains(m.Atom, symbolIn(k)) })
		if !isConstant || len(coefficients) > maxDegree {
			return nil
		}
		coefficients = append(coefficients, coefficient)
	}
	return coefficients
}

func symbolIn(k *term.Term) *term.Term {
	if k.Op == term.OpToReal {
		return k.Args[0]
	}
	return k
}

// exact replaces each quotient that never has a remainder by a polynomial with rational coefficients.
func exact(p Poly) Poly {
	result := Poly{Sort: p.Sort, Const: p.Const}
	for _, m := range p.Terms {
		product := Poly{Sort: p.Sort, Const: m.Coeff}
		for _, factor := range Factors(m.Atom) {
			if isExactQuotient(factor) {
				product = product.Times(PolyOf(factor.Args[0]).Scale(term.N(1).Over(factor.Args[1].Num)))
			} else {
				product = product.Times(Poly{Sort: p.Sort, Terms: []Monomial{{term.N(1), factor}}})
			}
		}
		result = result.Plus(product)
	}
	return result
}

// isExactQuotient reports whether t divides a polynomial by a number that divides all its values, as 2 does n*n + n.
// A polynomial is whole everywhere if it is wherever each variable is between 0 and its degree.
func isExactQuotient(t *term.Term) bool {
	if t.Op != term.OpDiv || !t.Args[1].IsLiteral() || t.Args[1].Num.Sign() <= 0 {
		return false
	}
	p := PolyOf(t.Args[0])
	var variables []*term.Term
	degree := 0
	for _, m := range p.Terms {
		degree = max(degree, len(Factors(m.Atom)))
		for _, factor := range Factors(m.Atom) {
			if !slices.Contains(variables, factor) {
				variables = append(variables, factor)
			}
		}
	}
	if degree < 2 || degree > maxDegree+1 || len(variables) > 3 {
		return false
	}
	point := make([]int64, len(variables))
	for {
		value := p.Const
		for _, m := range p.Terms {
			product := m.Coeff
			for _, factor := range Factors(m.Atom) {
				product = product.Mul(term.N(point[slices.Index(variables, factor)]))
			}
			value = value.Add(product)
		}
		if _, left := value.DivMod(t.Args[1].Num); !left.Is(0) {
			return false
		}
		i := slices.IndexFunc(point, func(x int64) bool { return x < int64(degree) })
		if i < 0 {
			return true
		}
		clear(point[:i])
		point[i]++
	}
}

func (c *Context) sumOfPowers(coefficients []Poly, over span) *term.Term {
	sort := coefficients[0].Sort
	lo, end := over.lo, over.end
	if sort == term.Real {
		lo, end = c.Op(term.OpToReal, lo), c.Op(term.OpToReal, end)
	}
	total := Poly{Sort: sort}
	upper, lower := powerSums(PolyOf(end), len(coefficients)), powerSums(PolyOf(lo), len(coefficients))
	for degree, coefficient := range coefficients {
		total = total.Plus(coefficient.Times(upper[degree].Minus(lower[degree])))
	}
	if sort == term.Real {
		return total.Term()
	}
	denominator := term.NumOfBig(total.Const.Rat().Denom())
	for _, m := range total.Terms {
		own := term.NumOfBig(m.Coeff.Rat().Denom())
		denominator = denominator.Mul(own).Over(denominator.GCD(own))
	}
	if whole := total.Scale(denominator).Term(); !denominator.Is(1) {
		return c.Op(term.OpDiv, whole, term.Number(term.Int, denominator))
	}
	return total.Term()
}

// powerSums returns, for each d below count, the sum of k^d over 0 <= k < x.
// It uses x^(d+1) = the sum over j <= d of binomial(d+1, j) * powerSums[j].
func powerSums(x Poly, count int) []Poly {
	sums := make([]Poly, count)
	power := x
	for d := range sums {
		rest, binomial := power, int64(1)
		for j, earlier := range sums[:d] {
			rest = rest.Minus(earlier.Scale(term.N(binomial)))
			binomial = binomial * int64(d+1-j) / int64(j+1)
		}
		sums[d], power = rest.Scale(term.N(1).Over(term.N(int64(d+1)))), power.Times(x)
	}
	return sums
}

// ByStep writes body as inner(step*k), for the greatest step above 1 that allows it. If there is none, inner is nil.
func (c *Context) ByStep(k, body *term.Term) (step int64, inner *term.Term) {
	isMultiple := func(t *term.Term) bool {
		return t.Op == term.OpMul && len(t.Args) == 2 && t.Args[0].IsLiteral() && t.Args[1] == k
	}
	var common term.Num
	term.Walker(func(t *term.Term) bool {
		if isMultiple(t) {
			common = common.GCD(t.Args[0].Num)
		} else if t == k {
			common = term.N(1)
		}
		return !isMultiple(t) && t.Has(term.OpSym)
	})(body)
	step, ok := common.Int64()
	if !ok || step < 2 || step > maxUnrolled {
		return 0, nil
	}
	return step, term.Replacer(func(t *term.Term) *term.Term {
		if isMultiple(t) {
			return c.Mul(term.Number(term.Int, t.Args[0].Num.Over(common)), k)
		}
		return nil
	}, c.Make)(body)
}

// rolledUp finds single such that body is single(step*k) + ... + single(step*k + step-1), or returns nil.
func (c *Context) rolledUp(k, body *term.Term) (step, single *term.Term) {
	count, inner := c.ByStep(k, body)
	if inner == nil {
		return nil, nil
	}
	shifted := func(t *term.Term, by int64) *term.Term { return c.put(t, k, c.Add(k, term.IntLit(by))) }
	whole := PolyOf(inner)
	first := Poly{Sort: whole.Sort}
	for _, m := range whole.Terms {
		if before := PolyOf(shifted(m.Atom, -1)); len(before.Terms) == 1 && whole.Coeff(before.Terms[0].Atom).Is(0) {
			first.Terms = append(first.Terms, m)
		}
	}
	for offset := range count {
		whole = whole.Minus(PolyOf(shifted(first.Term(), offset)))
	}
	if !whole.IsZero() {
		return nil, nil
	}
	return term.IntLit(count), first.Term()
}
