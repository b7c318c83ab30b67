package report

import "slices"

// Faults of range arise at great sizes, or beside a result that is right. A report on
// a library lists them apart, so that they do not drown the wrong results.
var (
	indexKinds = []string{"index-overflow", "pointer-range"}
	rangeKinds = append([]string{"out-of-bounds"}, indexKinds...)
)

const rangesHeading = "Index overflows and pointers out of range"

// IsRangeKind reports whether an obligation of a kind is about a range, and not about a result.
func IsRangeKind(kind string) bool { return slices.Contains(rangeKinds, kind) }

// checksIndices reports whether some function has an obligation that only a library's profile or an option raises.
func (r *Run) checksIndices() bool {
	return slices.ContainsFunc(r.Functions, func(f Function) bool {
		return slices.ContainsFunc(f.Obligations, func(o Obligation) bool { return slices.Contains(indexKinds, o.Kind) })
	})
}

// standing sums up the obligations of f on ranges, or all the others.
func (f *Function) standing(ofRanges bool) string {
	if f.Counterexample != nil && IsRangeKind(f.Counterexample.Kind) == ofRanges {
		return "fails"
	}
	isOpen := func(o Obligation) bool { return IsRangeKind(o.Kind) == ofRanges && o.Status != StatusProved }
	if f.Fault != "" || f.Verdict == Unsupported || slices.ContainsFunc(f.Obligations, isOpen) {
		return "open"
	}
	return "proved"
}
