package verify

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/flow"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/simplify"
	"vcgen/verify/prove"
)

// maxSolverProbes bounds the queries that one function spends on finding dead code.
const maxSolverProbes = 12

// unreachable warns of code that a proved function never runs, since nothing is shown about it.
//
// Front ends make branches of their own, for short circuits, exceptions and macros,
// and most are dead in right code. So only a block that starts a line of source counts.
// A solver is asked only if the proof needed one too.
func (a *attempt) unreachable() ([]report.Warning, error) {
	if a.proc == nil {
		return nil, nil
	}
	startsLine := lineStarts(a.refiner.Conditions(a.proc).Graph, a.infer)
	var places []kernel.Pos
	ways := map[kernel.Pos][]*simplify.Scope{}
	for _, probe := range a.refined.Probes {
		if !startsLine[probe.Pos] {
			continue
		}
		if ways[probe.Pos] == nil {
			places = append(places, probe.Pos)
		}
		ways[probe.Pos] = append(ways[probe.Pos], probe.Scope)
	}
	queries := 0
	if a.usedSolver() {
		queries = maxSolverProbes
	}
	warnings, err := a.neverReturns(queries > 0)
	if err != nil {
		return nil, err
	}
	var dead []*simplify.Scope // by a solver, so the walk went on below them
	for _, at := range places {
		reached, isNew := false, false
		for _, scope := range ways[at] {
			if slices.ContainsFunc(dead, scope.Within) {
				continue
			}
			isDead := scope.Dead()
			if !isDead && queries > 0 {
				queries--
				if isDead, err = a.isContradictory(scope, nil); err != nil {
					return nil, err
				}
				if isDead {
					dead = append(dead, scope)
				}
			}
			if reached, isNew = !isDead, true; reached {
				break
			}
		}
		if isNew && !reached {
			warnings = append(warnings, report.Warning{Place: report.Place(at),
				Message: a.name + " never reaches this code under its contracts and invariants, so nothing is shown about it"})
		}
	}
	return warnings, nil
}

// neverReturns warns if a postcondition holds only because no run gets past an assumed contract, as none gets past a contradictory one.
func (a *attempt) neverReturns(withSolver bool) ([]report.Warning, error) {
	isNever := func(c kernel.Clause) bool { return c.Cond == term.False }
	promises := func(p *kernel.Proc) bool {
		return p.Contract != nil && len(p.Contract.Ensures) > 0 && !slices.ContainsFunc(p.Contract.Ensures, isNever)
	}
	if !promises(a.proc) || !slices.ContainsFunc(a.refined.Callees, func(p *kernel.Proc) bool { return !p.HasBody && promises(p) }) {
		return nil, nil
	}
	for _, exit := range slices.Backward(a.refined.Exits) {
		if !withSolver && !exit.Dead() {
			return nil, nil
		}
		if outcome, err := prove.New(a.ctx, a.refiner, a.session.pool, nil).Contradictory(exit); !outcome.Proved {
			return nil, fatal(err)
		}
	}
	return []report.Warning{{Place: report.Place(a.Pos),
		Message: a.name + " never returns under the contracts that it assumes, so its postconditions say nothing; is one of those contradictory?"}}, nil
}

// lineStarts returns the places of the blocks that are the first to run any of their line of source.
// It leaves out those that a probe cannot settle: a join, a place that several blocks share, as in a macro,
// and the exit of a loop that inference may have summarised.
func lineStarts(graph *flow.Graph, inferred bool) map[kernel.Pos]bool {
	starts, seen := map[kernel.Pos]bool{}, map[kernel.Pos]bool{}
	afterLoop := map[*flow.Block]bool{}
	lineOf := func(at kernel.Pos) kernel.Pos { return kernel.Pos{File: at.File, Line: at.Line} }
	waysIn := map[*flow.Block]int{}
	flow.Blocks(graph.Order, func(block *flow.Block) {
		waysIn[block.Then]++
		waysIn[block.Else]++
	})
	flow.Blocks(graph.Order, func(block *flow.Block) {
		for i, stmt := range block.Stmts {
			at := stmt.Place()
			if i == 0 {
				starts[at] = !seen[lineOf(at)] && at.Line > 0 && waysIn[block] == 1 && !afterLoop[block]
			}
			seen[lineOf(at)] = true
		}
		seen[lineOf(block.Branch)] = true
		for _, next := range []*flow.Block{block.Then, block.Else} {
			if inferred && next != nil && block.In != nil && !block.In.Holds(next) {
				afterLoop[next] = true
			}
		}
	})
	return starts
}
