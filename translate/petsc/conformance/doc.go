// Package conformance tests the embedded contracts against a real PETSc.
//
// Each Vec and Mat routine is run on random small inputs that meet its
// precondition, with aliased handles, on one rank and on two. Its postcondition
// and frame, as the C front end has translated them, are then evaluated on the
// states that were observed. A loan has no effect that a single call shows, so
// loans are tested through the routines of testdata/loans.c, which vcgen verifies.
//
// Replays are tested here too, on the faulty imitations of testdata/faulty.c.
//
// The tests need the build tag petsc, and PETSC_DIR to name an install: see "make test-petsc".
package conformance
