package kernel

import (
	"iter"
	"sync"

	"vcgen/kernel/term"
)

// Program is a whole run's input, translated.
type Program struct {
	// Globals are the state variables that procedures share, apart from T, V0,
	// E and Frontier. Every other variable is local to one activation.
	Globals []*term.Term
	// Widths gives the bytes per cell of those maps that are views of one byte
	// memory. Inputs that give two views of a byte different values cannot exist.
	Widths map[*term.Term]int
	// Fixed lists the maps that, like T, are written only at a block just made.
	// A frame that admits everything still keeps their other cells.
	Fixed []*term.Term
	// Unframed lists the maps in which a loop may make silent writes that no frame covers.
	Unframed  []*term.Term
	Procs     []*Proc
	Classes   []*Class
	Functions []*Function
	Lemmas    []*Lemma
	// Opaque stands in for the missing contract of a recursive procedure.
	// If it is nil, such a call may write everything.
	Opaque   *Contract
	Warnings []Diagnostic

	indexOnce sync.Once
	procs     map[string]*Proc
	classes   map[string]*Class
	functions map[string]*Function
	globals   map[*term.Term]bool
}

// Proc is a function, method or initialiser.
type Proc struct {
	Pos
	ID, Name        string // ID is unique; Name is what a user calls it
	Params, Results []*term.Term
	Contract        *Contract // nil reads as "requires true"
	Body            []Stmt
	HasBody         bool
	// Inline makes calls run the body rather than use the contract.
	Inline bool
	// Verify asks for a verdict.
	Verify bool
	// ByContract makes a caller's run use the contract even if the body is under proof too.
	// It is for a library's routines, so that a verdict does not depend on which others are checked.
	ByContract bool
	// Lemmas are those in scope, axioms included.
	Lemmas []*Lemma
	// Model qualifies the verdict, as in "exact real arithmetic".
	Model []string
	// Splits are the ways to divide the inputs in a report. The cases of each
	// are exclusive, cover the precondition, and are read on entry.
	Splits [][]Case
	// Samples may be nil. It yields the same inputs each time, the smallest first.
	Samples iter.Seq[Sample]
	// Usual are formulas, read on entry, that a counterexample keeps unless the fault needs otherwise.
	Usual []*term.Term
	// Presenter may be nil.
	Presenter Presenter
}

// Case is a named part of a procedure's inputs.
type Case struct {
	Label string
	Cond  *term.Term
}

// Class is the target of [Init].
type Class struct {
	Name    string
	Started *term.Term // a global bool, which never falls
	SFI     string     // the ID of the procedure that initialises the static fields
}

// Function is a logic function or predicate. It reads no state: the maps that
// it depends on are among its parameters.
type Function struct {
	Pos
	Name   string // unique
	Params []*term.Sort
	Result *term.Sort
	// Body is a lambda over Params, or a plain term if there are none. It is nil
	// for a function known only by axioms. It may be recursive, and is then
	// trusted only once it is shown to terminate.
	Body *term.Term
	// Cases define an inductive predicate: the least one that meets these closed formulas.
	Cases []*term.Term
}

// Lemma is a closed formula that is proved from earlier ones, or an axiom.
type Lemma struct {
	Pos
	ID, Name string
	Formula  *term.Term
	Mode     Mode     // Admitted for an axiom
	Earlier  []*Lemma // those that its proof may use
	// Variables name, for a counterexample, the first of the variables that leading quantifiers bind.
	Variables []string
}

func (p *Program) index() *Program {
	p.indexOnce.Do(func() {
		p.procs = byName(p.Procs, func(proc *Proc) string { return proc.ID })
		p.classes = byName(p.Classes, func(class *Class) string { return class.Name })
		p.functions = byName(p.Functions, func(f *Function) string { return f.Name })
		p.globals = map[*term.Term]bool{T: true, V0: true, E: true, Frontier: true}
		for _, global := range p.Globals {
			p.globals[global] = true
		}
	})
	return p
}

func byName[Item any](items []Item, name func(Item) string) map[string]Item {
	index := make(map[string]Item, len(items))
	for _, item := range items {
		index[name(item)] = item
	}
	return index
}

// Proc returns the procedure with an ID, or nil. Like the other look-ups, it
// may be called only once the program is complete.
func (p *Program) Proc(id string) *Proc { return p.index().procs[id] }

// Class returns the class with a name, or nil.
func (p *Program) Class(name string) *Class { return p.index().classes[name] }

// Function returns the logic function with a name, or nil.
func (p *Program) Function(name string) *Function { return p.index().functions[name] }

// IsGlobal reports whether procedures share the variable v.
func (p *Program) IsGlobal(v *term.Term) bool { return p.index().globals[v] }

// Maps returns the global maps, T first.
func (p *Program) Maps() []*term.Term {
	maps := []*term.Term{T}
	for _, global := range p.Globals {
		if global.Sort.Kind == term.KindMap && global != T {
			maps = append(maps, global)
		}
	}
	return maps
}
