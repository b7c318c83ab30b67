package verify

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/internal/safefile"
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/report"
	"vcgen/smtlib"
)

// IndexFile is the name of the list of [Script] entries that [Session.WriteSMT] leaves.
const IndexFile = "index.json"

// Script describes one SMT-LIB file, which is unsatisfiable only if its obligation holds.
type Script struct {
	Name     string `json:"script"`
	Function string `json:"function"`
	Kind     string `json:"kind"`
	report.Place
	Text string `json:"text,omitempty"`
	// Trivial says that the simplifier closed the obligation, so that the file only asserts false.
	Trivial bool `json:"trivial"`
}

// WriteSMT writes a self-contained SMT-LIB file for each obligation into dir, and an
// index of them. It removes the files of an earlier index that are no longer wanted.
func (s *Session) WriteSMT(ctx context.Context, dir string) ([]Script, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	stale := map[string]bool{}
	if text, err := os.ReadFile(filepath.Join(dir, IndexFile)); err == nil {
		var earlier []Script
		if err := json.Unmarshal(text, &earlier); err != nil {
			return nil, fmt.Errorf("%s is in the way: vcgen did not write it", filepath.Join(dir, IndexFile))
		}
		for _, script := range earlier {
			stale[script.Name] = filepath.Base(script.Name) == script.Name && filepath.Ext(script.Name) == ".smt2"
		}
	}
	stems := s.fileStems()
	lists, err := forChosen(ctx, s, func(sub *subject) ([]Script, error) { return s.writeScripts(ctx, sub, dir, stems[sub]) })
	if err != nil {
		return nil, err
	}
	scripts := append([]Script{}, slices.Concat(lists...)...)
	for _, script := range scripts {
		delete(stale, script.Name)
	}
	for name, ours := range stale {
		if !ours {
			continue
		}
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	index, err := json.MarshalIndent(scripts, "", "  ")
	if err != nil {
		return nil, err
	}
	return scripts, WriteError(safefile.Write(filepath.Join(dir, IndexFile), append(index, '\n')))
}

// WriteError makes a [Fault] of a full disk or a closed pipe. A wrong path is bad usage, and stays as it is.
func WriteError(err error) error {
	if err == nil || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return err
	}
	return &Fault{fmt.Errorf("the output is lost: %w", err)}
}

func (s *Session) writeScripts(ctx context.Context, sub *subject, dir, stem string) ([]Script, error) {
	a, err := s.begin(ctx, sub, sub.planFor(s.strategies))
	if err != nil {
		return nil, err
	}
	scripts := make([]Script, len(a.goals))
	numbers := map[string]int{}
	for i, g := range a.goals {
		kind := safeName(string(g.Kind))
		numbers[kind]++
		scripts[i] = Script{
			Name: fmt.Sprintf("%s.%s.%d.smt2", stem, kind, numbers[kind]), Function: sub.id,
			Kind: string(g.Kind), Place: report.Place(g.Pos), Text: g.Text,
		}
	}
	return scripts, s.workers.each(ctx, "smtlib", len(scripts), func(i int) error {
		queries := a.goals[i].queries(a.prover.Query)
		scripts[i].Trivial = len(queries) == 0
		return WriteError(safefile.Write(filepath.Join(dir, scripts[i].Name), a.script(a.goals[i], queries)))
	})
}

// queries returns one for each part of g that needs a solver.
func (g *goal) queries(queryOf func(lazy.Part) []*term.Term) [][]*term.Term {
	var queries [][]*term.Term
	for _, part := range g.Parts {
		if query := queryOf(part); query != nil {
			queries = append(queries, query)
		}
	}
	return queries
}

// script asks whether any of the queries of g can be satisfied.
func (a *attempt) script(g *goal, queries [][]*term.Term) []byte {
	comment := strings.TrimSpace(fmt.Sprintf("%s: %s: %s\n%s", g.Where(), a.id, g.Kind, g.Text))
	if len(queries) == 0 {
		return smtlib.Script(comment+"\nThe simplifier has closed this obligation.", []*term.Term{term.False}, smtlib.Options{})
	}
	// What all the queries share is asserted once.
	uses := map[*term.Term]int{}
	for i, query := range queries {
		for _, fact := range query {
			if uses[fact] == i {
				uses[fact]++
			}
		}
	}
	isShared := func(fact *term.Term) bool { return uses[fact] == len(queries) }
	assertions := slices.DeleteFunc(slices.Clone(queries[0]), func(fact *term.Term) bool { return !isShared(fact) })
	rests := make([]*term.Term, len(queries))
	for i, query := range queries {
		rests[i] = term.And(slices.DeleteFunc(slices.Clone(query), isShared)...)
	}
	if g.Kind == kernel.KindUnsupported {
		comment += "\nThe obligation is that this place is never reached."
	}
	return smtlib.Script(comment+"\nunsat proves it.", append(assertions, term.Or(rests...)), smtlib.Options{})
}

// fileStems gives each subject a name that is safe and distinct on every file system.
// It is the ID where that will do, and otherwise ends in a hash of the ID.
func (s *Session) fileStems() map[*subject]string {
	sharing := map[string]int{}
	for _, sub := range s.subjects {
		sharing[strings.ToLower(sub.id)]++
	}
	stems := map[*subject]string{}
	for _, sub := range s.subjects {
		if stems[sub] = safeName(sub.id); stems[sub] != sub.id || sharing[strings.ToLower(sub.id)] > 1 {
			hash := sha256.Sum256([]byte(sub.id))
			stems[sub] += fmt.Sprintf("-%x", hash[:6])
		}
	}
	return stems
}

func safeName(name string) string {
	const maxLength = 80
	safe := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
	return strings.TrimLeft(safe[:min(len(safe), maxLength)], ".-")
}
