package types

import (
	"slices"
	"strings"
	"unicode"

	"vcgen/translate/csharp/syntax"
)

// Scope resolves the names of types and namespaces at one place. Each is that of a namespace, a type or a method.
type Scope struct {
	// Def is the innermost type around the place, if there is one.
	Def *Def

	universe   *Universe
	parent     *Scope
	namespace  *Namespace
	typeParams []*Type
	usings     []*syntax.Using
	imports    *imports
	inLibrary  bool
}

// Meaning is what a name stands for: a type or a namespace. The zero Meaning is none.
type Meaning struct {
	Type      *Type
	Namespace *Namespace
}

// Found reports whether m is a type or a namespace.
func (m Meaning) Found() bool { return m != Meaning{} }

// imports are the resolved using directives of a scope.
type imports struct {
	aliases    map[string]Meaning
	namespaces []*Namespace
	statics    []*Type
	external   bool // some of them may bring types that have no model
}

// implicitUsings are those of the library model. A current project file adds the first two to every source file.
var implicitUsings = []string{"System.", "System.Collections.Generic.", "System.Runtime.", "System.Diagnostics.Contracts."}

// Namespace returns the innermost namespace.
func (s *Scope) Namespace() *Namespace {
	for s.namespace == nil {
		s = s.parent
	}
	return s.namespace
}

// WithTypeParams returns the scope of a generic method, and its type parameters.
func (s *Scope) WithTypeParams(params []*syntax.TypeParam, constraints []*syntax.Constraint) (*Scope, []*Type) {
	if len(params) == 0 {
		return s, nil
	}
	inner := &Scope{universe: s.universe, parent: s, Def: s.Def, inLibrary: s.inLibrary, typeParams: s.universe.typeParams(params)}
	inner.constrain(constraints)
	return inner, inner.typeParams
}

// imported resolves the using directives, which do not see one another.
func (s *Scope) imported() *imports {
	if s.imports != nil {
		return s.imports
	}
	s.imports = &imports{}
	found, usings := &imports{aliases: map[string]Meaning{}}, s.usings
	if s.parent == nil && !s.inLibrary {
		usings = slices.Concat(usings, s.universe.globalUsings)
	}
	for _, using := range usings {
		var target Meaning
		if Try(func() { target = s.meaning(using.Target) }) != nil {
			target.Type = s.universe.UnknownType("a type from another assembly")
		}
		switch {
		case using.Alias != "":
			found.aliases[using.Alias] = target
		case target.Namespace != nil:
			found.namespaces = append(found.namespaces, target.Namespace)
			found.external = found.external || target.Namespace.isExternal()
		case using.Static:
			found.statics = append(found.statics, target.Type)
		default:
			found.external = true
		}
	}
	s.imports = found
	return found
}

// Lookup finds the type or namespace that a simple name stands for.
func (s *Scope) Lookup(at Placed, name string, args []*Type) Meaning {
	if t := s.universe.keywords[name]; t != nil {
		return Meaning{Type: t}
	}
	if s.inLibrary && name == "Self" {
		return Meaning{Type: s.Def.Self}
	}
	for level := s; level != nil; level = level.parent {
		if found := level.lookupHere(at, name, args); found.Found() {
			return found
		}
	}
	usings := implicitUsings[:2]
	if s.inLibrary {
		usings = implicitUsings
	}
	for _, prefix := range usings {
		if full := prefix + arityKey(name, len(args)); s.universe.library[full].text != "" {
			return Meaning{Type: s.universe.Library(full, args...)}
		}
	}
	return Meaning{}
}

func (s *Scope) lookupHere(at Placed, name string, args []*Type) Meaning {
	if s.namespace == nil {
		for _, param := range s.typeParams {
			if param.Name == name && len(args) == 0 {
				return Meaning{Type: param}
			}
		}
		return Meaning{Type: s.Def.SeesNested(name, args)}
	}
	if found := s.namespace.lookup(name, args); found.Found() {
		return found
	}
	imports := s.imported()
	if alias, ok := imports.aliases[name]; ok && len(args) == 0 {
		return alias
	}
	var found *Type
	for _, namespace := range imports.namespaces {
		if t := namespace.lookup(name, args).Type; t != nil && found != nil && t != found {
			Fail(at, "%s is ambiguous between %s and %s", name, found.FullName(), t.FullName())
		} else if t != nil {
			found = t
		}
	}
	for _, static := range imports.statics {
		if found == nil {
			found = static.Nested(name, args)
		}
	}
	return Meaning{Type: found}
}

func (n *Namespace) lookup(name string, args []*Type) Meaning {
	if d := n.def(arityKey(name, len(args))); d != nil {
		return Meaning{Type: d.usedWith(args)}
	}
	if len(args) > 0 {
		return Meaning{}
	}
	if n.parent == nil && name == "Microsoft" {
		return Meaning{Namespace: n.child(name)}
	}
	return Meaning{Namespace: n.namespace(name)}
}

func (d *Def) usedWith(args []*Type) *Type {
	if d.Kind == Unknown {
		return d.Self
	}
	return d.Instance(args...)
}

// Nested returns the type with a name that t declares or inherits, or nil.
func (t *Type) Nested(name string, args []*Type) *Type {
	for ; t != nil && t.Def != nil; t = t.Base() {
		if d := t.Def.nested[arityKey(name, len(args))]; d != nil {
			return d.usedWith(slices.Concat(t.Args, args))
		}
	}
	return nil
}

// SeesNested returns the type with a name that d declares or inherits, and that its code may use, or nil.
func (d *Def) SeesNested(name string, args []*Type) *Type {
	for t := d.Self; t != nil && t.Def != nil; t = t.Base() {
		inner := t.Def.nested[arityKey(name, len(args))]
		if inner != nil && (t.Def.Encloses(d) || inner.Has("public") || inner.Has("internal") || inner.Has("protected")) {
			return t.Nested(name, args)
		}
	}
	return nil
}

// wellKnown are types with no model that need no using directive: keywords, and common ones from the implicit usings.
const wellKnown = `dynamic nint nuint Activator BitConverter CancellationToken Comparer Convert DateTime Decimal Dictionary Directory
	Enumerable Environment EqualityComparer File GC Guid HashCode HashSet IDictionary Interlocked ISet KeyValuePair Lazy LinkedList
	MathF Monitor Path PriorityQueue Queue Random ReadOnlySpan SortedDictionary SortedList SortedSet Span Stack Stream
	StringComparer StringComparison Task Thread TimeSpan Tuple Type Uri`

// External returns a stand-in for a name that was not found, if a library may declare a type so named. Otherwise it returns nil.
func (s *Scope) External(name string) *Type {
	if slices.Contains(strings.Fields(wellKnown), name) {
		return s.universe.UnknownType(name)
	}
	if !unicode.IsUpper([]rune(name)[0]) {
		return nil
	}
	for level := s; level != nil; level = level.parent {
		if level.namespace != nil && (level.imported().external || level.namespace.isExternal()) ||
			level.Def != nil && level.Def.resolved().base.Kind == Unknown {
			return s.universe.UnknownType(name)
		}
	}
	return nil
}

// Member finds a type or namespace inside another.
func (m Meaning) Member(name string, args []*Type) Meaning {
	if n := m.Namespace; n != nil {
		found := n.lookup(name, args)
		if !found.Found() && n.isExternal() {
			found.Type = n.universe.UnknownType(n.prefix() + name)
		}
		return found
	}
	if m.Type.Kind == Unknown {
		return Meaning{Type: m.Type.universe.UnknownType(m.Type.Name + "." + name)}
	}
	return Meaning{Type: m.Type.Nested(name, args)}
}

// Global finds the meaning of a name after "global::".
func (s *Scope) Global(name string, args []*Type) Meaning { return s.universe.root.lookup(name, args) }

func (s *Scope) meaning(written syntax.Type) Meaning {
	var found Meaning
	switch written := written.(type) {
	case *syntax.Name:
		args := s.ResolveAll(written.TypeArgs)
		if found = s.Lookup(written, written.Name, args); written.Global {
			found = s.Global(written.Name, args)
		}
		if !found.Found() {
			if found.Type = s.External(written.Name); found.Type == nil {
				Fail(written, "there is no type or namespace %s", written.Name)
			}
		}
	case *syntax.Select:
		outer := s.meaning(written.Of)
		if found = outer.Member(written.Name, s.ResolveAll(written.TypeArgs)); found.Found() {
			break
		}
		if outer.Type == nil || outer.Type.Def == nil || outer.Type.Def.Library == "" {
			Fail(written, "there is no type or namespace %s", written.Name)
		}
		found.Type = s.universe.UnknownType(outer.Type.String() + "." + written.Name)
	default:
		found.Type = s.Resolve(written)
	}
	return found
}

// Resolve returns the type that is written.
func (s *Scope) Resolve(written syntax.Type) *Type {
	switch written := written.(type) {
	case *syntax.ArrayType:
		return s.Resolve(written.Elem).ArrayOf(written.Rank)
	case *syntax.NullableType:
		t := s.Resolve(written.Elem)
		if t.IsValue() || t.Kind == Parameter && t.Bound.Struct {
			return s.universe.Nullable(t)
		}
		return t
	case *syntax.TupleType:
		return s.universe.Tuple(s.ResolveAll(written.Elems), written.Names)
	case *syntax.Untranslated:
		return s.universe.UnknownType(written.What)
	case *syntax.Name:
		if written.Name == "integer" && !s.Lookup(written, written.Name, nil).Found() {
			return s.universe.Unbounded
		}
	case *syntax.Select:
	default:
		Fail(written, "a type is expected here")
	}
	t := s.meaning(written).Type
	if t == nil {
		Fail(written, "a type is expected here, not a namespace")
	}
	return t
}

// ResolveAll resolves a list of types.
func (s *Scope) ResolveAll(written []syntax.Type) []*Type {
	var resolved []*Type
	for _, t := range written {
		resolved = append(resolved, s.Resolve(t))
	}
	return resolved
}

// StaticImports returns the types of the "using static" directives in force.
func (s *Scope) StaticImports() []*Type {
	var statics []*Type
	for ; s != nil; s = s.parent {
		if s.namespace != nil {
			statics = append(statics, s.imported().statics...)
		}
	}
	return statics
}

// Extensions returns the program's extension methods with a name, in groups from the nearest scope outwards.
func (s *Scope) Extensions(name string) [][]*Member {
	var groups [][]*Member
	all := s.universe.extensions()[name]
	add := func(namespaces ...*Namespace) {
		group := slices.DeleteFunc(slices.Clone(all), func(m *Member) bool { return !slices.Contains(namespaces, m.Owner.Def.namespace) })
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	for level := s; level != nil && len(all) > 0; level = level.parent {
		if level.namespace != nil {
			add(level.namespace)
			add(level.imported().namespaces...)
		}
	}
	return groups
}

func (u *Universe) extensions() map[string][]*Member {
	if u.extensionMethods == nil {
		u.extensionMethods = map[string][]*Member{}
		for _, d := range u.Defs {
			for _, m := range d.Members() {
				if len(m.Params) > 0 && m.Params[0].Receiver {
					u.extensionMethods[m.Name] = append(u.extensionMethods[m.Name], m)
				}
			}
		}
	}
	return u.extensionMethods
}
