package refute_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
	"vcgen/translate/c"
	"vcgen/verify/refute"
)

func load(t *testing.T, file string) (*kernel.Program, refute.Options) {
	t.Helper()
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	prog, err := krn.Parse(file, string(text))
	require.NoError(t, err)
	pool := solver.NewPool(solver.Config{})
	t.Cleanup(pool.Close)
	return prog, refute.Options{Pool: pool}
}

// The name of each procedure gives its label. A "weak" one fails only for some outcomes, or cannot be evaluated.
func TestOnlyWrongProceduresAreRefuted(t *testing.T) {
	checkLabels(t, "testdata/twins.krn")
}

func TestRanksRunTogether(t *testing.T) { checkLabels(t, "testdata/ranks.krn") }

func checkLabels(t *testing.T, file string) {
	t.Helper()
	prog, opts := load(t, file)
	for _, proc := range prog.Procs {
		if !proc.HasBody {
			continue
		}
		t.Run(proc.Name, func(t *testing.T) {
			result, err := refute.Proc(t.Context(), prog, proc, opts)
			require.NoError(t, err)
			assert.Equal(t, strings.HasPrefix(proc.Name, "wrong_"), result.Counterexample != nil, result.Reason)
		})
	}
}

func TestLemmas(t *testing.T) {
	prog, opts := load(t, "testdata/twins.krn")
	for _, lemma := range prog.Lemmas[1:] {
		result, err := refute.Lemma(t.Context(), prog, lemma, opts)
		require.NoError(t, err)
		assert.Equal(t, strings.HasPrefix(lemma.Name, "wrong_"), result.Counterexample != nil, lemma.Name)
	}
}

func TestTheReportHasTheStepsAndTheCell(t *testing.T) {
	prog, opts := load(t, "testdata/twins.krn")
	result, err := refute.Proc(t.Context(), prog, prog.Proc("wrong_when_aliased"), opts)
	require.NoError(t, err)
	example := result.Counterexample
	require.NotNil(t, example)
	assert.Equal(t, kernel.KindPostcondition, example.Clause.Kind)
	assert.Equal(t, example.Scene.Inputs[0].Text, example.Scene.Inputs[1].Text)
	require.Len(t, example.Trace, 2)
	assert.Equal(t, "increment(q)", example.Trace[1].Text)
	assert.Regexp(t, `^M\(\d+, 0\) is \d; the contract says \d$`, example.Explanation)
}

func TestAssumeRestrictsTheInput(t *testing.T) {
	prog, opts := load(t, "testdata/twins.krn")
	proc := prog.Proc("wrong_when_aliased")
	opts.Assume = term.Ne(proc.Params[0], proc.Params[1])
	result, err := refute.Proc(t.Context(), prog, proc, opts)
	require.NoError(t, err)
	assert.Nil(t, result.Counterexample)
}

func TestBounded(t *testing.T) {
	prog, opts := load(t, "testdata/twins.krn")
	for _, row := range []struct {
		proc           string
		bound          int
		clean, refuted bool
	}{
		{"wrong_from_seven", 5, true, false},
		{"wrong_from_seven", 7, false, true},
		{"right_growing_frame", 4, true, false},
		{"wrong_after_many_iterations", 20, true, false},
		{"weak_outcome", 3, false, false},
		{"weak_endless_definition", 3, false, false},
		{"weak_division_by_zero", 3, false, false},
		{"right_but_never_short", 3, false, false},
	} {
		opts.Bound = row.bound
		result, err := refute.Proc(t.Context(), prog, prog.Proc(row.proc), opts)
		require.NoError(t, err)
		assert.Equal(t, row.clean, result.Clean, "%s up to %d: %s", row.proc, row.bound, result.Reason)
		assert.Equal(t, row.refuted, result.Counterexample != nil, "%s up to %d", row.proc, row.bound)
	}
}

// The fault needs five columns, and the formula is nonlinear in both sizes and data.
func TestProductsAreSplitByShape(t *testing.T) {
	prog, err := c.Translate([]string{"testdata/product.c"}, c.Options{})
	require.NoError(t, err)
	_, opts := load(t, "testdata/twins.krn")
	result, err := refute.Proc(t.Context(), prog, prog.Procs[0], opts)
	require.NoError(t, err)
	require.NotNil(t, result.Counterexample, result.Reason)
	assert.Equal(t, "5", result.Counterexample.Scene.Inputs[3].Text)
}
