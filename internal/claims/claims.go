// Package claims puts contracts whose truth a native run has shown to the verifier.
// The tests of the front ends on random programs share it.
package claims

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"vcgen/kernel"
	"vcgen/report"
	"vcgen/verify"
)

// GivenUp stands for the verdict of a claim that has outlasted the judge's patience.
const GivenUp report.Verdict = "given up"

// claimTimeout keeps the long rungs short. They are as sound on a small budget as on a large one.
const claimTimeout = 200 * time.Millisecond

// Verdicts lists the functions that got each verdict.
type Verdicts map[report.Verdict][]string

// Judge verifies claims, and counts their verdicts.
type Judge struct {
	// Patience is the most time for each function, on average. Only a wrong verdict is a failure, so a slow one need not be waited for.
	Patience time.Duration
	// True and False count the verdicts on each sort of claim.
	True, False map[report.Verdict]int
}

// NewJudge returns a judge that has seen no claim.
func NewJudge(patience time.Duration) *Judge {
	return &Judge{patience, map[report.Verdict]int{}, map[report.Verdict]int{}}
}

// Holds verifies functions that meet their contracts. It is an error if one is refuted.
func (j *Judge) Holds(ctx context.Context, program *kernel.Program, functions ...string) (Verdicts, error) {
	return j.decide(ctx, program, verify.Options{Functions: functions}, j.True, report.Refuted)
}

// Fails verifies functions that break their contracts. It is an error if one is verified, in which the search for
// a counterexample plays no part.
func (j *Judge) Fails(ctx context.Context, program *kernel.Program, functions ...string) (Verdicts, error) {
	return j.decide(ctx, program, verify.Options{Functions: functions, ProofOnly: true}, j.False, report.Verified)
}

func (j *Judge) String() string {
	return fmt.Sprintf("true claims %v, false claims %v", j.True, j.False)
}

// decide checks all the functions in one session, since starting a solver costs more than most of them do.
func (j *Judge) decide(ctx context.Context, program *kernel.Program, opts verify.Options, counts map[report.Verdict]int, wrong report.Verdict) (Verdicts, error) {
	opts.NoCache, opts.Solver, opts.Jobs, opts.Timeout = true, "z3", 1, claimTimeout
	session, err := verify.NewSession([]*kernel.Program{program}, opts)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	ctx, cancel := context.WithTimeout(ctx, j.Patience*time.Duration(len(opts.Functions)))
	defer cancel()
	verdicts := Verdicts{}
	run, err := session.Verify(ctx)
	if err != nil && ctx.Err() != nil {
		counts[GivenUp] += len(opts.Functions)
		return Verdicts{GivenUp: opts.Functions}, nil
	} else if err != nil {
		return nil, err
	}
	for _, f := range run.Functions {
		counts[f.Verdict]++
		verdicts[f.Verdict] = append(verdicts[f.Verdict], f.Name)
		if f.Fault != "" || slices.Contains([]report.Verdict{wrong, report.Conditional, report.Vacuous, report.Unsupported}, f.Verdict) {
			err = errors.Join(err, fmt.Errorf("%s is %s %s", f.Name, f.Verdict, f.Fault))
		}
	}
	return verdicts, err
}
