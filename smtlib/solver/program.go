package solver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Family is a dialect of solver.
type Family string

// The solvers that the pool can drive.
const (
	Z3   Family = "z3"
	CVC5 Family = "cvc5"
)

// cvc5Unit is about how many of Z3's resource units take as long as one of cvc5's.
const cvc5Unit = 10

// ErrMissing means that a solver is not installed.
var ErrMissing = errors.New("no SMT solver")

// program is an installed solver.
type program struct {
	family Family
	path   string
	// identity changes when the file is replaced.
	identity string
}

func find(name string) (*program, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("%w: cannot run %q; install Z3 or cvc5 (apt-get install z3 cvc5, or brew install z3), or give its path with --solver", ErrMissing, name)
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMissing, err)
	}
	found := &program{family: Z3, path: path, identity: fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())}
	label := strings.ToLower(filepath.Base(path))
	if !strings.Contains(label, string(Z3)) && !strings.Contains(label, string(CVC5)) {
		label = found.version()
	}
	if strings.Contains(label, string(CVC5)) {
		found.family = CVC5
	}
	return found, nil
}

// version returns the first line that the program prints about itself, or "".
func (p *program) version() string {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	child, err := start(p, []string{"--version"}, defaultMemoryMB)
	if err != nil {
		return ""
	}
	defer child.kill()
	defer context.AfterFunc(ctx, child.kill)()
	_ = child.in.Close()
	line, _ := child.replies.ReadSlice('\n') // a partial line is the best there is
	return strings.TrimSpace(strings.TrimPrefix(string(line), "This is "))
}

// arguments holds the tuning that a process cannot change once it has started.
func (p *program) arguments(t Tuning, memoryMB int) []string {
	if p.family == Z3 {
		args := []string{"-in", "-smt2", "-memory:" + strconv.Itoa(memoryMB), "unsat_core=" + strconv.FormatBool(t.Cores || !t.Fresh)}
		if usesSimplex(t) {
			args = append(args, "smt.arith.solver=2")
		}
		return args
	}
	args := []string{"--lang=smt2", "--produce-models", "--incremental"}
	if t.Cores {
		args = append(args, "--produce-unsat-cores")
	}
	if t.Seed != 0 {
		args = append(args, "--seed="+strconv.Itoa(t.Seed))
	}
	if t.Quantifiers == Exhaustive {
		args = append(args, "--full-saturate-quant")
	}
	return args
}

// usesSimplex reports whether Z3 starts with its older arithmetic solver, which
// takes half the time on linear queries and is the weaker one on others.
func usesSimplex(t Tuning) bool { return t.Abstract || !t.Fresh }

// greeting is what a new process is told first.
func (p *program) greeting() string {
	if p.family == Z3 {
		return ""
	}
	return "(set-logic ALL)\n"
}

// settings returns the commands that tune a running process.
func (p *program) settings(t Tuning) string {
	if p.family == CVC5 {
		return fmt.Sprintf("(set-option :tlimit-per %d)\n(set-option :reproducible-resource-limit %d)\n",
			t.Timeout.Milliseconds(), (t.Budget+cvc5Unit-1)/cvc5Unit)
	}
	return fmt.Sprintf("(set-option :timeout %d)\n(set-option :smt.mbqi %t)\n(set-option :smt.random_seed %d)\n",
		t.Timeout.Milliseconds(), t.Quantifiers != Matching, t.Seed)
}

// check returns the commands that ask for an answer.
func (p *program) check(t Tuning, nonlinear bool) string {
	command := "(check-sat)\n"
	if p.family == CVC5 {
		return command
	}
	if nonlinear && (usesSimplex(t) || t.Hasty) {
		t.Tactic = "(using-params " + cmp.Or(t.Tactic, "smt") + " :arith.solver 6 :arith.nl.nra " + strconv.FormatBool(!t.Hasty) + ")"
	}
	if t.Tactic != "" {
		command = "(check-sat-using " + t.Tactic + ")\n"
	}
	if t.Budget == 0 {
		return command
	}
	// A limit that stayed in force would cancel later pushes.
	return "(set-option :rlimit " + strconv.Itoa(t.Budget) + ")\n" + command + "(set-option :rlimit 0)\n"
}
