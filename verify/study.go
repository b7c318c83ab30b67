package verify

import (
	"context"
	"slices"
	"strings"

	"vcgen/report"
	"vcgen/simplify"
)

// A page must not take much longer than the proofs that it shows.
const maxStudies = 200

// Studies returns levels and sizes for the HTML report of a run of this session.
// It covers at most 200 functions, and those that fail come first.
func (s *Session) Studies(ctx context.Context, run *report.Run) ([]report.Study, error) {
	byID := map[string]*subject{}
	for _, sub := range s.subjects {
		byID[sub.id] = sub
	}
	var failing, passing []*subject
	for _, f := range run.Functions {
		switch sub := byID[f.ID]; {
		case sub == nil || f.Fault != "":
		case f.Verdict.Passes():
			passing = append(passing, sub)
		default:
			failing = append(failing, sub)
		}
	}
	subjects := slices.Concat(failing, passing)
	studies := make([]report.Study, min(len(subjects), maxStudies))
	return studies, s.workers.each(ctx, "print", len(studies), func(i int) (err error) {
		studies[i], err = s.study(ctx, subjects[i])
		return err
	})
}

func (s *Session) study(ctx context.Context, sub *subject) (study report.Study, err error) {
	raw, err := s.begin(ctx, sub, sub.planFor(simplify.None))
	if err != nil {
		return study, err
	}
	simplified, err := s.begin(ctx, sub, sub.planFor(s.strategies))
	if err != nil {
		return study, err
	}
	study = report.Study{ID: sub.id, Listings: []report.Listing{
		{Stage: string(StageKernel), Lines: s.earlyListing(sub, StageKernel)},
		{Stage: string(StageLazy), Lines: s.earlyListing(sub, StageLazy)},
		{Stage: string(StageRefined), Lines: raw.listing()},
		{Stage: string(StageSimplified), Lines: simplified.listing()},
		{Stage: "SMT-LIB", Lines: simplified.scriptLines()},
	}}
	if raw.repeatedFacts() < maxMeasuredFacts {
		study.Stages, _, err = s.stages(ctx, sub, false)
	}
	return study, err
}

// scriptLines returns the start of the files of the goals that need a solver.
func (a *attempt) scriptLines() []report.Line {
	var lines []report.Line
	for _, g := range a.goals {
		if len(lines) > report.MaxListingLines {
			break
		}
		if queries := g.queries(a.prover.Query); len(queries) > 0 {
			for text := range strings.SplitSeq(string(a.script(g, queries)), "\n") {
				lines = append(lines, report.Line{Place: report.Place(g.Pos), Text: text})
			}
		}
	}
	if lines == nil {
		return []report.Line{{Text: "; no solver is needed"}}
	}
	return lines
}
