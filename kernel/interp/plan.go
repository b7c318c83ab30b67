package interp

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// plan says where to look for the keys at which a bool lambda has a wanted value.
// The keys outside all its boxes are sure not to give that value.
type plan struct {
	sort    *term.Sort
	bounded bool
	boxes   [][]axis
}

// axis bounds one key. Its bounds are bodies for the lambda, which read only the keys of earlier axes.
// A bool key has none.
type axis struct {
	key         int
	lows, highs []*term.Term
}

type planKey struct {
	lambda *term.Term
	wanted bool
}

// The limits of the analysis. Past them it drops facts, which only makes boxes larger.
const (
	maxCases        = 32
	maxInequalities = 200
)

func (p *Program) plan(lambda *term.Term, wanted bool) *plan {
	return p.plans.get(planKey{lambda, wanted}, func() *plan {
		a := &analysis{prog: p}
		body := a.open(lambda)
		a.keys = slices.Clone(a.vars)
		result := &plan{sort: lambda.Sort, bounded: true}
		for _, facts := range a.cases(body, wanted) {
			box, ok := a.box(facts)
			result.boxes, result.bounded = append(result.boxes, box), result.bounded && ok
		}
		return result
	})
}

// analysis finds the linear facts about a lambda's keys that its body implies.
type analysis struct {
	prog *Program
	keys []*term.Term // symbols for the keys
	vars []*term.Term // those, and symbols for the keys of inner quantifiers
}

func (a *analysis) open(lambda *term.Term) *term.Term {
	first := len(a.vars)
	for _, sort := range lambda.Sort.Keys {
		a.vars = append(a.vars, term.Sym("key!"+strconv.Itoa(len(a.vars)), sort))
	}
	return term.Open(lambda, a.vars[first:], term.Rebuild)
}

// cases returns lists of inequalities, one of which holds in full whenever f has the wanted value.
func (a *analysis) cases(f *term.Term, wanted bool) [][]inequality {
	anything := [][]inequality{nil}
	if f == term.BoolLit(!wanted) {
		return nil
	}
	if !f.Has(term.OpSym) {
		return anything
	}
	switch f.Op {
	case term.OpNot:
		return a.cases(f.Args[0], !wanted)
	case term.OpImplies:
		return a.cases(term.Make(term.OpOr, term.Not(f.Args[0]), f.Args[1]), wanted)
	case term.OpIte:
		return a.cases(term.Or(term.And(f.Args[0], f.Args[1]), term.And(term.Not(f.Args[0]), f.Args[2])), wanted)
	case term.OpAnd, term.OpOr:
		if (f.Op == term.OpAnd) == wanted {
			return a.allOf(f.Args, wanted)
		}
		return a.oneOf(f.Args, wanted)
	case term.OpForall, term.OpExists:
		if (f.Op == term.OpExists) == wanted {
			return a.cases(a.open(f.Args[0]), wanted)
		}
	case term.OpApply:
		if g := a.prog.Function(f.Name); g != nil && g.Body != nil && !a.prog.isRecursive(g) {
			return a.cases(term.Open(g.Body, f.Args, term.Rebuild), wanted)
		}
	case term.OpEq, term.OpLe, term.OpLt:
		if f.Args[0].Sort == term.Bool && f.Op == term.OpEq {
			return a.cases(term.Make(term.OpIte, f.Args[0], f.Args[1], term.Not(f.Args[1])), wanted)
		}
		if f.Args[0].Sort.Kind == term.KindInt {
			return [][]inequality{a.comparison(f, wanted)}
		}
	}
	return anything
}

func (a *analysis) oneOf(fs []*term.Term, wanted bool) (all [][]inequality) {
	for _, f := range fs {
		all = append(all, a.cases(f, wanted)...)
		if len(all) > maxCases || slices.ContainsFunc(all, func(facts []inequality) bool { return len(facts) == 0 }) {
			return [][]inequality{nil}
		}
	}
	return all
}

// allOf multiplies out disjunctions only while the keys still lack bounds.
func (a *analysis) allOf(fs []*term.Term, wanted bool) [][]inequality {
	var sure []inequality
	var alternatives [][][]inequality
	for _, f := range fs {
		switch cases := a.cases(f, wanted); len(cases) {
		case 0:
			return nil
		case 1:
			sure = append(sure, cases[0]...)
		default:
			alternatives = append(alternatives, cases)
		}
	}
	all := [][]inequality{sure}
	unbounded := func(facts []inequality) bool { _, ok := a.box(facts); return !ok }
	for _, cases := range alternatives {
		if len(all)*len(cases) > maxCases || !slices.ContainsFunc(all, unbounded) {
			continue
		}
		var product [][]inequality
		for _, left := range all {
			for _, right := range cases {
				product = append(product, slices.Concat(left, right))
			}
		}
		all = product
	}
	return all
}

// inequality says that a sum of multiples of terms, plus a constant, is not negative.
type inequality struct {
	terms    []*term.Term
	factors  []term.Num
	constant term.Num
}

func (q *inequality) add(t *term.Term, factor term.Num) {
	switch {
	case t.IsLiteral():
		q.constant = q.constant.Add(t.Num.Mul(factor))
	case t.Op == term.OpAdd:
		for _, arg := range t.Args {
			q.add(arg, factor)
		}
	case t.Op == term.OpMul && len(t.Args) == 2 && t.Args[0].IsLiteral():
		q.add(t.Args[1], factor.Mul(t.Args[0].Num))
	case t.Op == term.OpMul && len(t.Args) == 2 && t.Args[1].IsLiteral():
		q.add(t.Args[0], factor.Mul(t.Args[1].Num))
	default:
		if i := slices.Index(q.terms, t); i >= 0 {
			q.factors[i] = q.factors[i].Add(factor)
		} else {
			q.terms, q.factors = append(q.terms, t), append(q.factors, factor)
		}
	}
}

func (q inequality) factor(v *term.Term) term.Num {
	if i := slices.Index(q.terms, v); i >= 0 {
		return q.factors[i]
	}
	return term.N(0)
}

// without returns the left side with v left out, times sign.
func (q inequality) without(v *term.Term, sign term.Num) *term.Term {
	sum := []*term.Term{term.Number(term.Int, q.constant.Mul(sign))}
	for i, t := range q.terms {
		if t != v {
			sum = append(sum, term.Mul(term.Number(term.Int, q.factors[i].Mul(sign)), t))
		}
	}
	return term.Add(sum...)
}

func (a *analysis) comparison(f *term.Term, wanted bool) []inequality {
	atLeast := func(big, small *term.Term, gap int64) []inequality {
		q := inequality{constant: term.N(-gap)}
		q.add(big, term.N(1))
		q.add(small, term.N(-1))
		if !slices.ContainsFunc(a.vars, func(v *term.Term) bool { return !q.factor(v).Is(0) }) {
			return nil
		}
		return []inequality{q}
	}
	left, right, gap := f.Args[0], f.Args[1], int64(0)
	if f.Op == term.OpLt {
		gap = 1
	}
	switch {
	case f.Op == term.OpEq && wanted:
		return append(atLeast(left, right, 0), atLeast(right, left, 0)...)
	case f.Op == term.OpEq:
		return nil
	case wanted:
		return atLeast(right, left, gap)
	}
	return atLeast(left, right, 1-gap)
}

// box orders the keys so that each is bounded by earlier ones. It reports false if it cannot.
func (a *analysis) box(facts []inequality) ([]axis, bool) {
	facts = a.withChains(facts)
	var box []axis
	later := slices.Clone(a.vars)
	for range a.keys {
		placed := slices.ContainsFunc(a.keys, func(key *term.Term) bool {
			if !slices.Contains(later, key) {
				return false
			}
			next := a.axis(key, facts, later)
			if key.Sort != term.Bool && (len(next.lows) == 0 || len(next.highs) == 0) {
				return false
			}
			box, later = append(box, next), slices.DeleteFunc(later, func(v *term.Term) bool { return v == key })
			return true
		})
		if !placed {
			return nil, false
		}
	}
	return box, true
}

func (a *analysis) axis(key *term.Term, facts []inequality, later []*term.Term) axis {
	result := axis{key: slices.Index(a.keys, key)}
	for _, q := range facts {
		factor := q.factor(key)
		if factor.Is(0) {
			continue
		}
		side, limit := &result.highs, q.without(key, term.N(1))
		if factor.Sign() > 0 {
			side, limit = &result.lows, term.Add(q.without(key, term.N(-1)), term.Number(term.Int, factor.Sub(term.N(1))))
		}
		if slices.ContainsFunc(later, func(v *term.Term) bool { return term.Contains(limit, v) }) {
			continue
		}
		body := term.Lambda(a.keys, term.Div(limit, term.Number(term.Int, factor.Abs()))).Args[0]
		if !slices.Contains(*side, body) {
			*side = append(*side, body)
		}
	}
	return result
}

// withChains adds what follows by eliminating variables, as i < n does from i < j and j < n.
func (a *analysis) withChains(facts []inequality) []inequality {
	if len(a.vars) == 1 {
		return facts
	}
	facts = slices.Clone(facts)
	for _, v := range slices.Backward(a.vars) {
		known := facts
		for _, low := range known {
			for _, high := range known {
				up, down := low.factor(v), high.factor(v)
				if up.Sign() <= 0 || down.Sign() >= 0 || len(facts) > maxInequalities {
					continue
				}
				var chained inequality
				chained.add(low.without(v, term.N(1)), down.Neg())
				chained.add(high.without(v, term.N(1)), up)
				facts = append(facts, chained)
			}
		}
	}
	return facts
}
