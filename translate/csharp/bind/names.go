package bind

import (
	"maps"
	"math"
	"slices"

	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// Names is a scope of variables, labels and local functions.
type Names struct {
	// Locals are the variables that the scope itself declares.
	Locals []*Local

	parent    *Names
	function  *Function
	locals    map[string]*Local
	labels    map[string]*Label
	functions map[string]*Function
}

// IndexName is the name by which annotations know the counter of a foreach.
const IndexName = `\index`

// Find returns the variable that a name stands for in the annotation, or nil.
func (note *Note) Find(name string) *Local {
	for n := note.Names; n != nil; n = n.parent {
		if local := n.locals[name]; local != nil && local.serial <= note.serial {
			return local
		}
	}
	return nil
}

// Visible returns the names of the variables that the annotation can use, from the outermost on.
func (note *Note) Visible() []string {
	var names []string
	for n := note.Names; n != nil; n = n.parent {
		names = slices.Concat(slices.Sorted(maps.Keys(n.locals)), names)
	}
	return slices.DeleteFunc(names, func(name string) bool { return note.Find(name) == nil })
}

// NoteOn returns an annotation that sees the parameters of f.
func (f *Function) NoteOn(annotation acsl.Annotation) *Note {
	return &Note{annotation, f.Names, math.MaxInt}
}

// Label returns the label with a name, or nil.
func (n *Names) Label(name string) *Label {
	for f := n.function; n != nil && n.function == f; n = n.parent {
		if label := n.labels[name]; label != nil {
			return label
		}
	}
	return nil
}

func (b *binder) open() *Names {
	b.names = &Names{parent: b.names, function: b.function}
	return b.names
}

// scoped binds statements in a scope of their own.
func (b *binder) scoped(at types.Placed, stmts func() []Stmt) *Block {
	outer, context := b.names, b.context
	block := &Block{Pos: at.Place(), Names: b.open()}
	block.Stmts = stmts()
	b.names, b.context = outer, context
	return block
}

func (b *binder) temporary(at types.Placed, t *types.Type) *Local {
	return &Local{Pos: at.Place(), Type: t, Function: b.function, ghost: true}
}

func (b *binder) declare(at types.Placed, name string, t *types.Type) *Local {
	local := &Local{Pos: at.Place(), Name: name, Type: t, Function: b.function, ghost: b.ghost}
	for n := b.names; n != nil && n.function == b.function && name != "_"; n = n.parent {
		if n.locals[name] != nil {
			types.Fail(at, "the variable %s is already declared", name)
		}
	}
	b.declarations++
	local.serial = b.declarations
	b.names.Locals = append(b.names.Locals, local)
	b.name(name, local)
	return local
}

func (b *binder) name(name string, local *Local) {
	if b.names.locals == nil {
		b.names.locals = map[string]*Local{}
	}
	b.names.locals[name] = local
}

// lookupLocal finds a variable or a local function.
func (b *binder) lookupLocal(name string) (*Local, *Function) {
	for n := b.names; n != nil; n = n.parent {
		if local, f := n.locals[name], n.functions[name]; local != nil || f != nil {
			return local, f
		}
	}
	return nil, nil
}

func (b *binder) use(at types.Placed, local *Local) *Var {
	if local.Function != b.function {
		if local.IsLocation && local.Name != "" {
			types.Fail(at, "a lambda or local function cannot use the reference %s", local.Name)
		}
		if local.captured = true; !slices.Contains(b.function.captures, local) {
			b.function.captures = append(b.function.captures, local)
		}
	}
	return &Var{as(at, local.Type.Known(at)), local}
}

func (b *binder) hasThis() bool { return !b.member.Static && !b.noThis }

func (b *binder) this(at types.Placed) Expr {
	if !b.hasThis() {
		types.Fail(at, "there is no this here")
	}
	local, _ := b.lookupLocal("this")
	return b.use(at, local)
}

// named is a name that turned out to be a type or namespace.
type named struct {
	typed
	Meaning types.Meaning
}

// viaBase is the keyword base.
type viaBase struct{ Expr }

// searchedType returns the type whose members follow an expression and a dot.
func searchedType(of Expr) *types.Type {
	if _, isBase := of.(viaBase); isBase {
		return of.Type().Base()
	}
	return of.Type()
}

// visibleThrough is visible for the members of a value. Code reaches a protected one only through its own class.
func (b *binder) visibleThrough(of Expr) func(*types.Member) bool {
	return func(m *types.Member) bool {
		if m.Access != types.Protected || m.Static || m.Owner.Def.Encloses(b.member.Owner.Def) {
			return b.visible(m)
		}
		return b.visible(m) && slices.ContainsFunc(of.Type().Supertypes(), func(t *types.Type) bool { return t.Def != nil && t.Def.Encloses(b.member.Owner.Def) })
	}
}

func (b *binder) visible(m *types.Member) bool { return m.VisibleFrom(b.member.Owner.Def) }

func everything(*types.Member) bool { return true }

func (b *binder) resolve(written syntax.Type) *types.Type {
	return b.member.Scope.Resolve(written).Known(written)
}

func (b *binder) typeArgs(written []syntax.Type) []*types.Type {
	var args []*types.Type
	for _, t := range written {
		args = append(args, b.resolve(t))
	}
	return args
}

// role says what follows a name.
type role uint8

const (
	alone role = iota
	invoked
	qualifier
)

// entity binds an expression that may also be a type, a namespace or base.
func (b *binder) entity(e syntax.Expr, use role) Expr {
	switch e := e.(type) {
	case *syntax.Name:
		return b.simpleName(e, use)
	case *syntax.Select:
		return b.selection(e, use)
	case *syntax.Index:
		return b.index(e)
	}
	return b.operand(e)
}

func (b *binder) simpleName(e *syntax.Name, use role) Expr {
	args, scope := b.typeArgs(e.TypeArgs), b.member.Scope
	switch {
	case e.Name == "this":
		return b.this(e)
	case e.Name == "base" && use == qualifier:
		return viaBase{b.this(e)}
	case e.Global:
		return &named{as(e, nil), scope.Global(e.Name, args)}
	}
	if local, f := b.lookupLocal(e.Name); f != nil {
		return &methodGroup{typed: as(e, nil), name: e.Name, function: f, methods: []*types.Member{f.Member}}
	} else if local != nil {
		return b.variable(e, local)
	}
	if found := b.enclosingMember(e, args, use); found != nil {
		return found
	}
	if meaning := scope.Lookup(e, e.Name, args); meaning.Found() && use != invoked {
		return &named{as(e, nil), meaning}
	}
	for _, static := range scope.StaticImports() {
		if members := static.Lookup(e.Name, b.visible); len(members) > 0 {
			return b.members(e, nil, members, args)
		}
	}
	b.missingName(e, use)
	return nil
}

func (b *binder) variable(at types.Placed, local *Local) Expr {
	if local.ghost && !b.ghost {
		types.Fail(at, "only annotations and ghost code can use %s", local.Name)
	}
	if local.Type == nil {
		types.Fail(at, "%s is used before its type is known", local.Name)
	}
	if local.constant != nil {
		return local.constant
	}
	return b.use(at, local)
}

func (b *binder) enclosingMember(e *syntax.Name, args []*types.Type, use role) Expr {
	for d := b.member.Owner.Def; d != nil; d = d.Outer {
		members := d.Self.Lookup(e.Name, b.visible)
		if len(members) == 0 && use != invoked && d.SeesNested(e.Name, args) != nil {
			return nil
		}
		if len(members) == 0 || members[0].Kind != types.Method && (len(args) > 0 || use == invoked && members[0].Type.Kind != types.Delegate && members[0].Type.IsKnown()) {
			continue
		}
		var this Expr
		if slices.ContainsFunc(members, func(m *types.Member) bool { return !m.Static }) && d == b.member.Owner.Def && b.hasThis() {
			this = b.this(e)
		}
		found := b.members(e, this, members, args)
		if group, ok := found.(*methodGroup); ok {
			group.implicit = true
		}
		return found
	}
	return nil
}

func (b *binder) missingName(e *syntax.Name, use role) {
	if external := b.member.Scope.External(e.Name); external != nil && use == qualifier {
		external.Known(e)
	}
	for d := b.member.Owner.Def; d != nil; d = d.Outer {
		if len(d.Self.Lookup(e.Name, everything)) > 0 && use != invoked && len(e.TypeArgs) == 0 {
			types.Fail(e, "%s is not accessible here", e.Name)
		}
		if mayHaveMore(d.Self, e.Name) {
			types.Decline(e, "%s, which may be inherited from a type with no model", e.Name)
		}
	}
	if slices.ContainsFunc(b.member.Scope.StaticImports(), func(t *types.Type) bool { return mayHaveMore(t, e.Name) }) {
		types.Decline(e, "%s, which has no model", e.Name)
	}
	types.Fail(e, "the name %s is not declared", e.Name)
}

// mayHaveMore reports whether the real type may have a member with a name that its model lacks.
func mayHaveMore(t *types.Type, name string) bool {
	if name == "GetType" || t.Is("System.Enum") || t.Is("System.ValueType") || name == "MemberwiseClone" || t.Kind == types.Enum && name == "HasFlag" {
		return true
	}
	return slices.ContainsFunc(t.Supertypes(), func(super *types.Type) bool {
		complete := super.Is("System.Object") || super.Is("System.ValueType") || super.Is("System.Enum")
		return super.Kind == types.Unknown || super.Def != nil && super.Def.Library != "" && !complete && (super.Kind != types.Interface || t.Kind != types.Class && t.Kind != types.Struct || t.Def.Library != "")
	})
}

// qualifierOf binds what stands before a dot. A variable that is named after its type may stand for the type.
func (b *binder) qualifierOf(e *syntax.Select) Expr {
	if name, ok := e.Of.(*syntax.Name); ok {
		if t := b.member.Scope.Lookup(name, name.Name, nil).Type; t != nil && len(name.TypeArgs) == 0 && b.variableType(name.Name) == t {
			members := t.Lookup(e.Name, b.visible)
			if !slices.ContainsFunc(members, func(m *types.Member) bool { return !m.Static }) {
				return &named{as(e, nil), types.Meaning{Type: t}}
			}
		}
	}
	return b.readable(b.entity(e.Of, qualifier))
}

func (b *binder) variableType(name string) *types.Type {
	if local, _ := b.lookupLocal(name); local != nil {
		return local.Type
	}
	for d := b.member.Owner.Def; d != nil; d = d.Outer {
		if members := d.Self.Lookup(name, b.visible); len(members) > 0 {
			return members[0].Type
		}
	}
	return nil
}

func (b *binder) selection(e *syntax.Select, use role) Expr {
	of, args := b.qualifierOf(e), b.typeArgs(e.TypeArgs)
	outer, isNamed := of.(*named)
	if !isNamed {
		return b.memberOf(e, of, e.Name, args, use)
	}
	if t := outer.Meaning.Type; t != nil {
		if isContractClass(t.Known(e)) {
			return &contractMethod{as(e, nil), t.Def.Name + "." + e.Name, args}
		}
		if members := t.Lookup(e.Name, b.visible); len(members) > 0 {
			return b.members(e, nil, members, args)
		}
	}
	if outer.Meaning.Found() {
		if inner := outer.Meaning.Member(e.Name, args); inner.Found() {
			return &named{as(e, nil), inner}
		}
	}
	if outer.Meaning.Type != nil {
		b.missingMember(e, outer.Meaning.Type, e.Name)
	}
	types.Fail(e, "there is no type or namespace %s", e.Name)
	return nil
}

// memberOf binds a member of a value.
func (b *binder) memberOf(at types.Placed, of Expr, name string, args []*types.Type, use role) Expr {
	b.typeOf(of)
	t := searchedType(of)
	if t.IsTuple() {
		name = b.TupleField(at, t, name)
	}
	members := t.Lookup(name, b.visibleThrough(of))
	if len(members) > 0 && members[0].Kind != types.Method && (use != invoked || members[0].Type.Kind == types.Delegate) {
		if members[0].Static {
			types.Fail(at, "%s is static: name it through its type", members[0])
		}
		return b.members(at, of, members, args)
	}
	if len(members) > 0 && members[0].Kind != types.Method {
		members[0].Type.Known(at)
		members = nil
	}
	if len(members) == 0 && len(b.member.Scope.Extensions(name)) == 0 {
		b.missingMember(at, t, name)
	}
	return &methodGroup{typed: as(at, nil), name: name, of: of, methods: members, typeArgs: args}
}

func (b *binder) missingMember(at types.Placed, t *types.Type, name string) {
	if len(t.Lookup(name, everything)) > 0 && t.Def != nil && t.Def.Library == "" {
		types.Fail(at, "%s.%s is not accessible here", t, name)
	}
	if mayHaveMore(t, name) || slices.ContainsFunc(t.Supertypes(), isEnumerable) {
		types.Decline(at, "%s.%s, which has no model", t, name)
	}
	types.Fail(at, "%s has no member %s", t, name)
}

func isEnumerable(t *types.Type) bool { return t.Is("System.Collections.IEnumerable") }

// members turns the result of a member lookup into an expression.
func (b *binder) members(at types.Placed, of Expr, members []*types.Member, args []*types.Type) Expr {
	m := members[0]
	if m.Kind == types.Method {
		return &methodGroup{typed: as(at, nil), name: m.Name, of: of, methods: members, typeArgs: args}
	}
	if m.Ghost && !b.ghost {
		types.Fail(at, "only annotations and ghost code can use %s", m)
	}
	if declineOverlap(at, m); m.Static {
		of = nil
	} else if of == nil {
		types.Fail(at, "%s needs an object", m)
	}
	switch m.Type.Known(at); m.Kind {
	case types.Constant:
		return placed(at, b.Constant(m))
	case types.Field:
		if base, isBase := of.(viaBase); isBase {
			of = base.Expr
		}
		return &FieldRef{typed: as(at, m.Type), Of: of, Field: m}
	}
	return b.property(at, of, m, nil)
}

// IsField reports whether a property or event is no more than its backing field.
func IsField(m *types.Member) bool {
	if m.Owner.Kind == types.Struct && !m.Static && len(m.Owner.Declares(types.StaticConstructorName)) > 0 {
		return false // a call of its accessors starts the struct's initialisation
	}
	return m.Backing != nil && m.Getter.Contract == nil && (m.Setter == nil || m.Setter.Contract == nil) && !m.Virtual
}

func (b *binder) property(at types.Placed, of Expr, m *types.Member, args []Argument) Expr {
	if of != nil && m.Setter == nil {
		m = seenFrom(searchedType(of), []*types.Member{m})[0]
	}
	base, isBase := of.(viaBase)
	if isBase {
		of = base.Expr
	}
	if IsField(m) {
		return &FieldRef{typed: as(at, m.Type), Of: of, Field: m.Backing.In(m.Owner)}
	}
	accessor := &Accessor{as(at, m.Type), b.receiver(of, m.Getter, m.Setter), m.Getter.In(m.Owner), m.Setter.In(m.Owner), args, isBase, b.inPattern}
	for _, method := range []**types.Member{&accessor.Getter, &accessor.Setter} {
		if *method != nil && isBase {
			*method = of.Type().Base().Implementation(*method)
		}
		b.noteCall(*method)
	}
	return accessor
}

func (b *binder) noteCall(m *types.Member) {
	if m != nil && m.Declared != b.member.Declared {
		b.called[m.Slot().Declared] = true
	}
}

// receiver prepares the receiver of a call of one of some methods, which may be nil. A struct that
// may not be changed is copied first, unless the methods promise to leave it alone.
func (b *binder) receiver(of Expr, methods ...*types.Member) Expr {
	if of == nil || !ThisIsLocation(of.Type()) && of.Type().Kind != types.Parameter {
		return of
	}
	if !slices.ContainsFunc(methods, mayChangeThis) {
		return of
	}
	if v, isVar := of.(*Var); !b.isVariable(of) && (!isVar || !v.Local.callsInPlace) {
		return &Convert{as(of, of.Type()), Copy, of}
	}
	if local := rootLocal(of); local != nil {
		local.reassigned = true
	}
	b.noteLoan(of)
	return of
}

func mayChangeThis(m *types.Member) bool {
	return m != nil && !m.ReadOnly && !m.Owner.Def.Has("readonly")
}
