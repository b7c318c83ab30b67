package prove

import (
	"cmp"
	"math"
	"slices"
	"time"

	"vcgen/kernel/term"
	"vcgen/simplify"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

// rung is one way to ask about a claim.
type rung struct {
	effort simplify.Effort
	tuning solver.Tuning
	// rounds, if not 0, is how many models may guide a search, and deepest the generation that it may reach.
	rounds, deepest int
	withoutLemmas   bool
	// erratic says that the solver's work varies widely with its history, which varies with scheduling.
	// A query that spends its budget is then asked again in a process that has none.
	erratic bool
	// needs, if not nil, says whether the rung is worth a try.
	needs func(query *term.Term) bool
}

// scaled fits a long rung to the time that the user allows. Budgets, unlike clocks, make answers repeat.
func (r rung) scaled(timeout time.Duration) rung {
	if share := min(timeout.Seconds()/nominalTimeout.Seconds(), 50); r.tuning.Budget > smallBudget {
		r.tuning.Budget = max(smallBudget, int(float64(r.tuning.Budget)*share))
		r.rounds = int(math.Ceil(float64(r.rounds) * math.Sqrt(share)))
	}
	if r.tuning.Budget <= smallBudget && !r.tuning.Abstract {
		// Z3 counts little of its nonlinear work, and a cheap rung must leave time for the others.
		r.tuning.Timeout = timeout / 5
	}
	return r
}

// attempt is a claim that implies the goal, with the rungs to try on it.
type attempt struct {
	claim *term.Term
	rungs []rung
}

const (
	// nominalTimeout is the one that the budgets below are meant for.
	nominalTimeout = 10 * time.Second
	recentFacts    = 48
	smallBudget    = 400_000
	largeBudget    = 6_000_000
)

var (
	rounded     = smtlib.Options{Encoding: smtlib.RoundedReals}
	abstract    = smtlib.Options{Abstract: true, Encoding: smtlib.RoundedReals}
	linear      = solver.Tuning{Options: abstract, Budget: smallBudget}
	largeLinear = solver.Tuning{Options: abstract, Budget: largeBudget}

	briefSearch = rung{effort: simplify.Effort{Level: 1}, tuning: linear, rounds: 1, deepest: 3}
	firstSearch = rung{effort: simplify.Effort{Level: 1}, tuning: linear, rounds: 12, deepest: 5}
	middling    = rung{effort: simplify.Effort{Level: 1}, tuning: largeLinear, rounds: 30, deepest: 7}
	longSearch  = rung{effort: simplify.Effort{Level: 1}, tuning: largeLinear, rounds: 80, deepest: 10}
	nonlinear   = rung{effort: simplify.Effort{Level: 2, Slice: true}, tuning: solver.Tuning{Options: rounded, Budget: smallBudget}, needs: isNonlinear}
	axiomRung   = rung{effort: simplify.Effort{Level: 1, Quantified: true, AllLemmas: true}, tuning: solver.Tuning{Budget: smallBudget / 4, Hasty: true}}
)

var cheapRungs = []rung{
	{effort: simplify.Effort{Level: 1, Recent: recentFacts}, tuning: linear},
	firstSearch,
	bitwise(smallBudget, hasBits),
	{effort: simplify.Effort{Level: 2}, tuning: linear, needs: simplify.IsNonlinear},
	nonlinear,
	{effort: simplify.Effort{Level: 3}, tuning: linear, needs: simplify.IsNonlinear},
}

var longRungs = []rung{
	{effort: simplify.Effort{Level: 2, Slice: true}, tuning: solver.Tuning{Options: rounded, Budget: largeBudget / 2, Fresh: true}, needs: multipliesFloats},
	bitwise(4*largeBudget, isMachineLevel),
	{effort: simplify.Effort{Level: 4}, tuning: largeLinear, withoutLemmas: true},
	{effort: simplify.Effort{Level: 2, Slice: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true, Tactic: "default"}, needs: simplify.IsNonlinear},
	{effort: simplify.Effort{Level: 1, Quantified: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true}, needs: isQuantified},
	{effort: simplify.Effort{Level: 1, Quantified: true}, tuning: solver.Tuning{Budget: largeBudget, Fresh: true, Prefer: solver.CVC5}},
}

// cheapAttempts are those for a lemma. Most fall to one step of an induction, with no other lemma.
func cheapAttempts(claim *term.Term, inductions []simplify.Induction) []attempt {
	alone := briefSearch
	alone.withoutLemmas = true
	var attempts []attempt
	if len(inductions) > 0 && !inductions[0].Guessed {
		attempts = append(attempts, attempt{inductions[0].Step, []rung{alone}})
	}
	attempts = append(attempts, attempt{claim, cheapRungs})
	for _, induction := range inductions {
		step := induction.Step
		if induction.Guessed {
			step = induction.General
		}
		attempts = append(attempts, attempt{step, []rung{firstSearch, nonlinear}})
	}
	return attempts
}

// longAttempts gives every attempt a middling search before any gets a long one.
func longAttempts(claim *term.Term, inductions []simplify.Induction) []attempt {
	attempts := []attempt{{claim, []rung{middling}}}
	for i, induction := range inductions {
		next := attempt{cmp.Or(induction.General, induction.Step), []rung{middling, nonlinear}}
		if i == 0 && !induction.Guessed {
			attempts = slices.Insert(attempts, 0, attempt{induction.Step, []rung{middling}})
		}
		attempts = append(attempts, next)
	}
	return append(attempts, attempt{claim, append([]rung{longSearch}, longRungs...)})
}

func bitwise(budget int, needs func(*term.Term) bool) rung {
	tuning := solver.Tuning{Options: smtlib.Options{Encoding: smtlib.BitVectors}, Budget: budget, Tactic: "default"}
	return rung{effort: simplify.Effort{Level: 2, Slice: true, BareProducts: true}, tuning: tuning, needs: needs}
}

func isNonlinear(query *term.Term) bool {
	return multipliesFloats(query) || simplify.IsNonlinear(query)
}

func multipliesFloats(query *term.Term) bool { return query.Has(term.OpFMul, term.OpFDiv) }

func hasBits(query *term.Term) bool {
	return query.Has(term.OpBitAnd, term.OpBitOr, term.OpBitXor, term.OpPow2)
}

func isMachineLevel(query *term.Term) bool {
	return hasBits(query) || query.Has(term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv, term.OpFSqrt, term.OpFNeg, term.OpFAbs, term.OpToFloat, term.OpFloatToReal) ||
		query.Has(term.OpWrap, term.OpMod) && simplify.IsNonlinear(query)
}

func isQuantified(query *term.Term) bool { return query.Has(term.OpForall, term.OpExists) }
