package bind

import (
	"cmp"
	"math"
	"slices"

	"vcgen/kernel/term"
	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// typeTest returns the test that a value has a type, and the value with that type. The value must have no effects.
func (b *binder) typeTest(at types.Placed, value Expr, t *types.Type) (test, narrowed Expr) {
	if value.Type().NullableOf() != nil {
		test, narrowed = b.typeTest(at, present(value), t)
		return b.and(b.not(b.isNull(value)), test), narrowed
	}
	return &TypeTest{as(at, b.Bool), value, t}, &Convert{as(at, t), Narrow, value}
}

// pattern returns the test that a value, which must have no effects, matches. It assigns the pattern's variables.
func (b *binder) pattern(value Expr, written syntax.Pattern) Expr {
	switch p := written.(type) {
	case *syntax.LogicPattern:
		left := b.pattern(value, p.Left)
		switch p.Op {
		case "not":
			return b.not(left)
		case "and":
			return b.and(left, b.pattern(b.narrowedBy(value, p.Left), p.Right))
		}
		return b.or(left, b.pattern(value, p.Right))
	case *syntax.ValuePattern:
		return b.valuePattern(value, p)
	case *syntax.TypePattern:
		return b.typePattern(value, p)
	case *syntax.Untranslated:
		types.Decline(p, "%s", p.What)
	}
	return nil
}

// narrowedBy returns a value with the type that it is known to have once it matches a pattern.
func (b *binder) narrowedBy(value Expr, written syntax.Pattern) Expr {
	t := value.Type()
	switch p := written.(type) {
	case *syntax.LogicPattern:
		if p.Op == "not" {
			break
		}
		left := b.narrowedBy(value, p.Left)
		if p.Op == "and" {
			return b.narrowedBy(left, p.Right)
		}
		t = cmp.Or(commonAncestor(left.Type(), b.narrowedBy(value, p.Right).Type()), t)
	case *syntax.TypePattern:
		if p.Type != nil && !b.isVar(p.Type) {
			t = b.resolve(p.Type)
		}
	case *syntax.ValuePattern:
		if b.isDiscard(p.Value) {
			break
		}
		constant := b.patternConstant(p.Value)
		if name, ok := constant.(*named); ok {
			t = name.Meaning.Type
		} else if constant.Type() != b.Null && !unwrapped(t).IsValue() {
			t = constant.Type()
		}
	}
	if t == value.Type() {
		return value
	}
	_, narrowed := b.typeTest(written, value, unwrapped(t))
	return narrowed
}

// commonAncestor returns the one of two types that the other is a subtype of, or nil.
func commonAncestor(s, t *types.Type) *types.Type {
	if s.IsSubtypeOf(t) {
		return t
	} else if t.IsSubtypeOf(s) {
		return s
	}
	return nil
}

func (b *binder) valuePattern(value Expr, p *syntax.ValuePattern) Expr {
	if b.isDiscard(p.Value) {
		return b.boolean(p, true)
	}
	constant := b.patternConstant(p.Value)
	if name, ok := constant.(*named); ok && name.Meaning.Type != nil {
		test, _ := b.typeTest(p, value, name.Meaning.Type.Known(p))
		return test
	}
	if constant.Type() == b.Null {
		return b.isNull(value)
	}
	t := unwrapped(value.Type())
	if t.IsValue() || t == b.String {
		constant = b.convert(constant, t)
	}
	if !IsConstant(constant) {
		types.Fail(p, "a constant is expected here")
	}
	if literal, ok := constant.(*Literal); ok && literal.Value.Sort.Kind == term.KindFloat && math.IsNaN(literal.Value.Float()) {
		types.Decline(p, "NaN as a pattern")
	}
	if value.Type() == constant.Type() {
		return b.binary(p, p.Op, value, constant)
	}
	test, narrowed := b.typeTest(p, value, constant.Type())
	return b.and(test, b.binary(p, p.Op, narrowed, constant))
}

// patternConstant binds a constant or a type. A type wins over a variable of the same name.
func (b *binder) patternConstant(written syntax.Expr) Expr {
	if name, ok := written.(*syntax.Name); ok && len(name.TypeArgs) == 0 {
		if meaning := b.member.Scope.Lookup(name, name.Name, nil); meaning.Type != nil {
			return &named{as(name, nil), meaning}
		}
	}
	return b.entity(written, qualifier)
}

func (b *binder) typePattern(value Expr, p *syntax.TypePattern) Expr {
	test := b.boolean(p, true)
	if p.Type == nil {
		test, value = b.typeTest(p, value, unwrapped(value.Type()))
	} else if !b.isVar(p.Type) {
		test, value = b.typeTest(p, value, unwrapped(b.resolve(p.Type)))
	}
	for _, property := range p.Properties {
		if nested, _ := property.Member.(*syntax.Select); !isPresent(nested.Of) {
			types.Decline(nested, "a dotted name in a property pattern")
		}
		inner := *b
		inner.present, inner.inPattern = value, true
		test = b.and(test, b.let(inner.value(property.Member), func(member Expr) Expr { return b.pattern(member, property.Pattern) }))
	}
	if p.Name == "" {
		return test
	}
	return b.and(test, sequence(b.store(p, b.fresh(p, p.Name, value.Type()), value), b.boolean(p, true)))
}

func isPresent(e syntax.Expr) bool {
	_, ok := e.(*syntax.Present)
	return ok
}

func (b *binder) guarded(value Expr, pattern syntax.Pattern, when syntax.Expr) Expr {
	test := b.pattern(value, pattern)
	if when != nil {
		return b.and(test, b.condition(b.expr(when)))
	}
	return test
}

// targetTyped binds a value that is about to be converted. A switch expression converts to any type that all its arms do.
func (b *binder) targetTyped(written syntax.Expr) Expr {
	e, isMatch := written.(*syntax.Match)
	if !isMatch {
		return b.expr(written)
	}
	natural, byArms := b.match(e)
	return &pending{as(e, natural.Type()), "the switch expression", func(t *types.Type) Expr {
		if converted := b.implicit(natural, t); converted != nil {
			return converted
		}
		return byArms(t)
	}}
}

func (b *binder) match(e *syntax.Match) (natural Expr, byArms func(*types.Type) Expr) {
	value := b.value(e.Value)
	subject := b.temporary(e, value.Type())
	var tests, results []Expr
	for _, arm := range e.Arms {
		inner := *b
		inner.open()
		tests = append(tests, inner.guarded(b.use(e, subject), arm.Pattern, arm.When))
		results = append(results, inner.expr(arm.Value))
		b.names.Locals = append(b.names.Locals, inner.names.Locals...)
	}
	join := func(t *types.Type, results []Expr) Expr {
		chain := b.throwNew(e, t, "System.Runtime.CompilerServices.SwitchExpressionException")
		for i := len(results) - 1; i >= 0; i-- {
			chain = &Cond{as(e, t), tests[i], results[i], chain}
		}
		return &Let{as(e, t), subject, value, chain}
	}
	return b.choice(e, results, join), b.joinedAs(results, join)
}

// caseLabels are the targets of "goto case" and "goto default" in one switch.
type caseLabels struct {
	subject   *types.Type
	constants map[caseKey]*Label
	otherwise *Label
}

type caseKey struct {
	value *term.Term
	text  syntax.Text
	typ   *types.Type
}

// keyOf identifies the value of a constant case label.
func (b *binder) keyOf(constant Expr, subject *types.Type) (key caseKey, isConstant bool) {
	if t := unwrapped(subject); IsConstant(constant) && constant.Type() != b.Null && t.IsValue() {
		constant = b.convert(constant, t)
	}
	key.typ = constant.Type()
	switch constant := constant.(type) {
	case *Literal:
		key.value = constant.Value
	case *Text:
		key.text = constant.Value
	}
	return key, IsConstant(constant)
}

// switchStmt tests the labels in order, and then lays the sections out one after another.
func (b *binder) switchStmt(s *syntax.Switch) Stmt {
	value := b.value(s.Value)
	if slices.ContainsFunc(operatorsOf(types.ImplicitName, unwrapped(value.Type())), func(m *types.Member) bool {
		return unwrapped(m.Type).Kind == types.Integer || m.Type == b.String
	}) {
		types.Decline(s, "a switch on a value that converts itself to an integer or string")
	}
	subject := b.temporary(s, value.Type())
	return b.scoped(s, func() []Stmt {
		b.breakTo, b.cases = b.label("break"), &caseLabels{subject: value.Type(), constants: map[caseKey]*Label{}}
		stmts, shared := []Stmt{&Declare{s.Place(), subject, value}}, b.names
		labels, scopes := make([]*Label, len(s.Sections)), make([]*Names, len(s.Sections))
		for i, section := range s.Sections {
			b.hoist(section.Stmts)
			labels[i], scopes[i] = b.label("case"), b.open()
			stmts = append(stmts, b.caseTests(section, b.use(s, subject), labels[i])...)
			b.names, shared.Locals = shared, append(shared.Locals, scopes[i].Locals...)
		}
		fallback := b.cases.otherwise
		if fallback == nil {
			fallback = b.breakTo
		}
		stmts = append(stmts, &Goto{s.Place(), fallback})
		for i, section := range s.Sections {
			stmts = append(stmts, &Mark{Pos: section.Place(), Label: labels[i]})
			stmts = append(stmts, b.sectionBody(section, scopes[i])...)
			stmts = append(stmts, &deadEnd{section.Place(), "control falls out of this case: end it with break"})
		}
		return append(stmts, &Mark{Pos: s.Place(), Label: b.breakTo})
	})
}

// sectionBody binds statements that see the variables of their own labels. What they declare belongs to the whole switch.
func (b *binder) sectionBody(section *syntax.Section, patterns *Names) []Stmt {
	shared := b.names
	b.names = &Names{parent: shared, function: b.function, locals: patterns.locals}
	stmts := b.stmts(section.Stmts)
	own := b.names
	b.names, shared.Locals = shared, append(shared.Locals, own.Locals...)
	for _, local := range own.Locals {
		local.startsUnassigned = true
		b.name(local.Name, local)
	}
	return stmts
}

func (b *binder) caseTests(section *syntax.Section, subject Expr, target *Label) []Stmt {
	var tests []Stmt
	for _, label := range section.Labels {
		if label.Pattern == nil {
			if b.cases.otherwise != nil {
				types.Fail(label, "the switch has two default labels")
			}
			b.cases.otherwise = target
			continue
		}
		tests = append(tests, &If{Pos: label.Place(), Cond: b.guarded(subject, label.Pattern, label.When), Then: &Goto{label.Place(), target}})
		if p, ok := label.Pattern.(*syntax.ValuePattern); ok && p.Op == "==" && label.When == nil && !b.isDiscard(p.Value) {
			if key, isConstant := b.keyOf(b.patternConstant(p.Value), subject.Type()); isConstant {
				if b.cases.constants[key] != nil {
					types.Fail(label, "the switch has this case twice")
				}
				b.cases.constants[key] = target
			}
		}
	}
	return tests
}
