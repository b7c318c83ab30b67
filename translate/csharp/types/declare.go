package types

import (
	"slices"
	"strings"

	"vcgen/kernel"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/syntax"
)

// The names of conversion operators.
const (
	ImplicitName = "op_Implicit"
	ExplicitName = "op_Explicit"
)

// OperatorName returns the name of the method for an operator with some number of operands.
func OperatorName(symbol string, operands int) string {
	if plain, isChecked := strings.CutPrefix(symbol, "checked"); isChecked {
		return "op_Checked" + strings.TrimPrefix(OperatorName(plain, operands), "op_")
	}
	if operands == 1 {
		return "op_" + map[string]string{
			"+": "UnaryPlus", "-": "UnaryNegation", "!": "LogicalNot", "~": "OnesComplement", "++": "Increment",
			"--": "Decrement", "true": "True", "false": "False", "implicit": "Implicit", "explicit": "Explicit",
		}[symbol]
	}
	return "op_" + map[string]string{
		"+": "Addition", "-": "Subtraction", "*": "Multiply", "/": "Division", "%": "Modulus", "&": "BitwiseAnd",
		"|": "BitwiseOr", "^": "ExclusiveOr", "<<": "LeftShift", ">>": "RightShift", ">>>": "UnsignedRightShift",
		"==": "Equality", "!=": "Inequality", "<": "LessThan", ">": "GreaterThan", "<=": "LessThanOrEqual",
		">=": "GreaterThanOrEqual",
	}[symbol]
}

// memberTable holds what a type declares.
type memberTable struct {
	all    []*Member
	byName map[string][]*Member
	notes  []ScopedNote
}

// Members returns the members as they are declared, accessors and backing fields included, in source order.
func (d *Def) Members() []*Member { return d.members().all }

// Notes returns the invariants and logic declarations in the type.
func (d *Def) Notes() []ScopedNote { return d.members().notes }

// declarer adds the members of one declaration to a type.
type declarer struct {
	def    *Def
	scope  *Scope
	source *syntax.Member
	ghost  bool
}

func (d *Def) members() *memberTable {
	if d.table != nil {
		return d.table
	}
	d.loadPredefined()
	d.table = &memberTable{byName: map[string][]*Member{}}
	for _, p := range d.parts {
		whole := declarer{def: d, scope: p.scope, source: p.Member}
		switch decl := p.Decl.(type) {
		case *syntax.TypeDecl:
			whole.declareAll(decl.Members)
		case *syntax.EnumDecl:
			whole.enum(decl)
		case *syntax.DelegateDecl:
			invoke := whole.add(Method, InvokeName, decl, p.scope.Resolve(decl.Result))
			invoke.Access, invoke.Static, invoke.Params = Public, false, p.scope.Params(decl.Params)
			invoke.Contract = sortNotes(p.Member, true, func(acsl.Annotation) {})
		}
	}
	if d.Kind == Class && !d.Has("static") && len(d.table.byName[ConstructorName]) == 0 {
		implicit := declarer{def: d, scope: d.Scope()}.add(Constructor, ConstructorName, d, d.universe.Void)
		implicit.Access = Public
	}
	return d.table
}

func (c declarer) add(kind MemberKind, name string, at Placed, t *Type) *Member {
	m := &Member{Declared: &Declared{Pos: at.Place(), Kind: kind, Name: name, Scope: c.scope, Source: c.source, Ghost: c.ghost}, Owner: c.def.Self, Type: t}
	m.Origin = m
	if s := c.source; s != nil {
		m.Static, m.Override, m.ReadOnly = s.Has("static") || kind == Constant, s.Has("override"), s.Has("readonly") && kind != Constructor
		inInterface := c.def.Kind == Interface && !m.Static && !s.Has("private")
		m.Abstract = s.Has("abstract")
		m.Virtual = kind != Field && (s.Has("virtual") || m.Abstract || m.Override || inInterface && !s.Has("sealed"))
		if m.Access = accessOf(s, Private); inInterface || c.ghost {
			m.Access = Public
		}
	}
	c.def.table.all = append(c.def.table.all, m)
	c.def.table.byName[name] = append(c.def.table.byName[name], m)
	return m
}

func accessOf(m *syntax.Member, otherwise Access) Access {
	switch {
	case m.Has("public"):
		return Public
	case m.Has("internal"):
		return Internal
	case m.Has("protected"):
		return Protected
	case m.Has("private"):
		return Private
	}
	return otherwise
}

func (c declarer) enum(decl *syntax.EnumDecl) {
	var previous *Member
	for _, written := range decl.Members {
		m := c.add(Constant, written.Name, written, c.def.Self)
		m.Access, m.Value, m.Previous, previous = Public, written.Value, previous, m
	}
}

func (c declarer) keepNote(note acsl.Annotation) {
	c.def.table.notes = append(c.def.table.notes, ScopedNote{note, c.scope})
}

func (c declarer) declareAll(members []*syntax.Member) {
	for _, c.source = range members {
		switch decl := c.source.Decl.(type) {
		case *syntax.Method:
			c.method(decl)
		case *syntax.Constructor:
			c.constructor(decl)
		case *syntax.Operator:
			if n := len(decl.Params.List); !c.source.Has("static") || n < 1 || n > 2 {
				Fail(decl, "an operator must be static, with one or two parameters")
			}
			name := OperatorName(decl.Conversion+decl.Symbol, len(decl.Params.List))
			c.withCode(c.add(Method, name, decl, c.scope.Resolve(decl.Result)), decl.Params, decl.Body)
		case *syntax.Property:
			c.property(decl)
		case *syntax.Variables:
			c.fields(decl)
		case *syntax.GhostMembers:
			sortNotes(c.source, false, c.keepNote)
			declarer{def: c.def, scope: c.scope, ghost: true}.declareAll(decl.Members)
		case nil, *syntax.TypeDecl, *syntax.EnumDecl, *syntax.DelegateDecl:
			_, isDelegate := decl.(*syntax.DelegateDecl)
			sortNotes(c.source, isDelegate, c.keepNote)
		default:
			Fail(c.source, "this cannot be declared in a type")
		}
	}
}

func (c declarer) withCode(m *Member, params *syntax.Params, body *syntax.Body) {
	m.Params, m.Contract = m.Scope.Params(params), sortNotes(c.source, true, c.keepNote)
	m.setBody(body)
}

func (m *Member) setBody(body *syntax.Body) {
	if body.Exists() {
		m.Body = body
	} else if m.Owner.Kind == Interface {
		m.Abstract = true
	}
}

func (c declarer) method(decl *syntax.Method) {
	if c.source.Has("partial") && !decl.Body.Exists() && c.def.implementsPartial(decl) {
		return
	}
	var typeParams []*Type
	c.scope, typeParams = c.scope.WithTypeParams(decl.TypeParams, decl.Constraints)
	m := c.add(Method, decl.Name.Name, decl.Name, c.scope.Resolve(decl.Result))
	m.TypeArgs = typeParams
	c.explicit(m, decl.Name)
	c.withCode(m, decl.Params, decl.Body)
}

func (d *Def) implementsPartial(declared *syntax.Method) bool {
	return slices.ContainsFunc(d.parts, func(p part) bool {
		decl, _ := p.Decl.(*syntax.TypeDecl)
		return slices.ContainsFunc(decl.Members, func(m *syntax.Member) bool {
			method, ok := m.Decl.(*syntax.Method)
			return ok && m.Has("partial") && method.Name.Name == declared.Name.Name && method.Body.Exists() &&
				len(method.Params.List) == len(declared.Params.List)
		})
	})
}

func (c declarer) explicit(m *Member, name *syntax.MemberName) {
	if name.Interface != nil {
		m.Explicit, m.Access = c.scope.Resolve(name.Interface), Public
	}
}

func (c declarer) constructor(decl *syntax.Constructor) {
	if decl.Name != c.def.Name && c.def.Library == "" {
		Fail(decl, "the method %s needs a result type", decl.Name)
	}
	kind, name := Constructor, ConstructorName
	if decl.Destructor {
		kind, name = Method, "Finalize"
	} else if c.source.Has("static") {
		name = StaticConstructorName
	}
	c.withCode(c.add(kind, name, decl, c.def.universe.Void), decl.Params, decl.Body)
}

// Params resolves a parameter list, which may be nil.
func (s *Scope) Params(written *syntax.Params) []Param {
	if written == nil {
		return nil
	}
	params := make([]Param, len(written.List))
	for i, w := range written.List {
		if w.Name == "__arglist" {
			params[i] = ParamOf(w, s.universe.UnknownType(w.Name))
			continue
		}
		if w.Type == nil {
			Fail(w, "the parameter %s needs a type", w.Name)
		}
		params[i] = ParamOf(w, s.Resolve(w.Type))
	}
	return params
}

// ParamOf returns a parameter with the given type.
func ParamOf(written *syntax.Param, t *Type) Param {
	param := Param{Pos: written.Place(), Name: written.Name, Type: t, Default: written.Default}
	if written.Attributes != nil {
		param.Attributes = written.Attributes.Names
	}
	for _, modifier := range written.Modifiers {
		switch modifier {
		case "params":
			param.Variadic = true
		case "this":
			param.Receiver = true
		case "readonly":
			param.Mode = "in"
		default:
			param.Mode = modifier
		}
	}
	return param
}

func (c declarer) fields(decl *syntax.Variables) {
	sortNotes(c.source, false, c.keepNote)
	t := c.scope.Resolve(decl.Type)
	for _, declarator := range decl.Declarators {
		switch {
		case c.source.Has("event"):
			event := c.add(Event, declarator.Name, declarator, t)
			event.Getter, event.Setter = c.accessor(event, "add", declarator), c.accessor(event, "remove", declarator)
			c.back(event, declarator.Value)
		case c.source.Has("const"):
			c.add(Constant, declarator.Name, declarator, t).Value = declarator.Value
		default:
			c.add(Field, declarator.Name, declarator, t).Value = declarator.Value
		}
	}
}

func (c declarer) accessor(of *Member, keyword string, at Placed) *Member {
	name, result, params := of.Name, of.Type, slices.Clone(of.Params)
	if name == IndexerName {
		name = "Item"
	}
	if keyword != "get" {
		result, params = c.def.universe.Void, append(params, Param{Pos: at.Place(), Name: "value", Type: of.Type})
	}
	m := c.add(Method, keyword+"_"+name, at, result)
	m.Params, m.Of, m.Access, m.Explicit = params, of, of.Access, of.Explicit
	m.Abstract = m.Abstract || c.def.Kind == Interface && !of.Static
	return m
}

// back gives a property or event whose accessors have no code the field that they use.
func (c declarer) back(of *Member, value syntax.Expr) {
	if of.Abstract || c.def.Kind == Interface || c.source.Has("extern") {
		return
	}
	table := c.def.table
	of.Backing = c.add(Field, of.Name, of, of.Type)
	table.byName[of.Name] = table.byName[of.Name][:len(table.byName[of.Name])-1]
	of.Backing.Of, of.Backing.Value, of.Backing.Explicit, of.Backing.ReadOnly = of, value, of.Explicit, of.Setter == nil
	for _, accessor := range []*Member{of.Getter, of.Setter} {
		if accessor != nil {
			accessor.Backing = of.Backing
		}
	}
}

func (c declarer) property(decl *syntax.Property) {
	kind, name := Property, decl.Name.Name
	if c.source.Has("event") {
		kind = Event
	} else if name == "this" {
		name = IndexerName
	}
	property := c.add(kind, name, decl.Name, c.scope.Resolve(decl.Type))
	property.Params = c.scope.Params(decl.Params)
	c.explicit(property, decl.Name)
	if decl.Getter != nil {
		property.Getter = c.accessor(property, "get", decl.Name)
		property.Getter.Body, property.Getter.Abstract = &syntax.Body{Value: decl.Getter}, false
	}
	hasCode := decl.Getter != nil
	for _, written := range decl.Accessors {
		hasCode = c.writtenAccessor(property, written) || hasCode
	}
	if kind == Event && (property.Getter == nil || property.Setter == nil) || property.Getter == nil && (property.Setter == nil || !hasCode && !property.Setter.Abstract) {
		Fail(decl.Name, "%s lacks an accessor", property)
	}
	if !hasCode {
		c.back(property, decl.Value)
	}
	// A contract before a property belongs to its getter, or to its only accessor.
	if contract := sortNotes(c.source, true, c.keepNote); contract != nil {
		first := property.Getter
		if first == nil {
			first = property.Setter
		}
		if first == nil || first.Contract != nil {
			Fail(contract, "this contract attaches to nothing: the accessor has one of its own")
		}
		first.Contract = contract
	}
}

func (c declarer) writtenAccessor(property *Member, written *syntax.Member) (hasCode bool) {
	decl, ok := written.Decl.(*syntax.Accessor)
	if !ok {
		Fail(written, "an accessor is expected here")
	}
	keyword := decl.Keyword
	if keyword == "init" {
		keyword = "set"
	}
	if (keyword == "add" || keyword == "remove") != (property.Kind == Event) {
		Fail(decl, "%s cannot have the accessor %s", property, keyword)
	}
	m := c.accessor(property, keyword, decl)
	m.Access, m.Contract = accessOf(written, m.Access), sortNotes(written, true, c.keepNote)
	m.Abstract, m.ReadOnly, m.Init = m.Abstract && !decl.Body.Exists(), m.ReadOnly || written.Has("readonly"), decl.Keyword == "init"
	m.setBody(decl.Body)
	if keyword == "get" || keyword == "add" {
		property.Getter = m
	} else {
		property.Setter = m
	}
	return m.Body != nil
}

// NewFunction returns the signature of a lambda or local function inside the member within.
func NewFunction(at kernel.Pos, name string, within *Member, params []Param, result *Type) *Member {
	m := &Member{Declared: &Declared{Pos: at, Kind: Method, Name: name, Scope: within.Scope, Static: true}, Owner: within.Owner, Type: result, Params: params}
	m.Origin = m
	return m
}
