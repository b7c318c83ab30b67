package types

import "slices"

// Base returns the class that t derives from. It is nil for object and for an interface.
func (t *Type) Base() *Type {
	u := t.universe
	switch t.Kind {
	case Class:
		if t == u.Object {
			return nil
		}
		return t.Substitution().Type(t.Def.resolved().base)
	case Array:
		return u.System("Array")
	case Delegate:
		return u.System("Delegate")
	case Enum:
		return u.System("Enum")
	case Bool, Integer, Float, Struct:
		return u.System("ValueType")
	}
	return nil
}

// directInterfaces returns the interfaces that t lists.
func (t *Type) directInterfaces() []*Type {
	switch {
	case t.Kind == Array && t.Rank == 1:
		return []*Type{t.universe.Library("System.Collections.Generic.IList`1", t.Elem), t.universe.Library("System.Collections.Generic.IReadOnlyList`1", t.Elem)}
	case t.Def == nil:
		return nil
	}
	return t.Substitution().Types(t.Def.resolved().interfaces)
}

// Supertypes returns t, its base classes from the nearest on, and all its interfaces. Variance is left out.
func (t *Type) Supertypes() []*Type {
	if t.supers != nil {
		return t.supers
	}
	t.supers = []*Type{t}
	direct := t.directInterfaces()
	if t.Kind == Parameter {
		direct = t.Bound.Types()
	} else if base := t.Base(); base != nil {
		t.supers = append(t.supers, base.Supertypes()...)
	}
	for _, parent := range direct {
		for _, super := range parent.Supertypes() {
			if super != t.universe.Object && !slices.Contains(t.supers, super) {
				t.supers = append(t.supers, super)
			}
		}
	}
	if t.Kind == Parameter || t.Kind == Interface {
		t.supers = append(t.supers, t.universe.Object)
	}
	return t.supers
}

// HasUnknownBase reports whether t derives from a type with no model, and so may have members that are not known.
func (t *Type) HasUnknownBase() bool {
	return slices.ContainsFunc(t.Supertypes(), func(super *Type) bool { return super.Kind == Unknown })
}

// IsVariant reports whether other instances of t's definition, or other arrays, may be subtypes of t.
func (t *Type) IsVariant() bool {
	if t.Kind == Array {
		return !t.Elem.IsValue()
	}
	return t.Def != nil && slices.ContainsFunc(t.Def.Params, func(p *Type) bool { return p.Bound.Variance != "" })
}

// IsSubtypeOf reports whether an object of type t is an instance of super. A value type counts as its box.
func (t *Type) IsSubtypeOf(super *Type) bool {
	switch {
	case t == super:
		return true
	case super == t.universe.Object:
		return t.Kind != Void
	case t.Kind == Array && super.Kind == Array:
		return t.Rank == super.Rank && t.Elem.variesTo(super.Elem)
	case super.IsValue() || super.Kind == Array:
		return false
	}
	return t.AsInstanceOf(super) != nil
}

func (t *Type) variesTo(other *Type) bool {
	return t == other || t.IsReference() && t.IsSubtypeOf(other)
}

// AsInstanceOf returns the supertype of t that is super, or else one that converts to it by variance, or nil.
func (t *Type) AsInstanceOf(super *Type) *Type {
	if slices.Contains(t.Supertypes(), super) {
		return super
	}
	for _, candidate := range t.Supertypes() {
		if candidate.Def == super.Def && super.Def != nil && argumentsVary(candidate, super, t.Kind == Array) {
			return candidate
		}
	}
	return nil
}

func argumentsVary(from, to *Type, ofArray bool) bool {
	for i, param := range from.Def.Params {
		a, b, variance := from.Args[i], to.Args[i], param.Bound.Variance
		if a != b && ((variance != "out" && !ofArray) || !a.variesTo(b)) && (variance != "in" || !b.variesTo(a)) {
			return false
		}
	}
	return true
}

// IsException reports whether t is System.Exception or derives from it.
func (t *Type) IsException() bool {
	return slices.ContainsFunc(t.Supertypes(), func(super *Type) bool { return super.Is("System.Exception") })
}
