// Package driver writes programs with which other tools can check vcgen's results.
//
// A replay repeats a counterexample natively. It builds the input, calls the
// user's own code, and exits with a status other than zero if the fault shows:
// a sanitizer or an exception stops it, or the broken clause is false. That
// clause is evaluated by the interpreter as far as the input allows, so that what
// is left speaks only of results and of cells that the program can read. A replay
// therefore passes once the code is corrected.
//
// A CIVL driver is an independent bounded check of one case of a contract. It
// shares only the contract's parser with the prover: clauses become CIVL-C
// statements over a small dense model of vectors and matrices.
//
// Nothing here runs a compiler. Users' text reaches the output only through
// [comment], [quoted] and [shellWord].
package driver
