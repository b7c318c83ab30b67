// Package syntax reads C# source into a tree.
//
// Declarations and statements are a participle grammar, written in the tags of
// their node types. Expressions, patterns and types are parsed by precedence.
// Nothing backtracks: where C# needs to look ahead, a scanner that builds no
// nodes decides, and it steps over brackets through a table made by the lexer.
//
// The grammar accepts more than can be translated, so that a member which uses
// such a construct is unsupported while the rest of its file is verified.
package syntax
