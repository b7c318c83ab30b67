package kernel

import "vcgen/kernel/term"

// Stmt is a pointer to one of the statement types of this file.
type Stmt interface{ Place() Pos }

// Assign sets a local, or a global that is not a map.
type Assign struct {
	Pos
	Var, Value *term.Term
}

// Write sets one cell of a global map. Level 3 checks it against the frames in
// force, unless the block is newer than the frame.
type Write struct {
	Pos
	Map   *term.Term
	Keys  []*term.Term
	Value *term.Term
	// Silent skips the frame check. It is for a write that mirrors a checked
	// one, and every frame that admits that one must cover this one too,
	// unless the map is among [Program.Unframed].
	Silent bool
}

// Fill sets a region of a global map, as [Write] sets a cell.
type Fill struct {
	Pos
	Region
	Values *term.Term // a map to take the cells from; nil for arbitrary values
	Silent bool
}

// Havoc gives arbitrary values of their sorts to locals or scalar globals.
// A local that was never assigned holds such a value too.
type Havoc struct {
	Pos
	Vars []*term.Term
	// Chosen makes the values inputs, which a counterexample may pick.
	// Otherwise a refuting run must fail whatever they are.
	Chosen bool
	// Event, if not empty, is what a report says when the one variable, a bool, is true.
	Event string
}

// Assume discards the runs in which Cond is false.
type Assume struct {
	Pos
	Cond   *term.Term
	Reason string // if not empty, the report lists it as an assumption
	// Given, if not nil, makes the statement a rule of inference: Cond is assumed
	// only where Given can be proved of every run that gets here. Runs ignore it.
	Given *term.Term
}

// Assert is an obligation.
type Assert struct{ Clause }

// NewInstance puts a new block in [V0]. Its cells hold arbitrary values.
type NewInstance struct{ Pos }

// Init starts a class's static initialisation, unless that has started.
type Init struct {
	Pos
	Class string
}

// Catch moves the pending exception to Into if its type is among Types, and
// otherwise sets Into to 0. Nil Types catch everything.
type Catch struct {
	Pos
	Types []int64
	Into  *term.Term
}

// CallKind says how a call finds its target.
type CallKind uint8

// The kinds of call. The first two become CALL and the last DELCALL.
const (
	Direct CallKind = iota
	Virtual
	Delegate
)

// Call runs a procedure. A caller that cares must test [E] afterwards.
type Call struct {
	Pos
	Kind CallKind
	// Callee is the ID of the procedure that runs if no target is selected.
	// It is empty if the front end has ensured that one always is.
	Callee   string
	Selector *term.Term // a dynamic type or function number; nil for a direct call
	Targets  []Target
	Args     []*term.Term
	Results  []*term.Term // locals that receive the first of the callee's results
	Text     string       // the call as written, for traces; may be empty
	// Covered says that Callee's contract holds of every target too, so a proof
	// uses Targets only where the selector is known.
	Covered bool
	// Frame, if not nil, replaces the frames in force during the call. It is read
	// at the call. An initialiser runs under one that admits everything.
	Frame *Frame
}

// Target is the procedure that runs when a call's selector is among When.
type Target struct {
	When   []int64
	Callee string
}

// If branches. Labels inside it can be reached from anywhere in the procedure.
type If struct {
	Pos
	Cond       *term.Term
	Then, Else []Stmt
}

// Goto jumps to a label.
type Goto struct {
	Pos
	Label string
}

// Label is the target of jumps. A cycle through it makes it a loop head.
type Label struct {
	Pos
	Name string
	Loop *Loop // what the user wrote about the loop; may be nil
}

// Mark takes the snapshot that [At] reads.
type Mark struct {
	Pos
	Label string
}

// Return leaves the procedure, as the end of its body does.
type Return struct{ Pos }

// Unsupported stands for source with no translation. A procedure that may reach it is unsupported.
type Unsupported struct {
	Pos
	What string
}

// Walk calls visit on each statement of body, nested ones included, in order.
func Walk(body []Stmt, visit func(Stmt)) {
	for _, stmt := range body {
		visit(stmt)
		if branch, ok := stmt.(*If); ok {
			Walk(branch.Then, visit)
			Walk(branch.Else, visit)
		}
	}
}

// Reads returns the terms that a statement evaluates, apart from those of nested statements.
func Reads(stmt Stmt) []*term.Term {
	var terms []*term.Term
	switch s := stmt.(type) {
	case *Assign:
		terms = append(terms, s.Value)
	case *Write:
		terms = append(append(terms, s.Keys...), s.Value)
	case *Fill:
		terms = append(terms, s.Cells)
		if s.Values != nil {
			terms = append(terms, s.Values)
		}
	case *Assume:
		terms = append(terms, s.Cond)
		if s.Given != nil {
			terms = append(terms, s.Given)
		}
	case *Assert:
		terms = append(terms, s.Cond)
	case *If:
		terms = append(terms, s.Cond)
	case *Call:
		terms = append(terms, s.Args...)
		if s.Selector != nil {
			terms = append(terms, s.Selector)
		}
		terms = append(terms, specTerms(s.Frame, nil)...)
	case *Label:
		terms = s.Loop.Terms()
	}
	return terms
}
