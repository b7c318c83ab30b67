package lazy

import (
	"cmp"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/lazy/infer"
)

// maxDryRuns is how often a loop's footprint may grow before whole maps are forgotten.
const maxDryRuns = 6

// cycle is the refinement of INV at one loop head.
type cycle struct {
	*engine
	act   *activation
	loop  *flow.Loop
	entry path
	print *footprint
	note  *LoopNote
	// hasInner says that the body runs other loops, its own or a callee's.
	hasInner bool
}

// head is the state at the start of an arbitrary iteration.
type head struct {
	path
	forgotten []*forgotten
	frame     *frame         // the loop's written one, or nil
	summary   *infer.Summary // nil unless the invariant is inferred
	// implied says, by written invariant, that the inferred one gives it at every head. It is nil if none does.
	implied map[int]bool
}

func (e *engine) refineLoop(act *activation, loop *flow.Loop, entry path, pending arrivals) {
	for _, invariant := range loop.Spec.Invariants {
		invariant.Kind = kernel.KindInvariantEntry
		e.require(e.view(act, entry), invariant)
	}
	if entry.scope = e.cx.Scope(); entry.scope.Dead() {
		return
	}
	e.newCycle(act, loop, entry).refine(true, pending)
}

func (e *engine) newCycle(act *activation, loop *flow.Loop, entry path) *cycle {
	note := &LoopNote{Pos: loop.Head.Pos, Proc: act.Proc, Written: loop.Spec.IsAnnotated(), Before: entry.after, names: loop.Spec.Names}
	if e.mode == proving {
		e.result.Loops = append(e.result.Loops, note)
	}
	return &cycle{engine: e, act: act, loop: loop, entry: entry, print: e.newFootprint(e.allocatesIn(loop)), note: note}
}

func (c *cycle) refine(mayUnroll bool, pending arrivals) {
	c.inference.cycles++
	entered := c.inference.cycles
	start, exits := c.findFootprint()
	c.hasInner = c.inference.cycles > entered
	switch {
	case c.infers():
		if start, _ = c.summarise(mayUnroll); start.summary.Unroll > 0 {
			c.unroll(start.summary.Unroll, pending)
			return
		}
		c.note.lacks = start.summary.Lacks()
		if c.opts.Explain && c.inference.depth == 0 && c.mode == proving {
			c.note.Explanation = c.explain()
		}
		exits = c.iterate(start)
	case c.mode != dry:
		start = c.assumeWritten(c.forgetAll())
		exits = c.iterate(start)
	}
	if c.mode != dry {
		for _, back := range exits[c.loop.Head] {
			c.close(start, back)
		}
	}
	c.passOn(start, exits, pending)
}

// passOn moves the paths that leave the loop, in the order of the blocks, which unlike that of a map repeats.
func (c *cycle) passOn(start head, exits, pending arrivals) {
	flow.Blocks(c.loop.Order, func(block *flow.Block) {
		for _, to := range []*flow.Block{block.Then, block.Else} {
			if to == nil || c.loop.Holds(to) {
				continue
			}
			for _, exit := range c.leave(start, exits[to]) {
				if start.summary != nil {
					c.eliminateCount(start.summary, &exit)
				}
				pending[to] = append(pending[to], exit)
			}
			delete(exits, to)
		}
	})
}

// findFootprint grows the footprint from an optimistic guess until an iteration
// changes nothing outside it. It returns that iteration, which records no goals.
func (c *cycle) findFootprint() (start head, exits arrivals) {
	defer func(outer mode, off bool) { c.mode, c.inference.off = outer, off }(c.mode, c.inference.off)
	c.mode, c.inference.off = dry, true
	c.guessFootprint()
	for runs := 0; runs == 0 || c.print.grew; runs++ {
		c.print.grew = false
		start = c.assumeWritten(c.forgetAll())
		exits = c.iterate(start)
		earlier := c.print.extents()
		for _, back := range exits[c.loop.Head] {
			c.observe(c.print, c.act, start.path, c.leave(start, []path{back})[0], true)
		}
		c.dropStrays(earlier)
		if runs >= maxDryRuns {
			c.widen()
		}
	}
	c.print.vars = slices.DeleteFunc(c.print.vars, func(v *term.Term) bool {
		return !slices.ContainsFunc(exits[c.loop.Head], func(back path) bool { return c.get(c.act, back, v) != c.get(c.act, start.path, v) })
	})
	return start, exits
}

// guessFootprint starts with the locals that the loop assigns. A block is left
// out, since a pointer that moves usually stays in its block.
func (c *cycle) guessFootprint() {
	flow.Blocks(c.loop.Order, func(block *flow.Block) {
		for _, segment := range c.act.Segments[block] {
			for _, update := range segment.Updates {
				if !c.isGlobal(update.Var) && !update.Var.Sort.IsRef {
					c.print.addVar(update.Var)
				}
			}
		}
	})
}

// widen makes the footprint whole maps, which ends the search however the keys keep changing.
func (c *cycle) widen() {
	grew := false
	for _, part := range c.print.maps {
		if whole := kernel.Whole(part.m).Cells; !c.fixed[part.m] && !slices.Contains(part.regions, whole) {
			part.cells, part.regions, grew = nil, []*term.Term{whole}, true
		}
	}
	c.print.grew = c.print.grew || grew
}

// forgetAll returns the entry state less the footprint.
func (c *cycle) forgetAll() head {
	c.enter(c.entry)
	c.frontier = c.print.floor
	h := head{path: c.entry}
	h.after = c.note
	h.forgotten = c.havoc(c.act, &h.path, c.print)
	var bound *frame
	if len(c.frames) > 0 && c.frames[len(c.frames)-1].records == nil {
		bound = c.frames[len(c.frames)-1]
	}
	if spec := c.loop.Spec.Frame; spec != nil {
		h.frame = c.frameAt(h.path)
		if bound = h.frame; c.moves(h.frame) {
			h.frame.records = map[*term.Term]*term.Term{}
		}
	}
	// Writes outside the innermost frame are failures, so what lies there need not be forgotten.
	for _, f := range h.forgotten {
		if bound != nil && f.cells != nil && !slices.Contains(c.prog.Unframed, f.m) {
			f.cells = c.cellsWhere(f.m, func(keys []*term.Term) *term.Term {
				return c.cx.And(c.cx.Select(f.cells, keys...), c.covers(bound, cmp.Or(c.tracked[f.m], f.m), keys, true))
			})
			c.rebuild(&h.path, f)
		}
	}
	return h
}

func (c *cycle) assumeWritten(h head) head {
	for _, invariant := range c.loop.Spec.Invariants {
		c.assume(c.view(c.act, h.path), invariant)
	}
	h.scope = c.cx.Scope()
	return h
}

func (c *cycle) frameAt(p path) *frame {
	f := c.frame(c.loop.Spec.Frame, c.view(c.act, p), kernel.KindLoopFrame)
	f.fresh = c.print.frontier
	return f
}

// moves reports whether a frame depends on what the loop changes, as a[0 .. i-1] does.
func (c *cycle) moves(f *frame) bool {
	return slices.ContainsFunc(f.Regions, func(region kernel.Region) bool {
		return slices.ContainsFunc(c.regions(f, region.Map), func(read kernel.Region) bool { return c.print.varies(read.Cells) })
	})
}

// iterate runs the body once. The paths that arrive at the head are the back edges.
func (c *cycle) iterate(start head) arrivals {
	pending := arrivals{}
	if start.scope.Dead() {
		return pending
	}
	c.frontier = c.print.floor
	outer := c.frames
	if start.frame != nil {
		c.frames = append(slices.Clip(outer), start.frame)
	}
	c.block(c.act, c.loop.Head, start.path, pending)
	c.run(c.act, c.loop.Order[1:], pending)
	c.frames = outer
	return pending
}

// leave drops the loop's own records of writes from paths.
func (c *cycle) leave(start head, paths []path) []path {
	if start.frame != nil {
		for _, m := range c.maps {
			for i := range paths {
				if record := start.frame.records[m]; record != nil {
					paths[i].globals = paths[i].globals.With(record, nil)
				}
			}
		}
	}
	return paths
}

// close raises the obligations of one back edge.
func (c *cycle) close(start head, back path) {
	c.enter(back)
	before, after := c.view(c.act, start.path), c.view(c.act, back)
	for i, invariant := range c.loop.Spec.Invariants {
		if invariant.Mode != kernel.Admitted {
			if invariant.Kind = kernel.KindInvariantPreserved; start.implied[i] {
				invariant.Cond = term.True
			}
			c.require(after, invariant)
		}
	}
	if variant := c.loop.Spec.Variant; variant != nil {
		c.demand(variant.Pos, kernel.KindVariant, variant.Text, c.descends(before.eval(variant.Cond), after.eval(variant.Cond)))
	} else if must := c.mustTerminate(); must != term.False {
		isBounded := term.BoolLit(start.summary != nil && start.summary.Ends)
		c.demand(c.loop.Head.Pos, kernel.KindTermination, "the loop ends, which needs a loop variant", c.cx.Implies(must, isBounded))
	}
	if start.frame == nil || start.frame.records == nil {
		return
	}
	next := c.frameAt(back)
	for _, m := range c.maps {
		record := start.frame.records[m]
		if record == nil && c.print.indexed[m] == nil {
			continue
		}
		c.demand(next.Pos, kernel.KindLoopFrame, "the frame of the loop covers all that has been written", c.everyCell(m, func(keys []*term.Term) *term.Term {
			stays := c.cx.Implies(c.covers(start.frame, m, keys, true), c.covers(next, m, keys, true))
			if record == nil {
				return stays
			}
			return c.cx.And(stays, c.cx.Implies(c.cx.Select(c.get(c.act, back, record), keys...), c.covers(next, m, keys, false)))
		}))
	}
}
