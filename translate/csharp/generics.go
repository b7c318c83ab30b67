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
		if a, b := t.hiddenAlias(p); a != nil {
			p.Body = []kernel.Stmt{&kernel.Unsupported{Pos: p.Pos, What: "inputs of the types " + a.String() + " and " + b.String() + ", which may be one object"}}
		}
	}
}

func (t *translator) hiddenAlias(p *procedure) (a, b *types.Type) {
	var inputs set[*types.Type]
	var references []*types.Type
	for _, param := range p.lowerer.parameters {
		if inputs.add(param.typ); param.local.IsLocation {
			references = append(references, param.typ)
		}
	}
	for i := 0; i < len(inputs.items); i++ {
		if elem := inputs.items[i].Elem; elem != nil {
			inputs.add(elem)
		}
		for _, field := range instanceFields(inputs.items[i]) {
			if !t.isOwned(field) && field.Type.IsKnown() {
				inputs.add(field.Type)
			}
		}
	}
	for _, a := range inputs.items {
		for _, b := range inputs.items {
			inOtherMaps := a.Kind == types.Class && b.Kind == types.Class || a.Kind == types.Array && b.Kind == types.Array && (a.Elem.IsValue() || b.Elem.IsValue())
			if a.IsOpen() && a != b && mayEqual(a, b) && (inOtherMaps && (t.writes(p, a) || t.writes(p, b)) || slices.Contains(references, a) && slices.Contains(references, b)) {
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
