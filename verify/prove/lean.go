package prove

import (
	"vcgen/kernel/term"
	"vcgen/simplify"
)

// fewQuantifiers is how many the facts about a few arrays usually have.
const fewQuantifiers = 5

// IsCrowded reports whether a scope has so many quantifiers that their instances make every query dear.
func IsCrowded(scope *simplify.Scope) bool {
	return len(term.Collect(term.OpForall, scope.Facts()...)) > fewQuantifiers
}

// holdsAlone tries a guess about a maximum or minimum without the quantifiers of a crowded scope.
// Its own witnesses would set them all off, and it seldom needs any.
func (p *Prover) holdsAlone(scope *simplify.Scope, claim *term.Term) bool {
	if !claim.Has(term.OpMaxOf, term.OpMinOf) || !IsCrowded(scope) {
		return false
	}
	cx := p.fullContext()
	for _, fact := range scope.Facts() {
		if !fact.Has(term.OpForall) {
			cx.Assume(fact)
		}
	}
	outcome, err := p.firstOf(cx, cx.Scope(), []attempt{{claim, guessRungs}})
	return err == nil && outcome.Proved
}
