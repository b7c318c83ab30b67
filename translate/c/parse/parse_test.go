package parse

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpecsPairContractsWithPrototypes(t *testing.T) {
	specs := Specs(`#include "x.h"
/*@ predicate p = \true; */
// int not_this(void);
/*@ requires p; */
const char *f(int n, double a[n], int (*less)(void *x, void *y) /* by key, */, ...);
//@ assigns \nothing;
void g(void);`)
	require.Len(t, specs, 3)
	assert.Equal(t, []string{"", "f", "g"}, []string{specs[0].Name, specs[1].Name, specs[2].Name})
	assert.Equal(t, []string{"n", "a", "less"}, specs[1].Params())
	assert.Empty(t, specs[2].Params())
}

func TestDocumentationIsNoAnnotation(t *testing.T) {
	for comment, want := range map[string]bool{
		"/*@\n  MatScale - Scales a matrix\n@*/": false, "/*@C\n  VecView - Shows it */": false, "//@{": false,
		"//@ assert -x < 0;": true, "/*@ ensure x; */": true, "/*@ decreases - n; */": true,
	} {
		assert.Equal(t, want, isAnnotation(comment), comment)
	}
}

// FuzzRewrite checks that any text is rewritten or refused, and that places map back into the file.
func FuzzRewrite(f *testing.F) {
	for _, seed := range []string{
		"#define A(x) /@ assert x; @/ \\\n 1\nint f(void) /*@ ghost (int g) */ { if (1) /*@ ghost /@ assert 1; @/ ; */ ; }",
		"#line 7 \"x\"\n/* @ ensures */ //@ requires '\"';\\\n\n#if 0\n'\n#endif\nstruct s { /*@ x */ };",
		"#define/@@//*",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, spec := range Specs(text) {
			spec.Params()
		}
		file, err := NewReader(nil, false).Add("a.c", text)
		if err != nil {
			return
		}
		previous := 0
		for offset := range len(file.rewritten) {
			saved := file.savedOffset(offset)
			require.True(t, previous <= saved && saved <= len(text))
			previous = saved
		}
	})
}
