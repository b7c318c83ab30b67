package simplify

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// quantifier is a universal hypothesis, opened for matching.
type quantifier struct {
	guard      *term.Term // the formula whose instances these are
	vars       []*term.Term
	body       *term.Term
	open       map[*term.Term]bool // the subterms of body that hold a variable
	patterns   []*term.Term
	generation int

	seen    []int // for each pattern, how many ground terms it has met
	matches []match
	done    map[string]bool
	dirty   bool
}

// variable returns the stand-in for a bound variable. No instance ever holds one.
func variable(i int, sort *term.Sort) *term.Term { return term.Sym("?"+strconv.Itoa(i), sort) }

// addQuantifier opens a universal formula, as one quantifier for each conjunct.
func (g *Grounder) addQuantifier(formula *term.Term, generation int) {
	var open func(vars []*term.Term, body *term.Term)
	open = func(vars []*term.Term, body *term.Term) {
		for _, part := range g.cx.split(body, splitDepth) {
			options := cases(part)
			last := options[len(options)-1]
			if last.Op != term.OpForall {
				g.register(formula, vars, part, generation)
				continue
			}
			all := slices.Clone(vars)
			for _, sort := range last.Args[0].Sort.Keys {
				all = append(all, variable(len(all), sort))
			}
			open(all, g.cx.Or(append(slices.Clone(options[:len(options)-1]), g.cx.Open(last.Args[0], all[len(vars):]...))...))
		}
	}
	open(nil, formula)
}

func (g *Grounder) register(guard *term.Term, vars []*term.Term, body *term.Term, generation int) {
	q := &quantifier{guard: guard, body: body, generation: generation, open: map[*term.Term]bool{}, done: map[string]bool{}, dirty: true}
	var mark func(t *term.Term) bool
	mark = func(t *term.Term) bool {
		isOpen, ok := q.open[t]
		if ok || !t.Has(term.OpSym) {
			return isOpen
		}
		isOpen = slices.Contains(vars, t)
		for _, arg := range t.Args {
			isOpen = mark(arg) || isOpen
		}
		q.open[t] = isOpen
		if isOpen && t.IsClosed() && headOf(t) != (head{}) {
			q.patterns = append(q.patterns, t)
		}
		return isOpen
	}
	mark(body)
	q.vars = slices.DeleteFunc(slices.Clone(vars), func(v *term.Term) bool { return !q.open[v] })
	// Applications of logic functions are far more selective than reads.
	applications := slices.DeleteFunc(slices.Clone(q.patterns), func(t *term.Term) bool { return t.Op != term.OpApply })
	if !slices.ContainsFunc(q.vars, func(v *term.Term) bool {
		return !slices.ContainsFunc(applications, func(t *term.Term) bool { return slices.Contains(t.Args, v) })
	}) {
		q.patterns = applications
	}
	q.seen = make([]int, len(q.patterns))
	g.quantifiers = append(g.quantifiers, q)
}

// unknownsIn returns the positions of the variables that occur in t.
func (q *quantifier) unknownsIn(t *term.Term) []int {
	if isOpen, ok := q.open[t]; ok && !isOpen {
		return nil
	}
	var found []int
	term.Walker(func(u *term.Term) bool {
		if u.Op == term.OpSym {
			if i := slices.Index(q.vars, u); i >= 0 {
				found = append(found, i)
			}
		}
		isOpen, ok := q.open[u]
		return isOpen || (!ok && u.Has(term.OpSym))
	})(t)
	return found
}

// substitute puts values, some of which may be nil, in place of the variables in a part of q's body.
func (g *Grounder) substitute(q *quantifier, t *term.Term, values []*term.Term) *term.Term {
	if !q.open[t] || !slices.ContainsFunc(values, func(v *term.Term) bool { return v != nil }) {
		return t
	}
	return term.Replacer(func(u *term.Term) *term.Term {
		if !q.open[u] {
			return u
		}
		if i := slices.Index(q.vars, u); i >= 0 {
			return values[i]
		}
		return nil
	}, g.cx.Make)(t)
}

// guesses returns values for a variable that no pattern binds: those that make one of its comparisons tight.
func (g *Grounder) guesses(q *quantifier, values []*term.Term, i int) []*term.Term {
	v := q.vars[i]
	switch {
	case v.Sort == term.Bool:
		return []*term.Term{term.False, term.True}
	case !v.Sort.IsNumeric():
		return nil
	}
	var found []*term.Term
	add := func(t *term.Term) {
		if len(q.unknownsIn(t)) == 0 && !slices.Contains(found, t) {
			found = append(found, t)
		}
	}
	for _, option := range cases(g.substitute(q, q.body, values)) {
		atom := atomOf(option)
		if (atom.Op != term.OpLe && atom.Op != term.OpEq) || atom.Args[0].Sort.Base() != v.Sort {
			continue
		}
		gap := PolyOf(atom.Args[0]).Minus(PolyOf(atom.Args[1]))
		if atom == option && atom.Op == term.OpLe && v.Sort == term.Int {
			gap.Const = gap.Const.Sub(term.N(1))
		}
		if coeff := gap.Coeff(v); coeff.Abs().Is(1) {
			add(gap.Scale(coeff.Neg()).Plus(PolyOf(v)).Term())
		}
	}
	for _, witness := range g.witnesses[:min(len(g.witnesses), 4)] {
		if witness.Sort == v.Sort {
			add(witness)
		}
	}
	return found
}
