package csharp

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// role says what a procedure does for its member.
type role uint8

const (
	runsCode    role = iota
	unboxes          // calls a method of a value type on its box
	standsIn         // is an override that the program does not show, with the member's contract
	isUnknown        // the same, with no contract
	callsTarget      // calls one target of the delegate type whose Invoke the member is
	callsList        // calls each entry of an invocation list
	startsClass      // is the SFI of the class
	chooses          // holds a virtual or delegate call with many targets, for all its sites to share
	evaluates        // stands for an annotation that calls the member
)

// procKey identifies a procedure.
type procKey struct {
	role     role
	member   *types.Member  // with its type arguments
	function *bind.Function // a lambda or local function inside member, or nil
	target   target
	// class is that of an SFI, or the static type of the receiver for which a target is chosen.
	class *types.Type
	// throws selects the version of an inlined method in which every fault is an exception.
	throws bool
}

// procedure is a kernel procedure that is being made.
type procedure struct {
	*kernel.Proc
	key     procKey
	lowerer *lowerer
	// begun says that the lowering of its body has started, and complete that it has ended.
	begun, complete bool
	// signals are the exceptions that its contract admits.
	signals []*types.Type
	pure    bool
	// failure is why the contract has no translation, if it has none.
	failure *acsl.Unsupported
	callees []*procedure
	statics []*types.Member // the static fields that it reads
	typeUses
	effects      *footprint
	patternReads []patternRead
	frames       []*kernel.Frame // those written for it and its loops
}

// mayThrow reports whether a call can return with an exception pending.
func (t *translator) mayThrow(p *procedure) bool {
	return p.key.throws || p.Contract == nil || slices.Contains(p.Contract.Sets, kernel.E) || p.Inline && t.recursive.has(p.key)
}

// proc returns a procedure with its signature and contract. Its body is lowered later.
func (t *translator) proc(key procKey) *procedure {
	if key.role == runsCode && key.function == nil && t.isModular(key.member) || key.role == standsIn || key.role == isUnknown {
		key.throws = false
	}
	if p := t.procs[key]; p != nil {
		return p
	}
	p := &procedure{Proc: &kernel.Proc{HasBody: true, Inline: true, Contract: &kernel.Contract{}}, key: key}
	t.procs[key], t.queue = p, append(t.queue, p)
	l := t.newLowerer(p)
	l.identify()
	outer := t.facts
	if key.role != startsClass {
		l.signature()
		p.failure = types.Declined(l.contract)
	}
	t.facts = outer
	return p
}

func (t *translator) newLowerer(p *procedure) *lowerer {
	p.lowerer = &lowerer{
		translator: t, procedure: p, locals: map[*bind.Local]location{}, temporaries: map[*term.Term]bool{},
		names: map[string]int{kernel.T.Name: 1, kernel.E.Name: 1, kernel.V0.Name: 1, "V": 1, kernel.Pre: 1},
	}
	return p.lowerer
}

// isModular reports whether calls of a method use a contract, written or unknown, rather than its body.
func (t *translator) isModular(m *types.Member) bool {
	f := t.Function(m)
	return f.Body == nil && f.Unsupported == nil || t.contractSource(m) != nil
}

func (l *lowerer) identify() {
	key := l.key
	if key.role == startsClass {
		l.Pos, l.Name, l.ID = key.class.Def.Pos, key.class.String()+".Init", key.class.FullName()+".Init"
	} else {
		l.Pos, l.Name, l.ID, l.subst = key.member.Pos, key.member.String(), key.member.FullName(), key.member.Substitution()
		l.function = l.Function(key.member)
	}
	if key.function != nil {
		l.function, l.Pos = key.function, key.function.Member.Pos
		l.Name, l.ID = l.Name+"."+key.function.Member.Name, l.ID+"."+key.function.Member.Name
	}
	l.ID += map[role]string{unboxes: " on a box", standsIn: " elsewhere", isUnknown: " unknown", callsTarget: " target", callsList: " list", chooses: " choice"}[key.role]
	if key.throws && !l.opts.runnable {
		l.ID += " throwing"
	}
	for id := l.ID; l.byID[l.ID] != nil; l.namesakes[id]++ {
		l.ID = id + " " + strconv.Itoa(2+l.namesakes[id])
	}
	l.byID[l.ID] = l.procedure
	if key.role == runsCode && key.function == nil && key.throws == (l.opts.runnable && !l.isModular(key.member)) && l.getsVerdict(key.member) {
		l.Verify = l.isSelected(l.Proc, key.member)
		l.Presenter = &presenter{l}
	}
}

// parameter is a source parameter with its kernel variables.
type parameter struct {
	local *bind.Local
	typ   *types.Type
	location
}

// isWritable reports whether the parameter is declared ref or out.
func (p parameter) isWritable() bool { return p.local.Name != "this" && !p.local.IsReadOnly() }

// signature declares the receiver, the parameters, the captured variables and the results.
func (l *lowerer) signature() {
	f := l.function
	if f.This != nil {
		this := *f.This
		if this.IsLocation = this.IsLocation && l.key.role == runsCode; l.key.role != runsCode && l.key.member.Owner.IsValue() {
			this.Type = l.Object
		}
		l.locals[f.This] = l.declareParameter(&this)
		if l.parameters[0].local = f.This; !l.parameters[0].typ.IsValue() {
			l.self = l.Params[0]
		}
	}
	for _, param := range f.Params {
		l.locals[param] = l.declareParameter(param)
	}
	if l.key.function != nil {
		for _, captured := range f.Captures() {
			if typ := l.subst.Type(captured.Type); captured.IsShared() {
				block := l.newVariable(captured.Name, term.Ref)
				l.Params, l.locals[captured] = append(l.Params, block), cell{l.cellPlace(captured, typ), []*term.Term{block}}
			} else {
				l.locals[captured] = l.declareParameter(captured)
			}
		}
	}
	l.resultType = l.subst.Type(f.Member.Type)
	l.Results = l.newVariables("result", l.resultType)
}

func (l *lowerer) declareParameter(local *bind.Local) location {
	loc, vars := l.newLocation(local)
	l.Params, l.parameters = append(l.Params, vars...), append(l.parameters, parameter{local, l.subst.Type(local.Type), loc})
	return loc
}

// newLocation returns a location for a local, and the variables that hold it or designate it.
func (l *lowerer) newLocation(local *bind.Local) (location, []*term.Term) {
	typ := l.subst.Type(local.Type)
	if !local.IsLocation {
		v := &variable{leaves: l.newVariables(local.Name, typ), typ: typ, local: local}
		return v, v.leaves
	}
	r := reference{typ, l.newVariable(local.Name+".place", term.Int), 0, value{l.newVariable(local.Name+".block", term.Ref)}, l.sharedAliases(l.procedure)}
	for range l.maxRank {
		r.keys = append(r.keys, l.newVariable(local.Name+".index", term.Int))
	}
	return r, append([]*term.Term{r.number}, r.keys...)
}

// define lowers the body of a procedure, unless that is done or under way.
func (t *translator) define(p *procedure) {
	if p.begun || !p.HasBody {
		return
	}
	p.begun = true
	l, failure, outer := p.lowerer, p.failure, t.facts
	if failure == nil {
		failure = types.Declined(l.body)
	}
	if p.Body, p.complete, t.facts = l.out, true, outer; failure != nil {
		p.Body = []kernel.Stmt{&kernel.Unsupported{Pos: failure.Pos, What: failure.What}}
	}
}

func (l *lowerer) body() {
	for i, zero := range l.defaultResults() {
		l.emit(&kernel.Assign{Pos: l.Pos, Var: l.Results[i], Value: zero})
	}
	switch l.key.role {
	case unboxes:
		l.callOnBox()
	case callsTarget:
		l.callTarget()
	case callsList:
		l.callList()
	case chooses:
		l.choose()
	case startsClass:
		l.startClass()
	default:
		l.code()
	}
}

// defaultResults gives results a value where an exception can leave them unassigned.
func (l *lowerer) defaultResults() value {
	if l.resultType == nil || !l.mayThrow(l.procedure) {
		return nil
	}
	return l.defaultOf(l.resultType)
}

func (l *lowerer) code() {
	f, m := l.function, l.key.member
	if f.Unsupported != nil {
		panic(f.Unsupported)
	}
	if l.startsOwnClass() {
		l.start(l, m.Owner)
	}
	for _, param := range l.parameters {
		if param.local.IsShared() && param.local.Function == f {
			entry, _ := param.read(l.translator)
			l.share(param.local, entry)
		}
	}
	l.enter(f.Names, f.Params)
	l.stmt(f.Body)
	if l.leave != nil {
		l.placeLabel(l, l.leave)
	}
	if l.isConstructor() && l.Inline && !l.Verify {
		l.assertInvariants(l, l.ownInvariants(), term.Eq(kernel.E, term.Zero))
	}
}

func (l *lowerer) isConstructor() bool {
	return l.key.role == runsCode && l.key.function == nil && l.key.member.Name == types.ConstructorName
}

// noteCallGraph learns which inlined procedures are recursive, and which can run while a class is being initialised.
func (t *translator) noteCallGraph() {
	index, low, open := map[*procedure]int{}, map[*procedure]int{}, map[*procedure]bool{}
	var stack []*procedure
	var visit func(p *procedure)
	visit = func(p *procedure) {
		bottom := len(stack)
		index[p], low[p], open[p], stack = len(index)+1, len(index)+1, true, append(stack, p)
		for _, callee := range p.callees {
			if index[callee] == 0 {
				visit(callee)
			}
			if open[callee] {
				low[p] = min(low[p], low[callee])
			}
		}
		if low[p] < index[p] {
			return
		}
		for _, member := range stack[bottom:] {
			if open[member] = false; len(stack) > bottom+1 || slices.Contains(p.callees, p) {
				learn(t.world, &t.recursive, member.key)
			}
		}
		stack = stack[:bottom]
	}
	for _, p := range t.queue {
		if index[p] == 0 {
			visit(p)
		}
	}
	t.noteInitialising()
	t.noteEarlyStarts()
}

// reachable returns some procedures and those that they may come to call.
func reachable(roots ...*procedure) []*procedure {
	var found set[*procedure]
	for _, root := range roots {
		found.add(root)
	}
	for i := 0; i < len(found.items); i++ {
		for _, callee := range found.items[i].callees {
			found.add(callee)
		}
	}
	return found.items
}
