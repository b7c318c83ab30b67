package formula

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/kernel/term"
)

var (
	cells   = term.State("cells", term.MapOf(term.Int, term.Int, term.Int))
	i, j, n = term.Sym("i", term.Int), term.Sym("j", term.Int), term.State("n", term.Int)
)

func TestAnOccurrenceClosesOverItsRange(t *testing.T) {
	sum := term.Make(term.OpSum, term.Zero, i, term.Lambda([]*term.Term{j}, term.Select(cells, i, j)))
	var reads []Occurrence
	Visit(term.Forall([]*term.Term{i}, term.Implies(term.Lt(i, n), term.Eq(sum, n))), func(o Occurrence) bool {
		if o.Term.Op == term.OpSelect {
			reads = append(reads, o)
		}
		return true
	})
	require.Len(t, reads, 1)
	within := term.And(term.Lt(i, n), term.Between(term.Zero, j, i))
	want := term.Forall([]*term.Term{i, j}, term.Implies(within, term.Le(term.Select(cells, i, j), n)))
	assert.Same(t, want, reads[0].Close(term.Le(reads[0].Term, n)))
}

func TestPartsNameOnlyABlockThatIsFixed(t *testing.T) {
	region := term.Or(term.And(term.Eq(i, n), term.Le(j, n)), term.Eq(i, j))
	keys, parts := Parts(term.Lambda([]*term.Term{i, j}, region))
	require.Len(t, parts, 2)
	assert.Equal(t, Part{n, []*term.Term{term.Le(keys[1], n)}}, parts[0])
	assert.Nil(t, parts[1].Block)
}
