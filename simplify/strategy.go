package simplify

import (
	"fmt"
	"strings"
)

// Set is a set of strategies.
type Set uint16

// The strategies. The first three are the method's own.
const (
	Environment Set = 1 << iota
	Split
	Resolve
	Arithmetic
	Ranges
	Unfold
	Slice
	Instantiate
	Pairs

	None Set = 0
	All      = Pairs<<1 - 1
)

// Strategy describes one member of a [Set].
type Strategy struct {
	Set           Set
	Name, Summary string
}

// Strategies lists them all, in the order in which they take effect.
var Strategies = []Strategy{
	{Environment, "environment", "drop what the path already guarantees, and substitute definitions"},
	{Split, "split", "split the goal by conjunct"},
	{Resolve, "resolve", "resolve reads through updates, so that an unaliased local is a plain value"},
	{Arithmetic, "arithmetic", "normalise polynomials, comparisons, divisions and masks"},
	{Ranges, "ranges", "propagate ranges, through joins too, and chain linear facts"},
	{Unfold, "unfold", "replace logic functions that are not recursive by their definitions"},
	{Slice, "slice", "keep only the hypotheses that bear on the goal"},
	{Instantiate, "instantiate", "skolemise, and instantiate elementwise facts at the cells that are read"},
	{Pairs, "pairs", "treat a strided index as a pair, so that products need only linear reasoning"},
}

// Has reports whether s holds every strategy of other.
func (s Set) Has(other Set) bool { return s&other == other }

// ParseSet reads "all", "none", or names of strategies with commas between.
func ParseSet(list string) (Set, error) {
	known := map[string]Set{"all": All, "none": None}
	for _, strategy := range Strategies {
		known[strategy.Name] = strategy.Set
	}
	var set Set
	for name := range strings.SplitSeq(list, ",") {
		member, ok := known[strings.TrimSpace(name)]
		if !ok {
			return None, fmt.Errorf("unknown strategy %q: use all, none, or some of %v", name, All)
		}
		set |= member
	}
	return set, nil
}

func (s Set) String() string {
	var names []string
	for _, strategy := range Strategies {
		if s.Has(strategy.Set) {
			names = append(names, strategy.Name)
		}
	}
	if names == nil {
		return "none"
	}
	return strings.Join(names, ",")
}
