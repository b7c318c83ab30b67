package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// maxPoints bounds the elements at which two sums are allowed to differ.
const maxPoints = 4

// asSum writes an application as base + series, where series is a sum. That works for a
// function that adds something to its value one step nearer its base case. It returns nil otherwise.
func (c *Context) asSum(application *term.Term) (base, series *term.Term) {
	if application.Op == term.OpSum {
		return term.Default(application.Sort), application
	}
	f := c.theory.prog.Function(application.Name)
	if f == nil || f.Body == nil || !f.Result.IsNumeric() {
		return nil, nil
	}
	if r := c.theory.recursionOf(f.Name); r == nil || r.needsRanges || len(r.measures) != 1 {
		return nil, nil
	}
	formal, params := NewContext(c.set, c.theory), parameters(f)
	body := formal.bodyAt(f, params)
	calls := slices.DeleteFunc(term.Collect(term.OpApply, body), func(t *term.Term) bool { return t.Name != f.Name })
	if body.Op != term.OpIte || len(calls) != 1 || term.Contains(body.Args[0], calls[0]) {
		return nil, nil
	}
	recurs, step, base := body.Args[0], body.Args[1], body.Args[2]
	if term.Contains(base, calls[0]) {
		recurs, step, base = term.Not(recurs), base, step
	}
	slack, isBound := slackOf(recurs)
	counter, by := soleStep(params, calls[0].Args)
	if !isBound || counter == nil || !addsTo(step, calls[0]) || term.Contains(base, calls[0]) || term.Contains(base, counter) {
		return nil, nil
	}
	// The recursion goes on from the counter to end, where the slack is used up.
	end := slack.Scale(by).Plus(PolyOf(counter)).Term()
	if term.Contains(end, counter) {
		return nil, nil
	}
	lo, hi := end, counter
	if by.Sign() > 0 {
		lo, hi = counter, end
	}
	element := term.Substitute(step, map[*term.Term]*term.Term{calls[0]: term.Default(f.Result.Base())}, formal.Make)
	series = term.Make(term.OpSum, lo, hi, term.Lambda([]*term.Term{counter}, element))
	return c.at(base, f, application.Args), c.at(series, f, application.Args)
}

// soleStep returns the one parameter that a call changes, if it does so by 1 or -1.
func soleStep(params, args []*term.Term) (counter *term.Term, by term.Num) {
	for i, param := range params {
		if args[i] == param {
			continue
		}
		if counter != nil || param.Sort != term.Int {
			return nil, by
		}
		move := PolyOf(args[i]).Minus(PolyOf(param))
		if len(move.Terms) > 0 || !move.Const.Abs().Is(1) {
			return nil, by
		}
		counter, by = param, move.Const
	}
	return counter, by
}

// addsTo reports whether t is call plus something that does not depend on it.
func addsTo(t, call *term.Term) bool {
	users := slices.DeleteFunc(slices.Clone(t.Args), func(arg *term.Term) bool { return !term.Contains(arg, call) })
	switch t.Op {
	case term.OpAdd:
		return len(users) == 1 && addsTo(users[0], call)
	case term.OpIte:
		return !term.Contains(t.Args[0], call) && addsTo(t.Args[1], call) && addsTo(t.Args[2], call)
	}
	return t == call
}

// pointwise says that two sums over one range differ by what they do at the few cells
// that were written, unless they differ somewhere else. Either may be an additive function.
func (c *Context) pointwise(a, b *term.Term) *term.Term {
	baseA, sumA := c.asSum(a)
	baseB, sumB := c.asSum(b)
	if sumA == nil || sumB == nil || sumA.Op != term.OpSum || sumB.Op != term.OpSum {
		return term.True
	}
	lo, hi, k := sumA.Args[0], sumA.Args[1], c.Skolem(term.Int)
	gap := func(at *term.Term) *term.Term { return c.Sub(c.Open(sumA.Args[2], at), c.Open(sumB.Args[2], at)) }
	within := func(at *term.Term) *term.Term { return c.And(c.Le(lo, at), c.Le(at, hi)) }
	points := pointsOf(k, c.Open(sumA.Args[2], k), c.Open(sumB.Args[2], k))
	if len(points) == 0 || len(points) > maxPoints {
		return term.True
	}
	isNew := func(at *term.Term, earlier []*term.Term) *term.Term {
		conditions := []*term.Term{within(at)}
		for _, other := range earlier {
			conditions = append(conditions, c.Not(c.Eq(at, other)))
		}
		return c.And(conditions...)
	}
	zero, total := term.Default(sumA.Sort), c.Sub(baseA, baseB)
	for i, point := range points {
		total = c.Add(total, c.Ite(isNew(point, points[:i]), gap(point), zero))
	}
	otherRange := c.Not(c.And(c.Eq(lo, sumB.Args[0]), c.Eq(hi, sumB.Args[1])))
	return c.Or(otherRange, c.Eq(c.Sub(a, b), total), c.And(isNew(k, points), c.Not(c.Eq(gap(k), zero))))
}

// pointsOf returns the values that the elements test the index k for.
func pointsOf(k *term.Term, elements ...*term.Term) []*term.Term {
	var points []*term.Term
	for _, test := range term.Collect(term.OpEq, elements...) {
		if !test.IsClosed() || test.Args[0].Sort.Kind != term.KindInt {
			continue
		}
		gap := PolyOf(test.Args[0]).Minus(PolyOf(test.Args[1]))
		point := gap.Scale(gap.Coeff(k).Neg()).Plus(PolyOf(k)).Term()
		if gap.Coeff(k).Abs().Is(1) && !term.Contains(point, k) && !slices.Contains(points, point) {
			points = append(points, point)
		}
	}
	return points
}
