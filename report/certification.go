package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Certification says whether a person has vouched for a contract as it now stands.
type Certification struct {
	// Status is "certified", "draft", or "changed" since it was certified.
	Status string `json:"status"`
	// File holds the contract, or the definition that it uses and that is not certified.
	File string `json:"file"`
	// The rest is from the file's stamp, if it has one.
	Revision  int      `json:"revision,omitempty"`
	Date      string   `json:"date,omitempty"`
	By        string   `json:"by,omitempty"`
	Decisions []string `json:"decisions,omitempty"`
}

func (c *Certification) String() string {
	stamp := fmt.Sprintf("revision %d, by %s on %s", c.Revision, c.By, c.Date)
	switch c.Status {
	case "certified":
		return c.File + " is certified (" + stamp + ")"
	case "changed":
		return c.File + " has changed since certification (" + stamp + ")"
	}
	return c.File + " is a draft"
}

// certificationLines leaves out drafts among the code, where few contracts are ever stamped.
func (f *Function) certificationLines() []string {
	if f.Contract == nil || (f.Contract.Status == "draft" && !strings.HasSuffix(f.Contract.File, ".acsl")) {
		return nil
	}
	return []string{f.Contract.String()}
}

// Lint is the result of checking contracts with no code.
type Lint struct {
	Contracts []string `json:"contracts"` // the names of their functions
	Remarks   []Remark `json:"remarks"`
}

// Remark is a fault or a likely slip in a contract.
type Remark struct {
	Place
	Function string `json:"function"`
	// Rule is a stable name, such as "missing-old".
	Rule    string `json:"rule"`
	IsError bool   `json:"error,omitempty"`
	Message string `json:"message"`
	// Details holds further lines, such as the formulas of an excluded case.
	Details []string `json:"details,omitempty"`
}

func (r Remark) String() string {
	severity := "warning"
	if r.IsError {
		severity = "error"
	}
	lines := append([]string{fmt.Sprintf("%s: %s: %s: %s [%s]", r.Where(), r.Function, severity, r.Message, r.Rule)}, r.Details...)
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n  ")
}

// Errors returns the remarks that make a contract useless.
func (l *Lint) Errors() []Remark {
	return slices.DeleteFunc(slices.Clone(l.Remarks), func(r Remark) bool { return !r.IsError })
}

// ExitCode is that of a refutation for an error, and that of an undecided run for a warning.
func (l *Lint) ExitCode() int {
	switch {
	case len(l.Errors()) > 0:
		return ExitRefuted
	case len(l.Remarks) > 0:
		return ExitUndecided
	}
	return ExitVerified
}

// WriteText writes each remark, and then the counts.
func (l *Lint) WriteText(w io.Writer) error {
	var text strings.Builder
	for _, remark := range l.Remarks {
		fmt.Fprintln(&text, remark)
	}
	faults := len(l.Errors())
	fmt.Fprintf(&text, "contracts: %d, errors: %d, warnings: %d\n", len(l.Contracts), faults, len(l.Remarks)-faults)
	_, err := io.WriteString(w, text.String())
	return err
}

// WriteJSON writes l as one object.
func (l *Lint) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(l)
}
