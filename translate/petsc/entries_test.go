package petsc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEntriesOfKernels(t *testing.T) {
	for name, entry := range map[string]Entry{
		"VecFilter":               {Public: "VecFilter", Sequential: true, Parallel: true},
		"VecReciprocal_Default":   {Public: "VecReciprocal", Sequential: true, Parallel: true},
		"MatSOR_SeqDense":         {Public: "MatSOR", Sequential: true},
		"MatGetDiagonal_MPIDense": {Public: "MatGetDiagonal", Parallel: true},
	} {
		assert.Equal(t, entry, EntryOf(name), name)
	}
}

func TestSlowRoutinesRunOnlyOnRequest(t *testing.T) {
	assert.Subset(t, Covered(true), Covered(false))
	assert.Less(t, len(Covered(false)), len(Covered(true)))
}
