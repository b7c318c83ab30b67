// Package civl writes drivers with which the CIVL model checker tests a routine
// against its contract, up to a size and on one rank.
//
// The check is independent of the prover. CIVL runs the routine's own source, and
// of vcgen only the parser of contracts takes part: each clause is printed as
// CIVL-C, with a loop for each quantifier and sum. The routine's own contract
// becomes assumptions and assertions in a driver. That of each library routine
// becomes a function, which asserts the precondition, forgets the frame and
// assumes the postcondition. Both work on the objects of model.h.
//
// A construct with no translation is an error with its place, and is never skipped.
package civl
