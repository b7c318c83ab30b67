package verify

import (
	"slices"

	"vcgen/kernel"
	"vcgen/report"
)

// cases gives a function that is not proved a verdict for each case of the
// splits that tell something: those in which some cases are proved and some are not.
func (a *attempt) cases(r *result) ([]report.Case, error) {
	splits := a.proc.Splits
	reported := make([][]report.Case, len(splits))
	// A split takes less time than a solver does to start, so one worker takes several.
	const perWorker = 3
	err := a.session.workers.each(a.ctx, "verify", (len(splits)+perWorker-1)/perWorker, func(group int) (err error) {
		for i := group * perWorker; i < min((group+1)*perWorker, len(splits)) && err == nil; i++ {
			reported[i], err = a.split(splits[i], r)
		}
		return err
	})
	return slices.Concat(reported...), err
}

func (a *attempt) split(split []kernel.Case, whole *result) ([]report.Case, error) {
	verdicts := make([]report.Verdict, len(split))
	for i, c := range split {
		var err error
		if whole.example != nil && slices.Contains(whole.example.Cases, c.Label) {
			verdicts[i] = report.Refuted
		} else if verdicts[i], err = a.proveCase(c, whole.example != nil); err != nil {
			return nil, err
		}
	}
	if !slices.Contains(verdicts, report.Verified) {
		return nil, nil
	}
	var cases []report.Case
	for i, c := range split {
		if verdicts[i] == report.Unknown && whole.example != nil {
			found, err := a.search(c.Cond, briefSearch)
			if err != nil {
				return nil, err
			}
			if found.Counterexample != nil {
				verdicts[i] = report.Refuted
			}
		}
		if verdicts[i] != report.Vacuous { // a case that the precondition excludes
			cases = append(cases, report.Case{Label: c.Label, Verdict: verdicts[i]})
		}
	}
	if !slices.ContainsFunc(cases, func(c report.Case) bool { return c.Verdict != report.Verified }) {
		return nil, nil
	}
	return cases, nil
}

// proveCase tries the cheap rungs on one case. It stops at the first goal that they leave open.
func (a *attempt) proveCase(c kernel.Case, isRefuted bool) (report.Verdict, error) {
	p := a.plan
	p.isRefuted = isRefuted
	p.assume, p.lemmas = c.Cond, a.usedLemmas() // no others are on record
	part, err := a.session.begin(a.ctx, a.subject, p)
	if err != nil {
		return "", err
	}
	if part.early != nil {
		return report.Refuted, nil
	}
	for _, g := range part.open() {
		switch err := g.advance(part.prover.Cheap); {
		case err != nil:
			return "", err
		case g.isUnsupported():
			return report.Unsupported, nil
		case g.isOpen():
			return report.Unknown, nil
		}
	}
	if vacuous, err := part.isVacuous(); vacuous || err != nil {
		return report.Vacuous, err
	}
	return report.Verified, nil
}
