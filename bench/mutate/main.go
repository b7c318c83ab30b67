// Command mutate changes one token at a time in the bodies of verified functions, and verifies them again.
//
//	mutate [-vcgen PATH] [-abe CHECKOUT] FOLDER...
//
// A mutant that is still verified must meet its contract. The reason for each is in
// survivors.tsv, and the command fails on a survivor that has none.
package main

import (
	"context"
	_ "embed"
	"errors"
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
)

//go:embed survivors.tsv
var survivors string

const runLimit = 2 * time.Minute

// The fates of a mutant, besides the verdicts.
const (
	invalid     = "not a program"
	broken      = "crash or hang"
	unexplained = "verified, unexplained"
)

type mutator struct {
	vcgen, timeout string
	every, offset  int
	seen           int
	functions      int
	fates          map[string]int
}

func main() {
	log.SetFlags(0)
	m := mutator{fates: map[string]int{}}
	flag.StringVar(&m.vcgen, "vcgen", "bin/vcgen", "the binary")
	flag.StringVar(&m.timeout, "timeout", "1", "the budget for one obligation")
	flag.IntVar(&m.every, "every", 1, "try only every `N`th mutant")
	flag.IntVar(&m.offset, "offset", 0, "with -every, try those whose number leaves this `remainder`")
	abe := flag.String("abe", "", `a checkout of "ACSL by Example"`)
	flag.Parse()
	if err := m.run(flag.Args(), *abe); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d verified functions\n", m.functions)
	for _, fate := range []string{invalid, "refuted", "unknown", "conditional", "vacuous", "unsupported", "verified", unexplained, broken} {
		fmt.Printf("%6d %s\n", m.fates[fate], fate)
	}
	if m.fates[unexplained]+m.fates[broken] > 0 {
		os.Exit(1)
	}
}

func (m *mutator) run(folders []string, abe string) (err error) {
	if m.vcgen, err = filepath.Abs(m.vcgen); err != nil {
		return err
	}
	all, err := cases.Read(folders...)
	if err != nil {
		return err
	}
	if abe != "" {
		more, err := cases.ACSLByExample(abe)
		if err != nil {
			return err
		}
		all = append(all, more...)
	}
	scratch, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for _, c := range slices.DeleteFunc(all, cases.Case.IsBadInput) {
		run, err := m.verify(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		for _, f := range run.Functions {
			if f.Verdict == report.Verified && !f.Lemma && slices.Contains(c.Args, f.File) {
				if err := m.mutate(c, f, scratch); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (m *mutator) verify(c cases.Case, flags ...string) (*report.Run, error) {
	ctx, cancel := context.WithTimeout(context.Background(), runLimit)
	defer cancel()
	return c.Run(ctx, m.vcgen, append(flags, "--timeout="+m.timeout, "--jobs=1")...)
}

// mutate tries the mutants of one function, each in a copy of its file.
func (m *mutator) mutate(c cases.Case, f report.Function, scratch string) error {
	data, err := os.ReadFile(filepath.Join(c.Folder, f.File))
	if err != nil {
		return err
	}
	text, copied := string(data), filepath.Join(scratch, filepath.Base(f.File))
	c.Args = append(slices.Clone(c.Args), "-I"+filepath.Dir(f.File))
	c.Args[slices.Index(c.Args, f.File)] = copied
	m.functions++
	for _, t := range body(tokenize(text), f.Place) {
		other := replacement(t.text)
		if other == "" {
			continue
		}
		if m.seen++; m.seen%m.every != m.offset {
			continue
		}
		if err := os.WriteFile(copied, []byte(text[:t.offset]+other+" "+text[t.offset+len(t.text):]), 0o600); err != nil {
			return err
		}
		key := fmt.Sprintf("%s\t%s\t%d:%d\t%s\t%s\t", c.Name, f.Name, t.line, t.col, t.text, other)
		fate := m.fate(c, f, key)
		if m.fates[fate]++; fate == unexplained || fate == broken {
			log.Printf("%s%s: %s", key, fate, strings.TrimSpace(strings.Split(text, "\n")[t.line-1]))
		}
	}
	return nil
}

func (m *mutator) fate(c cases.Case, original report.Function, key string) string {
	run, err := m.verify(c, "--function="+original.Name)
	if _, refused := errors.AsType[*cases.Refusal](err); refused {
		return invalid
	}
	if err != nil || run.ExitCode() == report.ExitFault {
		return broken
	}
	i := slices.IndexFunc(run.Functions, func(f report.Function) bool { return f.Name == original.Name && f.Line == original.Line })
	switch {
	case i < 0:
		return broken
	case run.Functions[i].Verdict == report.Verified && !strings.Contains(survivors, "\n"+key):
		return unexplained
	}
	return string(run.Functions[i].Verdict)
}
