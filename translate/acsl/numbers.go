package acsl

import (
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

var foldOps = map[string]term.Op{
	`\sum`: term.OpSum, `\numof`: term.OpSum, `\product`: term.OpProduct, `\max`: term.OpMaxOf, `\min`: term.OpMinOf,
}

// fold lowers \sum(lo, hi, \lambda integer k; t) and its kin.
func (l *lowering) fold(function *node, args []*node) value {
	name, at := function.text, args[2].Pos
	lo, hi, f := l.integer(args[0]), l.integer(args[1]), l.lower(args[2])
	if f.lambda == nil {
		fail(at, `%s needs a \lambda, not %s`, name, f.describe())
	}
	k := l.fresh(term.Int)
	body := l.applyClosure(at, f.lambda, []value{integer(k)})
	if name == `\numof` {
		body = integer(term.Ite(l.truth(at, body), term.One, term.Zero))
	}
	switch body = l.numeric(at, body); {
	case body.Type.Kind == KindComplex && name == `\product`:
		decline(at, `\product of complex numbers`)
	case !body.Type.isNumber(), body.Type.Kind == KindComplex && name != `\sum`:
		fail(at, "%s cannot be taken of %s", name, body.Type)
	}
	body = l.convert(at, body, numberType(body.Type, body.Type))
	return compound(body.Type, mapEach(body.Leaves, func(leaf *term.Term) *term.Term {
		return term.Make(foldOps[name], lo, hi, term.Lambda([]*term.Term{k}, leaf))
	})...)
}

func (l *lowering) numberBuiltin(function *node, args []value) value {
	name, at := function.text, function.Pos
	for i, arg := range args {
		if args[i] = l.numeric(at, arg); !args[i].Type.isNumber() {
			fail(at, "%s needs a number, not %s", name, args[i].Type)
		}
	}
	x := args[0]
	switch name {
	case `\max`, `\min`:
		t := l.commonType(at, x, args[1])
		a, b := l.convert(at, x, t), l.convert(at, args[1], t)
		if name == `\max` {
			return choose(l.less(at, true, a, b), b, a)
		}
		return choose(l.less(at, true, a, b), a, b)
	case `\abs`:
		return l.magnitude(at, x)
	case `\floor`:
		return integer(term.Make(term.OpFloor, l.realOf(at, x)))
	case `\ceil`:
		return integer(ceiling(l.realOf(at, x)))
	case `\truncate`:
		return integer(truncate(l.realOf(at, x)))
	case `\complex`:
		return compound(Complex, l.realOf(at, x), l.realOf(at, args[1]))
	case `\creal`, `\cimag`, `\conj`:
		re, im := l.complexOf(at, x)
		switch {
		case name == `\cimag`:
			return scalar(Real, im)
		case name == `\conj` && x.Type.Kind == KindComplex:
			return compound(Complex, re, term.Neg(im))
		}
		return scalar(Real, re)
	}
	if strings.HasPrefix(name, `\is_`) {
		return boolean(classify(name, x))
	}
	return boolean(l.ieeeComparison(at, name[1:3], x, args[1]))
}

func (l *lowering) magnitude(at kernel.Pos, x value) value {
	switch x.Type.Kind {
	case KindFloat:
		return scalar(x.Type, term.Make(term.OpFAbs, x.leaf()))
	case KindComplex:
		re, im := l.complexOf(at, x)
		return l.apply(newNode(at, shapeName, `\hypot`), []value{scalar(Real, re), scalar(Real, im)})
	default:
		zero := term.Default(x.leaf().Sort.Base())
		return scalar(numberType(x.Type, x.Type), term.Ite(term.Le(zero, x.leaf()), x.leaf(), term.Neg(x.leaf())))
	}
}

// classify lowers \is_finite and its kin. An exact number is finite.
func classify(name string, x value) *term.Term {
	if x.Type.Kind != KindFloat {
		return term.BoolLit(name == `\is_finite`)
	}
	isNaN, isInf := term.Make(term.OpIsNaN, x.leaf()), term.Make(term.OpIsInf, x.leaf())
	zero := term.FloatLit(x.Type.Sort, 0)
	switch name {
	case `\is_NaN`:
		return isNaN
	case `\is_infinite`:
		return isInf
	case `\is_plus_infinity`:
		return term.And(isInf, term.Make(term.OpFLt, zero, x.leaf()))
	case `\is_minus_infinity`:
		return term.And(isInf, term.Make(term.OpFLt, x.leaf(), zero))
	}
	return term.And(term.Not(isNaN), term.Not(isInf))
}

var ieeeRelations = map[string]string{"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

// ieeeComparison lowers \le_double and its kin, which compare as the code does.
func (l *lowering) ieeeComparison(at kernel.Pos, relation string, a, b value) *term.Term {
	if relation == "ne" {
		return term.Not(l.ieeeComparison(at, "eq", a, b))
	}
	return term.And(term.Not(classify(`\is_NaN`, a)), term.Not(classify(`\is_NaN`, b)), l.compare(at, ieeeRelations[relation], a, b))
}
