package c

import (
	"io/fs"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
)

// Profile is what is known of a library. It is in force in a run in which a
// translation unit declares one of its Triggers.
type Profile struct {
	Name string
	// Headers are searched after every -I folder. Their bodies get no verdict.
	// One in the folder overlay is read at the end of each real header of its name.
	Headers fs.FS
	// Specs holds the library's .acsl files at its root: logic definitions, and
	// contracts each before its prototype. They are found by name, parsed only
	// when used, and attach to whichever declaration a translation unit has,
	// with parameters by position. A user's contract or definition comes first.
	// The macros of the translation unit are expanded in them.
	Specs fs.FS
	// Triggers are typedef names.
	Triggers []string
	// Prelude is C text that goes before an .acsl file that uses a trigger which the C file does not.
	Prelude string
	// Defines are predefined for the embedded headers, as NAME or NAME=VALUE.
	// ComplexDefines are added under [Options.ComplexScalars].
	Defines, ComplexDefines []string
	// ExactFloats reads float, double and their complex types as exact numbers,
	// and makes division by zero an obligation.
	ExactFloats bool
	// IndexArithmetic says that the library's integers are indices and counts. Their overflow
	// gets a kind of its own, and a pointer that is formed out of range gets a warning.
	IndexArithmetic bool
	// Builtins are further functions for annotations, as in [acsl.Host].
	Builtins map[string]func([]acsl.Value) (acsl.Value, error)
	// Member may be nil. It is asked about each p->name in code, with the tag of the struct or else its
	// typedef name, and answers for the structs that are not in memory. A member of a member is named "name.part".
	Member func(holder, name string) (m Member, modelled bool)
	// Derive may be nil. For a function that Specs lack it returns a contract with its prototype, or "".
	Derive func(name string) string
	// Finish may be nil. It is called on each translated function, with or
	// without a body, and may change its Proc, whose Contract may be nil.
	// Bodies are complete only when Link is called.
	Finish func(Routine) error
	// Link may be nil. It is called last, before any look-up in the program.
	Link func(*kernel.Program, Memory) error
}

// Member is a member of a struct that a [Profile] models.
type Member struct {
	// Value is ACSL over the pointer `holder`. If it is empty, the member is unsupported.
	Value string
	// Slot is set for a pointer to a function. It names the contract of whatever function
	// is there, and Value is then a number that tells those apart, or 0 for none.
	Slot string
	// Writable lets code assign the member, whatever its frame says. Value must be one model field.
	// The elements of an array are the member "name[]", whose Value may name their `index`.
	Writable bool
	// OnEntry may be empty. It is ACSL that a read assumes of the holder as it was on entry, for the reason Why.
	OnEntry, Why string
}

// Memory names the maps of C's memory that a [Profile] may need.
type Memory struct {
	// Real holds exact doubles, by block and byte offset div 8. A complex number takes two cells.
	Real *term.Term
	// Size gives the bytes in a block, and Storage its state: [Dead] or a later constant.
	Size, Storage *term.Term
}

// Routine is a translated function, as a [Profile] sees it.
type Routine interface {
	Proc() *kernel.Proc
	Params() []Param
	// Term translates an ACSL term or predicate over the parameters and \result,
	// as in an ensures clause, and returns its scalars: one for a predicate or a
	// number, block and byte offset for a pointer, two reals for a complex number.
	// Each of bound is an integer that the text may name.
	Term(text string, bound map[string]*term.Term) ([]*term.Term, error)
	// Regions translates the locations of an assigns clause.
	Regions(text string) ([]kernel.Region, error)
	// ContractText is the tokens of the contract, or empty if there is none.
	ContractText() string
	// Library reports whether the contract comes from the Specs of a profile.
	Library() bool
	// Opaque reports whether the function has neither a body nor a contract.
	Opaque() bool
	// Unit holds the logic declarations that the contract sees.
	Unit() *acsl.Unit
}

// Param is a parameter of a [Routine].
type Param struct {
	Name string // as [Routine.Term] knows it
	// Type is as declared, without qualifiers and with an array as a pointer: "Mat", "PetscScalar *".
	Type    string
	Scalars []*term.Term
}

// The values of [Memory.Storage]. A block may be read from ReadOnly up, and written from Private up.
const (
	Dead     = iota // freed, out of scope, or no object at all
	ReadOnly        // a literal or a const object
	Private         // a local whose address never leaves its function
	Plain           // any other variable
	Heap            // what free accepts
)
