package c_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"vcgen/verify"
)

func TestUnitsMustAgree(t *testing.T) {
	dir := writeAll(t, map[string]string{
		"uses.c": `
extern long wide; extern int longer[10], open[];
int narrow(long), unlisted();
__attribute__((weak)) int replaced(void) { return 1; }
#include "shared.h"
void wrong_type(void) { wide = 1; }
int wrong_length(void) { return longer[5]; }
int wrong_prototype(void) { return narrow(1); }
int wrong_argument(void) { return unlisted(1.5); }
int wrong_body(void) { return replaced(); }
int right(void) { return open[1] & unlisted('a') & shared(); }
`,
		"defines.c": `
int wide, longer[2], open[2];
int narrow(int x) { return x; }
int unlisted(int x) { return x; }
int replaced(void) { return 2; }
#include "shared.h"
extern int shared(void);
`,
		"shared.h": "inline int shared(void) { return 1; }",
	})
	found := verdictsOf(t, verify.Options{}, filepath.Join(dir, "uses.c"), filepath.Join(dir, "defines.c"))
	for _, name := range []string{"wrong_type", "wrong_length", "wrong_prototype", "wrong_argument", "wrong_body"} {
		assert.EqualValues(t, "unsupported", found[name].Verdict, name)
	}
	assert.EqualValues(t, "verified", found["right"].Verdict)
}
