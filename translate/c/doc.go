// Package c translates C with ACSL annotations to the kernel.
//
// Package parse reads the units. The types of declarations come from its
// parser; those of expressions are worked out here, as their values are.
//
// A value is a list of scalar terms, its leaves. A local whose address is never
// taken is one kernel variable for each leaf. Every other object is a block,
// seen through views: one map for each class and width of scalar. Two more maps
// give each block's size and its kind of storage.
//
// Functions are translated on demand, from those that get a verdict. What a
// store must do depends on the rest of the program: which other views of the same
// bytes are read, and whether any memory may be uninitialised. So a body first
// holds the pending statements of pending.go, and link.go expands them once the
// whole call graph is known. A function pays only for what its callers and
// callees use.
//
// Inside the package, bad input and untranslatable constructs are panics with a
// [*kernel.Diagnostic] or an [*acsl.Unsupported]. The second kind is caught at
// each statement, and the first in [Translate].
package c
