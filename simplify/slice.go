package simplify

import (
	"slices"

	"vcgen/kernel/term"
)

// subject is something that facts can be about: a symbol or a function.
type subject struct {
	symbol   *term.Term
	function string
}

// subjectsOf returns what a formula is about.
func subjectsOf(formula *term.Term) []subject {
	var found []subject
	term.Walker(func(t *term.Term) bool {
		switch t.Op {
		case term.OpSym:
			found = append(found, subject{symbol: t})
		case term.OpApply:
			found = append(found, subject{function: t.Name})
		}
		return t.Has(term.OpSym, term.OpApply)
	})(formula)
	return found
}

// linkedFacts returns the facts that a chain of shared symbols links to the goals, in their order.
func linkedFacts(facts, goals []*term.Term) []*term.Term {
	about := make([][]subject, len(facts))
	mentions := map[subject][]int{}
	for i, fact := range facts {
		about[i] = subjectsOf(fact)
		for _, s := range about[i] {
			mentions[s] = append(mentions[s], i)
		}
	}
	kept := make([]bool, len(facts))
	frontier := subjectsOf(term.And(goals...))
	for len(frontier) > 0 {
		var next []subject
		for _, s := range frontier {
			for _, i := range mentions[s] {
				if !kept[i] {
					kept[i], next = true, append(next, about[i]...)
				}
			}
			delete(mentions, s)
		}
		frontier = next
	}
	i := -1
	return slices.DeleteFunc(slices.Clone(facts), func(*term.Term) bool {
		i++
		return !kept[i] && len(about[i]) > 0
	})
}
