package report

import (
	"fmt"
	"slices"
	"strings"
)

// table writes a row for each function, and then once each fact and model that some verdict rests on.
func (out textWriter) table(titles []string, functions []Function) {
	const verdictWidth = len(Conditional) + 1
	width := widest(append(slices.Clone(titles), "routine"))
	out.line("%s  %s  %7s  %-7s  %-6s  %s", pad("routine", width), pad("verdict", verdictWidth), "time", "results", "ranges", "assumes the contracts of")
	var model, facts []string
	for i, f := range functions {
		var contracts []string
		for _, assumed := range f.Assumptions {
			if assumed.Kind == AssumedContract || assumed.Kind == AssumedBody {
				contracts = append(contracts, assumed.Name)
			} else {
				facts = append(facts, assumed.Name)
			}
		}
		for _, qualifier := range f.Model {
			if !slices.Contains(model, qualifier) {
				model = append(model, qualifier)
			}
		}
		assumes := strings.Join(slices.Compact(contracts), ", ")
		if len(f.RestsOn) > 0 {
			assumes += "; rests on " + strings.Join(f.RestsOn, ", ")
		}
		verdict := out.paint(styleOf(f.Verdict), pad(string(f.Verdict), verdictWidth))
		row := fmt.Sprintf("%s  %s  %5.2f s  %-7s  %-6s  %s", pad(titles[i], width), verdict, out.Times[f.ID].Seconds(),
			f.standing(false), f.standing(true), printable(assumes))
		out.line("%s", strings.TrimRight(row, " "))
	}
	out.line("\n(%s)", strings.Join(model, ", "))
	slices.Sort(facts)
	for _, fact := range slices.Compact(facts) {
		out.line("assumes: %s", printable(fact))
	}
}
