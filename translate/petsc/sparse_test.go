package petsc

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCopyAlikeNamesTheSlotOfCopy(t *testing.T) {
	assert.Equal(t, 2, strings.Count(strings.Join(texts("specs/aij.acsl"), ""), fmt.Sprintf("operations[%d]", slotNumber("MatOps_copy"))))
}
