package prove

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

const (
	maxAliasings = 8
	maxCells     = 8
)

// askAboutBits checks a query as bit vectors, which know nothing of addresses.
// So the integer solver lists the ways in which the cells may alias, and each is checked in turn.
func (p *Prover) askAboutBits(tuning solver.Tuning, query []*term.Term) (solver.Result, error) {
	result, err := p.pool.Check(p.ctx, query, tuning)
	conditions := aliasConditions(query)
	if err != nil || result.Status != solver.Sat || len(conditions) == 0 {
		return result, err
	}
	integers := p.pool.Open(p.ctx, linear)
	defer integers.Close()
	integers.Assert(query...)
	for range maxAliasings {
		if left, err := integers.Check(); err != nil || left.Status != solver.Sat {
			return left, err
		}
		values, err := integers.Values(conditions...)
		if err != nil {
			return result, faultIn(err)
		}
		var aliasing []*term.Term
		for i, condition := range conditions {
			if values[i] == term.True {
				aliasing = append(aliasing, condition)
			} else if values[i] == term.False {
				aliasing = append(aliasing, term.Not(condition))
			}
		}
		if one, err := p.pool.Check(p.ctx, slices.Concat(query, aliasing), tuning); err != nil || one.Status != solver.Unsat || p.isLate() {
			return result, err
		}
		integers.Assert(term.Not(term.And(aliasing...)))
	}
	return result, nil
}

// aliasConditions returns the tests by which the operands of bit operations pick
// their cells, and the equations between those cells.
func aliasConditions(query []*term.Term) []*term.Term {
	operations := slices.Concat(term.Collect(term.OpBitAnd, query...), term.Collect(term.OpBitOr, query...), term.Collect(term.OpBitXor, query...))
	users := slices.DeleteFunc(slices.Clone(query), func(t *term.Term) bool { return !hasBits(t) })
	var conditions []*term.Term
	for _, choice := range term.Collect(term.OpIte, users...) {
		if test := choice.Args[0]; test.IsClosed() && !hasBits(test) && !slices.Contains(conditions, test) {
			conditions = append(conditions, test)
		}
	}
	cells := slices.DeleteFunc(term.Collect(term.OpSelect, operations...), func(t *term.Term) bool { return !t.IsClosed() })
	for i, cell := range cells[:min(len(cells), maxCells)] {
		for _, other := range cells[:i] {
			if cell.Args[0] == other.Args[0] {
				conditions = append(conditions, term.Eq(cell, other))
			}
		}
	}
	return conditions
}
