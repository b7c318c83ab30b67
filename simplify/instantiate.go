package simplify

import (
	"encoding/binary"
	"slices"
	"strconv"

	"vcgen/kernel/term"
)

// instancesPerLevel bounds the instances that each level of effort may add.
const instancesPerLevel = 400

// instancesPerLemma bounds the instances of one lemma that no model has asked for.
const instancesPerLemma = 6

// Grounder weakens formulas to quantifier-free ones that keep what a proof needs.
//
// A quantified subformula becomes a propositional symbol. Where it may have to
// be false it gets a witness, and where it may be true, instances at the cells
// and applications that the other formulas mention. An index that first appears
// in an instance is one generation older than its source, and generations are
// bounded, so there are no matching loops. If the results are unsatisfiable, so
// are the originals.
type Grounder struct {
	cx    *Context
	level int

	facts                   []*term.Term
	known                   map[*term.Term]bool
	visited                 map[*term.Term]polarity
	grounds                 map[head][]ground
	generations             map[*term.Term]int // of the terms that variables have been bound to
	quantifiers             []*quantifier
	definitions             []pendingDefinition
	witnesses               []*term.Term
	instances, maxInstances int
	products                products
	relatesProducts         bool
	weaken                  func(*term.Term) *term.Term
	deduced                 map[deduction]bool
	evaluated               int
	inRange                 map[*term.Term]*term.Term

	// The rest serves a [Search], which sets guided.
	stop         func() bool
	denial       []*term.Term
	guided       bool
	roots        []*term.Term                // the facts that have no premise
	consequences map[*term.Term][]*term.Term // the others, by premise
	premises     []*term.Term
	opaque       []*term.Term       // the ground terms that only a model can evaluate
	born         map[*term.Term]int // their generations
}

type polarity uint8

const (
	positive polarity = 1 << iota
	negative
	either = positive | negative
)

func (p polarity) flipped() polarity { return p&positive<<1 | p&negative>>1 }

// head is what a pattern and a ground term must share.
type head struct {
	op   term.Op
	name string
	sort *term.Sort
}

type ground struct {
	term       *term.Term
	generation int
}

// headOf returns the zero head for a term that is not matched on.
func headOf(t *term.Term) head {
	switch {
	case t.Op == term.OpApply:
		return head{op: t.Op, name: t.Name}
	case isFold(t), t.Op >= term.OpMul && t.Op <= term.OpFloatToReal && isOpaque(t):
		return head{op: t.Op, sort: t.Sort}
	case t.Op != term.OpSelect || t.Args[0].Op != term.OpSym:
		return head{}
	case t.Args[0].Name[0] == '?':
		return head{op: t.Op, sort: t.Args[0].Sort}
	}
	return head{op: t.Op, name: t.Args[0].Name}
}

// NewGrounder returns a grounder whose instances are simplified in the current
// scope, and so hold only there. Level is the highest generation of an instance.
func (c *Context) NewGrounder(level int) *Grounder {
	g := &Grounder{
		cx: c, level: level, relatesProducts: c.set.Has(Pairs), maxInstances: instancesPerLevel * level, known: map[*term.Term]bool{}, visited: map[*term.Term]polarity{},
		grounds: map[head][]ground{}, generations: map[*term.Term]int{}, deduced: map[deduction]bool{},
		inRange: map[*term.Term]*term.Term{}, consequences: map[*term.Term][]*term.Term{}, born: map[*term.Term]int{},
	}
	proxies := 0
	g.weaken = term.Replacer(func(t *term.Term) *term.Term {
		switch {
		case !t.Has(term.OpForall, term.OpExists, term.OpWrap) || t.Sort.Kind == term.KindMap:
			return t
		case t.Op == term.OpForall || t.Op == term.OpExists:
			proxies++
			return term.Sym("holds!"+strconv.Itoa(proxies), term.Bool)
		case t.Op == term.OpWrap:
			return term.Substitute(c.lowerWrap(t.Sort, t.Args[0]), map[*term.Term]*term.Term{t.Args[0]: g.weaken(t.Args[0])}, term.Rebuild)
		}
		return nil
	}, term.Rebuild)
	return g
}

// Assert adds a hypothesis.
func (g *Grounder) Assert(fact *term.Term) { g.add(fact, 0) }

// Mention prepares for a formula that the caller will assert itself, and
// returns its quantifier-free form. Call [Grounder.Saturate] afterwards.
func (g *Grounder) Mention(formula *term.Term) *term.Term {
	g.visit(formula, positive, 0)
	return g.weaken(formula)
}

// Saturate returns the hypotheses, and their consequences, that no earlier call has returned.
// They still hold quantifiers: pass each to [Grounder.Weaken] to be rid of them.
func (g *Grounder) Saturate() []*term.Term {
	g.instances = 0
	for level := 1; level <= g.level; level++ {
		for before := -1; before != len(g.facts) && !g.stopped(); {
			before = len(g.facts)
			g.unfoldDefinitions(level)
			for i := 0; i < len(g.quantifiers) && g.cx.set.Has(Instantiate) && !g.stopped(); i++ {
				g.instantiate(g.quantifiers[i], level)
			}
		}
		for _, q := range g.quantifiers {
			q.dirty = true
		}
	}
	return g.drain()
}

func (g *Grounder) stopped() bool { return g.stop != nil && g.stop() }

func (g *Grounder) drain() []*term.Term {
	facts := g.facts
	if g.facts = nil; g.relatesProducts {
		facts = append(facts, g.products.lemmas()...)
	}
	return facts
}

// Weaken replaces each quantified subformula by its propositional symbol.
func (g *Grounder) Weaken(formula *term.Term) *term.Term { return g.weaken(formula) }

func (g *Grounder) add(fact *term.Term, generation int) {
	if fact != term.True && !g.known[fact] {
		g.known[fact] = true
		g.facts, g.roots = append(g.facts, fact), append(g.roots, fact)
		g.visit(fact, positive, generation)
	}
}

// derive adds a valid fact: that consequence holds if premise does, or if that is
// no bool, outright. The premise is not visited, since this says nothing of
// whether it may have to be false.
func (g *Grounder) derive(premise, consequence *term.Term, generation int) {
	fact := consequence
	if g.known[premise] || premise == term.True {
		g.add(fact, generation)
		return
	} else if premise.Sort == term.Bool {
		fact = term.Or(term.Not(premise), consequence)
	}
	g.follow(fact, consequence, generation, premise)
}

// deriveAbout adds a valid fact that matters only where the term t does.
func (g *Grounder) deriveAbout(t, fact *term.Term, generation int) {
	if t.Sort == term.Bool {
		g.follow(fact, fact, generation, t, term.Not(t))
	} else {
		g.follow(fact, fact, generation, t)
	}
}

func (g *Grounder) follow(fact, consequence *term.Term, generation int, premises ...*term.Term) {
	if fact == term.True || g.known[fact] || !g.first(fact, nil, "fact") {
		return
	}
	g.facts = append(g.facts, fact)
	for _, premise := range premises {
		if g.consequences[premise] == nil {
			g.premises = append(g.premises, premise)
		}
		g.consequences[premise] = append(g.consequences[premise], consequence)
	}
	g.visit(consequence, positive, generation)
}

func (g *Grounder) visit(t *term.Term, p polarity, generation int) {
	if len(t.Args) == 0 && t.Op != term.OpApply || t.Sort.Kind == term.KindMap {
		return
	}
	if t.Sort != term.Bool {
		p = either
	}
	before := g.visited[t]
	if p &^= before; p == 0 {
		return
	}
	if g.visited[t] = before | p; before == 0 && isOpaque(t) {
		g.opaque, g.born[t] = append(g.opaque, t), generation
	}
	if t.Op == term.OpForall || t.Op == term.OpExists {
		g.visitQuantifier(t, p, generation)
		return
	}
	for i, arg := range t.Args {
		switch {
		case t.Op == term.OpNot || (t.Op == term.OpImplies && i == 0):
			g.visit(arg, p.flipped(), generation)
		case t.Op == term.OpAnd || t.Op == term.OpOr || t.Op == term.OpImplies || (t.Op == term.OpIte && i > 0):
			g.visit(arg, p, generation)
		default:
			g.visit(arg, either, generation)
		}
	}
	if t.Op == term.OpApply || isFold(t) {
		g.definitions = append(g.definitions, pendingDefinition{ground{t, generation}, p})
	}
	if before == 0 {
		g.meet(t, generation)
	}
}

// meet is called once on each ground term.
func (g *Grounder) meet(t *term.Term, generation int) {
	if h := headOf(t); h != (head{}) {
		g.grounds[h] = append(g.grounds[h], ground{t, generation})
		if t.Op == term.OpSelect {
			h = head{op: t.Op, sort: t.Args[0].Sort.Declared()}
			g.grounds[h] = append(g.grounds[h], ground{t, generation})
		}
	}
	if f := g.cx.theory.inductiveOf(t); f != nil && g.first(nil, nil, f.Name) {
		for _, formula := range f.Cases {
			g.addRule(term.True, formula, true)
		}
	}
	if g.relatesProducts {
		for _, fact := range g.products.meet(g.cx, t) {
			g.add(fact, generation)
		}
	}
}

func (g *Grounder) visitQuantifier(t *term.Term, p polarity, generation int) {
	if t.Op == term.OpExists {
		universal := term.Make(term.OpForall, term.Bind(t.Args[0].Sort.Keys, term.Not(t.Args[0].Args[0])))
		g.add(term.Eq(t, term.Not(universal)), generation)
		return
	}
	if p&positive != 0 {
		g.addQuantifier(t, t, generation)
	}
	if p&negative != 0 && generation <= g.level {
		witnesses := g.cx.Skolems(t.Args[0].Sort)
		g.Witnesses(generation+1, witnesses...)
		g.derive(term.Not(t), g.cx.Not(g.cx.Open(t.Args[0], witnesses...)), generation)
	}
}

// Witnesses names skolem constants, which are tried for a variable that no pattern binds.
func (g *Grounder) Witnesses(generation int, constants ...*term.Term) {
	g.witnesses = append(g.witnesses, constants...)
	for _, constant := range constants {
		g.generations[constant] = generation
	}
}

// instantiate matches q against the ground terms that are new to it, and adds the instances up to a generation.
func (g *Grounder) instantiate(q *quantifier, level int) {
	if q.isMinor || q.isLemma && !q.isAxiom && level == 1 {
		return
	}
	for i, pattern := range q.patterns {
		candidates := g.grounds[headOf(pattern)]
		for _, candidate := range candidates[q.seen[i]:] {
			for _, m := range g.matches(q, pattern, candidate.term) {
				g.keep(q, m, candidate.generation)
			}
		}
		q.seen[i] = len(candidates)
	}
	if q.dirty {
		q.dirty = false
		budget := 8 * instancesPerLevel
		g.combine(q, make([]*term.Term, len(q.vars)), q.generation, level, &budget)
	}
}

func (g *Grounder) keep(q *quantifier, m match, generation int) {
	if q.isLemma && !q.isAxiom && (m.penalty > 0 || generation > 1) {
		return
	}
	// A rule that steps from literal to literal computes, so it may go on for longer.
	if q.isAxiom && len(q.instances) < maxEvaluated/2 && !slices.ContainsFunc(m.values, func(v *term.Term) bool { return v == nil || !v.IsNumber() }) {
		g.addInstance(q, m.values, generation)
		return
	}
	for _, value := range m.values {
		if value == nil {
			continue
		}
		own := generation + 1 + m.penalty
		if earlier, ok := g.generations[value]; ok && earlier+m.penalty < own {
			own = earlier + m.penalty
		} else if !ok || own < earlier {
			g.generations[value] = own
		}
		m.cost = max(m.cost, own, 1)
	}
	if m.cost == 0 || m.cost > g.level {
		return
	}
	if i := slices.IndexFunc(q.matches, func(old match) bool { return slices.Equal(old.values, m.values) }); i < 0 {
		q.matches, q.dirty = append(q.matches, m), true
	} else if m.cost < q.matches[i].cost {
		q.matches[i].cost, q.dirty = m.cost, true
	}
}

// combine extends values to all the variables with matches that agree, and adds each instance.
func (g *Grounder) combine(q *quantifier, values []*term.Term, cost, level int, budget *int) {
	if *budget--; *budget < 0 || g.instances >= g.maxInstances || q.isLemma && !q.isAxiom && len(q.instances) >= instancesPerLemma {
		return
	}
	if !slices.Contains(values, nil) {
		g.addInstance(q, values, cost)
		return
	}
	for i, value := range values {
		if value != nil || !slices.ContainsFunc(q.matches, func(m match) bool { return m.values[i] != nil }) {
			continue
		}
		for _, m := range q.matches {
			if merged := agree(values, m.values); m.values[i] != nil && m.cost <= level && merged != nil {
				g.combine(q, merged, max(cost, m.cost), level, budget)
			}
		}
		return
	}
	// A guess is worth making only if the patterns cannot bind the variable at all.
	i := slices.Index(values, nil)
	if level > 1 || !slices.ContainsFunc(q.patterns, func(t *term.Term) bool { return slices.Contains(q.unknownsIn(t), i) }) {
		for _, guess := range g.guesses(q, values, i) {
			guessed := slices.Clone(values)
			guessed[i] = guess
			g.combine(q, guessed, max(cost, level), level, budget)
		}
	}
}

// agree returns the union of two bindings, or nil if they conflict.
func agree(a, b []*term.Term) []*term.Term {
	for i := range a {
		if a[i] != nil && b[i] != nil && a[i] != b[i] {
			return nil
		}
	}
	union := slices.Clone(a)
	for i, value := range b {
		if value != nil {
			union[i] = value
		}
	}
	return union
}

func (g *Grounder) addInstance(q *quantifier, values []*term.Term, generation int) {
	var key []byte
	for _, value := range values {
		key = binary.LittleEndian.AppendUint64(key, value.Hash())
	}
	if q.done[string(key)] {
		return
	}
	q.done[string(key)], q.instances = true, append(q.instances, values)
	instance := g.substitute(q, q.body, values)
	for _, m := range values {
		if m.Sort.Kind == term.KindMap {
			if g.inRange[m] == nil {
				g.inRange[m] = g.cx.keepsItsRange(m)
			}
			instance = g.cx.Implies(g.inRange[m], instance)
		}
	}
	if g.instances++; q.isLemma {
		g.useLemma(q.guard, instance, generation)
	} else {
		g.derive(q.guard, instance, generation)
	}
}

// keepsItsRange says that what was stored in m fits its sort. That holds on
// the paths that made the stores, and a lemma about all maps needs it outright.
func (c *Context) keepsItsRange(m *term.Term) *term.Term {
	var fits []*term.Term
	term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpStore {
			fits = append(fits, term.InRange(t.Sort.Elem, valueOf(t)))
		} else if t.Op == term.OpPatch && t.Args[2].Sort.Declared() != t.Sort {
			keys := c.Skolems(t.Sort)
			fits = append(fits, term.Forall(keys, term.Implies(term.Select(t.Args[1], keys...), term.InRange(t.Sort.Elem, term.Select(t.Args[2], keys...)))))
		}
		return t.Sort.Kind == term.KindMap && t.Op != term.OpLambda
	})(m)
	return c.Simplify(term.And(fits...))
}
