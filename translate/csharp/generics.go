package csharp

import (
	"fmt"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// typeUses is what a procedure does that depends on two types being different.
type typeUses struct {
	// obtained are the types of the objects that it gets by a cast or from the runtime, and made of those that it makes.
	obtained, made  []*types.Type
	tested          []*types.Type
	comparesObjects bool
}

// usesOf joins the uses of a procedure and of all that it may run.
func usesOf(root *procedure) (all typeUses) {
	for _, p := range reachable(root) {
		all.obtained, all.made, all.tested = append(all.obtained, p.obtained...), append(all.made, p.made...), append(all.tested, p.tested...)
		all.comparesObjects = all.comparesObjects || p.comparesObjects
	}
	return all
}

// declineHiddenAliases withholds the verdict of generic code whose inputs may alias in a way that the memory
// model hides. A T[] and an int[] live in different maps, and yet are one array if T is int.
func (t *translator) declineHiddenAliases() {
	for _, p := range t.queue {
		if !p.Verify || !slices.ContainsFunc(p.lowerer.subst.Args, (*types.Type).IsOpen) {
			continue
		}
		decline := func(a, b *types.Type, format string) {
			if a != nil {
				p.Body = []kernel.Stmt{&kernel.Unsupported{Pos: p.Pos, What: fmt.Sprintf(format, a, b)}}
			}
		}
		inputs := t.inputsOf(p)
		a, b := t.sharedStatics(p)
		decline(a, b, "the static fields of %s and %s, which may be one class")
		a, b = confusedTest(p, inputs)
		decline(a, b, "a test for %s, which a %s may pass")
		a, b = t.aliasedReferences(p, inputs)
		decline(a, b, "variables of the types %s and %s, which may be one object")
		a, b = t.aliasedObjects(p, inputs)
		decline(a, b, "inputs of the types %s and %s, which may be one object")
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
		for _, typ := range callee.obtained {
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

// placesUsedBy leaves out what only unknown code may write, since that is forgotten under every name.
func (t *translator) placesUsedBy(p *procedure) []*place {
	used := t.usedBy([]*procedure{p})
	return t.placesIn(slices.Concat(used.reads.items, used.writes.items))
}

func (t *translator) aliasedObjects(p *procedure, inputs []input) (a, b *types.Type) {
	compares := usesOf(p).comparesObjects
	for _, first := range inputs {
		for _, second := range inputs {
			a, b := first.typ, second.typ
			apart := first.owner != nil && second.owner != nil && first.owner != second.owner
			inOtherMaps := a.Kind == types.Class && b.Kind == types.Class || a.Kind == types.Array && b.Kind == types.Array && (a.Elem.IsValue() || b.Elem.IsValue())
			if a.IsOpen() && a != b && !apart && inOtherMaps && mayEqual(a, b) && (compares || t.writes(p, a) || t.writes(p, b)) {
				return a, b
			}
		}
	}
	return nil, nil
}

// aliasedReferences finds a reference parameter that may designate another, or a place in use, of a type that only seems to differ.
func (t *translator) aliasedReferences(p *procedure, inputs []input) (a, b *types.Type) {
	var references []*types.Type
	for _, param := range p.lowerer.parameters {
		if param.local.IsLocation && param.local.Name != "this" {
			references = append(references, param.typ)
		}
	}
	others := slices.Clone(references)
	for _, place := range t.placesUsedBy(p) {
		field := place.field
		isLendable := field != nil && !field.InLibrary() && field.Of == nil && (field.Access != types.Private || t.IsLent(field))
		if isLendable || place.kind == inArray && slices.ContainsFunc(inputs, func(i input) bool { return i.owner == nil && i.typ == place.holder }) {
			for _, part := range t.places[place.number : place.number+placeCount(place.typ)] {
				others = append(others, part.typ)
			}
		}
	}
	return seemToDiffer(references, others)
}

func (t *translator) sharedStatics(p *procedure) (a, b *types.Type) {
	var classes []*types.Type
	for _, place := range t.placesUsedBy(p) {
		if place.kind == inStatic {
			classes = append(classes, place.holder)
		}
	}
	return seemToDiffer(classes, classes)
}

// confusedTest finds a type test or handler that an object with an open type fails here, and passes for some type arguments.
func confusedTest(p *procedure, inputs []input) (tested, open *types.Type) {
	uses := usesOf(p)
	at := uses.made
	for _, input := range inputs {
		at = append(at, input.typ)
	}
	var opens []*types.Type
	for _, typ := range at {
		if typ.IsOpen() && typ.Kind != types.Parameter {
			opens = append(opens, typ.Supertypes()...)
		}
	}
	return seemToDiffer(uses.tested, opens)
}

// seemToDiffer returns a type from each list, such that they are not the same, but may be for some type arguments.
func seemToDiffer(first, second []*types.Type) (a, b *types.Type) {
	for _, a := range first {
		for _, b := range second {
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
