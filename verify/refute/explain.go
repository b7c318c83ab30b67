package refute

import (
	"fmt"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/interp"
	"vcgen/kernel/term"
)

// explainer says in a sentence what is wrong with a failing run.
type explainer struct {
	presenter kernel.Presenter
	*interp.Failure
	prog *kernel.Program
	proc *kernel.Proc
}

// claimants name who makes the claims that users write.
var claimants = map[kernel.Kind]string{
	kernel.KindPostcondition: "the contract", kernel.KindPrecondition: "the callee's contract", kernel.KindAssertion: "the assertion",
	kernel.KindInvariantEntry: "the invariant", kernel.KindInvariantPreserved: "the invariant", kernel.KindLemma: "the lemma",
}

func (e explainer) explain() string {
	switch {
	case e.Remark != "":
		return e.Remark
	case e.Cell != nil:
		if name := e.presenter.Name(e.State, e.Cell); name != "" {
			return fmt.Sprintf("line %d writes %s, which is outside the frame", e.Site.Line, name)
		}
		fallthrough
	case e.Kind == kernel.KindFrame && e.Cond == nil, e.Kind == kernel.KindLoopFrame && e.Cond == nil:
		return fmt.Sprintf("line %d writes outside the frame", e.Site.Line)
	case e.Instance == nil && len(e.Witnesses) == 2:
		return fmt.Sprintf("the measure goes from %v to %v; it must go down from a value that is not negative", e.Witnesses[0], e.Witnesses[1])
	case e.Instance == nil:
		return ""
	}
	if sentence := e.comparison(); sentence != "" || len(e.Witnesses) == 0 || claimants[e.Kind] == "" {
		return sentence
	}
	return "it is false at " + e.witnesses()
}

func (e explainer) witnesses() string {
	texts := make([]string, len(e.Witnesses))
	for i, witness := range e.Witnesses {
		texts[i] = spell(witness)
	}
	return strings.Join(texts, ", ")
}

// relations word what a comparison asks of its left side, and of its right.
var relations = map[signedOp][2]string{
	{term.OpEq, true}: {"", ""}, {term.OpEq, false}: {"anything but ", "anything but "},
	{term.OpLe, true}: {"at most ", "at least "}, {term.OpLe, false}: {"more than ", "less than "},
	{term.OpLt, true}: {"less than ", "more than "}, {term.OpLt, false}: {"at least ", "at most "},
}

var signs = map[string]string{"": "==", "anything but ": "!=", "at most ": "<=", "at least ": ">=", "less than ": "<", "more than ": ">"}

type signedOp struct {
	op     term.Op
	wanted bool
}

var floatComparisons = map[term.Op]term.Op{term.OpFEq: term.OpEq, term.OpFLe: term.OpLe, term.OpFLt: term.OpLt}

// comparison explains an instance that compares two values, or returns "".
func (e explainer) comparison() string {
	atom, wanted := e.Instance, true
	if atom.Op == term.OpNot {
		atom, wanted = atom.Args[0], false
	}
	op := atom.Op
	if plain, ok := floatComparisons[op]; ok {
		op = plain
	}
	relation, ok := relations[signedOp{op, wanted}]
	if !ok || atom.Args[0].Sort.IsRef || atom.Args[1].Sort.IsRef {
		return ""
	}
	values := [2]*term.Term{e.Scope.Eval(atom.Args[0]), e.Scope.Eval(atom.Args[1])}
	if values[0] == nil || values[1] == nil {
		return ""
	}
	claimant := claimants[e.Kind]
	for side := range 2 {
		if limit := atom.Args[1-side]; claimant == "" && op != term.OpEq && limit.IsNumber() && limit.Num.Abs().Cmp(term.N(1)) > 0 {
			return fmt.Sprintf("the value is %s; it must be %s%s", spell(values[side]), relation[side], spell(limit))
		}
		if name := e.name(atom.Args[side]); claimant != "" && name != "" {
			return fmt.Sprintf("%s is %s; %s says %s%s", name, spell(values[side]), claimant, relation[side], spell(values[1-side]))
		}
	}
	if atom.Args[0].Sort == term.Bool || !strings.ContainsAny(e.Text, "=<>") {
		return ""
	}
	side := 0
	if atom.Args[0].IsLiteral() {
		side = 1
	}
	sentence := fmt.Sprintf("it needs %s %s %s", spell(values[side]), signs[relation[side]], spell(values[1-side]))
	if len(e.Witnesses) > 0 {
		return "at " + e.witnesses() + ", " + sentence
	}
	return sentence
}

// name returns the source name of the variable or cell that t reads now, or "".
func (e explainer) name(t *term.Term) string {
	switch t.Op {
	case term.OpWrap, term.OpToReal, term.OpFloatToReal:
		return e.name(t.Args[0])
	case term.OpIte:
		if e.Scope.Eval(t.Args[0]) == term.True {
			return e.name(t.Args[1])
		}
		return e.name(t.Args[2])
	case term.OpState:
		if e.Kind == kernel.KindPostcondition && slices.Contains(e.proc.Params, t) {
			return "" // an input is not what went wrong
		}
		// A variable of a callee may be spelt like one of the procedure's own.
		if _, label := kernel.Snapshot(t); label == "" && e.State.Eval(t) == e.Scope.Eval(t) && (e.Kind != kernel.KindPrecondition || e.prog.IsGlobal(t)) {
			return e.presenter.Name(e.State, t)
		}
	case term.OpSelect:
		var keys []*term.Term
		for _, key := range t.Args[1:] {
			if keys = append(keys, e.Scope.Eval(key)); keys[len(keys)-1] == nil {
				return ""
			}
		}
		if e.prog.IsGlobal(t.Args[0]) {
			return e.presenter.Name(e.State, term.Select(t.Args[0], keys...))
		}
	}
	return ""
}
