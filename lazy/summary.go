package lazy

import (
	"maps"
	"slices"

	"vcgen/hoare"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy/infer"
	"vcgen/simplify"
)

const (
	// maxNested bounds the inferences that serve only the inference of one outermost loop,
	// since each level of a nest runs the next several times.
	maxNested = 400
	// maxCopies bounds how often nested loops that are unrolled repeat a statement.
	maxCopies = 128
	// lookAhead is how many blocks and loops after a loop are searched for goals.
	lookAhead = 48
)

// inference is what the loops of one refinement share.
type inference struct {
	off      bool // in a run that wants no invariants
	unproved bool // in a run that only serves a guess
	depth    int  // how many inferences are under way
	nested   int
	cycles   int // how many loops have been entered
	copies   int // of the statement in hand, less one
	shared   *infer.Shared
	restated map[*simplify.Scope]*simplify.Scope
	layouts  map[*hoare.Conditions]*layout
}

func (e *engine) infers() bool {
	return e.opts.Infer && !e.inference.off && (e.inference.depth == 0 || e.inference.nested < maxNested)
}

func (e *engine) layoutOf(act *activation) *layout {
	if e.inference.layouts == nil {
		e.inference.layouts, e.inference.shared = map[*hoare.Conditions]*layout{}, infer.NewShared(e.result.Entry)
	}
	if e.inference.layouts[act.Conditions] == nil {
		e.inference.layouts[act.Conditions] = newLayout(act.Conditions)
	}
	return e.inference.layouts[act.Conditions]
}

// summarised is a loop as package infer sees it.
type summarised struct {
	*cycle
	unknown head // in which all that the loop may change is forgotten
}

func isOwed(clause kernel.Clause) bool { return clause.Mode != kernel.Admitted }

// summarise infers an invariant. The head that it returns has that and the written ones.
func (c *cycle) summarise(mayUnroll bool) (head, infer.Loop) {
	for _, v := range c.print.vars {
		c.get(c.act, c.entry, v) // so that one which was never assigned has a value that is older than the count
	}
	count, spec, layout := c.symbol("count", term.Int), c.loop.Spec, c.layoutOf(c.act)
	s := summarised{c, c.forgetAll()}
	loop := infer.Loop{
		Body: s, Prover: c.opts.Prover, Shared: c.inference.shared, Count: count, Floor: c.print.floor, Frontier: c.print.frontier,
		MustEnd: term.False, Unproved: c.inference.unproved, HasInner: c.hasInner, IsInlined: len(c.stack) > 1, HasLogic: len(c.prog.Functions) > 0,
		Unrollable: mayUnroll && !slices.ContainsFunc(spec.Invariants, isOwed) && spec.Frame == nil && spec.Variant == nil,
	}
	if spec.Variant == nil {
		loop.MustEnd = c.mustTerminate()
	}
	for _, v := range c.print.vars {
		if v.Sort.Kind != term.KindMap {
			isLive := c.isGlobal(v) || layout.isLive(v, c.loop.Head)
			loop.Scalars = append(loop.Scalars, infer.Scalar{Var: v, Entry: c.get(c.act, c.entry, v), Any: c.get(c.act, s.unknown.path, v), Live: isLive})
		}
	}
	// A flag that never falls is forgotten as a formula, which cannot stand for it.
	loop.Scalars = slices.DeleteFunc(loop.Scalars, func(v infer.Scalar) bool { return v.Any.Op != term.OpSym })
	for _, f := range s.unknown.forgotten {
		m := infer.Map{Var: f.m, Entry: f.before, Any: f.values, Cells: f.cells, Opaque: c.theory.Takes(f.m.Sort) && c.inference.depth == 0}
		if m.Any == nil {
			m.Any = c.arbitrary(f.m)
		}
		for i, cell := range f.single {
			m.Singles = append(m.Singles, infer.Cell{Keys: cell.Keys, Any: f.scalar[i]})
		}
		loop.Maps = append(loop.Maps, m)
	}
	if c.inference.depth++; c.inference.depth == 1 {
		c.inference.nested = 0
		c.inference.shared.Grant()
	}
	c.inference.nested++
	summary := c.inferFully(loop)
	if c.inference.depth--; c.inference.depth == 0 && loop.Unrollable && summary.Unroll == 0 && len(summary.Lacks()) > 0 {
		summary.Unroll = c.decidedTurns()
	}
	if summary.Unroll > 0 && summary.Unroll*(c.inference.copies+1) > maxCopies {
		return c.summarise(false)
	} else if summary.Unroll > 0 {
		return head{summary: summary}, loop
	}
	c.cx.Enter(summary.Scope)
	start := s.headWith(summary.Head)
	start.summary, start.implied = summary, c.impliedAt(start)
	return c.assumeWritten(start), loop
}

// impliedAt finds the quantified invariants that follow from the inferred one alone. They are then preserved since
// it is, and a closed form is far easier to read at the head than under the writes of one more iteration.
func (c *cycle) impliedAt(start head) map[int]bool {
	if c.mode != proving || c.inference.depth > 0 || c.opts.Prover == nil {
		return nil
	}
	implied := map[int]bool{}
	for i, invariant := range c.loop.Spec.Invariants {
		if isOwed(invariant) && invariant.Cond.Has(term.OpForall) {
			claim := c.view(c.act, start.path).eval(invariant.Cond)
			implied[i] = c.opts.Prover.Holds(c.cx.Scope(), claim)[0]
		}
	}
	return implied
}

// inferFully infers with every strategy, whichever the run has, since guesses are read off normal forms.
func (c *cycle) inferFully(loop infer.Loop) *infer.Summary {
	own := c.cx
	if own.Strategies() == simplify.All {
		return infer.Infer(own, loop)
	}
	c.cx = simplify.NewContext(simplify.All, c.theory)
	entry := c.restate(own.Scope())
	for i, v := range loop.Scalars {
		loop.Scalars[i].Entry = c.cx.Simplify(v.Entry)
	}
	for i, m := range loop.Maps {
		if loop.Maps[i].Entry = c.cx.Simplify(m.Entry); m.Cells != nil {
			loop.Maps[i].Cells = c.cx.Simplify(m.Cells)
		}
		for j, cell := range m.Singles {
			m.Singles[j].Keys = evalAll(c.cx.Simplify, cell.Keys)
		}
	}
	summary := infer.Infer(c.cx, loop)
	if c.cx = own; summary.Unroll == 0 {
		for _, fact := range summary.Scope.FactsSince(entry) {
			own.Assume(fact)
		}
		summary.Scope = own.Scope()
	}
	return summary
}

// restate enters a scope that has the facts of another, simplified.
func (e *engine) restate(scope *simplify.Scope) *simplify.Scope {
	if e.inference.restated == nil {
		e.inference.restated = map[*simplify.Scope]*simplify.Scope{simplify.Root(): simplify.Root()}
	}
	if e.inference.restated[scope] == nil {
		e.restate(scope.Parent())
		fact, _ := scope.Fact()
		e.cx.Assume(e.cx.Simplify(fact))
		e.inference.restated[scope] = e.cx.Scope()
	}
	e.cx.Enter(e.inference.restated[scope])
	return e.cx.Scope()
}

// headWith returns the head in which some variables have given values.
func (s summarised) headWith(values infer.State) head {
	h := s.unknown
	s.frontier = s.print.floor
	for _, v := range s.print.vars {
		// The cells that a written frame lets change are in terms of the symbols.
		if symbol := s.get(s.act, h.path, v); values[v] != nil && s.loop.Spec.Frame != nil {
			s.cx.Assume(s.cx.Eq(symbol, values[v]))
		}
	}
	for v, value := range values {
		s.set(&h.path, v, value)
	}
	if h.frame != nil {
		isMoving := h.frame.records != nil
		if h.frame = s.frameAt(h.path); isMoving {
			h.frame.records = map[*term.Term]*term.Term{}
		}
	}
	return h
}

func (s summarised) Symbol(name string, sort *term.Sort) *term.Term { return s.symbol(name, sort) }

func (s summarised) Iterate(values infer.State, purpose infer.Purpose) (step infer.Iteration) {
	findGoals := purpose == infer.Seeking
	defer s.setAside(findGoals)()
	defer func(off, unproved bool) { s.inference.off, s.inference.unproved = off, unproved }(s.inference.off, s.inference.unproved)
	s.inference.off, s.inference.unproved = purpose == infer.Sketching, purpose == infer.Guessing
	start := s.assumeWritten(s.headWith(values))
	exits := s.iterate(start)
	step.Start = start.scope
	backs := s.leave(start, exits[s.loop.Head])
	if step.Lowest = s.frontier; findGoals {
		s.lookAhead(start, exits)
		for _, goal := range s.result.Goals {
			for _, part := range goal.Parts {
				step.Goals = append(step.Goals, infer.Goal{Scope: part.Scope, Claim: part.Claim, IsWritten: isWritten(goal.Kind)})
			}
		}
	}
	if len(backs) > 0 {
		back := s.join(s.act, backs)
		step.Back, step.Next = back.scope, infer.State{}
		for v := range values {
			step.Next[v] = s.get(s.act, back, v)
		}
	}
	return step
}

// isWritten holds of the kinds of obligation that come from the user's own clauses.
func isWritten(kind kernel.Kind) bool {
	return slices.Contains([]kernel.Kind{
		kernel.KindAssertion, kernel.KindPrecondition, kernel.KindPostcondition, kernel.KindInvariantEntry, kernel.KindInvariantPreserved,
	}, kind)
}

// setAside starts a run whose goals, if it records any, and notes are not those of the proof. It returns how to end it.
func (e *engine) setAside(findGoals bool) func() {
	mode, result, goals, noted, called := e.mode, e.result, e.goals, e.noted, e.called
	e.mode, e.result = dry, &Result{Entry: result.Entry}
	e.goals, e.noted, e.called = map[goalKey]*Goal{}, map[kernel.Diagnostic]bool{}, map[*kernel.Proc]bool{}
	if findGoals {
		e.mode = proving
	}
	return func() { e.mode, e.result, e.goals, e.noted, e.called = mode, result, goals, noted, called }
}

// lookAhead runs a little of what follows the loop, to learn what its invariant will be asked for.
func (c *cycle) lookAhead(start head, exits arrivals) {
	defer func(off bool) { c.inference.off = off }(c.inference.off)
	c.inference.off = true
	pending, left := arrivals{}, lookAhead
	c.passOn(start, maps.Clone(exits), pending)
	for loop := c.loop; loop != nil; loop = loop.Parent {
		order := c.act.Graph.Order
		if loop.Parent != nil {
			order = loop.Parent.Order
		}
		order = order[c.layoutOf(c.act).places[loop]+1:]
		order = order[:min(len(order), left)]
		left -= len(order)
		c.run(c.act, order, pending)
	}
	if ends := pending[c.act.Graph.Exit]; len(c.stack) == 1 && len(ends) > 0 {
		c.conclude(c.act, ends)
	}
}

// unroll runs the body up to so many times, and refines what is left as a loop.
func (c *cycle) unroll(times int, pending arrivals) {
	defer func(copies int) { c.inference.copies = copies }(c.inference.copies)
	c.inference.copies = (c.inference.copies+1)*times - 1
	c.note.Unrolled = true
	for range times {
		exits := arrivals{}
		c.block(c.act, c.loop.Head, c.entry, exits)
		c.run(c.act, c.loop.Order[1:], exits)
		if c.passOn(head{}, exits, pending); len(exits[c.loop.Head]) == 0 {
			return
		}
		c.entry = c.join(c.act, exits[c.loop.Head])
	}
	c.newCycle(c.act, c.loop, c.entry).refine(false, pending)
}

// eliminateCount rewrites a path that has left the loop, if it shows how many iterations there were.
func (c *cycle) eliminateCount(summary *infer.Summary, exit *path) {
	if c.enter(*exit); c.cx.Strategies() != simplify.All {
		return
	}
	final := summary.Leave()
	if final == nil {
		return
	}
	for _, v := range append(c.entry.locals.Diff(exit.locals), c.entry.globals.Diff(exit.globals)...) {
		c.set(exit, v, final(c.get(c.act, *exit, v)))
	}
	exit.scope = c.cx.Scope()
}
