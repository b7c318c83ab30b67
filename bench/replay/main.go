// Command replay builds and runs the replay of each row that is labelled "refuted".
//
//	replay [-vcgen PATH] FOLDER...
//	replay [-vcgen PATH] -petsc CHECKOUT -I PREFIX/include [NAME...]
//
// The second form runs those of the routines that "vcgen petsc" refutes, against the build under PREFIX.
// It prints why a row has no replay, and then the counts for each folder. It fails if a replay
// does not build or does not show its fault. It needs cc, mcs and mono, and for the PETSc
// rows mpicc, mpiexec and a PETSc that pkg-config finds.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/driver"
	"vcgen/internal/cases"
	"vcgen/report"
)

func main() {
	log.SetFlags(0)
	vcgen := flag.String("vcgen", "bin/vcgen", "the binary")
	checkout := flag.String("petsc", "", "a checkout of PETSc")
	include := flag.String("I", "", "the include folder of a build of PETSc")
	flag.Parse()
	binary, err := filepath.Abs(*vcgen)
	if err != nil {
		log.Fatal(err)
	}
	var wrong int
	if *checkout != "" {
		wrong, err = replayCheckout(binary, *checkout, *include, flag.Args())
	} else {
		wrong, err = replayCases(binary, flag.Args())
	}
	if err != nil {
		log.Fatal(err)
	}
	if wrong > 0 {
		os.Exit(1)
	}
}

func replayCases(vcgen string, folders []string) (wrong int, err error) {
	table := []string{"| folder | refuted rows | fault shows | no replay | wrong replay |", "| --- | --: | --: | --: | --: |"}
	for _, folder := range folders {
		all, err := cases.Read(folder)
		if err != nil {
			return 0, err
		}
		var t tally
		for _, c := range all {
			if err := t.run(vcgen, c); err != nil {
				return 0, fmt.Errorf("%s: %w", c.Name, err)
			}
		}
		table = append(table, fmt.Sprintf("| %s | %d | %d | %d | %d |", filepath.Base(folder), t.shown+t.none+t.wrong, t.shown, t.none, t.wrong))
		wrong += t.wrong
	}
	fmt.Println(strings.Join(table, "\n"))
	return wrong, nil
}

const faultShows = "the fault shows"

// scriptOf returns the script that replays the refutation of f, which may be nil, or else why there is none.
func scriptOf(f *report.Function) (script, why string) {
	if f == nil || f.Counterexample == nil {
		return "", "not refuted"
	}
	last := f.Counterexample.Explanation[len(f.Counterexample.Explanation)-1]
	if script, written := strings.CutPrefix(last, "replay: sh "); written {
		return script, ""
	}
	return "", last
}

// runScript reports whether a replay builds and then fails.
func runScript(script string) (output string, failed bool) {
	cmd := exec.Command("sh", script)
	text, _ := cmd.CombinedOutput() // the exit code tells
	code := cmd.ProcessState.ExitCode()
	return fmt.Sprintf("%sexit status %d", text, code), code != 0 && code != driver.ExitNotBuilt
}

// blames reports whether a replay's output shows a broken clause, or a sanitizer's report about one of the case's files.
func blames(output string, c cases.Case) bool {
	return strings.Contains(output, faultShows) || slices.ContainsFunc(c.Args, func(file string) bool { return strings.Contains(output, "/"+file+":") })
}

type tally struct{ shown, none, wrong int }

func (t *tally) run(vcgen string, c cases.Case) error {
	rows := slices.DeleteFunc(slices.Clone(c.Rows), func(row cases.Row) bool { return row.Expect != string(report.Refuted) })
	if len(rows) == 0 {
		return nil
	}
	dir, err := os.MkdirTemp("", "replay")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	run, err := c.Run(context.Background(), vcgen, "--replay="+dir)
	if err != nil {
		return err
	}
	for _, row := range rows {
		if script, why := scriptOf(run.Function(row.Function)); script == "" {
			t.none++
			fmt.Printf("%s: %s: %s\n", c.Name, row.Function, why)
		} else if output, failed := runScript(script); failed && blames(output, c) {
			t.shown++
		} else {
			t.wrong++
			fmt.Printf("%s: %s: the replay is wrong\n%s\n", c.Name, row.Function, output)
		}
	}
	return nil
}
