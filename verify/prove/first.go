package prove

import (
	"vcgen/kernel/term"
	"vcgen/lazy"
	"vcgen/simplify"
)

// FirstQuery returns what the first rung asks about a part, or nil if no solver is needed.
// Unlike [Prover.Query] it is sliced and free of quantifiers, so it may be too weak for a proof.
func (p *Prover) FirstQuery(part lazy.Part) []*term.Term {
	effort := cheapRungs[0].effort
	effort.Lemmas = p.lemmas
	return p.refiner.NewContext().Query(part.Scope, part.Claim, effort)
}

// FirstFacts returns how many of the facts of a part [Prover.FirstQuery] looks at.
func (p *Prover) FirstFacts(part lazy.Part) int {
	if p.refiner.Strategies().Has(simplify.Slice) {
		return min(part.Scope.Depth(), recentFacts)
	}
	return part.Scope.Depth()
}
