package prove

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

const (
	maxAliasings = 8
	maxShifts    = 65
	maxCells     = 8
)

// askAboutBits checks a query as bit vectors. Those know nothing of addresses, and are slow
// on shifts by an unknown count. So if they fail, the integer solver lists the ways in which
// the cells may alias and the counts may be, and each way is checked in turn.
func (p *Prover) askAboutBits(tuning solver.Tuning, query []*term.Term) (solver.Result, error) {
	first, choices, ways := tuning, aliasConditions(query), maxAliasings
	if counts := term.Collect(term.OpSym, term.Collect(term.OpPow2, query...)...); len(counts) == 1 && counts[0].Sort.Kind == term.KindInt && tuning.Budget > smallBudget {
		first.Budget, choices, ways = smallBudget, append(choices, counts...), maxShifts
	}
	result, err := p.pool.Check(p.ctx, query, first)
	if err != nil || result.Status == solver.Unsat || len(choices) == 0 || result.Status == solver.Unknown && ways == maxAliasings {
		return result, err
	}
	integers := p.pool.Open(p.ctx, linear)
	defer integers.Close()
	integers.Assert(slices.DeleteFunc(slices.Clone(query), hasBits)...)
	for range ways {
		if left, err := integers.Check(); err != nil || left.Status != solver.Sat {
			return left, err
		}
		values, err := integers.Values(choices...)
		if err != nil {
			return result, faultIn(err)
		}
		var way []*term.Term
		for i, choice := range choices {
			if values[i] != nil {
				way = append(way, term.Eq(choice, values[i]))
			}
		}
		if one, err := p.pool.Check(p.ctx, slices.Concat(query, way), tuning); err != nil || one.Status != solver.Unsat || p.isLate() {
			return result, err
		}
		integers.Assert(term.Not(term.And(way...)))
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
