package csharp

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// A delegate is an immutable object with a code. A positive code is the number of one target, -n is an invocation
// list with n entries, each a delegate with one target or an unknown one, and 0 is a delegate that is not known.
// A call whose code the path does not determine uses the contract of the delegate's type.

// maxList is the length of the longest invocation list whose entries are called one by one.
const maxList = 8

// target is what a delegate with a positive code runs.
type target struct {
	// member is the method, or the member whose code holds function.
	member   *types.Member
	function *bind.Function
	receiver *types.Type // the static type of the receiver; nil if there is none
	exact    bool
}

func (t *translator) codes() *term.Term { return t.global("V.delegate.code", fixed, term.Int).Term }

func (t *translator) codeOf(d *term.Term) *term.Term { return term.Select(t.codes(), d) }

// receivers maps a delegate to its receiver, to itself if it holds captured variables, and otherwise to null.
func (t *translator) receivers() *term.Term {
	return t.global("V.delegate.receiver", fixed, term.Ref).Term
}

func (t *translator) entries() *term.Term {
	return t.global("V.delegate.entry", fixed, term.Ref, term.Int).Term
}

// closure returns the map of one captured leaf.
func (t *translator) closure(index int, sort *term.Sort) *term.Term {
	return t.global(mapName("delegate.captured", strconv.Itoa(index), sort.String()), fixed, sort).Term
}

func (t *translator) targetsOf(typ *types.Type) *set[target] {
	if t.targets[typ] == nil {
		t.targets[typ] = &set[target]{}
	}
	return t.targets[typ]
}

// typedTarget is a target of one delegate type.
type typedTarget struct {
	typ *types.Type
	target
}

// codeFor numbers the targets of all types together, since by variance a delegate can be called as one of another type.
func (t *translator) codeFor(typ *types.Type, own target) int64 {
	t.targetsOf(typ).add(own)
	return int64(1 + learn(t.world, &t.allTargets, typedTarget{typ, own}))
}

// delegateContract returns the procedure that stands for any delegate of a type.
func (t *translator) delegateContract(typ *types.Type) *procedure {
	return t.proc(procKey{member: typ.Invoke()})
}

func (l *lowerer) newDelegate(e *bind.NewDelegate) *term.Term {
	typ, receiver := l.typ(e), term.Zero
	own := target{member: l.key.member, function: e.Function}
	if e.Function == nil {
		own.member, own.exact = l.subst.Member(e.Method), e.ViaBase
		if !own.exact {
			own.member = own.member.Slot()
		}
	}
	if e.Of != nil {
		receiver, own.receiver = l.keep(e, l.expr(e.Of))[0], own.member.Owner
		if own.member.Virtual {
			learn(l.world, &l.virtualTargets, own.member.Name)
			l.notNull(e, receiver, "the delegate's receiver")
		} else if receiver != l.self {
			l.require(e, nullTarget, term.Not(isNull(receiver)), "the delegate's receiver is not null")
		}
	}
	d := l.allocate(e, typ)
	l.set(e, l.codes(), term.IntLit(l.codeFor(typ, own)), d)
	if e.Function != nil {
		var captured value
		for _, arg := range l.captured(e, e.Function) {
			captured, receiver = append(captured, arg.value...), d
		}
		callee := l.proc(procKey{member: own.member, function: e.Function})
		for i, param := range callee.Params[len(callee.Params)-len(captured):] {
			l.set(e, l.closure(i, param.Sort), captured[i], d)
		}
	}
	l.set(e, l.receivers(), receiver, d)
	l.checkDelegate(e, d, procKey{role: callsTarget, member: typ.Invoke(), target: own})
	if l.delegateContract(typ).pure {
		l.definePure(e, typ, d, own)
	}
	return d
}

// callDelegate calls the delegate in the first operand. An entry of a list is no list itself.
func (l *lowerer) callDelegate(at types.Placed, typ *types.Type, args []operand, mayBeList bool) value {
	pure := l.delegateContract(typ).pure
	for i := range args {
		if pure {
			l.pinOperand(at, &args[i])
		}
	}
	if pure && l.inLogic {
		var keys value
		for _, arg := range args {
			keys = append(keys, arg.value...)
		}
		return selectAll(l.pureMaps(typ), keys)
	}
	l.assume(at, l.wellTyped(typ, args[0].value))
	call := l.delegateCall(typ, args[0].value[0], mayBeList)
	results := l.emitCall(at, call, args)
	if pure {
		l.assume(at, equalValues(results, selectAll(l.pureMaps(typ), call.Args)))
	}
	return results
}

// delegateCall returns a call with every target that a delegate of some type can have.
func (l *lowerer) delegateCall(typ *types.Type, d *term.Term, mayBeList bool) *site {
	if len(l.targetsOf(typ).items) > maxListedTargets && mayBeList && l.key.role != chooses {
		return direct(l.proc(procKey{role: chooses, member: typ.Invoke(), throws: l.handles(nil)}))
	}
	call := direct(l.delegateContract(typ))
	call.Kind, call.Selector, call.Covered = kernel.Delegate, l.codeOf(d), true
	add := func(key procKey, codes ...int64) {
		key.member, key.throws = typ.Invoke(), l.handles(nil)
		callee := l.proc(key)
		call.callees, call.Targets = append(call.callees, callee), append(call.Targets, kernel.Target{When: codes, Callee: callee.ID})
	}
	isCombined := false
	for _, number := range l.subtypes(typ) {
		exact := l.dynamicOf(number).typ
		for _, known := range l.targetsOf(exact).items {
			add(procKey{role: callsTarget, target: known}, l.codeFor(exact, known))
		}
		isCombined = isCombined || l.combined.has(exact)
	}
	if mayBeList && isCombined {
		var codes []int64
		for n := int64(maxList); n >= 2; n-- {
			codes = append(codes, -n)
		}
		add(procKey{role: callsList}, codes...)
	}
	return call
}

// callTarget is the body of the procedure that calls one target.
func (l *lowerer) callTarget() {
	own, d, args := l.key.target, l.Params[0], l.ownOperands(1)
	if own.function != nil {
		callee := l.proc(procKey{member: own.member, function: own.function, throws: l.key.throws})
		var captured value
		for i, param := range callee.Params[len(l.Params)-1:] {
			captured = append(captured, term.Select(l.closure(i, param.Sort), d))
		}
		l.assign(l, l.Results, l.emitCall(own.function.Member, direct(callee), append(args, operand{value: captured})))
		return
	}
	var receiver *operand
	if own.receiver != nil {
		receiver = &operand{typ: own.receiver, value: value{term.Select(l.receivers(), d)}}
	}
	l.assign(l, l.Results, l.dispatch(own.member, own.member, receiver, args, own.exact))
}

// callList is the body of the procedure that calls each entry of a list in turn.
func (l *lowerer) callList() {
	typ, d := l.key.member.Owner, l.Params[0]
	for i := range int64(maxList) {
		l.when(l, term.Lt(term.IntLit(i), term.Neg(l.codeOf(d))), func() {
			entry := operand{typ: typ, value: value{term.Select(l.entries(), d, term.IntLit(i))}}
			l.assign(l, l.Results, l.callDelegate(l, typ, append([]operand{entry}, l.ownOperands(1)...), false))
		})
	}
}

func (t *translator) isList(d *term.Term) *term.Term { return term.Lt(t.codeOf(d), term.Zero) }

func (t *translator) listLength(d *term.Term) *term.Term {
	return term.Ite(t.isList(d), term.Neg(t.codeOf(d)), term.One)
}

func (t *translator) entry(d, index *term.Term) *term.Term {
	return term.Ite(t.isList(d), term.Select(t.entries(), d, index), d)
}

// newList makes an invocation list, which must meet the contract of its type.
func (l *lowerer) newList(at types.Placed, typ *types.Type, length *term.Term, entry func(index *term.Term) *term.Term) *term.Term {
	learn(l.world, &l.combined, typ)
	length = l.keep(at, value{length})[0]
	d := l.allocate(at, typ)
	l.set(at, l.codes(), term.Neg(length), d)
	l.fill(at, l.entries(), d, nil, func(keys []*term.Term) *term.Term { return entry(keys[0]) })
	if l.contractSource(typ.Invoke()) != nil {
		l.either(at, term.Le(length, term.IntLit(maxList)),
			func() { l.checkDelegate(at, d, procKey{role: callsList, member: typ.Invoke()}) },
			func() { l.checkAnyList(at, typ) })
	}
	return d
}

// checkAnyList obliges every list of a type to meet its contract, which they do if any two delegates together do.
func (l *lowerer) checkAnyList(at types.Placed, typ *types.Type) {
	l.sideBranch(at, func() {
		entry, pair := l.unknownDelegate(at, typ), l.allocate(at, typ)
		l.set(at, l.codes(), term.IntLit(-2), pair)
		l.fill(at, l.entries(), pair, nil, func([]*term.Term) *term.Term { return entry })
		l.checkDelegate(at, pair, procKey{role: callsList, member: typ.Invoke()})
	})
}

func (l *lowerer) unknownDelegate(at types.Placed, typ *types.Type) *term.Term {
	d := l.allocate(at, typ)
	l.set(at, l.codes(), term.Zero, d)
	return d
}

func (l *lowerer) combine(at types.Placed, typ *types.Type, a, b *term.Term) *term.Term {
	operands, result := l.keep(at, value{a, b}), value{l.temporary(term.Ref)}
	a, b = operands[0], operands[1]
	l.either(at, term.Or(isNull(a), isNull(b)), func() { l.assign(at, result, value{term.Ite(isNull(a), b, a)}) }, func() {
		first := l.listLength(a)
		l.assign(at, result, value{l.newList(at, typ, term.Add(first, l.listLength(b)), func(i *term.Term) *term.Term {
			return term.Ite(term.Lt(i, first), l.entry(a, i), l.entry(b, term.Sub(i, first)))
		})})
	})
	return result[0]
}

// sameTarget compares two entries. The answer is certain only for known targets, and not for two closures of one lambda.
func (t *translator) sameTarget(a, b *term.Term) (same, certain *term.Term) {
	receiver, sameCode := term.Select(t.receivers(), a), term.Eq(t.codeOf(a), t.codeOf(b))
	known := term.And(term.Lt(term.Zero, t.codeOf(a)), term.Lt(term.Zero, t.codeOf(b)))
	same = term.Or(term.Eq(a, b), term.And(sameCode, term.Eq(receiver, term.Select(t.receivers(), b))))
	oneMethod := term.And(term.Not(sameCode), term.Eq(receiver, term.Select(t.receivers(), b)), t.mayRunOneMethod(a, b))
	return same, term.Or(term.Eq(a, b), term.And(known, term.Not(oneMethod), term.Not(term.And(sameCode, term.Eq(receiver, a)))))
}

// mayRunOneMethod says that two delegates name methods that dispatch can make the same, such as an interface's and a class's.
func (t *translator) mayRunOneMethod(a, b *term.Term) *term.Term {
	var names set[string]
	codes := map[string][]int64{}
	for i, known := range t.allTargets.items {
		if known.receiver != nil && t.virtualTargets.has(known.member.Name) {
			names.add(known.member.Name)
			codes[known.member.Name] = append(codes[known.member.Name], int64(i+1))
		}
	}
	may := term.False
	for _, name := range names.items {
		if group := codes[name]; len(group) > 1 {
			may = term.Or(may, term.And(kernel.Among(t.codeOf(a), group), kernel.Among(t.codeOf(b), group)))
		}
	}
	return may
}

func (l *lowerer) equalDelegates(at types.Placed, a, b *term.Term) *term.Term {
	same, certain := l.sameTarget(a, b)
	result := value{l.temporary(term.Bool)}
	eitherNull := term.Or(isNull(a), isNull(b))
	l.either(at, term.Or(eitherNull, certain),
		func() { l.assign(at, result, value{term.Ite(eitherNull, term.Eq(a, b), same)}) },
		func() { l.emit(&kernel.Havoc{Pos: at.Place(), Vars: result}) })
	return result[0]
}

// identical compares two references of some static types. A compiler may reuse a delegate rather than
// make a new one, so whether two with one target are the same object is left open.
func (l *lowerer) identical(at types.Placed, static []*types.Type, a, b *term.Term) *term.Term {
	reusable := term.False
	l.comparesObjects = l.comparesObjects || slices.Contains(static, l.Object) && a != term.Zero && b != term.Zero
	for _, typ := range slices.Concat(static, l.upcast.items) {
		if typ.Kind == types.Delegate && !slices.ContainsFunc(static, func(t *types.Type) bool { return !mayStandFor(typ, t) }) {
			reusable = term.Or(reusable, term.And(term.Eq(typeOf(a), l.tag(typ)), term.Eq(typeOf(b), l.tag(typ))))
		}
	}
	if reusable == term.False || a == term.Zero || b == term.Zero {
		return term.Eq(a, b)
	}
	same, certain := l.sameTarget(a, b)
	isNew := term.Or(term.Lt(a, term.Zero), term.Lt(b, term.Zero))
	result := value{l.temporary(term.Bool)}
	l.either(at, term.And(term.Not(isNull(a)), term.Not(isNull(b)), term.Ne(a, b), reusable, isNew, term.Or(same, term.Not(certain))),
		func() { l.emit(&kernel.Havoc{Pos: at.Place(), Vars: result}) },
		func() { l.assign(at, result, value{term.Eq(a, b)}) })
	return result[0]
}

// remove takes the last entry that equals b out of a.
func (l *lowerer) remove(at types.Placed, typ *types.Type, a, b *term.Term) *term.Term {
	operands, result := l.keep(at, value{a, b}), value{l.temporary(term.Ref)}
	a, b = operands[0], operands[1]
	length, found := l.listLength(a), term.IntLit(-1)
	decided := term.And(term.Le(length, term.IntLit(maxList)), term.Lt(term.Zero, l.codeOf(b)))
	for i := range int64(maxList) {
		index := term.IntLit(i)
		same, certain := l.sameTarget(l.entry(a, index), b)
		found = term.Ite(term.And(term.Lt(index, length), same), index, found)
		decided = term.And(decided, term.Implies(term.Lt(index, length), certain))
	}
	found = l.keep(at, value{found})[0]
	remaining := func(i *term.Term) *term.Term {
		return l.entry(a, term.Ite(term.Lt(i, found), i, term.Add(i, term.One)))
	}
	give := func(d func() *term.Term) func() { return func() { l.assign(at, result, value{d()}) } }
	cases := []struct {
		when *term.Term
		then func() *term.Term
	}{
		{term.Or(isNull(a), isNull(b)), func() *term.Term { return a }},
		{term.Or(term.Eq(a, b), term.And(decided, term.Eq(found, term.Zero), term.Eq(length, term.One))), func() *term.Term { return term.Zero }},
		{term.Not(decided), func() *term.Term { return l.unknownSublist(at, typ) }},
		{term.Lt(found, term.Zero), func() *term.Term { return a }},
		{term.Eq(length, term.IntLit(2)), func() *term.Term { return remaining(term.Zero) }},
	}
	chain := give(func() *term.Term { return l.newList(at, typ, term.Sub(length, term.One), remaining) })
	for _, c := range slices.Backward(cases) {
		rest := chain
		chain = func() { l.either(at, c.when, give(c.then), rest) }
	}
	chain()
	return result[0]
}

// unknownSublist returns null or an unknown delegate.
func (l *lowerer) unknownSublist(at types.Placed, typ *types.Type) *term.Term {
	d := l.unknownDelegate(at, typ)
	if l.contractSource(typ.Invoke()) != nil {
		l.checkAnyList(at, typ)
	}
	result := l.arbitrary(at, term.Ref, false)
	l.assume(at, term.Or(isNull(result), term.Eq(result, d)))
	return result
}
