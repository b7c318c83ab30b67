//go:build linux

// Command speed times whole vcgen processes, beside Frama-C/WP and Boogie, and prints Markdown tables.
// Run it from the project's root, on a quiet machine. See docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

type bench struct {
	vcgen, scratch      string
	abe                 string
	petsc, petscInclude string
	every               int
	limit               time.Duration
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.vcgen, "vcgen", "bin/vcgen", "the binary")
	flag.StringVar(&b.abe, "abe", "", `a checkout of "ACSL by Example"`)
	flag.StringVar(&b.petsc, "petsc", "", "a checkout of PETSc")
	flag.StringVar(&b.petscInclude, "petsc-include", "", "the folder with petscconf.h and mpi.h")
	flag.IntVar(&b.every, "every", 5, "compare with WP on every `N`th file")
	flag.DurationVar(&b.limit, "limit", 10*time.Second, "the most time for one process")
	only := flag.String("only", "", "run only these `PARTS`: interfaces, twins, petsc, scale, cores, peers, abe, rerun")
	inputs := flag.String("inputs", "", "write the generated inputs to `DIR`, and keep them")
	flag.Parse()

	var err error
	b.vcgen, err = filepath.Abs(b.vcgen)
	check(err)
	if *inputs == "" {
		b.scratch, err = os.MkdirTemp("", "speed")
		defer os.RemoveAll(b.scratch)
	} else if b.scratch, err = filepath.Abs(*inputs); err == nil {
		err = os.MkdirAll(b.scratch, 0o777)
	}
	check(err)
	check(adoptOrphans())
	check(os.Setenv("VCGEN_CACHE", b.path("cache")))
	check(os.Setenv("WHY3CONFIG", b.path("why3.conf")))

	fmt.Printf("%d cores. Each cell is wall ms / CPU ms with solvers / peak MB of the largest process.\n", runtime.NumCPU())
	for _, part := range []struct {
		name string
		run  func()
	}{
		{"interfaces", b.interfaces}, {"twins", b.twins}, {"petsc", b.realPETSc}, {"scale", b.scale},
		{"cores", b.cores}, {"peers", b.peers}, {"abe", b.againstWP}, {"rerun", b.rerun},
	} {
		if *only == "" || slices.Contains(strings.Split(*only, ","), part.name) {
			part.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.scratch, name) }

// write saves an input in the scratch folder, and returns its path.
func (b *bench) write(name, text string) string {
	check(os.WriteFile(b.path(name), []byte(text), 0o666))
	return b.path(name)
}

// cached is a run of vcgen with the proof cache, and uncached one without.
func (b *bench) cached(dir string, args ...string) job {
	return job{dir, append([]string{b.vcgen}, args...)}
}

func (b *bench) uncached(dir string, args ...string) job {
	return b.cached(dir, append(slices.Clone(args), "--no-cache")...)
}

func heading(title string, columns ...string) {
	fmt.Printf("\n### %s\n\n", title)
	row(columns...)
	fmt.Println("| --- |" + strings.Repeat(" --: |", len(columns)-1))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func times(ratio float64) string { return fmt.Sprintf("%.1f×", ratio) }

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }
