package verify

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/simplify"
)

func procedure(name string, contract *kernel.Contract, body ...kernel.Stmt) *kernel.Proc {
	return &kernel.Proc{Pos: kernel.Pos{File: "test", Line: 1}, ID: name, Name: name, Contract: contract, Body: body, HasBody: true, Verify: true}
}

func verified(t *testing.T, programs ...*kernel.Program) *report.Run {
	t.Helper()
	session, err := NewSession(programs, Options{NoCache: true})
	require.NoError(t, err)
	defer session.Close()
	run, err := session.Verify(t.Context())
	require.NoError(t, err)
	return run
}

func TestPanicCostsOneFunction(t *testing.T) {
	noFormula := &kernel.Assert{Clause: kernel.Clause{Kind: kernel.KindAssertion}}
	run := verified(t, &kernel.Program{Procs: []*kernel.Proc{procedure("broken", nil, noFormula), procedure("sound", nil)}})
	assert.Equal(t, report.Unknown, run.Function("broken").Verdict)
	assert.Contains(t, run.Function("broken").Fault, "in the pass lazy")
	assert.Equal(t, report.Verified, run.Function("sound").Verdict)
	assert.Equal(t, report.ExitFault, run.ExitCode())
}

func TestIDsStayUniqueAcrossPrograms(t *testing.T) {
	program := func() *kernel.Program { return &kernel.Program{Procs: []*kernel.Proc{procedure("f", nil)}} }
	run := verified(t, program(), program())
	require.Len(t, run.Functions, 2)
	assert.NotEqual(t, run.Functions[0].ID, run.Functions[1].ID)
}

func TestCancelledRunGivesNoReport(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Files(ctx, []string{"../examples/locals.c"}, Options{NoCache: true})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNestedLoopsShareTheCores(t *testing.T) {
	const jobs, size = 3, 30
	w := newWorkers(jobs)
	var running, calls atomic.Int64
	require.NoError(t, w.each(t.Context(), "outer", size, func(int) error {
		return w.each(t.Context(), "inner", size, func(int) error {
			defer running.Add(-1)
			if calls.Add(1); running.Add(1) > jobs {
				return errors.New("too many at once")
			}
			return nil
		})
	}))
	assert.EqualValues(t, size*size, calls.Load())
	assert.Len(t, w, jobs-1)
}

func TestWitness(t *testing.T) {
	p, n := term.Sym("p", term.Ref), term.Sym("n", term.MachineInt(32, true))
	size, k := term.Select(term.Sym("size", term.MapOf(term.Int, term.Int)), p), term.Sym("k", term.Int)
	for name, test := range map[string]struct {
		facts []*term.Term
		found bool
	}{
		"array": {[]*term.Term{term.Ne(p, term.Zero), term.Lt(term.IntLit(5), n), term.Le(term.Mul(term.IntLit(4), n), size)}, true},
		"empty range": {[]*term.Term{
			term.Le(term.Zero, n), term.Forall([]*term.Term{k}, term.Implies(term.And(term.Le(term.Zero, k), term.Lt(k, n)), term.Lt(k, size))),
		}, true},
		"odd square":      {[]*term.Term{term.Eq(term.Mul(n, n), term.IntLit(2))}, false},
		"beyond the sort": {[]*term.Term{term.Lt(term.IntLit(1<<62), term.Mul(n, n))}, false},
	} {
		cx := simplify.NewContext(simplify.All, simplify.NewTheory(&kernel.Program{}))
		for _, fact := range test.facts {
			cx.Assume(cx.Simplify(fact))
		}
		assert.Equal(t, test.found, !cx.Scope().Dead() && hasWitness(cx, cx.Scope()), name)
	}
}

func BenchmarkFiles(b *testing.B) {
	const cases = "../testdata/cases/"
	for name, files := range map[string][]string{
		"no solver": {"../examples/locals.c"},
		"C":         {cases + "c/algorithms.c"},
		"PETSc":     {cases + "petsc/MatAYPX.acsl", cases + "petsc/port.c"},
		"CSharp":    {cases + "csharp/challenge_delegates.cs"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := Files(b.Context(), files, Options{NoCache: true})
				require.NoError(b, err)
			}
		})
	}
}
