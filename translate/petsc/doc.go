// Package petsc is the profile that lets contracts speak of PETSc's vectors and matrices.
//
// Most of it is data: slim headers in include, so that a port needs no install,
// and in specs the vocabulary and the contracts of the library. The Go code
// names no routine. It gives meaning to what ACSL cannot say by itself, by
// rewriting the kernel program once the C front end has made it.
//
// State. All that is known of an object lives in maps keyed by its handle's
// block, apart from C's memory. Its entries are an image: by index for a vector,
// and by row and column for a matrix. A flat index into a matrix is turned into
// such a pair, so no proof about the image is nonlinear.
//
// Loans. The array of an object is the block of its handle. A loan makes that
// block valid and copies the rank's rows into it, and the end of a writable loan
// copies them back. Distinct handles therefore share no storage, two loans on one
// handle are one array, and each store is checked against the frame as it is made.
// No frame bounds what a loan or a lock itself changes, so the maps that those change
// in a loop are declared unframed.
//
// State counters. In PETSc's own source a ghost mark on each object says whether
// its counter has risen since its entries last changed (states.go).
//
// Package ranks then makes the proof for one rank hold for all.
package petsc
