package verify

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/simplify"
	"vcgen/smtlib"
	"vcgen/smtlib/solver"
)

// Stats verifies the chosen functions, and measures their conditions after each level and each strategy.
// With ablate it also proves them again with each strategy left out, and times the solvers.
func (s *Session) Stats(ctx context.Context, ablate bool) (*report.Stats, error) {
	run, err := s.Verify(ctx)
	if err != nil {
		return nil, err
	}
	obligations := map[string][]report.Obligation{}
	for _, f := range run.Functions {
		obligations[f.ID] = f.Obligations
	}
	functions, err := forChosen(ctx, s, func(sub *subject) (report.Measures, error) {
		stages, last, err := s.stages(ctx, sub, true)
		m := report.Measures{ID: sub.id, Name: sub.name, Stages: stages, Obligations: obligations[sub.id]}
		if err == nil {
			m.FalsePremises, err = last.falsePremises()
		}
		return m, err
	})
	if err == nil && ablate {
		err = guard("verify", func() error { return s.ablate(ctx, functions) })
	}
	if err != nil {
		return nil, err
	}
	return report.NewStats(functions), nil
}

// stages measures a subject after each level, and then as the strategies are added one by one.
func (s *Session) stages(ctx context.Context, sub *subject, withBytes bool) (stages []report.Stage, last *attempt, err error) {
	stages = s.earlyStages(sub)
	var applied simplify.Set
	for _, strategy := range s.activeStrategies(string(StageRefined)) {
		applied |= strategy.Set
		if last, err = s.begin(ctx, sub, sub.planFor(applied)); err != nil {
			return nil, nil, err
		}
		size, err := last.size(withBytes)
		if err != nil {
			return nil, nil, err
		}
		if applied != simplify.None {
			strategy.Name = "+ " + strategy.Name
		}
		stages = append(stages, report.Stage{Name: strategy.Name, Size: size})
	}
	return stages, last, nil
}

// falsePremises counts the conditions that were made for a path which no run takes.
func (a *attempt) falsePremises() (count int, err error) {
	isFalse := map[*simplify.Scope]bool{}
	for _, g := range a.goals {
		for _, part := range g.Parts {
			if a.prover.FirstQuery(part) == nil {
				continue
			}
			if _, known := isFalse[part.Scope]; !known {
				if isFalse[part.Scope], err = a.isContradictory(part.Scope, nil); err != nil {
					return 0, err
				}
			}
			if isFalse[part.Scope] {
				count++
			}
		}
	}
	return count, nil
}

// activeStrategies returns those of the run, after an empty one with a name.
func (s *Session) activeStrategies(first string) []simplify.Strategy {
	all := append([]simplify.Strategy{{Name: first}}, simplify.Strategies...)
	return slices.DeleteFunc(all, func(strategy simplify.Strategy) bool { return !s.strategies.Has(strategy.Set) })
}

// earlyStages measures levels 1 and 2, where all the terms of a function are one DAG.
// The conditions are then its assertions and clauses, and its segments.
func (s *Session) earlyStages(sub *subject) []report.Stage {
	var inKernel, inLazy report.Size
	if sub.lemma != nil {
		inKernel = measure([]*term.Term{sub.lemma.Formula})
		inLazy = inKernel
	} else {
		terms, claims := slices.Clone(sub.proc.Contract.Terms()), 0
		kernel.Walk(sub.proc.Body, func(stmt kernel.Stmt) {
			terms = append(terms, kernel.Reads(stmt)...)
			if _, ok := stmt.(*kernel.Assert); ok {
				claims++
			}
		})
		if sub.proc.Contract != nil {
			claims += len(sub.proc.Contract.Ensures)
		}
		inKernel = measure(terms)
		conditions := s.refiner(sub.program, simplify.None).Conditions(sub.proc)
		inLazy = measure(append(conditions.Terms(), sub.proc.Contract.Terms()...))
		inKernel.Conditions, inLazy.Conditions = claims, 0
		for _, segments := range conditions.Segments {
			inLazy.Conditions += len(segments)
		}
	}
	return []report.Stage{{Name: string(StageKernel), Size: inKernel}, {Name: string(StageLazy), Size: inLazy}}
}

// size measures the first query that a solver would get for each open part. If those would repeat
// too many facts, it measures one goal from each run of neighbours, and counts that for the whole run.
func (a *attempt) size(withBytes bool) (total report.Size, err error) {
	runs := slices.Collect(slices.Chunk(a.goals, 1+a.repeatedFacts()/maxMeasuredFacts))
	sizes := make([]report.Size, len(runs))
	err = a.session.workers.each(a.ctx, "simplify", len(sizes), func(i int) error {
		// A fixed stride could fall in step with the kinds of goal that a statement makes.
		sample := runs[i][rand.New(rand.NewPCG(0, uint64(i))).IntN(len(runs[i]))]
		for _, query := range sample.queries(a.prover.FirstQuery) {
			size := measure(query)
			if withBytes {
				size.Bytes = len(smtlib.Script("", query, smtlib.Options{}))
			}
			for range runs[i] {
				sizes[i].Add(size)
			}
		}
		return nil
	})
	for _, size := range sizes {
		total.Add(size)
	}
	total.Estimated = len(runs) < len(a.goals)
	return total, err
}

// maxMeasuredFacts bounds the hypotheses of the queries that are measured, which together grow as the square of a function's length.
const maxMeasuredFacts = 100_000

func (a *attempt) repeatedFacts() (facts int) {
	for _, g := range a.goals {
		for _, part := range g.Parts {
			facts += a.prover.FirstFacts(part)
		}
	}
	return facts
}

// measure counts terms as one condition.
func measure(terms []*term.Term) report.Size {
	size := report.Size{Conditions: 1}
	trees := map[*term.Term]float64{}
	var tree func(...*term.Term) float64
	tree = func(ts ...*term.Term) (nodes float64) {
		for _, t := range ts {
			if trees[t] == 0 {
				trees[t] = 1 + tree(t.Args...)
				if t.Op == term.OpForall || t.Op == term.OpExists {
					size.Quantifiers++
				}
			}
			nodes = min(nodes+trees[t], math.MaxFloat64)
		}
		return nodes
	}
	size.Tree = tree(terms...)
	size.Nodes = len(trees)
	return size
}

// ablate takes one function at a time, with no cache, so that the solvers' time is its own.
func (s *Session) ablate(ctx context.Context, functions []report.Measures) error {
	cached := s.pool
	s.pool = solver.NewPool(s.opts.pool(""))
	defer func() {
		s.pool.Close()
		s.pool = cached
	}()
	for i, sub := range s.chosen() {
		s.progress(i, len(functions))
		for _, strategy := range s.activeStrategies("nothing") {
			p := sub.planFor(s.strategies &^ strategy.Set)
			p.proofOnly = true
			ablation, err := s.ablation(ctx, sub, p)
			if err != nil {
				return err
			}
			ablation.Name = strategy.Name
			functions[i].Ablations = append(functions[i].Ablations, ablation)
		}
	}
	return nil
}

func (s *Session) ablation(ctx context.Context, sub *subject, p plan) (ablation report.Ablation, err error) {
	before := s.pool.Stats().Time
	a, err := s.begin(ctx, sub, p)
	if err != nil {
		return ablation, err
	}
	if ablation.Size, err = a.size(true); err != nil {
		return ablation, err
	}
	_, err = a.decide()
	ablation.Obligations, ablation.Proved = len(a.goals), len(a.goals)-len(a.open())
	ablation.SolverSeconds = (s.pool.Stats().Time - before).Seconds()
	return ablation, err
}
