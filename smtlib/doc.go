// Package smtlib prints terms as standard SMT-LIB 2.6, and reads values back.
//
// A [Printer] lowers terms to first-order nodes, and then writes those with
// their sharing: a closed node that is used twice becomes a define-fun, and one
// under a binder a let. Every name is made up here, so no user's name can clash
// with a solver's.
//
// The script is satisfiable whenever the terms are, so unsat is always a proof.
// The converse needs care: logic functions, folds and operations on bits are
// uninterpreted apart from some true facts, so a model may be spurious.
//
// There is no array theory. A map symbol is a function, and a compound map a
// macro. Where a map is itself a value, it is a handle of an uninterpreted sort.
// Handles are opaque unless a quantifier ranges over their sort; only then do
// they get a read function and axioms. Terms with no quantifier therefore give
// a script with none.
//
// The bounds of a ranged sort become ground facts, or axioms for a term under a
// quantifier. A compound map may break its bounds on a path that is not taken,
// so nothing is asserted of it: a quantifier over ranged maps is guarded instead.
package smtlib
