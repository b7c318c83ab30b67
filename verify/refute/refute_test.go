package refute_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/krn"
	"vcgen/smtlib/solver"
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
