package infer

import (
	"cmp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// transition is a loop whose iteration is one guarded assignment.
type transition struct {
	cx      *simplify.Context
	symbols int
	guard   *term.Term
	step    State
}

func (b *transition) Symbol(name string, sort *term.Sort) *term.Term {
	b.symbols++
	return term.Sym(name+"!"+strconv.Itoa(b.symbols), sort)
}

func (b *transition) Iterate(head State, _ Purpose) Iteration {
	eval := b.cx.Rewriter(func(leaf *term.Term) *term.Term { return cmp.Or(head[leaf], leaf) })
	start := b.cx.Scope()
	if !b.cx.Branch(eval(b.guard)) {
		return Iteration{}
	}
	next := State{}
	for v, value := range b.step {
		next[v] = eval(value)
	}
	return Iteration{Start: start, Back: b.cx.Scope(), Next: next}
}

var (
	i, s  = term.State("i", term.Int), term.State("s", term.Int)
	cells = term.State("cells", term.MapOf(term.Int, term.Int))
	size  = term.Sym("size", term.MachineInt(8, false))
	input = term.Sym("input", cells.Sort)
)

// upToSize summarises, with no solver, "for (i = 0, s = 0; i < size; i++)", and returns the state after it.
func upToSize(t *testing.T, nextS, nextCells *term.Term) (*simplify.Context, *Summary, State) {
	t.Helper()
	cx := simplify.NewContext(simplify.All, simplify.NewTheory(&kernel.Program{}))
	body := &transition{cx: cx, guard: term.Lt(i, size), step: State{i: term.Add(i, term.One), s: nextS, cells: nextCells}}
	summary := Infer(cx, Loop{
		Body: body, Shared: NewShared(cx.Scope()), Count: body.Symbol("count", term.Int), MustEnd: term.True,
		Scalars: []Scalar{{i, term.Zero, body.Symbol("i", term.Int), true}, {s, term.Zero, body.Symbol("s", term.Int), true}},
		Maps:    []Map{{Var: cells, Entry: input, Any: body.Symbol("cells", cells.Sort), Cells: term.Bind(cells.Sort.Keys, term.Le(term.Zero, term.Bound(0, term.Int)))}},
	})
	cx.Enter(summary.Scope)
	cx.Branch(cx.Le(size, summary.Head[i]))
	final := summary.Leave()
	require.NotNil(t, final)
	return cx, summary, State{i: final(summary.Head[i]), s: final(summary.Head[s]), cells: final(summary.Head[cells])}
}

func TestClosedFormsNeedNoSolver(t *testing.T) {
	cx, summary, after := upToSize(t, term.Add(s, i, i, term.One), term.Store(cells, []*term.Term{i}, term.Add(term.Select(cells, i), s)))
	require.Empty(t, summary.Lacks())
	require.True(t, summary.Ends)
	require.Same(t, size, after[i])
	require.Same(t, cx.Mul(size, size), after[s])
	cx.Enter(simplify.Root())
	three := term.IntLit(3)
	require.Same(t, cx.Ite(cx.Lt(three, size), cx.Add(cx.Select(input, three), term.IntLit(9)), cx.Select(input, three)), cx.Select(after[cells], three))
}

func TestWrongGuessIsWeakened(t *testing.T) {
	// Each iteration reads what the one before last wrote, so the entry values do not give the new ones.
	cx, summary, after := upToSize(t, s, term.Store(cells, []*term.Term{term.Add(i, term.IntLit(2))}, term.Select(cells, i)))
	require.Equal(t, []*term.Term{cells}, summary.Lacks())
	require.Same(t, term.Select(input, term.One), cx.Select(after[cells], term.One), "it still knows which cells change")
}

func TestNullSpace(t *testing.T) {
	row := func(xs ...int64) (nums []term.Num) {
		for _, x := range xs {
			nums = append(nums, term.N(x))
		}
		return nums
	}
	require.Equal(t, [][]term.Num{row(3, -2, 4)}, nullSpace([][]term.Num{row(2, 3, 0), row(0, 2, 1), row(2, 5, 1)}, 3))
	require.Empty(t, nullSpace([][]term.Num{row(1, 1), row(1, -1)}, 2))
}
