package prove_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/lazy"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
	"vcgen/verify/prove"
)

func newPool(t *testing.T, timeout time.Duration) *solver.Pool {
	t.Helper()
	pool := solver.NewPool(solver.Config{Solver: "z3", Timeout: timeout})
	t.Cleanup(pool.Close)
	return pool
}

func load(t *testing.T, text string) (*kernel.Program, *lazy.Refiner, *solver.Pool) {
	t.Helper()
	program, err := krn.Parse("test.krn", text)
	require.NoError(t, err)
	return program, lazy.New(program, simplify.All), newPool(t, 30*time.Second)
}

func TestLemmas(t *testing.T) {
	files, err := filepath.Glob("testdata/*.krn")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		text, err := os.ReadFile(file)
		require.NoError(t, err)
		program, refiner, patient := load(t, string(text))
		hasty := newPool(t, 200*time.Millisecond)
		var proved []*kernel.Lemma
		for _, lemma := range program.Lemmas {
			if lemma.Mode == kernel.Admitted {
				proved = append(proved, lemma)
				continue
			}
			t.Run(filepath.Base(file)+"/"+lemma.ID, func(t *testing.T) {
				pool, holds := patient, !strings.HasPrefix(lemma.ID, "wrong_")
				if !holds {
					pool = hasty
				}
				outcome, err := prove.New(context.Background(), refiner, pool, proved).Lemma(lemma)
				require.NoError(t, err)
				if assert.Equal(t, holds, outcome.Proved) && outcome.Proved {
					proved = append(proved, lemma)
				}
			})
		}
	}
}

const axioms = `kernel 1;
function f(int): int;
function g(int): int;
admit lemma positive { states forall x: int :: 0 < f(x); }
admit lemma small { states forall x: int :: g(x) < 9; }
admit lemma idle { states forall x: int :: f(x) < 1000; }
lemma goal { states f(3) != 0; }
admit lemma large { states forall x: int :: 9 < g(x + 1); }
`

func TestOutcomeListsOnlyTheAxiomsThatItNeeds(t *testing.T) {
	program, refiner, pool := load(t, axioms)
	outcome, err := prove.New(t.Context(), refiner, pool, program.Lemmas[:3]).Lemma(program.Lemmas[3])
	require.NoError(t, err)
	require.True(t, outcome.Proved)
	require.Equal(t, program.Lemmas[:1], outcome.Lemmas)
}

func TestContradictoryAxioms(t *testing.T) {
	program, refiner, pool := load(t, axioms)
	outcome, err := prove.New(t.Context(), refiner, pool, program.Lemmas[:3]).Contradictory(simplify.Root())
	require.NoError(t, err)
	require.False(t, outcome.Proved)
	outcome, err = prove.New(t.Context(), refiner, pool, program.Lemmas).Contradictory(simplify.Root())
	require.NoError(t, err)
	require.True(t, outcome.Proved)
	require.Equal(t, []*kernel.Lemma{program.Lemmas[1], program.Lemmas[4]}, outcome.Lemmas)
}
