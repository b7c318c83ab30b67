package report

import (
	"errors"
	"fmt"
	"slices"
)

// Merge joins the reports of all shards of one run into the report that the
// whole run gives. It refuses a shard that is missing, repeated or from another run.
func Merge(shards []*Run) (*Run, error) {
	if len(shards) == 0 || slices.ContainsFunc(shards, func(r *Run) bool { return r.Shard == nil }) {
		return nil, errors.New("only reports made with --shard can be merged")
	}
	first := shards[0]
	count := first.Shard.Count
	byIndex := map[int]*Run{}
	for _, run := range shards {
		shard := run.Shard
		switch {
		case shard.Count != count || shard.Input != first.Shard.Input || run.Version != first.Version:
			return nil, fmt.Errorf("shards %d/%d and %d/%d come from different inputs, options or versions of vcgen",
				first.Shard.Index, count, shard.Index, shard.Count)
		case shard.Index < 1 || shard.Index > count:
			return nil, fmt.Errorf("there is no shard %d/%d", shard.Index, count)
		case byIndex[shard.Index] != nil:
			return nil, fmt.Errorf("shard %d/%d is given twice", shard.Index, count)
		}
		byIndex[shard.Index] = run
	}
	whole := &Run{Format: FormatVersion, Version: first.Version}
	present := map[string]bool{}
	for index := 1; index <= count; index++ {
		run := byIndex[index]
		if run == nil {
			return nil, fmt.Errorf("shard %d/%d is missing", index, count)
		}
		whole.Warnings = append(whole.Warnings, run.Warnings...)
		for _, f := range run.Functions {
			if present[f.ID] {
				continue // each shard checks the lemmas that it uses
			}
			present[f.ID] = true
			f.Assumptions = slices.DeleteFunc(slices.Clone(f.Assumptions), func(a Assumption) bool { return a.Kind == AssumedShard })
			whole.Functions = append(whole.Functions, f)
		}
	}
	for _, f := range whole.Functions {
		if i := slices.IndexFunc(f.Uses, func(id string) bool { return !present[id] }); i >= 0 {
			return nil, fmt.Errorf("%s uses %s, which no shard checks", f.ID, f.Uses[i])
		}
	}
	whole.Settle()
	return whole, nil
}
