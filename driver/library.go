package driver

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/translate/c"
	"vcgen/translate/petsc"
	"vcgen/verify/refute"
)

// Library is a build of PETSc, against which the routines of its own source are replayed.
type Library struct {
	// Prefix is the folder that holds its include and lib, as [Build] spells paths.
	Prefix string
}

// routineMacro is what a replay of a library routine calls: the public routine, or under --source the refuted one.
const routineMacro = "VC_ROUTINE"

// The library has no sanitizer in it, so only a crash or a hang stops it.
func librarySees(kind kernel.Kind) bool { return kind == kernel.KindCollective || kind == c.KindNull }

// indirectFaults show as a crash at a guard page, a changed filler, an error or a wrong result, but not surely.
var indirectFaults = []kernel.Kind{c.KindBounds, c.KindDivision, kernel.KindFrame, kernel.KindPrecondition}

// NewLibraryReplay is [NewReplay] for a routine of PETSc's own source.
func NewLibraryReplay(prog *kernel.Program, proc *kernel.Proc, example *refute.Counterexample, library Library) (*Replay, error) {
	s := newCStager(prog, proc, example)
	s.Dialect, s.Sees, s.callee = kernel.PETSc, librarySees, routineMacro
	r := &Replay{prog: prog, proc: proc, example: example, stage: &s.Stage, library: &library}
	err := s.build()
	if r.isAboutState() || example.Clause.Kind == kernel.KindCollective { // a rank that skips a call may only miss the rise
		s.watchStates()
	}
	return r, err
}

// MayShow reports whether a library is likely to show the failure, though a run does not see its kind.
func (r *Replay) MayShow() bool {
	return r.library != nil && slices.Contains(indirectFaults, r.example.Clause.Kind)
}

func (r *Replay) libraryPrelude(w *code.Writer) {
	w.Line("#ifndef %s", routineMacro)
	w.Line("#define %s %s", routineMacro, petsc.EntryOf(r.proc.Name).Public)
	w.Line("#endif")
}

// libraryRuns returns the options of each run of the program. The first that shows the fault is the last.
func (r *Replay) libraryRuns() (runs []string) {
	entry := petsc.EntryOf(r.proc.Name)
	if entry.Sequential || r.example.Ranks > 1 {
		runs = append(runs, "")
	}
	if entry.Parallel && r.example.Ranks == 1 {
		runs = append(runs, " -vc_mpi_types")
	}
	if r.example.Scope == nil {
		runs = append(runs, runs[0]+" -vc_guard_starts")
	}
	return runs
}

// libraryChecks keeps a refusal by the library from passing for a wrong result.
// After a fault in the body, it is how that fault shows, if the contract promises success.
func (r *Replay) libraryChecks(w *code.Writer) {
	w.Line("vc_check_fillers();")
	if len(r.proc.Results) != 1 {
		return
	}
	result := r.proc.Results[0]
	switch {
	case r.example.Scope == nil && slices.Contains(r.promises(), term.Eq(result, term.Zero)):
		w.Line("if (vc_refused(vc_result)) return vc_failures++, vc_end();")
	case r.example.Scope == nil || r.example.Last.Eval(result) == term.Zero:
		w.Line("if (vc_refused(vc_result)) return vc_end();")
	}
}

// isAboutState reports whether the broken clause says that a state counter must rise, which no output shows.
func (r *Replay) isAboutState() bool {
	return r.library != nil && strings.HasPrefix(r.example.Clause.Text, petsc.StateText)
}

// promises returns the conjuncts of the postconditions.
func (r *Replay) promises() (all []*term.Term) {
	if r.proc.Contract != nil {
		for _, clause := range r.proc.Contract.Ensures {
			if clause.Kind == kernel.KindPostcondition && clause.Mode != kernel.Admitted {
				all = append(all, term.Conjuncts(clause.Cond)...)
			}
		}
	}
	return all
}

// promisedResults returns checks for a run that broke down in the body, where the library may well go on:
// they test what the postconditions say of the outputs.
func (r *Replay) promisedResults() (lines []string) {
	state, ok := r.example.Last.(*interp.View)
	if !ok {
		return nil
	}
	for _, promise := range r.promises() {
		if slices.ContainsFunc(r.proc.Results, func(result *term.Term) bool { return term.Contains(promise, result) }) {
			continue
		}
		if checks, err := r.checksOf(state, promise); err == nil {
			lines = slices.Concat(lines, []string{"{"}, checks, []string{"}"})
		}
	}
	return lines
}

func (r *Replay) libraryCommands(stem string, build Build) []string {
	// The headers of the build come from pkg-config, since $PETSC_PREFIX may name another.
	build.Includes = slices.DeleteFunc(slices.Clone(build.Includes), func(dir string) bool { return filepath.Dir(dir) == filepath.Clean(r.library.Prefix) })
	var runs []string
	for _, options := range r.libraryRuns() {
		runs = append(runs, "ASAN_OPTIONS=detect_leaks=0 "+r.launcher()+"./"+stem+".exe"+options)
	}
	return []string{
		"# It calls " + petsc.EntryOf(r.proc.Name).Public + " in the PETSc under $PETSC_PREFIX.",
		"# With the argument --source it calls " + code.Comment(r.proc.Name) + " as compiled from the checkout, so that a fix can be tried without a new build.",
		`[ -n "${PETSC_PREFIX-}" ] || PETSC_PREFIX=` + code.ShellWords(r.library.Prefix),
		`prefix=$(cd -- "$PETSC_PREFIX" && pwd) || exit 125`,
		`export PATH="$prefix/bin:$PATH" PKG_CONFIG_PATH="$prefix/lib/pkgconfig" MPICH_CC="${CC:-cc}" OMPI_CC="${CC:-cc}"`,
		`if [ "${1-}" = --source ]; then`,
		"  set -- -O1 -fwhole-program " + code.ShellWords("-D"+routineMacro+"="+r.proc.Name, "-include", build.Home),
		"else",
		"  set --",
		"fi",
		fmt.Sprintf(`%s %s "$@" %s.c $(pkg-config --libs petsc) -lm -o %[3]s.exe || exit 125`, petscCompiler, compilerFlags(build), stem),
		petscLibraryPath,
		strings.Join(runs, " &&\n"),
	}
}
