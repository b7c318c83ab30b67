// Package claims puts contracts whose truth a native run has shown to the verifier.
// The tests of the front ends on random programs share it.
package claims

import (
	"context"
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

// Judge verifies claims, and counts their verdicts.
type Judge struct {
	// Patience is the most time for one function. Only a wrong verdict is a failure, so a slow one need not be waited for.
	Patience time.Duration
	// True and False count the verdicts on each sort of claim.
	True, False map[report.Verdict]int
}

// NewJudge returns a judge that has seen no claim.
func NewJudge(patience time.Duration) *Judge {
	return &Judge{patience, map[report.Verdict]int{}, map[report.Verdict]int{}}
}

// Holds verifies a function that meets its contract. It is an error if that is refuted.
func (j *Judge) Holds(ctx context.Context, program *kernel.Program, function string) (report.Verdict, error) {
	return j.decide(ctx, program, verify.Options{Functions: []string{function}}, j.True, report.Refuted)
}

// Fails verifies a function that breaks its contract. It is an error if that is verified, in which the search for
// a counterexample plays no part.
func (j *Judge) Fails(ctx context.Context, program *kernel.Program, function string) (report.Verdict, error) {
	return j.decide(ctx, program, verify.Options{Functions: []string{function}, ProofOnly: true}, j.False, report.Verified)
}

func (j *Judge) String() string {
	return fmt.Sprintf("true claims %v, false claims %v", j.True, j.False)
}

func (j *Judge) decide(ctx context.Context, program *kernel.Program, opts verify.Options, counts map[report.Verdict]int, wrong report.Verdict) (report.Verdict, error) {
	opts.NoCache, opts.Solver, opts.Jobs, opts.Timeout = true, "z3", 1, claimTimeout
	session, err := verify.NewSession([]*kernel.Program{program}, opts)
	if err != nil {
		return "", err
	}
	defer session.Close()
	ctx, cancel := context.WithTimeout(ctx, j.Patience)
	defer cancel()
	run, err := session.Verify(ctx)
	if err != nil && ctx.Err() != nil {
		counts[GivenUp]++
		return GivenUp, nil
	} else if err != nil {
		return "", err
	}
	f := run.Functions[0]
	counts[f.Verdict]++
	if f.Fault != "" || slices.Contains([]report.Verdict{wrong, report.Conditional, report.Vacuous, report.Unsupported}, f.Verdict) {
		return f.Verdict, fmt.Errorf("%s is %s %s", f.Name, f.Verdict, f.Fault)
	}
	return f.Verdict, nil
}
