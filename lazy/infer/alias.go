package infer

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

// Two arrays may be one, and even separated ones may lie in one block, so a read of
// one is a conditional over the writes to the other. A first guess takes the blocks
// to differ, which keeps closed forms small and is right for elementwise work. The
// check then shows that separated arrays do not meet, and takes the others case by case.

// maxAliases bounds the pairs of blocks that one claim is split on.
const maxAliases = 3

func comparesTwoBlocks(t *term.Term) bool {
	if t.Op != term.OpEq || t.Args[0].Sort.Kind != term.KindInt {
		return false
	}
	gap := difference(t)
	sides := gap.Terms
	return len(sides) == 2 && gap.Const.Is(0) && sides[0].Coeff.Add(sides[1].Coeff).Is(0) &&
		!slices.ContainsFunc(sides, func(m simplify.Monomial) bool { return !m.Atom.Sort.IsRef })
}

// choosesByAlias reports whether t is a read that finds another value if two blocks are one.
func (n *inference) choosesByAlias(t *term.Term) bool {
	return t.Op == term.OpIte && slices.ContainsFunc(conjuncts(t.Args[0]), func(test *term.Term) bool {
		return n.Shared.apart[test] || (comparesTwoBlocks(test) && t.Has(term.OpSelect))
	})
}

// parted returns t as it would be if the blocks that decide between two reads were different.
func (n *inference) parted(t *term.Term) *term.Term {
	shared := n.Shared
	if n.mayOverlap {
		return t
	}
	// The results are kept for later loops, so they must rest on no fact.
	defer n.cx.Enter(n.cx.Scope())
	n.cx.Enter(simplify.Root())
	var visit func(*term.Term) *term.Term
	visit = func(u *term.Term) *term.Term {
		if !u.Has(term.OpIte) {
			return u
		}
		if shared.parted[u] == nil && n.choosesByAlias(u) {
			shared.parted[u] = visit(u.Args[2])
		} else if shared.parted[u] == nil {
			shared.parted[u] = term.MapArgs(u, visit, n.make)
		}
		return shared.parted[u]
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
	var pairs distinct
	overlaps := map[*term.Term][]*term.Term{} // by the equation of their blocks
	var visit func(*term.Term)
	visit = term.Walker(func(u *term.Term) bool {
		if u.Op != term.OpIte || !u.IsClosed() {
			return u.Has(term.OpIte) && u.Sort.Kind != term.KindMap
		}
		parts := conjuncts(u.Args[0])
		i := slices.IndexFunc(parts, func(part *term.Term) bool { return n.Shared.apart[part] })
		if i < 0 || len(parts) == 1 {
			return true
		}
		pairs.add(parts[i])
		overlaps[parts[i]] = append(overlaps[parts[i]], u.Args[0])
		visit(u.Args[2])
		return false
	})
	visit(t)
	excluded := State{}
	for _, pair := range pairs.list {
		if !n.holds(n.cx.Not(n.cx.Or(overlaps[pair]...))) {
			break
		}
		for _, overlap := range overlaps[pair] {
			excluded[overlap] = term.False
		}
	}
	return term.Substitute(t, excluded, n.make)
}

// byAlias returns an equivalent claim that is split on whether two blocks are one, with each case simplified.
func (n *inference) byAlias(claim *term.Term, splits int) *term.Term {
	cx := n.cx
	tests := slices.DeleteFunc(n.testsIn(claim), func(test *term.Term) bool { return !comparesTwoBlocks(test) || n.Shared.apart[test] })
	if len(tests) == 0 || splits == 0 {
		return claim
	}
	same, blocks := tests[0], difference(tests[0]).Terms
	under := func(part, value *term.Term) *term.Term {
		return n.byAlias(n.refresh(term.Substitute(claim, State{part: value}, n.make)), splits-1)
	}
	// Either block can stand for both. With luck, what is known of one of them settles the case.
	asOne := under(blocks[0].Atom, blocks[1].Atom)
	if asOne != term.True && under(blocks[1].Atom, blocks[0].Atom) == term.True {
		asOne = term.True
	}
	return cx.And(cx.Or(same, under(same, term.False)), cx.Implies(same, asOne))
}
