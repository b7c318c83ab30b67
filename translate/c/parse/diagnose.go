package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"vcgen/kernel"
)

// diagnose turns the first of cc's messages that has a place into a diagnostic.
func (u *Unit) diagnose(err error) error {
	r := u.reader
	placed := regexp.MustCompile(`(?m)^(.+?):(\d+):(\d+):+ ?(.*)$`).FindStringSubmatch(withoutOrigins(err.Error()))
	if placed == nil {
		first, _, _ := strings.Cut(withoutOrigins(err.Error()), "\n")
		return kernel.Errorf(u.top(), "somewhere in this file or its headers, %s", plainMessage(first))
	}
	at := kernel.Pos{File: placed[1]}
	_, _ = fmt.Sscan(placed[2]+" "+placed[3], &at.Line, &at.Col) // the pattern admits only digits
	if file := r.byPath[at.File]; file != nil {
		if end := file.PosAt(len(strings.TrimRight(file.Text, "\n"))); at.Line > end.Line {
			at = end // the rewritten file is longer
		}
	}
	message := placed[4]
	atMarker := strings.Contains(strings.ToLower(message), "static") || strings.Contains(message, "'if'")
	if strings.HasPrefix(message, "unexpected") && atMarker && r.hasAnnotationAt(at) {
		message = "an annotation cannot stand here"
	}
	return kernel.Errorf(at, "%s", plainMessage(message))
}

// withoutOrigins drops the places in cc's own source that it appends to its messages.
func withoutOrigins(messages string) string {
	return regexp.MustCompile(`(?m):? \(\w+\.go:\d+:.*\)$`).ReplaceAllString(messages, "")
}

// plainMessage rewords what cc says in the terms of its own implementation.
func plainMessage(message string) string {
	switch {
	case strings.HasPrefix(message, "macro expansion limit"):
		return fmt.Sprintf("macro expansion takes more than the limit of %d steps", MaxExpansion)
	case strings.HasPrefix(message, "TODO *cc.DeclarationSpecifiers"), strings.HasPrefix(message, "TODO *cc.SpecifierQualifierList"):
		return "these words do not make a type"
	case strings.HasPrefix(message, "TODO") && strings.Contains(message, "<-"):
		return "an initialiser does not suit the type of its variable"
	case strings.HasPrefix(message, "TODO"):
		return "the types of an expression or declaration do not fit"
	case strings.HasPrefix(message, "unexpected identifier"):
		return message + "; is a type before it undeclared?"
	case strings.HasPrefix(message, "include file not found"):
		return message + "; name its folder with -I"
	}
	return message
}

func (r *Reader) hasAnnotationAt(at kernel.Pos) bool {
	return slices.ContainsFunc(r.comments, func(c annotationText) bool {
		return c.file.Path == at.File && c.file.PosAt(c.offset).Line == at.Line
	})
}
