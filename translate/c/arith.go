package c

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

func (ts *types) promoted(t *ctype) *ctype {
	if isInteger(t) && t.Size < ts.int.Size {
		return ts.int
	}
	return t
}

// common applies the usual arithmetic conversions to two types.
func (ts *types) common(x, y *ctype) *ctype {
	x, y = ts.promoted(x), ts.promoted(y)
	switch {
	case x.Kind == acsl.KindComplex || y.Kind == acsl.KindComplex:
		return ts.named(ts.common(ts.realPart(x), ts.realPart(y)).Name + " _Complex")
	case isInteger(x) != isInteger(y):
		if isInteger(x) {
			return y
		}
	case y.Size > x.Size || y.Size == x.Size && isInteger(y) && !isSigned(y):
		return y
	}
	return x
}

func (b *builder) prefix(operator string, v value) value {
	if operator == "!" {
		return b.boolean(term.Not(b.truth(v)))
	}
	if !isArithmetic(v.typ) || operator == "~" && !isInteger(v.typ) {
		b.reject("%s cannot take a value of type %v", operator, v.typ)
	}
	t := b.types.promoted(v.typ)
	switch {
	case operator == "+":
		return value{typ: t, leaves: v.leaves}
	case operator == "~":
		return scalar(t, term.Sub(term.Number(term.Int, t.Sort.Lo.Add(*t.Sort.Hi)), v.leaf()))
	case isInteger(t):
		return b.integerResult(t, term.Neg(v.leaf()), "the negation")
	case t.Kind == acsl.KindFloat:
		return scalar(t, term.Make(term.OpFNeg, v.leaf()))
	case t.Kind == acsl.KindComplex:
		return complexValue(t, term.Neg(v.leaves[0]), term.Neg(v.leaves[1]))
	}
	return scalar(t, term.Neg(v.leaf()))
}

func isComparison(operator string) bool {
	switch operator {
	case "==", "!=", "<", "<=", ">", ">=":
		return true
	}
	return false
}

func (b *builder) binary(operator string, x, y value) value {
	switch {
	case isPointer(x.typ) || isPointer(y.typ):
		return b.pointerBinary(operator, x, y)
	case !isArithmetic(x.typ) || !isArithmetic(y.typ):
		b.rejectOperands(operator, x, y)
	case operator == "<<" || operator == ">>":
		return b.shift(operator == "<<", x, y)
	}
	t := b.types.common(x.typ, y.typ)
	x, y = b.convert(x, t), b.convert(y, t)
	var result *term.Term
	switch {
	case t.Kind == acsl.KindComplex:
		return b.complexBinary(operator, x, y)
	case isComparison(operator):
		return b.boolean(compare(operator, x.leaf(), y.leaf()))
	case isInteger(t):
		return b.integerBinary(operator, t, x.leaf(), y.leaf())
	case t.Kind == acsl.KindFloat:
		result = floatBinary(operator, x.leaf(), y.leaf())
	default:
		result = b.realBinary(operator, x.leaf(), y.leaf())
	}
	if result == nil {
		b.rejectOperands(operator, x, y)
	}
	return scalar(t, result)
}

func (b *builder) rejectOperands(operator string, x, y value) {
	b.reject("%s cannot take values of types %v and %v", operator, x.typ, y.typ)
}

func compare(operator string, x, y *term.Term) *term.Term {
	equal, atMost, below := term.OpEq, term.OpLe, term.OpLt
	if x.Sort.Kind == term.KindFloat {
		equal, atMost, below = term.OpFEq, term.OpFLe, term.OpFLt
	}
	switch operator {
	case "==":
		return term.Make(equal, x, y)
	case "!=":
		return term.Not(term.Make(equal, x, y))
	case "<":
		return term.Make(below, x, y)
	case "<=":
		return term.Make(atMost, x, y)
	case ">":
		return term.Make(below, y, x)
	}
	return term.Make(atMost, y, x)
}

func floatBinary(operator string, x, y *term.Term) *term.Term {
	switch operator {
	case "+":
		return term.Make(term.OpFAdd, x, y)
	case "-":
		return term.Make(term.OpFSub, x, y)
	case "*":
		return term.Make(term.OpFMul, x, y)
	case "/":
		return term.Make(term.OpFDiv, x, y)
	}
	return nil
}

func (b *builder) realBinary(operator string, x, y *term.Term) *term.Term {
	switch operator {
	case "+":
		return term.Add(x, y)
	case "-":
		return term.Sub(x, y)
	case "*":
		return term.Mul(x, y)
	case "/":
		b.needDivisor(term.Ne(y, term.Default(term.Real)))
		return term.Make(term.OpOver, x, y)
	}
	return nil
}

func (b *builder) needDivisor(nonZero *term.Term) {
	b.require(KindDivision, "the divisor is not zero", nonZero)
}

func (b *builder) integerBinary(operator string, t *ctype, x, y *term.Term) value {
	switch operator {
	case "+":
		return b.integerResult(t, term.Add(x, y), "the sum")
	case "-":
		return b.integerResult(t, term.Sub(x, y), "the difference")
	case "*":
		return b.integerResult(t, term.Mul(x, y), "the product")
	case "&":
		return scalar(t, term.Make(term.OpBitAnd, x, y))
	case "|":
		return scalar(t, term.Make(term.OpBitOr, x, y))
	case "^":
		return scalar(t, term.Make(term.OpBitXor, x, y))
	}
	b.needDivisor(differs(y, term.N(0)))
	quotient, remainder := term.OpDiv, term.OpMod
	if isSigned(t) {
		quotient, remainder = term.OpQuot, term.OpRem
		b.require(b.overflowKind(), "the quotient fits in "+t.Name, term.Or(differs(x, *t.Sort.Lo), differs(y, term.N(-1))))
	}
	if operator == "/" {
		return scalar(t, term.Make(quotient, x, y))
	}
	return scalar(t, term.Make(remainder, x, y))
}

// integerResult brings an exact result into its type, by an obligation or by wrapping.
func (b *builder) integerResult(t *ctype, exact *term.Term, what string) value {
	kind := b.overflowKind()
	if !isSigned(t) {
		if kind = KindUnsignedOverflow; !b.options.UnsignedOverflow {
			return scalar(t, wrap(t.Sort, exact))
		}
	}
	return scalar(t, b.fitted(kind, what, t, exact))
}

// fitted obliges a term to be in the range of a type.
func (b *builder) fitted(kind kernel.Kind, what string, t *ctype, exact *term.Term) *term.Term {
	cond := fits(t.Sort, exact)
	if cond == term.True {
		return exact
	}
	b.require(kind, what+" fits in "+t.Name, cond)
	if cond == term.False {
		return wrap(t.Sort, exact)
	}
	return exact
}

func (b *builder) shift(left bool, x, y value) value {
	b.needInteger(x)
	b.needInteger(y)
	t, count := b.types.promoted(x.typ), y.leaf()
	inRange := within(term.N(0), count, term.N(8*t.Size-1))
	b.require(KindShift, "the shift count is less than the width of "+t.Name+", and not negative", inRange)
	if inRange == term.False {
		return scalar(t, term.Zero)
	}
	factor := term.Make(term.OpPow2, count)
	if !left {
		return scalar(t, term.Div(x.leaf(), factor))
	}
	product := term.Mul(factor, x.leaf())
	if !isSigned(t) {
		return scalar(t, wrap(t.Sort, product))
	}
	b.require(KindShift, "the shifted value is not negative", within(term.N(0), x.leaf(), *t.Sort.Hi))
	return scalar(t, b.fitted(KindShift, "the shifted value", t, product))
}

func (b *builder) pointerBinary(operator string, x, y value) value {
	switch {
	case isComparison(operator):
		if !isPointer(x.typ) {
			x = b.convert(x, y.typ)
		} else if !isPointer(y.typ) {
			y = b.convert(y, x.typ)
		}
		return b.boolean(b.comparePointers(operator, x.target(), y.target()))
	case operator == "+" && isInteger(x.typ):
		return b.pointerBinary(operator, y, x)
	case (operator == "+" || operator == "-") && isInteger(y.typ):
		bytes := b.scaled(y.leaf(), x.typ.Elem)
		if operator == "-" {
			bytes = term.Neg(bytes)
		}
		return value{typ: x.typ, leaves: []*term.Term{x.leaves[0], term.Add(x.leaves[1], bytes)}, actual: x.actual}
	case operator != "-" || !isPointer(x.typ) || !isPointer(y.typ):
		b.rejectOperands(operator, x, y)
	}
	b.require(KindPointerDifference, "both pointers are into one object", sameBlock(x.target(), y.target()))
	count := term.Div(term.Sub(x.leaves[1], y.leaves[1]), b.scaled(term.One, x.typ.Elem))
	return scalar(b.types.long, b.fitted(KindPointerDifference, "the difference", b.types.long, count))
}

func sameBlock(p, q address) *term.Term {
	if p.Block == q.Block {
		return term.True
	}
	return term.Eq(p.Block, q.Block)
}

// comparePointers leaves the order of pointers into different objects open.
func (b *builder) comparePointers(operator string, p, q address) *term.Term {
	together := sameBlock(p, q)
	switch {
	case operator == "==":
		return term.And(together, term.Eq(p.Offset, q.Offset))
	case operator == "!=":
		return term.Not(b.comparePointers("==", p, q))
	case together == term.True:
		return compare(operator, p.Offset, q.Offset)
	}
	order := b.variable("order", term.Bool)
	b.emit(&kernel.Havoc{Pos: b.pos, Vars: []*term.Term{order}})
	return term.Ite(together, compare(operator, p.Offset, q.Offset), order)
}
