// Package kernel defines the small language that C and C# are translated to.
//
// A program's state is the method's six metavariables:
//
//	L   A local whose address is never taken is a [term.State] variable x,
//	    which stands for V(L(x)). L is injective, so such locals never alias.
//	L2  A location is a block and an index: the keys of a read or a [Write].
//	V   Memory is a family of sorted global maps, named "V.something". The
//	    first key of each is a block. Sizes, liveness and the like are such
//	    maps too, and class-started flags are global scalars.
//	T   [T] maps a block to its dynamic type.
//	V0  [V0] holds the block that [NewInstance] made last.
//	E   [E] holds the pending exception, or 0 for none.
//
// Blocks that exist on entry are positive and later ones negative, so that a
// new block differs from every input by its sign alone. Block numbers may only
// be compared for equality, or with [Frontier].
//
// An earlier state is read through snapshot variables: see [At] and [Mark].
// Expressions are total and have no effects; a front end asserts whatever must
// hold before one is used. A Program is immutable once it is translated.
package kernel
