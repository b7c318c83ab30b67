// Package prove decides goals, by a ladder of ever costlier attempts.
//
// The simplifier has the first try. The cheap rungs then send a pooled solver
// queries with no quantifier and no product, on small budgets, and let its models
// guide further instances: see [simplify.Search]. They answer in milliseconds
// either way, so a caller can look for a counterexample before it pays for the
// long rungs. The last of those give the solvers the quantifiers and products
// themselves, each in a fresh process.
//
// An attempt is a claim that implies the goal, such as the goal under an
// induction hypothesis, with the rungs to try on it. Every query is a weakening
// of that claim's negation, so unsat is a proof and sat means nothing.
package prove
