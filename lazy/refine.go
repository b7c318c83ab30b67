package lazy

import (
	"context"
	"sync"

	"vcgen/hoare"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Refiner refines the procedures of one program. Goroutines may share it.
type Refiner struct {
	prog       *kernel.Program
	strategies simplify.Set
	theory     *simplify.Theory
	conditions sync.Map // *kernel.Proc -> *hoare.Conditions
	effects    func() map[*kernel.Proc]*effects
	maps       []*term.Term
	fixed      map[*term.Term]bool
	monotone   map[*term.Term]bool
}

// New returns a refiner that applies the given strategies as it goes.
func New(prog *kernel.Program, strategies simplify.Set) *Refiner {
	r := &Refiner{
		prog: prog, strategies: strategies, theory: simplify.NewTheory(prog), maps: prog.Maps(),
		fixed: map[*term.Term]bool{kernel.T: true}, monotone: map[*term.Term]bool{},
	}
	r.effects = sync.OnceValue(r.analyse)
	for _, m := range prog.Fixed {
		r.fixed[m] = true
	}
	for _, class := range prog.Classes {
		r.monotone[class.Started] = true
	}
	return r
}

// Strategies returns those that the refiner applies.
func (r *Refiner) Strategies() simplify.Set { return r.strategies }

// NewContext returns a simplifier with the refiner's strategies and definitions.
func (r *Refiner) NewContext() *simplify.Context { return simplify.NewContext(r.strategies, r.theory) }

// Conditions returns level 2's result for a procedure with a body.
func (r *Refiner) Conditions(proc *kernel.Proc) *hoare.Conditions {
	known, ok := r.conditions.Load(proc)
	if !ok {
		opts := hoare.Options{Substitute: r.strategies.Has(simplify.Environment), Resolve: r.strategies.Has(simplify.Resolve)}
		known, _ = r.conditions.LoadOrStore(proc, hoare.Generate(r.prog, proc, opts))
	}
	conditions, _ := known.(*hoare.Conditions)
	return conditions
}

// Forget frees what is kept about a procedure, unless its callers need that too. It is made again on demand.
func (r *Refiner) Forget(proc *kernel.Proc) {
	if proc.Contract != nil && proc.Contract.Frame != nil && !proc.Inline {
		r.conditions.Delete(proc)
	}
}

// Options control one refinement.
type Options struct {
	// Assume, if not nil, is an extra precondition, such as one case of a split.
	Assume *term.Term
	// Prover may be nil. Then nothing that needs a solver is inferred.
	Prover Prover
	// Infer strengthens the written loop invariants.
	Infer bool
	// Explain also fills in [LoopNote.Explanation].
	Explain bool
}

// Result is a procedure's refined conditions.
type Result struct {
	Goals []*Goal
	// Callees are the procedures whose contracts were used.
	Callees     []*kernel.Proc
	Assumptions []kernel.Diagnostic
	// Entry holds the precondition.
	Entry *simplify.Scope
	// Probes are the branches and exits of the procedure's own body.
	Probes []Probe
	// Exits holds the scope of each way out of the body that the simplifier has not ruled out.
	Exits []*simplify.Scope
	// Loops are those that were reached, in the body or inlined.
	Loops []*LoopNote
}

// Goal is one obligation. It holds if all its parts do, and the simplifier has closed it if it has none.
type Goal struct {
	kernel.Pos
	Kind kernel.Kind
	Text string
	// Origin is the place of the clause, where that is not the place of the obligation.
	Origin kernel.Pos
	Parts  []Part
}

// Part is a claim that must hold on one set of paths.
type Part struct {
	Scope *simplify.Scope
	Claim *term.Term
	// After is the last loop whose invariant the paths rest on, or nil.
	After *LoopNote
}

// Probe is a place, and what holds if control gets there.
type Probe struct {
	kernel.Pos
	Scope *simplify.Scope
}

// maxExits is how many return paths get a postcondition goal each. Separate
// goals are easier to prove, and beyond this a join keeps their number down.
const maxExits = 8

// Refine returns the conditions under which a procedure with a body meets its
// contract. Its only error is that of ctx.
func (r *Refiner) Refine(ctx context.Context, proc *kernel.Proc, opts Options) (*Result, error) {
	e := &engine{
		Refiner: r, ctx: ctx, opts: opts, cx: r.NewContext(), result: &Result{},
		goals: map[goalKey]*Goal{}, noted: map[kernel.Diagnostic]bool{}, called: map[*kernel.Proc]bool{}, tracked: map[*term.Term]*term.Term{},
	}
	e.prove(proc)
	return e.result, ctx.Err()
}

func (e *engine) prove(proc *kernel.Proc) {
	contract := contractOf(proc)
	start := path{scope: e.cx.Scope(), globals: term.Table[*term.Term]{}.With(kernel.E, term.Zero)}
	for _, param := range proc.Params {
		start.locals = start.locals.With(param, e.input(param))
	}
	act := e.activate(proc)
	entry := e.view(act, start)
	entry.pre = entry
	e.root, e.entry = proc, entry
	for _, clause := range contract.Entry {
		if clause.Mode == kernel.Admitted {
			e.assume(entry, clause)
		}
	}
	for _, clause := range contract.Requires {
		if clause.Mode != kernel.CheckOnly {
			e.cx.Assume(entry.eval(clause.Cond))
		}
	}
	if e.opts.Assume != nil {
		e.cx.Assume(entry.eval(e.opts.Assume))
	}
	e.result.Entry = e.cx.Scope()
	for _, clause := range contract.Entry {
		if clause.Mode != kernel.Admitted {
			e.require(entry, clause)
		}
	}
	if contract.Frame != nil {
		e.frames = []*frame{e.frame(contract.Frame, entry, kernel.KindFrame)}
	}
	start.scope = e.cx.Scope()
	e.conclude(act, e.body(act, start))
}

// conclude raises the postcondition on the paths that leave the procedure under proof.
func (e *engine) conclude(act *activation, exits []path) {
	proc, contract, entry := e.root, contractOf(e.root), e.entry
	if len(exits) > maxExits {
		exits = []path{e.join(act, exits)}
	}
	for _, exit := range exits {
		e.enter(exit)
		e.result.Exits = append(e.result.Exits, exit.scope)
		for _, param := range proc.Params {
			exit.locals = exit.locals.With(param, e.input(param))
		}
		after := e.view(act, exit)
		after.pre = entry
		for _, clause := range contract.Ensures {
			if clause.Mode != kernel.Admitted {
				e.require(after, clause)
			}
		}
	}
	// An exit that no path reaches still owes its clauses, which hold trivially.
	for _, clause := range contract.Ensures {
		if clause.Mode != kernel.Admitted {
			e.goal(clause, kernel.Pos{})
		}
	}
}

func contractOf(proc *kernel.Proc) *kernel.Contract {
	if proc.Contract == nil {
		return &kernel.Contract{Pos: proc.Pos}
	}
	return proc.Contract
}
