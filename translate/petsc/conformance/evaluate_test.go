//go:build petsc

package conformance

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// place is a scalar variable, or a cell of a map.
type place struct {
	name string
	keys [3]int
}

func at(name string, keys ...int) place {
	p := place{name: name}
	copy(p.keys[:], keys)
	return p
}

// state is what one rank sees. A place that it lacks holds 0, and a truth value is 0 or 1.
type state map[place]float64

// reading evaluates terms in floating point, as the library computes.
type reading struct {
	before, after state
	bound         []float64 // the innermost last
}

// Each quantifier of a contract has a guard that keeps it within these.
const leastIndex, greatestIndex = -1, buffer

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func (r reading) with(values ...float64) reading {
	r.bound = slices.Concat(r.bound, values)
	return r
}

func (r reading) holds(t *term.Term) bool { return r.eval(t) != 0 }

func (r reading) read(v *term.Term, keys []*term.Term) float64 {
	of, label := kernel.Snapshot(v)
	p := at(of.Name)
	for i, key := range keys {
		p.keys[i] = int(r.eval(key))
	}
	if label == kernel.Pre {
		return r.before[p]
	}
	return r.after[p]
}

func (r reading) eval(t *term.Term) float64 {
	switch t.Op {
	case term.OpLiteral:
		value, _ := t.Num.Rat().Float64()
		return value
	case term.OpState:
		return r.read(t, nil)
	case term.OpSelect:
		return r.read(t.Args[0], t.Args[1:])
	case term.OpBound:
		return r.bound[len(r.bound)-1-t.Index()]
	case term.OpAnd:
		return truth(!slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return !r.holds(arg) }))
	case term.OpOr:
		return truth(slices.ContainsFunc(t.Args, r.holds))
	case term.OpImplies:
		return truth(!r.holds(t.Args[0]) || r.holds(t.Args[1]))
	case term.OpIte:
		return r.eval(t.Args[2-int(r.eval(t.Args[0]))])
	case term.OpForall:
		return truth(!r.finds(t.Args[0].Args[0], len(t.Args[0].Sort.Keys), false))
	case term.OpExists:
		return truth(r.finds(t.Args[0].Args[0], len(t.Args[0].Sort.Keys), true))
	case term.OpSum, term.OpMaxOf, term.OpMinOf:
		return r.fold(t)
	}
	operands := make([]float64, len(t.Args))
	for i, arg := range t.Args {
		operands[i] = r.eval(arg)
	}
	return arithmetic(t, operands)
}

// finds reports whether some values of the next variables give body a truth value.
func (r reading) finds(body *term.Term, vars int, wanted bool) bool {
	if vars == 0 {
		return r.holds(body) == wanted
	}
	for k := leastIndex; k <= greatestIndex; k++ {
		if r.with(float64(k)).finds(body, vars-1, wanted) {
			return true
		}
	}
	return false
}

func (r reading) fold(t *term.Term) float64 {
	var values []float64
	for k := r.eval(t.Args[0]); k <= r.eval(t.Args[1]); k++ {
		values = append(values, r.with(k).eval(t.Args[2].Args[0]))
	}
	switch {
	case t.Op == term.OpSum:
		return arithmetic(t, values)
	case len(values) == 0:
		return math.NaN()
	case t.Op == term.OpMaxOf:
		return slices.Max(values)
	}
	return slices.Min(values)
}

func arithmetic(t *term.Term, x []float64) float64 {
	switch t.Op {
	case term.OpAdd, term.OpSum, term.OpMul:
		result := truth(t.Op == term.OpMul)
		for _, operand := range x {
			if t.Op == term.OpMul {
				result *= operand
			} else {
				result += operand
			}
		}
		return result
	case term.OpNot:
		return 1 - x[0]
	case term.OpEq:
		return truth(x[0] == x[1] || math.Abs(x[0]-x[1]) < 1e-12)
	case term.OpLe:
		return truth(x[0] <= x[1])
	case term.OpLt:
		return truth(x[0] < x[1])
	case term.OpOver:
		return x[0] / x[1]
	case term.OpDiv:
		return math.Floor(x[0] / x[1])
	case term.OpMod:
		return x[0] - x[1]*math.Floor(x[0]/x[1])
	case term.OpToReal, term.OpWrap:
		return x[0]
	case term.OpApply:
		if t.Name == "acsl.sqrt" {
			return math.Sqrt(x[0])
		}
	}
	panic(fmt.Sprintf("cannot evaluate %v %s", t.Op, t.Name))
}

// outsideFrame returns a cell of an old block that has changed although the frame does not hold it.
func (r reading) outsideFrame(frame *kernel.Frame) (place, bool) {
	entry := reading{before: r.before, after: r.before}
	for _, p := range slices.Concat(slices.Collect(maps.Keys(r.before)), slices.Collect(maps.Keys(r.after))) {
		if r.before[p] == r.after[p] || p.keys[0] <= 0 {
			continue
		}
		admits := func(region kernel.Region) bool {
			inside := entry
			for _, key := range p.keys[:len(region.Map.Sort.Keys)] {
				inside = inside.with(float64(key))
			}
			return region.Map.Name == p.name && inside.holds(region.Cells.Args[0])
		}
		if !slices.ContainsFunc(frame.Regions, admits) {
			return p, true
		}
	}
	return place{}, false
}
