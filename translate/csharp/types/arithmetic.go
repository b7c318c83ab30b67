package types

import "vcgen/kernel/term"

// Outcome is the result of an operation on bools or numbers. On literals its terms are literals,
// so constant expressions and translated code share one definition of each operator.
type Outcome struct {
	Value *term.Term
	// Overflows says that OverflowException is thrown, and DividesByZero that DivideByZeroException is, before that.
	Overflows, DividesByZero *term.Term
	// Unspecified says that the result may be any value of its type.
	Unspecified *term.Term
}

func plain(value *term.Term) Outcome { return Outcome{value, term.False, term.False, term.False} }

// Scalar returns the sort of a bool, number or enum.
func (t *Type) Scalar() *term.Sort { return t.Underlying().Sort }

// fit brings an exact result into the range of sort.
func fit(sort *term.Sort, exact *term.Term, checked bool) Outcome {
	if sort.Lo == nil {
		return plain(exact)
	}
	if !checked {
		return plain(term.Wrap(sort, exact))
	}
	outcome := plain(exact)
	outcome.Overflows = term.Not(term.InRange(sort, exact))
	return outcome
}

// Unary applies "-", "~" or "!" to a value of t.
func (t *Type) Unary(op string, a *term.Term, checked bool) Outcome {
	switch {
	case op == "!":
		return plain(term.Not(a))
	case t.Kind == Float:
		return plain(term.Make(term.OpFNeg, a))
	case op == "-":
		return fit(t.Sort, term.Neg(a), checked)
	case t.Sort.Lo != nil && t.Sort.Lo.Sign() == 0:
		return plain(term.Sub(term.Number(term.Int, *t.Sort.Hi), a))
	}
	return plain(term.Sub(term.IntLit(-1), a))
}

// Binary applies an operator to values of t. The right operand of a shift is an int.
func (t *Type) Binary(op string, a, b *term.Term, checked bool) Outcome {
	eq, le, lt := term.OpEq, term.OpLe, term.OpLt
	if t.Kind == Float {
		eq, le, lt = term.OpFEq, term.OpFLe, term.OpFLt
	}
	switch op {
	case "==":
		return plain(term.Make(eq, a, b))
	case "!=":
		return plain(term.Not(term.Make(eq, a, b)))
	case "<":
		return plain(term.Make(lt, a, b))
	case "<=":
		return plain(term.Make(le, a, b))
	case ">":
		return plain(term.Make(lt, b, a))
	case ">=":
		return plain(term.Make(le, b, a))
	}
	switch t.Kind {
	case Float:
		return plain(term.Make(map[string]term.Op{"+": term.OpFAdd, "-": term.OpFSub, "*": term.OpFMul, "/": term.OpFDiv}[op], a, b))
	case Bool:
		return plain(map[string]*term.Term{"&": term.And(a, b), "|": term.Or(a, b), "^": term.Ne(a, b)}[op])
	}
	return integerBinary(t.Sort, op, a, b, checked)
}

func integerBinary(sort *term.Sort, op string, a, b *term.Term, checked bool) Outcome {
	switch op {
	case "+":
		return fit(sort, term.Add(a, b), checked)
	case "-":
		return fit(sort, term.Sub(a, b), checked)
	case "*":
		return fit(sort, term.Mul(a, b), checked)
	case "&":
		return plain(term.Make(term.OpBitAnd, a, b))
	case "|":
		return plain(term.Make(term.OpBitOr, a, b))
	case "^":
		return plain(term.Make(term.OpBitXor, a, b))
	case "/":
		return divide(sort, term.OpQuot, a, b)
	case "%":
		return divide(sort, term.OpRem, a, b)
	}
	bits := sort.Hi.Sub(*sort.Lo).Big().BitLen()
	factor := term.Make(term.OpPow2, term.Mod(b, term.IntLit(int64(bits))))
	switch op {
	case "<<":
		return plain(term.Wrap(sort, term.Mul(a, factor)))
	case ">>":
		return plain(term.Div(a, factor))
	}
	return plain(term.Wrap(sort, term.Div(term.Wrap(term.MachineInt(bits, false), a), factor)))
}

// divide overflows for the least value and -1 whether or not it is checked, and for a remainder too.
func divide(sort *term.Sort, op term.Op, a, b *term.Term) Outcome {
	outcome := plain(term.Make(op, a, b))
	outcome.DividesByZero = term.Eq(b, term.Zero)
	if sort.Lo != nil && sort.Lo.Sign() < 0 {
		outcome.Overflows = term.And(term.Eq(a, term.Number(term.Int, *sort.Lo)), term.Eq(b, term.IntLit(-1)))
	}
	return outcome
}

// Holds reports whether every value of the integer type from is one of t.
func (t *Type) Holds(from *Type) bool {
	a, b := t.Scalar(), from.Scalar()
	return a.Lo == nil || b.Lo != nil && a.Lo.Cmp(*b.Lo) <= 0 && a.Hi.Cmp(*b.Hi) >= 0
}

// Convert turns a value of one number or enum type into one of t.
func (t *Type) Convert(from *Type, a *term.Term, checked bool) Outcome {
	sort := t.Scalar()
	switch {
	case sort == from.Scalar():
		return plain(a)
	case t.Kind == Float && from.Kind == Float:
		return plain(term.Convert(term.OpToFloat, sort, a))
	case t.Kind == Float:
		return plain(term.Convert(term.OpToFloat, sort, term.Make(term.OpToReal, a)))
	case from.Kind != Float && t.Holds(from):
		return plain(a)
	case from.Kind != Float:
		return fit(sort, a, checked)
	}
	exact := term.Make(term.OpFloatToReal, a)
	negative := term.Lt(exact, term.Number(term.Real, term.N(0)))
	outcome := plain(term.Ite(negative, term.Neg(term.Make(term.OpFloor, term.Neg(exact))), term.Make(term.OpFloor, exact)))
	outside := term.Or(term.Make(term.OpIsNaN, a), term.Make(term.OpIsInf, a), term.Not(term.InRange(sort, outcome.Value)))
	if checked {
		outcome.Overflows = outside
	} else {
		outcome.Unspecified = outside
	}
	return outcome
}
