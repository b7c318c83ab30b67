package driver

import (
	"fmt"
	"strings"

	"vcgen/driver/internal/code"
	"vcgen/kernel"
)

// A C replay includes the procedure's file, so that it can reach what is static there. That
// file's own main, if it has one, is renamed.
const renamedMain = "main_of_the_source"

// headers returns the files that a replay needs beside it. The last one includes the others.
func (r *Replay) headers() []string {
	switch {
	case r.library != nil:
		return []string{"replay.h", "replay_petsc.h", "replay_library.h"}
	case r.stage.Dialect == kernel.PETSc:
		return []string{"replay.h", "replay_petsc.h"}
	case r.stage.Dialect == kernel.PlainC:
		return []string{"replay.h"}
	}
	return nil
}

func (r *Replay) cPrelude(w *code.Writer) {
	headers := r.headers()
	w.Lines([]string{`#include "` + headers[len(headers)-1] + `"`, ""})
	if r.stage.Helpers != "" {
		w.Lines([]string{r.stage.Helpers, ""})
	}
}

func (r *Replay) cMain(w *code.Writer, checks []string) {
	r.cPrelude(w)
	w.Block("int main(void)", func() {
		w.Lines(r.stage.Setup)
		w.Line("")
		w.Lines(r.stage.Call)
		w.Line("")
		w.Lines(checks)
		w.Line("return vc_verdict();")
	})
}

func compilerFlags(build Build) string {
	var flags []string
	for _, dir := range build.Includes {
		flags = append(flags, "-I"+dir)
	}
	for _, define := range build.Defines {
		flags = append(flags, "-D"+define)
	}
	return code.ShellWords(append(flags, "-Dmain="+renamedMain)...)
}

// cCommands drops the functions that the replay does not reach, so that what only they call need not be defined.
func cCommands(stem string, build Build) []string {
	return []string{
		"compile() {",
		"  ${CC:-cc} -g -w -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all \\",
		"    -ffunction-sections -fdata-sections " + compilerFlags(build) + ` "$@"`,
		"}",
		fmt.Sprintf("compile -include %s -c %s.c -o %[2]s.o &&", code.ShellWords(build.Home), stem),
		fmt.Sprintf("compile %s -Wl,--gc-sections -lm -o %s.exe || exit 125", code.ShellWords(append([]string{stem + ".o"}, build.Others...)...), stem),
		"ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=1 ./" + stem + ".exe",
	}
}

func (r *Replay) petscMain(w *code.Writer, checks []string, build Build) {
	rank, _ := r.example.Entry.Eval(kernel.Rank).Int64()
	if r.library != nil {
		r.libraryPrelude(w)
	}
	r.cPrelude(w)
	if build.ComplexScalars {
		w.Lines([]string{"#if !defined(PETSC_USE_COMPLEX)", "#error This replay needs a PETSc with complex scalars.", "#endif", ""})
	}
	w.Block("int main(int argc, char **argv)", func() {
		w.Line("vc_begin(&argc, &argv, %d);", r.example.Ranks)
		w.Lines(r.stage.Setup)
		w.Lines([]string{"vc_ready();", ""})
		if w.Lines(r.stage.Call[:1]); r.library != nil {
			r.libraryChecks(w)
		}
		w.Lines(r.stage.Call[1:])
		w.Line("")
		if len(checks) > 0 {
			w.Block(fmt.Sprintf("if (vc_rank == %d)", rank), func() { w.Lines(checks) })
		}
		w.Line("return vc_end();")
	})
}

const (
	petscCompiler    = "${MPICC:-mpicc} -g -w -fsanitize=address,undefined -fno-sanitize-recover=all $(pkg-config --cflags petsc)"
	petscLibraryPath = `export LD_LIBRARY_PATH="$(pkg-config --variable=libdir petsc)${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"`
)

// launcher returns what goes before a program to run it on the counterexample's ranks.
func (r *Replay) launcher() string {
	if r.example.Ranks == 1 {
		return ""
	}
	return fmt.Sprintf("${MPIEXEC:-mpiexec} -n %d ", r.example.Ranks)
}

func (r *Replay) petscCommands(stem string, build Build) []string {
	compile := petscCompiler + " " + compilerFlags(build)
	return []string{
		"# With the argument --library it calls PETSc's own " + code.Comment(r.proc.Name) + ", and leaves the source files out.",
		`compile() { ` + compile + ` "$@"; }`,
		`if [ "${1-}" = --library ]; then`,
		fmt.Sprintf("  compile -c %s.c -o %[1]s.o && set --", stem),
		"else",
		fmt.Sprintf("  compile -include %s -c %s.c -o %[2]s.o && set -- %s", code.ShellWords(build.Home), stem, code.ShellWords(build.Others...)),
		"fi &&",
		fmt.Sprintf(`compile %s.o "$@" $(pkg-config --libs petsc) -lm -o %[1]s.exe || exit 125`, stem),
		petscLibraryPath,
		"ASAN_OPTIONS=detect_leaks=0 " + r.launcher() + "./" + stem + ".exe",
	}
}

func (r *Replay) csharpMain(w *code.Writer, checks []string) {
	w.Lines([]string{"using System;",
		"using vc_bool = System.Boolean;", "using vc_wide = System.Numerics.BigInteger;", "using vc_real = System.Double;",
		"using vc_float = System.Single;", "using vc_double = System.Double;", "",
	})
	w.Block("static class Replay", func() {
		w.Block("static int Main()", func() {
			w.Lines(r.stage.Setup)
			w.Line("")
			w.Line("System.Exception thrown = null;")
			w.Block("try", func() { w.Lines(r.stage.Call) })
			w.Block("catch (System.Exception caught)", func() {
				w.Line("thrown = caught;")
				w.Line(`System.Console.WriteLine("it throws " + thrown.GetType().Name);`)
			})
			w.Line("")
			if w.Lines(checks); r.example.Scope == nil {
				w.Line(`vc_expect(thrown == null, "no exception escapes");`)
			}
			w.Line("return vc_verdict();")
		})
		w.Line("")
		w.Lines(strings.Split(strings.TrimSpace(runtimeFile("replay.cs")+"\n"+r.stage.Helpers), "\n"))
	})
}

func csharpCommands(stem string, build Build) []string {
	arguments := []string{"-warn:0", "-main:Replay", "-r:System.Numerics", "-out:" + stem + ".exe"}
	for _, define := range build.Defines {
		arguments = append(arguments, "-d:"+define)
	}
	arguments = append(append(arguments, stem+".cs", build.Home), build.Others...)
	return []string{"${CSC:-mcs} " + code.ShellWords(arguments...) + " || exit 125", "${MONO:-mono} " + stem + ".exe"}
}

// ExitNotBuilt is the exit status of a replay's script if the program does not build, or fails before the call.
const ExitNotBuilt = 125
