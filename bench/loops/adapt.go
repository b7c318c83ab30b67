package main

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/c"
)

// adapt gives a program the meaning that the data set intends, in which only the assertions are to be proved.
//
//   - A function with no body and no postcondition, such as unknown_int, returns any value and writes nothing.
//   - Signed overflow is assumed not to happen. Unsigned arithmetic wraps, as in C.
//   - No other fault is checked or assumed: the programs state no \valid, and take an uninitialised variable for an input.
//
// Their assume is a macro that calls exit, and needs nothing.
func adapt(prog *kernel.Program) {
	for _, proc := range prog.Procs {
		if !proc.HasBody && (proc.Contract == nil || len(proc.Contract.Ensures) == 0) {
			proc.Contract = &kernel.Contract{Pos: proc.Pos, Frame: &kernel.Frame{Pos: proc.Pos}, Chosen: true}
		}
		kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
			switch s := stmt.(type) {
			case *kernel.Havoc:
				s.Chosen = true
			case *kernel.Assert:
				if s.Kind == c.KindOverflow {
					s.Mode, s.Text = kernel.Admitted, ""
				} else if s.Kind != kernel.KindAssertion {
					s.Cond = term.True
				}
			}
		})
	}
}
