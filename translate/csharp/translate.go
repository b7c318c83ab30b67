package csharp

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
	"vcgen/translate/source"
)

// Options are the settings of one translation.
type Options struct {
	// Defines are the symbols that #if sees, as given to -D: NAME or NAME=VALUE.
	Defines []string
	// Functions, if not empty, are the names or IDs of the only members that get a verdict.
	Functions []string

	// runnable drops contracts and lets every exception propagate, as a runtime does.
	runnable bool
}

// maxPasses stops a program whose generic instances go on growing.
const maxPasses = 40

// Translate reads files as one whole program. Bad input gives a [*kernel.Diagnostic].
func Translate(files []string, opts Options) (*kernel.Program, error) {
	t, err := translate(files, opts)
	if err != nil {
		return nil, err
	}
	return t.program, nil
}

func translate(files []string, opts Options) (t *translator, err error) {
	parsed, err := parse(files, opts.Defines)
	if err != nil {
		return nil, err
	}
	err = types.Try(func() {
		w := newWorld(bind.NewProgram(types.NewUniverse(parsed)), opts)
		w.namesFailure = slices.ContainsFunc(parsed, func(file *syntax.File) bool {
			return slices.ContainsFunc(file.Members, func(m *syntax.Member) bool { return m.Holds(failedClass.exception) })
		})
		for pass := 0; w.grew; pass++ {
			if pass == maxPasses {
				types.Fail(w.Defs[0], "the generic instances of this program go on growing")
			}
			t = w.lower()
		}
		t.finish()
	})
	if unsupported, ok := err.(*acsl.Unsupported); ok { //nolint:errorlint // Try wraps nothing
		err = kernel.Errorf(unsupported.Pos, "cannot translate %s", unsupported.What)
	}
	if err != nil {
		return nil, err
	}
	for _, file := range parsed {
		t.program.Warnings = append(t.program.Warnings, file.Warnings...)
	}
	return t, nil
}

func parse(files, defines []string) ([]*syntax.File, error) {
	symbols := make([]string, len(defines))
	for i, define := range defines {
		symbols[i], _, _ = strings.Cut(define, "=")
	}
	var parsed []*syntax.File
	for _, path := range files {
		text, err := source.Read(path)
		if err != nil {
			return nil, err
		}
		file, err := syntax.Parse(text, kernel.Pos{File: path, Line: 1, Col: 1}, symbols)
		if err != nil {
			return nil, err
		}
		parsed = append(parsed, file)
	}
	return parsed, nil
}

// translator is one pass over the program.
type translator struct {
	*world
	program *kernel.Program
	theory  acsl.Theory
	unit    *acsl.Unit

	procs      map[procKey]*procedure
	queue      []*procedure
	byID       map[string]*procedure
	namesakes  map[string]int // how many numbers have been put after each ID
	classOrder []*staticClass
	classes    map[*types.Type]*staticClass
	// invariants holds those of each type, invariantsBelow those of its subtypes, and readers those that depend on each map.
	invariants, invariantsBelow map[*types.Type][]*invariant
	readers                     map[*term.Term][]*invariant
	// facts collects what is known of the values that the annotation at hand reads.
	facts   []*term.Term
	symbols int
	// anything is the frame of code that is not known.
	anything *kernel.Frame
}

// lower makes a pass. The world has grown afterwards if the result rests on too little knowledge.
func (w *world) lower() *translator {
	w.grew = false
	w.numberTypes()
	t := &translator{
		world: w, program: &kernel.Program{}, procs: map[procKey]*procedure{}, byID: map[string]*procedure{}, namesakes: map[string]int{},
		classes: map[*types.Type]*staticClass{}, invariants: map[*types.Type][]*invariant{},
		invariantsBelow: map[*types.Type][]*invariant{}, readers: map[*term.Term][]*invariant{}, anything: &kernel.Frame{},
	}
	t.unit = t.theory.NewUnit(acsl.Host{Objects: objects{t}, Builtins: t.builtins()})
	if !w.opts.runnable {
		t.declareLogic()
		t.indexInvariants()
	}
	for _, p := range t.queue {
		// A getter that an invariant calls was made before any invariant was known.
		delete(t.procs, p.key)
		delete(t.byID, p.ID)
	}
	t.queue, t.classes, t.classOrder, t.program.Classes = nil, map[*types.Type]*staticClass{}, nil, nil
	for _, d := range w.Defs {
		for _, m := range d.Members() {
			if m.Kind == types.Method || m.Kind == types.Constructor {
				t.root(m)
			}
		}
	}
	for i := 0; i < len(t.queue); i++ {
		t.define(t.queue[i])
	}
	t.noteCallGraph()
	t.admitAliases()
	return t
}

func (t *translator) declareLogic() {
	notes := slices.Clone(t.Notes)
	for _, d := range t.Defs {
		notes = append(notes, d.Notes()...)
	}
	slices.SortStableFunc(notes, func(a, b types.ScopedNote) int {
		if a.File != b.File {
			return 0
		}
		return a.Line - b.Line
	})
	for _, note := range notes {
		if note.Form() == acsl.FormGlobal {
			types.Must(0, t.unit.Declare(note.Annotation, t.typeScope(note.Scope)))
		}
	}
}

// root lowers a member that gets a verdict, and checks the contract of one that does not.
func (t *translator) root(m *types.Member) {
	if t.getsVerdict(m) || m.Contract != nil {
		t.proc(procKey{member: m, throws: t.opts.runnable})
	}
}

// getsVerdict reports whether a member is checked by itself, rather than only where it is inlined.
func (t *translator) getsVerdict(m *types.Member) bool {
	f := t.Function(m)
	switch {
	case m.InLibrary() || f.Body == nil && f.Unsupported == nil || len(f.Invariants) > 0 || isContractHolder(m.Owner.Def):
		return false
	case t.contractSource(m) != nil:
		return true
	case m != m.Origin || m.Name == types.StaticConstructorName:
		return false
	case m.Body == nil:
		return m.Kind == types.Constructor && t.hasInvariant(m.Owner)
	}
	return m.Access == types.Public || !t.HasCaller(m)
}

func (t *translator) isSelected(p *kernel.Proc, m *types.Member) bool {
	wanted := t.opts.Functions
	return len(wanted) == 0 || slices.Contains(wanted, p.ID) || slices.Contains(wanted, p.Name) || slices.Contains(wanted, m.Origin.String())
}

// finish completes the program after the last pass.
func (t *translator) finish() {
	out := t.program
	t.lengths() // a presenter reads this map, and must not be the first to ask for it
	for _, m := range t.maps {
		switch m.class {
		case fixed:
			out.Fixed = append(out.Fixed, m.Term)
		case mutable:
			t.anything.Regions = append(t.anything.Regions, kernel.Whole(m.Term))
		}
		out.Globals = append(out.Globals, m.Term)
	}
	out.Globals = append(out.Globals, t.scalars...)
	out.Opaque = t.unknownContract(&kernel.Frame{Everything: true})
	lemmas := t.unit.Lemmas()
	for _, p := range t.queue {
		p.Lemmas = lemmas
		out.Procs = append(out.Procs, p.Proc)
	}
	t.theory.AddTo(out)
	t.requireNoFailedClass()
	t.coverInitialisers()
	t.declineHiddenAliases()
	t.declineEffectsInPatterns()
}

// unknownContract is that of code which may change a frame, start any class and throw anything.
func (t *translator) unknownContract(frame *kernel.Frame) *kernel.Contract {
	return &kernel.Contract{Frame: frame, Sets: append([]*term.Term{kernel.E}, t.startedFlags...), Allocates: true}
}
