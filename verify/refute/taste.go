package refute

import (
	"math"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// wish asks for pleasant values for a scalar input, or for the cells of one map in one block.
// The solver gets all wishes at once, and those in its unsat core step down to a weaker one.
type wish struct {
	leaves []*term.Term
	number int  // of its first leaf, among those of its kind
	size   bool // it decides how long a loop runs
	final  bool // it is dropped rather than weakened
	level  int
	cond   *term.Term // at that level; nil once nothing is asked
}

// The limits on queries for one candidate.
const (
	maxConcessions = 40
	maxRepairs     = 24
	maxPolished    = 8
)

// usualLevel is the level of small values that a front end's wish is worth.
const usualLevel = 3

// firstBlock is above the constant blocks of globals, so that an input is not one of those by chance.
const firstBlock = 1 << 20

// candidate returns a model with values as pleasant as a few queries can get them.
func (q *query) candidate() (*candidate, solver.Status, error) {
	wishes := q.wishes()
	polished := false
	for concessions, repairs := 0, 0; repairs < maxRepairs; {
		var conds []*term.Term
		for _, w := range wishes {
			conds = append(conds, w.cond)
		}
		result, err := q.charge(q.session.Check(conds...))
		switch {
		case err != nil || (result.Status != solver.Sat && len(wishes) == 0):
			return nil, result.Status, err
		case result.Status == solver.Unknown && q.isSpent():
			return nil, solver.Unknown, nil
		case result.Status == solver.Sat:
			found, err := q.read()
			if found == nil {
				return nil, solver.Unknown, err
			}
			if q.repair(found) {
				repairs++
				continue
			}
			more := q.polish(wishes, found)
			if polished || len(more) == 0 || concessions+len(more) >= maxConcessions {
				return found, solver.Sat, nil
			}
			wishes, polished = append(wishes, more...), true
		case result.Status == solver.Unknown || concessions == maxConcessions:
			wishes = nil
		default:
			core, err := q.session.Core()
			if err != nil || len(core) == 0 {
				return nil, solver.Unsat, err
			}
			// Small values make a formula easier, so the wishes go first. But there may be no model at all.
			if concessions == q.patience() {
				if plain, err := q.charge(q.session.Check()); err != nil || plain.Status == solver.Unsat {
					return nil, plain.Status, err
				}
			}
			wishes = q.concede(wishes, core)
			concessions++
		}
	}
	return nil, solver.Unknown, nil
}

// patience is how many concessions come before the check with no wishes.
func (q *query) patience() int {
	if q.nonlinear {
		return 3
	}
	return 0
}

func (q *query) wishes() []*wish {
	if q.sample != nil {
		return nil
	}
	type group struct{ symbol, block *term.Term }
	var wishes []*wish
	groups := map[group]*wish{}
	for _, leaf := range q.inputs() {
		key := group{symbol: symbolOf(leaf)}
		if leaf.Op == term.OpSelect {
			key.block = leaf.Args[1]
		}
		if groups[key] == nil {
			groups[key] = &wish{}
			wishes = append(wishes, groups[key])
		}
		groups[key].leaves = append(groups[key].leaves, leaf)
	}
	// A presenter reads parameters that the formula does not, and two of those must not alias by chance.
	for _, param := range q.proc.Params {
		if key := (group{symbol: interp.Input(param)}); groups[key] == nil && param.Sort.IsRef {
			q.collect(key.symbol)
			wishes = append(wishes, &wish{leaves: []*term.Term{key.symbol}})
		}
	}
	for _, measure := range q.measures {
		wishes = append(wishes, &wish{leaves: []*term.Term{measure}})
	}
	counts, sizes := map[[2]bool]int{}, sizesOf(q.run)
	for _, w := range wishes {
		w.size = slices.Contains(sizes, w.leaves[0]) && len(w.leaves) == 1
		kind := [2]bool{w.leaves[0].Sort.IsRef, w.leaves[0].Op == term.OpSelect}
		if w.number = counts[kind]; w.leaves[0].Sort.IsRef || w.leaves[0].Sort == term.Real {
			counts[kind] += len(w.leaves)
		}
	}
	return slices.Concat(q.restate(wishes), q.usual(), q.visibleWrite())
}

// usual returns the front end's wishes about the inputs that the formula reads. They outweigh small values.
func (q *query) usual() (wishes []*wish) {
	for _, formula := range q.proc.Usual {
		cond := q.run.Entry.Term(formula)
		if cond != nil && !cond.IsLiteral() && slices.ContainsFunc(term.Collect(term.OpSelect, cond), func(t *term.Term) bool { return slices.Contains(q.leaves, t) }) {
			wishes = append(wishes, &wish{cond: cond, final: true, level: usualLevel})
		}
	}
	return wishes
}

// visibleWrite wishes that a write outside a frame, if that is the failure, changes the cell.
func (q *query) visibleWrite() []*wish {
	var parts []*term.Term
	for _, failure := range q.run.Failures {
		if failure.Changes != nil && !failure.When.Has(term.OpForall, term.OpExists, term.OpApply) {
			parts = append(parts, term.Implies(failure.When, failure.Changes))
		}
	}
	cond := term.And(parts...)
	if cond.IsLiteral() {
		return nil
	}
	q.collect(cond)
	return []*wish{{cond: cond, final: true}}
}

// restate gives each wish the strongest level from its own on that is not plainly impossible, and drops those with none.
func (q *query) restate(wishes []*wish) []*wish {
	for _, w := range wishes {
		for ; w.cond == nil; w.level++ {
			var parts []*term.Term
			for i, leaf := range w.leaves {
				if part := pleasant(leaf, w.number+i, w.level); part != nil {
					parts = append(parts, part)
				}
			}
			if len(parts) == 0 {
				break
			}
			if cond := term.And(parts...); q.informed.Simplify(cond) != term.False {
				w.cond = cond
				break
			}
		}
	}
	return slices.DeleteFunc(wishes, func(w *wish) bool { return w.cond == nil })
}

// concede weakens those of the wishes in a core that matter least.
func (q *query) concede(wishes []*wish, core []*term.Term) []*wish {
	least := math.MaxInt
	for _, w := range wishes {
		if slices.Contains(core, w.cond) {
			least = min(least, w.weight())
		}
	}
	for i, w := range slices.Backward(wishes) {
		if slices.Contains(core, w.cond) && w.weight() == least {
			if w.final {
				return slices.Delete(wishes, i, i+1)
			}
			w.level, w.cond = w.level+1, nil
		}
	}
	return q.restate(wishes)
}

// polish asks again for small values of the integers that got large along with others.
func (q *query) polish(wishes []*wish, found *candidate) (more []*wish) {
	for _, leaf := range q.inputs() {
		if leaf.Sort.Kind != term.KindInt || leaf.Sort.IsRef || pleasantInt(found.model[leaf], 1) == term.True || len(more) == maxPolished {
			continue
		}
		modest := slices.ContainsFunc(wishes, func(w *wish) bool { return w.level < 3 && slices.Contains(w.leaves, leaf) })
		if cond := pleasantInt(leaf, 1); !modest && q.informed.Simplify(cond) != term.False {
			more = append(more, &wish{leaves: []*term.Term{leaf}, cond: cond, final: true})
		}
	}
	return more
}

// weight says how much a reader loses if a wish steps down.
func (w *wish) weight() int {
	if w.final {
		return 2*w.level - 3
	}
	switch leaf := w.leaves[0]; {
	case leaf == interp.Input(kernel.Ranks):
		return 2*w.level + 15
	case w.size:
		return 2*w.level + 11
	case leaf.Sort == term.Bool:
		return 21
	case leaf.Sort.IsRef:
		return 6*w.level + 5
	case leaf.Sort.Kind == term.KindInt:
		return 2 * w.level
	}
	return 2*w.level - 1
}

// The ranges of integers, from the most pleasant.
var intLevels = [][2]int64{{0, 1}, {0, 4}, {-2, 16}, {-130, 260}, {-1 << 16, 1 << 16}}

// pleasant returns a condition on the number-th leaf of its kind, which gets weaker with the level and then nil.
func pleasant(leaf *term.Term, number, level int) *term.Term {
	switch {
	case leaf.Sort.IsRef:
		return pleasantBlock(leaf, number, level)
	case leaf.Sort.Kind == term.KindInt:
		return pleasantInt(leaf, level)
	case leaf.Sort == term.Real:
		return pleasantReal(leaf, number, level)
	case leaf.Sort.Kind == term.KindFloat:
		return pleasantFloat(leaf, level)
	case leaf.Sort == term.Bool && level == 0 && interp.IsChosen(leaf):
		return term.Not(leaf)
	}
	return nil
}

func pleasantBlock(leaf *term.Term, number, level int) *term.Term {
	if leaf.Op == term.OpSelect {
		level++
	}
	switch level {
	case 0:
		return term.Eq(leaf, term.IntLit(firstBlock+int64(number)))
	case 1:
		return term.Or(term.Eq(leaf, term.Zero), term.Le(term.IntLit(firstBlock), leaf))
	}
	return nil
}

func pleasantInt(leaf *term.Term, level int) *term.Term {
	within := func(level int) *term.Term {
		return term.Between(term.IntLit(intLevels[level][0]), leaf, term.IntLit(intLevels[level][1]))
	}
	switch sort := leaf.Sort; {
	case level < len(intLevels):
		return within(level)
	case level == len(intLevels) && sort.Lo != nil && sort.Hi != nil:
		return term.Or(within(2), term.Eq(leaf, term.Number(sort, *sort.Lo)), term.Eq(leaf, term.Number(sort, *sort.Hi)))
	}
	return nil
}

func oneOf(leaf *term.Term, values ...*term.Term) *term.Term {
	options := make([]*term.Term, len(values))
	for i, value := range values {
		options[i] = term.Eq(leaf, value)
	}
	return term.Or(options...)
}

// pleasantReal starts from distinct values, with which a reader can tell the operands of a result apart.
func pleasantReal(leaf *term.Term, number, level int) *term.Term {
	fractions := func(lo, hi, denominator int64) *term.Term {
		var values []*term.Term
		for n := lo; n <= hi; n++ {
			values = append(values, term.Number(term.Real, term.N(n).Over(term.N(denominator))))
		}
		return oneOf(leaf, values...)
	}
	switch level {
	case 0:
		value := int64(number%9 + 1)
		if leaf.Op != term.OpSelect {
			value = []int64{3, 2, 5, 4}[number%4]
		}
		return fractions(value, value, 1)
	case 1:
		return fractions(1, 4, 1)
	case 2:
		return fractions(-3, 4, 1)
	case 3:
		return fractions(-10, 20, 2)
	}
	return nil
}

func pleasantFloat(leaf *term.Term, level int) *term.Term {
	among := func(xs ...float64) *term.Term {
		values := make([]*term.Term, len(xs))
		for i, x := range xs {
			values[i] = term.FloatLit(leaf.Sort, x)
		}
		return oneOf(leaf, values...)
	}
	switch level {
	case 0:
		return among(1, 2, 3)
	case 1:
		return among(0, 1, 2, 3, -1, -2, 0.5, 0.1, 1e-20, 1e20, 1e38, 1e308)
	case 2:
		return term.Not(term.Or(term.Make(term.OpIsNaN, leaf), term.Make(term.OpIsInf, leaf)))
	}
	return nil
}
