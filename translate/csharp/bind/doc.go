// Package bind checks the types of C# code and resolves its names, overloads and conversions.
//
// The result is a tree with few kinds of node. Compound assignment, patterns,
// initialisers, lifted operators, switch, foreach and using are spelt out here,
// with [Let] for whatever must be evaluated once. Generic code is bound once, in
// terms of its type parameters, as the language requires.
//
// An expression that takes its type from its context, such as a lambda or a
// method group, stays pending until a conversion gives it one.
package bind
