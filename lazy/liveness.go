package lazy

import (
	"slices"

	"vcgen/hoare"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// maxLiveBlocks is the size past which a variable counts as live everywhere, which keeps the analysis linear.
const maxLiveBlocks = 500

// layout indexes a procedure's graph for inference.
type layout struct {
	preds   map[*flow.Block][]*flow.Block
	readers map[*term.Term][]*flow.Block // the blocks that read a variable before they assign it
	assigns map[assignment]bool
	live    map[*term.Term]map[*flow.Block]bool
	places  map[*flow.Loop]int // in the order that holds the loop
}

type assignment struct {
	block *flow.Block
	v     *term.Term
}

func newLayout(conditions *hoare.Conditions) *layout {
	graph := conditions.Graph
	l := &layout{
		preds: map[*flow.Block][]*flow.Block{}, readers: map[*term.Term][]*flow.Block{},
		assigns: map[assignment]bool{}, live: map[*term.Term]map[*flow.Block]bool{}, places: map[*flow.Loop]int{},
	}
	l.read(graph.Exit, conditions.Proc.Results)
	flow.Blocks(graph.Order, func(block *flow.Block) {
		l.preds[block.Then], l.preds[block.Else] = append(l.preds[block.Then], block), append(l.preds[block.Else], block)
		if loop := block.Heads(); loop != nil {
			l.read(block, loop.Spec.Terms())
			l.place(loop.Order)
		}
		for _, segment := range conditions.Segments[block] {
			l.addSegment(block, segment)
		}
	})
	l.place(graph.Order)
	return l
}

func (l *layout) place(order []flow.Node) {
	for i, node := range order {
		if node.Loop != nil {
			l.places[node.Loop] = i
		}
	}
}

func (l *layout) addSegment(block *flow.Block, segment *hoare.Segment) {
	reads := append([]*term.Term{segment.Cond, segment.Selector}, segment.Args...)
	for _, step := range segment.Steps {
		reads = append(append(reads, step.Term, step.Given), step.Keys...)
	}
	for _, update := range segment.Updates {
		reads = append(reads, update.Value)
	}
	l.read(block, slices.DeleteFunc(reads, func(t *term.Term) bool { return t == nil }))
	for _, update := range segment.Updates {
		l.assigns[assignment{block, update.Var}] = true
	}
	if segment.Call != nil {
		for _, result := range segment.Call.Results {
			l.assigns[assignment{block, result}] = true
		}
	}
}

func (l *layout) read(block *flow.Block, terms []*term.Term) {
	for _, v := range term.Collect(term.OpState, terms...) {
		if !l.assigns[assignment{block, v}] {
			l.readers[v] = append(l.readers[v], block)
		}
	}
}

// isLive reports whether the value that a local has at the start of a block may be read.
func (l *layout) isLive(v *term.Term, at *flow.Block) bool {
	live, known := l.live[v]
	if !known {
		live = map[*flow.Block]bool{}
		for work := slices.Clone(l.readers[v]); len(work) > 0 && len(live) <= maxLiveBlocks; {
			block := work[len(work)-1]
			if work = work[:len(work)-1]; live[block] {
				continue
			}
			live[block] = true
			for _, pred := range l.preds[block] {
				if !l.assigns[assignment{pred, v}] {
					work = append(work, pred)
				}
			}
		}
		l.live[v] = live
	}
	return live[at] || len(live) > maxLiveBlocks
}
