package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// patternRead is the use of a property by a pattern, with the getters that it may run.
type patternRead struct {
	at      types.Placed
	getters []*procedure
}

// declineEffectsInPatterns refuses a pattern whose getter writes. A compiler may run that once for many tests, or in place on a struct.
func (t *translator) declineEffectsInPatterns() {
	writes := func(getter *procedure) bool {
		return slices.ContainsFunc(t.effects(getter).writes.items, func(v *term.Term) bool { return v.Sort.Kind == term.KindMap })
	}
	for _, p := range t.queue {
		for _, read := range p.patternReads {
			if slices.ContainsFunc(read.getters, writes) {
				p.Body = []kernel.Stmt{&kernel.Unsupported{Pos: read.at.Place(), What: "a pattern on a property whose getter may have effects"}}
			}
		}
	}
}
