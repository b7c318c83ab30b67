package ranks

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/petsc/formula"
)

// whole is a fold or a quantifier over the rows of an object.
type whole struct {
	formula.Occurrence
	// row is bound in the term, or in a sum directly inside it, and rows says who owns it.
	row  *term.Term
	rows Rows
}

// rule says that then holds if given holds on every rank.
type rule struct{ given, then *term.Term }

// gather adds, at each place where the ranks meet, the rules that lead to what the postcondition speaks of.
func (a *analysis) gather() {
	proc := a.root.Proc
	var wanted []whole
	for _, clause := range proc.Contract.Ensures {
		if len(a.meetings) > 0 {
			wanted = append(wanted, a.wholes(a.inBody(clause.Cond))...)
		}
	}
	kernel.Walk(proc.Body, func(stmt kernel.Stmt) {
		call, _ := stmt.(*kernel.Call)
		m := a.meetings[call]
		if m == nil || m.after == nil {
			return
		}
		added := a.edits.at(call)
		if m.operands > 0 && len(m.after.stale) == 0 {
			a.reduce(&added.after, call.Pos, m, wanted)
		}
		for _, w := range wanted {
			if m.operands == 0 && m.before.written {
				a.compare(&added.before, call, m.before, w)
			}
		}
	})
}

// reduce adds the rules for each pairing of a whole with an operand. A rule that fails costs a query,
// so where both come as real and imaginary parts, only like parts are paired.
func (a *analysis) reduce(list *[]kernel.Stmt, at kernel.Pos, m *meeting, wanted []whole) {
	inParts := len(m.sent) == 2 && len(wanted)%2 == 0
	for i, w := range wanted {
		for j, pairing := range reductions(w, m) {
			if inParts && i%2 != j%2 {
				continue
			}
			rules := pairing.rules(a.constants())
			for k, each := range rules {
				rules[k] = rule{w.Close(each.given), w.Close(each.then)}
			}
			a.add(list, at, m.after, rules, w)
		}
	}
}

// add states rules, if all that they are about is uniform.
func (a *analysis) add(list *[]kernel.Stmt, at kernel.Pos, s *state, rules []rule, about ...whole) {
	r := reading{a, s, a.entry}
	agreed := term.True
	for _, w := range about {
		closed := w.Close(term.Eq(w.Term, w.Term))
		if !r.isUniform(closed) {
			return
		}
		agreed = term.And(agreed, r.agreement(closed))
	}
	for _, each := range rules {
		stmt := &kernel.Assume{Pos: at, Given: term.And(agreed, each.given), Cond: each.then}
		if !slices.ContainsFunc(*list, func(other kernel.Stmt) bool { known, ok := other.(*kernel.Assume); return ok && *known == *stmt }) {
			*list = append(*list, stmt)
		}
	}
}

// wholes returns the folds and quantifiers in t that range over rows.
func (a *analysis) wholes(t *term.Term) []whole {
	var found []whole
	formula.Visit(t, func(o formula.Occurrence) bool {
		quantifies := o.Term.Op == term.OpForall || o.Term.Op == term.OpExists
		if !quantifies && !formula.IsFold(o.Term) {
			return o.Term.Has(term.OpLambda)
		}
		if !formula.Uses(o.Term, o.Vars...) {
			o.Vars, o.Range = nil, term.True
		}
		w, ok := a.overRows(o)
		if ok {
			found = append(found, w)
			found = append(found, extremes(w)...)
		}
		return !ok || quantifies
	})
	return found
}

func lambdaOf(t *term.Term) *term.Term { return t.Args[len(t.Args)-1] }

// overRows finds the variable of a fold or quantifier by which it reads the rows of an object.
func (a *analysis) overRows(o formula.Occurrence) (whole, bool) {
	vars, body := formula.Open(lambdaOf(o.Term))
	for _, read := range term.Collect(term.OpSelect, body) {
		image, label, keys := formula.Read(read)
		if a.Images[image] != nil && slices.Contains(vars, keys[1]) && keys[0].IsClosed() && !formula.Uses(keys[0], vars...) {
			return whole{o, keys[1], a.Images[image](keys[0]).at(label)}, true
		}
	}
	if swapped := interchange(o.Term); swapped != nil && o.Term.Op == term.OpSum {
		inner, innerBody := formula.Open(lambdaOf(swapped))
		for _, read := range term.Collect(term.OpSelect, innerBody) {
			image, label, keys := formula.Read(read)
			if a.Images[image] != nil && keys[1] == inner[0] && keys[0].IsClosed() && !formula.Uses(keys[0], inner...) {
				return whole{o, nil, a.Images[image](keys[0]).at(label)}, true
			}
		}
	}
	return whole{}, false
}

// interchange swaps a fold with one of its kind that is its whole body, if the bounds allow that. Otherwise it returns nil.
func interchange(t *term.Term) *term.Term {
	if !formula.IsFold(t) {
		return nil
	}
	outer, fold := formula.Open(t.Args[2])
	if fold.Op != t.Op || formula.Uses(fold.Args[0], outer...) || formula.Uses(fold.Args[1], outer...) {
		return nil
	}
	inner, body := formula.Open(fold.Args[2])
	swapped := term.Make(t.Op, t.Args[0], t.Args[1], term.Lambda(outer, body))
	return term.Make(t.Op, fold.Args[0], fold.Args[1], term.Lambda(inner, swapped))
}

// extremes returns the maximum or minimum that a claim such as "each entry is at most m" speaks of.
func extremes(w whole) []whole {
	if w.Term.Op != term.OpForall {
		return nil
	}
	vars, body := formula.Open(w.Term.Args[0])
	_, claim := formula.Guarded(body)
	if len(vars) != 1 || claim.Op != term.OpLe {
		return nil
	}
	var found []whole
	for side, op := range []term.Op{term.OpMaxOf, term.OpMinOf} {
		if !formula.Uses(claim.Args[1-side], vars...) {
			w.Term = term.Make(op, term.Zero, last(w.rows.Count), term.Lambda(vars, claim.Args[side]))
			w.row = formula.Fresh(w.Term.Args[2], term.Int)[0]
			found = append(found, w)
		}
	}
	return found
}

func last(count *term.Term) *term.Term { return term.Sub(count, term.One) }

// covers says that each index of a fold by rows has an owner.
func (w whole) covers(fold *term.Term) *term.Term {
	return term.And(w.rows.Divided, term.Le(term.Zero, fold.Args[0]), term.Lt(fold.Args[1], w.rows.Count))
}

// ownPart returns a fold by rows cut to the rank's own, and the condition under which the parts make up the fold.
func (w whole) ownPart(fold *term.Term) (part, exact *term.Term) {
	lo, hi, low, high := fold.Args[0], fold.Args[1], w.rows.Low, last(w.rows.High)
	exact = w.covers(fold)
	if lo != term.Zero {
		low = term.Ite(term.Le(lo, low), low, lo)
	}
	if hi.Op == term.OpAdd && !hi.Has(term.OpIte) && !formula.Uses(hi, w.Vars...) && !formula.Mentions(hi, term.OpState, isScalar) {
		exact = term.And(exact, term.Eq(hi, last(w.rows.Count)))
	} else {
		high = term.Ite(term.Le(high, hi), high, hi)
	}
	return term.Make(fold.Op, low, high, fold.Args[2]), exact
}

// isScalar reports whether v is a variable that holds a number, and so can end a range anywhere.
func isScalar(v *term.Term) bool { return v.Sort.Kind == term.KindInt && !v.Sort.IsRef }

// constants returns the values that the postcondition may give to the extreme of no rows.
func (a *analysis) constants() []*term.Term {
	var found []*term.Term
	for _, clause := range a.root.Proc.Contract.Ensures {
		for _, choice := range term.Collect(term.OpIte, clause.Cond) {
			for _, arg := range choice.Args[1:] {
				if arg.IsNumber() && arg.Num.Sign() != 0 && !slices.Contains(found, arg) {
					found = append(found, arg)
				}
			}
		}
	}
	return found
}

// reductions pairs w with each operand that may give it. A w that depends on one variable is tried as an array.
func reductions(w whole, m *meeting) []reduction {
	indices := w.Vars
	if len(indices) > 1 {
		return nil
	}
	for k := int64(0); len(w.Vars) == 0 && k < min(m.operands, trackedCells); k++ {
		indices = append(indices, term.IntLit(k))
	}
	var all []reduction
	for _, index := range indices {
		for _, sent := range m.sent {
			all = append(all, reduction{w, sent, index})
		}
	}
	return all
}

// reduction pairs a whole with one operand of a reduction.
type reduction struct {
	whole
	sent, index *term.Term
}

func (r reduction) own() *term.Term { return term.Select(r.sent, kernel.Rank, r.index) }

// across folds the operands of all ranks.
func (r reduction) across(op term.Op) *term.Term {
	rank := formula.Fresh(r.index, term.Int)
	return term.Make(op, term.Zero, last(kernel.Ranks), term.Lambda(rank, term.Select(r.sent, rank[0], r.index)))
}

func (r reduction) rules(constants []*term.Term) []rule {
	switch {
	case r.Term.Sort == term.Bool && r.sent.Sort.Elem.Kind == term.KindInt:
		return r.truth()
	case r.Term.Sort.Base() != r.sent.Sort.Elem.Base():
		return nil
	case r.Term.Op == term.OpMaxOf || r.Term.Op == term.OpMinOf:
		return r.extreme(constants)
	}
	byRows := r.Term
	if r.row == nil {
		byRows = interchange(r.Term)
	}
	part, exact := r.ownPart(byRows)
	then := term.Eq(r.across(r.Term.Op), r.Term)
	rules := []rule{{term.And(exact, term.Eq(r.own(), part)), then}}
	if swapped := interchange(part); swapped != nil {
		rules = append(rules, rule{term.And(exact, term.Eq(r.own(), swapped)), then})
	}
	return rules
}

// extreme bounds the result from both sides: it is beyond each rank's operand, and is one of them.
func (r reduction) extreme(constants []*term.Term) []rule {
	within := term.Le
	if r.Term.Op == term.OpMinOf {
		within = func(a, b *term.Term) *term.Term { return term.Le(b, a) }
	}
	vars, entry := formula.Open(r.Term.Args[2])
	lo, hi, result := r.Term.Args[0], r.Term.Args[1], r.across(r.Term.Op)
	some, ranges := term.Le(lo, hi), term.Between(lo, vars[0], hi)
	rules := []rule{{
		term.And(r.covers(r.Term), term.Forall(vars, term.Implies(term.And(ranges, r.rows.Owns(vars[0])), within(entry, r.own())))),
		term.And(term.Forall(vars, term.Implies(ranges, within(entry, result))), term.Implies(some, within(r.Term, result))),
	}, {
		term.Implies(some, within(r.own(), r.Term)), term.Implies(some, within(result, r.Term)),
	}}
	for _, constant := range append([]*term.Term{term.Default(result.Sort)}, constants...) {
		if constant.Sort == result.Sort {
			rules = append(rules, rule{term.Or(some, term.Eq(r.own(), constant)), term.Or(some, term.Eq(result, constant))})
		}
	}
	return rules
}

// truth covers a flag that says, in either sense, whether a claim holds of the rank's rows.
func (r reduction) truth() []rule {
	vars, body := formula.Open(r.Term.Args[0])
	holds := r.Term
	if r.Term.Op == term.OpExists {
		body, holds = term.Not(body), term.Not(holds)
	}
	owned := term.And(r.rows.Divided, term.Le(term.Zero, r.row), term.Lt(r.row, r.rows.Count))
	covered := term.Forall(vars, term.Or(owned, body))
	here := term.Forall(vars, term.Implies(r.rows.Owns(r.row), body))
	rank := formula.Fresh(r.index, term.Int)
	var rules []rule
	for _, says := range []func(a, b *term.Term) *term.Term{term.Ne, term.Eq} {
		mine := says(r.own(), term.Zero)
		ranges := term.And(term.Le(term.Zero, rank[0]), term.Lt(rank[0], kernel.Ranks))
		all := term.Forall(rank, term.Implies(ranges, says(term.Select(r.sent, rank[0], r.index), term.Zero)))
		rules = append(rules, rule{
			term.And(covered, term.Implies(mine, here), term.Implies(here, mine)),
			term.And(term.Implies(all, holds), term.Implies(holds, all)),
		})
	}
	return rules
}

// compare adds the rules by which a fold in a callee's postcondition is w: they are equal if they are so on each rank's rows.
func (a *analysis) compare(list *[]kernel.Stmt, call *kernel.Call, s *state, w whole) {
	r := a.Routines[call.Callee]
	if r == nil || r.inlined() || r.Proc.Contract == nil || !formula.IsFold(w.Term) {
		return
	}
	now := term.Replacer(func(t *term.Term) *term.Term {
		if t.Op != term.OpState {
			return nil
		}
		v, _ := kernel.Snapshot(t)
		return v
	}, term.Rebuild)
	for _, cond := range a.instance(callee{call, r}).ensures {
		for _, read := range a.wholes(now(cond)) {
			if read.Term.Op != w.Term.Op || read.Term.Sort != w.Term.Sort || read.row == nil || len(read.Vars) != len(w.Vars) {
				continue
			}
			same := whole{Occurrence: read.Occurrence}
			renamed := map[*term.Term]*term.Term{}
			for i, v := range w.Vars {
				renamed[v] = read.Vars[i]
			}
			same.Term = term.Substitute(w.Term, renamed, term.Rebuild)
			vars, entry := formula.Open(read.Term.Args[2])
			lo, hi := read.Term.Args[0], read.Term.Args[1]
			equal := term.Implies(term.And(term.Between(lo, vars[0], hi), read.rows.Owns(vars[0])), term.Eq(entry, formula.Apply(same.Term.Args[2], vars...)))
			given := term.And(read.covers(read.Term), term.Eq(lo, same.Term.Args[0]), term.Eq(hi, same.Term.Args[1]), term.Forall(vars, equal))
			then := term.Eq(read.Term, same.Term)
			if w.Term.Op == term.OpMaxOf || w.Term.Op == term.OpMinOf {
				then = term.Implies(term.Le(lo, hi), then)
			}
			a.add(list, call.Pos, s, []rule{{read.Close(given), read.Close(then)}}, read, same)
		}
	}
}
