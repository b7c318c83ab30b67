package c_test

import (
	"flag"
	"fmt"
	"math/big"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/internal/claims"
	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/translate/c"
)

var (
	randomCount = flag.Int("random.count", 60, "the number of random programs")
	randomFirst = flag.Int("random.first", 0, "the seed of the first")
)

const (
	randomBatch = 200
	fault       = "fault"
)

// nativeMain runs each call in a child, so that a sanitizer's abort ends only that one.
const nativeMain = `
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>
static void run(unsigned long (*f)(int, unsigned, long), int a, unsigned b, long c) {
  int status;
  if (fork() == 0) { dprintf(1, "%lu\n", f(a, b, c)); _exit(0); }
  wait(&status);
  if (status != 0) dprintf(1, "` + fault + `\n");
}
int main(void) {
`

// TestRandomPrograms runs programs under gcc's sanitizer and in the interpreter, which must agree on
// the result or on there being a fault. The verifier must then not contradict what was seen.
func TestRandomPrograms(t *testing.T) {
	tally, judge := map[string]int{}, claims.NewJudge(5*time.Second)
	for first := *randomFirst; first < *randomFirst+*randomCount; first += randomBatch {
		var programs []randomProgram
		text := randomPrelude
		for seed := first; seed < min(first+randomBatch, *randomFirst+*randomCount); seed++ {
			p := generate(seed)
			programs, text = append(programs, p), text+p.helpers+p.definition(p.name())
		}
		observed := runNatively(t, text, programs)
		program, err := c.Translate([]string{write(t, "random.c", text)}, c.Options{})
		require.NoError(t, err)
		require.NoError(t, program.Check())
		machine := interp.New(program)
		for i, p := range programs {
			interpreted, why := interpret(t, machine, p)
			assert.Equal(t, observed[i], interpreted, "%s\n%s%s%v", why, p.helpers, p.definition(p.name()), p.args)
			tally["programs"]++
			if observed[i] == fault {
				tally["programs with a fault"]++
			}
		}
		verifyClaims(t, judge, programs, observed)
	}
	t.Log(tally, judge)
	assert.Positive(t, judge.True[report.Verified])
}

func runNatively(t *testing.T, text string, programs []randomProgram) []string {
	text += nativeMain
	for _, p := range programs {
		text += fmt.Sprintf("  run(%s, %d, %d, (long)%dul);\n", p.name(), p.args[0], p.args[1], uint64(p.args[2]))
	}
	path := write(t, "native.c", text+"}\n")
	binary := filepath.Join(filepath.Dir(path), "native")
	output, err := exec.CommandContext(t.Context(), "gcc", "-w", "-fno-strict-aliasing", "-ffp-contract=off",
		"-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,bounds-strict,float-cast-overflow",
		"-fsanitize-undefined-trap-on-error", "-o", binary, path).CombinedOutput()
	require.NoError(t, err, "%s", output)
	output, err = exec.CommandContext(t.Context(), binary).Output()
	require.NoError(t, err)
	results := strings.Fields(string(output))
	require.Len(t, results, len(programs))
	return results
}

func interpret(t *testing.T, machine *interp.Program, p randomProgram) (result, why string) {
	proc, inputs := machine.Proc(p.name()), interp.NewValues()
	for i, param := range proc.Params {
		inputs.Set(interp.Input(param), nil, term.IntLit(p.args[i]))
	}
	loadStatics(inputs, machine.Program, proc, map[*kernel.Proc]bool{})
	run := machine.Run(t.Context(), proc, interp.Options{Inputs: inputs, Outcomes: interp.NewValues(), CheckCallees: true})
	if failure := run.Failed(); failure != nil {
		return fault, failure.Where() + ": " + failure.Text
	} else if err := run.Err(); err != nil {
		return "no result", err.Error()
	}
	return run.Exit.Eval(proc.Results[0]).Num.String(), ""
}

// loadStatics gives the inputs the sizes and constants that a procedure and its callees assume, as a loader would.
func loadStatics(inputs *interp.Values, program *kernel.Program, proc *kernel.Proc, done map[*kernel.Proc]bool) {
	if proc == nil || done[proc] {
		return
	}
	done[proc] = true
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		switch s := stmt.(type) {
		case *kernel.Assume:
			for _, fact := range term.Conjuncts(s.Cond) {
				if fact.Op == term.OpEq && fact.Args[0].Op == term.OpSelect {
					read := fact.Args[0].Args
					inputs.Set(interp.Input(read[0]), read[1:], fact.Args[1])
				}
			}
		case *kernel.Call:
			loadStatics(inputs, program, program.Proc(s.Callee), done)
			for _, target := range s.Targets {
				loadStatics(inputs, program, program.Proc(target.Callee), done)
			}
		}
	})
}

// claimsAbout returns two copies of a program: one with what it did as its contract, and one with something else.
// No contract holds of a program that has a fault, so that has only the second.
func claimsAbout(p randomProgram, observed string) string {
	claim := func(name, ensures string) string {
		return fmt.Sprintf("//@ requires a == %d && b == %d && c == %d; ensures %s;\n%s", p.args[0], p.args[1], p.args[2], ensures, p.definition(p.name()+name))
	}
	result, ok := new(big.Int).SetString(observed, 10)
	if !ok {
		return claim("wrong", `\true`)
	}
	return claim("right", `\result == `+observed) + claim("wrong", `\result == `+result.Xor(result, big.NewInt(1)).String())
}

func verifyClaims(t *testing.T, judge *claims.Judge, programs []randomProgram, observed []string) {
	text := randomPrelude
	var right, wrong []string
	for i, p := range programs {
		text, wrong = text+p.helpers+claimsAbout(p, observed[i]), append(wrong, p.name()+"wrong")
		if observed[i] != fault {
			right = append(right, p.name()+"right")
		}
	}
	program, err := c.Translate([]string{write(t, "claims.c", text)}, c.Options{})
	require.NoError(t, err)
	_, err = judge.Fails(t.Context(), program, wrong...)
	assert.NoError(t, err)
	verdicts, err := judge.Holds(t.Context(), program, right...)
	assert.NoError(t, err)
	t.Log("true claims left unknown:", verdicts[report.Unknown])
}
