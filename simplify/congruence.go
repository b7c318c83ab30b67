package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// congruence returns a valid formula that says where two applications of one
// recursive function must read different cells, if their values differ. So a
// function survives a write outside what it reads, with no lemma from the user.
// It returns nil if the definition does not pass its maps on unchanged.
func (c *Context) congruence(a, b *term.Term) *term.Term {
	f := c.theory.prog.Function(a.Name)
	if f == nil || f.Body == nil || !c.theory.recursive[f.Name] {
		return nil
	}
	if r := c.theory.recursionOf(f.Name); r == nil || r.needsRanges || len(r.measures) != 1 {
		return nil
	}
	formal := c.Fork()
	formal.Enter(root)
	params := parameters(f)
	calls, _ := formal.callsWithin([]string{f.Name})
	step, reached := c.someStep(params, calls, a.Args)
	if step == nil {
		return nil
	}
	isMapParam := func(t *term.Term) bool { return t.Sort.Kind == term.KindMap && slices.Contains(params, t) }
	isRead := func(t *term.Term) bool {
		return (t.Op != term.OpApply || t.Name != f.Name) && slices.ContainsFunc(t.Args, isMapParam)
	}
	plain := func(t *term.Term) bool { return !slices.ContainsFunc(term.Collect(term.OpSym, t), isMapParam) }
	formal.skolems = c.skolems
	reads, complete := formal.occurrences(formal.bodyAt(f, params), isRead, plain)
	c.skolems = formal.skolems
	if !complete || slices.ContainsFunc(reads, func(o occurrence) bool { return o.term.Sort.Kind == term.KindMap }) {
		return nil
	}
	otherStep, options := slices.Clone(step), []*term.Term{c.Eq(a, b)}
	for i, param := range params {
		if isMapParam(param) {
			otherStep[i] = b.Args[i]
		} else {
			options = append(options, c.Not(c.Eq(a.Args[i], b.Args[i])))
		}
	}
	var differences []*term.Term
	for _, read := range reads {
		guard := term.And(slices.DeleteFunc(slices.Clone(read.guards), func(t *term.Term) bool { return !plain(t) })...)
		differences = append(differences, c.And(c.at(guard, f, step), c.Not(c.Eq(c.at(read.term, f, step), c.at(read.term, f, otherStep)))))
	}
	return c.Or(append(options, c.And(reached, c.Or(differences...)))...)
}

// someStep returns arguments that stand for any that the recursion from start
// can reach, and what is known of them.
func (c *Context) someStep(params []*term.Term, calls []call, start []*term.Term) (step []*term.Term, reached *term.Term) {
	count := c.Skolem(term.Int)
	step, reached = slices.Clone(start), c.Le(term.Zero, count)
	for i, param := range params {
		var moves []Poly
		for _, one := range calls {
			switch arg := one.term.Args[i]; {
			case param.Sort == term.Int:
				moves = append(moves, PolyOf(arg).Minus(PolyOf(param)))
			case arg == param:
			case param.Sort.Kind == term.KindMap:
				return nil, nil
			default:
				step[i] = c.Skolem(param.Sort)
			}
		}
		always := func(holds func(term.Num) bool) bool {
			return !slices.ContainsFunc(moves, func(move Poly) bool { return len(move.Terms) > 0 || !holds(move.Const) })
		}
		switch {
		case len(moves) == 0:
		case always(func(by term.Num) bool { return by.Cmp(moves[0].Const) == 0 }):
			step[i] = c.Add(start[i], c.Mul(term.Number(term.Int, moves[0].Const), count))
		case always(func(by term.Num) bool { return by.Sign() <= 0 }):
			step[i] = c.Skolem(term.Int)
			reached = c.And(reached, c.Le(step[i], start[i]))
		case always(func(by term.Num) bool { return by.Sign() >= 0 }):
			step[i] = c.Skolem(term.Int)
			reached = c.And(reached, c.Le(start[i], step[i]))
		default:
			step[i] = c.Skolem(term.Int)
		}
	}
	return step, reached
}
