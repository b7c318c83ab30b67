package verify

import (
	"cmp"
	"context"
	"slices"

	"vcgen/kernel"
	"vcgen/report"
	"vcgen/verify/refute"
)

const (
	// cheapBatch is how many goals get the cheap rungs before a failure among them starts the search.
	cheapBatch = 16
	// maxLongFailures is how many goals may exhaust the long rungs. The verdict is
	// settled by the first, and the others only add to the report.
	maxLongFailures = 2
	longPath        = 500 // facts
	notTried        = "it got no full attempt, since an obligation had failed"
)

// check works out the verdict of a subject, apart from what depends on other verdicts.
func (s *Session) check(ctx context.Context, sub *subject, p plan) (*result, error) {
	a, err := s.begin(ctx, sub, p)
	if err != nil {
		return nil, err
	}
	if sub.proc != nil {
		defer a.refiner.Forget(sub.proc)
	}
	found, err := a.decide()
	if err != nil {
		return nil, err
	}
	r := &result{Function: sub.heading(), example: found.Counterexample, plan: a.plan, wentLong: a.wentLong}
	r.Obligations = a.obligations()
	a.recordDependencies(r)
	open := a.open()
	switch {
	case found.Counterexample != nil:
		r.Verdict = report.Refuted
		a.recordCounterexample(r)
	case len(open) == 0:
		return r, a.confirm(r)
	case slices.ContainsFunc(open, (*goal).isUnsupported):
		r.Verdict = report.Unsupported
	case found.Clean && s.opts.Bound > 0:
		r.markBounded(s.opts.Bound)
	default:
		r.Verdict, r.Search = report.Unknown, found.Reason
	}
	if r.Verdict == report.Unknown {
		r.warnings = a.illDefined()
	}
	if sub.proc != nil && r.Verdict != report.Bounded {
		r.Cases, err = a.cases(r)
	}
	return r, err
}

func (sub *subject) heading() report.Function {
	f := report.Function{ID: sub.id, Name: sub.name, Place: report.Place(sub.Pos), Lemma: sub.lemma != nil}
	if sub.proc != nil {
		f.Model = slices.Clone(sub.proc.Model)
	}
	return f
}

// firstPass climbs the cheap rungs, and makes a brief search as soon as they fail on a goal.
func (a *attempt) firstPass() (refute.Result, error) {
	found := refute.Result{Counterexample: a.early}
	searched := false
	size := cheapBatch
	if a.proc != nil && a.proc.Samples != nil {
		size = 1 // samples refute in less time than the next false goal may take to fail
	}
	for batch := range slices.Chunk(a.open(), size) {
		stretches := []rungs{a.cheap}
		if slices.ContainsFunc(batch, (*goal).isLate) { // all the facts of a long path may take a solver seconds
			stretches = []rungs{a.prover.Glance, a.cheap}
		}
		for _, stretch := range stretches {
			if found.Counterexample != nil {
				return found, nil
			}
			for _, g := range batch {
				g.stuck = false
			}
			err := a.climb(batch, stretch)
			if err == nil && !searched && slices.ContainsFunc(batch, (*goal).isFailing) {
				found, err = a.search(nil, briefSearch)
				searched = true
			}
			if err != nil {
				return found, err
			}
		}
	}
	return found, nil
}

// decide proves what it can, and returns the end of the last search for a counterexample.
// Unless a clock cuts one short, the steps that run depend only on the answers, so a rerun finds them all in the cache.
func (a *attempt) decide() (refute.Result, error) {
	found, err := a.firstPass()
	if err == nil && found.Reason == searchCutShort {
		found, err = a.resumeSearch()
	}
	if err != nil {
		return found, err
	}
	open := a.open()
	if len(open) == 0 || found.Counterexample != nil || a.quick || slices.ContainsFunc(open, (*goal).isUnsupported) {
		giveUp(open)
		return found, nil
	}
	if err := a.strengthen(); err != nil {
		return found, err
	}
	return a.persist()
}

// persist climbs the long rungs, and makes the full search as soon as they fail on a goal.
func (a *attempt) persist() (found refute.Result, err error) {
	failures := 0
	for batch := range slices.Chunk(a.open(), max(maxLongFailures, a.session.opts.Jobs)) {
		a.wentLong = true
		if failures >= maxLongFailures || found.Counterexample != nil {
			giveUp(batch)
			continue
		}
		if err := a.climb(batch, a.cheap, a.prover.Long); err != nil {
			return found, err
		}
		failed := len(slices.DeleteFunc(slices.Clone(batch), func(g *goal) bool { return !g.isOpen() }))
		if failed > 0 && failures == 0 {
			if found, err = a.search(nil, fullSearch); err != nil {
				return found, err
			}
		}
		failures += failed
	}
	return found, nil
}

func giveUp(goals []*goal) {
	for _, g := range goals {
		g.reason = notTried
	}
}

// confirm gives the verdict of a subject whose obligations are all proved.
func (a *attempt) confirm(r *result) error {
	vacuous, err := a.isVacuous()
	if r.Verdict = report.Verified; vacuous {
		r.Verdict = report.Vacuous
	} else if err == nil {
		dead, deadErr := a.unreachable()
		advice, adviceErr := a.advice()
		r.warnings, err = append(dead, advice...), cmp.Or(deadErr, adviceErr)
	}
	return err
}

// illDefined warns of the logic functions that the proof was not allowed to unfold.
func (a *attempt) illDefined() []report.Warning {
	var warnings []report.Warning
	theory := a.refiner.NewContext().Theory()
	for _, f := range a.program.Functions {
		if (f.Body != nil || f.Cases != nil) && !theory.IsWellDefined(f.Name) {
			warnings = append(warnings, report.Warning{Place: report.Place(f.Pos),
				Message: "the recursion in " + f.Name + " is not shown to end, so no proof may use its definition"})
		}
	}
	return warnings
}

// recordDependencies sorts what the proof used into what the run checks and what it assumes.
func (a *attempt) recordDependencies(r *result) {
	s := a.session
	assume := func(kind report.AssumptionKind, name string, at kernel.Pos) {
		r.Assumptions = append(r.Assumptions, report.Assumption{Kind: kind, Name: name, Place: report.Place(at)})
	}
	for _, fact := range a.refined.Assumptions {
		assume(report.AssumedFact, fact.Message, fact.Pos)
	}
	for _, callee := range a.refined.Callees {
		switch sub := s.ofProc[callee]; {
		case sub != nil && sub.wanted:
			r.Uses = append(r.Uses, sub.id)
			if !sub.mine {
				assume(report.AssumedShard, sub.name, sub.Pos)
			}
		case callee.HasBody:
			assume(report.AssumedBody, callee.Name, callee.Pos)
		case callee.Contract != nil:
			assume(report.AssumedContract, callee.Name, callee.Pos)
		}
	}
	for _, lemma := range a.usedLemmas() {
		if lemma.Mode == kernel.Admitted {
			assume(report.AssumedAxiom, lemma.Name, lemma.Pos)
		} else if lemma.Mode != kernel.CheckOnly {
			sub := s.ofLemma[lemma]
			r.Uses, r.lemmas = append(r.Uses, sub.id), append(r.lemmas, sub)
		}
	}
	slices.Sort(r.Uses)
}
