// Package stamp records in a file that a person has certified its contracts, and tells whether they have changed since.
//
// A stamp is a few line comments at the end of the file, so it moves no line. Its hash
// is of tokens, so reformatting and rewording comments keep it valid. It guards against
// edits that go unnoticed; it is no signature, and anyone who can edit the file can stamp it.
package stamp

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/outline"
	"vcgen/translate/source"
)

// Status says how the contracts of a file stand to its stamp.
type Status string

// The statuses.
const (
	Certified Status = "certified"
	Draft     Status = "draft"   // there is no stamp
	Changed   Status = "changed" // since the stamp was made
)

// Stamp is the record of a certification.
type Stamp struct {
	kernel.Pos
	Revision  int
	Date      string // as 2006-01-02
	By        string
	Decisions []string
	Hash      string
}

const (
	marker = "vcgen-stamp"
	// assumptionMarker starts a comment in which a draft says how it filled a gap in the documentation.
	assumptionMarker = "Assumption:"
)

// Read returns the status of a file, and its stamp if it has one.
func Read(path string) (Status, *Stamp, error) {
	text, err := source.Read(path)
	if err != nil || !strings.Contains(text, marker) {
		return Draft, nil, err
	}
	pieces := outline.Scan(path, text)
	stamp, _, err := parse(pieces)
	switch {
	case stamp == nil:
		return Draft, nil, err
	case stamp.Hash != hash(path, pieces):
		return Changed, stamp, nil
	}
	return Certified, stamp, nil
}

// parse returns the stamp among pieces, or nil, and the numbers of its lines.
func parse(pieces []outline.Piece) (stamp *Stamp, lines []int, err error) {
	for _, piece := range pieces {
		field, isStamp := strings.CutPrefix(strings.TrimLeft(piece.Text, "/ \t"), marker+" ")
		if piece.Kind != outline.Comment || !isStamp {
			continue
		}
		if stamp == nil {
			stamp = &Stamp{Pos: piece.Pos}
		}
		lines = append(lines, piece.Line)
		key, value, _ := strings.Cut(field, ":")
		if value = strings.TrimSpace(value); stamp.set(strings.TrimSpace(key), value) != nil {
			return nil, nil, kernel.Errorf(piece.Pos, "this line of the stamp cannot be read; remove the stamp and certify the file again")
		}
	}
	if stamp != nil && (stamp.Revision < 1 || stamp.By == "" || stamp.Date == "" || stamp.Hash == "") {
		return nil, nil, kernel.Errorf(stamp.Pos, "the stamp lacks a line; remove it and certify the file again")
	}
	return stamp, lines, nil
}

func (s *Stamp) set(key, value string) (err error) {
	switch key {
	case "revision":
		s.Revision, err = strconv.Atoi(value)
	case "date":
		s.Date = value
		_, err = time.Parse(time.DateOnly, value)
	case "by":
		s.By, err = strconv.Unquote(value)
	case "decision":
		value, err = strconv.Unquote(value)
		s.Decisions = append(s.Decisions, value)
	case "sha256":
		s.Hash = value
	default:
		err = fmt.Errorf("unknown field %s", key)
	}
	return err
}

// lines quotes what a person wrote, so that no text can end the comment or continue it.
func (s *Stamp) lines() []string {
	fields := []string{"revision: " + strconv.Itoa(s.Revision), "date: " + s.Date, "by: " + strconv.Quote(s.By)}
	for _, decision := range s.Decisions {
		fields = append(fields, "decision: "+strconv.Quote(decision))
	}
	fields = append(fields, "sha256: "+s.Hash)
	for i, field := range fields {
		fields[i] = "// " + marker + " " + field
	}
	return fields
}

// hash covers what gives a file's contracts their meaning. In an .acsl file or a header that is every
// token. Elsewhere it is the directives, the logic, and each contract with the declaration that it
// stands before: bodies and the annotations that only guide their proofs may change.
func hash(path string, pieces []outline.Piece) string {
	whole := slices.Contains([]string{".acsl", ".h"}, strings.ToLower(filepath.Ext(path)))
	digest := sha256.New()
	add := func(text string) { fmt.Fprintf(digest, "%d:%s", len(text), text) }
	var run []acsl.Annotation
	for i, piece := range pieces {
		if a, ok := piece.Annotation(); ok {
			run = append(run, a)
			continue
		}
		if piece.Kind == outline.Comment {
			continue
		}
		if addAnnotations(run, whole, add) && !whole {
			for _, declared := range outline.Head(pieces[i:]) {
				add(declared.Text)
			}
		}
		if run = nil; whole || piece.Kind == outline.Directive {
			add(piece.Text)
		}
	}
	addAnnotations(run, whole, add)
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// addAnnotations reports whether the run holds a contract.
func addAnnotations(run []acsl.Annotation, whole bool, add func(string)) (hasContract bool) {
	for _, a := range acsl.Group(run) {
		form := a.Form()
		admits := slices.ContainsFunc(a.Tokens, func(t acsl.Token) bool { return t.Text == "admit" })
		if !whole && !admits && (form == acsl.FormLoop || form == acsl.FormStatement || form == acsl.FormGhost) {
			continue
		}
		hasContract = hasContract || form == acsl.FormContract
		add("/*@") // so that turning an annotation into code is a change
		for _, token := range a.Tokens {
			add(token.Text)
		}
		add("*/")
	}
	return hasContract
}

// Assumptions returns the text of each run of line comments that starts with "Assumption:".
func Assumptions(pieces []outline.Piece) []string {
	var found []string
	last := -1 // the line that the latest assumption has reached
	for _, piece := range pieces {
		text, isLine := strings.CutPrefix(piece.Text, "//")
		assumption, starts := strings.CutPrefix(strings.TrimSpace(text), assumptionMarker)
		switch {
		case !isLine || piece.Kind != outline.Comment:
		case starts:
			found, last = append(found, strings.TrimSpace(assumption)), piece.Line
		case piece.Line == last+1 && strings.HasPrefix(text, "  "):
			found[len(found)-1] += " " + assumption
			last++
		}
	}
	return found
}
