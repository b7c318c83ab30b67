//go:build petsc

package conformance

import (
	"context"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/report"
	"vcgen/translate/c"
	"vcgen/translate/petsc"
	"vcgen/verify"
)

const (
	trialsEach = 60
	maxDraws   = 200_000
)

type routine struct {
	number int
	name   string
	types  []string
	proc   *kernel.Proc
}

var (
	prototypePattern = regexp.MustCompile(`(?m)^PetscErrorCode (\w+)\((.*)\);?$`)
	typePattern      = regexp.MustCompile(`^(?:const )?(\w+(?: \*+)?)`)
	public           = regexp.MustCompile(`^(Vec|Mat)[A-Za-z0-9]+$`)
	// These stand for macros, or take an index set.
	internal = regexp.MustCompile(`^Vec(CachedNorm|Assembled|IS)`)
	// These are tested through loans.c.
	lending = regexp.MustCompile(`(Get|Restore)(Array|Column$)|LockRead|Assembly|LocalMatrix`)
)

// offeredToPorts returns the text of the embedded headers. The other contracts are checked against PETSc's source.
func offeredToPorts(t *testing.T) (text string) {
	for _, name := range []string{"petscvec.h", "petscmat.h"} {
		header, err := fs.ReadFile(petsc.Profile().Headers, name)
		require.NoError(t, err)
		text += string(header)
	}
	return text
}

// routines returns the library's routines and those of loans.c, with their contracts as they are translated.
func routines(t *testing.T, dir string) []*routine {
	loans, err := os.ReadFile("testdata/loans.c")
	require.NoError(t, err)
	prototypes, offered := string(loans), offeredToPorts(t)
	for _, contract := range petsc.Contracts() {
		if strings.Contains(offered, contract.Name+"(") && public.MatchString(contract.Name) && !internal.MatchString(contract.Name) && !lending.MatchString(contract.Name) {
			prototypes += contract.Prototype + "\n"
		}
	}
	var all []*routine
	source := string(loans) + "void use(void) {\n"
	for _, match := range prototypePattern.FindAllStringSubmatch(prototypes, -1) {
		r := &routine{number: len(all), name: match[1]}
		for _, param := range strings.Split(match[2], ", ") {
			r.types = append(r.types, typePattern.FindStringSubmatch(param)[1])
		}
		source += r.name + "(0" + strings.Repeat(", 0", len(r.types)-1) + ");\n"
		all = append(all, r)
	}
	path := filepath.Join(dir, "use.c")
	require.NoError(t, os.WriteFile(path, []byte(source+"}\n"), 0o600))
	prog, err := c.Translate([]string{path}, c.Options{Profiles: []*c.Profile{petsc.Profile()}})
	require.NoError(t, err)
	for _, r := range all {
		r.proc = prog.Procs[slices.IndexFunc(prog.Procs, func(proc *kernel.Proc) bool { return proc.Name == r.name })]
		require.NotNil(t, r.proc.Contract, r.name)
	}
	return all
}

func run(t *testing.T, program string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	require.NoError(t, err, "%s\n%s", program, output[:min(len(output), 2000)])
	return string(output)
}

func install(t *testing.T) string {
	dir := os.Getenv("PETSC_DIR")
	require.NotEmpty(t, dir, "PETSC_DIR must name an install of PETSc with real scalars and MPI")
	return dir
}

// compile builds a program in dir, where it also looks for headers.
func compile(t *testing.T, source, dir string) string {
	program, lib := filepath.Join(dir, "program"), filepath.Join(install(t), "lib")
	run(t, "cc", source, "-o", program, "-I", dir, "-I", filepath.Join(install(t), "include"), "-L", lib, "-Wl,-rpath,"+lib, "-lpetsc", "-lmpi")
	return program
}

func launch(t *testing.T, ranks int, command ...string) string {
	return run(t, filepath.Join(install(t), "bin", "mpiexec"), append([]string{"-n", strconv.Itoa(ranks)}, command...)...)
}

// build compiles the driver, with a case for each routine.
func build(t *testing.T, dir string, all []*routine) string {
	dispatch := "static PetscErrorCode Dispatch(int routine, Argument *a) {\n  switch (routine) {\n"
	for _, r := range all {
		var args []string
		for i, typ := range r.types {
			member := "number"
			if typ == "Vec" || typ == "Mat" || strings.HasSuffix(typ, "*") {
				member = "pointer"
			}
			args = append(args, fmt.Sprintf("a[%d].%s", i, member))
		}
		dispatch += fmt.Sprintf("  case %d: return %s(%s);\n", r.number, r.name, strings.Join(args, ", "))
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "dispatch.c"), []byte(dispatch+"  }\n  return 1;\n}\n"), 0o600))
	return compile(t, "testdata/driver.c", dir)
}

func (t *trial) admitted() bool {
	for rank := range t.ranks {
		s := t.entry(rank)
		for _, clause := range t.proc.Contract.Requires {
			if !(reading{before: s, after: s}).holds(clause.Cond) {
				return false
			}
		}
	}
	return true
}

var columnReduction = regexp.MustCompile(`^MatGetColumn(Reductions|Norms|Sums|Means)`)

// meetsKnownFault reports whether the library is known to break the manual's promise.
func (t *trial) meetsKnownFault() bool {
	padded := slices.ContainsFunc(t.objects, func(o object) bool { return o.padding > 0 })
	if t.name == "MatShift" && t.ranks > 1 && !t.objects[0].dense {
		return !slices.Equal(t.objects[0].rows, t.objects[0].columns) // it may crash
	}
	return padded && (columnReduction.MatchString(t.name) || (t.ranks > 1 && (t.name == "MatGetDiagonal" || t.name == "MatGetTrace")))
}

func draw(r *routine, ranks int) []*trial {
	random := rand.New(rand.NewPCG(uint64(r.number), uint64(ranks)))
	var trials []*trial
	for draws := 0; draws < maxDraws && len(trials) < trialsEach; draws++ {
		if drawn := newTrial(random, r, ranks); drawn.admitted() && !drawn.meetsKnownFault() {
			trials = append(trials, drawn)
		}
	}
	return trials
}

// execute runs trials, and returns the line that each rank wrote for each.
func execute(t *testing.T, driver string, trials []*trial) [][]numbers {
	ranks, path := trials[0].ranks, filepath.Join(t.TempDir(), "trials")
	text := strconv.Itoa(len(trials)) + "\n"
	for _, each := range trials {
		text += each.String()
	}
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	launch(t, ranks, driver, path, path)
	lines := make([][]numbers, len(trials))
	for rank := range ranks {
		output, err := os.ReadFile(path + "." + strconv.Itoa(rank))
		require.NoError(t, err)
		for i, line := range strings.Split(strings.TrimSpace(string(output)), "\n") {
			lines[i] = append(lines[i], strings.Fields(line))
		}
	}
	return lines
}

func check(t *testing.T, each *trial, lines []numbers) {
	observed := fmt.Sprint(lines)
	for rank, exit := range each.exits(lines) {
		r := reading{before: each.entry(rank), after: exit}
		about := fmt.Sprintf("on rank %d with objects %+v and arguments %v, which gave %s", rank, each.objects, each.arguments, observed)
		for _, clause := range each.proc.Contract.Ensures {
			require.True(t, r.holds(clause.Cond), "%s is false %s", clause.Text, about)
		}
		cell, outside := r.outsideFrame(each.proc.Contract.Frame)
		require.False(t, outside, "%v is changed %s", cell, about)
	}
}

func TestContractsHoldOfTheLibrary(t *testing.T) {
	dir := t.TempDir()
	all := routines(t, dir)
	driver, calls := build(t, dir, all), 0
	for _, r := range all {
		for ranks := 1; ranks <= 2; ranks++ {
			t.Run(fmt.Sprintf("%s/%d", r.name, ranks), func(t *testing.T) {
				trials := draw(r, ranks)
				if ranks > 1 && len(trials) == 0 && strings.Contains(r.name, "GetValue") {
					return // no row belongs to both ranks
				}
				require.Len(t, trials, trialsEach, "too few random inputs meet the precondition")
				for i, lines := range execute(t, driver, trials) {
					check(t, trials[i], lines)
				}
				calls += len(trials)
			})
		}
	}
	t.Logf("%d routines, %d calls", len(all), calls)
}

func TestLoansAreVerified(t *testing.T) {
	result, err := verify.Files(t.Context(), []string{"testdata/loans.c"}, verify.Options{NoCache: true})
	require.NoError(t, err)
	for _, f := range result.Functions {
		assert.Equal(t, report.Verified, f.Verdict, f.Name)
	}
}
