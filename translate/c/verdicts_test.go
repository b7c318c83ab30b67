package c_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/report"
	"vcgen/translate/source"
	"vcgen/verify"
)

// expectation is a comment on the first line of a function: its verdict, and the kind of
// obligation that a refutation breaks. "fails" is any verdict that finds fault with it, and "holds" any that does not.
var expectation = regexp.MustCompile(`(?m)^\w[^(\n]*?(\w+)\(.*// (verified|refuted|holds|fails|unsupported) ?(\S*)$`)

func TestVerdicts(t *testing.T) {
	options := map[string]verify.Options{
		"exact.c":     {RealFloats: true},
		"formation.c": {PointerRange: true},
		"unsigned.c":  {UnsignedOverflow: true, UnsignedDowncast: true},
	}
	paths, err := filepath.Glob("testdata/verdicts/*.c")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { assertVerdicts(t, path, options[filepath.Base(path)]) })
	}
}

func TestArithmeticWithoutTheSimplifier(t *testing.T) {
	found := verdictsOf(t, verify.Options{Simplify: "none", Functions: []string{"division_signs", "division_floored"}}, "testdata/verdicts/integers.c")
	assert.EqualValues(t, "verified", found["division_signs"].Verdict)
	assert.EqualValues(t, "refuted", found["division_floored"].Verdict)
}

func verdictsOf(t *testing.T, opts verify.Options, paths ...string) map[string]*report.Function {
	t.Helper()
	opts.NoCache = true
	run, err := verify.Files(t.Context(), paths, opts)
	require.NoError(t, err)
	found := map[string]*report.Function{}
	for i := range run.Functions {
		found[run.Functions[i].ID] = &run.Functions[i]
	}
	return found
}

func assertVerdicts(t *testing.T, path string, opts verify.Options) {
	text, err := source.Read(path)
	require.NoError(t, err)
	found := verdictsOf(t, opts, path)
	for _, match := range expectation.FindAllStringSubmatch(text, -1) {
		name, verdict, kind := match[1], match[2], match[3]
		function := found[name]
		delete(found, name)
		switch {
		case function == nil:
			t.Errorf("%s has no verdict", name)
		case verdict == "fails":
			assert.Contains(t, "refuted unknown conditional", string(function.Verdict), name)
		case verdict == "holds":
			assert.Contains(t, "verified unknown", string(function.Verdict), name)
		default:
			var open []string
			for _, obligation := range function.Obligations {
				if obligation.Status != "proved" {
					open = append(open, string(obligation.Status)+" "+obligation.Kind)
				}
			}
			if string(function.Verdict) != verdict || kind != "" && !strings.Contains(strings.Join(open, ","), "refuted "+kind) {
				t.Errorf("%s is %s %v, not %s %s", name, function.Verdict, open, verdict, kind)
			}
		}
	}
	for name, function := range found {
		assert.True(t, function.Lemma, "%s has a verdict but no expectation", name)
	}
}
