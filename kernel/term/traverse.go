package term

import "slices"

// MapArgs rebuilds t from the images of its operands. It returns t if none changes.
func MapArgs(t *Term, image func(*Term) *Term, mk Maker) *Term {
	var args []*Term
	for i, arg := range t.Args {
		mapped := image(arg)
		if mapped != arg && args == nil {
			args = slices.Clone(t.Args)
		}
		if args != nil {
			args[i] = mapped
		}
	}
	if args == nil {
		return t
	}
	return mk(t, args)
}

// Replacer returns a memoised function that rewrites a term from the top. Where
// replace returns a term, that stands for the subterm; where it returns nil, the
// operands are rewritten. Replacements must be closed.
func Replacer(replace func(*Term) *Term, mk Maker) func(*Term) *Term {
	memo := map[*Term]*Term{}
	var visit func(*Term) *Term
	visit = func(t *Term) *Term {
		if done, ok := memo[t]; ok {
			return done
		}
		result := replace(t)
		if result == nil {
			result = MapArgs(t, visit, mk)
		}
		memo[t] = result
		return result
	}
	return visit
}

// Substitute replaces the keys of with by their closed images, all at once.
func Substitute(t *Term, with map[*Term]*Term, mk Maker) *Term {
	return Replacer(func(u *Term) *Term { return with[u] }, mk)(t)
}

// Walker returns a function that calls enter once on each subterm, parents first,
// and on none that an earlier call has seen. It goes below those for which enter is true.
func Walker(enter func(*Term) bool) func(*Term) {
	seen := map[*Term]struct{}{}
	var visit func(*Term)
	visit = func(t *Term) {
		if _, ok := seen[t]; ok {
			return
		}
		seen[t] = struct{}{}
		if enter(t) {
			for _, arg := range t.Args {
				visit(arg)
			}
		}
	}
	return visit
}

// Collect returns the distinct subterms of ts that have the operator op, in order of first use.
func Collect(op Op, ts ...*Term) []*Term {
	var found []*Term
	walk := Walker(func(t *Term) bool {
		if t.Op == op {
			found = append(found, t)
		}
		return t.Has(op)
	})
	for _, t := range ts {
		walk(t)
	}
	return found
}

// Contains reports whether part occurs in t.
func Contains(t, part *Term) bool {
	found := false
	Walker(func(u *Term) bool {
		found = found || u == part
		return !found && u.ops&part.ops == part.ops
	})(t)
	return found
}

// Conjuncts returns the operands of nested conjunctions.
func Conjuncts(t *Term) []*Term {
	var parts []*Term
	Walker(func(u *Term) bool {
		if u.Op != OpAnd && u != True {
			parts = append(parts, u)
		}
		return u.Op == OpAnd
	})(t)
	return parts
}

// underBinders rewrites t, telling replace how many variables are bound above each subterm.
func underBinders(t *Term, replace func(t *Term, depth int) *Term, mk Maker) *Term {
	type place struct {
		t     *Term
		depth int
	}
	memo := map[place]*Term{}
	var visit func(t *Term, depth int) *Term
	visit = func(t *Term, depth int) *Term {
		if result := replace(t, depth); result != nil {
			return result
		}
		if done, ok := memo[place{t, depth}]; ok {
			return done
		}
		inner := depth
		if t.Op == OpLambda {
			inner += len(t.Sort.Keys)
		}
		result := MapArgs(t, func(arg *Term) *Term { return visit(arg, inner) }, mk)
		memo[place{t, depth}] = result
		return result
	}
	return visit(t, 0)
}

func abstract(body *Term, vars []*Term, mk Maker) *Term {
	var leaves uint64
	for _, v := range vars {
		leaves |= 1 << v.Op
	}
	return underBinders(Shift(body, len(vars), mk), func(t *Term, depth int) *Term {
		if t.ops&leaves == 0 {
			return t
		}
		if i := slices.Index(vars, t); i >= 0 {
			return Bound(depth+len(vars)-1-i, t.Sort)
		}
		return nil
	}, mk)
}

// Shift adds by to each de Bruijn index that t leaves unbound.
func Shift(t *Term, by int, mk Maker) *Term {
	if t.loose == 0 || by == 0 {
		return t
	}
	return underBinders(t, func(u *Term, depth int) *Term {
		if u.Loose() <= depth {
			return u
		}
		if u.Op == OpBound {
			return Bound(u.Index()+by, u.Sort)
		}
		return nil
	}, mk)
}

// Open returns the body of a lambda with values in place of its keys.
func Open(lambda *Term, values []*Term, mk Maker) *Term {
	return underBinders(lambda.Args[0], func(t *Term, depth int) *Term {
		switch {
		case t.Loose() <= depth:
			return t
		case t.Op != OpBound:
			return nil
		case t.Index()-depth < len(values):
			return Shift(values[len(values)-1-(t.Index()-depth)], depth, mk)
		}
		return Bound(t.Index()-len(values), t.Sort)
	}, mk)
}
