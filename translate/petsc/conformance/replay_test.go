//go:build petsc

package conformance

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/verify"
)

// Each routine of faulty.c is refuted. Its replay must fail on it, and pass on the library's right one.
func TestReplaysTellFaultyRoutinesFromTheLibrary(t *testing.T) {
	symptoms := map[string]string{
		"MatGetDiagonal_SeqDense": `v->data\[\d\] == .*FAILED`,
		"MatShift_MPIDense":       `FAILED`,
		"MatZeroEntries_SeqDense": `nothing is written beside the entries of the arrays: FAILED`,
		"VecSet_Seq":              `SEGV(?s:.*)WRITE`,
		"VecScale_Seq":            `SEGV(?s:.*)READ`,
		"VecISSet":                `FAILED`,
	}
	opts := verify.Options{NoCache: true, IncludeDirs: []string{filepath.Join(install(t), "include")}}
	for name := range symptoms {
		opts.Functions = append(opts.Functions, name)
	}
	session, err := verify.Open([]string{"testdata/faulty.c"}, opts)
	require.NoError(t, err)
	defer session.Close()
	result, err := session.Verify(t.Context())
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, session.WriteLibraryReplays(t.Context(), result, dir))
	for name, symptom := range symptoms {
		t.Run(name, func(t *testing.T) {
			script := filepath.Join(dir, "replay_"+name+".sh")
			_, err := os.Stat(script)
			require.NoError(t, err, "%+v", result.Function(name).Counterexample)
			assert.Contains(t, run(t, "sh", script), "the fault does not show")
			output, err := exec.CommandContext(t.Context(), "sh", script, "--source").CombinedOutput()
			assert.Error(t, err)
			assert.Regexp(t, symptom, string(output))
		})
	}
}
