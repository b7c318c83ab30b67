package bind

import (
	"slices"

	"vcgen/translate/csharp/types"
)

// candidate is a method that applies to some arguments.
type candidate struct {
	method    *types.Member
	positions []int // the parameter of each argument
	expanded  bool  // the last arguments are the elements of a params array
	defaults  bool  // some parameter has no argument
}

func (c *candidate) typeIn(params []types.Param, arg int) *types.Type {
	param := params[c.positions[arg]]
	if c.expanded && param.Variadic {
		return param.Type.Elem
	}
	return param.Type
}

func (c *candidate) typeFor(arg int) *types.Type { return c.typeIn(c.method.Params, arg) }

// best resolves an overload. It returns nil if no method applies.
func (b *binder) best(at types.Placed, methods []*types.Member, typeArgs []*types.Type, args []actual) *candidate {
	return b.bestOf(at, b.applicable(at, methods, typeArgs, args), args)
}

// applicable returns the methods that take some arguments, but for those that one in a derived type hides.
func (b *binder) applicable(at types.Placed, methods []*types.Member, typeArgs []*types.Type, args []actual) []*candidate {
	var applicable []*candidate
	for _, m := range methods {
		c := b.applies(at, m, typeArgs, args, false)
		if n := len(m.Params); c == nil && n > 0 && m.Params[n-1].Variadic && m.Params[n-1].Type.Kind == types.Array {
			c = b.applies(at, m, typeArgs, args, true)
		}
		if c != nil {
			applicable = append(applicable, c)
		}
	}
	all := slices.Clone(applicable)
	if len(all) > 1 && slices.ContainsFunc(all, func(c *candidate) bool { return hasUnknownBound(c.method) }) {
		types.Decline(at, "overloads of %s that differ by a constraint with no model", all[0].method)
	}
	return slices.DeleteFunc(applicable, func(c *candidate) bool {
		return c.method.Kind != types.Constructor && slices.ContainsFunc(all, func(other *candidate) bool {
			own, others := c.method.Slot().Owner, other.method.Slot().Owner
			return others != own && others.IsSubtypeOf(own)
		})
	})
}

func (b *binder) bestOf(at types.Placed, applicable []*candidate, args []actual) *candidate {
	declinePriority(at, applicable)
	for _, c := range applicable {
		if !slices.ContainsFunc(applicable, func(other *candidate) bool { return other != c && !b.better(c, other, args) }) {
			return c
		}
	}
	if len(applicable) > 1 {
		if applicable[0].method.InLibrary() {
			types.Decline(at, "an overload of %s that has no model", applicable[0].method)
		}
		if slices.ContainsFunc(args, func(arg actual) bool { _, isPending := arg.value.(*pending); return isPending }) {
			types.Decline(at, "overloads of %s for an argument that takes its type from them", applicable[0].method)
		}
		types.Fail(at, "the call is ambiguous between %s and %s", applicable[0].method.FullName(), applicable[1].method.FullName())
	}
	return nil
}

// place matches arguments to parameters by position and name.
func place(m *types.Member, args []actual, expanded bool) *candidate {
	c := &candidate{method: m, expanded: expanded}
	given, last := make([]bool, len(m.Params)), len(m.Params)-1
	for i, arg := range args {
		if arg.name != "" {
			i = slices.IndexFunc(m.Params, func(p types.Param) bool { return p.Name == arg.name })
		} else if expanded {
			i = min(i, last)
		}
		if i < 0 || i > last || given[i] && (!expanded || i != last) {
			return nil
		}
		if mode := m.Params[i].Mode; arg.mode != mode && (arg.mode != "" || mode != "in") && !arg.isReceiver {
			return nil
		}
		given[i], c.positions = true, append(c.positions, i)
	}
	for i, param := range m.Params {
		if !given[i] && (!expanded || i != last) {
			if c.defaults = true; param.Default == nil {
				return nil
			}
		}
	}
	return c
}

func (b *binder) applies(at types.Placed, m *types.Member, typeArgs []*types.Type, args []actual, expanded bool) *candidate {
	c := place(m, args, expanded)
	if c == nil || len(typeArgs) > 0 && len(typeArgs) != len(m.TypeArgs) {
		return nil
	}
	if len(m.TypeArgs) > 0 {
		if len(typeArgs) == 0 {
			if typeArgs = b.infer(c, args); typeArgs == nil {
				return nil
			}
		}
		if c.method = m.With(typeArgs); !meetsBounds(c.method) {
			return nil
		}
	}
	for i, arg := range args {
		t, from := c.typeFor(i), arg.value.Type()
		// Whether an argument converts to a type with no model cannot be told.
		switch t.Known(at); {
		case arg.mode == "ref" || arg.mode == "out" || c.method.Params[c.positions[i]].Mode == "ref":
			if from != nil && from != t {
				return nil
			}
		case b.implicit(arg.value, t) == nil:
			return nil
		}
	}
	return c
}

func meetsBounds(m *types.Member) bool {
	for i, param := range m.Origin.TypeArgs {
		arg := m.TypeArgs[i]
		isStruct := arg.IsValue() && arg.NullableOf() == nil || arg.Kind == types.Parameter && arg.Bound.Struct
		if param.Bound.Class && !arg.IsReference() || param.Bound.Struct && !isStruct ||
			param.Bound.Unmanaged && holdsReference(arg) || param.Bound.HasDefaultCtor && !hasDefaultConstructor(arg) {
			return false
		}
		for _, bound := range m.Substitution().Types(param.Bound.Types()) {
			if !arg.IsSubtypeOf(bound) && !arg.HasUnknownBase() && bound.IsKnown() {
				return false
			}
		}
	}
	return true
}

func hasUnknownBound(m *types.Member) bool {
	return slices.ContainsFunc(m.Origin.TypeArgs, func(param *types.Type) bool { return param.HasUnknownBase() })
}

func holdsReference(t *types.Type) bool {
	if t.Kind == types.Parameter {
		return !t.Bound.Unmanaged
	}
	return !t.IsValue() || slices.ContainsFunc(t.Fields(false), func(field *types.Member) bool { return holdsReference(field.Type) })
}

func hasDefaultConstructor(t *types.Type) bool {
	if t.Kind == types.Parameter {
		return t.Bound.HasDefaultCtor
	}
	return t.IsValue() || t.Kind == types.Class && t.Name != "string" && !t.Def.IsAbstract() &&
		slices.ContainsFunc(t.Declares(types.ConstructorName), func(m *types.Member) bool { return len(m.Params) == 0 && m.Access == types.Public })
}

// better reports whether c wins over d.
func (b *binder) better(c, d *candidate, args []actual) bool {
	wins, same := false, true
	for i, arg := range args {
		s, t := c.typeFor(i), d.typeFor(i)
		if b.betterConversion(arg.value, t, s) {
			return false
		}
		wins, same = wins || b.betterConversion(arg.value, s, t), same && s == t
	}
	if wins || !same {
		return wins
	}
	generic, otherGeneric := len(c.method.TypeArgs) > 0, len(d.method.TypeArgs) > 0
	switch {
	case generic != otherGeneric:
		return otherGeneric
	case c.expanded != d.expanded:
		return d.expanded
	case c.expanded && len(c.method.Params) != len(d.method.Params):
		return len(c.method.Params) > len(d.method.Params)
	case c.defaults != d.defaults:
		return d.defaults
	}
	for i := range args {
		s, t := c.typeIn(c.method.Origin.Params, i), d.typeIn(d.method.Origin.Params, i)
		if moreSpecific(t, s) {
			return false
		}
		wins = wins || moreSpecific(s, t) || d.method.Params[d.positions[i]].Mode == "in" && !c.method.Params[c.positions[i]].ByRef()
	}
	return wins
}

func moreSpecific(s, t *types.Type) bool {
	switch {
	case t.Kind == types.Parameter:
		return s.Kind != types.Parameter
	case s.Kind == types.Array && t.Kind == types.Array:
		return moreSpecific(s.Elem, t.Elem)
	}
	return s.Def == t.Def && len(s.Args) > 0 && !slices.EqualFunc(s.Args, t.Args, func(x, y *types.Type) bool { return !moreSpecific(x, y) })
}

func (b *binder) betterConversion(e Expr, s, t *types.Type) bool {
	switch from := e.Type(); {
	case s == t || from == t:
		return false
	case from == s:
		return true
	case from == nil && s.Kind == types.Delegate && t.Kind == types.Delegate:
		first, second := s.Invoke(), t.Invoke()
		result := b.resultOf(e, first.Params)
		if result == nil || first.Type == b.Void || second.Type == b.Void {
			return first.Type != b.Void && second.Type == b.Void
		}
		return b.betterConversion(b.anyOf(result), first.Type, second.Type)
	}
	if to, back := b.converts(s, t), b.converts(t, s); to != back {
		return to
	}
	s, t = unwrapped(s), unwrapped(t)
	return s.Kind == types.Integer && t.Kind == types.Integer && s.Sort.Lo.Sign() < 0 && t.Sort.Lo.Sign() == 0 && !b.converts(t, s)
}

// resultOf returns what a lambda or method returns with some parameters, or nil.
func (b *binder) resultOf(e Expr, params []types.Param) *types.Type {
	switch e := e.(type) {
	case *lambda:
		return e.result(params)
	case *methodGroup:
		if m := b.methodFor(e, params); m != nil && m.Type != b.Void {
			return m.Type
		}
	}
	return nil
}

// inference gathers the types that each type parameter of a method may stand for.
type inference struct {
	params []*types.Type
	// exact holds a type that the parameter must equal, lower those that must convert to it, and upper those it must convert to.
	exact        []*types.Type
	lower, upper [][]*types.Type
}

// infer returns the type arguments of a call, or nil.
func (b *binder) infer(c *candidate, args []actual) []*types.Type {
	n := len(c.method.TypeArgs)
	in := &inference{c.method.TypeArgs, make([]*types.Type, n), make([][]*types.Type, n), make([][]*types.Type, n)}
	var functions []int
	for i, arg := range args {
		t := c.typeFor(i)
		if from := arg.value.Type(); from != nil && from != b.Null {
			in.match(from, t, varianceIf(arg.mode == "", "out"))
		} else if t.Kind == types.Delegate {
			functions = append(functions, i)
			in.matchWritten(arg.value, t.Invoke().Params)
		}
	}
	for progress := true; progress; {
		progress = false
		functions = slices.DeleteFunc(functions, func(i int) bool {
			done := b.inferResult(in, args[i].value, c.typeFor(i).Invoke())
			progress = progress || done
			return done
		})
	}
	if fixed := b.fix(in); !slices.Contains(fixed, nil) {
		return fixed
	}
	return nil
}

func (in *inference) matchWritten(e Expr, params []types.Param) {
	if l, ok := e.(*lambda); ok && l.written.Params != nil && len(l.written.Params.List) == len(params) {
		for i, written := range l.written.Params.List {
			if written.Type != nil {
				in.match(l.site.resolve(written.Type), params[i].Type, "")
			}
		}
	}
}

// inferResult learns from what a lambda or method returns, once its parameter types are known.
func (b *binder) inferResult(in *inference, e Expr, invoke *types.Member) bool {
	fixed, missing := b.fix(in), b.UnknownType("a type that is not inferred yet")
	for i, t := range fixed {
		if t == nil {
			fixed[i] = missing
		}
	}
	params := slices.Clone(invoke.Params)
	for i := range params {
		if params[i].Type = (types.Substitution{Params: in.params, Args: fixed}).Type(params[i].Type); !params[i].Type.IsKnown() {
			return false
		}
	}
	if invoke.Type.IsOpen() {
		if result := b.resultOf(e, params); result != nil {
			in.match(result, invoke.Type, "out")
		}
	}
	return true
}

// match records what it takes for from to be t, or by variance "out" a subtype of it, or by "in" a supertype.
func (in *inference) match(from, t *types.Type, variance string) {
	if i := slices.Index(in.params, t); i >= 0 {
		switch variance {
		case "out":
			in.lower[i] = append(in.lower[i], from)
		case "in":
			in.upper[i] = append(in.upper[i], from)
		default:
			in.exact[i] = from
		}
		return
	}
	switch {
	case !t.IsOpen():
	case t.Kind == types.Array && from.Kind == types.Array:
		in.match(from.Elem, t.Elem, varianceIf(from.Elem.IsReference(), variance))
	case t.Def != nil:
		for _, super := range from.Supertypes() {
			if super.Def != t.Def {
				continue
			}
			for i, param := range t.Def.Params {
				in.match(super.Args[i], t.Args[i], varianceIf(super.Args[i].IsReference() && variance == "out", param.Bound.Variance))
			}
			return
		}
	}
}

// varianceIf returns a variance where it applies, and otherwise asks for an exact match.
func varianceIf(applies bool, variance string) string {
	if !applies {
		return ""
	}
	return variance
}

func (b *binder) fix(in *inference) []*types.Type {
	fixed := slices.Clone(in.exact)
	for i := range fixed {
		for _, t := range slices.Concat(in.lower[i], in.upper[i]) {
			fits := !slices.ContainsFunc(in.lower[i], func(lower *types.Type) bool { return !b.converts(lower, t) }) &&
				!slices.ContainsFunc(in.upper[i], func(upper *types.Type) bool { return !b.converts(t, upper) })
			if fits && in.exact[i] == nil && (fixed[i] == nil || b.converts(fixed[i], t)) {
				fixed[i] = t
			}
		}
	}
	return fixed
}
