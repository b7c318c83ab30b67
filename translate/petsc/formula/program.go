package formula

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Rewrite replaces terms.
type Rewrite func(*term.Term) *term.Term

// Proc rewrites, in place, every term that a procedure and its contract evaluate.
func (f Rewrite) Proc(proc *kernel.Proc) {
	f.Contract(proc.Contract)
	f.Body(proc.Body)
	for _, split := range proc.Splits {
		for i := range split {
			split[i].Cond = f(split[i].Cond)
		}
	}
}

// Contract rewrites a contract, which may be nil.
func (f Rewrite) Contract(c *kernel.Contract) {
	if c == nil {
		return
	}
	f.Clauses(c.Requires)
	f.Clauses(c.Entry)
	f.Clauses(c.Ensures)
	f.frame(c.Frame)
	f.optional(c.Decreases)
	f.optional(c.Terminates)
}

// Body rewrites statements.
func (f Rewrite) Body(body []kernel.Stmt) {
	kernel.Walk(body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assign:
			s.Value = f(s.Value)
		case *kernel.Write:
			s.Keys, s.Value = f.all(s.Keys), f(s.Value)
		case *kernel.Fill:
			s.Cells = f(s.Cells)
			if s.Values != nil {
				s.Values = f(s.Values)
			}
		case *kernel.Assume:
			s.Cond = f(s.Cond)
		case *kernel.Assert:
			s.Cond = f(s.Cond)
		case *kernel.If:
			s.Cond = f(s.Cond)
		case *kernel.Call:
			s.Args = f.all(s.Args)
			f.frame(s.Frame)
			if s.Selector != nil {
				s.Selector = f(s.Selector)
			}
		case *kernel.Label:
			if s.Loop != nil {
				f.Clauses(s.Loop.Invariants)
				f.frame(s.Loop.Frame)
				f.optional(s.Loop.Variant)
			}
		}
	})
}

// Clauses rewrites clauses.
func (f Rewrite) Clauses(clauses []kernel.Clause) {
	for i := range clauses {
		clauses[i].Cond = f(clauses[i].Cond)
	}
}

func (f Rewrite) optional(clause *kernel.Clause) {
	if clause != nil {
		clause.Cond = f(clause.Cond)
	}
}

func (f Rewrite) frame(frame *kernel.Frame) {
	if frame == nil {
		return
	}
	for i := range frame.Regions {
		frame.Regions[i].Cells = f(frame.Regions[i].Cells)
	}
}

func (f Rewrite) all(terms []*term.Term) []*term.Term {
	mapped := make([]*term.Term, len(terms))
	for i, t := range terms {
		mapped[i] = f(t)
	}
	return mapped
}

// Frames returns the frames that are written in a procedure: its own and those of its loops.
func Frames(proc *kernel.Proc) []*kernel.Frame {
	var frames []*kernel.Frame
	if proc.Contract != nil && proc.Contract.Frame != nil {
		frames = append(frames, proc.Contract.Frame)
	}
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		if label, ok := stmt.(*kernel.Label); ok && label.Loop != nil && label.Loop.Frame != nil {
			frames = append(frames, label.Loop.Frame)
		}
	})
	return frames
}

// Expand returns body with each statement, nested ones included, replaced by what with returns for it.
func Expand(body []kernel.Stmt, with func(kernel.Stmt) []kernel.Stmt) []kernel.Stmt {
	expanded := make([]kernel.Stmt, 0, len(body))
	for _, stmt := range body {
		if branch, ok := stmt.(*kernel.If); ok {
			branch.Then, branch.Else = Expand(branch.Then, with), Expand(branch.Else, with)
		}
		expanded = append(expanded, with(stmt)...)
	}
	return expanded
}

// Instantiate returns the rewrite that puts the arguments of a call for the parameters of its callee.
func Instantiate(callee *kernel.Proc, args []*term.Term) Rewrite {
	with := map[*term.Term]*term.Term{}
	for i, param := range callee.Params {
		with[param], with[kernel.At(kernel.Pre, param)] = args[i], args[i]
	}
	return term.Replacer(func(t *term.Term) *term.Term {
		if !t.Has(term.OpState) {
			return t
		}
		return with[t]
	}, Reduce)
}

// Callees returns the IDs of the procedures that a call may run.
func Callees(call *kernel.Call) []string {
	var ids []string
	if call.Callee != "" {
		ids = append(ids, call.Callee)
	}
	for _, target := range call.Targets {
		ids = append(ids, target.Callee)
	}
	return ids
}

// HasLoop reports whether a body jumps back to a label.
func HasLoop(body []kernel.Stmt) bool {
	passed, found := map[string]bool{}, false
	kernel.Walk(body, func(stmt kernel.Stmt) {
		if label, ok := stmt.(*kernel.Label); ok {
			passed[label.Name] = true
		} else if jump, ok := stmt.(*kernel.Goto); ok && passed[jump.Label] {
			found = true
		}
	})
	return found
}
