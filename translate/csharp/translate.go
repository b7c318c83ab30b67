// Package csharp translates C#-light, with its contracts, to the kernel language.
package csharp

import (
	"errors"

	"vcgen/kernel"
)

// Options are the settings of one translation.
type Options struct {
	// Defines are the symbols that #if sees, as given to -D: NAME or NAME=VALUE.
	Defines []string
	// Functions, if not empty, are the names or IDs of the only members that get a verdict.
	Functions []string
}

// Translate reads files as one whole program. Bad input gives a [*kernel.Diagnostic].
func Translate(files []string, opts Options) (*kernel.Program, error) {
	return nil, errors.New("the C# front end is not built yet")
}
