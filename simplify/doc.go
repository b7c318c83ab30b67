// Package simplify holds the strategies that shrink verification conditions.
// It knows nothing of any source language, and starts no solver.
//
// Each strategy has a file and a row in [Strategies], and can be switched off.
// Most are rewrite rules, reached through [Context.Make]. Level 3 builds every
// term with that function, so simplification is fused with the walk and a raw
// condition is never materialised unless it is asked for.
//
// A [Scope] is a point on a path: a fact and a link to those before it. Scopes
// form a tree whose nodes are shared by all the goals below them, and each
// carries an immutable index of what its facts imply. A rewritten term equals
// the original only under the facts of the scope it was built in, so it may be
// used in that scope, below it, or under the selector of a [Context.Join].
//
// [Context.Query] applies the remaining strategies to one goal: it skolemises,
// slices, instantiates quantifiers, and relates products by linear lemmas.
package simplify
