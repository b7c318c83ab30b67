package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Two arrays that are separated may still lie in one block, so a read of one is a
// conditional over the writes to the other. A guess takes the blocks to differ,
// which keeps closed forms small. The check then proves those conditions false.

func comparesTwoBlocks(t *term.Term) bool {
	if t.Op != term.OpEq || t.Args[0].Sort.Kind != term.KindInt {
		return false
	}
	sides := difference(t).Terms
	return len(sides) == 2 && !slices.ContainsFunc(sides, func(m simplify.Monomial) bool { return !m.Atom.Sort.IsRef })
}

// parted returns t as it would be if separated arrays were in different blocks.
func (n *inference) parted(t *term.Term) *term.Term {
	shared := n.Shared
	if len(shared.apart) == 0 || n.mayOverlap {
		return t
	}
	// The results are kept for later loops, so they must rest on no fact.
	defer n.cx.Enter(n.cx.Scope())
	n.cx.Enter(simplify.Root())
	var visit func(*term.Term) *term.Term
	visit = func(u *term.Term) *term.Term {
		if shared.apart[u] {
			return term.False
		}
		if u.Has(term.OpEq) && shared.parted[u] == nil {
			shared.parted[u] = term.MapArgs(u, visit, n.make)
		}
		if u.Has(term.OpEq) {
			return shared.parted[u]
		}
		return u
	}
	result := visit(t)
	n.hasParted = n.hasParted || result != t
	return result
}

// doubtSeparation starts the guesses again after a failure, if they have taken some arrays to be apart.
func (n *inference) doubtSeparation() {
	if !n.hasParted {
		return
	}
	n.mayOverlap, n.hasParted = true, false
	clear(n.refused)
	for _, s := range n.slots {
		s.attempt = 0
	}
	for _, m := range n.memories {
		m.attempt = plainly
	}
}

// untangled returns t without the conditionals that only an overlap of separated
// arrays could make true, if there is provably none in the current scope.
func (n *inference) untangled(t *term.Term) *term.Term {
	if len(n.Shared.apart) == 0 {
		return t
	}
	overlaps := State{}
	var excluded []*term.Term
	var visit func(*term.Term)
	visit = term.Walker(func(u *term.Term) bool {
		if u.Op != term.OpIte || !u.IsClosed() || !slices.ContainsFunc(conjuncts(u.Args[0]), func(part *term.Term) bool { return n.Shared.apart[part] }) {
			return u.Has(term.OpIte) && u.Sort.Kind != term.KindMap
		}
		if n.Shared.apart[u.Args[0]] {
			return true
		}
		overlaps[u.Args[0]], excluded = term.False, append(excluded, term.Not(u.Args[0]))
		visit(u.Args[2])
		return false
	})
	if visit(t); len(excluded) == 0 || !n.holds(n.cx.And(excluded...)) {
		return t
	}
	return term.Substitute(t, overlaps, n.make)
}

// assumeDivisors assumes, of each steady divisor in the closed forms of scalars, that it is positive if that can be proved.
func (n *inference) assumeDivisors() {
	for _, s := range n.slots {
		if s.form == nil {
			continue
		}
		for _, division := range n.collect([]term.Op{term.OpDiv, term.OpMod}, s.form) {
			if positive := n.cx.Lt(term.Zero, division.Args[1]); n.isSteady(positive) && n.holds(positive) {
				n.cx.Assume(positive)
			}
		}
	}
}
