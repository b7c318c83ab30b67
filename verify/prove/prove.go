package prove

import (
	"context"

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
	ctx     context.Context
	refiner *lazy.Refiner
	pool    *solver.Pool
	lemmas  []*kernel.Lemma
	facts   []*term.Term // the lemmas, simplified
}

// Outcome is the result of some rungs on one claim.
type Outcome struct {
	Proved bool
	By     string // BySimplifier, or the solver
	Reason string // why there is no proof
	// Lemmas are the lemmas and axioms that the proof may rest on.
	Lemmas []*kernel.Lemma
}

// New returns a prover that may assume lemmas.
func New(ctx context.Context, refiner *lazy.Refiner, pool *solver.Pool, lemmas []*kernel.Lemma) *Prover {
	p := &Prover{ctx: ctx, refiner: refiner, pool: pool}
	cx := refiner.NewContext()
	for _, lemma := range lemmas {
		if lemma.Mode != kernel.CheckOnly {
			p.lemmas, p.facts = append(p.lemmas, lemma), append(p.facts, cx.Simplify(lemma.Formula))
		}
	}
	return p
}

// Cheap climbs the rungs that take milliseconds. An error is a solver's fault or the context's.
func (p *Prover) Cheap(part lazy.Part) (Outcome, error) { return p.climb(part, cheapRungs) }

// Long climbs the rest of the ladder.
func (p *Prover) Long(part lazy.Part) (Outcome, error) { return p.climb(part, longRungs) }

// Lemma proves a lemma. The prover's own must all be earlier ones.
func (p *Prover) Lemma(lemma *kernel.Lemma) (Outcome, error) {
	cx := p.refiner.NewContext()
	whole := Outcome{Proved: true, By: BySimplifier}
	for _, claim := range cx.Split(cx.Simplify(lemma.Formula)) {
		outcome, err := p.climb(lazy.Part{Scope: simplify.Root(), Claim: claim}, append(cheapRungs[:len(cheapRungs):len(cheapRungs)], longRungs...))
		if err != nil || !outcome.Proved {
			return outcome, err
		}
		if outcome.By != BySimplifier {
			whole.By, whole.Lemmas = outcome.By, append(whole.Lemmas, outcome.Lemmas...)
		}
	}
	return whole, nil
}

// Query returns the formulas that stand for a part in a file: they are
// unsatisfiable only if it holds. It returns nil if no solver is needed.
func (p *Prover) Query(part lazy.Part) []*term.Term {
	return p.refiner.NewContext().Query(part.Scope, part.Claim, simplify.Effort{Level: 2, Quantified: true, Lemmas: p.facts})
}

func (p *Prover) climb(part lazy.Part, rungs []rung) (Outcome, error) {
	type attempt struct {
		query  *term.Term
		tuning solver.Tuning
	}
	cx, tried := p.refiner.NewContext(), map[attempt]bool{}
	outcome := Outcome{Reason: "the facts in hand do not imply it"}
	for _, r := range rungs {
		r.effort.Lemmas = p.facts
		query := cx.Fork().Query(part.Scope, part.Claim, r.effort)
		if query == nil {
			return Outcome{Proved: true, By: BySimplifier}, nil
		}
		whole := term.And(query...)
		if tried[attempt{whole, r.tuning}] || (r.needs != nil && !r.needs(whole)) {
			continue
		}
		tried[attempt{whole, r.tuning}] = true
		result, err := p.pool.Check(p.ctx, query, r.tuning)
		switch {
		case err != nil:
			return outcome, err
		case result.Status == solver.Unsat:
			return Outcome{Proved: true, By: string(result.Solver), Lemmas: p.lemmas}, nil
		case result.Status == solver.Unknown:
			outcome.Reason = result.Reason
		}
	}
	return outcome, nil
}

// Holds implements [lazy.Prover].
func (p *Prover) Holds(scope *simplify.Scope, claims ...*term.Term) []bool {
	holds := make([]bool, len(claims))
	for i, claim := range claims {
		// A fault only loses an inference, and shows again when the goals are proved.
		outcome, err := p.Cheap(lazy.Part{Scope: scope, Claim: claim})
		holds[i] = err == nil && outcome.Proved
	}
	return holds
}
