package verify

import (
	"context"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/report"
	"vcgen/verify/harness"
)

// Lint checks the user's contracts in some files, and looks at no body. An error in syntax or types is bad input.
func Lint(ctx context.Context, paths []string, opts Options) (*report.Lint, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	opts.allContracts = true
	programs, err := Load(paths, opts)
	if err != nil {
		return nil, err
	}
	s, err := NewSession(programs, opts)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	linters := s.linters(ctx)
	if len(linters) == 0 && !slices.ContainsFunc(programs, func(p *kernel.Program) bool { return len(p.Functions) > 0 }) {
		return nil, kernel.Errorf(kernel.Pos{File: paths[0], Line: 1, Col: 1}, "nothing to lint: the input has no contract")
	}
	byFile := map[string]map[string][]writtenContract{}
	for _, l := range linters {
		file := l.routine.Contract.File
		if byFile[file] == nil {
			if byFile[file], err = writtenContracts(file); err != nil {
				return nil, err
			}
		}
		l.written = byFile[file][l.routine.Name]
	}
	if err := s.workers.each(ctx, "lint", len(linters), func(i int) error { return linters[i].run() }); err != nil {
		return nil, err
	}
	lint := &report.Lint{Contracts: []string{}, Remarks: []report.Remark{}}
	for _, l := range linters {
		lint.Contracts, lint.Remarks = append(lint.Contracts, l.routine.Name), append(lint.Remarks, l.remarks...)
	}
	slices.SortStableFunc(lint.Remarks, func(a, b report.Remark) int { return a.Compare(b.Place) })
	return lint, nil
}

// linter checks one contract.
type linter struct {
	session *Session
	ctx     context.Context
	program *kernel.Program
	routine *kernel.Proc // with no body
	hasBody bool
	written []writtenContract
	remarks []report.Remark
}

func (s *Session) linters(ctx context.Context) []*linter {
	var linters []*linter
	for _, program := range s.programs {
		var routines []*kernel.Proc
		first := len(linters)
		for _, proc := range program.Procs {
			asked := len(s.opts.Functions) == 0 || slices.Contains(s.opts.Functions, proc.Name) || slices.Contains(s.opts.Functions, proc.ID)
			if asked && hasWrittenContract(proc) && isUserFile(proc.Contract.File) {
				routine := harness.Bodiless(proc)
				routines, linters = append(routines, routine), append(linters, &linter{session: s, ctx: ctx, routine: routine, hasBody: proc.HasBody})
			}
		}
		extended := program.With(routines...)
		for _, l := range linters[first:] {
			l.program = extended
		}
	}
	return linters
}

// remark records a finding, once for each place and rule.
func (l *linter) remark(at kernel.Pos, rule, message string, details ...string) {
	r := report.Remark{Place: report.Place(at), Function: l.routine.Name, Rule: rule, Message: message, Details: details}
	r.IsError = rule == "contradictory-precondition" || rule == "contradictory-postcondition" || rule == "unsupported"
	if !slices.ContainsFunc(l.remarks, func(other report.Remark) bool { return other.Place == r.Place && other.Message == message }) {
		l.remarks = append(l.remarks, r)
	}
}

func (l *linter) run() error {
	if err := l.checkWords(); err != nil {
		return err
	}
	contract := l.routine.Contract
	call := harness.Call(l.routine, l.routine, nil)
	if possible, err := l.checkPossible("precondition", contract.Requires); err != nil || !possible {
		return err
	}
	if err := l.checkEquations(); err != nil {
		return err
	}
	if slices.ContainsFunc(contract.Ensures, func(c kernel.Clause) bool { return c.Cond == term.False }) {
		return nil // which is how a contract says that its routine does not return
	}
	if possible, err := l.checkPossible("postcondition", contract.Ensures, call); err != nil || !possible {
		return err
	}
	return l.checkDetermined()
}

// try climbs the cheap rungs on a harness.
func (l *linter) try(proc *kernel.Proc) (*attempt, error) {
	sub := &subject{Pos: proc.Pos, id: proc.ID, name: proc.Name, program: l.program, proc: proc}
	a, err := l.session.begin(l.ctx, sub, sub.planFor(l.session.strategies))
	if err != nil {
		return nil, err
	}
	return a, a.climb(a.open(), a.cheap)
}

func (a *attempt) isOpen(kind kernel.Kind) bool {
	return slices.ContainsFunc(a.open(), func(g *goal) bool { return g.Kind == kind })
}

// checkPossible looks for a run that gets past some statements, or for a proof that there is none.
func (l *linter) checkPossible(what string, clauses []kernel.Clause, before ...kernel.Stmt) (possible bool, err error) {
	const kindReached kernel.Kind = "reached"
	at := l.routine.Contract.Pos
	i := slices.IndexFunc(clauses, func(c kernel.Clause) bool { return c.File == at.File && c.Line >= at.Line })
	if i >= 0 {
		at = clauses[i].Pos
	}
	a, err := l.try(harness.Around(l.routine, l.routine.ID+"."+what, append(before, harness.Ask(at, kindReached, "", term.False))...))
	if err != nil {
		return false, err
	}
	if i := slices.IndexFunc(a.goals, (*goal).isUnsupported); i >= 0 {
		l.remark(a.goals[i].Pos, "unsupported", "this has no translation: "+a.goals[i].Text)
		return false, nil
	}
	if !a.isOpen(kindReached) {
		l.remark(at, "contradictory-"+what, "the "+what+" can never hold")
		return false, nil
	}
	for _, kind := range []searchKind{quickSearch, fullSearch} {
		if found, err := a.search(nil, kind); err != nil || found.Counterexample != nil {
			return true, err
		}
	}
	l.remark(at, "unmet-"+what, "no example that meets the "+what+" was found")
	return true, nil
}

// questions are claims about the state on entry, which are put to the prover together.
type questions struct {
	inputs harness.Inputs
	asked  []kernel.Stmt
	open   map[string]bool
}

// ask returns a function that says, once the questions are answered, whether claim was proved.
func (q *questions) ask(when, claim *term.Term) func() bool {
	text := strconv.Itoa(len(q.asked))
	q.asked = append(q.asked, harness.Ask(kernel.Pos{}, kernel.KindAssertion, text, term.Implies(when, claim)))
	return func() bool { return !q.open[text] }
}

// checkEquations looks at each postcondition that gives a cell its value.
func (l *linter) checkEquations() error {
	q := &questions{open: map[string]bool{}}
	var judges []func()
	for _, clause := range l.routine.Contract.Ensures {
		if clause.File == l.routine.Contract.File && clause.Kind == kernel.KindPostcondition {
			for _, equation := range harness.Equations(clause, &q.inputs) {
				judges = append(judges, l.judge(equation, q))
			}
		}
	}
	a, err := l.try(harness.Around(l.routine, l.routine.ID+".equations", append([]kernel.Stmt{q.inputs.Havoc(l.routine.Pos)}, q.asked...)...))
	if err != nil {
		return err
	}
	for _, g := range a.open() {
		q.open[g.Text] = true
	}
	for _, judge := range judges {
		judge()
	}
	return nil
}

// judge asks what it needs to know of an equation, and returns the function that remarks on the answers.
func (l *linter) judge(e harness.Equation, q *questions) func() {
	at, frame := e.Clause.Pos, l.routine.Contract.Frame
	if slices.ContainsFunc(e.Sources, func(r harness.Read) bool { return r.Cell == e.Cell }) {
		l.remark(at, "missing-old", `a location is equated with a term in its own new value; is \old missing?`)
		return func() {}
	}
	if frame == nil {
		return func() {}
	}
	isAssigned := q.ask(e.When, e.InFrame(frame))
	isReachable := q.ask(e.When, term.Or(e.InFrame(frame), e.Holds))
	var inside, outside []func() bool
	for _, source := range e.Sources {
		inside = append(inside, q.ask(source.When, source.InFrame(frame)))
		outside = append(outside, q.ask(source.When, term.Not(source.InFrame(frame))))
	}
	// An equation that holds an output says something of that output, and may leave its cell alone.
	describesOutput := slices.ContainsFunc(l.routine.Results, func(r *term.Term) bool { return term.Contains(term.And(e.When, e.Holds), r) })
	return func() {
		for i := range e.Sources {
			switch {
			case outside[i]():
			case inside[i]():
				describesOutput = true
			case isAssigned():
				l.remark(at, "missing-old", `the right side reads, after the call, a location that may be among those assigned; is \old missing?`)
			}
		}
		if !isReachable() && !describesOutput && !l.readsOutput(e, frame) {
			l.remark(at, "missing-assigns", "this gives a new value to a location that the assigns clause does not list")
		}
	}
}

// readsOutput reports whether the place or the condition of an equation may depend on what the call writes.
func (l *linter) readsOutput(e harness.Equation, frame *kernel.Frame) bool {
	read := term.Collect(term.OpState, append([]*term.Term{e.When}, e.Cell.Args[1:]...)...)
	return slices.ContainsFunc(harness.Visible(frame), func(r kernel.Region) bool { return slices.Contains(read, r.Map) })
}

// checkDetermined tries to prove that two calls from one state have the same outcome.
func (l *linter) checkDetermined() error {
	contract := l.routine.Contract
	if contract.Frame == nil || contract.Frame.Everything {
		if !l.hasBody { // from which a frame would be inferred
			l.remark(contract.Pos, "no-assigns", "there is no assigns clause, so a call may change anything")
		}
		return nil
	}
	if extensionOf(contract.File) == "cs" { // exceptions and static initialisers cannot be undone between the calls
		return nil
	}
	a, err := l.try(harness.Agreement(l.program, l.routine, l.routine, l.routine, harness.Visible(contract.Frame)))
	if err != nil {
		return err
	}
	if a.isOpen(harness.KindSameResult) {
		l.remark(contract.Pos, "undetermined", `the postconditions are not shown to determine \result`)
	}
	if a.isOpen(harness.KindSameMemory) {
		l.remark(contract.Frame.Pos, "undetermined", "the postconditions are not shown to determine every location that this clause lists")
	}
	return nil
}
