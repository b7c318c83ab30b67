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

// Glance tries the rules, and then the first rung if its query is small. It is quick however long the path.
func (p *Prover) Glance(part lazy.Part) (Outcome, error) {
	first, cx := cheapRungs[0], p.refiner.NewContext()
	first.needs = isSmall
	outcome, err := p.firstOf(cx, part.Scope, []attempt{{part.Claim, []rung{first}}})
	if cx.Enter(part.Scope); err == nil && !outcome.Proved && cx.Descends(part.Claim) {
		return Outcome{Proved: true, By: BySimplifier}, nil
	}
	return outcome, err
}

const smallQueryNodes = 3000

func isSmall(query *term.Term) bool {
	nodes := 0
	term.Walker(func(*term.Term) bool { nodes++; return nodes <= smallQueryNodes })(query)
	return nodes <= smallQueryNodes
}
