package lazy

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// maxFraming is how deep the frames of callees are inferred from their bodies.
const maxFraming = 6

// applyContract replaces a call by what a contract says of it, once the precondition has been checked.
func (e *engine) applyContract(s site, contract *kernel.Contract, p path) []path {
	act, start := &activation{}, s.start(p)
	before := e.view(act, start)
	before.pre = before
	effect := e.effects()[s.callee]
	fp := e.newFootprint(contract.Allocates || effect.allocates)
	switch {
	case contract.Frame != nil:
		e.declareFrame(s, &start, contract.Frame, before, fp)
	case s.callee.HasBody && !e.isActive(s.callee) && len(e.stack) < maxFraming:
		e.inferFrame(s, &start, fp)
	case s.callee.HasBody && !effect.everything:
		frame := &kernel.Frame{}
		for _, m := range effect.maps {
			if !e.fixed[m] {
				frame.Regions = append(frame.Regions, kernel.Whole(m))
			}
		}
		e.declareFrame(s, &start, frame, before, fp)
	default:
		e.declareFrame(s, &start, &kernel.Frame{Everything: true}, before, fp)
	}
	for _, v := range slices.Concat(contract.Sets, effect.scalars) {
		fp.addVar(v)
	}
	if fp.floor < fp.frontier && exposesBlocks(s.callee, fp) {
		written := e.maps
		if s.callee.HasBody && !effect.everything {
			written = effect.maps
		}
		for _, m := range written {
			fp.addFresh(m)
		}
	}
	for _, result := range s.callee.Results {
		fp.addVar(result)
	}
	exit := start
	e.assumeEnsures(contract, before, &exit, e.havoc(act, &exit, fp))
	if exit.scope = e.cx.Scope(); exit.scope.Dead() {
		return nil
	}
	return []path{e.resume(s, act, p, exit)}
}

// exposesBlocks reports whether the caller can come to hold a block that the callee made.
func exposesBlocks(callee *kernel.Proc, fp *footprint) bool {
	isRef := func(v *term.Term) bool { return v.Sort.IsRef }
	return slices.ContainsFunc(callee.Results, isRef) || slices.ContainsFunc(fp.vars, isRef) ||
		slices.ContainsFunc(fp.maps, func(part *mapPrint) bool { return part.m.Sort.Elem.IsRef })
}

// declareFrame checks a callee's frame against those in force, and adds it to fp.
func (e *engine) declareFrame(s site, p *path, frame *kernel.Frame, before *view, fp *footprint) {
	regions := frame.Regions
	if frame.Everything {
		regions = nil
		for _, m := range e.maps {
			if !e.fixed[m] {
				regions = append(regions, kernel.Whole(m))
			}
		}
	}
	eval := before.rewriter()
	for _, region := range regions {
		cells, rest := e.cx.Cells(eval(region.Cells))
		for _, cell := range cells {
			if fp.addCell(region.Map, cell); !region.Passive {
				e.writeCell(p, s.Pos, region.Map, cell, s.callee.Name)
			}
		}
		if rest != nil {
			if fp.addRegion(region.Map, rest); !region.Passive {
				e.writeCells(p, s.Pos, region.Map, rest, s.callee.Name)
			}
		}
	}
}

// inferFrame finds what a callee writes by running its body, with only the writes checked.
func (e *engine) inferFrame(s site, p *path, fp *footprint) {
	outer := e.mode
	e.mode = max(outer, framing)
	act := e.activate(s.callee)
	for _, exit := range e.body(act, *p) {
		exit.globals = exit.globals.With(kernel.E, p.globals.Get(kernel.E))
		e.observe(fp, act, *p, exit, false)
	}
	e.mode, e.frontier = outer, fp.floor
	e.enter(*p)
}

// assumeEnsures assumes a postcondition. Where that gives the new value of a
// cell, or of each cell in a range, the value goes into the map in place of the
// fact, so that later reads resolve to it and need no instance.
func (e *engine) assumeEnsures(contract *kernel.Contract, before *view, exit *path, parts []*forgotten) {
	var quantified []*term.Term
	for _, elementwise := range []bool{false, true} {
		after := e.view(before.act, *exit)
		after.pre = before
		for _, clause := range contract.Ensures {
			switch {
			case clause.Cond.Has(term.OpForall) != elementwise:
			case elementwise && clause.Mode == kernel.Proved:
				quantified = append(quantified, e.cx.Split(after.eval(clause.Cond))...)
			default:
				e.assume(after, clause)
			}
		}
		for _, part := range parts {
			if elementwise {
				quantified = e.define(part, quantified)
			}
			e.rebuild(exit, part)
		}
	}
	for _, fact := range quantified {
		e.cx.Assume(fact)
	}
}

// define moves the facts that define cells of a forgotten map into it, and returns those that are still needed.
func (e *engine) define(f *forgotten, facts []*term.Term) []*term.Term {
	symbol := f.values
	if symbol == nil || !e.strategies.Has(simplify.All) || e.theory.Takes(f.m.Sort) || f.m.Sort.Elem.Base() != f.m.Sort.Elem {
		return facts
	}
	var others []*term.Term
	uses := 0
	for _, fact := range facts {
		if !term.Contains(fact, symbol) {
			others = append(others, fact)
			continue
		}
		uses++
		cells, values := e.cx.Elementwise(fact, symbol)
		switch {
		case cells == nil:
			uses++
		case e.cx.Proves(e.everyCell(f.m, func(keys []*term.Term) *term.Term {
			return e.cx.Implies(e.cx.Select(f.cells, keys...), e.cx.Select(cells, keys...))
		})):
			f.values = values
		default:
			f.values = e.cx.Op(term.OpPatch, f.values, cells, values)
		}
	}
	// Facts that are dropped must be the only ones about the symbol, or the others would lose their meaning.
	if uses == 1 && !slices.ContainsFunc(e.cx.Scope().FactsSince(f.since), func(fact *term.Term) bool { return term.Contains(fact, symbol) }) {
		return others
	}
	return facts
}
