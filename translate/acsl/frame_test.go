package acsl_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// evaluate gives the state variables of t values, the same at every label, and 0 where none is given.
func evaluate(t *term.Term, values map[string]int64) *term.Term {
	return term.Replacer(func(u *term.Term) *term.Term {
		if u.Op != term.OpState || u.Sort.Kind != term.KindInt {
			return nil
		}
		current, _ := kernel.Snapshot(u)
		return term.IntLit(values[current.Name])
	}, term.Rebuild)(t)
}

func inFrame(spec *acsl.Spec, width, index int64, values map[string]int64) *term.Term {
	cases := make([]*term.Term, len(spec.Assigns.Spans))
	for i, span := range spec.Assigns.Spans {
		cases[i] = term.Open(span.Cells(width), []*term.Term{term.Zero, term.IntLit(index)}, term.Rebuild)
	}
	return evaluate(term.Or(cases...), values)
}

// location is a set of objects in block 0, as text and as the bytes that it covers.
type location struct {
	text  string
	bytes map[int64]bool
}

// drawLocation draws a range whose bounds are the variables i and j, or a fixed one.
func drawLocation(t *rapid.T, i, j int64) location {
	shapes := []struct {
		text                string
		step, offset, width int64
	}{
		{"p[%s]", 4, 0, 4}, {"c[%s]", 1, 0, 1}, {"s[%s]", 16, 0, 16}, {"s[%s].tag", 16, 0, 4},
		{"s[%s].items[1 .. 2]", 16, 8, 8}, {"p[3 * (%s) + 1]", 12, 4, 4}, {"c[5 * (%s)]", 5, 0, 1},
	}
	shape := shapes[rapid.IntRange(0, len(shapes)-1).Draw(t, "shape")]
	indices := "i .. j"
	if rapid.Bool().Draw(t, "fixed") {
		i, j = rapid.Int64Range(0, 3).Draw(t, "lo"), rapid.Int64Range(0, 3).Draw(t, "hi")
		indices = fmt.Sprintf("%d .. %d", i, j)
	}
	drawn := location{fmt.Sprintf(shape.text, indices), map[int64]bool{}}
	for k := i; k <= j; k++ {
		for b := range shape.width {
			drawn.bytes[k*shape.step+shape.offset+b] = true
		}
	}
	return drawn
}

func TestRangesAgreeWithTheirBytes(t *testing.T) {
	require.NoError(t, flag.Set("rapid.seed", "1"))
	require.NoError(t, flag.Set("rapid.checks", "400"))
	unit := declared(t, "")
	rapid.Check(t, func(r *rapid.T) {
		i, j := rapid.Int64Range(-2, 3).Draw(r, "i"), rapid.Int64Range(-2, 3).Draw(r, "j")
		values := map[string]int64{"i": i, "j": j}
		a, b := drawLocation(r, i, j), drawLocation(r, i, j)
		spec, err := unit.Contract(lex(t, "assigns "+a.text+";"), site())
		require.NoError(r, err)
		width := rapid.SampledFrom([]int64{1, 2, 4, 8}).Draw(r, "width")
		for index := -40 / width; index < 80/width; index++ {
			touched := false
			for offset := range width {
				touched = touched || a.bytes[index*width+offset]
			}
			require.Equal(r, term.BoolLit(touched), inFrame(spec, width, index, values), "%s, cell %d", a.text, index)
		}
		apart := true
		for offset := range a.bytes {
			apart = apart && !b.bytes[offset]
		}
		if separated := lower(t, unit, `\separated(&`+a.text+", &"+b.text+")"); !separated.Has(term.OpForall) {
			require.Equal(r, term.BoolLit(apart), evaluate(separated, values), "%s and %s", a.text, b.text)
		}
	})
}

func TestBehaviorsNarrowTheFrame(t *testing.T) {
	const behaviors = "behavior low: assumes i < 0; assigns p[0]; behavior high: assumes i > 0; assigns p[1], p[3];"
	for contract, want := range map[string]string{
		"assigns p[0 .. 2];" + behaviors:  "x... xxx. .x..",
		behaviors:                         "x... xxxx .x.x",
		behaviors + "complete behaviors;": "x... .... .x.x",
	} {
		spec, err := declared(t, "").Contract(lex(t, contract), site())
		require.NoError(t, err)
		var got strings.Builder
		for i := int64(-1); i <= 1; i++ {
			for index := range int64(4) {
				got.WriteString(map[*term.Term]string{term.True: "x", term.False: "."}[inFrame(spec, 4, index, map[string]int64{"i": i})])
			}
			got.WriteByte(' ')
		}
		assert.Equal(t, want+" ", got.String(), contract)
	}
}

func TestBehaviorsAssumeOnEntry(t *testing.T) {
	unit := declared(t, "")
	spec, err := unit.Contract(lex(t, `/*@ requires  named: n > 0;
		@ behavior b: assumes *p > 0; requires *q > 0; check ensures *p == \result;
		@ disjoint behaviors;
		@*/`), site())
	require.NoError(t, err)
	contract := spec.Contract
	assert.Equal(t, "requires named: n > 0", contract.Requires[0].Text)
	assert.Equal(t, lower(t, unit, "*p > 0 ==> *q > 0"), contract.Requires[1].Cond)
	assert.Equal(t, lower(t, unit, `\old(*p > 0) ==> *p == \result`), contract.Ensures[0].Cond)
	assert.Equal(t, kernel.CheckOnly, contract.Ensures[0].Mode)
	assert.Equal(t, kernel.Pos{File: "t.c", Line: 2, Col: 50}, contract.Ensures[0].Pos)
	assert.Nil(t, contract.Frame)

	inside := site()
	inside.Enclosing = spec
	loop, err := unit.Loop(lex(t, "loop assigns i, p[0 .. i]; loop variant n - i; for b: loop invariant i > 0;"), inside)
	require.NoError(t, err)
	assert.Equal(t, lower(t, unit, `\old(*p > 0) ==> i > 0`), loop.Loop.Invariants[0].Cond)
	assert.Equal(t, []*term.Term{lower(t, unit, "i")}, loop.Assigns.Vars)
	assert.Len(t, loop.Assigns.Spans, 1)
}
