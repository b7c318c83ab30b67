package lazy_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// BenchmarkLongBodies times the levels on bodies that repeat one shape.
func BenchmarkLongBodies(bench *testing.B) {
	next := procOf("next", &kernel.Contract{Frame: &kernel.Frame{}, Ensures: clauses(term.Eq(x, term.Add(n, term.One)))})
	add := func(amount int64) kernel.Stmt { return set(x, term.Add(x, lit(amount))) }
	shapes := []struct {
		name string
		step func(j int64) body
		goal func(size *term.Term) *term.Term
	}{
		{"branches", func(j int64) body {
			return body{&kernel.If{Cond: term.Lt(term.Zero, at(a, lit(j))), Then: body{add(1)}, Else: body{add(2)}}}
		}, func(size *term.Term) *term.Term { return term.Between(size, x, term.Add(size, size)) }},
		{"stores", func(j int64) body { return body{put(a, lit(j), lit(j))} },
			func(size *term.Term) *term.Term { return below(size, term.Eq(at(a, k), k)) }},
		{"guarded stores", func(j int64) body {
			return body{&kernel.If{Cond: term.Lt(at(a, lit(j)), term.Zero), Then: body{put(a, lit(j), term.Zero)}}}
		}, func(size *term.Term) *term.Term { return below(size, term.Le(term.Zero, at(a, k))) }},
		{"returns", func(j int64) body {
			return body{&kernel.If{Cond: term.Eq(at(a, lit(j)), n), Then: body{set(x, lit(j)), &kernel.Return{}}}}
		}, func(size *term.Term) *term.Term { return term.Between(term.Zero, x, size) }},
		{"calls", func(int64) body {
			return body{&kernel.Call{Callee: "next", Args: []*term.Term{a, b, x}, Results: []*term.Term{x}}}
		}, func(size *term.Term) *term.Term { return term.Eq(x, size) }},
		{"loops", func(j int64) body {
			return upTo(strconv.FormatInt(j, 10), &kernel.Loop{Invariants: clauses(term.Le(term.Zero, i))}, put(a, i, x))
		}, func(*term.Term) *term.Term { return term.Eq(x, term.Zero) }},
	}
	for _, shape := range shapes {
		for _, size := range []int64{1000, 10000} {
			stmts := body{set(x, term.Zero)}
			for j := range size {
				stmts = append(stmts, shape.step(j)...)
			}
			proc := procOf("f", &kernel.Contract{Ensures: clauses(shape.goal(lit(size)))}, stmts...)
			bench.Run(shape.name+"/"+strconv.FormatInt(size, 10), func(bench *testing.B) {
				for bench.Loop() {
					require.Empty(bench, unproved(bench, simplify.All, proc, next))
				}
			})
		}
	}
}
