package verify

import (
	"context"
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/verify/harness"
)

// compareWithReference gives a verdict on whether the one routine under proof agrees with Options.Reference.
//
// If both meet contracts that determine the outcome, they agree, and no loop need be looked at twice.
// Otherwise both bodies are run from one state, which can also show an input on which they differ.
func (s *Session) compareWithReference(ctx context.Context, results map[*subject]*result) (*result, error) {
	routine, reference, err := s.comparedPair()
	if err != nil {
		return nil, err
	}
	regions := writable(routine.program, routine.proc, reference.proc)
	compare := func(first, second *kernel.Proc, quick bool, copies ...*kernel.Proc) (*result, error) {
		proc := harness.Agreement(routine.program, routine.proc, first, second, regions)
		sub := &subject{
			Pos: routine.Pos, id: routine.id + "==" + reference.id, name: routine.name + " == " + reference.name,
			program: routine.program.With(append(copies, proc)...), proc: proc,
		}
		p := sub.planFor(s.strategies)
		p.proofOnly, p.quick = quick, quick
		return s.checkAlone(ctx, sub, p)
	}
	isProved := func(sub *subject) bool { return results[sub] != nil && results[sub].Verdict == report.Verified }
	if isProved(routine) && isProved(reference) && routine.proc.Contract != nil && reference.proc.Contract != nil {
		if r, err := compare(reference.proc, routine.proc, true); err != nil || r.Verdict == report.Verified {
			return r, err
		}
	}
	first, second := harness.Inlined(reference.proc), harness.Inlined(routine.proc)
	r, err := compare(first, second, false, first, second)
	if err == nil && r.Counterexample != nil {
		for i, step := range r.Counterexample.Trace {
			if step.Text != harness.CallText(first) && step.Text != harness.CallText(second) {
				r.Counterexample.Trace[i].Text = "(the input is put back)"
			}
		}
	}
	return r, err
}

// comparedPair finds the routine and its reference.
func (s *Session) comparedPair() (routine, reference *subject, err error) {
	var candidates []*subject
	for _, sub := range s.subjects {
		switch {
		case sub.proc == nil:
		case sub.name == s.opts.Reference || sub.id == s.opts.Reference:
			reference = sub
		case sub.wanted:
			candidates = append(candidates, sub)
		}
	}
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(sub *subject) bool { return !hasWrittenContract(sub.proc) })
	}
	sameSort := func(a, b *term.Term) bool { return a.Sort == b.Sort }
	switch {
	case reference == nil:
		return nil, nil, fmt.Errorf("the reference %q is not a function with a body", s.opts.Reference)
	case len(candidates) != 1:
		return nil, nil, fmt.Errorf("name the one routine to compare with %s by --function", s.opts.Reference)
	}
	routine = candidates[0]
	switch {
	case routine.program != reference.program || extensionOf(routine.File) == "cs":
		return nil, nil, kernel.Errorf(reference.Pos, "a routine and its reference must both be in C")
	case !slices.EqualFunc(routine.proc.Params, reference.proc.Params, sameSort) || !slices.EqualFunc(routine.proc.Results, reference.proc.Results, sameSort):
		return nil, nil, kernel.Errorf(reference.Pos, "%s and %s differ in their parameters or results", reference.name, routine.name)
	}
	return routine, reference, nil
}

// openWithReference translates again, so that a reference with no contract is proved against the routine's.
func openWithReference(paths []string, opts Options) (*Session, error) {
	name := opts.Reference
	if len(opts.Functions) > 0 {
		opts.Functions = append(slices.Clip(opts.Functions), name)
	}
	first, err := open(paths, opts)
	if err != nil {
		return nil, err
	}
	defer first.Close()
	routine, reference, err := first.comparedPair()
	if err != nil {
		return nil, err
	}
	opts.borrow = map[string]string{reference.name: routine.name}
	return open(paths, opts)
}

// writable returns the regions that either of two procedures may write, over the parameters of the first.
// A written frame is proved, so it is enough. Where there is none, a whole map counts if anything reached writes to it.
func writable(program *kernel.Program, routine, reference *kernel.Proc) []kernel.Region {
	renamed := map[*term.Term]*term.Term{}
	for i, param := range reference.Params {
		renamed[param] = routine.Params[i]
	}
	var regions []kernel.Region
	add := func(region kernel.Region) {
		if !slices.Contains(regions, region) {
			regions = append(regions, region)
		}
	}
	for _, proc := range []*kernel.Proc{routine, reference} {
		if proc.Contract == nil || proc.Contract.Frame == nil || proc.Contract.Frame.Everything {
			for _, m := range mapsWritten(program, proc) {
				add(kernel.Whole(m))
			}
			continue
		}
		for _, region := range harness.Visible(proc.Contract.Frame) {
			if proc == reference {
				region.Cells = term.Substitute(region.Cells, renamed, term.Rebuild)
			}
			add(region)
		}
	}
	return regions
}

func mapsWritten(program *kernel.Program, root *kernel.Proc) []*term.Term {
	var maps []*term.Term
	for _, proc := range reachedFrom(program, root, map[*kernel.Proc]bool{}) {
		if !proc.HasBody {
			if proc.Contract == nil || proc.Contract.Frame == nil || proc.Contract.Frame.Everything {
				return program.Maps()
			}
			for _, region := range harness.Visible(proc.Contract.Frame) {
				maps = append(maps, region.Map)
			}
		}
		kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
			if write, ok := stmt.(*kernel.Write); ok && !write.Silent {
				maps = append(maps, write.Map)
			} else if fill, ok := stmt.(*kernel.Fill); ok && !fill.Silent {
				maps = append(maps, fill.Map)
			}
		})
	}
	return maps
}
