package c

import (
	"slices"

	"modernc.org/cc/v4"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/c/parse"
)

// unit is a translation unit.
type unit struct {
	*translator
	*parse.Unit
	main, first *parse.File // main is nil if there are only .acsl files
	specFiles   []*parse.File
	logic       *acsl.Unit
	uses        orderedSet[*library]

	// entries are the functions that have a body or a contract here, and order has their names.
	entries      map[string]*entry
	order        []string
	initializers map[string]definition
	ghosts       map[string]bool
	declarations []acsl.Annotation // of logic
	globals      map[string]*static
	byName       map[string]*function
}

type entry struct {
	definition *cc.FunctionDefinition
	file       *parse.File
	notes      []note
}

// note is a contract as written, on one declaration of its function.
type note struct {
	annotation acsl.Annotation
	unit       *unit
	declarator *cc.Declarator
	file       *parse.File
}

func (n note) pos() kernel.Pos { return n.unit.PosOf(n.declarator.NameTok()) }

// collect finds the definitions and annotations at file scope.
func (u *unit) collect() {
	u.entries, u.initializers, u.ghosts = map[string]*entry{}, map[string]definition{}, map[string]bool{}
	u.globals, u.byName = map[string]*static{}, map[string]*function{}
	var markers []*parse.Marker
	file := u.first
	for list := u.AST.TranslationUnit; list != nil; list = list.TranslationUnit {
		external := list.ExternalDeclaration
		if marker := u.DeclarationMarker(external.Declaration); marker != nil {
			if len(markers) > 0 && marker.File != file {
				u.attach(markers, nil, file)
				markers = nil
			}
			markers, file = append(markers, marker), marker.File
			continue
		}
		var first *cc.Declarator
		if f := external.FunctionDefinition; f != nil {
			first, file = f.Declarator, u.FileOf(f.Declarator.NameTok())
			u.define(f, file)
		} else if d := external.Declaration; d != nil && d.InitDeclaratorList != nil {
			first = d.InitDeclaratorList.InitDeclarator.Declarator
			if u.declareVariables(d.InitDeclaratorList); len(markers) > 0 {
				file = u.FileOf(first.NameTok())
			}
		}
		u.attach(markers, first, file)
		markers = nil
	}
	u.attach(markers, nil, file)
}

func (u *unit) entry(name string) *entry {
	if u.entries[name] == nil {
		u.entries[name] = &entry{}
		u.order = append(u.order, name)
	}
	return u.entries[name]
}

func (u *unit) define(f *cc.FunctionDefinition, file *parse.File) {
	name := f.Declarator.Name()
	e := u.entry(name)
	if e.definition != nil {
		reject(u.PosOf(f.Declarator.NameTok()), "%s is defined twice", name)
	}
	e.definition, e.file = f, file
	u.definers[name] = append(u.definers[name], u)
}

func (u *unit) declareVariables(list *cc.InitDeclaratorList) {
	for ; list != nil; list = list.InitDeclaratorList {
		d := list.InitDeclarator
		if d.Initializer != nil {
			u.initializers[d.Declarator.Name()] = definition{d, u}
		}
		if u.GhostText(d.Declarator.NameTok()) != "" {
			u.ghosts[d.Declarator.Name()] = true
		}
	}
}

// attach sorts the annotations before a declarator, which may be nil, into logic and its contract.
func (u *unit) attach(markers []*parse.Marker, d *cc.Declarator, file *parse.File) {
	if len(markers) == 0 {
		return
	}
	run := lexAll(markers)
	for i, annotation := range run {
		switch form := annotation.Form(); {
		case form == acsl.FormGlobal:
			u.declarations = append(u.declarations, annotation)
		case form == acsl.FormInvariant:
			reject(annotation.Pos, "global and type invariants are not supported")
		case form != acsl.FormContract:
			reject(annotation.Pos, "this annotation must stand inside a function")
		case d == nil || d.IsTypename() || d.Type().Kind() != cc.Function || file != markers[0].File ||
			slices.ContainsFunc(run[i+1:], func(later acsl.Annotation) bool { return later.Form() != acsl.FormContract }):
			if !parse.IsClauseWord(annotation.Tokens[0].Text) {
				reject(annotation.Tokens[0].Pos, "no annotation begins with %q", annotation.Tokens[0].Text)
			}
			reject(annotation.Pos, "this contract is attached to nothing: no function follows it")
		default:
			e := u.entry(d.Name())
			if e.notes = append(e.notes, note{annotation, u, d, file}); len(e.notes) == 1 {
				u.describers[d.Name()] = append(u.describers[d.Name()], u)
			}
		}
	}
}

func (u *unit) declareLogic() {
	u.logic = u.theory.NewUnit(acsl.Host{Memory: u.memory, Builtins: u.builtins()})
	for _, l := range u.libraries {
		if l != u.libc || len(u.AST.Scope.Nodes["strlen"]) > 0 {
			u.useLibrary(l)
		}
	}
	for _, annotation := range u.declarations {
		if declined := attempt(func() { check(u.logic.Declare(annotation, &scope{unit: u, inner: u.AST.Scope})) }); declined != nil {
			reject(declined.Pos, "unsupported: %s", declined.What)
		}
	}
}

// declarators returns the declarations of a name at file scope.
func (u *unit) declarators(name string) []*cc.Declarator {
	var found []*cc.Declarator
	for _, node := range u.AST.Scope.Nodes[name] {
		if d, ok := node.(*cc.Declarator); ok {
			found = append(found, d)
		}
	}
	return found
}

func (u *unit) isInternal(name string) bool {
	return slices.ContainsFunc(u.declarators(name), (*cc.Declarator).IsStatic)
}

func (u *unit) typedef(from *cc.Scope, name string) *cc.Declarator {
	d, _ := findNode(from, name, func(n cc.Node) bool { d, ok := n.(*cc.Declarator); return ok && d.IsTypename() }).(*cc.Declarator)
	return d
}

// findNode returns the innermost declaration of a name that suits, or nil.
func findNode(from *cc.Scope, name string, suits func(cc.Node) bool) cc.Node {
	for ; from != nil; from = from.Parent {
		if i := slices.IndexFunc(from.Nodes[name], suits); i >= 0 {
			return from.Nodes[name][i]
		}
	}
	return nil
}

// idOf returns the ID of a function that the unit defines.
func (u *unit) idOf(name string) string {
	if len(u.definers[name]) > 1 || u.isInternal(name) && slices.ContainsFunc(u.units, func(other *unit) bool {
		return other != u && len(other.AST.Scope.Nodes[name]) > 0
	}) {
		return u.first.Path + ":" + name
	}
	return name
}
