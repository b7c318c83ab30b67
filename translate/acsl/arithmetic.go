package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

func (l *lowering) unary(n *node, v value) value {
	switch n.text {
	case "!":
		return boolean(term.Not(l.truth(n.Pos, v)))
	case "~":
		return integer(complement(l.integerOf(n.Pos, v)))
	case "*":
		return l.dereference(n.Pos, v)
	case "&":
		if v.Address == nil {
			if v.Cells != nil || v.Type.isAggregate() {
				decline(n.Pos, "the address of a variable that the code keeps out of memory")
			}
			fail(n.Pos, "& needs an object in memory")
		}
		return compound(PointerTo(v.Type), v.Address.Block, v.Address.Offset)
	}
	switch v = l.numeric(n.Pos, v); {
	case !v.Type.isNumber():
		panic(bad(n.Pos, "%s cannot be applied to %s", n.text, v.Type))
	case n.text == "+":
		return v
	case v.Type.Kind == KindFloat: // exact, so it need not leave the floats
		return scalar(v.Type, term.Make(term.OpFNeg, v.leaf()))
	}
	return compound(numberType(v.Type, v.Type), mapEach(v.Leaves, term.Neg)...)
}

func complement(t *term.Term) *term.Term { return term.Sub(term.IntLit(-1), t) }

func (l *lowering) arithmetic(at kernel.Pos, op string, a, b value) value {
	a, b = l.load(at, a), l.load(at, b)
	if a.Type.Kind == KindBool && b.Type.Kind == KindBool {
		switch op {
		case "&":
			return boolean(term.And(a.leaf(), b.leaf()))
		case "|":
			return boolean(term.Or(a.leaf(), b.leaf()))
		case "^":
			return boolean(term.Ne(a.leaf(), b.leaf()))
		}
	}
	a, b = l.numeric(at, a), l.numeric(at, b)
	var result value
	switch {
	case a.Type.Kind == KindInt && b.Type.Kind == KindInt:
		result = integer(integerArithmetic(op, a.leaf(), b.leaf()))
	case a.Type.isNumber() && b.Type.isNumber():
		result = l.fieldArithmetic(at, op, a, b)
	case a.Type.Kind == KindPointer || b.Type.Kind == KindPointer:
		result = pointerArithmetic(at, op, a, b)
	case op == "+" && (a.Type.Name == "string" || b.Type.Name == "string"):
		decline(at, "joining strings in an annotation")
	}
	if result.Type == nil {
		fail(at, "%s cannot be applied to %s and %s", op, a.Type, b.Type)
	}
	if op == "*" || op == "/" {
		limitNumbers(at, result)
	}
	return result
}

// maxNumberBits bounds a constant, whose length each product can double.
const maxNumberBits = 1 << 20

func limitNumbers(at kernel.Pos, v value) {
	for _, leaf := range v.Leaves {
		if !leaf.IsNumber() {
			continue
		}
		if exact := leaf.Num.Rat(); exact.Num().BitLen()+exact.Denom().BitLen() > maxNumberBits {
			fail(at, "the constant is longer than the limit of %d bits", maxNumberBits)
		}
	}
}

var integerOps = map[string]term.Op{"/": term.OpQuot, "%": term.OpRem, "&": term.OpBitAnd, "|": term.OpBitOr, "^": term.OpBitXor}

func integerArithmetic(op string, a, b *term.Term) *term.Term {
	switch op {
	case "+":
		return term.Add(a, b)
	case "-":
		return term.Sub(a, b)
	case "*":
		return term.Mul(a, b)
	case "<<":
		return term.Mul(a, term.Make(term.OpPow2, b))
	case ">>":
		return term.Div(a, term.Make(term.OpPow2, b))
	case "-->":
		return term.Make(term.OpBitOr, complement(a), b)
	case "<-->":
		return complement(term.Make(term.OpBitXor, a, b))
	}
	return term.Make(integerOps[op], a, b)
}

// fieldArithmetic computes on reals or complex numbers. It returns no type for an operator that they lack.
func (l *lowering) fieldArithmetic(at kernel.Pos, op string, x, y value) value {
	a, b := l.complexOf(at, x)
	c, d := l.complexOf(at, y)
	var re, im *term.Term
	switch {
	case op == "+":
		re, im = term.Add(a, c), term.Add(b, d)
	case op == "-":
		re, im = term.Sub(a, c), term.Sub(b, d)
	case op == "*":
		re, im = term.Sub(term.Mul(a, c), term.Mul(b, d)), term.Add(term.Mul(a, d), term.Mul(b, c))
	case op == "/" && d == realZero:
		re, im = term.Make(term.OpOver, a, c), term.Make(term.OpOver, b, c)
	case op == "/":
		norm := term.Add(term.Mul(c, c), term.Mul(d, d))
		re = term.Make(term.OpOver, term.Add(term.Mul(a, c), term.Mul(b, d)), norm)
		im = term.Make(term.OpOver, term.Sub(term.Mul(b, c), term.Mul(a, d)), norm)
	default:
		return value{}
	}
	if numberType(x.Type, y.Type) == Real {
		return scalar(Real, re)
	}
	return compound(Complex, re, im)
}

// sizeOf returns the size of a type in bytes.
func sizeOf(at kernel.Pos, t *Type) *term.Term {
	if t.Size <= 0 {
		decline(at, "the size of %s, which is not known", t)
	}
	return term.IntLit(t.Size)
}

// pointerArithmetic returns no type for an operator that pointers lack.
func pointerArithmetic(at kernel.Pos, op string, a, b value) value {
	if op == "+" && a.Type.Kind == KindInt {
		a, b = b, a
	}
	switch {
	case a.Type.Kind != KindPointer:
	case b.Type.Kind == KindInt && (op == "+" || op == "-"):
		return compound(a.Type, a.Leaves[0], integerArithmetic(op, a.Leaves[1], term.Mul(sizeOf(at, a.Type.Elem), b.leaf())))
	case op == "-" && sameType(a.Type, b.Type):
		return integer(term.Div(term.Sub(a.Leaves[1], b.Leaves[1]), sizeOf(at, a.Type.Elem)))
	}
	return value{}
}
