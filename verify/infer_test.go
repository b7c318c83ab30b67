package verify_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/report"
	"vcgen/verify"
)

func TestPrintedInvariantsVerifyWhenPasted(t *testing.T) {
	for file, functions := range map[string][]string{
		"c/infer.c":        {"axpy", "maximum", "count_positive", "threshold", "zero_matrix"},
		"loops/styles.c":   {"fill_pointer", "iota_unrolled", "reverse", "differences"},
		"loops/searches.c": {"contains", "least_at", "bisect"},
		"loops/Loops.cs":   {"Loops.Sum", "Loops.Reversed"},
	} {
		t.Run(file, func(t *testing.T) {
			ctx, path := context.Background(), filepath.Join("../testdata/cases", file)
			opts := verify.Options{NoCache: true, Functions: functions, IncludeDirs: []string{filepath.Dir(path)}}
			session, err := verify.Open([]string{path}, opts)
			require.NoError(t, err)
			defer session.Close()
			loops, err := session.Infer(ctx)
			require.NoError(t, err)
			lines := slices.Clone(verify.Sources()(path))
			for _, loop := range slices.Backward(loops) {
				require.Greater(t, len(loop.Invariants), 2, "%v", loop)
				_, annotation, _ := strings.Cut(loop.String(), "\n")
				line := lines[loop.Place.Line-1]
				lines[loop.Place.Line-1] = line[:loop.Place.Col-1] + annotation + line[loop.Place.Col-1:]
			}
			pasted := filepath.Join(t.TempDir(), filepath.Base(path))
			require.NoError(t, os.WriteFile(pasted, []byte(strings.Join(lines, "\n")), 0o600))
			run, err := verify.Files(ctx, []string{pasted}, opts)
			require.NoError(t, err)
			require.Len(t, run.Functions, len(functions))
			for _, f := range run.Functions {
				require.Equal(t, report.Verified, f.Verdict, "%s, with\n%v", f.Name, loops)
			}
		})
	}
}

func BenchmarkSequentialLoops(b *testing.B) {
	for _, count := range []int{2500, 10000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var text strings.Builder
			fmt.Fprintf(&text, `/*@ requires n >= 0 && \valid(a + (0 .. n-1)); ensures \forall integer k; 0 <= k < n ==> a[k] == %d; */`, count)
			text.WriteString("\nvoid fill(int *a, int n) {\n")
			for value := range count {
				fmt.Fprintf(&text, "for (int i = 0; i < n; i++) a[i] = %d;\n", value+1)
			}
			path := filepath.Join(b.TempDir(), "loops.c")
			require.NoError(b, os.WriteFile(path, []byte(text.String()+"}\n"), 0o600))
			for b.Loop() {
				run, err := verify.Files(context.Background(), []string{path}, verify.Options{NoCache: true})
				require.NoError(b, err)
				require.Equal(b, report.Verified, run.Functions[0].Verdict)
			}
		})
	}
}
