// Package libc holds slim standard headers for x86-64 Linux, and model-written
// contracts for the common routines that they declare. A routine with no
// contract here is opaque. Allocation is part of the memory model, not a contract.
package libc

import (
	"embed"
	"io/fs"
	"slices"
)

//go:embed all:include specs
var files embed.FS

// Headers returns the standard headers.
func Headers() fs.FS { return folder("include") }

// Specs returns the .acsl files.
func Specs() fs.FS { return folder("specs") }

// partialWriters are the routines that may write less than their contracts assign.
var partialWriters = []string{"snprintf"}

// WritesInPart reports whether a routine may leave alone some of what its contract assigns.
func WritesInPart(name string) bool { return slices.Contains(partialWriters, name) }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(files, name) // fails only for a name that is not a valid path
	return sub
}
