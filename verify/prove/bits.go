package prove

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

const (
	maxAliasings = 24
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
	// All its cases for a shift would cost the integer solver more than they prune.
	integers.Assert(slices.DeleteFunc(slices.Clone(query), func(t *term.Term) bool { return t.Has(term.OpPow2) })...)
	for _, choice := range choices {
		integers.Assert(term.Make(term.OpEq, choice, choice)) // so that the model gives it a value
	}
	for range ways {
		if left, err := integers.Check(); err != nil || left.Status != solver.Sat {
			return left, err
		}
		values, err := integers.Values(choices...)
		if err != nil {
			return result, faultIn(err)
		}
		var way []*term.Term
		counts := map[*term.Term]*term.Term{}
		for i, choice := range choices {
			if values[i] != nil {
				way = append(way, term.Eq(choice, values[i]))
			}
			if values[i] != nil && choice.Op == term.OpSym {
				counts[choice] = values[i]
			}
		}
		narrowed := term.Substitute(term.And(slices.Concat(query, way)...), counts, term.Rebuild)
		if one, err := p.pool.Check(p.ctx, []*term.Term{narrowed}, tuning); err != nil || one.Status != solver.Unsat || p.isLate() {
			return result, err
		}
		integers.Assert(term.Not(term.And(way...)))
	}
	return result, nil
}

// hasAddress reports whether t computes with an integer symbol that has no bounds, as a block or an index may.
func hasAddress(t *term.Term) bool {
	if t.Op == term.OpSym {
		return t.Sort.Kind == term.KindInt && t.Sort.Hi == nil
	}
	return (t.Op <= term.OpMod && t.Op >= term.OpEq) && slices.ContainsFunc(t.Args, hasAddress)
}

// aliasConditions returns the comparisons of indices in the formulas
// about bits, and the equations between the cells that those read.
func aliasConditions(query []*term.Term) []*term.Term {
	users := slices.DeleteFunc(slices.Clone(query), func(t *term.Term) bool { return !hasBits(t) })
	var conditions []*term.Term
	for _, test := range slices.Concat(term.Collect(term.OpEq, users...), term.Collect(term.OpLe, users...)) {
		if test.IsClosed() && !hasBits(test) && hasAddress(test) {
			conditions = append(conditions, test)
		}
	}
	cells := slices.DeleteFunc(term.Collect(term.OpSelect, users...), func(t *term.Term) bool { return !t.IsClosed() })
	for i, cell := range cells[:min(len(cells), maxCells)] {
		for _, other := range cells[:i] {
			if cell.Sort == other.Sort && cell.Sort.Kind == term.KindInt {
				conditions = append(conditions, term.Eq(cell, other))
			}
		}
	}
	return conditions
}
