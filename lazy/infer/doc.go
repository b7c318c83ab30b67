// Package infer finds the invariant of one loop, from runs of its body on symbols.
//
// It gives the loop a ghost counter of finished iterations, and tries to write
// everything that the loop changes as a function of that count and of the state
// on entry. Such a closed form is the strongest invariant there is. It goes into
// the state in place of a fact, so later reads need no instance of a quantifier,
// and an outer loop sees an inner one as a plain assignment.
//
//   - A scalar's closed form solves its recurrence: a line, a polynomial, a sum,
//     a product, a maximum, a flag, or one of these for each phase.
//   - A map's is a stack of layers over its entry value. Each layer inverts the
//     keys of one write, to tell from a cell which iteration wrote it.
//   - What every finished iteration has passed, such as the guard, bounds the
//     count. At an exit that meets the bound, the count is eliminated.
//
// For whatever has no closed form, Houdini keeps the inductive ones among
// candidates that come from templates and from the goals in and after the loop.
//
// All of that only guesses. What is true is decided in check.go: it runs the body
// under all the guesses, and proves each on entry and after that run. A guess that
// fails is replaced by a weaker one, and all is checked again. Besides the prover,
// the check trusts the listing of an iteration's writes (writes.go), the splits on
// aliases (alias.go), and the step from a guard to a bound on the count (passage.go).
package infer
