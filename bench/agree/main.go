// Command agree checks that no choice of strategies or solver turns a verdict around.
//
//	agree [-vcgen PATH] [-solvers LIST] FOLDER...
//
// It runs the cases of each folder with each solver, and with the first one also under
// --simplify=none and under each strategy alone. It fails if a wrong program is
// verified, a right one is refuted, or a run crashes or hangs.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"vcgen/internal/cases"
	"vcgen/verify"
)

const runLimit = 3 * time.Minute

func main() {
	log.SetFlags(0)
	vcgen := flag.String("vcgen", "bin/vcgen", "the binary")
	solvers := flag.String("solvers", "z3,cvc5", "solver names or absolute paths, with commas between")
	timeout := flag.String("timeout", "2", "the budget for one obligation")
	flag.Parse()
	all, err := cases.Read(flag.Args()...)
	if err != nil {
		log.Fatal(err)
	}
	binary, err := filepath.Abs(*vcgen)
	if err != nil {
		log.Fatal(err)
	}
	all = slices.DeleteFunc(all, cases.Case.IsBadInput)
	fmt.Println("| flags | rows that hold | weaker verdicts | turned around | crashes and hangs |\n| --- | --: | --: | --: | --: |")
	failed := false
	for _, flags := range configurations(strings.Split(*solvers, ",")) {
		var t tally
		for _, c := range all {
			t.run(binary, c, append(flags, "--timeout="+*timeout))
		}
		fmt.Printf("| `%s` | %d | %d | %d | %d |\n", strings.Join(flags, " "), t.held, t.weaker, t.flipped, t.broken)
		failed = failed || t.flipped+t.broken > 0
	}
	if failed {
		os.Exit(1)
	}
}

func configurations(solvers []string) [][]string {
	var all [][]string
	for _, solver := range solvers {
		all = append(all, []string{"--solver=" + solver})
	}
	for _, strategy := range append([]string{"none"}, verify.Strategies()...) {
		all = append(all, []string{"--solver=" + solvers[0], "--simplify=" + strategy})
	}
	return all
}

type tally struct{ held, weaker, flipped, broken int }

func (t *tally) run(vcgen string, c cases.Case, flags []string) {
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	run, err := c.Run(ctx, vcgen, flags...)
	if err != nil {
		t.broken += len(c.Rows)
		log.Printf("%s %v: %v", c.Name, flags, err)
		return
	}
	for _, row := range c.Rows {
		switch got := row.Verdict(run); {
		case got == "" || run.Function(row.Function).Fault != "":
			t.broken++
			log.Printf("%s %v: %s has no verdict, or an internal fault", c.Name, flags, row.Function)
		case row.Holds(got):
			t.held++
		case row.Contradicts(got):
			t.flipped++
			log.Printf("%s %v: %s is %s, and should be %s", c.Name, flags, row.Function, got, row.Expect)
		default:
			t.weaker++
		}
	}
}
