package prove

import (
	"context"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
)

// BySimplifier is the [Outcome.By] of a goal that needed no solver.
const BySimplifier = "simplifier"

// Prover proves goals under one list of lemmas. Goroutines may share it.
type Prover struct {
	ctx      context.Context
	refiner  *lazy.Refiner
	pool     *solver.Pool
	lemmas   []*kernel.Lemma
	deadline time.Time // of the attempts under way
	exact    bool      // narrow the lemmas of an outcome to those that it needs
}

// Outcome is the result of some rungs on one claim.
type Outcome struct {
	Proved bool
	By     string // BySimplifier, or the solver
	Reason string // why there is no proof
	// Lemmas are the lemmas and axioms that the proof may rest on. See [Prover.Exact].
	Lemmas []*kernel.Lemma
}

// New returns a prover that may assume lemmas.
func New(ctx context.Context, refiner *lazy.Refiner, pool *solver.Pool, lemmas []*kernel.Lemma) *Prover {
	p := &Prover{ctx: ctx, refiner: refiner, pool: pool}
	refiner.NewContext().Theory().UseRefuter(p.refutes)
	for _, lemma := range lemmas {
		if lemma.Mode != kernel.CheckOnly {
			p.lemmas, p.exact = append(p.lemmas, lemma), p.exact || lemma.Mode == kernel.Admitted
		}
	}
	return p
}

// Exact returns a prover whose outcomes list only the lemmas in an unsat core,
// at the price of one more query. A prover with axioms always does so.
func (p *Prover) Exact() *Prover {
	exact := *p
	exact.exact = true
	return &exact
}

// Cheap climbs the rungs that take milliseconds. An error is a solver's fault or the context's.
func (p *Prover) Cheap(part lazy.Part) (Outcome, error) {
	if outcome, err := p.bySum(part); err != nil || outcome.Proved {
		return outcome, err
	}
	return p.firstOf(p.refiner.NewContext(), part.Scope, []attempt{{part.Claim, cheapRungs}})
}

// CheapByInduction is [Prover.Cheap] for a claim that is likely to need an induction, as a lemma is.
func (p *Prover) CheapByInduction(part lazy.Part) (Outcome, error) {
	cx := p.refiner.NewContext()
	if cx.Proves(part.Claim) {
		return Outcome{Proved: true, By: BySimplifier}, nil
	} else if cx.IsImmediate(part.Claim) {
		return Outcome{Proved: true, By: string(p.pool.First())}, nil
	}
	return p.firstOf(cx, part.Scope, cheapAttempts(part.Claim, cx.Inductions(part.Claim)))
}

// Further carries the search of [Prover.Cheap] on. It is worth a try before a loop invariant is blamed.
func (p *Prover) Further(part lazy.Part) (Outcome, error) {
	return p.firstOf(p.refiner.NewContext(), part.Scope, []attempt{{part.Claim, []rung{middling}}})
}

// Long climbs the rest of the ladder, inductions included.
func (p *Prover) Long(part lazy.Part) (Outcome, error) {
	cx := p.refiner.NewContext()
	return p.firstOf(cx, part.Scope, longAttempts(part.Claim, cx.Inductions(part.Claim)))
}

// Lemma climbs the whole ladder for a lemma. The prover's own must all be earlier ones.
func (p *Prover) Lemma(lemma *kernel.Lemma) (Outcome, error) {
	part := lazy.Part{Scope: simplify.Root(), Claim: p.refiner.NewContext().Simplify(lemma.Formula)}
	if outcome, err := p.CheapByInduction(part); err != nil || outcome.Proved {
		return outcome, err
	}
	return p.Long(part)
}

// Contradictory reports whether the facts of scope and the prover's lemmas are proved to be so.
func (p *Prover) Contradictory(scope *simplify.Scope) (Outcome, error) {
	rungs := []rung{briefSearch}
	if len(p.lemmas) > 0 {
		rungs = append(rungs, axiomRung)
	}
	return p.firstOf(p.refiner.NewContext(), scope, []attempt{{term.False, rungs}})
}

func (p *Prover) refutes(formulas []*term.Term) bool {
	result, _ := p.pool.Check(p.ctx, formulas, solver.Tuning{Options: rounded, Budget: smallBudget}) // a fault shows again on the goals
	return result.Status == solver.Unsat
}

// Query returns the formulas that stand for a part in a file: they are
// unsatisfiable only if it holds. It returns nil if no solver is needed.
func (p *Prover) Query(part lazy.Part) []*term.Term {
	return p.refiner.NewContext().Query(part.Scope, part.Claim, simplify.Effort{Level: 2, Quantified: true, Lemmas: p.lemmas})
}
