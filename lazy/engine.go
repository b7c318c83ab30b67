package lazy

import (
	"context"

	"vcgen/hoare"
	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// maxSegments bounds one refinement, since inlining can multiply a program's size.
const maxSegments = 2_000_000

// mode says which obligations a run records. Those that it does not are assumed.
type mode uint8

const (
	proving mode = iota
	framing      // inside a callee whose frame is being inferred: only its writes are checked
	dry
)

// engine refines one procedure.
type engine struct {
	*Refiner
	ctx    context.Context
	opts   Options
	cx     *simplify.Context
	result *Result

	root     *kernel.Proc
	entry    *view
	mode     mode
	stack    []*activation
	frames   []*frame
	frontier int64
	serial   int
	segments int
	after    *LoopNote // of the path in hand

	inference inference

	goals   map[goalKey]*Goal
	noted   map[kernel.Diagnostic]bool
	called  map[*kernel.Proc]bool
	tracked map[*term.Term]*term.Term // the map that each record of writes is about
}

// activation is one run of a procedure's body.
type activation struct {
	*hoare.Conditions
	unassigned map[*term.Term]*term.Term
}

func (e *engine) activate(proc *kernel.Proc) *activation {
	return &activation{Conditions: e.Conditions(proc)}
}

// arrivals holds the paths that have reached each block that is yet to run.
type arrivals map[*flow.Block][]path

// body runs a procedure's body and returns the paths that leave it.
func (e *engine) body(act *activation, start path) []path {
	e.stack = append(e.stack, act)
	pending := arrivals{act.Graph.Entry: {start}}
	e.run(act, act.Graph.Order, pending)
	e.stack = e.stack[:len(e.stack)-1]
	return pending[act.Graph.Exit]
}

func (e *engine) run(act *activation, order []flow.Node, pending arrivals) {
	for _, node := range order {
		block := node.Block
		if node.Loop != nil {
			block = node.Loop.Head
		}
		paths := pending[block]
		if len(paths) == 0 || block == act.Graph.Exit {
			continue
		}
		// Paths that only pass through stay apart, so that each exit and back edge gets its own goals.
		if delete(pending, block); node.Loop == nil && len(block.Stmts) == 0 && block.Else == nil && len(paths) <= maxExits {
			pending[block.Then] = append(pending[block.Then], paths...)
		} else if node.Loop != nil {
			e.refineLoop(act, node.Loop, e.join(act, paths), pending)
		} else {
			e.block(act, block, e.join(act, paths), pending)
		}
	}
}

func (e *engine) block(act *activation, block *flow.Block, p path, pending arrivals) {
	var cond *term.Term
	for _, segment := range act.Segments[block] {
		if e.segments++; e.segments > maxSegments || (e.segments%256 == 0 && e.ctx.Err() != nil) {
			e.segments = maxSegments
			e.giveUp(block.Pos, "a body that is this large once its callees are inlined: give some of them contracts")
			return
		}
		e.enter(p)
		before := e.view(act, p)
		eval := before.rewriter()
		for _, step := range segment.Steps {
			if e.step(before, eval, step, &p); e.cx.Scope().Dead() {
				return
			}
		}
		for _, update := range segment.Updates {
			e.set(&p, update.Var, eval(update.Value))
		}
		p.scope = e.cx.Scope()
		if segment.Call != nil {
			returns := e.dispatch(act, p, segment, eval)
			if len(returns) == 0 {
				return
			}
			p = e.join(act, returns)
		} else if segment.Cond != nil {
			cond = eval(segment.Cond)
		}
	}
	if cond == nil {
		pending[block.Then] = append(pending[block.Then], p)
		return
	}
	e.jump(p, cond, block.Then, pending)
	e.jump(p, term.Not(cond), block.Else, pending)
}

// jump follows one side of a branch, unless its condition is false.
func (e *engine) jump(p path, cond *term.Term, to *flow.Block, pending arrivals) {
	e.enter(p)
	feasible := e.cx.Branch(cond)
	if p.scope = e.cx.Scope(); feasible {
		pending[to] = append(pending[to], p)
	}
	if e.mode == proving && len(e.stack) == 1 && len(to.Stmts) > 0 {
		e.result.Probes = append(e.result.Probes, Probe{to.Stmts[0].Place(), p.scope})
	}
}

func (e *engine) step(before *view, eval func(*term.Term) *term.Term, step hoare.Step, p *path) {
	switch step.Kind {
	case hoare.Fact:
		if assume, ok := step.Stmt.(*kernel.Assume); ok && assume.Reason != "" {
			e.note(assume.Pos, assume.Reason)
		}
		if step.Given == nil || e.holds(eval(step.Given)) {
			e.cx.Assume(eval(step.Term))
		}
	case hoare.Goal:
		if s, ok := step.Stmt.(*kernel.Assert); ok {
			e.check(s.Clause, eval(step.Term), kernel.Pos{})
		} else if s, ok := step.Stmt.(*kernel.Unsupported); ok {
			e.giveUp(s.Pos, s.What)
		}
	case hoare.Define:
		name := e.symbol(step.Var.Name, step.Name.Sort)
		e.cx.Assume(e.cx.Eq(name, eval(step.Term)))
		before.bind(step.Name, name)
	case hoare.Choose:
		before.bind(step.Name, e.arbitrary(step.Var))
	case hoare.Allocate:
		e.frontier--
		before.bind(step.Name, term.IntLit(e.frontier))
	case hoare.Touch:
		if write, ok := step.Stmt.(*kernel.Write); ok && !write.Silent && len(e.frames) > 0 {
			e.writeCell(p, write.Pos, step.Var, simplify.Cell{Keys: evalAll(eval, step.Keys), When: term.True}, "")
		} else if fill, ok := step.Stmt.(*kernel.Fill); ok && !fill.Silent && len(e.frames) > 0 {
			e.writeCells(p, fill.Pos, step.Var, eval(step.Term), "")
		}
	}
}

// holds reports whether a claim can be proved here and now.
func (e *engine) holds(claim *term.Term) bool {
	return e.cx.Proves(claim) || (e.mode == proving && e.opts.Prover != nil && e.opts.Prover.Holds(e.cx.Scope(), claim)[0])
}

func evalAll(eval func(*term.Term) *term.Term, ts []*term.Term) []*term.Term {
	values := make([]*term.Term, len(ts))
	for i, t := range ts {
		values[i] = eval(t)
	}
	return values
}
