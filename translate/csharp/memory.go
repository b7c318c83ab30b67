package csharp

import (
	"math"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// value is the leaves of a source value.
type value = []*term.Term

// staticBlock is the block of every static field. No map holds both static and instance fields.
var staticBlock = term.One

// mapClass says when the cells of a map change.
type mapClass uint8

const (
	mutable  mapClass = iota
	readOnly          // only while their object is being constructed
	exposed           // the same, but a delegate may already see the object then
	fixed             // only at a block just made
)

// changesUnderDelegates reports whether two calls of one delegate may find different values in a cell.
func (c mapClass) changesUnderDelegates() bool { return c == mutable || c == exposed }

// globalMap is one map of V.
type globalMap struct {
	*term.Term
	class mapClass
	// place and path locate the map's leaf, for reports.
	place *place
	path  string
}

// placeKind is the sort of storage that a place is part of.
type placeKind uint8

const (
	inField placeKind = iota
	inStatic
	inArray
	inTable
	inBox
	inCell // a local, while it is passed by reference or shared with a lambda
)

// place is a family of locations of one type: a field of all objects, or an element of all arrays of a type.
// The fields of a struct in a place are places too, whose numbers follow its own.
type place struct {
	number int64
	kind   placeKind
	typ    *types.Type
	maps   []*term.Term
	// holder is the type of the block, for a field, an array or a box.
	holder *types.Type
	field  *types.Member
	name   string // of a local in a cell
}

func (p *place) indices() int { return len(p.maps[0].Sort.Keys) - 1 }

type placeKey struct {
	kind  placeKind
	typ   *types.Type
	field *types.Member
	local *bind.Local
}

// memory is the layout of V.
type memory struct {
	w        *world
	maps     []*globalMap
	mapNamed map[string]*globalMap
	roots    map[placeKey]*place
	places   []*place // by number
	aliases  map[codeKey]*aliases
	layouts  map[*types.Type][]leaf
	// listsMaps says that some code speaks of all maps, and so must be lowered again when there is a new one.
	listsMaps bool
	// maxRank is the most indices that a reference may need.
	maxRank int
}

func newMemory(w *world) memory {
	return memory{
		w: w, mapNamed: map[string]*globalMap{}, roots: map[placeKey]*place{},
		aliases: map[codeKey]*aliases{}, layouts: map[*types.Type][]leaf{},
	}
}

// leaf is one scalar of a value, with the path of fields that leads to it.
type leaf struct {
	path string
	sort *term.Sort
	typ  *types.Type
}

// maxLeaves bounds the size of an instance of a generic struct, which nested type arguments can make exponential.
const maxLeaves = 4000

// layout returns the leaves of a type. A struct with no fields has a dummy one, so that every place has a map.
func (m *memory) layout(t *types.Type) []leaf {
	leaves, known := m.layouts[t]
	switch {
	case known || t.Kind == types.Void:
		return leaves
	case t.Kind == types.Struct:
		for _, field := range t.Fields(false) {
			for _, inner := range m.layout(field.Type) {
				leaves = append(leaves, leaf{"." + fieldName(field) + inner.path, inner.sort, inner.typ})
			}
			if len(leaves) > maxLeaves {
				types.Fail(t.Def, "the struct %s holds more than the limit of %d scalars", t, maxLeaves)
			}
		}
		if len(leaves) == 0 {
			leaves = []leaf{{".empty", term.IntRange(term.N(0), term.N(0)), m.w.Int}}
		}
	case t.IsValue():
		leaves = []leaf{{"", t.Scalar(), t}}
	default:
		leaves = []leaf{{"", term.Ref, t}}
	}
	m.layouts[t] = leaves
	return leaves
}

func fieldName(field *types.Member) string {
	name := plainName(field.Name)
	if field.Explicit != nil {
		return field.Explicit.String() + "." + name
	}
	return name
}

// plainName drops the '@' of a name that is a keyword, since the kernel gives that character a meaning.
func plainName(name string) string {
	if name != "" && name[0] == '@' {
		return name[1:]
	}
	return name
}

// span locates a field in its struct: its leaves, and how far its place number is from the struct's.
func (m *memory) span(field *types.Member) (from, to int, offset int64) {
	offset = 1
	for _, sibling := range field.Owner.Fields(false) {
		if sibling == field {
			break
		}
		from, offset = from+len(m.layout(sibling.Type)), offset+placeCount(sibling.Type)
	}
	return from, from + len(m.layout(field.Type)), offset
}

func placeCount(t *types.Type) int64 {
	count := int64(1)
	if t.Kind == types.Struct {
		for _, field := range t.Fields(false) {
			count += placeCount(field.Type)
		}
	}
	return count
}

// global returns the map with a name, whose keys are a block and some more.
func (m *memory) global(name string, class mapClass, elem *term.Sort, keys ...*term.Sort) *globalMap {
	found := m.mapNamed[name]
	if found == nil {
		sort := term.MapOf(elem, append([]*term.Sort{term.Int}, keys...)...)
		found = &globalMap{Term: term.State(name, sort), class: class}
		m.maps, m.mapNamed[name], m.w.grew = append(m.maps, found), found, m.w.grew || m.listsMaps
	}
	return found
}

func mapName(parts ...string) string {
	name := []byte("V")
	for _, part := range parts {
		name = append(append(name, '.'), part...)
	}
	return string(slices.DeleteFunc(name, func(c byte) bool { return c == '@' }))
}

func lengthSort() *term.Sort { return term.IntRange(term.N(0), term.N(math.MaxInt32)) }

// lengths returns the map of the lengths of arrays and strings.
func (m *memory) lengths() *term.Term { return m.global("V.length", fixed, lengthSort()).Term }

// extents returns the map of the lengths of arrays of type t in one dimension.
func (m *memory) extents(t *types.Type, dimension int) *term.Term {
	if t.Rank == 1 {
		return m.lengths()
	}
	return m.global(mapName("length", strconv.Itoa(dimension)), fixed, lengthSort()).Term
}

func (m *memory) characters() *term.Term {
	return m.global("V.characters", fixed, m.w.Char.Sort, term.Int).Term
}

// root returns a place that is not inside a struct, and on first use has describe fill in its details.
func (m *memory) root(key placeKey, describe func(p *place) (name string, class mapClass, keys []*term.Sort)) *place {
	if p := m.roots[key]; p != nil {
		return p
	}
	p := &place{kind: key.kind, typ: key.typ, field: key.field}
	name, class, keys := describe(p)
	for _, leaf := range m.layout(p.typ) {
		if p.field != nil && p.field.InLibrary() && p.field.HasAttribute("Length") {
			leaf.sort = lengthSort()
		}
		global := m.global(name+leaf.path, class, leaf.sort, keys...)
		global.place, global.path = p, leaf.path
		p.maps = append(p.maps, global.Term)
	}
	m.roots[key] = p
	m.register(p)
	return p
}

func (m *memory) register(p *place) {
	p.number, m.places = int64(len(m.places)), append(m.places, p)
	if p.typ.Kind != types.Struct {
		return
	}
	for _, field := range p.typ.Fields(false) {
		inner := *p
		from, to, _ := m.span(field)
		inner.typ, inner.maps = field.Type, p.maps[from:to]
		m.register(&inner)
	}
}

func fieldKey(field *types.Member) placeKey {
	key := placeKey{kind: inField, typ: field.Type, field: field}
	if field.Static {
		key.kind = inStatic
	} else if bind.IsTable(field) {
		key.kind, key.typ = inTable, field.Type.Args[1]
	}
	return key
}

func (m *memory) fieldPlace(field *types.Member) *place {
	return m.root(fieldKey(field), func(p *place) (name string, class mapClass, keys []*term.Sort) {
		if p.holder = field.Owner; p.kind == inTable {
			keys = []*term.Sort{term.Int}
		}
		if field.ReadOnly && !field.Static && !m.w.IsLent(field) {
			if class = readOnly; m.w.ExposesThis(field.Owner) {
				class = exposed
			}
		}
		return mapName(field.Owner.FullName(), fieldName(field)), class, keys
	})
}

// elementPlace returns the elements of an array type. All references share one map, since arrays are covariant.
func (m *memory) elementPlace(array *types.Type) *place {
	return m.root(placeKey{kind: inArray, typ: array}, func(p *place) (string, mapClass, []*term.Sort) {
		p.typ, p.holder = array.Elem, array
		if !array.Elem.IsValue() {
			array = m.w.Object.ArrayOf(array.Rank)
		}
		return mapName(array.FullName()), mutable, slices.Repeat([]*term.Sort{term.Int}, array.Rank)
	})
}

// elementMaps returns the maps of an array's elements, or nil if the program reads no such array.
func (m *memory) elementMaps(t *types.Type) []*term.Term {
	if !t.Elem.IsValue() {
		t = m.w.Object.ArrayOf(t.Rank)
	}
	var maps []*term.Term
	for _, leaf := range m.layout(t.Elem) {
		found := m.mapNamed[mapName(t.FullName())+leaf.path]
		if found == nil {
			return nil
		}
		maps = append(maps, found.Term)
	}
	return maps
}

func (m *memory) boxPlace(t *types.Type) *place {
	return m.root(placeKey{kind: inBox, typ: t}, func(p *place) (string, mapClass, []*term.Sort) {
		if p.holder = t; t.Kind == types.Struct {
			return mapName("boxed " + t.FullName()), mutable, nil
		}
		return mapName("boxed " + t.FullName()), fixed, nil
	})
}

// cellPlace returns the place of a shared local, or with nil that of all locals of a type that are passed by reference.
func (m *memory) cellPlace(local *bind.Local, t *types.Type) *place {
	return m.root(placeKey{kind: inCell, typ: t, local: local}, func(p *place) (string, mapClass, []*term.Sort) {
		if local == nil {
			return mapName("ref " + t.FullName()), mutable, nil
		}
		p.name = local.Name
		return mapName("shared "+local.Name, strconv.Itoa(len(m.places))), mutable, nil
	})
}

// scalar returns a global that is not a map.
func (w *world) scalar(name string, sort *term.Sort) (v *term.Term, isNew bool) {
	v = term.State(name, sort)
	if isNew = w.scalarNames.add(name); isNew {
		w.scalars, w.grew = append(w.scalars, v), true
	}
	return v, isNew
}

// standsForValue says that an open type parameter is a value type.
func (w *world) standsForValue(param *types.Type) *term.Term {
	if param.IsReference() || param.Bound.Struct {
		return term.BoolLit(param.Bound.Struct)
	}
	flag, _ := w.scalar(mapName("isValueType", param.FullName()), term.Bool)
	return flag
}

// defaultOf returns the default value of a type.
func (w *world) defaultOf(t *types.Type) value {
	var leaves value
	for _, leaf := range w.layout(t) {
		zero := term.Default(leaf.sort)
		if leaf.typ.Kind == types.Parameter && !leaf.typ.IsReference() {
			other, _ := w.scalar(mapName("default", leaf.typ.FullName()), term.Ref)
			zero = term.Ite(w.standsForValue(leaf.typ), other, zero)
		}
		leaves = append(leaves, zero)
	}
	return leaves
}

func selectAll(maps, keys []*term.Term) value {
	leaves := make(value, len(maps))
	for i, m := range maps {
		leaves[i] = term.Select(m, keys...)
	}
	return leaves
}

// cellsOf returns the cells of a map in one block whose other keys meet a condition, which may be nil.
func cellsOf(m, block *term.Term, cond func(keys []*term.Term) *term.Term) kernel.Region {
	keys := keySymbols(m)
	within := term.Eq(keys[0], block)
	if cond != nil {
		within = term.And(within, cond(keys[1:]))
	}
	return kernel.Region{Map: m, Cells: term.Lambda(keys, within)}
}

func keySymbols(m *term.Term) []*term.Term {
	keys := make([]*term.Term, len(m.Sort.Keys))
	for i, sort := range m.Sort.Keys {
		keys[i] = term.Sym("key."+strconv.Itoa(i), sort)
	}
	return keys
}
