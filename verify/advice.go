package verify

import (
	"vcgen/kernel"
	"vcgen/report"
	"vcgen/verify/refute"
)

// advice warns of the first clause of [kernel.KindAdvice] that a run is seen to break.
func (a *attempt) advice() (warnings []report.Warning, err error) {
	s := a.session
	if a.proc == nil || a.proc.Samples == nil || s.opts.ProofOnly || !hasAdvice(a.program, a.proc) {
		return nil, nil
	}
	err = guard("refute", func() error {
		example, err := refute.Advice(a.ctx, a.program, a.proc, refute.Options{Pool: s.pool, Excluded: s.isLeftOut})
		if example != nil && example.Clause.Kind == kernel.KindAdvice {
			shown := report.Counterexample{When: example.Scene.Facts, Inputs: bindings(example.Scene.Inputs)}
			warnings = []report.Warning{{Place: report.Place(example.Clause.Pos), Message: example.Clause.Text + ", " + shown.Input()}}
		}
		return fatal(err)
	})
	return warnings, err
}

// hasAdvice looks at a body and at those that are inlined in it.
func hasAdvice(program *kernel.Program, proc *kernel.Proc) (found bool) {
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assert:
			found = found || s.Kind == kernel.KindAdvice
		case *kernel.Call:
			callee := program.Proc(s.Callee)
			found = found || callee != nil && callee.Inline && hasAdvice(program, callee)
		}
	})
	return found
}
