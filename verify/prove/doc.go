// Package prove decides goals, by a ladder of ever costlier attempts.
//
// The simplifier has the first try. The cheap rungs then send a pooled solver
// queries with no quantifier and no integer product, on small budgets. They
// answer in about a millisecond either way, so a caller can look for a
// counterexample before it pays for the long rungs. Those give the solvers the
// quantifiers and products themselves, each in a fresh process, so that a
// verdict does not depend on what was asked before.
//
// Every query is a weakening of the negated goal, so unsat is a proof and sat means nothing.
package prove
