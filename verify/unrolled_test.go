package verify_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/report"
	"vcgen/verify"
)

// A counterexample would come first, and hide a wrong proof by cases.
func TestAWrongUnrolledSumIsNotProvedByCases(t *testing.T) {
	run, err := verify.Files(t.Context(), []string{"../testdata/cases/ports/unrolled.c"}, verify.Options{
		NoCache: true, ProofOnly: true, Defines: []string{"LAST=0"}, Functions: []string{"AddInPairs", "DotsInThrees"}, Timeout: 300 * time.Millisecond,
	})
	require.NoError(t, err)
	require.Len(t, run.Functions, 2)
	for _, f := range run.Functions {
		assert.Equal(t, report.Unknown, f.Verdict, f.Name)
	}
}
