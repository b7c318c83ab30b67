// Package refute looks for inputs that break an obligation.
//
// A failed proof is not a bug, so nothing here reads one. The search runs the
// procedure in package interp with its inputs left open and a small bound, which
// gives one formula for "some obligation fails". A solver's model of that is only
// a candidate. It becomes a counterexample in two steps:
//
//  1. The interpreter runs the procedure on the model's values, with no
//     simplifier, and must see the precondition hold and an obligation fail.
//  2. If that run drew on an outcome, such as the result of a callee with no
//     body, the procedure is run again with only the inputs fixed, and a solver
//     must prove that no outcome lets it survive.
//
// Everything before those steps may therefore guess: it instantiates unbounded
// quantifiers by heuristics, and steers the model towards small, telling values.
// The bound grows until a counterexample is found or the budget is spent. Budgets
// count steps and solver resources, which a clock only guards.
package refute
