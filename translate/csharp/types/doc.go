// Package types holds the types and members that a C# program declares, and
// the rules that relate them: name lookup, subtyping, overriding and dispatch.
//
// Types and members are interned, generic instances included, so they are equal
// when their pointers are. Everything is worked out on first use. That holds for
// the model of the System library too, which is embedded C#: a type's text is
// parsed only when the program names it.
//
// A type from outside both the program and the model has the kind [Unknown]. It
// may stand in declarations, and makes the code that uses it unsupported.
//
// Bad input is reported by a panic with a [*kernel.Diagnostic], and input with no
// translation by one with an [*acsl.Unsupported]. [Try] turns both into errors.
package types
