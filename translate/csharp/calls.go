package csharp

import (
	"cmp"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// operand is an evaluated receiver or argument: a value, or a location to pass by reference.
type operand struct {
	param    int
	typ      *types.Type
	value    value
	location location
}

func (l *lowerer) pinOperand(at types.Placed, o *operand) {
	if o != nil && o.location != nil {
		l.pin(at, o.location)
	} else if o != nil {
		o.value = l.keep(at, o.value)
	}
}

// operands evaluates a receiver, which may be nil, and then the arguments for a method, which may be nil too.
func (l *lowerer) operands(of bind.Expr, m *types.Member, args []bind.Argument) (*operand, []operand) {
	var receiver *operand
	if of != nil {
		receiver = &operand{typ: l.typ(of)}
		if bind.ThisIsLocation(receiver.typ) {
			receiver.location = l.addressable(of, false)
		} else if receiver.typ.IsValue() && len(args) > 0 && isStored(of) {
			// The method gets the address of a number too, and so sees what the arguments assign.
			receiver.location = l.reach(of)
			defer func() { receiver.value, receiver.location = l.load(of, receiver.location), nil }()
		} else {
			receiver.value = l.expr(of)
		}
	}
	evaluated := make([]operand, len(args))
	for i, arg := range args {
		l.after(func() {
			l.pinOperand(arg.Value, receiver)
			for j := range i {
				l.pinOperand(arg.Value, &evaluated[j])
			}
		}, func() {
			evaluated[i] = operand{param: arg.Param, typ: l.typ(arg.Value)}
			if m != nil && m.Params[arg.Param].ByRef() {
				evaluated[i].location = l.addressable(arg.Value, m.Params[arg.Param].Mode != "in")
			} else {
				evaluated[i].value = l.expr(arg.Value)
			}
		})
	}
	return receiver, evaluated
}

// isStored reports whether an expression is a variable, a field or an element.
func isStored(e bind.Expr) bool {
	switch e := e.(type) {
	case *bind.Var, *bind.Element:
		return true
	case *bind.FieldRef:
		return e.Field.Of == nil && (e.Of == nil || e.Of.Type().Kind != types.Struct || isStored(e.Of))
	}
	return false
}

// addressable reaches a location that will be passed by reference, perhaps to a ref or out parameter.
func (l *lowerer) addressable(e bind.Expr, writable bool) location {
	loc := l.reach(e)
	switch loc := loc.(type) {
	case property:
		return &variable{leaves: l.copyOf(e, l.typ(e), l.load(e, loc)), typ: l.typ(e)}
	case cell:
		if writable && loc.kind == inArray && !loc.holder.IsSealed() {
			l.require(e, badElement, term.Eq(typeOf(loc.keys[0]), l.tag(loc.holder)), "the array has exactly the type "+loc.holder.String())
		}
	}
	return loc
}

func (l *lowerer) call(e *bind.Call) value {
	receiver, args := l.operands(e.Of, e.Method, e.Args)
	return l.invoke(e, e.Target, receiver, args)
}

// invoke calls a method with evaluated operands. The target is in terms of the type parameters of the code at hand.
func (l *lowerer) invoke(at types.Placed, target bind.Target, receiver *operand, args []operand) value {
	args = slices.SortedFunc(slices.Values(args), func(a, b operand) int { return a.param - b.param })
	if target.Function != nil {
		callee := l.proc(procKey{member: l.key.member, function: target.Function, throws: l.handles(nil)})
		return l.emitCall(at, direct(callee), append(args, l.captured(at, target.Function)...))
	}
	m := target.Method
	if m.Kind != types.Constructor || target.Of != nil {
		m = l.subst.Member(m)
	}
	if m.Owner == l.holder && len(m.Inherits()) > 0 {
		m = m.Inherits()[0]
	}
	if receiver != nil && !receiver.typ.IsValue() && m.Kind != types.Constructor && (receiver.typ.Bound == nil || !receiver.typ.Bound.Struct) {
		l.notNull(at, receiver.value[0], "the receiver of "+cmp.Or(m.Of, m).Name)
	}
	call := func() value { return l.dispatch(at, m, receiver, args, target.ViaBase) }
	if l.isGhost() && !l.inLogic && mayRunProgram(m) {
		return l.observe(at, m, call)
	}
	return call()
}

// dispatch calls a method, all of whose type arguments are substituted, on a receiver that is not null.
func (l *lowerer) dispatch(at types.Placed, m *types.Member, receiver *operand, args []operand, exact bool) value {
	role := runsCode
	if receiver != nil && receiver.typ.IsValue() {
		if !exact {
			m = receiver.typ.Implementation(m)
		}
		if l.callsBack(receiver.typ, m) {
			role = isUnknown
		}
		if m.Owner != receiver.typ {
			receiver = &operand{typ: m.Owner, value: value{l.box(at, receiver.typ, l.valueOf(at, *receiver))}}
		}
		exact = true
	}
	if receiver != nil {
		args = append([]operand{*receiver}, args...)
	}
	switch {
	case m.InLibrary() && m.HasAttribute("Intrinsic"):
		return l.intrinsic(at, m, args)
	case m.Owner.Kind == types.Delegate:
		return l.callDelegate(at, m.Owner, args, true)
	case m.Static || m.Kind == types.Constructor || m.Owner.IsValue():
		if m.Name != bind.InstanceInitialiserName && m.Name != bind.StaticInitialiserName && m.Name != types.StaticConstructorName && !l.namesOwnFlag(m) {
			l.after(func() {
				for i := range args {
					l.pinOperand(at, &args[i])
				}
			}, func() { l.startIfStrict(at, m.Owner) })
		}
	}
	var call *site
	if m.Virtual && !exact {
		call = l.virtualCall(at, m, args[0])
	} else {
		call = direct(l.proc(procKey{role: role, member: m, throws: l.handles(nil)}))
	}
	call.watches = l.watchesOf(at, m, args)
	return l.emitCall(at, call, args)
}

func (l *lowerer) valueOf(at types.Placed, o operand) value {
	if o.location != nil {
		return l.load(at, o.location)
	}
	return o.value
}

// site is a call whose arguments are yet to be added, with the procedures that it may run.
type site struct {
	kernel.Call
	callees []*procedure
	watches []watch
}

func direct(callee *procedure) *site {
	return &site{Call: kernel.Call{Callee: callee.ID}, callees: []*procedure{callee}}
}

// maxListedTargets is the most targets that a call lists by itself. Beyond it, sites times targets would be too much.
const maxListedTargets = 64

// choose is the body of a procedure that makes one call for many sites.
func (l *lowerer) choose() {
	args := l.ownOperands(0)
	if m := l.key.member; m.Owner.Kind == types.Delegate {
		l.assign(l, l.Results, l.emitCall(l, l.delegateCall(m.Owner, l.Params[0], true), args))
	} else {
		args[0].typ = l.key.class
		l.assign(l, l.Results, l.emitCall(l, l.virtualCall(l, m, args[0]), args))
	}
}

// virtualCall lists the override for each dynamic type that the receiver can have.
func (l *lowerer) virtualCall(at types.Placed, m *types.Member, receiver operand) *site {
	l.assume(at, l.wellTyped(receiver.typ, receiver.value))
	if len(l.subtypes(receiver.typ)) > maxListedTargets && l.key.role != chooses {
		return direct(l.proc(procKey{role: chooses, member: m, class: receiver.typ, throws: l.handles(nil)}))
	}
	var callees set[*procedure]
	call := kernel.Call{Kind: kernel.Virtual, Selector: typeOf(receiver.value[0])}
	for _, number := range l.subtypes(receiver.typ) {
		d := l.dynamicOf(number)
		if receiver.typ.Kind == types.Parameter && d.typ.Kind == types.Struct && m.Owner != l.Object {
			types.Decline(at, "a call through a type parameter that may stand for the struct %s", d.typ)
		}
		if implementsTwice(d.typ, m.Owner) {
			types.Decline(at, "a call through %s, which %s implements in several ways by variance", m.Owner, d.typ)
		}
		callee := l.proc(l.override(d, m))
		if callees.add(callee) {
			call.Targets = append(call.Targets, kernel.Target{Callee: callee.ID})
		}
		target := &call.Targets[callees.index[callee]]
		target.When = append(target.When, number)
	}
	if len(callees.items) == 0 {
		// The pass that learns of a type has no number for it yet.
		callees.add(l.proc(procKey{role: standsIn, member: m}))
	}
	if len(callees.items) == 1 {
		return direct(callees.items[0])
	}
	return &site{Call: call, callees: callees.items}
}

// implementsTwice reports whether several interfaces of a class or struct of the program convert to one.
func implementsTwice(t, wanted *types.Type) bool {
	if t.Def == nil || t.Def.Library != "" || !wanted.IsVariant() {
		return false
	}
	return len(slices.DeleteFunc(slices.Clone(t.Supertypes()), func(super *types.Type) bool { return super.Def != wanted.Def || !super.IsSubtypeOf(wanted) })) > 1
}

// override returns the procedure that a virtual call of m runs on an object of a dynamic type.
func (l *lowerer) override(d dynamic, m *types.Member) procKey {
	key := procKey{member: d.typ.Implementation(m), throws: l.handles(nil)}
	switch {
	case d.typ.Kind == types.Unknown:
		key.role, key.member = isUnknown, m
	case d.typ.HasUnknownBase() && (key.member.InLibrary() || key.member.Abstract), l.callsBack(d.typ, key.member):
		key.role = isUnknown
	case !d.foreign:
		if key.member.Owner.IsValue() {
			key.role = unboxes
		}
	case key.member.Owner == l.Object:
		// ValueType's overrides promise just what any other type's may be taken to.
		key.member = l.System("ValueType").Implementation(m)
	case l.hasOwnContracts(l.specialisations(d.typ)):
		key.role = isUnknown
	case key.member.Virtual && d.typ.IsOpen() && !key.member.InLibrary():
		key.role = standsIn
	}
	return key
}

// callsBack reports whether a method of the library, on a value of type t, may run overrides of the program that its contract
// does not allow for. A struct is compared and hashed by its fields, a tuple is spelt by them, and an exception by its message.
func (l *lowerer) callsBack(t *types.Type, m *types.Member) bool {
	switch {
	case !m.InLibrary() || m.Body != nil || !m.Virtual || m.Slot().Owner != l.Object:
		return false
	case m.Name == "ToString" && t.IsException():
		return !t.Implementation(l.System("Exception").Declares("Message")[0].Getter).InLibrary()
	case t.Kind != types.Struct || m.Name == "ToString" && !t.IsTuple():
		return false
	}
	overrides := func(t *types.Type) bool {
		return !t.Implementation(m).InLibrary() || m.Name == "Equals" && isEquatable(t)
	}
	var runs func(part *types.Type) bool
	runs = func(part *types.Type) bool {
		if !part.IsValue() {
			return !part.IsKnown() || slices.ContainsFunc(l.subtypes(part), func(number int64) bool { return overrides(l.dynamicOf(number).typ) })
		}
		return overrides(part) || slices.ContainsFunc(part.Fields(false), func(field *types.Member) bool { return runs(field.Type) })
	}
	return slices.ContainsFunc(t.Fields(false), func(field *types.Member) bool { return runs(field.Type) })
}

// isEquatable reports whether the program gives a type an equality that the library's default comparer prefers to Equals(object).
func isEquatable(t *types.Type) bool {
	return t.Def != nil && t.Def.Library == "" && slices.ContainsFunc(t.Supertypes(), func(super *types.Type) bool { return super.Is("System.IEquatable`1") })
}

func (l *lowerer) hasOwnContracts(ts []*types.Type) bool {
	return slices.ContainsFunc(ts, func(t *types.Type) bool {
		return slices.ContainsFunc(t.Def.Members(), func(m *types.Member) bool { return m.Kind == types.Method && l.hasOwnContract(m) })
	})
}

// emitCall completes and emits a call.
func (l *lowerer) emitCall(at types.Placed, call *site, args []operand) value {
	callees, first := call.callees, call.callees[0]
	for _, callee := range callees {
		if callee.failure != nil && !callee.Inline {
			panic(callee.failure)
		}
	}
	loans := &lending{cells: map[*variable]cell{}}
	for _, arg := range args {
		if c, inHeap := arg.location.(cell); inHeap {
			call.watches = append(call.watches, l.watchesOn(c)...)
		}
		if arg.location != nil {
			arg.value = l.address(at, arg.location, l.sharedAliases(callees...), loans)
		}
		call.Args = append(call.Args, arg.value...)
	}
	call.Pos, call.Text, call.Results = at.Place(), first.Name, l.temporaryOf(first.lowerer.resultType)
	l.preserving(at, call.watches, func() { l.emit(&call.Call) })
	l.mutations++
	l.callees = append(l.callees, callees...)
	l.giveBack(at, loans)
	if slices.ContainsFunc(callees, l.mayThrow) {
		l.propagate(at, first.Name)
	}
	if slices.ContainsFunc(callees, func(callee *procedure) bool { return !callee.Inline || l.recursive.has(callee.key) }) {
		l.assume(at, l.wellTyped(first.lowerer.resultType, call.Results))
	}
	return call.Results
}

// ownOperands passes on the parameters of the procedure at hand, from some index.
func (l *lowerer) ownOperands(from int) []operand {
	var args []operand
	for _, param := range l.parameters[from:] {
		arg := operand{typ: param.typ, location: param.location}
		if v, ok := param.location.(*variable); ok {
			arg = operand{typ: param.typ, value: v.leaves}
		}
		args = append(args, arg)
	}
	return args
}

// callOnBox is the body of a procedure that unboxes.
func (l *lowerer) callOnBox() {
	m := l.key.member
	contents := cell{l.boxPlace(m.Owner), value{l.Params[0]}}
	receiver := &operand{typ: m.Owner, location: contents}
	if !bind.ThisIsLocation(m.Owner) {
		receiver = &operand{typ: m.Owner, value: l.load(l, contents)}
	}
	l.assign(l, l.Results, l.dispatch(l, m, receiver, l.ownOperands(1), true))
}

// captured returns what a lambda or local function gets of the variables around it: a value, or the block of a shared one.
func (l *lowerer) captured(at types.Placed, f *bind.Function) []operand {
	var args []operand
	for _, local := range f.Captures() {
		loc := l.variable(at, local)
		if shared, ok := loc.(cell); ok {
			args = append(args, operand{value: shared.keys})
		} else if local.IsShared() {
			types.Decline(at, "a use of %s before its scope", local.Name)
		} else {
			args = append(args, operand{value: l.load(at, loc)})
		}
	}
	return args
}
