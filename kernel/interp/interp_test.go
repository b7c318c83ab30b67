package interp_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel/interp"
	"vcgen/kernel/krn"
	"vcgen/kernel/term"
)

func load(t testing.TB) *interp.Program {
	t.Helper()
	text, err := os.ReadFile("testdata/programs.krn")
	require.NoError(t, err)
	prog, err := krn.Parse("programs.krn", string(text))
	require.NoError(t, err)
	return interp.New(prog)
}

func literals(ns ...int64) (ts []*term.Term) {
	for _, n := range ns {
		ts = append(ts, term.IntLit(n))
	}
	return ts
}

func TestCall(t *testing.T) {
	p := load(t)
	for _, row := range []struct {
		proc          string
		args, results []*term.Term
		err           string
	}{
		{"fibonacci", literals(15), literals(610), ""},
		{"fibonacci", literals(-1), nil, "does not meet the precondition"},
		{"squares", literals(3000), literals(8995500500), ""},
		{"mixes", literals(1, 3), nil, "assertion fails"},
		{"branches_on_mystery", nil, nil, "cannot evaluate a condition"},
		{"asserts_mystery", nil, nil, "cannot evaluate"},
		{"fibonacci", nil, nil, "takes 1 arguments"},
	} {
		results, err := p.Call(t.Context(), p.Proc(row.proc), row.args...)
		if assert.Equal(t, row.results, results, row.proc); row.err == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, row.err)
		}
	}
}

func TestAnEndlessRunIsCutShort(t *testing.T) {
	p := load(t)
	run := p.Run(t.Context(), p.Proc("endless"), interp.Options{Inputs: interp.NewValues(), Outcomes: interp.NewValues(), Steps: 1000})
	assert.ErrorContains(t, run.Err(), "too many steps")
	assert.Equal(t, term.True, run.Survives())
}

func TestViewsOfAByteAgree(t *testing.T) {
	p := load(t)
	ints, bytes, proc := interp.Input(p.Globals[0]), interp.Input(p.Globals[1]), p.Proc("reads_bytes")
	values := interp.NewValues()
	run := func() *interp.Run { return p.Run(t.Context(), proc, interp.Options{Inputs: values, Outcomes: values}) }
	values.Set(ints, literals(1, 0), term.IntLit(0x12fe34))
	assert.Equal(t, term.IntLit(-2), run().Exit.Eval(proc.Results[0]))
	values.Set(bytes, literals(1, 2), term.IntLit(0x12))
	require.NoError(t, run().Err())
	values.Set(bytes, literals(1, 2), term.IntLit(0x13))
	assert.ErrorContains(t, run().Err(), "precondition")
	values.Set(bytes, literals(1, 2), term.IntLit(0x12+256))
	assert.ErrorContains(t, run().Err(), "precondition")
}

// The formulas of one open run must say of each input what a run on that input does.
func TestOpenRunsAgreeWithFixedOnes(t *testing.T) {
	p := load(t)
	proc := p.Proc("mixes")
	open := p.Run(t.Context(), proc, interp.Options{Bound: 12})
	result, seen := open.Exit.Term(proc.Results[0]), map[bool]bool{}
	for x := range int64(6) {
		for y := range int64(6) {
			at := term.Replacer(func(u *term.Term) *term.Term {
				if u.Op == term.OpSelect {
					return term.Zero
				}
				return map[*term.Term]*term.Term{interp.Input(proc.Params[0]): term.IntLit(x), interp.Input(proc.Params[1]): term.IntLit(y)}[u]
			}, term.Rebuild)
			results, err := p.Call(t.Context(), proc, literals(x, y)...)
			seen[err == nil] = true
			require.Equal(t, term.False, at(open.Stopped()))
			if assert.Equal(t, term.BoolLit(err != nil), at(open.Fails()), "x=%d y=%d", x, y); err == nil {
				assert.Equal(t, results[0].String(), at(result).String(), "x=%d y=%d", x, y)
			}
		}
	}
	assert.Len(t, seen, 2)
}

func TestQuantifiersTakeTheirRangesFromTheirGuards(t *testing.T) {
	const program = "kernel 1; function within(int, int): bool { define lambda k: int, n: int :: 0 <= k && k < n; }\nproc p() { body { assert %s; } }"
	for formula, verdict := range map[string]string{
		"forall i: int, j: int :: 0 <= i && i < j && j < 5 ==> i < 4":                     "",
		"forall i: int, j: int :: 0 <= i && i < j && j < 5 ==> i < 3":                     "fails",
		"forall i: int :: 0 <= i ==> (forall j: int :: i < j && j < 5 ==> i + j < 7)":     "fails",
		"forall k: int :: within(k, 4) ==> k * k < 9":                                     "fails",
		"forall k: int :: k == 7 || (-3 <= k && k < 0) ==> k != -3":                       "fails",
		"forall k: int :: k < 0 || 3 < k || k * k <= 9":                                   "",
		"forall k: int :: 1 <= 3 * k && 3 * k <= 8 ==> k != 2":                            "fails",
		"forall k: int :: -8 <= 3 * k && 3 * k <= -1 ==> k != -2":                         "fails",
		"forall k: int :: (0 <= k && k < 2 ==> k < 2) && (5 <= k && k < 7 ==> k < 6)":     "fails",
		"forall b: bool, k: int :: 0 <= k && k < 2 ==> b || k == 0":                       "fails",
		"exists k: int :: 0 < k && k < 9 && k * k == 64":                                  "",
		"exists k: int :: 0 < k && k < 8 && k * k == 64":                                  "fails",
		"forall k: int :: 0 <= k ==> 0 <= k * k":                                          "cannot evaluate",
		"max_of(1, 3, lambda k: int :: k * (4 - k)) == product(1, 2, lambda k: int :: 2)": "",
		"min_of(1, 0, lambda k: int :: k) == 0":                                           "cannot evaluate",
	} {
		prog, err := krn.Parse("formula.krn", fmt.Sprintf(program, formula))
		require.NoError(t, err)
		if _, err = interp.New(prog).Call(t.Context(), prog.Procs[0]); verdict == "" {
			assert.NoError(t, err, formula)
		} else {
			assert.ErrorContains(t, err, verdict, formula)
		}
	}
}

func BenchmarkLoop(b *testing.B) {
	p := load(b)
	for b.Loop() {
		_, err := p.Call(b.Context(), p.Proc("squares"), term.IntLit(10_000))
		require.NoError(b, err)
	}
}
