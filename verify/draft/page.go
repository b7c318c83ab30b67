// Package draft asks a language model for a contract, from a routine's documentation.
//
// The model is the user's own command: nothing here knows one. The prompt holds the
// manual page, the prototype and the profile's words, and never the code, so that
// the contract cannot inherit the code's faults. A reply is untrusted text. Only its
// assumptions and annotations are kept, and only if they pass [verify.Lint].
package draft

import (
	_ "embed"
	"io"
	"slices"
	"strings"
	"text/template"

	"vcgen/kernel"
	"vcgen/translate/outline"
	"vcgen/translate/source"
	"vcgen/verify"
)

//go:embed prompt.tmpl
var promptTemplate string

// Page is all that a model is told of a routine.
type Page struct {
	Name, Manual, Prototype string
	// Vocabulary is nil if the routine belongs to no profile.
	Vocabulary *verify.Vocabulary

	file    string
	routine outline.Routine
}

// Find reads the comment before a routine, and its prototype, from a C file.
func Find(name, file string) (*Page, error) {
	text, err := source.Read(file)
	if err != nil {
		return nil, err
	}
	routines := slices.DeleteFunc(outline.Routines(outline.Scan(file, text)), func(r outline.Routine) bool { return r.Name != name })
	if len(routines) == 0 {
		return nil, kernel.Errorf(kernel.Pos{File: file, Line: 1, Col: 1}, "the file does not declare %s", name)
	}
	page := &Page{Name: name, file: file}
	for _, routine := range routines { // a forward declaration may have a remark of its own
		if manual := manualOf(routine); len(manual) > len(page.Manual) {
			page.Manual, page.routine = manual, routine
		}
	}
	if page.Manual == "" {
		return nil, kernel.Errorf(routines[0].Head[0].Pos, "%s has no comment before it to draft a contract from", name)
	}
	page.routine.Head = slices.DeleteFunc(page.routine.Head, func(p outline.Piece) bool {
		return slices.Contains([]string{"static", "inline", "extern"}, p.Text)
	})
	page.Prototype = outline.Spelled(page.routine.Head)
	page.Vocabulary, err = verify.VocabularyFor(page.routine)
	return page, err
}

// manualOf returns the last comment before a routine, with those that touch it, without delimiters.
func manualOf(routine outline.Routine) string {
	var parts []string
	below := 0
	for _, comment := range slices.Backward(routine.Comments) {
		if below > 0 && comment.Line+strings.Count(comment.Text, "\n")+1 < below {
			break
		}
		below = comment.Line
		text := strings.TrimLeft(strings.TrimSuffix(comment.Text, "*/"), "/*@")
		if strings.HasPrefix(text, "C\n") { // PETSc's mark for a page with no Fortran binding
			text = text[1:]
		}
		parts = append(parts, strings.Trim(strings.TrimRight(text, "@ \n"), "\n"))
	}
	slices.Reverse(parts)
	return strings.Join(parts, "\n")
}

// WritePrompt writes the request for a contract.
func (p *Page) WritePrompt(w io.Writer) error {
	prompt, err := template.New("prompt").Parse(promptTemplate)
	if err != nil {
		return err
	}
	return prompt.Execute(w, p)
}
