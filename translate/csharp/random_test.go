package csharp_test

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/translate/csharp"
	"vcgen/verify"
)

var (
	programCount = flag.Uint64("programs", 16, "how many random programs to try")
	patience     = flag.Duration("patience", 5*time.Second, "how long to wait for the verdict on a random program")
	stride       = flag.Int("stride", 1, "verify only one random program in this many")
	firstSeed    = flag.Uint64("first", 0, "the seed of the first random program")
)

const batchSize = 100

// TestRandomPrograms runs each program on Mono and in the interpreter, and then verifies it
// with the outcome that Mono gave as its contract, and with a wrong one.
func TestRandomPrograms(t *testing.T) {
	counts := map[string]int{}
	for first, end := *firstSeed, *firstSeed+*programCount; first < end; first += batchSize {
		var sources, methods []string
		for seed := first; seed < min(first+batchSize, end); seed++ {
			sources, methods = append(sources, csharp.RandomProgram(seed)), append(methods, fmt.Sprintf("P%d.Program.Run", seed))
		}
		for i, observed := range csharp.OutcomesOnMono(t, strings.Join(sources, ""), methods) {
			outcome, err := csharp.InterpretedOutcome(t, sources[i], methods[i])
			if err != nil {
				counts["not determined"]++
				t.Logf("%s: %v", methods[i], err)
			} else if counts["compared"]++; !assert.Equal(t, observed, outcome, methods[i]) {
				continue
			}
			if i%*stride != 0 {
				continue
			}
			right, wrong := contractsFor(observed)
			verdict := verdictOfRun(t, sources[i], right)
			assert.NotContains(t, []string{"refuted", "vacuous"}, verdict, "%s with %s", methods[i], right)
			counts["right contract "+verdict]++
			verdict = verdictOfRun(t, sources[i], wrong)
			assert.NotContains(t, []string{"verified", "vacuous"}, verdict, "%s with %s", methods[i], wrong)
			counts["wrong contract "+verdict]++
		}
		t.Log(counts)
	}
	assert.Greater(t, counts["compared"], int(*programCount)*3/4)
	assert.Positive(t, counts["right contract verified"])
	assert.Positive(t, counts["wrong contract refuted"])
}

func contractsFor(observed string) (right, wrong string) {
	if _, err := strconv.ParseInt(observed, 10, 64); err == nil {
		return `ensures \result == ` + observed + ";", `ensures \result != ` + observed + ";"
	}
	return `ensures \false; signals (` + observed + `) \true;`, `signals (Exception e) !(e is ` + observed + ");"
}

func verdictOfRun(t *testing.T, source, contract string) string {
	source = strings.Replace(source, csharp.ContractMark, `//@ requires !\class_initialized(Late) && !\class_initialized(Later); `+contract, 1)
	opts := verify.Options{Functions: []string{"Program.Run"}, NoCache: true, Solver: "z3", Jobs: 1, Timeout: 200 * time.Millisecond}
	// Only a wrong verdict is a failure, so a proof that takes long is simply given up.
	ctx, cancel := context.WithTimeout(t.Context(), *patience)
	defer cancel()
	run, err := verify.Files(ctx, []string{csharp.WriteSource(t, source)}, opts)
	if ctx.Err() != nil {
		return "given up"
	}
	require.NoError(t, err)
	require.Len(t, run.Functions, 1)
	require.Empty(t, run.Functions[0].Fault)
	return string(run.Functions[0].Verdict)
}
