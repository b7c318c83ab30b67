package prove

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

const notImplied = "the facts in hand do not imply it"

// firstOf makes each attempt in turn, until one is a proof.
func (p *Prover) firstOf(cx *simplify.Context, scope *simplify.Scope, attempts []attempt) (Outcome, error) {
	failure := Outcome{Reason: notImplied}
	timed := *p
	timed.deadline = time.Now().Add(p.pool.Timeout())
	for _, a := range attempts {
		outcome, err := timed.climb(cx, lazy.Part{Scope: scope, Claim: a.claim}, a.rungs)
		if err != nil || outcome.Proved {
			return outcome, err
		}
		if outcome.Reason != notImplied {
			failure = outcome
		}
	}
	return failure, nil
}

func (p *Prover) climb(cx *simplify.Context, part lazy.Part, rungs []rung) (Outcome, error) {
	type asked struct {
		query  *term.Term
		tuning solver.Tuning
	}
	tried, seen := map[asked]bool{}, term.True
	outcome := Outcome{Reason: notImplied}
	for _, r := range rungs {
		if 3*r.effort.Recent >= part.Scope.Depth() && r.effort.Recent > 0 || r.needs != nil && seen != term.True && !r.needs(seen) || !p.canRun(r) {
			continue
		}
		if r = r.scaled(p.pool.Timeout()); p.isLate() {
			return Outcome{Reason: solver.TimeLimit}, nil
		}
		if r.effort.Stop = p.isLate; !r.withoutLemmas {
			r.effort.Lemmas = p.lemmas
		}
		search, query := r.start(cx.Fork(), part)
		if query == nil {
			return Outcome{Proved: true, By: BySimplifier}, nil
		}
		key := asked{term.And(query...), r.tuning}
		if search == nil && (tried[key] || r.needs != nil && !r.needs(key.query)) {
			continue
		}
		tried[key] = true
		result, query, err := p.ask(r, search, query)
		if r.erratic && err == nil && result.Status == solver.Unknown && result.Reason != solver.TimeLimit {
			r.tuning.Fresh, r.tuning.Tactic = true, "smt"
			result, query, err = p.ask(r, search, query)
		}
		switch {
		case err != nil:
			return outcome, err
		case result.Status == solver.Unsat:
			return Outcome{Proved: true, By: string(result.Solver), Lemmas: p.lemmasOf(query, r.tuning)}, nil
		case result.Status == solver.Unknown:
			outcome.Reason = result.Reason
		}
		if search != nil {
			seen = term.And(append(query, term.And(part.Scope.Facts()...), part.Claim)...)
		}
	}
	return outcome, nil
}

func (p *Prover) isLate() bool {
	late := time.Now().After(p.deadline) || p.ctx.Err() != nil
	if late {
		p.pool.Unsettle()
	}
	return late
}

func (p *Prover) canRun(r rung) bool { return r.tuning.Prefer == "" || p.pool.Has(r.tuning.Prefer) }

// start returns the first query of a rung, and the search that goes on from it if the rung is guided.
func (r rung) start(cx *simplify.Context, part lazy.Part) (*simplify.Search, []*term.Term) {
	if r.rounds == 0 || !cx.Strategies().Has(simplify.Instantiate) {
		return nil, cx.Query(part.Scope, part.Claim, r.effort)
	}
	search := cx.NewSearch(part.Scope, part.Claim, r.effort, r.deepest)
	if search == nil {
		return nil, nil
	}
	return search, append(search.Facts(), term.True)
}

// ask checks query, and while it has a model, lets the search add to it. It returns all that was asserted.
func (p *Prover) ask(r rung, search *simplify.Search, query []*term.Term) (solver.Result, []*term.Term, error) {
	// Whole seconds, since a solver is slow to take a new limit.
	left := max(time.Until(p.deadline), 0).Truncate(time.Second) + time.Second
	r.tuning.Timeout = min(left, cmp.Or(r.tuning.Timeout, left))
	if r.tuning.Encoding == smtlib.BitVectors {
		result, err := p.askAboutBits(r.tuning, query)
		return result, query, err
	}
	session := p.pool.Open(p.ctx, r.tuning)
	defer session.Close()
	session.Assert(query...)
	for round := 0; ; round++ {
		result, err := session.Check()
		if err != nil || result.Status != solver.Sat || search == nil || round == r.rounds || !search.CanRefine() || p.isLate() {
			return result, query, err
		}
		values, err := session.Values(search.Wanted()...)
		if err != nil || !search.Refine(values) {
			return result, query, cmp.Or(faultIn(err), p.ctx.Err())
		}
		facts := search.Facts()
		session.Assert(facts...)
		query = append(query, facts...)
	}
}

// faultIn returns nil for an error that only means that there is no model.
func faultIn(err error) error {
	if fault, ok := errors.AsType[*solver.Fault](err); ok {
		return fault
	}
	return nil
}

// lemmasOf returns the lemmas that an unsatisfiable query uses.
func (p *Prover) lemmasOf(query []*term.Term, tuning solver.Tuning) []*kernel.Lemma {
	among := func(formulas []*term.Term) []*kernel.Lemma {
		return slices.DeleteFunc(slices.Clone(p.lemmas), func(lemma *kernel.Lemma) bool {
			return !slices.Contains(formulas, simplify.Selector(lemma))
		})
	}
	used := among(query)
	if !p.exact || len(used) == 0 {
		return used
	}
	selectors := make([]*term.Term, len(used))
	for i, lemma := range used {
		selectors[i] = simplify.Selector(lemma)
	}
	tuning.Cores, tuning.Tactic, tuning.Budget = true, "", largeBudget
	session := p.pool.Open(p.ctx, tuning)
	defer session.Close()
	session.Assert(slices.DeleteFunc(slices.Clone(query), func(t *term.Term) bool { return slices.Contains(selectors, t) })...)
	// Without a core, the longer list is still right.
	if _, err := session.Check(selectors...); err == nil {
		if core, err := session.Core(); err == nil {
			return among(core)
		}
	}
	return used
}
