//go:build linux

package main

import (
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"vcgen/internal/cases"
)

// installed reports whether the peers are there, and says so if one is not.
func installed(programs ...string) bool {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			fmt.Printf("\nA comparison is left out: %s is not installed.\n", program)
			return false
		}
	}
	return true
}

func (b *bench) prepareWP() bool {
	if !installed("frama-c", "why3", "cvc4", "z3") {
		return false
	}
	b.once(job{".", []string{"why3", "config", "detect"}})
	return true
}

// wp is Frama-C/WP with the same file, include path and checks as vcgen's arguments give.
func wp(dir string, args ...string) job {
	argv := []string{"frama-c", "-pp-annot", "-wp", "-wp-rte", "-wp-timeout", "2", "-wp-par", "2",
		"-wp-prover", "z3", "-wp-prover", "cvc4", "-wp-cache", "none"}
	var includes []string
	for _, arg := range args {
		switch {
		case strings.HasPrefix(arg, "-I"):
			includes = append(includes, arg)
		case strings.HasPrefix(arg, "--check"):
			argv = append(argv, "-warn-unsigned-overflow", "-warn-unsigned-downcast")
		default:
			argv = append(argv, arg)
		}
	}
	if includes != nil {
		argv = append(argv, "-cpp-extra-args="+strings.Join(includes, " "))
	}
	return job{dir, argv}
}

var provedGoals = regexp.MustCompile(`Proved goals: +(\d+) / (\d+)`)

func provedByWP(c cost) bool {
	counts := provedGoals.FindStringSubmatch(c.output)
	return counts != nil && counts[1] == counts[2]
}

func outcome(c cost, proved bool) string {
	if proved || c.timedOut {
		return c.String()
	}
	return c.String() + " (not proved)"
}

// peers runs all three tools on generated programs that are small enough for the others.
func (b *bench) peers() {
	if !b.prepareWP() || !installed("boogie") {
		return
	}
	heading("Generated programs, beside the peers", "program", "vcgen", "WP", "Boogie")
	for _, forBoogie := range boogieShapes {
		for _, n := range []int{10, 100} {
			file := b.generate(shapeNamed(forBoogie.name), n)
			ours, theirs := b.measure(b.uncached(".", file)), b.once(wp(".", file))
			boogie := b.once(job{".", []string{"boogie", b.generate(forBoogie, n)}})
			row(fmt.Sprint(n, " ", forBoogie.name), outcome(ours, ours.exit == 0), outcome(theirs, provedByWP(theirs)),
				outcome(boogie, strings.Contains(boogie.output, "1 verified, 0 errors")))
		}
	}
}

func (b *bench) acslByExample() []cases.Case {
	if b.abe == "" {
		fmt.Println("\n\"ACSL by Example\" is left out: it needs -abe.")
		return nil
	}
	all, err := cases.ACSLByExample(b.abe)
	check(err)
	return all
}

func (b *bench) againstWP() {
	all := b.acslByExample()
	if all == nil || !b.prepareWP() {
		return
	}
	heading(`"ACSL by Example", beside WP`, "file", "vcgen", "WP", "wall", "CPU")
	var walls, cpus []float64
	for i := 0; i < len(all); i += b.every {
		c := all[i]
		ours, theirs := b.measure(b.uncached(c.Folder, c.Args...)), b.once(wp(c.Folder, c.Args...))
		cells := []string{"`" + c.Args[len(c.Args)-1] + "`", outcome(ours, ours.exit == 0), outcome(theirs, provedByWP(theirs)), "", ""}
		if ours.exit == 0 && provedByWP(theirs) {
			wall, cpu := ratio(theirs.wall, ours.wall), ratio(theirs.cpu, ours.cpu)
			walls, cpus, cells[3], cells[4] = append(walls, wall), append(cpus, cpu), times(wall), times(cpu)
		}
		row(cells...)
	}
	if walls != nil {
		row("geometric mean of the "+strconv.Itoa(len(walls))+" that both prove", "", "", times(geometricMean(walls)), times(geometricMean(cpus)))
		row("least", "", "", times(slices.Min(walls)), times(slices.Min(cpus)))
	}
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

// rerun checks the whole corpus in one process, twice.
func (b *bench) rerun() {
	all := b.acslByExample()
	if all == nil {
		return
	}
	args := slices.DeleteFunc(slices.Clone(all[0].Args), func(arg string) bool { return !strings.HasPrefix(arg, "-I") })
	for _, c := range all {
		args = append(args, c.Args[len(c.Args)-1])
	}
	patient := *b
	patient.limit = max(b.limit, 90*time.Second)
	whole := b.cached(all[0].Folder, append(args, "--timeout=2")...)
	heading(`All of "ACSL by Example" in one process, with --timeout 2`, "files", "first run", "unchanged rerun")
	row(strconv.Itoa(len(all)), patient.once(whole).expecting(0, 3), patient.measure(whole).expecting(0, 3))
}
