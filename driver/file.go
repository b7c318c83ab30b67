package driver

import (
	"regexp"
	"strings"

	"vcgen/driver/internal/code"
)

// File is a generated file. Its name has no directory.
type File = code.File

var notInFileName = regexp.MustCompile(`[^A-Za-z0-9_.]+`)

// FileStem returns a file name, with no extension, for a function.
func FileStem(name string) string {
	const longest = 100
	stem := strings.Trim(notInFileName.ReplaceAllString(name, "_"), "_.")
	if stem == "" {
		return "function"
	}
	return stem[:min(len(stem), longest)]
}
