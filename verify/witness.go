package verify

import (
	"slices"

	"vcgen/kernel/term"
	"vcgen/simplify"
)

const (
	maxWitnessFacts = 200
	maxGuesses      = 300
)

// witness guesses values that make facts true, one unknown at a time. It spares
// a function that the simplifier has closed a solver, which would be started
// only to show that the precondition can be met.
type witness struct {
	cx      *simplify.Context
	values  map[*term.Term]*term.Term
	guesses int
}

// hasWitness reports whether a short search finds values under which the simplifier reduces the facts of scope to true.
func hasWitness(cx *simplify.Context, scope *simplify.Scope) bool {
	w := witness{cx: cx, values: map[*term.Term]*term.Term{}}
	return scope.Depth() <= maxWitnessFacts && w.search(scope.Facts())
}

func (w *witness) search(facts []*term.Term) bool {
	facts, possible := w.reduce(facts)
	if !possible || len(facts) == 0 {
		return possible
	}
	// Sizes come first, since an empty range settles a quantifier.
	next := max(0, slices.IndexFunc(facts, func(fact *term.Term) bool { return !fact.Has(term.OpForall, term.OpExists) }))
	unknown := firstUnknown(facts[next])
	if unknown == nil {
		return false
	}
	for _, value := range w.candidates(unknown) {
		if w.guesses++; w.guesses > maxGuesses {
			break
		}
		if w.values[unknown] = value; w.search(facts) {
			return true
		}
	}
	delete(w.values, unknown)
	return false
}

// reduce puts the values into facts, and returns those that are not settled. It leaves the context under them.
func (w *witness) reduce(facts []*term.Term) (rest []*term.Term, possible bool) {
	w.cx.Enter(simplify.Root())
	valued := func(t *term.Term) *term.Term { return w.values[t] }
	substitute := term.Replacer(valued, func(like *term.Term, args []*term.Term) *term.Term {
		made := w.cx.Make(like, args)
		return term.Replacer(valued, w.cx.Make)(made)
	})
	for _, fact := range facts {
		rest = append(rest, term.Conjuncts(substitute(fact))...)
	}
	for _, fact := range rest {
		if !w.cx.Assume(fact) {
			return nil, false
		}
	}
	return rest, true
}

// firstUnknown returns a scalar symbol of t, or a cell of a map symbol at literal keys, or nil.
func firstUnknown(t *term.Term) (unknown *term.Term) {
	term.Walker(func(u *term.Term) bool {
		isCell := u.Op == term.OpSelect && u.Args[0].Op == term.OpSym &&
			!slices.ContainsFunc(u.Args[1:], func(key *term.Term) bool { return !key.IsLiteral() })
		if unknown == nil && (isCell || u.Op == term.OpSym && u.Sort.Kind != term.KindMap) {
			unknown = u
		}
		return unknown == nil
	})(t)
	return unknown
}

// candidates returns values for an unknown, within its sort and the range that the facts leave it.
func (w *witness) candidates(unknown *term.Term) []*term.Term {
	switch unknown.Sort.Kind {
	case term.KindBool:
		return []*term.Term{term.True, term.False}
	case term.KindFloat:
		return []*term.Term{term.FloatLit(unknown.Sort, 0), term.FloatLit(unknown.Sort, 1)}
	}
	known := w.cx.Range(unknown)
	numbers := []term.Num{term.N(0), term.N(1)}
	if unknown.Sort.IsRef { // a block of its own meets most preconditions
		numbers = slices.Insert(numbers, 0, term.N(int64(1000+len(w.values))))
	}
	if known.HasLo {
		numbers = append(numbers, known.Lo)
	}
	if known.HasHi {
		numbers = append(numbers, known.Hi)
	}
	var values []*term.Term
	for _, n := range append(numbers, term.N(1024)) {
		value := term.Number(unknown.Sort, n)
		inRange := (!known.HasLo || known.Lo.Cmp(n) <= 0) && (!known.HasHi || n.Cmp(known.Hi) <= 0)
		if inRange && term.InRange(unknown.Sort, value) == term.True && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}
