package flow

import (
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Graph is the control flow of one procedure.
type Graph struct {
	Entry, Exit *Block
	// Order lists the reachable blocks and outermost loops, each before those that it can reach.
	Order []Node
	Loops []*Loop // all of them, outer before inner
}

// Node is a block or a whole loop. Just one field is set.
type Node struct {
	Block *Block
	Loop  *Loop
}

// Block is straight-line code. Its statements are Assign, Write, Fill, Havoc,
// Assume, Assert, NewInstance, Call and Unsupported.
type Block struct {
	kernel.Pos
	Label string
	Stmts []kernel.Stmt
	// Control goes to Then, or to Else if there is a Cond and it is false. The exit has neither.
	Cond       *term.Term
	Branch     kernel.Pos // the place of Cond
	Then, Else *Block
	In         *Loop // the innermost loop that holds the block

	spec   *kernel.Loop
	serial int // source order
}

// Loop is a cycle with one entry.
type Loop struct {
	Head   *Block
	Spec   *kernel.Loop // never nil
	Parent *Loop
	// Order starts with Head, and is otherwise as in Graph, if edges to Head are left out.
	Order []Node
}

// Heads returns the loop that starts at b, or nil.
func (b *Block) Heads() *Loop {
	if b.In != nil && b.In.Head == b {
		return b.In
	}
	return nil
}

// Holds reports whether b is in l or in a loop inside it.
func (l *Loop) Holds(b *Block) bool {
	for in := b.In; in != nil; in = in.Parent {
		if in == l {
			return true
		}
	}
	return false
}

// Blocks calls visit on each block of order, those of loops included.
func Blocks(order []Node, visit func(*Block)) {
	for _, node := range order {
		if node.Loop != nil {
			Blocks(node.Loop.Order, visit)
		} else {
			visit(node.Block)
		}
	}
}

func (b *Block) edges() []**Block {
	switch {
	case b.Else != nil:
		return []**Block{&b.Then, &b.Else}
	case b.Then != nil:
		return []**Block{&b.Then}
	}
	return nil
}

// Build returns the graph of a procedure that passes the sanity checker.
func Build(prog *kernel.Program, proc *kernel.Proc) *Graph {
	b := &builder{prog: prog, labels: map[string]*Block{}, snapshots: snapshotsOf(proc), exit: &Block{Pos: proc.Pos, Label: "$exit"}}
	graph := &Graph{Entry: &Block{Pos: proc.Pos, Label: "$entry"}, Exit: b.exit}
	b.start(graph.Entry)
	b.mark(proc.Pos, kernel.Pre)
	b.lower(proc.Body)
	b.start(b.exit)
	graph.nest()
	return graph
}

// snapshotsOf returns the snapshot variables that the body reads, by label.
func snapshotsOf(proc *kernel.Proc) map[string][]*term.Term {
	var reads []*term.Term
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) { reads = append(reads, kernel.Reads(stmt)...) })
	snapshots := map[string][]*term.Term{}
	for _, v := range term.Collect(term.OpState, reads...) {
		if _, label := kernel.Snapshot(v); label != "" {
			snapshots[label] = append(snapshots[label], v)
		}
	}
	return snapshots
}

type builder struct {
	prog      *kernel.Program
	labels    map[string]*Block
	snapshots map[string][]*term.Term
	current   *Block
	exit      *Block
	count     int
}

// start falls through to block.
func (b *builder) start(block *Block) {
	if b.current != nil && b.current.Then == nil {
		b.current.Then = block
	}
	b.count++
	block.serial = b.count
	if block.Label == "" {
		block.Label = "$" + strconv.Itoa(b.count)
	}
	b.current = block
}

func (b *builder) jump(to *Block) {
	b.current.Then = to
	b.start(&Block{Pos: b.current.Pos})
}

func (b *builder) labelled(name string) *Block {
	if b.labels[name] == nil {
		b.labels[name] = &Block{Label: name}
	}
	return b.labels[name]
}

func (b *builder) assign(at kernel.Pos, v, value *term.Term) {
	b.current.Stmts = append(b.current.Stmts, &kernel.Assign{Pos: at, Var: v, Value: value})
}

func (b *builder) mark(at kernel.Pos, label string) {
	for _, snapshot := range b.snapshots[label] {
		of, _ := kernel.Snapshot(snapshot)
		b.assign(at, snapshot, of)
	}
}

func (b *builder) lower(body []kernel.Stmt) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *kernel.If:
			b.branch(s)
		case *kernel.Goto:
			b.jump(b.labelled(s.Label))
		case *kernel.Return:
			b.jump(b.exit)
		case *kernel.Label:
			block := b.labelled(s.Name)
			block.Pos, block.spec = s.Pos, s.Loop
			b.start(block)
		case *kernel.Mark:
			b.mark(s.Pos, s.Label)
		case *kernel.Init:
			class := b.prog.Class(s.Class)
			b.branch(&kernel.If{Pos: s.Pos, Cond: term.Not(class.Started), Then: []kernel.Stmt{
				&kernel.Assign{Pos: s.Pos, Var: class.Started, Value: term.True},
				&kernel.Call{Pos: s.Pos, Callee: class.SFI, Frame: &kernel.Frame{Pos: s.Pos, Everything: true}},
			}})
		case *kernel.Catch:
			caught := term.True
			if s.Types != nil {
				caught = kernel.Among(term.Select(kernel.T, kernel.E), s.Types)
			}
			b.assign(s.Pos, s.Into, term.Ite(caught, kernel.E, term.Zero))
			b.assign(s.Pos, kernel.E, term.Ite(caught, term.Zero, kernel.E))
		default:
			b.current.Stmts = append(b.current.Stmts, stmt)
		}
	}
}

func (b *builder) branch(s *kernel.If) {
	test, join := b.current, &Block{Pos: s.Pos}
	test.Then, test.Else = &Block{Pos: placeOf(s.Then, s.Pos)}, join
	if len(s.Else) > 0 {
		test.Else = &Block{Pos: placeOf(s.Else, s.Pos)}
	}
	test.Cond, test.Branch = s.Cond, s.Pos
	b.start(test.Then)
	b.lower(s.Then)
	if len(s.Else) > 0 {
		b.current.Then = join
		b.start(test.Else)
		b.lower(s.Else)
	}
	b.start(join)
	// A constant test, as in "do ... while (0)", must not leave a cycle behind.
	if s.Cond.IsLiteral() {
		if s.Cond == term.False {
			test.Then = test.Else
		}
		test.Cond, test.Else = nil, nil
	}
}

func placeOf(body []kernel.Stmt, otherwise kernel.Pos) kernel.Pos {
	if len(body) == 0 {
		return otherwise
	}
	return body[0].Place()
}
