package report

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
)

// WriteJSON writes r in its stable JSON form. The lists that every reader needs are never null.
func (r *Run) WriteJSON(w io.Writer) error {
	whole := *r
	whole.Format = FormatVersion
	whole.Functions = orEmpty(slices.Clone(r.Functions))
	for i := range whole.Functions {
		f := &whole.Functions[i]
		f.Obligations, f.Assumptions = orEmpty(f.Obligations), orEmpty(f.Assumptions)
	}
	return writeJSON(w, whole)
}

func orEmpty[Item any](items []Item) []Item {
	if items == nil {
		return []Item{}
	}
	return items
}

func writeJSON[Document any](w io.Writer, document Document) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// ReadJSON reads what [Run.WriteJSON] wrote.
func ReadJSON(data []byte) (*Run, error) {
	var run Run
	if err := json.Unmarshal(data, &run); err != nil {
		return nil, fmt.Errorf("not a vcgen report: %w", err)
	}
	if run.Format != FormatVersion {
		return nil, fmt.Errorf("not a vcgen report of format %d", FormatVersion)
	}
	for _, f := range run.Functions {
		if !slices.Contains(verdicts, f.Verdict) {
			return nil, fmt.Errorf("%q has the verdict %q, which does not exist", f.ID, f.Verdict)
		}
	}
	return &run, nil
}
