package c

import (
	"io/fs"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Profile is what is known of a library. It is in force in a run that includes
// one of its headers, embedded or real, or whose .acsl files need it.
type Profile struct {
	Name string
	// Headers are searched after every -I folder. Their bodies get no verdict.
	Headers fs.FS
	// Specs holds the library's .acsl files at its root: logic definitions, and
	// contracts each before its prototype. They are found by name, parsed only
	// when used, and attach to whichever declaration a translation unit has,
	// with parameters by position. A user's contract or definition comes first.
	// Macros are not expanded in them, but an object-like macro that is a
	// constant in the translation unit can be named.
	Specs fs.FS
	// Triggers put the profile in force: typedef names that a translation unit
	// declares, or that an .acsl file uses.
	Triggers []string
	// Prelude is C text for a run whose C files declare no trigger, though an .acsl file uses one.
	Prelude string
	// Defines are predefined for the embedded headers, as NAME or NAME=VALUE.
	// ComplexDefines are added under [Options.ComplexScalars].
	Defines, ComplexDefines []string
	// ExactFloats reads float, double and their complex types as exact numbers,
	// and makes division by zero an obligation.
	ExactFloats bool
	// Members redirects members in the user's annotations: with "_p_Mat.data"
	// mapped to "mat_image", M->data reads as mat_image(M).
	Members map[string]string
	// Ghosts adds members to structs, for annotations alone.
	Ghosts []GhostMember
	// Warnings are the kinds of obligation that are not raised under the profile.
	Warnings []kernel.Kind
	// Finish may be nil. It is called on each translated function, with or
	// without a body, and may change its Proc, whose Contract may be nil.
	Finish func(Routine) error
}

// GhostMember is a member that takes no room in its struct. It lives in maps of
// its own, so that no store of the code can change it.
type GhostMember struct {
	Struct string // the tag
	Name   string
	Type   string // a C type name, such as "int" or "PetscScalar *"
	// Exempt lets any function write the member, whatever its frame says.
	Exempt bool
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
	// ContractText is the contract as written, or empty if there is none.
	ContractText() string
	// Library reports whether the contract comes from the Specs of a profile.
	Library() bool
}

// Param is a parameter of a [Routine].
type Param struct {
	Name string // as [Routine.Term] knows it
	// Type is as declared, without qualifiers and with an array as a pointer: "Mat", "PetscScalar *".
	Type    string
	Scalars []*term.Term
}
