// Package formula takes apart and rewrites the terms of a kernel program.
//
// It works on closed terms alone: a binder is opened with fresh symbols on the
// way down, and closed again on the way up.
package formula

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Open returns the body of a closed lambda, and the symbols that stand for its keys in it.
func Open(lambda *term.Term) (vars []*term.Term, body *term.Term) {
	vars = Fresh(lambda, lambda.Sort.Keys...)
	return vars, term.Open(lambda, vars, term.Rebuild)
}

// Fresh returns symbols of the given sorts that do not occur in t. No term can hold its own hash.
func Fresh(t *term.Term, sorts ...*term.Sort) []*term.Term {
	vars := make([]*term.Term, len(sorts))
	for i, sort := range sorts {
		vars[i] = term.Sym("bound."+strconv.FormatUint(t.Hash(), 36)+"."+strconv.Itoa(i), sort)
	}
	return vars
}

// Apply returns the value of a lambda at keys.
func Apply(lambda *term.Term, keys ...*term.Term) *term.Term {
	return term.Open(lambda, keys, Reduce)
}

// Reduce is the [term.Maker] that applies a lambda where it is read, and drops the units of connectives.
func Reduce(like *term.Term, args []*term.Term) *term.Term {
	switch like.Op {
	case term.OpSelect:
		if args[0].Op == term.OpLambda {
			return Apply(args[0], args[1:]...)
		}
	case term.OpAnd:
		return term.And(args...)
	case term.OpOr:
		return term.Or(args...)
	case term.OpImplies:
		return term.Implies(args[0], args[1])
	case term.OpIte:
		return term.Ite(args[0], args[1], args[2])
	case term.OpAdd:
		return term.Add(args...)
	case term.OpMul:
		return term.Mul(args...)
	case term.OpForall, term.OpExists:
		if body := args[0].Args[0]; body.IsLiteral() {
			return body
		}
	}
	return term.Rebuild(like, args)
}

// Descend rebuilds t from the images of its operands, which are all closed.
func Descend(t *term.Term, image func(*term.Term) *term.Term) *term.Term {
	if t.Op != term.OpLambda {
		return term.MapArgs(t, image, Reduce)
	}
	vars, body := Open(t)
	if mapped := image(body); mapped != body {
		return term.Lambda(vars, mapped)
	}
	return t
}

// Mentions reports whether t holds a term with the operator op for which is holds.
func Mentions(t *term.Term, op term.Op, is func(*term.Term) bool) bool {
	return slices.ContainsFunc(term.Collect(op, t), is)
}

// Calls reports whether t applies the function with a name.
func Calls(t *term.Term, name string) bool {
	return Mentions(t, term.OpApply, func(u *term.Term) bool { return u.Name == name })
}

// Uses reports whether one of vars occurs in t.
func Uses(t *term.Term, vars ...*term.Term) bool {
	return slices.ContainsFunc(vars, func(v *term.Term) bool { return term.Contains(t, v) })
}

// Read takes apart a read of a state variable, at any label. For another term, of is nil.
func Read(t *term.Term) (of *term.Term, label string, keys []*term.Term) {
	if t.Op != term.OpSelect || t.Args[0].Op != term.OpState {
		return nil, "", nil
	}
	of, label = kernel.Snapshot(t.Args[0])
	return of, label, t.Args[1:]
}

// At is [kernel.At], where the empty label means the current state.
func At(label string, t *term.Term) *term.Term {
	if label == "" {
		return t
	}
	return kernel.At(label, t)
}

// Guarded takes apart nested implications.
func Guarded(t *term.Term) (guard, claim *term.Term) {
	guard = term.True
	for t.Op == term.OpImplies {
		guard, t = term.And(guard, t.Args[0]), t.Args[1]
	}
	return guard, t
}

// IsFold reports whether t is a sum, product, maximum or minimum over a range.
func IsFold(t *term.Term) bool {
	return t.Op == term.OpSum || t.Op == term.OpProduct || t.Op == term.OpMaxOf || t.Op == term.OpMinOf
}

// Occurrence is a subterm with the variables that are bound around it, and the range that they have there.
type Occurrence struct {
	Term  *term.Term
	Vars  []*term.Term
	Range *term.Term
}

// Close states cond for all values of the variables.
func (o Occurrence) Close(cond *term.Term) *term.Term {
	return term.Forall(o.Vars, term.Implies(o.Range, cond))
}

// Visit calls enter on the subterms of t, parents first, and goes below those for which it is true.
func Visit(t *term.Term, enter func(Occurrence) bool) {
	type place struct{ t, within *term.Term }
	seen := map[place]bool{}
	var visit func(t *term.Term, vars []*term.Term, within *term.Term)
	visit = func(t *term.Term, vars []*term.Term, within *term.Term) {
		if seen[place{t, within}] || !enter(Occurrence{t, vars, within}) {
			return
		}
		seen[place{t, within}] = true
		switch {
		case t.Op == term.OpForall:
			bound, body := Open(t.Args[0])
			guard, claim := Guarded(body)
			visit(guard, slices.Concat(vars, bound), within)
			visit(claim, slices.Concat(vars, bound), term.And(within, guard))
		case IsFold(t):
			visit(t.Args[0], vars, within)
			visit(t.Args[1], vars, within)
			bound, body := Open(t.Args[2])
			visit(body, slices.Concat(vars, bound), term.And(within, term.Between(t.Args[0], bound[0], t.Args[1])))
		case t.Op == term.OpLambda:
			bound, body := Open(t)
			visit(body, slices.Concat(vars, bound), within)
		default:
			for _, arg := range t.Args {
				visit(arg, vars, within)
			}
		}
	}
	visit(t, nil, term.True)
}

// Part is the share of a region that lies in one block.
type Part struct {
	Block *term.Term // nil if the part does not name one
	Rest  []*term.Term
}

// Parts splits the cells of a region by block. The conditions of each are over keys.
func Parts(cells *term.Term) (keys []*term.Term, parts []Part) {
	keys, body := Open(cells)
	var split func(t *term.Term)
	split = func(t *term.Term) {
		if t.Op == term.OpOr {
			for _, arg := range t.Args {
				split(arg)
			}
			return
		}
		var part Part
		for _, cond := range term.Conjuncts(t) {
			if block := Equated(cond, keys[0]); block != nil && part.Block == nil && !Uses(block, keys...) {
				part.Block = block
			} else {
				part.Rest = append(part.Rest, cond)
			}
		}
		parts = append(parts, part)
	}
	if body != term.False {
		split(body)
	}
	return keys, parts
}

// Holds says that the cell at keys is in p.
func (p Part) Holds(block *term.Term) *term.Term {
	if p.Block == nil {
		return term.And(p.Rest...)
	}
	return term.And(term.Eq(block, p.Block), term.And(p.Rest...))
}

// Equated returns the other side of an equation with v, or nil.
func Equated(t, v *term.Term) *term.Term {
	switch {
	case t.Op != term.OpEq:
		return nil
	case t.Args[0] == v:
		return t.Args[1]
	case t.Args[1] == v:
		return t.Args[0]
	}
	return nil
}
