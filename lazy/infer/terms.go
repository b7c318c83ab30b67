package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// age returns the serial number of the newest symbol in t. It is remembered, so no loop walks through what came before it.
func (s *Shared) age(t *term.Term) int {
	if t.Op == term.OpSym {
		return simplify.Generation(t)
	}
	age, ok := s.ages[t]
	if !ok && t.Has(term.OpSym) {
		for _, arg := range t.Args {
			age = max(age, s.age(arg))
		}
		s.ages[t] = age
	}
	return age
}

// isSteady reports whether t has the same value in every iteration.
func (n *inference) isSteady(t *term.Term) bool { return n.Shared.age(t) < n.born }

// walk visits the subterms of ts that are not steady.
func (n *inference) walk(enter func(*term.Term) bool, ts ...*term.Term) {
	visit := term.Walker(func(t *term.Term) bool { return !n.isSteady(t) && enter(t) })
	for _, t := range ts {
		visit(t)
	}
}

// collect returns the subterms of ts that are not steady, stand under no binder's variable, and have one of ops.
func (n *inference) collect(ops []term.Op, ts ...*term.Term) []*term.Term {
	var found []*term.Term
	n.walk(func(t *term.Term) bool {
		if t.IsClosed() && slices.Contains(ops, t.Op) {
			found = append(found, t)
		}
		return t.Has(ops...)
	}, ts...)
	return found
}

// varying returns the symbols in t that are not steady.
func (n *inference) varying(ts ...*term.Term) []*term.Term {
	return n.collect([]term.Op{term.OpSym}, ts...)
}

// mentions reports whether t has one of some symbols that are not steady.
func (n *inference) mentions(t *term.Term, symbols ...*term.Term) bool {
	return slices.ContainsFunc(n.varying(t), func(v *term.Term) bool { return slices.Contains(symbols, v) })
}

// dependsOnly reports whether t is a function of the count, of the entry state, and of some symbols.
func (n *inference) dependsOnly(t *term.Term, symbols ...*term.Term) bool {
	return !slices.ContainsFunc(n.varying(t), func(v *term.Term) bool { return v != n.Count && !slices.Contains(symbols, v) }) && !n.namesNewBlock(t)
}

// locals returns the symbols in t that belong to one iteration, and so mean nothing at the head.
func (n *inference) locals(t *term.Term) []*term.Term {
	return slices.DeleteFunc(n.varying(t), func(v *term.Term) bool { return v == n.Count || n.slotOf[v] != nil || n.memoryOf[v] != nil })
}

// isVisible reports whether t can be part of an invariant.
func (n *inference) isVisible(t *term.Term) bool { return len(n.locals(t)) == 0 && !n.namesNewBlock(t) }

// namesNewBlock reports whether t may hold the number of a block that the iteration
// has made. The next iteration uses that number for another block, so no invariant may.
func (n *inference) namesNewBlock(t *term.Term) bool {
	if n.Floor == n.Frontier {
		return false
	}
	found := false
	term.Walker(func(u *term.Term) bool {
		if value, ok := u.Int64(); ok && u.Sort.Kind == term.KindInt {
			block := -max(value, -value)
			found = found || (n.lowest-1 <= block && block <= n.Floor+1)
		}
		return !found
	})(t)
	return found
}

// rewriter returns a function that simplifies a term with some of its parts replaced.
func (n *inference) rewriter(replace func(*term.Term) *term.Term) func(*term.Term) *term.Term {
	return term.Replacer(func(t *term.Term) *term.Term {
		if n.isSteady(t) {
			return t
		}
		return replace(t)
	}, n.make)
}

// put returns t with a value in place of a part that is not steady.
func (n *inference) put(t, part, value *term.Term) *term.Term {
	return n.putAll(t, State{part: value})
}

func (n *inference) putAll(t *term.Term, with State) *term.Term {
	return n.rewriter(func(u *term.Term) *term.Term { return with[u] })(t)
}

// refresh simplifies the parts of t that are not steady, in the current scope.
func (n *inference) refresh(t *term.Term) *term.Term {
	var visit func(*term.Term) *term.Term
	visit = term.Replacer(func(u *term.Term) *term.Term {
		if n.isSteady(u) || len(u.Args) == 0 {
			return n.cx.Known(u)
		}
		args := make([]*term.Term, len(u.Args))
		for i, arg := range u.Args {
			args[i] = visit(arg)
		}
		return n.make(u, args)
	}, n.make)
	return visit(t)
}

// make is the simplifier's maker, which also knows that a sum or product of nothing is its unit.
func (n *inference) make(like *term.Term, args []*term.Term) *term.Term {
	if (like.Op == term.OpSum || like.Op == term.OpProduct) && n.cx.Lt(args[1], args[0]) == term.True {
		if like.Op == term.OpSum {
			return term.Number(like.Sort, term.N(0))
		}
		return term.Number(like.Sort, term.N(1))
	}
	return n.cx.Make(like, args)
}

// at returns a function that reads a term about the head in another state, after count iterations.
func (n *inference) at(state State, count *term.Term) func(*term.Term) *term.Term {
	return n.rewriter(func(t *term.Term) *term.Term {
		if s := n.slotOf[t]; s != nil {
			return s.in(n.cx, state)
		}
		if m := n.memoryOf[t]; m != nil {
			return state[m.Var]
		}
		if t == n.Count {
			return count
		}
		return nil
	})
}

func (n *inference) entryState() State {
	state := State{}
	for _, v := range n.Scalars {
		state[v.Var] = v.Entry
	}
	for _, m := range n.memories {
		state[m.Var] = m.Entry
	}
	return state
}

// singleAt returns the slot that a read of a map's symbol names, or nil.
func (n *inference) singleAt(read *term.Term) *slot {
	if read.Op == term.OpSelect && n.memoryOf[read.Args[0]] != nil {
		for _, s := range n.memoryOf[read.Args[0]].singles {
			if slices.EqualFunc(s.keys, read.Args[1:], func(a, b *term.Term) bool { return a == b || n.cx.Eq(a, b) == term.True }) {
				return s
			}
		}
	}
	return nil
}

// singlesNamed returns a function that puts the symbols of single cells in place of their reads.
func (n *inference) singlesNamed() func(*term.Term) *term.Term {
	return n.rewriter(func(t *term.Term) *term.Term {
		if s := n.singleAt(t); s != nil {
			return s.symbol
		}
		return nil
	})
}

// withForms puts closed forms in place of slots.
func (n *inference) withForms(t *term.Term) *term.Term {
	return n.rewriter(func(u *term.Term) *term.Term {
		if s := n.singleAt(u); s != nil {
			return s.value()
		}
		if s := n.slotOf[u]; s != nil {
			return s.form
		}
		return nil
	})(t)
}

// hopeful is withForms, on the guess that no iteration reads what an earlier one has written.
func (n *inference) hopeful(t *term.Term) *term.Term {
	return n.parted(n.rewriter(func(u *term.Term) *term.Term {
		if m := n.memoryOf[u]; m != nil {
			return m.Entry
		}
		return nil
	})(n.withForms(t)))
}

// current reads each cell that may have changed from the map's symbol, which in a candidate is the whole map at the head.
func (n *inference) current(t *term.Term) *term.Term {
	var visit func(*term.Term) *term.Term
	visit = n.rewriter(func(u *term.Term) *term.Term {
		if u.Op != term.OpIte {
			return nil
		}
		cond, a, b := visit(u.Args[0]), visit(u.Args[1]), visit(u.Args[2])
		for _, read := range []*term.Term{a, b} {
			if read.Op != term.OpSelect || n.memoryOf[read.Args[0]] == nil {
				continue
			}
			if entry := n.memoryOf[read.Args[0]].Entry; n.put(a, read.Args[0], entry) == n.put(b, read.Args[0], entry) {
				return read
			}
		}
		return n.cx.Ite(cond, a, b)
	})
	return visit(t)
}

func (n *inference) symbols(m *term.Sort) []*term.Term {
	keys := make([]*term.Term, len(m.Keys))
	for i, sort := range m.Keys {
		keys[i] = n.Body.Symbol("key", sort)
	}
	return keys
}

func (n *inference) index() *term.Term { return n.Body.Symbol("k", term.Int) }

func (n *inference) plus(t *term.Term, k int64) *term.Term { return n.cx.Add(t, term.IntLit(k)) }

func (n *inference) started() *term.Term { return n.cx.Lt(term.Zero, n.Count) }

func (n *inference) forall(vars []*term.Term, body *term.Term) *term.Term {
	if len(vars) == 0 {
		return body
	}
	return n.cx.Op(term.OpForall, n.cx.Lambda(vars, body))
}

// sofar says that a formula about the count has held in each iteration from the given one up to now.
func (n *inference) sofar(from, formula *term.Term) *term.Term {
	k := n.index()
	return n.forall([]*term.Term{k}, n.cx.Or(n.cx.Lt(k, from), n.cx.Le(n.Count, k), n.put(formula, n.Count, k)))
}

// holds reports whether a claim can be proved in the current scope.
func (n *inference) holds(claim *term.Term) bool {
	if n.cx.Proves(claim) {
		return true
	}
	if n.Prover == nil || n.Shared.spent > proofBudget {
		return false
	}
	holds := n.Prover.Holds(n.cx.Scope(), claim)[0]
	if !holds {
		n.Shared.spent += failureCost
	}
	return holds
}

// conjuncts returns the operands of a conjunction, which may be written as a negated disjunction.
func conjuncts(t *term.Term) []*term.Term {
	var parts []*term.Term
	for _, part := range term.Conjuncts(t) {
		if part.Op != term.OpNot || part.Args[0].Op != term.OpOr {
			parts = append(parts, part)
			continue
		}
		for _, option := range part.Args[0].Args {
			parts = append(parts, conjuncts(term.Not(option))...)
		}
	}
	return parts
}

// excess returns, for an inequality of integers, what it says is at most 0.
func excess(literal *term.Term) (simplify.Poly, bool) {
	atom := atomOf(literal)
	if atom.Op != term.OpLe || atom.Args[0].Sort.Kind != term.KindInt {
		return simplify.Poly{}, false
	}
	p := difference(atom)
	if atom != literal {
		p = p.Scale(term.N(-1))
		p.Const = p.Const.Add(term.N(1))
	}
	return p, true
}

func difference(comparison *term.Term) simplify.Poly {
	return simplify.PolyOf(comparison.Args[0]).Minus(simplify.PolyOf(comparison.Args[1]))
}

func atomOf(literal *term.Term) *term.Term {
	if literal.Op == term.OpNot {
		return literal.Args[0]
	}
	return literal
}

// linear writes p as slope*v + rest, where neither has v.
func (n *inference) linear(p simplify.Poly, v *term.Term) (slope, rest simplify.Poly, ok bool) {
	slope, rest = p.DivideBy(v)
	return slope, rest, !n.mentions(slope.Term(), v) && !n.mentions(rest.Term(), v)
}

func isConstant(p simplify.Poly) bool { return len(p.Terms) == 0 }

// distinct collects terms in order, each once.
type distinct struct {
	list []*term.Term
	has  map[*term.Term]bool
}

func (d *distinct) add(ts ...*term.Term) {
	for _, t := range ts {
		if !d.has[t] {
			if d.has == nil {
				d.has = map[*term.Term]bool{}
			}
			d.list, d.has[t] = append(d.list, t), true
		}
	}
}
