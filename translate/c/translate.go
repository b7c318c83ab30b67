// Package c translates C with ACSL annotations to the kernel.
package c

import "vcgen/kernel"

// Translate reads all the .c, .h and .acsl files of a run. For bad input the
// error is a [*kernel.Diagnostic].
func Translate(files []string, opts Options) (*kernel.Program, error) {
	return nil, kernel.Errorf(kernel.Pos{File: files[0], Line: 1, Col: 1}, "C is not translated yet")
}
