package smtlib_test

import (
	"math"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

var (
	octet   = term.MachineInt(8, false)
	i, j, k = term.Sym("div", term.Int), term.Sym("é |\n", term.Int), term.Sym("select", term.Int)
	r, s    = term.Sym("r", term.Real), term.Sym("abs", term.Real)
	f       = term.Sym("f", term.Float64)
	b       = term.Sym("b", term.Bool)
	m, n    = term.Sym("m", term.MapOf(octet, term.Int)), term.Sym("n", term.MapOf(octet, term.Int))
	anyMap  = term.Sym("any", term.MapOf(octet, term.Int))
	lit     = term.IntLit
)

func vars(ts ...*term.Term) []*term.Term { return ts }

func forall(v, body *term.Term) *term.Term { return term.Forall(vars(v), body) }

func fn(args ...*term.Term) *term.Term { return term.Apply("fn", term.Int, args...) }

func sum(hi, body *term.Term) *term.Term {
	return term.Make(term.OpSum, term.Zero, hi, term.Lambda(vars(k), body))
}

// firstCell defines fn on maps of octets.
var firstCell = forall(anyMap, term.Eq(fn(anyMap), term.Select(anyMap, term.Zero)))

// files holds formulas with the logic of their script, and whether they are valid.
var files = []struct {
	name, logic string
	valid       bool
	claim       *term.Term
}{
	{"bool", "QF_UF", true, term.Or(b, term.Not(b))},
	{"linear", "QF_LIA", true, term.Lt(term.Mul(lit(-3), i), term.Add(term.Mul(i, lit(-3)), term.One))},
	{"range", "QF_LIA", true, term.Le(term.Sym("o", octet), lit(255))},
	{"range is tight", "QF_LIA", false, term.Lt(term.Sym("o", octet), lit(255))},
	{"state variable", "QF_LIA", false, term.Eq(term.State("div", term.Int), i)},
	{"mod", "QF_NIA", true, term.Le(term.Zero, term.Mod(i, lit(-3)))},
	{"rem is signed", "QF_NIA", false, term.Le(term.Zero, term.Make(term.OpRem, i, lit(3)))},
	{"quot by zero is not div", "QF_UFNIA", false, term.Eq(term.Make(term.OpQuot, term.One, term.Zero), term.Div(term.One, term.Zero))},
	{"real", "QF_LRA", true, term.Eq(term.Make(term.OpOver, term.Add(r, r), term.Number(term.Real, term.N(-2))), term.Neg(r))},
	{"square", "QF_NRA", true, term.Le(term.Default(term.Real), term.Mul(s, s))},
	{"floor", "QF_LIRA", true, term.Le(term.Make(term.OpToReal, term.Make(term.OpFloor, r)), r)},
	{"mixed", "AUFLIRA", false, term.Le(term.Make(term.OpToReal, fn(i)), r)},
	{"mixed product", "QF_NIRA", false, term.Le(term.Mul(r, term.Make(term.OpToReal, i)), s)},
	{"NaN", "QF_FP", false, term.Make(term.OpFEq, f, f)},
	{"float of int", "ALL", true, term.Not(term.Make(term.OpIsNaN, term.Convert(term.OpToFloat, term.Float64, term.Make(term.OpToReal, i))))},
	{"cell", "QF_UFLIA", true, term.Le(term.Select(m, i), lit(255))},
	{"cell under a store", "QF_UFLIA", true, term.Le(term.Select(term.Store(m, vars(i), term.One), j), lit(255))},
	{"store out of range", "QF_UFLIA", false, term.Le(term.Select(term.Store(m, vars(i), lit(256)), j), lit(255))},
	{"patch", "QF_UFLIA", true, term.Eq(term.Select(term.Make(term.OpPatch, m, term.Lambda(vars(k), term.Le(k, i)), term.Ite(b, n, n)), i), term.Select(n, i))},
	{"equal stores", "QF_UFLIA", true, term.Implies(term.Eq(i, j), term.Eq(fn(term.Store(m, vars(i), k)), fn(term.Store(m, vars(j), k))))},
	{"other stores", "QF_UFLIA", false, term.Eq(fn(term.Store(m, vars(i), k)), fn(term.Store(n, vars(i), k)))},
	{"equal sums", "QF_UFLIA", true, term.Implies(term.Eq(i, j), term.Eq(sum(i, term.Select(m, term.Add(k, i))), sum(j, term.Select(m, term.Add(k, j)))))},
	{"other sums", "QF_UFLIA", false, term.Eq(sum(i, term.Select(m, term.Add(k, i))), sum(i, term.Select(m, term.Add(k, j))))},
	{"all cells", "UFLIA", true, forall(k, term.Le(term.Select(m, term.Add(i, k)), lit(255)))},
	{"all results", "UFLIA", true, forall(k, term.Le(term.Apply("g", octet, k), lit(255)))},
	{"shifted index", "UFLIA", true, term.Implies(forall(k, term.Eq(term.Select(m, term.Sub(i, k)), term.Select(n, k))), term.Eq(term.Select(m, i), term.Select(n, term.Zero)))},
	{"lets", "LIA", true, forall(k, term.Exists(vars(j), term.And(term.Lt(term.Add(k, i), j), term.Ne(term.Add(k, i), j))))},
	{"lemma on a store", "UFLIA", true, term.Implies(firstCell, term.Eq(fn(term.Store(m, vars(term.Zero), lit(7))), lit(7)))},
	{"lemma on a lambda", "UFLIA", true, term.Implies(firstCell, term.Eq(fn(term.Lambda(vars(k), term.Select(n, term.Add(k, i)))), term.Select(n, i)))},
	{"shift", "QF_UFLIA", true, term.Implies(term.Between(term.Zero, i, lit(7)), term.Le(term.Make(term.OpPow2, i), lit(128)))},
	{"or", "QF_UFNIA", true, term.Le(term.Make(term.OpBitOr, term.Select(m, i), term.Select(m, j)), lit(255))},
}

func answer(t *testing.T, script []byte, command ...string) string {
	t.Helper()
	run := exec.CommandContext(t.Context(), command[0], command[1:]...)
	run.Stdin = strings.NewReader(string(script))
	out, err := run.CombinedOutput()
	require.NoError(t, err, "%s\n%s", out, script)
	return strings.TrimSpace(string(out))
}

func TestBothSolversReadFilesAlike(t *testing.T) {
	for _, file := range files {
		t.Run(file.name, func(t *testing.T) {
			script := smtlib.Script("a.c:1\n(exit) é", vars(term.Not(file.claim)), smtlib.Options{})
			require.Contains(t, string(script), "(set-logic "+file.logic+")")
			want := map[bool]string{true: "unsat", false: "sat"}[file.valid]
			require.Equal(t, want, answer(t, script, "z3", "-in", "-T:20"), "%s", script)
			require.Equal(t, want, answer(t, script, "cvc5", "--lang=smt2", "--strict-parsing", "--tlimit=20000"), "%s", script)
		})
	}
}

func TestLemmaSkipsMapsOutOfRange(t *testing.T) {
	pool := solver.NewPool(solver.Config{Solver: "z3"})
	defer pool.Close()
	bounded := forall(anyMap, term.Le(fn(anyMap), lit(255)))
	result, err := pool.Check(t.Context(), vars(firstCell, bounded, term.Eq(i, fn(term.Store(m, vars(term.Zero), lit(256))))),
		solver.Tuning{Quantifiers: solver.Matching})
	require.NoError(t, err)
	require.NotEqual(t, solver.Unsat, result.Status)
}

func TestLaterLemmaReachesEarlierMaps(t *testing.T) {
	pool := solver.NewPool(solver.Config{Solver: "z3"})
	defer pool.Close()
	session := pool.Open(t.Context(), solver.Tuning{Quantifiers: solver.Matching})
	defer session.Close()
	session.Assert(term.Ne(fn(term.Store(m, vars(term.One), lit(3))), term.Select(m, term.Zero)))
	for range 2 {
		result, err := session.Check(firstCell)
		require.NoError(t, err)
		require.Equal(t, solver.Unsat, result.Status)
		result, err = session.Check()
		require.NoError(t, err)
		require.Equal(t, solver.Sat, result.Status)
	}
}

func TestTextIsLinearInTheDAG(t *testing.T) {
	size := func(steps int) int {
		closed, open, memory := i, k, m
		for step := range steps {
			closed, open = term.Add(closed, closed), term.Add(open, open)
			memory = term.Ite(term.Sym("c"+strconv.Itoa(step), term.Bool), term.Store(memory, vars(closed), term.Select(memory, j)), memory)
		}
		return len(smtlib.Script("", vars(forall(k, term.Lt(open, term.Select(memory, k)))), smtlib.Options{}))
	}
	require.Less(t, size(1000), 12*size(100))
}

// TestOperatorsAgreeWithEvaluation gives each operator symbols that equal literals.
func TestOperatorsAgreeWithEvaluation(t *testing.T) {
	var ints, floats, reals []*term.Term
	for _, v := range []int64{-7, -2, 0, 3, 300} {
		ints, reals = append(ints, lit(v)), append(reals, term.Number(term.Real, term.N(v).Over(term.N(3))))
	}
	for _, v := range []float64{-1.5, math.Copysign(0, -1), 0.1, math.Inf(1), math.NaN()} {
		floats = append(floats, term.FloatLit(term.Float32, v))
	}
	type builder func(x, y *term.Term) *term.Term
	binary := func(ops ...term.Op) (all []builder) {
		for _, op := range ops {
			all = append(all, func(x, y *term.Term) *term.Term { return term.Make(op, x, y) })
		}
		return all
	}
	unary := func(ops ...term.Op) (all []builder) {
		for _, op := range ops {
			all = append(all, func(x, _ *term.Term) *term.Term { return term.Make(op, x) })
		}
		return all
	}
	pool := solver.NewPool(solver.Config{Solver: "z3"})
	defer pool.Close()
	for _, family := range []struct {
		values   []*term.Term
		builders []builder
	}{
		{ints, binary(term.OpAdd, term.OpMul, term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpBitAnd, term.OpBitOr, term.OpBitXor, term.OpLe)},
		{ints, append(unary(term.OpPow2, term.OpToReal),
			func(x, _ *term.Term) *term.Term { return term.Wrap(term.MachineInt(8, true), x) },
			func(x, y *term.Term) *term.Term { return term.Div(x, term.Make(term.OpPow2, y)) })},
		{reals, append(unary(term.OpFloor), binary(term.OpMul, term.OpOver, term.OpLt)...)},
		{floats, binary(term.OpFAdd, term.OpFSub, term.OpFEq, term.OpFLe, term.OpFLt, term.OpEq)},
		{floats, append(unary(term.OpFNeg, term.OpFAbs, term.OpIsNaN, term.OpIsInf),
			func(x, _ *term.Term) *term.Term { return term.Convert(term.OpToFloat, term.Float64, x) })},
	} {
		for _, build := range family.builders {
			var facts []*term.Term
			for p, x := range family.values {
				for q, y := range family.values {
					symX, symY := term.Sym("x"+strconv.Itoa(p), x.Sort), term.Sym("x"+strconv.Itoa(q), y.Sort)
					if want := build(x, y); want.IsLiteral() {
						facts = append(facts, term.Eq(symX, x), term.Eq(symY, y), term.Eq(build(symX, symY), want), term.Eq(build(symX, y), want))
					}
				}
			}
			for _, abstract := range []bool{false, true} {
				result, err := pool.Check(t.Context(), facts, solver.Tuning{Options: smtlib.Options{Abstract: abstract}})
				require.NoError(t, err)
				require.Equal(t, solver.Sat, result.Status, "%v", facts[2])
			}
		}
	}
}
