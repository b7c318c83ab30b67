package report

import "fmt"

// FormatVersion is the version of the JSON form. It rises when a field is
// removed or changes its meaning, and not when one is added.
const FormatVersion = 1

// Place is a place in a source file. A kernel.Pos converts to it.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Col  int    `json:"column"`
}

// Where prints p as file:line:col.
func (p Place) Where() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col) }

// Verdict is the outcome for a function or lemma.
type Verdict string

// The verdicts.
const (
	Verified    Verdict = "verified"    // proved for all inputs and sizes
	Refuted     Verdict = "refuted"     // a failing run was found and replayed
	Bounded     Verdict = "bounded"     // no failure within the bound asked for
	Unknown     Verdict = "unknown"     // neither proved nor refuted
	Conditional Verdict = "conditional" // proved, but rests on something in the run that is not
	Vacuous     Verdict = "vacuous"     // the precondition is contradictory
	Unsupported Verdict = "unsupported" // reaches a construct with no translation
)

var verdicts = []Verdict{Verified, Bounded, Refuted, Unknown, Conditional, Vacuous, Unsupported}

// Status is the outcome for one obligation.
type Status string

// The statuses.
const (
	StatusProved      Status = "proved"
	StatusRefuted     Status = "refuted"
	StatusBounded     Status = "bounded"
	StatusUnknown     Status = "unknown"
	StatusUnsupported Status = "unsupported"
)

// Run is the result of verifying some files.
type Run struct {
	Format    int        `json:"format"`
	Version   string     `json:"version"` // of vcgen
	Shard     *Shard     `json:"shard,omitempty"`
	Functions []Function `json:"functions"` // lemmas included
	Warnings  []Warning  `json:"warnings,omitempty"`
}

// Shard says which part of a split run a report covers.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Input is a digest of the program and options, the same in all shards of a run.
	Input string `json:"input"`
}

// Function is the result for a function, method or lemma.
type Function struct {
	ID   string `json:"id"` // unique in the run
	Name string `json:"name"`
	Place
	Lemma   bool    `json:"lemma,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Model qualifies the verdict, as in "exact real arithmetic".
	Model       []string     `json:"model,omitempty"`
	Obligations []Obligation `json:"obligations"`
	// Assumptions are what the verdict rests on and the run does not check.
	Assumptions []Assumption `json:"assumptions"`
	// Contract says whether the user's contract is certified. It is nil if the user wrote none.
	Contract *Certification `json:"contract,omitempty"`
	// Uses holds the IDs of the contracts and lemmas of this run that the proof used.
	Uses []string `json:"uses,omitempty"`
	// RestsOn holds the IDs of the functions whose verdicts make this one conditional.
	RestsOn []string `json:"restsOn,omitempty"`
	// Cases are given only where their verdicts differ.
	Cases          []Case          `json:"cases,omitempty"`
	Counterexample *Counterexample `json:"counterexample"`
	// Search says how the search for a counterexample ended, if the verdict is unknown.
	Search string `json:"search,omitempty"`
	// Fault describes an internal fault, with the pass in which it happened.
	Fault string `json:"fault,omitempty"`
}

// Obligation is one thing that a function must be shown to do.
type Obligation struct {
	Kind string `json:"kind"`
	Place
	// Text is the clause as written, or a short phrase.
	Text   string `json:"text,omitempty"`
	Status Status `json:"status"`
	// By names who closed it: "simplifier", or a solver.
	By string `json:"by,omitempty"`
	// Reason says why it is neither proved nor refuted.
	Reason string `json:"reason,omitempty"`
}

// AssumptionKind says what sort of thing is assumed.
type AssumptionKind string

// The kinds of assumption.
const (
	AssumedContract AssumptionKind = "contract"    // of a function with no body in the run
	AssumedBody     AssumptionKind = "left-out"    // a body or lemma that --function left out
	AssumedShard    AssumptionKind = "other-shard" // a body or lemma that another shard checks
	AssumedAxiom    AssumptionKind = "axiom"
	AssumedFact     AssumptionKind = "fact" // an admitted clause, or a rule of a profile
)

// Assumption is something that a verdict takes on trust.
type Assumption struct {
	Kind AssumptionKind `json:"kind"`
	// Name is that of the function or axiom, or the text of the fact.
	Name string `json:"name"`
	Place
}

// Case is the verdict for a named part of a function's inputs.
type Case struct {
	Label   string  `json:"label"`
	Verdict Verdict `json:"verdict"`
}

// Warning is a remark that changes no verdict.
type Warning struct {
	Place
	Message string `json:"message"`
}

// Counterexample is a run that breaks an obligation.
type Counterexample struct {
	// Kind and Place are those of the obligation that the run breaks.
	Kind string `json:"kind"`
	Place
	// When holds facts about the input, such as "X and Y are the same matrix".
	When   []string  `json:"when,omitempty"`
	Inputs []Binding `json:"inputs"`
	Trace  []Step    `json:"trace,omitempty"`
	// Explanation holds closing lines, such as "Y->data[0] is 6; the contract says 4".
	Explanation []string `json:"explanation,omitempty"`
}

// Binding is a source name with its value.
type Binding struct {
	Name  string     `json:"name"`
	Value string     `json:"value"`
	Grid  [][]string `json:"grid,omitempty"` // the entries of a matrix, by row
}

// Step is a statement of a failing run, with the values that it changed.
type Step struct {
	Place
	Text    string    `json:"text"`
	Changes []Binding `json:"changes,omitempty"`
}
