package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// declineHiddenAliases withholds the verdict of generic code whose inputs may alias in a way that the memory
// model hides. A T[] and an int[] live in different maps, and yet are one array if T is int.
func (t *translator) declineHiddenAliases() {
	for _, p := range t.queue {
		if !p.Verify || !slices.ContainsFunc(p.lowerer.subst.Args, (*types.Type).IsOpen) {
			continue
		}
		a, b := t.aliasedObjects(p)
		if a == nil {
			a, b = t.aliasedReferences(p)
		}
		if a != nil {
			p.Body = []kernel.Stmt{&kernel.Unsupported{Pos: p.Pos, What: "inputs of the types " + a.String() + " and " + b.String() + ", which may be one object"}}
		}
	}
}

// input is a type of the objects that a procedure can get hold of without making them.
type input struct {
	typ *types.Type
	// owner is the field that they come from, if no other owned field can hold them.
	owner *types.Declared
}

// inputsOf goes by the parameters, the places that are read, the casts, and the results of unknown code.
func (t *translator) inputsOf(p *procedure) []input {
	var inputs set[input]
	var add func(typ *types.Type, owner *types.Declared)
	add = func(typ *types.Type, owner *types.Declared) {
		if !inputs.add(input{typ, owner}) {
			return
		}
		if typ.Elem != nil {
			add(typ.Elem, nil)
		} else if typ.Kind == types.Struct {
			for _, field := range typ.Fields(false) {
				add(field.Type, nil)
			}
		} else if typ.Kind == types.Class && typ.Base() != nil {
			add(typ.Base(), owner)
		}
	}
	for _, param := range p.lowerer.parameters {
		add(param.typ, nil)
	}
	for _, place := range t.placesIn(t.effects(p).reads.items) {
		if place.kind == inField && t.isOwned(place.field) {
			add(place.typ, place.field.Declared)
		} else if place.kind != inCell && place.kind != inArray {
			add(place.typ, nil)
		}
	}
	for _, callee := range reachable(p) {
		for _, typ := range callee.narrowings {
			add(typ, nil)
		}
		if callee.key.role != startsClass && callee.isUnknownCode() {
			add(callee.lowerer.resultType, nil)
		}
	}
	return inputs.items
}

func (t *translator) placesIn(maps []*term.Term) []*place {
	var places set[*place]
	for _, v := range maps {
		if m := t.mapNamed[v.Name]; m != nil && m.place != nil {
			places.add(m.place)
		}
	}
	return places.items
}

func (t *translator) aliasedObjects(p *procedure) (a, b *types.Type) {
	inputs := t.inputsOf(p)
	for _, first := range inputs {
		for _, second := range inputs {
			a, b := first.typ, second.typ
			apart := first.owner != nil && second.owner != nil && first.owner != second.owner
			inOtherMaps := a.Kind == types.Class && b.Kind == types.Class || a.Kind == types.Array && b.Kind == types.Array && (a.Elem.IsValue() || b.Elem.IsValue())
			if a.IsOpen() && a != b && !apart && inOtherMaps && mayEqual(a, b) && (t.writes(p, a) || t.writes(p, b)) {
				return a, b
			}
		}
	}
	return nil, nil
}

// aliasedReferences finds a reference parameter that may designate another, or a place in use, of a type that only seems to differ.
func (t *translator) aliasedReferences(p *procedure) (a, b *types.Type) {
	var references []*types.Type
	for _, param := range p.lowerer.parameters {
		if param.local.IsLocation && param.local.Name != "this" {
			references = append(references, param.typ)
		}
	}
	others, effects, inputs := slices.Clone(references), t.effects(p), t.inputsOf(p)
	for _, place := range t.placesIn(slices.Concat(effects.reads.items, effects.writes.items)) {
		field := place.field
		isLendable := field != nil && !field.InLibrary() && field.Of == nil && (field.Access != types.Private || t.IsLent(field))
		if isLendable || place.kind == inArray && slices.ContainsFunc(inputs, func(i input) bool { return i.owner == nil && i.typ == place.holder }) {
			for _, part := range t.places[place.number : place.number+placeCount(place.typ)] {
				others = append(others, part.typ)
			}
		}
	}
	for _, a := range references {
		for _, b := range others {
			if a != b && mayEqual(a, b) {
				return a, b
			}
		}
	}
	return nil, nil
}

// mayEqual reports whether two types are one for some choice of type parameters.
func mayEqual(a, b *types.Type) bool {
	switch {
	case a == b:
		return true
	case a.Kind == types.Parameter:
		return !a.IsReference() || !b.IsValue()
	case b.Kind == types.Parameter:
		return mayEqual(b, a)
	case a.Kind == types.Array:
		return b.Rank == a.Rank && mayEqual(a.Elem, b.Elem)
	}
	return a.Def != nil && a.Def == b.Def && slices.EqualFunc(a.Args, b.Args, mayEqual)
}

// writes reports whether a procedure may write in objects of a type.
func (t *translator) writes(p *procedure, typ *types.Type) bool {
	return slices.ContainsFunc(t.effects(p).writes.items, func(v *term.Term) bool {
		m := t.mapNamed[v.Name]
		return m != nil && m.place != nil && m.place.holder != nil &&
			(m.place.holder == typ || typ.Kind == types.Array && m.place.kind == inArray && !typ.Elem.IsValue() && !m.place.typ.IsValue())
	})
}
