package simplify

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// rule is a case of an inductive predicate, opened at new constants.
type rule struct {
	vars       []*term.Term
	premise    *term.Term
	conclusion *term.Term
}

// openRule takes apart "forall vars. premise ==> conclusion", at any nesting.
func (c *Context) openRule(formula *term.Term) rule {
	r := rule{premise: term.True, conclusion: formula}
	for {
		switch t := r.conclusion; t.Op {
		case term.OpForall:
			vars := c.Skolems(t.Args[0].Sort)
			r.vars, r.conclusion = append(r.vars, vars...), term.Open(t.Args[0], vars, term.Rebuild)
		case term.OpImplies:
			r.premise, r.conclusion = term.And(r.premise, t.Args[0]), t.Args[1]
		case term.OpOr:
			last := len(t.Args) - 1
			r.premise, r.conclusion = term.And(r.premise, term.Not(term.Or(t.Args[:last]...))), t.Args[last]
		default:
			return r
		}
	}
}

// isInductive reports whether each case of f concludes f from premises in which it is positive.
func (t *Theory) isInductive(f *kernel.Function) bool {
	uses := func(u *term.Term) bool {
		return slices.ContainsFunc(term.Collect(term.OpApply, u), func(a *term.Term) bool { return a.Name == f.Name || t.reaches(a.Name, f.Name) })
	}
	isInstance := func(u *term.Term) bool {
		return u.Op == term.OpApply && u.Name == f.Name && !slices.ContainsFunc(u.Args, uses)
	}
	var onlyPositive func(u *term.Term, holds bool) bool
	onlyPositive = func(u *term.Term, holds bool) bool {
		switch {
		case !uses(u):
			return true
		case u.Op == term.OpNot:
			return onlyPositive(u.Args[0], !holds)
		case u.Op == term.OpImplies:
			return onlyPositive(u.Args[0], !holds) && onlyPositive(u.Args[1], holds)
		case u.Op == term.OpIte:
			return !uses(u.Args[0]) && onlyPositive(u.Args[1], holds) && onlyPositive(u.Args[2], holds)
		case slices.Contains([]term.Op{term.OpAnd, term.OpOr, term.OpForall, term.OpExists, term.OpLambda}, u.Op):
			return !slices.ContainsFunc(u.Args, func(arg *term.Term) bool { return !onlyPositive(arg, holds) })
		}
		return holds && isInstance(u)
	}
	c := NewContext(None, t)
	return len(f.Cases) > 0 && !slices.ContainsFunc(f.Cases, func(formula *term.Term) bool {
		r := c.openRule(formula)
		return r.conclusion != term.True && (!isInstance(r.conclusion) || !onlyPositive(r.premise, true))
	})
}

// inductiveOf returns the inductive predicate that t applies, or nil.
func (t *Theory) inductiveOf(application *term.Term) *kernel.Function {
	if application.Op != term.OpApply {
		return nil
	}
	if f := t.prog.Function(application.Name); f != nil && len(f.Cases) > 0 && t.inductives.get(f, func() bool { return t.isInductive(f) }) {
		return f
	}
	return nil
}

// inversion returns what holds of some new constants if an inductive predicate does: one of its cases gave it.
func (c *Context) inversion(f *kernel.Function, application *term.Term) *term.Term {
	var options []*term.Term
	for _, formula := range f.Cases {
		r := c.openRule(formula)
		if r.conclusion == term.True {
			continue
		}
		with, holds := map[*term.Term]*term.Term{}, []*term.Term{r.premise}
		for i, arg := range r.conclusion.Args {
			if slices.Contains(r.vars, arg) && with[arg] == nil {
				with[arg] = application.Args[i]
			} else if arg.Sort.Kind != term.KindMap {
				holds = append(holds, term.Eq(arg, application.Args[i]))
			} else {
				keys := c.Skolems(arg.Sort)
				holds = append(holds, term.Forall(keys, term.Eq(term.Select(arg, keys...), term.Select(application.Args[i], keys...))))
			}
		}
		options = append(options, c.Simplify(term.Substitute(term.And(holds...), with, term.Rebuild)))
	}
	return c.Or(options...)
}

// byRules returns a formula that implies "forall vars. claim", where claim
// holds unless the inductive predicate in premise does: every case preserves the claim.
func (c *Context) byRules(f *kernel.Function, premise *term.Term, vars []*term.Term, claim *term.Term) *term.Term {
	params, others := make([]*term.Term, len(premise.Args)), slices.Clone(vars)
	for i, arg := range premise.Args {
		if j := slices.Index(others, arg); j >= 0 {
			params[i], others = arg, slices.Delete(others, j, j+1)
		} else if arg.Sort.Kind == term.KindMap {
			return nil
		} else {
			params[i] = c.Skolem(arg.Sort.Base())
			claim = term.Implies(term.Eq(params[i], arg), claim)
		}
	}
	property := term.Lambda(params, term.Forall(others, claim))
	strengthen := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op == term.OpApply && t.Name == f.Name {
			return term.And(t, term.Open(property, t.Args, term.Rebuild))
		}
		return nil
	}, term.Rebuild)
	var preserved []*term.Term
	for _, formula := range f.Cases {
		if r := c.openRule(formula); r.conclusion != term.True {
			preserved = append(preserved, term.Forall(r.vars, term.Implies(strengthen(r.premise), term.Open(property, r.conclusion.Args, term.Rebuild))))
		}
	}
	return c.Simplify(term.And(preserved...))
}
