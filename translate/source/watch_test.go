package source

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestObservationsNoticeChanges(t *testing.T) {
	for name, change := range map[string]func(dir string) error{
		"an edit":            func(dir string) error { return os.WriteFile(filepath.Join(dir, "read.h"), []byte("b"), 0o600) },
		"a file that went":   func(dir string) error { return os.Remove(filepath.Join(dir, "read.h")) },
		"a file that came":   func(dir string) error { return os.WriteFile(filepath.Join(dir, "absent.h"), nil, 0o600) },
		"a folder that came": func(dir string) error { return os.Mkdir(filepath.Join(dir, "absent.h"), 0o700) },
	} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "read.h"), []byte("a"), 0o600))
		stop := Watch()
		_, err := Read(filepath.Join(dir, "read.h"))
		require.NoError(t, err)
		_, err = Stat(filepath.Join(dir, "absent.h"))
		require.Error(t, err)
		seen := stop()
		isStale := func() bool { return slices.ContainsFunc(seen, func(o Observation) bool { return !o.Holds() }) }

		require.False(t, isStale(), name)
		require.NoError(t, change(dir))
		require.True(t, isStale(), name)
	}
}
