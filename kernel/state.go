package kernel

import (
	"slices"
	"strings"

	"vcgen/kernel/term"
)

// The globals that every program has.
var (
	// T maps a block to the number of its dynamic type.
	T = term.State("T", term.MapOf(term.Int, term.Int))
	// V0 is the block that NewInstance made last. Use it before the next label or call.
	V0 = term.State("V0", term.Ref)
	// E is the pending exception. It is 0 on entry to a procedure.
	E = term.State("E", term.Ref)
	// Frontier is at most every block made so far, and above every block to come.
	// It is 0 on entry to the procedure under proof, and cannot be assigned.
	Frontier = term.State("V.frontier", term.Int)
)

// Pre labels the state on entry to a procedure. It needs no Mark.
const Pre = "Pre"

// At returns t as read at the latest [Mark] of label. Parts of t that are
// already read at some label stay so.
func At(label string, t *term.Term) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		switch {
		case !u.Has(term.OpState):
			return u
		case u.Op == term.OpState && !strings.Contains(u.Name, "@"):
			return term.State(u.Name+"@"+label, u.Sort)
		}
		return nil
	}, term.Rebuild)(t)
}

// Snapshot takes apart a variable made by [At]. For any other it returns v and "".
// The names of other variables hold no '@'.
func Snapshot(v *term.Term) (of *term.Term, label string) {
	name, label, found := strings.Cut(v.Name, "@")
	if !found {
		return v, ""
	}
	return term.State(name, v.Sort), label
}

// FreshSince says that block was made after the state at label.
func FreshSince(label string, block *term.Term) *term.Term {
	return term.Lt(block, At(label, Frontier))
}

// Among says that t is one of values. Runs of consecutive values become ranges.
func Among(t *term.Term, values []int64) *term.Term {
	sorted := slices.Sorted(slices.Values(values))
	var options []*term.Term
	for first := 0; first < len(sorted); {
		last := first
		for last+1 < len(sorted) && sorted[last+1] <= sorted[last]+1 {
			last++
		}
		if lo, hi := term.IntLit(sorted[first]), term.IntLit(sorted[last]); lo == hi {
			options = append(options, term.Eq(t, lo))
		} else {
			options = append(options, term.Between(lo, t, hi))
		}
		first = last + 1
	}
	return term.Or(options...)
}
