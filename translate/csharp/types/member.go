package types

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
)

// MemberKind is the family of a member.
type MemberKind uint8

// The families of members. Accessors and operators are methods, and an indexer is a property.
const (
	Field MemberKind = iota
	Constant
	Method
	Constructor
	Property
	Event
)

// The names of members that have none in the source.
const (
	ConstructorName       = ".ctor"
	StaticConstructorName = ".cctor"
	IndexerName           = "this[]"
	InvokeName            = "Invoke"
)

// Access says who may use a member.
type Access uint8

// The levels of access. Within one program, internal is as good as public for that purpose.
const (
	Private Access = iota
	Protected
	Internal
	Public
)

// Member is a member of one instance of a type, with its own type arguments if it has any.
type Member struct {
	*Declared
	Owner    *Type
	TypeArgs []*Type
	Type     *Type // of a field or property, or a method's result
	Params   []Param

	instances map[string]*Member
}

// Declared is what all instances of a member share.
type Declared struct {
	kernel.Pos
	Kind   MemberKind
	Name   string
	Origin *Member // the member as it is declared
	Scope  *Scope
	Source *syntax.Member // nil for a member that the language supplies
	Access Access

	Static, Virtual, Abstract, Override, Ghost bool
	// ReadOnly marks a field, or a method of a struct that leaves this alone. Init marks an init accessor.
	ReadOnly, Init bool

	Contract *acsl.Annotation
	Body     *syntax.Body
	// Value initialises a field or constant.
	Value syntax.Expr
	// Previous is the member before this one in an enum.
	Previous *Member
	// Explicit is the interface of an explicit implementation.
	Explicit *Type
	// Getter and Setter are the accessors of a property, or the add and remove accessors of an event.
	Getter, Setter *Member
	// Backing is the field of an auto-property or field-like event, and of its accessors.
	Backing *Member
	// Of is the property or event that an accessor or backing field belongs to.
	Of *Member

	overridden **Member
}

// Param is a parameter.
type Param struct {
	kernel.Pos
	Name       string
	Type       *Type
	Mode       string // "ref", "out", "in" or empty
	Variadic   bool
	Receiver   bool // of an extension method
	Default    syntax.Expr
	Attributes []string
}

// ByRef reports whether the parameter is a location.
func (p Param) ByRef() bool { return p.Mode != "" }

// HasAttribute reports whether the member's declaration has an attribute.
func (d *Declared) HasAttribute(name string) bool {
	return d.Source != nil && slices.Contains(d.Source.Attributes, name)
}

// InLibrary reports whether the member belongs to the model of the library.
func (m *Member) InLibrary() bool { return m.Owner.Def.Library != "" }

// Substitution maps the type parameters in scope in the member to their arguments.
func (m *Member) Substitution() Substitution {
	return Substitution{slices.Concat(m.Owner.Def.Params, m.Origin.TypeArgs), slices.Concat(m.Owner.Args, m.TypeArgs)}
}

// In returns the declared member m as a member of owner, which is an instance of its type. Nil gives nil.
func (m *Member) In(owner *Type) *Member {
	if m == nil {
		return nil
	}
	if m = m.Origin; owner == m.Owner {
		return m
	}
	if owner.members == nil {
		owner.members = map[*Member]*Member{}
	}
	if owner.members[m] == nil {
		owner.members[m] = m.instantiate(owner, m.TypeArgs)
	}
	return owner.members[m]
}

// With returns a generic method with type arguments.
func (m *Member) With(typeArgs []*Type) *Member {
	generic := m.In(m.Owner)
	if slices.Equal(typeArgs, generic.TypeArgs) {
		return generic
	}
	if generic.instances == nil {
		generic.instances = map[string]*Member{}
	}
	k := key(typeArgs)
	if generic.instances[k] == nil {
		generic.instances[k] = m.Origin.instantiate(m.Owner, typeArgs)
	}
	return generic.instances[k]
}

func (m *Member) instantiate(owner *Type, typeArgs []*Type) *Member {
	instance := &Member{Declared: m.Declared, Owner: owner, TypeArgs: typeArgs, Params: slices.Clone(m.Params)}
	s := instance.Substitution()
	instance.Type = s.Type(m.Type)
	for i := range instance.Params {
		instance.Params[i].Type = s.Type(m.Params[i].Type)
	}
	return instance
}

// Member applies s to the owner and type arguments of m.
func (s Substitution) Member(m *Member) *Member {
	if len(s.Params) == 0 {
		return m
	}
	return m.In(s.Type(m.Owner).Known(m)).With(s.Types(m.TypeArgs))
}

// String returns the name that a user calls the member by, as in "Stack.Push".
func (m *Member) String() string {
	owner := m.Owner.Def.Name
	if m.Owner != m.Owner.Def.Self {
		owner += spellArgs(m.Owner.Args, false)
	}
	name := m.ShortName()
	if !slices.Equal(m.TypeArgs, m.Origin.TypeArgs) {
		name += spellArgs(m.TypeArgs, false)
	}
	return owner + "." + name
}

// ShortName returns the name of the member within its type.
func (m *Member) ShortName() string {
	switch m.Name {
	case ConstructorName:
		return m.Owner.Def.Name
	case StaticConstructorName:
		return "cctor"
	}
	return m.Name
}

// FullName returns a name that no other member has.
func (m *Member) FullName() string {
	name := m.Owner.FullName() + "."
	if m.Explicit != nil {
		name += m.Explicit.String() + "."
	}
	name += m.ShortName() + spellArgs(m.TypeArgs, !slices.Equal(m.TypeArgs, m.Origin.TypeArgs))
	if m.Kind != Method && m.Kind != Constructor {
		return name
	}
	params := make([]string, len(m.Params))
	for i, param := range m.Origin.Params {
		if params[i] = param.Type.spell(!param.Type.open); param.ByRef() {
			params[i] += "&"
		}
	}
	if name += "(" + strings.Join(params, ",") + ")"; m.Name == ImplicitName || m.Name == ExplicitName {
		name += m.Origin.Type.String()
	}
	return name
}

// Declares returns the members with a name that t itself declares.
func (t *Type) Declares(name string) []*Member {
	if t.Def == nil {
		return nil
	}
	declared := t.Def.members().byName[name]
	if t == t.Def.Self {
		return declared
	}
	found := make([]*Member, len(declared))
	for i, m := range declared {
		found[i] = m.In(t)
	}
	return found
}

// Invoke returns the signature of a delegate type.
func (t *Type) Invoke() *Member { return t.Declares(InvokeName)[0] }

// Fields returns the instance or static fields that t itself declares, in order.
func (t *Type) Fields(static bool) []*Member {
	var fields []*Member
	if t.Kind != Class && t.Kind != Struct && t.Kind != Interface {
		return nil
	}
	for _, m := range t.Def.Members() {
		if m.Kind == Field && m.Static == static {
			fields = append(fields, m.In(t))
		}
	}
	return fields
}

// Lookup returns the members of t that a name stands for: one that is not a method, or
// methods from the most derived type on. Overrides are left out in favour of what they override.
func (t *Type) Lookup(name string, visible func(*Member) bool) []*Member {
	var found []*Member
	for _, super := range t.lookupOrder() {
		for _, m := range super.Declares(name) {
			overloads := m.Kind == Method || name == IndexerName
			switch {
			case m.Override && m.Overridden() != nil || m.Explicit != nil || !visible(m):
			case !overloads && len(found) == 0:
				return []*Member{m}
			case overloads:
				found = append(found, m)
			}
		}
	}
	return found
}

func (t *Type) lookupOrder() []*Type {
	if t.Kind == Interface || t.Kind == Parameter {
		return t.Supertypes()
	}
	var chain []*Type
	for ; t != nil; t = t.Base() {
		chain = append(chain, t)
	}
	return chain
}

// VisibleFrom reports whether code in the type from may use m.
func (m *Member) VisibleFrom(from *Def) bool {
	if m.Access >= Internal || m.Owner.Def.Encloses(from) {
		return true
	}
	for ; from != nil && m.Access == Protected; from = from.Outer {
		if slices.ContainsFunc(from.Self.Supertypes(), func(super *Type) bool { return super.Def == m.Owner.Def }) {
			return true
		}
	}
	return false
}
