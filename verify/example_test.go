package verify_test

import (
	"context"
	"fmt"
	"log"

	"vcgen/verify"
)

// The port of MatAYPX is wrong only when both arguments are the same matrix.
func Example() {
	files := []string{"../testdata/cases/petsc/MatAYPX.acsl", "../testdata/cases/petsc/port.c"}
	run, err := verify.Files(context.Background(), files, verify.Options{NoCache: true})
	if err != nil {
		log.Fatal(err) // bad input, or no solver
	}
	for _, f := range run.Functions {
		fmt.Println(f.Name, "is", f.Verdict)
		for _, c := range f.Cases {
			fmt.Printf("where %s: %s\n", c.Label, c.Verdict)
		}
	}
	// Output:
	// MatAYPX is refuted
	// where X is Y: refuted
	// where X is not Y: verified
}
