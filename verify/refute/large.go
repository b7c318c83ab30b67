package refute

import (
	"slices"
	"time"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
)

// A fault that needs a large size is nearly always behind a constant of the program. With the size
// fixed just past that constant, a run is linear in it, where an open size would make it quadratic.

// The limits of the search at large sizes.
const (
	largestSize  = 1 << 14
	maxConstants = 5
	maxSizes     = 2
)

var largeEffort = effort{steps: 200_000, budget: 600_000, shapes: 2, timeout: 2 * time.Second}

// tryLarge looks just past the constants of the procedure. The run is the last at small sizes.
func (s *search) tryLarge(small *interp.Run) (*Counterexample, error) {
	sizes := sizesOf(small)
	for _, constant := range s.constants(sizes) {
		bound := int(constant) + 2
		attempts := []model{}
		for _, size := range sizes {
			attempts = append(attempts, s.withSize(size, constant+1), s.withSize(size, constant))
		}
		if small.Work*bound/usualBound < largeEffort.steps/8 {
			attempts = append(attempts, nil)
		}
		for _, pins := range attempts {
			s.pinned = pins
			example, _, err := s.explore(bound, bound, largeEffort).solve()
			if s.pinned = nil; example != nil || err != nil {
				return example, err
			}
		}
	}
	return nil, nil
}

// withSize pins a size, and puts each pointer at the start of a block of its own, so that addresses are literal.
func (s *search) withSize(size *term.Term, value int64) model {
	pins := model{}
	for i, param := range s.proc.Params {
		if param.Sort.IsRef {
			pins[interp.Input(param)] = term.IntLit(firstBlock + int64(i))
		} else if param.Sort == term.Int && i > 0 && s.proc.Params[i-1].Sort.IsRef {
			pins[interp.Input(param)] = term.Zero
		}
	}
	pins[term.Substitute(size, pins, term.Rebuild)] = term.IntLit(value)
	return pins
}

// sizesOf returns the integer inputs that decide how long the loops of a run go on.
func sizesOf(run *interp.Run) []*term.Term {
	var tests []*term.Term
	for _, stop := range run.Stops {
		if stop.Test != nil {
			tests = append(tests, stop.Test)
		}
	}
	sizes := integerInputs(tests)
	return sizes[:min(len(sizes), maxSizes)]
}

// constants returns the first few of the large literals that the procedure compares with, in ascending order.
// A narrow size adds the greatest value of its type, and any size a common length of blocks.
func (s *search) constants(sizes []*term.Term) []int64 {
	var found []int64
	for _, size := range sizes {
		if found = append(found, 2*usualBound); size.Sort.Hi != nil && size.Sort.Hi.Cmp(term.N(largestSize)) <= 0 {
			most, _ := size.Sort.Hi.Int64()
			found = append(found, most)
		}
	}
	collect := term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpEq || t.Op == term.OpLe || t.Op == term.OpLt {
			for _, arg := range t.Args {
				if n, ok := arg.Int64(); ok && n >= usualBound && n <= largestSize {
					found = append(found, n)
				}
			}
		}
		return true
	})
	kernel.Walk(s.proc.Body, func(stmt kernel.Stmt) {
		if assert, ok := stmt.(*kernel.Assert); !ok || assert.Kind == kernel.KindAssertion {
			for _, t := range kernel.Reads(stmt) {
				collect(t)
			}
		}
	})
	if contract := s.proc.Contract; contract != nil {
		for _, clause := range slices.Concat(contract.Requires, contract.Ensures) {
			collect(clause.Cond)
		}
	}
	slices.Sort(found)
	found = slices.Compact(found)
	return found[:min(len(found), maxConstants)]
}

// rewrite is the informed simplifier, with the pinned inputs replaced by their values.
func (s *search) rewrite(like *term.Term, args []*term.Term) *term.Term {
	known := make([]*term.Term, len(args))
	for i, arg := range args {
		if known[i] = s.informed.Known(arg); s.pinned[known[i]] != nil {
			known[i] = s.pinned[known[i]]
		}
	}
	return s.informed.Make(like, known)
}

// learn informs the simplifier of the precondition, so that the obligations which follow from it never reach a solver.
func (s *search) learn(admitted *term.Term) {
	for _, fact := range term.Conjuncts(admitted) {
		if !fact.Has(term.OpForall, term.OpExists, term.OpApply) {
			s.informed.Assume(s.informed.Simplify(fact))
		}
	}
}
