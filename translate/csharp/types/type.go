package types

import (
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel/term"
)

// Kind is the family of a type.
type Kind uint8

// The families of types.
const (
	Void Kind = iota
	Bool
	Integer // char, and the unbounded integer of ghost code, too
	Float
	Enum
	Struct
	Class
	Interface
	Delegate
	Array
	Parameter // a type parameter
	Null      // the type of the null literal
	Unknown
)

// Type is an interned type.
type Type struct {
	Kind Kind
	Def  *Def       // of a named type
	Args []*Type    // for the parameters of Def
	Elem *Type      // of an array
	Rank int        // of an array
	Sort *term.Sort // of a bool or number
	// Name is the keyword of a predefined type, or the name of a type parameter or unknown type.
	Name  string
	Bound *Bounds // of a type parameter

	universe *Universe
	id       int
	depth    int  // how deep type arguments and arrays nest
	open     bool // a type parameter occurs in it
	unknown  *Type
	supers   []*Type
	members  map[*Member]*Member
}

// Bounds are the constraints and variance of a type parameter.
type Bounds struct {
	Variance                 string // "in", "out" or empty
	Class, Struct, Unmanaged bool
	HasDefaultCtor           bool
	types                    []*Type
	resolveRemaining         func()
}

// Types returns the classes, interfaces and type parameters that a type argument must derive from.
func (b *Bounds) Types() []*Type {
	if resolve := b.resolveRemaining; resolve != nil {
		b.resolveRemaining = nil
		resolve()
	}
	return b.types
}

// maxTypeDepth stops generics that instantiate themselves without end.
const maxTypeDepth = 12

func (u *Universe) newType(t Type, parts ...*Type) *Type {
	u.typeCount++
	t.universe, t.id, t.open = u, u.typeCount, t.Kind == Parameter
	for _, part := range parts {
		t.depth, t.open = max(t.depth, part.depth+1), t.open || part.open
		if t.unknown == nil {
			t.unknown = part.unknown
		}
	}
	if t.Kind == Unknown {
		t.unknown = &t
	}
	return &t
}

func key(types []*Type) string {
	var text []byte
	for _, t := range types {
		text = append(strconv.AppendInt(text, int64(t.id), 36), ',')
	}
	return string(text)
}

// Instance returns d with type arguments.
func (d *Def) Instance(args ...*Type) *Type {
	k := key(args)
	t := d.instances[k]
	if t == nil {
		t = d.universe.newType(Type{Kind: d.Kind, Def: d, Args: args}, args...)
		if t.depth > maxTypeDepth {
			return d.universe.UnknownType(d.Name + " with type arguments nested this deep")
		}
		d.instances[k] = t
	}
	return t
}

// ArrayOf returns the type of arrays of t.
func (t *Type) ArrayOf(rank int) *Type {
	u, k := t.universe, arrayKey{t, rank}
	if t.depth >= maxTypeDepth {
		return u.UnknownType("an array nested this deep")
	}
	if u.arrays[k] == nil {
		u.arrays[k] = u.newType(Type{Kind: Array, Elem: t, Rank: rank}, t)
	}
	return u.arrays[k]
}

// UnknownType returns the stand-in for a type that has no model.
func (u *Universe) UnknownType(name string) *Type {
	if u.unknown[name] == nil {
		u.unknown[name] = u.newType(Type{Kind: Unknown, Name: name})
	}
	return u.unknown[name]
}

// Depth returns how deep arrays and type arguments nest in t.
func (t *Type) Depth() int { return t.depth }

// IsOpen reports whether a type parameter occurs in t.
func (t *Type) IsOpen() bool { return t.open }

// Known returns t, and declines if an unknown type occurs in it.
func (t *Type) Known(at Placed) *Type {
	if t.unknown != nil {
		Decline(at, "%s, which has no model", t.unknown.Name)
	}
	return t
}

// IsKnown reports whether no unknown type occurs in t.
func (t *Type) IsKnown() bool { return t.unknown == nil }

// Is reports whether t is an instance of a library type, such as "System.Nullable`1".
func (t *Type) Is(library string) bool { return t.Def != nil && t.Def.Library == library }

// NullableOf returns the type that a nullable value type wraps, or nil.
func (t *Type) NullableOf() *Type {
	if t.Is(NullableName) {
		return t.Args[0]
	}
	return nil
}

// IsTuple reports whether t is a tuple type.
func (t *Type) IsTuple() bool { return t.Def != nil && strings.HasPrefix(t.Def.Library, tupleName) }

// IsReference reports whether values of t are known to be references.
func (t *Type) IsReference() bool {
	if t.Kind == Parameter {
		return t.Bound.Class || slices.ContainsFunc(t.Bound.Types(), func(b *Type) bool { return b.Kind == Class })
	}
	return t.Kind >= Class && t.Kind <= Array || t.Kind == Null
}

// IsValue reports whether t is known to be a value type.
func (t *Type) IsValue() bool { return t.Kind >= Bool && t.Kind <= Struct }

// IsNumeric reports whether t is an integer or floating-point type.
func (t *Type) IsNumeric() bool { return t.Kind == Integer || t.Kind == Float }

// IsSealed reports whether no type derives from t.
func (t *Type) IsSealed() bool {
	return t.IsValue() || t.Kind == Delegate || t.Kind == Class && t.Def.Has("sealed") ||
		t.Kind == Array && t.Elem.IsSealed()
}

// Underlying returns the integer type of an enum, and any other type as it is.
func (t *Type) Underlying() *Type {
	if t.Kind == Enum {
		return t.Def.underlying()
	}
	return t
}

// String spells t as the source would, without namespaces.
func (t *Type) String() string { return t.spell(false) }

// FullName spells t so that no other type is spelt the same.
func (t *Type) FullName() string { return t.spell(true) }

func (t *Type) spell(full bool) string {
	switch {
	case t.Kind == Array:
		ranks := ""
		for ; t.Kind == Array; t = t.Elem {
			ranks += "[" + strings.Repeat(",", t.Rank-1) + "]"
		}
		return t.spell(full) + ranks
	case t.Kind == Parameter && full:
		return t.Name + "#" + strconv.Itoa(t.id)
	case t.Name != "":
		return t.Name
	case t.NullableOf() != nil:
		return t.Args[0].spell(full) + "?"
	}
	prefix, inherited := "", 0
	if outer := t.Def.Outer; outer != nil {
		inherited = len(outer.Params)
		prefix = outer.Instance(t.Args[:inherited]...).spell(full) + "."
	} else if full {
		prefix = t.Def.namespace.prefix()
	}
	return prefix + t.Def.Name + spellArgs(t.Args[inherited:], full && t != t.Def.Self)
}

func spellArgs(args []*Type, full bool) string {
	if len(args) == 0 {
		return ""
	}
	names := make([]string, len(args))
	for i, arg := range args {
		names[i] = arg.spell(full)
	}
	return "<" + strings.Join(names, ",") + ">"
}

// Substitution maps type parameters to types.
type Substitution struct{ Params, Args []*Type }

// Substitution returns the mapping from the parameters of t's definition to its arguments.
func (t *Type) Substitution() Substitution {
	if t.Def == nil {
		return Substitution{}
	}
	return Substitution{t.Def.Params, t.Args}
}

// Type applies s to t.
func (s Substitution) Type(t *Type) *Type {
	switch {
	case !t.open || len(s.Params) == 0:
		return t
	case t.Kind == Array:
		return s.Type(t.Elem).ArrayOf(t.Rank)
	case t.Kind != Parameter:
		return t.Def.Instance(s.Types(t.Args)...)
	}
	if i := slices.Index(s.Params, t); i >= 0 {
		return s.Args[i]
	}
	return t
}

// Types applies s to each of ts.
func (s Substitution) Types(ts []*Type) []*Type {
	images := make([]*Type, len(ts))
	for i, t := range ts {
		images[i] = s.Type(t)
	}
	return images
}
