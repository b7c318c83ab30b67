package solver_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

var satisfiable = []*term.Term{term.Lt(x, y)}

// fake writes a shell script that stands in for Z3.
func fake(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "z3")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	return path
}

// answering prints answer at each check, and echoes properly.
func answering(answer string) string {
	return `while read -r line; do case "$line" in "(check-sat"*) ` + answer + `;; "(echo"*) echo "$line" | cut -d'"' -f2;; esac; done`
}

func TestFaultsAreNeverAnswers(t *testing.T) {
	for name, script := range map[string]string{
		"error then unsat":  answering(`echo '(error "line 1: no (such) sort")'; echo unsat`),
		"unsat then error":  answering(`echo unsat; echo '(error "late")'`),
		"two answers":       answering(`echo unsat; echo unsat`),
		"no answer":         answering(`true`),
		"a list":            answering(`echo '((unsat))'`),
		"nearly unsat":      answering(`echo unsatisfiable`),
		"unbalanced":        answering(`echo ') unsat'`),
		"unsat then crash":  `echo unsat; kill -SEGV $$`,
		"exit":              `echo broken >&2; exit 1`,
		"unsat for ever":    `yes unsat`,
		"endless nesting":   `yes '('`,
		"binary rubbish":    `printf '\377\376\001 \002\n'; cat >/dev/null`,
		"echoes its input":  `cat`,
		"only acknowledges": `yes success`,
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			pool := solver.NewPool(solver.Config{Solver: fake(t, script), CacheDir: dir})
			defer pool.Close()
			for range 2 {
				result, err := pool.Check(t.Context(), satisfiable, solver.Tuning{})
				var fault *solver.Fault
				require.ErrorAs(t, err, &fault)
				require.Equal(t, solver.Unknown, result.Status)
			}
			require.EqualValues(t, 2, pool.Stats().Processes, "a faulty process is not reused")
			require.Empty(t, cacheFiles(t, dir))
		})
	}
}

func TestMissingSolver(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	pool := solver.NewPool(solver.Config{})
	defer pool.Close()
	pool.Warm()
	_, err := pool.Check(t.Context(), satisfiable, solver.Tuning{})
	require.ErrorIs(t, err, solver.ErrMissing)
	require.ErrorContains(t, err, "install")
}

func TestMemoryIsLimited(t *testing.T) {
	path := fake(t, answering(`ulimit -v >"$0.limit"; echo '(error "out of memory")'`))
	pool := solver.NewPool(solver.Config{Solver: path, MemoryMB: 100})
	defer pool.Close()
	result, err := pool.Check(t.Context(), satisfiable, solver.Tuning{})
	require.NoError(t, err)
	require.Equal(t, "memory limit", result.Reason)
	limit, err := os.ReadFile(path + ".limit")
	require.NoError(t, err)
	require.Equal(t, "1150976\n", string(limit))
}

func TestCancelledTacticIsATimeLimit(t *testing.T) {
	pool := solver.NewPool(solver.Config{Solver: fake(t, answering(`echo '(error "tactic failed: canceled")'; echo unsat`))})
	defer pool.Close()
	result, err := pool.Check(t.Context(), satisfiable, solver.Tuning{})
	require.NoError(t, err)
	require.Equal(t, solver.Unknown, result.Status)
	require.Equal(t, solver.TimeLimit, result.Reason)
}

// awaitPid returns the process number that a fake solver has written.
func awaitPid(t *testing.T, path string) string {
	t.Helper()
	var pid []byte
	require.Eventually(t, func() bool {
		pid, _ = os.ReadFile(path + ".pid")
		return len(pid) > 0
	}, 20*time.Second, 5*time.Millisecond)
	return strings.TrimSpace(string(pid))
}

func awaitDeath(t *testing.T, pid string) {
	t.Helper()
	require.Eventually(t, func() bool {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		return err != nil || strings.Contains(string(stat), ") Z")
	}, 20*time.Second, 5*time.Millisecond)
}

func TestHangIsCutShort(t *testing.T) {
	dir := t.TempDir()
	pool := solver.NewPool(solver.Config{Solver: fake(t, `echo unsat; sleep 60`), Timeout: 10 * time.Millisecond, CacheDir: dir})
	defer pool.Close()
	result, err := pool.Check(t.Context(), satisfiable, solver.Tuning{})
	require.NoError(t, err)
	require.Equal(t, solver.Unknown, result.Status)
	require.Equal(t, "time limit", result.Reason)
	require.Empty(t, cacheFiles(t, dir))
}

func TestCancellingKillsTheSolversChildren(t *testing.T) {
	path := fake(t, `sleep 60 & echo $! >"$0.pid"; wait`)
	pool := solver.NewPool(solver.Config{Solver: path, Timeout: time.Minute})
	defer pool.Close()
	ctx, cancel := context.WithCancel(t.Context())
	failure := make(chan error)
	go func() {
		_, err := pool.Check(ctx, satisfiable, solver.Tuning{})
		failure <- err
	}()
	pid := awaitPid(t, path)
	cancel()
	require.ErrorIs(t, <-failure, context.Canceled)
	awaitDeath(t, pid)
}

func TestKillLeavesNoSolver(t *testing.T) {
	const variable = "VCGEN_TEST_SOLVER"
	if path := os.Getenv(variable); path != "" {
		_, err := solver.NewPool(solver.Config{Solver: path, Timeout: time.Minute}).Check(t.Context(), satisfiable, solver.Tuning{})
		t.Fatal("the query was meant to hang", err)
	}
	path := fake(t, `echo $$ >"$0.pid"; exec sleep 60`)
	parent := exec.Command(os.Args[0], "-test.run=^TestKillLeavesNoSolver$")
	parent.Env = append(os.Environ(), variable+"="+path)
	require.NoError(t, parent.Start())
	pid := awaitPid(t, path)
	require.NoError(t, parent.Process.Kill())
	require.Error(t, parent.Wait())
	awaitDeath(t, pid)
}

func TestFamilyComesFromTheVersionIfNotFromTheName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "prover")
	require.NoError(t, os.Rename(fake(t, `exec cvc5 "$@"`), path))
	pool := solver.NewPool(solver.Config{Solver: path})
	defer pool.Close()
	require.True(t, pool.Has(solver.CVC5))
	require.Contains(t, pool.Versions()[0], "cvc5 version")
	result, err := pool.Check(t.Context(), satisfiable, solver.Tuning{Prefer: solver.Z3})
	require.NoError(t, err)
	require.Equal(t, solver.Sat, result.Status)
}
