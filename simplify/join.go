package simplify

import (
	"math/bits"
	"slices"

	"vcgen/kernel/term"
)

// joinSteps bounds the matches that one quantifier tries against one model.
const joinSteps = 20000

// join finds the instances of a quantifier that a model may break. Its patterns
// match terms whose operands have the right values, however they are written.
type join struct {
	*Search
	q     *quantifier
	seen  map[uint64]bool // the bindings met, by value
	steps int
}

func (s *Search) join(q *quantifier) {
	j := &join{Search: s, q: q, seen: map[uint64]bool{}, steps: joinSteps}
	for _, values := range q.instances {
		j.seen[j.keyOf(values)] = true
	}
	j.extend(make([]*term.Term, len(q.vars)), q.generation)
}

func (j *join) keyOf(values []*term.Term) uint64 {
	key := uint64(1)
	j.model.actual.of(term.True, nil, nil)
	for _, t := range values {
		part := uint64(1 << 60)
		if t != nil {
			var known bool
			if part, known = j.model.actual.operandKey(t); !known {
				part = t.Hash()
			}
		}
		key = mixKey(key, part)
	}
	return key
}

func unboundIn(values []*term.Term) (unbound uint64) {
	for i, t := range values {
		if t == nil {
			unbound |= 1 << i
		}
	}
	return unbound
}

func (j *join) extend(values []*term.Term, generation int) {
	key := j.keyOf(values)
	if j.seen[key] {
		return
	}
	j.seen[key] = true
	unbound := unboundIn(values)
	if unbound == 0 {
		j.consider(values, generation)
		return
	}
	var matchable uint64
	loose := false
	for _, pattern := range j.q.triggers {
		if matchable |= j.q.open[pattern]; j.q.open[pattern]&unbound == 0 {
			continue
		}
		for _, e := range j.model.entries[headOf(pattern)] {
			if j.steps--; j.steps < 0 {
				return
			}
			if e.generation <= j.limit+offGoal {
				// One term that is near the goal brings the others nearer.
				combined := max(min(generation, e.generation), max(generation, e.generation)-offGoal)
				if bits.OnesCount64(unbound) == len(values) {
					combined = max(generation, e.generation)
				}
				j.unify(pattern, e, values, func(more []*term.Term) { j.extend(more, combined) })
				loose = loose || !j.q.isLemma && pattern.Op == term.OpApply
			}
		}
	}
	if loose {
		j.matchLoosely(values, generation)
	}
	j.guess(values, generation, unbound, matchable)
}

// matchLoosely binds variables to the arguments of applications, whatever their other arguments are.
func (j *join) matchLoosely(values []*term.Term, generation int) {
	for _, pattern := range j.q.triggers {
		for _, e := range j.model.entries[headOf(pattern)] {
			cost := max(generation, e.generation) + 1
			if j.postpone(cost); cost > j.limit || pattern.Op != term.OpApply {
				continue
			}
			more := slices.Clone(values)
			for i, operand := range pattern.Args {
				if at := j.q.position(operand); at >= 0 && more[at] == nil && operand.Sort.Kind != term.KindMap {
					more[at] = e.term.Args[i]
				}
			}
			j.extend(more, cost)
		}
	}
}

// guess tries likely values for a variable that no pattern has bound.
func (j *join) guess(values []*term.Term, generation int, unbound, matchable uint64) {
	count := bits.OnesCount64(unbound)
	switch {
	case count > 2, j.q.isLemma && count == len(values) && (len(j.q.triggers) > 0 || !j.q.isAxiom):
		return
	case unbound&^matchable != 0:
		unbound, generation = unbound&^matchable, generation+1
	case j.q.isLemma && count > 1:
		return
	case j.q.isLemma:
		generation++
	default:
		generation += 2
	}
	if j.postpone(generation); generation > j.limit {
		return
	}
	i := bits.TrailingZeros64(unbound)
	var guesses []*term.Term
	switch sort := j.q.vars[i].Sort; {
	case matchable&(1<<i) == 0:
		guesses = append(j.g.guesses(j.q, values, i), j.constants(sort)...)
	case j.q.isElement(i):
		guesses = j.elements(sort)
	case j.q.isLemma:
		guesses = j.indices()
	default:
		guesses = j.g.guesses(j.q, values, i)
	}
	for _, guess := range guesses {
		if guess.Sort.Base() == j.q.vars[i].Sort && !j.origins[guess] {
			guessed := slices.Clone(values)
			guessed[i] = guess
			j.extend(guessed, generation)
		}
	}
}

// unify calls found with each extension of values under which pattern equals e in the model.
func (j *join) unify(pattern *term.Term, e *entry, values []*term.Term, found func([]*term.Term)) {
	q, unbound := j.q, unboundIn(values)
	if len(pattern.Args) != len(e.operands) {
		return
	}
	for i, operand := range pattern.Args {
		if q.open[operand]&unbound == 0 && !j.agrees(operand, values, e, i) {
			return
		}
	}
	values = slices.Clone(values)
	var rest []int
	for i, operand := range pattern.Args {
		switch ground := e.term.Args[i]; {
		case q.open[operand]&unbound == 0:
		case operand.Op != term.OpSym || values[q.position(operand)] != nil:
			rest = append(rest, i)
		case operand.Sort.Kind != term.KindMap:
			values[q.position(operand)] = ground
		case operand.Sort == ground.Sort.Declared():
			values[q.position(operand)] = j.model.actual.mapOf(ground)
		default:
			return
		}
	}
	j.solveOperands(pattern, e, rest, values, found)
}

func (j *join) agrees(operand *term.Term, values []*term.Term, e *entry, i int) bool {
	actual := &j.model.actual
	actual.of(term.True, j.q.template, values)
	key, known := actual.operandKey(operand)
	if known {
		return key == e.operands[i]
	}
	if operand.Op == term.OpSym && j.q.open[operand] != 0 {
		return values[j.q.position(operand)] == e.term.Args[i]
	}
	// An operand that the model has no value for may still be equal.
	return operand.Sort.Kind != term.KindInt || operand == e.term.Args[i] || !j.q.isLemma
}

// solveOperands binds the variables in the compound operands of pattern, the easiest first.
func (j *join) solveOperands(pattern *term.Term, e *entry, rest []int, values []*term.Term, found func([]*term.Term)) {
	if len(rest) == 0 {
		found(values)
		return
	}
	unbound := unboundIn(values)
	count := func(i int) int { return bits.OnesCount64(j.q.open[pattern.Args[i]] & unbound) }
	i := slices.MinFunc(rest, func(a, b int) int { return count(a) - count(b) })
	operand, others := pattern.Args[i], slices.DeleteFunc(slices.Clone(rest), func(other int) bool { return other == i })
	switch {
	case count(i) == 0:
		if j.agrees(operand, values, e, i) {
			j.solveOperands(pattern, e, others, values, found)
		}
	case operand.Op == term.OpLambda && e.term.Args[i].Op == term.OpLambda:
		j.unifyLambdas(operand, e.term.Args[i], values, func(more []*term.Term) { j.solveOperands(pattern, e, others, more, found) })
	case operand.Sort.Kind == term.KindInt && (count(i) == 1 || count(i) == 2 && !j.q.isLemma && pattern.Op == term.OpSelect):
		for _, more := range j.solutions(operand, e.term.Args[i], values) {
			j.solveOperands(pattern, e, others, more, found)
		}
	}
}

// equation is an operand of a pattern, with some variables replaced, and the term that it should equal.
type equation struct {
	template        *template
	operand, ground *term.Term
	given           uint64
}

// solutions returns extensions of values that make operand equal ground.
func (j *join) solutions(operand, ground *term.Term, values []*term.Term) [][]*term.Term {
	q, own := j.q, make([]*term.Term, len(values))
	key := equation{template: q.template, operand: operand, ground: ground}
	for i, t := range values {
		if q.open[operand]&(1<<i) != 0 && t != nil {
			own[i], key.given = t, mixKey(key.given+uint64(i), t.Hash())
		}
	}
	matches, ok := j.solved[key]
	if !ok {
		partial := j.g.substitute(q, operand, own)
		if unknown := q.unknownsIn(partial); len(unknown) > 0 {
			matches = j.g.solve(q, match{values: own}, unknown, PolyOf(partial), PolyOf(ground))
		}
		j.solved[key] = matches
	}
	var extended [][]*term.Term
	for _, m := range matches {
		if more := agree(values, m.values); unboundIn(more)&q.open[operand] == 0 {
			got, want := j.model.actual.of(operand, q.template, more), j.model.valueOf(ground)
			if !got.known || !want.known || got.Cmp(want.Num) == 0 {
				extended = append(extended, more)
			}
		}
	}
	return extended
}

// unifyLambdas binds the variables of a fold's pattern by the first elements that read alike.
func (j *join) unifyLambdas(pattern, ground *term.Term, values []*term.Term, found func([]*term.Term)) {
	unbound := unboundIn(values)
	for _, read := range j.q.elementReads[pattern] {
		if j.q.open[read]&unbound == 0 {
			continue
		}
		term.Walker(func(t *term.Term) bool {
			if t.Op == read.Op && t.Name == read.Name && headOf(t) != (head{}) {
				j.unify(read, j.model.entryFor(t), values, func(more []*term.Term) { j.unifyLambdas(pattern, ground, more, found) })
			}
			return t.Op != term.OpLambda
		})(j.g.cx.Open(ground, term.Zero))
		return
	}
	if j.q.open[pattern]&unbound == 0 {
		found(values)
	}
}

// repeatsIndex reports whether two integer variables have one value, which mostly makes a lemma say nothing.
func repeatsIndex(values []*term.Term) bool {
	for i, t := range values {
		if t.Sort.Kind == term.KindInt && slices.Contains(values[:i], t) {
			return true
		}
	}
	return false
}

// consider offers an instance, unless the model already makes it true.
func (j *join) consider(values []*term.Term, generation int) {
	q, strict := j.q, &j.model.strict
	holds := strict.of(q.body, q.template, values)
	if holds.is(true) {
		return
	}
	cost := 0
	if slices.ContainsFunc(values, func(t *term.Term) bool { return len(t.Args) > 0 && t.Sort.Kind != term.KindMap && !j.tried[t] }) {
		cost = 1 // even if its value is old: new terms for old values can go on for ever
	}
	if !holds.known {
		if cost = max(cost, min(strict.missing, 1)); q.isLemma {
			cost = min(strict.missing, 2) + 1
		}
		if q.isMinor || q.isLemma && strict.missing > 0 && repeatsIndex(values) {
			cost += 3
		}
	}
	generation += cost
	j.offer(generation, holds.known, func() {
		for _, t := range values {
			j.tried[t] = true
		}
		j.g.addInstance(q, values, generation)
	})
}
