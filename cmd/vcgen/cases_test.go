package main

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/internal/cases"
	"vcgen/verify"
)

func readCases(t *testing.T) []cases.Case {
	t.Helper()
	tables, err := filepath.Glob(inProject(t, "testdata/cases/*/expected.tsv"))
	require.NoError(t, err)
	for i, table := range tables {
		tables[i] = filepath.Dir(table)
	}
	all, err := cases.Read(tables...)
	require.NoError(t, err)
	require.NotEmpty(t, all)
	return all
}

func casesNamed(t *testing.T, prefixes ...string) []cases.Case {
	t.Helper()
	var chosen []cases.Case
	for _, prefix := range prefixes {
		found := slices.DeleteFunc(readCases(t), func(c cases.Case) bool { return !strings.HasPrefix(c.Name, prefix) })
		require.NotEmpty(t, found, prefix)
		chosen = append(chosen, found...)
	}
	return chosen
}

func assertRowsHold(t *testing.T, c cases.Case, flags ...string) {
	t.Helper()
	run, err := c.Run(t.Context(), "vcgen", flags...)
	if c.IsBadInput() {
		refusal, ok := errors.AsType[*cases.Refusal](err)
		require.True(t, ok, "bad input was not refused: %v", err)
		assert.Regexp(t, `(?m)^\S+\.\w+:\d+:\d+: `, refusal.Message)
		return
	}
	require.NoError(t, err)
	for _, row := range c.Rows {
		got := row.Verdict(run)
		assert.True(t, row.Holds(got), "%s is %q, and should be %s: %s", row.Function, got, row.Expect, row.Why)
	}
}

func TestCases(t *testing.T) {
	for _, c := range readCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			assertRowsHold(t, c)
		})
	}
}

func TestMainJobWithEachSolver(t *testing.T) {
	for _, c := range casesNamed(t, "petsc/MatAYPX") {
		for _, solver := range []string{"z3", "cvc5"} {
			t.Run(c.Name+" "+solver, func(t *testing.T) {
				t.Parallel()
				assertRowsHold(t, c, "--solver="+solver)
			})
		}
	}
}

// TestNoVerdictFlips is a slice of what bench/agree runs.
func TestNoVerdictFlips(t *testing.T) {
	choices := []string{"--solver=cvc5", "--simplify=none"}
	for _, strategy := range verify.Strategies() {
		choices = append(choices, "--simplify="+strategy)
	}
	for _, c := range casesNamed(t, "c/divide_shift.c", "csharp/challenge_aliasing.cs") {
		for _, choice := range choices {
			t.Run(c.Name+" "+choice, func(t *testing.T) {
				t.Parallel()
				run, err := c.Run(t.Context(), "vcgen", choice, "--timeout=0.5")
				require.NoError(t, err)
				for _, row := range c.Rows {
					got := row.Verdict(run)
					assert.False(t, got == "" || row.Contradicts(got), "%s is %q, and should be %s", row.Function, got, row.Expect)
				}
			})
		}
	}
}

// TestKernelTextKeepsVerdicts verifies what "show --stage kernel" prints.
func TestKernelTextKeepsVerdicts(t *testing.T) {
	for _, c := range casesNamed(t, "c/calls.c", "c/lemma_false.c", "csharp/challenge_", "petsc/MatAYPX.acsl port") {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			file := filepath.Join(t.TempDir(), "program.krn")
			mustRun(t, c.Folder, "vcgen", append([]string{"show", "--stage=kernel", "-o", file}, c.Args...)...)
			c.Args = []string{file}
			assertRowsHold(t, c)
		})
	}
}
