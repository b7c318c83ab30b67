package report

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func rendered(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var text bytes.Buffer
	require.NoError(t, write(&text))
	return text.String()
}

// sample is a refuted function, in which every piece of the user's text is made by dress.
func sample(dress func(string) string) (*Run, Sources) {
	clause, call := Place{dress("my spec.acsl"), 2, 3}, Place{dress("port.c"), 6, 1}
	matrix := func(entry string) Binding {
		return Binding{dress("Y"), dress("[" + entry + "]"), [][]string{{dress(entry)}}}
	}
	run := &Run{Version: "v1", Functions: []Function{{
		ID: "f", Name: dress("MatAYPX"), Place: call, Verdict: Refuted, Model: []string{dress("any size")},
		Obligations: []Obligation{{Kind: "postcondition", Place: clause, Text: dress("Y == 4"), Status: StatusRefuted}},
		Assumptions: []Assumption{{Kind: AssumedContract, Name: dress("MatAXPY")}, {Kind: AssumedContract, Name: dress("MatScale")}},
		Cases:       []Case{{dress("X is Y"), Refuted}, {dress("X is not Y"), Verified}},
		Counterexample: &Counterexample{
			Kind: "postcondition", Place: clause, When: []string{dress("X is Y")},
			Inputs:      []Binding{{Name: "a", Value: dress("3")}, matrix("1")},
			Trace:       []Step{{call, dress("MatScale(Y, a)"), []Binding{matrix("3")}}},
			Explanation: []string{dress("Y is 6; the contract says 4")},
		},
	}}}
	return run, func(string) []string { return []string{"/*@", dress("  ensures Y == 4;")} }
}

func plain(text string) string { return text }

const attack = "</script><img src=x onerror=alert(1)>\"]]>\x1b[2J\n"

func hostile(text string) string { return text + attack }

func TestText(t *testing.T) {
	run, sources := sample(plain)
	assert.Equal(t, `my spec.acsl:2:3: MatAYPX: postcondition does not hold
    2 |   ensures Y == 4;
  when X is Y, with a = 3 and Y = [1]
    port.c:6  MatScale(Y, a)  Y = [3]
  Y is 6; the contract says 4
  next: correct the code, or exclude this input with a requires clause

MatAYPX  refuted  (any size)
  X is Y       refuted
  X is not Y   verified
  assumes the contracts of MatAXPY and MatScale
`, rendered(t, func(w io.Writer) error { return run.WriteText(w, TextOptions{Sources: sources}) }))
	assert.Contains(t, rendered(t, func(w io.Writer) error { return run.WriteText(w, TextOptions{Color: true}) }), "\x1b[1;31mrefuted\x1b[0m")
}

func TestSourceCannotSteerTheTerminal(t *testing.T) {
	run, sources := sample(hostile)
	assert.NotContains(t, rendered(t, func(w io.Writer) error { return run.WriteText(w, TextOptions{Sources: sources, Verbose: true}) }), "\x1b")
}

func TestSourceStaysTextInHTML(t *testing.T) {
	run, sources := sample(hostile)
	at := run.Functions[0].Obligations[0].Place
	studies := []Study{{ID: "f", Listings: []Listing{{"kernel", []Line{{at, attack}}}}, Stages: []Stage{{"kernel", Size{Nodes: 9}}}}}
	page := rendered(t, func(w io.Writer) error { return run.WriteHTML(w, sources, studies) })
	assert.NotContains(t, page, "<img")
	assert.Equal(t, 1, strings.Count(page, "</script>"))
	assert.NotContains(t, page, "ZgotmplZ")
	for _, part := range []string{`&lt;img src=x`, `role="cell"`, `<div data-line="f0-2">`, `<div id="f0-2"><span class="margin"><b class="mark refuted"`, "width: 100%"} {
		assert.Contains(t, page, part)
	}
}

func TestJUnit(t *testing.T) {
	run, _ := sample(hostile)
	run.Functions = append(run.Functions, function("good", Verified), function("weak", Unknown))
	var read junitReport
	require.NoError(t, xml.Unmarshal([]byte(rendered(t, run.WriteJUnit)), &read))
	assert.Equal(t, junitCounts{Tests: 3, Failures: 1, Errors: 1}, read.junitCounts)
	assert.Contains(t, read.Suites[0].Cases[0].Failure.Text, "Y is 6; the contract says 4</script>")
}

func TestSARIF(t *testing.T) {
	run, _ := sample(plain)
	var log sarifLog
	require.NoError(t, json.Unmarshal([]byte(rendered(t, run.WriteSARIF)), &log))
	result := log.Runs[0].Results[0]
	assert.Equal(t, "error", result.Level)
	assert.Equal(t, log.Runs[0].Tool.Driver.Rules[0].ID, result.RuleID)
	assert.Equal(t, sarifPhysical{sarifArtifact{"my%20spec.acsl"}, sarifRegion{2, 3}}, result.Locations[0].Physical)
	assert.Equal(t, "MatScale(Y, a): Y = [3]", result.CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message.Text)
	assert.Equal(t, "file:///src/a.c", sarifAt(Place{File: "/src/a.c"}).Physical.Artifact.URI)
}

func TestStatsSumAndStayTextInCSV(t *testing.T) {
	measures := func(id string, by string, status Status) Measures {
		return Measures{ID: id, Name: id, Stages: []Stage{{"refined", Size{Conditions: 1, Nodes: 2, Tree: 3, Quantifiers: 4, Bytes: 5}}}, Obligations: []Obligation{{By: by, Status: status}}}
	}
	stats := NewStats([]Measures{measures("=cmd(),\"", "z3", StatusProved), measures("g", "", StatusUnknown)})
	assert.Equal(t, Size{Conditions: 2, Nodes: 4, Tree: 6, Quantifiers: 8, Bytes: 10}, stats.Total.Stages[0].Size)
	assert.Equal(t, Size{Conditions: 1, Nodes: 2, Tree: 3, Quantifiers: 4, Bytes: 5}, stats.Functions[0].Stages[0].Size)
	assert.Equal(t, map[string]int{"z3": 1, NotProved: 1}, stats.Total.ClosedBy)
	rows, err := csv.NewReader(strings.NewReader(rendered(t, stats.WriteCSV))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"'=cmd(),\"", "stage", "refined", "1", "2", "3", "4", "5", "", "", ""}, rows[1])
}
