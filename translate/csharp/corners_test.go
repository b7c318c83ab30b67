package csharp_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/report"
	"vcgen/translate/csharp"
	"vcgen/verify"
)

const cornerUsings = "using System; using System.Collections.Generic; using System.Diagnostics; using System.Runtime.CompilerServices; using System.Runtime.InteropServices;\n"

var staticConstructor = regexp.MustCompile(`static (\w+)\(\) \{`)

// corner is a program with the outcome that a runtime gives it, and the verdict on that outcome as its contract.
type corner struct{ name, outcome, verdict, text string }

func corners(t *testing.T) []corner {
	archive, err := txtar.ParseFile("testdata/corners.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, archive.Files)
	var all []corner
	for _, file := range archive.Files {
		heading := strings.Fields(file.Name)
		all = append(all, corner{heading[0], heading[1], heading[2], string(file.Data)})
	}
	return all
}

func (c corner) source(contract string) string {
	for _, class := range staticConstructor.FindAllStringSubmatch(c.text, -1) {
		contract = `requires !\class_initialized(` + class[1] + "); " + contract
	}
	declarations, body, _ := strings.Cut(c.text, "RUN")
	return fmt.Sprintf("namespace %s {\n%s%sclass P {\n/*@ %s */ public static long Run() {%s} } }\n", c.name, cornerUsings, declarations, contract, body)
}

func TestCorners(t *testing.T) {
	if *csharp.DotnetRoot != "" {
		confirmCorners(t)
	}
	for _, c := range corners(t) {
		verdict := func(contract string, proofOnly bool) report.Verdict {
			opts := verify.Options{NoCache: true, Jobs: 1, Solver: "z3", Timeout: 2 * time.Second, ProofOnly: proofOnly}
			run, err := verify.Files(t.Context(), []string{csharp.WriteSource(t, c.source(contract))}, opts)
			require.NoError(t, err, c.name)
			return run.Function("P.Run").Verdict
		}
		right, wrong := contractsFor(c.outcome)
		assert.EqualValues(t, c.verdict, verdict(right, false), c.name)
		assert.NotEqual(t, report.Verified, verdict(wrong, true), c.name)
	}
}

// Many corners are too recent for Mono's compiler, so their outcomes are confirmed only where a .NET SDK is named.
func confirmCorners(t *testing.T) {
	var source string
	var methods, want []string
	for _, c := range corners(t) {
		source, methods, want = source+c.source(""), append(methods, c.name+".P.Run"), append(want, c.outcome)
	}
	for i, outcome := range csharp.OutcomesOnMono(t, source, methods) {
		assert.Equal(t, want[i], outcome, methods[i])
	}
}
