package verify

import (
	"fmt"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/report"
	"vcgen/verify/refute"
)

// recordCounterexample marks the obligation that r's run breaks, and words the run.
func (a *attempt) recordCounterexample(r *result) {
	example := r.example
	i := a.brokenGoal(example)
	if i < 0 { // the run failed inside a callee, which the proof saw only as a contract
		i = len(r.Obligations)
		r.Obligations = append(r.Obligations, report.Obligation{
			Kind: string(example.Clause.Kind), Place: report.Place(example.Clause.Pos), Text: example.Clause.Text,
		})
	}
	broken := &r.Obligations[i]
	broken.Status, broken.By, broken.Reason = report.StatusRefuted, "", ""

	shown := &report.Counterexample{
		Kind: broken.Kind, Place: broken.Place, When: slices.Concat(example.Scene.Facts, example.Events), Inputs: bindings(example.Scene.Inputs),
	}
	for _, step := range example.Trace {
		shown.Trace = append(shown.Trace, report.Step{Place: report.Place(step.Pos), Text: step.Text, Changes: bindings(step.Changed)})
	}
	if example.Outcome != "" && !strings.HasPrefix(example.Explanation, `\result is `) {
		shown.Explanation = append(shown.Explanation, "it "+example.Outcome)
	}
	if example.Explanation != "" {
		shown.Explanation = append(shown.Explanation, example.Explanation)
	}
	r.Counterexample = shown
}

// brokenGoal returns the index of the goal that fits a failure best, or -1.
// A goal's place is that of its clause, or of the statement that owes the clause. A callee's name may start its text.
func (a *attempt) brokenGoal(example *refute.Counterexample) int {
	clause := example.Clause
	for _, fits := range []func(*goal) bool{
		func(g *goal) bool {
			return g.Pos == example.Site && g.Origin == clause.Pos && strings.HasSuffix(g.Text, clause.Text)
		},
		func(g *goal) bool { return g.Pos == clause.Pos && g.Text == clause.Text },
		func(g *goal) bool { return g.isOpen() && (g.Pos == example.Site || g.Pos == clause.Pos) },
	} {
		if i := slices.IndexFunc(a.goals, func(g *goal) bool { return g.Kind == clause.Kind && fits(g) }); i >= 0 {
			return i
		}
	}
	return -1
}

func bindings(all []kernel.Binding) []report.Binding {
	shown := []report.Binding{}
	for _, binding := range all {
		if !binding.Quiet {
			shown = append(shown, report.Binding{Name: binding.Name, Value: binding.Text, Grid: binding.Grid})
		}
	}
	return shown
}

// markBounded records that no run within a bound breaks the obligations that are not proved.
func (r *result) markBounded(bound int) {
	r.Verdict = report.Bounded
	r.Model = append(slices.DeleteFunc(r.Model, claimsAllSizes), fmt.Sprintf("sizes and loop counts up to %d", bound))
	for i := range r.Obligations {
		if o := &r.Obligations[i]; o.Status == report.StatusUnknown {
			o.Status = report.StatusBounded
		}
	}
}

// claimsAllSizes holds of a qualifier such as "any number of ranks", which is true of a proof only.
func claimsAllSizes(qualifier string) bool { return strings.HasPrefix(qualifier, "any ") }
