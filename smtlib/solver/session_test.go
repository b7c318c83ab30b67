package solver_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

var (
	int32s = term.MachineInt(32, true)
	x      = term.Sym("x", int32s)
	y      = term.Sym("div", term.Int)
	memory = term.Sym("V.i32", term.MapOf(int32s, term.Int, term.Int))
)

func eachSolver(t *testing.T, test func(t *testing.T, pool *solver.Pool)) {
	t.Helper()
	for _, name := range []string{"z3", "cvc5"} {
		t.Run(name, func(t *testing.T) {
			pool := solver.NewPool(solver.Config{Solver: name, Jobs: 1})
			defer pool.Close()
			test(t, pool)
		})
	}
}

func requireStatus(t *testing.T, want solver.Status, session *solver.Session, extra ...*term.Term) {
	t.Helper()
	result, err := session.Check(extra...)
	require.NoError(t, err)
	require.Equal(t, want, result.Status)
}

func TestSessionKeepsHypothesesAndDropsExtras(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		pool.Warm()
		for range 2 {
			session := pool.Open(t.Context(), solver.Tuning{Budget: 1_000_000})
			session.Assert(term.Lt(term.Zero, x))
			requireStatus(t, solver.Unsat, session, term.Lt(x, y), term.Lt(y, term.One))
			requireStatus(t, solver.Sat, session, term.Lt(x, y))
			session.Assert(term.Lt(y, x))
			requireStatus(t, solver.Unsat, session, term.Lt(x, y))
			requireStatus(t, solver.Sat, session)
			session.Close()
		}
		require.EqualValues(t, 1, pool.Stats().Processes)
	})
}

func TestValues(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		r, f := term.Sym("r", term.Real), term.Sym("f", term.Float32)
		third := term.Number(term.Real, term.N(-1).Over(term.N(3)))
		session := pool.Open(t.Context(), solver.Tuning{})
		defer session.Close()
		requireStatus(t, solver.Sat, session, term.Eq(x, term.IntLit(-7)), term.Eq(term.Select(memory, y, x), term.IntLit(9)),
			term.Eq(r, third), term.Eq(f, term.FloatLit(term.Float32, -1.5)))
		stored := term.Store(memory, []*term.Term{y, term.Zero}, x)
		values, err := session.Values(term.Mul(x, x), term.Select(stored, y, term.IntLit(-7)), term.Select(stored, y, term.Zero),
			r, f, term.Sym("unmentioned", term.Bool), term.Forall([]*term.Term{y}, term.Lt(y, x)))
		require.NoError(t, err)
		require.Equal(t, []*term.Term{
			term.IntLit(49), term.IntLit(9), term.IntLit(-7), third, term.FloatLit(term.Float32, -1.5), term.False, nil,
		}, values)
		requireStatus(t, solver.Unsat, session, term.False)
		_, err = session.Values(x)
		require.ErrorIs(t, err, solver.ErrNoEvidence)
	})
}

// pigeons is unsatisfiable, and hard for every solver.
func pigeons(holes int) []*term.Term {
	var facts, placed []*term.Term
	for i := range holes + 1 {
		pigeon := term.Sym(string(rune('a'+i)), term.IntRange(term.N(1), term.N(int64(holes))))
		for _, other := range placed {
			facts = append(facts, term.Ne(pigeon, other))
		}
		placed = append(placed, pigeon)
	}
	return facts
}

func TestSpentBudgetLeavesTheProcessUsable(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		session := pool.Open(t.Context(), solver.Tuning{Budget: 20_000})
		defer session.Close()
		requireStatus(t, solver.Unknown, session, pigeons(14)...)
		session.Budget = 0
		requireStatus(t, solver.Unsat, session, pigeons(4)...)
		require.EqualValues(t, 1, pool.Stats().Processes)
	})
}

func TestEveryTuningIsAccepted(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		k := term.Sym("k", term.Int)
		cell := func(i *term.Term) *term.Term { return term.Select(memory, y, i) }
		query := []*term.Term{
			term.Forall([]*term.Term{k}, term.Lt(term.Zero, cell(term.Add(x, k)))), term.Lt(cell(term.IntLit(3)), term.Zero),
		}
		for _, tuning := range []solver.Tuning{
			{Quantifiers: solver.Matching}, {Quantifiers: solver.Exhaustive, Seed: 3}, {Fresh: true}, {Tactic: "default", Budget: 1_000_000},
		} {
			result, err := pool.Check(t.Context(), query, tuning)
			require.NoError(t, err)
			require.Equal(t, solver.Unsat, result.Status, "%+v", tuning)
		}
	})
}

func TestSessionsNestWithOneJob(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		outer := pool.Open(t.Context(), solver.Tuning{})
		defer outer.Close()
		requireStatus(t, solver.Sat, outer, term.Eq(x, term.One))
		result, err := pool.Check(t.Context(), []*term.Term{term.Lt(x, x)}, solver.Tuning{})
		require.NoError(t, err)
		require.Equal(t, solver.Unsat, result.Status)
		values, err := outer.Values(x)
		require.NoError(t, err)
		require.Equal(t, []*term.Term{term.One}, values)
	})
}

func TestCore(t *testing.T) {
	eachSolver(t, func(t *testing.T, pool *solver.Pool) {
		session := pool.Open(t.Context(), solver.Tuning{Cores: true})
		defer session.Close()
		session.Assert(term.Lt(x, y))
		extra := []*term.Term{term.Lt(y, term.Zero), term.Sym("idle", term.Bool), term.True, term.Lt(term.Zero, x)}
		for range 2 {
			requireStatus(t, solver.Unsat, session, extra...)
			core, err := session.Core()
			require.NoError(t, err)
			require.Equal(t, []*term.Term{extra[0], extra[3]}, core)
		}
		session.Assert(term.Lt(y, x))
		requireStatus(t, solver.Unsat, session, extra[1])
		core, err := session.Core()
		require.NoError(t, err)
		require.Empty(t, core)
	})
}
