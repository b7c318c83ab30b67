// Package csharp translates C#-light, with its contracts, to the kernel language.
//
// Package syntax parses, package types declares, and package bind checks the
// code. This package lowers the result.
//
// # Memory
//
// A value is a list of scalar leaves. Each field has one map per leaf, keyed by
// the object's block, and so has each type of array element, keyed by block and
// indices. A static field lives at one constant block. A ref parameter is the
// number of such a place with the keys of a cell, so it may alias any
// that the code which it reaches uses.
// A local stays a variable even when it is passed by reference: it is copied to
// a new cell for the call. Generic code is lowered once for each instance, and
// once more with its type parameters open, for its own verdict.
//
// # Exceptions
//
// A fault that nothing can catch or admit is an assertion at its place, so no
// path is made for it. Any other sets E and jumps to its handler. A method that
// is inlined therefore has up to two procedures, one of each sort.
//
// # The closed world
//
// Type tests, virtual calls, delegate calls and ref parameters range over
// everything in the program, which lowering itself discovers. So the program is
// lowered again until a pass learns nothing new. One or two passes are usual.
package csharp
