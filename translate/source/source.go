// Package source reads program text as people save it.
//
// Every front end and report reads through it, so that all agree on places.
package source

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 64 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a file as UTF-8 with "\n" line ends. A byte-order mark selects
// UTF-16, and a byte that is not UTF-8 becomes U+FFFD.
func Read(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > MaxBytes {
		return "", fmt.Errorf("%s:1:1: the file is larger than the limit of %d MiB", path, MaxBytes>>20)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), raw)
	if err != nil {
		return "", fmt.Errorf("%s:1:1: %w", path, err)
	}
	return lineEnds.Replace(string(text)), nil
}
