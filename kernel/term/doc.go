// Package term holds the sorted, hash-consed terms that every level shares.
//
// Two terms are equal exactly when their pointers are, so a formula is a DAG
// and every traversal is memoised. A term's hash depends on its structure
// alone, which keeps operand order, and so all output, the same across runs.
//
// There is no sort for pointers, structs or complex numbers: a front end
// carries such a value as several scalar terms. A pointer is a [Ref] block and
// an integer offset.
//
// [Lambda] is the only binder, and bound variables are de Bruijn indices, so
// formulas that differ only in bound names are one term and substitution
// cannot capture. A quantifier or a sum is an operator applied to a lambda.
//
// The constructors check sorts, fold literals and drop units. All other
// rewriting belongs to package simplify, which plugs in as a [Maker].
package term
