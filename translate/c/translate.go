package c

import (
	"path/filepath"
	"slices"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/c/libc"
	"vcgen/translate/c/parse"
)

// translator holds what the units of a run share.
type translator struct {
	options  Options
	reader   *parse.Reader
	units    []*unit
	profiles []*Profile // those in force
	libc     *library
	// libraries are the specs of the profiles in force, and then of libc.
	libraries []*library

	types   *types
	statics *statics
	memory  *memory
	theory  acsl.Theory

	// definers and describers give the units that define a function, and those that give it a contract.
	definers, describers map[string][]*unit
	undefined            map[string]*function // functions with no body, by name
	// functions are those that the program holds, in the order in which they were reached.
	functions orderedSet[*function]
	addressed orderedSet[*function]
	secluded  []*static
	warnings  []kernel.Diagnostic
	// bytewise says that each byte of a scalar is marked initialised, and not only its first.
	bytewise bool
}

// Translate reads all the .c, .h and .acsl files of a run. For bad input the
// error is a [*kernel.Diagnostic].
func Translate(files []string, opts Options) (program *kernel.Program, err error) {
	defer catch(&err)
	t := &translator{
		options: opts, definers: map[string][]*unit{}, describers: map[string][]*unit{}, undefined: map[string]*function{},
		libc: &library{specs: libc.Specs(), name: "libc"},
	}
	t.parseAll(files)
	t.chooseProfiles()
	t.statics = &statics{literals: map[string]*static{}, byName: map[string]*static{}}
	t.memory = newMemory(t.types, t.statics)
	for _, u := range t.units {
		u.collect()
	}
	for _, u := range t.units {
		u.declareLogic()
	}
	t.checkAttachments()
	t.reachAll()
	program = t.link()
	t.dropSyntax()
	return program, nil
}

// dropSyntax frees the trees and tokens, which are most of the heap. The presenters in the program keep the rest alive.
func (t *translator) dropSyntax() {
	for _, u := range t.units {
		u.AST.TranslationUnit, u.entries, u.declarations = nil, nil, nil
		u.AST.Scope.Nodes, u.AST.Scope.Children, u.AST.Structs = nil, nil, nil
	}
	for _, fn := range t.functions.items {
		fn.definition, fn.notes, fn.annotations, fn.specs, fn.stmts, fn.names, fn.locals = nil, nil, nil, nil, nil, nil, nil
	}
}

func (t *translator) parseAll(paths []string) {
	headers := []parse.Headers{}
	for _, profile := range t.options.Profiles {
		headers = append(headers, parse.Headers{Name: profile.Name, FS: profile.Headers})
	}
	headers = append(headers, parse.Headers{Name: "libc", FS: libc.Headers()})
	isSource := func(path string) bool { return filepath.Ext(path) != ".acsl" && filepath.Ext(path) != ".h" }
	t.reader = parse.NewReader(headers, len(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isSource(path) })) > 2)
	var sources, named, specs orderedSet[*parse.File]
	seen := map[string]bool{}
	for _, path := range paths {
		file := must(t.reader.Load(path))
		switch {
		case len(paths) > 1 && seen[file.Identity()]:
		case filepath.Ext(path) == ".acsl":
			specs.add(file)
		case filepath.Ext(path) == ".h":
			named.add(file)
		default:
			sources.add(file)
		}
		if len(paths) > 1 {
			seen[file.Identity()] = true
		}
	}
	var commands parse.Commands
	if t.options.CompileCommands != "" {
		commands = must(parse.ReadCommands(t.options.CompileCommands))
	}
	t.parseUnits(sources.items, specs.items, sources.items, commands)
	for _, file := range named.items {
		if !t.reader.Reached(file) {
			t.parseUnits([]*parse.File{file}, specs.items, append(sources.items, file), commands)
		}
	}
	if len(t.units) == 0 && len(specs.items) > 0 {
		t.parseUnits([]*parse.File{nil}, specs.items, nil, commands)
	}
}

func (t *translator) parseUnits(mains, specs, all []*parse.File, commands parse.Commands) {
	requests := make([]parse.Request, len(mains))
	for i, main := range mains {
		requests[i] = t.request(main, specs, all, commands)
	}
	for i, parsed := range must(t.reader.Parse(requests, t.options.Jobs)) {
		t.units = append(t.units, &unit{translator: t, Unit: parsed, main: mains[i], first: requests[i].Files[0], specFiles: specs})
	}
}

// request asks for main, which may be nil, followed by what the .acsl files have for it.
func (t *translator) request(main *parse.File, specs, all []*parse.File, commands parse.Commands) parse.Request {
	var flags parse.Flags
	var files []*parse.File
	if main != nil {
		files = append(files, main)
		if commands != nil {
			flags = commands[main.Identity()]
		}
	}
	flags.IncludeDirs = slices.Concat(t.options.IncludeDirs, flags.IncludeDirs)
	var defines []string
	for _, profile := range t.options.Profiles {
		if defines = append(defines, profile.Defines...); t.options.ComplexScalars {
			defines = append(defines, profile.ComplexDefines...)
		}
	}
	flags.Directives = slices.Clone(flags.Directives)
	for _, define := range append(defines, t.options.Defines...) {
		flags.Directives = append(flags.Directives, parse.Define(define))
	}
	if len(specs) > 0 {
		files = append(files, t.specPrelude(main, specs))
	}
	for _, spec := range specs {
		files = append(files, t.specFor(main, spec, all))
	}
	return parse.Request{Files: files, Flags: flags}
}

// chooseProfiles finds the profiles that the units use, and so the meaning of floating types.
func (t *translator) chooseProfiles() {
	exact := t.options.RealFloats
	for _, profile := range t.options.Profiles {
		inUse := slices.ContainsFunc(t.units, func(u *unit) bool {
			return slices.ContainsFunc(profile.Triggers, func(name string) bool { return u.typedef(u.AST.Scope, name) != nil })
		})
		if inUse {
			t.profiles, exact = append(t.profiles, profile), exact || profile.ExactFloats
			t.libraries = append(t.libraries, &library{specs: profile.Specs, derive: profile.Derive, name: profile.Name})
		}
	}
	t.libraries = append(t.libraries, t.libc)
	t.types = newTypes(exact)
}

// reachAll translates the functions that get a verdict, and all that they need.
func (t *translator) reachAll() {
	for _, u := range t.units {
		for _, name := range u.order {
			e := u.entries[name]
			wanted := len(t.options.Functions) == 0
			switch {
			case e.definition != nil && !e.file.Library:
				if !wanted && !slices.Contains(t.options.Functions, name) && !slices.Contains(t.options.Functions, u.idOf(name)) {
					continue
				}
				fn := u.functionNamed(e.definition.Declarator)
				fn.wanted = true
				t.functions.add(fn)
			case t.options.AllContracts && slices.ContainsFunc(e.notes, func(n note) bool { return !n.file.Library }):
				t.functions.add(u.functionNamed(e.notes[0].declarator))
			case wanted && slices.ContainsFunc(e.notes, func(n note) bool { return !n.file.Library }):
				defer u.functionNamed(e.notes[0].declarator).prepare() // to report what is wrong in it
			}
		}
	}
	var open []*pendingCall
	for done := 0; done < len(t.functions.items); {
		for ; done < len(t.functions.items); done++ {
			for _, call := range t.functions.items[done].translate() {
				t.functions.add(call.callee)
				t.functions.add(call.targets...)
				if call.open {
					open = append(open, call)
				}
			}
		}
		t.findTargets(open)
	}
}

// findTargets gives each call through a pointer the functions of its type whose address is taken.
func (t *translator) findTargets(calls []*pendingCall) {
	for _, call := range calls {
		call.targets = nil
		for _, fn := range t.addressed.items {
			if fn.signature.passesLike(call.signature) {
				call.targets = append(call.targets, fn)
			}
		}
		t.functions.add(call.targets...)
	}
}
