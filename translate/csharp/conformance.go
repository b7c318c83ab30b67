package csharp

import (
	"slices"
	"strconv"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

// KindDelegateContract is the obligation that a new delegate meets the contract of its type.
const KindDelegateContract kernel.Kind = "delegate-contract"

// sideBranch runs some checks on a path that then ends, with no handler or loop around it.
func (l *lowerer) sideBranch(at types.Placed, checks func()) {
	tries, loops, signals, throws, mutations := l.tries, l.loops, l.signals, l.key.throws, l.mutations
	l.tries, l.loops, l.signals, l.key.throws = nil, nil, nil, false
	defer func() {
		l.tries, l.loops, l.signals, l.key.throws, l.mutations = tries, loops, signals, throws, mutations
	}()
	l.when(at, l.arbitrary(at, term.Bool, true), func() {
		checks()
		l.assume(at, term.False)
	})
}

// anyLaterState forgets all that can change between the creation of a delegate and a call of it.
func (l *lowerer) anyLaterState(at types.Placed) {
	l.listsMaps = true
	for _, m := range l.maps {
		if m.class.changesUnderDelegates() {
			l.emit(&kernel.Fill{Pos: at.Place(), Region: kernel.Whole(m.Term), Values: l.arbitrary(at, m.Sort, true), Silent: true})
		}
	}
	for _, started := range l.startedFlags {
		l.assign(at, value{started}, value{term.Or(started, l.arbitrary(at, term.Bool, true))})
	}
}

// trial is a call of a new delegate with arbitrary arguments.
type trial struct {
	*lowerer
	at       types.Placed
	contract *procedure
	// runs calls the delegate's own targets. A call through the delegate could assume the contract that is on trial.
	runs procKey
	args []operand
	// names maps the variables of the contract to those of the trial.
	names map[*term.Term]*term.Term
}

func (l *lowerer) newTrial(at types.Placed, d *term.Term, runs procKey) *trial {
	typ := runs.member.Owner
	t := &trial{l, at, l.delegateContract(typ), runs, []operand{{typ: typ, value: value{d}}}, map[*term.Term]*term.Term{}}
	if t.contract.failure != nil {
		panic(t.contract.failure)
	}
	if ends := t.contract.Contract.Terminates; ends.Cond != term.False {
		types.Decline(at, "a new delegate whose type's contract says that it terminates")
	}
	t.names[t.contract.Params[0]] = d
	var chosen value
	for _, param := range t.contract.Params[1:] {
		chosen = append(chosen, l.arbitrary(at, param.Sort, true))
		t.names[param] = chosen[len(chosen)-1]
	}
	t.args = append(t.args, operand{value: chosen})
	return t
}

// read puts a term of the contract into the trial's variables, with a mark for the state before the call.
func (t *trial) read(cond *term.Term, before string) *term.Term {
	return term.Replacer(func(v *term.Term) *term.Term {
		if v.Op != term.OpState {
			return nil
		}
		of, label := kernel.Snapshot(v)
		if name := t.names[of]; name != nil {
			return name
		} else if label != "" && before != "" {
			return kernel.At(before, of)
		}
		return of
	}, term.Rebuild)(cond)
}

// run calls the delegate in any later state that meets the precondition, and returns the results and the mark before the call.
func (t *trial) run() (results value, before string) {
	t.anyLaterState(t.at)
	for _, param := range t.contract.lowerer.parameters[1:] {
		t.assume(t.at, t.read(t.parameterFacts(param), ""))
	}
	for _, clause := range slices.Concat(t.contract.Contract.Entry, t.contract.Contract.Requires) {
		t.assume(t.at, t.read(clause.Cond, ""))
	}
	before = t.labelName(&bind.Label{Name: "trial"})
	t.emit(&kernel.Mark{Pos: t.at.Place(), Label: before})
	frame := &kernel.Frame{Pos: t.contract.Contract.Frame.Pos, Everything: t.contract.Contract.Frame == t.anything}
	for _, region := range t.contract.Contract.Frame.Regions {
		frame.Regions = append(frame.Regions, kernel.Region{Map: region.Map, Cells: t.read(region.Cells, "")})
	}
	thrown := &bind.Label{Name: "thrown"}
	if len(t.contract.signals) > 0 {
		t.tries = []*try{{catches: []*types.Type{t.System("Exception")}, handler: thrown}}
	}
	t.runs.throws = t.handles(nil)
	call := direct(t.proc(t.runs))
	call.Frame = frame
	t.sharedAliases(t.contract, call.callees[0])
	results = t.emitCall(t.at, call, t.args)
	t.tries = nil
	t.placeLabel(t.at, thrown)
	return results, before
}

// checkDelegate obliges a new delegate to meet the contract of its type, whenever it may be called.
func (l *lowerer) checkDelegate(at types.Placed, d *term.Term, runs procKey) {
	typ := runs.member.Owner
	if l.contractSource(typ.Invoke()) == nil {
		return
	}
	l.sideBranch(at, func() {
		t := l.newTrial(at, d, runs)
		results, before := t.run()
		for i, result := range t.contract.Results {
			t.names[result] = results[i]
		}
		for _, clause := range t.contract.Contract.Ensures {
			if clause.Mode != kernel.Admitted {
				l.assert(at, KindDelegateContract, t.read(clause.Cond, before), "the delegate meets the contract of "+typ.String()+": "+clause.Text)
			}
		}
	})
}

// pureMaps returns the maps that hold the results of a pure delegate type, by delegate and arguments.
func (t *translator) pureMaps(typ *types.Type) []*term.Term {
	invoke := typ.Invoke()
	var keys []*term.Sort
	for _, param := range invoke.Params {
		if param.ByRef() {
			types.Fail(invoke, "a pure delegate cannot have ref or out parameters")
		}
		for _, leaf := range t.layout(param.Type) {
			keys = append(keys, leaf.sort.Base())
		}
	}
	var maps []*term.Term
	for _, leaf := range t.layout(invoke.Type) {
		maps = append(maps, t.global(mapName("pure", typ.FullName())+leaf.path, fixed, leaf.sort, keys...).Term)
	}
	return maps
}

// addPureResult says, in the contract of a pure delegate type, that the result is the function's value.
func (l *lowerer) addPureResult() {
	if len(l.signals) > 0 {
		types.Fail(l.Contract, "a pure delegate cannot throw")
	}
	result := equalValues(l.Results, selectAll(l.pureMaps(l.key.member.Owner), l.Params))
	l.Contract.Ensures = append([]kernel.Clause{{Pos: l.Pos, Cond: result, Mode: kernel.Admitted}}, l.Contract.Ensures...)
}

// argumentSymbols returns symbols for some parameters, and the condition that they are in range.
func argumentSymbols(params []*term.Term) (symbols value, inRange *term.Term) {
	inRange = term.True
	for i, param := range params {
		symbol := term.Sym("argument."+strconv.Itoa(i), param.Sort.Base())
		if symbols = append(symbols, symbol); param.Sort.Kind == term.KindInt {
			inRange = term.And(inRange, term.InRange(param.Sort, symbol))
		}
	}
	return symbols, inRange
}

// readsHeap reports whether a term depends on state that can change.
func (t *translator) readsHeap(terms ...*term.Term) bool {
	return slices.ContainsFunc(term.Collect(term.OpState, terms...), func(v *term.Term) bool {
		v, _ = kernel.Snapshot(v)
		return t.scalarNames.has(v.Name) || t.mapNamed[v.Name] != nil && t.mapNamed[v.Name].class.changesUnderDelegates()
	})
}

// pureAxiom says that the function of a pure delegate meets the contract of a procedure with the same arguments.
func (t *translator) pureAxiom(typ *types.Type, d *term.Term, p *procedure) *term.Term {
	own := t.delegateContract(typ)
	if !own.pure || p.failure != nil || t.readsHeap(p.Contract.Terms()...) {
		return term.True
	}
	symbols, given := argumentSymbols(own.Params[1:])
	names := map[*term.Term]*term.Term{kernel.E: term.Zero}
	for i, param := range p.Params {
		arg := append(value{d}, symbols...)[len(own.Params)-len(p.Params)+i]
		names[param], names[kernel.At(kernel.Pre, param)] = arg, arg
	}
	for i, result := range selectAll(t.pureMaps(typ), append(value{d}, symbols...)) {
		names[p.Results[i]] = result
	}
	promised := term.True
	for _, clause := range p.Contract.Requires {
		given = term.And(given, clause.Cond)
	}
	for _, clause := range p.Contract.Ensures {
		if clause.Mode == kernel.Proved {
			promised = term.And(promised, clause.Cond)
		}
	}
	return term.Forall(symbols, term.Substitute(term.Implies(given, promised), names, term.Rebuild))
}

// definePure gives a new pure delegate its function: the target's own result, if that is a term of the arguments alone.
// Otherwise the target must be shown to give equal results in any two states, and only its contract describes the function.
func (l *lowerer) definePure(at types.Placed, typ *types.Type, d *term.Term, own target) {
	contract, runs := l.delegateContract(typ), procKey{role: callsTarget, member: typ.Invoke(), target: own}
	symbols, _ := argumentSymbols(contract.Params[1:])
	var results value
	// A target that cannot be folded leaves results nil.
	_ = types.Declined(func() {
		results, _ = l.folded(at, typ.Invoke().Type, func() value {
			callee := l.proc(runs)
			return l.emitCall(at, direct(callee), []operand{{value: append(value{d}, symbols...)}})
		})
	})
	if results != nil && !l.readsHeap(results...) {
		for i, m := range l.pureMaps(typ) {
			l.fill(at, m, d, nil, func(keys []*term.Term) *term.Term {
				return term.Open(term.Lambda(append(value{term.Sym("delegate", term.Int)}, symbols...), results[i]), append(value{d}, keys...), term.Rebuild)
			})
		}
		return
	}
	l.sideBranch(at, func() {
		t := l.newTrial(at, d, runs)
		first, _ := t.run()
		second, _ := t.run()
		l.assert(at, KindDelegateContract, equalValues(first, second), "the result of the pure delegate depends on its arguments alone")
	})
	l.assume(at, l.pureAxiom(typ, d, contract))
	if own.function == nil && own.receiver == nil && l.isModular(own.member) {
		l.assume(at, l.pureAxiom(typ, d, l.proc(procKey{member: own.member})))
	}
}
