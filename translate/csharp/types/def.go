package types

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
)

// Def is the definition of a named type.
type Def struct {
	kernel.Pos
	Name   string
	Kind   Kind
	Outer  *Def
	Params []*Type // those of Outer, and then its own
	Self   *Type   // the instance whose arguments are Params
	// Library is the full name of a type of the library model, and otherwise empty.
	Library string

	universe   *Universe
	namespace  *Namespace
	parts      []part
	nested     map[string]*Def
	instances  map[string]*Type
	stage      stage
	height     int // the length of its longest chain of base types
	base       *Type
	interfaces []*Type
	table      *memberTable
}

// part is one declaration of a type, which may be partial.
type part struct {
	*syntax.Member
	scope *Scope
}

type stage uint8

const (
	unresolved stage = iota
	resolving
	resolved
)

// maxInheritance limits the chain of base classes and interfaces, whose length multiplies the cost of member lookup.
const maxInheritance = 200

// ScopedNote is an annotation with the scope of its names.
type ScopedNote struct {
	acsl.Annotation
	Scope *Scope
}

// Annotations reads a run of annotation comments.
func Annotations(notes []*syntax.Note) []acsl.Annotation {
	var run []acsl.Annotation
	for _, note := range notes {
		run = append(run, Must(acsl.Lex(note.Text, note.Place())))
	}
	return acsl.Group(run)
}

// sortNotes hands logic declarations and invariants to keep, and returns the member's contract, if it may have one.
func sortNotes(m *syntax.Member, mayHaveContract bool, keep func(acsl.Annotation)) (contract *acsl.Annotation) {
	for _, note := range Annotations(m.Notes) {
		switch form := note.Form(); {
		case form == acsl.FormGlobal || form == acsl.FormInvariant:
			keep(note)
		case form != acsl.FormContract || !mayHaveContract:
			Fail(note, "this annotation attaches to nothing: a contract goes before a method, constructor, accessor or delegate type")
		case contract == nil:
			contract = &note
		default:
			contract.Tokens = slices.Concat(contract.Tokens, note.Tokens)
		}
	}
	return contract
}

func (u *Universe) declareAll(members []*syntax.Member, scope *Scope) {
	for _, m := range members {
		_, isDelegate := m.Decl.(*syntax.DelegateDecl)
		sortNotes(m, isDelegate, func(note acsl.Annotation) {
			if note.Form() == acsl.FormInvariant {
				Fail(note, "an invariant belongs inside a class")
			}
			u.Notes = append(u.Notes, ScopedNote{note, scope})
		})
		switch decl := m.Decl.(type) {
		case nil:
		case *syntax.Using:
			if m.Has("global") {
				u.globalUsings = append(u.globalUsings, decl)
			} else {
				scope.usings = append(scope.usings, decl)
			}
		case *syntax.Namespace:
			inner := scope
			for _, name := range decl.Path {
				inner = &Scope{universe: u, parent: inner, namespace: inner.namespace.child(name)}
			}
			u.declareAll(decl.Members, inner)
		case *syntax.TypeDecl, *syntax.EnumDecl, *syntax.DelegateDecl:
			u.declareType(m, scope, scope.namespace.defs)
		default:
			Fail(m, "a member or statement must be inside a type")
		}
	}
}

func declaredKind(decl syntax.Decl) Kind {
	switch decl := decl.(type) {
	case *syntax.EnumDecl:
		return Enum
	case *syntax.DelegateDecl:
		return Delegate
	case *syntax.TypeDecl:
		if decl.Primary == nil {
			if kind, ok := map[string]Kind{"class": Class, "struct": Struct, "interface": Interface}[decl.Keyword]; ok {
				return kind
			}
		}
	}
	return Unknown
}

// header returns the parts of a type declaration that all kinds share, and reports whether decl is one.
func header(decl syntax.Decl) (name string, params []*syntax.TypeParam, constraints []*syntax.Constraint, isType bool) {
	switch decl := decl.(type) {
	case *syntax.TypeDecl:
		return decl.Name, decl.TypeParams, decl.Constraints, true
	case *syntax.DelegateDecl:
		return decl.Name, decl.TypeParams, decl.Constraints, true
	case *syntax.EnumDecl:
		return decl.Name, nil, nil, true
	}
	return "", nil, nil, false
}

func (u *Universe) declareType(m *syntax.Member, scope *Scope, table map[string]*Def) {
	name, params, _, _ := header(m.Decl)
	key := arityKey(name, len(params))
	d := table[key]
	if d == nil {
		d = &Def{Name: name, Kind: declaredKind(m.Decl), Outer: scope.Def, universe: u, namespace: scope.Namespace(), instances: map[string]*Type{}}
		table[key] = d
		if d.Outer != nil && d.Outer.Library != "" {
			d.Library = d.Outer.Library + "." + key
		} else {
			u.Defs = append(u.Defs, d)
		}
	} else if !m.Has("partial") || d.Library != "" || !d.Has("partial") {
		Fail(m, "the type %s is declared twice", name)
	}
	d.addPart(m, scope)
}

func (d *Def) addPart(m *syntax.Member, outer *Scope) {
	_, params, constraints, _ := header(m.Decl)
	scope := &Scope{universe: d.universe, parent: outer, Def: d, inLibrary: outer.inLibrary}
	if d.Self == nil {
		d.Pos = m.Place()
		if d.Outer != nil {
			d.Params = slices.Clone(d.Outer.Params)
		}
		d.Params = append(d.Params, d.universe.typeParams(params)...)
		d.Self = d.Instance(d.Params...)
		if d.Kind == Unknown {
			d.Self.Name = "the record or primary constructor " + d.Name
		}
	}
	scope.typeParams = d.Params[len(d.Params)-len(params):]
	scope.constrain(constraints)
	d.parts = append(d.parts, part{m, scope})
	if decl, ok := m.Decl.(*syntax.TypeDecl); ok {
		for _, member := range decl.Members {
			if _, _, _, isType := header(member.Decl); isType {
				if d.nested == nil {
					d.nested = map[string]*Def{}
				}
				d.universe.declareType(member, scope, d.nested)
			}
		}
	}
}

func (u *Universe) typeParams(params []*syntax.TypeParam) []*Type {
	var declared []*Type
	for _, param := range params {
		declared = append(declared, u.newType(Type{Kind: Parameter, Name: param.Name, Bound: &Bounds{Variance: param.Variance}}))
	}
	return declared
}

func (s *Scope) constrain(constraints []*syntax.Constraint) {
	for _, constraint := range constraints {
		i := slices.IndexFunc(s.typeParams, func(t *Type) bool { return t.Name == constraint.Param })
		if i < 0 {
			Fail(constraint, "%s is not a type parameter here", constraint.Param)
		}
		bounds := s.typeParams[i].Bound
		for _, bound := range constraint.Bounds {
			bounds.Class = bounds.Class || bound.Keyword == "class"
			bounds.Unmanaged = bounds.Unmanaged || bound.Keyword == "unmanaged"
			bounds.Struct = bounds.Struct || bound.Keyword == "struct" || bounds.Unmanaged
			bounds.HasDefaultCtor = bounds.HasDefaultCtor || bounds.Struct || bound.Keyword == "new"
		}
		bounds.resolveRemaining = func() {
			for _, bound := range constraint.Bounds {
				if bound.Type != nil {
					bounds.types = append(bounds.types, s.Resolve(bound.Type))
				}
			}
		}
	}
}

// Has reports whether some declaration of the type has a modifier.
func (d *Def) Has(modifier string) bool {
	d.loadPredefined()
	return slices.ContainsFunc(d.parts, func(p part) bool { return p.Has(modifier) })
}

// Scope returns the scope inside the type.
func (d *Def) Scope() *Scope {
	d.loadPredefined()
	return d.parts[0].scope
}

// IsAbstract reports whether the type can have no instance of its own.
func (d *Def) IsAbstract() bool { return d.Kind == Interface || d.Has("abstract") || d.Has("static") }

// Encloses reports whether inner is d or is nested in it.
func (d *Def) Encloses(inner *Def) bool {
	for inner != nil && inner != d {
		inner = inner.Outer
	}
	return inner != nil
}

func (d *Def) underlying() *Type {
	if decl, _ := d.parts[0].Decl.(*syntax.EnumDecl); decl.Underlying != nil {
		t := d.parts[0].scope.parent.Resolve(decl.Underlying)
		if t.Kind != Integer {
			Fail(decl.Underlying, "an enum needs an integer type, not %s", t)
		}
		return t
	}
	return d.universe.Int
}

// resolved works out the base list. While that goes on, the type seems to derive from object alone.
func (d *Def) resolved() *Def {
	if d.stage != unresolved {
		return d
	}
	d.stage, d.base = resolving, d.universe.Object
	if d == d.universe.Object.Def {
		return d
	}
	d.loadPredefined()
	base, interfaces := d.base, []*Type(nil)
	for _, p := range d.parts {
		decl, ok := p.Decl.(*syntax.TypeDecl)
		if !ok {
			continue
		}
		for i, written := range slices.Concat(decl.Bases, decl.Interfaces) {
			t := p.scope.Resolve(written)
			d.checkBase(written, t)
			switch {
			case t.Kind == Interface || d.Kind == Unknown || t.Kind == Unknown && (i > 0 || d.Kind != Class || looksLikeInterface(t.Name)):
				interfaces = append(interfaces, t)
			case i > 0 || d.Kind != Class || t.Kind != Unknown && (t.Kind != Class || t.IsSealed()):
				Fail(written, "%s cannot derive from %s", d.Name, t)
			default:
				base = t
			}
		}
	}
	d.stage, d.base, d.interfaces = resolved, base, interfaces
	return d
}

func (d *Def) checkBase(at Placed, t *Type) {
	if t.Def == nil {
		return
	}
	if t.Def.resolved().stage == resolving && t != d.universe.Object && (t.Def == d || !t.Def.Encloses(d)) {
		Fail(at, "the base types of %s form a cycle", d.Name)
	}
	if d.height = max(d.height, t.Def.height+1); d.height > maxInheritance {
		Fail(at, "the chain of base types is longer than the limit of %d", maxInheritance)
	}
	for base := t; base != nil && base.Kind == Class; base = base.Base() {
		if base.Def == d {
			Fail(at, "the base types of %s form a cycle", d.Name)
		}
	}
}

// looksLikeInterface goes by the naming convention, which the whole class library keeps.
func looksLikeInterface(name string) bool {
	name = name[strings.LastIndexByte(name, '.')+1:]
	return len(name) > 2 && name[0] == 'I' && 'A' <= name[1] && name[1] <= 'Z'
}

// HasAttribute reports whether some declaration of the type has an attribute.
func (d *Def) HasAttribute(name string) bool {
	return slices.ContainsFunc(d.parts, func(p part) bool { return slices.Contains(p.Attributes, name) })
}
