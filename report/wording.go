package report

import (
	"fmt"
	"slices"
	"strings"
)

// wording is how the formats speak of one kind of obligation.
type wording struct {
	noun    string // completes "... is not proved"
	failure string // the headline of a refutation
	remedy  string // the next step after a refutation
}

// wordingOf covers the kinds that every language has. The faults of one language are named by their kind.
func wordingOf(kind string) wording {
	const fixEither = "correct the code, or exclude this input with a requires clause"
	switch kind {
	case "assertion", "postcondition":
		return wording{kind, kind + " does not hold", fixEither}
	case "precondition":
		return wording{"callee's precondition", "callee's precondition does not hold", "establish it before the call, or require it of the caller"}
	case "frame":
		return wording{"assigns clause", "write outside the assigns clause", "remove the write, or add its location to the assigns clause"}
	case "loop-frame":
		return wording{"loop assigns clause", "write outside the loop assigns clause", "remove the write, or add its location to the loop assigns clause"}
	case "invariant-entry":
		return wording{"loop invariant on entry", "loop invariant does not hold on entry", "weaken the invariant, or establish it before the loop"}
	case "invariant-preserved":
		return wording{"preservation of the loop invariant", "loop invariant is not preserved", "correct the loop's body or guard, or the invariant"}
	case "variant":
		return wording{"variant", "variant is negative or does not decrease", "choose a measure that is not negative and falls at each step"}
	case "termination":
		return wording{"termination", "termination is not guaranteed", "add a loop variant or a decreases clause"}
	case "behaviors":
		return wording{"coverage of the behaviors", "behaviors are not complete or not disjoint", "correct the assumes clauses"}
	case "exception":
		return wording{"absence of other exceptions", "an exception escapes that no clause admits", "prevent or catch it, or admit it with a signals clause"}
	case "same-result":
		return wording{"agreement on the result", "the routine and its reference return different results", "correct one of them, or exclude this input with a requires clause"}
	case "same-memory":
		return wording{"agreement on memory", "the routine and its reference leave different values", "correct one of them, or exclude this input with a requires clause"}
	case "index-overflow":
		return wording{"absence of an index overflow", "an index or count overflows", "compute it in a wider type, or bound the sizes with a requires clause"}
	case "pointer-range":
		return wording{"range of the pointer", "a pointer is formed out of range", fixEither}
	case "lemma":
		return wording{"lemma", "lemma is false", "correct the lemma"}
	}
	words := strings.ReplaceAll(kind, "-", " ")
	return wording{words + " check", words + " check fails", fixEither}
}

// finding is something that a reader must look at. All formats show the same findings.
type finding struct {
	Place
	rule    string // the kind of obligation, or the verdict
	verdict Verdict
	message string
	details []string
	example *Counterexample
	next    string
}

// findings lists what keeps f from passing. Once f is refuted, the obligations
// that were left undecided are not listed: most follow from the same fault.
func (f *Function) findings() []finding {
	switch {
	case f.Fault != "":
		return []finding{{Place: f.Place, rule: "internal-fault", verdict: Unknown, message: "internal fault " + f.Fault,
			next: "report it with this input; the other functions are not affected"}}
	case f.Verdict == Vacuous:
		return []finding{{Place: f.Place, rule: string(Vacuous), verdict: Vacuous, message: "no input meets the precondition and the axioms",
			next: "look for two clauses that contradict each other"}}
	case f.Verdict == Conditional:
		return []finding{{Place: f.Place, rule: string(Conditional), verdict: Conditional, message: "the proof " + f.restsOn()}}
	case f.Counterexample != nil:
		return []finding{f.refutation()}
	}
	var found []finding
	for _, o := range f.Obligations {
		switch o.Status {
		case StatusUnsupported:
			found = append(found, finding{Place: o.Place, rule: o.Kind, verdict: Unsupported, message: "unsupported: " + o.Text,
				next: "move it into a function that has a contract, and leave that one out with --function"})
		case StatusUnknown:
			found = append(found, finding{Place: o.Place, rule: o.Kind, verdict: Unknown, message: wordingOf(o.Kind).noun + " is not proved",
				details: nonEmpty(labelled("claim", o.Text), o.Reason)})
		}
	}
	if last := len(found) - 1; last >= 0 && f.Verdict == Unknown {
		found[last].details = append(found[last].details, nonEmpty(labelled("no counterexample", f.Search))...)
		found[last].next = "strengthen the loop invariants or callee contracts that it depends on, or try --bound N or a longer --timeout"
		if f.Lemma {
			found[last].next = "state an earlier lemma that it follows from, or try a longer --timeout"
		}
	}
	return found
}

// explanation gives the lines that follow the message in a format that shows no trace.
func (found finding) explanation() []string {
	lines := slices.Clone(found.details)
	if found.example != nil {
		lines = append(append(lines, found.example.Input()), found.example.Explanation...)
	}
	return nonEmpty(append(lines, labelled("next", found.next))...)
}

func (f *Function) refutation() finding {
	example := f.Counterexample
	words := wordingOf(example.Kind)
	claim := ""
	for _, o := range f.Obligations {
		if claim == "" && o.Status == StatusRefuted {
			claim = labelled("claim", o.Text)
		}
	}
	return finding{Place: example.Place, rule: example.Kind, verdict: Refuted, message: words.failure,
		details: nonEmpty(claim), example: example, next: words.remedy}
}

func (f *Function) restsOn() string {
	verb := "is"
	if len(f.RestsOn) > 1 {
		verb = "are"
	}
	return fmt.Sprintf("rests on %s, which %s not verified", joinWords(f.RestsOn), verb)
}

// assumptionLines words the assumptions of f, one line for each kind and each fact.
func (f *Function) assumptionLines() []string {
	names := map[AssumptionKind][]string{}
	for _, assumption := range f.Assumptions {
		names[assumption.Kind] = append(names[assumption.Kind], assumption.Name)
	}
	lines := f.certificationLines()
	list := func(kind AssumptionKind, one, many string) {
		switch of := names[kind]; {
		case len(of) == 1:
			lines = append(lines, fmt.Sprintf(one, of[0]))
		case len(of) > 1:
			lines = append(lines, fmt.Sprintf(many, joinWords(of)))
		}
	}
	list(AssumedContract, "assumes the contract of %s", "assumes the contracts of %s")
	list(AssumedBody, "assumes %s, which this run leaves out", "assumes %s, which this run leaves out")
	list(AssumedShard, "assumes %s, which another shard checks", "assumes %s, which other shards check")
	list(AssumedAxiom, "assumes the axiom %s", "assumes the axioms %s")
	for _, fact := range names[AssumedFact] {
		lines = append(lines, "assumes: "+fact)
	}
	return lines
}

// Input words the start of a failing run, as in "when X is Y, with a = 3 and Y = [1]".
func (c *Counterexample) Input() string {
	var parts []string
	if len(c.When) > 0 {
		parts = append(parts, "when "+joinWords(c.When))
	}
	if len(c.Inputs) > 0 {
		parts = append(parts, "with "+joinWords(equations(c.Inputs)))
	}
	return strings.Join(parts, ", ")
}

func (s Step) changes() string { return strings.Join(equations(s.Changes), ", ") }

func equations(bindings []Binding) []string {
	texts := make([]string, len(bindings))
	for i, binding := range bindings {
		texts[i] = binding.Name + " = " + binding.Value
	}
	return texts
}

// summary counts the verdicts, as in "2 verified, 1 refuted".
func (r *Run) summary() string {
	counts := map[Verdict]int{}
	for i := range r.Functions {
		counts[r.Functions[i].Verdict]++
	}
	var parts []string
	for _, verdict := range verdicts {
		if counts[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdict))
		}
	}
	return strings.Join(parts, ", ")
}

// titles returns what to call each function: its name, or its ID where two share a name.
func (r *Run) titles() []string {
	sharing := map[string]int{}
	for i := range r.Functions {
		sharing[r.Functions[i].Name]++
	}
	titles := make([]string, len(r.Functions))
	for i := range r.Functions {
		f := &r.Functions[i]
		if titles[i] = f.Name; sharing[f.Name] > 1 {
			titles[i] = f.ID
		}
	}
	return titles
}

func joinWords(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// labelled puts a label before text, on one line. It returns "" for no text.
func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return label + ": " + strings.Join(strings.Fields(text), " ")
}

func nonEmpty(texts ...string) []string {
	var kept []string
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}
