package simplify

import (
	"maps"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxSchemes bounds the inductions that are offered for one claim.
const maxSchemes = 5

// Induction is one way to prove a universal claim. Each of its formulas implies
// the claim, and differs from it in having an induction hypothesis.
type Induction struct {
	// Step assumes the claim one step down, and General wherever the measure is lower.
	// Either may be nil.
	Step, General *term.Term
	// Guessed says that no definition recurs by this step.
	Guessed bool
}

// scheme is a measure, with changes of the variables that are meant to lower it.
type scheme struct {
	measure *term.Term
	steps   []map[*term.Term]*term.Term
	guessed bool
}

// Inductions returns the likely inductions for a simplified claim, best first: on
// the cases of an inductive premise, along the recursion of a function or fold,
// and on the slack in a bound. The formulas mention new constants, so only this
// context and its later forks may work on them.
func (c *Context) Inductions(claim *term.Term) []Induction {
	if !claim.Has(term.OpForall, term.OpApply) {
		return nil
	}
	vars, options := c.openClaim(claim)
	body := term.Or(options...)
	var found []Induction
	for i, option := range options {
		if f := c.theory.inductiveOf(atomOf(option)); f != nil && option.Op == term.OpNot {
			if formula := c.byRules(f, atomOf(option), vars, term.Or(slices.Delete(slices.Clone(options), i, i+1)...)); formula != nil {
				found = append(found, Induction{Step: formula})
			}
		}
	}
	integers := slices.DeleteFunc(slices.Clone(vars), func(v *term.Term) bool { return v.Sort != term.Int })
	var chosen []scheme
	for _, s := range slices.Concat(c.recursionSchemes(body, integers), c.boundSchemes(options, integers)) {
		if len(chosen) < maxSchemes && !slices.ContainsFunc(chosen, func(old scheme) bool { return maps.Equal(old.steps[0], s.steps[0]) }) {
			chosen, found = append(chosen, s), append(found, c.induction(s, body, integers))
		}
	}
	return found
}

// openClaim returns the cases of a claim, with new constants for its universal variables.
// It unfolds a predicate of the conclusion to find more of them.
func (c *Context) openClaim(claim *term.Term) (vars, options []*term.Term) {
	for pending := []*term.Term{claim}; len(pending) > 0; pending = pending[1:] {
		t := pending[0]
		switch parts := cases(t); {
		case len(parts) > 1:
			pending = append(pending, parts...)
		case t.Op == term.OpImplies:
			pending = append(pending, term.Not(t.Args[0]), t.Args[1])
		case t.Op == term.OpForall:
			keys := c.Skolems(t.Args[0].Sort)
			vars, pending = append(vars, keys...), append(pending, c.Open(t.Args[0], keys...))
		case t.Op == term.OpApply && !c.theory.recursive[t.Name] && c.Unfold(t) != nil:
			pending = append(pending, c.Unfold(t))
		case len(operandsOf(term.OpAnd, t)) > 1 && len(pending) == 1:
			// Constants for the variables of one conjunct serve the whole conjunction.
			var conjuncts []*term.Term
			for _, conjunct := range operandsOf(term.OpAnd, t) {
				inner, cases := c.openClaim(conjunct)
				vars, conjuncts = append(vars, inner...), append(conjuncts, term.Or(cases...))
			}
			options = append(options, term.And(conjuncts...))
		default:
			options = append(options, t)
		}
	}
	return vars, options
}

func (c *Context) induction(s scheme, body *term.Term, integers []*term.Term) Induction {
	below := func(change map[*term.Term]*term.Term) *term.Term {
		lower := c.And(c.Le(term.Zero, s.measure), c.Lt(term.Substitute(s.measure, change, c.Make), s.measure))
		return c.Implies(lower, term.Substitute(body, change, c.Make))
	}
	var hypotheses []*term.Term
	for _, step := range s.steps {
		hypotheses = append(hypotheses, below(step))
	}
	step := c.And(hypotheses...)
	// Variables that only say where an array is stay fixed, unless a step moves them.
	var fresh []*term.Term
	renaming := map[*term.Term]*term.Term{}
	for _, v := range integers {
		if s.steps[0][v] != nil || term.Contains(s.measure, v) {
			renaming[v] = c.Skolem(term.Int)
			fresh = append(fresh, renaming[v])
		}
	}
	general := c.Simplify(term.Forall(fresh, below(renaming)))
	return Induction{c.Implies(step, body), c.Implies(c.And(step, general), body), s.guessed}
}

// recursionSchemes follows the recursive calls of the functions and folds in body.
func (c *Context) recursionSchemes(body *term.Term, vars []*term.Term) []scheme {
	var found []scheme
	add := func(measure *term.Term, from []*term.Term, targets ...[]*term.Term) {
		s := scheme{measure: measure}
		for _, to := range targets {
			if step := c.stepBetween(from, to, vars); len(step) > 0 {
				s.steps = append(s.steps, step)
			}
		}
		if len(s.steps) > 0 {
			found = append(found, s)
		}
	}
	var walk func(*term.Term)
	walk = term.Walker(func(t *term.Term) bool {
		switch {
		case !t.IsClosed():
			return false
		case isFold(t):
			add(c.Sub(t.Args[1], t.Args[0]), t.Args[1:2], []*term.Term{c.Sub(t.Args[1], term.One)})
		case t.Op != term.OpApply:
		case c.Unfold(t) == nil:
			if measure, below := c.axiomaticStep(t); measure != nil {
				add(measure, t.Args, below)
			}
		case !c.theory.recursive[t.Name]:
			walk(c.Unfold(t))
		case c.theory.recursionOf(t.Name).measures != nil:
			var targets [][]*term.Term
			for _, inner := range term.Collect(term.OpApply, c.Unfold(t)) {
				if c.theory.recursionOf(t.Name).measures[inner.Name] != nil && len(inner.Args) == len(t.Args) && inner.IsClosed() {
					targets = append(targets, inner.Args)
				}
			}
			add(c.at(c.theory.recursionOf(t.Name).measures[t.Name], c.theory.prog.Function(t.Name), t.Args), t.Args, targets...)
		}
		return true
	})
	// The conclusion comes last, and is the best guide.
	for _, option := range slices.Backward(cases(body)) {
		walk(option)
	}
	return found
}

// axiomaticStep finds an axiom that defines the function of t by its value at a
// smaller argument. It returns the measure of t under that axiom, and those smaller arguments.
func (c *Context) axiomaticStep(t *term.Term) (measure *term.Term, below []*term.Term) {
	for _, lemma := range c.theory.prog.Lemmas {
		if lemma.Mode != kernel.Admitted {
			continue
		}
		for _, q := range c.theory.templatesOf(c.theory.simplify(lemma.Formula, c.set), c.set) {
			uses := slices.DeleteFunc(slices.Clone(q.triggers), func(use *term.Term) bool { return use.Op != term.OpApply || use.Name != t.Name })
			if len(uses) != 2 {
				continue
			}
			with, moved := map[*term.Term]*term.Term{}, -1
			for i, arg := range uses[0].Args {
				if other := uses[1].Args[i]; arg != other && arg.Sort.Kind == term.KindInt {
					if moved = i; q.position(arg) < 0 {
						arg = other
					}
				}
				with[arg] = t.Args[i]
			}
			for _, option := range cases(q.body) {
				slack, ok := slackOf(term.Not(option))
				if !ok || moved < 0 || q.open[option]&q.open[uses[0].Args[moved]] == 0 || slack.Const.Abs().Cmp(term.N(smallBound)) > 0 {
					continue
				}
				if measure = term.Substitute(slack.Term(), with, c.Make); len(q.unknownsIn(measure)) == 0 {
					below = slices.Clone(t.Args)
					if below[moved] = c.Sub(t.Args[moved], term.One); PolyOf(measure).Coeff(t.Args[moved]).Sign() < 0 {
						below[moved] = c.Add(t.Args[moved], term.One)
					}
					return measure, below
				}
			}
		}
	}
	return nil, nil
}

// stepBetween returns a change of variables that takes the arguments from to the arguments to, as far as it can.
func (c *Context) stepBetween(from, to, vars []*term.Term) map[*term.Term]*term.Term {
	step := map[*term.Term]*term.Term{}
	for i, arg := range from {
		if arg == to[i] || arg.Sort.Kind != term.KindInt || to[i].Sort.Kind != term.KindInt {
			continue
		}
		// A variable that no other argument holds can move without disturbing them.
		var best *term.Term
		for _, v := range vars {
			isOwn := !term.Contains(term.Apply("", term.Bool, slices.Delete(slices.Clone(from), i, i+1)...), v)
			if PolyOf(arg).Coeff(v).Abs().Is(1) && step[v] == nil && (best == nil || isOwn) {
				best = v
			}
		}
		if best != nil {
			step[best] = PolyOf(to[i]).Minus(PolyOf(arg)).Scale(PolyOf(arg).Coeff(best)).Plus(PolyOf(best)).Term()
		}
	}
	return step
}

// boundSchemes moves a variable towards a bound that a premise gives it.
func (c *Context) boundSchemes(options, vars []*term.Term) []scheme {
	var down, up []scheme
	for i := 0; i < len(options); i++ {
		for _, conjunct := range operandsOf(term.OpAnd, options[i]) {
			if inner := cases(conjunct); len(inner) > 1 {
				options = slices.Concat(options, inner)
			}
		}
	}
	for _, v := range slices.Backward(vars) {
		for _, option := range options {
			slack, ok := slackOf(term.Not(option))
			coeff := slack.Coeff(v)
			if !ok || !coeff.Abs().Is(1) || slack.Const.Abs().Cmp(term.N(smallBound)) > 0 {
				continue
			}
			s := scheme{slack.Term(), []map[*term.Term]*term.Term{{v: c.Sub(v, term.Number(term.Int, coeff))}}, true}
			if coeff.Is(1) {
				down = append(down, s)
			} else {
				up = append(up, s)
			}
		}
	}
	return append(down, up...)
}

// smallBound tells a bound that was written from that of a machine type.
const smallBound = 100
