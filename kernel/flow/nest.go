package flow

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// nest finds the loops and the order of the blocks.
func (g *Graph) nest() {
	for dispatchers := 0; ; dispatchers++ {
		n := &nester{graph: g, preds: map[*Block][]*Block{}}
		n.reach(g.Entry)
		g.Loops = nil
		g.Order = n.order(g.Entry, nil)
		if n.tangled == nil {
			n.placeSpecs()
			return
		}
		n.untangle(dispatchers)
	}
}

type nester struct {
	graph   *Graph
	blocks  []*Block
	preds   map[*Block][]*Block
	tangled []*Block // the entries of a cycle that has several
}

func (n *nester) reach(b *Block) {
	b.In = nil
	n.blocks = append(n.blocks, b)
	for _, edge := range b.edges() {
		n.preds[*edge] = append(n.preds[*edge], b)
		if len(n.preds[*edge]) == 1 {
			n.reach(*edge)
		}
	}
}

// order arranges the blocks whose innermost loop so far is parent.
func (n *nester) order(start *Block, parent *Loop) []Node {
	var nodes []Node
	for _, component := range components(start, parent) {
		first := component[0]
		if len(component) == 1 && (first == start || (first.Then != first && first.Else != first)) {
			nodes = append(nodes, Node{Block: first})
			continue
		}
		loop := &Loop{Parent: parent}
		for _, b := range component {
			b.In = loop
		}
		var entries []*Block
		for _, b := range component {
			if slices.ContainsFunc(n.preds[b], func(pred *Block) bool { return pred.In != loop }) {
				entries = append(entries, b)
			}
		}
		if len(entries) > 1 {
			n.tangled = entries
			return nil
		}
		loop.Head, loop.Spec = entries[0], entries[0].spec
		if loop.Spec == nil {
			loop.Spec = &kernel.Loop{}
		}
		n.graph.Loops = append(n.graph.Loops, loop)
		loop.Order = n.order(loop.Head, loop)
		nodes = append(nodes, Node{Loop: loop})
	}
	return nodes
}

// components returns, in topological order, the strongly connected components
// of the blocks directly in parent, leaving out edges to start. It is Tarjan's algorithm.
func components(start *Block, parent *Loop) [][]*Block {
	const done = 1 << 62
	var found [][]*Block
	var stack []*Block
	rank := map[*Block]int{}
	var visit func(b *Block) int
	visit = func(b *Block) int {
		own, bottom := len(rank)+1, len(stack)
		rank[b] = own
		stack = append(stack, b)
		low := own
		// The later successor goes first, so that the reversed result follows the source.
		next := []*Block{b.Else, b.Then}
		if b.Else != nil && b.Else.serial < b.Then.serial {
			slices.Reverse(next)
		}
		for _, to := range next {
			switch {
			case to == nil || to == start || to.In != parent:
			case rank[to] == 0:
				low = min(low, visit(to))
			default:
				low = min(low, rank[to])
			}
		}
		if low == own {
			component := slices.Clone(stack[bottom:])
			stack = stack[:bottom]
			for _, member := range component {
				rank[member] = done
			}
			found = append(found, component)
		}
		return low
	}
	visit(start)
	slices.Reverse(found)
	return found
}

// untangle sends every edge into one of the tangled entries through a new common head.
func (n *nester) untangle(serial int) {
	name := "$entry" + strconv.Itoa(serial)
	which := term.State(name, term.Int)
	last := len(n.tangled) - 1
	head := n.tangled[last]
	for i := last - 1; i >= 0; i-- {
		entry := n.tangled[i]
		head = &Block{
			Pos: entry.Pos, Branch: entry.Pos, Label: name + "." + strconv.Itoa(i), serial: entry.serial,
			Cond: term.Eq(which, term.IntLit(int64(i))), Then: entry, Else: head,
		}
	}
	for _, from := range n.blocks {
		for _, edge := range from.edges() {
			if i := slices.Index(n.tangled, *edge); i >= 0 {
				choose := &kernel.Assign{Pos: from.Pos, Var: which, Value: term.IntLit(int64(i))}
				*edge = &Block{Pos: from.Pos, Label: from.Label + ">" + (*edge).Label, serial: from.serial, Stmts: []kernel.Stmt{choose}, Then: head}
			}
		}
	}
}

// placeSpecs deals with the annotations of a source loop that heads no cycle:
// either it never repeats, or a jump enters it in the middle.
func (n *nester) placeSpecs() {
	for _, b := range n.blocks {
		if b.spec == nil || b.Heads() != nil {
			continue
		}
		var checks []kernel.Stmt
		repeats := slices.ContainsFunc(n.preds[b], func(pred *Block) bool { return pred.serial >= b.serial })
		if repeats && (b.spec.Frame != nil || b.spec.Variant != nil) {
			checks = append(checks, &kernel.Unsupported{Pos: b.Pos, What: "a jump into a loop that has a frame or a variant"})
		}
		for _, invariant := range b.spec.Invariants {
			invariant.Kind = kernel.KindInvariantEntry
			checks = append(checks, &kernel.Assert{Clause: invariant})
		}
		b.Stmts = append(checks, b.Stmts...)
	}
}
