package prove

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
	"vcgen/lazy/infer"
	"vcgen/simplify"
	"vcgen/smtlib/solver"
)

// siftedFacts is how many of the latest facts a sieve uses, so that long code costs no more than short.
const siftedFacts = 400

// A guess is more likely to be false than hard, so inference has rungs of its own, which fail fast.
var (
	brief           = solver.Tuning{Options: abstract, Budget: smallBudget / 3}
	candidateSearch = rung{effort: simplify.Effort{Level: 1}, tuning: brief, rounds: 5, deepest: 3}
	guessRungs      = []rung{
		{effort: simplify.Effort{Level: 1, Recent: recentFacts}, tuning: brief},
		{effort: simplify.Effort{Level: 1}, tuning: linear, rounds: 8, deepest: 4},
		{effort: nonlinear.effort, tuning: solver.Tuning{Options: nonlinear.tuning.Options, Budget: smallBudget / 8, Hasty: true}, erratic: true, needs: isNonlinear},
		bitwise(smallBudget/4, hasBits),
	}
)

// fullContext has every strategy, which inference uses whichever the run has.
func (p *Prover) fullContext() *simplify.Context {
	return simplify.NewContext(simplify.All, p.refiner.NewContext().Theory())
}

// Holds implements [infer.Prover].
func (p *Prover) Holds(scope *simplify.Scope, claims ...*term.Term) []bool {
	holds := make([]bool, len(claims))
	for i, claim := range claims {
		if holds[i] = p.holdsAlone(scope, claim); holds[i] {
			continue
		}
		// A fault only loses an inference, and shows again when the goals are proved.
		outcome, err := p.firstOf(p.fullContext(), scope, []attempt{{claim, guessRungs}})
		holds[i] = err == nil && outcome.Proved
	}
	return holds
}

// Sift implements [infer.Prover] with Houdini's algorithm, in one session. Each
// model of "the hypotheses hold and some claim fails" drops all the claims that
// fail in it. The model may be spurious, which only loses a candidate.
func (p *Prover) Sift(scope *simplify.Scope, steps []infer.Step, budget int) (kept []bool, spent int) {
	cx := p.fullContext()
	if cx.Enter(scope); len(steps) == 1 {
		cx.Assume(steps[0].Hypothesis)
		outcome, err := p.firstOf(cx, cx.Scope(), []attempt{{steps[0].Claim, []rung{candidateSearch}}})
		if outcome.By != BySimplifier {
			spent = candidateSearch.rounds
		}
		return []bool{err == nil && outcome.Proved}, spent
	}
	s := &sieve{kept: make([]bool, len(steps)), hypotheses: make([]*term.Term, len(steps)), denials: make([]*term.Term, len(steps))}
	g, isEasy := cx.NewGrounder(1), true
	for i, step := range steps {
		if s.kept[i] = step.Claim != term.False; s.kept[i] && !cx.Proves(step.Claim) {
			s.denials[i], isEasy = term.Not(step.Claim), false
		}
	}
	if isEasy {
		return s.kept, 0
	}
	for at, left := scope, siftedFacts; at != nil && left > 0; at, left = at.Parent(), left-1 {
		fact, _ := at.Fact()
		g.Assert(fact)
	}
	s.session = p.pool.Open(p.ctx, brief)
	defer s.session.Close()
	// Each formula is sent once, and the checks only name them.
	named := func(role string, i int, formula *term.Term) *term.Term {
		name := term.Sym(role+" "+strconv.Itoa(i), term.Bool)
		s.session.Assert(term.Eq(name, g.Mention(formula)))
		return name
	}
	for i, step := range steps {
		if s.hypotheses[i] = term.True; s.kept[i] && step.Hypothesis != term.True {
			s.hypotheses[i] = named("hypothesis", i, step.Hypothesis)
		}
		if s.denials[i] != nil {
			s.denials[i] = named("denial", i, s.denials[i])
		}
	}
	for _, lemma := range p.lemmas {
		g.AssertLemma(lemma)
	}
	for _, fact := range g.Saturate() {
		s.session.Assert(g.Weaken(fact))
	}
	s.shake(budget)
	return s.kept, s.spent
}

// sieve is the state of one run of Houdini's algorithm.
type sieve struct {
	session    *solver.Session
	kept       []bool
	hypotheses []*term.Term
	denials    []*term.Term // nil for a claim that needs no hypothesis
	spent      int
}

// A check costs one unit of the budget, one more for each bytesPerUnit of its text, and more if it is not decided.
const (
	bytesPerUnit  = 16_000
	undecidedCost = 25
)

// shake drops candidates until the claims of the others follow. A group that
// the solver cannot decide is halved, and each drop starts the search afresh.
// Past the budget, every doubtful candidate is given up.
func (s *sieve) shake(budget int) {
	for groups := [][]int{s.doubtful()}; len(groups) > 0; {
		group := groups[len(groups)-1]
		if groups = groups[:len(groups)-1]; len(group) == 0 {
			continue
		}
		failing, isDecided := s.doubtful(), true
		if s.spent <= budget {
			failing, isDecided = s.check(group)
		}
		if !isDecided {
			if s.spent += undecidedCost; len(group) > 1 {
				groups = append(groups, group[:len(group)/2], group[len(group)/2:])
				continue
			}
			failing = group
		}
		for _, i := range failing {
			s.kept[i] = false
		}
		if len(failing) > 0 {
			groups = [][]int{s.doubtful()}
		}
	}
}

func (s *sieve) doubtful() []int {
	var open []int
	for i, denial := range s.denials {
		if denial != nil && s.kept[i] {
			open = append(open, i)
		}
	}
	return open
}

// check returns some members of a group whose claims may fail, or none if all hold.
func (s *sieve) check(group []int) (failing []int, isDecided bool) {
	var hypotheses, denials []*term.Term
	for i, hypothesis := range s.hypotheses {
		if s.kept[i] {
			hypotheses = append(hypotheses, hypothesis)
		}
	}
	for _, i := range group {
		denials = append(denials, s.denials[i])
	}
	// A fault only loses an inference, and shows again when the goals are proved.
	result, err := s.session.Check(term.And(hypotheses...), term.Or(denials...))
	if s.spent += 1 + result.Bytes/bytesPerUnit; err != nil || result.Status != solver.Sat {
		return nil, err == nil && result.Status == solver.Unsat
	}
	values, err := s.session.Values(denials...)
	if err != nil || !slices.Contains(values, term.True) {
		return nil, false
	}
	for at, i := range group {
		if values[at] == term.True {
			failing = append(failing, i)
		}
	}
	return failing, true
}
