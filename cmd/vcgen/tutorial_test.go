package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestTutorial runs each command of the tutorial's console blocks, in a copy of its folder, and
// compares what it prints. In the page "..." stands for any text, and a date for any date.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile(inProject(t, "docs/tutorial.md"))
	require.NoError(t, err)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, os.DirFS(inProject(t, "examples/tutorial"))))
	date := regexp.MustCompile(`\d{4}-\d\d-\d\d`)
	blocks := regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		for _, step := range strings.Split(block[1], "\n$ ")[1:] {
			command, shown, _ := strings.Cut(step, "\n")
			shell := exec.CommandContext(t.Context(), "sh", "-c", command)
			shell.Dir, shell.Env = folder, append(os.Environ(), "VCGEN_CACHE="+t.TempDir())
			printed, _ := shell.CombinedOutput() // the page shows the exit status where it matters
			pattern := strings.NewReplacer(`\.\.\.`+"\n", ".*", `\.\.\.`, ".*").Replace(regexp.QuoteMeta(strings.TrimSpace(shown)))
			require.Regexp(t, "(?s)^"+date.ReplaceAllLiteralString(pattern, date.String())+"$", strings.TrimSpace(string(printed)), command)
		}
	}
}
