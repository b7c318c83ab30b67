// Command agree checks that no choice of strategies or solver turns a verdict around.
//
//	agree [-vcgen PATH] [-solvers LIST] [-simplify LIST] [-cap TIME] FOLDER...
//
// It runs the cases of each folder with each solver, and with the first one also under
// --simplify=none and under each strategy alone. It fails if a wrong program is
// verified, a right one is refuted, or a run crashes. With few strategies some proofs are
// very slow, so a row that outlasts the cap is cut off, which contradicts nothing.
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
	"vcgen/report"
	"vcgen/verify"
)

func main() {
	log.SetFlags(0)
	vcgen := flag.String("vcgen", "bin/vcgen", "the binary")
	solvers := flag.String("solvers", "z3,cvc5", "solver names or absolute paths, with commas between")
	timeout := flag.String("timeout", "2", "the budget for one obligation")
	only := flag.String("simplify", "", "try only these strategies, each alone, and only with the first solver")
	limit := flag.Duration("cap", time.Minute, "the most time for one row")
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
	fmt.Println("| flags | rows that hold | weaker verdicts | cut off | turned around | crashes |\n| --- | --: | --: | --: | --: | --: |")
	failed := false
	for _, flags := range configurations(strings.Split(*solvers, ","), *only) {
		t := tally{vcgen: binary, limit: *limit, flags: append(slices.Clone(flags), "--timeout="+*timeout, "--jobs=1")}
		for _, c := range all {
			t.run(c)
		}
		fmt.Printf("| `%s` | %d | %d | %d | %d | %d |\n", strings.Join(flags, " "), t.held, t.weaker, t.cut, t.flipped, t.broken)
		failed = failed || t.flipped+t.broken > 0
	}
	if failed {
		os.Exit(1)
	}
}

func configurations(solvers []string, only string) [][]string {
	var all [][]string
	strategies := strings.Split(only, ",")
	if only == "" {
		strategies = append([]string{"none"}, verify.Strategies()...)
		for _, solver := range solvers {
			all = append(all, []string{"--solver=" + solver})
		}
	}
	for _, strategy := range strategies {
		all = append(all, []string{"--solver=" + solvers[0], "--simplify=" + strategy})
	}
	return all
}

// tally counts the outcomes of the rows under some flags.
type tally struct {
	vcgen string
	flags []string
	limit time.Duration

	held, weaker, cut, flipped, broken int
}

// run runs a case whole, and if that takes too long, each of its rows alone.
func (t *tally) run(c cases.Case) {
	ctx, cancel := context.WithTimeout(context.Background(), t.limit)
	defer cancel()
	run, err := c.Run(ctx, t.vcgen, t.flags...)
	switch {
	case err == nil:
		t.judge(c, run)
	case ctx.Err() == nil:
		t.broken += len(c.Rows)
		log.Printf("%s %v: %v", c.Name, t.flags, err)
	case len(c.Rows) == 1:
		t.cut++
		log.Printf("%s %v: %s is cut off", c.Name, t.flags, c.Rows[0].Function)
	default:
		for _, row := range c.Rows {
			t.run(cases.Case{Name: c.Name, Folder: c.Folder, Args: append(slices.Clone(c.Args), "--function="+row.Function), Rows: []cases.Row{row}})
		}
	}
}

func (t *tally) judge(c cases.Case, run *report.Run) {
	for _, row := range c.Rows {
		switch got := row.Verdict(run); {
		case got == "" || run.Function(row.Function).Fault != "":
			t.broken++
			log.Printf("%s %v: %s has no verdict, or an internal fault", c.Name, t.flags, row.Function)
		case row.Holds(got):
			t.held++
		case row.Contradicts(got):
			t.flipped++
			log.Printf("%s %v: %s is %s, and should be %s", c.Name, t.flags, row.Function, got, row.Expect)
		default:
			t.weaker++
		}
	}
}
