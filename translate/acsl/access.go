package acsl

import (
	"vcgen/kernel"
	"vcgen/kernel/term"
)

func (l *lowering) dereference(at kernel.Pos, pointer value) value {
	if pointer = l.load(at, pointer); pointer.Type.Kind != KindPointer {
		fail(at, "expected a pointer, found %s", pointer.Type)
	}
	return inMemory(pointer.Type.Elem, pointer.target())
}

// selection lowers a.f and a->f.
func (l *lowering) selection(n *node) value {
	if l.isCSharp() {
		if owner := l.namedType(n.args[0]); owner != nil {
			v, err := l.host.Objects.Static(owner, n.text)
			check(n.Pos, err)
			return value{Value: v}
		}
	}
	return l.lift(n, n.args, func(operands []value) value {
		v := operands[0]
		if n.shape == shapeArrow {
			v = l.dereference(n.Pos, v)
		}
		return l.member(n.Pos, v, n.text)
	})
}

func (l *lowering) member(at kernel.Pos, of value, name string) value {
	single(at, of)
	if v, found := l.modelField(at, of, name); found {
		return v
	}
	if v, found := l.field(at, of, name); found {
		return v
	}
	switch {
	case l.isCSharp() && of.Type.Kind != KindNull:
		v, err := l.host.Objects.Member(of.Value, name)
		check(at, err)
		return value{Value: v}
	case of.Type.Kind == KindPointer:
		fail(at, "%s is a pointer; write ->%s", of.Type, name)
	}
	panic(bad(at, "%s has no field %s", of.Type, name))
}

// field finds a member of a struct or union, also inside anonymous ones.
func (l *lowering) field(at kernel.Pos, of value, name string) (value, bool) {
	for i, field := range of.Type.fields() {
		if field.Name == name {
			return fieldAt(at, of, i), true
		}
		if field.Name == "" {
			if v, found := l.field(at, fieldAt(at, of, i), name); found {
				return v, true
			}
		}
	}
	return value{}, false
}

func fieldAt(at kernel.Pos, of value, index int) value {
	fields := of.Type.fields()
	field := fields[index]
	if of.Address != nil && field.Unit != nil {
		bits := of.inside(field.Unit, term.IntLit(field.Offset))
		bits.bitField = &field
		bits.Type = field.Type
		return bits
	}
	if of.Address != nil {
		return of.inside(field.Type, term.IntLit(field.Offset))
	}
	if of.Type.Kind == KindUnion {
		decline(at, "a member of a union that is not in memory")
	}
	start := 0
	for _, earlier := range fields[:index] {
		start += len(earlier.Type.sorts(at))
	}
	return of.slice(at, field.Type, start)
}

// inside returns the object at an offset in one that is in memory.
func (v value) inside(t *Type, offset *term.Term) value {
	part := inMemory(t, v.Address.plus(offset))
	part.state = v.state
	return part
}

// slice returns the part of an aggregate whose leaves start at an index.
func (v value) slice(at kernel.Pos, t *Type, start int) value {
	end := start + len(t.sorts(at))
	part := compound(t, v.Leaves[start:end:end]...)
	if len(v.Cells) == len(v.Leaves) {
		part.Cells = v.Cells[start:end:end]
	}
	return part
}

// parts returns the fields of a struct, or the elements of a C array.
func (l *lowering) parts(at kernel.Pos, of value) []value {
	var parts []value
	for i := range of.Type.fields() {
		parts = append(parts, fieldAt(at, of, i))
	}
	if of.Type.Kind == KindArray {
		for i := range of.Type.Len {
			parts = append(parts, l.element(at, of, term.IntLit(i)))
		}
	}
	return parts
}

// element indexes a C array.
func (l *lowering) element(at kernel.Pos, array value, index *term.Term) value {
	elem := array.Type.Elem
	if array.Address != nil {
		return array.inside(elem, term.Mul(sizeOf(at, elem), index))
	}
	width := len(elem.sorts(at))
	if i, isConstant := index.Int64(); isConstant && 0 <= i && i < array.Type.Len {
		return array.slice(at, elem, int(i)*width)
	}
	chosen := compound(elem)
	for _, sort := range elem.sorts(at) {
		chosen.Leaves = append(chosen.Leaves, l.unspecified(at, sort.Base(), index))
	}
	for i := array.Type.Len - 1; i >= 0; i-- {
		chosen = choose(term.Eq(index, term.IntLit(i)), array.slice(at, elem, int(i)*width), chosen)
	}
	return chosen
}

func (l *lowering) subscript(n *node) value {
	operands := []value{l.lower(n.args[0])}
	for _, index := range n.args[1:] {
		if index.shape == shapeRange {
			operands = append(operands, l.interval(index, operands[0].Type))
		} else {
			operands = append(operands, l.lower(index))
		}
	}
	return l.liftValues(n.Pos, operands, func(v []value) value { return l.index(n.Pos, v[0], v[1:]) })
}

func (l *lowering) index(at kernel.Pos, of value, indices []value) value {
	if l.isCSharp() && of.image == nil {
		v, err := l.host.Objects.Index(l.load(at, of).Value, l.loadEach(at, indices))
		check(at, err)
		return value{Value: v}
	}
	if len(indices) > 1 {
		fail(at, "expected one index, found %d", len(indices))
	}
	switch {
	case of.image != nil:
		return of.image.with(of.Type.Elem, l.integerOf(at, indices[0]))
	case of.Type.Kind == KindArray:
		return l.element(at, of, l.integerOf(at, indices[0]))
	case of.Type.Kind != KindPointer && indices[0].Type.Kind != KindPointer:
		fail(at, "%s cannot be indexed", of.describe())
	}
	return l.dereference(at, l.arithmetic(at, "+", of, indices[0]))
}

// loadEach prepares values for the host.
func (l *lowering) loadEach(at kernel.Pos, values []value) []Value {
	loaded := make([]Value, len(values))
	for i, v := range values {
		loaded[i] = l.load(at, v).Value
	}
	return loaded
}

// update lowers { s \with .f = v } and { a \with [i] = v }.
func (l *lowering) update(n *node) value {
	of, index := l.lower(n.args[0]), n.args[2]
	single(n.Pos, of)
	wanted := KindStruct
	if index != nil {
		wanted = KindArray
	}
	if of.Type.Kind != wanted {
		fail(n.Pos, "%s cannot be updated in this way", of.Type)
	}
	replacement, fields := l.lower(n.args[1]), of.Type.fields()
	updated, found := compound(of.Type), index != nil
	for i, part := range l.parts(n.Pos, l.contents(n.Pos, of)) {
		switch {
		case index != nil:
			part = choose(term.Eq(l.integer(index), term.IntLit(int64(i))), l.convert(n.Pos, replacement, part.Type), part)
		case fields[i].Name == n.text:
			part, found = l.convert(n.Pos, replacement, part.Type), true
		}
		updated.Leaves = append(updated.Leaves, part.Leaves...)
	}
	if !found {
		fail(n.Pos, "%s has no field %s", of.Type, n.text)
	}
	return updated
}
