// Command logic counts how much of "ACSL by Example" is proved.
//
//	logic [-vcgen PATH] [-only REGEXP] [-timeout T] CHECKOUT
//
// It runs one process for each C file, with no cache, and prints what each leaves open.
// It fails if a file is refused, or anything in it is unsupported.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"vcgen/internal/cases"
	"vcgen/report"
)

const runLimit = 10 * time.Minute

type tally struct{ files, whole, code, wrong int }

func main() {
	log.SetFlags(0)
	vcgen := flag.String("vcgen", "bin/vcgen", "the binary")
	only := flag.String("only", "", "run only the files whose path matches")
	timeout := flag.String("timeout", "10", "the budget for one obligation")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	all, err := cases.ACSLByExample(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	binary, err := filepath.Abs(*vcgen)
	if err != nil {
		log.Fatal(err)
	}
	var t tally
	began := time.Now()
	for _, c := range all {
		if chosen.MatchString(c.Name) {
			t.run(binary, c, "--timeout="+*timeout)
		}
	}
	fmt.Printf("%d files in %.1f s: %d fully proved, %d with their code proved given the lemmas\n", t.files, time.Since(began).Seconds(), t.whole, t.code)
	if t.wrong > 0 {
		os.Exit(1)
	}
}

func (t *tally) run(vcgen string, c cases.Case, flags ...string) {
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	began := time.Now()
	run, err := c.Run(ctx, vcgen, flags...)
	fmt.Printf("%6.2f s  %s\n", time.Since(began).Seconds(), c.Name)
	if t.files++; err != nil {
		t.wrong++
		fmt.Println("          ", err)
		return
	}
	open := slices.DeleteFunc(run.Functions, func(f report.Function) bool { return f.Verdict == report.Verified })
	if len(open) == 0 {
		t.whole++
	}
	if !slices.ContainsFunc(open, func(f report.Function) bool { return !f.Lemma && f.Verdict != report.Conditional }) {
		t.code++
	}
	for _, f := range open {
		if f.Verdict == report.Unsupported {
			t.wrong++
		}
		fmt.Println("          ", f.Verdict, f.Name)
		for _, o := range f.Obligations {
			if o.Status != report.StatusProved && !f.Lemma {
				fmt.Printf("             %s: %s: %.60s\n", o.Where(), o.Kind, o.Text)
			}
		}
	}
}
