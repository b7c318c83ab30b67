package acsl

import (
	"math"
	"math/big"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

func isEquality(relation string) bool { return relation == "==" || relation == "!=" }

// chain lowers a < b <= c as a < b && b <= c.
func (l *lowering) chain(n *node) *term.Term {
	operands := l.lowerEach(n.args)
	// b == x < y makes no sense as a chain if b is a boolean, so it is read as C and C# read it.
	if i := slices.IndexFunc(n.relations, isEquality); i >= 0 && len(operands) == 3 && !isEquality(n.relations[1-i]) {
		if other := operands[2*i]; other.Type.Kind == KindBool {
			ordered := l.compare(n.Pos, n.relations[1-i], operands[1-i], operands[2-i])
			return l.compare(n.Pos, n.relations[i], other, boolean(ordered))
		}
	}
	var rises, falls bool
	links := make([]*term.Term, len(n.relations))
	for i, relation := range n.relations {
		rises, falls = rises || relation[0] == '<', falls || relation[0] == '>'
		if len(links) > 1 && (relation == "!=" || (rises && falls)) {
			fail(n.Pos, "a chain of comparisons must go one way, and cannot hold !=")
		}
		links[i] = l.compare(n.Pos, relation, operands[i], operands[i+1])
	}
	return term.And(links...)
}

func (l *lowering) compare(at kernel.Pos, relation string, a, b value) *term.Term {
	switch relation {
	case "==":
		return l.equal(at, a, b)
	case "!=":
		return term.Not(l.equal(at, a, b))
	case "<", "<=":
		return l.less(at, relation == "<", a, b)
	}
	return l.less(at, relation == ">", b, a)
}

func (l *lowering) less(at kernel.Pos, strict bool, a, b value) *term.Term {
	order := term.Le
	if strict {
		order = term.Lt
	}
	a, b = l.numeric(at, a), l.numeric(at, b)
	switch {
	case a.Type.Kind == KindPointer && b.Type.Kind == KindPointer:
		return term.And(term.Eq(a.Leaves[0], b.Leaves[0]), order(a.Leaves[1], b.Leaves[1]))
	case !a.Type.isNumber() || !b.Type.isNumber() || numberType(a.Type, b.Type) == Complex:
		panic(bad(at, "%s and %s cannot be ordered", a.Type, b.Type))
	case numberType(a.Type, b.Type) == Integer:
		return order(a.leaf(), b.leaf())
	}
	if ordered := floatLess(strict, a, b); ordered != nil {
		return ordered
	}
	return order(l.realOf(at, a), l.realOf(at, b))
}

func (l *lowering) equal(at kernel.Pos, a, b value) *term.Term {
	switch {
	case a.set != nil || b.set != nil:
		return term.And(l.subset(at, a, b), l.subset(at, b, a))
	case a.Type.isAggregate() && sameType(a.Type, b.Type):
		return l.equalAggregates(at, a, b)
	case l.isNullable(a.Type) && b.Type.Kind == KindNull:
		return term.Not(l.truth(at, fieldAt(at, a, 0)))
	case l.isNullable(a.Type):
		return term.And(l.truth(at, fieldAt(at, a, 0)), l.equal(at, fieldAt(at, a, 1), b))
	case l.isNullable(b.Type):
		return l.equal(at, b, a)
	}
	a, b = l.load(at, a), l.load(at, b)
	switch {
	case a.Type.Kind == KindBool || b.Type.Kind == KindBool:
		return term.Eq(l.truth(at, a), l.truth(at, b))
	case a.Type.isNumber() && b.Type.isNumber():
		return l.equalNumbers(at, a, b)
	case a.Type.Kind == KindPointer && b.Type.Kind == KindPointer, a.Type.Kind == KindRef && b.Type.Kind == KindRef:
		return equalLeaves(a.Leaves, b.Leaves)
	case l.isNull(a) && (l.isNull(b) || b.Type.Kind == KindPointer || b.Type.Kind == KindRef):
		return equalLeaves(b.Leaves, []*term.Term{term.Zero, term.Zero})
	case l.isNull(b) && (a.Type.Kind == KindPointer || a.Type.Kind == KindRef):
		return l.equal(at, b, a)
	case a.Type.Kind == KindAbstract && sameType(a.Type, b.Type):
		return equalLeaves(a.Leaves, b.Leaves)
	}
	panic(bad(at, "%s and %s cannot be compared", a.Type, b.Type))
}

// isNullable recognises C#'s T?, which the host gives as a struct of HasValue and the value.
func (l *lowering) isNullable(t *Type) bool {
	fields := t.fields()
	return l.isCSharp() && len(fields) == 2 && fields[0].Name == "HasValue"
}

func (l *lowering) isNull(v value) bool {
	return v.Type.Kind == KindNull || (isZero(v) && !l.isCSharp())
}

func equalLeaves(a, b []*term.Term) *term.Term {
	equations := make([]*term.Term, len(a))
	for i := range a {
		equations[i] = term.Eq(a[i], b[i])
	}
	return term.And(equations...)
}

func (l *lowering) equalNumbers(at kernel.Pos, a, b value) *term.Term {
	t := numberType(a.Type, b.Type)
	if x, y := commonFloats(a, b); x != nil {
		return orSame(term.OpFEq, x, y)
	}
	return equalLeaves(l.cast(at, a, t).Leaves, l.cast(at, b, t).Leaves)
}

// unrollLimit is the length up to which arrays are compared element by element, with no quantifier.
const unrollLimit = 8

func (l *lowering) equalAggregates(at kernel.Pos, a, b value) *term.Term {
	single(at, a)
	single(at, b)
	t := a.Type
	if t.Kind == KindUnion || (t.Kind == KindArray && (t.Len < 0 || b.Type.Len < 0)) {
		decline(at, "comparing values of type %s", t)
	}
	if t.Kind == KindArray && t.Len > unrollLimit && a.Address != nil && b.Address != nil {
		k := l.fresh(term.Int)
		same := l.equal(at, l.element(at, a, k), l.element(at, b, k))
		return term.Forall([]*term.Term{k}, term.Implies(term.Between(term.Zero, k, term.IntLit(t.Len-1)), same))
	}
	var equations []*term.Term
	others := l.parts(at, b)
	for i, part := range l.parts(at, a) {
		equations = append(equations, l.equal(at, part, others[i]))
	}
	return term.And(equations...)
}

// ACSL compares floats as the reals that they stand for. Solvers are weak on that conversion, so a
// comparison of a float with a float or a literal is made on floats, which is the same for finite ones.
// ACSL leaves infinities and NaN open: here they compare as in IEEE-754, but NaN equals itself.

// orSame applies a reflexive float comparison.
func orSame(op term.Op, a, b *term.Term) *term.Term {
	return term.Or(term.Make(op, a, b), term.And(term.Make(term.OpIsNaN, a), term.Make(term.OpIsNaN, b)))
}

// exactFloat returns a number as a float of a sort, or nil if that might round it.
func exactFloat(v value, sort *term.Sort) *term.Term {
	switch leaf := v.leaf(); {
	case v.Type.Kind == KindComplex:
	case leaf.Sort == sort:
		return leaf
	case v.Type.Kind == KindFloat && leaf.Sort.Bits < sort.Bits:
		return term.Convert(term.OpToFloat, sort, leaf)
	case leaf.IsNumber():
		if below, above := neighbours(leaf.Num, sort); below == above {
			return term.FloatLit(sort, below)
		}
	}
	return nil
}

// neighbours returns the greatest float that is at most x, and the least that is at least x.
func neighbours(x term.Num, sort *term.Sort) (below, above float64) {
	nearest, exact := x.Rat().Float64()
	step := math.Nextafter
	if sort == term.Float32 {
		var narrow float32
		narrow, exact = x.Rat().Float32()
		nearest = float64(narrow)
		step = func(from, to float64) float64 { return float64(math.Nextafter32(float32(from), float32(to))) }
	}
	switch {
	case exact:
		return nearest, nearest
	case math.IsInf(nearest, 1), !math.IsInf(nearest, -1) && new(big.Rat).SetFloat64(nearest).Cmp(x.Rat()) > 0:
		return step(nearest, math.Inf(-1)), nearest
	}
	return nearest, step(nearest, math.Inf(1))
}

// commonFloats returns two numbers as floats of one sort, if one is a float and neither is rounded.
func commonFloats(a, b value) (x, y *term.Term) {
	for _, t := range []*Type{a.Type, b.Type} {
		if t.Kind == KindFloat {
			if x, y = exactFloat(a, t.Sort), exactFloat(b, t.Sort); x != nil && y != nil {
				return x, y
			}
		}
	}
	return nil, nil
}

// floatLess orders two numbers as floats, or returns nil if it cannot.
func floatLess(strict bool, a, b value) *term.Term {
	x, y := commonFloats(a, b)
	switch {
	case x != nil && strict:
		return term.Make(term.OpFLt, x, y)
	case x != nil:
		return orSame(term.OpFLe, x, y)
	case a.Type.Kind == KindFloat && b.leaf().IsNumber():
		below, _ := neighbours(b.leaf().Num, a.Type.Sort)
		return term.Make(term.OpFLe, a.leaf(), term.FloatLit(a.Type.Sort, below))
	case b.Type.Kind == KindFloat && a.leaf().IsNumber():
		_, above := neighbours(a.leaf().Num, b.Type.Sort)
		return term.Make(term.OpFLe, term.FloatLit(b.Type.Sort, above), b.leaf())
	}
	return nil
}
