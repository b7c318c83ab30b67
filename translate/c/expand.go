package c

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// expander turns the pending statements of one body into kernel statements.
type expander struct {
	*builder
	// markings counts the writes so far to the map of initialised bytes.
	markings  int
	frees     int // counts the statements so far that may free a block
	opened    map[*pendingLoop]openLoop
	published map[*term.Term]bool
}

type openLoop struct {
	markings, frees int
	entry           *kernel.Mark
}

func (fn *function) expandBody() {
	if !fn.proc.HasBody || fn.declined != nil {
		fn.proc.Body = fn.stmts
		return
	}
	x := &expander{builder: &builder{unit: fn.unit, fn: fn, pos: fn.pos, names: fn.locals}, opened: map[*pendingLoop]openLoop{}}
	if fn.hasBlocks {
		x.published = publishedBlocks(fn.stmts)
	}
	lists := [][]*static{fn.statics.items}
	for _, callee := range fn.callees.items {
		lists = append(lists, callee.mentioned.items)
	}
	if fn.proc.Contract == nil {
		lists = append(lists, x.statics.inLogic.items)
	}
	if facts := x.factsOf(fn.visible.reads, lists...); facts != term.True {
		x.emit(&kernel.Assume{Pos: fn.pos, Cond: facts})
	}
	if fn.returned != nil {
		x.assign(fn.returned, term.True)
	}
	walk(fn.stmts, x.markOrder)
	x.expand(fn.stmts)
	fn.proc.Body = dropSettledFlags(x.out, fn.flags)
}

func (x *expander) expand(stmts []kernel.Stmt) {
	for _, stmt := range stmts {
		x.pos = stmt.Place()
		switch s := stmt.(type) {
		case *group:
			x.expand(s.stmts)
		case *kernel.If:
			s.Then, s.Else = x.nested(func() { x.expand(s.Then) }), x.nested(func() { x.expand(s.Else) })
			if len(s.Then)+len(s.Else) > 0 {
				x.emit(s)
			}
		case *pendingStore:
			x.expandStore(s)
		case *pendingCopy:
			x.expandCopy(s)
		case *pendingRead:
			x.expandRead(s)
		case *pendingResult:
			x.setFlags(x.fn.resultFlags, s.defined)
		case *pendingBirth:
			x.expandBirth(s)
		case *pendingDeath:
			if s.object.escapes {
				x.setBlock(x.memory.storage, s.object.block, term.IntLit(Dead))
			}
		case *pendingMark:
			if x.fn.marks[s.label] {
				x.emit(&kernel.Mark{Pos: s.Pos, Label: s.label})
			}
		case *pendingLoop:
			x.openLoop(s)
		case *pendingRepeat:
			x.closeLoop(s.head)
			x.emit(&kernel.Goto{Pos: s.Pos, Label: s.head.Name})
		case *pendingCall:
			x.expandCall(s)
		case *pendingOrder:
			x.suspect(KindUnsequenced, s.cond, "the order in which the operands are evaluated does not matter")
		case *pendingFallOff:
			x.expandFallOff()
		case *kernel.Write: // only free leaves one
			x.frees++
			x.emit(s)
		default:
			x.emit(stmt)
		}
	}
}

func (x *expander) setBlock(m, block, to *term.Term) {
	x.emit(&kernel.Write{Pos: x.pos, Map: m, Keys: []*term.Term{block}, Value: to, Silent: true})
}

func (x *expander) expandBirth(s *pendingBirth) {
	m, o := x.memory, s.object
	storage, views := int64(Heap), x.fn.visible.reads
	if o != nil {
		views &= x.types.shape(o.typ).views | x.mirrorsOf(o, x.types.shape(o.typ).views)
		switch {
		case o.readOnly && !o.tracked:
			storage = ReadOnly
		case o.tracked && (o.escapes || m.asksInitialized):
			storage = tracked
		case o.escapes && x.published[o.block]:
			storage = Plain
		default:
			storage = Private
		}
	}
	x.setBlock(m.size, s.block, s.size)
	x.setBlock(m.storage, s.block, term.IntLit(storage))
	for v := range views.all() {
		for _, cells := range m.maps(v) {
			fill := &kernel.Fill{Pos: x.pos, Region: kernel.Region{Map: cells, Cells: wholeBlock(s.block)}, Silent: true}
			switch {
			case s.zeroed:
				fill.Values = term.Default(cells.Sort)
			case s.source != nil:
				kept := term.Lt(anyIndex(), term.Div(m.BlockLength(s.source), term.IntLit(v.width())))
				fill.Cells = overCells(term.And(term.Eq(anyBlock(), s.block), term.Ne(s.source, term.Zero), kept))
				fill.Values = overCells(term.Select(cells, s.source, anyIndex()))
			default:
				continue
			}
			x.emit(fill)
		}
	}
	if o != nil && o.tracked || o == nil && m.asksInitialized {
		marks := term.BoolLit(s.zeroed)
		if o != nil && x.bytewise {
			marks = term.Or(marks, x.types.isPadding(o.typ, anyIndex()))
		}
		x.markBytes(wholeBlock(s.block), overCells(marks))
	}
}

func (x *expander) openLoop(head *pendingLoop) {
	if head.Loop.Frame = nil; head.frame != nil {
		head.Loop.Frame = &kernel.Frame{Pos: head.frame.Frame.Pos, Regions: x.fn.regions(head.frame)}
	}
	open := openLoop{markings: x.markings, frees: x.frees}
	if x.fn.tracksObjects() {
		open.entry = &kernel.Mark{Pos: x.pos, Label: head.Name + ".start"}
		x.emit(open.entry)
	}
	x.opened[head] = open
	x.emit(head.Label)
}

// closeLoop lets a loop free and initialise memory, of which loop assigns does not speak.
// What was initialised before it stays so.
func (x *expander) closeLoop(head *pendingLoop) {
	open, m := x.opened[head], x.memory
	delete(x.opened, head)
	if head.frame != nil && open.frees != x.frees {
		onHeap := term.Lambda([]*term.Term{anyBlock()}, term.Or(m.stores(anyBlock(), Heap), m.stores(anyBlock(), Dead)))
		head.Loop.Frame.Regions = append(head.Loop.Frame.Regions, kernel.Region{Map: m.storage, Cells: onHeap, Hidden: true})
	}
	if open.markings == x.markings || open.entry == nil {
		return
	}
	isSet := term.Select(m.initialized, anyBlock(), anyIndex())
	wasSet := kernel.At(open.entry.Label, term.And(term.Le(kernel.Frontier, anyBlock()), isSet))
	head.Loop.Invariants = append(head.Loop.Invariants,
		admitted(head.Pos, term.Forall([]*term.Term{anyBlock(), anyIndex()}, term.Implies(wasSet, isSet))))
	if head.frame != nil {
		for _, span := range head.frame.Spans {
			head.Loop.Frame.Regions = append(head.Loop.Frame.Regions, kernel.Region{Map: m.initialized, Cells: span.Cells(1), Passive: true})
		}
	}
}

func (x *expander) expandCall(call *pendingCall) {
	if call.Callee = call.callee.proc.ID; call.closed {
		call.Callee = ""
	}
	exits := call.callee.exitsByE()
	afterwards, flagResult := x.handOver(call), x.passStructs(call)
	if call.callee.reached.mayFree {
		x.frees++
	}
	for _, target := range call.targets {
		number, _ := target.static().block.Int64()
		call.Targets = append(call.Targets, kernel.Target{When: []int64{number}, Callee: target.proc.ID})
		exits = exits || target.exitsByE()
	}
	var returned *term.Term
	if call.callee.returned != nil && len(call.Results) > 0 {
		returned = x.variable("returned", term.Bool)
		call.Results = append(slices.Clip(call.Results), returned)
	}
	x.emit(call.Call)
	if running := term.Eq(kernel.E, term.Zero); exits && x.fn.exitsByE() {
		x.emit(&kernel.If{Pos: x.pos, Cond: term.Not(running), Then: []kernel.Stmt{&kernel.Return{Pos: x.pos}}})
	} else if exits {
		x.emit(&kernel.Assume{Pos: x.pos, Cond: running})
	}
	afterwards()
	flagResult()
	if returned != nil {
		x.require(KindMissingReturn, call.callee.name+" returns a value", returned)
	}
}

// expandFallOff makes a missing result a fault only if something uses the result.
func (x *expander) expandFallOff() {
	fn := x.fn
	if fn.returned != nil {
		x.assign(fn.returned, term.False)
		return
	}
	promised := slices.ContainsFunc(term.Collect(term.OpState, fn.proc.Contract.Terms()...), func(v *term.Term) bool {
		return slices.Contains(fn.result.leaves, v)
	})
	if promised || fn.resultUsed {
		x.require(KindMissingReturn, fn.name+" returns a value", term.False)
	}
}

// openChoice returns a truth value that neither a proof nor a counterexample may pick.
func (x *expander) openChoice(name string) *term.Term {
	choice := x.variable(name, term.Bool)
	x.emit(&kernel.Havoc{Pos: x.pos, Vars: []*term.Term{choice}})
	return choice
}

// suspect raises an obligation that a proof needs, though a run that breaks it may be harmless.
// So no run can be shown to fail it.
func (x *expander) suspect(kind kernel.Kind, cond *term.Term, text string) {
	if cond != term.True {
		x.require(kind, text, term.Or(x.openChoice("harmless"), cond))
	}
}
