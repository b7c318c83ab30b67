package refute

import (
	"math"
	"math/rand/v2"
	"slices"

	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// Solvers are slow on floats, bits and products, and yet most faults in them show at one of a few
// values. Putting those in place of the operands costs no query unless the formula may then hold.

// The limits on guessing.
const (
	maxGuesses        = 240
	maxGuessedQueries = 6
	guessesPerShape   = 1
	maxGuessedNodes   = 400_000 // over all guesses
)

// isHard reports whether the root of t is an operation that solvers are bad at.
func isHard(t *term.Term) bool {
	return isNonlinear(t) || (t.Op >= term.OpPow2 && t.Op <= term.OpFloatToReal)
}

// hardLeaves returns the inputs that hard operations work on, and the size of the formula.
func hardLeaves(formula *term.Term) (leaves []*term.Term, size int) {
	collect := term.Walker(func(t *term.Term) bool {
		if isLeaf(t) && interp.IsInput(symbolOf(t)) && t.Sort != term.Bool && !t.Sort.IsRef {
			leaves = append(leaves, t)
		}
		return t.Op != term.OpSelect
	})
	term.Walker(func(t *term.Term) bool {
		if size++; isHard(t) {
			collect(t)
		}
		return true
	})(formula)
	return leaves, size
}

// guess tries telling values for the operands of hard operations, the plainest first.
// It stops after a limited number of queries.
func (s *round) guess(given, formula *term.Term, limit int) (*Counterexample, error) {
	leaves, size := hardLeaves(formula)
	if len(leaves) == 0 {
		return nil, nil
	}
	random, tried, queries := rand.New(rand.NewPCG(1, 2)), map[*term.Term]bool{}, 0
	count := min(maxGuesses, maxGuessedNodes/size)
	for i := 0; i < count && queries < limit; i++ {
		values := model{}
		for _, leaf := range leaves {
			choices := palette(leaf.Sort)
			pick := random.IntN(min(len(choices), 2+2*i*len(choices)/count))
			if i%4 == 3 { // all alike, which chance would seldom bring about
				pick = i / 4 % len(choices)
			}
			values[leaf] = choices[pick]
		}
		pins := values.pins(leaves)
		if tried[pins] {
			continue
		}
		tried[pins] = true
		pinned := s.inShape(leaves, values)
		rest := pinned(formula)
		if rest == term.False || pinned(given) == term.False {
			continue
		}
		queries++
		example, status, err := s.solveFormula(term.And(pinned(given), pins), rest)
		if example != nil || err != nil || status == solver.Unknown {
			return example, err
		}
	}
	return nil, nil
}

// palette returns values of a sort, from the plainest to the strangest.
func palette(sort *term.Sort) (values []*term.Term) {
	if sort.Kind == term.KindFloat {
		for _, x := range []float64{
			1, 2, 0, 3, -1, 0.5, 0.1, -2.5, 1e10, -1e10, 1e-20, 1e20, math.MaxFloat32, math.MaxFloat64,
			math.SmallestNonzeroFloat64, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(),
		} {
			values = append(values, term.FloatLit(sort, x))
		}
		return values
	}
	var numbers []term.Num
	for _, n := range []int64{1, 2, 0, 3, -1, 4, 5, -2, 7, 8, 31, 32, 255, 256, 65535, 65536, 1<<24 + 1, 1 << 31, 1<<53 + 1} {
		numbers = append(numbers, term.N(n))
	}
	if sort.Lo != nil && sort.Hi != nil {
		numbers = append(numbers, *sort.Lo, *sort.Hi)
	}
	for _, n := range numbers {
		if value := term.Number(sort, n); (sort == term.Real || term.InRange(sort, value) == term.True) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// longRun is the work from which a run's formula may be too large for a solver.
const longRun = 8000

// tryAnyInput runs a few plain inputs that meet the precondition. Long code is often wrong for those too.
func (s *round) tryAnyInput() (*Counterexample, error) {
	s.triedAny = true
	doubt, entry := s.doubt, *s
	entry.run = &interp.Run{Admitted: s.run.Admitted, Returns: term.False, Entry: s.run.Entry, Blocks: s.run.Blocks}
	example, _, err := entry.solveFormula(term.True, s.run.Admitted)
	s.doubt = doubt
	return example, err
}
