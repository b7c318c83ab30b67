package solver_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

func cacheFiles(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*", "*", "*"))
	require.NoError(t, err)
	return files
}

// run makes one pool's worth of queries, and returns the values asked for and the processes started.
func run(t *testing.T, dir string, budget int, asked ...*term.Term) ([]*term.Term, int64) {
	t.Helper()
	pool := solver.NewPool(solver.Config{Solver: "z3", CacheDir: dir})
	defer pool.Close()
	pool.Warm()
	session := pool.Open(t.Context(), solver.Tuning{Budget: budget})
	defer session.Close()
	session.Assert(term.Eq(y, term.Add(x, term.IntLit(5))))
	requireStatus(t, solver.Unsat, session, term.Lt(y, x))
	requireStatus(t, solver.Unknown, session, pigeons(14)...)
	requireStatus(t, solver.Sat, session, term.Lt(term.IntLit(100), x))
	values, err := session.Values(asked...)
	require.NoError(t, err)
	return values, pool.Stats().Processes
}

func TestRerunStartsNoSolver(t *testing.T) {
	dir := t.TempDir()
	first, started := run(t, dir, 20_000, x)
	require.EqualValues(t, 1, started)
	again, started := run(t, dir, 20_000, x)
	require.Zero(t, started)
	require.Equal(t, first, again)

	more, started := run(t, dir, 20_000, x, y)
	require.EqualValues(t, 1, started, "y was never asked for")
	require.Equal(t, []*term.Term{first[0], term.Add(first[0], term.IntLit(5))}, more)
	_, started = run(t, dir, 20_000, y)
	require.Zero(t, started)

	_, started = run(t, dir, 30_000, x)
	require.EqualValues(t, 1, started, "the budget is part of the key")
}

func TestCorruptEntriesAreMisses(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, 20_000)
	files := cacheFiles(t, dir)
	require.Len(t, files, 3)
	first, err := os.ReadFile(files[0])
	require.NoError(t, err)
	for _, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return bytes.Replace(data, []byte(`"Status":1`), []byte(`"Status":2`), 1) },
		func(data []byte) []byte { return data[:len(data)/2] },
		func([]byte) []byte { return first },
	} {
		for _, file := range files {
			data, err := os.ReadFile(file)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(file, damage(data), 0o600))
		}
		_, started := run(t, dir, 20_000)
		require.EqualValues(t, 1, started)
	}
}

func TestTimeOutsAreNotCached(t *testing.T) {
	dir := t.TempDir()
	pool := solver.NewPool(solver.Config{Solver: "z3", CacheDir: dir, Timeout: 30 * time.Millisecond})
	defer pool.Close()
	result, err := pool.Check(t.Context(), pigeons(14), solver.Tuning{})
	require.NoError(t, err)
	require.Equal(t, "time limit", result.Reason)
	require.EqualValues(t, 1, pool.Stats().Unsettled)
	require.Empty(t, cacheFiles(t, dir))
}

func TestConcurrentRunsKeepTheCacheBounded(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, 20_000)
	format := filepath.Dir(filepath.Dir(cacheFiles(t, dir)[0]))
	for shard := range 256 {
		old := filepath.Join(format, strconv.FormatInt(int64(256+shard), 16)[1:], "old")
		require.NoError(t, os.MkdirAll(filepath.Dir(old), 0o700))
		require.NoError(t, os.WriteFile(old, nil, 0o600))
		require.NoError(t, os.Truncate(old, 1<<20))
	}
	var runs errgroup.Group
	for range 2 {
		runs.Go(func() error {
			pool := solver.NewPool(solver.Config{Solver: "z3", CacheDir: dir})
			defer pool.Close()
			for n := range int64(150) {
				result, err := pool.Check(t.Context(), []*term.Term{term.Lt(x, term.IntLit(n))}, solver.Tuning{})
				if err != nil || result.Status != solver.Sat {
					t.Errorf("query %d: %v, %v", n, result, err)
				}
			}
			return nil
		})
	}
	require.NoError(t, runs.Wait())
	old, err := filepath.Glob(filepath.Join(format, "*", "old"))
	require.NoError(t, err)
	require.Less(t, len(old), 256)
}
