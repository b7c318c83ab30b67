package csharp

import (
	"errors"
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// This file gives annotations their view of names, types and the heap.

// nowhere is the place of a fault that package acsl will place.
var nowhere kernel.Pos

// annotate lowers an annotation in a body, after the facts about what it reads.
func annotate[T any](l *lowerer, note *bind.Note, lower func(acsl.Annotation, acsl.Site) (T, error)) T {
	l.facts = nil
	result := forInstance(l.subst, lower, note.Annotation, l.site(note, l.key.member.Scope))
	l.assume(note, term.And(term.Conjuncts(term.And(l.facts...))...))
	return result
}

// forInstance lowers an annotation. In generic code it is judged with the type parameters open,
// so a fault that only an instance shows is a limit of the translation rather than bad input.
func forInstance[T any](s types.Substitution, lower func(acsl.Annotation, acsl.Site) (T, error), a acsl.Annotation, site acsl.Site) T {
	result, err := lower(a, site)
	if fault := new(kernel.Diagnostic); errors.As(err, &fault) && !slices.Equal(s.Params, s.Args) {
		types.Decline(fault, "this annotation with the type arguments %v (%s)", s.Args, fault.Message)
	}
	return types.Must(result, err)
}

func (l *lowerer) site(note *bind.Note, lexical *types.Scope) acsl.Site {
	return acsl.Site{
		Scope: &scope{l.translator, lexical, l.subst, func(name string) (acsl.Value, bool) { return l.localValue(note, name) }},
		Label: func(name string) (string, bool) { return l.snapshotFor(note, name) },
	}
}

func (l *lowerer) localValue(note *bind.Note, name string) (acsl.Value, bool) {
	local := note.Find(name)
	if local == nil || local.Type == nil {
		return acsl.Value{}, false
	}
	typ := l.subst.Type(local.Type)
	if constant := local.Constant(); constant != nil {
		return l.constantValue(constant, typ), true
	}
	return l.logicValue(typ, l.variable(nowhere, local)), true
}

func (t *translator) logicValue(typ *types.Type, loc location) acsl.Value {
	v, fact := loc.read(t)
	if c, inHeap := loc.(cell); inHeap {
		t.note(term.Or(isNull(c.keys[0]), fact))
	}
	return acsl.Variable(t.logicType(typ), v...)
}

// note records a fact, unless it is about a variable that the annotation binds.
func (t *translator) note(fact *term.Term) {
	if fact != term.True && !fact.Has(term.OpSym, term.OpBound) {
		t.facts = append(t.facts, fact)
	}
}

func (t *translator) constantValue(constant bind.Expr, typ *types.Type) acsl.Value {
	switch constant := constant.(type) {
	case *bind.Literal:
		return acsl.Scalar(t.logicType(typ), constant.Value)
	case *bind.Text:
		object, fact := t.literal(constant.Value)
		t.note(fact)
		return acsl.Scalar(t.logicType(typ), object)
	}
	return acsl.Value{Type: t.logicType(typ), Leaves: t.defaultOf(typ)}
}

func (w *world) logicType(t *types.Type) *acsl.Type {
	if known := w.logicTypes[t]; known != nil {
		return known
	}
	logic := &acsl.Type{Kind: acsl.KindRef, Name: t.FullName(), Native: t}
	switch t.Kind {
	case types.Void:
		logic = acsl.Void
	case types.Bool:
		logic.Kind = acsl.KindBool
	case types.Integer, types.Enum:
		logic.Kind, logic.Sort = acsl.KindInt, t.Scalar()
	case types.Float:
		logic.Kind, logic.Sort = acsl.KindFloat, t.Sort
	case types.Struct:
		logic.Kind, logic.Fields = acsl.KindStruct, func() []acsl.Field { return w.logicFields(t) }
	}
	w.logicTypes[t] = logic
	return logic
}

func (w *world) logicFields(t *types.Type) []acsl.Field {
	var fields []acsl.Field
	for _, field := range t.Fields(false) {
		name := fieldName(field)
		if t.NullableOf() != nil {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		fields = append(fields, acsl.Field{Name: name, Type: w.logicType(field.Type)})
	}
	if len(fields) == 0 {
		return []acsl.Field{{Name: "$empty", Type: acsl.Integer}}
	}
	return fields
}

// nativeType returns the C# type of a type of the logic, or nil.
func nativeType(t *acsl.Type) *types.Type {
	native, _ := t.Native.(*types.Type)
	return native
}

func mustBeNative(t *acsl.Type) *types.Type {
	native := nativeType(t)
	if native == nil {
		types.Fail(nowhere, "%s is not a C# type", t)
	}
	return native.Known(nowhere)
}

// scope resolves the names of an annotation.
type scope struct {
	*translator
	lexical *types.Scope
	subst   types.Substitution
	// local finds a variable or this.
	local func(name string) (acsl.Value, bool)
}

// typeScope is the scope of a logic declaration, which has no variables.
func (t *translator) typeScope(lexical *types.Scope) *scope {
	return &scope{translator: t, lexical: lexical, local: func(string) (acsl.Value, bool) { return acsl.Value{}, false }}
}

func anyMember(*types.Member) bool { return true }

func (s *scope) Lookup(name string) (v acsl.Value, found bool, err error) {
	err = types.Try(func() {
		if v, found = s.local(name); found {
			return
		}
		for d := s.lexical.Def; d != nil && !found; d = d.Outer {
			members := s.subst.Type(d.Self).Lookup(name, anyMember)
			if len(members) == 0 || members[0].Kind == types.Method {
				continue
			}
			if m := members[0]; m.Static {
				v, found = s.staticValue(m), true
			} else if this, hasThis := s.local("this"); hasThis && d == s.lexical.Def {
				v, found = s.memberValue(this, m), true
			}
		}
	})
	return v, found, err
}

func (s *scope) TypeNamed(name string, args []*acsl.Type) *acsl.Type {
	var meaning types.Meaning
	failure := types.Try(func() {
		var typeArgs []*types.Type
		for _, arg := range args {
			typeArgs = append(typeArgs, mustBeNative(arg))
		}
		path := strings.Split(name, ".")
		for i, part := range path {
			var own []*types.Type
			if i == len(path)-1 {
				own = typeArgs
			}
			if i == 0 {
				meaning = s.lexical.Lookup(nowhere, part, own)
			} else if meaning.Found() {
				meaning = meaning.Member(part, own)
			}
		}
	})
	if failure != nil || meaning.Type == nil || meaning.Type.Kind == types.Unknown {
		return nil
	}
	return s.logicType(s.subst.Type(meaning.Type))
}

// memberValue reads a field or property. A property's getter must have no effects.
func (t *translator) memberValue(of acsl.Value, m *types.Member) acsl.Value {
	if m.Backing != nil && (!m.Virtual || m.Kind == types.Event) {
		m = m.Backing.In(m.Owner)
	}
	switch {
	case m.Kind == types.Field && m.Owner.Kind == types.Struct:
		from, to, _ := t.span(m)
		return acsl.Variable(t.logicType(m.Type), of.Leaves[from:to]...)
	case m.Kind == types.Field:
		return t.logicValue(m.Type, cell{t.fieldPlace(m), of.Leaves})
	case m.Kind != types.Property || m.Getter == nil:
		types.Fail(nowhere, "%s has no value", m)
	}
	return t.evaluate(m.Getter.In(m.Owner), &of, nil)
}

// evaluate gives the value of a call in an annotation.
func (t *translator) evaluate(m *types.Member, of *acsl.Value, args []acsl.Value) acsl.Value {
	l := t.newLowerer(&procedure{Proc: &kernel.Proc{}, key: procKey{role: evaluates, member: m}})
	var receiver *operand
	if of != nil {
		if receiver = (&operand{typ: mustBeNative(of.Type), value: of.Leaves}); bind.ThisIsLocation(receiver.typ) {
			receiver.location = &variable{leaves: of.Leaves, typ: receiver.typ}
		}
	}
	operands := make([]operand, len(args))
	for i, arg := range args {
		if operands[i] = (operand{param: i, typ: m.Params[i].Type, value: arg.Leaves}); arg.Type.Kind == acsl.KindNull {
			operands[i].value = value{term.Zero}
		}
	}
	v, defined := l.folded(nowhere, m.Type, func() value { return l.dispatch(nowhere, m, receiver, operands, false) })
	result := acsl.Value{Type: t.logicType(m.Type), Leaves: v}
	if !slices.ContainsFunc(v, func(leaf *term.Term) bool { return leaf.Op != term.OpSelect || t.mapNamed[leaf.Args[0].Name] == nil }) {
		result.Cells = v
	}
	t.note(term.Implies(defined, t.wellTyped(m.Type, v)))
	return result
}

// takes reports whether a method can be applied to some values of the logic.
func (t *translator) takes(m *types.Member, args []acsl.Value) bool {
	return len(m.TypeArgs) == 0 && slices.EqualFunc(m.Params, args, func(param types.Param, arg acsl.Value) bool {
		native := nativeType(arg.Type)
		switch wanted := t.logicType(param.Type); {
		case param.ByRef():
			return false
		case wanted.Kind == acsl.KindRef || wanted.Kind == acsl.KindStruct:
			return native != nil && !native.IsValue() && native.IsSubtypeOf(param.Type) || native == param.Type || arg.Type.Kind == acsl.KindNull && wanted.Kind == acsl.KindRef
		default:
			return wanted.Kind == arg.Type.Kind && (wanted.Kind != acsl.KindFloat || wanted.Sort == arg.Type.Sort)
		}
	})
}

// applied evaluates the one member with a name that takes some arguments.
func (t *translator) applied(of acsl.Value, name string, args []acsl.Value) acsl.Value {
	typ := mustBeNative(of.Type)
	members := slices.DeleteFunc(typ.Lookup(name, anyMember), func(m *types.Member) bool { return m.Static || !t.takes(m, args) })
	if len(members) > 1 && members[1].Owner == members[0].Owner {
		types.Decline(nowhere, "the overloaded %s in an annotation", members[0])
	}
	if len(members) == 0 || members[0].Type == t.Void || name == types.IndexerName && members[0].Getter == nil {
		types.Fail(nowhere, "%s has no %s that gives a value for these arguments", typ, name)
	}
	m := members[0]
	if m.Kind == types.Property {
		m = m.Getter.In(m.Owner)
	}
	return t.evaluate(m, &of, args)
}

// objects is the heap, for package acsl.
type objects struct{ t *translator }

func attempt[T any](work func() T) (result T, err error) {
	err = types.Try(func() { result = work() })
	return result, err
}

func lookupOne(t *types.Type, name string, static bool) *types.Member {
	members := t.Lookup(name, anyMember)
	if len(members) == 0 && t.Def != nil && t.Def.Library != "" && !t.Is("System.Object") {
		types.Decline(nowhere, "%s.%s, which has no model", t, name)
	}
	if len(members) == 0 || members[0].Static != static {
		types.Fail(nowhere, "%s has no %s %s", t, ifElse(static, "static member", "field or property"), name)
	}
	return members[0]
}

func (o objects) Member(of acsl.Value, name string) (acsl.Value, error) {
	return attempt(func() acsl.Value { return o.t.memberValue(of, lookupOne(mustBeNative(of.Type), name, false)) })
}

func (o objects) Static(of *acsl.Type, name string) (acsl.Value, error) {
	return attempt(func() acsl.Value { return o.t.staticValue(lookupOne(mustBeNative(of), name, true)) })
}

func (o objects) Index(of acsl.Value, indices []acsl.Value) (acsl.Value, error) {
	return attempt(func() acsl.Value {
		t := mustBeNative(of.Type)
		if t.Kind != types.Array {
			return o.t.applied(of, types.IndexerName, indices)
		}
		keys := slices.Clone(of.Leaves)
		for _, index := range indices {
			if index.Type.Kind != acsl.KindInt || len(indices) != t.Rank {
				types.Fail(nowhere, "%s takes %d integer indices", t, t.Rank)
			}
			keys = append(keys, index.Leaves[0])
		}
		return o.t.logicValue(t.Elem, cell{o.t.elementPlace(t), keys})
	})
}

func (o objects) Call(of acsl.Value, name string, args []acsl.Value) (acsl.Value, error) {
	return attempt(func() acsl.Value {
		t := mustBeNative(of.Type)
		if name != "" && t.Kind != types.Delegate {
			members := t.Lookup(name, anyMember)
			if len(members) != 1 || members[0].Kind == types.Method {
				return o.t.applied(of, name, args)
			}
			of, t = o.t.memberValue(of, members[0]), members[0].Type
		}
		if t.Kind != types.Delegate || !o.t.delegateContract(t).pure {
			types.Fail(nowhere, "an annotation can apply only a delegate whose type's contract says pure")
		}
		if !o.t.takes(t.Invoke(), args) {
			types.Fail(nowhere, "%s does not take these arguments", t)
		}
		keys := slices.Clone(of.Leaves)
		for _, arg := range args {
			if keys = append(keys, arg.Leaves...); arg.Type.Kind == acsl.KindNull {
				keys = append(keys, term.Zero)
			}
		}
		return acsl.Value{Type: o.t.logicType(t.Invoke().Type), Leaves: selectAll(o.t.pureMaps(t), keys)}
	})
}

func (o objects) Is(v acsl.Value, t *acsl.Type) (*term.Term, error) {
	return attempt(func() *term.Term {
		if v.Type.Kind == acsl.KindNull {
			return term.False
		}
		from, tested := mustBeNative(v.Type), mustBeNative(t)
		if from.IsValue() {
			return term.BoolLit(from.IsSubtypeOf(tested))
		}
		return term.And(term.Not(isNull(v.Leaves[0])), o.t.hasType(nowhere, from, tested, v.Leaves[0]))
	})
}

func (o objects) Cast(v acsl.Value, to *acsl.Type) (acsl.Value, error) {
	return attempt(func() acsl.Value {
		switch target := mustBeNative(to); {
		case v.Type.Kind == acsl.KindNull && !target.IsValue():
			return acsl.Scalar(to, term.Zero)
		case v.Type.Kind != acsl.KindRef:
			types.Decline(nowhere, "boxing in an annotation")
		case target.IsValue():
			return o.t.logicValue(target, cell{o.t.boxPlace(target), v.Leaves})
		}
		if from := nativeType(v.Type); from != nil && from.IsSubtypeOf(mustBeNative(to)) {
			return acsl.Value{Type: to, Leaves: v.Leaves}
		}
		// A cast that would fail gives null, or else what is known of values of its type would be assumed of another.
		return acsl.Scalar(to, term.Ite(o.t.instanceOf(v.Leaves[0], mustBeNative(to)), v.Leaves[0], term.Zero))
	})
}

func (o objects) Converts(from, to *acsl.Type) bool {
	sub, super := nativeType(from), nativeType(to)
	return sub != nil && super != nil && sub.IsSubtypeOf(super)
}

func (o objects) ArrayOf(elem *acsl.Type, rank int) *acsl.Type {
	native := nativeType(elem)
	if native == nil {
		native = o.t.UnknownType("an array of " + elem.String())
	}
	return o.t.logicType(native.ArrayOf(rank))
}

func (o objects) Tag(t *acsl.Type) (*term.Term, error) {
	return attempt(func() *term.Term {
		if native := mustBeNative(t); native.Kind != types.Parameter {
			return o.t.tag(native)
		}
		types.Decline(nowhere, `\type of an open type parameter`)
		return nil
	})
}

func (o objects) ClassInitialized(t *acsl.Type) (*term.Term, error) {
	return attempt(func() *term.Term {
		class := mustBeNative(t)
		if class.Kind != types.Class && class.Kind != types.Struct {
			types.Fail(nowhere, "%s is not a class or struct", class)
		}
		if learn(o.t.world, &o.t.observed, class); o.t.classes[class] == nil {
			delete(o.t.classes, class)
		}
		return o.t.started(class)
	})
}

func (o objects) String(text string) (acsl.Value, error) {
	return o.t.constantValue(&bind.Text{Value: syntax.TextOf(text)}, o.t.String), nil
}
