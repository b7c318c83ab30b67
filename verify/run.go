package verify

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/verify/refute"
)

// result is all that the check of one subject gives.
type result struct {
	report.Function
	warnings []report.Warning
	example  *refute.Counterexample
	lemmas   []*subject // those that the proof used
	// plan and wentLong say what the proof took.
	plan     plan
	wentLong bool
}

// Verify gives each function and lemma its verdict.
func (s *Session) Verify(ctx context.Context) (*report.Run, error) {
	stamps, err := s.readStamps()
	if err != nil {
		return nil, err
	}
	results, err := s.checkAll(ctx)
	if err == nil {
		err = s.dropDoubtfulLemmas(ctx, results)
	}
	if err != nil {
		return nil, err
	}
	run := &report.Run{Format: report.FormatVersion, Version: Version()}
	if s.opts.Shards > 0 {
		run.Shard = &report.Shard{Index: s.opts.Shard, Count: s.opts.Shards, Input: s.digest()}
	}
	for _, program := range s.programs {
		for _, warning := range program.Warnings {
			run.Warnings = append(run.Warnings, report.Warning{Place: report.Place(warning.Pos), Message: warning.Message})
		}
	}
	s.refutations = nil
	for _, sub := range s.subjects {
		r := results[sub]
		if r == nil {
			continue
		}
		r.Contract = stamps[sub]
		run.Functions, run.Warnings = append(run.Functions, r.Function), append(run.Warnings, r.warnings...)
		if r.example != nil {
			s.refutations = append(s.refutations, refutation{sub.id, sub.program, sub.proc, r.example})
		}
	}
	if s.opts.Reference != "" && s.opts.Shard <= 1 {
		agreement, err := s.compareWithReference(ctx, results)
		if err != nil {
			return nil, err
		}
		run.Functions = append(run.Functions, agreement.Function)
	}
	run.Settle()
	return run, nil
}

// checkAll checks the chosen subjects, and then the lemmas that they used: a lemma is never taken on trust.
func (s *Session) checkAll(ctx context.Context) (map[*subject]*result, error) {
	var lock sync.Mutex
	results := map[*subject]*result{}
	total := 0
	for wave := s.chosen(); len(wave) > 0; {
		total += len(wave)
		s.progress(len(results), total)
		var used []*subject
		err := s.workers.each(ctx, "verify", len(wave), func(i int) error {
			start := time.Now()
			r, err := s.checkAlone(ctx, wave[i], wave[i].planFor(s.strategies))
			if err != nil {
				return err
			}
			took := time.Since(start)
			lock.Lock()
			defer lock.Unlock()
			if s.opts.Finished != nil {
				s.opts.Finished(wave[i].id, took)
			}
			results[wave[i]] = r
			for _, lemma := range r.lemmas {
				if !lemma.mine && !slices.Contains(used, lemma) {
					used = append(used, lemma)
				}
			}
			s.progress(len(results), total)
			return nil
		})
		if err != nil {
			return nil, err
		}
		wave = slices.DeleteFunc(used, func(lemma *subject) bool { return results[lemma] != nil })
	}
	return results, nil
}

func (s *Session) progress(done, total int) {
	if s.opts.Progress != nil {
		s.opts.Progress(done, total)
	}
}

// checkAlone keeps a panic from costing more than one subject.
func (s *Session) checkAlone(ctx context.Context, sub *subject, p plan) (r *result, err error) {
	err = guard("verify", func() (err error) {
		r, err = s.check(ctx, sub, p)
		return err
	})
	if bug, ok := errors.AsType[*panicError](err); ok {
		r = &result{Function: sub.heading()}
		r.Verdict, r.Fault = report.Unknown, bug.Error()
		return r, nil
	}
	if errors.Is(err, term.ErrTooLarge) {
		r = &result{Function: sub.heading()}
		r.Verdict, r.Search = report.Unknown, err.Error()
		return r, nil
	}
	return r, err
}

// digest identifies what all shards of a run must agree on.
func (s *Session) digest() string {
	hash := sha256.New()
	fmt.Fprintln(hash, s.strategies, s.opts.Bound)
	for _, sub := range s.subjects {
		fmt.Fprintln(hash, sub.id, sub.wanted)
	}
	for _, program := range s.programs {
		fmt.Fprint(hash, krn.Print(program))
	}
	return hex.EncodeToString(hash.Sum(nil))
}
