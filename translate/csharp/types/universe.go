package types

import (
	"slices"
	"strconv"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/syntax"
)

// Names of library types that the language itself relies on.
const (
	NullableName = "System.Nullable`1"
	tupleName    = "System.ValueTuple`"
)

// Universe holds the types of one program.
type Universe struct {
	Void, Null, Bool, Char, Object, String             *Type
	SByte, Byte, Short, UShort, Int, UInt, Long, ULong *Type
	Float, Double                                      *Type
	// Unbounded is the type "integer" of ghost code.
	Unbounded *Type

	// Defs are the program's own types, in source order.
	Defs []*Def
	// Notes are the logic declarations that stand outside every type.
	Notes []ScopedNote

	root         *Namespace
	keywords     map[string]*Type
	library      map[string]libraryText
	arrays       map[arrayKey]*Type
	unknown      map[string]*Type
	tupleNames   map[tupleElement]int
	globalUsings []*syntax.Using
	typeCount    int
	defined      map[string]map[string]bool // by file

	extensionMethods map[string][]*Member
}

type arrayKey struct {
	elem *Type
	rank int
}

type tupleElement struct {
	arity int
	name  string
}

// NewUniverse declares the types of a whole program.
func NewUniverse(files []*syntax.File) *Universe {
	u := &Universe{
		keywords: map[string]*Type{}, arrays: map[arrayKey]*Type{}, unknown: map[string]*Type{},
		tupleNames: map[tupleElement]int{}, library: libraryIndex(), defined: map[string]map[string]bool{},
	}
	u.root = newNamespace(u, nil, "")
	u.Void, u.Null = u.newType(Type{Kind: Void, Name: "void"}), u.newType(Type{Kind: Null, Name: "null"})
	u.Unbounded = u.newType(Type{Kind: Integer, Name: "integer", Sort: term.Int})
	u.keywords["void"], u.keywords["decimal"] = u.Void, u.UnknownType("decimal")
	integer := func(keyword, name string, bits int, signed bool) *Type {
		return u.predefine(keyword, name, Integer, term.MachineInt(bits, signed))
	}
	u.Object, u.String = u.predefine("object", "Object", Class, nil), u.predefine("string", "String", Class, nil)
	u.Bool, u.Char = u.predefine("bool", "Boolean", Bool, term.Bool), integer("char", "Char", 16, false)
	u.SByte, u.Byte = integer("sbyte", "SByte", 8, true), integer("byte", "Byte", 8, false)
	u.Short, u.UShort = integer("short", "Int16", 16, true), integer("ushort", "UInt16", 16, false)
	u.Int, u.UInt = integer("int", "Int32", 32, true), integer("uint", "UInt32", 32, false)
	u.Long, u.ULong = integer("long", "Int64", 64, true), integer("ulong", "UInt64", 64, false)
	u.Float, u.Double = u.predefine("float", "Single", Float, term.Float32), u.predefine("double", "Double", Float, term.Float64)
	for _, file := range files {
		u.defined[file.Path] = file.Defined
		u.declareAll(file.Members, &Scope{universe: u, namespace: u.root})
	}
	return u
}

func (u *Universe) predefine(keyword, name string, kind Kind, sort *term.Sort) *Type {
	d := u.root.child("System").newDef(name, name, kind)
	d.Library = "System." + name
	d.Self = d.Instance()
	d.Self.Name, d.Self.Sort = keyword, sort
	u.keywords[keyword] = d.Self
	return d.Self
}

// Defines reports whether one of some symbols is defined at a place.
func (u *Universe) Defines(at Placed, symbols ...string) bool {
	return slices.ContainsFunc(symbols, func(symbol string) bool { return u.defined[at.Place().File][symbol] })
}

// Keyword returns the type that a keyword names, or nil.
func (u *Universe) Keyword(word string) *Type { return u.keywords[word] }

// System returns a type of the namespace System that is not generic.
func (u *Universe) System(name string) *Type { return u.Library("System." + name) }

// Nullable returns t?.
func (u *Universe) Nullable(t *Type) *Type { return u.Library(NullableName, t) }

// Tuple returns the tuple type with some elements. Their names, where not empty, become known to [Universe.TupleField].
func (u *Universe) Tuple(elems []*Type, names []string) *Type {
	name := tupleName + strconv.Itoa(len(elems))
	if _, modelled := u.library[name]; !modelled {
		return u.UnknownType("a tuple of " + strconv.Itoa(len(elems)) + " elements")
	}
	for i, name := range names {
		k := tupleElement{len(elems), name}
		if earlier, seen := u.tupleNames[k]; seen && earlier != i+1 {
			u.tupleNames[k] = -1
		} else {
			u.tupleNames[k] = i + 1
		}
	}
	return u.Library(name, elems...)
}

// TupleField returns the field that an element name stands for, or the name itself. Names are no part
// of a type, so this works only while all tuples of one size give a name the same position.
func (u *Universe) TupleField(at Placed, t *Type, name string) string {
	position := u.tupleNames[tupleElement{len(t.Args), name}]
	if position < 0 {
		Decline(at, "the name %s, which tuples give to different elements", name)
	}
	if position == 0 {
		return name
	}
	return "Item" + strconv.Itoa(position)
}

// Namespace is a namespace.
type Namespace struct {
	universe *Universe
	parent   *Namespace
	name     string
	children map[string]*Namespace
	defs     map[string]*Def
}

func newNamespace(u *Universe, parent *Namespace, name string) *Namespace {
	return &Namespace{u, parent, name, map[string]*Namespace{}, map[string]*Def{}}
}

func (n *Namespace) child(name string) *Namespace {
	if n.children[name] == nil {
		n.children[name] = newNamespace(n.universe, n, name)
	}
	return n.children[name]
}

func (n *Namespace) prefix() string {
	if n.parent == nil {
		return ""
	}
	return n.parent.prefix() + n.name + "."
}

// isExternal reports whether the namespace may hold types that neither the program nor the model declares.
func (n *Namespace) isExternal() bool {
	if n.parent == nil {
		return false
	}
	return n.parent.isExternal() || n.parent.parent == nil && (n.name == "System" || n.name == "Microsoft")
}

func (n *Namespace) newDef(key, name string, kind Kind) *Def {
	d := &Def{Name: name, Kind: kind, universe: n.universe, namespace: n, instances: map[string]*Type{}}
	n.defs[key] = d
	return d
}

func arityKey(name string, arity int) string {
	if arity == 0 {
		return name
	}
	return name + "`" + strconv.Itoa(arity)
}

func (n *Namespace) def(key string) *Def {
	if d := n.defs[key]; d != nil || !n.isExternal() {
		return d
	}
	return n.loadLibrary(key)
}

func (n *Namespace) namespace(name string) *Namespace {
	if child := n.children[name]; child != nil {
		return child
	}
	if _, inLibrary := n.universe.library[n.prefix()+name+"."]; inLibrary {
		return n.child(name)
	}
	return nil
}
