package smtlib_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

// generator makes random terms over symbols, each of which has a value.
type generator struct {
	*rand.Rand
	values map[*term.Term]*term.Term
	pins   []*term.Term
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) leaf(sort *term.Sort, value *term.Term) *term.Term {
	if g.IntN(4) == 0 {
		return value
	}
	symbol := term.Sym("s"+strconv.Itoa(len(g.values)), sort)
	g.values[symbol], g.pins = value, append(g.pins, term.Eq(symbol, value))
	return symbol
}

func (g *generator) integer(depth int) *term.Term {
	if depth == 0 {
		value := pick[int64](g, -128, -7, -2, -1, 0, 1, 2, 3, 4, 8, 100, 127)
		if value >= 0 && g.IntN(2) == 0 {
			return g.leaf(octet, lit(value))
		}
		return g.leaf(term.MachineInt(8, true), lit(value))
	}
	a, b := g.integer(depth-1), g.integer(g.IntN(depth))
	switch g.IntN(6) {
	case 0:
		return term.Wrap(pick(g, octet, term.MachineInt(4, true), term.IntRange(term.N(-1), term.N(5))), a)
	case 1:
		return term.Make(pick(g, term.OpMul, term.OpDiv, term.OpMod), a, term.Make(term.OpPow2, g.integer(0)))
	case 2:
		return term.Ite(term.Lt(a, b), a, b)
	}
	return term.Make(pick(g, term.OpAdd, term.OpMul, term.OpDiv, term.OpMod, term.OpQuot, term.OpRem, term.OpBitAnd, term.OpBitOr, term.OpBitXor), a, b)
}

func (g *generator) float(sort *term.Sort, depth int) *term.Term {
	if depth == 0 {
		return g.leaf(sort, term.FloatLit(sort, pick(g, 0, math.Copysign(0, -1), 0.1, -1.5, 1, 3, 1e-45, 5e-324, 1<<24+1, -3e38, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN())))
	}
	switch g.IntN(6) {
	case 0:
		return term.Convert(term.OpToFloat, sort, g.float(pick(g, term.Float32, term.Float64), depth-1))
	case 1:
		return term.Convert(term.OpToFloat, sort, term.Make(term.OpToReal, g.integer(0)))
	case 2:
		return term.Make(pick(g, term.OpFNeg, term.OpFAbs, term.OpFSqrt), g.float(sort, depth-1))
	}
	return term.Make(pick(g, term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv), g.float(sort, depth-1), g.float(sort, 0))
}

func (g *generator) aboutFloats() *term.Term {
	sort := pick(g, term.Float32, term.Float64)
	x := g.float(sort, 2)
	exact := term.Make(term.OpFloatToReal, x)
	switch g.IntN(4) {
	case 0:
		return term.Make(pick(g, term.OpLe, term.OpLt, term.OpEq), exact, term.Number(term.Real, term.N(pick[int64](g, -15, 0, 1, 10)).Over(term.N(10))))
	case 1:
		return term.Le(term.Make(term.OpFloor, exact), g.integer(0))
	}
	return term.Make(pick(g, term.OpFEq, term.OpFLe, term.OpFLt, term.OpEq), x, g.float(sort, 1))
}

// TestEncodingsAdmitTheTruth checks that no encoding excludes the value that evaluation gives.
func TestEncodingsAdmitTheTruth(t *testing.T) {
	pool := solver.NewPool(solver.Config{Solver: "z3"})
	defer pool.Close()
	status := func(encoding smtlib.Encoding, formulas ...*term.Term) solver.Status {
		result, err := pool.Check(t.Context(), formulas, solver.Tuning{Options: smtlib.Options{Encoding: encoding, Abstract: true}, Budget: 300_000})
		require.NoError(t, err, "%v", formulas)
		return result.Status
	}
	pinned := 0
	for seed := range uint64(200) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), values: map[*term.Term]*term.Term{}}
		integer := g.integer(2)
		if value := term.Substitute(integer, g.values, term.Rebuild); value.IsLiteral() {
			require.NotEqual(t, solver.Unsat, status(smtlib.Standard, append(g.pins, term.Eq(integer, value))...), "%v %v", integer, g.pins)
			require.NotEqual(t, solver.Unsat, status(smtlib.BitVectors, append(g.pins, term.Eq(integer, value))...), "%v %v", integer, g.pins)
			if status(smtlib.BitVectors, append(g.pins, term.Ne(integer, value))...) == solver.Unsat {
				pinned++
			}
		}
		g.pins = nil
		claim := g.aboutFloats()
		if value := term.Substitute(claim, g.values, term.Rebuild); value.IsLiteral() {
			truth := append(g.pins, term.Eq(claim, value))
			require.NotEqual(t, solver.Unsat, status(smtlib.RoundedReals, truth...), "%v", truth)
			if seed%8 == 0 {
				require.NotEqual(t, solver.Unsat, status(smtlib.BitVectors, truth...), "%v", truth)
			}
		}
	}
	require.Greater(t, pinned, 100, "bit vectors should be exact")
}
