package simplify

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// maxVariables is how many variables fit the sets of a template.
const maxVariables = 64

// template is one conjunct of a universal formula, opened for matching. Queries share it.
type template struct {
	vars []*term.Term
	body *term.Term
	// open gives, for the subterms of body, the positions of their variables as a set of bits.
	open map[*term.Term]uint64
	// patterns are matched by form, and triggers by value.
	patterns, triggers []*term.Term
	// elementReads holds the reads of each fold's lambda, at index 0.
	elementReads map[*term.Term][]*term.Term
}

// quantifier is a universal hypothesis of one query.
type quantifier struct {
	*template
	guard            *term.Term // the formula whose instances these are
	generation       int
	isLemma, isAxiom bool
	isMinor          bool // see [Context.IsImmediate]

	seen      []int // for each pattern, how many ground terms it has met
	matches   []match
	done      map[string]bool
	instances [][]*term.Term
	dirty     bool
}

// variable returns the stand-in for a bound variable. No instance ever holds one.
func variable(i int, sort *term.Sort) *term.Term { return term.Sym("?"+strconv.Itoa(i), sort) }

// addQuantifier adds a universal formula that holds if guard does.
func (g *Grounder) addQuantifier(guard, formula *term.Term, generation int) []*quantifier {
	before := len(g.quantifiers)
	for _, t := range g.cx.theory.templatesOf(formula, g.cx.set) {
		g.quantifiers = append(g.quantifiers, &quantifier{
			template: t, guard: guard, generation: generation, seen: make([]int, len(t.patterns)), done: map[string]bool{}, dirty: true,
		})
	}
	return g.quantifiers[before:]
}

func (t *Theory) templatesOf(formula *term.Term, set Set) []*template {
	return t.templates.get(inSet{formula, set}, func() []*template { return NewContext(set, t).templates(nil, formula) })
}

// templates opens the quantifiers of each conjunct of body.
func (c *Context) templates(vars []*term.Term, body *term.Term) []*template {
	var found []*template
	for _, part := range c.split(body, splitDepth) {
		options := cases(part)
		last := options[len(options)-1]
		if last.Op != term.OpForall {
			found = append(found, c.newTemplate(vars, c.underOwnBounds(options)))
		} else if all := slices.Clone(vars); len(vars)+len(last.Args[0].Sort.Keys) <= maxVariables {
			for _, sort := range last.Args[0].Sort.Keys {
				all = append(all, variable(len(all), sort))
			}
			found = append(found, c.templates(all, c.Or(append(slices.Clone(options[:len(options)-1]), c.Open(last.Args[0], all[len(vars):]...))...))...)
		}
	}
	return found
}

// underOwnBounds simplifies the cases of a clause, given that its plain comparisons fail.
func (c *Context) underOwnBounds(options []*term.Term) *term.Term {
	isBound := func(t *term.Term) bool {
		return atomOf(t).Op == term.OpLe && !t.Has(term.OpIte, term.OpDiv, term.OpSelect, term.OpApply)
	}
	if !c.set.Has(Ranges) || !slices.ContainsFunc(options, func(t *term.Term) bool { return t.Has(term.OpIte, term.OpWrap) }) {
		return term.Or(options...)
	}
	defer c.Enter(c.scope)
	for _, option := range options {
		if isBound(option) && !c.Assume(term.Not(option)) {
			return term.True
		}
	}
	options = slices.Clone(options)
	for i, option := range options {
		if !isBound(option) {
			options[i] = c.Simplify(option)
		}
	}
	return term.Or(options...)
}

func (c *Context) newTemplate(vars []*term.Term, body *term.Term) *template {
	used := term.Collect(term.OpSym, body)
	q := &template{body: body, open: map[*term.Term]uint64{}, elementReads: map[*term.Term][]*term.Term{}}
	q.vars = slices.DeleteFunc(slices.Clone(vars), func(v *term.Term) bool { return !slices.Contains(used, v) })
	var applications, reads, folds, operations []*term.Term
	for _, t := range q.mark(body) {
		switch {
		case t.Op == term.OpApply:
			applications = append(applications, t)
		case t.Op == term.OpSelect:
			reads = append(reads, t)
		case isFold(t):
			folds = append(folds, t)
		default:
			operations = append(operations, t)
		}
	}
	for _, fold := range folds {
		first := c.Open(fold.Args[2], term.Zero)
		q.mark(first)
		q.elementReads[fold.Args[2]] = slices.DeleteFunc(slices.Concat(term.Collect(term.OpApply, first), term.Collect(term.OpSelect, first)),
			func(t *term.Term) bool { return !t.IsClosed() })
	}
	// Applications of logic functions are far more selective than reads.
	if q.patterns = applications; slices.ContainsFunc(q.vars, func(v *term.Term) bool {
		return !slices.ContainsFunc(applications, func(t *term.Term) bool { return slices.Contains(t.Args, v) })
	}) {
		q.patterns = slices.Concat(applications, reads)
	}
	q.triggers = slices.Concat(applications, folds)
	if !slices.ContainsFunc(q.vars, func(v *term.Term) bool { return v.Sort.Kind == term.KindMap }) || !q.covers(q.triggers) {
		q.triggers = append(q.triggers, reads...)
	}
	if !q.covers(q.triggers) {
		q.triggers = append(q.triggers, operations...)
	}
	return q
}

// mark fills open for the subterms of t, and returns those of the new ones that could be matched.
func (q *template) mark(t *term.Term) (matchable []*term.Term) {
	var visit func(t *term.Term) uint64
	visit = func(t *term.Term) uint64 {
		inside, ok := q.open[t]
		if ok || !t.Has(term.OpSym) {
			return inside
		}
		if i := q.position(t); i >= 0 {
			inside = 1 << i
		}
		for _, arg := range t.Args {
			inside |= visit(arg)
		}
		if q.open[t] = inside; inside != 0 && t.IsClosed() && headOf(t) != (head{}) {
			matchable = append(matchable, t)
		}
		return inside
	}
	visit(t)
	return matchable
}

func (q *template) position(v *term.Term) int { return slices.Index(q.vars, v) }

// isElement reports whether the body bounds a variable as a machine type would, so that it stands for data and not for an index.
func (q *template) isElement(i int) bool {
	return slices.ContainsFunc(cases(q.body), func(option *term.Term) bool {
		atom := atomOf(option)
		return atom.Op == term.OpLe && atom.Args[0] == q.vars[i] && atom.Args[1].IsLiteral() && atom.Args[1].Num.Cmp(term.N(smallBound)) > 0
	})
}

// covers reports whether matching ts could bind every variable. One inside a nested read or application cannot be solved for.
func (q *template) covers(ts []*term.Term) bool {
	var inside uint64
	for _, t := range ts {
		for _, operand := range t.Args {
			if !operand.Has(term.OpSelect, term.OpApply) || operand.Op == term.OpLambda {
				inside |= q.open[operand]
			}
		}
	}
	return inside == q.open[q.body]
}

// unknownsIn returns the positions of the variables that occur in t.
func (q *template) unknownsIn(t *term.Term) []int {
	var found []int
	term.Walker(func(u *term.Term) bool {
		inside, ok := q.open[u]
		if inside != 0 && u.Op == term.OpSym {
			found = append(found, q.position(u))
		}
		return inside != 0 || (!ok && u.Has(term.OpSym))
	})(t)
	return found
}

// substitute puts values, some of which may be nil, in place of the variables in a part of q's body.
func (g *Grounder) substitute(q *quantifier, t *term.Term, values []*term.Term) *term.Term {
	if q.open[t] == 0 || !slices.ContainsFunc(values, func(v *term.Term) bool { return v != nil }) {
		return t
	}
	return term.Replacer(func(u *term.Term) *term.Term {
		if q.open[u] == 0 {
			return u
		}
		if i := slices.Index(q.vars, u); i >= 0 {
			return values[i]
		}
		return nil
	}, g.cx.Make)(t)
}

func byValue(a, b *term.Term) int { return a.Num.Cmp(b.Num) }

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
	// With two literal bounds close together and nothing to match, every value can be tried.
	if len(q.patterns) == 0 && len(q.vars) == 1 && v.Sort == term.Int && len(found) == 2 && found[0].IsLiteral() && found[1].IsLiteral() {
		lo, hi := slices.MinFunc(found, byValue).Num, slices.MaxFunc(found, byValue).Num
		for n := lo; hi.Sub(lo).Cmp(term.N(maxCases)) <= 0 && n.Cmp(hi) < 0; n = n.Add(term.N(1)) {
			add(term.Number(term.Int, n))
		}
	}
	for _, witness := range g.witnesses[:min(len(g.witnesses), 4)] {
		if witness.Sort == v.Sort {
			add(witness)
		}
	}
	return found
}
