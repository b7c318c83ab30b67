package interp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// View is a state of a finished run. It is a [kernel.Concrete], and serves one goroutine.
type View struct {
	m   *machine
	env *env
}

// view returns st as the procedure under proof sees it.
func (m *machine) view(st *state) *View {
	now := m.fork(st)
	if now.of != m.root {
		now.of, now.locals = m.root, m.root.entry.locals
	}
	return &View{m, m.root.contractEnv(now)}
}

// Term returns the value of a scalar term, which is a literal unless it depends on what is open.
// It returns nil if that takes too long.
func (v *View) Term(t *term.Term) (result *term.Term) {
	m := v.m
	m.run.Work, m.opts.Steps = 0, DefaultSteps
	m.guarded(kernel.Pos{}, func() { result = m.scalar(t, v.env) })
	return result
}

// Eval implements [kernel.Concrete].
func (v *View) Eval(t *term.Term) *term.Term {
	if result := v.Term(t); result != nil && result.IsLiteral() {
		return result
	}
	return nil
}

// Used implements [kernel.Concrete], for a run that was recorded.
func (v *View) Used(global *term.Term) [][]*term.Term {
	var used [][]*term.Term
	if cells := v.m.used[global]; cells != nil {
		for _, cell := range cells.cells {
			used = append(used, cell.Keys)
		}
	}
	slices.SortFunc(used, func(a, b []*term.Term) int {
		return slices.CompareFunc(a, b, func(x, y *term.Term) int { return x.Num.Cmp(y.Num) })
	})
	return used
}

// culprit narrows a formula that is false in e down to a part that is enough to make it so.
func (m *machine) culprit(f *term.Term, e *env) (part *term.Term, witnesses []*term.Term) {
	isFalse := func(t *term.Term) bool { return m.scalar(t, e) == term.False }
	for next := f; next != nil; {
		part, next = next, nil
		switch part.Op {
		case term.OpAnd:
			if i := slices.IndexFunc(part.Args, isFalse); i >= 0 {
				next = part.Args[i]
			}
		case term.OpImplies:
			next = part.Args[1]
		case term.OpIte:
			if next = part.Args[1]; isFalse(part.Args[0]) {
				next = part.Args[2]
			}
		case term.OpApply:
			if g := m.prog.Function(part.Name); g != nil && g.Body != nil && len(part.Args) > 0 && !m.prog.isRecursive(g) {
				next = term.Open(g.Body, part.Args, term.Rebuild)
			}
		case term.OpForall:
			lambda := part.Args[0]
			m.enumerate(m.prog.plan(lambda, false), e, func(keys []value) bool {
				if m.scalar(lambda.Args[0], e.bind(keys)) == term.False {
					witnesses = append(witnesses, scalarsOf(keys)...)
					next = term.Open(lambda, scalarsOf(keys), term.Rebuild)
				}
				return next == nil
			})
		}
		if next != nil && (next.IsLiteral() || !isFalse(next)) {
			break
		}
	}
	return part, witnesses
}

func scalarsOf(values []value) []*term.Term {
	scalars := make([]*term.Term, len(values))
	for i, v := range values {
		scalars[i] = v.scalar
	}
	return scalars
}
