package c

import "vcgen/kernel/term"

// interval holds bounds that are plain from the form of an integer term. They
// spare the obligations and wraps that promotion makes needless.
type interval struct{ lo, hi term.Num }

const intervalDepth = 4

func intervalOf(t *term.Term, depth int) (interval, bool) {
	switch {
	case t.IsLiteral():
		return interval{t.Num, t.Num}, true
	case t.Sort.Lo != nil && t.Sort.Hi != nil:
		return interval{*t.Sort.Lo, *t.Sort.Hi}, true
	case depth == 0:
		return interval{}, false
	}
	switch t.Op {
	case term.OpIte:
		return combine(t.Args[1:], depth, func(a, b interval) interval { return hull(a.lo, a.hi, b.lo, b.hi) })
	case term.OpAdd:
		return combine(t.Args, depth, func(a, b interval) interval { return interval{a.lo.Add(b.lo), a.hi.Add(b.hi)} })
	case term.OpMul:
		return combine(t.Args, depth, func(a, b interval) interval {
			return hull(a.lo.Mul(b.lo), a.lo.Mul(b.hi), a.hi.Mul(b.lo), a.hi.Mul(b.hi))
		})
	case term.OpDiv, term.OpQuot, term.OpMod, term.OpRem:
		return dividedInterval(t, depth)
	case term.OpBitAnd:
		for _, arg := range t.Args {
			if mask, ok := intervalOf(arg, depth-1); ok && mask.lo.Sign() >= 0 {
				return interval{term.N(0), mask.hi}, true
			}
		}
	}
	return interval{}, false
}

func dividedInterval(t *term.Term, depth int) (interval, bool) {
	by := t.Args[1].Num
	if !t.Args[1].IsLiteral() || by.Sign() <= 0 {
		return interval{}, false
	}
	of, ok := intervalOf(t.Args[0], depth-1)
	most := by.Sub(term.N(1))
	switch {
	case t.Op == term.OpMod || t.Op == term.OpRem && ok && of.lo.Sign() >= 0:
		return interval{term.N(0), most}, true
	case t.Op == term.OpRem:
		return interval{most.Neg(), most}, true
	case t.Op == term.OpQuot && of.hi.Sign() < 0:
		of.hi = term.N(0)
	}
	return interval{of.lo.Over(by).Floor(), of.hi.Over(by).Floor()}, ok
}

func combine(args []*term.Term, depth int, merge func(a, b interval) interval) (interval, bool) {
	result, ok := intervalOf(args[0], depth-1)
	for _, arg := range args[1:] {
		next, known := intervalOf(arg, depth-1)
		if !ok || !known {
			return interval{}, false
		}
		result = merge(result, next)
	}
	return result, ok
}

func hull(values ...term.Num) interval {
	result := interval{values[0], values[0]}
	for _, v := range values[1:] {
		if v.Cmp(result.lo) < 0 {
			result.lo = v
		}
		if v.Cmp(result.hi) > 0 {
			result.hi = v
		}
	}
	return result
}

// within says lo <= t <= hi, without a side that plainly holds.
func within(lo term.Num, t *term.Term, hi term.Num) *term.Term {
	above, below := term.Le(term.Number(term.Int, lo), t), term.Le(t, term.Number(term.Int, hi))
	if known, ok := intervalOf(t, intervalDepth); ok {
		if known.lo.Cmp(lo) >= 0 {
			above = term.True
		}
		if known.hi.Cmp(hi) <= 0 {
			below = term.True
		}
	}
	return term.And(above, below)
}

func fits(sort *term.Sort, t *term.Term) *term.Term { return within(*sort.Lo, t, *sort.Hi) }

// wrap reduces t into a sort, unless it is plainly there.
func wrap(sort *term.Sort, t *term.Term) *term.Term {
	if fits(sort, t) == term.True {
		return t
	}
	if t.Op == term.OpWrap && t.Sort.Hi.Sub(*t.Sort.Lo).Cmp(sort.Hi.Sub(*sort.Lo)) >= 0 {
		return wrap(sort, t.Args[0]) // the sizes are powers of two
	}
	return term.Wrap(sort, t)
}

// differs says t != n, unless that is plain.
func differs(t *term.Term, n term.Num) *term.Term {
	if known, ok := intervalOf(t, intervalDepth); ok && (known.lo.Cmp(n) > 0 || known.hi.Cmp(n) < 0) {
		return term.True
	}
	return term.Ne(t, term.Number(term.Int, n))
}
