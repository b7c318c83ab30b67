// Command replay builds and runs the replay of each row that is labelled "refuted".
//
//	replay [-vcgen PATH] FOLDER...
//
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
	flag.Parse()
	binary, err := filepath.Abs(*vcgen)
	if err != nil {
		log.Fatal(err)
	}
	table := []string{"| folder | refuted rows | fault shows | no replay | wrong replay |", "| --- | --: | --: | --: | --: |"}
	wrong := 0
	for _, folder := range flag.Args() {
		all, err := cases.Read(folder)
		if err != nil {
			log.Fatal(err)
		}
		var t tally
		for _, c := range all {
			if err := t.run(binary, c); err != nil {
				log.Fatalf("%s: %v", c.Name, err)
			}
		}
		table = append(table, fmt.Sprintf("| %s | %d | %d | %d | %d |", filepath.Base(folder), t.shown+t.none+t.wrong, t.shown, t.none, t.wrong))
		wrong += t.wrong
	}
	fmt.Println(strings.Join(table, "\n"))
	if wrong > 0 {
		os.Exit(1)
	}
}

// blames reports whether a replay's output shows a broken clause, or a sanitizer's report about one of the case's files.
func blames(output string, c cases.Case) bool {
	return strings.Contains(output, "the fault shows") || slices.ContainsFunc(c.Args, func(file string) bool { return strings.Contains(output, "/"+file+":") })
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
		last := "not refuted"
		if f := run.Function(row.Function); f != nil && f.Counterexample != nil {
			last = f.Counterexample.Explanation[len(f.Counterexample.Explanation)-1]
		}
		script, written := strings.CutPrefix(last, "replay: sh ")
		if !written {
			t.none++
			fmt.Printf("%s: %s: %s\n", c.Name, row.Function, last)
			continue
		}
		cmd := exec.Command("sh", script)
		output, _ := cmd.CombinedOutput() // the exit code tells
		if code := cmd.ProcessState.ExitCode(); code != 0 && code != driver.ExitNotBuilt && blames(string(output), c) {
			t.shown++
		} else {
			t.wrong++
			fmt.Printf("%s: %s: the replay exits with %d\n%s\n", c.Name, row.Function, code, output)
		}
	}
	return nil
}
