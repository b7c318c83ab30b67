package petsc

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/petsc/formula"
)

// modelledMarker wraps a precondition that the routine does not need, and outside which its contract just says nothing.
// A call that breaks it is not wrong, so it is unsupported.
const modelledMarker = "petsc.modelled"

// takeLimits unwraps the marked preconditions of a contract, and returns their conjunction.
func takeLimits(contract *kernel.Contract) *term.Term {
	var limits []*term.Term
	for i, clause := range contract.Requires {
		if !formula.Calls(clause.Cond, modelledMarker) {
			continue
		}
		conds := term.Conjuncts(clause.Cond)
		for j, cond := range conds {
			if cond.Name == modelledMarker {
				conds[j], limits = cond.Args[0], append(limits, cond.Args[0])
			}
		}
		contract.Requires[i].Cond = term.And(conds...)
	}
	return term.And(limits...)
}

// declineBeyondLimits returns the test that makes a call unsupported if the contract does not cover it.
func (r *routine) declineBeyondLimits(call *kernel.Call) []kernel.Stmt {
	if r.limits == nil || r.limits == term.True {
		return nil
	}
	what := "a call of " + r.proc.Name + " outside the cases that its contract models"
	return []kernel.Stmt{declineUnless(call.Pos, formula.Instantiate(r.proc, call.Args)(r.limits), what)}
}

func modelled(args []acsl.Value) (acsl.Value, error) {
	if len(args) != 1 || len(args[0].Leaves) != 1 || args[0].Leaves[0].Sort != term.Bool {
		return acsl.Value{}, acsl.Unsupportedf(`\modelled on anything but one predicate`)
	}
	return acsl.Scalar(acsl.Boolean, term.Apply(modelledMarker, term.Bool, args[0].Leaves[0])), nil
}
