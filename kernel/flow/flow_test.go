package flow_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
)

// spaghetti returns labels that each jump to two others at random.
func spaghetti(random *rand.Rand) *kernel.Proc {
	count := 2 + random.IntN(7)
	jump := func() []kernel.Stmt { return []kernel.Stmt{&kernel.Goto{Label: strconv.Itoa(random.IntN(count))}} }
	proc := &kernel.Proc{HasBody: true}
	for i := range count {
		branch := &kernel.If{Cond: term.State("c"+strconv.Itoa(i), term.Bool), Then: jump()}
		if random.IntN(3) == 0 {
			branch.Else = jump()
		}
		proc.Body = append(proc.Body, &kernel.Label{Name: strconv.Itoa(i)}, branch)
	}
	return proc
}

func TestEveryEdgeGoesForwardOrToTheHeadOfItsLoop(t *testing.T) {
	loops := 0
	for seed := range uint64(2000) {
		graph := flow.Build(&kernel.Program{}, spaghetti(rand.New(rand.NewPCG(seed, 0))))
		loops += len(graph.Loops)
		place := map[*flow.Block]int{}
		flow.Blocks(graph.Order, func(b *flow.Block) {
			require.NotContains(t, place, b)
			place[b] = len(place)
		})
		for from := range place {
			for _, to := range []*flow.Block{from.Then, from.Else} {
				if to == nil {
					continue
				}
				require.Contains(t, place, to, "seed %d", seed)
				if place[to] <= place[from] {
					require.True(t, to.Heads() != nil && to.In.Holds(from), "seed %d: a stray back edge", seed)
				}
				for loop := to.In; loop != nil; loop = loop.Parent {
					require.True(t, loop.Holds(from) || loop.Head == to, "seed %d: a second entry", seed)
				}
			}
		}
	}
	require.Greater(t, loops, 2000)
}

func TestALoopThatNeverRepeatsStillOwesItsInvariant(t *testing.T) {
	invariant := kernel.Clause{Cond: term.State("p", term.Bool)}
	graph := flow.Build(&kernel.Program{}, &kernel.Proc{Body: []kernel.Stmt{
		&kernel.Label{Name: "do", Loop: &kernel.Loop{Invariants: []kernel.Clause{invariant}}},
		&kernel.If{Cond: term.False, Then: []kernel.Stmt{&kernel.Goto{Label: "do"}}},
	}})
	require.Empty(t, graph.Loops)
	invariant.Kind = kernel.KindInvariantEntry
	require.Equal(t, []kernel.Stmt{&kernel.Assert{Clause: invariant}}, graph.Entry.Then.Stmts)
}
