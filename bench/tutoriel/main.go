// Command tutoriel compares vcgen with WP on the programs of AllanBlanchard/tutoriel_wp.
//
//	tutoriel [-vcgen PATH] [-only REGEXP] [-timeout T] CHECKOUT
//
// WP's results are those of the oracle files in the checkout. It prints each file that is
// refused and each function on which the two differ, and then the counts.
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"vcgen/internal/cases"
	"vcgen/report"
)

const runLimit = 10 * time.Minute

var goalLine = regexp.MustCompile(`(?m)^\[wp\] \[(\w+)\] (?:typed_|Goal )(?:check_)?(?:lemma_)?(\w+)`)

func main() {
	log.SetFlags(0)
	vcgen := flag.String("vcgen", "bin/vcgen", "the binary")
	only := flag.String("only", "", "run only the files whose path matches")
	timeout := flag.String("timeout", "10", "the most time for one solver query")
	flag.Parse()
	chosen, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	binary, err := filepath.Abs(*vcgen)
	if err != nil {
		log.Fatal(err)
	}
	counts := map[string]int{}
	root := filepath.Join(flag.Arg(0), "code")
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(name) == ".c" && chosen.MatchString(name) {
			compare(binary, root, name, *timeout, counts)
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%5d  %s\n", counts[what], what)
	}
}

func compare(vcgen, root, name, timeout string, counts map[string]int) {
	folder, file := filepath.Split(filepath.Join(root, name))
	oracle, _ := os.ReadFile(filepath.Join(folder, "oracle", strings.TrimSuffix(file, ".c")+".0.res.oracle")) // some have none
	if oracle == nil {
		oracle, _ = os.ReadFile(filepath.Join(folder, "oracle", strings.TrimSuffix(file, ".c")+".res.oracle"))
	}
	c := cases.Case{Name: name, Folder: folder, Args: []string{file, "--timeout=" + timeout}}
	for _, check := range []string{"unsigned-overflow", "unsigned-downcast"} {
		if strings.Contains(string(oracle), "-warn-"+check) {
			c.Args = append(c.Args, "--check="+check)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	run, err := c.Run(ctx, vcgen)
	switch {
	case err != nil && strings.Contains(err.Error(), "nothing to verify"):
		counts["files accepted, with nothing to verify"]++
		return
	case err != nil:
		counts["files refused"]++
		fmt.Printf("%s: refused: %s\n", name, strings.TrimSpace(err.Error()))
		return
	case slices.ContainsFunc(run.Functions, func(f report.Function) bool { return f.Verdict == report.Unsupported }):
		counts["files with something unsupported"]++
	default:
		counts["files accepted"]++
	}
	wp := verdictsOfWP(string(oracle), run)
	for _, f := range run.Functions {
		pair := fmt.Sprintf("functions %s by WP and %s", wp[f.Name], f.Verdict)
		counts[pair]++
		if isProved := f.Verdict == report.Verified || f.Verdict == report.Conditional; isProved == (wp[f.Name] == "not proved") || !isProved {
			fmt.Printf("%s: %s: %s by WP, %s%s\n", name, f.Name, wp[f.Name], f.Verdict, firstOpen(f))
		}
	}
}

// verdictsOfWP gives each goal to the function with the longest name that starts the goal's.
func verdictsOfWP(oracle string, run *report.Run) map[string]string {
	verdicts := map[string]string{}
	for _, f := range run.Functions {
		verdicts[f.Name] = "not tried"
	}
	for _, goal := range goalLine.FindAllStringSubmatch(oracle, -1) {
		owner := ""
		for name := range verdicts {
			if strings.HasPrefix(goal[2]+"_", name+"_") && len(name) > len(owner) {
				owner = name
			}
		}
		switch {
		case owner == "":
		case goal[1] != "Valid" && goal[1] != "Qed":
			verdicts[owner] = "not proved"
		case verdicts[owner] == "not tried":
			verdicts[owner] = "proved"
		}
	}
	for name, verdict := range verdicts {
		if verdict == "proved" && !strings.Contains(oracle, "[rte:annot]") && !run.Function(name).Lemma {
			verdicts[name] = "proved without run-time checks"
		}
	}
	return verdicts
}

func firstOpen(f report.Function) string {
	for _, status := range []report.Status{report.StatusRefuted, report.StatusUnsupported, report.StatusUnknown} {
		if i := slices.IndexFunc(f.Obligations, func(o report.Obligation) bool { return o.Status == status }); i >= 0 {
			return fmt.Sprintf(" (line %d: %s: %.60s)", f.Obligations[i].Line, f.Obligations[i].Kind, f.Obligations[i].Text)
		}
	}
	return " " + f.Fault
}
