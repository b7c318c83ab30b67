package ranks

import (
	"maps"
	"slices"

	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// graph is a procedure's control flow, laid out in a row.
type graph struct {
	*flow.Graph
	// stops holds each block, and after the blocks of a loop its way back to the head.
	stops  []flow.Node
	blocks map[*flow.Block]int
	latch  map[*flow.Loop]int
	// meets says that a collective call can be reached from the start of a block.
	meets map[*flow.Block]bool
}

type edge struct{ from, to *flow.Block }

func (p *pass) graph(r *Routine) *graph {
	if g := p.graphs[r]; g != nil {
		return g
	}
	g := &graph{Graph: flow.Build(p.prog, r.Proc), blocks: map[*flow.Block]int{}, latch: map[*flow.Loop]int{}, meets: map[*flow.Block]bool{}}
	g.layOut(g.Order)
	for changed := p.collective(r); changed; {
		changed = false
		for _, stop := range slices.Backward(g.stops) {
			b := stop.Block
			if b != nil && !g.meets[b] && (g.meets[b.Then] || g.meets[b.Else] || slices.ContainsFunc(b.Stmts, p.meets)) {
				g.meets[b], changed = true, true
			}
		}
	}
	p.graphs[r] = g
	return g
}

func (g *graph) layOut(order []flow.Node) {
	for _, node := range order {
		if node.Loop != nil {
			g.layOut(node.Loop.Order)
			g.latch[node.Loop] = len(g.stops)
		} else {
			g.blocks[node.Block] = len(g.stops)
		}
		g.stops = append(g.stops, node)
	}
}

// leaves reports whether a rank that takes an edge misses a collective call that the other edge leads to.
func (g *graph) leaves(e edge) bool {
	return e.from.Cond != nil && !g.meets[e.to] && (g.meets[e.from.Then] || g.meets[e.from.Else])
}

// spread marks the blocks that the ranks may reach apart after a branch, up to where they
// come together again. It reports whether any is new.
func (v *visit) spread(from *flow.Block) bool {
	known := len(v.apart)
	pending := map[int]bool{}
	follow := func(b *flow.Block, within *flow.Loop) {
		for _, e := range []edge{{b, b.Then}, {b, b.Else}} {
			switch {
			case !v.feasible[e] || (within != nil && within.Holds(e.to)):
			case v.leaves(e):
				v.forbid(e)
			case e.to.Heads() != nil && e.to.Heads().Holds(b):
				pending[v.latch[e.to.Heads()]] = true
			default:
				pending[v.blocks[e.to]] = true
			}
		}
	}
	follow(from, nil)
	for len(pending) > 1 {
		next := slices.Min(slices.Collect(maps.Keys(pending)))
		delete(pending, next)
		stop := v.stops[next]
		flow.Blocks([]flow.Node{stop}, func(b *flow.Block) {
			v.apart[b] = true
			follow(b, stop.Loop)
		})
	}
	return len(v.apart) > known
}

// forbid adds the obligation that no rank takes an edge.
func (v *visit) forbid(e edge) {
	added := v.edits.atBranch(e.from)
	list := &added.ifFalse
	if e.to == e.from.Then {
		list = &added.ifTrue
	}
	owe(list, e.from.Branch, "no rank leaves here while others go on to a collective call", term.False)
}
