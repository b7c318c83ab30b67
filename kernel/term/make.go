package term

import "fmt"

// SortError is the panic of a constructor that is given ill-sorted operands.
type SortError struct {
	Op   Op
	Args []*Term
}

func (e *SortError) Error() string {
	operands := make([]*Sort, len(e.Args))
	for i, arg := range e.Args {
		operands[i] = arg.Sort
	}
	return fmt.Sprintf("%v cannot take operands of sorts %v", e.Op, operands)
}

// Maker builds the node that has like's operator and the given operands, or an equivalent term.
type Maker func(like *Term, args []*Term) *Term

// Rebuild is the [Maker] that rewrites nothing but operations on literals.
func Rebuild(like *Term, args []*Term) *Term {
	switch like.Op {
	case OpApply:
		return intern(OpApply, like.Sort, like.Name, Num{}, args)
	case OpLambda:
		return Bind(like.Sort.Keys, args[0])
	case OpWrap, OpToFloat:
		return Convert(like.Op, like.Sort, args[0])
	}
	return Make(like.Op, args...)
}

// Make applies an operator whose sort follows from its operands. It folds literals.
func Make(op Op, args ...*Term) *Term {
	sort := resultSort(op, args)
	if sort == nil {
		panic(&SortError{op, append([]*Term(nil), args...)})
	}
	return fold(op, sort, args)
}

// Convert applies [OpWrap] or [OpToFloat], whose sort is given.
func Convert(op Op, sort *Sort, t *Term) *Term {
	wraps := op == OpWrap && t.Sort.Kind == KindInt && sort.Lo != nil && sort.Hi != nil
	rounds := op == OpToFloat && sort.Kind == KindFloat && (t.Sort.Kind == KindFloat || t.Sort.Kind == KindReal)
	if !wraps && !rounds {
		panic(&SortError{op, []*Term{t}})
	}
	return fold(op, sort, []*Term{t})
}

func fold(op Op, sort *Sort, args []*Term) *Term {
	for _, arg := range args {
		if arg.Op != OpLiteral {
			return intern(op, sort, "", Num{}, args)
		}
	}
	if value := evaluate(op, sort, args); value != nil {
		return value
	}
	return intern(op, sort, "", Num{}, args)
}

// signature gives the operand kind, operand count (0 for two or more) and
// result sort (nil for the operands' own) of the operators that are uniform.
type signature struct {
	kinds  uint8
	count  int
	result *Sort
}

const (
	bools   = 1 << KindBool
	ints    = 1 << KindInt
	reals   = 1 << KindReal
	floats  = 1 << KindFloat
	numbers = ints | reals
)

var signatures = [opCount]signature{
	OpNot: {bools, 1, nil}, OpAnd: {bools, 0, nil}, OpOr: {bools, 0, nil}, OpImplies: {bools, 2, nil},
	OpEq: {bools | numbers | floats, 2, Bool}, OpLe: {numbers, 2, Bool}, OpLt: {numbers, 2, Bool},
	OpAdd: {numbers, 0, nil}, OpMul: {numbers, 0, nil}, OpOver: {reals, 2, nil},
	OpDiv: {ints, 2, nil}, OpMod: {ints, 2, nil}, OpQuot: {ints, 2, nil}, OpRem: {ints, 2, nil},
	OpToReal: {ints, 1, Real}, OpFloor: {reals, 1, Int}, OpPow2: {ints, 1, nil},
	OpBitAnd: {ints, 2, nil}, OpBitOr: {ints, 2, nil}, OpBitXor: {ints, 2, nil},
	OpFAdd: {floats, 2, nil}, OpFSub: {floats, 2, nil}, OpFMul: {floats, 2, nil}, OpFDiv: {floats, 2, nil},
	OpFNeg: {floats, 1, nil}, OpFAbs: {floats, 1, nil}, OpFSqrt: {floats, 1, nil},
	OpFEq: {floats, 2, Bool}, OpFLe: {floats, 2, Bool}, OpFLt: {floats, 2, Bool},
	OpIsNaN: {floats, 1, Bool}, OpIsInf: {floats, 1, Bool}, OpFloatToReal: {floats, 1, Real},
}

// resultSort returns nil if the operands do not fit op.
func resultSort(op Op, args []*Term) *Sort {
	if len(args) == 0 {
		return nil
	}
	sig := signatures[op]
	if sig.kinds == 0 {
		return mixedResultSort(op, args)
	}
	operand := args[0].Sort.base
	if sig.kinds&(1<<operand.Kind) == 0 || (sig.count == 0 && len(args) < 2) || (sig.count > 0 && len(args) != sig.count) {
		return nil
	}
	for _, arg := range args[1:] {
		if arg.Sort.base != operand {
			return nil
		}
	}
	if sig.result != nil {
		return sig.result
	}
	return operand
}

func mixedResultSort(op Op, args []*Term) *Sort {
	first, last := args[0].Sort, args[len(args)-1].Sort
	switch op {
	case OpIte:
		if len(args) == 3 && first == Bool && args[1].Sort.base == last.base {
			if last.Kind == KindMap && args[1].Sort.declared == last.declared {
				return last.declared
			}
			return last.base
		}
	case OpSelect:
		if fitKeys(first, args[1:]) {
			// Only a variable keeps its promise on every path: a store may stand on one that is never taken.
			if len(args[0].Args) == 0 {
				return first.Elem
			}
			return first.Elem.base
		}
	case OpStore:
		if len(args) > 2 && fitKeys(first, args[1:len(args)-1]) && last.base == first.Elem.base {
			return first.declared
		}
	case OpPatch:
		if len(args) == 3 && first.Kind == KindMap && last.base == first.base && args[1].Sort == MapOf(Bool, first.Keys...) {
			return first.declared
		}
	case OpForall, OpExists:
		if len(args) == 1 && args[0].Op == OpLambda && first.Elem == Bool {
			return Bool
		}
	case OpSum, OpProduct, OpMaxOf, OpMinOf:
		if len(args) == 3 && first.Kind == KindInt && args[2].Op == OpLambda && fitKeys(last, args[1:2]) &&
			args[1].Sort.Kind == KindInt && last.Elem.IsNumeric() {
			return last.Elem.base
		}
	}
	return nil
}

func fitKeys(m *Sort, keys []*Term) bool {
	if m.Kind != KindMap || len(keys) != len(m.Keys) {
		return false
	}
	for i, key := range keys {
		if key.Sort.base != m.Keys[i].base {
			return false
		}
	}
	return true
}
