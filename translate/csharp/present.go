package csharp

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// Limits on how much of a state is spelt out.
const (
	maxShownItems = 16
	maxShownDepth = 6
)

// presenter shows the runs of one procedure in terms of C#.
type presenter struct{ l *lowerer }

// scene describes one state. An object is spelt out where it is first reached, and named by that path afterwards.
type scene struct {
	*lowerer
	state kernel.Concrete
	kernel.Scene
	paths, preferred map[int64]string
}

func (p *presenter) scene(state kernel.Concrete) *scene {
	// Verdicts are made side by side, and the program's types fill their caches on use.
	p.l.presenting.Lock()
	defer p.l.presenting.Unlock()
	s := &scene{lowerer: p.l, state: state, paths: map[int64]string{}, preferred: map[int64]string{}}
	for _, param := range s.parameters {
		// A parameter's own name is the best one for its object.
		if v, _ := param.read(s.translator); v[0].Sort.IsRef && !param.typ.IsValue() {
			if block := s.number(v[0]); s.preferred[block] == "" {
				s.preferred[block] = param.local.Name
			}
		}
	}
	for _, param := range s.parameters {
		v, _ := param.read(s.translator)
		s.Inputs = append(s.Inputs, s.binding(param.local.Name, param.local.Name, param.typ, v, 0))
	}
	s.describeReferences()
	s.describeStatics()
	return s
}

// Describe implements [kernel.Presenter].
func (p *presenter) Describe(state kernel.Concrete) kernel.Scene { return p.scene(state).Scene }

func (s *scene) number(t *term.Term) int64 {
	literal := s.state.Eval(t)
	if literal == nil {
		return 0
	}
	n, _ := literal.Num.Int64()
	return n
}

// usedKeys returns the further keys of the cells of a block that the run used.
func (s *scene) usedKeys(maps []*term.Term, block int64) [][]*term.Term {
	var found [][]*term.Term
	for _, m := range maps {
		for _, keys := range s.state.Used(m) {
			if keys[0].Num.Is(block) && !slices.ContainsFunc(found, func(old []*term.Term) bool { return slices.Equal(old, keys[1:]) }) {
				found = append(found, keys[1:])
			}
		}
	}
	return found
}

func (s *scene) describeReferences() {
	named := map[string]string{}
	for _, param := range s.parameters {
		r, ok := param.location.(reference)
		if !ok || s.number(r.number) < 0 || s.number(r.number) >= int64(len(s.places)) {
			continue
		}
		p := s.places[s.number(r.number)]
		keys := make([]*term.Term, 1+p.indices())
		for i := range keys {
			keys[i] = term.IntLit(s.number(r.keys[i]))
		}
		where := fmt.Sprint(p.number, keys)
		if other := named[where]; other != "" {
			s.Facts = append(s.Facts, param.local.Name+" is the same variable as "+other)
		} else if name := s.cellName(s.mapNamed[p.maps[0].Name], keys); name != "" && (p.kind == inStatic || s.paths[s.number(keys[0])] != "") {
			s.Facts = append(s.Facts, param.local.Name+" refers to "+name)
		}
		named[where] = param.local.Name
	}
}

func (s *scene) describeStatics() {
	for _, class := range s.classOrder {
		if len(s.state.Used(class.Started)) > 0 && (s.key.member.Owner != class.typ || !hasStaticConstructor(class.typ)) {
			s.Facts = append(s.Facts, class.typ.String()+ifElse(s.number(class.Started) != 0, " is", " is not")+" initialised")
		}
	}
	for _, p := range s.places {
		if p.kind != inStatic || p.typ != p.field.Type || len(s.usedKeys(p.maps, 1)) == 0 {
			continue
		}
		if class := s.classes[p.holder]; class == nil || s.number(class.Started) != 0 {
			name := p.holder.String() + "." + p.field.Name
			binding := s.binding(name, name, p.typ, selectAll(p.maps, value{staticBlock}), 0)
			binding.Global = true
			s.Inputs = append(s.Inputs, binding)
		}
	}
}

// binding describes a value that the path reaches.
func (s *scene) binding(name, path string, t *types.Type, v value, depth int) kernel.Binding {
	b := kernel.Binding{Name: name, Type: t.String()}
	switch {
	case t.NullableOf() != nil && s.number(v[0]) == 0:
		b.Text = "null"
	case t.NullableOf() != nil:
		b.Text = s.binding(name, path, t.NullableOf(), v[1:], depth).Text
	case t.Kind == types.Struct:
		for _, field := range t.Fields(false) {
			from, to, _ := s.span(field)
			b.Parts = append(b.Parts, s.binding(field.Name, path+"."+field.Name, field.Type, v[from:to], depth+1))
		}
		b.Text = t.String() + braces(b.Parts)
	case t.IsValue():
		b.Text = s.spell(t, s.state.Eval(v[0]))
	case s.number(v[0]) == 0:
		b.Text = "null"
	default:
		b.Target = &kernel.Address{Block: s.number(v[0])}
		b.Text = s.object(path, t, b.Target.Block, depth)
	}
	return b
}

func braces(parts []kernel.Binding) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = part.Name + " = " + part.Text
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// spell writes a literal as C# would.
func (w *world) spell(t *types.Type, literal *term.Term) string {
	switch {
	case literal == nil:
		return "?"
	case t.Kind == types.Bool:
		return strconv.FormatBool(literal == term.True)
	case t.Kind == types.Float:
		return spellFloat(t, literal.Float())
	case t.Kind == types.Enum:
		return w.spellEnum(t, literal)
	case t == w.Char:
		unit, _ := literal.Int64()
		return "'" + escape([]uint16{uint16(unit)}) + "'"
	case t.Sort.Lo != nil && t.Sort.Lo.Sign() < 0 && t.Sort.Lo.Cmp(literal.Num) == 0:
		return t.Name + ".MinValue"
	case t.Sort.Hi != nil && t.Sort.Hi.Cmp(literal.Num) == 0 && t.Holds(w.Int):
		return t.Name + ".MaxValue"
	}
	return literal.Num.String()
}

func spellFloat(t *types.Type, x float64) string {
	switch {
	case math.IsNaN(x):
		return t.Name + ".NaN"
	case math.IsInf(x, 0):
		return t.Name + ifElse(x > 0, ".PositiveInfinity", ".NegativeInfinity")
	}
	text := strconv.FormatFloat(x, 'g', -1, t.Sort.Bits)
	if t.Sort.Bits == 32 {
		return text + "f"
	} else if !strings.ContainsAny(text, ".e") {
		return text + ".0"
	}
	return text
}

func (w *world) spellEnum(t *types.Type, literal *term.Term) string {
	for _, m := range t.Def.Members() {
		constant, _ := attempt(func() bind.Expr { return w.Constant(m) })
		if named, ok := constant.(*bind.Literal); ok && named.Value == literal {
			return t.String() + "." + m.Name
		}
	}
	return "(" + t.String() + ")" + ifElse(literal.Num.Sign() < 0, "("+literal.Num.String()+")", literal.Num.String())
}

// escape writes code units for a C# literal.
func escape(units []uint16) string {
	var text strings.Builder
	for _, unit := range units {
		switch r := rune(unit); {
		case r == '"' || r == '\'' || r == '\\':
			text.WriteString(`\` + string(r))
		case r >= ' ' && r <= '~':
			text.WriteRune(r)
		default:
			fmt.Fprintf(&text, `\u%04x`, unit)
		}
	}
	return text.String()
}

// dynamicType returns the type of an object. One that the run never looked at has the first type that it can have.
func (s *scene) dynamicType(static *types.Type, object *term.Term) dynamic {
	numbers := s.below[static]
	if number := s.number(typeOf(object)); slices.Contains(numbers, number) {
		return s.dynamicOf(number)
	}
	if len(numbers) == 0 {
		return dynamic{typ: static}
	}
	return s.dynamicOf(numbers[0])
}

func (d dynamic) String() string {
	if d.foreign {
		return "some " + d.typ.String()
	}
	return d.typ.String()
}

func (s *scene) object(path string, static *types.Type, block int64, depth int) string {
	if name := s.preferred[block]; name != "" && name != path {
		return name
	}
	if earlier := s.paths[block]; earlier != "" {
		return earlier
	}
	s.paths[block] = path
	self := term.IntLit(block)
	d := s.dynamicType(static, self)
	index := len(s.Objects)
	s.Objects = append(s.Objects, kernel.Object{Block: block, Type: d.String()})
	var parts []kernel.Binding
	var text string
	switch t := d.typ; {
	case t == s.String:
		text = s.text(self)
	case t.Kind == types.Delegate:
		text = "some " + t.String()
	case depth > maxShownDepth:
		text = d.String() + "{...}"
	case t.IsValue():
		parts = []kernel.Binding{s.binding("", path, t, s.contents(placeKey{kind: inBox, typ: t}, t, self), depth)}
		text = "(object)" + parts[0].Text
	case t.Kind == types.Array:
		s.Objects[index].Size = s.number(term.Select(s.lengths(), self))
		parts, text = s.array(path, t, self, depth)
		if t != static || t.Rank > 1 {
			text = "new " + s.arrayType(t, self) + " " + text
		}
	default:
		parts = s.fields(path, t, block, depth)
		text = d.String() + braces(parts)
	}
	s.Objects[index].Parts = parts
	return text
}

// contents reads a place that the program may not have, without making it.
func (s *scene) contents(key placeKey, t *types.Type, keys ...*term.Term) value {
	if p := s.roots[key]; p != nil {
		return selectAll(p.maps, keys)
	}
	var zeros value
	for _, leaf := range s.layout(t) {
		zeros = append(zeros, term.Default(leaf.sort))
	}
	return zeros
}

func (s *scene) fields(path string, t *types.Type, block int64, depth int) []kernel.Binding {
	var parts []kernel.Binding
	for _, field := range instanceFields(t) {
		p := s.roots[fieldKey(field)]
		if p == nil || isVersion(field) {
			continue
		}
		for _, keys := range s.usedKeys(p.maps, block) {
			name, step := memberName(p.field), "."
			if p.kind == inTable {
				name, step = "["+keys[0].Num.String()+"]", ""
			}
			parts = append(parts, s.binding(name, path+step+name, p.typ, selectAll(p.maps, append(value{term.IntLit(block)}, keys...)), depth+1))
		}
	}
	return parts
}

// memberName gives a field of the library model the name of the property that shows it.
func memberName(field *types.Member) string {
	if field.InLibrary() {
		return strings.ToUpper(field.Name[:1]) + field.Name[1:]
	}
	return field.Name
}

// units returns the first characters of a string.
func (s *scene) units(object *term.Term, count int64) []uint16 {
	units := make([]uint16, count)
	for i := range units {
		if units[i] = 'a'; s.readsText {
			units[i] = uint16(s.number(term.Select(s.characters(), object, term.IntLit(int64(i)))))
		}
	}
	return units
}

func (s *scene) text(object *term.Term) string {
	length := s.number(term.Select(s.lengths(), object))
	units := s.units(object, min(length, 4*maxShownItems))
	if int64(len(units)) < length {
		return fmt.Sprintf(`"%s..." (%d characters)`, escape(units), length)
	}
	return `"` + escape(units) + `"`
}

func (s *scene) sizes(t *types.Type, array *term.Term) []int64 {
	sizes := make([]int64, t.Rank)
	for d := range sizes {
		if m := s.mapNamed[mapName("length", strconv.Itoa(d))]; m != nil && t.Rank > 1 {
			sizes[d] = s.number(term.Select(m.Term, array))
		} else if t.Rank == 1 {
			sizes[d] = s.number(term.Select(s.lengths(), array))
		}
	}
	return sizes
}

func (s *scene) arrayType(t *types.Type, array *term.Term) string {
	if t.Rank == 1 {
		return t.String()
	}
	return t.Elem.String() + strings.ReplaceAll(fmt.Sprint(s.sizes(t, array)), " ", ", ")
}

// array lists all elements of a short vector, and otherwise those that the run used.
func (s *scene) array(path string, t *types.Type, array *term.Term, depth int) (parts []kernel.Binding, text string) {
	maps, sizes := s.elementMaps(t), s.sizes(t, array)
	block, _ := array.Int64()
	used := s.usedKeys(maps, block)
	element := func(keys []*term.Term) kernel.Binding {
		v := s.contents(placeKey{}, t.Elem)
		if maps != nil && (t.Elem.IsValue() || slices.ContainsFunc(used, func(other []*term.Term) bool { return slices.Equal(other, keys) })) {
			v = selectAll(maps, append(value{array}, keys...))
		}
		name := indexText(keys)
		return s.binding(name, path+name, t.Elem, v, depth+1)
	}
	if t.Rank == 1 && sizes[0] <= maxShownItems {
		var texts []string
		for i := range sizes[0] {
			parts = append(parts, element(value{term.IntLit(i)}))
			texts = append(texts, parts[i].Text)
		}
		return parts, "{" + strings.Join(texts, ", ") + "}"
	}
	for _, keys := range used {
		if within(keys, sizes) {
			parts = append(parts, element(keys))
		}
	}
	if text = braces(parts[:min(len(parts), maxShownItems)]); t.Rank == 1 {
		text += fmt.Sprintf(" (%d elements)", sizes[0])
	}
	return parts, text
}

// Name implements [kernel.Presenter].
func (p *presenter) Name(state kernel.Concrete, place *term.Term) string {
	if place.Op == term.OpSelect {
		if m := p.l.mapNamed[place.Args[0].Name]; m != nil {
			return p.scene(state).cellName(m, place.Args[1:])
		}
		return ""
	}
	if slices.Contains(p.l.Results, place) {
		_, path, _ := strings.Cut(place.Name, ".")
		return strings.TrimSuffix(`\result.`+path, ".")
	}
	if place == kernel.E {
		return "thrown"
	}
	if strings.HasPrefix(place.Name, "$") || strings.HasPrefix(place.Name, "V.") || place == kernel.V0 {
		return ""
	}
	name, _, _ := strings.Cut(place.Name, "#")
	return name
}

func (s *scene) cellName(m *globalMap, keys []*term.Term) string {
	block, _ := keys[0].Int64()
	owner := s.paths[block]
	switch p := m.place; {
	case p != nil && p.kind == inStatic:
		return p.holder.String() + "." + p.field.Name + m.path
	case p != nil && p.kind == inCell:
		return strings.TrimPrefix(p.name+m.path, ".")
	case owner == "":
		return ""
	case m.Name == "V.length":
		return owner + ".Length"
	case len(keys) > 1 && (p != nil || m.Name == "V.characters"):
		return owner + indexText(keys[1:]) + m.path
	case p != nil && p.kind == inField:
		return owner + "." + memberName(p.field) + m.path
	}
	return ""
}

// Outcome implements [kernel.Presenter].
func (p *presenter) Outcome(exit kernel.Concrete) string {
	s := p.scene(exit)
	s.presenting.Lock()
	defer s.presenting.Unlock()
	if number := s.number(typeOf(kernel.E)); s.number(kernel.E) != 0 && number > 0 && number <= int64(len(s.dynamics)) {
		return "throws " + s.dynamicOf(number).String()
	}
	if s.number(kernel.E) != 0 || len(s.Results) == 0 || exit.Eval(s.Results[0]) == nil {
		return ""
	}
	return "returns " + s.binding("", `\result`, s.resultType, s.Results, 0).Text
}
