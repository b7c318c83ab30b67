package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// maxEvaluated bounds the applications to literals that one query unfolds whatever their depth.
const maxEvaluated = 200

// maxCompared bounds the earlier applications or folds that a new one is compared with unguided.
const maxCompared = 8

// maxCases is the greatest value, or the widest range, that is split into cases.
const maxCases = 64

type pendingDefinition struct {
	ground
	polarity polarity
}

// recurs reports whether the definition of t mentions more terms like it.
func (g *Grounder) recurs(t *term.Term) bool { return isFold(t) || g.cx.theory.IsRecursive(t.Name) }

// unfoldDefinitions relates applications and folds to their definitions. A recursive one
// costs a generation, and waits for a model if the grounder is guided.
func (g *Grounder) unfoldDefinitions(level int) {
	var later []pendingDefinition
	for i := 0; i < len(g.definitions) && !g.stopped(); i++ {
		d := g.definitions[i]
		if isFold(d.term) && g.first(d.term, nil, "facts") {
			g.derive(d.term, g.cx.foldFacts(d.term), d.generation)
			g.reshape(d.term, d.generation)
		}
		switch {
		case !g.recurs(d.term):
		case g.evaluated < maxEvaluated && g.isFinite(d.term):
			g.evaluated++
		case g.guided:
			continue
		default:
			d.generation++
		}
		if d.generation > level {
			later = append(later, g.definitions[i])
			continue
		}
		if g.unfold(d); !g.guided && g.recurs(d.term) {
			g.compare(d.ground)
			if g.level > 1 && d.generation == 1 {
				g.add(g.cx.byCases(d.term), d.generation)
			}
		}
	}
	g.definitions = later
}

// isFinite reports whether the depth of the recursion from t is a literal.
func (g *Grounder) isFinite(t *term.Term) bool {
	var depth *term.Term
	if theory := g.cx.theory; isFold(t) {
		depth = g.cx.Sub(t.Args[1], t.Args[0])
	} else if r := theory.recursionOf(t.Name); r != nil && r.measures != nil {
		depth = g.cx.at(r.measures[t.Name], theory.prog.Function(t.Name), t.Args)
	}
	return depth != nil && depth.IsLiteral() && depth.Num.Cmp(term.N(maxEvaluated)) < 0
}

func (g *Grounder) unfold(d pendingDefinition) {
	t := d.term
	if t.Op == term.OpSum || t.Op == term.OpProduct {
		g.first(t, nil, "last")
		g.derive(t, g.cx.peeled(t, true), d.generation)
		return
	}
	if f := g.cx.theory.inductiveOf(t); f != nil && d.polarity&positive != 0 && g.first(t, nil, "inversion") {
		g.derive(t, g.cx.inversion(f, t), d.generation)
	}
	switch body := g.cx.Unfold(t); {
	case body == nil:
	case t.Sort != term.Bool:
		g.derive(t, term.Eq(t, body), d.generation)
	default:
		if d.polarity&positive != 0 {
			g.derive(t, body, d.generation)
		}
		if d.polarity&negative != 0 {
			g.derive(term.Not(t), g.cx.Not(body), d.generation)
		}
	}
}

// byCases equates a fold or recursive application with each of its few instances,
// if it has one argument that is not a literal and that lies in a small range.
func (c *Context) byCases(t *term.Term) *term.Term {
	isOpen := func(arg *term.Term) bool { return !arg.IsLiteral() && arg.Op != term.OpLambda }
	i := slices.IndexFunc(t.Args, isOpen)
	if i < 0 || t.Args[i].Sort.Kind != term.KindInt || slices.ContainsFunc(t.Args[i+1:], isOpen) {
		return term.True
	}
	r := c.Range(t.Args[i])
	if !r.within(term.N(-1), term.N(maxCases)) {
		return term.True
	}
	var options []*term.Term
	for value := r.Lo; value.Cmp(r.Hi) <= 0; value = value.Add(term.N(1)) {
		args := slices.Clone(t.Args)
		args[i] = term.Number(term.Int, value)
		options = append(options, term.And(term.Eq(t.Args[i], args[i]), term.Eq(t, term.Rebuild(t, args))))
	}
	return term.Or(options...)
}

// compare relates a fold or recursive application to those that differ from it only in their maps.
func (g *Grounder) compare(newer ground) {
	t := newer.term
	peers := g.grounds[headOf(t)]
	for _, peer := range peers[:min(len(peers), maxCompared)] {
		other := peer.term
		switch {
		case other == t || !slices.EqualFunc(t.Args, other.Args, func(a, b *term.Term) bool { return a == b || a.Sort.Kind == term.KindMap }):
		case g.first(t, other, "pair") && g.first(other, t, "pair"):
			g.add(g.cx.pairFact(t, other), newer.generation)
		}
	}
}

// pairFact relates two folds, or two applications of one function.
func (c *Context) pairFact(a, b *term.Term) *term.Term {
	if isFold(a) {
		return c.elementwise(a, b)
	}
	if fact := c.congruence(a, b); fact != nil {
		return fact
	}
	return term.True
}

// deduction names a fact about one or two terms.
type deduction struct {
	a, b *term.Term
	kind string
}

// first reports whether this is the first call with these operands.
func (g *Grounder) first(a, b *term.Term, kind string) bool {
	key := deduction{a, b, kind}
	was := g.deduced[key]
	g.deduced[key] = true
	return !was
}

// axioms returns the quantified definitions of the functions that facts apply under a binder, and of those that these use.
func (g *Grounder) axioms(facts []*term.Term) []*term.Term {
	var names []string
	for _, application := range term.Collect(term.OpApply, facts...) {
		if !application.IsClosed() || len(application.Args) == 0 || application.Has(term.OpLambda) {
			names = append(names, application.Name)
		}
	}
	for _, quantified := range slices.Concat(term.Collect(term.OpForall, facts...), term.Collect(term.OpExists, facts...)) {
		for _, application := range term.Collect(term.OpApply, quantified) {
			names = append(names, application.Name)
		}
	}
	names = append(names, g.cx.theory.reachable(names...)...)
	slices.Sort(names)
	var axioms []*term.Term
	c := NewContext(g.cx.set, g.cx.theory)
	for _, name := range slices.Compact(names) {
		f := c.theory.prog.Function(name)
		if f == nil || c.set.Has(Unfold) && f.Body != nil && !c.theory.named[name] {
			continue
		}
		params := parameters(f)
		application := term.Apply(name, f.Result, params...)
		if c.theory.inductiveOf(application) != nil {
			axioms = append(axioms, f.Cases...)
		} else if body := c.Unfold(application); body != nil && f.Result.Kind != term.KindMap {
			axioms = append(axioms, term.Forall(params, term.Eq(application, body)))
		}
	}
	return axioms
}
