package smtlib

import (
	"cmp"
	"math/bits"
	"slices"

	"vcgen/kernel/term"
)

// maxTriggers bounds the alternative patterns of one quantifier.
const maxTriggers = 4

// variables is a set of a quantifier's variables, by position.
type variables uint64

// finder looks for the terms of a quantifier's body that a solver can match.
type finder struct {
	vars     []*term.Term
	mentions map[*term.Term]variables
	// applications are the reads and uninterpreted applications that mention a variable.
	applications []*term.Term
}

func newFinder(body *term.Term, vars []*term.Term) *finder {
	f := &finder{vars: vars, mentions: map[*term.Term]variables{}}
	for i, v := range vars {
		f.mentions[v] = 1 << i
	}
	term.Walker(func(t *term.Term) bool {
		if isApplication(t) && t.IsClosed() && f.in(t) != 0 {
			f.applications = append(f.applications, t)
		}
		return isOpen(t)
	})(body)
	return f
}

func isApplication(t *term.Term) bool {
	return t.Op == term.OpApply || t.Op == term.OpSelect && isBase(t.Args[0]) || t.Op >= term.OpSum && t.Op <= term.OpMinOf
}

func (f *finder) in(t *term.Term) variables {
	set, ok := f.mentions[t]
	if !ok && isOpen(t) {
		for _, arg := range t.Args {
			set |= f.in(arg)
		}
		f.mentions[t] = set
	}
	return set
}

// matchable reports whether no variable in t lies under an interpreted operator.
func (f *finder) matchable(t *term.Term) bool {
	if f.in(t) == 0 || t.Op == term.OpState {
		return true
	}
	return isApplication(t) && !slices.ContainsFunc(t.Args, func(arg *term.Term) bool { return !f.matchable(arg) })
}

// feeds reports whether instantiating on t would make a new match for t.
func (f *finder) feeds(t *term.Term) bool {
	return slices.ContainsFunc(f.applications, func(other *term.Term) bool {
		if other == t || other.Op != t.Op || other.Name != t.Name || len(other.Args) != len(t.Args) {
			return false
		}
		grows := false
		for i, arg := range t.Args {
			switch image := other.Args[i]; {
			case arg == image:
			case arg.Op != term.OpState || f.in(arg) == 0:
				return false
			case image.Op != term.OpState && f.in(image) != 0:
				grows = true
			}
		}
		return grows
	})
}

// rebase changes variables so that an index such as base + i becomes a variable
// of its own, which a solver can match with any term.
func rebase(body *term.Term, vars []*term.Term) *term.Term {
	f := newFinder(body, vars)
	for _, v := range vars {
		index, solved := f.shiftedIndex(v)
		if index != nil {
			body = term.Substitute(body, map[*term.Term]*term.Term{index: v, v: solved}, term.Rebuild)
			f = newFinder(body, vars)
		}
	}
	return body
}

// shiftedIndex finds an operand that is v or -v plus other terms, unless v can
// be matched as it is. It also returns the old v in terms of a new v that equals that operand.
func (f *finder) shiftedIndex(v *term.Term) (index, solved *term.Term) {
	if v.Sort != term.Int || f.in(v) == 0 {
		return nil, nil
	}
	for _, t := range f.applications {
		if f.in(t)&f.in(v) != 0 && f.matchable(t) {
			return nil, nil
		}
	}
	for _, t := range f.applications {
		for _, arg := range t.Args {
			if arg.Op != term.OpAdd || f.in(arg) != f.in(v) || index != nil && len(index.Args) <= len(arg.Args) {
				continue
			}
			rest := slices.DeleteFunc(slices.Clone(arg.Args), func(u *term.Term) bool { return f.in(u) != 0 })
			switch {
			case len(rest) != len(arg.Args)-1:
			case slices.Contains(arg.Args, v):
				index, solved = arg, term.Sub(v, term.Add(rest...))
			case slices.Contains(arg.Args, term.Neg(v)):
				index, solved = arg, term.Sub(term.Add(rest...), v)
			}
		}
	}
	return index, solved
}

// triggers returns alternative sets of terms, each of which mentions all of vars.
// With none, the solver chooses.
func triggers(body *term.Term, vars []*term.Term) [][]*term.Term {
	if len(vars) >= 64 {
		return nil
	}
	f := newFinder(body, vars)
	if body.Op == term.OpEq && body.Args[0].Op == term.OpApply && slices.Equal(body.Args[0].Args, vars) {
		return [][]*term.Term{body.Args[:1]} // a definition
	}
	all := slices.DeleteFunc(slices.Clone(f.applications), func(t *term.Term) bool { return !f.matchable(t) })
	calm := slices.DeleteFunc(slices.Clone(all), f.feeds)
	functions := slices.DeleteFunc(slices.Clone(calm), func(t *term.Term) bool { return t.Op == term.OpSelect })
	for _, candidates := range [][]*term.Term{functions, calm, all} {
		if found := f.covers(candidates); len(found) > 0 {
			return found
		}
	}
	return nil
}

// covers grows a trigger from each candidate, and keeps the shortest ones.
func (f *finder) covers(candidates []*term.Term) [][]*term.Term {
	const maxCandidates = 32
	candidates = candidates[:min(len(candidates), maxCandidates)]
	var found [][]*term.Term
	for _, start := range candidates {
		if slices.ContainsFunc(start.Args, func(arg *term.Term) bool { return f.in(arg) == f.in(start) && slices.Contains(candidates, arg) }) {
			continue
		}
		trigger := f.complete(start, candidates)
		if trigger != nil && !slices.ContainsFunc(found, func(other []*term.Term) bool { return slices.Equal(other, trigger) }) {
			found = append(found, trigger)
		}
	}
	slices.SortStableFunc(found, func(a, b []*term.Term) int { return cmp.Compare(len(a), len(b)) })
	for i, trigger := range found {
		if i == maxTriggers || len(trigger) > len(found[0]) {
			return found[:i]
		}
	}
	return found
}

func (f *finder) complete(start *term.Term, candidates []*term.Term) []*term.Term {
	trigger := []*term.Term{start}
	for missing := variables(1<<len(f.vars)-1) &^ f.in(start); missing != 0; {
		gain := func(t *term.Term) int { return bits.OnesCount64(uint64(f.in(t) & missing)) }
		best := slices.MaxFunc(candidates, func(a, b *term.Term) int { return cmp.Compare(gain(a), gain(b)) })
		if gain(best) == 0 {
			return nil
		}
		trigger, missing = append(trigger, best), missing&^f.in(best)
	}
	slices.SortFunc(trigger, term.Compare)
	return trigger
}
