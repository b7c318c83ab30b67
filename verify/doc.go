// Package verify is vcgen as a library. [Files] verifies source files and returns a
// [report.Run]. For more than verdicts, [Open] a [Session].
//
// This is the one package that sees every level. It picks a front end by each
// file's extension, and checks the functions and lemmas on all cores. For each it
// refines the conditions, and tries the cheap rungs of package prove on every goal.
// If some are left, package refute looks for a small failing input before any long
// budget is spent, and for a larger one once the long budgets have failed too.
//
// An error is bad input, unless it is a [*Fault] or comes from the context. A panic
// costs only the function in which it happened: see [report.Function.Fault].
package verify
