package acsl

import (
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
)

// modelField is a ghost field of a struct or class. It lives in global maps, one for each leaf.
type modelField struct {
	owner, name string
	// typ has an array of unknown length for each integer key.
	typ *Type
	// byOffset adds the offset to the keys, for structs that share a block. A library's handles never do.
	byOffset bool
	maps     []*term.Term // made at the first use
}

// ownerName names the struct or class that a type is, or points to.
func ownerName(t *Type) string {
	if t.Kind == KindPointer {
		t = t.Elem
	}
	if t.Kind == KindStruct || t.Kind == KindUnion || t.Kind == KindRef {
		return t.Name
	}
	return ""
}

func (d declarer) model(syntax *modelSyntax) {
	of := syntax.Of.spelled()
	owner := ownerName(d.resolve(of))
	if owner == "" {
		decline(of.Pos, "a model field of something other than a struct, a pointer to one, or a class")
	}
	for _, fields := range syntax.Fields {
		for _, b := range fields.list() {
			field := &modelField{owner: owner, name: b.name, typ: d.modelType(b.typ), byOffset: !d.isLibrary && !d.isCSharp()}
			if d.isLibrary {
				d.models[b.name] = append(d.models[b.name], field)
			} else {
				d.models[b.name] = append([]*modelField{field}, d.models[b.name]...)
			}
		}
	}
}

func (l *lowering) modelType(t *typeExpr) *Type {
	if t.rank == 1 && t.length == nil {
		return ArrayOf(l.modelType(t.elem), -1)
	}
	return l.resolve(t)
}

func isImage(t *Type) bool { return t.Kind == KindArray && t.Len < 0 }

// findModel returns a model field with its maps made, or nil.
func (u *Unit) findModel(at kernel.Pos, of *Type, name string) *modelField {
	u.fetch(modelPrefix + name)
	i := slices.IndexFunc(u.models[name], func(f *modelField) bool { return f.owner == ownerName(of) })
	if i < 0 {
		return nil
	}
	field := u.models[name][i]
	if field.maps != nil {
		return field
	}
	keys, elem := []*term.Sort{term.Int}, field.typ
	if field.byOffset {
		keys = append(keys, term.Int)
	}
	for ; isImage(elem); elem = elem.Elem {
		keys = append(keys, term.Int)
	}
	owner := strings.Fields(field.owner)
	for leaf, sort := range elem.sorts(at) {
		mapName := "V.model." + owner[len(owner)-1] + "." + name
		if leaf > 0 {
			mapName += ".part" + strconv.Itoa(leaf+1)
		}
		mapSort := term.MapOf(sort, keys...)
		field.maps = append(field.maps, term.State(u.nameFor(mapName, field.owner+mapSort.String()), mapSort))
	}
	u.Globals = withAll(u.Globals, field.maps...)
	return field
}

// Model returns the maps, one for each leaf, of a model field of a struct or of a pointer to it, or nil.
//
// "model Vec { PetscScalar data[]; }" declares one; each [] adds an integer key. A library's maps
// are keyed by the block and then by those; a user's also by the offset, after the block.
func (u *Unit) Model(of *Type, field string) (maps []*term.Term, err error) {
	defer catch(&err)
	if found := u.findModel(kernel.Pos{}, of, field); found != nil {
		return found.maps, nil
	}
	return nil, nil
}

// modelField reads a model field of a struct in memory, of a handle, or of an object.
func (l *lowering) modelField(at kernel.Pos, of value, name string) (value, bool) {
	field := l.findModel(at, of.Type, name)
	if field == nil {
		return value{}, false
	}
	if of.Type.Kind == KindPointer {
		of = l.dereference(at, of)
	}
	var keys []*term.Term
	switch {
	case of.Type.Kind == KindRef:
		keys = of.Leaves
	case of.Address == nil:
		decline(at, "a model field of a struct that is not in memory")
	case field.byOffset:
		keys = []*term.Term{of.Address.Block, of.Address.Offset}
	default:
		keys = []*term.Term{of.Address.Block}
	}
	maps := mapEach(field.maps, func(m *term.Term) *term.Term { return l.readAt(of.state, m) })
	return (&image{maps: maps}).with(field.typ, keys...), true
}

// with adds keys to an image, and reads it once no more are needed.
func (i *image) with(t *Type, keys ...*term.Term) value {
	keys = slices.Concat(i.keys, keys)
	if isImage(t) {
		return value{Value: Value{Type: t}, image: &image{i.maps, keys}}
	}
	return value{Value: Variable(t, mapEach(i.maps, func(m *term.Term) *term.Term { return term.Select(m, keys...) })...)}
}
