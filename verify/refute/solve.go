package refute

import (
	"maps"
	"slices"

	"vcgen/kernel/interp"
	"vcgen/kernel/term"
	"vcgen/smtlib/solver"
)

// maxCandidates is how many models are tried at one bound.
const maxCandidates = 6

// round is the search in one open run.
type round struct {
	*search
	run    *interp.Run
	bound  int
	effort effort
	// onlyAsk makes the question whether a formula can hold, and not for which input.
	onlyAsk bool
}

// query is the formula "some obligation fails" at one bound, in a solver.
type query struct {
	*round
	session  *solver.Session
	grounder *grounder

	collect func(*term.Term)
	// leaves are the inputs and outcomes in the formula: scalar symbols, and reads of map symbols.
	leaves []*term.Term
	// loose are the operations in the formula that a solver may treat as unknown functions.
	loose []*term.Term
	// measures are the integer applications of functions that only axioms define, such as the length of a string.
	measures  []*term.Term
	nonlinear bool
}

// solve looks for a counterexample among the failures of an open run.
// Its status is Unsat if there is surely none, and Unknown if the solver could not tell.
func (s *round) solve() (*Counterexample, solver.Status, error) {
	formula := s.run.Fails()
	if s.run.Work > longRun && !s.triedAny && s.pinned == nil && s.sample == nil {
		if example, err := s.tryAnyInput(); example != nil || err != nil {
			return example, solver.Sat, err
		}
	}
	guessFirst := formula.Has(term.OpFAdd, term.OpFSub, term.OpFMul, term.OpFDiv, term.OpFSqrt, term.OpToFloat, term.OpFloatToReal)
	if guessFirst {
		if example, err := s.guess(s.run.Admitted, formula, maxGuessedQueries); example != nil || err != nil {
			return example, solver.Sat, err
		}
	}
	example, status, err := s.solveFor(formula)
	if example == nil && err == nil && status != solver.Unsat && !guessFirst {
		example, err = s.guess(s.run.Admitted, formula, maxGuessedQueries)
	}
	return example, status, err
}

// solveFor is solve for any formula about the run. It splits one that is nonlinear.
func (s *round) solveFor(formula *term.Term) (*Counterexample, solver.Status, error) {
	if leaves := shapeLeaves(s.run, formula); len(leaves) > 0 && s.pinned == nil && s.sample == nil {
		return (&shaper{round: s, formula: formula, leaves: leaves}).byShape()
	}
	return s.solveFormula(term.True, formula)
}

// solveFormula is solve for the part of the failures that formula describes, where given holds.
func (s *round) solveFormula(given, formula *term.Term) (*Counterexample, solver.Status, error) {
	fails := newKnowledge().surely(term.And(formula, given), true)
	if fails == term.False {
		return nil, solver.Unsat, nil
	}
	if s.spent++; s.isSpent() {
		return nil, solver.Unknown, nil
	}
	q := &query{round: s, grounder: newGrounder(s.bound)}
	tuning := s.effort.tuning()
	tuning.Cores = true
	q.session = s.opts.Pool.Open(s.ctx, tuning)
	defer q.session.Close()
	q.collect = term.Walker(q.note)
	q.assert(q.grounder.ground(term.And(append(s.axiomsFor(fails), fails)...)))
	q.assert(s.pinned.pins(slices.SortedFunc(maps.Keys(s.pinned), term.Compare)))
	if s.onlyAsk {
		result, err := q.session.Check()
		return nil, result.Status, err
	}
	always := false
	for attempt := range maxCandidates {
		candidate, status, err := q.candidate()
		if candidate == nil {
			if attempt > 0 {
				status = solver.Sat
			}
			return nil, status, err
		}
		example, survivable := s.confirm(candidate)
		if example != nil || s.fault != nil {
			return example, solver.Sat, s.fault
		}
		if s.isSpent() || (survivable && s.sample != nil) {
			break
		}
		if survivable && !always {
			q.failAlways()
			always = true
		}
		q.exclude(candidate)
	}
	return nil, solver.Sat, nil
}

func (q *query) assert(f *term.Term) {
	q.session.Assert(f)
	q.collect(f)
}

func (q *query) note(t *term.Term) bool {
	switch {
	case isLeaf(t):
		q.leaves = append(q.leaves, t)
	case t.IsClosed() && (t.Op >= term.OpPow2 && t.Op <= term.OpBitXor || t.Op == term.OpToFloat || t.Op == term.OpFloatToReal):
		q.loose = append(q.loose, t)
	case t.Op == term.OpApply && t.IsClosed() && t.Sort.Kind == term.KindInt && !interp.IsUnknown(t):
		q.measures = append(q.measures, t)
	case isNonlinear(t):
		q.nonlinear = true
	}
	return true
}

// candidate is a model, with the values that it gives a run.
type candidate struct {
	model
	values *interp.Values
	inputs []*term.Term // the leaves among them that are inputs
}

// read returns the candidate in the solver's last model, or nil.
func (q *query) read() (*candidate, error) {
	found, err := readModel(q.session, slices.Concat(q.leaves, q.loose))
	if found == nil {
		return nil, err
	}
	values := q.inputValues()
	for _, leaf := range q.leaves {
		values.Set(symbolOf(leaf), found.all(keysOf(leaf)), found[leaf])
	}
	for _, block := range q.run.Blocks.Symbols() {
		values.Set(block, nil, q.run.Blocks.Get(block))
	}
	return &candidate{found, values, q.inputs()}, nil
}

// repair asserts the facts about bytes and bits that a candidate breaks, and reports whether there are any.
func (q *query) repair(c *candidate) bool {
	var facts []*term.Term
	if clashes := q.prog.Clashes(c.values); len(clashes) > 0 {
		readers := map[*term.Term][]*term.Term{}
		for _, leaf := range q.leaves {
			readers[c.cell(leaf)] = append(readers[c.cell(leaf)], leaf)
		}
		for _, clash := range clashes {
			for _, a := range readers[clash[0]] {
				for _, b := range readers[clash[1]] {
					facts = append(facts, q.prog.Coherent(a, b))
				}
			}
		}
	}
	for _, op := range q.loose {
		if truth := term.Rebuild(op, c.all(op.Args)); truth.IsLiteral() && truth != c.model[op] {
			facts = append(facts, term.Implies(c.pins(op.Args), term.Eq(op, truth)))
		}
	}
	q.session.Assert(facts...)
	return len(facts) > 0
}

func (q *query) inputs() []*term.Term {
	return slices.DeleteFunc(slices.Clone(q.leaves), func(leaf *term.Term) bool { return !interp.IsInput(symbolOf(leaf)) })
}

// exclude rules out a candidate's input, and instantiates the quantifiers at the cells that it set.
func (q *query) exclude(c *candidate) {
	inputs := c.inputs
	q.session.Assert(term.Not(c.pins(inputs)))
	cells := slices.Clone(inputs)
	for _, leaf := range inputs {
		cells = append(cells, c.cell(leaf))
	}
	q.assert(q.grounder.round(cells...))
}

// failAlways asks, from now on, for an input that survives no outcome. It takes the cells of an outcome
// for independent values, which asks for more than is needed.
func (q *query) failAlways() {
	survives := []*term.Term{term.Or(q.run.Returns, q.run.Stopped())}
	for _, failure := range q.run.Failures {
		if !failure.Holds.Has(term.OpForall, term.OpExists) {
			survives = append(survives, term.Implies(failure.Reached, failure.Holds))
		}
	}
	var outcomes, ranges []*term.Term
	body := term.Replacer(func(t *term.Term) *term.Term {
		if !isLeaf(t) || !interp.IsOutcome(symbolOf(t)) {
			return nil
		}
		outcome := q.grounder.symbol(t.Sort)
		outcomes, ranges = append(outcomes, outcome), append(ranges, term.InRange(t.Sort, outcome))
		return outcome
	}, term.Rebuild)(term.And(survives...))
	q.assert(term.Forall(outcomes, term.Not(term.And(append(ranges, body)...))))
}
