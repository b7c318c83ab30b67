// Package interp runs kernel programs.
//
// Values are terms. When every input is a literal, every value folds to one and
// there is a single path, so this is a plain interpreter: it is what a
// counterexample must fail in, and the oracle for testing a front end against a
// compiler. When some values are left open, the same code takes both sides of a
// branch, merges them where they meet, and unrolls loops up to a bound. A [Run]
// then says in formulas when each obligation fails.
//
// Values come from two sources. Inputs are the parameters, the globals on entry
// and whatever a program marks as chosen: a counterexample may pick them.
// Outcomes are all other arbitrary values, such as what a callee with no body
// returns: a counterexample must fail whatever they are. Each source is either
// fixed by a [Values] or left open. A value's symbol is named after the calls
// and iterations that lead to it, so it is the same in all runs of a procedure.
//
// Nothing is guessed. A quantifier is expanded over the range that its guard
// gives, and a logic function by its definition. What cannot be expanded stays
// in the term, or becomes an unknown value (see [IsUnknown]), and a run that
// must branch on such a term stops and says so.
package interp
