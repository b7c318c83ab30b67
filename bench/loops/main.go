// Command loops counts the programs of microsoft/loop-invariant-gen-experiments
// that are proved with no annotation.
//
//	loops [-half even|odd] [-only REGEXP] [-limit T] [-v] CHECKOUT
//
// CHECKOUT must have its dataset.zip unpacked. The programs of each list are
// numbered from 1 in the order of their names. See [adapt] for how they are read.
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
	"strings"
	"time"

	"vcgen/report"
	"vcgen/verify"
)

type settings struct {
	half    string
	only    *regexp.Regexp
	limit   time.Duration
	verbose bool
}

func main() {
	log.SetFlags(0)
	s := settings{only: regexp.MustCompile("")}
	flag.StringVar(&s.half, "half", "", "run only the `even` or the odd programs")
	flag.DurationVar(&s.limit, "limit", 10*time.Second, "the time for one program")
	flag.BoolVar(&s.verbose, "v", false, "list the programs that are proved too")
	flag.Func("only", "run only the programs whose path matches", func(pattern string) (err error) {
		s.only, err = regexp.Compile(pattern)
		return err
	})
	if flag.Parse(); flag.NArg() != 1 || !slices.Contains([]string{"", "even", "odd"}, s.half) {
		log.Fatal("usage: loops [-half even|odd] [-only REGEXP] [-limit T] [-v] CHECKOUT")
	}
	for _, list := range []string{"arrays", "loop_invariants"} {
		if err := s.runList(filepath.Join(flag.Arg(0), "experiments"), list); err != nil {
			log.Fatal(err)
		}
	}
}

func (s settings) runList(dir, list string) error {
	text, err := os.ReadFile(filepath.Join(dir, list+".txt"))
	if err != nil {
		return err
	}
	tried, proved := map[string]int{}, map[string]int{}
	var times []time.Duration
	for i, name := range slices.Sorted(strings.FieldsSeq(string(text))) {
		half := [...]string{"odd", "even"}[i%2]
		if (s.half != "" && s.half != half) || !s.only.MatchString(name) {
			continue
		}
		began := time.Now()
		outcome := s.run(filepath.Join(dir, name))
		elapsed := time.Since(began)
		if tried[half]++; outcome == string(report.Verified) {
			proved[half], times = proved[half]+1, append(times, elapsed)
		}
		if s.verbose || outcome != string(report.Verified) {
			fmt.Printf("%6.2f s  %s: %s\n", elapsed.Seconds(), name, outcome)
		}
	}
	fmt.Printf("%s: %d of %d proved; even %d of %d, odd %d of %d", list,
		len(times), tried["even"]+tried["odd"], proved["even"], tried["even"], proved["odd"], tried["odd"])
	if slices.Sort(times); len(times) > 0 {
		fmt.Printf("; a proof takes %.3f s at the median and %.2f s at most", times[len(times)/2].Seconds(), times[len(times)-1].Seconds())
	}
	fmt.Println()
	return nil
}

// run returns the verdict of a program's main function, or why it has none.
func (s settings) run(path string) string {
	ctx, cancel := context.WithTimeout(context.Background(), s.limit)
	defer cancel()
	opts := verify.Options{Functions: []string{"main"}, NoCache: true, Timeout: s.limit}
	programs, err := verify.Load([]string{path}, opts)
	if err != nil {
		return err.Error()
	}
	adapt(programs[0])
	session, err := verify.NewSession(programs, opts)
	if err != nil {
		return err.Error()
	}
	defer session.Close()
	run, err := session.Verify(ctx)
	if err != nil {
		return err.Error()
	}
	return string(run.Functions[0].Verdict)
}
