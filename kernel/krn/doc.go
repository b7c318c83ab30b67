// Package krn prints kernel programs as text, and parses them back.
//
// The text keeps the method's notation: a local x is read as V(L(x)) and set by
// V := upd(V, L(x), e), and a cell of memory is V.i32(L2(b, i)). A large term
// that is used twice gets a let, so the text is linear in the DAG.
//
// One grammar rule covers every declaration, clause and statement: a keyword,
// operands, a text, a place and a block. The table of forms says which parts each
// keyword takes, so that nothing which is written is ignored. Sorts and
// signatures are parsed as expressions, and get their meaning afterwards.
//
// Only the parts that are Go code, such as a [kernel.Presenter], have no text form.
package krn
