package csharp

import (
	"fmt"
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// namesAt lists the source expressions at a loop head, so that an inferred invariant can be printed in them.
func (l *lowerer) namesAt(head *bind.Note) func() []kernel.Name {
	return func() []kernel.Name {
		l.presenting.Lock()
		defer l.presenting.Unlock()
		var names []kernel.Name
		for _, name := range head.Visible() {
			local := head.Find(name)
			if loc := l.locals[local]; loc != nil {
				v, _ := loc.read(l.translator)
				names = append(names, l.namesIn(name, l.subst.Type(local.Type), v, 2)...)
			}
		}
		for _, p := range l.places {
			if p.kind == inStatic && p.typ == p.field.Type {
				names = append(names, l.namesIn(p.holder.String()+"."+p.field.Name, p.typ, selectAll(p.maps, value{staticBlock}), 1)...)
			}
		}
		return names
	}
}

// namesIn names a value, and its members down to some depth. It makes no new map.
func (t *translator) namesIn(text string, typ *types.Type, v value, depth int) []kernel.Name {
	var names []kernel.Name
	if typ.Kind == types.Struct {
		for i, leaf := range t.layout(typ) {
			names = append(names, kernel.Name{Text: text + leaf.path, Value: v[i]})
		}
		return names
	}
	items := func(maps []*term.Term, rank int) {
		if len(maps) == 1 {
			names = append(names, kernel.Name{Text: text, Value: term.Select(maps[0], padded(v, rank)...), Strides: slices.Repeat([]int64{1}, rank)})
		}
	}
	names = append(names, kernel.Name{Text: text, Value: v[0]})
	if lengths := t.mapNamed["V.length"]; lengths != nil && (typ.Kind == types.Array || typ == t.String) {
		names = append(names, kernel.Name{Text: text + ".Length", Value: term.Select(lengths.Term, v[0])})
	}
	for d := range typ.Rank {
		if extents := t.mapNamed[mapName("length", strconv.Itoa(d))]; extents != nil && typ.Rank > 1 {
			names = append(names, kernel.Name{Text: fmt.Sprintf("%s.GetLength(%d)", text, d), Value: term.Select(extents.Term, v[0])})
		}
	}
	if typ.Kind == types.Array {
		items(t.elementMaps(typ), typ.Rank)
	} else if typ == t.String && t.readsText {
		items(value{t.characters()}, 1)
	}
	if typ.Kind != types.Class || depth == 0 {
		return names
	}
	for _, field := range instanceFields(typ) {
		if p := t.roots[fieldKey(field)]; p != nil && p.kind == inTable {
			items(p.maps, 1)
		} else if p != nil && !isVersion(field) {
			names = append(names, t.namesIn(text+"."+memberName(field), p.typ, selectAll(p.maps, v), depth-1)...)
		}
	}
	return names
}

// isVersion reports whether a field is the one by which a library collection notices changes under a foreach.
func isVersion(field *types.Member) bool { return field.InLibrary() && field.Name == "version" }

// builtins are the static methods that annotations may call. Their arithmetic is unbounded, like the rest.
func (t *translator) builtins() map[string]func([]acsl.Value) (acsl.Value, error) {
	onIntegers := func(count int, apply func(args value) *term.Term) func([]acsl.Value) (acsl.Value, error) {
		return func(args []acsl.Value) (acsl.Value, error) {
			var leaves value
			for _, arg := range args {
				if arg.Type.Kind == acsl.KindInt {
					leaves = append(leaves, arg.Leaves[0])
				}
			}
			if len(leaves) != count || len(args) != count {
				return acsl.Value{}, acsl.Unsupportedf(`a method of Math on these arguments: use \abs, \min or \max`)
			}
			return acsl.Scalar(acsl.Integer, apply(leaves)), nil
		}
	}
	ofString := func(name string) func([]acsl.Value) (acsl.Value, error) {
		return func(args []acsl.Value) (acsl.Value, error) {
			return attempt(func() acsl.Value {
				methods := t.String.Declares(name)
				i := slices.IndexFunc(methods, func(m *types.Member) bool { return m.Static && t.takes(m, args) })
				if i < 0 {
					types.Fail(nowhere, "string.%s does not take these arguments", name)
				}
				return t.evaluate(methods[i], nil, args)
			})
		}
	}
	return map[string]func([]acsl.Value) (acsl.Value, error){
		"Math.Abs":             onIntegers(1, func(x value) *term.Term { return term.Ite(term.Lt(x[0], term.Zero), term.Neg(x[0]), x[0]) }),
		"Math.Min":             onIntegers(2, func(x value) *term.Term { return term.Ite(term.Le(x[0], x[1]), x[0], x[1]) }),
		"Math.Max":             onIntegers(2, func(x value) *term.Term { return term.Ite(term.Le(x[0], x[1]), x[1], x[0]) }),
		"string.IsNullOrEmpty": ofString("IsNullOrEmpty"),
		"string.Equals":        ofString("Equals"),
	}
}
