package simplify

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// maxMeasures bounds the combinations of measures that are tried for one group of functions.
const maxMeasures = 256

// recursion is the evidence that a group of recursive definitions terminates.
type recursion struct {
	// measures holds, for each function, a term over its parameters that some call lowers and none raises.
	measures map[string]*term.Term
	// needsRanges says that it ends only for arguments within the sorts of the parameters.
	needsRanges bool
}

// occurrence is a subterm, with conditions that hold wherever its value matters.
type occurrence struct {
	term   *term.Term
	guards []*term.Term
}

// parameters returns symbols that stand for the parameters of any function with f's sorts.
func parameters(f *kernel.Function) []*term.Term {
	params := make([]*term.Term, len(f.Params))
	for i, sort := range f.Params {
		if sort.Kind != term.KindMap {
			sort = sort.Base()
		}
		params[i] = term.Sym("parameter "+strconv.Itoa(i), sort)
	}
	return params
}

func withinParams(f *kernel.Function, args []*term.Term) *term.Term {
	bounds := make([]*term.Term, len(args))
	for i, arg := range args {
		bounds[i] = term.InRange(f.Params[i], arg)
	}
	return term.And(bounds...)
}

// at returns t, which is over the parameters of f, for the given arguments.
func (c *Context) at(t *term.Term, f *kernel.Function, args []*term.Term) *term.Term {
	with := map[*term.Term]*term.Term{}
	for i, param := range parameters(f) {
		with[param] = args[i]
	}
	return term.Substitute(t, with, c.Make)
}

// bodyAt opens the definition of f, whether or not it is well defined.
func (c *Context) bodyAt(f *kernel.Function, args []*term.Term) *term.Term {
	body := c.theory.simplify(f.Body, c.set)
	if len(args) == 0 {
		return body
	}
	return c.Open(body, args...)
}

// occurrences finds the subterms of t that are wanted. A binder is opened at new
// constants. An operand of a junction is guarded by those others that are plain.
// It reports false if there are too many paths to follow.
func (c *Context) occurrences(t *term.Term, wanted, plain func(*term.Term) bool) ([]occurrence, bool) {
	var found []occurrence
	budget := 20000
	var visit func(t *term.Term, guards []*term.Term)
	visit = func(t *term.Term, guards []*term.Term) {
		if budget--; budget < 0 || plain(t) {
			return
		}
		guards = slices.Clip(guards)
		if wanted(t) {
			found = append(found, occurrence{t, guards})
		}
		for i, arg := range t.Args {
			switch {
			case arg.Op == term.OpLambda:
				keys := c.Skolems(arg.Sort)
				if isFold(t) {
					guards = append(guards, c.Le(t.Args[0], keys[0]), c.Le(keys[0], t.Args[1]))
				}
				visit(c.Open(arg, keys...), guards)
			case t.Op == term.OpIte && i > 0:
				visit(arg, append(guards, signed(t.Args[0], i == 1)))
			case t.Op == term.OpAnd || t.Op == term.OpOr:
				siblings := guards
				for _, other := range t.Args {
					if plain(other) {
						siblings = append(siblings, signed(other, t.Op == term.OpAnd))
					}
				}
				visit(arg, siblings)
			default:
				visit(arg, guards)
			}
		}
	}
	visit(t, nil)
	return found, budget >= 0
}

// call is one use of a function of a group in the definition of another, or of itself.
type call struct {
	occurrence
	from *kernel.Function
}

// recursionOf returns nil if the definition of a recursive function is not shown to terminate.
func (t *Theory) recursionOf(name string) *recursion {
	return t.recursions.get(name, func() *recursion {
		group := slices.DeleteFunc(t.reachable(name), func(other string) bool { return !t.reaches(other, name) })
		if slices.Sort(group); group[0] != name {
			return t.recursionOf(group[0])
		}
		c := NewContext(All, t)
		calls, ok := c.callsWithin(group)
		if !ok {
			return nil
		}
		for _, needsRanges := range []bool{false, true} {
			if measures, ends := c.descend(group, calls, needsRanges); ends {
				return &recursion{measures, needsRanges}
			}
		}
		return nil
	})
}

func (c *Context) callsWithin(group []string) ([]call, bool) {
	isCall := func(t *term.Term) bool { return t.Op == term.OpApply && slices.Contains(group, t.Name) }
	plain := func(t *term.Term) bool { return !slices.ContainsFunc(term.Collect(term.OpApply, t), isCall) }
	var calls []call
	for _, name := range group {
		f := c.theory.prog.Function(name)
		if f.Body == nil {
			return nil, false
		}
		found, complete := c.occurrences(c.bodyAt(f, parameters(f)), isCall, plain)
		if !complete {
			return nil, false
		}
		for _, o := range found {
			calls = append(calls, call{o, f})
		}
	}
	return calls, true
}

// descend looks for a lexicographic measure: each part lowers some of the calls
// that are left, and raises none, until those that are left form no cycle.
func (c *Context) descend(group []string, calls []call, inRanges bool) (first map[string]*term.Term, ends bool) {
	choices := c.measureChoices(group, calls)
	for calls = onCycles(calls); len(calls) > 0; calls = onCycles(calls) {
		before := len(calls)
		for _, measures := range choices {
			if level, ok := c.levelCalls(calls, measures, inRanges); ok && len(level) < before {
				if calls = level; first == nil {
					first = measures
				}
				break
			}
		}
		if len(calls) == before {
			return nil, false
		}
	}
	return first, true
}

// levelCalls returns the calls that do not lower the measures, or false if one may raise them.
func (c *Context) levelCalls(calls []call, measures map[string]*term.Term, inRanges bool) ([]call, bool) {
	var level []call
	for _, one := range calls {
		guards, before := one.guards, measures[one.from.Name]
		if inRanges {
			guards = append(guards, c.Simplify(withinParams(one.from, parameters(one.from))))
		}
		after := c.at(measures[one.term.Name], c.theory.prog.Function(one.term.Name), one.term.Args)
		if !c.entails(guards, c.Le(after, before)) {
			return nil, false
		}
		if !c.entails(guards, c.And(c.Le(term.Zero, before), c.Lt(after, before))) {
			level = append(level, one)
		}
	}
	return level, true
}

// entails uses no definition and no lemma, since those may rest on its answer.
func (c *Context) entails(guards []*term.Term, claim *term.Term) bool {
	if c.Proves(c.Implies(c.And(guards...), claim)) {
		return true
	}
	refutes := c.theory.refutes.Load()
	return claim != term.False && refutes != nil && (*refutes)(append(slices.Clip(guards), term.Not(claim)))
}

func onCycles(calls []call) []call {
	graph := &Theory{uses: map[string][]string{}}
	for _, one := range calls {
		graph.uses[one.from.Name] = append(graph.uses[one.from.Name], one.term.Name)
	}
	return slices.DeleteFunc(slices.Clone(calls), func(one call) bool { return !graph.reaches(one.term.Name, one.from.Name) })
}

// measureChoices combines, over the functions of a group, the slack in the
// comparisons that guard their calls, their parameters, and the sums of two of those.
func (c *Context) measureChoices(group []string, calls []call) []map[string]*term.Term {
	choices := []map[string]*term.Term{{}}
	for _, name := range group {
		params := parameters(c.theory.prog.Function(name))
		var candidates []*term.Term
		add := func(measure *term.Term) {
			foreign := func(symbol *term.Term) bool { return !slices.Contains(params, symbol) }
			if measure.Sort.Kind == term.KindInt && !measure.Has(term.OpApply) && !slices.Contains(candidates, measure) &&
				!slices.ContainsFunc(term.Collect(term.OpSym, measure), foreign) {
				candidates = append(candidates, measure)
			}
		}
		for _, one := range calls {
			for _, guard := range term.Conjuncts(c.And(one.guards...)) {
				if slack, ok := slackOf(guard); ok && one.from.Name == name {
					add(slack.Term())
				}
			}
		}
		for _, param := range params {
			if param.Sort == term.Int {
				add(param)
				add(c.Ite(c.Le(term.Zero, param), param, c.Neg(param)))
			}
		}
		for i, a := range candidates {
			for _, b := range candidates[:i] {
				if len(group) == 1 && a.Op != term.OpIte && b.Op != term.OpIte {
					add(c.Add(a, b))
				}
			}
		}
		var longer []map[string]*term.Term
		for _, choice := range choices {
			for _, measure := range candidates[:min(len(candidates), maxMeasures-len(longer))] {
				extended := map[string]*term.Term{name: measure}
				for other, its := range choice {
					extended[other] = its
				}
				longer = append(longer, extended)
			}
		}
		choices = longer
	}
	return choices
}

// slackOf returns the p for which an integer comparison says 0 <= p.
func slackOf(literal *term.Term) (Poly, bool) {
	atom := atomOf(literal)
	if (atom.Op != term.OpLe && atom.Op != term.OpLt) || atom.Args[0].Sort.Kind != term.KindInt {
		return Poly{}, false
	}
	slack := PolyOf(atom.Args[1]).Minus(PolyOf(atom.Args[0]))
	if atom != literal {
		slack = slack.Scale(term.N(-1))
	}
	if (atom.Op == term.OpLt) == (atom == literal) {
		slack.Const = slack.Const.Sub(term.N(1))
	}
	return slack, true
}
