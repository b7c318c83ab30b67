// Package acsl is the contract language of C and C#: it reads annotations,
// checks their types and lowers them to kernel terms.
//
// A front end, the host, finds the comments and calls [Lex], then [Annotation.Expand]
// if it has macros. It hands each annotation to the method of its [Unit] that
// suits the annotation's [Form]. Nothing is parsed before that, so an embedded
// contract that no call needs costs nothing. The host supplies names through a
// [Scope], and its heap through [Memory] (C) or [Objects] (C#).
//
// A host always answers for the current state; labels are applied here. A logic
// function becomes a [kernel.Function] whose first parameters are the state
// variables that it reads, and a lemma quantifies over those that it reads.
//
// A set is a union of comprehensions, and a range is the simplest of them. Every
// operator works on the comprehension's element, so a host never sees a set.
// Ranges that are linear in their variables lose their quantifiers again in
// \valid, \separated and assigns.
//
// Every entry point fails with a [*kernel.Diagnostic] for bad input, or with an
// [*Unsupported] for valid ACSL that has no translation.
package acsl
