package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// flattenLimit keeps a long conjunction or disjunction shared, where copying it into each user would be quadratic.
const flattenLimit = 24

// logical holds the propositional rules of the environment strategy. It returns nil if none applies.
func (c *Context) logical(op term.Op, args []*term.Term) *term.Term {
	switch op {
	case term.OpNot:
		return term.Not(args[0])
	case term.OpAnd, term.OpOr:
		return c.junction(op, args)
	case term.OpImplies:
		return c.Implies(args[0], args[1])
	case term.OpIte:
		return c.conditional(args[0], args[1], args[2])
	case term.OpExists:
		lambda := args[0]
		return c.Not(c.Op(term.OpForall, term.Bind(lambda.Sort.Keys, c.Not(lambda.Args[0]))))
	}
	if body := args[0].Args[0]; body.IsClosed() {
		return body
	}
	return nil
}

func (c *Context) junction(op term.Op, args []*term.Term) *term.Term {
	build, absorbing := term.And, term.False
	if op == term.OpOr {
		build, absorbing = term.Or, term.True
	}
	if !c.set.Has(Environment) {
		return build(args...)
	}
	var kept literalSet
	for _, arg := range args {
		parts := operandsOf(op, arg)
		if len(parts) > flattenLimit {
			parts = []*term.Term{arg}
		}
		for _, part := range parts {
			if part == absorbing || (!part.IsLiteral() && !kept.add(part)) {
				return absorbing
			}
		}
	}
	return c.Known(build(kept.list...))
}

// literalSet is an ordered set of formulas that notices when one is the negation of another.
type literalSet struct {
	list  []*term.Term
	index map[*term.Term]*term.Term // by atom, once the list is long
}

func atomOf(t *term.Term) *term.Term {
	if t.Op == term.OpNot {
		return t.Args[0]
	}
	return t
}

// add reports false if the set holds the negation of t.
func (s *literalSet) add(t *term.Term) bool {
	atom := atomOf(t)
	twin := s.index[atom]
	if s.index == nil {
		if i := slices.IndexFunc(s.list, func(u *term.Term) bool { return atomOf(u) == atom }); i >= 0 {
			twin = s.list[i]
		}
	}
	if twin != nil {
		return twin == t
	}
	s.list = append(s.list, t)
	if s.index != nil {
		s.index[atom] = t
	} else if len(s.list) > flattenLimit {
		s.index = map[*term.Term]*term.Term{}
		for _, member := range s.list {
			s.index[atomOf(member)] = member
		}
	}
	return true
}

func (c *Context) conditional(cond, a, b *term.Term) *term.Term {
	if cond.Op == term.OpNot {
		cond, a, b = cond.Args[0], b, a
	}
	if a.Op == term.OpIte && a.Args[0] == cond {
		a = a.Args[1]
	}
	if b.Op == term.OpIte && b.Args[0] == cond {
		b = b.Args[2]
	}
	switch {
	case cond.IsLiteral() || a == b:
	case a == term.True || a == cond:
		return c.Or(cond, b)
	case a == term.False:
		return c.And(c.Not(cond), b)
	case b == term.True:
		return c.Implies(cond, a)
	case b == term.False || b == cond:
		return c.And(cond, a)
	case cond.Op == term.OpEq && a.Sort.IsRef && b.Sort.IsRef && cond == c.Eq(a, b):
		return b
	}
	return term.Ite(cond, a, b)
}

// sameValue holds the rules for equality on bools and floats.
func (c *Context) sameValue(a, b *term.Term) *term.Term {
	if term.Compare(a, b) > 0 {
		a, b = b, a
	}
	switch {
	case a.Sort != term.Bool:
	case a.IsLiteral():
		return signed(b, a == term.True)
	case b.IsLiteral():
		return signed(a, b == term.True)
	case atomOf(a) == atomOf(b):
		return term.BoolLit(a == b)
	}
	return term.Eq(a, b)
}
