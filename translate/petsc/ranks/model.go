package ranks

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// The markers are predicates that contracts apply, and that the pass removes.
const (
	// Uniform says that all ranks agree on its operands. In a precondition it makes the call collective.
	Uniform = "ranks.uniform"
	// Exchanges, in a postcondition, says how many operands a reduction has put in [Model.Sent].
	Exchanges = "ranks.exchanges"
)

// Model is what the pass needs to know of a program.
type Model struct {
	// Common are the global maps that hold the same on all ranks. The images are among them.
	Common map[*term.Term]bool
	// Images gives the rows of an object in each map whose second key is a row.
	Images map[*term.Term]func(block *term.Term) Rows
	// Sent are the maps, by rank and index, of the operands of the latest reduction.
	Sent     []*term.Term
	Routines map[string]*Routine // by ID
}

// Rows describes how an object is divided among the ranks.
type Rows struct {
	// Divided says that the ranks' ranges make up 0 to Count-1.
	Divided *term.Term
	// The rank owns the rows from Low to High-1.
	Low, High, Count *term.Term
}

func (r Rows) at(label string) Rows {
	return Rows{formula.At(label, r.Divided), formula.At(label, r.Low), formula.At(label, r.High), formula.At(label, r.Count)}
}

// Owns says that the rank owns a row.
func (r Rows) Owns(row *term.Term) *term.Term {
	return term.And(term.Le(r.Low, row), term.Lt(row, r.High))
}

// Routine is what the pass needs to know of a procedure.
type Routine struct {
	Proc *kernel.Proc
	// Handles are the parameters that name the same object on all ranks, and
	// HandleArrays the blocks of those that point to such handles.
	Handles, HandleArrays []*term.Term
	// Addresses are the other pointer parameters.
	Addresses []*term.Term
	// Library says that a contract is trusted to mark all that is collective about it.
	Library bool
	// Changes are the images in which a call changes the rank's rows alone.
	Changes []*term.Term
	// Counted says that each rank counts its own calls of the routine. A collective
	// routine that CountsAlike must leave all ranks with the same count.
	Counted, CountsAlike bool
}

func (r *Routine) inlined() bool {
	return r.Proc.HasBody && (r.Proc.Inline || r.Proc.Contract == nil)
}

// Apply rewrites the procedures of a model, and returns the globals that it has added.
func Apply(prog *kernel.Program, model *Model) []*term.Term {
	p := &pass{
		Model: model, prog: prog, graphs: map[*Routine]*graph{}, collectives: map[*Routine]bool{}, calls: map[callee]*instance{},
		edits: edits{around: map[kernel.Stmt]*insertion{}, branches: map[branch]*insertion{}},
	}
	p.globals = map[*term.Term]bool{}
	for _, global := range prog.Globals {
		p.globals[global] = true
	}
	var finished []func()
	for _, proc := range prog.Procs {
		if proc.Verify && proc.HasBody {
			finished = append(finished, p.analyse(model.Routines[proc.ID]))
		}
	}
	for _, proc := range prog.Procs {
		p.describe(model.Routines[proc.ID])
	}
	for _, proc := range prog.Procs {
		proc.Body = p.edits.apply(proc.Body)
	}
	for _, finish := range finished {
		finish()
	}
	for _, proc := range prog.Procs {
		unmark(proc)
	}
	return p.firsts
}

// pass is the state that the analyses of all procedures share.
type pass struct {
	*Model
	prog        *kernel.Program
	globals     map[*term.Term]bool
	graphs      map[*Routine]*graph
	collectives map[*Routine]bool
	calls       map[callee]*instance
	edits       edits
	firsts      []*term.Term
}

// collective reports whether a call of r may need all ranks to make it.
func (p *pass) collective(r *Routine) bool {
	if known, ok := p.collectives[r]; ok {
		return known
	}
	found := !r.Library && !r.inlined() && len(r.Handles)+len(r.HandleArrays) > 0
	if contract := r.Proc.Contract; contract != nil {
		found = found || slices.ContainsFunc(contract.Requires, func(c kernel.Clause) bool { return formula.Calls(c.Cond, Uniform) })
	}
	p.collectives[r] = found
	if !r.Library || r.inlined() {
		kernel.Walk(r.Proc.Body, func(stmt kernel.Stmt) { found = found || p.meets(stmt) })
	}
	p.collectives[r] = found
	return found
}

// meets reports whether the ranks may meet in a statement.
func (p *pass) meets(stmt kernel.Stmt) bool {
	call, ok := stmt.(*kernel.Call)
	return ok && slices.ContainsFunc(formula.Callees(call), func(id string) bool { return p.collective(p.Routines[id]) })
}

// describe tells a run on several ranks how they meet in a call of r.
func (p *pass) describe(r *Routine) {
	contract := r.Proc.Contract
	if contract == nil || r.inlined() || !p.collective(r) {
		return
	}
	contract.Collective = &kernel.Collective{}
	for _, clause := range contract.Requires {
		for _, cond := range term.Conjuncts(clause.Cond) {
			if isMarker(cond, Uniform) {
				contract.Collective.Agree = append(contract.Collective.Agree, cond.Args...)
			}
		}
	}
	for _, sent := range p.Sent {
		if writes(contract.Frame, sent) && r.Library {
			contract.Collective.Exchanged = append(contract.Collective.Exchanged, sent)
		}
	}
}

func writes(frame *kernel.Frame, m *term.Term) bool {
	return frame != nil && slices.ContainsFunc(frame.Regions, func(r kernel.Region) bool { return r.Map == m })
}

// first returns the map that holds what a map of memory held, on entry, on the first rank.
func (p *pass) first(of *term.Term) *term.Term {
	first := term.State("ranks.first."+of.Name, of.Sort)
	if !slices.Contains(p.firsts, first) {
		p.firsts = append(p.firsts, first)
	}
	return first
}

func isMarker(t *term.Term, name string) bool { return t.Op == term.OpApply && t.Name == name }

// eachMarker rewrites the uniformity markers that a formula claims. It leaves any that it only tests.
func eachMarker(t *term.Term, replace func(operands []*term.Term) *term.Term, other formula.Rewrite) *term.Term {
	again := func(u *term.Term) *term.Term { return eachMarker(u, replace, other) }
	switch {
	case isMarker(t, Uniform):
		return replace(t.Args)
	case !formula.Calls(t, Uniform):
		return other(t)
	case t.Op == term.OpImplies:
		return term.Implies(t.Args[0], again(t.Args[1]))
	case t.Op == term.OpAnd, t.Op == term.OpForall, t.Op == term.OpLambda:
		return formula.Descend(t, again)
	}
	return t
}

func keep(t *term.Term) *term.Term { return t }
func drop(*term.Term) *term.Term   { return term.True }

// unmark removes the markers. One in a place where it has no meaning makes the procedure unsupported.
func unmark(proc *kernel.Proc) {
	if contract := proc.Contract; contract != nil {
		claimed := formula.Rewrite(func(t *term.Term) *term.Term {
			if isMarker(t, Exchanges) {
				return term.True
			}
			return eachMarker(t, func([]*term.Term) *term.Term { return term.True }, keep)
		})
		claimed.Clauses(contract.Requires)
		claimed.Clauses(contract.Ensures)
	}
	misplaced := false
	formula.Rewrite(term.Replacer(func(t *term.Term) *term.Term {
		switch {
		case !t.Has(term.OpApply):
			return t
		case isMarker(t, Uniform):
			misplaced = true
			return term.True
		}
		return nil
	}, formula.Reduce)).Proc(proc)
	if misplaced {
		what := "logically_collective anywhere but as a claim of a precondition or postcondition"
		proc.Body = []kernel.Stmt{&kernel.Unsupported{Pos: proc.Pos, What: what}}
		proc.HasBody, proc.Inline = true, true
	}
}
