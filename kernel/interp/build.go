package interp

import (
	"slices"

	"vcgen/kernel/term"
)

func allLiteral(ts []*term.Term) bool {
	return !slices.ContainsFunc(ts, func(t *term.Term) bool { return !t.IsLiteral() })
}

// rebuild applies the operator of like to evaluated operands.
func (m *machine) rebuild(like *term.Term, args []*term.Term) *term.Term {
	switch {
	case allLiteral(args):
		return term.Rebuild(like, args)
	case m.opts.Rewrite != nil:
		return m.opts.Rewrite(like, args)
	case like.Op == term.OpEq && args[0] == args[1]:
		return term.True
	}
	return term.Rebuild(like, args)
}

// tidy rewrites the root of a term that a constructor made from evaluated operands.
func (m *machine) tidy(t *term.Term) *term.Term {
	if len(t.Args) == 0 || t.Op == term.OpSelect || t.Op == term.OpApply {
		return t
	}
	return m.rebuild(t, t.Args)
}

func (m *machine) eq(a, b *term.Term) *term.Term {
	if a == b || (a.IsLiteral() && b.IsLiteral()) {
		return term.BoolLit(a == b)
	}
	return m.tidy(term.Eq(a, b))
}

func (m *machine) le(a, b *term.Term) *term.Term { return m.tidy(term.Le(a, b)) }

func (m *machine) ite(cond, a, b *term.Term) *term.Term {
	if cond.IsLiteral() || a == b {
		return term.Ite(cond, a, b)
	}
	return m.tidy(term.Ite(cond, a, b))
}

func (m *machine) plus(t *term.Term, n int64) *term.Term {
	if n == 0 {
		return t
	}
	return m.tidy(term.Add(t, term.IntLit(n)))
}

func (m *machine) minus(a, b *term.Term) *term.Term { return m.tidy(term.Add(a, m.tidy(term.Neg(b)))) }

// sameKeys says that two lists of keys name one cell.
func (m *machine) sameKeys(a, b []*term.Term) *term.Term {
	same := term.True
	for i := range a {
		if same = term.And(same, m.eq(a[i], b[i])); same == term.False {
			break
		}
	}
	return same
}

// sharedTail returns how far a and b are from the longest path that starts both.
func sharedTail(a, b *path) (shared *path, onlyA, onlyB []*term.Term) {
	for a != b {
		if a.length() >= b.length() {
			onlyA, a = append(onlyA, a.cond), a.before
		} else {
			onlyB, b = append(onlyB, b.cond), b.before
		}
	}
	slices.Reverse(onlyA)
	slices.Reverse(onlyB)
	return a, onlyA, onlyB
}
