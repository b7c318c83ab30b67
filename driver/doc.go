// Package driver writes programs with which other tools can check vcgen's results.
//
// A replay repeats a counterexample natively. It builds the input, calls the
// user's own code, and exits with a status other than zero if the fault shows:
// a sanitizer or an exception stops it, or the broken clause is false. That
// clause is evaluated by the interpreter as far as the input allows, so that what
// is left speaks only of results and of cells that the program can read. A replay
// therefore passes once the code is corrected.
//
// A routine of PETSc's own source is replayed against a built library instead. That
// has no sanitizer, so library.go reaches a kernel through its public routine, and
// its header guards the arrays with pages and fillers.
//
// Package civl, below this one, writes drivers for an independent bounded check.
// Neither runs a compiler.
package driver
