package simplify_test

import (
	"math/rand/v2"

	"vcgen/kernel/term"
)

var (
	byteSort   = term.MachineInt(8, false)
	int32Sort  = term.MachineInt(32, true)
	wrapSorts  = []*term.Sort{byteSort, term.MachineInt(8, true), int32Sort, term.MachineInt(32, false)}
	intSymbols = []*term.Term{term.Sym("x", term.Int), term.Sym("y!1", term.Int), term.Sym("i", int32Sort), term.Sym("b!2", byteSort)}
	realSymbol = []*term.Term{term.Sym("r", term.Real), term.Sym("s!3", term.Real)}
	flagSymbol = term.Sym("p", term.Bool)
	mapSymbols = []*term.Term{term.Sym("M", term.MapOf(term.Int, term.Int, term.Int)), term.Sym("N", term.MapOf(term.Int, term.Int, term.Int))}
	edges      = []int64{0, 0, 1, 1, -1, 2, -2, 3, 4, 7, 8, -8, 15, 127, 128, 255, 256, -128, 1<<31 - 1, -1 << 31}
)

// generator makes random terms over every operator that has a rule. It reuses
// earlier ones often, since most rules need a term to occur twice.
type generator struct {
	*rand.Rand
	ints, bools []*term.Term
	bound       []*term.Term
}

func oneOf[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) number() int64 { return edges[g.IntN(1+g.IntN(len(edges)))] }

func (g *generator) integer(depth int) *term.Term {
	if depth <= 0 || g.IntN(6) == 0 {
		switch {
		case g.IntN(3) == 0:
			return term.IntLit(g.number())
		case len(g.bound) > 0 && g.IntN(2) == 0:
			return oneOf(g, g.bound...)
		case len(g.ints) > 0 && g.IntN(3) == 0:
			return oneOf(g, g.ints...)
		}
		return oneOf(g, intSymbols...)
	}
	a, b := g.integer(depth-1), g.integer(depth-2)
	var t *term.Term
	switch g.IntN(12) {
	case 0, 1, 2:
		t = term.Add(a, b)
	case 3:
		t = term.Sub(a, b)
	case 4, 5:
		t = term.Mul(a, b)
	case 6, 7:
		t = term.Make(oneOf(g, term.OpDiv, term.OpMod, term.OpQuot, term.OpRem), a, oneOf(g, b, term.IntLit(g.number())))
	case 8:
		t = term.Make(oneOf(g, term.OpBitAnd, term.OpBitOr, term.OpBitXor), a, b)
	case 9:
		t = oneOf(g, term.Wrap(oneOf(g, wrapSorts...), a), term.Make(term.OpFloor, g.real(depth-1)), term.Make(term.OpPow2, term.Mod(a, term.IntLit(9))))
	case 10:
		t = term.Ite(g.formula(depth-1), a, b)
	default:
		t = term.Select(g.memory(depth), g.integer(0), b)
	}
	if len(g.bound) == 0 {
		g.ints = append(g.ints, t)
	}
	return t
}

func (g *generator) real(depth int) *term.Term {
	if depth <= 0 {
		return oneOf(g, realSymbol[0], realSymbol[1], term.Number(term.Real, term.N(g.number()).Over(term.N(2))))
	}
	a, b := g.real(depth-1), g.real(depth-2)
	return oneOf(g, term.Add(a, b), term.Sub(a, b), term.Mul(a, b), term.Make(term.OpOver, a, b), term.Make(term.OpToReal, g.integer(depth-1)))
}

func (g *generator) binding(count int, body func(vars []*term.Term) *term.Term) *term.Term {
	outer := len(g.bound)
	for range count {
		g.bound = append(g.bound, term.Sym("k"+string(rune('a'+len(g.bound))), term.Int))
	}
	vars := append([]*term.Term(nil), g.bound[outer:]...)
	lambda := term.Lambda(vars, body(vars))
	g.bound = g.bound[:outer]
	return lambda
}

func (g *generator) memory(depth int) *term.Term {
	if depth <= 0 {
		return oneOf(g, mapSymbols...)
	}
	switch below := g.memory(depth - 1); g.IntN(7) {
	case 0:
		return term.Ite(g.formula(depth-2), below, g.memory(depth-2))
	case 1:
		return term.Make(term.OpPatch, below, g.binding(2, func([]*term.Term) *term.Term { return g.formula(1) }), g.memory(depth-2))
	case 2:
		return g.binding(2, func([]*term.Term) *term.Term { return g.integer(depth - 1) })
	default:
		return term.Store(below, []*term.Term{oneOf(g, term.One, g.integer(0)), term.Add(g.integer(0), term.IntLit(g.Int64N(3)))}, g.integer(depth-2))
	}
}

// quantified variables are guarded to this range, so that the oracle can try them all.
const lowest, highest = -1, 2

func (g *generator) formula(depth int) *term.Term {
	if len(g.bools) > 0 && g.IntN(8) == 0 {
		return oneOf(g, g.bools...)
	}
	var t *term.Term
	switch choice := g.IntN(14); {
	case choice == 0:
		t = flagSymbol
	case choice == 1:
		t = term.Make(oneOf(g, term.OpEq, term.OpLe, term.OpLt), g.real(depth-1), g.real(depth-2))
	case choice < 8 || depth <= 0:
		t = term.Make(oneOf(g, term.OpEq, term.OpLe, term.OpLt), g.integer(depth), g.integer(depth-1))
	case choice < 12:
		t = term.Make(oneOf(g, term.OpAnd, term.OpOr, term.OpImplies, term.OpEq), g.formula(depth-1), g.formula(depth-1))
	case choice == 12:
		t = term.Ite(g.formula(depth-1), g.formula(depth-1), g.formula(depth-2))
	default:
		op, guard := term.OpForall, term.Implies
		if g.IntN(2) == 0 {
			op, guard = term.OpExists, func(a, b *term.Term) *term.Term { return term.And(a, b) }
		}
		t = term.Make(op, g.binding(1, func(vars []*term.Term) *term.Term {
			return guard(term.Between(term.IntLit(lowest), vars[0], term.IntLit(highest)), g.formula(depth-1))
		}))
	}
	if g.IntN(4) == 0 {
		t = term.Not(t)
	}
	if len(g.bound) == 0 {
		g.bools = append(g.bools, t)
	}
	return t
}

// model gives each symbol a value. A map's cells are a function of its name and the keys.
type model map[*term.Term]*term.Term

func (g *generator) model() model {
	m := model{flagSymbol: term.BoolLit(g.IntN(2) == 0)}
	for _, symbol := range intSymbols {
		if m[symbol] = term.IntLit(g.number()); symbol.Sort.Lo != nil {
			m[symbol] = term.Wrap(symbol.Sort, m[symbol])
		}
	}
	for _, symbol := range realSymbol {
		m[symbol] = term.Number(term.Real, term.N(g.number()).Over(term.N(1+g.Int64N(2))))
	}
	return m
}

// value is the oracle: it uses no rule of the simplifier. It returns nil where t divides by zero.
func (m model) value(t *term.Term) *term.Term {
	switch t.Op {
	case term.OpLiteral:
		return t
	case term.OpSym:
		return m[t]
	case term.OpForall, term.OpExists:
		result := t.Op == term.OpForall
		for k := int64(lowest); k <= highest; k++ {
			instance := m.value(term.Open(t.Args[0], []*term.Term{term.IntLit(k)}, term.Rebuild))
			if instance == nil {
				return nil
			} else if instance != term.BoolLit(t.Op == term.OpForall) {
				result = t.Op == term.OpExists
			}
		}
		return term.BoolLit(result)
	}
	args := make([]*term.Term, len(t.Args))
	for i, arg := range t.Args {
		if args[i] = arg; arg.Sort.Kind != term.KindMap {
			if args[i] = m.value(arg); args[i] == nil {
				return nil
			}
		}
	}
	if t.Op == term.OpSelect {
		return m.cell(args[0], args[1:])
	}
	if folded := term.Rebuild(t, args); folded.IsLiteral() {
		return folded
	}
	return nil
}

func (m model) cell(memory *term.Term, keys []*term.Term) *term.Term {
	read := func(i int) *term.Term { return term.Select(memory.Args[i], keys...) }
	switch memory.Op {
	case term.OpLambda:
		return m.value(term.Open(memory, keys, term.Rebuild))
	case term.OpIte:
		return m.value(term.Ite(memory.Args[0], read(1), read(2)))
	case term.OpPatch:
		return m.value(term.Ite(read(1), read(2), read(0)))
	case term.OpStore:
		return m.value(term.Ite(term.And(term.Eq(memory.Args[1], keys[0]), term.Eq(memory.Args[2], keys[1])), memory.Args[3], read(0)))
	}
	return term.IntLit(int64(term.Select(memory, keys...).Hash()%7) - 3)
}
