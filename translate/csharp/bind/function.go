package bind

import (
	"slices"

	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// Program holds the bound code of a program. That of the library is bound on first use.
type Program struct {
	*types.Universe

	functions    map[*types.Declared]*Function
	constants    map[*types.Declared]Expr
	initialisers map[initialiserKey]*types.Member
	called       map[*types.Declared]bool
	mentioned    map[string]bool
	written      map[*types.Declared][]Expr
	lent         map[*types.Declared]bool
	attempts     map[*types.Member]int
	formattable  []*types.Def // nil until it is needed
	declarations int
	// HasFinally says that some code bound so far has a finally block.
	HasFinally bool
}

type initialiserKey struct {
	def    *types.Def
	static bool
}

// The names of the methods that hold the initialisers of static and of instance fields.
const (
	StaticInitialiserName   = "SFI"
	InstanceInitialiserName = "IFI"
)

// NewProgram binds all of a program's own code, so that a compile error is found wherever it is.
func NewProgram(u *types.Universe) *Program {
	p := &Program{
		Universe: u, functions: map[*types.Declared]*Function{}, constants: map[*types.Declared]Expr{},
		initialisers: map[initialiserKey]*types.Member{}, called: map[*types.Declared]bool{},
		attempts: map[*types.Member]int{}, mentioned: map[string]bool{}, written: map[*types.Declared][]Expr{},
		lent: map[*types.Declared]bool{},
	}
	for _, d := range u.Defs {
		d.Check()
	}
	for _, d := range u.Defs {
		p.Initialiser(d.Self, true)
		p.Initialiser(d.Self, false)
		for _, m := range d.Members() {
			switch m.Kind {
			case types.Method, types.Constructor:
				p.Function(m)
			case types.Constant:
				// A constant with no translation makes only its users unsupported.
				_ = types.Declined(func() { p.Constant(m) })
			}
		}
	}
	return p
}

// HasCaller reports whether other code bound so far uses m. Unsupported code counts if it holds m's name.
func (p *Program) HasCaller(m *types.Member) bool {
	return p.called[m.Slot().Declared] || p.called[m.Declared] || p.mentioned[m.ShortName()] || m.Of != nil && p.mentioned[m.Of.Name]
}

// Stores returns the values that the code bound so far stores in a field, with nil for one that is not known.
func (p *Program) Stores(field *types.Member) []Expr {
	if p.mentioned[field.Name] {
		return []Expr{nil}
	}
	return p.written[field.Declared]
}

// IsLent reports whether code may change a field, or a part of it, other than by assigning it by name in a
// constructor or method: through a reference, or in an init accessor.
func (p *Program) IsLent(field *types.Member) bool {
	return p.lent[field.Declared] || p.mentioned[field.Name]
}

// ExposesThis reports whether other code may get hold of an object while a constructor of t is still running on it.
func (p *Program) ExposesThis(t *types.Type) bool {
	for ; t != nil && t != p.Object; t = t.Base() {
		if !t.IsKnown() {
			return true
		}
		for _, constructor := range t.Declares(types.ConstructorName) {
			if f := p.Function(constructor); f.Body == nil || f.Unsupported != nil || f.passesThis || f.This.captured {
				return true
			}
		}
	}
	return false
}

// binder is the state of binding at one place.
type binder struct {
	*Program
	member   *types.Member // the one whose declaration holds the place
	function *Function
	names    *Names
	context
}

// context is what a statement passes on to those inside it.
type context struct {
	checked, unchecked   bool
	ghost, noThis        bool
	inEnsures, inPattern bool
	tries                int
	// finallyAt is the value of tries inside the innermost finally block, which no jump may leave.
	finallyAt           int
	breakTo, continueTo *Label
	cases               *caseLabels
	caught              *Local
	present             Expr
	// results collects what a lambda returns while its result type is being inferred.
	results *[]Expr
}

// ThisIsLocation reports whether the methods of t get the place of their receiver rather than its value.
func ThisIsLocation(t *types.Type) bool {
	return t.Kind == types.Struct && (t.Def.Library == "" || !t.Def.Has("readonly"))
}

func (p *Program) binderFor(m *types.Member) *binder {
	b := &binder{Program: p, member: m, function: &Function{Member: m}}
	b.ghost = m.Ghost
	b.function.Names = b.open()
	if !m.Static {
		b.function.This = b.declare(m, "this", m.Owner)
		b.function.This.IsLocation = ThisIsLocation(m.Owner) || m.Owner.Kind == types.Struct && m.Kind == types.Constructor
		b.function.This.readOnly = !b.function.This.IsLocation || m.ReadOnly
	}
	return b
}

func (b *binder) declareParams() {
	for _, param := range b.function.Member.Params {
		local := b.declare(param, param.Name, param.Type)
		local.IsLocation, local.readOnly, local.startsUnassigned = param.ByRef(), param.Mode == "in", param.Mode == "out"
		b.function.Params = append(b.function.Params, local)
	}
}

// Function returns the code of a method, constructor or accessor, as it is declared.
func (p *Program) Function(m *types.Member) *Function {
	if f := p.functions[m.Declared]; f != nil {
		return f
	}
	b := p.binderFor(m.Origin)
	f := b.function
	p.functions[m.Declared] = f
	b.declareParams()
	if f.Unsupported = types.Declined(b.memberBody); f.Unsupported != nil && m.Source != nil && m.Body != nil {
		for _, name := range m.Source.Names() {
			p.mentioned[name] = p.mentioned[name] || name != m.ShortName()
		}
	}
	return f
}

func (b *binder) memberBody() {
	m := b.member
	if m.Source != nil {
		for _, modifier := range []string{"async", "unsafe"} {
			if m.Source.Has(modifier) {
				types.Decline(m, "%s code", modifier)
			}
		}
		if decl, ok := m.Source.Decl.(*syntax.Constructor); ok && decl.Destructor {
			types.Decline(m, "a destructor")
		}
	}
	switch {
	case m.Owner.Kind == types.Unknown:
		m.Owner.Known(m)
	case m.Backing != nil:
		b.finish(b.automaticAccessor())
	case m.Name == types.ConstructorName && (m.Body != nil || m.Source == nil):
		start := b.constructorStart()
		b.finish(append(start, b.body(m.Body)...)...)
	case m.Body != nil:
		b.finish(b.body(m.Body)...)
	}
}

func (b *binder) body(body *syntax.Body) []Stmt {
	switch {
	case body == nil:
		return nil
	case body.Block != nil:
		return []Stmt{b.block(body.Block, body.Block.Stmts)}
	case b.function.Member.Type == b.Void:
		return []Stmt{b.exprStmt(body.Value)}
	}
	return []Stmt{b.returning(body.Value, body.Value)}
}

// finish completes the function at hand.
func (b *binder) finish(stmts ...Stmt) {
	f := b.function
	if result := f.Member.Type; result != b.Void && result != nil {
		stmts = append(stmts, &deadEnd{f.Member.Pos, "not every path of " + f.Member.ShortName() + " returns a value"})
	}
	f.Body = &Block{Pos: f.Member.Pos, Stmts: stmts}
	checkFlow(f)
}

func (b *binder) automaticAccessor() Stmt {
	m := b.member
	declineOverlap(m, m.Backing)
	field := &FieldRef{typed: as(m, m.Backing.Type.Known(m)), Field: m.Backing}
	if !m.Static {
		field.Of = b.this(m)
	}
	if len(m.Params) == 0 {
		return &Return{m.Pos, field}
	}
	var value Expr = b.use(m, b.function.Params[0])
	if m.Of.Kind == types.Event {
		change := &Binary{typed: field.typed, Op: "+", Left: field, Right: value}
		if value = change; m == m.Of.Setter {
			change.Op = "-"
		}
	}
	return &Eval{m.Pos, &Assign{field.typed, field, value}}
}

// constructorStart runs the field initialisers and then the base constructor, or else another constructor of the type.
func (b *binder) constructorStart() []Stmt {
	m, decl := b.member, &syntax.Constructor{}
	if m.Source != nil {
		decl, _ = m.Source.Decl.(*syntax.Constructor)
	}
	var stmts []Stmt
	this, next := b.this(m), m.Owner
	if decl.Chain != "this" {
		stmts = b.fieldInitialisers(this)
		if next = m.Owner.Base(); m.Owner.Kind == types.Struct || next == nil || next == b.Object && decl.ChainArgs == nil {
			return stmts
		}
	}
	var args []*syntax.Arg
	if decl.ChainArgs != nil {
		args = decl.ChainArgs.List
	}
	b.noThis = true
	made := b.construct(m, next.Known(m), args)
	b.noThis = false
	if made.Constructor == m {
		types.Fail(m, "the constructor calls itself")
	}
	if made.Constructor != nil {
		return append(stmts, &Eval{m.Pos, &Call{as(m, b.Void), Target{Of: this, Method: made.Constructor}, made.Args}})
	}
	if decl.Chain == "this" {
		// The struct declares no constructor without parameters, so this one starts from the initialisers.
		return b.fieldInitialisers(this)
	}
	for _, arg := range made.Args {
		stmts = append(stmts, &Eval{m.Pos, arg.Value})
	}
	return stmts
}

func (b *binder) fieldInitialisers(this Expr) []Stmt {
	m := b.member
	if fields := b.Initialiser(m.Owner, false); fields != nil {
		return []Stmt{&Eval{m.Pos, &Call{as(m, b.Void), Target{Of: this, Method: fields}, nil}}}
	}
	return nil
}

// Initialiser returns the method that runs the initialisers of t's static or instance fields, or nil if there
// is nothing to run. That of the static fields ends with the static constructor.
func (p *Program) Initialiser(t *types.Type, static bool) *types.Member {
	key := initialiserKey{t.Def, static}
	m, known := p.initialisers[key]
	if !known {
		m = p.bindInitialiser(t.Def, static)
		p.initialisers[key] = m
	}
	return m.In(t)
}

func (p *Program) bindInitialiser(d *types.Def, static bool) *types.Member {
	fields := slices.DeleteFunc(d.Self.Fields(static), func(field *types.Member) bool { return field.Value == nil })
	name, constructors := InstanceInitialiserName, []*types.Member(nil)
	if static {
		name, constructors = StaticInitialiserName, d.Self.Declares(types.StaticConstructorName)
	}
	if len(fields)+len(constructors) == 0 {
		return nil
	}
	first := slices.Concat(fields, constructors)[0]
	m := types.NewFunction(first.Pos, name, first, nil, p.Void)
	m.Static, m.Kind = static, types.Constructor
	b := p.binderFor(m)
	p.functions[m.Declared], p.initialisers[initialiserKey{d, static}] = b.function, m
	var stmts []Stmt
	for _, field := range fields {
		if failure := types.Declined(func() { stmts = append(stmts, b.initialise(field)) }); failure != nil {
			p.written[field.Declared] = append(p.written[field.Declared], nil)
			b.function.Unsupported = failure
		}
	}
	for _, constructor := range constructors {
		p.called[constructor.Declared] = true
		stmts = append(stmts, &Eval{constructor.Pos, &Call{as(constructor, p.Void), Target{Method: constructor}, nil}})
	}
	b.finish(stmts...)
	return m
}

func (b *binder) initialise(field *types.Member) Stmt {
	b.member.Scope, b.noThis, b.ghost = field.Scope, false, field.Ghost
	target := &FieldRef{typed: as(field, field.Type.Known(field)), Field: field}
	if !field.Static {
		target.Of = b.this(field)
	}
	b.noThis = true
	return b.scoped(field, func() []Stmt {
		declineOverlap(field, field)
		stmts := []Stmt{&Eval{field.Pos, b.store(field, target, b.initialValue(field.Value, field.Type))}}
		if field.Ghost {
			return []Stmt{&Ghost{field.Pos, stmts}}
		}
		return stmts
	})
}

// nested returns the binder of a lambda or local function.
func (b *binder) nested(f *Function) *binder {
	inner := &binder{Program: b.Program, member: b.member, function: f, names: b.names}
	inner.checked, inner.unchecked, inner.ghost, inner.noThis, inner.inEnsures = b.checked, b.unchecked, b.ghost, b.noThis, b.inEnsures
	f.parent, f.Names = b.function, inner.open()
	inner.declareParams()
	return inner
}

// Captures returns the variables of enclosing functions that f needs, for itself or for those that it uses.
func (f *Function) Captures() []*Local {
	var found []*Local
	seen := map[*Function]bool{}
	var visit func(g *Function)
	visit = func(g *Function) {
		if seen[g] {
			return
		}
		seen[g] = true
		for _, local := range g.captures {
			if f.parent.isInside(local.Function) && !slices.Contains(found, local) {
				found = append(found, local)
			}
		}
		for _, used := range g.uses {
			visit(used)
		}
	}
	visit(f)
	return found
}

func (f *Function) isInside(outer *Function) bool {
	for f != nil && f != outer {
		f = f.parent
	}
	return f != nil
}
