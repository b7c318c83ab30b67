package types

import "slices"

// SameSignature reports whether two members have the same parameters, up to the names of their type parameters.
func SameSignature(a, b *Member) bool {
	if a.Kind != b.Kind || len(a.TypeArgs) != len(b.TypeArgs) {
		return false
	}
	rename := Substitution{a.TypeArgs, b.TypeArgs}
	return slices.EqualFunc(a.Params, b.Params, func(p, q Param) bool {
		return p.ByRef() == q.ByRef() && rename.Type(p.Type) == q.Type
	})
}

// Overridden returns the member of a base class that m overrides, or nil.
func (m *Member) Overridden() *Member {
	if !m.Override {
		return nil
	}
	if m.overridden == nil {
		m.overridden = new(m.Origin.findOverridden())
	}
	found := *m.overridden
	if found == nil {
		return nil
	}
	return found.In(m.Owner.Substitution().Type(found.Owner)).With(m.TypeArgs)
}

func (m *Member) findOverridden() *Member {
	for base := m.Owner.Base(); base != nil; base = base.Base() {
		for _, candidate := range base.Declares(m.Name) {
			if candidate.Virtual && SameSignature(m, candidate) {
				return candidate
			}
		}
	}
	return nil
}

// Slot returns the member that introduced the virtual method which m overrides, or m itself.
func (m *Member) Slot() *Member {
	for above := m.Overridden(); above != nil; above = m.Overridden() {
		m = above
	}
	return m
}

// Implementation returns the method that a call of m runs on an object of type t. That is m itself if t has none.
func (t *Type) Implementation(m *Member) *Member {
	if m.Owner.Kind == Interface && m.Virtual {
		if m = t.interfaceTarget(m); m.Owner.Kind == Interface {
			return m
		}
	}
	if !m.Virtual {
		return m
	}
	slot := m.Slot()
	for ; t != nil && t != slot.Owner; t = t.Base() {
		for _, candidate := range t.Declares(m.Name) {
			if candidate.Override && candidate.Slot().Origin == slot.Origin {
				return candidate.With(m.TypeArgs)
			}
		}
	}
	return slot
}

// interfaceTarget maps a method of an interface to a member of the nearest class that lists the interface.
func (t *Type) interfaceTarget(m *Member) *Member {
	if t.Kind == Interface || t.Kind == Unknown {
		return t.defaultImplementation(m)
	}
	owner := t.AsInstanceOf(m.Owner)
	if owner == nil {
		return m
	}
	wanted := m.In(owner)
	listing := t
	for listing != nil && !slices.ContainsFunc(listing.directInterfaces(), func(i *Type) bool { return slices.Contains(i.Supertypes(), owner) }) {
		listing = listing.Base()
	}
	for class := listing; class != nil; class = class.Base() {
		if found := class.implementing(wanted); found != nil {
			return found.With(m.TypeArgs)
		}
	}
	return t.defaultImplementation(m)
}

// defaultImplementation returns the body that the most specific interface of t gives to m.
func (t *Type) defaultImplementation(m *Member) *Member {
	best := m
	for _, super := range t.Supertypes() {
		if super.Kind == Interface && super != m.Owner && super.IsSubtypeOf(best.Owner) {
			if found := super.implementing(m.In(m.Owner)); found != nil && found.Explicit != nil {
				best = found.With(m.TypeArgs)
			}
		}
	}
	return best
}

// implementing returns the member that t itself declares for a method of an interface, or nil.
func (t *Type) implementing(wanted *Member) *Member {
	var implicit *Member
	for _, candidate := range t.Declares(wanted.Name) {
		switch {
		case !SameSignature(wanted, candidate):
		case candidate.Explicit != nil:
			if t.Substitution().Type(candidate.Explicit) == wanted.Owner {
				return candidate
			}
		case candidate.Access == Public && !candidate.Static && (Substitution{wanted.TypeArgs, candidate.TypeArgs}).Type(wanted.Type) == candidate.Type:
			if implicit != nil {
				Decline(candidate, "two methods of %s that its type arguments give one signature", t)
			}
			implicit = candidate
		}
	}
	return implicit
}

// Inherits returns the members whose place m takes: those that it overrides, nearest first, and then those that it implements.
func (m *Member) Inherits() []*Member {
	var inherited []*Member
	for above := m.Overridden(); above != nil; above = above.Overridden() {
		inherited = append(inherited, above)
	}
	if m.Kind != Method || m.Static || m.Access != Public {
		return inherited
	}
	for _, super := range m.Owner.Supertypes()[1:] {
		if super.Kind != Interface {
			continue
		}
		for _, candidate := range super.Declares(m.Name) {
			if len(candidate.TypeArgs) == len(m.TypeArgs) && m.Owner.Implementation(candidate.With(m.TypeArgs)) == m {
				inherited = append(inherited, candidate.With(m.TypeArgs))
			}
		}
	}
	return inherited
}

// Check reports the compile errors in the declaration of a type.
func (d *Def) Check() {
	for _, m := range d.Members() {
		d.checkMember(m)
	}
	if d.Kind == Struct {
		d.checkLayout(d.Self, 0)
	}
	if d.Kind != Class && d.Kind != Struct || d.IsAbstract() || d.Self.HasUnknownBase() {
		return
	}
	for _, super := range d.Self.Supertypes()[1:] {
		if super.Def.Library != "" {
			continue
		}
		for _, m := range super.Def.Members() {
			if m.Kind == Method && m.Abstract && d.Self.Implementation(m.In(super)).Abstract && m.isKnown() {
				Fail(d, "%s does not implement %s", d.Name, m)
			}
		}
	}
}

func (m *Member) isKnown() bool {
	return m.Type.IsKnown() && !slices.ContainsFunc(m.Params, func(p Param) bool { return !p.Type.IsKnown() })
}

func (d *Def) checkMember(m *Member) {
	for _, other := range d.table.byName[m.Name] {
		if other == m || m.Kind == Field && m.Of != nil {
			break
		}
		overloads := m.Kind == other.Kind && (m.Kind == Method || m.Kind == Constructor || m.Name == IndexerName)
		converts := (m.Name == ImplicitName || m.Name == ExplicitName) && m.Type != other.Type
		if m.Explicit == other.Explicit && (!overloads || SameSignature(m, other) && !converts && m.isKnown()) {
			Fail(m, "%s is declared twice", m)
		}
	}
	modelled := !slices.ContainsFunc(d.Self.Supertypes(), func(t *Type) bool {
		return t.Kind == Unknown || t.Kind == Class && t.Def.Library != "" && t != d.universe.Object
	})
	switch hasSource := m.Source != nil && !m.Source.Has("extern") && !m.Source.Has("partial"); {
	case m.Kind == Method && m.Override && m.Overridden() == nil && modelled && m.isKnown():
		Fail(m, "%s has nothing to override", m)
	case m.Abstract && !d.IsAbstract() && d.Kind != Unknown:
		Fail(m, "%s is abstract, and its class is not", m)
	case m.Kind == Method && d.Kind != Delegate && hasSource && m.Body == nil && m.Backing == nil && !m.Abstract:
		Fail(m, "%s needs a body", m)
	}
}

// maxStructFields bounds the size of a struct, which nesting can make exponential.
const maxStructFields = 2000

// checkLayout counts the fields of a struct and of the structs in it, on top of some that are counted already.
func (d *Def) checkLayout(t *Type, count int) int {
	for _, field := range t.Fields(false) {
		if field.Type == d.Self {
			Fail(field, "the struct %s contains itself", d.Name)
		}
		if count++; count > maxStructFields {
			Fail(d, "the struct %s holds more than the limit of %d fields", d.Name, maxStructFields)
		}
		if field.Type.Kind == Struct {
			count = d.checkLayout(field.Type, count)
		}
	}
	return count
}
