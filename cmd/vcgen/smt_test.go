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

// Raw conditions with quantifiers can be beyond a solver, above all when they are satisfiable. Those are left out.
func TestBothSolversAnswerTheScriptsAlike(t *testing.T) {
	for args, wrong := range map[string][]string{
		"../../../cmd/vcgen/testdata/search.c": {"middle_overflows"},
		"../../../cmd/vcgen/testdata/search.c --simplify=none --function=middle --function=middle_overflows": {"middle_overflows"},
		"MatAYPX.acsl port.c":                       {"MatAYPX"},
		"MatAYPX.acsl port_fixed.c":                 nil,
		"MatAYPX.acsl port_fixed.c --simplify=none": nil,
	} {
		t.Run(args, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			mustRun(t, inProject(t, "testdata/cases/petsc"), "vcgen", append([]string{"smt", "--no-cache", "-o", dir}, strings.Fields(args)...)...)
			index, err := os.ReadFile(filepath.Join(dir, verify.IndexFile))
			require.NoError(t, err)
			var scripts []verify.Script
			require.NoError(t, json.Unmarshal(index, &scripts))
			require.NotEmpty(t, scripts)

			var failing []string
			for _, script := range scripts {
				answer := mustRun(t, dir, "z3", "-T:60", script.Name)
				assert.Contains(t, []string{"sat", "unsat"}, answer, script.Name)
				assert.Equal(t, answer, mustRun(t, dir, "cvc5", "--strict-parsing", "--tlimit=60000", script.Name), script.Name)
				if answer == "sat" {
					failing = append(failing, script.Function)
				}
			}
			assert.Equal(t, wrong, slices.Compact(failing))
		})
	}
}
