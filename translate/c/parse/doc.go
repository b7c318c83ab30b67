// Package parse reads C translation units with modernc.org/cc, and keeps what
// that parser drops: annotations, ghost code and the history of macros.
//
// Each file is rewritten before cc sees it. Ghost code is uncovered in place. An
// annotation becomes a marker that is C syntax, a static assertion or an empty
// if, so that it has a node in the tree and #if hides it like any other text.
// Pragmas report each file, each run of #define lines and each annotation as the
// preprocessor passes it, which gives the macros in force at an annotation and
// bounds the depth of inclusion. Places are mapped back to the file as saved.
package parse
