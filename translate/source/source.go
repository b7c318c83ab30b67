// Package source reads program text as people save it.
//
// Every front end and report reads through it, so that all agree on places.
package source

import (
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"vcgen/kernel"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 64 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file as UTF-8 with "\n" line ends. A byte-order mark selects
// UTF-16, and a byte that is not UTF-8 becomes U+FFFD.
func Read(path string) (string, error) {
	top := kernel.Pos{File: path, Line: 1, Col: 1}
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBytes {
		return "", kernel.Errorf(top, "the file is larger than the limit of %d MiB", MaxBytes>>20)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	observe(func() Observation { return contentOf(path, raw) })
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return "", kernel.Errorf(top, "%v", err)
	}
	return lineEnds.Replace(string(text)), nil
}
