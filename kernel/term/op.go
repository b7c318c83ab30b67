package term

// Op is the operator at the root of a term.
type Op uint8

// The operators.
const (
	OpLiteral Op = iota // Num holds the value: 0 or 1 for a bool, and a float64's bits for a float
	OpState             // a variable of a kernel program
	OpSym               // a logical constant
	OpBound             // Num is a de Bruijn index; the last key of the nearest lambda is 0
	OpApply             // a logic function, by Name

	OpNot
	OpAnd
	OpOr
	OpImplies
	OpIte
	OpEq // identity, on floats too; never on maps
	OpLe
	OpLt

	OpAdd
	OpMul
	OpDiv  // Euclidean; as with all division, unspecified for a zero divisor
	OpMod  // Euclidean
	OpQuot // truncating, as in C
	OpRem  // truncating, as in C
	OpOver // real division
	OpToReal
	OpFloor
	OpWrap   // the one value of Sort that is congruent to the operand modulo the size of Sort
	OpPow2   // unspecified for a negative exponent
	OpBitAnd // on integers as infinite two's complement
	OpBitOr
	OpBitXor

	OpFAdd // IEEE-754, rounding to nearest even
	OpFSub
	OpFMul
	OpFDiv
	OpFNeg
	OpFAbs
	OpFSqrt
	OpFEq
	OpFLe
	OpFLt
	OpIsNaN
	OpIsInf
	OpToFloat     // rounds a real or a float to Sort
	OpFloatToReal // unspecified for an infinity or NaN

	OpSelect // map, keys...
	OpStore  // map, keys..., value
	OpPatch  // old, cells, new: new where the bool map cells holds, and old elsewhere
	OpLambda // body; Sort.Keys are the bound variables
	OpForall // a bool lambda
	OpExists // a bool lambda

	OpSum     // lo, hi, lambda, with both bounds included
	OpProduct // as OpSum
	OpMaxOf   // as OpSum; unspecified for an empty range
	OpMinOf   // as OpSum; unspecified for an empty range

	opCount
)

var opNames = [opCount]string{
	OpLiteral: "literal", OpState: "state", OpSym: "sym", OpBound: "bound", OpApply: "apply",
	OpNot: "not", OpAnd: "and", OpOr: "or", OpImplies: "implies", OpIte: "ite", OpEq: "eq", OpLe: "le", OpLt: "lt",
	OpAdd: "add", OpMul: "mul", OpDiv: "div", OpMod: "mod", OpQuot: "quot", OpRem: "rem", OpOver: "over",
	OpToReal: "to_real", OpFloor: "floor", OpWrap: "wrap", OpPow2: "pow2",
	OpBitAnd: "bit_and", OpBitOr: "bit_or", OpBitXor: "bit_xor",
	OpFAdd: "fadd", OpFSub: "fsub", OpFMul: "fmul", OpFDiv: "fdiv", OpFNeg: "fneg", OpFAbs: "fabs", OpFSqrt: "fsqrt",
	OpFEq: "feq", OpFLe: "fle", OpFLt: "flt", OpIsNaN: "is_nan", OpIsInf: "is_inf",
	OpToFloat: "to_float", OpFloatToReal: "float_to_real",
	OpSelect: "select", OpStore: "upd", OpPatch: "patch", OpLambda: "lambda", OpForall: "forall", OpExists: "exists",
	OpSum: "sum", OpProduct: "product", OpMaxOf: "max_of", OpMinOf: "min_of",
}

func (op Op) String() string { return opNames[op] }

// OpNamed is the inverse of [Op.String].
func OpNamed(name string) (Op, bool) {
	for op, known := range opNames {
		if known == name {
			return Op(op), true
		}
	}
	return 0, false
}
