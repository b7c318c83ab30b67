// Package solver runs Z3 and cvc5 as long-lived processes that speak SMT-LIB.
//
// A [Pool] starts a process at the first query that needs one, and reuses it
// under push and pop. A query has a resource budget, which makes its answer
// repeatable, and a wall clock guards that.
//
// Each request ends with an echo of a word that is new to the process. An answer
// counts only if it is all that the solver prints before that word, so an error,
// rubbish or a stale reply is a [Fault], and costs the process its life.
//
// A [Session] keeps the text of its assertions. It can therefore go on in a new
// process after a kill, and needs no process while the cache has its answers.
package solver
