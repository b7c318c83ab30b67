//go:build linux

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"vcgen/internal/cases"
	"vcgen/report"
)

const (
	caseFolder  = "testdata/cases"
	petscFolder = caseFolder + "/petsc"
)

// interfaces times every way in, on an input of each language.
func (b *bench) interfaces() {
	inputs := [][]string{
		{"examples/locals.c"},
		{petscFolder + "/MatAYPX.acsl", petscFolder + "/port.c"},
		{caseFolder + "/c/algorithms.c"},
		{caseFolder + "/csharp/challenge_delegates.cs"},
	}
	columns := []string{"command"}
	for _, files := range inputs {
		columns = append(columns, "`"+filepath.Base(files[0])+"`")
	}
	heading("Interfaces", columns...)
	line := func(title string, command func(string, ...string) job, args ...string) {
		cells := []string{title}
		for _, files := range inputs {
			j := command(".", slices.Concat(args, files)...)
			b.once(j) // fills the cache, where that is on
			cells = append(cells, b.measure(j).expecting(report.ExitVerified, report.ExitRefuted))
		}
		row(cells...)
	}
	line("verify", b.uncached)
	line("cached rerun", b.cached)
	for _, format := range []string{"json", "sarif", "junit", "html"} {
		line("`--format "+format+"`", b.uncached, "--format", format)
	}
	line("`smt`", b.uncached, "smt", "-o", b.path("smt"))
	line("`stats`", b.uncached, "stats")
	line("`infer`", b.uncached, "infer")
}

// twins compares the time to refute each wrong PETSc port with the time to prove a right port of its contract.
func (b *bench) twins() {
	all, err := cases.Read(petscFolder)
	check(err)
	var ratios, walls []float64
	proofs := map[string]cost{}
	for _, wanted := range []report.Verdict{report.Verified, report.Refuted} {
		for _, c := range all {
			if c.Rows[0].Expect != string(wanted) {
				continue
			}
			took := b.once(b.uncached(c.Folder, c.Args...))
			walls = append(walls, float64(took.wall.Milliseconds()))
			if proof, ok := proofs[c.Rows[0].Function]; wanted == report.Refuted && ok {
				ratios = append(ratios, ratio(took.wall, proof.wall))
			} else if !ok && wanted == report.Verified {
				proofs[c.Rows[0].Function] = took
			}
		}
	}
	heading("Right and wrong PETSc ports", "figure", "runs", "median")
	row("wall time", strconv.Itoa(len(walls)), fmt.Sprintf("%.0f ms", median(walls)))
	row("counterexample over the right twin's proof", strconv.Itoa(len(ratios)), times(median(ratios)))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func (b *bench) realPETSc() {
	if b.petsc == "" || b.petscInclude == "" {
		fmt.Println("\nPETSc's own source is left out: it needs -petsc and -petsc-include.")
		return
	}
	args := []string{"-I", filepath.Join(b.petsc, "include"), "-I", b.petscInclude, "--function", "MatAYPX",
		petscFolder + "/MatAYPX.acsl", filepath.Join(b.petsc, "src/mat/utils/axpy.c")}
	heading("One routine in a real PETSc file", "routine", "no cache", "rerun")
	b.once(b.cached(".", args...))
	row("`MatAYPX` in `axpy.c`", b.measure(b.uncached(".", args...)).expecting(0), b.measure(b.cached(".", args...)).expecting(0))
}
