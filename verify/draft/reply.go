package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"vcgen/report"
	"vcgen/translate/acsl"
	"vcgen/translate/outline"
	"vcgen/translate/stamp"
)

// forbiddenWords would let a draft assume what it should state, or run code.
var forbiddenWords = []string{"admit", "axiom", "axiomatic", "ghost"}

// fileFrom builds a draft from the parts of a reply that may be kept. The prototype is the source's own.
func (p *Page) fileFrom(reply string) (string, error) {
	code := report.Printable(strings.ToValidUTF8(strings.ReplaceAll(codeBlock(reply), "\r\n", "\n"), "?"))
	pieces := outline.Scan("reply", code)
	assumptions := stamp.Assumptions(pieces)
	var file strings.Builder
	fmt.Fprintf(&file, "// A contract for %s, model-written from its documentation.\n", p.Name)
	for _, assumption := range assumptions {
		fmt.Fprintf(&file, "// Assumption: %s\n", strings.TrimRight(assumption, `\/ `)) // so that no line continues
	}
	hasContract := false
	for _, piece := range pieces {
		if piece.Kind == outline.Directive {
			return "", errors.New("the reply has a preprocessor line")
		}
		if piece.Kind != outline.Comment || !acsl.IsAnnotation(piece.Text) {
			continue
		}
		a, err := checked(piece)
		if err != nil {
			return "", err
		}
		hasContract = hasContract || a.Form() == acsl.FormContract
		file.WriteString(piece.Text + "\n")
	}
	switch {
	case !hasContract:
		return "", errors.New("the reply has no contract in a /*@ ... */ comment")
	case len(assumptions) == 0:
		return "", errors.New(`the reply has no "// Assumption:" line`)
	case !p.matchesPrototype(pieces):
		return "", errors.New("the reply must declare nothing but " + p.Prototype)
	}
	return file.String() + p.Prototype + ";\n", nil
}

// checked reads an annotation of a reply.
func checked(piece outline.Piece) (acsl.Annotation, error) {
	// The preprocessor joins lines before it looks for the end of a comment, and so could find another end.
	if strings.Contains(piece.Text, "??/") || slices.ContainsFunc(strings.Split(piece.Text, "\n"), func(line string) bool {
		return strings.HasSuffix(strings.TrimSpace(line), `\`)
	}) {
		return acsl.Annotation{}, errors.New("a line of the contract ends with a backslash")
	}
	a, err := acsl.Lex(piece.Text, piece.Pos)
	for _, token := range a.Tokens {
		if slices.Contains(forbiddenWords, token.Text) {
			return a, fmt.Errorf("the reply uses %s", token.Text)
		}
	}
	return a, err
}

// codeBlock returns the last fenced block that holds an annotation, or else the whole reply.
func codeBlock(reply string) string {
	parts := strings.Split(reply, "```")
	for i := len(parts) - 2 - (len(parts)+1)%2; i > 0; i -= 2 {
		if _, code, _ := strings.Cut(parts[i], "\n"); strings.Contains(code, "/*@") || strings.Contains(code, "//@") {
			return code
		}
	}
	return reply
}

// matchesPrototype reports whether the code of a reply is the prototype, or there is none.
func (p *Page) matchesPrototype(pieces []outline.Piece) bool {
	code := slices.DeleteFunc(slices.Clone(pieces), func(piece outline.Piece) bool { return piece.Kind != outline.Code || piece.Text == ";" })
	return len(code) == 0 || slices.EqualFunc(code, p.routine.Head, func(a, b outline.Piece) bool { return a.Text == b.Text })
}
