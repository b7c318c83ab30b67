package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/verify"
)

// mustRun returns all that a program prints, which must succeed.
func mustRun(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir = dir
	text, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s %v: %s", program, args, text)
	return strings.TrimSpace(string(text))
}

func TestBothSolversAnswerTheScriptsAlike(t *testing.T) {
	source := inProject(t, "cmd/vcgen/testdata/search.c")
	for _, strategies := range []string{"all", "none"} {
		t.Run(strategies, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			mustRun(t, dir, "vcgen", "smt", "--no-cache", "--simplify="+strategies, "-o", ".", source)
			index, err := os.ReadFile(filepath.Join(dir, verify.IndexFile))
			require.NoError(t, err)
			var scripts []verify.Script
			require.NoError(t, json.Unmarshal(index, &scripts))

			failing := map[string]bool{}
			for _, script := range slices.DeleteFunc(scripts, func(s verify.Script) bool { return s.Trivial }) {
				answer := mustRun(t, dir, "z3", "-T:20", script.Name)
				assert.Contains(t, []string{"sat", "unsat"}, answer, script.Name)
				assert.Equal(t, answer, mustRun(t, dir, "cvc5", "--strict-parsing", "--tlimit=20000", script.Name), script.Name)
				failing[script.Function] = failing[script.Function] || answer == "sat"
			}
			assert.Equal(t, map[string]bool{"middle": false, "middle_overflows": true, "first_negative": false}, failing)
		})
	}
}
