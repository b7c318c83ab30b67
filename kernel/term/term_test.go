package term_test

import (
	"math"
	"math/big"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
)

func TestBoundNamesDoNotMatter(t *testing.T) {
	i, j, n := term.Sym("i", term.Int), term.Sym("j", term.Int), term.Sym("n", term.Int)
	assert.Same(t, term.Forall([]*term.Term{i}, term.Lt(i, n)), term.Forall([]*term.Term{j}, term.Lt(j, n)))
}

func TestSubstitutionCannotCapture(t *testing.T) {
	k, n := term.Sym("k", term.Int), term.Sym("n", term.Int)
	below := term.Lambda([]*term.Term{k}, term.Lt(k, n))
	passed := term.Substitute(below, map[*term.Term]*term.Term{n: k}, term.Rebuild)
	assert.Same(t, term.Lt(term.One, k), term.Open(passed, []*term.Term{term.One}, term.Rebuild))
}

func TestIllSortedOperandsPanic(t *testing.T) {
	assert.PanicsWithError(t, "le cannot take operands of sorts [int real]", func() { term.Le(term.One, term.Sym("r", term.Real)) })
}

func TestDivisionForEachPairOfSigns(t *testing.T) {
	for _, row := range [][6]int64{{7, 2, 3, 1, 3, 1}, {-7, 2, -4, 1, -3, -1}, {7, -2, -3, 1, -3, 1}, {-7, -2, 4, 1, 3, -1}} {
		for i, op := range []term.Op{term.OpDiv, term.OpMod, term.OpQuot, term.OpRem} {
			assert.Same(t, term.IntLit(row[2+i]), term.Make(op, term.IntLit(row[0]), term.IntLit(row[1])), "%v of %v", op, row[:2])
		}
	}
	assert.False(t, term.Div(term.One, term.Zero).IsLiteral())
}

func TestNumAgreesWithBigAtTheWordLimits(t *testing.T) {
	var values []term.Num
	for _, n := range []int64{0, 1, -1, 2, -3, 1 << 31, 1 << 32, math.MaxInt64, math.MinInt64} {
		values = append(values, term.N(n), term.N(n).Add(term.N(n)), term.N(n).Over(term.N(7)))
	}
	for _, a := range values {
		for _, b := range values {
			x, y := a.Rat(), b.Rat()
			require.Equal(t, x.Cmp(y), a.Cmp(b))
			require.Equal(t, new(big.Rat).Add(x, y).RatString(), a.Add(b).String())
			require.Equal(t, new(big.Rat).Sub(x, y).RatString(), a.Sub(b).String())
			require.Equal(t, new(big.Rat).Mul(x, y).RatString(), a.Mul(b).String())
			if y.Sign() != 0 {
				require.Equal(t, new(big.Rat).Quo(x, y).RatString(), a.Over(b).String())
			}
		}
	}
}

func TestTablesShareAndDiffer(t *testing.T) {
	key := func(i int) *term.Term { return term.Sym("v"+strconv.Itoa(i), term.Int) }
	var base term.Table[int]
	for i := range 500 {
		base = base.With(key(i), i+1)
	}
	left, right := base.With(key(7), -1).With(key(600), 1).With(key(601), 2), base.With(key(601), 2).With(key(8), -1)
	assert.Equal(t, 8, base.Get(key(7)))
	assert.ElementsMatch(t, []*term.Term{key(7), key(8), key(600)}, left.Diff(right))
}

func TestReclaimKeepsExactlyWhatIsStillHeld(t *testing.T) {
	sum := func(i int64) *term.Term { return term.Add(term.Sym("x", term.Int), term.IntLit(i)) }
	held := sum(5)
	for i := range int64(20000) {
		sum(i)
	}
	assert.Less(t, term.Reclaim(0), 1000)
	assert.Same(t, held, sum(5))
}

func TestSquaringStopsAtTheLimit(t *testing.T) {
	assert.PanicsWithValue(t, term.ErrTooLarge, func() {
		for n := term.N(3); ; {
			n = n.Mul(n)
		}
	})
}
