package simplify

import (
	"cmp"
	"slices"
	"sync/atomic"

	"vcgen/kernel/term"
)

// Scope is a point on a path, with all that is known there. It is immutable.
type Scope struct {
	parent *Scope
	skip   *Scope // a far ancestor, so that any is reached in logarithmic time
	depth  int
	serial int64 // greater in a later scope

	fact     *term.Term // nil where the scope only adds consequences
	isBranch bool       // fact is a decision of the program, and not an assumption
	knowledge
}

var (
	root    = &Scope{}
	serials atomic.Int64
)

// Root returns the scope in which nothing is known.
func Root() *Scope { return root }

// Parent returns the scope before s, or nil.
func (s *Scope) Parent() *Scope { return s.parent }

// Depth returns the number of scopes before s.
func (s *Scope) Depth() int { return s.depth }

// Fact returns what s adds to its parent, and whether that is a branch condition.
func (s *Scope) Fact() (fact *term.Term, isBranch bool) {
	if s.fact == nil {
		return term.True, false
	}
	return s.fact, s.isBranch
}

// Dead reports whether the facts are known to be contradictory.
func (s *Scope) Dead() bool { return s.dead }

// Facts returns everything that holds at s, oldest first.
func (s *Scope) Facts() []*term.Term { return s.FactsSince(root) }

// FactsSince returns the facts that s adds to an ancestor, oldest first.
func (s *Scope) FactsSince(ancestor *Scope) []*term.Term {
	return s.since(ancestor, func(*Scope) bool { return true })
}

// BranchesSince returns the decisions that lead to s from an ancestor, or from
// the start if that is nil. Two paths that have not been joined never both meet theirs.
func (s *Scope) BranchesSince(ancestor *Scope) []*term.Term {
	return s.since(ancestor, func(at *Scope) bool { return at.isBranch })
}

func (s *Scope) since(ancestor *Scope, keep func(*Scope) bool) []*term.Term {
	var facts []*term.Term
	for ; s != ancestor && s != nil; s = s.parent {
		if s.fact != nil && keep(s) {
			facts = append(facts, s.fact)
		}
	}
	slices.Reverse(facts)
	return facts
}

func (s *Scope) child(fact *term.Term, isBranch bool) *Scope {
	child := &Scope{parent: s, skip: s, depth: s.depth + 1, serial: serials.Add(1), fact: fact, isBranch: isBranch, knowledge: s.knowledge}
	if far := s.skip; far != nil && far.skip != nil && s.depth-far.depth == far.depth-far.skip.depth {
		child.skip = far.skip
	}
	return child
}

func (s *Scope) ancestorAt(depth int) *Scope {
	for s.depth > depth {
		if s.skip.depth >= depth {
			s = s.skip
		} else {
			s = s.parent
		}
	}
	return s
}

// Within reports whether s is outer or comes after it.
func (s *Scope) Within(outer *Scope) bool { return s.ancestorAt(outer.depth) == outer }

// Common returns the last scope that a and b share.
func Common(a, b *Scope) *Scope {
	a, b = a.ancestorAt(b.depth), b.ancestorAt(a.depth)
	for a != b {
		if a.skip != b.skip {
			a, b = a.skip, b.skip
		} else {
			a, b = a.parent, b.parent
		}
	}
	return a
}

// Scope returns the current scope.
func (c *Context) Scope() *Scope { return c.scope }

// Enter makes s the current scope.
func (c *Context) Enter(s *Scope) { c.scope = s }

// Assume adds a simplified fact. It reports whether the path may still be feasible.
func (c *Context) Assume(fact *term.Term) bool {
	if fact.Op == term.OpAnd && c.set.Has(Environment) {
		for _, part := range term.Conjuncts(fact) {
			c.extend(part, false)
		}
	} else {
		c.extend(fact, false)
	}
	return !c.scope.dead
}

// Branch is [Context.Assume] for one side of a decision. The conditions that
// are given for the sides of one decision must exclude each other.
func (c *Context) Branch(cond *term.Term) bool {
	before := c.scope
	if c.extend(cond, true); c.scope != before {
		c.propagate()
	}
	return !c.scope.dead
}

func (c *Context) extend(fact *term.Term, isBranch bool) {
	if c.scope.dead {
		return
	}
	if known := c.Known(fact); known == term.True {
		return
	} else if known == term.False {
		fact = known
	}
	c.scope = c.scope.child(fact, isBranch)
	c.learn(fact, true, !isBranch)
}

// Join enters the scope in which the path to a or the path to b was taken, and
// returns a condition that holds on the first and not on the second. This is
// the refinement of INV at a label. It shares all that came before the paths
// parted, so conditions stay linear in the program.
func (c *Context) Join(a, b *Scope) (selector *term.Term) {
	fork := Common(a, b)
	c.Enter(fork)
	toA, toB := a.BranchesSince(fork), b.BranchesSince(fork)
	selector = c.And(toA...)
	either := c.Or(selector, c.And(toB...))
	if len(toA) > 0 && len(toB) > 0 && toA[0] == term.Not(toB[0]) {
		selector = toA[0]
		if len(toA) == 1 && len(toB) == 1 {
			either = term.True
		}
	}
	assumed := func(s *Scope) bool { return !s.isBranch }
	onA, onB := c.Implies(selector, c.And(a.since(fork, assumed)...)), c.Or(selector, c.And(b.since(fork, assumed)...))
	c.extend(either, true)
	c.Assume(onA)
	c.Assume(onB)
	return selector
}

// Merge returns the value, after the [Context.Join] of scopes a and b, of a
// variable that was inA at the first and inB at the second.
func (c *Context) Merge(selector *term.Term, a, b *Scope, inA, inB *term.Term) *term.Term {
	if inA.Sort.Kind == term.KindMap {
		return c.mergeMaps(selector, inA, inB)
	}
	joined := c.scope
	var hull Interval
	c.scope = a
	if inA = c.Known(inA); inA.Sort.Kind == term.KindInt {
		hull = c.Range(inA)
	}
	c.scope = b
	if inB = c.Known(inB); inB.Sort.Kind == term.KindInt {
		hull = hull.hull(c.Range(inB))
	}
	c.scope = joined
	merged := c.Ite(selector, inA, inB)
	if merged.Op == term.OpIte && (hull.HasLo || hull.HasHi) && c.set.Has(Ranges) {
		c.scope = c.scope.child(nil, false)
		c.bound(merged, hull, 0)
		c.update(merged, func(i *info) { i.joinedAt = c.scope.depth })
	}
	return merged
}

// Order sorts scopes as a walk of their tree meets them, so that those which share the most are neighbours.
func Order(a, b *Scope) int {
	below := Common(a, b).depth + 1
	return cmp.Compare(a.ancestorAt(below).serial, b.ancestorAt(below).serial)
}
