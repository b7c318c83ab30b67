// Package flow turns a procedure's body into basic blocks and a nest of loops.
//
// It is the one place where the metainstructions that are shorthand get their
// meaning, so that the Hoare rules and the interpreter cannot disagree: If,
// Goto, Label and Return become edges, Init a test and a call, and Catch and
// Mark assignments. The snapshots of Pre that the body reads are assigned first.
//
// A loop is a strongly connected part of the graph, whatever statement made
// it. One with several entries gets a new head that dispatches on a variable,
// so every loop has exactly one.
package flow
