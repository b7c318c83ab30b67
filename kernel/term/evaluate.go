package term

import (
	"math"
	"math/big"
)

// maxExponent keeps a literal power of two to a size worth computing.
const maxExponent = 4096

// evaluate applies op to literals. It returns nil where the result is unspecified.
func evaluate(op Op, sort *Sort, args []*Term) *Term {
	if op >= OpFAdd && op <= OpFloatToReal {
		return evaluateFloat(op, sort, args)
	}
	a, b := args[0].Num, args[len(args)-1].Num
	switch op {
	case OpNot:
		return BoolLit(a.Is(0))
	case OpImplies:
		return BoolLit(a.Is(0) || b.Is(1))
	case OpIte:
		return args[2-a.small]
	case OpEq:
		return BoolLit(a.Cmp(b) == 0)
	case OpLe:
		return BoolLit(a.Cmp(b) <= 0)
	case OpLt:
		return BoolLit(a.Cmp(b) < 0)
	case OpAdd, OpOr:
		for _, arg := range args[1:] {
			a = a.Add(arg.Num)
		}
	case OpMul, OpAnd:
		for _, arg := range args[1:] {
			a = a.Mul(arg.Num)
		}
	case OpDiv, OpMod, OpQuot, OpRem, OpOver:
		if b.Is(0) {
			return nil
		}
		a = divide(op, a, b)
	case OpFloor:
		a = a.Floor()
	case OpWrap:
		_, a = a.Sub(*sort.Lo).DivMod(sort.Size())
		a = a.Add(*sort.Lo)
	case OpPow2:
		if a.Sign() < 0 || a.Cmp(N(maxExponent)) > 0 {
			return nil
		}
		a = TwoTo(int(a.small))
	case OpBitAnd:
		a = NumOfBig(new(big.Int).And(a.Big(), b.Big()))
	case OpBitOr:
		a = NumOfBig(new(big.Int).Or(a.Big(), b.Big()))
	case OpBitXor:
		a = NumOfBig(new(big.Int).Xor(a.Big(), b.Big()))
	}
	if sort == Bool {
		return BoolLit(!a.Is(0))
	}
	return Number(sort, a)
}

// Size returns the number of values in an integer sort with both bounds.
func (s *Sort) Size() Num { return s.Hi.Sub(*s.Lo).Add(N(1)) }

func divide(op Op, a, b Num) Num {
	switch op {
	case OpOver:
		return a.Over(b)
	case OpQuot:
		return NumOfBig(new(big.Int).Quo(a.Big(), b.Big()))
	case OpRem:
		return NumOfBig(new(big.Int).Rem(a.Big(), b.Big()))
	}
	quotient, remainder := a.DivMod(b)
	if op == OpDiv {
		return quotient
	}
	return remainder
}

// evaluateFloat works in float64. For the five basic operations, rounding
// that result again to float32 is the correctly rounded float32 result.
func evaluateFloat(op Op, sort *Sort, args []*Term) *Term {
	if args[0].Sort == Real {
		if sort == Float32 {
			rounded, _ := args[0].Num.Rat().Float32()
			return FloatLit(sort, float64(rounded))
		}
		rounded, _ := args[0].Num.Rat().Float64()
		return FloatLit(sort, rounded)
	}
	x, y := args[0].Float(), args[len(args)-1].Float()
	switch op {
	case OpFAdd:
		x += y
	case OpFSub:
		x -= y
	case OpFMul:
		x *= y
	case OpFDiv:
		x /= y
	case OpFNeg:
		x = -x
	case OpFAbs:
		x = math.Abs(x)
	case OpFSqrt:
		x = math.Sqrt(x)
	case OpFEq:
		return BoolLit(x == y)
	case OpFLe:
		return BoolLit(x <= y)
	case OpFLt:
		return BoolLit(x < y)
	case OpIsNaN:
		return BoolLit(math.IsNaN(x))
	case OpIsInf:
		return BoolLit(math.IsInf(x, 0))
	case OpFloatToReal:
		exact := new(big.Rat).SetFloat64(x)
		if exact == nil {
			return nil
		}
		return Number(Real, NumOfRat(exact))
	}
	return FloatLit(sort, x)
}
