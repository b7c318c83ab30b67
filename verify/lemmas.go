package verify

import (
	"context"
	"slices"

	"vcgen/kernel"
	"vcgen/report"
)

// dropDoubtfulLemmas revisits the proofs that had a lemma at hand which turned out not to be verified.
// All subjects are first checked side by side, each with every lemma in its scope, and a
// proof seldom needs them all. Lemmas go first and in order, since one may free the next.
func (s *Session) dropDoubtfulLemmas(ctx context.Context, results map[*subject]*result) error {
	doubtful := map[*kernel.Lemma]bool{}
	isTainted := func(r *result) bool {
		return r.Verdict == report.Verified && slices.ContainsFunc(r.lemmas, func(used *subject) bool { return doubtful[used.lemma] })
	}
	retry := func(sub *subject) error {
		r := results[sub]
		if r == nil || !isTainted(r) {
			return nil
		}
		trusted := slices.DeleteFunc(slices.Clone(sub.inScope()), func(lemma *kernel.Lemma) bool {
			return lemma.Mode != kernel.Admitted && (doubtful[lemma] || results[s.ofLemma[lemma]] == nil)
		})
		again, err := s.checkAlone(ctx, sub, plan{strategies: s.strategies, lemmas: trusted, infer: r.plan.infer, quick: !r.wentLong})
		if err == nil && (again.Verdict == report.Verified || again.Verdict == report.Refuted) {
			*r = *again
		}
		return err
	}
	for _, program := range s.programs {
		for _, lemma := range program.Lemmas {
			sub := s.ofLemma[lemma]
			if err := retry(sub); err != nil {
				return err
			}
			if r := results[sub]; r != nil && (r.Verdict != report.Verified || isTainted(r)) {
				doubtful[lemma] = true
			}
		}
	}
	if len(doubtful) == 0 {
		return nil
	}
	procs := slices.DeleteFunc(s.chosen(), func(sub *subject) bool { return sub.proc == nil })
	return s.workers.each(ctx, "verify", len(procs), func(i int) error { return retry(procs[i]) })
}
