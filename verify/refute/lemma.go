package refute

import (
	"context"
	"fmt"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Lemma looks for values at which a lemma is false.
func Lemma(ctx context.Context, prog *kernel.Program, lemma *kernel.Lemma, opts Options) (Result, error) {
	return Proc(ctx, prog, lemmaAsProc(lemma), opts)
}

// lemmaAsProc returns a procedure that asserts a lemma. Its parameters are the leading quantified variables.
func lemmaAsProc(lemma *kernel.Lemma) *kernel.Proc {
	proc := &kernel.Proc{Pos: lemma.Pos, ID: lemma.ID, Name: lemma.Name, HasBody: true, Lemmas: lemma.Earlier}
	var open func(t *term.Term) *term.Term
	open = func(t *term.Term) *term.Term {
		switch t.Op {
		case term.OpForall:
			first := len(proc.Params)
			for _, sort := range t.Args[0].Sort.Keys {
				name := fmt.Sprintf("variable %d", len(proc.Params)+1)
				if len(proc.Params) < len(lemma.Variables) {
					name = lemma.Variables[len(proc.Params)]
				}
				proc.Params = append(proc.Params, term.State(name, sort))
			}
			return open(term.Open(t.Args[0], proc.Params[first:], term.Rebuild))
		case term.OpImplies:
			return term.Implies(t.Args[0], open(t.Args[1]))
		}
		return t
	}
	claim := kernel.Clause{Pos: lemma.Pos, Kind: kernel.KindLemma, Text: lemma.Name, Cond: open(lemma.Formula)}
	proc.Body = []kernel.Stmt{&kernel.Assert{Clause: claim}}
	return proc
}
