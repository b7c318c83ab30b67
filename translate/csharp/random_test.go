package csharp_test

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/internal/claims"
	"vcgen/kernel"
	"vcgen/report"
	"vcgen/translate/csharp"
)

var (
	programCount = flag.Uint64("programs", 16, "how many random programs to try")
	patience     = flag.Duration("patience", 5*time.Second, "how long to wait for the verdict on a random program")
	firstSeed    = flag.Uint64("first", 0, "the seed of the first random program")
)

const (
	batchSize = 100
	entry     = "Program.Run"
)

// TestRandomPrograms runs each program on Mono and in the interpreter, and then verifies it
// with the outcome that Mono gave as its contract, and with a wrong one.
func TestRandomPrograms(t *testing.T) {
	counts, judge := map[string]int{}, claims.NewJudge(*patience)
	for first, end := *firstSeed, *firstSeed+*programCount; first < end; first += batchSize {
		var sources, methods []string
		for seed := first; seed < min(first+batchSize, end); seed++ {
			sources, methods = append(sources, csharp.RandomProgram(seed)), append(methods, fmt.Sprintf("P%d.Program.Run", seed))
		}
		for i, observed := range csharp.OutcomesOnMono(t, strings.Join(sources, ""), methods) {
			outcome, err := csharp.InterpretedOutcome(t, sources[i], methods[i])
			if err == nil && outcome != observed && *csharp.DotnetRoot == "" {
				// Mono's JIT compiler gets the sign of (long)n * int.MinValue wrong, so its interpreter has the last word.
				observed = csharp.OutcomesOnMono(t, sources[i], methods[i:i+1], "--interp")[0]
				counts["run again without the JIT compiler"]++
			}
			if err != nil {
				counts["not determined"]++
				t.Logf("%s: %v", methods[i], err)
			} else if counts["compared"]++; !assert.Equal(t, observed, outcome, methods[i]) {
				continue
			}
			right, wrong := contractsFor(observed)
			onRight, err := judge.Holds(t.Context(), withContract(t, sources[i], right), entry)
			assert.NoError(t, err, "%s with %s", methods[i], right)
			onWrong, err := judge.Fails(t.Context(), withContract(t, sources[i], wrong), entry)
			assert.NoError(t, err, "%s with %s", methods[i], wrong)
			if onRight[report.Verified] == nil || onWrong[claims.GivenUp] != nil {
				t.Logf("%s: true claim %v, false claim %v", methods[i], onRight, onWrong)
			}
		}
	}
	t.Log(counts, judge)
	assert.Greater(t, counts["compared"], int(*programCount)*3/4)
	assert.Positive(t, judge.True[report.Verified])
}

func contractsFor(observed string) (right, wrong string) {
	if _, err := strconv.ParseInt(observed, 10, 64); err == nil {
		return `ensures \result == ` + observed + ";", `ensures \result != ` + observed + ";"
	}
	return `ensures \false; signals (` + observed + `) \true;`, `signals (Exception e) !(e is ` + observed + ");"
}

func withContract(t *testing.T, source, contract string) *kernel.Program {
	source = strings.Replace(source, csharp.ContractMark, `//@ requires !\class_initialized(Late) && !\class_initialized(Later); `+contract, 1)
	program, err := csharp.Translate([]string{csharp.WriteSource(t, source)}, csharp.Options{Functions: []string{entry}})
	require.NoError(t, err)
	return program
}
