package acsl

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxMembers bounds the comprehensions in one set, since operators on sets multiply them.
const maxMembers = 10000

func setOf(elem *Type, members ...member) value {
	return value{Value: Value{Type: elem}, set: append([]member{}, members...)}
}

// members reads a single value as the set of it alone.
func (v value) members() []member {
	if v.set != nil {
		return v.set
	}
	return []member{{elem: v, guard: term.True}}
}

func (v variable) inBounds() *term.Term {
	above, below := term.True, term.True
	if v.lo != nil {
		above = term.Le(v.lo, v.sym)
	}
	if v.hi != nil {
		below = term.Le(v.sym, v.hi)
	}
	return term.And(above, below)
}

// symbols returns the symbols of vars, and the condition that they are within their bounds.
func symbols(vars []variable) (syms []*term.Term, inBounds *term.Term) {
	var conditions []*term.Term
	for _, v := range vars {
		syms, conditions = append(syms, v.sym), append(conditions, v.inBounds())
	}
	return syms, term.And(conditions...)
}

// forAll says that claim holds wherever vars are within their bounds and guard holds.
func forAll(vars []variable, guard, claim *term.Term) *term.Term {
	syms, inBounds := symbols(vars)
	return term.Forall(syms, term.Implies(term.And(inBounds, guard), claim))
}

// renamed gives the variables of a set new symbols, so that two uses of it are independent.
func (l *lowering) renamed(v value) value {
	names := map[*term.Term]*term.Term{}
	for _, m := range v.set {
		for _, bound := range m.vars {
			names[bound.sym] = l.fresh(bound.sym.Sort)
		}
	}
	if len(names) == 0 {
		return v
	}
	return v.rewrite(func(t *term.Term) *term.Term { return term.Substitute(t, names, term.Rebuild) })
}

// interval lowers lo .. hi. As the index of a C array, a missing bound is the array's own.
func (l *lowering) interval(n *node, indexed *Type) value {
	v := variable{sym: l.fresh(term.Int)}
	if indexed != nil && indexed.Kind == KindArray && indexed.Len >= 0 {
		v.lo, v.hi = term.Zero, term.IntLit(indexed.Len-1)
	}
	if n.args[0] != nil {
		v.lo = l.integer(n.args[0])
	}
	if n.args[1] != nil {
		v.hi = l.integer(n.args[1])
	}
	return setOf(Integer, member{integer(v.sym), []variable{v}, term.True})
}

func (l *lowering) union(at kernel.Pos, parts []value) value {
	all := setOf(Void)
	for _, part := range parts {
		if part.lambda != nil {
			fail(at, "a set cannot hold a function")
		}
		if all.set = append(all.set, part.members()...); all.Type == Void {
			all.Type = part.Type
		}
	}
	if len(all.set) > maxMembers {
		decline(at, "a set with more than %d parts", maxMembers)
	}
	return all
}

// guarded returns the set that is v if condition holds, and is empty otherwise.
func guarded(condition *term.Term, v value) value {
	kept := setOf(v.Type, v.members()...)
	for i, m := range kept.set {
		kept.set[i].guard = term.And(condition, m.guard)
	}
	return kept
}

func (l *lowering) comprehension(n *node) value {
	inner, syms, guard := l.declare(n)
	if n.args[1] != nil {
		guard = term.And(guard, inner.predicate(n.args[1]))
	}
	vars, guard := boundsFrom(syms, guard)
	all := guarded(guard, l.union(n.Pos, inner.lowerEach(n.args[:1])))
	for i, m := range all.set {
		all.set[i].vars = slices.Concat(vars, m.vars)
	}
	return all
}

// boundsFrom moves the conjuncts of guard that bound one symbol into its variable, as if it were a range.
func boundsFrom(syms []*term.Term, guard *term.Term) ([]variable, *term.Term) {
	vars := make([]variable, len(syms))
	for i, sym := range syms {
		vars[i].sym = sym
	}
	var rest []*term.Term
	for _, conjunct := range term.Conjuncts(guard) {
		if (conjunct.Op != term.OpLe && conjunct.Op != term.OpLt) || conjunct.Args[0].Sort.Kind != term.KindInt {
			rest = append(rest, conjunct)
			continue
		}
		small, large, gap := conjunct.Args[0], conjunct.Args[1], term.Zero
		if conjunct.Op == term.OpLt {
			gap = term.One
		}
		if i := slices.Index(syms, large); i >= 0 && vars[i].lo == nil && !mentions(small, vars) {
			vars[i].lo = term.Add(small, gap)
		} else if i := slices.Index(syms, small); i >= 0 && vars[i].hi == nil && !mentions(large, vars) {
			vars[i].hi = term.Sub(large, gap)
		} else {
			rest = append(rest, conjunct)
		}
	}
	return vars, term.And(rest...)
}

func mentions(t *term.Term, vars []variable) bool {
	return t != nil && slices.ContainsFunc(vars, func(v variable) bool { return term.Contains(t, v.sym) })
}

// lift applies an operator to its operands, or to each choice of elements if some are sets.
func (l *lowering) lift(n *node, operands []*node, op func([]value) value) value {
	return l.liftValues(n.Pos, l.lowerEach(operands), op)
}

func (l *lowering) liftValues(at kernel.Pos, operands []value, op func([]value) value) value {
	i := slices.IndexFunc(operands, func(v value) bool { return v.set != nil })
	if i < 0 {
		return op(operands)
	}
	var images []value
	for _, m := range operands[i].set {
		l.spend(at)
		chosen := slices.Clone(operands)
		chosen[i] = m.elem
		mapped := guarded(m.guard, l.liftValues(at, chosen, op))
		for j, inner := range mapped.set {
			mapped.set[j].vars = slices.Concat(m.vars, inner.vars)
		}
		images = append(images, mapped)
	}
	return l.union(at, images)
}

// subset says that each element of a is one of b.
func (l *lowering) subset(at kernel.Pos, a, b value) *term.Term {
	var all []*term.Term
	for _, m := range a.members() {
		all = append(all, forAll(m.vars, m.guard, l.contains(at, b, m.elem)))
	}
	return term.And(all...)
}

func (l *lowering) contains(at kernel.Pos, set, elem value) *term.Term {
	var cases []*term.Term
	for _, m := range set.members() {
		cases = append(cases, exists(m.vars, term.And(m.guard, l.equal(at, elem, m.elem))))
	}
	return term.Or(cases...)
}

func (l *lowering) intersection(at kernel.Pos, parts []value) value {
	common := l.union(at, parts[:1])
	for i, m := range common.set {
		for _, other := range parts[1:] {
			common.set[i].guard = term.And(common.set[i].guard, l.contains(at, other, m.elem))
		}
	}
	return common
}

// exists says that claim holds for some values of vars within their bounds.
// A variable that an equation among the conjuncts determines needs no quantifier.
func exists(vars []variable, claim *term.Term) *term.Term {
	syms, inBounds := symbols(vars)
	claim = term.And(claim, inBounds)
	for progress := true; progress; {
		progress = false
		for i, sym := range syms {
			if solved := eliminate(sym, claim); solved != nil {
				syms, claim, progress = slices.Delete(syms, i, i+1), solved, true
				break
			}
		}
	}
	return term.Exists(syms, claim)
}

// eliminate returns "claim holds for some sym" without sym, or nil if no equation gives its value.
func eliminate(sym, claim *term.Term) *term.Term {
	conjuncts := term.Conjuncts(claim)
	for i, equation := range conjuncts {
		if equation.Op != term.OpEq || equation.Args[0].Sort.Kind != term.KindInt {
			continue
		}
		for side := range 2 {
			known := equation.Args[1-side]
			factor, rest, isLinear := linear(equation.Args[side], sym)
			if !isLinear || !factor.IsNumber() || factor.Num.Sign() <= 0 || term.Contains(known, sym) {
				continue
			}
			scaled := term.Sub(known, rest)
			conjuncts[i] = term.True
			if factor != term.One {
				conjuncts[i] = term.Eq(term.Mod(scaled, factor), term.Zero)
			}
			return term.Substitute(term.And(conjuncts...), map[*term.Term]*term.Term{sym: term.Div(scaled, factor)}, term.Rebuild)
		}
	}
	return nil
}

// linear writes the integer t as factor*sym + rest, where neither part mentions sym.
func linear(t, sym *term.Term) (factor, rest *term.Term, ok bool) {
	type form struct{ factor, rest *term.Term }
	memo := map[*term.Term]form{sym: {term.One, term.Zero}}
	ok = true
	var visit func(*term.Term) form
	visit = func(t *term.Term) form {
		f, known := memo[t]
		if known {
			return f
		}
		f = form{term.Zero, t}
		if t.Op != term.OpAdd && t.Op != term.OpMul {
			ok = ok && !term.Contains(t, sym)
			return f
		}
		for i, arg := range t.Args {
			switch part := visit(arg); {
			case i == 0:
				f = part
			case t.Op == term.OpAdd:
				f = form{term.Add(f.factor, part.factor), term.Add(f.rest, part.rest)}
			default:
				ok = ok && (f.factor == term.Zero || part.factor == term.Zero)
				f = form{term.Add(term.Mul(f.factor, part.rest), term.Mul(f.rest, part.factor)), term.Mul(f.rest, part.rest)}
			}
		}
		memo[t] = f
		return f
	}
	f := visit(t)
	return f.factor, f.rest, ok
}
