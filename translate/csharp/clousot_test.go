package csharp_test

import (
	"flag"
	"fmt"
	"io/fs"

	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"vcgen/translate/source"
	"vcgen/verify"
)

var clousotSources = flag.String("clousot", "", "the folder Microsoft.Research/RegressionTest/ClousotTests/Sources of microsoft/CodeContracts")

// BenchmarkClousot verifies each file of the Code Contracts regression suite by itself. It prints
// the verdicts, and the methods that are verified although their attributes expect a false outcome.
func BenchmarkClousot(b *testing.B) {
	if *clousotSources == "" {
		b.Skip("give the corpus with -clousot")
	}
	paths := sourcesUnder(b, *clousotSources)
	for b.Loop() {
		counts := map[string]int{"files": len(paths)}
		for _, path := range paths {
			run, err := verify.Files(b.Context(), []string{path}, verify.Options{NoCache: true, Timeout: time.Second})
			if err != nil {
				counts["files refused"]++
				fmt.Println(err)
				continue
			}
			text, err := source.Read(path)
			require.NoError(b, err)
			lines := strings.Split(text, "\n")
			for _, f := range run.Functions {
				require.Empty(b, f.Fault, "%s: %s", path, f.Name)
				if counts[string(f.Verdict)]++; expectsFalse(lines[:f.Line-1]) {
					if counts["expected false: "+string(f.Verdict)]++; f.Verdict == "verified" {
						fmt.Printf("%s: %s is verified\n", path, f.Name)
					}
				}
			}
		}
		b.Log(counts)
	}
}

func sourcesUnder(b *testing.B, root string) (paths []string) {
	require.NoError(b, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".cs" {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// expectsFalse reads the attributes at the end of the lines before a method.
func expectsFalse(before []string) bool {
	for _, line := range slices.Backward(before) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") && strings.Contains(line, "ProofOutcome.False") {
			return true
		}
		if line != "" && !strings.ContainsAny(line[:1], "[#/") && !strings.HasSuffix(line, "]") {
			return false
		}
	}
	return false
}
