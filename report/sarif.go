package report

import (
	"io"
	"net/url"
	"path/filepath"
	"strings"
)

// The parts of SARIF 2.1.0 that a report uses.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool    sarifTool     `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifTool struct {
		Driver sarifDriver `json:"driver"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		Level     string          `json:"level"`
		Message   sarifMessage    `json:"message"`
		Locations []sarifLocation `json:"locations"`
		CodeFlows []sarifCodeFlow `json:"codeFlows,omitempty"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
	sarifLocation struct {
		Physical sarifPhysical `json:"physicalLocation"`
		Message  *sarifMessage `json:"message,omitempty"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI string `json:"uri"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine,omitempty"`
		StartColumn int `json:"startColumn,omitempty"`
	}
	sarifCodeFlow struct {
		ThreadFlows []sarifThreadFlow `json:"threadFlows"`
	}
	sarifThreadFlow struct {
		Locations []sarifStep `json:"locations"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// WriteSARIF writes the findings of r as a SARIF 2.1.0 log. A refutation is an
// error, any other finding a warning, and a warning a note.
func (r *Run) WriteSARIF(w io.Writer) error {
	run := sarifRun{Tool: sarifTool{sarifDriver{"vcgen", r.Version, []sarifRule{}}}, Results: []sarifResult{}}
	described := map[string]bool{}
	add := func(result sarifResult) {
		if !described[result.RuleID] {
			described[result.RuleID] = true
			rule := sarifRule{result.RuleID, sarifMessage{strings.ReplaceAll(result.RuleID, "-", " ")}}
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
		}
		run.Results = append(run.Results, result)
	}
	for i, title := range r.titles() {
		for _, found := range r.Functions[i].findings() {
			add(sarifResultOf(title, found))
		}
	}
	for _, warning := range r.Warnings {
		add(sarifResult{RuleID: "warning", Level: "note", Message: sarifText(warning.Message), Locations: []sarifLocation{sarifAt(warning.Place)}})
	}
	return writeJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func sarifResultOf(title string, found finding) sarifResult {
	lines := append([]string{title + ": " + found.message + "."}, found.explanation()...)
	result := sarifResult{RuleID: found.rule, Level: "warning", Message: sarifText(strings.Join(lines, "\n")),
		Locations: []sarifLocation{sarifAt(found.Place)}}
	if found.example == nil {
		return result
	}
	result.Level = "error"
	var flow sarifThreadFlow
	for _, step := range found.example.Trace {
		at, message := sarifAt(step.Place), sarifText(strings.Join(nonEmpty(step.Text, step.changes()), ": "))
		at.Message = &message
		flow.Locations = append(flow.Locations, sarifStep{at})
	}
	if flow.Locations != nil {
		result.CodeFlows = []sarifCodeFlow{{[]sarifThreadFlow{flow}}}
	}
	return result
}

// sarifText escapes the brackets that SARIF would read as a link.
func sarifText(text string) sarifMessage {
	return sarifMessage{strings.ReplaceAll(text, "](", "] (")}
}

func sarifAt(at Place) sarifLocation {
	uri := url.URL{Path: filepath.ToSlash(at.File)}
	if filepath.IsAbs(at.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return sarifLocation{Physical: sarifPhysical{sarifArtifact{uri.String()}, sarifRegion{at.Line, at.Col}}}
}
