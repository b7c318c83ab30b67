package driver

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/verify/refute"
)

//go:embed runtime
var runtime embed.FS

func runtimeFile(name string) string {
	text, _ := runtime.ReadFile("runtime/" + name) // the names are constants
	return string(text)
}

// Build says what a generated program is compiled with. Its paths are absolute, or relative to the program's directory.
type Build struct {
	// Home is the file that defines the procedure, and Others are the run's other source files in its language.
	Home   string
	Others []string
	// Includes and Defines are the operands of -I and -D.
	Includes, Defines []string
	// ComplexScalars says that PetscScalar is complex.
	ComplexScalars bool
}

// Replay is a counterexample that is being made into a program.
type Replay struct {
	prog    *kernel.Program
	proc    *kernel.Proc
	example *refute.Counterexample
	stage   *kernel.Stage
	library *Library // nil for the user's own code
}

// NewReplay prepares the replay of a counterexample. An error here or in [Replay.Files] says
// why the failure cannot be shown natively, in words that follow "no replay:".
func NewReplay(prog *kernel.Program, proc *kernel.Proc, example *refute.Counterexample) (*Replay, error) {
	r := &Replay{prog: prog, proc: proc, example: example}
	var err error
	switch stager, ok := proc.Presenter.(kernel.Stager); {
	case ok:
		r.stage, err = stager.Stage(example.Entry, example.Last)
	case proc.Presenter != nil && !strings.HasSuffix(proc.File, ".cs"):
		s := newCStager(prog, proc, example)
		r.stage, err = &s.Stage, s.build()
	default:
		err = errors.New("its language has no compiler")
	}
	return r, err
}

// Sees reports whether a native run shows that an obligation of a kind breaks in a body.
func (r *Replay) Sees(kind kernel.Kind) bool { return r.stage.Sees(kind) }

// Shows reports whether a native run shows this counterexample's own failure. If not, a search
// that is given [Replay.Sees] may find another.
func (r *Replay) Shows() bool { return r.example.Scope != nil || r.Sees(r.example.Clause.Kind) }

// Files returns a shell script that builds and runs the program, then the program, and then the headers that it needs.
func (r *Replay) Files(stem string, build Build) ([]File, error) {
	if !r.Shows() && !r.MayShow() {
		return nil, fmt.Errorf("a native run does not show a fault of the kind %q", r.example.Clause.Kind)
	}
	checks, err := r.checks()
	if err != nil {
		return nil, err
	}
	var w code.Writer
	r.heading(&w, stem)
	name, commands := stem+".c", cCommands
	switch r.stage.Dialect {
	case kernel.CSharp:
		name, commands = stem+".cs", csharpCommands
		r.csharpMain(&w, checks)
	case kernel.PETSc:
		if commands = r.petscCommands; r.library != nil {
			commands = r.libraryCommands
		}
		r.petscMain(&w, checks, build)
	default:
		r.cMain(&w, checks)
	}
	script := append([]string{
		"#!/bin/sh", "# Builds and runs " + name + ". The exit status is 125 if that does not build.", `cd -- "$(dirname -- "$0")" || exit 125`,
	}, commands(stem, build)...)
	files := []File{{Name: stem + ".sh", Text: strings.Join(script, "\n") + "\n"}, {Name: name, Text: w.String()}}
	for _, header := range r.headers() {
		files = append(files, File{Name: header, Text: runtimeFile(header)})
	}
	return files, nil
}

func (r *Replay) heading(w *code.Writer, stem string) {
	example := r.example
	w.Line("// Replays a counterexample to %s, which vcgen found.", code.Comment(r.proc.Name))
	w.Line("//   %s", code.Comment(fmt.Sprintf("%s: %s: %s", example.Clause.Where(), example.Clause.Kind, example.Clause.Text)))
	for _, remark := range append(slices.Clone(example.Scene.Facts), example.Explanation) {
		if remark != "" {
			w.Line("//   %s", code.Comment(remark))
		}
	}
	w.Line("// To build and run it: sh %s.sh", stem)
	w.Line("// The exit status is 0 only if the fault does not show.")
	w.Line("")
}

// maxChecks limits the conjuncts of a clause that are checked. Those that fail come first.
const maxChecks = 32

// checks returns the statements that print the places which the broken clause reads, and test it.
// There are none for a fault in the body.
func (r *Replay) checks() ([]string, error) {
	switch {
	case r.isAboutState():
		return nil, nil
	case r.example.Scope == nil && r.library != nil:
		return r.promisedResults(), nil
	case r.example.Scope == nil:
		return nil, nil
	}
	lines, err := r.checksOf(r.example.Scope, r.example.Clause.Cond)
	if errors.Is(err, errUnreadable) && r.MayShow() {
		return nil, nil
	}
	return lines, err
}

var errUnreadable = errors.New("the clause speaks of nothing that a program can read")

func (r *Replay) checksOf(scope *interp.View, cond *term.Term) ([]string, error) {
	seen := scope.Observe(cond, func(place *term.Term) bool { return r.stage.Read(place) != "" })
	if seen == nil || seen.Formula.IsLiteral() {
		return nil, errUnreadable
	}
	parts := term.Conjuncts(seen.Formula)
	if len(parts) > maxChecks {
		holds := func(part *term.Term) int {
			return term.Substitute(part, seen.Values, term.Rebuild).Num.Sign()
		}
		slices.SortStableFunc(parts, func(a, b *term.Term) int { return holds(a) - holds(b) })
		parts = parts[:maxChecks]
	}
	program := &printer{dialect: r.stage.Dialect, leaves: map[*term.Term]string{}}
	prose := &printer{forReader: true, leaves: map[*term.Term]string{}}
	var lines []string
	declare := term.Walker(func(t *term.Term) bool {
		symbol := t
		if t.Op == term.OpWrap { // an unsigned cell, which the kernel holds signed
			symbol = t.Args[0]
		}
		place := seen.Places[symbol]
		if place == nil {
			return true
		}
		read := &printer{dialect: r.stage.Dialect, leaves: map[*term.Term]string{symbol: "(vc_" + nativeType(t.Sort) + ")(" + r.stage.Read(place) + ")"}}
		variable, name := "observed"+strconv.Itoa(len(program.leaves)+1), cmp.Or(r.proc.Presenter.Name(r.example.Last, place), r.stage.Read(place))
		if place == kernel.E {
			name = "thrown"
		}
		program.leaves[t], prose.leaves[t] = variable, name
		lines = append(lines, fmt.Sprintf("vc_%s %s = %s;", nativeType(t.Sort), variable, read.whole(t)),
			fmt.Sprintf("vc_show_%s(%s, %s);", nativeType(t.Sort), code.Quoted(name), variable))
		return false
	})
	for _, part := range parts {
		part = term.Implies(term.And(seen.Given...), part) // mended code may give another index
		declare(part)
		lines = append(lines, fmt.Sprintf("vc_expect(%s, %s);", program.whole(part), code.Quoted(prose.whole(part))))
	}
	return lines, cmp.Or(program.err, prose.err)
}

func nativeType(sort *term.Sort) string {
	switch sort.Kind {
	case term.KindBool:
		return "bool"
	case term.KindReal:
		return "real"
	case term.KindFloat:
		return floatType(sort)
	}
	return "wide"
}
