package lazy_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

func old(t *term.Term) *term.Term { return kernel.At(kernel.Pre, t) }

func TestJoinsUnderEachSetOfStrategies(t *testing.T) {
	proc := procOf("f", nil,
		set(x, lit(1)),
		&kernel.If{Cond: term.Lt(n, lit(5)), Then: body{set(x, lit(2)), put(a, n, x)}, Else: body{put(a, n, lit(3))}},
		claim("true", term.Eq(at(a, n), term.Ite(term.Lt(n, lit(5)), x, lit(3)))),
		claim("false", term.Eq(x, lit(2))),
		claim("aliased", term.Eq(at(b, n), old(at(b, n)))),
	)
	sets := []simplify.Set{simplify.None, simplify.All}
	for _, strategy := range simplify.Strategies {
		sets = append(sets, strategy.Set, simplify.All&^strategy.Set)
	}
	for _, strategies := range sets {
		assert.Equal(t, []string{"assertion: false", "assertion: aliased"}, unproved(t, strategies, proc), "%v", strategies)
	}
}

func TestALoopForgetsOnlyWhatItWrites(t *testing.T) {
	spec := &kernel.Loop{Invariants: clauses(term.Le(term.Zero, i), below(i, term.Eq(at(a, k), lit(7))))}
	proc := procOf("f", &kernel.Contract{Requires: clauses(term.Ne(a, b))}, slices.Concat(
		body{set(x, lit(4))},
		upTo("fill", spec, put(a, i, lit(7))),
		body{
			claim("filled", below(n, term.Eq(at(a, k), lit(7)))),
			claim("other block", term.Eq(at(b, n), old(at(b, n)))),
			claim("other local", term.Eq(x, lit(4))),
			claim("same block", term.Eq(at(a, term.Zero), old(at(a, term.Zero)))),
		})...)
	assert.Equal(t, []string{"assertion: same block"}, unproved(t, simplify.All, proc))
}

func TestAWriteThatOnlyALaterIterationMakes(t *testing.T) {
	proc := procOf("f", &kernel.Contract{Requires: clauses(term.Ne(a, b))}, slices.Concat(
		body{set(term.State("p", term.Ref), a)},
		upTo("walk", nil, put(term.State("p", term.Ref), term.Zero, lit(7)), set(term.State("p", term.Ref), b)),
		body{claim("kept", term.Eq(at(b, term.Zero), old(at(b, term.Zero))))})...)
	assert.Equal(t, []string{"assertion: kept"}, unproved(t, simplify.All, proc))
}

func TestALoopFrameThatMoves(t *testing.T) {
	loop := func(limit *term.Term) *kernel.Proc {
		spec := &kernel.Loop{Invariants: clauses(term.Le(term.Zero, i)), Frame: frameOf(a, limit)}
		return procOf("f", nil, upTo("fill", spec, put(a, i, lit(7)))...)
	}
	assert.Empty(t, unproved(t, simplify.All, loop(i)))
	assert.Len(t, unproved(t, simplify.All, loop(term.Sub(i, term.One))), 1)
}

func TestACalleeIsItsContract(t *testing.T) {
	fill := procOf("fill", &kernel.Contract{Requires: clauses(term.Le(term.Zero, n)), Frame: frameOf(a, n), Ensures: clauses(below(n, term.Eq(at(a, k), old(at(b, k)))))})
	caller := func(size *term.Term) *kernel.Proc {
		return procOf("f", &kernel.Contract{Requires: clauses(term.Lt(term.Zero, n)), Frame: frameOf(a, n)},
			&kernel.Call{Callee: "fill", Args: []*term.Term{a, b, size}},
			claim("copied", term.Eq(at(a, term.Zero), old(at(b, term.Zero)))),
			claim("beyond", term.Eq(at(a, n), old(at(a, n)))),
		)
	}
	assert.Empty(t, unproved(t, simplify.All, caller(n), fill))
	assert.Equal(t, []string{"frame: what fill may write is within the frame", "assertion: beyond"}, unproved(t, simplify.All, caller(term.Add(n, term.One)), fill))
	assert.Contains(t, unproved(t, simplify.All, caller(term.Sub(n, lit(2))), fill), "postcondition: fill: clause")
}

func TestAMissingFrameIsInferredFromTheBody(t *testing.T) {
	zero := procOf("clear", &kernel.Contract{}, put(a, n, term.Zero))
	proc := procOf("f", nil,
		&kernel.Call{Callee: "clear", Args: []*term.Term{a, b, lit(1)}},
		claim("next cell", term.Eq(at(a, lit(2)), old(at(a, lit(2))))),
		claim("written cell", term.Eq(at(a, lit(1)), old(at(a, lit(1))))),
	)
	assert.Equal(t, []string{"assertion: written cell"}, unproved(t, simplify.All, proc, zero))
}

func TestDispatchSplitsOverTheTargetsThatThePathAllows(t *testing.T) {
	one, two := procOf("one", nil, set(x, lit(1))), procOf("two", nil, set(x, lit(2)))
	call := &kernel.Call{
		Kind: kernel.Virtual, Selector: n, Args: []*term.Term{a, b, n}, Results: []*term.Term{x},
		Targets: []kernel.Target{{When: []int64{1, 3}, Callee: "one"}, {When: []int64{2}, Callee: "two"}},
	}
	stmts := body{call, claim("either", term.Le(x, lit(2))), claim("first", term.Eq(x, lit(1)))}
	assert.Equal(t, []string{"assertion: first"}, unproved(t, simplify.All, procOf("f", nil, stmts...), one, two))
	assert.Empty(t, unproved(t, simplify.All, procOf("f", &kernel.Contract{Requires: clauses(term.Eq(n, lit(3)))}, stmts...), one, two))
}

func TestBlocksMadeInALoopMayDifferAndMayNotBeInputs(t *testing.T) {
	last, previous := term.State("last", term.Ref), term.State("previous", term.Ref)
	proc := procOf("f", nil, slices.Concat(
		body{set(last, term.Zero), set(previous, term.Zero)},
		upTo("make", nil, set(previous, last), &kernel.NewInstance{}, set(last, kernel.V0), claim("new", term.And(term.Ne(last, previous), term.Ne(last, a)))),
		body{claim("none made", term.Le(term.Zero, last)), claim("one block", term.Or(term.Eq(last, previous), term.Eq(previous, term.Zero)))})...)
	assert.Equal(t, []string{"assertion: none made", "assertion: one block"}, unproved(t, simplify.All, proc))
}
