package acsl

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// Theory gathers the logic of a whole run, for the [kernel.Program]. What several units include is there once.
type Theory struct {
	Functions []*kernel.Function
	Lemmas    []*kernel.Lemma
	Globals   []*term.Term // the maps of the model fields in use
	// Procs stand for the lemmas and other global claims that are unsupported, so that each gets that verdict.
	Procs    []*kernel.Proc
	Warnings []kernel.Diagnostic

	functions map[string]*kernel.Function
	lemmas    map[string]*kernel.Lemma
	owners    map[string]string // the signature that has taken a name
	symbols   int
}

// AddTo puts everything in the theory into a program.
func (t *Theory) AddTo(program *kernel.Program) {
	program.Functions = append(program.Functions, t.Functions...)
	program.Lemmas = append(program.Lemmas, t.Lemmas...)
	program.Globals = append(program.Globals, t.Globals...)
	program.Procs = append(program.Procs, t.Procs...)
	program.Warnings = append(program.Warnings, t.Warnings...)
}

func (t *Theory) warn(at kernel.Pos, message string) {
	if warning := (kernel.Diagnostic{Pos: at, Message: message}); !slices.Contains(t.Warnings, warning) {
		t.Warnings = append(t.Warnings, warning)
	}
}

func numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + "." + strconv.Itoa(n)
}

// nameFor returns the kernel name of a signature. Overloads get different ones.
func (t *Theory) nameFor(name, signature string) string {
	for n := 1; ; n++ {
		candidate := numbered(name, n)
		if owner, taken := t.owners[candidate]; !taken || owner == signature {
			t.owners[candidate] = signature
			return candidate
		}
	}
}

// clashes reports whether another unit has given the name of f another meaning.
func (t *Theory) clashes(f *kernel.Function) bool {
	known := t.functions[f.Name]
	return known != nil && (known.Body != f.Body || known.Result != f.Result ||
		!slices.Equal(known.Params, f.Params) || !slices.Equal(known.Cases, f.Cases))
}

func (t *Theory) addFunction(f *kernel.Function) {
	if t.functions[f.Name] == nil {
		t.functions[f.Name] = f
		t.Functions = append(t.Functions, f)
	}
}

// addLemma returns the lemma, or the same one from another unit.
func (t *Theory) addLemma(lemma *kernel.Lemma) *kernel.Lemma {
	for n := 1; ; n++ {
		lemma.ID = numbered("lemma."+lemma.Name, n)
		switch known := t.lemmas[lemma.ID]; {
		case known == nil:
			t.lemmas[lemma.ID] = lemma
			t.Lemmas = append(t.Lemmas, lemma)
			return lemma
		case known.Formula == lemma.Formula && known.Mode == lemma.Mode:
			return known
		}
	}
}

// addUnsupported records a global claim that has no translation.
func (t *Theory) addUnsupported(at kernel.Pos, name string, why *Unsupported) {
	if slices.ContainsFunc(t.Procs, func(p *kernel.Proc) bool { return p.Pos == at }) {
		return
	}
	t.Procs = append(t.Procs, &kernel.Proc{
		Pos: at, ID: numbered("claim."+name, len(t.Procs)+1), Name: name, HasBody: true, Verify: true,
		Body: []kernel.Stmt{&kernel.Unsupported{Pos: why.Pos, What: why.What}},
	})
}

// unspecified returns a value about which nothing is known, but that it is a function of key.
func (t *Theory) unspecified(at kernel.Pos, sort *term.Sort, key *term.Term) *term.Term {
	name := "unspecified." + strconv.Itoa(len(t.Functions))
	t.addFunction(&kernel.Function{Pos: at, Name: name, Params: []*term.Sort{term.Int}, Result: sort})
	return term.Apply(name, sort, key)
}

// Unit holds the logic declarations of one translation unit, or of a C# program.
type Unit struct {
	*Theory
	host        Host
	definitions map[string][]*definition
	types       map[string]*Type
	models      map[string][]*modelField
	inScope     []*kernel.Lemma
	// library holds declarations that are not parsed yet, by each name that they declare.
	library    map[string][]*libraryItem
	hasPrelude bool
	// spent counts the costly steps of the annotation at hand, and depth the terms being lowered.
	spent, depth int
}

// NewUnit starts a unit. The zero Theory is ready for use.
func (t *Theory) NewUnit(host Host) *Unit {
	if t.functions == nil {
		t.functions, t.lemmas, t.owners = map[string]*kernel.Function{}, map[string]*kernel.Lemma{}, map[string]string{}
	}
	return &Unit{
		Theory: t, host: host, definitions: map[string][]*definition{}, types: map[string]*Type{},
		models: map[string][]*modelField{}, library: map[string][]*libraryItem{},
	}
}

// Lemmas returns the lemmas and axioms in scope so far. Call it after lowering what will use them.
func (u *Unit) Lemmas() []*kernel.Lemma { return slices.Clip(u.inScope) }

// maxSteps bounds, for one annotation, the steps that can take time exponential in its size.
const maxSteps = 200000

func (u *Unit) spend(at kernel.Pos) {
	if u.spent++; u.spent > maxSteps {
		decline(at, "an annotation whose sets and functions take more than %d steps to expand", maxSteps)
	}
}
