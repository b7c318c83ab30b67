package csharp

import (
	"cmp"
	"slices"

	"vcgen/kernel"
	"vcgen/kernel/term"
	"vcgen/translate/acsl"
	"vcgen/translate/csharp/bind"
	"vcgen/translate/csharp/types"
)

func (t *translator) hasOwnContract(m *types.Member) bool {
	f := t.Function(m)
	if t.opts.runnable && (!m.InLibrary() || f.Body != nil) {
		return false
	}
	return m.Contract != nil || len(f.Requires)+len(f.Ensures) > 0
}

// contractSource returns the member whose contract m has, which may be m, or nil.
func (t *translator) contractSource(m *types.Member) *types.Member {
	if t.hasOwnContract(m) {
		return m
	}
	if m.Kind != types.Method || m.Static {
		return nil
	}
	for _, candidate := range append([]*types.Member{m}, m.Inherits()...) {
		if holder := t.contractHolders[candidate.Declared]; holder != nil && len(holder.Owner.Args) == len(candidate.Owner.Args) {
			candidate = holder.In(holder.Owner.Def.Instance(candidate.Owner.Args...)).With(candidate.TypeArgs)
		}
		// What the model says of a library method is no claim about the program's overrides.
		if t.hasOwnContract(candidate) && !candidate.InLibrary() {
			return candidate
		}
	}
	return nil
}

// isContractHolder reports whether a class exists only to give Code Contracts to an interface or abstract class.
func isContractHolder(d *types.Def) bool { return d.HasAttribute("ContractClassFor") }

func (w *world) findContractHolders() {
	w.contractHolders = map[*types.Declared]*types.Member{}
	for _, d := range w.Defs {
		if !isContractHolder(d) {
			continue
		}
		for _, m := range d.Members() {
			if inherited := m.Inherits(); len(inherited) > 0 {
				w.contractHolders[inherited[0].Declared] = m
			}
		}
	}
}

// contract fills in the contract of the procedure.
func (l *lowerer) contract() {
	m := l.key.member
	if l.key.function != nil || l.key.role != runsCode && l.key.role != standsIn && l.key.role != isUnknown {
		return
	}
	source := l.contractSource(m)
	l.HasBody = l.key.role == runsCode && (l.function.Body != nil || l.function.Unsupported != nil)
	l.Inline = l.HasBody && source == nil
	if l.key.role == isUnknown {
		source = nil
	}
	if l.Verify {
		defer func() { l.Contract.Entry = slices.Concat(l.entryFacts(), l.Contract.Entry) }()
	}
	if source != nil {
		l.writtenContract(source)
	}
	if !l.HasBody {
		l.completeBodiless(source != nil)
		return
	}
	l.addInvariants()
	l.addMainCondition()
	if l.key.throws {
		l.Contract.Sets = append(l.Contract.Sets, kernel.E)
	} else if l.Verify && len(l.signals) == 0 {
		// Each fault has its own obligation. This one holds the line, since the other postconditions say nothing once E is set.
		none := kernel.Clause{Pos: l.Pos, Kind: kernel.KindException, Text: "no exception escapes", Cond: isNull(kernel.E)}
		l.Contract.Ensures = append([]kernel.Clause{none}, l.Contract.Ensures...)
	}
}

func (l *lowerer) completeBodiless(written bool) {
	m, c := l.key.member, l.Contract
	if !written {
		c.Frame, c.Sets = l.anything, []*term.Term{kernel.E}
	} else if c.Frame == nil {
		c.Frame = l.anything
	}
	c.Chosen = m.Owner.Kind == types.Delegate
	c.Allocates = len(c.Frame.Regions) > 0 || c.Frame == l.anything || len(c.Sets) > 0 ||
		slices.ContainsFunc(l.Results, func(result *term.Term) bool { return result.Sort.IsRef })
	if !m.InLibrary() || !written {
		c.Sets = append(c.Sets, l.startedFlags...)
		// The code behind a delegate or an abstract method may run for ever, unless its contract says otherwise.
		c.Terminates = cmp.Or(c.Terminates, &kernel.Clause{Pos: l.Pos, Kind: kernel.KindTermination, Text: "it is known to terminate", Cond: term.False})
	}
	if l.pure {
		l.addPureResult()
	}
}

// as returns a lowerer that reads the contract of source in terms of this procedure's parameters.
func (l *lowerer) as(source *types.Member) *lowerer {
	other := *l
	other.function, other.subst, other.locals = l.Function(source), source.Substitution(), map[*bind.Local]location{}
	if isContractHolder(source.Owner.Def) {
		other.holder = source.Owner
	}
	for i, param := range other.function.Params {
		other.locals[param] = l.locals[l.function.Params[i]]
	}
	if this := other.function.This; this != nil && (source.Owner == l.key.member.Owner || l.self != nil) {
		other.locals[this] = l.locals[l.function.This]
	} else if this != nil {
		other.function = &bind.Function{Names: other.function.Names, Requires: other.function.Requires, Ensures: other.function.Ensures, Result: other.function.Result}
	}
	if result := other.function.Result; result != nil {
		other.locals[result] = &variable{leaves: l.Results, typ: l.resultType}
	}
	return &other
}

func (l *lowerer) writtenContract(source *types.Member) {
	reader := l.as(source)
	l.facts = nil
	if source.Contract != nil {
		site := reader.site(reader.function.NoteOn(*source.Contract), source.Scope)
		if l.resultType != l.Void {
			site.Result = &acsl.Value{Type: l.logicType(l.resultType), Leaves: l.Results}
		}
		l.adopt(forInstance(reader.subst, l.unit.Contract, *source.Contract, site))
	}
	c := l.Contract
	c.Pos = cmp.Or(c.Pos, source.Pos)
	for _, cond := range reader.function.Requires {
		c.Requires = append(c.Requires, kernel.Clause{Pos: cond.Place(), Kind: kernel.KindPrecondition, Text: "Contract.Requires", Cond: reader.holds(cond)})
	}
	for _, cond := range reader.function.Ensures {
		normally := term.Implies(isNull(kernel.E), reader.holds(cond))
		c.Ensures = append(c.Ensures, kernel.Clause{Pos: cond.Place(), Kind: kernel.KindPostcondition, Text: "Contract.Ensures", Cond: normally})
	}
	l.addFacts()
}

// addFacts lets the procedure's own proof, and its callers', know the types of what the contract reads.
func (l *lowerer) addFacts() {
	var entry, exit []kernel.Clause
	for _, fact := range term.Conjuncts(term.And(l.facts...)) {
		clause := kernel.Clause{Pos: l.Pos, Cond: fact, Mode: kernel.Admitted}
		exit = append(exit, clause)
		if !slices.ContainsFunc(l.Results, func(result *term.Term) bool { return term.Contains(fact, result) }) && !term.Contains(fact, kernel.E) {
			entry = append(entry, clause)
		}
	}
	l.facts = nil
	l.Contract.Entry, l.Contract.Ensures = append(l.Contract.Entry, entry...), append(exit, l.Contract.Ensures...)
}

func (l *lowerer) adopt(spec *acsl.Spec) {
	c := spec.Contract
	if l.Contract, l.pure = c, spec.Pure; l.pure && l.key.member.Owner.Kind != types.Delegate {
		l.pure = false
	}
	for _, signal := range spec.Signals {
		t := nativeType(signal)
		if t == nil || !t.IsException() {
			types.Fail(c, "signals names %s, which is not an exception", signal)
		}
		l.signals = append(l.signals, t)
	}
	if len(l.signals) > 0 {
		admitted := kernel.Clause{Pos: c.Pos, Kind: kernel.KindException, Text: "a signals clause admits any exception that escapes", Cond: spec.Admitted}
		c.Ensures = append([]kernel.Clause{admitted}, c.Ensures...)
	}
	if c.Frame != nil && l.isConstructor() {
		c.Frame.Regions = append(c.Frame.Regions, l.ownFields()...)
	}
	l.completeFrame(c.Frame)
}

// ownFields returns the fields of this, which a constructor may always write.
func (l *lowerer) ownFields() []kernel.Region {
	var regions []kernel.Region
	if this, isStruct := l.parameters[0].location.(reference); isStruct {
		for _, c := range l.cellsOf(this) {
			for _, m := range c.maps {
				regions = append(regions, cellsOf(m, c.keys[0], func(keys []*term.Term) *term.Term {
					return term.And(this.selects(c), equalValues(keys, c.keys[1:]))
				}))
			}
		}
		return regions
	}
	for _, field := range instanceFields(l.key.member.Owner) {
		for _, m := range l.fieldPlace(field).maps {
			regions = append(regions, cellsOf(m, l.self, nil))
		}
	}
	return regions
}

// completeFrame lets a frame with any part of a library collection change the collection's version too.
func (l *lowerer) completeFrame(frame *kernel.Frame) {
	if frame == nil {
		return
	}
	l.frames = append(l.frames, frame)
	for _, region := range frame.Regions {
		p := l.mapNamed[region.Map.Name].place
		if p == nil || p.field == nil || !p.field.InLibrary() {
			continue
		}
		for _, version := range p.holder.Declares("version") {
			keys := keySymbols(region.Map)
			inFrame := term.Open(region.Cells, keys, term.Rebuild)
			// Keep what the region says of the block alone.
			sameBlock := slices.DeleteFunc(term.Conjuncts(inFrame), func(part *term.Term) bool { return len(keys) > 1 && term.Contains(part, keys[1]) })
			frame.Regions = append(frame.Regions, kernel.Region{Map: l.fieldPlace(version).maps[0], Cells: term.Lambda(keys[:1], term.And(sameBlock...))})
		}
	}
}

// entryFacts describes the states in which the runtime can enter the procedure.
func (l *lowerer) entryFacts() []kernel.Clause {
	var facts []*term.Term
	for _, param := range l.parameters {
		facts = append(facts, l.parameterFacts(param))
	}
	m := l.key.member
	if l.self != nil {
		facts = append(facts, term.Not(isNull(l.self)))
	}
	if hasStaticConstructor(m.Owner) && !l.startsOwnClass() {
		facts = append(facts, l.staticClass(m.Owner).Started)
	}
	if l.isConstructor() {
		facts = append(facts, l.newObjectFacts())
	}
	for _, failed := range l.failedFlags {
		facts = append(facts, term.Not(failed))
	}
	var clauses []kernel.Clause
	for _, fact := range term.Conjuncts(term.And(facts...)) {
		clauses = append(clauses, kernel.Clause{Pos: l.Pos, Cond: fact, Mode: kernel.Admitted})
	}
	return clauses
}

func (l *lowerer) parameterFacts(param parameter) *term.Term {
	v, fact := param.read(l.translator)
	if r, ok := param.location.(reference); ok {
		return term.And(l.referenceFacts(r, param.isWritable()), fact)
	}
	if param.typ.Kind == types.Delegate && param.typ.IsKnown() && param.typ != l.key.member.Owner {
		fact = term.Or(isNull(v[0]), l.pureAxiom(param.typ, v[0], l.delegateContract(param.typ)))
	}
	if v[0] == l.self && param.typ.IsKnown() {
		return l.objectFacts(param.typ, l.self)
	}
	return term.And(fact, l.wellTyped(param.typ, v))
}

// newObjectFacts says that the object under construction has default fields, and that no parameter is it.
func (l *lowerer) newObjectFacts() *term.Term {
	owner := l.key.member.Owner
	if l.self == nil {
		v, _ := l.parameters[0].read(l.translator)
		return equalValues(v, l.defaultOf(owner))
	}
	fact := term.True
	for _, field := range instanceFields(owner) {
		if p := l.fieldPlace(field); p.indices() == 0 {
			fact = term.And(fact, equalValues(selectAll(p.maps, value{l.self}), l.defaultOf(p.typ)))
		}
	}
	for _, param := range l.Params[1:] {
		if param.Sort.IsRef {
			fact = term.And(fact, term.Ne(param, l.self))
		}
	}
	return fact
}
