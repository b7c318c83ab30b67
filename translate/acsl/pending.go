package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Form says what an annotation annotates, and so which method of [Unit] takes it.
type Form uint8

// The forms.
const (
	FormEmpty     Form = iota // nothing but blanks and comments
	FormContract              // Unit.Contract. An annotation with an unknown first word has this form too, and fails there.
	FormLoop                  // Unit.Loop
	FormStatement             // Unit.Statements
	FormGlobal                // Unit.Declare or Unit.DeclareLibrary
	FormInvariant             // Unit.Invariants
	FormGhost                 // GhostCode
)

// Token is a word or symbol of an annotation.
type Token struct {
	kernel.Pos
	Text string
}

// Annotation is the tokens of one or more annotation comments.
type Annotation struct {
	kernel.Pos
	Tokens []Token
}

// Macro is a definition of the C preprocessor.
type Macro struct {
	IsFunction bool
	Params     []string // a variadic macro's last one is "__VA_ARGS__"
	Body       string
}

// IsAnnotation reports whether a comment, with its delimiters, is an annotation.
func IsAnnotation(comment string) bool { return len(comment) > 2 && comment[2] == '@' }

// Lex reads a comment, with its delimiters, that starts at a place. Text with no delimiters is read as it is.
func Lex(comment string, at kernel.Pos) (Annotation, error) { return Annotation{Pos: at}, nil }

// Expand replaces macros. Their tokens take the place of the use. Clause keywords are left alone.
func (a Annotation) Expand(macro func(name string) (Macro, bool)) (Annotation, error) { return a, nil }

// Form classifies an annotation by its first words.
func (a Annotation) Form() Form { return FormEmpty }

// Group joins neighbouring annotations that continue one another, such as a run of //@ lines, and drops empty ones.
func Group(run []Annotation) []Annotation { return run }

// GhostCode returns the source code in a ghost comment, to be put in its stead. Delimiters, the
// keyword, \ghost and leading @ become blanks, so places are kept; /@ @/ become annotation comments.
func GhostCode(comment string) (code string, isGhost bool) { return "", false }

// Theory gathers the logic of a whole run, for the [kernel.Program]. What several units include is there once.
type Theory struct {
	Functions []*kernel.Function
	Lemmas    []*kernel.Lemma
	Globals   []*term.Term // the maps of the model fields in use
	Warnings  []kernel.Diagnostic
}

// Unit holds the logic declarations of one translation unit, or of a C# program.
type Unit struct{}

// NewUnit starts a unit. The zero Theory is ready for use.
func (t *Theory) NewUnit(host Host) *Unit { return &Unit{} }

// Declare adds predicates, logic functions and types, lemmas, axiomatics and model fields.
// A definition that is unsupported makes its users so, and is no error here.
func (u *Unit) Declare(a Annotation, scope Scope) error { return nil }

// DeclareLibrary is like Declare, but parses and lowers a declaration only at its first use, and
// expands definitions that are not recursive in place. A user's declaration hides a library's.
// An axiomatic comes into scope with the first of its names that is used.
func (u *Unit) DeclareLibrary(a Annotation, scope Scope) {}

// Lemmas returns the lemmas and axioms in scope so far. Call it after lowering what will use them.
func (u *Unit) Lemmas() []*kernel.Lemma { return nil }

// Contract lowers the contract of a routine or statement.
func (u *Unit) Contract(a Annotation, site Site) (*Spec, error) { return nil, Unsupportedf("contracts") }

// Loop lowers the annotation of a loop.
func (u *Unit) Loop(a Annotation, site Site) (*LoopSpec, error) { return nil, Unsupportedf("loops") }

// Statements lowers assert, check, admit and calls clauses.
func (u *Unit) Statements(a Annotation, site Site) (*Statements, error) {
	return nil, Unsupportedf("assertions")
}

// Invariants lowers the invariant clauses of a class, in the current state.
func (u *Unit) Invariants(a Annotation, site Site) ([]kernel.Clause, error) {
	return nil, Unsupportedf("invariants")
}

// Term lowers an annotation that is one bare term or predicate, in the current state, with its leaves loaded.
func (u *Unit) Term(a Annotation, site Site) (Value, error) { return Value{}, Unsupportedf("terms") }

// Model returns the maps, one for each leaf, of a model field of a struct or of a pointer to it, or nil.
//
// "model Vec { PetscScalar data[]; }" declares one; each [] adds an integer key. A library's maps
// are keyed by the block and then by those; a user's also by the offset, after the block.
func (u *Unit) Model(of *Type, field string) ([]*term.Term, error) { return nil, nil }

type member struct{}

// Cells returns the [kernel.Region] cells that overlap s, in a map keyed by block and by offset div width.
func (s Span) Cells(width int64) *term.Term { return nil }
