package outline_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"vcgen/translate/outline"
)

func TestRoutinesAreFoundWithTheirComments(t *testing.T) {
	routines := outline.Routines(outline.Scan("a.c", `#define OPEN { \
  call(
int table[] = { 1 }; struct s { int (*f)(int); };
/* first */ // second
API(1) int sum(const int a[], /* inner */ int (*f)(int, int),
    long *total) { if (x) { puts("}"); } return '{'; }
void none(void);`))
	require.Len(t, routines, 2)
	sum := routines[0]
	assert.Equal(t, "API(1) int sum(const int a[], int (*f)(int, int), long *total)", outline.Spelled(sum.Head))
	assert.Equal(t, "sum", sum.Name)
	assert.True(t, sum.HasBody)
	require.Len(t, sum.Comments, 2)
	assert.Equal(t, "a.c:4:13", sum.Comments[1].Where())
	assert.Equal(t, outline.Param{Name: "a", Type: "const int[]"}, sum.Params()[0])
	assert.Equal(t, outline.Param{Name: "total", Type: "long *"}, sum.Params()[2])
	assert.False(t, routines[1].HasBody)
	assert.Empty(t, routines[1].Params())
}
