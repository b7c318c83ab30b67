package c_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"vcgen/verify"
)

func TestLatin1LiteralsHaveNoSize(t *testing.T) {
	found := verdictsOf(t, verify.Options{}, write(t, "a.c", "char text[] = \"\xe9\";\n"+
		"int literal(void) { return sizeof \"\xe9\"; }\n"+
		"int global(void) { return text[3]; }\n"+
		"int global_size(void) { return sizeof text; }\n"+
		"int local(void) { static char s[] = \"\xe9\"; return sizeof s; }\n"+
		"int other(void) { return 0; }\n"))
	for _, name := range []string{"literal", "global", "global_size", "local"} {
		assert.EqualValues(t, "unsupported", found[name].Verdict, name)
	}
	assert.EqualValues(t, "verified", found["other"].Verdict)
}
