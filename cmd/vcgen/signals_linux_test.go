package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/report"
)

func TestClosedPipeIsAClearError(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "vcgen", "--no-cache", inProject(t, "examples/locals.c"))
	cmd.Stdout, cmd.Stderr = writer, &stderr
	require.Error(t, cmd.Run())
	assert.Equal(t, report.ExitFault, cmd.ProcessState.ExitCode())
	assert.Contains(t, stderr.String(), "broken pipe")
}

// The solver here never answers, and holds a named pipe open for as long as it lives.
func TestNoSolverOutlivesTheRun(t *testing.T) {
	for signal, exit := range map[syscall.Signal]int{syscall.SIGINT: exitInterrupted, syscall.SIGTERM: exitInterrupted, syscall.SIGKILL: -1} {
		t.Run(signal.String(), func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, syscall.Mkfifo(filepath.Join(dir, "alive"), 0o600))
			require.NoError(t, os.WriteFile(filepath.Join(dir, "z3"), []byte("#!/bin/sh\nexec sleep 3600 3>alive\n"), 0o700))
			cmd := exec.CommandContext(t.Context(), "vcgen", "--no-cache", "--solver=./z3", "--timeout=1h", "--jobs=1", "--simplify=none",
				"-o", "report.txt", inProject(t, "examples/locals.c"))
			cmd.Dir = dir
			require.NoError(t, cmd.Start())
			alive, err := os.Open(filepath.Join(dir, "alive"))
			require.NoError(t, err)
			defer alive.Close()

			require.NoError(t, cmd.Process.Signal(signal))
			require.Error(t, cmd.Wait())
			assert.Equal(t, exit, cmd.ProcessState.ExitCode())
			_, err = io.ReadAll(alive)
			require.NoError(t, err)
			assert.NoFileExists(t, filepath.Join(dir, "report.txt"))
		})
	}
}
