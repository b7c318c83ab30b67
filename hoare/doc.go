// Package hoare is level 2: the forward Hoare rules.
//
// It looks at one procedure and nothing else. The body is cut into segments at
// labels, branches and calls. The rules walk a segment from a state about which
// only a lazy term is known, and collect the facts, the goals and the final
// state, all in terms of the metavariables at its start. A segment ends where a
// rule would need more than the procedure's own text: in INV(state, label) at a
// jump, and in CALL or DELCALL at a call. Package lazy removes those terms.
//
// The result does not depend on any caller, so it is made once, however often
// level 3 inlines the procedure or goes round one of its loops.
package hoare
