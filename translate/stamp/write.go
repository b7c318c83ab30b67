package stamp

import (
	"bytes"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"vcgen/internal/safefile"
	"vcgen/translate/outline"
	"vcgen/translate/source"
)

// Certify stamps a file, or leaves it as it was. The revision follows that of any earlier stamp.
// The decisions are those of that stamp, the file's assumptions, and then the notes.
func Certify(path, by string, notes []string, now time.Time) (*Stamp, error) {
	if by = strings.TrimSpace(by); by == "" {
		return nil, errors.New("a stamp needs the name of the person who certifies")
	}
	text, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	pieces := outline.Scan(path, text)
	earlier, oldLines, err := parse(pieces)
	if err != nil {
		return nil, err
	}
	if earlier == nil {
		earlier = &Stamp{}
	}
	stamp := &Stamp{Revision: earlier.Revision + 1, Date: now.Format(time.DateOnly), By: by, Hash: hash(path, pieces)}
	for _, decision := range slices.Concat(earlier.Decisions, Assumptions(pieces), notes) {
		if decision != "" && !slices.Contains(stamp.Decisions, decision) {
			stamp.Decisions = append(stamp.Decisions, decision)
		}
	}
	return stamp, rewrite(path, oldLines, stamp.lines())
}

// rewrite drops the stamp from some lines of a file and appends others. Every other byte stays, and so do the encoding and line ends.
func rewrite(path string, drop []int, add []string) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	codec := encoding.Nop
	if bytes.HasPrefix(raw, []byte{0xff, 0xfe}) {
		codec = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	} else if bytes.HasPrefix(raw, []byte{0xfe, 0xff}) {
		codec = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	text, err := codec.NewDecoder().String(string(raw))
	if err != nil {
		return err
	}
	lineEnd := "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	var kept strings.Builder
	stampLine := regexp.MustCompile(`^\s*//[/ \t]*` + marker + `[^\r\n]*\s*|//[/ \t]*` + marker + `[^\r\n]*`)
	for i, line := range regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n|$)`).FindAllString(text, -1) {
		if slices.Contains(drop, i+1) {
			line = stampLine.ReplaceAllString(line, "")
		}
		kept.WriteString(line)
	}
	stamped := strings.TrimRight(kept.String(), "\r\n") + lineEnd + lineEnd + strings.Join(add, lineEnd) + lineEnd
	encoded, err := codec.NewEncoder().String(stamped)
	if err != nil {
		return err
	}
	return safefile.Write(path, []byte(encoded))
}
