package verify

import (
	"context"
	"errors"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/verify/prove"
	"vcgen/verify/refute"
)

// searchKind says how hard a counterexample is looked for.
type searchKind uint8

const (
	// briefSearch is quickSearch on a short clock, so that right code soon gets back to its proof.
	briefSearch searchKind = iota
	quickSearch            // the smallest inputs
	fullSearch
)

// limit guards a search's own budgets, which Z3 hardly spends in nonlinear arithmetic. A short
// --timeout does not shorten it further, since it is for a whole search and not for one claim.
func (k searchKind) limit(timeout time.Duration) time.Duration {
	timeout = max(timeout, 5*time.Second)
	return [...]time.Duration{timeout / 8, 2 * timeout, 3 * timeout}[k]
}

const searchCutShort = "the search ran out of time"

// search looks for a failing run, among the inputs that meet assume if that is not nil.
func (a *attempt) search(assume *term.Term, kind searchKind) (found refute.Result, err error) {
	s := a.session
	if a.proofOnly || s.opts.ProofOnly {
		return found, nil
	}
	ctx, opts := a.ctx, a.searchOptions(assume, kind != fullSearch)
	if opts.Quick || s.opts.Bound == 0 { // a bound that the user asks for is searched to its end
		var cancel func()
		ctx, cancel = context.WithTimeout(ctx, kind.limit(s.pool.Timeout()))
		defer cancel()
	}
	err = guard("refute", func() (err error) {
		switch {
		case a.lemma != nil:
			found, err = refute.Lemma(ctx, a.program, a.lemma, opts)
		case kind == briefSearch && a.proc.Samples != nil && prove.IsCrowded(a.refined.Entry):
			// No solver would get through so many quantifiers in the time.
			if found.Counterexample, err = refute.Samples(ctx, a.program, a.proc, opts); found.Counterexample == nil {
				found.Reason = searchCutShort
			}
		default:
			found, err = refute.Proc(ctx, a.program, a.proc, opts)
		}
		return err
	})
	if _, isOurs := errors.AsType[*Fault](err); !isOurs && ctx.Err() != nil && a.ctx.Err() == nil {
		s.pool.Unsettle()
		return refute.Result{Reason: searchCutShort}, nil
	} else if err != nil {
		found = refute.Result{Reason: err.Error()}
	}
	found.Clean = found.Clean && !opts.Quick
	return found, fatal(err)
}

// resumeSearch follows a brief search that was cut short. The proof gets a turn first.
func (a *attempt) resumeSearch() (refute.Result, error) {
	for _, g := range a.open() {
		if err := g.advance(a.cheap, a.prover.Further); err != nil {
			return refute.Result{}, err
		} else if g.isFailing() {
			return a.search(nil, quickSearch)
		}
	}
	return refute.Result{}, nil
}

func (a *attempt) searchOptions(assume *term.Term, quick bool) refute.Options {
	s := a.session
	isMinor := func(kind kernel.Kind) bool { return report.IsRangeKind(string(kind)) }
	return refute.Options{Pool: s.pool, Assume: assume, Bound: s.opts.Bound, Quick: quick, Excluded: s.isLeftOut, IsMinor: isMinor}
}
