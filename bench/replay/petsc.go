package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"vcgen/report"
)

// replayCheckout checks routines of a checkout of PETSc, and runs the replay of each that is refuted
// against the build whose headers are in include. It returns how many do not show a fault.
func replayCheckout(vcgen, checkout, include string, names []string) (unconfirmed int, err error) {
	dir, err := os.MkdirTemp("", "replay")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	if len(names) == 0 {
		names = []string{"--all"}
	}
	cmd := exec.Command(vcgen, slices.Concat([]string{"petsc", "--format=json", "--replay", dir, "-I", include, checkout}, names)...)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if len(output) == 0 { // any verdict but "verified" is an error too
		return 0, err
	}
	run, err := report.ReadJSON(output)
	if err != nil {
		return 0, err
	}
	verified, refuted := 0, 0
	for _, f := range run.Functions {
		if f.Verdict == report.Verified {
			verified++
			continue
		} else if f.Counterexample == nil {
			fmt.Printf("%s: %s\n", f.Name, f.Verdict)
			continue
		}
		refuted++
		outcome := "the fault shows"
		if script, why := scriptOf(&f); script == "" {
			outcome, unconfirmed = why, unconfirmed+1
		} else if output, failed := runScript(script); !failed || !blamesLibrary(output) {
			outcome, unconfirmed = "NOT CONFIRMED\n"+output, unconfirmed+1
		}
		fmt.Printf("%s: %s: %s\n", f.Name, f.Counterexample.Kind, outcome)
	}
	fmt.Printf("%d routines: %d verified, %d refuted, %d of them shown by a replay\n", len(run.Functions), verified, refuted, refuted-unconfirmed)
	return unconfirmed, nil
}

// blamesLibrary reports whether a replay's output shows a broken clause, or a crash below the call.
func blamesLibrary(output string) bool {
	return strings.Contains(output, faultShows) || strings.Contains(output, "AddressSanitizer") && strings.Contains(output, "libpetsc")
}
