package bind

import (
	"slices"
	"strings"

	"vcgen/translate/csharp/syntax"
	"vcgen/translate/csharp/types"
)

// methodGroup is the name of a method, before overload resolution.
type methodGroup struct {
	typed
	name     string
	of       Expr // the receiver, if there is one
	implicit bool // the name stands alone, so the receiver is used only if it is needed
	methods  []*types.Member
	typeArgs []*types.Type
	function *Function // a local function
}

// mayBeIncomplete reports whether the real type may have overloads that its model lacks.
func (g *methodGroup) mayBeIncomplete() bool {
	return slices.ContainsFunc(g.methods, (*types.Member).InLibrary) ||
		g.of != nil && (mayHaveMore(g.of.Type(), g.name) || slices.ContainsFunc(g.of.Type().Supertypes(), isEnumerable))
}

// actual is an argument before overload resolution.
type actual struct {
	name, mode string
	value      Expr
	isReceiver bool // of an extension method, which may take it by reference unasked
}

func plain(values []Expr) []actual {
	args := make([]actual, len(values))
	for i, value := range values {
		args[i].value = value
	}
	return args
}

func (b *binder) actuals(written []*syntax.Arg) []actual {
	args := make([]actual, len(written))
	for i, arg := range written {
		args[i] = actual{name: arg.Name, mode: arg.Mode}
		if arg.Mode == "ref" || arg.Mode == "out" {
			args[i].value = b.location(arg.Value)
		} else {
			args[i].value = b.targetTyped(arg.Value)
		}
	}
	return args
}

// location binds a ref or out argument.
func (b *binder) location(written syntax.Expr) Expr {
	declaration, declares := written.(*syntax.Declaration)
	if b.isDiscard(written) {
		return &pending{as(written, nil), "the discard", func(t *types.Type) Expr { return b.fresh(written, "_", t) }}
	}
	if !declares {
		return b.lend(b.entity(written, alone))
	}
	variable := b.declared(declaration, nil)
	if variable.typ != nil {
		return variable
	}
	return &pending{as(written, nil), "out var", func(t *types.Type) Expr {
		variable.typ, variable.Local.Type = t, t
		return variable
	}}
}

// lend checks and records that a location is passed by reference.
func (b *binder) lend(e Expr) Expr {
	if b.typeOf(e); !b.isVariable(e) {
		types.Fail(e, "a ref or out argument must be a variable that can be assigned")
	}
	b.noteWrite(e)
	b.noteStore(e, nil)
	b.noteLoan(e)
	return e
}

func (b *binder) call(e *syntax.Call) Expr {
	if name, ok := e.Of.(*syntax.Name); ok && name.Name == "nameof" && len(e.Args) == 1 && b.variableType("nameof") == nil {
		return b.nameOf(e.Args[0].Value)
	}
	switch callee := b.readable(b.entity(e.Of, invoked)).(type) {
	case *contractMethod:
		return b.contractValue(callee, e)
	case *methodGroup:
		args := b.actuals(e.Args)
		if formatted := b.formatted(e, callee, args); formatted != nil {
			return formatted
		}
		return b.invoke(e, callee, args)
	default:
		if b.typeOf(callee).Kind != types.Delegate {
			types.Fail(e, "%s cannot be called", callee.Type())
		}
		group := &methodGroup{name: callee.Type().String(), of: callee, methods: []*types.Member{callee.Type().Invoke()}}
		return b.invoke(e, group, b.actuals(e.Args))
	}
}

func (b *binder) nameOf(written syntax.Expr) Expr {
	name := ""
	switch e := written.(type) {
	case *syntax.Name:
		name = e.Name
	case *syntax.Select:
		name = e.Name
	default:
		types.Fail(written, "nameof takes a name")
	}
	return &Text{as(written, b.String), syntax.TextOf(strings.TrimPrefix(name, "@"))}
}

func (b *binder) callMethod(at types.Placed, of Expr, name string, args ...Expr) Expr {
	group, ok := b.memberOf(at, of, name, nil, invoked).(*methodGroup)
	if !ok {
		types.Fail(at, "%s is not a method", name)
	}
	return b.invoke(at, group, plain(args))
}

func (b *binder) callStatic(at types.Placed, t *types.Type, name string, args ...Expr) Expr {
	return b.invoke(at, &methodGroup{name: name, methods: t.Declares(name)}, plain(args))
}

// usable drops the methods that cannot be called with the group's receiver, or with none.
func (g *methodGroup) usable() []*types.Member {
	methods := slices.DeleteFunc(slices.Clone(g.methods), func(m *types.Member) bool {
		return m.Static && g.of != nil && !g.implicit || !m.Static && g.of == nil
	})
	if g.of == nil {
		return methods
	}
	return seenFrom(searchedType(g.of), methods)
}

func (b *binder) invoke(at types.Placed, group *methodGroup, args []actual) Expr {
	best := b.best(at, group.usable(), group.typeArgs, args)
	if best == nil && group.of != nil && !group.implicit {
		extended := append([]actual{{value: group.of, isReceiver: true}}, args...)
		for _, methods := range b.member.Scope.Extensions(group.name) {
			if best = b.best(at, methods, group.typeArgs, extended); best != nil {
				if group.of.Type().MayInherit(group.name) {
					types.Decline(at, "an extension method that an overload of %s with no model may hide", group.name)
				}
				if args = extended; best.method.Params[0].Mode == "ref" {
					b.lend(group.of)
				}
				break
			}
		}
	}
	if best == nil {
		b.noOverload(at, group.name, group.mayBeIncomplete(), args)
	}
	if best.method.HasAttribute("ContractAbbreviator") || best.method.HasAttribute("ContractArgumentValidator") {
		types.Decline(at, "a contract that is written in another method")
	}
	if b.ghost && !best.method.Ghost {
		types.Decline(at, "a call of %s from ghost code", best.method)
	}
	call := &Call{as(at, best.method.Type.Known(at)), b.targetOf(at, group, best.method), b.arguments(at, best, args)}
	if b.isOmitted(call) {
		return &Default{as(at, b.Void)}
	}
	return call
}

// seenFrom replaces members by the overrides that a static type sees, where that matters: it is
// their result types, and the names and defaults of their parameters, that count in a call.
func seenFrom(t *types.Type, members []*types.Member) []*types.Member {
	classes := slices.DeleteFunc(slices.Clone(t.Supertypes()), func(super *types.Type) bool { return super.Kind != types.Class })
	seen := slices.Clone(members)
	for i, m := range members {
		if len(classes) == 0 || !m.Virtual || m.Owner.Kind != types.Class {
			continue
		}
		nearest := slices.MinFunc(classes, func(a, b *types.Type) int { return len(b.Supertypes()) - len(a.Supertypes()) })
		override := nearest.Implementation(m)
		if override.Type == m.Type && slices.EqualFunc(m.Params, override.Params, func(p, q types.Param) bool { return p.Name == q.Name && p.Default == q.Default }) {
			continue
		}
		if last := len(m.Params) - 1; last >= 0 && m.Params[last].Variadic != override.Params[last].Variadic {
			types.Decline(override, "an override that differs from its base in params")
		}
		if seen[i] = override; len(m.TypeArgs) > 0 {
			seen[i] = override.In(override.Owner)
		}
	}
	return seen
}

func (b *binder) targetOf(at types.Placed, group *methodGroup, m *types.Member) Target {
	target := Target{Method: m, Function: group.function}
	if b.noteCall(m); group.function != nil {
		b.function.uses = append(b.function.uses, group.function)
	}
	if base, isBase := group.of.(viaBase); isBase {
		target.Of, target.ViaBase, target.Method = base.Expr, true, base.Type().Base().Implementation(m)
		if target.Method.Abstract {
			types.Fail(at, "%s is abstract", m)
		}
	} else if !m.Static {
		target.Of = b.receiver(group.of, m)
	}
	return target
}

func (b *binder) noOverload(at types.Placed, what string, incomplete bool, args []actual) {
	given := make([]string, len(args))
	for i, arg := range args {
		if l, ok := arg.value.(*lambda); ok && l.failure != nil && !incomplete {
			panic(l.failure)
		}
		given[i] = strings.TrimSpace(arg.mode + " " + describe(arg.value))
		incomplete = incomplete || arg.value.Type() != nil && arg.value.Type().HasUnknownBase()
	}
	if incomplete {
		types.Decline(at, "%s with (%s), which has no model", what, strings.Join(given, ", "))
	}
	types.Fail(at, "%s cannot be called here with (%s)", what, strings.Join(given, ", "))
}

// arguments converts the arguments of the chosen candidate, packs those for params, and adds the defaults.
func (b *binder) arguments(at types.Placed, c *candidate, args []actual) []Argument {
	params := c.method.Params
	var bound []Argument
	var packed []Expr
	packedAt := -1
	given := make([]bool, len(params))
	for i, arg := range args {
		value, param := b.convert(arg.value, c.typeFor(i)), c.positions[i]
		if params[param].Mode == "in" && value != arg.value {
			value = &Convert{as(value, value.Type()), Copy, value}
		}
		if given[param] = true; c.expanded && params[param].Variadic {
			packed, packedAt = append(packed, value), len(bound)
		} else {
			bound = append(bound, Argument{param, value})
		}
	}
	for i, param := range params {
		if c.expanded && param.Variadic && len(packed) == 0 {
			empty := b.System("Array").Declares("Empty")[0].With([]*types.Type{param.Type.Known(at).Elem})
			bound = append(bound, Argument{i, &Call{as(at, param.Type), Target{Method: empty}, nil}})
		} else if c.expanded && param.Variadic {
			bound = slices.Insert(bound, packedAt, Argument{i, &NewArray{as(at, param.Type.Known(at)), []Expr{b.integer(at, len(packed))}, packed}})
		} else if !given[i] {
			bound = append(bound, Argument{i, b.defaultArgument(at, c.method, param)})
		}
	}
	return bound
}

func (b *binder) defaultArgument(at types.Placed, m *types.Member, param types.Param) Expr {
	declineCallerInformation(at, param)
	declarer := b.binderFor(m.Origin)
	if op, ok := param.Default.(*syntax.TypeOp); ok && op.Op == "default" {
		return defaultOf(at, param.Type.Known(at))
	}
	return placed(at, declarer.convert(declarer.expr(param.Default), param.Type))
}

// groupTo makes a delegate from a method, or returns nil.
func (b *binder) groupTo(group *methodGroup, to *types.Type) Expr {
	if to.Kind != types.Delegate {
		return nil
	}
	invoke := to.Invoke()
	m := b.methodFor(group, invoke.Params)
	if m == nil || !sameOrReference(m.Type, invoke.Type) {
		return nil
	}
	target := b.targetOf(group, group, m)
	if target.Of != nil && !target.Of.Type().IsReference() {
		types.Decline(group, "a delegate to a method of a value")
	}
	return &NewDelegate{as(group, to), target}
}

// methodFor returns the method of a group that a delegate with some parameters would call, or nil.
func (b *binder) methodFor(group *methodGroup, params []types.Param) *types.Member {
	args := make([]actual, len(params))
	for i, param := range params {
		args[i] = actual{mode: param.Mode, value: b.anyOf(param.Type)}
	}
	methods := slices.DeleteFunc(group.usable(), func(m *types.Member) bool { return len(m.Params) != len(params) })
	best := b.best(group, methods, group.typeArgs, args)
	if best == nil || best.expanded ||
		!slices.EqualFunc(params, best.method.Params, func(given, taken types.Param) bool { return sameOrReference(given.Type, taken.Type) }) {
		return nil
	}
	return best.method
}

func sameOrReference(from, to *types.Type) bool {
	return from == to || from.IsReference() && from.IsSubtypeOf(to)
}

// lambda is a lambda whose delegate type is not known yet.
type lambda struct {
	typed
	written *syntax.Lambda
	site    binder
	bound   map[*types.Type]Expr
	// failure is the latest compile error in an attempt to bind the body.
	failure error
}

// params returns the lambda's parameters for those of a delegate, and reports whether they fit.
func (l *lambda) params(wanted []types.Param) ([]types.Param, bool) {
	params := slices.Clone(wanted)
	if l.written.Params == nil {
		for i := range params {
			params[i].Name = "_"
		}
		return params, true
	}
	if len(l.written.Params.List) != len(wanted) {
		return nil, false
	}
	for i, written := range l.written.Params.List {
		params[i] = types.ParamOf(written, wanted[i].Type)
		if params[i].Mode != wanted[i].Mode || written.Type != nil && l.site.resolve(written.Type) != wanted[i].Type {
			return nil, false
		}
	}
	return params, true
}

// maxAttempts bounds how often the lambdas of one member are bound, which nested overloads make exponential.
const maxAttempts = 50_000

func (b *binder) attempt(at types.Placed) {
	if b.attempts[b.member]++; b.attempts[b.member] > maxAttempts {
		types.Decline(at, "overload resolution that takes more than %d attempts", maxAttempts)
	}
}

// bind returns the lambda's code, or nil. With a nil result type, what it returns is put in results.
func (l *lambda) bind(wanted []types.Param, result *types.Type, results *[]Expr) *Function {
	l.site.attempt(l)
	params, fits := l.params(wanted)
	if !fits {
		return nil
	}
	f := &Function{Member: types.NewFunction(l.Pos, "lambda", l.site.member, params, result)}
	body := func() {
		inner := l.site.nested(f)
		inner.results = results
		inner.finish(inner.body(l.written.Body)...)
	}
	l.failure = types.Try(func() { f.Unsupported = types.Declined(body) })
	if f.Unsupported != nil {
		panic(f.Unsupported)
	}
	if l.failure != nil {
		return nil
	}
	return f
}

// result infers what the lambda returns with some parameters, or returns nil.
func (l *lambda) result(params []types.Param) *types.Type {
	var results []Expr
	if l.bind(params, nil, &results) == nil {
		return nil
	}
	return l.site.commonType(results...)
}

func (b *binder) lambdaTo(l *lambda, to *types.Type) Expr {
	if to.Kind != types.Delegate {
		return nil
	}
	made, tried := l.bound[to]
	if !tried {
		if f := l.bind(to.Invoke().Params, to.Invoke().Type.Known(l), nil); f != nil {
			l.site.function.uses = append(l.site.function.uses, f)
			made = &NewDelegate{as(l, to), Target{Method: f.Member, Function: f}}
		}
		if l.bound == nil {
			l.bound = map[*types.Type]Expr{}
		}
		l.bound[to] = made
	}
	return made
}
