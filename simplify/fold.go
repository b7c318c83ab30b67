package simplify

import "vcgen/kernel/term"

func isFold(t *term.Term) bool { return t.Op >= term.OpSum && t.Op <= term.OpMinOf }

func (c *Context) refold(t, lo, hi *term.Term) *term.Term { return c.Op(t.Op, lo, hi, t.Args[2]) }

// combined joins the values of a fold over two adjacent ranges.
func (c *Context) combined(op term.Op, a, b *term.Term) *term.Term {
	if op == term.OpSum {
		return c.Add(a, b)
	}
	return c.Mul(a, b)
}

// foldFacts returns what holds of a fold and mentions no shorter one.
func (c *Context) foldFacts(t *term.Term) *term.Term {
	lo, hi := t.Args[0], t.Args[1]
	empty := c.Lt(hi, lo)
	switch t.Op {
	case term.OpSum:
		return c.And(c.Implies(empty, c.Eq(t, term.Default(t.Sort))), c.linearity(t))
	case term.OpProduct:
		return c.Implies(empty, c.Eq(t, term.Number(t.Sort, term.N(1))))
	}
	k, within, element := c.someElement(t)
	bounds := c.Le(element, t)
	if t.Op == term.OpMinOf {
		bounds = c.Le(t, element)
	}
	_, witnessWithin, witness := c.someElement(t)
	return c.And(term.Forall([]*term.Term{k}, c.Implies(within, bounds)), c.Or(empty, c.And(witnessWithin, c.Eq(t, witness))))
}

// someElement returns a new constant, the condition that it is in the range of a fold, and the element there.
func (c *Context) someElement(t *term.Term) (k, within, element *term.Term) {
	k = c.Skolem(term.Int)
	within = c.And(c.Le(t.Args[0], k), c.Le(k, t.Args[1]))
	defer c.Enter(c.scope)
	c.Assume(within)
	return k, within, c.Open(t.Args[2], k)
}

// linearity takes constant factors out of a sum, and splits it by summand.
func (c *Context) linearity(t *term.Term) *term.Term {
	lo, hi := t.Args[0], t.Args[1]
	k, _, element := c.someElement(t)
	count := c.Ite(c.Lt(hi, lo), term.Zero, c.Add(c.Sub(hi, lo), term.One))
	if t.Sort == term.Real {
		count = c.Op(term.OpToReal, count)
	}
	summands := PolyOf(element)
	total := c.Mul(term.Number(t.Sort, summands.Const), count)
	for _, m := range summands.Terms {
		constant, varying := term.Number(t.Sort, m.Coeff), []*term.Term(nil)
		for _, factor := range Factors(m.Atom) {
			if term.Contains(factor, k) {
				varying = append(varying, factor)
			} else {
				constant = c.Mul(constant, factor)
			}
		}
		part := count
		if varying != nil {
			part = c.Op(term.OpSum, lo, hi, c.Simplify(term.Lambda([]*term.Term{k}, term.Mul(varying...))))
		}
		total = c.Add(total, c.Mul(constant, part))
	}
	return c.Eq(t, total)
}

// peeled takes the last element, or the first, off a sum or product.
func (c *Context) peeled(t *term.Term, last bool) *term.Term {
	lo, hi := t.Args[0], t.Args[1]
	rest, end := c.refold(t, c.Add(lo, term.One), hi), lo
	if last {
		rest, end = c.refold(t, lo, c.Sub(hi, term.One)), hi
	}
	return c.Implies(c.Le(lo, hi), c.Eq(t, c.combined(t.Op, rest, c.Open(t.Args[2], end))))
}

// cut splits a sum or product after the index middle.
func (c *Context) cut(t, middle *term.Term) *term.Term {
	lo, hi, next := t.Args[0], t.Args[1], c.Add(middle, term.One)
	return c.Implies(c.And(c.Le(lo, next), c.Le(middle, hi)), c.Eq(t, c.combined(t.Op, c.refold(t, lo, middle), c.refold(t, next, hi))))
}

// elementwise says that two folds of one length compare as some pair of their elements does.
func (c *Context) elementwise(a, b *term.Term) *term.Term {
	shift := c.Sub(b.Args[0], a.Args[0])
	k, within, mine := c.someElement(a)
	theirs := c.Open(b.Args[2], c.Add(k, shift))
	exceptions := c.Not(c.Eq(c.Add(a.Args[1], shift), b.Args[1]))
	if a.Op != term.OpSum {
		return c.Or(exceptions, c.Lt(a.Args[1], a.Args[0]), c.Eq(a, b), c.And(within, c.Not(c.Eq(mine, theirs))))
	}
	return c.Or(exceptions, c.Eq(a, b), c.And(within, c.Ite(c.Lt(a, b), c.Lt(mine, theirs), c.Lt(theirs, mine))))
}

// signOfSum says that a sum has the sign of one of its elements.
func (c *Context) signOfSum(t *term.Term) *term.Term {
	zero := term.Default(t.Sort)
	_, within, element := c.someElement(t)
	return c.Or(c.Eq(t, zero), c.And(within, c.Ite(c.Lt(t, zero), c.Lt(element, zero), c.Lt(zero, element))))
}
