package simplify

import (
	"cmp"
	"slices"

	"vcgen/kernel/term"
)

const (
	// stepsPerPass bounds the facts that are added before the model is read again.
	stepsPerPass = 48
	// unguidedInstances bounds those that are made before the first model. An easy goal needs few.
	unguidedInstances = 24
	// fewFacts are not worth a round of their own: the limit rises to find more.
	fewFacts = 4
	// offGoal is how much older a term is if only the hypotheses mention it.
	offGoal = 2
	// lateGeneration is when the facts that are seldom needed, and costly to state, are offered.
	lateGeneration = 4
	// passes is how often one model is used: new terms call for more instances before a solver has seen them.
	passes = 4
)

// Search adds, model by model, the instances and unfoldings that a query lacks.
//
// The caller asserts [Search.Facts] in a solver. While they are satisfiable, it
// passes the values of [Search.Wanted] to [Search.Refine], and asserts the new
// facts. A model prunes in three ways: only terms that make the facts true are
// matched, they match by value rather than by form, and an instance that is true
// already is left out. Every fact is valid, so the model only steers.
type Search struct {
	g     *Grounder
	ready []*term.Term
	// limit is the highest generation that may be added now, and deepest the highest ever.
	limit, deepest int
	rounds         int

	wanted  []*term.Term
	collect func(*term.Term)
	solved  map[equation][]match
	origins map[*term.Term]bool // the blocks and byte offsets of arrays, which are no indices
	tried   map[*term.Term]bool // the terms that variables have been bound to

	model  *model
	offers []offer
	next   int // the lowest generation that was over the limit
}

// offer is a fact that may be added. An urgent one is false in the model.
type offer struct {
	generation int
	urgent     bool
	add        func()
}

// NewSearch starts from the query for effort, which must not be quantified, and
// may go on to a generation. It returns nil if the rules alone prove the claim.
// The search takes over the context.
func (c *Context) NewSearch(scope *Scope, claim *term.Term, effort Effort, deepest int) *Search {
	g := c.ground(scope, claim, effort)
	if g == nil {
		return nil
	}
	g.maxInstances = unguidedInstances
	s := &Search{g: g, ready: g.Saturate(), limit: 1, deepest: deepest, solved: map[equation][]match{}, tried: map[*term.Term]bool{}, origins: map[*term.Term]bool{}}
	if g.known[term.False] {
		return nil
	}
	g.guided, g.level = true, deepest
	g.favourGoal()
	for t := range g.generations {
		s.tried[t] = true
	}
	s.collect = term.Walker(func(t *term.Term) bool {
		if t.Op == term.OpSym && t.Sort.Kind != term.KindMap {
			s.wanted = append(s.wanted, t)
		}
		if t.Op == term.OpSelect && len(t.Args) == 3 && t.Args[2].Sort.Kind == term.KindInt {
			s.origins[t.Args[1]] = true
			for _, m := range PolyOf(t.Args[2]).Terms {
				if m.Atom.Op == term.OpDiv {
					s.origins[m.Atom.Args[0]] = true
				}
			}
		}
		return t.Has(term.OpSym)
	})
	return s
}

// favourGoal ages the terms that the denial of the claim does not lead to.
func (g *Grounder) favourGoal() {
	near := map[*term.Term]bool{}
	var walk func(*term.Term)
	walk = term.Walker(func(t *term.Term) bool {
		near[t] = true
		for _, consequence := range slices.Concat(g.consequences[t], g.consequences[negation(t)]) {
			walk(consequence)
		}
		return t.Sort.Kind != term.KindMap
	})
	for _, fact := range g.denial {
		walk(fact)
	}
	for _, t := range g.opaque {
		if !near[t] && len(near) > 0 {
			g.born[t] += offGoal
		}
	}
}

// negation returns nil for a term that is no formula.
func negation(t *term.Term) *term.Term {
	if t.Sort != term.Bool {
		return nil
	}
	return term.Not(t)
}

// Facts returns the quantifier-free facts that no earlier call has.
func (s *Search) Facts() []*term.Term {
	facts := slices.Concat(s.ready, s.g.drain())
	for i, fact := range facts {
		facts[i] = s.g.weaken(fact)
	}
	s.ready = nil
	return facts
}

// CanRefine reports whether there is anything to instantiate or unfold.
func (s *Search) CanRefine() bool {
	return len(s.g.quantifiers) > 0 || slices.ContainsFunc(s.g.opaque, s.g.recurs)
}

// Wanted returns the terms whose values [Search.Refine] needs.
func (s *Search) Wanted() []*term.Term {
	for _, t := range s.g.opaque {
		s.collect(t)
	}
	for _, root := range s.g.roots {
		s.collect(root)
	}
	for _, premise := range s.g.premises {
		for _, consequence := range s.g.consequences[premise] {
			s.collect(consequence)
		}
	}
	weakened := slices.Concat(s.wanted, s.g.opaque)
	for i, t := range weakened {
		weakened[i] = s.g.weaken(t)
	}
	return weakened
}

// Refine adds facts that a model may break. A value may be nil. It reports false if it finds none.
func (s *Search) Refine(values []*term.Term) bool {
	answers := make(map[*term.Term]value, len(values))
	for i, t := range slices.Concat(s.wanted, s.g.opaque) {
		if values[i] != nil {
			answers[t] = value{values[i].Num, true}
		}
	}
	s.model = newModel(s.g, answers)
	s.rounds++
	for pass, retried := 0, false; pass < passes; {
		before := len(s.g.facts)
		s.model.update()
		s.gather(pass == 0)
		slices.SortStableFunc(s.offers, func(a, b offer) int {
			return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(a.generation, b.generation))
		})
		for _, o := range s.offers {
			if len(s.g.facts)-before < stepsPerPass {
				o.add()
			}
		}
		s.g.unfoldDefinitions(s.deepest)
		switch {
		case before == 0 && len(s.g.facts) < fewFacts && s.rounds > 1 && s.next <= s.deepest && !retried:
			s.limit, retried = s.next, true
		case len(s.g.facts) > before:
			pass++
		case before > 0 || s.next > s.deepest:
			return len(s.g.facts) > 0
		default:
			s.limit = s.next
		}
	}
	return true
}

func (o offer) rank() int {
	if o.urgent {
		return 1
	}
	return 0
}

// gather collects the offers of the local quantifiers, and with all, of everything else too.
func (s *Search) gather(all bool) {
	s.offers, s.next = nil, s.deepest+1
	for _, q := range s.g.quantifiers {
		if s.g.stopped() {
			return
		}
		if q.isLemma && all || !q.isLemma && (s.g.known[q.guard] || s.model.holds[q.guard]) {
			s.join(q)
		}
	}
	for i, e := range s.model.recurs {
		if e.generation > s.limit {
			s.postpone(e.generation)
		} else if all {
			s.offerUnfoldings(e)
			for _, other := range s.model.recurs[:i] {
				s.offerPair(e, other)
			}
		}
	}
	if all && len(s.model.recurs) > 0 {
		s.offerMultiples()
	}
	for _, t := range s.g.opaque {
		if s.model.relevant[t] {
			s.postpone(s.g.born[t])
		}
	}
}

func (s *Search) postpone(generation int) {
	if generation > s.limit {
		s.next = min(s.next, generation)
	}
}

func (s *Search) offer(generation int, urgent bool, add func()) {
	if s.postpone(generation); generation <= s.limit || urgent && generation <= s.deepest {
		s.offers = append(s.offers, offer{generation, urgent, add})
	}
}

// offerFact offers a valid fact about a, or a and b, once.
func (s *Search) offerFact(a, b *term.Term, kind string, generation int, state func() *term.Term) {
	if !s.g.deduced[deduction{a, b, kind}] {
		s.offer(generation, false, func() {
			if s.g.first(a, b, kind) {
				s.g.deriveAbout(a, state(), generation)
			}
		})
	}
}

func (s *Search) offerUnfoldings(e *entry) {
	t, cx, next := e.term, s.g.cx, e.generation+1
	if t.Op == term.OpApply {
		s.offerFact(t, nil, "signs", max(next, lateGeneration), func() *term.Term { return cx.signsOf(t) })
	}
	if e.generation <= offGoal {
		s.offerFact(t, nil, "cases", lateGeneration, func() *term.Term { return cx.byCases(t) })
	}
	switch f := cx.theory.inductiveOf(t); {
	case t.Op == term.OpSum || t.Op == term.OpProduct:
		if !s.model.valueOf(cx.Lt(t.Args[1], t.Args[0])).is(true) {
			s.offerFact(t, nil, "last", next, func() *term.Term { return cx.peeled(t, true) })
			s.offerFact(t, nil, "first", next+1, func() *term.Term { return cx.peeled(t, false) })
			if t.Op == term.OpSum {
				s.offerFact(t, nil, "sign", next, func() *term.Term { return cx.signOfSum(t) })
			}
		}
	case f != nil:
		if e.value.is(true) {
			s.offerFact(t, nil, "inversion", next, func() *term.Term { return cx.Implies(t, cx.inversion(f, t)) })
		}
	case t.Op == term.OpApply && !s.g.deduced[deduction{t, nil, "definition"}]:
		body := cx.Unfold(t)
		if body == nil {
			return
		}
		if holds := s.model.strict.of(term.Eq(t, body), nil, nil); !holds.is(true) {
			s.offer(next, holds.known, func() {
				s.g.first(t, nil, "definition")
				s.g.deriveAbout(t, term.Eq(t, body), next+min(e.generation, 1))
			})
		}
	}
}

// offerPair relates two folds or applications that the model tells apart for no visible reason.
func (s *Search) offerPair(a, b *entry) {
	cx, next := s.g.cx, max(a.generation, b.generation)+1
	if headOf(a.term) != headOf(b.term) || !a.value.known || !b.value.known {
		return
	}
	alike := true
	if isFold(a.term) {
		length := func(t *term.Term) *term.Term { return term.Sub(t.Args[1], t.Args[0]) }
		if alike = s.model.valueOf(term.Eq(length(a.term), length(b.term))).is(true); !alike && a.term.Op <= term.OpProduct {
			s.offerCuts(a.term, b.term, next+1)
			s.offerCuts(b.term, a.term, next+1)
		}
	} else {
		for i, arg := range a.term.Args {
			alike = alike && (arg.Sort.Kind == term.KindMap || a.operands[i] == b.operands[i])
		}
	}
	if alike && !s.g.deduced[deduction{b.term, a.term, "points"}] {
		s.offerFact(a.term, b.term, "points", max(next, lateGeneration), func() *term.Term { return cx.pointwise(a.term, b.term) })
	}
	if alike && a.value.Cmp(b.value.Num) != 0 && !s.g.deduced[deduction{b.term, a.term, "pair"}] {
		s.offerFact(a.term, b.term, "pair", next, func() *term.Term { return cx.pairFact(a.term, b.term) })
	}
}

// offerCuts splits the range of a fold where that of another starts or ends inside it.
func (s *Search) offerCuts(t, other *term.Term, generation int) {
	cx := s.g.cx
	for _, middle := range []*term.Term{cx.Sub(other.Args[0], term.One), other.Args[1]} {
		if s.model.valueOf(term.And(term.Le(t.Args[0], middle), term.Lt(middle, t.Args[1]))).is(true) {
			s.offerFact(t, middle, "cut", generation, func() *term.Term { return cx.cut(t, middle) })
		}
	}
}

// constants returns the latest few symbols of a sort that matter in the model.
func (s *Search) constants(sort *term.Sort) []*term.Term {
	var found []*term.Term
	for _, t := range slices.Backward(s.wanted) {
		if t.Sort.Base() == sort && !t.Sort.IsRef && s.model.relevant[t] && len(found) < 2*maxGuesses {
			found = append(found, t)
		}
	}
	if sort.IsNumeric() {
		found = append(found, term.Default(sort))
	}
	return found
}

// maxGuesses bounds the cells or indices that are tried for one variable.
const maxGuesses = 4

// elements returns the latest few cells of a sort that the goal itself reads.
func (s *Search) elements(sort *term.Sort) []*term.Term {
	var found []*term.Term
	for _, t := range slices.Backward(s.g.opaque) {
		if t.Op == term.OpSelect && t.Sort.Base() == sort && s.g.born[t] == 0 && s.model.relevant[t] && len(found) < maxGuesses {
			found = append(found, t)
		}
	}
	return found
}

// indices returns the witnesses at which those cells are read.
func (s *Search) indices() []*term.Term {
	var found []*term.Term
	for _, cell := range s.elements(term.Int) {
		for _, m := range PolyOf(cell.Args[len(cell.Args)-1]).Terms {
			if slices.Contains(s.g.witnesses, m.Atom) && !slices.Contains(found, m.Atom) {
				found = append(found, m.Atom)
			}
		}
	}
	return found
}
