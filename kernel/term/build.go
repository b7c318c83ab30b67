package term

import "math"

// The most used literals.
var (
	True  = intern(OpLiteral, Bool, "", N(1), nil)
	False = intern(OpLiteral, Bool, "", N(0), nil)
	Zero  = IntLit(0)
	One   = IntLit(1)
)

// BoolLit returns [True] or [False].
func BoolLit(b bool) *Term {
	if b {
		return True
	}
	return False
}

// Number returns n as a literal of an integer or real sort.
func Number(sort *Sort, n Num) *Term { return intern(OpLiteral, sort.base, "", n, nil) }

// IntLit returns an integer literal.
func IntLit(n int64) *Term { return Number(Int, N(n)) }

// FloatLit returns x rounded to a float sort. There is one NaN.
func FloatLit(sort *Sort, x float64) *Term {
	if sort == Float32 {
		x = float64(float32(x))
	}
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return intern(OpLiteral, sort, "", N(int64(math.Float64bits(x))), nil)
}

// Default returns the value of a sort that is nearest to zero.
func Default(sort *Sort) *Term {
	switch {
	case sort.Kind == KindMap:
		return Bind(sort.Keys, Default(sort.Elem))
	case sort.Lo != nil && sort.Lo.Sign() > 0:
		return Number(sort, *sort.Lo)
	case sort.Hi != nil && sort.Hi.Sign() < 0:
		return Number(sort, *sort.Hi)
	}
	return intern(OpLiteral, sort.base, "", Num{}, nil)
}

// State returns a variable of a kernel program.
func State(name string, sort *Sort) *Term { return intern(OpState, sort, name, Num{}, nil) }

// Sym returns a logical constant.
func Sym(name string, sort *Sort) *Term { return intern(OpSym, sort, name, Num{}, nil) }

// Apply returns the application of a logic function whose result has the given sort.
func Apply(name string, sort *Sort, args ...*Term) *Term {
	return intern(OpApply, sort, name, Num{}, args)
}

// Not returns the negation of t.
func Not(t *Term) *Term {
	if t.Op == OpNot {
		return t.Args[0]
	}
	return Make(OpNot, t)
}

// And returns the conjunction of ts.
func And(ts ...*Term) *Term { return chain(OpAnd, True, False, ts) }

// Or returns the disjunction of ts.
func Or(ts ...*Term) *Term { return chain(OpOr, False, True, ts) }

// Add returns the sum of ts, of which there is at least one.
func Add(ts ...*Term) *Term { return chain(OpAdd, Number(ts[0].Sort, N(0)), nil, ts) }

// Mul returns the product of ts, of which there is at least one.
func Mul(ts ...*Term) *Term {
	return chain(OpMul, Number(ts[0].Sort, N(1)), Number(ts[0].Sort, N(0)), ts)
}

func chain(op Op, unit, absorbing *Term, ts []*Term) *Term {
	kept := make([]*Term, 0, len(ts))
	for _, t := range ts {
		if t == absorbing {
			return t
		}
		if t != unit {
			kept = append(kept, t)
		}
	}
	switch len(kept) {
	case 0:
		return unit
	case 1:
		return kept[0]
	}
	return Make(op, kept...)
}

// Implies returns a ==> b.
func Implies(a, b *Term) *Term {
	if a.IsLiteral() || b.IsLiteral() {
		return Or(Not(a), b)
	}
	return Make(OpImplies, a, b)
}

// Ite returns c ? a : b.
func Ite(c, a, b *Term) *Term {
	switch {
	case c == True || a == b:
		return a
	case c == False:
		return b
	}
	return Make(OpIte, c, a, b)
}

// Eq returns a == b.
func Eq(a, b *Term) *Term { return Make(OpEq, a, b) }

// Ne returns a != b.
func Ne(a, b *Term) *Term { return Not(Eq(a, b)) }

// Le returns a <= b.
func Le(a, b *Term) *Term { return Make(OpLe, a, b) }

// Lt returns a < b.
func Lt(a, b *Term) *Term { return Make(OpLt, a, b) }

// Between returns lo <= t <= hi.
func Between(lo, t, hi *Term) *Term { return And(Le(lo, t), Le(t, hi)) }

// InRange says that t lies within the bounds of sort, if that has any.
func InRange(sort *Sort, t *Term) *Term {
	above, below := True, True
	if sort.Lo != nil {
		above = Le(Number(Int, *sort.Lo), t)
	}
	if sort.Hi != nil {
		below = Le(t, Number(Int, *sort.Hi))
	}
	return And(above, below)
}

// Neg returns -t.
func Neg(t *Term) *Term { return Mul(Number(t.Sort, N(-1)), t) }

// Sub returns a - b.
func Sub(a, b *Term) *Term { return Add(a, Neg(b)) }

// Div returns the Euclidean quotient.
func Div(a, b *Term) *Term {
	if b == One {
		return a
	}
	return Make(OpDiv, a, b)
}

// Mod returns the Euclidean remainder.
func Mod(a, b *Term) *Term { return Make(OpMod, a, b) }

// Wrap reduces t into the range of an integer sort, as a machine does.
func Wrap(sort *Sort, t *Term) *Term { return Convert(OpWrap, sort, t) }

// Select reads a cell of a map.
func Select(m *Term, keys ...*Term) *Term { return Make(OpSelect, append([]*Term{m}, keys...)...) }

// Store returns m with one cell replaced.
func Store(m *Term, keys []*Term, value *Term) *Term {
	return Make(OpStore, append(append([]*Term{m}, keys...), value)...)
}

// Lambda binds vars, which are symbols, in body. The bounds of a scalar's sort
// do not restrict the variable: state them in body.
func Lambda(vars []*Term, body *Term) *Term { return LambdaWith(vars, body, Rebuild) }

// LambdaWith is [Lambda] with mk to rebuild the parts of body that change.
func LambdaWith(vars []*Term, body *Term, mk Maker) *Term {
	keys := make([]*Sort, len(vars))
	for i, v := range vars {
		keys[i] = keySort(v.Sort)
	}
	return Bind(keys, abstract(body, vars, mk))
}

func keySort(s *Sort) *Sort {
	if s.Kind == KindMap {
		return s.declared
	}
	return s.base
}

// Bind returns the lambda whose body already names its keys by de Bruijn index.
func Bind(keys []*Sort, body *Term) *Term {
	return intern(OpLambda, MapOf(body.Sort.base, keys...), "", Num{}, []*Term{body})
}

// Bound returns the bound variable with a de Bruijn index.
func Bound(index int, sort *Sort) *Term {
	return intern(OpBound, keySort(sort), "", N(int64(index)), nil)
}

// Forall quantifies body over vars, as [Lambda] binds them.
func Forall(vars []*Term, body *Term) *Term { return quantify(OpForall, vars, body) }

// Exists quantifies body over vars, as [Lambda] binds them.
func Exists(vars []*Term, body *Term) *Term { return quantify(OpExists, vars, body) }

func quantify(op Op, vars []*Term, body *Term) *Term {
	if len(vars) == 0 || body.IsLiteral() {
		return body
	}
	return Make(op, Lambda(vars, body))
}
