package verify

import (
	"context"
	"errors"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/report"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/prove"
	"vcgen/verify/refute"
)

// attempt is the proof of one subject, as far as it has got.
type attempt struct {
	*subject
	plan
	session  *Session
	ctx      context.Context
	refiner  *lazy.Refiner
	prover   *prove.Prover
	refined  *lazy.Result
	goals    []*goal
	wentLong bool
	early    *refute.Counterexample // found while inference was at work
}

// plan says how to go about a proof.
type plan struct {
	strategies simplify.Set
	lemmas     []*kernel.Lemma // and axioms
	assume     *term.Term      // one more precondition, or nil
	// infer strengthens written loop invariants. A loop that has none always gets them inferred.
	infer     bool
	proofOnly bool // make no search for a counterexample
	isRefuted bool // the attempt is at one case, and a counterexample to the whole is in hand
	quick     bool // stop after the cheap rungs and the quick search
}

// planFor returns the first plan for sub. Written invariants are usually enough, and inference costs queries.
func (sub *subject) planFor(strategies simplify.Set) plan {
	return plan{strategies: strategies, lemmas: sub.inScope()}
}

// goal is an obligation, with the progress of its proof.
type goal struct {
	*lazy.Goal
	closed int    // how many of its parts are proved
	stuck  bool   // the cheap rungs have failed on the next
	by     string // who proved those
	reason string // why the next is not
	lemmas []*kernel.Lemma
}

func (g *goal) isOpen() bool { return g.closed < len(g.Parts) }

func (g *goal) isFailing() bool { return g.isOpen() && g.Kind != kernel.KindUnsupported }

// isLate reports whether the next part of an open goal ends a long path.
func (g *goal) isLate() bool { return g.Parts[g.closed].Scope.Depth() > longPath }

func (g *goal) isUnsupported() bool { return g.isOpen() && g.Kind == kernel.KindUnsupported }

// inScope returns the lemmas and axioms that a proof of sub may use.
func (sub *subject) inScope() []*kernel.Lemma {
	if sub.lemma != nil {
		return sub.lemma.Earlier
	}
	return sub.proc.Lemmas
}

// begin refines a subject.
func (s *Session) begin(ctx context.Context, sub *subject, p plan) (*attempt, error) {
	a := &attempt{subject: sub, plan: p, session: s, ctx: ctx, refiner: s.refiner(sub.program, p.strategies)}
	err := guard("lazy", func() error {
		a.prover = prove.New(ctx, a.refiner, s.pool, p.lemmas)
		if sub.lemma != nil {
			a.refined = a.lemmaAsGoal()
			return nil
		}
		return a.refine()
	})
	if err != nil {
		return nil, err
	}
	for _, refined := range a.refined.Goals {
		a.goals = append(a.goals, &goal{Goal: refined, by: prove.BySimplifier})
	}
	return a, nil
}

func (a *attempt) refine() (err error) {
	a.infer = a.infer || slices.ContainsFunc(a.refiner.Conditions(a.proc).Graph.Loops, func(loop *flow.Loop) bool { return !loop.Spec.IsAnnotated() })
	prover := a.prover
	if !a.infer { // level 3 does not say which lemmas it used, and they would go unrecorded
		prover = prove.New(a.ctx, a.refiner, a.session.pool, nil)
	}
	a.refined, err = a.refiner.Refine(a.ctx, a.proc, lazy.Options{Assume: a.assume, Prover: a.watched(prover), Infer: a.infer})
	if err == nil && !a.infer && slices.ContainsFunc(a.refined.Loops, func(loop *lazy.LoopNote) bool { return !loop.Written }) {
		a.infer = true // for a loop of an inlined callee
		return a.refine()
	}
	return err
}

// strengthen starts again with inference, if there is a loop, that was not tried, and a longer search is not enough.
func (a *attempt) strengthen() error {
	if a.infer || len(a.refined.Loops) == 0 {
		return nil
	}
	for _, g := range a.open() {
		if err := a.climb([]*goal{g}, a.cheap, a.prover.Further); err != nil {
			return err
		} else if g.isOpen() {
			break
		}
	}
	if len(a.open()) == 0 {
		return nil
	}
	a.infer = true
	again, err := a.session.begin(a.ctx, a.subject, a.plan)
	if err != nil {
		return err
	}
	*a = *again
	return a.climb(a.open(), a.prover.Cheap)
}

// usedLemmas returns the lemmas and axioms that the proved goals may rest on.
func (a *attempt) usedLemmas() []*kernel.Lemma {
	if a.infer {
		return a.lemmas // any of them may have proved an inferred invariant
	}
	used := map[*kernel.Lemma]bool{}
	for _, g := range a.goals {
		for _, lemma := range g.lemmas {
			used[lemma] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(a.lemmas), func(lemma *kernel.Lemma) bool { return !used[lemma] })
}

func (a *attempt) lemmaAsGoal() *lazy.Result {
	whole := lazy.Part{Scope: simplify.Root(), Claim: a.refiner.NewContext().Simplify(a.lemma.Formula)}
	return &lazy.Result{Entry: whole.Scope, Goals: []*lazy.Goal{{Pos: a.Pos, Kind: kernel.KindLemma, Parts: []lazy.Part{whole}}}}
}

// rungs is a stretch of the prover's ladder.
type rungs func(lazy.Part) (prove.Outcome, error)

// cheap is the start of the ladder, which for a lemma includes induction.
func (a *attempt) cheap(part lazy.Part) (prove.Outcome, error) {
	if a.lemma != nil {
		return a.prover.CheapByInduction(part)
	}
	return a.prover.Cheap(part)
}

// open returns the goals that are not proved yet.
func (a *attempt) open() []*goal {
	var open []*goal
	for _, g := range a.goals {
		if g.isOpen() {
			open = append(open, g)
		}
	}
	return open
}

// climb tries each of goals, on all free cores. A part gets each stretch in turn until one proves it.
func (a *attempt) climb(goals []*goal, stretches ...rungs) error {
	return a.session.workers.each(a.ctx, "prove", len(goals), func(i int) error { return goals[i].advance(stretches...) })
}

// advance proves the parts of g in order, and stops at the first that fails. The first stretch is the cheap one.
func (g *goal) advance(stretches ...rungs) error {
	for g.isOpen() {
		var outcome prove.Outcome
		for i, climb := range stretches {
			if i == 0 && g.stuck {
				continue
			}
			var err error
			if outcome, err = climb(g.Parts[g.closed]); err != nil {
				outcome = prove.Outcome{Reason: err.Error()}
				if err := fatal(err); err != nil {
					return err
				}
			}
			if outcome.Proved {
				break
			}
		}
		if !outcome.Proved {
			g.reason, g.stuck = outcome.Reason, true
			return nil
		}
		g.stuck = false
		g.closed++
		g.lemmas = append(g.lemmas, outcome.Lemmas...)
		if outcome.By != prove.BySimplifier {
			g.by = outcome.By
		}
	}
	return nil
}

// fatal returns nil for a solver that misbehaves, or runs out of time or memory, which costs only its query.
func fatal(err error) error {
	if _, isOurs := errors.AsType[*Fault](err); isOurs || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if errors.Is(err, solver.ErrMissing) {
		return &Fault{err}
	}
	return nil
}

// isVacuous reports whether the precondition and the axioms, without lemmas, are proved contradictory.
func (a *attempt) isVacuous() (vacuous bool, err error) {
	axioms := slices.DeleteFunc(slices.Clone(a.inScope()), func(lemma *kernel.Lemma) bool { return lemma.Mode != kernel.Admitted })
	err = guard("prove", func() (err error) {
		vacuous, err = a.isContradictory(a.refined.Entry, axioms)
		return err
	})
	return vacuous, err
}

// usedSolver reports whether the proof has needed one, so that another query costs little.
func (a *attempt) usedSolver() bool {
	return slices.ContainsFunc(a.goals, func(g *goal) bool { return g.by != prove.BySimplifier })
}

func (a *attempt) isContradictory(scope *simplify.Scope, axioms []*kernel.Lemma) (bool, error) {
	const fewFacts = 16 // for which a guess costs less than a query
	if scope.Dead() || len(axioms) == 0 && (scope.Depth() <= fewFacts || !a.usedSolver()) && hasWitness(a.refiner.NewContext(), scope) {
		return scope.Dead(), nil
	}
	outcome, err := prove.New(a.ctx, a.refiner, a.session.pool, axioms).Contradictory(scope)
	return outcome.Proved, fatal(err)
}

func (g *goal) obligation() report.Obligation {
	o := report.Obligation{Kind: string(g.Kind), Place: report.Place(g.Pos), Text: g.Text}
	switch {
	case g.isUnsupported() && g.stuck:
		o.Status = report.StatusUnsupported
	case g.isOpen():
		o.Status, o.Reason = report.StatusUnknown, g.reason
		if loop := g.Parts[g.closed].After; loop != nil && g.reason != notTried {
			o.Reason += "; " + blame(loop)
		}
	default:
		o.Status, o.By = report.StatusProved, g.by
	}
	return o
}

func (a *attempt) obligations() []report.Obligation {
	obligations := make([]report.Obligation, len(a.goals))
	for i, g := range a.goals {
		obligations[i] = g.obligation()
	}
	return obligations
}
