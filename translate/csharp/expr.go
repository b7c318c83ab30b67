package csharp

import (
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// effect evaluates an expression whose value is not needed.
func (l *lowerer) effect(expr bind.Expr) {
	switch e := expr.(type) {
	case *bind.Assign:
		l.assignment(e, false)
	case *bind.Let:
		l.let(e)
		l.effect(e.Body)
	case *bind.Sequence:
		for _, step := range e.Exprs {
			l.effect(step)
		}
	default:
		l.expr(e)
	}
}

// expr emits the statements that evaluate an expression, and returns its value in terms of the state after them.
func (l *lowerer) expr(expr bind.Expr) value {
	switch e := expr.(type) {
	case *bind.Literal:
		return value{e.Value}
	case *bind.Text:
		object, fact := l.literal(e.Value)
		l.assume(e, fact)
		return value{object}
	case *bind.Default:
		return l.defaultOf(l.typ(e))
	case *bind.Var, *bind.FieldRef, *bind.Element, *bind.Accessor:
		return l.load(e, l.reach(e))
	case *bind.Call:
		return l.call(e)
	case *bind.New:
		return l.creation(e)
	case *bind.NewArray:
		return value{l.newArray(e)}
	case *bind.NewDelegate:
		return value{l.newDelegate(e)}
	case *bind.Unary:
		t := l.typ(e)
		return l.settle(e, t, t.Unary(e.Op, l.expr(e.Operand)[0], e.Checked))
	case *bind.Binary:
		return l.binary(e)
	case *bind.Convert:
		return l.convert(e)
	case *bind.Cond:
		return l.conditional(e)
	case *bind.Assign:
		return l.assignment(e, true)
	case *bind.Let:
		l.let(e)
		return l.expr(e.Body)
	case *bind.Sequence:
		last := len(e.Exprs) - 1
		l.effect(&bind.Sequence{Exprs: e.Exprs[:last]})
		return l.expr(e.Exprs[last])
	case *bind.TypeTest:
		return value{l.typeTest(e)}
	case *bind.Throw:
		l.throw(e)
		return l.defaultOf(l.typ(e))
	case *bind.Quantifier:
		return value{l.quantifier(e)}
	case *bind.Tabulate:
		l.tabulate(e)
		return nil
	case *bind.Old:
		return l.old(e)
	}
	panic("an expression that the binder left pending")
}

func (l *lowerer) let(e *bind.Let) {
	if e.Local.IsLocation {
		l.locals[e.Local] = l.pin(e, l.reach(e.Value))
		return
	}
	t, v := l.typ(e.Value), l.expr(e.Value)
	if t.Kind == types.Struct {
		v = l.copyOf(e, t, v)
	} else {
		v = l.keep(e, v)
	}
	l.locals[e.Local] = &variable{leaves: v, typ: t}
}

func (l *lowerer) assignment(e *bind.Assign, wanted bool) (v value) {
	loc, check := l.locate(e.Target)
	l.after(func() { l.pin(e, loc) }, func() { v = l.expr(e.Value) })
	l.after(func() { v = l.keep(e, v) }, check)
	if wanted {
		v = l.keep(e, v)
	}
	l.store(e, loc, v)
	return v
}

// settle raises the faults of an operation, and returns its result.
func (l *lowerer) settle(at types.Placed, t *types.Type, outcome types.Outcome) value {
	l.require(at, byZero, term.Not(outcome.DividesByZero), "the divisor is not zero")
	l.require(at, overflow, term.Not(outcome.Overflows), "the result fits "+t.String())
	if outcome.Unspecified == term.False {
		return value{outcome.Value}
	}
	result := l.temporaryOf(t)
	l.either(at, outcome.Unspecified,
		func() { l.emit(&kernel.Havoc{Pos: at.Place(), Vars: result}) },
		func() { l.assign(at, result, value{outcome.Value}) })
	return result
}

func (l *lowerer) binary(e *bind.Binary) value {
	operands, t := l.values(e.Left, e.Right), l.typ(e.Left)
	x, y := operands[0][0], operands[1][0]
	switch {
	case t.IsValue() && l.typ(e.Right) == l.Null:
		// A type parameter has turned out to be a value type.
		return value{term.And(term.BoolLit(t.NullableOf() != nil), isAbsent(t, operands[0]))}
	case t.IsValue():
		return l.settle(e, l.typ(e), t.Binary(e.Op, x, y, e.Checked))
	case e.Op == "+":
		return value{l.combine(e, t, x, y)}
	case e.Op == "-":
		return value{l.remove(e, t, x, y)}
	case e.Left.Type().Kind == types.Delegate && e.Right.Type().Kind == types.Delegate:
		return value{l.equalDelegates(e, x, y)}
	}
	return value{l.identical(e, []*types.Type{t, l.typ(e.Right)}, x, y)}
}

func isAbsent(t *types.Type, v value) *term.Term {
	if t.NullableOf() == nil {
		return term.False
	}
	return term.Not(v[0])
}

func (l *lowerer) conditional(e *bind.Cond) value {
	cond, t := l.expr(e.If)[0], l.typ(e)
	var yes, no value
	then, otherwise := l.buffered(func() { yes = l.expr(e.Then) }), l.buffered(func() { no = l.expr(e.Else) })
	if len(then)+len(otherwise) == 0 {
		return choose(cond, yes, no)
	}
	result := l.temporaryOf(t)
	l.either(e, cond,
		func() { l.emit(then...); l.assign(e, result, yes) },
		func() { l.emit(otherwise...); l.assign(e, result, no) })
	return result
}

func choose(cond *term.Term, yes, no value) value {
	chosen := make(value, len(yes))
	for i := range yes {
		switch {
		case no[i] == term.False:
			chosen[i] = term.And(cond, yes[i])
		case yes[i] == term.True:
			chosen[i] = term.Or(cond, no[i])
		default:
			chosen[i] = term.Ite(cond, yes[i], no[i])
		}
	}
	return chosen
}

func (l *lowerer) convert(e *bind.Convert) value {
	from, to, v := l.typ(e.Operand), l.typ(e), l.expr(e.Operand)
	switch {
	case from == to || e.Kind == bind.Copy:
		return v
	case e.Kind == bind.Numeric || e.Kind == bind.CheckedNumeric:
		return l.settle(e, to, to.Convert(from, v[0], e.Kind == bind.CheckedNumeric))
	case from.Kind == types.Delegate && to.Kind == types.Delegate:
		types.Decline(e, "a conversion between delegate types by variance")
	case e.Kind == bind.Upcast:
		if from.Kind == types.Delegate {
			learn(l.world, &l.upcast, from)
		}
		return value{l.box(e, from, v)}
	case from.IsValue() && to.IsValue():
		// Only a test that is always false leads here.
		return l.defaultOf(to)
	case from.IsValue():
		return value{l.box(e, from, v)}
	}
	if e.Kind == bind.Downcast || e.Kind == bind.ExactUnboxing {
		l.checkCast(e, from, to, v[0])
	}
	if to.IsValue() {
		return l.unbox(e, to, v[0])
	}
	l.obtained, l.tested = append(l.obtained, to), append(l.tested, to)
	return v
}

// box returns a value as a reference.
func (l *lowerer) box(at types.Placed, t *types.Type, v value) *term.Term {
	copied := term.False
	switch {
	case t.Kind == types.Parameter:
		copied = term.And(l.standsForValue(t), term.Not(isNull(v[0])))
	case t.NullableOf() != nil:
		copied, t, v = v[0], t.NullableOf(), v[1:]
	case t.IsValue():
		v = l.keep(at, v)
		object := l.allocate(at, t)
		l.initialise(at, cell{l.boxPlace(t), value{object}}, v)
		return object
	}
	if copied == term.False {
		return v[0]
	}
	result := value{l.temporary(term.Ref)}
	l.either(at, copied, func() {
		if t.Kind != types.Parameter {
			l.assign(at, result, value{l.box(at, t, v)})
			return
		}
		l.assign(at, result, value{l.newBlock(at)})
		l.set(at, kernel.T, typeOf(v[0]), result[0])
	}, func() {
		l.assign(at, result, value{ifElse(t.Kind == types.Parameter, v[0], term.Zero)})
	})
	return result[0]
}

// unboxable returns the types whose boxes unbox to t. An enum and its underlying type stand for one another.
func (l *lowerer) unboxable(t *types.Type) []*types.Type {
	l.mention(t.Underlying())
	if t.Underlying().Kind != types.Integer {
		return []*types.Type{t}
	}
	l.mention(t)
	return slices.DeleteFunc(slices.Clone(l.mentioned.items), func(other *types.Type) bool { return other.Underlying() != t.Underlying() })
}

func (l *lowerer) unbox(at types.Placed, t *types.Type, object *term.Term) value {
	if t.NullableOf() != nil {
		types.Decline(at, "unboxing to a type parameter that is nullable")
	}
	v := l.load(at, cell{l.boxPlace(t), value{object}})
	for _, other := range l.unboxable(t) {
		v = choose(term.Eq(typeOf(object), l.tag(other)), selectAll(l.boxPlace(other).maps, value{object}), v)
	}
	return v
}

func (l *lowerer) checkCast(at *bind.Convert, from, to *types.Type, object *term.Term) {
	fits := term.False
	if to.IsValue() {
		l.notNull(at, object, "the box")
		for _, other := range l.unboxable(to) {
			if other == to || at.Kind != bind.ExactUnboxing {
				fits = term.Or(fits, term.Eq(typeOf(object), l.tag(other)))
			}
		}
	} else {
		fits = term.Or(isNull(object), l.hasType(at, from, to, object))
	}
	l.assume(at, l.wellTyped(from, value{object}))
	l.require(at, badCast, fits, "the value is a "+to.String())
}

// hasType tests the dynamic type of an object, which is not null, of static type from.
func (t *translator) hasType(at types.Placed, from, tested *types.Type, object *term.Term) *term.Term {
	inLibrary := func(t *types.Type) bool { return t.Def != nil && t.Def.Library != "" }
	switch {
	case from.IsSubtypeOf(tested):
		return term.True
	case tested.IsOpen() || from.IsOpen() && (len(tested.Args) > 0 || tested.Kind == types.Array):
		types.Decline(at, "a type test that depends on a type parameter")
	case tested.Kind == types.Interface && inLibrary(tested) && (inLibrary(from) || from.Def == nil || from.HasUnknownBase()):
		types.Decline(at, "a test for %s, which types with no model may implement", tested)
	case tested.Kind == types.Array:
		if i := slices.IndexFunc(t.mentioned.items, func(other *types.Type) bool { return other != tested && passesFor(other, tested) }); i >= 0 {
			types.Decline(at, "a test for %s, which the runtime does not tell from %s", tested, t.mentioned.items[i])
		}
	}
	return t.instanceOf(object, tested)
}

// passesFor reports whether two types are, or are arrays of, integers or enums of one size. The runtime lets one such array be the other.
func passesFor(a, b *types.Type) bool {
	if a.Kind == types.Array {
		return a.Rank == b.Rank && passesFor(a.Elem, b.Elem)
	}
	size := func(t *types.Type) int { return t.Scalar().Hi.Sub(*t.Scalar().Lo).Big().BitLen() }
	isInteger := func(t *types.Type) bool {
		return t.Underlying().Kind == types.Integer && t.Def != nil && !t.Is("System.Char")
	}
	return isInteger(a) && isInteger(b) && size(a) == size(b)
}

func (l *lowerer) typeTest(e *bind.TypeTest) *term.Term {
	from, tested, v := l.typ(e.Operand), l.subst.Type(e.Tested), l.expr(e.Operand)
	if tested.NullableOf() != nil {
		tested = tested.NullableOf()
	}
	switch {
	case from.NullableOf() != nil:
		return term.And(v[0], term.BoolLit(from.NullableOf().IsSubtypeOf(tested)))
	case from == l.Null || from.IsValue() && !tested.IsOpen() || from.IsValue() && from.IsSubtypeOf(tested):
		return term.BoolLit(from != l.Null && from.IsSubtypeOf(tested))
	}
	test := l.hasType(e, from, tested, v[0])
	l.tested = append(l.tested, tested)
	l.assume(e, l.wellTyped(from, v))
	return term.And(term.Not(isNull(v[0])), test)
}

func (l *lowerer) newArray(e *bind.NewArray) *term.Term {
	t := l.typ(e)
	sizes := l.keep(e, slices.Concat(l.values(e.Sizes...)...))
	total := term.Mul(sizes...)
	for i, size := range sizes {
		l.require(e, overflow, term.Le(term.Zero, size), "the length is not negative")
		if l.typ(e.Sizes[i]) != l.Int {
			l.require(e, overflow, term.InRange(l.Int.Sort, size), "the length fits an int")
		}
	}
	// A longer array would exhaust the memory, which is not modelled.
	for _, length := range append(slices.Clone(sizes), total) {
		l.assume(e, term.Le(length, term.Number(term.Int, *lengthSort().Hi)))
	}
	array, elements := l.allocate(e, t), l.elementPlace(t)
	if l.set(e, l.lengths(), total, array); t.Rank > 1 {
		for d, size := range sizes {
			l.set(e, l.extents(t, d), size, array)
		}
	}
	if len(e.Items) == 0 {
		l.clear(e, elements, array)
	}
	for i, item := range e.Items {
		keys, rest := make([]*term.Term, t.Rank), term.IntLit(int64(i))
		for d := t.Rank - 1; d >= 0; d-- {
			keys[d], rest = term.Mod(rest, sizes[d]), term.Div(rest, sizes[d])
		}
		l.initialise(item, cell{elements, append(value{array}, keys...)}, l.expr(item))
	}
	return array
}

// clear gives the default value to all cells of a place in a new block.
func (l *lowerer) clear(at types.Placed, p *place, block *term.Term) {
	for i, zero := range l.defaultOf(p.typ) {
		if p.indices() == 0 {
			l.set(at, p.maps[i], zero, block)
		} else {
			l.fill(at, p.maps[i], block, nil, func([]*term.Term) *term.Term { return zero })
		}
	}
}

// instanceFields returns the fields of an object of a class, inherited ones included.
func instanceFields(t *types.Type) []*types.Member {
	if t == nil || t.Def == nil || t.Is("System.Object") {
		return nil
	}
	return append(instanceFields(t.Base()), t.Fields(false)...)
}

func (l *lowerer) creation(e *bind.New) value {
	t, constructor := l.typ(e), e.Constructor
	if constructor != nil {
		constructor = l.subst.Member(constructor)
	} else if e.Type().Kind == types.Parameter {
		constructor = l.defaultConstructor(e, t)
	}
	_, args := l.operands(nil, constructor, e.Args)
	if constructor == nil && t.IsValue() {
		var fields value
		for _, arg := range args {
			fields = append(fields, arg.value...)
		}
		if len(args) == 0 {
			return l.defaultOf(t)
		}
		return fields
	}
	for i := range args {
		l.pinOperand(e, &args[i])
	}
	if l.startIfStrict(e, t); t.IsValue() {
		made := &variable{leaves: l.copyOf(e, t, l.defaultOf(t)), typ: t}
		l.invoke(e, bind.Target{Method: constructor}, &operand{location: made, typ: t}, args)
		return made.leaves
	}
	object := l.allocate(e, t)
	for _, field := range instanceFields(t) {
		l.clear(e, l.fieldPlace(field), object)
	}
	if constructor != nil && !l.doesNothing(constructor) {
		l.invoke(e, bind.Target{Method: constructor}, &operand{value: value{object}, typ: t}, args)
	}
	return value{object}
}

// doesNothing reports whether a constructor is the implicit one of a class with no base, initialisers or invariant.
func (l *lowerer) doesNothing(constructor *types.Member) bool {
	t := constructor.Owner
	return constructor.Source == nil && t.Base() == l.Object && l.Initialiser(t, false) == nil && !l.hasInvariant(t)
}

// defaultConstructor returns what "new T()" runs, once T is known.
func (l *lowerer) defaultConstructor(at types.Placed, t *types.Type) *types.Member {
	if t.Kind == types.Parameter {
		types.Decline(at, "new on an open type parameter")
	}
	if l.handles(nil) && !t.IsValue() {
		types.Decline(at, "new on a type parameter where exceptions are handled, since reflection wraps them")
	}
	for _, constructor := range t.Declares(types.ConstructorName) {
		if len(constructor.Params) == 0 {
			return constructor
		}
	}
	return nil
}
