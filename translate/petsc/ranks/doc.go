// Package ranks makes the proof for one arbitrary rank hold for all of them.
//
// Every rank runs the same code, and owns a range of the rows of each image.
// The pass rewrites a kernel program, so the later levels know nothing of it.
//
// Agreement. A dependency analysis finds the values that are uniform, which
// means the same on all ranks, and the code that ranks may reach apart. A
// collective call owes uniform control and uniform arguments. Where the analysis
// cannot show that, the call gets the obligation that there is only one rank.
// A branch by which a rank would leave before a collective, as a failed check
// does, gets the same obligation, and so is fine if it is never taken.
//
// Foreign rows. A rank's own rows of an image are always exact. The others are
// stale once any rank may have written through a loan, so the next collective
// call, or the exit, forgets them. The image is then the union of what the ranks
// hold, and so is uniform again.
//
// Owners. A uniform claim about a row may be proved on whichever rank suits, so
// a postcondition on each row is proved only for the rows that the rank owns.
//
// Gathering. What is proved for the arbitrary rank holds on all. So if its
// operand of a reduction is the sum of a uniform term over its own rows, the
// result is the sum over all rows. The terms to try come from the postcondition.
package ranks
