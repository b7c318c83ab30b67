package prove

import (
	"vcgen/kernel/term"
	"vcgen/simplify"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

// rung is one attempt at a goal.
type rung struct {
	effort simplify.Effort
	tuning solver.Tuning
	// needs, if not nil, says whether the rung is worth a try.
	needs func(query *term.Term) bool
}

const (
	recentFacts = 48
	smallBudget = 400_000
	largeBudget = 6_000_000
)

var linear = smtlib.Options{Abstract: true}

var cheapRungs = []rung{
	{effort: simplify.Effort{Level: 1, Recent: recentFacts}, tuning: solver.Tuning{Options: linear, Budget: smallBudget}},
	{effort: simplify.Effort{Level: 2}, tuning: solver.Tuning{Options: linear, Budget: smallBudget}},
	{effort: simplify.Effort{Level: 2, Slice: true}, tuning: solver.Tuning{Budget: smallBudget}, needs: isNonlinear},
	{effort: simplify.Effort{Level: 3}, tuning: solver.Tuning{Options: linear, Budget: smallBudget}},
}

var longRungs = []rung{
	{effort: simplify.Effort{Level: 4}, tuning: solver.Tuning{Options: linear, Budget: largeBudget}},
	{effort: simplify.Effort{Level: 2, Slice: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true, Tactic: "default"}},
	{effort: simplify.Effort{Level: 1, Quantified: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true}, needs: isQuantified},
	{effort: simplify.Effort{Level: 2, Quantified: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true, Prefer: solver.CVC5}},
}

func isQuantified(query *term.Term) bool { return query.Has(term.OpForall, term.OpExists) }

func isNonlinear(query *term.Term) bool {
	found := false
	term.Walker(func(t *term.Term) bool {
		switch t.Op {
		case term.OpMul:
			found = found || !t.Args[0].IsLiteral()
		case term.OpDiv, term.OpMod, term.OpOver:
			found = found || !t.Args[1].IsLiteral()
		}
		return !found && t.Has(term.OpMul, term.OpDiv, term.OpMod, term.OpOver)
	})(query)
	return found
}
