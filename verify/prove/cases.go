package prove

import (
	"vcgen/kernel/term"
	"vcgen/lazy"
)

// bySum tries the cheap rungs on each case of a claim that chooses among many sums.
func (p *Prover) bySum(part lazy.Part) (Outcome, error) {
	cx := p.refiner.NewContext()
	cx.Enter(part.Scope)
	var all Outcome
	var claims []*term.Term
	for _, each := range cx.BySum(part.Claim) {
		claims = append(claims, cx.Split(each)...)
	}
	for _, claim := range claims {
		outcome, err := p.firstOf(p.refiner.NewContext(), part.Scope, []attempt{{claim, cheapRungs}})
		if err != nil || !outcome.Proved {
			return outcome, err
		}
		if !all.Proved || outcome.By != BySimplifier {
			all.Proved, all.By = true, outcome.By
		}
		all.Lemmas = append(all.Lemmas, outcome.Lemmas...)
	}
	return all, nil
}
