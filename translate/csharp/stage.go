package csharp

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/types"
)

// maxReplayedItems bounds the arrays, lists and strings that a replay builds.
const maxReplayedItems = 1 << 24

// replayHelpers reach private members. Objects are made with no constructor, since the input may be any state.
const replayHelpers = `const System.Reflection.BindingFlags Any = (System.Reflection.BindingFlags)60; // public or not, static or not
static T Blank<T>() { return (T)System.Runtime.Serialization.FormatterServices.GetUninitializedObject(typeof(T)); }
static object Get(object of, System.Type owner, string field) { return owner.GetField(field, Any).GetValue(of); }
static object Set(object of, System.Type owner, string field, object value) { owner.GetField(field, Any).SetValue(of, value); return of; }

// The number of an object of the input, 0 for null, or else the one given.
static long Number(object of, long otherwise, params object[] inputsAndNumbers)
{
    for (int i = 0; i < inputsAndNumbers.Length; i += 2)
        if (ReferenceEquals(of, inputsAndNumbers[i])) return (long)inputsAndNumbers[i + 1];
    return of == null ? 0 : otherwise;
}
`

// replayCaller runs exactly one body, even a private, overridden or constructor's one.
const replayCaller = `
static Target Exactly(System.Type owner, string name, bool onObject)
{
    var invoke = typeof(Target).GetMethod("Invoke");
    var all = System.Array.ConvertAll(invoke.GetParameters(), p => p.ParameterType);
    var own = new System.Collections.Generic.List<System.Type>(all).GetRange(onObject ? 1 : 0, all.Length - (onObject ? 1 : 0)).ToArray();
    var stub = new System.Reflection.Emit.DynamicMethod(name, invoke.ReturnType, all, owner, true);
    var code = stub.GetILGenerator();
    for (short i = 0; i < all.Length; i++) code.Emit(System.Reflection.Emit.OpCodes.Ldarg, i);
    if (name == ".ctor") code.Emit(System.Reflection.Emit.OpCodes.Call, owner.GetConstructor(Any, null, own, null));
    else code.Emit(System.Reflection.Emit.OpCodes.Call, owner.GetMethod(name, Any | System.Reflection.BindingFlags.DeclaredOnly, null, own, null));
    code.Emit(System.Reflection.Emit.OpCodes.Ret);
    return (Target)stub.CreateDelegate(typeof(Target));
}
`

// stager writes the C# that builds the input of a run.
type stager struct {
	*scene
	last  kernel.Concrete
	stage *kernel.Stage
	// objects holds an expression for each block that the replay can reach, and numbered lists those of the input.
	objects  map[int64]string
	numbered []string
	// lent holds the variable that stands for a cell which is passed by reference.
	lent map[*term.Term]lentLeaf
	// links are the statements that fill the objects, once all of them exist.
	links []string
}

// lentLeaf is one leaf of a variable of the replay.
type lentLeaf struct {
	variable string
	typ      *types.Type
	index    int
}

func noReplay(format string, args ...any) { types.Decline(nowhere, format, args...) }

// Stage implements [kernel.Stager].
func (p *presenter) Stage(entry, last kernel.Concrete) (*kernel.Stage, error) {
	s := &stager{scene: p.scene(entry), last: last, objects: map[int64]string{}, lent: map[*term.Term]lentLeaf{}}
	s.stage = &kernel.Stage{Dialect: kernel.CSharp, Helpers: replayHelpers, Sees: throwsNatively}
	s.presenting.Lock()
	defer s.presenting.Unlock()
	if failure := types.Declined(s.build); failure != nil {
		return nil, errors.New(failure.What)
	}
	s.stage.Read = func(place *term.Term) (text string) {
		s.presenting.Lock()
		defer s.presenting.Unlock()
		if types.Declined(func() { text = s.read(place) }) != nil {
			return ""
		}
		return text
	}
	return s.stage, nil
}

func throwsNatively(kind kernel.Kind) bool {
	return slices.Contains([]kernel.Kind{kernel.KindException, KindNullDereference, KindIndex, KindCast, KindDivisionByZero, KindOverflow, KindArrayType}, kind)
}

func (s *stager) add(format string, args ...any) {
	s.stage.Setup = append(s.stage.Setup, fmt.Sprintf(format, args...))
}

// typeName spells a type so that it means the same in the replay's own class.
func typeName(t *types.Type) string {
	switch {
	case t.IsOpen():
		noReplay("the input has the type parameter in %s", t)
	case t.Kind == types.Array:
		elem, ranks := t, ""
		for ; elem.Kind == types.Array; elem = elem.Elem {
			ranks += "[" + strings.Repeat(",", elem.Rank-1) + "]"
		}
		return typeName(elem) + ranks
	case t.NullableOf() != nil:
		return typeName(t.NullableOf()) + "?"
	case t.Def == nil || t.Name != "":
		return t.Known(nowhere).Name
	case t.Def.Outer != nil && !t.Def.Has("public") && !t.Def.Has("internal"):
		noReplay("the type %s is private", t)
	}
	return "global::" + t.FullName()
}

func (s *stager) build() {
	m := s.key.member
	if len(m.TypeArgs) > 0 || m.Explicit != nil || m.Name == types.StaticConstructorName || m.Ghost {
		noReplay("%s cannot be called by its name", m)
	}
	s.startClasses()
	args := make([]string, len(s.parameters))
	for _, byReference := range []bool{false, true} {
		for i, param := range s.parameters {
			if r, ok := param.location.(reference); ok && byReference {
				args[i] = "ref " + s.variableFor(r)
			} else if !ok && !byReference {
				v, _ := param.read(s.translator)
				args[i] = s.valueText(param.typ, v)
			}
		}
		if !byReference {
			s.setStatics()
		}
	}
	s.stage.Setup = append(s.stage.Setup, s.links...)
	call := s.callText(args) + ";"
	if s.resultType != s.Void {
		s.add("%s result = default(%[1]s);", typeName(s.resultType))
		call = "result = " + call
	}
	s.stage.Call = []string{call}
	s.reachNewObjects()
}

func (s *stager) callText(args []string) string {
	m := s.key.member
	plain := m.Access >= types.Internal && m.Kind == types.Method && !m.Virtual && m.Of == nil && !strings.HasPrefix(m.Name, "op_") &&
		!slices.ContainsFunc(m.Params, func(p types.Param) bool { return p.Mode == "out" || p.Mode == "in" || p.Variadic })
	if plain && m.Static {
		return typeName(m.Owner) + "." + m.Name + "(" + strings.Join(args, ", ") + ")"
	} else if plain {
		return "(" + strings.TrimPrefix(args[0], "ref ") + ")." + m.Name + "(" + strings.Join(args[1:], ", ") + ")"
	}
	params := make([]string, len(args))
	for i, param := range s.parameters {
		params[i] = ifElse(param.local.IsLocation, "ref ", "") + typeName(param.typ) + " p" + strconv.Itoa(i)
	}
	s.stage.Helpers += "\ndelegate " + typeName(s.resultType) + " Target(" + strings.Join(params, ", ") + ");\n" + replayCaller
	s.add("Target target = Exactly(typeof(%s), %q, %t);", typeName(m.Owner), plainName(m.Name), !m.Static)
	return "target(" + strings.Join(args, ", ") + ")"
}

func (s *stager) startClasses() {
	for _, p := range reachable(s.procedure) {
		if p.key.role != startsClass {
			continue
		}
		class := s.classes[p.key.class]
		if s.number(class.Started) != 0 {
			s.add("System.Runtime.CompilerServices.RuntimeHelpers.RunClassConstructor(typeof(%s).TypeHandle);", typeName(class.typ))
		} else if !hasStaticConstructor(class.typ) && s.last.Eval(class.Started) == term.True && len(s.outward(class).reads.items) > 0 {
			noReplay("the runtime chooses when %s is initialised", class.typ)
		}
	}
}

func (s *stager) setStatics() {
	for _, p := range s.places {
		if p.kind == inStatic && p.typ == p.field.Type && len(s.usedKeys(p.maps, 1)) > 0 && s.settledValue(p.field) == nil {
			if class := s.classes[p.holder]; class == nil || s.number(class.Started) != 0 {
				s.link(setField("null", p.field, s.valueText(p.typ, selectAll(p.maps, value{staticBlock}))))
			}
		}
	}
}

func (s *stager) link(statement string) { s.links = append(s.links, statement+";") }

func runtimeName(field *types.Member) string {
	if field.Ghost {
		noReplay("the run depends on the ghost field %s", field)
	}
	if field.Of != nil && field.Of.Kind == types.Property {
		return "<" + plainName(field.Name) + ">k__BackingField"
	}
	return plainName(field.Name)
}

func setField(of string, field *types.Member, text string) string {
	return fmt.Sprintf("Set(%s, typeof(%s), %q, %s)", of, typeName(field.Owner), runtimeName(field), text)
}

func getField(of string, field *types.Member) string {
	return fmt.Sprintf("((%s)Get(%s, typeof(%s), %q))", typeName(field.Type), of, typeName(field.Owner), runtimeName(field))
}

// valueText returns an expression with exactly the type t for a value on entry.
func (s *stager) valueText(t *types.Type, v value) string {
	switch {
	case t.NullableOf() != nil && s.number(v[0]) != 0:
		return "(" + typeName(t) + ")" + s.valueText(t.NullableOf(), v[1:])
	case t.NullableOf() != nil || !t.IsValue() && s.number(v[0]) == 0:
		return "(" + typeName(t) + ")null"
	case t.Kind == types.Struct:
		text := "default(" + typeName(t) + ")"
		for _, field := range t.Fields(false) {
			from, to, _ := s.span(field)
			text = setField(text, field, s.valueText(field.Type, v[from:to]))
		}
		return "(" + typeName(t) + ")" + text
	case t.IsValue():
		return "(" + typeName(t) + ")(" + s.spell(t.Underlying(), s.state.Eval(v[0])) + ")"
	}
	return "(" + typeName(t) + ")" + s.objectText(t, s.number(v[0]))
}

func (s *stager) objectText(static *types.Type, block int64) string {
	if name := s.objects[block]; name != "" {
		return name
	}
	self, name := term.IntLit(block), "o"+strconv.Itoa(len(s.objects)+1)
	s.objects[block], s.numbered = name, append(s.numbered, name, strconv.FormatInt(block, 10)+"L")
	d := s.dynamicType(static, self)
	switch t := d.typ; {
	case t.Kind == types.Delegate:
		noReplay("the input has a delegate, whose outcome is chosen")
	case d.foreign && t == s.Object:
		s.add("var %s = new { };", name)
	case d.foreign:
		noReplay("the input has a subtype of %s that the program does not show", t)
	case t == s.String:
		s.add("string %s = %s;", name, s.stringText(self))
	case t.IsValue():
		s.add("object %s = %s;", name, s.valueText(t, s.contents(placeKey{kind: inBox, typ: t}, t, self)))
	case t.Kind == types.Array:
		s.arrayText(name, t, self)
	case t.Def.Library != "" && len(t.Declares("items")) > 0:
		s.listText(name, t, self)
	default:
		s.add("var %s = Blank<%s>();", name, typeName(t))
		for _, field := range instanceFields(t) {
			if p := s.roots[fieldKey(field)]; p != nil && len(s.usedKeys(p.maps, block)) > 0 {
				s.link(setField(name, field, s.valueText(p.typ, selectAll(p.maps, value{self}))))
			}
		}
	}
	return name
}

func small(count int64) int64 {
	if count > maxReplayedItems {
		noReplay("the input has %d items in one place", count)
	}
	return count
}

func (s *stager) stringText(object *term.Term) string {
	if text, isLiteral := s.literalText(object); isLiteral {
		return `"` + escape(text.Units()) + `"`
	}
	return `new string("` + escape(s.units(object, small(s.number(term.Select(s.lengths(), object))))) + `".ToCharArray())`
}

func indexText(keys []*term.Term) string {
	indices := make([]string, len(keys))
	for i, key := range keys {
		indices[i] = key.Num.String()
	}
	return "[" + strings.Join(indices, ", ") + "]"
}

func within(keys []*term.Term, sizes []int64) bool {
	return slices.EqualFunc(keys, sizes, func(key *term.Term, size int64) bool { return inRange(term.Zero, key, term.IntLit(size)) == term.True })
}

func (s *stager) fillItems(name string, elem *types.Type, maps []*term.Term, object *term.Term, sizes []int64) {
	block, _ := object.Int64()
	for _, keys := range s.usedKeys(maps, block) {
		if within(keys, sizes) {
			s.link(name + indexText(keys) + " = " + s.valueText(elem, selectAll(maps, append(value{object}, keys...))))
		}
	}
}

func (s *stager) arrayText(name string, t *types.Type, array *term.Term) {
	sizes, total, texts := s.sizes(t, array), int64(1), ""
	for _, size := range sizes {
		total, texts = small(total*small(size)), texts+", "+strconv.FormatInt(size, 10)
	}
	s.add("var %s = (%s)System.Array.CreateInstance(typeof(%s)%s);", name, typeName(t), typeName(t.Elem), texts)
	s.fillItems(name, t.Elem, s.elementMaps(t), array, sizes)
}

func (s *stager) listText(name string, t *types.Type, list *term.Term) {
	count := small(s.number(s.contents(fieldKey(t.Declares("count")[0]), s.Int, list)[0]))
	s.add("var %s = new %s((%s[])System.Array.CreateInstance(typeof(%[3]s), %d));", name, typeName(t), typeName(t.Args[0]), count)
	if items := s.roots[fieldKey(t.Declares("items")[0])]; items != nil {
		s.fillItems(name, items.typ, items.maps, list, []int64{count})
	}
}

// variableFor returns the variable that a reference designates.
func (s *stager) variableFor(r reference) string {
	p := s.places[s.number(r.number)]
	keys := make([]*term.Term, 1+p.indices())
	for i := range keys {
		keys[i] = term.IntLit(s.number(r.keys[i]))
	}
	owner, whole := s.objects[s.number(keys[0])], s.mapNamed[p.maps[0].Name].place == p
	switch {
	case p.kind == inArray && owner != "" && whole:
		return owner + indexText(keys[1:])
	case p.kind == inField && owner != "" || p.kind == inStatic:
		if !whole || p.field.Access < types.Internal || p.field.ReadOnly {
			noReplay("a parameter refers to %s, which only its own class can pass by reference", p.field)
		}
		if p.kind == inStatic {
			return typeName(p.holder) + "." + p.field.Name
		}
		return "((" + typeName(p.holder) + ")" + owner + ")." + p.field.Name
	}
	cells := selectAll(p.maps, keys)
	if earlier, shared := s.lent[cells[0]]; shared && earlier.typ == p.typ {
		return earlier.variable
	}
	name := "r" + strconv.Itoa(len(s.lent)+1)
	s.add("%s %s = %s;", typeName(p.typ), name, s.valueText(p.typ, cells))
	for i, cell := range cells {
		if _, shared := s.lent[cell]; shared {
			noReplay("a parameter refers to a part of another")
		}
		s.lent[cell] = lentLeaf{name, p.typ, i}
	}
	return name
}

// leafText returns an expression for one leaf of a value.
func (s *stager) leafText(whole string, t *types.Type, index int) string {
	switch {
	case t.NullableOf() != nil && index == 0:
		return whole + ".HasValue"
	case t.NullableOf() != nil:
		return s.leafText(whole+".GetValueOrDefault()", t.NullableOf(), index-1)
	case t.Kind == types.Struct:
		for _, field := range t.Fields(false) {
			if from, to, _ := s.span(field); index < to {
				return s.leafText(getField(whole, field), field.Type, index-from)
			}
		}
		return "0"
	case t.Kind == types.Enum || t == s.Char:
		return "(" + ifElse(t == s.Char, "int", t.Underlying().Name) + ")" + whole
	}
	return whole
}

// reachNewObjects finds expressions for the objects that the run made and left within reach.
func (s *stager) reachNewObjects() {
	reach := func(place *term.Term) bool {
		literal := s.last.Eval(place)
		if literal == nil || !place.Sort.IsRef || literal == term.Zero {
			return false
		}
		block, _ := literal.Int64()
		if s.objects[block] == "" {
			s.objects[block] = s.placeText(place)
			return s.objects[block] != ""
		}
		return false
	}
	for _, place := range append(value{kernel.E}, s.Results...) {
		reach(place)
	}
	for grew := true; grew; {
		grew = false
		for _, m := range s.maps {
			for _, keys := range s.last.Used(m.Term) {
				grew = reach(term.Select(m.Term, keys...)) || grew
			}
		}
	}
}

// placeText returns an expression for a result or a cell after the call, or "".
func (s *stager) placeText(place *term.Term) string {
	if i := slices.Index(s.Results, place); i >= 0 {
		return s.leafText("result", s.resultType, i)
	}
	if place == kernel.E {
		return "thrown"
	}
	if leaf, isLent := s.lent[place]; isLent {
		return s.leafText(leaf.variable, leaf.typ, leaf.index)
	}
	if place.Op != term.OpSelect {
		return ""
	}
	m, keys := s.mapNamed[place.Args[0].Name], place.Args[1:]
	block, _ := keys[0].Int64()
	owner := s.objects[block]
	switch {
	case m == nil || owner == "" && (m.place == nil || m.place.kind != inStatic):
		return ""
	case m.Name == "V.length":
		return "((object)" + owner + " is string ? ((string)(object)" + owner + ").Length : ((System.Array)(object)" + owner + ").Length)"
	case m.place == nil:
		return ""
	}
	return s.cellText(m, owner, keys[1:])
}

func (s *stager) cellText(m *globalMap, owner string, indices []*term.Term) string {
	p := m.place
	var whole string
	switch {
	case p.kind == inStatic:
		whole = getField("null", p.field)
	case p.kind == inArray && !p.typ.IsValue():
		return "((System.Array)" + owner + ").GetValue(" + strings.Trim(indexText(indices), "[]") + ")"
	case p.kind == inArray || p.kind == inTable:
		whole = "((" + typeName(p.holder) + ")" + owner + ")" + indexText(indices)
	case p.kind == inBox:
		whole = "((" + typeName(p.typ) + ")" + owner + ")"
	case p.kind != inField || isVersion(p.field):
		return ""
	case p.field.InLibrary():
		whole = "((" + typeName(p.holder) + ")" + owner + ")." + memberName(p.field)
	default:
		whole = getField(owner, p.field)
	}
	return s.leafText(whole, p.typ, slices.Index(p.maps, m.Term))
}

func (s *stager) read(place *term.Term) string {
	text := s.placeText(place)
	if text == "" || !place.Sort.IsRef {
		return text
	}
	// A new object has the number that it had in the run, if it was new there too.
	otherwise := int64(-1)
	if literal := s.last.Eval(place); literal != nil && literal.Num.Sign() < 0 {
		otherwise, _ = literal.Int64()
	}
	return "Number(" + strings.Join(append([]string{text, strconv.FormatInt(otherwise, 10) + "L"}, s.numbered...), ", ") + ")"
}
