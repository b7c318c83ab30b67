package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"vcgen/driver"
	"vcgen/driver/civl"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/verify/refute"
)

// driverBound is the usual limit on sizes in a CIVL driver.
const driverBound = 3

// WriteCIVL verifies the chosen functions, and writes into dir a CIVL driver for each case of each
// contract, with a Makefile that expects vcgen's results. The paths are those that the session was opened on.
func (s *Session) WriteCIVL(ctx context.Context, paths []string, dir string) ([]civl.Case, error) {
	sources, err := expand(paths)
	if err != nil {
		return nil, err
	}
	if s.opts.ComplexScalars {
		return nil, errors.New("CIVL drivers have real scalars only")
	}
	run, err := s.Verify(ctx)
	if err != nil {
		return nil, err
	}
	var cases []civl.Case
	var program *kernel.Program
	for _, sub := range s.chosen() {
		if sub.proc == nil || !sub.program.IsGlobal(kernel.Ranks) || sub.proc.Contract == nil || sub.proc.Contract.File == "" {
			continue
		}
		found, err := s.civlCases(ctx, sub, run.Function(sub.id))
		if err != nil {
			return nil, err
		}
		cases, program = append(cases, found...), sub.program
	}
	if len(cases) == 0 {
		return nil, errors.New("there is no driver to write: no PETSc routine here has a body and a contract that can be met")
	}
	files, err := civl.Write(program, cases, slices.DeleteFunc(sources, func(path string) bool { return extensionOf(path) != "c" }))
	if err != nil {
		return nil, err
	}
	return cases, writeFiles(dir, files)
}

// civlCases returns the combinations of a procedure's splits that its precondition admits on one rank.
func (s *Session) civlCases(ctx context.Context, sub *subject, checked *report.Function) (cases []civl.Case, err error) {
	combinations := [][]kernel.Case{nil}
	for _, split := range sub.proc.Splits {
		var longer [][]kernel.Case
		for _, parts := range combinations {
			for _, part := range split {
				longer = append(longer, append(slices.Clip(parts), part))
			}
		}
		combinations = longer
	}
	for _, parts := range combinations {
		opts := refute.Options{Pool: s.pool, Excluded: s.isLeftOut, Assume: term.Eq(kernel.Ranks, term.One)}
		for _, part := range parts {
			opts.Assume = term.And(opts.Assume, part.Cond)
		}
		admitted, err := refute.Admits(ctx, sub.program, sub.proc, opts)
		var found refute.Result
		if admitted && err == nil && !isVerified(checked, parts) {
			found, err = refute.Proc(ctx, sub.program, sub.proc, opts)
		}
		if err != nil {
			return nil, &Fault{err}
		}
		if !admitted {
			continue
		}
		name := fmt.Sprintf("%s_%d", strings.ReplaceAll(driver.FileStem(sub.id), ".", "_"), len(cases)+1)
		each := civl.Case{Proc: sub.proc, Name: name, Parts: parts, Bound: cmp.Or(s.opts.Bound, driverBound), Violates: found.Counterexample != nil}
		if each.Violates {
			each.Bound = max(each.Bound, largestSide(found.Counterexample.Scene))
		}
		cases = append(cases, each)
	}
	return cases, nil
}

// isVerified reports whether a function is verified, or else one of the cases that make up a combination.
func isVerified(f *report.Function, parts []kernel.Case) bool {
	return f.Verdict == report.Verified || slices.ContainsFunc(parts, func(part kernel.Case) bool {
		return slices.Contains(f.Cases, report.Case{Label: part.Label, Verdict: report.Verified})
	})
}

// largestSide returns the most rows, columns or elements that an input has.
func largestSide(scene kernel.Scene) (side int) {
	for _, object := range scene.Objects {
		for _, row := range object.Grid {
			side = max(side, len(object.Grid), len(row))
		}
	}
	for _, input := range scene.Inputs {
		side = max(side, len(input.Parts))
	}
	return side
}
