// Package harness builds kernel procedures that put questions about other procedures.
//
// A harness takes a routine's parameters and precondition. Its assertions are the
// questions, so the ordinary prover and search for counterexamples answer them.
package harness

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// The kinds of the assertions of [Agreement].
const (
	KindSameResult kernel.Kind = "same-result"
	KindSameMemory kernel.Kind = "same-memory"
)

// Around returns a procedure with the inputs and the precondition of routine, and another body.
func Around(routine *kernel.Proc, id string, body ...kernel.Stmt) *kernel.Proc {
	proc := *routine
	proc.ID, proc.Body, proc.HasBody, proc.Inline, proc.Verify = id, body, true, false, false
	if written := routine.Contract; written != nil {
		proc.Contract = &kernel.Contract{Requires: written.Requires, Entry: slices.DeleteFunc(slices.Clone(written.Entry),
			func(c kernel.Clause) bool { return c.Mode != kernel.Admitted })}
	}
	return &proc
}

// Bodiless returns a copy of routine that is known only by its contract.
func Bodiless(routine *kernel.Proc) *kernel.Proc {
	proc := *routine
	proc.ID, proc.Body, proc.HasBody, proc.Inline, proc.Verify = routine.ID+".contract", nil, false, false, false
	return &proc
}

// Inlined returns a copy of routine that is known only by its body and its precondition.
func Inlined(routine *kernel.Proc) *kernel.Proc {
	proc := Around(routine, routine.ID+".body", routine.Body...)
	proc.Inline = true
	return proc
}

// Call passes the parameters of caller on to callee.
func Call(caller, callee *kernel.Proc, results []*term.Term) *kernel.Call {
	return &kernel.Call{Pos: callee.Pos, Callee: callee.ID, Args: caller.Params, Results: results, Text: CallText(callee)}
}

// CallText is how a trace shows a [Call].
func CallText(callee *kernel.Proc) string { return callee.Name + "(...)" }

// Ask returns an assertion that is not assumed afterwards.
func Ask(at kernel.Pos, kind kernel.Kind, text string, claim *term.Term) *kernel.Assert {
	return &kernel.Assert{Clause: kernel.Clause{Pos: at, Kind: kind, Text: text, Cond: claim, Mode: kernel.CheckOnly}}
}

// Inputs makes variables whose values a counterexample may pick. They stand for quantified ones.
type Inputs struct{ vars []*term.Term }

// New returns a variable of each sort.
func (in *Inputs) New(sorts ...*term.Sort) []*term.Term {
	start := len(in.vars)
	for _, sort := range sorts {
		in.vars = append(in.vars, term.State("harness.any"+strconv.Itoa(len(in.vars)), sort))
	}
	return in.vars[start:len(in.vars):len(in.vars)]
}

// Havoc returns the statement that gives the variables their values.
func (in *Inputs) Havoc(at kernel.Pos) kernel.Stmt {
	return &kernel.Havoc{Pos: at, Vars: in.vars, Chosen: true}
}

// Agreement returns a harness for routine that runs first, puts memory back, and runs second.
// It asserts that they return the same, and leave the same in the cells of regions, which are read on entry.
func Agreement(program *kernel.Program, routine, first, second *kernel.Proc, regions []kernel.Region) *kernel.Proc {
	const between = "harness.between"
	at := routine.Pos
	expected := make([]*term.Term, len(routine.Results))
	sameResult, isNew := term.True, term.False
	for i, result := range routine.Results {
		expected[i] = term.State("harness.result"+strconv.Itoa(i), result.Sort)
		sameResult = term.And(sameResult, term.Eq(result, expected[i]))
		if result.Sort.IsRef {
			isNew = term.Or(isNew, term.Lt(result, term.Zero))
		}
	}
	body := []kernel.Stmt{Call(routine, first, expected), &kernel.Mark{Pos: at, Label: between}}
	for _, m := range program.Maps() {
		if m != kernel.T && !slices.Contains(program.Fixed, m) {
			body = append(body, &kernel.Fill{Pos: at, Region: kernel.Whole(m), Values: kernel.At(kernel.Pre, m), Silent: true})
		}
	}
	for _, v := range program.Globals {
		if v.Sort.Kind != term.KindMap {
			body = append(body, &kernel.Assign{Pos: at, Var: v, Value: kernel.At(kernel.Pre, v)})
		}
	}
	body = append(body, Call(routine, second, routine.Results))

	var inputs Inputs
	var questions []kernel.Stmt
	if len(expected) > 0 {
		questions = append(questions, Ask(at, KindSameResult, "both return the same", term.Or(isNew, sameResult)))
	}
	for _, region := range regions {
		keys := inputs.New(region.Map.Sort.Keys...)
		cell := term.Select(region.Map, keys...)
		isCompared := term.And(term.Le(term.Zero, keys[0]), term.Open(kernel.At(kernel.Pre, region.Cells), keys, term.Rebuild))
		same := term.Eq(cell, term.Select(kernel.At(between, region.Map), keys...))
		if cell.Sort.IsRef {
			holdsNew := term.And(isCompared, term.Lt(cell, term.Zero))
			isNew, same = term.Or(isNew, holdsNew), term.Or(holdsNew, same)
		}
		questions = append(questions, Ask(at, KindSameMemory, "both leave the same in memory", term.Implies(isCompared, same)))
	}
	if isNew != term.False {
		questions = append(questions, &kernel.If{Pos: at, Cond: isNew, Then: []kernel.Stmt{&kernel.Unsupported{Pos: at, What: "comparing blocks that each call allocates"}}})
	}
	return Around(routine, routine.ID+".agreement", slices.Concat(body, []kernel.Stmt{inputs.Havoc(at)}, questions)...)
}

// Visible returns the regions of a frame that a caller can observe.
func Visible(frame *kernel.Frame) []kernel.Region {
	return slices.DeleteFunc(slices.Clone(frame.Regions), func(r kernel.Region) bool { return r.Hidden || r.Passive })
}
