package lazy

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// extent is how many single cells and regions of a map a footprint has.
type extent struct{ cells, regions int }

func (fp *footprint) extents() map[*mapPrint]extent {
	sizes := map[*mapPrint]extent{}
	for _, part := range fp.maps {
		sizes[part] = extent{len(part.cells), len(part.regions)}
	}
	return sizes
}

// dropStrays removes the earlier single cells that lie in a new region. Until a dry run knows that
// a pointer in memory moves, it takes the first cell behind it for one that every iteration writes.
// A cell that really is one comes back in the next run.
func (e *engine) dropStrays(earlier map[*mapPrint]extent) {
	defer e.cx.Enter(e.cx.Scope())
	e.cx.Enter(simplify.Root())
	for part, had := range earlier {
		kept := slices.DeleteFunc(slices.Clone(part.cells[:had.cells]), func(cell simplify.Cell) bool {
			return slices.ContainsFunc(part.regions[had.regions:], func(region *term.Term) bool { return e.cx.Select(region, cell.Keys...) == term.True })
		})
		part.cells = append(kept, part.cells[had.cells:]...)
	}
}
