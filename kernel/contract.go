package kernel

import (
	"slices"

	"vcgen/kernel/term"
)

// Kind is the stable name of a kind of obligation. Front ends add their own,
// in lower case with hyphens, for the faults of their language.
type Kind string

// The kinds that the levels themselves raise, and those that front ends share.
const (
	KindAssertion          Kind = "assertion"
	KindPrecondition       Kind = "precondition"
	KindPostcondition      Kind = "postcondition"
	KindFrame              Kind = "frame"
	KindLoopFrame          Kind = "loop-frame"
	KindInvariantEntry     Kind = "invariant-entry"
	KindInvariantPreserved Kind = "invariant-preserved"
	KindVariant            Kind = "variant"
	KindTermination        Kind = "termination"
	KindBehaviors          Kind = "behaviors"
	KindException          Kind = "exception"
	KindLemma              Kind = "lemma"
	KindUnsupported        Kind = "unsupported"
)

// KindAdvice marks an [Assert] that is no obligation. Proofs pass over it, and so does a run
// unless it is asked for that kind. Its Text is the warning to give if a run breaks it.
const KindAdvice Kind = "advice"

// Mode says which half of "prove, then assume" applies to a clause.
type Mode uint8

// The modes.
const (
	Proved    Mode = iota // proved where it is owed, and assumed afterwards
	CheckOnly             // proved and never assumed
	Admitted              // assumed and never proved
)

// Clause is a formula with its origin.
type Clause struct {
	Pos
	Kind Kind
	// Text says what is claimed: the clause as written, or a short phrase.
	// An admitted clause with a Text is listed as an assumption.
	Text string
	Cond *term.Term
	Mode Mode
}

// Region is a set of cells of a global map.
type Region struct {
	Map *term.Term
	// Cells is a bool lambda over the map's keys. The levels do best with
	// disjunctions of "block == b && lo <= index && index <= hi".
	Cells *term.Term
	// Passive cells of a frame may change, as those of a pending static
	// initialiser do, and yet the frame admits no checked write to them.
	Passive bool
	// Hidden cells only mirror another region, or hold bookkeeping. Proofs ignore the flag.
	Hidden bool
}

// Whole returns the region of all cells of m.
func Whole(m *term.Term) Region { return Region{Map: m, Cells: term.Bind(m.Sort.Keys, term.True)} }

// Frame is what a procedure or loop may write in the global maps. Blocks made
// inside it are always writable, and scalar globals are not restricted.
type Frame struct {
	Pos
	Regions    []Region // a map may have several
	Everything bool
}

// Loop holds the annotations of a loop. A front end checks by itself that the
// locals which a loop assigns are in the written frame.
type Loop struct {
	Invariants []Clause
	Frame      *Frame  // read at the loop head, in each iteration; nil to infer
	Variant    *Clause // Cond is an integer
	// Names lists the source expressions in scope at the head. It may be nil.
	Names func() []Name
}

// Contract specifies a procedure. In Ensures and Frame a parameter means its
// value on entry, with or without [At]. The frame is read on entry.
type Contract struct {
	Pos
	Requires []Clause
	// Entry holds on entry to the procedure under proof, and means nothing at a
	// call. Admitted clauses describe the environment, and come before Requires.
	// The others are obligations that follow from Requires.
	Entry []Clause
	// Ensures holds on every exit. A clause for normal exits only must test E.
	Ensures []Clause
	// Frame may be nil: then it is inferred from the body, or is everything.
	Frame *Frame
	// Sets lists the scalar globals, such as E, that a call may change. Those
	// that a body may change are found without it, apart from E: a body that
	// can return with E set must list it.
	Sets []*term.Term
	// Allocates says that a procedure with no body may hand out new blocks.
	Allocates bool
	// Chosen lets a counterexample pick the outcome of a procedure with no body.
	Chosen     bool
	Decreases  *Clause // Cond is an integer
	Terminates *Clause // when the procedure must terminate; nil asks nothing
	// Collective tells a run on several ranks how they meet in a call. Proofs ignore it.
	Collective *Collective
}

// IsAnnotated reports whether the loop has an invariant besides those that a front end admits on its own account.
func (l *Loop) IsAnnotated() bool {
	return slices.ContainsFunc(l.Invariants, func(c Clause) bool { return c.Mode != Admitted || c.Text != "" })
}

// Terms returns every term of l, which may be nil.
func (l *Loop) Terms() []*term.Term {
	if l == nil {
		return nil
	}
	return specTerms(l.Frame, [][]Clause{l.Invariants}, l.Variant)
}

// Terms returns every term of c, which may be nil.
func (c *Contract) Terms() []*term.Term {
	if c == nil {
		return nil
	}
	return specTerms(c.Frame, [][]Clause{c.Requires, c.Entry, c.Ensures}, c.Decreases, c.Terminates)
}

func specTerms(frame *Frame, lists [][]Clause, optional ...*Clause) []*term.Term {
	var terms []*term.Term
	for _, list := range lists {
		for _, clause := range list {
			terms = append(terms, clause.Cond)
		}
	}
	for _, clause := range optional {
		if clause != nil {
			terms = append(terms, clause.Cond)
		}
	}
	if frame != nil {
		for _, region := range frame.Regions {
			terms = append(terms, region.Cells)
		}
	}
	return terms
}
