package lazy_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/prove"
)

var (
	word    = term.MachineInt(32, true)
	memory  = term.State("V.i32", term.MapOf(word, term.Int, term.Int))
	a, b    = term.State("a", term.Ref), term.State("b", term.Ref)
	i, n, x = term.State("i", word), term.State("n", word), term.State("x", word)
	k       = term.Sym("k", term.Int)
	lit     = term.IntLit
)

type body = []kernel.Stmt

func set(v, value *term.Term) kernel.Stmt { return &kernel.Assign{Var: v, Value: value} }

func at(block, index *term.Term) *term.Term { return term.Select(memory, block, index) }

func put(block, index, value *term.Term) kernel.Stmt {
	return &kernel.Write{Map: memory, Keys: []*term.Term{block, index}, Value: value}
}

func claim(text string, cond *term.Term) kernel.Stmt {
	return &kernel.Assert{Clause: kernel.Clause{Kind: kernel.KindAssertion, Text: text, Cond: cond, Mode: kernel.CheckOnly}}
}

func clauses(conds ...*term.Term) []kernel.Clause {
	list := make([]kernel.Clause, len(conds))
	for j, cond := range conds {
		list[j] = kernel.Clause{Kind: kernel.KindPostcondition, Text: "clause", Cond: cond}
	}
	return list
}

// below says that cond, which mentions k, holds from 0 up to but not including limit.
func below(limit, cond *term.Term) *term.Term {
	return term.Forall([]*term.Term{k}, term.Implies(term.And(term.Le(term.Zero, k), term.Lt(k, limit)), cond))
}

func frameOf(block, limit *term.Term) *kernel.Frame {
	owner := term.Sym("owner", term.Int)
	cells := term.Lambda([]*term.Term{owner, k}, term.And(term.Eq(owner, block), term.Le(term.Zero, k), term.Lt(k, limit)))
	return &kernel.Frame{Regions: []kernel.Region{{Map: memory, Cells: cells}}}
}

// upTo is "for (i = 0; i < n; i++) inside".
func upTo(label string, spec *kernel.Loop, inside ...kernel.Stmt) body {
	again := append(inside, set(i, term.Add(i, term.One)), &kernel.Goto{Label: label})
	return body{set(i, term.Zero), &kernel.Label{Name: label, Loop: spec}, &kernel.If{Cond: term.Lt(i, n), Then: again}}
}

func procOf(id string, contract *kernel.Contract, stmts ...kernel.Stmt) *kernel.Proc {
	return &kernel.Proc{ID: id, Name: id, Params: []*term.Term{a, b, n}, Results: []*term.Term{x}, Contract: contract, Body: stmts, HasBody: stmts != nil}
}

// unproved returns the kind and text of each goal of the first procedure that the cheap rungs leave open.
func unproved(tb testing.TB, strategies simplify.Set, procs ...*kernel.Proc) []string {
	tb.Helper()
	pool := solver.NewPool(solver.Config{})
	defer pool.Close()
	refiner := lazy.New(&kernel.Program{Globals: []*term.Term{memory}, Procs: procs}, strategies)
	result, err := refiner.Refine(context.Background(), procs[0], lazy.Options{})
	require.NoError(tb, err)
	prover := prove.New(context.Background(), refiner, pool, nil)
	var open []string
	for _, goal := range result.Goals {
		for _, part := range goal.Parts {
			outcome, err := prover.Cheap(part)
			require.NoError(tb, err)
			if !outcome.Proved {
				open = append(open, string(goal.Kind)+": "+goal.Text)
				break
			}
		}
	}
	return open
}
